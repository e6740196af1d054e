"""The grammar of one format, as strict as an online judge: only trailing white space is free."""

from __future__ import annotations

import re
from itertools import product

from .grammars import END, Grammar, Note, Spelled
from .integers import Whole
from .rules import Move
from .templates import fields

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .formats import Format
    from .grammars import Item

_FINISHED = re.compile(rf"\s*+{END}")
_ENOUGH = 100_000  # characters in which any header, line or footer must have matched
_MOST_LINES = 10_000  # distinct lines of a format that can only be read by listing them all


class Strict(Grammar):
    """Expects the header, the lines with their separators, the footer, and nothing else."""

    initial = "header"
    is_text = True

    def __init__(self, format: Format, discs: int, pegs: int) -> None:
        self._format, self._discs = format, discs
        self.names = format.labels
        layout = format._layout(discs, pegs, 0)
        if not layout.text:
            raise ValueError("npy is not text; use check_file()")
        self._spelled = {str(name): name for name in format._names(pegs)}
        self._pegs = {name: peg for peg, name in enumerate(self._spelled, 1)}
        self._separator = re.compile(_literal(format.separator))
        self._lines = [self._line_pattern(line) for line in format._templates()]
        self._listed: dict[str, tuple[int, ...]] = {}
        if not self._lines or not all(map(_is_plain, format._templates())):
            if layout.steps or discs * pegs**2 > _MOST_LINES:
                raise ValueError(
                    f"{format!r} cannot be read back at this size; use a plain template"
                )
            moves = product(range(1, discs + 1), range(1, pegs + 1), range(1, pegs + 1))
            self._list({move: layout.line(*move).decode() for move in moves})
        sample = layout.line(1, 1, 2).decode() + format.separator
        self.cut_at_brackets = "\n" not in sample
        self.steps = len(layout.steps)
        texts = ascii([format.labels, format.header, format.footer, sample, *self._listed])
        self.largest = max(map(int, re.findall("[0-9]{1,18}", texts)), default=0)

    def _line_pattern(self, template: str) -> re.Pattern[str]:
        """Return a pattern that takes each field's value; rendering those again checks the rest."""
        if not {"source", "target"} <= {name for _, name, _, _ in fields(template)}:
            raise ValueError(f"{template!r} cannot be read back without {{source}} and {{target}}")
        peg = "|".join(map(re.escape, sorted(self._pegs, key=len, reverse=True)))
        for other in "[0-9]{1,99}", "[A-Z]", "[a-z]", '"[A-Z]"':  # a peg that does not exist
            if all(re.fullmatch(other, name) for name in self._pegs):
                peg += f"|{other}"
        values = {"disc": "[0-9]{1,99}", "step": "[0-9]{1,40000}", "source": peg, "target": peg}
        pattern = ""
        for literal, name, spec, _ in fields(template):
            pattern += _literal(literal)
            if name:
                group = f"(?P={name})" if f"<{name}>" in pattern else f"(?P<{name}>{values[name]})"
                pattern += _padded(group, spec)
        return re.compile(pattern)

    def _list(self, lines: dict[tuple[int, int, int], str]) -> None:
        for move, line in lines.items():
            known = self._listed.setdefault(_trimmed(line), move)
            if known[-2:] != move[1:] or not line.strip():
                raise ValueError(f"{self._format!r} cannot be read back: {line!r} is ambiguous")
            if known != move:
                self._listed[_trimmed(line)] = move[1:]  # The line does not name its disc.
        choices = sorted(set(lines.values()), key=len, reverse=True)
        self._lines = [re.compile("|".join(map(_literal, choices)) or "(?!)")]

    def item(self, state: str, text: str, at: int) -> Item | None:
        if state in ("first", "next"):
            separator = self._separator.match(text, at)
            start = at if state == "first" else separator and separator.end()
            if start is not None and (found := self._move(text, start)):
                end, move = found
                if text[end - 1] in "\n]}" or _settled(text, end):
                    # A separator that ends a line is taken alone, so the move is on its own line.
                    return ("first", start, None) if "\n" in text[at:start] else ("next", end, move)
                return None
        if state == "header" and not self._format.header:
            return "first", at, None
        if state == "failed":
            return state, len(text), None
        if state == "header" and (item := self._margin(self._format.header, text, at, "first")):
            return item if text[item[1] - 1] == "\n" or _settled(text, item[1]) else None
        if not text.endswith(END) and len(text[at:].strip()) < _ENOUGH:
            return None
        if (
            state != "header"
            and _FINISHED.match(text, at)
            and (state == "done" or not self._format.footer.strip())
        ):
            return "done", len(text), None
        if (
            state in ("first", "next")
            and self._format.footer
            and (item := self._margin(self._format.footer, text, at, "done"))
        ):
            return item
        return self._fault(state, text, at)

    def _move(self, text: str, at: int) -> tuple[int, Spelled] | None:
        for pattern in self._lines:
            if not (match := pattern.match(text, at)):
                continue
            if self._listed:
                return match.end(), Spelled(match[0], self._listed[_trimmed(match[0])], "fixed")
            values = {name: _value(value) for name, value in match.groupdict().items()}
            for role in "source", "target":
                values[role] = self._spelled.get(match[role], values[role])
            if _trimmed(self._render(values)) == _trimmed(match[0]):
                pegs = [self._pegs.get(match[role], 0) for role in ("source", "target")]
                move = (int(match["disc"]), *pegs) if "disc" in values else (*pegs,)
                step = values.get("step")
                return match.end(), Spelled(
                    match[0], move, "fixed", None if step is None else int(step)
                )
        return None

    def _render(self, values: dict[str, str | int]) -> str:
        line = self._format.line
        if isinstance(line, str):
            return line.format_map(values)
        return line(Move(**values))  # type: ignore[arg-type]

    def _margin_pattern(self, template: str, count: str) -> re.Pattern[str]:
        pattern = ""
        for literal, name, spec, conversion in fields(template):
            if name == "discs":
                literal += format(str(self._discs) if conversion else self._discs, spec)
            pattern += _literal(literal)
            if name == "count":
                pattern += _padded(count or ("[0-9a-fA-F,_]+" if spec else "[0-9]+"), spec)
        return re.compile(pattern)

    def _margin(self, template: str, text: str, at: int, following: str) -> Item | None:
        """Read the header or the footer. Whether its count is true is known only at the end."""
        if not (match := self._margin_pattern(template, "").match(text, at)):
            return None

        def agrees(made: int) -> bool:
            return _trimmed(template.format(discs=self._discs, count=made)) == _trimmed(match[0])

        return (
            following,
            match.end(),
            Note(match[0], "count", agrees) if _counts(template) else None,
        )

    def _fault(self, state: str, text: str, at: int) -> Item:
        template = self._format.header if state == "header" else self._format.footer
        miscounted = False
        if state != "done" and _counts(template):
            loose = self._margin_pattern(template, r"[^\n]{0,99}").match(text, at)
            if state == "header":
                miscounted = bool(loose or self._move(text, at))
            else:
                miscounted = bool(loose and _FINISHED.match(text, loose.end()))
            miscounted |= bool(_FINISHED.match(text, at))
        skipped = self._separator.match(text, at) if state == "next" else None
        if skipped and "\n" in skipped[0] and not miscounted and not _FINISHED.match(text, at):
            return "done", skipped.end(), None  # The fault is on the next line.
        line = text[at : at + 80].removesuffix(END).partition("\n")[0]
        return "failed", at, Note(line, "wrong-count" if miscounted else "not-a-move")


