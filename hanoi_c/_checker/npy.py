"""NumPy's file format, read without NumPy."""

import re
from collections.abc import Iterator

from .._text.npy import MAGIC, row_struct


def read(first: bytes, chunks: Iterator[bytes]) -> tuple[str, int, Iterator[bytes]]:
    """Return the type, the columns and the rows of a file, given its `first` chunk and all."""
    if not first.startswith(MAGIC):
        raise ValueError("the answer is not a .npy file")
    header = first[: first.find(b"\n", 10) + 1].decode("latin-1")
    dtype = re.search(r"'descr': *'([<>|][iu][1248])'", header)
    shape = re.search(r"'shape': *\(([0-9]{1,99}), *([23]),?\)", header)
    if not dtype or not shape:
        raise ValueError("the .npy file is damaged, or is not a table of 2 or 3 integer columns")
    if not re.search(r"'fortran_order': *False", header):
        raise ValueError("the .npy file is in column order; save numpy.ascontiguousarray(moves)")
    count, columns = int(shape[1]), int(shape[2])
    row_size = row_struct(dtype[1], columns).size

    def whole_rows() -> Iterator[bytes]:
        left, size = b"", -len(header)
        for chunk in chunks:
            data, size = left + chunk[max(-size, 0) :], size + len(chunk)
            if size > count * row_size:
                break
            end = len(data) - len(data) % row_size
            yield data[:end]
            left = data[end:]
        if size != count * row_size:
            raise ValueError(f"the .npy file is damaged: it should hold exactly {count:,} rows")

    return dtype[1], columns, whole_rows()
