"""gzip (RFC 1952): deflated blocks inside one member.

Joined members would be simpler, but zlib.decompress and httpx silently read only the first.
"""

from __future__ import annotations

import os
import zlib
from functools import lru_cache

from .._render.streams import Batch, Stream
from .repeated_text import RepeatedText, feed
from .repeating import Block

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator

    from .._render.rendering import Rendering

_HEADER = b"\x1f\x8b\x08\x00\x00\x00\x00\x00\x00\xff"  # no name and no time: reproducible
_LAST_BLOCK = b"\x03\x00"
_BEST_RATIO = 1032  # Deflate spends at least two bits on 258 bytes.
_WORTH_THREADS = 4 << 20  # bytes
_MOST_THREADS = 8
_SAMPLE = 1 << 14  # moves
_LARGEST_SAMPLE = 2 << 20  # bytes, for a step number may have 30,000 digits
_POLYNOMIAL = 0xEDB88320
_ONE = 1 << 31  # The CRC keeps x**0 in the top bit, so a shift to the right multiplies by x.


def _deflate(text: Iterable[bytes]) -> Block:
    """Compress so that the result may stand anywhere: whole bytes that refer to nothing before."""
    compressor = zlib.compressobj(wbits=-15)
    data, size, crc = feed(compressor, text)
    return Block(data + compressor.flush(zlib.Z_FULL_FLUSH), size, crc)


def _framed(blocks: Iterable[Block]) -> Iterator[Batch]:
    yield Batch.of(_HEADER, plain_size=0)
    crc = plain_size = 0
    for block in blocks:
        crc = _combine_crcs(crc, block.check, block.plain_size)
        plain_size += block.plain_size
        yield block.batch()
    trailer = crc.to_bytes(4, "little") + (plain_size % 2**32).to_bytes(4, "little")
    yield Batch.of(_LAST_BLOCK + trailer, plain_size=0)


class Gzip(RepeatedText):
    """A rendering without step numbers."""

    holds = "gz"
    block_size = 3 << 19  # Each block starts with an empty dictionary, so smaller ones cost size.
    best_ratio = _BEST_RATIO

    def compress(self, text: Iterable[bytes]) -> Block:
        return _deflate(text)

    def combined(self, check: int, block: Block) -> int:
        return _combine_crcs(check, block.check, block.plain_size)

    def framed(self, blocks: Iterator[Block]) -> Iterator[Batch]:
        return _framed(blocks)

    def size_of_frame(self, blocks: int, notes: int) -> int:
        return sum(batch.size for batch in _framed([]))


class NumberedGzip(Stream):
    """A rendering in which nothing repeats. Its blocks are independent, so all cores make them."""

    holds = "gz"

    def __init__(self, rendering: Rendering) -> None:
        self._rendering = rendering

    def batches(self) -> Iterator[Batch]:
        texts = (batch.pieces for batch in self._rendering.batches())
        if self._rendering.estimate < _WORTH_THREADS:
            return _framed(map(_deflate, texts))
        from .._render.threads import in_threads

        return _framed(in_threads(_deflate, texts, min(os.cpu_count() or 1, _MOST_THREADS)))

    def plain_size(self) -> int:
        return self._rendering.size()

    def exceeds(self, room: int) -> int:
        plain_size = self._rendering.exceeds(room)
        size = plain_size and max(plain_size // _BEST_RATIO, self._sampled_size())
        return size if size > room else 0

    def _sampled_size(self) -> int:
        """Numbered lines compress about alike throughout; a third is left for doubt."""
        length = self._rendering.body.length
        if length <= _SAMPLE:
            return 0
        line_size = len(self._rendering.last_lines(1))
        lines = min(_LARGEST_SAMPLE // line_size + 1, _SAMPLE)
        likely = len(_deflate([self._rendering.last_lines(lines)]).data) * length // lines
        return likely * 2 // 3


def _combine_crcs(crc: int, next_crc: int, next_size: int) -> int:
    """Return the CRC-32 of two texts joined, as zlib.crc32_combine does from Python 3.15."""
    return _multiply(crc, _shift(next_size)) ^ next_crc


@lru_cache(maxsize=1024)
def _shift(size: int) -> int:
    """Return x to the power of the bits in `size` bytes, modulo the CRC's polynomial."""
    if size <= 1:
        return _ONE >> (8 * size)
    half = size // 2
    return _multiply(_shift(half), _shift(size - half))


def _multiply(a: int, b: int) -> int:
    """Multiply two polynomials modulo the CRC's."""
    product = 0
    for bit in f"{a:032b}":
        if bit == "1":
            product ^= b
        b = ((b >> 1) ^ _POLYNOMIAL) if b & 1 else (b >> 1)
    return product
