"""A stream as one string."""

from __future__ import annotations

from .. import _memory

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .rendering import Rendering


_STEP = 16 << 20  # bytes to copy between two checks for Ctrl-C


def joined(stream: Rendering) -> str:
    """Return all of a stream's text."""
    if stream.holds != "text":
        raise ValueError(f"{stream.holds} is not text; write to a file, or choose another format")
    if stream.estimate > _memory.SMALL:
        _memory.require(stream.exceeds(_memory.total()), "the text")
    # Ctrl-C cannot interrupt one large join. CPython grows `whole` in place; where it
    # cannot, the few steps keep the copying linear.
    step = max(_STEP, stream.estimate // 256)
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
