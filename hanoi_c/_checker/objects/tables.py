"""Plays an answer that is an array, a data frame or an Arrow stream.

Whatever holds a table, its rows mean what they would as a list of dicts.
"""

from collections.abc import Iterator
from typing import Any

from ..records.headers import header_of, names_a_part
from .batches import BATCH, Columns, Rows, play_batch
from .columns import Column, cells_of, columns_of, is_integer
from .conversion import HEADER_BY_LENGTH
from .items import ItemPlayer

_PARTS = "step", "disc", "source", "target"


def play_arrow_stream(items: ItemPlayer, stream: Any) -> None:
    """Play an object that has `__arrow_c_stream__`, one record batch at a time."""
    from ..._arrays.arrow import pyarrow

    try:
        batches = pyarrow.RecordBatchReader.from_stream(stream)
    except pyarrow.ArrowInvalid:  # It has values, such as strings, in place of rows.
        batches = pyarrow.chunked_array(stream).chunks
    for batch in batches:
        play_table(items, batch)
        if items.has_problem:
            return


def play_table(items: ItemPlayer, table: Any) -> None:
    """Play an array or a data frame."""
    columns = columns_of(table)
    if columns is None:
        _play_array(items, table)
    elif len(columns) == 1:  # Each value is a move, such as "A -> C".
        for rows in _batches(len(table), items):
            items.play(cells_of(columns[0].values, rows))
    elif parts := _parts_of_move(columns):
        for rows in _batches(len(table), items):
            cells = {part: cells_of(values, rows) for part, values in parts.items()}
            play_batch(items, Columns(cells, names_a_part(column.name for column in columns)))
    elif len(table):
        items.refuse_columns([column.name for column in columns])


def _parts_of_move(columns: list[Column]) -> dict[str, Any]:
    """Return the values of each part of a move, by the columns' names or else by their order."""
    names = [column.name for column in columns]
    header = header_of(names) if names_a_part(names) else HEADER_BY_LENGTH.get(len(names))
    if header is None or not header.has_move():
        return {}
    indexes = {part: getattr(header, part) for part in _PARTS}
    indexes |= {str(names[index]): index for index in header.moves + header.possible_discs}
    return {part: columns[index].values for part, index in indexes.items() if index is not None}


def _play_array(items: ItemPlayer, table: Any) -> None:
    import numpy

    if type(table).__name__ == "MaskedArray" and table.mask.any():
        array = table.astype(object)  # `asarray` would reveal the masked values.
    else:
        array = numpy.asarray(table)
    if array.shape[1:] == (1,):
        array = array[:, 0]  # one column of strings, such as "A -> C"
    is_plain = array.shape[1:] in ((2,), (3,)) and is_integer(array)
    for rows in _batches(len(array), items):
        if is_plain:
            play_batch(items, Rows(array[rows].tobytes(), array.dtype.str, array.shape[1]))
        else:
            items.play(array[rows].tolist())


def _batches(length: int, items: ItemPlayer) -> Iterator[slice]:
    """Yield the slice of each batch of a table, until the answer has a problem."""
    for start in range(0, length, BATCH):
        if items.has_problem:
            return
        yield slice(start, start + BATCH)
