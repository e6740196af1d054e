"""Arrow's record batches. pyarrow is optional, so this is imported only where they are wanted."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from .._plans.tree import Window
from ..formats import Layout
from .rendering import Rendering

try:
    import pyarrow
except ImportError as error:
    raise ImportError(
        "Arrow and Parquet need pyarrow; install the extra hanoi-c[arrow], or: pip install pyarrow"
    ) from error

ROWS = 1 << 20
SCHEMA = pyarrow.schema([(name, pyarrow.int32()) for name in ("disc", "source", "target")])


def record_batches(window: Window, discs: int) -> Iterator[pyarrow.RecordBatch]:
    """Yield a window's moves, `ROWS` at a time."""
    for start in range(0, window.length, ROWS):
        rows = window.narrowed(start, min(start + ROWS, window.length))
        columns = [_column(rows, discs, field) for field in range(3)]
        yield pyarrow.record_batch(columns, schema=SCHEMA)


def _column(window: Window, discs: int, field: int) -> pyarrow.Array:
    layout = Layout(lambda *move: move[field].to_bytes(4, "little"), additive_pegs=1)
    data = pyarrow.py_buffer(b"".join(Rendering(window, layout, discs).pieces()))
    return pyarrow.Array.from_buffers(pyarrow.int32(), window.length, [None, data])


def labelled(batch: pyarrow.RecordBatch, names: Sequence[str | int]) -> pyarrow.RecordBatch:
    """Return a batch with the pegs' names in place of their numbers."""
    if isinstance(names, range):
        return batch
    if not all(isinstance(name, int) for name in names):
        names = [str(name) for name in names]
    by_number = pyarrow.array([names[0], *names])
    disc, source, target = batch.columns
    columns = [disc, by_number.take(source), by_number.take(target)]
    return pyarrow.record_batch(columns, names=SCHEMA.names)


def c_stream(window: Window, discs: int, requested_schema: object) -> object:
    """Return a capsule of Arrow's C stream interface, which makes each batch on demand."""
    reader = pyarrow.RecordBatchReader.from_batches(SCHEMA, record_batches(window, discs))
    return reader.__arrow_c_stream__(requested_schema)
