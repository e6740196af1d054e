"""A progress bar that appears, and costs an import, only once the work has lasted a second."""

from __future__ import annotations

import os
from time import monotonic

from .._render.rendering import Stream

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Iterator
    from typing import TypeVar

    from .._render.rendering import Batch, Rendering

    Item = TypeVar("Item")

DELAY = 1.0


def watch(
    items: Iterable[Item], done: Callable[[], int], total: Callable[[], int | None]
) -> Iterator[Item]:
    """Pass items on, and show on standard error how many bytes are `done` of the `total`."""
    due = monotonic() + DELAY
    items = iter(items)
    for item in items:
        yield item
        if monotonic() >= due:
            break
    else:
        return
    from tqdm import tqdm

    size = total()
    if size is not None and size > 10**24:  # beyond tqdm's units, and soon beyond its floats
        size = None
    # After a bar as wide as the terminal, an echoed ^C would start a line and strand the bar.
    shape = "{l_bar}{bar:24}{r_bar}" if size else None
    with tqdm(
        total=size, initial=done(), unit="B", unit_scale=True, leave=False, bar_format=shape
    ) as bar:
        for item in items:
            yield item
            bar.update(done() - bar.n)


def watch_reading(chunks: Iterable[bytes], fd: int | None) -> Iterator[bytes]:
    """Pass on the chunks of a file, whose size is the total if it has one."""
    done = [0]
    for chunk in watch(
        chunks, lambda: done[0], lambda: None if fd is None else os.fstat(fd).st_size or None
    ):
        done[0] += len(chunk)
        yield chunk


class Watched(Stream):
    """A stream whose progress is that of the rendering behind it."""

    def __init__(self, stream: Stream, rendering: Rendering) -> None:
        self._stream, self._rendering = stream, rendering
        self.repeats, self.text, self.estimate = stream.repeats, stream.text, stream.estimate

    def batches(self) -> Iterator[Batch]:
        return watch(self._stream.batches(), lambda: self._rendering.done, self._rendering.size)

    def exceeds(self, room: int) -> int:
        return self._stream.exceeds(room)
