"""Fast paths that give objects and arrays straight to the kernel. They change no verdict.

The kernel stops at the first move that it does not accept. That move then takes the slow path,
which finds out what is wrong with it.
"""

from collections.abc import Iterator
from functools import lru_cache
from sys import getsizeof
from typing import Any

from ... import _kernel
from ..._text.npy import row_struct
from ..records.kinds import MoveRecord
from ..records.lexicon import Lexicon
from ..records.wording import Wording
from ..replay.player import Player
from ..replay.referee import is_at_goal, new_board, solved_verdict
from ..replay.roles import Question, Roles
from ..verdict import Verdict
from .conversion import Parsed, parse

SHORT_LIST = 1024  # items

_MOST_CACHED = 1 << 12  # items in one cache
_LARGEST_CACHED = 1000  # bytes in an item
_PARSED: dict[tuple[object, Lexicon], Parsed] = {}
_LARGEST_PEG_NUMBER = 1 << 16  # A peg with a larger number as its label takes the slow path.
_LONGEST_PEG_NUMBER = 8  # digits


def plain_solution(items: list[Any], question: Question) -> Verdict | None:
    """Judge a short list that solves the puzzle with unnumbered moves, or else return None.

    Finding out its roles is most of what a short list costs, and such a list has the usual ones.
    """
    if question.numbered:
        return None
    cache = ItemCache(question.usual_roles(), wording=None, are_plain=True)
    board = new_board(question.puzzle)
    for item in cache.play_or_yield(board, iter(items)):
        record = parsed(item, question.lexicon).record
        if not isinstance(record, MoveRecord) or not record.is_unnumbered():
            return None
        move = cache.add(item, record)
        refused = board.play([move])
        if refused:
            return None
    if not is_at_goal(board, question.puzzle):
        return None
    return solved_verdict(question.puzzle, board.made, lines=None)


class ItemCache:
    """The move of each item that has been parsed, in any answer with the same roles and wording."""

    def __init__(self, roles: Roles, wording: Wording | None, are_plain: bool = False) -> None:
        """`are_plain` selects a separate cache, for items with no number that could be a step."""
        self._roles = roles
        self._moves = _moves_by_item(roles, wording, are_plain)
        self._takes_integers = roles.is_usual() and not roles.lexicon.labels

    def play_or_yield(self, board: Any, items: Iterator[Any]) -> Iterator[Any]:
        """Play the items that need no parsing, and yield each of the others."""
        while refused := board.play_items(items, self._moves, self._takes_integers):
            yield refused[0]

    def add(self, item: Any, record: MoveRecord) -> tuple[int, ...]:
        """Cache an unnumbered item, and return its move."""
        move = self._roles.move_of(record)
        key = _kernel.kernel.key_of_item(item)
        if key is not None:
            _store(self._moves, key, move, size=_size_of(key))
        return move


@lru_cache(maxsize=16)
def _moves_by_item(*context: object) -> dict[object, tuple[int, ...]]:
    """Return the one dict that all callers with this context share."""
    return {}


def parsed(item: Any, lexicon: Lexicon) -> Parsed:
    """Return `conversion.parse(item, lexicon)`, from a cache that all answers share."""
    key = _kernel.kernel.key_of_item(item)
    if key is None:
        return parse(item, lexicon)
    result = _PARSED.get((key, lexicon))
    if result is None:
        result = parse(item, lexicon)
        _store(_PARSED, (key, lexicon), result, size=_size_of(key))
    return result


def _size_of(key: Any) -> int:
    """Return the bytes that the strings and the numbers in an item's key take."""
    cells = key if isinstance(key, tuple) else [key]
    return sum(
        getsizeof(cell) for cell in cells if cell is not dict
    )  # That type marks a dict's key.


def _store(cache: dict[Any, Any], key: object, value: object, size: int) -> None:
    if size > _LARGEST_CACHED:
        return
    if len(cache) >= _MOST_CACHED:
        cache.clear()
    cache[key] = value


def play_integer_rows(player: Player, rows: bytes, dtype: str, columns: int) -> int:
    """Play little-endian rows of a type such as "<u2". Return how many the board accepted."""
    roles = player.roles
    if roles is None:
        return 0
    layout = row_struct(dtype, columns)
    end = player.referee.board.play_rows(
        rows,
        at=0,
        width=layout.size // columns,
        columns=columns,
        is_signed="i" in dtype,
        pegs=_pegs_by_number(roles.lexicon, roles.pegs_from_zero),
        disc_shift=1 if roles.discs_from_zero else 0,
    )
    return end // layout.size


@lru_cache(maxsize=16)
def _pegs_by_number(lexicon: Lexicon, from_zero: bool) -> bytes:
    """Return a table of the peg that each small number names."""
    labels = [label for label in lexicon.labels or () if len(label) <= _LONGEST_PEG_NUMBER]
    numbers = [int(label) for label in labels if label.isdecimal()]
    largest = min(max(numbers, default=lexicon.pegs), _LARGEST_PEG_NUMBER)
    return bytes(lexicon.peg(str(number), from_zero) for number in range(largest + 1))
