"""Fast path: a file that is byte-identical to hanoi-c's own output needs no parsing.

If the two differ anywhere, the whole file goes to the reader after all. So the verdict is the same
either way.
"""

from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import NamedTuple

from .._outputs.pipeline import rendered, stream_of
from .._render.streams import Stream
from .._text.labels import LETTERS
from ..formats import Format, is_numbered, is_parquet, named_formats
from ..solution import Solution
from .dispatch import Options, read_bytes
from .replay.referee import solved_verdict
from .source.decoding import is_utf8
from .source.files import Source, source_of
from .source.unpacking import unpacked
from .verdict import Verdict

_WORTH_COMPARING = 1 << 15  # moves
_SAMPLE = 1024  # moves; more than it takes to know a list's roles
# From so many bytes of text, compressing our blocks is quicker than decompressing the file.
_WORTH_PACKING = {"gz": 16 << 20, "xz": 512 << 20, "bz2": 64 << 20}
_WORTH_ENCODING = range(1 << 23, 1 << 39)  # moves as Parquet; more may not fit in one file
_PARQUET = b"PAR1"
# The column of steps starts with a data page, where the column of discs starts with a dictionary.
_NUMBERED_PARQUET = b"PAR1\x15\x00"


class Comparison(NamedTuple):
    """The result of comparing a file."""

    verdict: Verdict | None  # if the file is our output
    chunks: Iterator[bytes]  # otherwise, all of the file again


def compare(
    source: Source, compression: str | None, puzzle: Solution, options: Options
) -> Comparison:
    """Compare a file with our output, where that is likely to be equal and quicker than parsing."""
    not_compared = Comparison(None, source.chunks)
    if puzzle.length < _WORTH_COMPARING:
        return not_compared
    start = _unpacked_start(source.first, compression) if compression else source.first
    format = _likely_format(start, puzzle, options)
    if format is None:
        return not_compared
    ours = _our_output(puzzle, format, compression)
    if ours is None:
        return not_compared
    verdict = _verdict_on_our_output(puzzle, format, options)
    if verdict is None:
        return not_compared
    is_equal, chunks = _compare_chunks(ours, source.chunks)
    return Comparison(verdict if is_equal else None, chunks)


def _unpacked_start(start: bytes, compression: str) -> bytes:
    try:
        return next(unpacked(iter([start]), compression), b"")
    except ValueError:
        return b""  # If the file is damaged, the reader will say so.


def _verdict_on_our_output(puzzle: Solution, format: Format, options: Options) -> Verdict | None:
    """Work out the reader's verdict on our whole output, from its verdict on the first moves."""
    sample = puzzle[:_SAMPLE]
    if format.labels and options.format is None and not _uses_every_peg(sample):
        return None  # A label that comes later may be one that the reader cannot recognise.
    data = b"".join(sample.chunks(format))
    verdict = read_bytes(source_of(iter([data])), sample, options)
    if not verdict:
        return None
    lines = verdict.lines
    if lines and lines[0] != lines[1]:  # Each move has a line, unless all are on one as in `json`.
        lines = lines[0], lines[0] + puzzle.length - 1
    return solved_verdict(puzzle, puzzle.length, lines)


def _uses_every_peg(moves: Solution) -> bool:
    return len({move.target for move in moves}) == moves.pegs


# Which of our outputs a file is worth comparing with


def _likely_format(start: bytes, puzzle: Solution, options: Options) -> Format | None:
    """Return the named format in which our output begins as a file does.

    The caller's options must be certain to accept all of that output. A template or another
    encoding could agree with its start, and differ later.
    """
    if options.codec is not None and not is_utf8(options.codec):
        return None
    for format in _named_formats(options.labels):
        is_allowed = options.format is None or options.format == format
        if is_allowed and _begins_with(start, puzzle, format):
            return format
    return None


def _named_formats(labels: tuple[str, ...] | None) -> Iterator[Format]:
    for names in [labels] if labels else [None, LETTERS]:
        yield from named_formats(names, numbered=False)
        yield from named_formats(names, numbered=True)


def _begins_with(start: bytes, puzzle: Solution, format: Format) -> bool:
    """Return whether a file starts with our header and our first line in a format."""
    if is_parquet(format):
        has_steps = start.startswith(_NUMBERED_PARQUET)
        return start.startswith(_PARQUET) and has_steps == is_numbered(format)
    try:
        rendering = rendered(puzzle._puzzle, puzzle._window, format, "lines")
    except ValueError:
        return False  # `npy` cannot have letters as labels.
    first_line = format.separator.encode() + rendering.line_at(rendering.body, 0)
    return start.startswith(rendering.head + first_line)


def _our_output(puzzle: Solution, format: Format, compression: str | None) -> Stream | None:
    """Return what we would write, unless making it takes longer than reading the file would."""
    if is_parquet(format):
        return None if compression else _our_parquet(puzzle, format)
    rendering = rendered(puzzle._puzzle, puzzle._window, format, "lines")
    if compression is None:
        return rendering
    if compression not in _WORTH_PACKING or rendering.estimate < _WORTH_PACKING[compression]:
        return None
    if not rendering.repeats_evenly():
        return None
    return _if_writable(puzzle, format, compression)


def _our_parquet(puzzle: Solution, format: Format) -> Stream | None:
    if puzzle.pegs > 3 or puzzle.length not in _WORTH_ENCODING:
        return None
    return _if_writable(puzzle, format, compression=None)


def _if_writable(puzzle: Solution, format: Format, compression: str | None) -> Stream | None:
    try:
        stream = stream_of(puzzle._puzzle, puzzle._window, format, compression)
        stream.batches()  # This refuses more than one file can hold.
    except (ValueError, ImportError):  # An older pyarrow can read Parquet that it cannot write.
        return None
    return stream


# Comparing, at the speed of reading the file


def _compare_chunks(ours: Stream, chunks: Iterator[bytes]) -> tuple[bool, Iterator[bytes]]:
    """Return whether a file's chunks are the bytes of our stream, and all those chunks again.

    Every chunk but the last must have the same size. The chunks that matched are not kept, and a
    pipe cannot be read twice, so they are made again from our stream.
    """
    first = next(chunks, b"")
    size = max(len(first), 1)
    expected = _cut(ours.pieces(), size)
    matched = 0
    for chunk in chain([first], chunks):
        parts = next(expected, None)
        if parts is None or not _is_made_of(chunk, parts):
            return False, chain(_first_chunks(ours, size, matched), [chunk], chunks)
        matched += 1
    is_complete = next(expected, None) is None
    return is_complete, _first_chunks(ours, size, matched)


def _first_chunks(stream: Stream, size: int, count: int) -> Iterator[bytes]:
    for parts in islice(_cut(stream.pieces(), size), count):
        yield b"".join(parts)


def _cut(pieces: Iterable[bytes], size: int) -> Iterator[list[memoryview]]:
    """Yield the parts that make up each `size` bytes of some pieces, without copying them."""
    parts: list[memoryview] = []
    missing = size
    for whole in pieces:
        piece = memoryview(whole)
        while len(piece) >= missing:
            yield [*parts, piece[:missing]]
            piece = piece[missing:]
            parts = []
            missing = size
        if piece:
            parts.append(piece)
            missing -= len(piece)
    if parts:
        yield parts


def _is_made_of(chunk: bytes, parts: list[memoryview]) -> bool:
    at = 0
    for part in parts:
        if not chunk.startswith(part, at):  # Comparing two memoryviews would go byte by byte.
            return False
        at += len(part)
    return at == len(chunk)
