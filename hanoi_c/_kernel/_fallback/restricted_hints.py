"""The same as hints.py, where only some moves are allowed.

It works as restricted_routes.py does, on many rows at once. The third peg beside a and b is
a ^ b. NumPy is imported where it is used, as in lookups.py.
"""

from __future__ import annotations

from ..._basics import ALL_PAIRS
from ..restricted_routes import (
    backwards,
    best_crossing,
    costs_of,
    crossing_lengths,
    gathering_moves,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from ..._basics import Allowed
    from .lookups import Array

_FEWEST_FOR_NUMPY = 40  # rows. With fewer, its calls for each disc cost more than a loop.


def restricted_hints(
    positions: Array, goals: Array, allowed: Allowed, words: int, distances: Array, moves: Array
) -> None:
    """Fill in a distance and a move for each row of places, of one disc or more.

    `goals` has a row for each position, or one shared row; `% len(goals)` serves both. `words` is
    the number of 64-bit words in a distance, whose top bit is unused. `distances` holds int64 if
    that is one word, and otherwise objects.
    """
    import numpy

    distances[:] = moves[:] = 0
    if len(positions) < _FEWEST_FOR_NUMPY:
        for row, position in enumerate(positions):
            start = position.tobytes()
            goal = goals[row % len(goals)].tobytes()
            distances[row], crossing = best_crossing(start, goal, allowed)
            if crossing:
                moves[row] = (gathering_moves(crossing[0], start, allowed) + crossing)[0]
        return
    dtype = numpy.uint64 if words == 1 else object
    gather = _Towers(len(positions), allowed, dtype)
    scatter = _Towers(len(goals), backwards(allowed), dtype)
    differ = positions != goals
    largest_out_of_place = positions.shape[1] - differ[:, ::-1].argmax(axis=1)
    largest_out_of_place *= differ.any(axis=1)
    for disc in range(1, largest_out_of_place.max() + 1):
        (rows,) = (largest_out_of_place == disc).nonzero()
        if len(rows):
            goal_rows = rows % len(goals)
            a = positions[rows, disc - 1]
            b = goals[goal_rows, disc - 1]
            c = a ^ b
            table = numpy.zeros((4, 4, 2), dtype)
            for pair in ALL_PAIRS:
                table[pair] = crossing_lengths(allowed, disc, *pair)
            direct, detour = table[a, b].T
            direct += gather.distances[c, rows] + scatter.distances[c, goal_rows]
            detour += gather.distances[b, rows] + scatter.distances[a, goal_rows]
            distances[rows] = numpy.minimum(direct, detour)
            first = gather.first_moves(rows, disc, a, aside=numpy.where(detour < direct, b, c))
            moves[rows] = numpy.stack([first >> 4, first >> 2 & 3, first & 3], axis=1)
        gather.add(disc, positions[:, disc - 1])
        scatter.add(disc, goals[:, disc - 1])


class _Towers:
    """The distance and the first move from each row to a tower on each peg, as `[peg, row]`.

    It covers only the discs that have been added so far.
    """

    def __init__(self, rows: int, allowed: Allowed, dtype: Any) -> None:
        import numpy

        self.distances = numpy.zeros((4, rows), dtype)
        self._firsts = numpy.zeros((4, rows), int)  # disc << 4 | source << 2 | target, or 0
        self._rows = numpy.arange(rows)
        self._allowed = allowed

    def first_moves(self, rows: Array, disc: int, source: Array, aside: Array) -> Array:
        """Return the first move that gathers the smaller discs on `aside`, or else `disc`'s own."""
        import numpy

        first = self._firsts[aside, rows]
        target = source ^ aside
        own_move = disc << 4 | (source << 2 | target).astype(int)
        return numpy.where(first, first, own_move)

    def add(self, disc: int, a: Array) -> None:
        """Add the next disc, which in each row is on the peg `a`."""
        import numpy

        rows = self._rows
        costs = costs_of(self._allowed, disc)
        table = numpy.array([costs[peg][2:] for peg in (1, 2, 3)], self.distances.dtype)
        direct_to_b, detour_to_b, direct_to_c, detour_to_c = table.T[:, a - 1]
        b = a % 3 + 1
        c = a ^ b
        on_b = self.distances[b, rows]
        on_c = self.distances[c, rows]
        first_by_b = self.first_moves(rows, disc, a, aside=b)
        first_by_c = self.first_moves(rows, disc, a, aside=c)
        direct = on_c + direct_to_b
        detour = on_b + detour_to_b
        self.distances[b, rows] = numpy.minimum(direct, detour)
        self._firsts[b, rows] = numpy.where(detour < direct, first_by_b, first_by_c)
        direct = on_b + direct_to_c
        detour = on_c + detour_to_c
        self.distances[c, rows] = numpy.minimum(direct, detour)
        self._firsts[c, rows] = numpy.where(detour < direct, first_by_c, first_by_b)
