"""xz (The .xz File Format, 1.2): one stream of LZMA2 blocks, and an index of them at its end."""

from __future__ import annotations

import lzma
from functools import cached_property
from zlib import crc32

from .._plans.tree import Tower
from .._render.streams import Batch, batched
from .._text.integers import brief
from .repeated_text import RepeatedText, feed
from .repeating import Block
from .varints import varint

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator

_MAGIC, _END_MAGIC = b"\xfd7zXZ\x00", b"YZ"
_STREAM_FLAGS = b"\x00\x01"  # Each block ends with its text's CRC-32.
_HAS_BOTH_SIZES = b"\xc0"  # With them in its header, a reader can give each block to a thread.
_LZMA2 = b"\x21\x01"  # its id, and that one byte of properties follows
_USUAL = {"id": lzma.FILTER_LZMA2, "preset": 6, "dict_size": 8 << 20}
# Preset 3 finds long matches in a tenth of the time. With a deep search it finds the same ones.
_QUICK = _USUAL | {"preset": 3, "depth": 256, "dict_size": 4 << 20}
# Normal mode halves the size where lines name their disc, but is 40 times slower where they do not.
_QUICK_WITH_DISCS = _QUICK | {"mode": lzma.MODE_NORMAL, "depth": 32}
_LEAST_MOVES_PER_DISC = 1000  # With fewer, as on many pegs, the matches are short.
_SAMPLE = 128  # moves
_MOST_NOTES = 1 << 16  # to hold for the index
_LARGEST_INDEX = 1 << 34  # bytes; the footer has 32 bits for its size in words
_INDEX_BYTES_PER_BLOCK = 12  # for a full block and the single move that follows it


class Xz(RepeatedText):
    """A block's note is its record in the index."""

    holds = "xz"
    block_size = 10 << 20
    best_ratio = 1 << 13  # A match has up to 273 bytes, and costs over a quarter of a bit.

    def batches(self) -> Iterator[Batch]:
        blocks = self.window.length >> self.bits
        if not self.window.plan.repeats_evenly:
            blocks *= self.alone  # Its towers may fill only that fraction of a block.
        if blocks * _INDEX_BYTES_PER_BLOCK > _LARGEST_INDEX:
            raise ValueError(
                f"{brief(self.window.length)} moves are too many for one .xz file, whose index "
                "holds at most 16 GiB; use write_parts (in the command, --part)"
            )
        return super().batches()

    @cached_property
    def _settings(self) -> dict[str, int]:
        """The LZMA2 options that suit this text."""
        plan = self.window.plan
        if isinstance(plan, Tower) and plan.length < _LEAST_MOVES_PER_DISC * plan.discs:
            return _USUAL
        indexes = range(min(self.window.length, _SAMPLE))
        moves = {plan.move(self.window.start + k) for k in indexes}
        lines = {self.rendering.line_at(self.window, k) for k in indexes}
        lines_name_disc = len(lines) == len(moves)  # Distinct moves give distinct lines.
        return _QUICK_WITH_DISCS if lines_name_disc else _QUICK

    def compress(self, text: Iterable[bytes]) -> Block:
        compressor = lzma.LZMACompressor(lzma.FORMAT_RAW, filters=[self._settings])
        data, size, crc = feed(compressor, text)
        data += compressor.flush()
        dictionary_bits = self._settings["dict_size"].bit_length()
        dictionary = bytes([2 * (dictionary_bits - 13)])  # 0 stands for 4 KiB.
        fields = _HAS_BOTH_SIZES + varint(len(data)) + varint(size) + _LZMA2 + dictionary
        words = (1 + len(fields) + 3) // 4
        header = _checked(_padded(bytes([words]) + fields))
        record = varint(len(header) + len(data) + 4) + varint(size)
        return Block(header + _padded(data) + _word(crc), size, note=record)

    def framed(self, blocks: Iterator[Block]) -> Iterator[Batch]:
        yield Batch.of(_MAGIC + _checked(_STREAM_FLAGS), plain_size=0)
        count, notes = 0, list[bytes]()
        for block in blocks:
            count += block.count
            if len(notes) < _MOST_NOTES:
                notes.append(block.note)
            yield block.batch()
        # If there are too many notes to hold, go through the blocks again. They are all cached.
        records = notes if len(notes) < _MOST_NOTES else (block.note for block in self.blocks())
        for batch in batched([piece] for piece in _ending(count, records) if piece):
            yield Batch.of(b"".join(batch.pieces), plain_size=0)

    def size_of_frame(self, blocks: int, notes: int) -> int:
        index = 1 + len(varint(blocks)) + notes
        return 12 + index + -index % 4 + 4 + 12  # the header, the index, its CRC and the footer


def _ending(count: int, records: Iterable[bytes]) -> Iterator[bytes]:
    """Yield the index and the footer."""
    start = b"\x00" + varint(count)
    yield start
    size, crc = len(start), crc32(start)
    for record in records:
        size, crc = size + len(record), crc32(record, crc)
        yield record
    padding = bytes(-size % 4)
    yield padding + _word(crc32(padding, crc))
    fields = _word((size + len(padding)) // 4) + _STREAM_FLAGS  # the index's words, less one
    yield _word(crc32(fields)) + fields + _END_MAGIC


def _word(number: int) -> bytes:
    return number.to_bytes(4, "little")


def _padded(data: bytes) -> bytes:
    return data + bytes(-len(data) % 4)


def _checked(data: bytes) -> bytes:
    return data + _word(crc32(data))
