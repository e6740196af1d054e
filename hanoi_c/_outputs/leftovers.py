"""Finds the parts that an earlier run left. A reader of `p-*.csv` would count their rows too."""

import errno
import glob
import os
import re
from collections.abc import Callable, Iterator
from functools import cached_property

from .._text.templates import fields
from .parts import MAX_PARTS, part_path

_BASES = {"x": 16, "X": 16, "o": 8, "b": 2}  # by the last letter of a format spec
_WIDTHS = range(1, 11)  # the paddings that a single job looks for


def require_no_leftover(pattern: str, parts: int) -> None:
    """Refuse to write parts if an earlier run left one that this run would not replace."""
    run = _Run(pattern, parts)
    for path in sorted(glob.glob(_translated(pattern, glob.escape, "*"), include_hidden=True)):
        run.refuse_if_leftover(path)


def require_no_likely_leftover(pattern: str, part: int, parts: int) -> None:
    """Refuse to write one part if a few likely names show that an earlier run left others.

    If each job of an array listed the folder, the array would take quadratic time. So it tries the
    part after the last, which a longer run would have left, and the first part and its own in
    other paddings.
    """
    run = _Run(pattern, parts)
    for number in 1, part, parts + 1:
        for path in run.paths_with_any_padding(number):
            if os.path.lexists(path):
                run.refuse_if_leftover(path)


class _Run:
    """The names of the parts that are to be written, and of those that other runs would write."""

    def __init__(self, pattern: str, parts: int) -> None:
        self._pattern = pattern
        self._parts = parts
        specs = [spec for _, name, spec, _ in fields(pattern) if name is not None]
        spec = specs[0] if specs else ""
        self._base_letter = spec[-1] if spec[-1:] in _BASES else "d"
        self._base = _BASES.get(self._base_letter, 10)
        has_fill = spec[1:2] in ("<", ">", "^", "=")
        self._fill = spec[0] if has_fill else " "
        self._expression = re.compile(_translated(_comparable(pattern), re.escape, "(.+?)"))

    def paths_with_any_padding(self, number: int) -> Iterator[str]:
        """Yield a part's path in this run, and then with each other padding."""
        yield part_path(self._pattern, number, self._parts)
        for width in _WIDTHS:
            for fill in sorted({"0", " ", self._fill}):
                field = format(number, f"{fill}>{width}{self._base_letter}")
                yield _translated(self._pattern, str, field)

    def refuse_if_leftover(self, path: str) -> None:
        """Raise if a path is a part of some run, and this run would not replace it."""
        name = _comparable(path)
        number = self._number_of(name)
        if number is None or self._is_replaced(name, number) or not os.path.isfile(path):
            return
        raise FileExistsError(
            errno.EEXIST,
            f"this looks like a part from an earlier run, and it is not among the {self._parts:,} "
            "to be written; move the older parts away, or choose another name",
            os.path.normpath(path),
        )

    def _number_of(self, name: str) -> int | None:
        """Return which part a name is, whatever its padding, or None if it is not a part."""
        match = self._expression.fullmatch(name)
        if match is None or not match.groups():
            return None
        digits = self._digits_in(match[1])
        number = int(digits or "0", self._base)
        if not 1 <= number <= MAX_PARTS:
            return None
        if all(self._is_padded(number, field) for field in match.groups()):
            return number
        # The pattern's own spec may add more than padding, as {part:,} and {part:#x} do.
        least_count_of_that_width = 10 ** (len(digits) - 1)
        return number if self._name_of(number, least_count_of_that_width) == name else None

    def _digits_in(self, field: str) -> str:
        """Return a field's text without its padding and separators."""
        digits = "0123456789abcdef"[: self._base]
        return "".join(character for character in field.lower() if character in digits)

    def _is_padded(self, number: int, field: str) -> bool:
        """Return whether a field is this number, with nothing but padding around it."""
        before, digits, after = field.lower().rpartition(format(number, self._base_letter.lower()))
        return bool(digits) and set(before + after) <= {"0", " ", self._fill.lower()}

    def _is_replaced(self, name: str, number: int) -> bool:
        if number <= self._parts and self._name_of(number, self._parts) == name:
            return True
        # With a spec such as {part:0<3}, the "100" of part 1 looks like another number.
        return name in self._names

    @cached_property
    def _names(self) -> set[str]:
        return {self._name_of(part, self._parts) for part in range(1, self._parts + 1)}

    def _name_of(self, part: int, parts: int) -> str:
        return _comparable(part_path(self._pattern, part, parts))


def _comparable(path: str) -> str:
    """Return one spelling for all that name the same file. Windows ignores case."""
    return os.path.normcase(os.path.normpath(path))


def _translated(pattern: str, escape: Callable[[str], str], field: str) -> str:
    """Return a pattern with its text escaped, and with `field` in place of each field."""
    result = ""
    for text, name, _, _ in fields(pattern):
        result += escape(text)
        if name is not None:
            result += field
    return result
