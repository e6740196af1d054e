"""Turns one Python object into a record, or into text for a message."""

import re
from collections.abc import Mapping
from operator import index
from typing import Any, NamedTuple

from ..._text.integers import Whole, brief
from ..records.cells import have_no_move, move_in_cells
from ..records.classify import records_in
from ..records.headers import header_of, names_a_part
from ..records.kinds import BY_ORDER, Header, Record
from ..records.lexicon import Lexicon
from .columns import is_index

HEADER_BY_LENGTH = {
    2: Header(source=0, target=1, is_by_order=True),
    3: Header(disc=0, source=1, target=2, is_by_order=True),
}
_RENAMED = re.compile("_[0-9]+")  # how a named tuple renames a field such as "from"
_MOST_SHOWN = 9  # values of a sequence


class Parsed(NamedTuple):
    """What an item is, and how a message quotes it."""

    record: Record | None
    text: bytes


def parse(item: Any, lexicon: Lexicon) -> Parsed:
    """Convert an item."""
    try:
        text = _shown(item)
    except (ValueError, TypeError, RecursionError):  # {10**5000}, or a list that contains itself
        text = f"a {type(item).__name__}"
    return Parsed(_record_of(item, lexicon), text.encode(errors="replace"))


def _record_of(item: Any, lexicon: Lexicon) -> Record | None:
    """Return the one record that an item is, if it is one."""
    if isinstance(item, str):
        return _record_of_string(item.strip(), lexicon)
    header, values = _as_row(item)
    move = move_in_cells([_cell(value) for value in values], header, lexicon)
    if move and header.is_by_order:
        return move._replace(spelling=BY_ORDER)
    return move


def _as_row(item: Any) -> tuple[Header, list[Any]]:
    """Return an item's values, and where they have the parts of a move. Both may be empty."""
    if isinstance(item, str | bytes | bytearray):
        return Header(), []  # b"\x01\x03" would pass as a sequence of two numbers.
    try:
        names, values = _fields_of(item)
    except (TypeError, LookupError):
        return Header(), []
    return _header_for(item, names, len(values)), values


def _fields_of(item: Any) -> tuple[list[Any], list[Any]]:
    """Return the names of an item's values, if they have any, and the values."""
    if isinstance(item, Mapping):
        return list(item), list(item.values())
    if hasattr(item, "keys"):  # sqlite3.Row, or a row of pandas
        return list(item.keys()), list(item)
    names = getattr(item, "_fields", None) or getattr(getattr(item, "dtype", None), "names", None)
    if names:
        start = 1 if is_index(names[0]) else 0
        return list(names[start:]), [item[position] for position in range(start, len(names))]
    if len(item) not in HEADER_BY_LENGTH:
        return [], []  # It is no move, and may be huge.
    return [], [item[position] for position in range(len(item))]


def _header_for(item: Any, names: list[Any], size: int) -> Header:
    """Return where an item has the parts of its move: by their names, or else by their order."""
    by_order = HEADER_BY_LENGTH.get(size, Header())
    if not isinstance(item, Mapping) and not names_a_part(names):
        return by_order
    by_name = header_of(names)
    if isinstance(item, tuple) and _names_agree(by_name, by_order):
        return by_order  # (disc, _1, to), where pandas has renamed "from"
    if by_name.disc is None and _renamed_fields(item):
        return Header()  # One of those may be "Disc number", which must not be ignored.
    return by_name


def _names_agree(by_name: Header, by_order: Header) -> bool:
    """Return whether some parts have names, and each of those is at its usual place."""
    places = zip(by_name[:4], by_order[:4], strict=True)
    return bool(by_name.known_columns()) and all(named in (None, usual) for named, usual in places)


def _renamed_fields(item: Any) -> list[str]:
    return [name for name in getattr(item, "_fields", ()) if _RENAMED.fullmatch(str(name))]


def is_start_row(item: Any) -> bool:
    """Rule 3: return whether an item has dashes, or nothing, in place of a move."""
    header, values = _as_row(item)
    cells = [_cell(value) for value in values]
    if not header.has_move() or not have_no_move(cells, header):
        return False
    # Nulls alone could be a move that was lost.
    has_dash = any(isinstance(values[column], str) for column in header.known_columns())
    return has_dash or (header.step is not None and cells[header.step] == "0")


def _record_of_string(text: str, lexicon: Lexicon) -> Record | None:
    record, *others = records_in(text, lexicon, None)
    if others or "\n" in text:
        return None  # "A->B, B->C" is two moves.
    return record


def _cell(value: Any) -> str:
    """Spell an integer or a string as a cell of a table. Anything else is an empty cell."""
    if isinstance(value, str):
        return value
    if isinstance(value, bool):
        return ""
    try:
        return str(Whole(index(value)))
    except TypeError:
        return ""


def _shown(item: Any) -> str:
    """Spell an item for a message. `repr` fails on an integer with thousands of digits."""
    if isinstance(item, str):
        return item
    if hasattr(item, "keys"):
        fields = (f"{key}: {_shown(item[key])}" for key in item.keys())  # noqa: SIM118
        return "{" + ", ".join(fields) + "}"
    if isinstance(item, tuple | list) or getattr(item, "ndim", 0) == 1:
        values = [_shown(value) for value in item[:_MOST_SHOWN]]
        if len(item) > _MOST_SHOWN:
            values.append("...")
        return "(" + ", ".join(values) + ")"
    if isinstance(item, bool):
        return repr(item)
    try:
        return brief(index(item))
    except TypeError:
        return repr(item)
