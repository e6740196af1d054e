"""Compresses a rendering, with the fastest stream class for the compression that is named."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .._render.rendering import Rendering
    from .._render.streams import Stream


def compressed(rendering: Rendering, compression: str) -> Stream:
    """Return a rendering as one compressed stream."""
    if compression == "gz":
        from .gzip import Gzip, NumberedGzip

        return Gzip(rendering) if rendering.repeats else NumberedGzip(rendering)
    from .libraries import ByLibrary, library

    library(compression)  # It says what to do, if this Python lacks it.
    if compression == "xz" and rendering.repeats:
        from .xz import Xz

        return Xz(rendering)
    if compression == "bz2" and rendering.repeats:
        from .bzip2 import Bzip2

        return Bzip2(rendering)
    return ByLibrary(rendering, compression)
