"""What depends on the names of one puzzle's pegs."""

import re
from collections.abc import Iterable
from functools import cache, lru_cache, partial

from ..._text.labels import LETTERS
from .patterns import NOTHING, compiled
from .plain import unstyled
from .spellings import SPELLINGS

Spellings = list[tuple[str, re.Pattern[str]]]

NO_PEG = 0  # Pegs count from 1.

_LETTERS = {letter.lower(): peg for peg, letter in enumerate(LETTERS, 1)}
PLACES = {"left": 1, "middle": 2, "mid": 2, "center": 2, "centre": 2, "right": 3}
_VALUE = r"""
    ( (?<! <in_word> ) (?: <label> | [a-z] | (?=[lrmc]) <place> ) (?! <in_word> )   # A, or left
    | (?<![0-9.]) [0-9]{1,99}+ (?!\.?[0-9])                                         # 12, not 1.5
    )
"""


class Lexicon:
    """Translates the names of pegs, and holds the patterns that contain those names.

    Attributes:
        labels: The names that the caller gave, or None for numbers, letters and places.
        has_word_labels: Whether any label is not a number, and so may look like a word.
        pegs: The number of pegs.
        compiled: Like `patterns.compiled`, for a pattern that refers to the labels.
        spellings: The name and the pattern of each way to spell a move.
        lead_in, marker: The patterns of what may come before a move.
        value: A pattern for a word that may be a disc, a peg or a step, in any language.
        peg: `_peg`, with a cache.
    """

    def __init__(self, labels: tuple[str, ...] | None, pegs: int) -> None:
        self.labels = labels
        self.has_word_labels = not all(map(str.isdecimal, labels or ()))
        self.pegs = pegs
        exact = {unstyled(label): peg for peg, label in enumerate(labels or (), 1)}
        lower_case = {label.lower(): peg for label, peg in exact.items()}
        self._labelled = lower_case | exact  # With the labels "a" and "A", case matters.
        initials = [name for name in labels or LETTERS[:pegs] if len(name) == 1 and name.isalpha()]
        subpatterns = {
            "initial": f"[A-C{''.join(initials)}]",
            "label": _pattern_of(exact),
            "word_label": _pattern_of(label for label in exact if not label.isdecimal()),
        }
        self.compiled = cache(partial(compiled, **subpatterns))
        self.spellings = spellings_with(**subpatterns)
        self.lead_in = self.compiled("<lead_in>")
        self.marker = self.compiled("(?! <word_label> (?![ ]) ) <marker>")  # not "step1 → step3"
        self.value = self.compiled(_VALUE)
        self.peg = lru_cache(maxsize=1024)(self._peg)

    def without_labels(self, words: str) -> str:
        """Return some words without the labels, so that a label "x3" is not read as "3 times"."""
        return self.compiled("<word_label>").sub("_", words) if self.has_word_labels else words

    def _peg(self, name: str, from_zero: bool = False) -> int:
        """Return the peg that has this name, or `NO_PEG`. The name "0" is peg 1 if `from_zero`."""
        if self.labels:
            return self._labelled.get(name) or self._labelled.get(name.lower(), NO_PEG)
        if name.isdecimal():
            peg = int(name) + 1 if from_zero else int(name)
        else:
            peg = self._peg_of_word(name)
        return peg if peg <= self.pegs else NO_PEG

    def _peg_of_word(self, name: str) -> int:
        word = name.lower().removesuffix("most").removesuffix("-")  # "left-most" is "left".
        if self.pegs == 3 and word in PLACES:
            return PLACES[word]
        return _LETTERS.get(word, NO_PEG)

    def may_be_peg(self, name: str) -> bool:
        """Return whether a name is a peg's, whether pegs count from 0 or from 1."""
        if name == "0" and not self.labels:
            return True
        return self.peg(name) != NO_PEG

    def may_be_pair(self, source: str, target: str) -> bool:
        """Return whether two names may be the pegs of one move. "A to 3" mixes two kinds of name.

        Labels may be of any kind, so then any two names may be a pair.
        """
        return bool(self.labels) or _is_number(source) == _is_number(target)


@lru_cache(maxsize=64)
def lexicon_of(labels: tuple[str, ...] | None, pegs: int) -> Lexicon:
    """Return one object for equal arguments, since a lexicon is part of several cache keys."""
    return Lexicon(labels, pegs)


def spellings_with(**subpatterns: str) -> Spellings:
    """Return the name and the pattern of each spelling, with some subpatterns replaced."""
    return [(name, compiled(source, **subpatterns)) for name, source in SPELLINGS.items()]


def _is_number(name: str) -> bool:
    return name.removeprefix("-").isdecimal()


def _pattern_of(labels: Iterable[str]) -> str:
    longest_first = sorted(labels, key=len, reverse=True)
    if not longest_first:
        return NOTHING
    choices = "|".join(map(re.escape, longest_first))
    return f"(?<![a-z0-9]) (?:{choices}) (?![a-z0-9])"
