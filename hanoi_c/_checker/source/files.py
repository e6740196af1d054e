"""Reads a path, an open file or a string in chunks of one size."""

import io
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from itertools import chain
from typing import Any, NamedTuple

from ..._files import descriptors, linux
from ..._files.destinations import path_of
from ..._files.sinks import wait_for

CHUNK = 1 << 18  # Larger chunks do not fit the CPU cache, and malloc unmaps each one after use.
_LARGEST_COPY = 64 << 20  # bytes


class Source(NamedTuple):
    """An answer that is open for reading. Its chunks are all bytes, or all strings."""

    first: Any  # the first chunk, which tells what kind of file it is
    chunks: Iterator[Any]  # every chunk, starting with `first`
    file: Any = None  # the open file, if it can seek
    start: int = 0  # the position in `file` at which the answer begins


def source_of(chunks: Iterator[Any], file: Any = None, start: int = 0) -> Source:
    """Return the source of some chunks. This reads the first one."""
    first = next(chunks, b"")
    return Source(first, chain([first], chunks), file, start)


@contextmanager
def opened(path_or_file: Any, progress: bool) -> Iterator[Source]:
    """Open a path and close it afterwards, or use a file that the caller has opened."""
    path = path_of(path_or_file)
    with ExitStack() as stack:
        if path is not None:
            file = stack.enter_context(open(path, "rb", buffering=0))
        elif hasattr(path_or_file, "read"):
            file = path_or_file
        else:
            raise TypeError(f"expected a path or an open file, not {type(path_or_file).__name__}")
        yield _source_of_file(file, progress)


def _source_of_file(file: Any, progress: bool) -> Source:
    chunks = chunks_of(file)
    fd = descriptors.of(file)
    if fd is not None:
        linux.widen(fd)
    if progress:
        from ..._files.progress import watch_reading

        chunks = watch_reading(chunks, fd)
    if _can_seek(file) and not isinstance(file, io.TextIOBase):
        return source_of(chunks, file, start=file.tell())
    return source_of(chunks)


def _can_seek(file: Any) -> bool:
    try:
        return bool(file.seekable())
    except AttributeError:  # A member of a streamed tar has the method, but it raises this too.
        return False


def as_seekable_file(source: Source, description: str) -> tuple[Any, int]:
    """Return a file that can be read in any order, and where the answer starts in it.

    A pipe or a decompressed file is copied into memory. `description` names it in the error.
    """
    if source.file is not None:
        return source.file, source.start
    copy = io.BytesIO()
    for chunk in source.chunks:
        copy.write(chunk)
        if copy.tell() > _LARGEST_COPY:
            raise ValueError(
                f"{description} of over 64 MiB cannot be read from a pipe or a compressed file; "
                "save it as a plain file first"
            )
    return copy, 0


def chunks_of_text(text: str) -> Iterator[str]:
    """Yield a string in chunks, as if it were read from a file."""
    for start in range(0, len(text), CHUNK):
        yield text[start : start + CHUNK]


def chunks_of(file: Any) -> Iterator[Any]:
    """Yield the rest of a file. Every chunk but the last has the size `CHUNK`."""
    reads: list[Any] = []
    size = 0
    while data := _read(file, CHUNK - size):
        reads.append(data)
        size += len(data)
        if size < CHUNK:
            continue
        # Some files return more than was asked for, as codecs.EncodedFile does.
        joined = _joined(reads)
        surplus = size % CHUNK
        for start in range(0, size - surplus, CHUNK):
            yield joined[start : start + CHUNK]
        reads = [joined[-surplus:]] if surplus else []
        size = surplus
    if reads:
        yield _joined(reads)


def _read(file: Any, size: int) -> Any:
    """Read once. The result is empty only at the end, even if the file is non-blocking."""
    while (data := file.read(size)) is None:
        wait_for(file.fileno(), "read")
    return data


def _joined(reads: list[Any]) -> Any:
    if isinstance(reads[0], str):
        return "".join(reads)
    return b"".join(reads)
