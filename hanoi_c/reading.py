"""From a string or a file, compressed or not, to chunks of an answer."""

from __future__ import annotations

import codecs
import io
from itertools import chain

from . import compression
from .descriptors import wait_for

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator
    from typing import Any

CHUNK = 1 << 18  # small enough to stay in the L2 cache through each stage


def chunks_of(file: Any) -> Iterator[Any]:
    """Yield all that a file holds, in chunks of one size however its reads come back."""
    while True:
        reads, size = [], 0
        while size < CHUNK:
            data = file.read(CHUNK - size)
            if data is None:
                wait_for(file.fileno(), "read")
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


def decompressed(chunks: Iterator[bytes], suffix: str) -> Iterator[bytes]:
    """Yield what compressed chunks hold."""
    module = compression.library(suffix)
    try:
        with module.open(io.BufferedReader(_Chunks(chunks))) as file:
            yield from chunks_of(file)
    except Exception as error:  # The four libraries' errors have no closer common base.
        if isinstance(error, OSError) and error.errno:
            raise
        raise ValueError(f"the {suffix} file is damaged or cut short: {error}") from error


def peek(chunks: Iterator[Any]) -> tuple[Any, Iterator[Any]]:
    """Return the first chunk, and all the chunks."""
    first = next(chunks, b"")
    return first, chain([first], chunks)


def decoder(encoding: str) -> codecs.IncrementalDecoder:
    """Return the decoder of a text encoding."""
    try:
        "".encode(encoding)
        return codecs.getincrementaldecoder(encoding)()
    except LookupError:
        raise ValueError(f"there is no text encoding {encoding!r}") from None


def decoded(chunks: Iterable[bytes], encoding: str) -> Iterator[str]:
    """Yield the text in chunks of bytes."""
    decode = decoder(encoding).decode
    try:
        yield from map(decode, chunks)
        yield decode(b"", True)
    except UnicodeError as error:
        raise _undecodable(error, encoding) from error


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
    for text in texts:
        yield translate(text).encode("utf-8", "replace")
