"""Plays an answer that is an array, a data frame or an Arrow stream.

Whatever holds a table, its rows mean what they would as a list of dicts.
"""

from collections.abc import Iterator
from typing import Any

from ... import _kernel
from ..replay.problems import Problem
from .items import ItemPlayer
from .libraries import Table, table_of
from .rows import is_index

BATCH = 1 << 16  # rows


def is_table(answer: Any) -> bool:
    """Return whether an answer offers its columns, rather than only its items."""
    return any(hasattr(answer, name) for name in ("__array__", "__arrow_c_stream__", "collect"))


def play_container(items: ItemPlayer, answer: Any) -> None:
    """Play a table: by its library's adapter, or else as an Arrow stream or an array."""
    if (table := table_of(answer)) is not None:
        play_table(items, table)
    elif hasattr(answer, "__arrow_c_stream__"):
        _play_arrow_stream(items, answer)
    elif hasattr(answer, "__array__"):
        _play_array_like(items, answer)
    else:
        raise TypeError("check() takes a data frame, not a lazy one; call its collect() first")


def play_table(items: ItemPlayer, table: Table) -> None:
    """Play a table, a batch of rows at a time."""
    if not table.size:
        return
    columns = [table.columns[at] for at, name in enumerate(table.names) if not is_index(name)]
    if len(columns) == 1:  # Each value is a move, such as "A -> C".
        for rows in _batches(table.size, items):
            items.play_items(table.cells_of(columns[0], rows).as_list())
        return
    layout = items.layout_of_table(table.names)
    if layout is None:
        return
    for rows in _batches(table.size, items):
        parts = [table.cells_of(table.columns[key], rows) for key in layout.keys]
        batch = [_kernel.kernel.Column(part.cells, None, part.values) for part in parts]
        items.play_batch(layout, batch, rows.stop - rows.start)


def _batches(size: int, items: ItemPlayer) -> Iterator[slice]:
    """Yield the slice of each batch of a table, until the answer has a problem."""
    for start in range(0, size, BATCH):
        if items.has_problem:
            return
        yield slice(start, min(start + BATCH, size))


def _play_arrow_stream(items: ItemPlayer, stream: Any) -> None:
    from ..._arrays.arrow import pyarrow

    try:
        try:
            batches = pyarrow.RecordBatchReader.from_stream(stream)
        except pyarrow.ArrowInvalid:  # It has values, such as strings, in place of rows.
            batches = pyarrow.chunked_array(stream).chunks
    except (pyarrow.ArrowInvalid, pyarrow.ArrowTypeError) as error:
        items.player.stop(Problem(f"The table cannot be converted to Arrow: {error}"))
        return
    for batch in batches:
        play_container(items, batch)
        if items.has_problem:
            return


def _play_array_like(items: ItemPlayer, answer: Any) -> None:
    """Play an object that NumPy can convert, such as a tensor."""
    import numpy

    array = numpy.asarray(answer)
    if hasattr(answer, "columns") and not array.dtype.names:  # The array has lost their names.
        kind = type(answer).__name__
        items.player.stop(Problem(f"A {kind} cannot be read. Convert it to Arrow or to pandas."))
        return
    play_container(items, array)
