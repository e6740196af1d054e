"""Answers that a Python program holds: sequences, strings and dicts, one for each move."""

from collections import deque
from collections.abc import Iterable, Iterator, Mapping
from itertools import chain
from operator import index
from typing import Any

from ..._text.integers import brief
from ...rules import Move
from ...solution import Solution
from ..lists.listing import Listing, Place
from ..replay.judge import Problem, not_a_move, quoted
from ..shapes.cells import shape_of_cells
from ..shapes.lexicon import Lexicon
from ..shapes.reduction import shape_of
from ..shapes.shape import Kind, Shape
from ..shapes.tables import Columns, columns_of
from ..shapes.wording import Wording, wording_of
from ..verdict import Verdict

_IN_ORDER = {2: Columns(None, 0, 1, named=2), 3: Columns(0, 1, 2, named=3)}
_NO_MOVE = Shape(Kind.TEXT)
_END = object()
_HUGE = 10**50  # as a disc or a peg, as good as any larger number
_REMEMBERED = 1 << 14


class Items:
    """Judges one list, whose items come in one or more batches."""

    def __init__(self, puzzle: Solution, lexicon: Lexicon, from_one: bool = False) -> None:
        self._puzzle, self._lexicon = puzzle, lexicon
        self._from_one = from_one  # whether discs and pegs count from 1, whatever the first move
        self.listing = Listing(puzzle, 0, b"")
        self._items: Iterator[Any] = iter(())
        self._ahead: deque[Any] = deque()
        self._wording: Wording | None = None
        self._known: dict[object, tuple[int, ...]] = {}

    def play(self, items: Iterable[Any]) -> bool:
        """Play items as far as the first problem. Return whether there was none."""
        self._items, replay = iter(items), self.listing.replay
        item = next(self._items, _END)
        while item is not _END:
            self._play_one(item)
            if replay.problem:
                return False
            item = self._ahead.popleft() if self._ahead else self._play_known(item)
        return True

    def judge(self, items: Iterable[Any]) -> Verdict:
        """Judge all the items. Plain rows of integers that solve the puzzle are never read."""
        items, replay = iter(items), self.listing.replay
        first = next(items, _END)
        if first is _END:
            return self.verdict()
        rest = [first]
        if not self._lexicon.labels and _is_row_of_integers(first) and not replay.board.play(rest):
            rest = replay.board.play(items)
            if not rest and replay.finished():
                return replay.verdict()
            self.listing.begin_play(self._shape(first), self._coming, self._lexicon)
        self.play(chain(rest, items))
        return self.verdict()

    def verdict(self) -> Verdict:
        """Judge the list, now that it has ended."""
        replay, player = self.listing.replay, self.listing.player
        verdict = replay.verdict()
        hint = player.hint() if player and not verdict else ""
        return replay.verdict(None, hint) if hint else verdict

    def _play_known(self, last: object) -> Any:
        """Play the items that need no reading, and return the next one that does."""
        board, player, known = self.listing.replay.board, self.listing.player, self._known
        roles = player and player.roles
        is_plain = roles and not (
            roles.lexicon.labels or roles.pegs_from_zero or roles.discs_from_zero
        )
        if is_plain and _is_row_of_integers(last):
            return next(iter(board.play(self._items)), _END)
        item = _END

        def moves() -> Iterator[tuple[int, ...] | None]:
            nonlocal item
            for item in self._items:
                try:
                    yield known.get(_key(item))
                except TypeError:
                    yield None

        return item if board.play(moves()) else _END

    def _play_one(self, item: Any) -> None:
        listing, shape = self.listing, self._shape(item)
        if shape.wording and listing.player is None:
            self._wording = wording_of(shape, self._coming(), self._lexicon)
        shape = (self._wording and self._wording.read(shape)) or shape
        text = item if isinstance(item, str) else _shown(item)
        if shape.kind is not Kind.MOVE or shape.several:
            listing.replay.stop(self._not_a_move(text))
            return
        player = listing.player
        if player is None:
            player = listing.begin_play(shape, self._coming, self._lexicon)
            if self._from_one:
                player.count_from_one()
        if listing.with_step(shape) is not shape:
            shape = listing.count_step(Place(0, b"", shape))
            if listing.replay.problem:
                listing.replay.problem = self._not_a_move(text)
                return
        move = player.play(shape, text, None, self._coming)
        if move and shape.number is None and len(self._known) < _REMEMBERED:
            try:
                self._known[_key(item)] = move
            except TypeError:
                pass  # It holds a list, which cannot be a key.

    def _not_a_move(self, text: str) -> Problem:
        return not_a_move(
            None,
            f"Item {self.listing.replay.board.made + 1:,}, {quoted(text)}, is not a move: give "
            "(disc, source, target) or (source, target), a dict of those, or one move in words.",
        )

    def _coming(self) -> Iterator[Shape]:
        place = 0
        while True:
            if place == len(self._ahead):
                if (item := next(self._items, _END)) is _END:
                    return
                self._ahead.append(item)
            shape = self._shape(self._ahead[place])
            yield (self._wording and self._wording.read(shape)) or shape
            place += 1

    def _shape(self, item: Any) -> Shape:
        if isinstance(item, str):
            is_one_line = "\n" not in item.strip()
            return shape_of(item + "\n", self._lexicon) if is_one_line else _NO_MOVE
        if isinstance(item, tuple) and columns_of(getattr(item, "_fields", ())).named:
            item = item._asdict()  # type: ignore[attr-defined]
        if isinstance(item, Mapping):
            values, columns = list(item.values()), columns_of(item)
        elif isinstance(item, bytes | bytearray):
            return _NO_MOVE
        else:
            try:
                columns = _IN_ORDER[len(item)]
                values = [item[place] for place in range(len(item))]
            except (TypeError, LookupError):
                return _NO_MOVE
        cells = [_cell(value) for value in values]
        if columns.parts and not any(isinstance(values[place], str) for place in columns.parts):
            # Integers need no reading, and a negative one is no peg rather than no move.
            disc, source, target = ["", *(cells[place] for place in columns.parts)][-3:]
            is_whole = all(cells[place] for place in columns.parts)
            return (
                Shape(Kind.MOVE, "", None, "cells", disc, source, target) if is_whole else _NO_MOVE
            )
        return shape_of_cells(cells, columns, self._lexicon) or _NO_MOVE


def _is_row_of_integers(item: Any) -> bool:
    return type(item) in (tuple, list, Move) and all(type(cell) is int for cell in item)


def _key(item: Any) -> object:
    """Return what tells an item from every other, as 1 from 1.0."""
    if type(item) is str:
        return item
    if type(item) is dict:
        return (dict, *item, *item.values(), *map(type, item.values()))
    if isinstance(item, tuple | list):
        return (type(item), *item, *map(type, item))
    raise TypeError


def _cell(value: object) -> str:
    """Spell an integer or a string as in a table; anything else is an empty cell."""
    if isinstance(value, str):
        return value
    try:
        return str(max(min(index(value), _HUGE), -_HUGE))  # type: ignore[arg-type]
    except TypeError:
        return ""


def _shown(item: Any) -> str:
    """Spell an item for a message. An integer may have too many digits for `repr`."""
    if isinstance(item, Mapping):
        return "{" + ", ".join(f"{key}: {_shown(value)}" for key, value in item.items()) + "}"
    if isinstance(item, tuple | list) or getattr(item, "ndim", 0) == 1:
        return "(" + ", ".join(map(_shown, item[:9])) + ")"
    return brief(index(item)) if not isinstance(item, str) and _cell(item) else repr(item)
