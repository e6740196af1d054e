"""Rule 2: finds the answer in a JSON value, and writes it as text that has only one spelling."""

import json
import re
from collections.abc import Iterator
from typing import Any

from .limits import UnreadableError
from .records.headers import header_of, is_moves_key
from .records.plain import whole_number

BEGINS = re.compile(rb'\s*+ (?: ```\w*+ \s++ )? [\[{"]', re.VERBOSE)
_ROWS_BEGIN = re.compile(rb'\s*+ (?: ```\w*+ \s++ )? \[ \s*+ (?: \{ | \[ \s*+ [\w"] )', re.VERBOSE)
_BLANK_LINE = re.compile(rb"\n [ \t]*+ \n \s*+ \S", re.VERBOSE)
_BEFORE_VALUE = re.compile(r"(?: \s*+ ```\w*+ )? [\s,\[]*+", re.VERBOSE)
_OPENING_FENCE = re.compile(r"\A ```\w*+", re.VERBOSE)
_RESPONSE_KEY = re.compile(
    r"(?: response | completion | reply | output | content | (?:final_)?answer | solution ) s?",
    re.VERBOSE | re.IGNORECASE,
)


def _object_of(members: list[tuple[str, Any]]) -> dict[str, Any]:
    """Refuse a key that comes twice, where `json` would keep only its last value."""
    value = dict(members)
    if len(value) == len(members):
        return value
    if sum(is_moves_key(key) for key, _ in members) > 1:
        raise UnreadableError('The answer has a JSON object with the key "moves" twice.')
    raise ValueError("a key comes twice")  # The object is then read as other text is.


_DECODER = json.JSONDecoder(object_pairs_hook=_object_of, strict=False)


def value_at(text: str, start: int) -> tuple[Any, int]:
    """Return the value that starts at an offset, and its end. Without one, that is None and 0."""
    try:
        return _DECODER.raw_decode(text, start)
    except (ValueError, RecursionError):
        return None, 0


def whole_value(text: str) -> Any:
    """Return the value that all of a text is, apart from a code fence, or else None."""
    text = _OPENING_FENCE.sub("", text.strip()).removesuffix("```").strip()
    if text.endswith("}"):  # Allow a trailing comma.
        text = text[:-1].rstrip().removesuffix(",") + "}"
    value, end = value_at(text, 0)
    return value if end == len(text) else None


def first_values(text: str) -> Iterator[Any]:
    """Yield the values that a text starts with. They may be the items of an array."""
    end = 0
    while before := _BEFORE_VALUE.match(text, end):
        value, end = value_at(text, before.end())
        if not end:
            return
        yield value


def is_item(value: Any) -> bool:
    """Return whether a value has the shape of one move, rather than of a whole response."""
    if isinstance(value, dict):
        return header_of(value).has_move() and not any(map(is_moves_key, value))
    if isinstance(value, list):
        return not value or not isinstance(value[0], dict | list)
    return not (isinstance(value, str) and ("\n" in value or "</" in value))


def is_list_of_rows(data: bytes) -> bool:
    """Return whether a text is a bare list of moves that needs no parsing.

    The reader of text gives it the same verdict, but is quicker and knows the line of each move.
    """
    if not _ROWS_BEGIN.match(data) or _BLANK_LINE.search(data):
        return False
    return is_item(next(first_values(data.decode(errors="ignore")), None))


def nested_in_item(value: Any) -> dict[str, Any]:
    """If an object looks like one move, return those of its members that could hold many."""
    if not isinstance(value, dict) or not is_item(value):
        return {}
    columns_of_move = header_of(value).known_columns()
    nested = {}
    for column, (key, part) in enumerate(value.items()):
        could_hold_many = isinstance(part, list) or not is_item(part)
        if could_hold_many and column not in columns_of_move:
            nested[key] = part
    return nested


def members_with_moves(value: dict[str, Any]) -> list[Any]:
    """Return the value of the key "moves", in a list. The 7 of {"moves": 7} is only a count."""
    return [part for key, part in value.items() if is_moves_key(key) and not _is_count(part)]


def split_by_response(value: dict[str, Any]) -> tuple[list[Any], list[Any]]:
    """Return the values of keys such as "response" and "answer", and then the other values."""
    keys = [key for key in value if _RESPONSE_KEY.fullmatch(key) and not _is_count(value[key])]
    others = [part for key, part in value.items() if key not in keys and not _is_stack(part)]
    return [value[key] for key in keys], others


def _is_stack(value: Any) -> bool:
    """Return whether a value lists discs or pegs, as [2, 1] and ["A", "C"] do."""
    if not isinstance(value, list):
        return False
    return all(_is_count(part) or (isinstance(part, str) and len(part) == 1) for part in value)


def _is_count(value: Any) -> bool:
    return isinstance(value, int | float)


def is_answer(value: Any) -> bool:
    """Return whether a value is to be read as it is, and is not a container of responses."""
    if isinstance(value, dict):
        return is_item(value) or _has_steps_as_keys(value)
    return not isinstance(value, list) or any(map(is_item, value))


def _has_steps_as_keys(value: Any) -> bool:
    return isinstance(value, dict) and all(map(str.isdecimal, value))


def as_text(value: Any) -> bytes:
    """Write an answer for the reader of text."""
    if _has_steps_as_keys(value):
        steps = sorted(value, key=whole_number)
        return b"\n".join(as_text(f"{step}. ") + as_text(value[step]) for step in steps)
    if not isinstance(value, str):
        value = json.dumps(value, ensure_ascii=False, sort_keys=True)
    text: bytes = value.encode(errors="replace")
    return text.replace(b"\r\n", b"\n")
