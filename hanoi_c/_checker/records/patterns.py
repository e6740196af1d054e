"""Compiles the regular expressions for prose and moves, which have a notation of their own.

A pattern from `compiled` is verbose and ignores case. There are two abbreviations:

    ~         an optional space
    <name>    the entry "name" of `spellings.SUBPATTERNS`

Most quantifiers are possessive (`*+`, `++`), so that no input can make a pattern backtrack for
long. To repeat a group that way, write `(?>...)*+`: before 3.11.5, CPython mishandles `(?:...)*+`.
"""

import re
from functools import lru_cache
from typing import cast

from .spellings import SUBPATTERNS

NOTHING = "(?!)"  # a pattern that never matches
_REFERENCE = re.compile(r"(?<! \(\?P ) < ([a-z_]+) >", re.VERBOSE)  # <name>, but not (?P<name>


@lru_cache(maxsize=256)
def compiled(source: str, **subpatterns: str) -> re.Pattern[str]:
    """Return a pattern. Any `subpatterns` replace the usual ones of those names."""
    return cast(re.Pattern[str], LazyPattern(source, SUBPATTERNS | subpatterns))


class LazyPattern:
    """Stands for a pattern, and compiles it on first use.

    Compiling them all would double the time that the command takes on a small answer.
    """

    def __init__(self, source: str, subpatterns: dict[str, str]) -> None:
        self._source = source
        self._subpatterns = subpatterns

    def __getattr__(self, name: str) -> object:
        pattern = re.compile(self._expanded(), re.VERBOSE | re.IGNORECASE)
        attribute = getattr(pattern, name)
        setattr(self, name, attribute)  # Later uses find it without calling this method.
        return attribute

    def _expanded(self) -> str:
        source = self._source
        while _REFERENCE.search(source):  # A subpattern may refer to other subpatterns.
            source = _REFERENCE.sub(self._subpattern, source)
        return source.replace("~", "[ ]?+")

    def _subpattern(self, reference: re.Match[str]) -> str:
        return f"(?:{self._subpatterns[reference[1]]}\n)"  # The newline ends a comment.
