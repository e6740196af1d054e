"""The patterns of one format: its header, its lines with their separator, and its footer."""

import re
from functools import lru_cache
from typing import NamedTuple

from ..._render.layout import layout_of
from ..._text.templates import fields
from ...formats import Format, is_binary
from .lines import Line, ListedLines, ParsedLines
from .template_patterns import has_only_padding, literal, padded, trimmed


class HeaderOrFooter:
    """A header or a footer.

    Attributes:
        exact: A pattern for it, with any digits as {count}.
        loose: A pattern for it, with any text as {count}.
    """

    def __init__(self, template: str, discs: int) -> None:
        self.template = template
        self._discs = discs
        self.has_count = any(name == "count" for _, name, _, _ in fields(template))
        self.exact = self._pattern(any_count=False)
        self.loose = self._pattern(any_count=True)

    def _pattern(self, any_count: bool) -> re.Pattern[str]:
        pattern = ""
        for text, name, spec, conversion in fields(self.template):
            if name == "discs":
                text += format(str(self._discs) if conversion else self._discs, spec)
            pattern += literal(text)
            if name == "count":
                pattern += padded(_pattern_of_count(spec, any_count), spec)
        return re.compile(pattern)

    def agrees(self, text: str, moves: int) -> bool:
        """Return whether this is its text for this number of `moves`."""
        expected = self.template.format(discs=self._discs, count=moves)
        return trimmed(text) == trimmed(expected)


def _pattern_of_count(spec: str, any_count: bool) -> str:
    if any_count:
        return r"[^\n]{0,99}"
    return "[0-9a-fA-F,_]+" if spec else "[0-9]+"  # A spec may ask for groups, or for hexadecimal.


class NextMove(NamedTuple):
    """A move's line at the start of a text, and the separator before it."""

    separator: str
    line: Line


class Grammar:
    """The patterns of one format, for one size of puzzle."""

    def __init__(self, format: Format, discs: int, pegs: int) -> None:
        if is_binary(format):
            raise ValueError("this format is not text; give check_file() a path or a binary file")
        layout = layout_of(format, discs, pegs, count=0)
        templates = format._templates()
        self.context = object()  # for the kernel's cache, which must not keep a user's function
        self.has_steps = bool(layout.steps)
        self.header = HeaderOrFooter(format.header, discs)
        self.footer = HeaderOrFooter(format.footer, discs)
        self.example = templates[0] if templates else "a line that its function writes"
        self.lines: ParsedLines | ListedLines
        if templates and all(map(has_only_padding, templates)):
            self.lines = ParsedLines(format, pegs)
        else:
            self.lines = ListedLines(format, layout, discs, pegs)
        self._separator = re.compile(literal(format.separator))

    def separator_at_start(self, text: str) -> str | None:
        """Return the separator that a text starts with, if it does. It may be empty."""
        found = self._separator.match(text)
        return found[0] if found else None

    def next_move(self, text: str, is_first: bool) -> NextMove | None:
        """Return the move that a text starts with. All but the first have a separator."""
        separator = "" if is_first else self.separator_at_start(text)
        if separator is None:
            return None
        line = self.lines.match(text, len(separator))
        return NextMove(separator, line) if line else None


_cached_grammar = lru_cache(maxsize=32)(Grammar)


def grammar_of(format: Format, discs: int, pegs: int) -> Grammar:
    """Return a format's grammar. A user's function or subclass may change, so it is not cached."""
    if format._is_cacheable():
        return _cached_grammar(format, discs, pegs)
    return Grammar(format, discs, pegs)
