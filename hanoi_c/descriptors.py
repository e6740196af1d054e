"""A stream into a file descriptor, by the fastest means that its kind allows."""

from __future__ import annotations

import errno
import io
import os
import stat

from .integers import in_units

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from .rendering import Batch, Stream

# Below these sizes, loading ctypes costs more than the system call saves.
_WORTH_LENDING = 8 << 20
_WORTH_RESERVING = 96 << 20
_MOST_PIECES = 1024  # IOV_MAX


def of(file: Any) -> int | None:
    """Return the descriptor that has an open file's bytes unchanged. Its own fileno() may not."""
    raw = (
        file.raw
        if type(file) in (io.BufferedReader, io.BufferedWriter, io.BufferedRandom)
        else file
    )
    return raw.fileno() if type(raw) is io.FileIO else None


def write(stream: Stream, fd: int, *, may_reserve: bool = True) -> None:
    """Write a stream at a descriptor's position."""
    mode = os.fstat(fd).st_mode
    if stat.S_ISREG(mode):
        require_space(stream, fd)
        # To give a reservation back we truncate, which could cut off another appender's data.
        if may_reserve and stream.estimate >= _WORTH_RESERVING and not _appends(fd):
            return _write_reserved(stream, fd)
    elif stat.S_ISFIFO(mode) and stream.estimate >= _WORTH_LENDING:
        return _write_lent(stream, fd)
    for batch in stream.batches():
        _write_all(fd, batch)
    return None


def free_space(file: int | str) -> int | None:
    """Return the bytes that we may add to a file's file system, if it tells."""
    try:
        system = os.statvfs(file)
    except (AttributeError, OSError):
        return None
    if not system.f_blocks:  # ramfs, and a tmpfs without a limit
        return None
    return system.f_frsize * (system.f_bavail if os.geteuid() else system.f_bfree)


def no_space(needed: int, free: int) -> OSError:
    """Return the error for output that cannot fit."""
    return OSError(
        errno.ENOSPC,
        f"the moves need at least {in_units(needed)}, but only {in_units(free)} is free; "
        "take fewer, compress them, or use another disk",
    )


def require_space(stream: Stream, fd: int, shrinks: int = 1) -> None:
    """Refuse a stream that cannot fit in a regular file, even at 1/`shrinks` of its size."""
    status = os.fstat(fd)
    if stat.S_ISREG(status.st_mode) and (free := free_space(fd)) is not None:
        if not _appends(fd):
            free += max(status.st_size - os.lseek(fd, 0, os.SEEK_CUR), 0)  # to be overwritten
        if (needed := stream.space_needed(free * shrinks)) > free * shrinks:
            raise no_space(needed, free)


def _appends(fd: int) -> bool:
    if os.name != "posix":
        return True
    import fcntl

    return bool(fcntl.fcntl(fd, fcntl.F_GETFL) & os.O_APPEND)


def _write_reserved(stream: Stream, fd: int) -> None:
    from . import linux

    # One batch at a time, so that not even a kill can leave much reserved.
    reserved = False
    try:
        for batch in stream.batches():
            reserved = True
            linux.reserve(fd, os.lseek(fd, 0, os.SEEK_CUR), sum(map(len, batch)))
            _write_all(fd, batch)
            reserved = False
    finally:
        if reserved:
            try:
                os.ftruncate(fd, os.fstat(fd).st_size)
            except OSError:
                pass  # The error that brought us here is the one to report.


def _write_lent(stream: Stream, fd: int) -> None:
    from . import linux

    linux.widen(fd)
    lender = linux.lender(fd) if stream.repeats else None
    # vmsplice ignores O_NONBLOCK, and so waits just as _write_all does. Whatever else stops it
    # (a signal, a closed pipe, a sandbox), writev finishes the batch or reports the cause.
    for batch in stream.batches():
        sent = lender.lend(batch) if lender else None
        if sent == 0:
            lender = None
        _write_all(fd, batch, sent or 0)


def _write_all(fd: int, batch: Batch, written: int = 0) -> None:
    """Write a batch, less its first `written` bytes."""
    left = sum(map(len, batch)) - written
    i = 0
    while left:
        while written >= len(batch[i]):
            written -= len(batch[i])
            i += 1
        first = memoryview(batch[i])[written:]
        try:
            if hasattr(os, "writev"):
                count = os.writev(fd, [first, *batch[i + 1 : i + _MOST_PIECES]])
            else:
                count = os.write(fd, first)
        except BlockingIOError:
            wait_for(fd, "write")
        else:
            written += count
            left -= count


def wait_for(fd: int, action: str) -> None:
    """Wait until a non-blocking descriptor is ready to "read" or to "write"."""
    import selectors

    with selectors.DefaultSelector() as selector:
        selector.register(fd, selectors.EVENT_READ if action == "read" else selectors.EVENT_WRITE)
        selector.select()
