"""One adapter for each library, which takes a table's columns out with their names and nulls.

`numpy.asarray` would lose both: it makes floats of integers with a null, takes a null in a
dictionary column for one of its values, and drops the names of a struct.
"""

import sys
from collections.abc import Callable
from typing import Any, NamedTuple

from ..records.headers import names_a_part


class Cells(NamedTuple):
    """Some rows of a column, as the kernel's `Column` takes them."""

    cells: Any  # a list, or a NumPy array of integers
    values: list[Any] | None = None  # If there are any, the integers are indexes into these.

    def as_list(self) -> list[Any]:
        """Return the cells as Python objects."""
        cells: list[Any] = self.cells if isinstance(self.cells, list) else self.cells.tolist()
        if self.values is None:
            return cells
        return [self.values[code] if code >= 0 else None for code in cells]


class Table(NamedTuple):
    """A table whose columns are still in their own library."""

    names: list[object]
    columns: list[Any]
    size: int  # in rows
    cells_of: Callable[[Any, slice], Cells]  # takes a column and some rows


def table_of(answer: Any) -> Table | None:
    """Return the columns of a table, a series or an array, if its library has an adapter."""
    for module, classes, adapter in _ADAPTERS:
        library = sys.modules.get(module)  # If it is not loaded, the answer cannot be from it.
        if library and isinstance(answer, tuple(getattr(library, name) for name in classes)):
            return adapter(answer, library)
    return None


# NumPy


def _from_numpy(array: Any, numpy: Any) -> Table:
    if not isinstance(array, numpy.ma.MaskedArray):
        array = numpy.asarray(array)  # A column of a `matrix` would have two dimensions.
    array = numpy.atleast_1d(array)
    if array.dtype.names and array.ndim == 1:
        names = list(array.dtype.names)
        return Table(names, [array[name] for name in names], len(array), _numpy_cells)
    if array.ndim == 2 and array.shape[1] in (1, 2, 3):
        return Table([None] * array.shape[1], list(array.T), len(array), _numpy_cells)
    return Table([None], [array], len(array), _numpy_cells)


def _numpy_cells(column: Any, rows: slice) -> Cells:
    part = column[rows]
    is_masked = hasattr(part, "mask") and part.mask.any()
    if is_masked or part.ndim != 1 or part.dtype.kind not in "iu":
        return Cells(part.tolist())
    return _integers(part)


def _integers(array: Any, values: list[Any] | None = None) -> Cells:
    import numpy

    return Cells(numpy.asarray(array, array.dtype.newbyteorder("=")), values)


# pandas


def _from_pandas(table: Any, pandas: Any) -> Table:
    if isinstance(table, pandas.Index):
        table = table.to_frame(index=False, allow_duplicates=True)
    elif names_a_part(table.index.names):
        if table.ndim == 1 and not names_a_part([table.name]):
            table = table.rename("move")
        table = table.reset_index(allow_duplicates=True)
    names = []
    columns = []
    for name, series in table.items() if table.ndim == 2 else [(None, table)]:
        if series.dtype.kind == "f" and series.hasnans:
            series = series.convert_dtypes()  # pandas makes floats of integers that have a gap.
        names.append(name)
        columns.append(series)
    return Table(names, columns, len(table), _pandas_cells)


def _pandas_cells(column: Any, rows: slice) -> Cells:
    import pandas

    part = column.array[rows]
    if isinstance(part, pandas.Categorical):
        return _integers(part.codes, part.categories.tolist())
    if part.dtype.kind in "iu" and not part.isna().any():
        return _integers(part.to_numpy())
    if column.dtype != object and pandas.api.types.is_string_dtype(part.dtype):
        codes, values = part.factorize()
        return _integers(codes, values.tolist())
    return Cells(list(part.tolist()))


# Arrow


def _from_arrow(table: Any, pyarrow: Any) -> Table:
    if isinstance(table, pyarrow.Table | pyarrow.RecordBatch):
        return Table(table.column_names, table.columns, len(table), _arrow_cells)
    if pyarrow.types.is_struct(table.type):
        names = [field.name for field in table.type]
        return Table(names, table.flatten(), len(table), _arrow_cells)
    return Table([None], [table], len(table), _arrow_cells)


def _arrow_cells(column: Any, rows: slice) -> Cells:
    from ..._arrays.arrow import pyarrow

    part = column[rows]
    if part.null_count or not len(part):
        return Cells(part.to_pylist())
    if isinstance(part, pyarrow.ChunkedArray):
        part = part.combine_chunks()
    kind = part.type
    if kind in (pyarrow.string(), pyarrow.large_string(), pyarrow.string_view()):
        part = part.dictionary_encode()
    if pyarrow.types.is_dictionary(part.type):
        return _integers(part.indices.to_numpy(), part.dictionary.to_pylist())
    if pyarrow.types.is_decimal(kind) and kind.scale == 0:  # DuckDB's HUGEINT
        try:
            part = part.cast(pyarrow.int64())
        except pyarrow.ArrowInvalid:
            return Cells(list(map(int, part.to_pylist())))
    if pyarrow.types.is_integer(part.type):
        return _integers(part.to_numpy())
    return Cells(part.to_numpy().tolist() if kind == pyarrow.float64() else part.to_pylist())


# polars


def _from_polars(table: Any, polars: Any) -> Table:
    if isinstance(table, polars.Series):
        table = table.struct.unnest() if table.dtype == polars.Struct else table.to_frame()
    return Table(table.columns, table.get_columns(), len(table), _polars_cells)


def _polars_cells(column: Any, rows: slice) -> Cells:
    polars = sys.modules["polars"]
    part = column[rows]
    if part.null_count():
        return Cells(part.to_list())
    if part.dtype in (polars.String, polars.Categorical, polars.Enum):
        values = part.unique().to_list()
        codes = part.cast(polars.String).cast(polars.Enum(values)).to_physical()
        return _integers(codes.to_numpy(), values)
    if part.dtype.is_integer() and "128" not in str(part.dtype):
        return _integers(part.to_numpy())
    return Cells(part.to_list())


_ADAPTERS: list[tuple[str, tuple[str, ...], Callable[[Any, Any], Table]]] = [
    ("numpy", ("ndarray",), _from_numpy),
    ("pandas", ("DataFrame", "Series", "Index"), _from_pandas),
    ("pyarrow", ("Table", "RecordBatch", "Array", "ChunkedArray"), _from_arrow),
    ("polars", ("DataFrame", "Series"), _from_polars),
]
