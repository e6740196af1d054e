"""Rule 4: finds the parts of a move among the names of columns or keys."""

import csv
import re
from collections.abc import Iterable
from functools import lru_cache

from .kinds import Header
from .patterns import compiled

_LONGEST_NAME = 60  # characters that are looked at
# This sees only the letters of a name, so "From Peg" and "from_peg" are both "frompeg".
_PART = compiled(
    r"""
      (?P<source> <peg_noun>? (?: source | src | from | start | origin ) <peg_noun>? (?:id|index)? )
    | (?P<target> <peg_noun>? (?: target | tgt | to | dest | destination | dst | end )
                  <peg_noun>? (?:id|index)? )
    | (?P<disc> d | size
              | (?: the | which | top | moved? | moving )?              # not disk_count or max_disk
                (?: <disc_noun> | disco | piece )
                (?: id | index | idx | no | nr | num | number | size | name | label
                  | (?:being)? moved | to move )? )
    | (?P<step> step (?: no | num | number )? | move (?: no | num | number ) )
    | (?P<move> move | action | from to | direction )
    """
)
_MENTIONS_DISCS = compiled(r"dis[ck] | (?<![a-z]) (?: <disc_noun> | piece )")
_DELIMITERS = ",;\t|"
# A header has a delimiter, and starts with neither a number nor a bracket.
_MAY_BE_HEADER = compiled(r"(?! \W*+ [0-9] | \s*+ [\[{] ) .*? [,;\t|]")


def header_of(names: Iterable[object]) -> Header:
    """Return which of some names are parts of a move.

    If the disc, the source or the target has two names, or "Move" comes twice, the header is empty.
    """
    texts = [_text_of(name) for name in names]
    parts = [_part_named(text) for text in texts]
    moves = [index for index, part in enumerate(parts) if part == "move"]
    if any(parts.count(part) > 1 for part in ("disc", "source", "target")):
        return Header()
    if len({texts[index] for index in moves}) < len(moves):
        return Header()  # The table has two lists side by side.
    columns = {part: index for index, part in enumerate(parts)}
    possible_discs = [index for index, part in enumerate(parts) if part == "possible disc"]
    return Header(
        disc=columns.get("disc"),
        source=columns.get("source"),
        target=columns.get("target"),
        step=columns.get("step"),
        moves=tuple(moves),
        possible_discs=() if "disc" in columns else tuple(possible_discs),
    )


def is_moves_key(name: str) -> bool:
    """Rule 2: return whether a key is the one that holds an object's whole answer."""
    return name.lower() == "moves"


def names_a_part(names: Iterable[object]) -> bool:
    """Return whether any name is that of a part of a move. If so, names count, and not order."""
    return any(_part_named(_text_of(name)) not in (None, "possible disc") for name in names)


def _text_of(name: object) -> str:
    return name[:_LONGEST_NAME].strip().lower() if isinstance(name, str) else ""


@lru_cache(maxsize=256)
def _part_named(name: str) -> str | None:
    part = _PART.fullmatch(re.sub(r"[\W_]", "", name))
    if part and not re.search("[0-9=]", name):  # "disc 1" and "from=A" are values.
        return part.lastgroup
    return "possible disc" if _MENTIONS_DISCS.search(name) else None


def header_in(line: str) -> Header | None:
    """Return the header that a line is, if it is the header of a table of moves."""
    if not _MAY_BE_HEADER.match(line):
        return None
    for delimiter in _DELIMITERS:
        if delimiter in line and (header := _header_split_at(delimiter, line)):
            return header
    return None


def _header_split_at(delimiter: str, line: str) -> Header | None:
    names = cells_of(line, delimiter)
    if any(name.count("(") != name.count(")") for name in names):
        return None  # "def hanoi(n, source, target):"
    header = header_of(names)._replace(
        width=len(names), delimiter=delimiter, names_hash=hash(tuple(map(str.strip, names)))
    )
    if not _describes_moves(header):
        return None
    if header.step is None and line[0] in ",;\t":
        return header._replace(step=0)  # pandas writes its index as a first column with no name.
    return header


def _describes_moves(header: Header) -> bool:
    if len(header.move_columns()) >= 2:
        return True
    if not header.moves:
        return False
    # "Step,Move" and "| Move |" are headers, but "Move, then wait" is not.
    return header.step is not None or header.delimiter in "|\t"


def cells_of(row: str, delimiter: str) -> list[str]:
    """Split a row of a table. A row that is not valid CSV has no cells."""
    try:
        return next(csv.reader([row], delimiter=delimiter, skipinitialspace=True))
    except csv.Error:
        return []
