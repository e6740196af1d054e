"""Answers in braces: objects that are moves, and objects that wrap a list of them.

The json module cannot read these: they come in pieces, among prose, and often in Python's syntax.
"""

import re

from .grammars import END, UndecidedError
from .spellings import named, pattern

ANSWER = r"\b(?:moves|steps|solution|answer|sequence)"

_STRING = r'"(?:[^"\\\n]++|\\.)*+"'
_BODY = re.compile(rf'\{{(?:[^{{}}"\\]++|{_STRING}|\{{[^{{}}]*+\}})*+')
_GOES_ON = re.compile(r'(?:"[^\n]*+|\{[^{}]*+)?\Z')
_FIELD = rf"({_STRING}|'[^'\n]*+'|\w++)(?:\s*+[:=]\s*+({_STRING}|\{{[^{{}}]*+\}}|[^,}})\n]*+))?"
_NUMBER_FIELD = re.compile(r'(?<=[\s{,])"(\w++)": ?\d++(?:,|(?=\n))')
_WRAPPED = pattern(rf"{ANSWER}~:\s*+(?=\[)")
_LONG = 1 << 19  # An object outside the list of moves that is still open here is no move.


def fields(text: str) -> list[tuple[str, str]]:
    """Return the keys and values of `{"disc": 1, ...}` or `Move(disc=1, ...)`."""
    return [field for field in re.findall(_FIELD, text) if field[1]]


def end_of(text: str, at: int, among_moves: bool) -> int:
    """Return the end of the object that opens here, or `at` if it cannot be a move."""
    limit = len(text) if among_moves else at + _LONG
    body = _BODY.match(text, at, limit).end()  # type: ignore[union-attr]
    if not among_moves and _WRAPPED.search(text, at, body):
        return at
    if text[body : body + 1] == "}":
        return body + 1
    if len(text) <= limit and not text.endswith(END) and _GOES_ON.match(text, body):
        raise UndecidedError
    return at


def wrapped_list(text: str, at: int) -> int | None:
    """Return where the list starts, if an object such as {..., "moves": [...]} opens here."""
    body = _BODY.match(text, at, at + _LONG)
    key = body and _WRAPPED.search(text, at, body.end())
    return key.end() if key else None


def is_broken_move(text: str, at: int) -> bool:
    """Return whether an object that is no move opens here with a move's keys, and some values."""
    pairs = fields(text[at : end_of(text, at, False)]) if text[at] == "{" else []
    found = named(key for key, _ in pairs)
    return len(found) > 1 and any(re.fullmatch(r'"?\w"?\s*', pairs[i][1]) for _, i in found)


def without_steps(unfinished: str) -> str:
    """Drop the numbers that mean nothing from an open object, so that its lines can repeat."""
    return _NUMBER_FIELD.sub(lambda field: field[0] if named([field[1]]) else "", unfinished)
