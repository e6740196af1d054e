"""From a string or a file, compressed or not, to chunks of an answer."""

from __future__ import annotations

import codecs
import io
from collections import deque
from contextlib import contextmanager, nullcontext
from itertools import chain

from .._files import descriptors, linux
from .._files.suffixes import path_of
from .._render import compression

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator
    from typing import Any

CHUNK = 1 << 17  # Larger ones leave the cache, and malloc hands their pages back each time.
_MAGIC = {
    ".gz": (b"\x1f\x8b",),
    ".zst": (b"\x28\xb5\x2f\xfd",),
    ".xz": (b"\xfd7zXZ\x00",),
    ".bz2": tuple(
        b"BZh%d%b" % (n, kind) for n in range(1, 10) for kind in (b"1AY&SY", b"\x17rE8P")
    ),
}


@contextmanager
def opened(source: Any, progress: bool) -> Iterator[tuple[Any, Iterator[Any]]]:
    """Give the first chunk of a path or an open file, and all its chunks, decompressed."""
    path = path_of(source)
    if path is None and not hasattr(source, "read"):
        raise TypeError(f"expected a path or an open file, not {type(source).__name__}")
    with nullcontext(source) if path is None else open(path, "rb", buffering=0) as file:
        chunks = _chunks_of(file)
        if (fd := descriptors.of(file)) is not None:
            linux.widen(fd)
        if progress:
            from .._files.progress import watch_reading

            chunks = watch_reading(chunks, fd)
        first, chunks = _peek(chunks)
        if isinstance(first, bytes) and (suffix := _suffix_of(first)):
            first, chunks = _peek(_decompressed(chunks, suffix))
            yield first, chunks
            deque(chunks, maxlen=0)  # Damage can garble moves long before the checksum tells.
        else:
            yield first, chunks


def _suffix_of(head: bytes) -> str | None:
    """Return the suffix that suits a file's first ten bytes, or None if it is not compressed."""
    return next((suffix for suffix, magic in _MAGIC.items() if head.startswith(magic)), None)


def _chunks_of(file: Any) -> Iterator[Any]:
    """Yield all that a file holds, in chunks of one size however its reads come back."""
    while True:
        reads, size = [], 0
        while size < CHUNK:
            data = file.read(CHUNK - size)
            if data is None:
                descriptors.wait_for(file.fileno(), "read")
            elif data:
                reads.append(data)
                size += len(data)
            else:
                break
        if reads:
            yield ("" if isinstance(reads[0], str) else b"").join(reads)
        if size < CHUNK:
            return


class _Chunks(io.RawIOBase):
    """Chunks as a file again, for a decompressor to read."""

    def __init__(self, chunks: Iterator[bytes]) -> None:
        self._chunks, self._left = chunks, memoryview(b"")

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        self._left = self._left or memoryview(next(self._chunks, b""))
        size = min(len(buffer), len(self._left))
        buffer[:size], self._left = self._left[:size], self._left[size:]
        return size


def _decompressed(chunks: Iterator[bytes], suffix: str) -> Iterator[bytes]:
    """Yield what compressed chunks hold."""
    module = compression.library(suffix)
    try:
        with module.open(io.BufferedReader(_Chunks(chunks))) as file:
            yield from _chunks_of(file)
    except Exception as error:  # The four libraries' errors have no closer common base.
        if isinstance(error, OSError) and error.errno:
            raise
        raise ValueError(f"the {suffix} file is damaged or cut short: {error}") from error


def _peek(chunks: Iterator[Any]) -> tuple[Any, Iterator[Any]]:
    """Return the first chunk, and all the chunks."""
    first = next(chunks, b"")
    return first, chain([first], chunks)


def codec(encoding: str) -> codecs.CodecInfo:
    """Look up a text encoding."""
    try:
        "".encode(encoding)
        return codecs.lookup(encoding)
    except LookupError:
        raise ValueError(f"there is no text encoding {encoding!r}") from None


def decoded(chunks: Iterable[bytes], encoding: codecs.CodecInfo) -> Iterator[bytes]:
    """Yield the text in some bytes as UTF-8, with each line ending in LF."""
    decoder = io.IncrementalNewlineDecoder(encoding.incrementaldecoder(), translate=True)
    utf8 = encoding.name in ("utf-8", "utf-8-sig")
    try:
        for chunk in chunks:
            if utf8 and chunk.isascii() and b"\r" not in chunk and decoder.getstate() == (b"", 0):
                yield chunk  # The round trip would change nothing, and take a fifth of the time.
            else:
                yield decoder.decode(chunk).encode("utf-8", "replace")
        yield decoder.decode(b"", True).encode("utf-8", "replace")
    except UnicodeError as error:
        raise _undecodable(error, encoding.name) from error


def _undecodable(error: UnicodeError, encoding: str) -> ValueError:
    cause = str(error)
    if isinstance(error, UnicodeDecodeError):
        before = error.object[max(error.start - 30, 0) : error.start].decode(encoding, "replace")
        where = f"after {before!r}" if before else "at the start"
        cause = f"byte 0x{error.object[error.start]:02x} {where}"
    return ValueError(
        f"the answer is not {encoding.removesuffix('-sig')} text ({cause}); name its encoding, "
        "as in --encoding utf-16, cp1252 or cp949"
    )


def normalised(texts: Iterable[str]) -> Iterator[bytes]:
    """Yield text as UTF-8, with each line ending in LF."""
    translate = io.IncrementalNewlineDecoder(None, translate=True).decode
    for i, text in enumerate(texts):
        yield translate(text if i else text.removeprefix("\ufeff")).encode("utf-8", "replace")
