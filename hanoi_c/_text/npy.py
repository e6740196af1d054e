"""NumPy's file format, written without NumPy."""

from __future__ import annotations

from struct import Struct

from .integers import Whole

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence

MAGIC = b"\x93NUMPY"
_VERSION = b"\x01\x00"
_PREAMBLE = 10  # bytes in the magic, the version and the length of the header
_CODES = {1: "b", 2: "h", 4: "i", 8: "q"}


def width_for(largest: int) -> int:
    """Return the bytes in the smallest unsigned type that holds a number."""
    for width in _CODES:
        if largest < 256**width:
            return width
    raise ValueError(f"the label {largest} does not fit in 64 bits")


def row_struct(dtype: str, columns: int) -> Struct:
    """Return the layout of one row of integers, given NumPy's name for their type, as "<u2"."""
    order, kind, width = dtype[0], dtype[1], int(dtype[2:])
    code = _CODES[width].upper() if kind == "u" else _CODES[width]
    return Struct(order.replace("|", "<") + code * columns)


def rows(discs: int, names: Sequence[str | int]) -> tuple[int, Callable[[int, int, int], bytes]]:
    """Return the bytes in each number, and the table from a move to its row."""
    pegs = [0]
    for name in names:
        if not isinstance(name, int):
            raise ValueError(f"npy takes only integers as labels, not {name!r}")
        pegs.append(name)
    width = width_for(max(discs, *pegs))
    pack = row_struct(f"<u{width}", 3).pack
    return width, lambda disc, source, target: pack(disc, pegs[source], pegs[target])


def header(width: int, count: int) -> bytes:
    """Return what precedes `count` rows, in version 1.0 of the format."""
    dtype = "|u1" if width == 1 else f"<u{width}"
    text = f"{{'descr': '{dtype}', 'fortran_order': False, 'shape': ({Whole(count)}, 3), }}"
    unpadded = _PREAMBLE + len(text) + len("\n")
    text += " " * (-unpadded % 64) + "\n"  # The rows start on a multiple of 64.
    return MAGIC + _VERSION + len(text).to_bytes(2, "little") + text.encode()
