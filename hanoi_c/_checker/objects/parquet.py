"""Plays an answer in a Parquet file."""

from collections.abc import Iterator
from typing import Any

from ..source.files import Source, as_seekable_file
from .items import ItemPlayer
from .rows import Shape, layout_of
from .tables import play_container

MAGIC = b"PAR1\x15"  # With the first byte of a page header, since text may start with "PAR1".

_BATCH = 1 << 18  # rows


class _DamageError(Exception):
    """Damage that pyarrow does not notice."""


def play_parquet(items: ItemPlayer, source: Source) -> None:
    """Play the rows of a Parquet file. It is read to its end, to tell damage from a mistake."""
    from ..._arrays.arrow import pyarrow  # If pyarrow is missing, this says what to install.

    file, _ = as_seekable_file(source, "a Parquet file")
    try:
        for batch in _batches(file):
            if not items.has_problem:
                play_container(items, batch)
    except (_DamageError, pyarrow.ArrowException, OSError, UnicodeError) as error:
        if isinstance(error, OSError) and error.errno:
            raise  # The system failed to read the file, which may be intact.
        raise ValueError(f"the Parquet file is damaged or cut short: {error}") from error


def _batches(file: Any) -> Iterator[Any]:
    from pyarrow.parquet import ParquetFile

    reader = ParquetFile(
        file, buffer_size=1 << 20, pre_buffer=False, page_checksum_verification=True
    )
    names = reader.schema_arrow.names
    layout = layout_of(Shape(tuple(names)))
    is_ours = str(reader.metadata.created_by).startswith("hanoi-c ")
    if is_ours and layout is None:  # The footer has no checksum.
        raise _DamageError(f"its columns are {names[:9]}")
    columns = None if layout is None else list(dict.fromkeys(layout.names))  # None reads all.
    rows = 0
    for batch in reader.iter_batches(_BATCH, columns=columns, use_threads=False):
        rows += len(batch)
        yield batch
    if rows != reader.metadata.num_rows:
        raise _DamageError(f"it should hold {reader.metadata.num_rows:,} rows")
