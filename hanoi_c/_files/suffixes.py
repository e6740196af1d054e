"""What a path's name asks for."""

import io
import os

_FORMATS = {
    ".csv": "csv",
    ".json": "json",
    ".jsonl": "jsonl",
    ".npy": "npy",
    ".parquet": "parquet",
}


def path_of(file: object) -> str | None:
    """Return the path that a source or destination is, or None for an open file."""
    # Some libraries' open files are path-like too, and py.path has a write().
    if isinstance(file, str | bytes | os.PathLike) and not isinstance(file, io.IOBase):
        return os.fsdecode(file)
    return None


def compression_of(file: object) -> str:
    """Return a path's suffix if it names a compression, or else ""."""
    suffix = _last_suffix(path_of(file) or "")
    if not suffix:
        return ""
    from .._render.compression import COMPRESSIONS

    return suffix if suffix in COMPRESSIONS else ""


def default_format(file: object) -> str:
    """Return the name of the format that a destination gets by default.

    >>> default_format("moves.CSV.gz"), default_format("moves.txt")
    ('csv', 'htower')
    """
    stem = (path_of(file) or "").lower().removesuffix(compression_of(file))
    return _FORMATS.get(_last_suffix(stem), "htower")


def require_writable(file: object, is_parquet: bool) -> None:
    """Refuse a path whose name promises what would not be in it."""
    if is_parquet and (suffix := compression_of(file)):
        raise ValueError(f"Parquet is compressed already, and unreadable in {suffix}; drop that")


def _last_suffix(path: str) -> str:
    _, suffix = os.path.splitext(path)
    return suffix.lower()
