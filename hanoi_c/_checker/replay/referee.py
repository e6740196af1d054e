"""Plays moves that are numbers, and gives the verdict. The first problem decides it."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from ... import _kernel
from ..._basics import ALL_PAIRS
from ..._text.integers import brief, counted
from ...rules import MAX_PEGS, IllegalMoveError, State, moving_disc, state_of
from ...solution import Solution
from .. import limits
from ..records.kinds import Piece
from ..verdict import Status, Verdict
from .problems import Problem, line_of, malformed, quoted

if TYPE_CHECKING:
    from ..._kernel._core import Board

NUMBERS = range(1, MAX_PEGS + 1)  # the usual names of the pegs

_LARGEST_LIMIT = 2**64 - 1  # The kernel counts moves in 64 bits.


def new_board(puzzle: Solution) -> "Board":
    """Return a board with the puzzle's first position, which takes only its allowed moves."""
    allowed = puzzle.allowed
    forbidden = () if allowed is None else ALL_PAIRS - allowed
    return _kernel.kernel.Board(puzzle.start._places, puzzle.pegs, forbidden)


def is_at_goal(board: "Board", puzzle: Solution) -> bool:
    """Return whether a board has the puzzle's last position."""
    return board.places() == puzzle.goal._places


class Referee:
    """One list of moves on a board of its own.

    Attributes:
        board: The kernel's board. `board.made` counts the legal moves, and `board.listed` all
            moves. `board.play(moves)` returns [] or, if it refuses a move, [that move]. A fast
            path may call it directly.
        problem: The first problem. After it, the board counts further moves but makes none.
    """

    def __init__(self, puzzle: Solution, peg_names: Sequence[object] = NUMBERS) -> None:
        self.board = new_board(puzzle)
        self.board.limit = min(limits.most_moves(puzzle.length), _LARGEST_LIMIT)
        self.problem: Problem | None = None
        self._puzzle = puzzle
        self._peg_names = peg_names

    def name_pegs(self, peg_names: Sequence[object]) -> None:
        """Let messages call the pegs what the answer calls them."""
        self._peg_names = peg_names

    def play(self, move: tuple[int, ...]) -> bool:
        """Make a move if the board accepts it, and return whether it did."""
        refused = self.board.play((move,))
        return not refused

    def stop(self, problem: Problem) -> None:
        """Record a problem, unless there is an earlier one."""
        self.overrule(self.problem or problem)

    def overrule(self, problem: Problem) -> None:
        """Record a problem in place of any earlier one."""
        self.problem = problem
        self.board.stopped = True

    def why_refused(self, move: tuple[int, ...], piece: Piece) -> Problem:
        """Return the problem of a move that the board did not accept."""
        if self.board.made == self.board.limit:
            extra = counted(limits.MOST_EXTRA_MOVES, "move")
            what = f"makes the answer more than {extra} longer than the shortest"
            return malformed(piece, what, "The program that wrote it may be in an endless loop.")
        try:
            moving_disc(self._state(), move, self._peg_names)
        except IllegalMoveError as error:
            return _illegal(error, self.board.made + 1, piece)
        raise AssertionError(f"the board and the rules disagree on {piece}")

    def is_solved(self) -> bool:
        """Return whether the moves so far have reached the goal."""
        return is_at_goal(self.board, self._puzzle)

    def fails(self) -> bool:
        """Return whether the verdict would be `illegal` or `unfinished`."""
        if self.problem:
            return self.problem.status == "illegal"
        return not self.is_solved()

    def verdict(self, lines: tuple[int, int] | None = None, notes: Sequence[str] = ()) -> Verdict:
        """Judge the list, which is on `lines`. The `notes` are sentences to add to the message."""
        problem = self.problem
        if problem is None and self.is_solved():
            return solved_verdict(self._puzzle, self.board.made, lines, notes)
        if problem is None:
            status: Status = "unfinished"
            message = self._unfinished()
        else:
            status = problem.status
            message = problem.message
        return Verdict(
            status=status,
            reason=problem.reason if problem else None,
            moves_made=self.board.made,
            minimum=self._puzzle.length,
            line=problem.line if problem else None,
            state=self._state(),
            message=" ".join([message, *notes]),
            lines=lines,
        )

    def _state(self) -> State:
        return state_of(self.board.places(), self._puzzle.pegs, self._puzzle.allowed)

    def _unfinished(self) -> str:
        """Say where the largest disc is that has not reached its goal."""
        places = self.board.places()
        goal = self._puzzle.goal._places
        index = next(i for i in reversed(range(len(goal))) if places[i] != goal[i])
        here = self._peg_names[places[index] - 1]
        there = self._peg_names[goal[index] - 1]
        are_towers = len(set(places)) == len(set(goal)) == 1
        what = "the tower" if are_towers else f"disc {index + 1}"
        made = counted(self.board.made, "legal move")
        return f"Unfinished: after {made}, {what} is on peg {here}, but it must end on peg {there}."


def solved_verdict(
    puzzle: Solution, moves: int, lines: tuple[int, int] | None, notes: Sequence[str] = ()
) -> Verdict:
    """Return the verdict on an answer that reaches the goal in this number of legal `moves`."""
    status: Status
    if moves > puzzle.length:
        status = "solved"
        comparison = f"but {brief(puzzle.length)} would do"
    else:
        status = "optimal"
        comparison = "the fewest possible" if puzzle._puzzle.is_proved() else "the fewest known"
    return Verdict(
        status=status,
        reason=None,
        moves_made=moves,
        minimum=puzzle.length,
        line=None,
        state=puzzle.goal,
        message=" ".join([f"Solved in {counted(moves, 'move')}, {comparison}.", *notes]),
        lines=lines,
    )


def _illegal(error: IllegalMoveError, number: int, piece: Piece) -> Problem:
    where = "" if piece.is_item else f" on line {piece.line:,}"
    message = f"Move {number:,}{where}, {quoted(piece.text)}, is illegal: {error}."
    return Problem(message, error.reason, line_of(piece), status="illegal")
