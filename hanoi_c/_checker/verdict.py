"""The verdict on an answer."""

from typing import Any, Literal, NoReturn

from .._text.integers import Whole
from ..rules import State

Status = Literal["optimal", "solved", "unfinished", "illegal", "malformed"]
Reason = Literal[
    "no-such-peg", "no-such-disc", "same-peg", "not-allowed", "empty-peg", "not-on-top",
    "larger-on-smaller", "not-a-move", "wrong-count", "no-moves",
]  # fmt: skip


class Verdict:
    """The immutable result of a check. It is true if the answer solves the puzzle.

    Attributes:
        status: "optimal", "solved" (in more moves than needed), "unfinished", "illegal", or
            "malformed" (the answer cannot be read with certainty).
        reason: What is wrong with an illegal or a malformed answer, such as "not-on-top".
        moves_made: The number of legal moves before the first problem.
        minimum: The number of moves in a shortest answer.
        line: The line of the first problem, from 1, or None.
        state: The position after those legal moves.
        message: The explanation in English, which `str` also gives. `==` ignores it.
        lines: The first and the last line of the list that was judged, or None. `==` ignores it.

    >>> verdict = check_text("A -> B\\nA -> B", 2)
    >>> bool(verdict), verdict.status, verdict.reason, verdict.line
    (False, 'illegal', 'larger-on-smaller', 2)
    """

    __module__ = "hanoi_c"

    status: Status
    reason: Reason | None
    moves_made: int
    minimum: int
    line: int | None
    state: State
    message: str
    lines: tuple[int, int] | None

    # This is not a dataclass, since importing that module would add 7 ms to every `check`.
    def __init__(
        self,
        status: Status,
        reason: Reason | None,
        moves_made: int,
        minimum: int,
        line: int | None,
        state: State,
        message: str,
        lines: tuple[int, int] | None = None,
    ) -> None:
        vars(self).update(
            status=status,
            reason=reason,
            moves_made=moves_made,
            minimum=minimum,
            line=line,
            state=state,
            message=message,
            lines=lines,
        )

    def __setattr__(self, name: str, value: object = None) -> NoReturn:
        raise AttributeError(f"a verdict is immutable, so {name} cannot be set or deleted")

    __delattr__ = __setattr__

    def _compared_fields(self) -> tuple[object, ...]:
        return self.status, self.reason, self.moves_made, self.minimum, self.line, self.state

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Verdict):
            return NotImplemented
        return self._compared_fields() == other._compared_fields()

    def __hash__(self) -> int:
        return hash(self._compared_fields())

    def as_dict(self) -> dict[str, object]:
        """Return the fields as plain JSON values.

        Returns:
            A dict by the names of the fields. `state` and `lines` are lists.

        >>> check_text("A -> B", 1).as_dict()["state"]
        [[], [1], []]
        """
        state = [list(stack) for stack in self.state.stacks]
        lines = None if self.lines is None else list(self.lines)
        return vars(self) | {"state": state, "lines": lines}

    def __bool__(self) -> bool:
        return self.status in ("optimal", "solved")

    def __str__(self) -> str:
        return self.message

    def __repr__(self) -> str:
        fields = vars(self) | {"minimum": Whole(self.minimum)}  # It may have 30,000 digits.
        shown = [f"{name}={value!r}" for name, value in fields.items() if name != "message"]
        return f"Verdict({', '.join(shown)})"

    def _repr_html_(self) -> str:
        from html import escape

        return f'<pre style="white-space: pre-wrap">{escape(self.message)}</pre>'

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        printer.text(self.message)

    def __setstate__(self, stored: dict[str, Any] | tuple[None, dict[str, Any]]) -> None:
        if isinstance(stored, tuple):  # A pickle from 1.0.0 has slots, `_message` and no `lines`.
            _, slots = stored
            stored = {name.removeprefix("_"): value for name, value in slots.items()}
        vars(self).update(vars(Verdict(**stored)))
