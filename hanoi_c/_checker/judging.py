"""From the moves and notes of an answer to its verdict. The first problem decides."""

from __future__ import annotations

from .. import _kernel
from .._text.integers import brief, counted
from .._text.labels import LETTERS
from ..rules import IllegalMoveError, moving_disc, state_of
from . import verdicts
from .grammars import Note, Spelled
from .verdicts import Verdict, quoted

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Sequence
    from typing import Any

    from ..rules import State
    from ..solution import Solution
    from .grammars import Grammar


class Judge:
    """Follows one answer. `verdict` is None until there is a problem."""

    def __init__(self, puzzle: Solution, grammar: Grammar) -> None:
        self._puzzle, self._grammar = puzzle, grammar
        self.board = _kernel.kernel.Board(puzzle.start._places, puzzle.pegs)
        self.first_step = puzzle._window.start + 1
        self.shift = 0  # 1 if the answer counts its pegs from 0
        self.verdict: Verdict | None = None
        self._first: Spelled | None = None
        self._counts: dict[str, tuple[int, Note]] = {}
        self._ignored: list[str] = []
        self._fault: tuple[int, Note] | None = None  # the problem, if a move follows it

    def play_all(self, moves: Iterable[Any]) -> Verdict:
        """Judge Python objects."""
        for move in self.board.play(moves):
            try:
                return self._illegal(0, Spelled("", move, "fixed"))
            except (TypeError, LookupError):
                form = "(disc, source, target) or (source, target), in integers"
                message = f"Item {self.board.made + 1:,} is not {form}."
                return self._verdict("malformed", "not-a-move", 0, message)
        return self.conclude()

    def note(self, line: int, note: Note) -> None:
        """Take what is no move."""
        if note.kind == "count":
            if len(self._counts) < 2:  # Two that differ cannot both be true.
                self._counts.setdefault(note.text.lstrip("0"), (line, note))
        elif not self._grammar.forgiving:
            self.verdict = self._malformed(line, note)
        else:
            if self._first is not None:
                self._ignored.append(f"after the last move (from line {line:,})")
            elif not self._ignored:
                self._ignored.append(f"before the first move (from line {line:,})")
            if self._fault is None and (note.kind != "text" or self._first is not None):
                self._fault = line, note

    def play(self, line: int, spelled: Spelled) -> tuple[int, ...] | None:
        """Take a move. Return it as played, unless it is the first, which decides more."""
        move, first = spelled.move, self._first is None
        if first:
            self._first = spelled
            self.shift = int(0 in move[-2:] and self._legal_from_zero(spelled))
        if self.shift and spelled.pegs_as == "numbers":
            move = _from_zero(move)
        if self._fault is not None:
            self.verdict = self._malformed(*self._fault)
        elif spelled.step is not None and spelled.step != self.first_step + self.board.made:
            self.verdict = self._malformed(line, Note(spelled.text, "not-a-move"))
        elif self.board.play((move,)):
            self.verdict = self._illegal(line, spelled._replace(move=move))
        return None if first else move

    def conclude(self) -> Verdict:
        """Judge the answer, now that it has ended."""
        if self.verdict is not None:
            return self.verdict
        made, minimum, goal = self.board.made, self._puzzle.length, self._puzzle.goal
        if minimum and not made and self._grammar.is_text:
            hint = verdicts.HOW_TO_WRITE * self._grammar.forgiving
            return self._verdict("malformed", "no-moves", 0, f"The answer holds no move.{hint}")
        for line, note in self._counts.values():
            if note.agrees is not None and not note.agrees(made):
                return self._malformed(line, note)
        if self.board.places() != goal._places:
            message = verdicts.unfinished(made, self._state(), goal, self._names())
            return self._verdict("unfinished", None, 0, message + self._from_zero_hint(()))
        solved = f"Solved in {counted(made, 'move')}"
        if made > minimum:
            return self._verdict("solved", None, 0, f"{solved}, but {brief(minimum)} would do.")
        proved = "possible" if self._puzzle.pegs <= 4 else "known"
        return self._verdict("optimal", None, 0, f"{solved}, the fewest {proved}.")

    def _illegal(self, line: int, spelled: Spelled) -> Verdict:
        move, number, names = spelled.move, self.board.made + 1, self._names()
        try:
            moving_disc(self._state(), move, names)
        except IllegalMoveError as error:
            reason, why = error.reason, str(error)
        else:
            raise TypeError("the move changed while it was being read")
        cells = [int(move[i]) for i in range(len(move))]
        text = quoted(spelled.text) if spelled.text else f"({', '.join(map(brief, cells))})"
        where = f" on line {line:,}" * self._grammar.is_text
        hint = self._from_zero_hint(cells[-2:])
        stepped = spelled.might_be_step and cells[0] in (number, 0)
        if stepped and reason in ("no-such-disc", "not-on-top"):
            pegs = [names[peg - 1] for peg in cells[-2:]]
            hint = verdicts.as_steps(spelled.text, pegs, names[: self._puzzle.pegs]) + hint
        message = f"Move {number:,}{where}, {text}, is illegal: {why}.{hint}"
        return self._verdict("illegal", reason, line, message)

    def _malformed(self, line: int, note: Note) -> Verdict:
        text, made = quoted(note.text), counted(self.board.made, "move")
        if note.kind == "count":
            message = f"The count on line {line:,}, {text}, is wrong: the answer lists {made}."
        elif note.kind == "wrong-count":
            message = f"Line {line:,}, {text}, should give the count of moves in plain digits."
        elif note.kind == "header":
            message = f"The header on line {line:,}, {text}, must name one source and one target."
        elif self._grammar.forgiving:
            message = f"Line {line:,} has {text}, which is not a move; write out every move."
        else:
            message = f"Line {line:,}, {text}, is not what the format has after {made}."
        reason = "wrong-count" if note.kind.endswith("count") else "not-a-move"
        return self._verdict("malformed", reason, line, message)

    def _verdict(self, status: str, reason: str | None, line: int, message: str) -> Verdict:
        if self._ignored and status != "malformed":
            message += f" Text {' and '.join(self._ignored)} was ignored."
        at = line if line and self._grammar.is_text else None
        made, minimum = self.board.made, self._puzzle.length
        return Verdict(status, reason, made, minimum, at, self._state(), message)

    def _state(self) -> State:
        return state_of(self.board.places(), self._puzzle.pegs)

    def _names(self) -> Sequence[object]:
        """Return the pegs' names as the answer spells them."""
        if self._first is not None and self._first.pegs_as == "letters":
            return LETTERS
        return self._grammar.names or range(1 - self.shift, 256)

    def _legal_from_zero(self, first: Spelled) -> bool:
        board = _kernel.kernel.Board(self._puzzle.start._places, self._puzzle.pegs)
        return first.pegs_as == "numbers" and not board.play([_from_zero(first.move)])

    def _from_zero_hint(self, failing_pegs: Sequence[int]) -> str:
        first = self._first
        if first is None or first.pegs_as != "numbers" or self.shift:
            return ""
        plausible = 0 in failing_pegs or self._legal_from_zero(first)
        return verdicts.as_from_zero(self._puzzle.pegs) * plausible


def _from_zero(move: tuple[int, ...]) -> tuple[int, ...]:
    return (*move[:-2], move[-2] + 1, move[-1] + 1)
