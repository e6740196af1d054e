"""What the reader of free text may teach the kernel, and how it lets the kernel play on.

The kernel takes a move only where Python would do nothing else with it: in the list's own
spelling, with the step number that is due, and with nothing since the last move but blank lines.
Plain remarks may stand there too while the tower cannot be finished, for only then do they part
two lists.
"""

import re

from ..records.record import Record
from ..records.stream import Records
from ..replay import recall
from ..replay.playing import Player
from ..shapes.shape import Kind, Shape
from .listing import Listing

_SHORTEST_MOVE = 2  # bytes
# A line with no number, and no cue or bracket at which a part of it could be cut off to be read.
_PLAIN_REMARK = re.compile(rb'[^0-9:=?>\[({"\xef\n]*+\n')
_PLAIN_SHAPES = {
    Shape(Kind.TEXT),
    Shape(Kind.TEXT, describes=True),
    Shape(Kind.ASIDE, describes=True),
    Shape(Kind.FENCE),
    Shape(Kind.PUNCTUATION),
}


class Shortcuts:
    """Follows one list's moves, and what lies between them."""

    _between: bytes | None = b""  # the text since the last move, if the kernel may pass over it
    _has_remark = False  # in that text
    _with_remarks = False  # whether the kernel knows the moves that follow remarks
    _counter: "_Counter | None" = None  # once a move has a number that is no marker
    _mode: object = None
    _context: object = None

    def __init__(self, records: Records, listing: Listing, player: Player) -> None:
        self._records, self._listing, self._player = records, listing, player

    def take_other(self, record: Record, starts_line: bool) -> None:
        """Take a record that is no move."""
        is_blank = record.final and record.shape.kind in (Kind.BLANK, Kind.PUNCTUATION)
        is_remark = not is_blank and starts_line and record.shape in _PLAIN_SHAPES
        is_plain = is_blank or (is_remark and _PLAIN_REMARK.fullmatch(record.text))
        if self._between is None or len(self._between) > recall.LONGEST_KEY:
            self._between = None
        elif is_plain and record.mode == self._mode:
            self._between += record.text
            self._has_remark |= is_remark
        else:
            self._between = None

    def take_move(
        self, record: Record, shape: Shape, move: tuple[int, ...] | None, due: int | None
    ) -> None:
        """Take a move that Python has played, when the step `due` was. Teach it, unless None."""
        listing, between, has_remark = self._listing, self._between, self._has_remark
        self._between, self._has_remark = b"", False
        with_remarks = (has_remark or self._with_remarks) and self._moves_to_go() > 0
        self._mode, self._with_remarks = record.mode, with_remarks
        first = self._player.first
        spelling = first.spelling, first.heading, listing.numbering
        notes_prose = not (listing.resumed or listing.tagged)
        self._context = recall.interned(
            (self._player.roles, spelling, record.mode, with_remarks, with_remarks and notes_prose)
        )
        number = shape.number
        if listing.numbering:
            number = number if shape.marker else None
        elif number is not None or self._counter:
            self._counter = self._counter or _Counter()
            number = due = self._counter.count(number)
        if between is None or move is None or number not in (None, due):
            return
        if has_remark:
            may_start_again = shape.marker and shape.number is not None and not listing.numbering
            if may_start_again or 0 in move[-2:] or not with_remarks:
                return
        key = between + record.text

        def is_next_step(text: bytes) -> bool:
            if number is None:
                return text == key
            again = self._records.alone(text[len(between) :], record.mode)
            again = (listing.wording and listing.wording.read(again)) or again
            return listing.with_step(again) == shape._replace(number=number + 1)

        recall.teach(self._context, key, len(key), move, due, is_next_step)

    def _moves_to_go(self) -> int:
        """Return how many more moves can be listed, at least, before the tower is finished."""
        replay = self._listing.replay
        if replay.problem:
            return 0 if replay.finished() else recall.ENDLESS
        return replay.puzzle.length - replay.board.made

    def play_on(self, stop: int, end: int) -> None:
        """Let the kernel play the moves that it knows, as far as the position `end`."""
        records, listing = self._records, self._listing
        if self._with_remarks:
            end = min(end, records.position + _SHORTEST_MOVE * self._moves_to_go())
        due = self._counter.due if self._counter else listing.next_number
        progress = recall.play_known(
            self._context, listing.replay.board, records.window, records.position, end, stop, due
        )
        if progress is None:
            return
        records.pass_over(progress)
        listing.last_line = records.line - (progress.last_byte == ord("\n"))
        if self._counter:
            self._counter.skip(progress.steps)
        elif due is not None:
            listing.next_number = due + progress.steps


class _Counter:
    """Watches a number that means nothing to the verdict, such as a row's index."""

    due: int | None = None  # the next, if it counts up
    _last: int | None = None

    def count(self, number: int | None) -> int | None:
        """Take a move's number, and return it if it was the next one."""
        counts_up = number is not None and self._last == number - 1
        self._last = number
        self.due = number + 1 if number is not None and counts_up else None
        return number if counts_up else None

    def skip(self, steps: int) -> None:
        """Go on after some moves that were not seen."""
        if self.due is not None:
            self.due += steps
            self._last = self.due - 1
