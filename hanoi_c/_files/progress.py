"""A progress bar that appears, and costs an import, only once the work has lasted a second."""

from __future__ import annotations

import os
from time import monotonic

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Iterator
    from typing import TypeVar

    Item = TypeVar("Item")


DELAY = 1.0
_LARGEST_TOTAL = 10**24  # More is beyond tqdm's units, and soon beyond its floats.


def watch(
    items: Iterable[Item], size_of: Callable[[Item], int], total: Callable[[], int | None]
) -> Iterator[Item]:
    """Pass items on, and show on standard error how many bytes of the `total` they have made."""
    due, done = monotonic() + DELAY, 0
    items = iter(items)
    for item in items:
        yield item
        done += size_of(item)
        if monotonic() >= due:
            break
    else:
        return
    from tqdm import tqdm

    size = total()
    if size is not None and size > _LARGEST_TOTAL:
        size = None
    # After a bar as wide as the terminal, an echoed ^C would start a line and strand the bar.
    shape = "{l_bar}{bar:24}{r_bar}" if size else None
    with tqdm(
        total=size, initial=done, unit="B", unit_scale=True, leave=False, bar_format=shape
    ) as bar:
        for item in items:
            yield item
            bar.update(size_of(item))


def watch_reading(chunks: Iterable[bytes], fd: int | None) -> Iterator[bytes]:
    """Pass on the chunks of a file, whose size is the total if it has one."""

    def file_size() -> int | None:
        return None if fd is None else (os.fstat(fd).st_size or None)

    return watch(chunks, len, file_size)
