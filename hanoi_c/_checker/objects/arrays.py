"""Answers in arrays and data frames. Rows of integers go to the kernel as they are."""

from array import array
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from ..._text.npy import row_struct
from ..replay.playing import Player
from ..shapes.tables import columns_of
from .items import Items

_BATCH = 1 << 14  # rows
_MOST_NAMES = 1 << 16  # A peg with a larger number as its label is played from Python.


class Rows(NamedTuple):
    """Whole rows of integers."""

    data: bytes
    dtype: str  # as NumPy names it: "<u2"
    columns: int


def play_rows(items: Items, batches: Iterable[Rows]) -> bool:
    """Play rows as far as the first problem. Return whether there was none."""
    pegs = b""
    for data, dtype, columns in batches:
        width, is_signed = int(dtype[2:]), dtype[1] == "i"
        if dtype[0] == ">":
            data = _swapped(data, width)
        row, at = row_struct("<" + dtype[1:], columns), 0
        while at < len(data):
            if player := items.listing.player:
                pegs = pegs or _pegs_by_number(player)
                shift = int(player.roles.discs_from_zero)
                at = player.replay.board.play_rows(data, at, width, columns, is_signed, pegs, shift)
            if at < len(data) and not items.play([row.unpack_from(data, at)]):
                return False
            at += row.size
    return True


def _pegs_by_number(player: Player) -> bytes:
    lexicon = player.roles.lexicon
    names = [int(label) for label in lexicon.labels or () if label.isdecimal() and len(label) < 9]
    size = min(max(names, default=lexicon.pegs) + 1, _MOST_NAMES)
    return bytes(lexicon.peg(str(name), player.roles.pegs_from_zero) for name in range(size))


def _swapped(data: bytes, width: int) -> bytes:
    numbers = array({1: "B", 2: "H", 4: "I", 8: "Q"}[width], data)
    numbers.byteswap()
    return numbers.tobytes()


def play_table(items: Items, table: Any) -> bool:
    """Play an array or a data frame. Return whether it had no problem."""
    import numpy

    fields = getattr(getattr(table, "dtype", None), "names", None)  # of a structured array
    names = list(fields or getattr(table, "column_names", None) or getattr(table, "columns", ()))
    named = columns_of(names)
    if named.parts:
        chosen = [names[place] for place in named.parts]
        return play_columns(items, [numpy.asarray(table[name]) for name in chosen])
    if named.named or (named.move is not None and len(names) > 1):
        columns = [numpy.asarray(table[name]) for name in names]
        return items.play(dict(zip(names, row, strict=True)) for row in _rows_of(columns))
    moves = table.astype(object) if _has_masked_cells(table) else numpy.asarray(table)
    if moves.ndim == 2 and moves.shape[1] in (2, 3) and moves.dtype.kind in "iu":
        batches = (moves[at : at + _BATCH].tobytes() for at in range(0, len(moves), _BATCH))
        return play_rows(items, (Rows(data, moves.dtype.str, moves.shape[1]) for data in batches))
    if moves.ndim == 2 and moves.shape[1] == 1:
        moves = moves[:, 0]
    batches = (moves[at : at + _BATCH].tolist() for at in range(0, len(moves), _BATCH))
    return items.play(item for batch in batches for item in batch)


def _has_masked_cells(table: Any) -> bool:
    return type(table).__name__ == "MaskedArray" and bool(table.mask.any())


def play_columns(items: Items, columns: Sequence[Any]) -> bool:
    """Play NumPy arrays of the discs (if named), the sources and the targets."""
    import numpy

    are_integers = all(column.dtype.kind in "iu" for column in columns)
    if not are_integers or numpy.result_type(*columns).kind == "f":  # as of int64 with uint64
        return items.play(_rows_of(columns))
    batches = (
        numpy.stack([column[at : at + _BATCH] for column in columns], axis=1)
        for at in range(0, len(columns[0]), _BATCH)
    )
    return play_rows(
        items, (Rows(rows.tobytes(), rows.dtype.str, len(columns)) for rows in batches)
    )


def _rows_of(columns: Sequence[Any]) -> Iterator[tuple[Any, ...]]:
    for at in range(0, len(columns[0]), _BATCH):
        yield from zip(*(column[at : at + _BATCH].tolist() for column in columns), strict=True)
