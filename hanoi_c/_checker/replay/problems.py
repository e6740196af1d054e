"""What can be wrong with a list, and the sentences that say so."""

import re
from collections.abc import Collection
from typing import NamedTuple

from ..._text.integers import counted
from ...rules import tower_peg
from ...solution import Solution
from ..records.kinds import Piece
from ..verdict import Reason, Status

_LONGEST_QUOTE = 60  # characters
_LONGEST_SOURCE = 400  # bytes of a piece that are looked at for a quote
_LINE_BREAK_OR_COMMA = re.compile(rb"\s* [\n\r] \s* | ^,\B", re.VERBOSE)  # The comma ended an item.


class Problem(NamedTuple):
    """Why a list is illegal or malformed. These become fields of the verdict."""

    message: str
    reason: Reason = "not-a-move"
    line: int | None = None
    status: Status = "malformed"


NO_MOVES = Problem("The answer holds no move.", reason="no-moves")


def malformed(piece: Piece, what: str, advice: str = "", reason: Reason = "not-a-move") -> Problem:
    """Return the problem "Line 3 {what}: 'its text'. {advice}"."""
    noun = "Item" if piece.is_item else "Line"
    message = f"{noun} {piece.line:,} {what}: {quoted(piece.text)}. {advice}"
    return Problem(message.rstrip(), reason, line_of(piece))


def wrong_count(piece: Piece, moves: int) -> Problem:
    """Return the problem of a count that is not the number of `moves` in the list."""
    advice = f"The list has {counted(moves, 'move')}."
    return malformed(piece, "gives a wrong count", advice, reason="wrong-count")


def unknown_pegs(piece: Piece, names: Collection[str], puzzle: Solution) -> Problem:
    """Return the problem of a move with a name that is no peg's. The answer uses these `names`."""
    shown = quoted(", ".join(sorted(names)).encode())
    advice = f"The answer calls them {shown}. Give their names {how_to_give_labels(puzzle)}."
    return malformed(piece, "names a peg that is not known", advice)


def how_to_give_labels(puzzle: Solution) -> str:
    """Return the end of a sentence that asks for labels."""
    return f"with --labels (in Python, labels=), {_order_of_labels(puzzle)}"


def _order_of_labels(puzzle: Solution) -> str:
    start = tower_peg(puzzle.start._places)
    goal = tower_peg(puzzle.goal._places)
    if (start, goal) == (1, puzzle.pegs):
        return f"in the order start, {'spare' if puzzle.pegs == 3 else 'spares'}, goal"
    order = f"in the order of pegs 1 to {puzzle.pegs}"
    if start is None or goal is None:
        return order
    return f"{order}, of which peg {start} is the start and peg {goal} the goal"


def line_of(piece: Piece) -> int | None:
    """Return the verdict's `line` for a piece. An item of a Python list has none."""
    return None if piece.is_item else piece.line


def quoted(text: bytes) -> str:
    """Quote a piece of an answer: short, on one line, and with no control character."""
    one_line = _LINE_BREAK_OR_COMMA.sub(b" ", text.strip()[:_LONGEST_SOURCE])
    return repr(shortened(one_line.strip().decode(errors="ignore")))


def shortened(words: str) -> str:
    """Return as much of some words as a message shows."""
    if len(words) <= _LONGEST_QUOTE:
        return words
    return words[: _LONGEST_QUOTE - len("...")] + "..."
