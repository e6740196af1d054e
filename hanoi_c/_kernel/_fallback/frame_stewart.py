"""All the moves of a tower on many pegs. As in htower, a call that comes again is copied."""

from __future__ import annotations

from ..towers import discs_to_park

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import TypeVar

    from ...rules import Move

    Entry = TypeVar("Entry")
    Tower = tuple[int, int, int, int, bytes]  # low, discs, source, target, spares


def _write(
    tower: Tower,
    entry: Callable[[int, int, int], Entry],
    out: list[Entry],
    written: dict[Tower, slice],
) -> int:
    """Append `entry(disc, source, target)` for each move; return how many were not copies."""
    if earlier := written.get(tower):
        out += out[earlier]
        return 0
    at = len(out)
    low, discs, source, target, spares = tower
    if discs <= len(spares) + 1:  # Each disc but the largest has a spare peg to itself.
        parks = list(enumerate(spares[: discs - 1], low + 1))
        out += [entry(disc, source, park) for disc, park in parks]
        out.append(entry(low + discs, source, target))
        out += [entry(disc, park, target) for disc, park in reversed(parks)]
        made = len(out) - at
    else:
        parked, park, others = discs_to_park(discs, len(spares)), spares[0], spares[1:]
        made = _write((low, parked, source, park, bytes([target]) + others), entry, out, written)
        made += _write((low + parked, discs - parked, source, target, others), entry, out, written)
        made += _write((low, parked, park, target, bytes([source]) + others), entry, out, written)
    written[tower] = slice(at, len(out))
    return made


def write_tower(tower: Tower, line: Callable[[int, int, int], bytes]) -> bytes:
    """Join `line(disc, source, target)` for each move of a tower of one disc or more."""
    lines: list[bytes] = []
    _write(tower, line, lines, {})
    return b"".join(lines)


def list_tower(tower: Tower, kind: type[Move]) -> tuple[tuple[Move, ...], int]:
    """Return such a tower's moves, and how many separate objects they are."""
    moves: list[Move] = []
    objects = _write(tower, lambda *move: tuple.__new__(kind, move), moves, {})
    return tuple(moves), objects
