"""Moves whose parts go by name: the columns under a header, and the keys of an object."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from .notation import compiled

_PARTS = compiled(
    r"""
      (?P<disc> (?:moved?)? <disc_noun> (?: id | no | num | number | size | moved | tomove )?
                | size )
    | (?P<source> <peg_noun>? (?: source | src | from | start | origin ) <peg_noun>? (?:id|index)? )
    | (?P<target> <peg_noun>? (?: target | tgt | to | dest | destination | dst | end )
                  <peg_noun>? (?:id|index)? )
    | (?P<step> step (?: no | num | number )? | move (?: no | num | number ) )
    | (?P<spare> aux(?:iliary)? | spare | helper )
    | (?P<move> move | action )
    """
)
_IN_EVERY_HEADER = "source", "src", "from", "start", "origin", "disc", "disk", "move"
_HEADER_WORD = compiled(
    r"\W* (?: (?: step | move | dis[ck] | source | target | dest | from | to ) \w*"
    r"| <peg_noun> | no | [ikn] )? \W*"
)
_STRING = r""" "(?>[^"\\]++|\\.)*+" | (?<!\w) '[^'\n]*+' """
_FIELD = re.compile(
    rf"""
    (?P<key> {_STRING} | \w++ )
    (?: \s*+ [:=] \s*+
        (?P<value> {_STRING} | \{{ [^{{}}]*+ \}} | \[ [^\[\]]*+ \] | [^,}})\n\r]*+ )
    )?
    """,
    re.VERBOSE,
)
# {"disc": 1, ...} or Move(disc=1, ...). The json module would refuse Python's own spelling.
OBJECT = rf"""
      \{{ (?> [^{{}}"]++ | {_STRING} | \{{ [^{{}}]*+ \}} )*+ \}}
    | [Mm][Oo][Vv][Ee] \( \w++ = [^()\n]*+ \)
"""


class Columns(NamedTuple):
    """Where each part of a move is among some names."""

    disc: int | None = None
    source: int | None = None
    target: int | None = None
    step: int | None = None
    move: int | None = None  # a whole move in one cell
    spare: int | None = None  # With this, the source and the target may hold positions.
    named: int = 0  # how many names are a disc's, a source's or a target's

    @property
    def parts(self) -> list[int]:
        """The places of the disc, if it is named, the source and the target; or []."""
        found = [place for place in (self.disc, self.source, self.target) if place is not None]
        whole = self.source is not None and self.target is not None and len(found) == self.named
        return found if whole else []


def columns_of(names: Iterable[object]) -> Columns:
    """Find the parts of a move among the names of columns or keys.

    >>> columns_of(["To peg", "why", "disk_id", "from"]).parts
    [2, 3, 0]
    """
    parts = [_part(name[:60]) if isinstance(name, str) else None for name in names]
    places = {part: place for place, part in enumerate(parts) if part}
    return Columns(**places, named=sum(part in ("disc", "source", "target") for part in parts))


@lru_cache(maxsize=256)
def _part(name: str) -> str | None:
    match = _PARTS.fullmatch("".join(filter(str.isalpha, name)))
    return match and match.lastgroup


def fields_of(text: str) -> tuple[list[str], list[str]]:
    """Return the keys and the values of an `OBJECT`."""
    fields = [field for field in _FIELD.finditer(text) if field["value"] is not None]
    return [field["key"] for field in fields], [field["value"] for field in fields]


class Table(NamedTuple):
    """What a header says of the rows under it."""

    delimiter: str
    width: int
    columns: Columns
    commented: bool  # whether the first name is the "#" of a comment, and may have no cell

    def cells_of(self, row: str) -> Sequence[str] | None:
        """Return a row's cells, one for each name, or None if it has more."""
        cells = _cells(row.strip("\r\n"), self.delimiter)
        if self.delimiter == " " and len(cells) == self.width + 1 and cells[0].isdecimal():
            return [*cells[1:], cells[0]]  # pandas prints no name above its index.
        if self.delimiter == " " and len(cells) == self.width - 1 and self.commented:
            return ["", *cells]
        surplus = " ".join(cells[self.width :]).strip(" \t\"'.")
        if surplus and not surplus.startswith(("#", "//")):
            return None
        return cells + [""] * (self.width - len(cells))


def table_under(line: str) -> Table | None:
    """Return the table that a line heads, if it names a move or two parts of one."""
    lower = line[:4096].lower()
    if "=" in line or "{" in line or not any(word in lower for word in _IN_EVERY_HEADER):
        return None
    for delimiter in ",;\t| ":
        if delimiter not in line:
            continue
        names = _cells(line.strip("\r\n"), delimiter)
        if delimiter == " ":
            if not all(map(_HEADER_WORD.fullmatch, names)):
                continue  # prose
            names = re.sub(r"(?i) (peg|rod|pole|tower)\b", r"_\1", line).split()
        columns = columns_of(names)
        distinct = 3 - [columns.disc, columns.source, columns.target].count(None)
        has_moves = columns.move is not None and (delimiter in "|\t" or columns.step is not None)
        if (columns.named < 2 and not has_moves) or (
            delimiter == " " and distinct < max(columns.named, 2)
        ):
            continue  # as in "Move disk from source to target"
        has_values = any(re.search("[0-9]", name) for name in names if _part(name[:60]))
        is_code = any(name.count("(") != name.count(")") for name in names)
        if not has_values and not is_code:
            return Table(delimiter, len(names), columns, names[0] == "#")
    return None


def _cells(row: str, delimiter: str) -> list[str]:
    """Split a row. The csv module would refuse a long cell, by a limit that is global."""
    if delimiter == " ":
        return row.split()
    if '"' not in row:
        return row.split(delimiter)
    rest = f"[^{delimiter}]*+"
    return re.findall(f'( *+"(?>[^"]++|"")*+"{rest}|{rest})[{delimiter}]', row + delimiter)
