"""For each row of an array of positions: how far the goal is, and the first move towards it."""

from __future__ import annotations

import sys
from collections.abc import Iterable, Sized
from itertools import chain
from typing import Any

import numpy

from ... import _kernel, _memory
from ..._kernel.restricted_routes import longest
from ..._text.integers import bounded, counted
from ...rules import (
    State,
    allowed_by,
    as_allowed,
    as_disc_count,
    as_state,
    goal_places,
    is_position,
)
from .batches import KERNEL_BITS, Array, Items, as_integers, as_items, batches, count_of
from .dtypes import move_type

_WHAT_A_ROW_IS = "each position must be a row with each disc's peg, smallest disc first"
_WORKING_SIZE = 8  # bytes that a peg takes while it is checked


def of_hints(positions: Any, goal: Any, goals: Any, allowed: object) -> tuple[Array, Array]:
    """Return the distances and the moves, to one `goal` or else to each row's among `goals`."""
    items = _as_rows(positions, "the positions")
    goal = _on_three_pegs(as_state(goal)) if is_position(goal) else goal
    rows, discs = count_of(items), _discs(items, goal)
    batch_goals = numpy.frombuffer(goal_places(goal, discs, 3), numpy.uint8).reshape(1, discs)
    goal_rows = None if goals is None else _as_goals(goals, rows, discs)
    if allowed is None:
        allowed = allowed_by(chain([goal], _objects(items), _objects(goal_rows)))
    pairs = as_allowed(allowed, discs, 3)
    farthest = (1 << discs) - 1 if pairs is None else longest(pairs, discs)
    words = farthest.bit_length() // KERNEL_BITS + 1  # This leaves a bit for int64's sign.
    dtype = move_type(discs)
    distance_size = 8 if words == 1 else 8 + sys.getsizeof(farthest)
    _memory.require(rows * (distance_size + 3 * dtype.itemsize), "the result")
    distances = numpy.zeros(rows, numpy.int64 if words == 1 else object)
    moves = numpy.zeros((rows, 3), dtype)
    for batch in batches(rows, discs * _WORKING_SIZE):
        places = _places(items, batch, discs)
        if goal_rows is not None:
            batch_goals = _places(goal_rows, batch, discs)
        if not discs:
            continue
        if pairs is None:
            _kernel.kernel.hints(places, batch_goals, distances[batch], moves[batch])
        else:
            results = distances[batch], moves[batch]
            _kernel.kernel.restricted_hints(places, batch_goals, pairs, words, *results)
    return distances, moves


def _objects(items: Items | None) -> Iterable[object]:
    """Return the items that could be `State`s."""
    if isinstance(items, numpy.ndarray):
        return items if items.dtype == object and items.ndim == 1 else ()
    return items if isinstance(items, list | tuple) else ()


def _as_rows(values: Any, name: str) -> Items:
    """Take a table of numbers, or anything that holds one position after another."""
    if hasattr(values, "__array__") and not isinstance(values, State):
        values = numpy.asanyarray(values)
        if values.dtype == object and values.ndim:  # as of a column of lists
            return as_items(values, name, values.ndim)
    return as_items(values, name, dimensions=2)


def _as_goals(goals: Any, rows: int, discs: int) -> Items:
    goal_rows = _as_rows(goals, "the goals")
    if count_of(goal_rows) != rows:
        raise ValueError(f"{rows:,} positions need as many goals, not {count_of(goal_rows):,}")
    if rows and (goal_discs := _discs(goal_rows, None)) != discs:
        raise ValueError(
            f"the positions have {counted(discs, 'disc')}, but the goals {goal_discs:,}"
        )
    return goal_rows


def _discs(items: Items, goal: object) -> int:
    """Return the number of discs in the first position, or else in the goal."""
    if len(items[:1]):
        discs = len(_row(items[0]))
    elif isinstance(items, numpy.ndarray) and items.ndim == 2:
        discs = items.shape[1]
    else:
        discs = goal.discs if isinstance(goal, State) else 0
    return as_disc_count(discs)


def _on_three_pegs(state: State) -> State:
    if state.pegs != 3:
        raise ValueError(f"hints are for three pegs, not {state.pegs}; use shortest")
    return state


def _row(position: Any) -> Any:
    """Return each disc's peg, given a `State`, a list of discs for each peg, or a row of pegs."""
    if not isinstance(position, State):
        if not isinstance(position, Sized):
            raise TypeError(f"{_WHAT_A_ROW_IS}, not {type(position).__name__}; for one, give [row]")
        first = next(iter(position), 0)  # type: ignore[call-overload]
        if type(first) is int or not is_position(first):  # The first test is only quicker.
            return position
    return _on_three_pegs(as_state(position))._places


def _places(items: Items, batch: slice, discs: int) -> Array:
    """Return a batch of checked positions as the kernel takes them."""
    if isinstance(items, numpy.ndarray) and items.dtype != object:
        pegs = as_integers(items[batch], "the pegs")
    else:
        rows = list(map(_row, items[batch]))
        if other_lengths := set(map(len, rows)) - {discs}:
            raise ValueError(
                f"{_WHAT_A_ROW_IS}, and all must have the same length, "
                f"not {discs:,} and {other_lengths.pop():,}"
            )
        if set(map(type, rows)) == {bytes}:  # as those of `State`s are
            pegs = numpy.frombuffer(b"".join(rows), numpy.uint8)
        else:
            pegs = as_integers(list(chain.from_iterable(rows)), "the pegs")
    if pegs.size:
        bounded(pegs.min(), "a disc's peg", 1, 3)
        bounded(pegs.max(), "a disc's peg", 1, 3)
    return numpy.ascontiguousarray(pegs, numpy.uint8).reshape(batch.stop - batch.start, discs)
