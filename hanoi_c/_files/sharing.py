"""Where a file can hold the same blocks many times, as on XFS and btrfs, repeats cost nothing."""

from __future__ import annotations

import os

from .._render.streams import Batch, Repeat
from . import linux

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Generator

    from .._render.streams import Stream

_LEAST_PAGE = 4096
_MOST_AT_ONCE = 1 << 30  # bytes to share between two looks for Ctrl-C


def batches(stream: Stream, fd: int) -> Generator[Batch, None, None]:
    """Yield what the caller must write at a descriptor's position, and share all the rest."""
    reader = linux.open_for_sharing(fd)
    if reader is None:
        yield from stream.batches()
        return
    try:
        page = max(os.fstatvfs(fd).f_bsize, _LEAST_PAGE)
        start = position = os.lseek(fd, 0, os.SEEK_CUR)
        may_share = True
        for item in stream.with_repeats(page):
            if isinstance(item, Repeat):
                # If someone else has written through this descriptor, our offsets are off.
                may_share = may_share and os.lseek(fd, 0, os.SEEK_CUR) == position
                if may_share:
                    may_share = yield from _share(reader, start + item.offset, item.size, fd, page)
                if not may_share:
                    yield from item.batches
            else:
                yield item
            position += item.size
    finally:
        os.close(reader)


def _share(reader: int, source: int, size: int, fd: int, page: int) -> Generator[Batch, None, bool]:
    """Share a range's whole pages and yield its ragged ends, or else return to where it began."""
    target = os.lseek(fd, 0, os.SEEK_CUR)
    done = min(-target % page, size)
    end_of_pages = size - (size - done) % page
    yield Batch.of(_read(reader, source, done))
    while done < end_of_pages:
        count = min(end_of_pages - done, _MOST_AT_ONCE)
        if not linux.share(reader, source + done, count, fd, target + done):
            os.lseek(fd, target, os.SEEK_SET)
            return False
        done += count
        os.lseek(fd, target + done, os.SEEK_SET)
    yield Batch.of(_read(reader, source + done, size - done))
    return True


def _read(reader: int, offset: int, size: int) -> bytes:
    data = os.pread(reader, size, offset)
    if len(data) < size:
        raise OSError("another program cut the file short while it was written")
    return data
