"""Finds the parts that an earlier run left. A reader of `p-*.csv` would count their rows too."""

import errno
import glob
import os
import re
from collections.abc import Callable, Iterator

from .._text.integers import counted
from .._text.templates import fields
from .parts import MAX_PARTS, part_path

_MOST_NAMED = 5
_FIRST_FIELD = " *0*(?P<number>[1-9][0-9]*) *"  # a part's number, with any padding
_LATER_FIELD = " *0*(?P=number) *"  # the same number again


def require_no_leftover(pattern: str, parts: int) -> None:
    """Refuse to write parts if an earlier run left any that this run would not replace."""
    paths = [path for _, path in sorted(_leftovers(pattern, parts))]
    if not paths:
        return
    named = ", ".join(paths[:_MOST_NAMED]) + (", ..." if len(paths) > _MOST_NAMED else "")
    raise FileExistsError(
        errno.EEXIST,
        f"an earlier run seems to have left {counted(len(paths), 'part')} that this run of "
        f"{parts:,} would not replace ({named}); move the older parts away, or choose another name",
        paths[0],
    )


def _leftovers(pattern: str, parts: int) -> Iterator[tuple[int, str]]:
    """Yield the number and the path of each file that is a part of some run, but not of this."""
    any_part = re.compile(_translated(_comparable(pattern), re.escape, _FIRST_FIELD, _LATER_FIELD))
    for path in glob.iglob(_translated(pattern, glob.escape, "*", "*"), include_hidden=True):
        name = _comparable(path)
        match = any_part.fullmatch(name)
        if match is None or not match.groups():
            continue
        number = int(match["number"])
        is_replaced = number <= parts and name == _comparable(part_path(pattern, number, parts))
        if not is_replaced and number <= MAX_PARTS and os.path.isfile(path):
            yield number, os.path.normpath(path)


def _comparable(path: str) -> str:
    """Return one spelling for all that name the same file. Windows ignores case."""
    return os.path.normcase(os.path.normpath(path))


def _translated(pattern: str, escape: Callable[[str], str], first: str, later: str) -> str:
    """Escape a pattern's text. Replace its first field with `first`, and others with `later`."""
    result = ""
    field = first
    for text, name, _, _ in fields(pattern):
        result += escape(text)
        if name is not None:
            result += field
            field = later
    return result
