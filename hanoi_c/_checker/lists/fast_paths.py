"""Fast paths that let the kernel play moves (see `replay.line_cache`). They change no verdict."""

from functools import lru_cache

from ..records.classify import move_and_half, records_in
from ..records.kinds import MoveRecord, Piece
from ..records.plain import line_ends_in
from ..records.record_stream import RecordStream
from ..replay import line_cache
from ..replay.referee import Referee, solved_verdict
from ..replay.roles import Question, Roles
from ..source.buffer import Buffer
from ..verdict import Verdict
from .listing import Listing

_NEWLINE = ord("\n")
_NOT_ON_A_PLAIN_LINE = (
    b"[",
    b"{",
    b"((",
    b"\r",
)  # The cutter might not end the piece at the newline.
_MOST_MISSES = 32  # After 32 misses in a row, the cache is tried only on every 32nd move.


@lru_cache(maxsize=1024)
def _context(*facts: object) -> object:
    """Return the same object for equal facts, since the kernel compares contexts by identity."""
    return facts


class LineCachePlayer:
    """After a move, lets the kernel play the following ones for as long as they are in its cache.

    It takes only moves that change nothing but the board: in the spelling of the last move, with
    the expected step (see `Steps.accepts`), and with nothing before them but blank lines.
    """

    def __init__(self, stream: RecordStream) -> None:
        self._stream = stream
        self._blank_lines = b""  # just before the next move; they become part of its key
        self._misses = 0

    def note_other(self, piece: Piece) -> None:
        """Take note of a record that is not a move."""
        self._blank_lines = piece.text if piece.text.isspace() else b""

    def play_after(self, move: MoveRecord, piece: Piece, listing: Listing, give_up_at: int) -> None:
        """Add the move just played to the kernel's cache, and let the kernel go on from there."""
        text = self._blank_lines + piece.text
        spacing = line_ends_in(self._blank_lines)
        self._blank_lines = b""
        player = listing.player
        if player.roles is None or not self._stream.is_self_contained:
            return
        if self._misses >= _MOST_MISSES and self._misses % _MOST_MISSES != 0:
            self._misses += 1
            return
        steps = player.steps
        layout = move.spelling, listing.in_brackets, listing.spacing, listing.seam is None
        context = _context(player.roles, self._stream.mode, steps.are_used, layout)
        if listing.hides_no_seam(spacing):
            self._add_to_cache(context, text, move, player.roles)
        buffer = self._stream.buffer
        board = player.referee.board
        played = line_cache.play(context, board, buffer, text[-1], steps.expected, give_up_at)
        listing.add_cached_moves(played, buffer.last_line)
        self._misses = 0 if played else self._misses + 1

    def _add_to_cache(self, context: object, text: bytes, record: MoveRecord, roles: Roles) -> None:
        if text.count(b"{") != text.count(b"}"):
            return  # With other lines after it, this could be the start of a longer object.

        def read(other_text: bytes) -> line_cache.Meaning | None:
            other = self._stream.read(other_text.lstrip(b"\r\n"))[0]
            if not isinstance(other, MoveRecord):
                return None
            return roles.step_of(other), roles.move_of(other)

        meaning = roles.step_of(record), roles.move_of(record)
        line_cache.add_pattern(context, text, len(text), meaning, read)


def plain_solution(question: Question, buffer: Buffer) -> Verdict | None:
    """Judge a short text that solves the puzzle with one unnumbered move on each line.

    No rule about lists applies to such a text, and setting them up is most of what a short
    answer costs. For any other text, return None and leave the buffer as it was.
    """
    if question.numbered or not buffer.is_fully_loaded:
        return None
    text = buffer.data
    last_line = text[text.rfind(b"\n") + 1 :]
    if last_line and move_and_half(last_line.decode(), question.lexicon):
        return None
    referee = Referee(question.puzzle)
    if not (
        _play_lines(text.strip() + b"\n", question.usual_roles(), referee) and referee.is_solved()
    ):
        return None
    moves = referee.board.made
    leading_space = len(text) - len(text.lstrip())
    first_line = buffer.line + text.count(b"\n", 0, leading_space)
    buffer.skip(len(text), text.count(b"\n"))
    return solved_verdict(question.puzzle, moves, lines=(first_line, first_line + moves - 1))


def _play_lines(text: bytes, roles: Roles, referee: Referee) -> bool:
    """Play each line of a text. Return False at one that is not a plain, legal move."""
    context = _context(roles)
    lines = Buffer(text)
    while True:
        line_cache.play(context, referee.board, lines, _NEWLINE)
        if lines.at == len(text):
            return True
        line = text[lines.at : text.index(b"\n", lines.at) + 1]
        move = _plain_move(line, roles)
        if move is None or not referee.play(move):
            return False
        line_cache.add(context, line, len(line), move)
        lines.skip(len(line), newlines=1)


def _plain_move(line: bytes, roles: Roles) -> tuple[int, ...] | None:
    if len(line) > line_cache.LONGEST_KEY or any(sign in line for sign in _NOT_ON_A_PLAIN_LINE):
        return None
    record, *others = records_in(line.decode(), roles.lexicon, None)
    if others or not isinstance(record, MoveRecord) or not record.is_unnumbered():
        return None
    return roles.move_of(record)
