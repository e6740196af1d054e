"""A stream as one string."""

from __future__ import annotations

from . import ram

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .streams import Stream


_SMALL = 16 << 20  # bytes that fit anywhere, and are copied before Ctrl-C is missed


def joined(stream: Stream) -> str:
    """Return all of a stream's text."""
    if not stream.is_text:
        raise ValueError("npy and parquet are not text; write to a file, or choose another format")
    if stream.estimate > _SMALL:
        ram.require(stream.exceeds(ram.total()), "the text")
    # One join of it all would be deaf to Ctrl-C. CPython grows `whole` in place; where it
    # cannot, the few steps keep the copying linear.
    step = max(_SMALL, stream.estimate // 256)
    whole = ""
    waiting: list[str] = []
    waiting_size = 0
    for texts in stream.texts():
        waiting += texts
        waiting_size += sum(map(len, texts))
        if waiting_size >= step:
            whole += "".join(waiting)
            waiting, waiting_size = [], 0
    whole += "".join(waiting)
    return whole
