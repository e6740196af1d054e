"""What a path's name asks for."""

import io
import os

from .._render.compression import COMPRESSIONS

_FORMATS = (".csv", ".json", ".jsonl", ".npy")


def path_of(file: object) -> str | None:
    """Return the path that a source or destination is, or None for an open file."""
    # Some libraries' open files are path-like too, and py.path has a write().
    if isinstance(file, str | bytes | os.PathLike) and not isinstance(file, io.IOBase):
        return os.fsdecode(file)
    return None


def compression_of(file: object) -> str:
    """Return a path's suffix if it names a compression, or else ""."""
    suffix = os.path.splitext(path_of(file) or "")[1].lower()
    return suffix if suffix in COMPRESSIONS else ""


def format_of(file: object) -> str:
    """Return the name of the format that a destination gets by default.

    >>> format_of("moves.CSV.gz"), format_of("moves.txt")
    ('csv', 'htower')
    """
    stem = (path_of(file) or "").lower().removesuffix(compression_of(file))
    suffix = os.path.splitext(stem)[1]
    return suffix[1:] if suffix in _FORMATS else "htower"
