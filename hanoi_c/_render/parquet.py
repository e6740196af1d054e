"""Parquet, as pyarrow encodes it."""

from __future__ import annotations

import io
from collections.abc import Iterator, Sequence

from .._plans.tree import Window
from .arrow import Columns
from .streams import Batch, Stream

# isort: split
# Only now, for .arrow explains what to do where pyarrow is missing.
import pyarrow
from pyarrow.parquet import ParquetWriter

_GROUP = 1 << 20  # rows in a row group; encoding one is over before Ctrl-C is missed
_SAMPLES = 3
_MOST_BYTES_A_ROW = 12  # Its three numbers take no more even where nothing compresses.
_MOST_OTHER_BYTES = 1 << 20
_OPTIONS = {
    # Moves repeat at long distances, so one page for a whole group is 15 times smaller.
    "compression": "zstd",
    "max_rows_per_page": _GROUP,
    "data_page_size": 4 * _GROUP,
    "write_batch_size": 1 << 16,
    "write_page_checksum": True,
    "write_statistics": ["disc"],  # Every group has the first and the last peg.
    "store_schema": False,  # Labels are read back as plain strings.
}


class Parquet(Stream):
    """A window of moves as the bytes of a Parquet file, one row group at a time."""

    def __init__(self, window: Window, discs: int, names: Sequence[str | int]) -> None:
        self._window, self._columns = window, Columns(discs, names)

    def batches(self) -> Iterator[Batch]:
        return self._encoded(self._window)

    def _encoded(self, window: Window) -> Iterator[Batch]:
        buffer = io.BytesIO()
        with ParquetWriter(buffer, self._columns.schema, **_OPTIONS) as writer:
            for group in self._groups(window):
                writer.write_table(group, row_group_size=_GROUP)
                yield Batch.of(buffer.getvalue())
                buffer.seek(0)
                buffer.truncate()
        yield Batch.of(buffer.getvalue())

    def _groups(self, window: Window) -> Iterator[pyarrow.Table]:
        waiting, rows = [], 0
        for batch in self._columns.batches(window):
            waiting.append(batch)
            rows += len(batch)
            if rows >= _GROUP:
                table = pyarrow.Table.from_batches(waiting)
                yield table[:_GROUP]
                waiting, rows = table[_GROUP:].to_batches(), rows - _GROUP
        if rows:
            yield pyarrow.Table.from_batches(waiting)

    def size(self) -> int:
        """Refuse to tell the exact size, for that depends on how the moves compress."""
        raise ValueError("the size of a Parquet file is known only once it is written")

    def likely_size(self) -> int:
        """Return the size if all moves compress as well as a few of the row groups do."""
        groups = self._window.length // _GROUP
        if groups <= _SAMPLES:
            return self._size_of(self._window)
        overhead, sampled = self._size_of(self._window.narrowed(0, 0)), 0
        for sample in range(_SAMPLES):
            start = groups * sample // _SAMPLES * _GROUP
            sampled += self._size_of(self._window.narrowed(start, start + _GROUP)) - overhead
        return overhead + sampled * self._window.length // (_SAMPLES * _GROUP)

    def _size_of(self, window: Window) -> int:
        return sum(batch.size for batch in self._encoded(window))

    def exceeds(self, room: int) -> int:
        if self._window.length * _MOST_BYTES_A_ROW + _MOST_OTHER_BYTES <= room:
            return 0
        least = self.likely_size() // 4  # On four pegs, one group is 3.5 times another.
        return least if least > room else 0
