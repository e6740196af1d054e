"""An answer's records in order. How a piece of text is read depends on the records before it."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from ..limits import LONGEST_MOVE
from ..source.buffer import Buffer
from .cells import is_row_without_move
from .classify import move_and_half, records_in
from .cutter import Cut, cut
from .kinds import Header, MoveRecord, Piece, Record, Sign, Text
from .lexicon import Lexicon
from .plain import BEFORE_ITEM, unstyled
from .wording import Wording, wording_of

_BEFORE_ITEM = BEFORE_ITEM.encode()
_BLANK_LINE_FOLLOWS = re.compile(rb"[ \t]*+ [\n\r] [ \t]*+ [\n\r]", re.VERBOSE)
_LONGEST_BLANK_LINE = 80  # bytes
_LOOKAHEAD = 1 << 12  # bytes in which to look for lines that share a wording
_SIGNS = {Cut.BLANK: Sign.BLANK, Cut.OPEN: Sign.OPEN, Cut.CLOSE: Sign.CLOSE}


class Mode(NamedTuple):
    """The state in which a piece is read. With the piece's text, it determines the records."""

    in_brackets: bool = False
    header: Header | None = None  # of the table that we are in
    wording: Wording | None = None  # the last one that lines have shared


class OpenEnd(NamedTuple):
    """The last bytes of a text that stops in the middle of a line."""

    piece: Piece
    unread: bytes  # the part of it that the stream has not reached
    record: Record | None  # what it reads as, if it is one record


