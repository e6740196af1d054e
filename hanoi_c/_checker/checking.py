"""`check`, `check_text` and `check_file`: replay somebody else's answer, in constant memory."""

import os
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from operator import index
from typing import TYPE_CHECKING, Any, Protocol

from .._text.labels import checked, peg_names
from .._text.npy import MAGIC
from ..formats import Format, is_binary, is_parquet, resolve
from ..solution import Solution, solve
from .lists.reader import Reader
from .objects.items import Items
from .shapes.lexicon import Lexicon, lexicon_of
from .source import files
from .source.window import Window
from .verdict import Verdict

if TYPE_CHECKING:
    from numpy.typing import ArrayLike

    from .._files.output import Path
    from .._text.labels import Labels


__all__ = ["Verdict", "check", "check_file", "check_text"]


class Readable(Protocol):
    """An open file, binary or text."""

    def read(self, size: int, /) -> object: ...


def check(
    answer: "Iterable[object] | ArrayLike",
    puzzle: Solution | int,
    *,
    labels: "Labels | None" = None,
) -> Verdict:
    """Judge moves that are sequences, dicts or strings, or an array or a data frame of them.

    `puzzle` is a `Solution`, whose ends are the start and the goal, or a number of discs.

    >>> print(check([("A", "B"), "B -> C"], 1))
    Solved in 2 moves, but 1 would do.
    """
    if isinstance(answer, str | bytes | bytearray | os.PathLike) or hasattr(answer, "read"):
        raise TypeError(
            "check() takes moves; use check_text() for text, and check_file() for a file"
        )
    if isinstance(answer, Mapping):
        raise TypeError("check() takes a list of moves, not a dict; give it the list in that dict")
    puzzle = _puzzle(puzzle)
    items = Items(puzzle, _lexicon(puzzle, labels))
    moves: Any = answer
    if not hasattr(answer, "__array__") or isinstance(answer, Solution):
        return items.judge(moves)
    from .objects.arrays import play_table

    play_table(items, answer)
    return items.verdict()


def check_text(
    text: str,
    puzzle: Solution | int,
    format: Format | str | None = None,
    *,
    labels: "Labels | None" = None,
) -> Verdict:
    """Judge text: as strictly as a judge if a format is named, or else as people write it.

    >>> check_text("Move disk 1 from Peg 1 to Peg 3.", 1).status
    'optimal'
    """
    if not isinstance(text, str):
        raise TypeError(f"the text must be a str, not {type(text).__name__}; see check_file()")
    puzzle = _puzzle(puzzle)
    if format is None and files.is_ready(text):
        return Reader(Window(text.encode()), puzzle, _lexicon(puzzle, labels)).verdict()
    return _judge_text(files.encoded(files.pieces_of(text)), puzzle, format, labels)


def check_file(
    path_or_file: "Path | Readable",
    puzzle: Solution | int,
    format: Format | str | None = None,
    *,
    labels: "Labels | None" = None,
    encoding: str | None = None,
    progress: bool = False,
) -> Verdict:
    """Judge a path or an open file: text as `check_text` does, `.npy` or Parquet."""
    import json

    puzzle = _puzzle(puzzle)
    codec = None if encoding is None else files.codec(encoding)
    labels = None if labels is None else checked(labels)
    named = None if format is None else resolve(format, labels)
    with files.opened(path_or_file, progress) as answer:
        if isinstance(answer.first, str):
            return _judge_text(files.encoded(answer.chunks), puzzle, named, labels)
        if kind := _binary_kind(answer.first, named):
            from .objects.binary_files import judge_binary

            lexicon = _lexicon(puzzle, named.labels if named else labels)
            return judge_binary(kind, answer, puzzle, lexicon, is_named=named is not None)
        codec = codec or files.codec(json.detect_encoding(answer.first))
        return _judge_text(files.decoded(answer.chunks, codec), puzzle, named, labels)


def _binary_kind(first: bytes, named: Format | None) -> str | None:
    """Return "npy" or "parquet" if the format that is named, or else the file, is one of them."""
    if named is not None:
        return ("parquet" if is_parquet(named) else "npy") if is_binary(named) else None
    if first.startswith(MAGIC):
        return "npy"
    return "parquet" if first.startswith(b"PAR1\x15") else None  # The magic, and a first field.


def _judge_text(
    chunks: Iterator[bytes], puzzle: Solution, format: Format | str | None, labels: "Labels | None"
) -> Verdict:
    if format is None:
        window = Window(b"", files.unescaped(chunks))
        return Reader(window, puzzle, _lexicon(puzzle, labels)).verdict()
    from .strict.reader import StrictReader

    return StrictReader(Window(b"", chunks), puzzle, resolve(format, labels)).verdict()


def _puzzle(puzzle: Solution | int) -> Solution:
    if type(puzzle) is Solution:
        return puzzle
    if not hasattr(puzzle, "__index__"):
        raise TypeError(f"a puzzle is a Solution or a number of discs, not {type(puzzle).__name__}")
    return _classic(index(puzzle))


def _lexicon(puzzle: Solution, labels: "Labels | None") -> Lexicon:
    pegs = puzzle.pegs
    if labels is None:
        return lexicon_of(None, pegs)
    return lexicon_of(tuple(map(str, peg_names(checked(labels), pegs))), pegs)


_classic = lru_cache(maxsize=32)(solve)
