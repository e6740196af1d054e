"""The compressions by name, the library of each, and a stream that it compresses all the way."""

from __future__ import annotations

import sys

from .._render.streams import Batch, Stream
from .repeated_text import small_parts

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from types import ModuleType
    from typing import Any

    from .._render.rendering import Rendering

_BEST_RATIO = 1 << 21  # None of these does better, even on zeros.
_LARGEST_XZ = 2**63 - 1  # bytes before compression
_LARGEST_ZSTD_SIZE = 2**64 - 3  # The library keeps the two larger values for itself.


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
        compressor = self._compressor()
        for piece in self._rendering.pieces():
            data = b"".join(map(compressor.compress, small_parts([piece])))
            yield Batch.of(data, plain_size=len(piece))
        yield Batch.of(compressor.flush(), plain_size=0)

    def _compressor(self) -> Any:
        if self.holds == "xz":
            return self._module.LZMACompressor()
        if self.holds == "bz2":
            # At its default of 9, bzip2 sorts each block for longer than Ctrl-C should wait.
            return self._module.BZ2Compressor(5)
        # Of the four, only zstd has no checksum unless asked.
        options = {self._module.CompressionParameter.checksum_flag: 1}
        compressor = self._module.ZstdCompressor(options=options)
        size = self._rendering.quick_size()
        if size is not None and size <= _LARGEST_ZSTD_SIZE:
            compressor.set_pledged_input_size(size)  # Some readers need it in the header.
        return compressor

    def plain_size(self) -> int:
        return self._rendering.size()

    def exceeds(self, room: int) -> int:
        return self._rendering.exceeds((room + 1) * _BEST_RATIO) // _BEST_RATIO
