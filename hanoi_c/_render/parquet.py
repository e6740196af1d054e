"""Parquet, as pyarrow encodes it."""

from __future__ import annotations

import io
from collections.abc import Iterator, Sequence

from .._plans.tree import Window
from . import arrow
from .streams import Batch, Stream


class Parquet(Stream):
    """A window of moves as the bytes of a Parquet file, one row group at a time."""

    def __init__(self, window: Window, discs: int, names: Sequence[str | int]) -> None:
        self._window, self._discs, self._names = window, discs, names

    def batches(self) -> Iterator[Batch]:
        import pyarrow.parquet

        buffer = io.BytesIO()
        empty = pyarrow.RecordBatch.from_pylist([], arrow.SCHEMA)
        schema = arrow.labelled(empty, self._names).schema
        with pyarrow.parquet.ParquetWriter(buffer, schema) as writer:
            for rows in arrow.record_batches(self._window, self._discs):
                writer.write_batch(arrow.labelled(rows, self._names))
                yield Batch.of(buffer.getvalue())
                buffer.seek(0)
                buffer.truncate()
        yield Batch.of(buffer.getvalue())

    def size(self) -> int:
        """Refuse to tell the size, for it depends on how the moves compress."""
        raise ValueError("the size of a Parquet file is known only once it is written")
