"""Finds the part of a text in no named format that holds the answer, and judges it (rules 1, 2).

Tags are left to `source.tags`. This module knows what else may wrap an answer: JSON.
"""

import json
import re
from collections.abc import Iterator
from functools import partial
from itertools import chain, islice
from typing import NamedTuple

from . import limits
from .lists.main_loop import judge_text
from .records.cells import move_in_object
from .records.lexicon import Lexicon
from .replay.roles import Question
from .source.buffer import Buffer
from .source.escapes import END_OF_RECORD, unescaped
from .source.tags import judge_tagged
from .verdict import Verdict

_IN_TAGS = "the <answer> tags"
_IN_MOVES_KEY = 'the value of "moves"'

_START = 256  # bytes in which JSON must begin
_VALUES_LOOKED_AT = 8  # to find several responses
_BRACES_LOOKED_AT = 64  # to find objects with the key "moves"
_JSON_BEGINS = re.compile(rb"\s*+ (?: ```\w*+ \s++ )? (?P<json> (?: \[ \s*+ )? [{\"] )", re.VERBOSE)
_OBJECT_BEGINS = re.compile(r'\{ \s*+ "', re.VERBOSE)
_CLOSING_BRACE = re.compile(r"\s*+ ,? \s*+ \}", re.VERBOSE)
_ONLY_A_FENCE = re.compile(r"\s*+ (?: ``` \s*+ )?", re.VERBOSE)
_MOVES_KEY = re.compile(b'"(?i:moves)"')
_KEY = re.compile(r'\s*+ [{,] \s*+ (?P<key> " [^"]*+ " ) \s*+ : \s*+', re.VERBOSE)
_BEFORE_VALUE = re.compile(r"(?: \s*+ ```\w*+ )? [\s,\[]*+", re.VERBOSE)
# For `translate`: every byte but a newline becomes a space.
_SPACES = bytes(byte if byte == ord("\n") else ord(" ") for byte in range(256))
_HOLDS_RESPONSE = re.compile(
    r"""
      " (?: response | completion | reply | output | answer | solution | moves ) s? " \s*+ :
    | \r \s*+ [^\s"] | </ (?: answer | final_answer | think ) >     # several lines, or a tag
    | \[ \s*+ [\[({"]                                               # a list of moves
    """,
    re.VERBOSE,
)
# Numbers stay as text, since only the ends of values are wanted, and `int` refuses long ones.
_DECODER = json.JSONDecoder(parse_int=str, strict=False)


def judge_free_text(chunks: Iterator[bytes], question: Question) -> Verdict:
    """Judge a text that has been converted to UTF-8."""
    start, chunks = _peek(unescaped(chunks), _START)
    if _JSON_BEGINS.match(start):
        # This comes before the tags are looked at, since a string in the JSON may contain some.
        start, chunks = _peek(chunks, limits.LONGEST_JSON)
        _refuse_several_responses(start, question.lexicon)
        if value := _value_of_moves(start):
            return judge_tagged(iter([value]), partial(_judge_value, question))
    return judge_tagged(chunks, partial(_judge_section, question))


def _judge_section(question: Question, buffer: Buffer, in_tags: bool) -> Verdict:
    """Judge the text between two tags, which may be a JSON object or contain some."""
    enclosure = _IN_TAGS if in_tags else None
    text = buffer.peek(limits.LONGEST_JSON)
    if not _may_have_moves_key(text):
        return judge_text(question, buffer, enclosure)
    if value := _value_of_moves(text):
        verdict = _judge_value(question, Buffer(value, line=buffer.line), in_tags)
    else:
        verdict = judge_text(
            question, Buffer(_without_other_keys(text), line=buffer.line), enclosure
        )
    buffer.skip(len(text), text.count(b"\n"))
    return verdict


def _judge_value(question: Question, buffer: Buffer, in_tags: bool) -> Verdict:
    return judge_text(question, buffer, _IN_TAGS if in_tags else _IN_MOVES_KEY)


