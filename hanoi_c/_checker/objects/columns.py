"""Takes the columns out of any library's table, without losing their names or their nulls.

`numpy.asarray` would lose both: it makes floats of integers with a null, takes a null in a
dictionary column for one of its values, and drops the names of a struct. The libraries are known
by their methods, so that none is imported.
"""

import re
from typing import Any, Literal, NamedTuple

from ..records.headers import names_a_part

# What pandas calls its index in tuples, records, a CSV file that was read back, and Arrow.
_INDEX = re.compile(r"[Ii]ndex|Unnamed: 0|__index_level_[0-9]+__")


class Column(NamedTuple):
    """One column of a table."""

    name: object
    values: Any  # in the table's own library


def is_index(name: object) -> bool:
    """Return whether a column or a field only labels the rows."""
    return isinstance(name, str) and bool(_INDEX.fullmatch(name))


def columns_of(table: Any) -> list[Column] | None:
    """Return the columns of a data frame, a series or an array of records, and otherwise None."""
    columns = _all_columns(table)
    if columns is None:
        return None
    return [column for column in columns if not is_index(column.name)]


def _library_of(table: Any) -> Literal["pandas", "pyarrow", "polars", "other"]:
    """Return whose table or column this is. Any other is treated as NumPy's are."""
    if hasattr(table, "iloc"):
        return "pandas"
    if hasattr(table, "to_pylist"):
        return "pyarrow"
    return "polars" if hasattr(table, "null_count") else "other"


def _all_columns(table: Any) -> list[Column] | None:
    library = _library_of(table)
    if library == "pandas":
        return _pandas_columns(table)
    if library == "pyarrow":
        return _arrow_columns(table)
    if library == "polars":
        return _polars_columns(table)
    names = getattr(getattr(table, "dtype", None), "names", None) or getattr(table, "columns", None)
    if names is None:
        return None
    return [Column(name, table[name]) for name in names]


def _pandas_columns(table: Any) -> list[Column]:
    if table.ndim == 2 and names_a_part(table.index.names):
        table = table.reset_index(allow_duplicates=True)
    columns = []
    for name, series in table.items() if table.ndim == 2 else [(None, table)]:
        if series.dtype.kind == "f" and series.hasnans:
            series = series.convert_dtypes()  # pandas makes floats of integers that have a gap.
        columns.append(Column(name, series))
    return columns


def _arrow_columns(table: Any) -> list[Column]:
    from ..._arrays.arrow import pyarrow

    if hasattr(table, "column_names"):
        pairs = zip(table.column_names, table.columns, strict=True)
    elif pyarrow.types.is_struct(table.type):
        pairs = zip([field.name for field in table.type], table.flatten(), strict=True)
    else:
        return [Column(None, table)]
    return [Column(name, values) for name, values in pairs]


def _polars_columns(table: Any) -> list[Column]:
    if hasattr(getattr(table, "dtype", None), "fields"):
        table = table.struct.unnest()
    all_series = table.get_columns() if hasattr(table, "get_columns") else [table]
    return [Column(series.name, series) for series in all_series]


def cells_of(values: Any, rows: slice) -> Any:
    """Return some rows of a column: a NumPy array if all are integers, and otherwise a list."""
    import numpy

    library = _library_of(values)
    if library == "pandas":
        part = values.iloc[rows]
        if part.hasnans or part.dtype.kind not in "iu":
            return part.tolist()
    elif library == "pyarrow":
        part = _decoded(values[rows])
        if part.null_count or not _is_plain_arrow(part.type):
            return part.to_pylist()
    elif library == "polars":
        part = values[rows]
        if part.null_count() or not part.dtype.is_integer() or "128" in str(part.dtype):
            return part.to_list()
    else:
        part = values[rows]
        if numpy.any(getattr(part, "mask", False)):
            return part.tolist()
    array = numpy.asarray(part)
    return array if array.ndim == 1 and is_integer(array) else array.tolist()


def _decoded(array: Any) -> Any:
    """Return an Arrow array with the values of any dictionary in place of their indexes."""
    from ..._arrays.arrow import pyarrow

    if pyarrow.types.is_dictionary(array.type) and _is_plain_arrow(array.type.value_type):
        return array.cast(array.type.value_type)
    return array


def _is_plain_arrow(kind: Any) -> bool:
    """Return whether NumPy converts an Arrow type exactly, which is quicker than `to_pylist`."""
    from ..._arrays.arrow import pyarrow

    is_text = kind in (pyarrow.string(), pyarrow.large_string())
    return is_text or bool(pyarrow.types.is_integer(kind))


def is_integer(cells: Any) -> bool:
    """Return whether some cells are a NumPy array of signed or unsigned integers."""
    return not isinstance(cells, list) and cells.dtype.kind in "iu"
