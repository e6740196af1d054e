"""gzip that deflates each distinct block once, and repeats the result inside one member.

Joined members would be simpler, but zlib.decompress and httpx silently read only the first.
"""

from __future__ import annotations

import zlib

from .._plans.tree import Window
from .._plans.walks import cover, tally
from .blocks import Cache, TextBlocks
from .crc import combine
from .rendering import RUN_BITS
from .streams import Batch, Stream

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator

    from .._plans.tree import Plan
    from .rendering import Rendering

_BLOCK = 3 << 19  # Each block starts with an empty dictionary, so smaller ones cost size.
_HEADER = b"\x1f\x8b\x08\x00\x00\x00\x00\x00\x00\xff"  # no name and no time: reproducible
_LAST_BLOCK = b"\x03\x00"
_BEST_RATIO = 1032  # Deflate spends at least two bits on 258 bytes.
_SAMPLE = 1 << 14  # moves
_LARGEST_SAMPLE = 2 << 20  # bytes, for a step number may have 30,000 digits
_PATIENCE = 1 << 20  # moves to deflate for the sake of a refusal's figure
_BLOCK_OVERHEAD = 1000  # what starting a block costs, in moves


class Gzip(Stream):
    """A rendering as a gzip file."""

    def __init__(self, rendering: Rendering) -> None:
        self._rendering = rendering
        self._blocks = _DeflatedBlocks(TextBlocks(rendering.line), rendering.block_bits(_BLOCK))

    def batches(self) -> Iterator[Batch]:
        yield Batch.of(_HEADER, plain_size=0)
        crc = plain_size = 0
        for deflated in self._repeated() if self._rendering.repeats else self._fresh():
            crc = combine(crc, deflated.crc, deflated.plain_size)
            plain_size += deflated.plain_size
            yield Batch.of(deflated.data, deflated.plain_size)
        trailer = crc.to_bytes(4, "little") + (plain_size % 2**32).to_bytes(4, "little")
        yield Batch.of(_LAST_BLOCK + trailer, plain_size=0)

    def _repeated(self) -> Iterator[_Deflated]:
        yield _deflate(self._rendering.head)
        for plan in cover(self._rendering.body, self._blocks.bits + RUN_BITS):
            yield self._blocks[plan]
        yield _deflate(self._rendering.tail)

    def _fresh(self) -> Iterator[_Deflated]:
        return (_deflate(b"".join(batch.pieces)) for batch in self._rendering.batches())

    def exceeds(self, room: int) -> int:
        plain_size = self._rendering.exceeds(room)
        if not plain_size:
            return 0
        size = plain_size // _BEST_RATIO
        if self._rendering.repeats:
            size = self._repeated_size(room, at_least=size)
        else:
            size = max(size, self._sampled_size())
        return size if size > room else 0

    def _repeated_size(self, room: int, at_least: int) -> int:
        """Add up the deflated blocks, but not for long once they are sure to exceed `room`."""
        size = work = 0
        for plan, times in tally(self._rendering.body, self._blocks.is_one):
            size += times * len(self._blocks[plan].data)
            work += plan.length + _BLOCK_OVERHEAD
            if max(size, at_least) > room and work > _PATIENCE:
                break
        return max(size, at_least)

    def _sampled_size(self) -> int:
        """Numbered lines compress about alike throughout; a third is left for doubt."""
        length = self._rendering.body.length
        if length <= _SAMPLE:
            return 0
        line_size = len(self._rendering.last_lines(1))
        lines = min(_LARGEST_SAMPLE // line_size + 1, _SAMPLE)
        likely = len(_deflate(self._rendering.last_lines(lines)).data) * length // lines
        return likely * 2 // 3


class _Deflated:
    """Deflated `data`, with the CRC and the size of what it holds."""

    __slots__ = ("crc", "data", "plain_size")

    def __init__(self, data: bytes, crc: int, plain_size: int) -> None:
        self.data, self.crc, self.plain_size = data, crc, plain_size


class _DeflatedBlocks(Cache[_Deflated]):
    """A plan's lines, deflated in blocks of under 2**bits moves."""

    def __init__(self, texts: TextBlocks, bits: int) -> None:
        self._texts, self.bits = texts, bits

    def is_one(self, plan: Plan) -> bool:
        """Return whether a plan is short enough for one block."""
        return plan.length < (1 << self.bits)

    def build(self, plan: Plan) -> tuple[_Deflated, int]:
        if self.is_one(plan):
            deflated = _deflate(self._texts[plan])
        else:
            deflated = _join(self[child] for child in cover(Window.whole(plan), self.bits))
        return deflated, len(deflated.data)


def _deflate(plain: bytes) -> _Deflated:
    """Compress so that the result may stand anywhere: whole bytes that refer to nothing before."""
    if not plain:
        return _Deflated(b"", 0, 0)
    compressor = zlib.compressobj(wbits=-15)
    data = compressor.compress(plain) + compressor.flush(zlib.Z_FULL_FLUSH)
    return _Deflated(data, zlib.crc32(plain), len(plain))


def _join(blocks: Iterable[_Deflated]) -> _Deflated:
    pieces, crc, plain_size = [], 0, 0
    for block in blocks:
        pieces.append(block.data)
        crc = combine(crc, block.crc, block.plain_size)
        plain_size += block.plain_size
    return _Deflated(b"".join(pieces), crc, plain_size)
