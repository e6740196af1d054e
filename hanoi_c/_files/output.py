"""A rendering into whatever the caller gave: a path or any open file."""

from __future__ import annotations

import os

from .._render.rendering import Rendering
from .._render.streams import Batch, Stream
from . import open_files
from .suffixes import compression_of, path_of, require_writable

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator
    from typing import Any, Protocol, TypeVar

    from .._render.parquet import Parquet
    from .._render.streams import Repeat

    Item = TypeVar("Item", bound=Batch | Repeat)

    class Writable(Protocol):
        def write(self, data: Any, /) -> object: ...

    Path = str | bytes | os.PathLike[str] | os.PathLike[bytes]


def stream_for(rendering: Rendering | Parquet, destination: Path | Writable) -> Stream:
    """Return the bytes that a path gets: the rendering, compressed if its name says so."""
    if isinstance(rendering, Rendering):
        require_writable(destination, "text" if rendering.is_text else "npy")
    else:
        require_writable(destination, "parquet")
    if isinstance(rendering, Rendering) and (suffix := compression_of(destination)):
        from .._render import compression

        return compression.compressed(rendering, suffix)
    return rendering


def write(rendering: Rendering | Parquet, destination: Path | Writable, progress: bool) -> int:
    """Write a rendering to a path or an open file, and return its size before compression."""
    total = rendering.size if isinstance(rendering, Rendering) else lambda: None
    stream = _Metered(stream_for(rendering, destination), total if progress else None)
    _deliver(stream, destination)
    return stream.plain_size


def write_bytes(data: bytes, destination: Path | Writable) -> None:
    """Write ready-made bytes, with the same promises."""
    _deliver(_Ready(data), destination)


def _deliver(stream: Stream, destination: Path | Writable) -> None:
    if (path := path_of(destination)) is not None:
        from . import paths

        paths.write(stream, path)
    elif hasattr(destination, "write"):
        open_files.write(stream, destination)
    else:
        raise TypeError(
            f"a destination is a path or an open file, not {type(destination).__name__}"
        )


class _Metered(Stream):
    """A stream that adds up the batches that pass and, given their `total`, shows its progress."""

    def __init__(self, stream: Stream, total: Callable[[], int | None] | None) -> None:
        self._stream, self._total = stream, total
        self.repeats, self.is_text, self.estimate = stream.repeats, stream.is_text, stream.estimate
        self.plain_size = 0

    def batches(self) -> Iterator[Batch]:
        return self._counted(self._stream.batches())

    def with_repeats(self, page: int) -> Iterator[Batch | Repeat]:
        return self._counted(self._stream.with_repeats(page))

    def _counted(self, items: Iterator[Item]) -> Iterator[Item]:
        if self._total is not None:
            from .progress import watch

            items = watch(items, lambda item: item.plain_size, self._total)
        for item in items:
            self.plain_size += item.plain_size
            yield item

    def exceeds(self, room: int) -> int:
        return self._stream.exceeds(room)


class _Ready(Stream):
    def __init__(self, data: bytes) -> None:
        self._data = data

    def batches(self) -> Iterator[Batch]:
        yield Batch.of(self._data)
