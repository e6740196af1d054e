"""Judges a file of bytes: it is decompressed if need be, and then compared or read."""

from collections.abc import Iterator
from itertools import islice

from ..solution import Solution
from . import limits
from .comparison import compare
from .dispatch import Options, read_bytes
from .source import files
from .source.unpacking import compression_of, unpacked
from .verdict import Verdict


def judge_file(source: files.Source, puzzle: Solution, options: Options) -> Verdict:
    """Judge a file that may be compressed."""
    compression = compression_of(source.first)
    if compression is None:
        return _judge_plain(source, puzzle, options)
    comparison = compare(source, compression, puzzle, options)
    if comparison.verdict is not None:
        return comparison.verdict
    content = files.source_of(unpacked(comparison.chunks, compression))
    verdict = _judge_plain(content, puzzle, options)
    _read_towards_checksum(content.chunks)
    return verdict


def _judge_plain(source: files.Source, puzzle: Solution, options: Options) -> Verdict:
    comparison = compare(source, None, puzzle, options)
    if comparison.verdict is not None:
        return comparison.verdict
    return read_bytes(source._replace(chunks=comparison.chunks), puzzle, options)


def _read_towards_checksum(chunks: Iterator[bytes]) -> None:
    """Read what the reader has left. Damage garbles some moves before the checksum reveals it."""
    for _ in islice(chunks, limits.MOST_WASTED_BYTES // files.CHUNK):
        pass
