"""From a suffix to a compressor."""

from __future__ import annotations

import io
import sys
from importlib import import_module

from .streams import Batch, Stream

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from types import ModuleType

    from .rendering import Rendering

# The module whose `open` reads and writes each.
COMPRESSIONS = {
    ".gz": "gzip",
    ".zst": "compression.zstd" if sys.version_info >= (3, 14) else "backports.zstd",
    ".xz": "lzma",
    ".bz2": "bz2",
}
_BITE = 64 << 10  # bytes to compress between two looks for Ctrl-C


def library(suffix: str) -> ModuleType:
    """Return the module whose `open` reads and writes files with this suffix."""
    name = COMPRESSIONS[suffix]
    try:
        return import_module(name)
    except ImportError as error:
        remedy = "use a Python that has it"
        if name == "backports.zstd":
            remedy = "install the extra hanoi-c[zstd], or: pip install backports.zstd"
        raise ImportError(f"{suffix} files need {name}; {remedy}") from error


def compressed(rendering: Rendering, suffix: str) -> Stream:
    """Return a rendering as one compressed stream."""
    if suffix == ".gz":
        from .gzipping import Gzip

        return Gzip(rendering)
    return _Compressed(rendering, library(suffix))


class _Compressed(Stream):
    def __init__(self, rendering: Rendering, module: ModuleType) -> None:
        self._rendering, self._module = rendering, module

    def batches(self) -> Iterator[Batch]:
        buffer = io.BytesIO()
        # At its default of 9, bzip2 sorts each block for longer than Ctrl-C should wait.
        options = {"compresslevel": 5} if self._module.__name__ == "bz2" else {}
        with self._module.open(buffer, "wb", **options) as file:
            file.write(b"")  # Even no moves make a valid file.
            for piece in self._rendering.pieces():
                for at in range(0, len(piece), _BITE):
                    file.write(memoryview(piece)[at : at + _BITE])
                yield Batch.of(buffer.getvalue(), plain_size=len(piece))
                buffer.seek(0)
                buffer.truncate()
        yield Batch.of(buffer.getvalue(), plain_size=0)
