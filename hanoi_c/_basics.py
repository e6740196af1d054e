"""What the rules and the kernel both need: `Move`, the limits, and helpers for a position."""

from collections import namedtuple

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import NamedTuple

    Pair = tuple[int, int]  # a source and a target
    Allowed = frozenset[Pair]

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
MAX_RESTRICTED_DISCS = 1000
ALL_PAIRS = frozenset({(1, 2), (1, 3), (2, 1), (2, 3), (3, 1), (3, 2)})  # of three pegs


def stacks_of(places: bytes, pegs: int) -> list[list[int]]:
    """Return the discs on each peg, bottom first. `places` has each disc's peg, smallest first."""
    stacks: list[list[int]] = [[] for _ in range(pegs)]
    disc = len(places)
    for peg in reversed(places):
        stacks[peg - 1].append(disc)
        disc -= 1
    return stacks


def tower_peg(places: bytes) -> int | None:
    """Return the peg that holds all the discs, if one does and there are any."""
    if places and places.count(places[0]) == len(places):
        return places[0]
    return None


def largest_out_of_place(start: bytes, goal: bytes) -> int:
    """Return the largest disc whose peg differs in two positions, or 0."""
    difference = int.from_bytes(start, "little") ^ int.from_bytes(goal, "little")
    return (difference.bit_length() + 7) // 8
