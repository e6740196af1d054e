"""The compressions by name, the library of each, and a stream that it compresses all the way."""

from __future__ import annotations

import io
import sys

from .._render.streams import Batch, Stream
from .repeated_text import small_parts

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from types import ModuleType

    from .._render.rendering import Rendering

_BEST_RATIO = 1 << 21  # None of these does better, even on zeros.
_LARGEST_XZ = 2**63 - 1  # bytes before compression


def library(compression: str) -> ModuleType:
    """Return the module whose `open` reads and writes such files."""
    try:
        return _imported(compression)
    except ImportError as error:
        remedy = "use a Python that has it"
        if compression == "zst" and sys.version_info < (3, 14):
            remedy = "install the extra hanoi-c[zstd], or: pip install backports.zstd"
        raise ImportError(
            f".{compression} files need a module that cannot be imported ({error}); {remedy}"
        ) from error


def _imported(compression: str) -> ModuleType:
    """Use import statements, since bundlers such as PyInstaller find modules only by those."""
    if compression == "gz":
        import gzip

        return gzip
    if compression == "xz":
        import lzma

        return lzma
    if compression == "bz2":
        import bz2

        return bz2
    if sys.version_info >= (3, 14):
        from compression import zstd
    else:
        from backports import zstd
    return zstd


class ByLibrary(Stream):
    """Compresses all the text: for lines that never recur, and for zstd's checksum."""

    def __init__(self, rendering: Rendering, compression: str) -> None:
        self._rendering, self.holds, self._module = rendering, compression, library(compression)

    def batches(self) -> Iterator[Batch]:
        if self.holds == "xz" and self._rendering.exceeds(_LARGEST_XZ):
            raise ValueError(
                "the moves are too many for one .xz file, which holds under 2^63 bytes; "
                "use write_parts (in the command, --part)"
            )
        return self._compressed()

    def _compressed(self) -> Iterator[Batch]:
        buffer = io.BytesIO()
        with self._module.open(buffer, "wb", **self._options()) as file:
            file.write(b"")  # Even no moves make a valid file.
            for piece in self._rendering.pieces():
                for part in small_parts([piece]):
                    file.write(part)
                yield Batch.of(buffer.getvalue(), plain_size=len(piece))
                buffer.seek(0)
                buffer.truncate()
        yield Batch.of(buffer.getvalue(), plain_size=0)

    def _options(self) -> dict[str, object]:
        if self.holds == "bz2":
            # At its default of 9, bzip2 sorts each block for longer than Ctrl-C should wait.
            return {"compresslevel": 5}
        if self.holds == "zst":
            # Of the four, only this one has no checksum unless asked.
            return {"options": {self._module.CompressionParameter.checksum_flag: 1}}
        return {}

    def plain_size(self) -> int:
        return self._rendering.size()

    def exceeds(self, room: int) -> int:
        return self._rendering.exceeds((room + 1) * _BEST_RATIO) // _BEST_RATIO
