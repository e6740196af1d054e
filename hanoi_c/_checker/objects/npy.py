"""Plays an answer in NumPy's file format, without NumPy."""

import io
import re
import sys
from array import array
from collections.abc import Iterator
from typing import NamedTuple

from ..._text.npy import MAGIC, row_struct
from ..source.buffer import Buffer
from ..source.files import Source, as_seekable_file, chunks_of
from .items import ItemPlayer
from .libraries import Cells, Table
from .tables import BATCH, play_table

_START_OF_TEXT = 10  # The header's text follows the magic, a version and a length.


class _Header(NamedTuple):
    size: int  # bytes before the first number
    dtype: str
    rows: int
    columns: int
    is_in_column_order: bool

    @property
    def row_size(self) -> int:
        return row_struct(self.dtype, self.columns).size


def play_npy(items: ItemPlayer, source: Source) -> None:
    """Play the rows of a .npy file."""
    header = _header_of(source.first)
    read = _batches_from_columns if header.is_in_column_order else _batches_from_rows
    for columns in read(source, header):
        play_table(items, Table([None] * len(columns), columns, len(columns[0]), _cells_of))
        if items.has_problem:
            return


def _cells_of(column: memoryview, rows: slice) -> Cells:
    return Cells(column[rows])


def _integers(data: bytes, dtype: str) -> memoryview:
    numbers = array(row_struct(dtype, 1).format[-1], data)
    if dtype.startswith(">") != (sys.byteorder == "big"):
        numbers.byteswap()
    return memoryview(numbers)


def _header_of(start: bytes) -> _Header:
    if not start.startswith(MAGIC):
        raise ValueError("the answer is not a .npy file")
    size = start.find(b"\n", _START_OF_TEXT) + 1
    text = start[:size].decode("latin-1")
    dtype = re.search(r"'descr': *'(?P<name>[<>|][iu][1248])'", text)
    shape = re.search(r"'shape': *\((?P<rows>[0-9]{1,99}), *(?P<columns>[23]),?\)", text)
    if not dtype or not shape:
        raise ValueError("the .npy file is damaged, or is not a table of 2 or 3 integer columns")
    return _Header(
        size=size,
        dtype=dtype["name"],
        rows=int(shape["rows"]),
        columns=int(shape["columns"]),
        is_in_column_order=bool(re.search(r"'fortran_order': *True", text)),
    )


def _batches_from_rows(source: Source, header: _Header) -> Iterator[list[memoryview]]:
    buffer = Buffer(b"", source.chunks)
    _read(buffer, header.size)
    rows_left = header.rows
    while True:
        rows = min(rows_left, BATCH)
        rows_left -= rows
        data = _read(buffer, rows * header.row_size)
        # The size is checked before the rows are played, so that damage is not called a mistake.
        is_at_end = not buffer.peek(1)
        if len(data) < rows * header.row_size or is_at_end != (rows_left == 0):
            raise _wrong_size(header)
        numbers = _integers(data, header.dtype)
        yield [numbers[column :: header.columns] for column in range(header.columns)]
        if is_at_end:
            return


def _read(buffer: Buffer, size: int) -> bytes:
    data = buffer.peek(size)
    buffer.skip(len(data), newlines=0)
    return data


def _batches_from_columns(source: Source, header: _Header) -> Iterator[list[memoryview]]:
    file, start = as_seekable_file(source, "a .npy file in column order")
    start += header.size
    if file.seek(0, io.SEEK_END) != start + header.rows * header.row_size:
        raise _wrong_size(header)
    cell_size = header.row_size // header.columns
    for first in range(0, header.rows, BATCH):
        rows = min(BATCH, header.rows - first)
        batch = []
        for column in range(header.columns):
            file.seek(start + (column * header.rows + first) * cell_size)
            cells = _read(Buffer(b"", chunks_of(file)), rows * cell_size)
            batch.append(_integers(cells, header.dtype))
        yield batch


def _wrong_size(header: _Header) -> ValueError:
    return ValueError(f"the .npy file is damaged: it should hold exactly {header.rows:,} rows")
