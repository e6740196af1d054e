"""Builds regular expressions for the parts of a template. Only trailing white space is free."""

import re

from ..._text.templates import fields

END = "\udfff"  # is put after the last line. No decoded text contains a lone surrogate.

_ONLY_SPACE_LEFT = re.compile(rf"\s*+{END}")
_LINE_END = re.compile(r"\r\n?|\n")
_SPACE_ON_LINE = r"[^\S\n]*+"
_PADDING_ONLY = re.compile(r"(?: [^1-9]? [<>^=] )? [0-9]* [ds]?", re.VERBOSE)  # as in {disc:_>4d}
_ALIGNED_RIGHT = re.compile(r".?[>=] | 0", re.VERBOSE)


def is_finished(text: str, at: int = 0) -> bool:
    """Return whether only white space is left of an answer, from `text[at]` on."""
    return bool(_ONLY_SPACE_LEFT.match(text, at))


def literal(text: str) -> str:
    """Return a pattern for a text, which allows any white space before the end of a line."""
    *lines, last = _LINE_END.split(text)
    pattern = ""
    for line in lines:
        pattern += rf"{re.escape(line.rstrip())}{_SPACE_ON_LINE}(?:\n|(?={END}))"
    stem = last.rstrip()
    pattern += re.escape(stem)
    if space := last.removeprefix(stem):  # It is trailing if a line happens to end here.
        pattern += rf"(?:{re.escape(space)}|{_SPACE_ON_LINE}(?=\n))"
    return pattern


def trimmed(text: str) -> str:
    """Return a text with LF line ends and no trailing white space, so that two can be compared."""
    lines = [line.rstrip() for line in _LINE_END.split(text)]
    return "\n".join(lines).rstrip()


def padded(pattern: str, spec: str) -> str:
    """Return a pattern for a field with the padding that a format spec may add.

    It may accept too much. The caller renders the value again, and compares the two texts.
    """
    if not spec:
        return pattern
    width = max(map(int, re.findall("[0-9]+", spec)), default=1)
    fill = f"[ 0{re.escape(spec[0])}]{{0,{width}}}"
    if "<" not in spec[:2]:
        lazy_fill = f"{fill}?"  # It must leave the value its own leading zero.
        pattern = f"{lazy_fill}{pattern}"
    if not _ALIGNED_RIGHT.match(spec):
        pattern = f"{pattern}{fill}"
    return pattern


def has_only_padding(template: str) -> bool:
    """Return whether every field is written in decimal or by its label, at most with padding."""
    for _, _, spec, conversion in fields(template):
        if conversion or not _PADDING_ONLY.fullmatch(spec):
            return False
    return True
