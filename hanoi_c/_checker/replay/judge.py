"""One list of moves on a board of its own, and its verdict. The first problem decides."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from ... import _kernel
from ..._text.integers import brief, counted
from ...rules import IllegalMoveError, State, moving_disc, state_of
from ...solution import Solution
from ..verdict import Verdict

NO_MOVES = "The answer holds no move."


class Problem(NamedTuple):
    """Why a list fails before its end."""

    status: str
    reason: str
    line: int | None
    message: str


def quoted(text: str | bytes) -> str:
    """Quote a piece of an answer: short, on one line, and with no control character."""
    start = text.strip()[:400]
    words = start if isinstance(start, str) else start.decode(errors="ignore")
    words = re.sub(r"\s*[\n\r]\s*", " ", words).strip(", ")
    return repr(words if len(words) <= 60 else words[:57] + "...")


def not_a_move(line: int | None, message: str) -> Problem:
    """Return the problem of something that could not be read."""
    return Problem("malformed", "not-a-move", line, message)


def wrong_count(line: int, text: str | bytes, moves: int | None) -> Problem:
    """Return the problem of a count that is not `moves`; with None, of one that is no count."""
    if moves is None:
        message = f"Line {line:,}, {quoted(text)}, should give the count of moves in plain digits."
    else:
        listed = counted(moves, "move")
        message = (
            f"The count on line {line:,}, {quoted(text)}, is wrong: the answer lists {listed}."
        )
    return Problem("malformed", "wrong-count", line, message)


class Replay:
    """Follows one list. After its problem, the board only counts the moves."""

    __slots__ = ("board", "names", "problem", "puzzle")

    def __init__(self, puzzle: Solution, names: Sequence[object] = range(1, 256)) -> None:
        self.puzzle = puzzle
        self.names = names  # of the pegs, as the answer spells them
        self.board = _kernel.kernel.Board(puzzle.start._places, puzzle.pegs)
        self.problem: Problem | None = None

    def stop(self, problem: Problem) -> None:
        """End the play with a problem, unless an earlier one has."""
        if self.problem is None:
            self.problem, self.board.stopped = problem, True

    def illegal(self, move: Sequence[int], shown: str, line: int | None) -> Problem:
        """Return the problem of a move that the board has refused."""
        try:
            moving_disc(self._state(), move, self.names)
        except IllegalMoveError as error:
            where = "" if line is None else f" on line {line:,}"
            message = f"Move {self.board.made + 1:,}{where}, {shown}, is illegal: {error}."
            return Problem("illegal", error.reason, line, message)
        raise AssertionError(f"the board and the rules disagree on {shown}")

    def finished(self) -> bool:
        """Return whether the moves so far have reached the goal."""
        puzzle = self.puzzle
        return self.board.made >= puzzle.length and self.board.places() == puzzle.goal._places

    def verdict(self, lines: tuple[int, int] | None = None, notes: str = "") -> Verdict:
        """Judge the list, now that it has ended. `notes` are further sentences of the message."""
        made, minimum, state = self.board.made, self.puzzle.length, self._state()
        reason = line = None
        if self.problem:
            status, reason, line, message = self.problem
        elif state._places != self.puzzle.goal._places:
            status, message = "unfinished", self._unfinished(state)
        elif made > minimum:
            status = "solved"
            message = f"Solved in {counted(made, 'move')}, but {brief(minimum)} would do."
        else:
            proved = "possible" if self.puzzle.pegs <= 4 else "known"
            status, message = "optimal", f"Solved in {counted(made, 'move')}, the fewest {proved}."
        return Verdict(status, reason, made, minimum, line, state, message + notes, lines)

    def _state(self) -> State:
        return state_of(self.board.places(), self.puzzle.pegs)

    def _unfinished(self, state: State) -> str:
        places, wanted = state._places, self.puzzle.goal._places
        disc = next(d for d in range(len(places), 0, -1) if places[d - 1] != wanted[d - 1])
        here, there = self.names[places[disc - 1] - 1], self.names[wanted[disc - 1] - 1]
        what = "the tower" if len(set(places)) == len(set(wanted)) == 1 else f"disc {disc}"
        return (
            f"Unfinished: after {counted(self.board.made, 'legal move')}, {what} "
            f"is on peg {here}, but it must end on peg {there}."
        )
