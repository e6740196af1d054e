"""Rule 7: recognises a line that is written like a list's moves, but has an unknown peg."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from . import prose
from .headers import header_of
from .kinds import MoveRecord, Piece
from .lexicon import Lexicon
from .outlines import LONGEST_COMPARED, VALUE
from .plain import bare, unstyled

_FIRST_KEY = re.compile(r"""\{ [\s"']*+ (?P<name> \w++ ) [\s"']*+ :""", re.VERBOSE)
_ANY_PEG = r"([^ ,;:|()\[\]→←]{1,40})"
_NO_MORE_WORDS = r"(?![ .]?\w)"
_ANY_VALUE = r"(?>[0-9]+(?:st|nd|rd|th|[을를])?|[a-z]+)"  # atomic, since there may be many
_COMMON_FORM = re.compile(r"(?> [^\w→←>] | to )*+", re.VERBOSE)  # has no arrow, and no other word
_NUMBERED_TITLE = re.compile(
    r"""
    (?> [^\w→←>]*+ (?!to\b) [^\W\d]++ )++   # words, with no arrow and no "to" among them
    [^\w→←>]++ [0-9]                        # and then a number
    """,
    re.VERBOSE,
)
_NULL = re.compile("null|none|nil|nan|undefined", re.IGNORECASE)


def imitates(words: str, move: MoveRecord, piece: Piece, lexicon: Lexicon) -> bool:
    """Return whether some words are written like a move, but with any words in place of its pegs.

    "right → yonder" imitates "left → right". But many phrases have the form of "A C" or "A to C",
    so "Well done" does not imitate those: it would have to name one peg.
    """
    if len(piece.text) > LONGEST_COMPARED:
        return False
    if key := _FIRST_KEY.search(piece.text.decode(errors="ignore")):  # Any other value may differ.
        own_key = _FIRST_KEY.search(words)
        return own_key is not None and own_key["name"] == key["name"]
    form = _form_of(piece.text, move.source, move.target, lexicon)
    if form is None:
        return False
    found = form.pattern.match(words)
    if found is None or _is_caption(words, found.groups(), lexicon):
        return False
    if not form.is_common:
        return True
    for name in found.groups():
        if _NULL.fullmatch(name) or (lexicon.may_be_peg(name) and not name.isdecimal()):
            return True
    if form.has_only_spaces and _NUMBERED_TITLE.match(words):
        return False  # "Question 1" is not a row like "1 3". But "yonder,1" is one like "1,3".
    return bool(prose.pegs_in(words, lexicon))  # This leaves out the 3 of "3 moves".


def _is_caption(words: str, names: Sequence[str], lexicon: Lexicon) -> bool:
    """Return whether some words only describe a list. They have `names` in place of its pegs."""
    if all(map(lexicon.may_be_peg, names)):
        return False
    legend = header_of(names)
    if legend.has_both_pegs() and not legend.puts_target_first():
        return True  # "From → To"
    return words.endswith(":")


class _Form(NamedTuple):
    pattern: re.Pattern[str]  # with a group for each peg
    is_common: bool  # Ordinary phrases have it too.
    has_only_spaces: bool  # Nothing else separates its values.


@lru_cache(maxsize=256)
def _form_of(text: bytes, source: str, target: str, lexicon: Lexicon) -> _Form | None:
    """Return the form of a move's text as far as its second peg. Any remark after it may differ."""
    words = bare(unstyled(text.decode(errors="ignore")))
    values = list(lexicon.compiled(VALUE).finditer(words))
    names = [value[0] for value in values]
    pegs = _indexes_of(source, target, names) or _indexes_of(target, source, names)
    if pegs is None:
        return None
    separators = ""
    pattern = ""
    end = 0
    for index, value in enumerate(values[: max(pegs) + 1]):
        separator = words[end : value.start()]
        separators += separator
        pattern += re.escape(separator).replace(r"\ →\ ", " ?→ ?")
        pattern += _ANY_PEG if index in pegs else _ANY_VALUE
        end = value.end()
    is_common = bool(_COMMON_FORM.fullmatch(separators))
    if is_common:
        same_ending = re.escape(words[end:]) + "$"
        pattern += f"(?:{same_ending}|{_NO_MORE_WORDS})"
    return _Form(re.compile(pattern, re.IGNORECASE), is_common, separators.isspace())


def _indexes_of(first: str, second: str, names: list[str]) -> tuple[int, int] | None:
    """Return the indexes of the earliest `second` that follows a `first`, and of that `first`."""
    latest_first = None
    for index, name in enumerate(names):
        if name == second and latest_first is not None:
            return latest_first, index
        if name == first:
            latest_first = index
    return None
