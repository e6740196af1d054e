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
_BEST_RATIO = 1 << 21  # None of these does better, even on zeros.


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
    return _Compressed(rendering, suffix)


class _Compressed(Stream):
    def __init__(self, rendering: Rendering, suffix: str) -> None:
        self._rendering, self._suffix, self._module = rendering, suffix, library(suffix)

    def batches(self) -> Iterator[Batch]:
        buffer = io.BytesIO()
        with self._module.open(buffer, "wb", **self._options()) as file:
            file.write(b"")  # Even no moves make a valid file.
            for piece in self._rendering.pieces():
                for at in range(0, len(piece), _BITE):
                    file.write(memoryview(piece)[at : at + _BITE])
                yield Batch.of(buffer.getvalue(), plain_size=len(piece))
                buffer.seek(0)
                buffer.truncate()
        yield Batch.of(buffer.getvalue(), plain_size=0)

    def _options(self) -> dict[str, object]:
        if self._suffix == ".bz2":
            # At its default of 9, bzip2 sorts each block for longer than Ctrl-C should wait.
            return {"compresslevel": 5}
        if self._suffix == ".zst":
            # Of the four, only this one has no checksum unless asked.
            return {"options": {self._module.CompressionParameter.checksum_flag: 1}}
        return {}

    def exceeds(self, room: int) -> int:
        return self._rendering.exceeds((room + 1) * _BEST_RATIO) // _BEST_RATIO
