"""`check`, `check_text` and `check_file`: replay somebody else's answer, in constant memory."""

from __future__ import annotations

import os
from functools import lru_cache
from operator import index

from .._text.labels import checked, peg_names
from .._text.npy import MAGIC, row_struct
from ..formats import resolve
from ..solution import Solution, solve
from . import npy, reading
from .grammars import Grammar, Rows
from .judging import Judge
from .replaying import replay
from .verdicts import Verdict

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Sequence
    from typing import Any, Protocol

    from numpy.typing import ArrayLike

    from .._files.output import Path
    from .._text.labels import Labels
    from ..formats import Format

    class Readable(Protocol):
        def read(self, size: int, /) -> object: ...


__all__ = ["Verdict", "check", "check_file", "check_text"]

_OBJECTS = Grammar()


def check(answer: Iterable[Sequence[int]] | ArrayLike, puzzle: Solution | int) -> Verdict:
    """Judge an iterable of `(disc, source, target)` or `(source, target)`, or an array of them.

    `puzzle` is a `Solution`, whose ends are the start and the goal, or a number of discs.

    >>> print(check([(1, 2), (2, 3)], 1))
    Solved in 2 moves, but 1 would do.
    """
    if isinstance(answer, str | bytes | bytearray | os.PathLike) or hasattr(answer, "read"):
        raise TypeError(
            "check() takes moves; use check_text() for text, and check_file() for a file"
        )
    puzzle = _puzzle(puzzle)
    moves: Any = answer
    if hasattr(answer, "__array__") and not isinstance(answer, Solution):
        import numpy

        moves = numpy.asarray(_by_column_names(answer))
        if moves.dtype.kind in "iu" and moves.shape[1:] in ((2,), (3,)):
            rows = reading.CHUNK // 32
            chunks = (moves[at : at + rows].tobytes() for at in range(0, len(moves), rows))
            grammar = _rows(moves.dtype.str, moves.shape[1], None, "fixed")
            return replay(chunks, puzzle, grammar)
    return Judge(puzzle, _OBJECTS).play_all(moves)


def check_text(
    text: str,
    puzzle: Solution | int,
    format: Format | str | None = None,
    *,
    labels: Labels | None = None,
) -> Verdict:
    """Judge text: as strictly as a judge if a format is named, or else as people type it.

    >>> check_text("Move disk 1 from Peg 1 to Peg 3.", 1).status
    'optimal'
    """
    if not isinstance(text, str):
        raise TypeError(f"the text must be a str, not {type(text).__name__}; see check_file()")
    puzzle = _puzzle(puzzle)
    texts = (text[at : at + reading.CHUNK] for at in range(0, len(text), reading.CHUNK))
    return replay(reading.normalised(texts), puzzle, _grammar(puzzle, format, labels))


def check_file(
    path_or_file: Path | Readable,
    puzzle: Solution | int,
    format: Format | str | None = None,
    *,
    labels: Labels | None = None,
    encoding: str = "utf-8-sig",
    progress: bool = False,
) -> Verdict:
    """Judge a path or an open file, which may be compressed or `.npy`, as `check_text` does."""
    puzzle, codec = _puzzle(puzzle), reading.codec(encoding)
    labels = None if labels is None else checked(labels)
    wants_npy = format is not None and not resolve(format, labels)._layout(1, puzzle.pegs, 0).text
    with reading.opened(path_or_file, progress) as (first, chunks):
        if isinstance(first, str):
            return replay(reading.normalised(chunks), puzzle, _grammar(puzzle, format, labels))
        if wants_npy or (format is None and first.startswith(MAGIC)):
            dtype, columns, rows = npy.read(first, chunks)
            names = None if labels is None else tuple(peg_names(labels, puzzle.pegs))
            pegs_as = "fixed" if wants_npy or names else "numbers"
            return replay(rows, puzzle, _rows(dtype, columns, names, pegs_as))
        return replay(reading.decoded(chunks, codec), puzzle, _grammar(puzzle, format, labels))


def _puzzle(puzzle: Solution | int) -> Solution:
    if type(puzzle) is Solution:
        return puzzle
    if not hasattr(puzzle, "__index__"):
        raise TypeError(f"a puzzle is a Solution or a number of discs, not {type(puzzle).__name__}")
    return _classic(index(puzzle))


_classic = lru_cache(maxsize=32)(solve)


def _grammar(puzzle: Solution, format: Format | str | None, labels: Labels | None) -> Grammar:
    if format is not None:
        return _strict(resolve(format, labels), puzzle.discs, puzzle.pegs)
    if labels is None:
        return _lenient(None)
    return _lenient(tuple(map(str, peg_names(checked(labels), puzzle.pegs))))


@lru_cache(maxsize=32)
def _lenient(labels: tuple[str, ...] | None) -> Grammar:
    from .lenient import Lenient

    return Lenient(labels)


@lru_cache(maxsize=32)
def _strict(format: Format, discs: int, pegs: int) -> Grammar:
    from .strict import Strict

    return Strict(format, discs, pegs)


@lru_cache(maxsize=32)
def _rows(dtype: str, columns: int, names: tuple[str | int, ...] | None, pegs_as: str) -> Grammar:
    return Rows(row_struct(dtype, columns), names, pegs_as)


def _by_column_names(table: Any) -> Any:
    """Put a data frame's columns in order, if they have the names of a move's parts."""
    from .spellings import columns_of

    columns = list(getattr(table, "columns", ()))
    where = columns_of(name if isinstance(name, str) else "" for name in columns)
    return table[[columns[i] for i in where]] if where else table