def _peek(chunks: Iterator[bytes], size: int) -> tuple[bytes, Iterator[bytes]]:
    """Return the first `size` bytes of some chunks, and all the chunks again."""
    first = []
    missing = size
    for chunk in chunks:
        first.append(chunk)
        missing -= len(chunk)
        if missing <= 0:
            break
    return b"".join(first)[:size], chain(first, chunks)


def _for_decoder(data: bytes) -> str:
    """Return a text with one character for each byte, in which the JSON decoder can find values.

    Escapes have been undone, so a backslash that is left escapes nothing.
    """
    return data.decode("latin-1").replace("\\", " ")


def _end_of_value(text: str, start: int) -> int | None:
    try:
        _, end = _DECODER.raw_decode(text, start)
    except (ValueError, RecursionError):
        return None
    return end


# An object with the key "moves"


class _Object(NamedTuple):
    """The offsets of an object's parts."""

    start: int  # after its opening brace
    key: int  # of the key "moves"
    value: slice  # of that key
    end: int  # before its closing brace


def _may_have_moves_key(data: bytes) -> bool:
    return len(data) < limits.LONGEST_JSON and b"{" in data and bool(_MOVES_KEY.search(data))


def _object_at(text: str, brace: int) -> _Object | None:
    """Return the object that opens at a brace, if it is valid JSON and has the key "moves"."""
    found = []
    at = brace
    while member := _KEY.match(text, at):
        end = _end_of_value(text, member.end())
        if end is None:
            return None
        is_count = text[member.end()].isdecimal()  # {"moves": 7, "solution": [...]}
        if member["key"].lower() == '"moves"' and not is_count:
            found.append((member.start("key"), slice(member.end(), end)))
        at = end
    closing = _CLOSING_BRACE.match(text, at)
    if closing is None or not found:
        return None
    if len(found) > 1:
        raise limits.UnreadableError('The answer has a JSON object with the key "moves" twice.')
    key, value = found[0]
    return _Object(start=brace + 1, key=key, value=value, end=closing.end() - 1)


def _value_of_moves(data: bytes) -> bytes | None:
    """If a whole text is an object with the key "moves", return that value.

    Newlines come before it, so that its line numbers are those of the whole text.
    """
    begins = _JSON_BEGINS.match(data)
    if begins is None or not _may_have_moves_key(data):
        return None
    text = _for_decoder(data)
    found = _object_at(text, begins.start("json"))
    if found is None or not _ONLY_A_FENCE.fullmatch(text, found.end + 1):
        return None
    earlier_lines = b"\n" * data.count(b"\n", 0, found.value.start)
    return earlier_lines + data[found.value].strip(b'"') + END_OF_RECORD


def _without_other_keys(data: bytes) -> bytes:
    """Blank out the other keys and values of each object that has the key "moves"."""
    text = _for_decoder(data)
    result = bytearray(data)
    done = 0
    for brace in islice(_OBJECT_BEGINS.finditer(text), _BRACES_LOOKED_AT):
        found = _object_at(text, brace.start()) if brace.start() >= done else None
        if found is None:
            continue
        for others in slice(found.start, found.key), slice(found.value.stop, found.end):
            result[others] = data[others].translate(_SPACES)
        done = found.end
    return bytes(result)


# Several responses


def _refuse_several_responses(data: bytes, lexicon: Lexicon) -> None:
    responses = 0
    for value in islice(_json_values(data), _VALUES_LOOKED_AT):
        if move_in_object(value, lexicon):
            return  # Each value is one move.
        if _HOLDS_RESPONSE.search(value):
            responses += 1
    if responses > 1:
        raise limits.UnreadableError(
            "The text holds several responses in JSON, and a verdict is for one. Check each by "
            "itself, as in the recipe 'Grade a file of responses' (docs/recipes.md)."
        )


def _json_values(data: bytes) -> Iterator[str]:
    """Yield the JSON values that a text starts with. They may be the items of an array."""
    text = _for_decoder(data)
    at = 0
    while True:
        before = _BEFORE_VALUE.match(text, at)
        assert before is not None  # It matches any text.
        end = _end_of_value(text, before.end())
        if end is None:
            return
        yield data[before.end() : end].decode(errors="ignore")
        at = end
