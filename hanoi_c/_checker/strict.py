"""The grammar of one format, as strict as an online judge: only trailing white space is free."""

from __future__ import annotations

import re
from functools import partial

from .grammars import END, Grammar, Note, largest_number
from .inverses import Margin, lines_of, literal

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..formats import Format
    from .grammars import Item

_FINISHED = re.compile(rf"\s*+{END}")
_ENOUGH = 100_000  # characters in which any header, line or footer must have matched


class Strict(Grammar):
    """Expects the header, the lines with their separators, the footer, and nothing else.

    Its states are "header", "first" (no separator is due), "next", "done" and "failed".
    """

    is_text = True

    def __init__(self, format: Format, discs: int, pegs: int) -> None:
        layout = format._layout(discs, pegs, 0)
        if not layout.text:
            raise ValueError("npy is not text; give check_file() a path or a binary file")
        self._lines = lines_of(format, layout, discs, pegs)
        self._separator = re.compile(literal(format.separator))
        self._header, self._footer = Margin(format.header, discs), Margin(format.footer, discs)
        self._has_footer = bool(format.footer.strip())
        self.initial = "header" if format.header else "first"
        self.names, self.steps = format.labels, len(layout.steps)
        self.largest = largest_number([format._fields[1:], self._lines.texts])
        line = layout.line(1, 1, 2).decode()
        closer = re.search(r"[^\w\s]\Z", line, re.ASCII)
        self._closers = "\n" + (closer[0] if closer else "")
        if "\n" not in line + format.separator:
            marks = [c for c in self._closers[1:] + format.separator + line[::-1] if c.isascii()]
            self.stop = next((mark for mark in marks if not mark.isalnum()), "\n")

    def item(self, state: str, text: str, at: int) -> Item | None:
        if state == "failed":
            return state, len(text), None
        item = self._margin(self._header, text, at, "first") if state == "header" else None
        if state in ("first", "next"):
            item = self._move(state, text, at)
        if item:
            end = item[1]
            complete = (
                text[end - 1] in self._closers
                or len(text) > end + self._lines.reach
                or "\n" in text[end:]
            )
            return item if complete else None
        if not text.endswith(END) and len(text[at:].strip()) < _ENOUGH:
            return None
        if state in ("first", "next") and self._has_footer:
            item = self._margin(self._footer, text, at, "done")
        elif state != "header" and _FINISHED.match(text, at):
            item = "done", len(text), None
        return item or self._fault(state, text, at)

    def _move(self, state: str, text: str, at: int) -> Item | None:
        start = at
        if state == "next":
            if not (separator := self._separator.match(text, at)):
                return None
            start = separator.end()
        if not (move := self._lines.match(text, start)):
            return None
        if "\n" in text[at:start]:
            return "first", start, None  # Taken alone, so that the move is on its own line.
        return "next", start + len(move.text), move

    def _margin(self, margin: Margin, text: str, at: int, following: str) -> Item | None:
        """Read the header or the footer. Whether its count is true is known only at the end."""
        if not (match := margin.exact.match(text, at)):
            return None
        note = Note(match[0], "count", partial(margin.agrees, match[0]))
        return following, match.end(), note if margin.counts else None

    def _fault(self, state: str, text: str, at: int) -> Item:
        margin = self._header if state == "header" else self._footer
        loose, finished = margin.loose.match(text, at), _FINISHED.match(text, at)
        if state == "header":
            miscounted = bool(loose or finished or self._lines.match(text, at))
        else:
            last = loose and _FINISHED.match(text, loose.end())
            miscounted = state != "done" and bool(finished or last)
        shown = text[at : at + 80].removesuffix(END).partition("\n")[0]
        if miscounted and margin.counts:
            return "failed", at, Note(shown, "wrong-count")
        separator = self._separator.match(text, at)
        if state == "next" and separator and "\n" in separator[0] and not finished:
            return "done", separator.end(), None  # The fault is on the next line.
        return "failed", at, Note(shown, "not-a-move")
