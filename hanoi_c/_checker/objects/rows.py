"""Finds the parts of a move in one Python object, and turns it into a record or a quotation."""

import re
from collections.abc import Mapping, Sequence
from functools import lru_cache
from numbers import Number
from operator import index
from typing import Any, NamedTuple

from ..._basics import Move
from ..._text.integers import Whole, brief
from ..records.cells import have_no_move, move_in_cells
from ..records.classify import records_in
from ..records.headers import header_of, names_a_part
from ..records.kinds import BY_ORDER, Header, Record
from ..records.lexicon import Lexicon

_HEADER_BY_LENGTH = {
    2: Header(source=0, target=1, is_by_order=True),
    3: Header(disc=0, source=1, target=2, is_by_order=True),
}
# What pandas calls its index in tuples, records, SQL, a CSV file that was read back, and Arrow.
_INDEX = re.compile(r"[Ii]ndex|level_[0-9]+|Unnamed: 0|__index_level_[0-9]+__")
_RENAMED = re.compile("_[0-9]+")  # how a named tuple renames a field such as "from"
_LEVELS = re.compile(r"\( ('[^']*',[ ])+ '[^']*' \)", re.VERBOSE)  # a tuple of names, in Arrow
_NOT_ROWS = str, bytes, bytearray, set, frozenset  # b"\x01\x03" would pass as two numbers.
_PARTS = "step", "disc", "source", "target"
_MOST_SHOWN = 9  # values of a sequence
_EXACT_TYPES = {int, str, type(None)}  # 1.0 and True equal 1 as keys, but are no pegs.
_MOST_CACHED = 1 << 12  # items
_LONGEST_CACHED = 200  # bytes in an item's quotation
_PARSED: dict[object, tuple[Record | None, bytes]] = {}


class Layout(NamedTuple):
    """Where some rows have the parts of their moves. The header's column i is `row[keys[i]]`."""

    header: Header
    keys: tuple[Any, ...]
    names: tuple[Any, ...]  # of those columns

    def item_of(self, values: list[Any]) -> Any:
        """Return a row of a table as the tuple or the dict that means the same."""
        if self.header.is_by_order:
            return tuple(values)
        return dict(zip(self.names, values, strict=True))


class Shape(NamedTuple):
    """All that decides an item's layout."""

    names: tuple[Any, ...]  # None for each value that has no name
    kind: type = tuple


def shape_of(item: Any) -> Shape:
    """Return an item's shape."""
    return Shape(names_of(item), type(item))


def names_of(item: Any) -> tuple[Any, ...]:
    """Return the name of each of an item's values. An item that is not a row has none."""
    try:
        if hasattr(item, "keys"):  # a dict, a row of pandas, or a sqlite3.Row
            return tuple(item.keys())
        if isinstance(item, _NOT_ROWS):
            return ()
        names = getattr(item, "_fields", None) or getattr(getattr(item, "dtype", 0), "names", None)
        if names:
            return tuple(names)
        return (None,) * len(item) if len(item) in _HEADER_BY_LENGTH else ()
    except TypeError:
        return ()


@lru_cache(maxsize=64)
def layout_of(shape: Shape) -> Layout | None:
    """Return where the parts of a move are, by their names or else by their order."""
    positions = [position for position, name in enumerate(shape.names) if not is_index(name)]
    names = [shape.names[position] for position in positions]
    header = _header_for(names, issubclass(shape.kind, Mapping))
    if not header.has_move():
        return None
    columns = header.known_columns()
    is_keyed = hasattr(shape.kind, "keys") and not issubclass(shape.kind, Sequence)
    keys = tuple(names[column] if is_keyed else positions[column] for column in columns)
    return Layout(header.with_only_known_columns(), keys, tuple(names[at] for at in columns))


def is_index(name: object) -> bool:
    """Return whether a column or a field only labels the rows."""
    return isinstance(name, str) and bool(_INDEX.fullmatch(name))


def _header_for(names: list[Any], is_mapping: bool) -> Header:
    by_order = _HEADER_BY_LENGTH.get(len(names), Header())
    levels = [_levels_of(name) for name in names]
    if not is_mapping and not any(map(names_a_part, levels)):
        return by_order
    by_name = header_of(map(_one_name, levels))
    if not any(_RENAMED.fullmatch(level) for name in levels for level in name):
        return by_name
    if all(getattr(by_name, part) in (None, getattr(by_order, part)) for part in _PARTS):
        return by_order  # (disc, _1, to), where pandas has renamed "from"
    # A renamed field may be the disc, so the row is refused unless another field is.
    return Header() if by_name.disc is None else by_name


