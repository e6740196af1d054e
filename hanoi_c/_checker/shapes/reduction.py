"""From one record to its shape. All in this folder is a pure function of its arguments."""

import re

from . import prose, tables
from .cells import is_row, object_shape, row_out_of_place, row_shape
from .lexicon import Lexicon
from .moves import bullet_of, spelled
from .plain import bare, unstyled
from .shape import LONGEST_MOVE, Kind, Shape
from .tables import Table
from .texts import shape_of_text

_FIRST_POSITION = re.compile(r"(?i)\| ?(?:0|start|initial) ?\| ?(?:[-|\[]|start|init)")  # | 0 | - |
_STEP_HEADING = re.compile(r"(?i)#{2,6} (?=(?:step|move) ?[0-9]+[:.].{3,200}$)")


def shape_of(record: str, lexicon: Lexicon, table: Table | None = None) -> Shape:
    """Return the shape of a line, or of a piece of one."""
    text = unstyled(record)
    if not text.strip():
        return Shape(Kind.BLANK)
    if table and (row := row_shape(text, lexicon, table)):
        return row
    if ("{" in text or "=" in text) and (fields := object_shape(text, lexicon)):
        return fields
    if prose.FENCE_OR_RULE.fullmatch(text):
        return Shape(Kind.FENCE)
    words = bare(text)
    if count := _count(text, words, lexicon):
        return count
    if prose.FIELDS.fullmatch(text):
        return _fields_of_wrapper(text, words)
    if words.startswith("[") and prose.POSITIONS.fullmatch(words):
        return Shape(Kind.TEXT, describes=True)
    if (title := _STEP_HEADING.match(words)) and (move := spelled(words[title.end() :], lexicon)):
        return move._replace(heading=True)
    if len(words) <= LONGEST_MOVE and (move := spelled(words, lexicon)):
        if table and table.columns.named >= 2 and move.spelling.startswith("row"):
            return row_out_of_place(move, table)
        return move._replace(marker=bullet_of(text)) if move.number is None else move
    if heads := tables.table_under(text):
        return Shape(Kind.HEADER, table=heads)
    if (
        table
        and _FIRST_POSITION.match(words)
        and not lexicon.two_pegs.search(prose.POSITIONS.sub("", words))
    ):
        return Shape(Kind.TEXT, describes=True)
    shape = shape_of_text(text, words, lexicon)
    if table and shape.kind is Kind.TEXT and is_row(text, table):
        return Shape(Kind.BROKEN)
    return shape


def shape_of_item(record: str, lexicon: Lexicon, table: Table | None = None) -> Shape:
    """Return the shape of an item in a list's brackets, where nothing is a mere remark."""
    inside = unstyled(record).strip()[1:-1]
    if table and (row := row_shape(inside, lexicon, table)):
        return row
    shape = shape_of(record, lexicon)
    if shape.kind is Kind.MOVE and table:
        return Shape(Kind.BROKEN)
    if shape.kind in (Kind.MOVE, Kind.HALF):
        return shape
    if (heads := tables.table_under(inside)) and heads.columns.parts:
        return Shape(Kind.HEADER, table=heads)
    values = re.findall(r"""\b[0-9]+\b|\b[A-Z]\b|["']\w+["']""", inside)
    kind = Kind.BROKEN if len(values) >= 2 or shape.kind is Kind.BROKEN else Kind.MENTION
    return Shape(kind, wording=shape.wording, values=shape.values)


def _fields_of_wrapper(text: str, words: str) -> Shape:
    ends_line = text.endswith(("\n", "\r"))
    if words.startswith("{") and "}" not in words and not words.endswith(":"):
        return Shape(Kind.HALF)
    return Shape(Kind.TEXT, mark=prose.mark_in(words, ends_line), describes=True)


def _count(text: str, words: str, lexicon: Lexicon) -> Shape | None:
    """Read a number that stands alone. Its value is given only if it is in plain digits."""
    count = prose.COUNT.fullmatch(words)
    if count is None:
        return None
    if count["grouped"] and (lexicon.labels or lexicon.pegs >= 100) and ",0" not in words:
        return None  # 1,100,200 is a move, where there are such pegs.
    plain = count["plain"] and not re.search(r"[0-9](?:\.[0-9]|[eE])", text)
    return Shape(Kind.COUNT, values=(count["plain"],) if plain else ())
