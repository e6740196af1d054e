"""A stream into whatever the caller gave: a path, any open file or a socket."""

from __future__ import annotations

import io
import os
import stat

from .._render.streams import Batch, Ready, Stream
from . import open_files

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator
    from socket import socket
    from typing import Any, Protocol, TypeVar

    from .._render.streams import Repeat

    Item = TypeVar("Item", bound=Batch | Repeat)

    class Writable(Protocol):
        def write(self, data: Any, /) -> object: ...

    Report = Callable[[int], None]
    Path = str | bytes | os.PathLike[str] | os.PathLike[bytes]
    Destination = Path | Writable | socket


def path_of(file: object) -> str | None:
    """Return the path that a source or destination is, or None for an open file."""
    # Some libraries' open files are path-like too, and py.path has a write().
    if isinstance(file, str | bytes | os.PathLike) and not isinstance(file, io.IOBase):
        return os.fsdecode(file)
    return None


def is_terminal(destination: Any) -> bool:
    """Return whether a person would be shown what is written."""
    path = path_of(destination)
    if path is None:
        return _is_open_terminal(destination)
    if not (os.path.exists(path) and stat.S_ISCHR(os.stat(path).st_mode)):
        return False
    with open(path, "wb", buffering=0) as device:
        return _is_open_terminal(device)


def _is_open_terminal(file: Any) -> bool:
    if not (hasattr(file, "isatty") and file.isatty() is True):
        return False
    from . import windows

    # On Windows, isatty() is true for NUL too.
    return not windows.IS_HERE or windows.is_console(getattr(file, "buffer", file))


def write(stream: Stream, destination: Destination, progress: bool = False) -> int:
    """Write a stream, and return its size before compression."""
    if not progress:
        return write_reporting(stream, destination, report=None)
    from .progress import Bar

    bar = Bar(stream.plain_size)
    try:
        return write_reporting(stream, destination, bar.show)
    finally:
        bar.close()


def write_reporting(stream: Stream, destination: Destination, report: Report | None) -> int:
    """Do the same, and after each batch `report` the bytes so far, before compression."""
    metered = _Metered(stream, report)
    if (path := path_of(destination)) is not None:
        from . import paths

        paths.write(metered, path)
    elif hasattr(destination, "sendall") and hasattr(destination, "makefile"):
        with destination.makefile("wb", buffering=0) as file:
            open_files.write(metered, file)
    elif hasattr(destination, "write"):
        open_files.write(metered, destination)
    else:
        raise TypeError(
            f"a destination is a path or an open file, not {type(destination).__name__}"
        )
    return metered.passed


def write_bytes(data: bytes, destination: Destination) -> None:
    """Write ready-made bytes, with the same promises."""
    write(Ready(data), destination)


class _Metered(Stream):
    """A stream that adds up the uncompressed bytes that have `passed`, and may report them."""

    def __init__(self, stream: Stream, report: Report | None) -> None:
        self._stream = stream
        self._report = report
        self.holds = stream.holds
        self.repeats = stream.repeats
        self.estimate = stream.estimate
        self.passed = 0

    def batches(self) -> Iterator[Batch]:
        return self._counted(self._stream.batches())

    def with_repeats(self, page: int) -> Iterator[Batch | Repeat]:
        return self._counted(self._stream.with_repeats(page))

    def _counted(self, items: Iterator[Item]) -> Iterator[Item]:
        for item in items:
            self.passed += item.plain_size
            yield item
            if self._report is not None:
                self._report(self.passed)

    def repeats_evenly(self) -> bool:
        return self._stream.repeats_evenly()

    def exceeds(self, room: int) -> int:
        return self._stream.exceeds(room)
