"""bzip2: one stream of blocks, each cut out of a stream that the library made for it alone.

A block is a string of bits. Padded to whole bytes, it can be repeated without shifting.
"""

from __future__ import annotations

import bz2
import re

from .._render.streams import Batch
from .repeated_text import RepeatedText
from .repeating import Block

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator

_LEVEL = 7
_HEADER = b"BZh%d" % _LEVEL
_END = b"\x17rE8P\x90"  # The stream's CRC follows.
_MOST_TEXT = 100_000 * _LEVEL - 20  # bytes in the library's block, once it has shortened runs
_RUN_OF_FOUR = re.compile(rb"(.)\1\1\1", re.DOTALL)  # which that makes a byte longer
_BEFORE_MAP = 48 + 32 + 1 + 24  # bits: the block's magic, its CRC, a flag and a pointer


class Bzip2(RepeatedText):
    """A stream's checksum is the one so far, rotated left by one bit, xor the next block's."""

    holds = "bz2"
    block_size = 600_000  # A larger block is sorted for longer than Ctrl-C should wait.
    best_ratio = _MOST_TEXT // 20
    patience = 1 << 16  # It packs far more slowly than the others.

    def compress(self, text: Iterable[bytes]) -> Block:
        whole = b"".join(text)
        return self.joined(_blocks(whole))

    def combined(self, check: int, block: Block) -> int:
        turns = block.count % 32
        return (check << turns | check >> (32 - turns)) & 0xFFFFFFFF ^ block.check

    def framed(self, blocks: Iterator[Block]) -> Iterator[Batch]:
        yield Batch.of(_HEADER, plain_size=0)
        check = 0
        for block in blocks:
            check = self.combined(check, block)
            yield block.batch()
        yield Batch.of(_END + check.to_bytes(4), plain_size=0)

    def size_of_frame(self, blocks: int, notes: int) -> int:
        return len(_HEADER) + len(_END) + 4


def _blocks(whole: bytes) -> Iterator[Block]:
    """Compress a text in parts of which the library makes one block each."""
    has_runs = len(whole) > _MOST_TEXT * 4 // 5 and _RUN_OF_FOUR.search(whole)
    step = _MOST_TEXT * 4 // 5 if has_runs else _MOST_TEXT
    for at in range(0, len(whole), step):
        text = whole[at : at + step]
        stream = bz2.compress(text, _LEVEL)[len(_HEADER) :]
        crc = stream[6:10]
        bits = _bits(stream)
        block = _in_whole_bytes(bits[: bits.rindex(_bits(_END + crc))])
        yield Block(int(block, 2).to_bytes(len(block) // 8), len(text), int.from_bytes(crc))


def _bits(data: bytes) -> str:
    return f"{int.from_bytes(data):0{8 * len(data)}b}"


def _in_whole_bytes(block: str) -> str:
    """Pad a block with selectors of a Huffman table, a bit each, that no symbol is left to use."""
    missing = -len(block) % 8
    rows = block[_BEFORE_MAP : _BEFORE_MAP + 16].count("1")  # of the map of the bytes in use
    at = _BEFORE_MAP + 16 + 16 * rows + 3  # Three bits count the tables, and 15 the selectors.
    count, rest = int(block[at : at + 15], 2), block[at + 15 :]
    tables = rest.split("0", count)[-1]  # Each selector ends with its only 0.
    selectors = rest.removesuffix(tables)
    return f"{block[:at]}{count + missing:015b}{selectors}{'0' * missing}{tables}"
