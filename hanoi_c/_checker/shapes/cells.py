"""The shape of a table's row, and of an object with a move's keys."""

import re
from collections.abc import Sequence

from . import prose, tables
from .lexicon import Lexicon
from .moves import hides_move, leads_of, spelled
from .notation import compiled
from .plain import bare
from .shape import Kind, Shape
from .tables import Columns, Table

_OBJECT = re.compile(tables.OBJECT, re.VERBOSE)
_CELL = compiled(
    r"""
    (?: (?: <disc_noun> | <peg_noun> ) (?: [ _] | (?=[0-9]) ) )?    # Peg A, disk1
    (?P<value> \w+ )
    (?: ,0++ (?: e\+00 )? | \. )?                                   # a decimal comma, a full stop
    (?: ~ (?: \# | // ) .* )?
    """
)
_SIZE = compiled("<size>")


def shape_of_cells(cells: Sequence[str], columns: Columns, lexicon: Lexicon) -> Shape | None:
    """Return the move in the cells of a row or the values of an object, if there is one."""
    whole = None if columns.move is None else spelled(bare(cells[columns.move][:200]), lexicon)
    if whole and not whole.several and not _names_pegs(cells, columns, lexicon):
        disc = "" if columns.disc is None else _value_in(cells[columns.disc], lexicon)
        if disc.isdecimal() and whole.disc not in ("", disc):
            return None
        move, disc = whole._replace(spelling="cells", may_be_step=False), disc or whole.disc
    elif columns.parts:
        values = [_value_in(cells[place], lexicon) for place in columns.parts]
        disc, source, target = ["", *values][-3:]
        if not all(values) or (source.isdecimal() != target.isdecimal() and not lexicon.labels):
            return None
        move = Shape(Kind.MOVE, spelling="cells", source=source, target=target)
    else:
        return None
    if _SIZE.fullmatch(disc):
        move = move._replace(size=disc.lower())
    elif disc.isdecimal():
        move = move._replace(disc=disc)
    elif disc:
        return None
    others = [place for place in range(len(cells)) if place not in (*columns.parts, columns.disc)]
    for place in others if columns.step is None else [columns.step]:
        if (number := _value_in(cells[place], lexicon)).isdecimal():
            marker = "step" if place == columns.step else ""
            return move._replace(marker=marker, number=int(number))
    return move


def _names_pegs(cells: Sequence[str], columns: Columns, lexicon: Lexicon) -> bool:
    """Return whether the source and the target are pegs, rather than the discs on them."""
    pegs = [_value_in(cells[place], lexicon) for place in columns.parts[-2:]]
    is_bare = not any("[" in cells[place] for place in columns.parts)
    return bool(pegs) and is_bare and not columns.spare and all(map(lexicon.may_be_peg, pegs))


def _value_in(cell: str, lexicon: Lexicon) -> str:
    if cell.isdecimal() and len(cell) < 99:
        return cell
    words = bare(cell[:200])
    if len(words) > 99:
        return ""
    if lexicon.labels and lexicon.peg(words):
        return words
    match = _CELL.fullmatch(words)
    return match["value"] if match else ""


def row_shape(text: str, lexicon: Lexicon, table: Table) -> Shape | None:
    """Return the move in a row of a table, if it is one."""
    cells = table.cells_of(text)
    if cells is None or prose.COMMENT.match(text.lstrip()):
        return None
    move = shape_of_cells(cells, table.columns, lexicon)
    if move and not (move.disc or lexicon.may_be_peg(move.source)) and tables.table_under(text):
        return None  # The header has come again.
    if move and len(move.source) > 1 and table.delimiter == " " and not move.disc:
        return move if lexicon.may_be_peg(move.source) else None  # It may be any three words.
    return move


def is_row(text: str, table: Table) -> bool:
    """Return whether a line is as wide as the header, and has a number where a move should be."""
    cells = table.cells_of(text)
    if cells is None or table.delimiter == " " or text.count(table.delimiter) < table.width - 1:
        return False
    parts = [cells[place].strip() for place in table.columns.parts]
    values = [part for part in parts if re.fullmatch(r"\W*\w\W*|[-0-9., ]+", part)]
    return len(values) >= 2 or (all(parts) and any(re.search("[0-9]", part) for part in parts))


def row_out_of_place(move: Shape, table: Table) -> Shape:
    """Read a bare row that does not fit its header, if the header changes nothing anyway."""
    cells = 3 if move.disc else 2
    if table.columns.parts == list(range(cells)) and table.width == cells:
        return move
    return Shape(Kind.HALF if cells < table.width else Kind.BROKEN)


def object_shape(text: str, lexicon: Lexicon) -> Shape | None:
    """Read an object that is a move, or that has a move's keys."""
    start = text.find("{") if "{" in text else text.lower().find("move(")
    found = _OBJECT.match(text, start) if start >= 0 else None
    if found is None:
        return None
    before, after = bare(text[:start]), bare(text[found.end() :])
    lead = leads_of(before)[-1]
    keys, values = tables.fields_of(found[0])
    if before[lead.end :].strip("[ ") or any(map(_names_a_list, keys)):
        return None
    columns = tables.columns_of(keys)
    move = shape_of_cells(values, columns, lexicon)
    if move is None or not all(map(lexicon.value.fullmatch, (move.source, move.target))):
        has_values = any(re.search(r"\b\w\b", value) for value in values)
        return Shape(Kind.BROKEN) if columns.named >= 2 and has_values else None
    if lead.number is not None:
        move = move._replace(marker=lead.marker, number=lead.number)
    return move._replace(spelling="object", several=hides_move(after, lexicon) or "{" in after)


def _names_a_list(key: str) -> bool:
    return key.strip("\"'").lower() in ("moves", "steps", "solution", "answer", "sequence")