class RecordStream:
    """Iterates over the records in a buffer, each with its piece of text.

    After a move, the caller may skip further moves in the buffer, since moves change no mode.

    Attributes:
        mode: How the next piece will be read.
        is_self_contained: Whether the last record is alone in its piece, and that piece would end
            there whatever followed. Only then may the kernel cache it (see `lists.fast_paths`).
    """

    def __init__(
        self, buffer: Buffer, lexicon: Lexicon, in_brackets: bool = False, learns: bool = True
    ) -> None:
        """Read from `buffer`. Only a stream that `learns` looks for shared wordings."""
        self.buffer = buffer
        self.mode = Mode(in_brackets)
        self.is_self_contained = False
        self._lexicon = lexicon
        self._learns = learns
        self._last_fragments: tuple[str, ...] = ()  # of the last text
        self._follows_header = False
        self._piece = Piece(b"", line=1)  # all of the last piece, which several records may share
        self._is_first_in_piece = False  # of the last record
        self._is_last_in_piece = False

    def __iter__(self) -> Iterator[tuple[Record, Piece]]:
        for piece, kind in self._pieces():
            records = self._records_in(piece, kind)
            self._piece = piece
            self.is_self_contained = len(records) == 1 and kind is Cut.COMPLETE
            for number, record in enumerate(records, 1):
                self._is_first_in_piece = number == 1
                self._is_last_in_piece = number == len(records)
                own_piece = piece if len(records) == 1 else _own_piece(record, piece)
                yield self._accept(record), own_piece

    def _records_in(self, piece: Piece, kind: Cut) -> tuple[Record, ...]:
        """Like `read`, but a table's first row and the text's last line have rules of their own."""
        records = (_SIGNS[kind],) if kind in _SIGNS else self.read(piece.text)
        if self._follows_header and records[0] is not Sign.INERT:
            self._follows_header = False
            if type(records[0]) is not MoveRecord and self._is_start_row(piece):
                return (Sign.INERT,)
        if kind is Cut.OTHER and self._may_end_in_half_a_move(records):
            return move_and_half(piece.text.decode(errors="ignore"), self._lexicon) or records
        return records

    def _is_start_row(self, piece: Piece) -> bool:
        """Return whether a table's first row only shows the start position."""
        row = unstyled(piece.text.decode(errors="ignore"))
        return self.mode.header is not None and is_row_without_move(row, self.mode.header)

    def _may_end_in_half_a_move(self, records: tuple[Record, ...]) -> bool:
        """Return whether the last line was read as one record, as "A -> B, B ->" is."""
        if len(records) > 1 or self.mode.header:
            return False
        return isinstance(records[0], Text | MoveRecord) and not self.buffer.peek(1)

    def open_end(self, record: Record, piece: Piece) -> OpenEnd | None:
        """Return the rest of the text from the last record on, if it may have been cut off.

        It may have been if it is no longer than a move, and stops in the middle of a line.
        """
        unread = self.buffer.peek(LONGEST_MOVE)
        last_bytes = unread or self._piece.text
        if len(unread) == LONGEST_MOVE or last_bytes.endswith((b"\n", b"\r")):
            return None
        if self._is_last_in_piece:
            already_read = piece.text
        elif self._is_first_in_piece:
            already_read = self._piece.text  # Half a move may look like several records.
        else:
            return None
        is_one_record = self._is_last_in_piece and not unread
        rest = Piece(already_read + unread, piece.line)
        return OpenEnd(rest, unread, record if is_one_record else None)

    def _pieces(self) -> Iterator[tuple[Piece, Cut]]:
        kind = Cut.OTHER
        while True:
            previous = kind
            line = self.buffer.line
            text, kind = self._cut(previous)
            if self.mode.in_brackets:
                line += _newlines_before_item(text)
            elif not text:
                return
            elif previous is Cut.CLOSE and kind is Cut.BLANK and text.count(b"\n") < 2:
                continue  # This is the end of the closing bracket's line, not a blank line.
            yield Piece(text, line), kind

    def _cut(self, previous: Cut) -> tuple[bytes, Cut]:
        if previous is Cut.NON_ITEM and self._blank_line_follows():
            return b"", Cut.CLOSE  # The brackets were left open, and prose has begun.
        return cut(self.buffer, self.mode.in_brackets, self._lexicon)

    def _blank_line_follows(self) -> bool:
        return bool(_BLANK_LINE_FOLLOWS.match(self.buffer.peek(_LONGEST_BLANK_LINE)))

    def read(self, text: bytes) -> tuple[Record, ...]:
        """Return the records in a piece of text, as the current mode reads it."""
        if not self.mode.in_brackets:
            return self._read_line(text.decode(errors="ignore"))
        item = text.lstrip(_BEFORE_ITEM).decode(errors="ignore")
        if item.startswith(("#", "//")):
            return (Sign.INERT,)
        records = self._read_line(item)
        if isinstance(records[0], MoveRecord | Text):
            return records
        return (Text(item, could_be_move=True),)  # In brackets, not even a position is harmless.

    def _read_line(self, line: str) -> tuple[Record, ...]:
        records = records_in(line, self._lexicon, self.mode.header)
        if self.mode.wording and type(records[0]) is Text:
            return self.mode.wording.read(records[0]), *records[1:]
        return records

    def _accept(self, record: Record) -> Record:
        """Update the mode for a record. Text that begins a shared wording comes back as a move."""
        if type(record) is MoveRecord or record is Sign.INERT or record is Sign.BLANK:
            return record
        self.mode = _mode_after(record, self.mode)
        self._follows_header = type(record) is Header
        if type(record) is not Text:
            return record
        if self._learns:
            self._learn_wording(record)
        return self.mode.wording.read(record) if self.mode.wording else record

    def _learn_wording(self, text: Text) -> None:
        # If the last text had the same fragments, looking ahead has already failed on these lines.
        was_just_tried = text.fragments == self._last_fragments
        self._last_fragments = text.fragments
        if was_just_tried or not text.fragments:
            return
        buffer = Buffer(self.buffer.peek(_LOOKAHEAD))
        ahead = RecordStream(buffer, self._lexicon, self.mode.in_brackets, learns=False)
        following = (record for record, _ in ahead if record is not Sign.INERT)
        if wording := wording_of(text, following, self._lexicon):
            self.mode = self.mode._replace(wording=wording)


def _mode_after(record: Record, mode: Mode) -> Mode:
    """A header begins a table. Text, a count, a fence or a bracket ends it."""
    in_brackets = mode.in_brackets
    if record is Sign.OPEN or record is Sign.CLOSE:
        in_brackets = record is Sign.OPEN
    if type(record) is Header and record.delimiter:
        return Mode(in_brackets, header=record, wording=mode.wording)
    return Mode(in_brackets, header=None, wording=mode.wording)


def _newlines_before_item(text: bytes) -> int:
    start = len(text) - len(text.lstrip(_BEFORE_ITEM))
    return text.count(b"\n", 0, start)


def _own_piece(record: Record, line: Piece) -> Piece:
    """Return the part of a shared line that a message should quote for one of its records."""
    if type(record) is MoveRecord and record.own_text:
        return Piece(record.own_text.encode(), line.line)
    if type(record) is Text and record.words:
        return Piece(record.words.encode(), line.line)
    return line
