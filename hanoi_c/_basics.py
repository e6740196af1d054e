"""What the rules and the kernel both need: `Move`, the limits, and a position's stacks."""

from collections import namedtuple

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import NamedTuple

    class Move(NamedTuple):
        disc: int
        source: int
        target: int

else:  # Importing typing would add a fifth to the command's start-up.
    Move = namedtuple("Move", "disc source target", module="hanoi_c")
    Move.__doc__ = """One move, as a named tuple.

    Attributes:
        disc: The disc that moves. Disc 1 is the smallest.
        source: The peg that it leaves. Pegs count from 1.
        target: The peg that it goes to.

    >>> disc, source, target = Move(1, 1, 3)
    """

MAX_DISCS = 100_000
MAX_PEGS = 255


def stacks_of(places: bytes, pegs: int) -> list[list[int]]:
    """Return the discs on each peg, bottom first. `places` has each disc's peg, smallest first."""
    stacks: list[list[int]] = [[] for _ in range(pegs)]
    disc = len(places)
    for peg in reversed(places):
        stacks[peg - 1].append(disc)
        disc -= 1
    return stacks
