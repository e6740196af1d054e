"""What a long write to a regular file does about the disk and the page cache.

Each step passes batches on, and acts before or after the caller writes one.
"""

from __future__ import annotations

import os
from collections import deque

from .._render import ram
from . import linux

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Generator, Iterable

    from .._render.streams import Batch, Stream

    Batches = Generator[Batch, None, None]

_WORTH_RESERVING = 96 << 20  # Below this size, loading ctypes costs more than the call saves.
_WORTH_SHARING = 2 << 30  # A shared range is read from the disk, so less is better left cached.
_SHARE_OF_MEMORY = 5  # A file larger than a fifth of it would push out the data of others.
_STEP = 8 << 20  # bytes that are sent to the disk together
_STEPS_IN_FLIGHT = 16
_FOLIO = 2 << 20  # The page cache saves and drops up to this much as one.


def write(
    stream: Stream,
    fd: int,
    write_batch: Callable[[Batch], None],
    appends: bool,
    durable: bool,
    unseen: bool,
) -> None:
    """Have a stream written. If it is to be `durable`, leave little for a sync to do."""
    steps: list[Batches] = []
    # What others append would shift the ranges that we share, or be cut off with a reservation.
    if stream.repeats and stream.estimate >= _WORTH_SHARING and not appends:
        from . import sharing

        steps.append(sharing.batches(stream, fd))
    else:
        steps.append(batch for batch in stream.batches())
    most_cached = ram.total() // _SHARE_OF_MEMORY
    is_for_the_cache = _WORTH_RESERVING <= stream.estimate <= most_cached and not durable
    if is_for_the_cache and not appends and linux.is_ext4(fd):
        steps.append(_reserved(steps[-1], fd, may_grow=unseen))
    steps.append(_behind(steps[-1], fd, stream.estimate, most_cached, durable))
    try:
        for batch in steps[-1]:
            write_batch(batch)
    finally:
        for step in steps:
            step.close()


def _position(fd: int) -> int:
    return os.lseek(fd, 0, os.SEEK_CUR)


def _reserved(batches: Iterable[Batch], fd: int, may_grow: bool) -> Batches:
    """Reserve each batch's blocks. That speeds up only ext4, and stops btrfs from compressing."""
    # One batch at a time, so that not even a kill can leave much reserved.
    for batch in batches:
        try:
            linux.reserve(fd, _position(fd), batch.size, may_grow)
            yield batch
        except BaseException:
            try:
                os.ftruncate(fd, os.fstat(fd).st_size)  # Gives back what was not used.
            except OSError:
                pass  # The error that brought us here is the one to report.
            raise


def _behind(
    batches: Iterable[Batch], fd: int, estimate: int, most_cached: int, durable: bool
) -> Batches:
    """Send what was written on to the disk, if it is to be durable or is too much to cache."""
    written = 0
    behind = None
    for batch in batches:
        yield batch
        written += batch.size
        is_too_much = max(estimate, written) > most_cached
        if durable or is_too_much:
            behind = behind or _WriteBehind(fd, _position(fd) - batch.size)
            behind.advance(batch.size, drop=is_too_much)
    if behind and durable:
        behind.drain()


class _WriteBehind:
    """Keeps the disk busy with a file from `start` on, and the writer not far ahead of the disk."""

    def __init__(self, fd: int, start: int) -> None:
        self._fd, self._start = fd, start
        self._sent = self._dropped = start  # how far each has got
        self._unsent = 0  # bytes; this is less than the distance, where ranges are shared
        self._in_flight: deque[int] = deque()  # where each step ends

    def advance(self, size: int, drop: bool) -> None:
        """Take note of `size` more bytes. With `drop`, free the pages that have been saved."""
        self._unsent += size
        if self._unsent < _STEP:
            return
        end = _position(self._fd) // _FOLIO * _FOLIO
        linux.start_saving(self._fd, range(self._sent, end))
        self._in_flight.append(end)
        self._sent, self._unsent = end, 0
        if len(self._in_flight) > _STEPS_IN_FLIGHT:
            saved = self._wait()
            if drop:
                # Always from the first page: on overlayfs, only this call starts the saving.
                linux.drop_pages(self._fd, range(self._dropped, saved))
            else:
                self._dropped = saved

    def drain(self) -> None:
        """Wait for the disk a step at a time, for one long wait would be deaf to Ctrl-C."""
        while self._in_flight:
            self._wait()

    def _wait(self) -> int:
        end = self._in_flight.popleft()
        linux.finish_saving(self._fd, range(self._start, end))
        return end
