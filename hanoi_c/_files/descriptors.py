"""A stream into a file descriptor, by the fastest means that its kind allows."""

from __future__ import annotations

import io
import os
import stat

from .sinks import Lending, Sink, wait_for

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from .._render.streams import Stream
    from .sinks import Role

WRITE_ONLY = os.O_WRONLY | getattr(os, "O_BINARY", 0)

# Below these sizes, loading ctypes costs more than its system calls save.
_WORTH_LENDING = 8 << 20
_SMALL_FILE = 32 << 20
_BUFFERED = io.BufferedReader, io.BufferedWriter, io.BufferedRandom


def of(file: Any) -> int | None:
    """Return the descriptor that has an open file's bytes unchanged. Its own fileno() may not."""
    raw = file.raw if type(file) in _BUFFERED else file
    return raw.fileno() if type(raw) is io.FileIO else None


def flush(file: Any) -> None:
    """Flush a binary file, and wait as needed if it is non-blocking."""
    while True:
        try:
            file.flush()
            return
        except BlockingIOError:
            wait_for(file.fileno(), "write")


def write(stream: Stream, fd: int, role: Role = "open") -> None:
    """Write a stream at a descriptor's position."""
    mode, size, sink = os.fstat(fd).st_mode, stream.estimate, Sink(fd)
    if stat.S_ISREG(mode):
        require_space(stream, fd)
        if size is None or size >= _SMALL_FILE:
            from . import disks

            disks.write(stream, fd, role, appends=role == "open" and _appends(fd))
            return
    elif stat.S_ISFIFO(mode) and (size is None or size >= _WORTH_LENDING):
        from . import linux

        linux.widen(fd)
        sink = Lending(fd, linux.lender(fd) if stream.repeats else None)
    for batch in stream.batches():
        sink.write(batch)


def require_space(stream: Stream, fd: int, shrinks: int = 1) -> None:
    """Refuse a stream that cannot fit at a descriptor's position, if that is in a regular file."""
    status = os.fstat(fd)
    if stat.S_ISREG(status.st_mode):
        from . import space

        ahead = 0 if _appends(fd) else space.stored(status) - os.lseek(fd, 0, os.SEEK_CUR)
        space.require(stream, fd, max(ahead, 0), shrinks)


def _appends(fd: int) -> bool:
    if os.name != "posix":
        return True
    import fcntl

    return bool(fcntl.fcntl(fd, fcntl.F_GETFL) & os.O_APPEND)