def _levels_of(name: object) -> list[str]:
    """Return the names of a column, of which pandas allows several levels."""
    if isinstance(name, str) and _LEVELS.fullmatch(name):
        name = tuple(name.split("'")[1::2])
    levels = name if isinstance(name, tuple) else [name]
    return [level for level in levels if isinstance(level, str) and level]


def _one_name(levels: list[str]) -> str:
    """Return "from peg" for ("from", "peg"), but "from" for ("move", "from")."""
    joined = " ".join(levels)
    return levels[-1] if levels and not names_a_part([joined]) else joined


def parsed(item: Any, lexicon: Lexicon, takes_floats: bool) -> tuple[Record | None, bytes]:
    """Return an item's record and its quotation. A cache keeps short answers quick."""
    key = _key_of(item, lexicon)
    result = _PARSED.get(key)
    if result is None:
        result = record_of(item, lexicon, takes_floats), _quotation_of(item)
        if len(_PARSED) >= _MOST_CACHED:
            _PARSED.clear()
        if key and result[0] and len(result[1]) <= _LONGEST_CACHED:
            _PARSED[key] = result
    return result


def _key_of(item: Any, lexicon: Lexicon) -> object:
    """Return a key that only items with the same meaning share, or None."""
    kind = type(item)
    if kind is str:
        return lexicon, item
    if kind not in (tuple, list, dict, Move) or len(item) > _MOST_SHOWN:
        return None
    parts = [*item, *item.values()] if kind is dict else item
    return (lexicon, kind, *parts) if _EXACT_TYPES.issuperset(map(type, parts)) else None


def record_of(item: Any, lexicon: Lexicon, takes_floats: bool) -> Record | None:
    """Return the one record that an item is, if it is one."""
    if isinstance(item, str):
        text = item.strip()
        record, *others = records_in(text, lexicon, None)
        return None if others or "\n" in text else record  # "A->B, B->C" is two moves.
    header, values = _parts_of(item)
    move = move_in_cells([as_cell(value, takes_floats) for value in values], header, lexicon)
    return move._replace(spelling=BY_ORDER) if move and header.is_by_order else move


def is_start_row(item: Any) -> bool:
    """Rule 3: return whether an item has dashes, or nothing, in place of a move."""
    header, values = _parts_of(item)
    cells = [as_cell(value, takes_floats=True) for value in values]
    if not header.has_move() or not have_no_move(cells, header):
        return False
    # Nulls alone could be a move that was lost.
    has_dash = any(isinstance(value, str) for value in values)
    return has_dash or (header.step is not None and cells[header.step] == "0")


def _parts_of(item: Any) -> tuple[Header, list[Any]]:
    """Return an item's header and its values. Both are empty if it has no parts of a move."""
    try:
        layout = layout_of(shape_of(item))
        if layout is not None:
            return layout.header, [item[key] for key in layout.keys]
    except (TypeError, LookupError):
        pass
    return Header(), []


def as_cell(value: Any, takes_floats: bool = False) -> str:
    """Spell a string or a whole number as a cell of a table. Anything else is an empty cell."""
    if isinstance(value, str):
        return value
    if isinstance(value, bool):
        return ""
    if isinstance(value, float):
        return str(int(value)) if takes_floats and value.is_integer() else ""
    try:
        return str(Whole(index(value)))
    except TypeError:
        return _whole_decimal(value) if isinstance(value, Number) else ""


def _whole_decimal(value: Number) -> str:
    """Spell a `Decimal` such as a database gives for a wide integer."""
    from decimal import Decimal

    is_whole = isinstance(value, Decimal) and value.as_tuple().exponent == 0
    return str(value) if is_whole else ""


def _quotation_of(item: Any) -> bytes:
    """Spell an item for a message."""
    try:
        text = _shown(item)
    except (ValueError, TypeError, LookupError, RecursionError):  # as from {10**5000}
        text = f"a {type(item).__name__}"
    return text.encode(errors="replace")


def _shown(item: Any) -> str:
    """`repr` fails on an integer with thousands of digits."""
    if isinstance(item, str):
        return item
    if isinstance(item, int) and not isinstance(item, bool):
        return brief(item)
    if hasattr(item, "keys"):
        fields = (f"{key}: {_shown(item[key])}" for key in item.keys())  # noqa: SIM118
        return "{" + ", ".join(fields) + "}"
    if isinstance(item, tuple | list) or getattr(item, "ndim", 0) == 1:
        values = [_shown(value) for value in item[:_MOST_SHOWN]]
        if len(item) > _MOST_SHOWN:
            values.append("...")
        return "(" + ", ".join(values) + ")"
    return as_cell(item) or repr(item)