def _literal(text: str) -> str:
    """Return the pattern of a text, with any white space before the end of a line."""
    *lines, last = text.replace("\r\n", "\n").replace("\r", "\n").split("\n")
    pattern = "".join(rf"{re.escape(line.rstrip())}[^\S\n]*+(?:\n|(?={END}))" for line in lines)
    stem = last.rstrip()
    space = rf"(?:{re.escape(last[len(stem) :])}|[^\S\n]*+(?=\n))" if stem != last else ""
    return pattern + re.escape(stem) + space


def _trimmed(text: str) -> str:
    return "\n".join(line.rstrip() for line in re.split(r"\r\n?|\n", text)).rstrip()


def _padded(pattern: str, spec: str) -> str:
    if not spec:
        return pattern
    fill = f"[ 0{re.escape(spec[0])}]{{0,{max(map(int, re.findall('[0-9]+', spec)), default=1)}}}"
    left, right = "<" not in spec[:2], not re.match(".?[>=]|0", spec)
    return f"{f'{fill}?' * left}{pattern}{fill * right}"


def _is_plain(template: str) -> bool:
    """Return whether every field is written in decimal or by its label, at most with padding."""
    return all(
        not conversion and re.fullmatch("([^1-9]?[<>^=])?[0-9]*[ds]?", spec)
        for _, _, spec, conversion in fields(template)
    )


def _counts(template: str) -> bool:
    return any(name == "count" for _, name, _, _ in fields(template))


def _value(text: str) -> str | int:
    if not (text.isascii() and text.isdecimal()):
        return text
    if len(text) < 600:
        return int(text)
    from decimal import Decimal

    return Whole(Decimal(text))


def _settled(text: str, at: int) -> bool:
    """Return whether more text could no longer lengthen a match that ends here."""
    return len(text) - at > 256 or bool(re.search(r"[^\w ]", text[at:]))
