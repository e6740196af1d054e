"""gzip that deflates each distinct block once, and repeats the result inside one member.

Joined members would be simpler, but zlib.decompress and httpx silently read only the first.
"""

from __future__ import annotations

import zlib
from functools import lru_cache

from .._plans.walks import cover, tally
from .blocks import Cache, TextBlocks
from .rendering import RUN_BITS, Stream

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator

    from .._plans.plans import Plan
    from .rendering import Batch, Rendering

    Piece = tuple[bytes, int, int]  # deflated bytes; the CRC and the size of what they hold

_BLOCK = 3 << 19  # Each block starts with an empty window, so smaller ones cost size.
_HEADER = b"\x1f\x8b\x08\x00\x00\x00\x00\x00\x00\xff"  # no name and no time: reproducible
_LAST_BLOCK = b"\x03\x00"
_BEST_RATIO = 1032  # Deflate spends at least two bits on 258 bytes.
_SAMPLE = 1 << 14  # moves
_POLYNOMIAL = 0xEDB88320


class Gzip(Stream):
    """A rendering as a gzip file."""

    def __init__(self, rendering: Rendering) -> None:
        self._rendering = rendering
        self._bits = rendering.bits(_BLOCK)
        self._pieces = _Pieces(TextBlocks(rendering.line), self._bits)

    def exceeds(self, room: int) -> int:
        rendering = self._rendering
        if not (plain := rendering.exceeds(room)):
            return 0
        _, start, stop = rendering.body
        size = plain // _BEST_RATIO
        if rendering.repeats:
            total = work = 0
            for plan, times in tally(rendering.body, lambda plan: plan.length >> self._bits == 0):
                total += times * len(self._pieces[plan][0])
                size, work = max(size, total), work + plan.length + 1000
                if size > room and work > 1 << 20:
                    break  # The refusal is certain, and should be quick.
        elif stop - start > _SAMPLE:
            # Numbered lines compress about alike throughout; a third is left for doubt.
            sample, _, _ = _deflate(rendering.last_lines(_SAMPLE))
            size = max(size, len(sample) * (stop - start) // _SAMPLE * 2 // 3)
        return size if size > room else 0

    def batches(self) -> Iterator[Batch]:
        yield [_HEADER]
        crc = size = 0
        for data, piece_crc, piece_size in (
            self._repeated() if self._rendering.repeats else self._fresh()
        ):
            crc, size = _combine(crc, piece_crc, piece_size), size + piece_size
            self._rendering.done = size
            if data:
                yield [data]
        yield [_LAST_BLOCK, crc.to_bytes(4, "little"), (size % 2**32).to_bytes(4, "little")]

    def _repeated(self) -> Iterator[Piece]:
        yield _deflate(self._rendering.head)
        yield from map(self._pieces.__getitem__, cover(self._rendering.body, self._bits + RUN_BITS))
        yield _deflate(self._rendering.tail)

    def _fresh(self) -> Iterator[Piece]:
        return (_deflate(b"".join(batch)) for batch in self._rendering.batches())


class _Pieces(Cache["Piece"]):
    def __init__(self, blocks: TextBlocks, bits: int) -> None:
        self._blocks, self._bits = blocks, bits

    def build(self, plan: Plan) -> tuple[Piece, int]:
        if plan.length >> self._bits:
            piece = _join(map(self.__getitem__, cover((plan, 0, plan.length), self._bits)))
        else:
            piece = _deflate(self._blocks[plan])
        return piece, len(piece[0])


def _deflate(data: bytes) -> Piece:
    """Compress so that the result may stand anywhere: whole bytes that refer to nothing before."""
    if not data:
        return b"", 0, 0
    compressor = zlib.compressobj(wbits=-15)
    deflated = compressor.compress(data) + compressor.flush(zlib.Z_FULL_FLUSH)
    return deflated, zlib.crc32(data), len(data)


def _join(pieces: Iterable[Piece]) -> Piece:
    parts, crc, size = [], 0, 0
    for data, piece_crc, piece_size in pieces:
        parts.append(data)
        crc, size = _combine(crc, piece_crc, piece_size), size + piece_size
    return b"".join(parts), crc, size


def _combine(crc: int, next_crc: int, next_size: int) -> int:
    """Return the CRC of two texts joined, as zlib.crc32_combine does from Python 3.15."""
    return _multiply(crc, _shift(next_size)) ^ next_crc


@lru_cache(maxsize=1024)
def _shift(size: int) -> int:
    """Return x to the power of the bits in `size` bytes, modulo the CRC's polynomial."""
    if size <= 1:
        return 1 << 31 - 8 * size
    return _multiply(_shift(size // 2), _shift(size - size // 2))


def _multiply(a: int, b: int) -> int:
    """Multiply two polynomials modulo the CRC's, with x**0 in the top bit as the CRC has it."""
    product = 0
    for bit in f"{a:032b}":
        if bit == "1":
            product ^= b
        b = b >> 1 ^ _POLYNOMIAL if b & 1 else b >> 1
    return product
