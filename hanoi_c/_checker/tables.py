"""Answers in columns under a header: CSV, spreadsheets, Markdown, and text aligned by spaces."""

from __future__ import annotations

import re
from collections import namedtuple

from .spellings import DECOR, columns_of, named, pattern

# One row, in which a quoted cell may span lines.
ROW = re.compile(r'(?:(?<![^,;\t|\n])"(?:[^"]++|"")*+(?:"|\Z)|[^\n])*+\n')

_MAY_BE_HEADER = pattern(r"[^={]*?(?:source|src|from|start|origin|dis[ck])[^={]*+")
_HEADER_WORD = pattern(r"~(?:(?:step|move|dis[ck]|source|target|dest|from|to)\w*|no\.?|[#ikn])~")


class Table(namedtuple("Table", "delimiter width columns commented")):
    """`columns` holds those of disc (if named), source and target, or None if one is missing."""

    __slots__ = ()

    def aligned_with(self, row: str) -> Table:
        """Allow for a first row that has pandas' index, or no cell under a comment's "#"."""
        cells = row.split()
        shift = len(cells) - self.width
        if self.delimiter == " " and (
            (shift == 1 and cells[0] == "0") or (shift == -1 and self.commented)
        ):
            return Table(" ", len(cells), tuple(i + shift for i in self.columns), False)
        return self

    def move_in(self, row: str) -> list[str] | None:
        """Return the cells of a row's move, if it has them and no more than the header."""
        cells = _cells(row, self.delimiter)
        surplus = " ".join(cells[self.width :]).strip(DECOR + ".")
        if len(cells) <= max(self.columns) or (surplus and not surplus.startswith(("#", "//"))):
            return None
        return [cells[i] for i in self.columns]

    def has_row(self, line: str) -> bool:
        """Return whether a line is as wide as the header, and holds a number."""
        wide = self.delimiter != " " and len(_cells(line, self.delimiter)) >= self.width
        return wide and bool(re.search(r"\d", line))


def header(line: str) -> Table | None:
    """Return the table that a line heads, if it names at least two parts of a move."""
    if not _MAY_BE_HEADER.fullmatch(line):
        return None
    for delimiter in ",;\t| ":
        joined = re.sub(r"(?i) (peg|rod|pole|tower)\b", r"_\1", line)
        names = _cells(joined, delimiter)
        found = named(names)
        is_prose = delimiter == " " and not all(map(_HEADER_WORD.fullmatch, names))
        is_code = any(
            name.count("(") + name.count("[") != name.count(")") + name.count("]") for name in names
        )
        is_move = re.search(r"\d", "".join(names[i] for _, i in found))  # "from 1, to 3"
        if len(found) >= 2 and not (is_prose or is_code or is_move):
            return Table(delimiter, len(names), columns_of(names), names[0] == "#")
    return None


def _cells(row: str, delimiter: str) -> list[str]:
    """Split a row. The csv module would refuse a long cell, by a limit that is global."""
    if delimiter == " ":
        return row.split()
    rest = f"[^{delimiter}]*+"
    return re.findall(f'( *+"(?:[^"]++|"")*+"{rest}|{rest})[{delimiter}]', row + delimiter)
