"""The verdict on an answer, and its explanation."""

from __future__ import annotations

import re

from .._text.integers import Whole, counted

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from ..rules import State

HOW_TO_WRITE = (
    " Write them as in '1 3' or 'Move disk 1 from A to C'; "
    "a line that starts with # is a comment. For other peg names give --labels, and for UTF-16 "
    "give --encoding."
)


class Verdict:
    """What a check found. It is true if the answer solves the puzzle, and `str` explains it.

    `status` is "optimal", "solved", "unfinished", "illegal" or "malformed", and `reason` names
    the rule for the last two. `moves_made` legal moves came before the first problem, which is
    on `line`, and led to `state`. A shortest answer has `minimum` moves.
    """

    __module__ = "hanoi_c"
    __slots__ = ("_message", "line", "minimum", "moves_made", "reason", "state", "status")

    def __init__(
        self,
        status: str,
        reason: str | None,
        moves_made: int,
        minimum: int,
        line: int | None,
        state: State,
        message: str,
    ) -> None:
        self.status, self.reason, self.line, self.state = status, reason, line, state
        self.moves_made, self.minimum, self._message = moves_made, minimum, message

    def _fields(self) -> dict[str, object]:
        names = "status", "reason", "moves_made", "minimum", "line", "state"
        return {name: getattr(self, name) for name in names}

    def as_dict(self) -> dict[str, object]:
        """Return the fields as plain JSON values."""
        return self._fields() | {"state": [list(stack) for stack in self.state.stacks]}

    def __bool__(self) -> bool:
        return self.status in ("optimal", "solved")

    def __eq__(self, other: object) -> bool:
        return self._fields() == other._fields() if isinstance(other, Verdict) else NotImplemented

    def __hash__(self) -> int:
        return hash(tuple(self._fields().values()))

    def __str__(self) -> str:
        return self._message

    def __repr__(self) -> str:
        fields = self._fields() | {"minimum": Whole(self.minimum)}
        return f"Verdict({', '.join(f'{name}={value!r}' for name, value in fields.items())})"


def quoted(text: str) -> str:
    """Quote a piece of an answer: short, on one line, and with no control character."""
    text = re.sub(r"\s*\n\s*", " ", text[:200].rstrip())
    return repr(text if len(text) <= 60 else text[:57] + "...")


def unfinished(made: int, state: State, goal: State, names: Sequence[object]) -> str:
    """Explain how a position differs from the goal."""
    places, wanted = state._places, goal._places
    disc = next(d for d in range(len(places), 0, -1) if places[d - 1] != wanted[d - 1])
    here, there = names[places[disc - 1] - 1], names[wanted[disc - 1] - 1]
    what = "the tower" if len(set(places)) == len(set(wanted)) == 1 else f"disc {disc}"
    return (
        f"Unfinished: after {counted(made, 'legal move')}, {what} "
        f"is on peg {here}, but it must end on peg {there}."
    )


def as_steps(text: str, pegs: Sequence[object], names: Sequence[object]) -> str:
    """Say how to read the first number of a move between `pegs` as its step, not as its disc."""
    from shlex import quote

    cells = re.fullmatch(rf"(?is)(\D*)\d+(.*)({pegs[0]})(.*)({pegs[1]})(.*)", text.rstrip())
    if cells is None:
        return ""
    before, first, source, second, _, after = (
        cell.replace("{", "{{").replace("}", "}}") for cell in cells.groups()
    )
    template = f"{before}{{step}}{first}{{source}}{second}{{target}}{after}"
    spelled = _listed(names) if source == str(pegs[0]) else _listed(names).lower()
    return (
        " Its first number was read as the disc; if it is the move's number, describe each whole "
        f"line, as in --line {quote(template)}{f' --labels {spelled}' * (names[0] != 1)} "
        "(in Python, a Format)."
    )


def as_from_zero(pegs: int) -> str:
    """Say how to count the pegs from 0."""
    labels = _listed(range(pegs))
    return (
        " Pegs were counted from 1; if the answer counts them from 0, "
        f'give --labels {labels} (in Python, labels="{labels}").'
    )


def _listed(names: Sequence[object]) -> str:
    labels = [str(name) for name in names]
    return ("" if max(map(len, labels)) == 1 else ",").join(labels)
