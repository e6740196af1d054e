"""From the shapes of one list's moves to its replay, by way of its roles."""

from collections.abc import Callable, Iterable, Sequence
from itertools import islice

from ..._text.labels import LETTERS
from ..shapes.lexicon import Lexicon
from ..shapes.shape import Kind, Shape
from ..shapes.wording import head_size
from .judge import Problem, Replay, not_a_move, quoted
from .roles import roles_of, starts_from_zero, unplaced_names

Coming = Callable[[], Iterable[Shape]]  # gives the shapes that follow, without taking them

_FROM_ZERO, _PLACES = range(256), ("left", "middle", "right")


class Player:
    """Plays the moves of a list that begins with `first`."""

    __slots__ = ("first", "replay", "roles")

    def __init__(self, replay: Replay, first: Shape, coming: Coming, lexicon: Lexicon) -> None:
        self.replay, self.first = replay, first
        following = coming() if first.may_be_step else ()
        self.roles = roles_of(first, following, lexicon, replay.puzzle)
        if lexicon.labels:
            replay.names = lexicon.labels
        elif self.roles.pegs_from_zero:
            replay.names = _FROM_ZERO
        elif not first.source.isdecimal():
            replay.names = _PLACES if len(first.source) > 2 and lexicon.pegs == 3 else LETTERS

    def count_from_one(self) -> None:
        """Count discs and pegs from 1, whatever the first move suggested."""
        self.roles = self.roles._replace(pegs_from_zero=False, discs_from_zero=False)
        self.replay.names = self.roles.lexicon.labels or range(1, 256)

    def play(
        self, shape: Shape, text: str | bytes, line: int | None, coming: Coming
    ) -> tuple[int, ...] | None:
        """Play a move or, after a problem, count it. Return it as the board took it, if it did."""
        replay, move = self.replay, self.roles.move(shape)
        if move is None:
            where = "An item" if line is None else f"Line {line:,}"
            replay.stop(not_a_move(line, f"{where}, {quoted(text)}, names two different discs."))
            return None
        taken = move
        if len(move) == 3 and not 0 < move[0] <= self.roles.discs:
            taken = (0, *move[1:])  # The kernel's numbers are small.
        if replay.board.play((taken,)):
            replay.stop(self._refusal(shape, move, quoted(text), line, coming))
            replay.board.play((taken,))
        return taken

    def _refusal(
        self, shape: Shape, move: Sequence[int], shown: str, line: int | None, coming: Coming
    ) -> Problem:
        problem = self.replay.illegal(move, shown, line)
        if problem.reason != "no-such-peg":
            return problem
        head = islice(coming(), 4 * head_size(self.replay.puzzle.pegs))
        moves = [shape, *(later for later in head if later.kind is Kind.MOVE)]
        if self.replay.board.made:
            moves.insert(0, self.first)
        if names := unplaced_names(moves, self.roles.lexicon):
            where = "" if line is None else f" on line {line:,}"
            return not_a_move(
                line,
                f"The pegs of the move{where}, {shown}, cannot be placed: the answer calls them "
                f"{', '.join(name[:20] for name in names[:12])}. Give their names in order, "
                "with --labels (in Python, labels=).",
            )
        if "0" in (shape.source, shape.target) and not self._could_count_from_zero():
            return problem._replace(message=problem.message + self._from_zero_hint())
        return problem

    def hint(self) -> str:
        """Say how to count the pegs from 0, if that could be why the list fails."""
        problem = self.replay.problem
        is_read = problem is None or problem.status == "illegal"
        return self._from_zero_hint() if is_read and self._could_count_from_zero() else ""

    def _could_count_from_zero(self) -> bool:
        return starts_from_zero(self.first, self.roles, self.replay.puzzle)

    def _from_zero_hint(self) -> str:
        lexicon = self.roles.lexicon
        if self.roles.pegs_from_zero or lexicon.labels or not self.first.source.isdecimal():
            return ""
        labels = ("" if lexicon.pegs <= 10 else ",").join(map(str, range(lexicon.pegs)))
        return (
            " Pegs were counted from 1; if the answer counts them from 0, "
            f'give --labels {labels} (in Python, labels="{labels}").'
        )
