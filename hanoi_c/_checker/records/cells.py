"""Rule 4: reads a move whose parts have names: a row of a table, or an object with keys."""

from collections.abc import Sequence

from .headers import cells_of, header_of, is_moves_key
from .kinds import CELLS, Header, MoveRecord
from .lexicon import Lexicon
from .moves import after_markers, spelled_move
from .patterns import compiled
from .plain import LONGEST_NUMBER, bare, unstyled, whole_number

_STRING = r"""(?: " (?> [^"\\]++ | \\. )*+ " | (?<!\w) ' [^'\n]*+ ' )"""
# The json module is of no use here, since it refuses Python's own spelling of a dict.
OBJECT = rf"""
      \{{ (?> [^{{}}"]++ | {_STRING} | \{{ [^{{}}]*+ \}} )*+ \}}    # {{"disc": 1, ...}}
    | Move\( \w++ = [^()\n]*+ \)                                    # Move(disc=1, ...)
"""
_OBJECT_ON_LINE = compiled(
    rf"""
    (?P<before> [^{{]{{0,40}}? ) (?P<object> {OBJECT} )
    [\s,.;]*+ (?: (?: \# | // ) .* \s* )?                           # a comma, a comment
    """
)
_FIELD = compiled(
    rf"""
    (?P<key> {_STRING} | \w++ )
    (?: \s*+ [:=] \s*+
        (?P<value> {_STRING} | \{{ [^{{}}]*+ \}} | \[ [^\[\]]*+ \] | [^,}})\n\r]*+ ) )?
    """
)
_CELL = compiled(
    r"""
    (?: (?: <disc_noun> | <peg_noun> ) (?: [ _] | (?=[0-9]) ) )?    # Peg A, disk1
    (?P<value> -?\w{1,99}+ ) [0-9]*+                              # 99 digits are too many already
    (?: ,0++ (?: e\+00 )? | \. )?                                   # a decimal comma, a full stop
    (?: ~ (?: \# | // ) .* )?                                       # a comment
    """
)
_STEP = compiled(
    rf"(?: (?: step | move ) ~ )? (?P<number> <thousands> | [0-9]{{1,{LONGEST_NUMBER}}} ) \.?"
)
SIZE = compiled("<size>")
_NUMBER = compiled("-?[0-9]++")


def move_in_row(row: str, header: Header, lexicon: Lexicon) -> MoveRecord | None:
    """Return the move in a row of a table."""
    cells = cells_of(row, header.delimiter)
    surplus = " ".join(cells[header.width :]).strip(" \t.")
    if surplus and not surplus.startswith(("#", "/")):
        return None  # Only a comment may follow the last column.
    missing = [""] * (header.width - len(cells))
    return move_in_cells(cells + missing, header, lexicon)


def is_row_without_move(row: str, header: Header) -> bool:
    """Return whether a row of a table is complete, but `have_no_move` holds for its cells."""
    cells = cells_of(row, header.delimiter)
    return len(cells) == header.width and have_no_move(cells, header)


def have_no_move(cells: Sequence[str], header: Header) -> bool:
    """Return whether some cells have dashes, or nothing, in each column of a move."""
    columns = header.move_columns()
    if not header.has_both_pegs():
        columns += header.moves[-1:]  # An earlier column "Move" holds the steps.
    return not any(bare(unstyled(cells[column])).strip("- ") for column in columns)


def move_in_object(line: str, lexicon: Lexicon) -> MoveRecord | None:
    """Return the move on a line such as `12. {"from": "A", "to": "C"},`."""
    if "{" not in line and "=" not in line:
        return None
    found = _OBJECT_ON_LINE.fullmatch(line)
    if found is None:
        return None
    before = bare(found["before"])
    start = after_markers(before, lexicon)
    if start.at < len(before):
        return None  # Only a marker may come before the object.
    move = _move_in_fields(found["object"], lexicon)
    if move and start.step is not None:
        return move._replace(step=start.step)
    return move


def _move_in_fields(text: str, lexicon: Lexicon) -> MoveRecord | None:
    keys = []
    values = []
    for key, value in _FIELD.findall(text):
        if value:
            keys.append(key.strip("\"'"))
            values.append(value)
    if any(map(is_moves_key, keys)):
        return None  # {"from": "A", "to": "C", "moves": ...} is a whole answer.
    return move_in_cells(values, header_of(keys), lexicon)


def move_in_cells(cells: Sequence[str], header: Header, lexicon: Lexicon) -> MoveRecord | None:
    """Return the move in the cells of a row, or in the values of an object.

    Every part that the header names must be readable.
    """
    move = _pegs_from(cells, header, lexicon)
    if move and header.disc is not None:
        move = _with_disc(move, value_of(cells[header.disc], lexicon))
    if move and header.step is not None:
        move = _with_step(move, cells[header.step])
    if move and header.possible_discs:
        values = (value_of(cells[column], lexicon) for column in header.possible_discs)
        move = move._replace(possible_discs=tuple(values))
    return move


def _pegs_from(cells: Sequence[str], header: Header, lexicon: Lexicon) -> MoveRecord | None:
    """Read the cell that holds a whole move, or else the cells of the source and the target."""
    source = "" if header.source is None else value_of(cells[header.source], lexicon)
    target = "" if header.target is None else value_of(cells[header.target], lexicon)
    spelled = {spelled_move(bare(cells[column]), lexicon) for column in header.moves}
    whole_moves = [move for move in spelled if move]
    if not whole_moves:
        return MoveRecord(CELLS, source, target) if _are_pegs(source, target, lexicon) else None
    whole, *others = whole_moves
    if others:
        return None  # Two cells hold different moves.
    if _differ(source, whole.source, lexicon) or _differ(target, whole.target, lexicon):
        return None  # {"from": "A", "to": "B", "move": "A -> C"}
    return MoveRecord(CELLS, whole.source, whole.target, disc=whole.disc, size=whole.size)


def _are_pegs(source: str, target: str, lexicon: Lexicon) -> bool:
    return bool(source and target) and lexicon.may_be_pair(source, target)


def _differ(in_cell: str, in_move: str, lexicon: Lexicon) -> bool:
    return bool(in_cell) and lexicon.peg(in_cell) != lexicon.peg(in_move)


def _with_disc(move: MoveRecord, disc: str) -> MoveRecord | None:
    if SIZE.fullmatch(disc):
        return move._replace(size=disc.lower())
    if _NUMBER.fullmatch(disc) and (not move.disc or int(move.disc) == int(disc)):
        return move._replace(disc=disc)
    return None


def _with_step(move: MoveRecord, cell: str) -> MoveRecord | None:
    step = _STEP.fullmatch(bare(cell))
    if step is None:
        return None
    return move._replace(step=whole_number(step["number"]))


def value_of(cell: str, lexicon: Lexicon) -> str:
    """Return the "A" of a cell such as "**Peg A**", or "" if the cell has no single value."""
    words = cell if cell.isalnum() else bare(cell)
    if lexicon.labels and lexicon.peg(words):
        return words  # The label "peg1" keeps its "peg".
    found = _CELL.fullmatch(words)
    return found["value"] if found else ""
