"""A stream into a text file.

When the binary file under a text file takes only part of a write, Python silently drops the rest.
We cannot encode the text and write it ourselves, because a text file hides its line ends and its
encoder's state. So we give it slices that are small enough to be taken whole.
"""

from __future__ import annotations

import codecs
import io
import os
import select
import signal
import stat
from contextlib import nullcontext
from functools import lru_cache, partial
from itertools import chain
from threading import RLock

from . import descriptors
from .sinks import wait_for

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator
    from typing import Any

    from .._render.streams import Stream

_CACHED_TEXTS = 16  # A transfer has three blocks, and a few single moves between them.
# Python's text files are not thread-safe. The key is a process ID and a descriptor.
_LOCKS: dict[tuple[int, int], RLock] = {}


def write(stream: Stream, file: Any, binary: Any) -> None:
    """Write a stream's text to a file. `binary` is the file under it, or None if that is hidden."""
    if stream.holds != "text":
        raise ValueError(f"{stream.holds} is not text: open the file in binary mode")
    if type(file) is io.TextIOWrapper and (fd := descriptors.of(binary)) is not None:
        # Another encoding may need as little as one byte for UTF-8's three.
        descriptors.require_space(stream, fd, shrinks=1 if _is_utf8(file) else 3)
    fd = _raw_descriptor(binary)
    lock = nullcontext() if fd is None else _LOCKS.setdefault((os.getpid(), fd), RLock())
    with lock:
        if fd is not None and (size := _safe_size(binary, fd)):
            _write_slices(_slices(stream, file, size), file, binary, fd)
        else:
            for text in chain.from_iterable(stream.texts()):
                file.write(text)


def _raw_descriptor(binary: Any) -> int | None:
    raw = getattr(binary, "raw", binary)
    try:
        return raw.fileno() if isinstance(raw, io.RawIOBase) else None
    except OSError:
        return None


def _safe_size(binary: Any, fd: int) -> int | None:
    """Return how many bytes a binary file is sure to take at once, or None for any number."""
    if os.name != "posix":
        return None
    mode = os.fstat(fd).st_mode
    if not (stat.S_ISFIFO(mode) or stat.S_ISSOCK(mode) or os.isatty(fd)):
        return None
    if not isinstance(binary, io.RawIOBase):
        # A buffer completes short writes by itself, unless they would block.
        buffer_size: int = binary.__sizeof__() - object.__sizeof__(binary)  # It has no attribute.
        return None if os.get_blocking(fd) else buffer_size
    if os.get_blocking(fd):
        return select.PIPE_BUF  # On a pipe, no signal can cut such a write short.
    raise ValueError(
        "this text file is unbuffered and non-blocking, so it would lose text; "
        "pass its .buffer instead (for a codecs writer, its .stream)"
    )


def _write_slices(slices: Iterable[str], file: Any, binary: Any, fd: int) -> None:
    """Flush after each slice, so that the next one has the whole buffer."""
    descriptors.flush(binary)
    is_plain_file = descriptors.of(binary) is not None  # A wait would ignore a socket's timeout.
    if is_plain_file and not os.get_blocking(fd):
        wait_for(fd, "write")  # The caller's unflushed text may exceed the buffer.
    write = partial(_write_and_flush, file)
    if isinstance(binary, io.RawIOBase) and not stat.S_ISFIFO(os.fstat(fd).st_mode):
        write = partial(_write_without_signals, file, fd, _signals_to_delay())
    for text in chain([""], slices):  # The empty slice flushes the caller's text first.
        try:
            write(text)
        except BlockingIOError as error:
            if error.characters_written:  # The buffer took only that much, and the rest is lost.
                raise
            descriptors.flush(binary)


def _write_without_signals(file: Any, fd: int, signals: set[int], text: str) -> None:
    """On a terminal or a socket, a signal can cut even a small write short."""
    wait_for(fd, "write")  # Handlers still run while the reader is not ready.
    mask = signal.pthread_sigmask(signal.SIG_BLOCK, signals)
    try:
        _write_and_flush(file, text)
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, mask)


def _write_and_flush(file: Any, text: str) -> None:
    file.write(text)
    file.flush()


def _signals_to_delay() -> set[int]:
    """Return the signals that could cut a write short with no error. Ctrl-C raises one."""
    handlers = {number: signal.getsignal(number) for number in signal.valid_signals()}
    harmless = signal.SIG_DFL, signal.SIG_IGN, signal.default_int_handler
    handled = {number for number, handler in handlers.items() if handler not in harmless}
    return handled | {signal.SIGTSTP, signal.SIGWINCH}  # Ctrl-Z, and one that readline handles in C


def _slices(stream: Stream, file: Any, size: int) -> Iterator[str]:
    """Cut a stream's text into slices that a file encodes as at most `size` bytes."""
    cached_utf8_slices = lru_cache(_CACHED_TEXTS)(_utf8_slices)
    for text in chain.from_iterable(stream.texts()):
        # Fuller slices save system calls, but finding them pays only for text that repeats.
        if stream.repeats and _is_utf8(file):
            yield from cached_utf8_slices(text, size)
        else:
            length = max(size // _most_bytes_per_character(text, file), 1)
            for start in range(0, len(text), length):
                yield text[start : start + length]


def _most_bytes_per_character(text: str, file: Any) -> int:
    if _is_utf8(file):
        return len("\r\n") if text.isascii() else 4
    # No encoding needs more than a character's name, or an escape such as \U0001f600.
    return 100 if getattr(file, "errors", None) == "namereplace" else 10


def _utf8_slices(text: str, size: int) -> list[str]:
    """Cut text into slices of at most `size` bytes of UTF-8, even if each line end takes two."""
    data = text.encode()
    decoder = codecs.getincrementaldecoder("utf-8")()
    room = size - 3  # The decoder may have kept that many bytes of a character for this slice.
    slices = []
    start = 0
    while start < len(data):
        length = max(room - data.count(b"\n", start, start + room), room // 2, 1)
        slices.append(decoder.decode(data[start : start + length]))
        start += length
    return slices


def _is_utf8(file: Any) -> bool:
    return str(getattr(file, "encoding", None)).lower().replace("-", "") == "utf8"
