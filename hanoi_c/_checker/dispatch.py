"""Hands each kind of answer to the reader for it."""

import json
from codecs import CodecInfo
from collections.abc import Iterator
from itertools import islice
from typing import Any, NamedTuple

from .._text import npy
from .._text.labels import peg_names
from ..formats import Format
from ..solution import Solution
from .free_text import judge_free_text
from .limits import UnreadableError
from .lists.main_loop import judge_text
from .objects import parquet
from .objects.items import ItemPlayer, plain_solution
from .objects.npy import play_npy
from .objects.tables import is_table, play_container
from .records.lexicon import lexicon_of
from .replay.problems import Problem
from .replay.referee import Referee
from .replay.roles import Question
from .source import decoding, files
from .source.buffer import Buffer
from .source.tags import Section
from .verdict import Verdict

_SHORT_LIST = 1024  # items
_NEEDS_PREPARING = "<", "[", "{", '"', "\r"  # a tag, JSON or another line end


class Options(NamedTuple):
    """The caller's options, once they are validated."""

    format: Format | None  # with the labels and the numbering applied
    labels: tuple[str, ...] | None
    numbered: bool
    codec: CodecInfo | None = None


def read_objects(answer: Any, puzzle: Solution, options: Options) -> Verdict:
    """Judge an iterable of moves, an array, a data frame or an Arrow stream."""
    question = _question(puzzle, options)
    # A solution may be far too long to become an array.
    if isinstance(answer, (list, Solution)) or not is_table(answer):
        return _read_items(iter(answer), question)
    items = ItemPlayer(question)
    play_container(items, answer)
    return items.verdict()


def _read_items(answer: Iterator[Any], question: Question) -> Verdict:
    first_items = list(islice(answer, _SHORT_LIST))
    if len(first_items) < _SHORT_LIST and (verdict := plain_solution(first_items, question)):
        return verdict
    items = ItemPlayer(question)
    items.play_items(first_items)
    items.play_items(answer)
    return items.verdict()


def read_string(text: str, puzzle: Solution, options: Options) -> Verdict:
    """Judge a string."""
    if options.format is None and _is_short_and_plain(text):
        return _read_plain_string(text, _question(puzzle, options))
    return read_text(decoding.from_strings(files.chunks_of_text(text)), puzzle, options)


def read_bytes(source: files.Source, puzzle: Solution, options: Options) -> Verdict:
    """Judge a binary file that is not compressed: text, .npy or Parquet."""
    kind = _kind_of_file(source.first, options.format)
    if kind == "text":
        codec = options.codec or decoding.codec_named(json.detect_encoding(source.first))
        return read_text(decoding.from_bytes(source.chunks, codec), puzzle, options)
    items = ItemPlayer(_question(puzzle, options))
    if options.format is not None:
        items.player.assume_usual_roles()
    if kind == "npy":
        play_npy(items, source)
    else:
        parquet.play_parquet(items, source)
    return items.verdict()


def read_text(chunks: Iterator[bytes], puzzle: Solution, options: Options) -> Verdict:
    """Judge text that has been converted to UTF-8."""
    try:
        if options.format is None:
            return judge_free_text(chunks, _question(puzzle, options))
        from .strict.reader import StrictReader

        return StrictReader(Buffer(b"", chunks), puzzle, options.format).read()
    except UnreadableError as error:
        return _unreadable(puzzle, error)


def _kind_of_file(start: bytes, format: Format | None) -> str:
    """Return "text", "npy" or "parquet"."""
    if format is not None:
        return format._holds
    if start.startswith(npy.MAGIC):
        return "npy"
    return "parquet" if start.startswith(parquet.MAGIC) else "text"


def _is_short_and_plain(text: str) -> bool:
    if len(text) >= files.CHUNK or not text.isascii():
        return False
    return not any(map(text.__contains__, _NEEDS_PREPARING))


def _read_plain_string(text: str, question: Question) -> Verdict:
    """Fast path: the source stage would change nothing, and would double the time."""
    try:
        return judge_text(question, Buffer(text.encode()), Section())
    except UnreadableError as error:
        return _unreadable(question.puzzle, error)


def _unreadable(puzzle: Solution, error: UnreadableError) -> Verdict:
    referee = Referee(puzzle)
    referee.stop(Problem(str(error)))
    return referee.verdict()


def _question(puzzle: Solution, options: Options) -> Question:
    names = None
    if options.labels is not None:
        names = tuple(map(str, peg_names(options.labels, puzzle.pegs)))
    return Question(puzzle, lexicon_of(names, puzzle.pegs), options.numbered)
