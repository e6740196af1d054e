"""Plays the rows of a table, a column at a time."""

from __future__ import annotations

from itertools import count, repeat, takewhile
from operator import eq, getitem, index, is_

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Mapping, Sequence
    from typing import Any

    from .board import Board

    # What a cell says of its move's disc, source, target and kind of name. 0 says nothing.
    Meaning = tuple[int, int, int, int]
    Meanings = Mapping[int | str, Meaning | None]

_CHUNK_ROWS = 1024
_LONGEST_NUMBER = 18  # digits
_EXACT_TYPES = {int, str}  # 1.0 and True equal 1 as keys, but are no discs.


class Column:
    """The cells of a list, or the `key` of each row in a list, or a buffer of native integers.

    With `values`, each integer is the index of its cell in those, or is negative for None.
    """

    def __init__(self, cells: Any, key: object = None, values: list[Any] | None = None) -> None:
        self._cells = cells
        self._key = key
        self._values = values

    def cell(self, i: int) -> Any:
        """Return one cell."""
        return self._between(i, i + 1)[0]

    def _between(self, start: int, stop: int) -> list[Any]:
        part = self._cells[start:stop]
        if self._key is not None:
            return list(map(getitem, part, repeat(self._key)))
        cells: list[Any] = part if type(part) is list else part.tolist()
        if self._values is None:
            return cells
        return [self._values[code] if code >= 0 else None for code in cells]


def play_columns(
    board: Board,
    columns: list[tuple[Column, str, Meanings]],
    start: int,
    stop: int,
    step: int | None,
    takes_floats: bool,
) -> int:
    """Play rows from `start` on, while their cells agree on a legal move. Return where that ends.

    Each column comes with what its whole numbers are: "discs", "discs from 0", "ignored", the
    "steps" from `step` on, or "names". Any name or other text is looked up in the column's
    meanings. A meaning of None refuses the row, and so does any other kind of cell.
    """
    for at in range(start, stop, _CHUNK_ROWS):
        wanted = rows = min(stop - at, _CHUNK_ROWS)
        meanings_by_column = []
        for column, numbers, meanings in columns:
            cells = column._between(at, at + rows)
            if numbers == "steps":
                assert step is not None
                rows = _count_steps(cells, step + at - start, takes_floats)
            else:
                meanings_by_column.append(_meanings_of(cells, numbers, meanings, takes_floats))
                rows = len(meanings_by_column[-1])
        before = board.listed
        if rows:
            board.play(_moves([found[:rows] for found in meanings_by_column]))
        played = board.listed - before
        if played < wanted:
            return at + played
    return stop


def _count_steps(cells: list[Any], first: int, takes_floats: bool) -> int:
    if set(map(type, cells)) != {int}:
        cells = [_whole_number(cell, takes_floats) for cell in cells]
    return _count_leading(map(eq, cells, count(first)))


def _count_leading(conditions: Iterable[bool]) -> int:
    """Return how many conditions hold before the first that does not."""
    return [*conditions, False].index(False)


def _meanings_of(
    cells: list[Any], numbers: str, meanings: Meanings, takes_floats: bool
) -> list[Any]:
    """Return the meaning of each cell, as far as the first that is refused."""
    keys = cells if _EXACT_TYPES.issuperset(map(type, cells)) else list(map(id, cells))
    known = {}
    for key, cell in dict(zip(keys, cells, strict=True)).items():
        known[key] = _meaning_of(cell, numbers, meanings, takes_floats)
        if known[key] is None:
            keys = keys[: keys.index(key)]
            break
    return list(map(known.__getitem__, keys))


def _meaning_of(cell: Any, numbers: str, meanings: Meanings, takes_floats: bool) -> Meaning | None:
    number = _whole_number(cell, takes_floats)
    if isinstance(cell, str) and (numbers == "names" or number is None):
        return meanings[str.__str__(cell)]
    if number is None:
        return None
    if numbers == "names":
        return meanings[number]
    if numbers == "ignored":
        return 0, 0, 0, 0
    disc = number + 1 if numbers == "discs from 0" else number
    return (disc, 0, 0, 0) if disc else None


def _whole_number(cell: Any, takes_floats: bool) -> int | None:
    if type(cell) is str:
        is_digits = cell.isascii() and cell.isdecimal() and len(cell) <= _LONGEST_NUMBER
        return int(cell) if is_digits else None
    if takes_floats and isinstance(cell, float) and cell.is_integer():
        cell = int(cell)
    try:
        number = index(cell)
    except TypeError:
        return None
    return number if number >= 0 and type(cell) is not bool else None


def _moves(meanings_by_column: list[list[Meaning]]) -> Iterable[tuple[int, ...]]:
    """Return the move of each row, as far as the first whose cells disagree."""
    parts_by_column = [zip(*meanings, strict=True) for meanings in meanings_by_column]
    discs, sources, targets, kinds = map(_agreed, zip(*parts_by_column, strict=True))
    moves = zip(discs, sources, targets[: len(kinds)], strict=False)
    return moves if all(discs) else (move if move[0] else move[1:] for move in moves)


def _agreed(columns: tuple[tuple[int, ...], ...]) -> Sequence[int]:
    """Return one part of each row's move, as far as the first for which two columns differ."""
    giving = [column for column in columns if any(column)] or [columns[0]]
    if giving.count(giving[0]) == len(giving):
        return giving[0]
    rows = takewhile(lambda parts: len(set(parts) - {0}) <= 1, zip(*giving, strict=True))
    return list(map(max, rows))


def end_of_run(rows: list[Any], start: int, names_of: Callable[[Any], object]) -> int:
    """Return the index of the first row after `start` that has another type or shape.

    The shape of a list or a tuple is its length, that of a dict is its keys, and a string has none.
    That of any other row is `names_of(row)`.
    """
    kind = type(rows[start])
    same_types = _count_leading(map(is_, map(type, rows[start:]), repeat(kind)))
    if kind is str:
        return start + same_types
    if kind is list or issubclass(kind, tuple):
        names_of = len
    elif kind is dict:
        names_of = tuple
    shapes = map(names_of, rows[start : start + same_types])
    first_shape = names_of(rows[start])
    return start + _count_leading(map(eq, shapes, repeat(first_shape)))
