"""One list of moves in a text: where it stands, how it is marked and numbered, and its replay."""

from typing import NamedTuple

from ...solution import Solution
from ..replay.judge import NO_MOVES, Problem, Replay, not_a_move, quoted, wrong_count
from ..replay.playing import Coming, Player
from ..shapes.lexicon import Lexicon
from ..shapes.shape import Kind, Shape
from ..shapes.wording import Wording
from ..verdict import Verdict

_INFERRED = "#"  # as the marker of a bare number that was found to count the moves
MAY_BEGIN = "may begin a list, or go on with the one from line {:,}; mark the answer"
_HOW_TO_WRITE = (
    " Write them as in '1 3' or 'Move disk 1 from A to C'; a line that starts with # is a comment. "
    "For other peg names give --labels."
)


class Place(NamedTuple):
    """A record, and the line that it is on."""

    line: int
    text: bytes
    shape: Shape

    def unreadable(self) -> Problem:
        """Return the problem that this is, among a list's moves."""
        line, text = self.line, quoted(self.text)
        if self.shape.kind is Kind.HEADER:
            message = f"The header on line {line:,}, {text}, must name one source and one target."
        else:
            message = f"Line {line:,} has {text}, which is not a move; write out every move."
        return not_a_move(line, message)


class Listing:
    """A list, from its first move or from the first thing in it that cannot be read."""

    marked = False  # by words, by an assignment or by a header
    tagged = False  # by <answer>
    adds = False  # It changes an earlier list, as `moves += [` does.
    touches = False  # Not even a blank line parts it from the list before.
    gives_way = False  # It is words that follow a mark, so a list after them has that mark.
    may_be_data = False  # It follows another list, and nothing says that its rows are moves.
    player: Player | None = None  # once it has a move
    wording: Wording | None = None  # if that is none of the known spellings
    numbering = ""  # the marker of its numbered moves
    first_number = 1
    next_number: int | None = None
    count: Place | None = None  # a number alone before it
    unread = 0  # records in it that are broken moves
    doubt: Problem | None = None  # Something in it may have been misread, so a failure is unsure.
    resumed: tuple[Place, int] | None = None  # where it may begin anew, after so many moves
    text_before: int | None = None  # the first line of other text
    text_after: int | None = None

    def __init__(self, puzzle: Solution, line: int, text: bytes) -> None:
        self.replay = Replay(puzzle)
        self.first_line = self.last_line = line
        self.first_text = text

    @property
    def length(self) -> int:
        """How many moves it lists, readable or not."""
        return self.replay.board.listed + self.unread

    def begin_play(self, first: Shape, coming: Coming, lexicon: Lexicon) -> Player:
        """Take the first move, which decides the roles and the numbering."""
        self.player = Player(self.replay, first, coming, lexicon)
        if first.may_be_step:
            first = self.with_step(first)
        if first.marker and first.number is not None:
            self.numbering = first.marker
            self.first_number = self.next_number = first.number
        return self.player

    def with_step(self, move: Shape) -> Shape:
        """Return a move with its first number as its marker, if that counts this list's moves."""
        if move.may_be_step and self.player and self.player.roles.counts_steps:
            return move._replace(
                marker=_INFERRED, number=int(move.disc), disc="", may_be_step=False
            )
        return move

    def count_step(self, place: Place) -> Shape:
        """Follow the numbering past a move, and return that `with_step`."""
        move = self.with_step(place.shape)
        if move.marker == _INFERRED and move.number != self.next_number:
            self.spoil(place)  # It may be a disc after all.
        if move.marker and move.number is not None:
            self.next_number = move.number + 1
        return move

    def is_next_item(self, text: Shape) -> bool:
        """Return whether a record has the number of the next move."""
        is_next = (text.marker, text.number) == (self.numbering, self.next_number)
        return is_next and bool(self.numbering) and not text.describes

    def take_summary(self, place: Place) -> None:
        """Take a line that moves several discs."""
        if self.player and place.shape.marker and place.shape.marker == self.player.first.marker:
            self.distrust(place.line, place.text, "stands for several moves")

    def is_spelled_as(self, first: Shape, move: Shape) -> bool:
        """Return whether a move looks as the first one does."""
        is_alike = move.spelling == first.spelling and move.heading == first.heading
        return is_alike and not self._is_sub_item(move)

    def _is_sub_item(self, move: Shape) -> bool:
        """Return whether a move is indented under a numbered one, which it may only restate."""
        return bool(self.numbering) and move.number is None and move.marker[:1].isspace()

    def take_other_spelling(self, place: Place, after_blank: bool) -> None:
        """Take a move that is not spelled as the first one is."""
        if self.player and place.shape.heading != self.player.first.heading:
            line = place.line if place.shape.heading else self.first_line
            text = place.text if place.shape.heading else self.first_text
            self.distrust(line, text, "may be a move or the heading of some")
        elif self._is_sub_item(place.shape):
            self.distrust(place.line, place.text, "may be a move or explain the one above")
        elif after_blank and self.replay.problem is None and self.replay.finished():
            self.distrust(place.line, place.text, MAY_BEGIN.format(self.first_line))

    def spoil(self, place: Place) -> None:
        """Take something that could be one of its moves, but cannot be read."""
        if self.replay.problem is None:
            self.first_line = min(self.first_line, place.line)
            self.replay.stop(place.unreadable())
        self.last_line = max(self.last_line, place.line)

    def distrust(self, line: int, text: bytes, why: str) -> None:
        """Note a reason to call the list malformed, should it fail."""
        if self.doubt is None:
            self.doubt = not_a_move(line, f"Line {line:,}, {quoted(text)}, {why}.")

    def has_just_failed(self) -> bool:
        """Return whether the last move was the first to fail, outside <answer>."""
        board = self.replay.board
        return board.listed == board.made + 1 and not self.tagged

    def starts_again(self, number: int, after_text: bool) -> bool:
        """Return whether a move with this number begins another list."""
        if number > self.first_number or number == self.next_number:
            return False
        return after_text or (self.next_number is not None and number < self.next_number - 1)

    def verdict(self, notes: str) -> Verdict:
        """Judge it as the answer."""
        replay, lines = self.replay, (self.first_line, self.last_line)
        if not replay.board.listed and replay.puzzle.length and replay.problem is None:
            replay.stop(Problem("malformed", "no-moves", None, NO_MOVES + _HOW_TO_WRITE))
        if self.count:
            self._check_count(self.count)
        verdict = replay.verdict(lines if self.first_text else None, notes + self._ignored())
        if verdict or verdict.status == "malformed":
            return verdict
        if self.resumed:
            place, before = self.resumed
            if replay.board.listed - before >= replay.puzzle.length:
                self.distrust(place.line, place.text, MAY_BEGIN.format(self.first_line))
        if self.doubt:
            replay.problem = self.doubt
            return replay.verdict(lines, notes)
        hint = self.player.hint() if self.player else ""
        return replay.verdict(lines, hint + notes + self._ignored()) if hint else verdict

    def _check_count(self, count: Place) -> None:
        made = self.replay.board.made
        if count.shape.values and count.shape.values[0].lstrip("0") != str(made).lstrip("0"):
            self.replay.stop(wrong_count(count.line, count.text, made))

    def _ignored(self) -> str:
        problem = self.replay.problem
        if not (self.text_before or self.text_after) or (problem and problem.status == "malformed"):
            return ""
        places = []
        if self.text_before:
            places.append(f"before the first move (from line {self.text_before:,})")
        if self.text_after:
            places.append(f"after the last move (from line {self.text_after:,})")
        return f" Text {' and '.join(places)} was ignored."
