"""Two ways to read a format's line back into its move."""

import re
from itertools import permutations, product
from typing import Any, NamedTuple

from ..._render.layout import Layout
from ..._text.integers import Whole
from ..._text.templates import fields
from ...formats import Format
from ...rules import Move
from ..records.lexicon import NO_PEG
from ..records.patterns import NOTHING
from ..records.plain import LONGEST_NUMBER, whole_number
from .template_patterns import literal, padded, trimmed

_MOST_LISTED_LINES = 10_000
_NUMBER = "[0-9]{1,99}"
# If all pegs are named in one of these ways, any other such name is a peg that does not exist.
_STYLES_OF_PEG = _NUMBER, "[A-Z]", "[a-z]", '"[A-Z]"'


class Line(NamedTuple):
    """One move's text, and what it says."""

    text: str
    move: tuple[int, ...]
    step: int | None = None


class ParsedLines:
    """Reads a template's lines: a pattern finds the values, which must then give the same text."""

    def __init__(self, format: Format, pegs: int) -> None:
        self.are_cacheable = True
        self.follow_one_template = isinstance(format.line, str)
        self._line = format.line
        self._labels = {str(label): label for label in format._names(pegs)}  # "7" is the integer 7.
        self._pegs = {name: peg for peg, name in enumerate(self._labels, 1)}
        self._patterns = [self._pattern_of(template) for template in format._templates()]

    def _pattern_of(self, template: str) -> re.Pattern[str]:
        if not {"source", "target"} <= {name for _, name, _, _ in fields(template)}:
            raise ValueError(f"{template!r} cannot be read back without {{source}} and {{target}}")
        peg = self._pattern_of_peg()
        step = f"[0-9]{{1,{LONGEST_NUMBER}}}"
        values = {"disc": _NUMBER, "step": step, "source": peg, "target": peg}
        pattern = ""
        seen = set()
        for text, name, spec, _ in fields(template):
            pattern += literal(text)
            if name in seen:
                pattern += padded(f"(?P={name})", spec)
            elif name is not None:
                pattern += padded(f"(?P<{name}>{values[name]})", spec)
                seen.add(name)
        return re.compile(pattern)

    def _pattern_of_peg(self) -> str:
        choices = [re.escape(name) for name in sorted(self._pegs, key=len, reverse=True)]
        for style in _STYLES_OF_PEG:
            if all(re.fullmatch(style, name) for name in self._pegs):
                choices.append(style)
        return "|".join(choices)

    def match(self, text: str, at: int) -> Line | None:
        """Return the line that starts at `text[at]`, if it is a move."""
        for pattern in self._patterns:
            found = pattern.match(text, at)
            if found and (line := self._line_of(found)):
                return line
        return None

    def _line_of(self, found: re.Match[str]) -> Line | None:
        values = {name: self._value(name, text) for name, text in found.groupdict().items()}
        expected = self._render(values)
        if found.string.startswith(expected, found.start()):
            text = expected  # The pattern for padding may also have taken a separator's space.
        elif trimmed(found[0]) == trimmed(expected):
            text = found[0]
        else:
            return None
        source = self._pegs.get(found["source"], NO_PEG)
        target = self._pegs.get(found["target"], NO_PEG)
        move = (int(values["disc"]), source, target) if "disc" in values else (source, target)
        return Line(text, move, values.get("step"))

    def _value(self, field: str, text: str) -> Any:
        """Return what the writer would have put in a field to get this text."""
        if field in ("source", "target") and text in self._labels:
            return self._labels[text]
        if re.fullmatch("[0-9]+", text):
            return Whole(whole_number(text))
        return text

    def _render(self, values: dict[str, Any]) -> str:
        if isinstance(self._line, str):
            return self._line.format_map(values)
        return self._line(Move(**values))  # `korean` has a function that picks a template.


class ListedLines:
    """Reads the lines of a function, or of an unusual template, by writing every possible one."""

    def __init__(self, format: Format, layout: Layout, discs: int, pegs: int) -> None:
        if layout.steps or discs * pegs**2 > _MOST_LISTED_LINES:
            raise ValueError(f"{format!r} cannot be read back here; use a plain template")
        self._format = format
        self._moves: dict[str, tuple[int, ...]] = {}  # by their trimmed lines
        lines = set()
        pairs = permutations(range(1, pegs + 1), 2)
        for disc, (source, target) in product(range(1, discs + 1), pairs):
            line = layout.line(disc, source, target).decode()
            self._add(line, Move(disc, source, target))
            lines.add(line)
        # Otherwise one line could be the start of another.
        self.are_cacheable = all(line.find("\n") == len(line) - 1 for line in lines)
        self.follow_one_template = False
        longest_first = sorted(lines, key=len, reverse=True)
        self._pattern = re.compile("|".join(map(literal, longest_first)) or NOTHING)

    def _add(self, line: str, move: Move) -> None:
        key = trimmed(line)
        pegs = move.source, move.target
        earlier = self._moves.get(key)
        if not key or (earlier and earlier[-2:] != pegs):
            raise ValueError(f"{self._format!r} cannot be read back: {line!r} is ambiguous")
        # If two discs have the same line, it does not name its disc.
        self._moves[key] = pegs if earlier else tuple(move)

    def match(self, text: str, at: int) -> Line | None:
        """Return the line that starts at `text[at]`, if it is a move."""
        found = self._pattern.match(text, at)
        if found is None:
            return None
        return Line(found[0], self._moves[trimmed(found[0])])
