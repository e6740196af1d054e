"""What any picture can show, and a position drawn in text, from plain tuples."""

from collections.abc import Sequence
from functools import lru_cache

from .integers import brief
from .labels import checked, peg_names

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .labels import Labels

Stacks = Sequence[Sequence[int]]

MAX_DISCS = 64
MAX_MOVES = 1023


def require_small(discs: int, moves: int = 0) -> None:
    """Refuse what is too large to draw."""
    if discs > MAX_DISCS:
        raise ValueError(f"a picture shows at most {MAX_DISCS} discs, not {discs:,}")
    if moves > MAX_MOVES:
        raise ValueError(
            f"an animation shows at most {MAX_MOVES:,} moves, not {brief(moves)}; "
            "draw one position, or a slice"
        )


def measure(stacks: Stacks, labels: "Labels | None") -> tuple[int, list[str]]:
    """Return the number of discs, if they can be drawn, and the names of the pegs."""
    discs = sum(map(len, stacks))
    require_small(discs)
    names = peg_names(None if labels is None else checked(labels), len(stacks))
    return discs, [str(name) for name in names]


def width_of(text: str) -> int:
    """Return how many cells of a terminal some text takes.

    >>> width_of("left"), width_of("왼쪽")
    (4, 4)
    """
    if text.isascii():  # This spares most runs the import.
        return len(text)
    from wcwidth import wcswidth

    return wcswidth(text)


def caption(number: int, count: int, move: Sequence[int], names: Sequence[object]) -> str:
    """Describe one of `count` moves, in the `names` of the pegs."""
    disc, source, target = move
    route = f"from {names[source - 1]} to {names[target - 1]}"
    return f"Move {number:,} of {count:,}: disc {disc} {route}"


def draw(stacks: Stacks, labels: "Labels | None") -> str:
    """Draw a position in ASCII, with each disc's number on it."""
    discs, names = measure(stacks, labels)
    width = max(2 * discs + 1, *map(width_of, names)) | 1  # odd, to have a middle
    cells = _cells(discs, width)
    columns = []
    for stack in stacks:
        bare_peg = [cells[0]] * (discs + 1 - len(stack))
        columns.append(bare_peg + [cells[disc] for disc in reversed(stack)])
    lines = ["  ".join(row).rstrip() for row in zip(*columns, strict=True)]
    lines.append("-" * ((width + 2) * len(stacks) - 2))
    lines.append("  ".join([_centred(name, width) for name in names]).rstrip())
    return "\n".join(lines)


def _centred(name: str, width: int) -> str:
    characters = width - width_of(name) + len(name)  # Padding counts characters, not cells.
    return f"{name:^{characters}}"


@lru_cache(maxsize=16)
def _cells(discs: int, width: int) -> list[str]:
    """Return the text of a bare piece of peg, and then of each disc, centred in a column."""
    shapes = [f"{disc:=^{2 * disc + 1}}" for disc in range(1, discs + 1)]
    return [shape.center(width) for shape in ["|", *shapes]]
