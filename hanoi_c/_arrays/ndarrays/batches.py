"""Users' integers, checked and handed to the kernel a batch at a time.

Python checks for Ctrl-C between batches, and only one batch at a time is copied.
"""

from __future__ import annotations

import array
from collections.abc import Iterable, Iterator, Sequence
from operator import index
from typing import Any

import numpy
from numpy.typing import NDArray

from ..._plans.tree import Tower, Window
from ..._plans.walks import towers_of

Array = NDArray[Any]
Items = Array | Sequence[Any]

KERNEL_BITS = 64  # The kernel counts moves in words of this size.
_MOST_ROWS = 1 << 16
_MOST_BYTES = 8 << 20


def batches(rows: int, row_size: int) -> Iterator[slice]:
    """Yield the slices of a table that has `rows` rows of `row_size` bytes."""
    step = min(_MOST_ROWS, _MOST_BYTES // max(row_size, 1))
    return (slice(at, min(at + step, rows)) for at in range(0, rows, step))


def as_items(values: Any, name: str, dimensions: int) -> Items:
    """Return something that has a length and slices, without a copy if it can be helped."""
    if hasattr(values, "__array__"):
        if isinstance(values, numpy.ndarray) and numpy.any(getattr(values, "mask", False)):
            raise ValueError(f"{name} must have no masked values")
        items = numpy.asarray(values)
        if items.ndim != dimensions:
            raise ValueError(f"{name} must be a {dimensions}-D array, not of shape {items.shape}")
        return items
    if isinstance(values, list | tuple | range):
        return values
    if not isinstance(values, Iterable):
        raise TypeError(f"{name} must be a list or an array, not {type(values).__name__}")
    return [value for value in values]  # noqa: C416, since Ctrl-C cannot interrupt list()


def count_of(items: Items) -> int:
    """Return `len(items)`, which for a range may be past what `len` can give."""
    if isinstance(items, range) and items:
        return items.index(items[-1]) + 1
    return len(items)


def batch_of(items: Items, batch: slice, name: str) -> Items:
    """Return some of the items. An `__index__` or another thread may have resized them."""
    some = items[batch]
    if len(some) != batch.stop - batch.start:
        raise RuntimeError(f"{name} changed size while they were being read")
    return some


def as_integers(items: Items, name: str) -> Array:
    """Return a flat array of an integer type or, where none would do, of Python's integers.

    It is a copy, so no other thread can change it between our check and the kernel's use.
    """
    if isinstance(items, numpy.ndarray) and items.dtype != object:
        if items.size and items.dtype.kind not in "iu":
            raise TypeError(f"{name} must be integers, not {items.dtype}")
        return numpy.asarray(items).flatten()
    if not isinstance(items, range) and {bool, numpy.bool_} & set(map(type, items)):
        raise TypeError(f"{name} must be integers, not bool")
    try:  # NumPy's own guess for [-1, 2**63] is floats.
        return _exactly(items)
    except TypeError as error:
        raise TypeError(f"{name} must be integers: {error}") from None


def _exactly(items: Items) -> Array:
    try:
        return numpy.asarray(array.array("q", items))
    except OverflowError:
        return numpy.array([index(item) for item in items], object)


def as_words(numbers: Array, least: int) -> tuple[int, Array]:
    """Return the least of some integers, and all of them, shifted alike to fit in uint64."""
    if numbers.dtype == object:
        return 0, (numbers - least).astype(numpy.uint64)
    is_wide = numbers.dtype == numpy.int64
    words = numbers.view(numpy.uint64) if is_wide else numbers.astype(numpy.uint64, copy=False)
    if least < 0:
        return 0, words + numpy.uint64(-least)  # Negative ones wrap round to where they belong.
    return least, words


def chain_of(window: Window) -> list[tuple[Tower, int, int]]:
    """Return a window of under 2**64 moves as the kernel takes it."""
    return list(towers_of(window, KERNEL_BITS))
