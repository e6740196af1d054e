"""Finds the part of a text in no named format that holds the answer, and judges it (rules 1, 2).

Tags are left to `source.tags`. This module knows what else may wrap an answer: JSON.
"""

import json
import re
from collections.abc import Iterator
from functools import partial
from itertools import chain, islice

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
_LONGEST_JSON = 1 << 20  # bytes. A longer object is read as any other text is.
_VALUES_LOOKED_AT = 8
_JSON_BEGINS = re.compile(rb"\s*+ (?: ```\w*+ \s++ )? (?P<json> (?: \[ \s*+ )? [{\"] )", re.VERBOSE)
_OBJECT_ENDS = re.compile(r"\s*+ \} \s*+ (?: ``` \s*+ )?", re.VERBOSE)
_KEY = re.compile(r'\s*+ [{,] \s*+ " (?P<name> [^"]*+ ) " \s*+ : \s*+', re.VERBOSE)
_BEFORE_VALUE = re.compile(r"[\s,\[]*+")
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
        start, chunks = _peek(chunks, _LONGEST_JSON)
        _refuse_several_responses(start, question.lexicon)
        if value := _value_of_moves(start):
            return judge_tagged(iter([value]), partial(_judge_value, question))
    return judge_tagged(chunks, partial(_judge_section, question))


def _judge_section(question: Question, buffer: Buffer, in_tags: bool) -> Verdict:
    """Judge the text between two tags, which may itself be a JSON object."""
    if _JSON_BEGINS.match(buffer.peek(_START)):
        text = buffer.peek(_LONGEST_JSON)
        if value := _value_of_moves(text):
            verdict = _judge_value(question, Buffer(value, line=buffer.line), in_tags)
            buffer.skip(len(text), text.count(b"\n"))
            return verdict
    return judge_text(question, buffer, _IN_TAGS if in_tags else None)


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


def _json_in(data: bytes) -> tuple[str, int]:
    """Return a text for the JSON decoder with one character for each byte, and where JSON begins.

    Escapes have been undone, so a backslash that is left escapes nothing.
    """
    begins = _JSON_BEGINS.match(data)
    assert begins is not None
    return data.decode("latin-1").replace("\\", " "), begins.start("json")


def _end_of_value(text: str, start: int) -> int | None:
    try:
        _, end = _DECODER.raw_decode(text, start)
    except (ValueError, RecursionError):
        return None
    return end


def _value_of_moves(data: bytes) -> bytes | None:
    """If a whole text is a JSON object with the key "moves", return that value, on its own line."""
    if len(data) == _LONGEST_JSON or b'"moves"' not in data:
        return None
    text, at = _json_in(data)
    spans = []
    while key := _KEY.match(text, at):
        end = _end_of_value(text, key.end())
        if end is None:
            return None
        if key["name"] == "moves":
            spans.append((key.end(), end))
        at = end
    if not spans or not _OBJECT_ENDS.fullmatch(text, at):
        return None
    if len(spans) > 1:
        raise limits.UnreadableError('The answer is a JSON object that has the key "moves" twice.')
    start, end = spans[0]
    earlier_lines = b"\n" * data.count(b"\n", 0, start)
    return earlier_lines + data[start:end].strip(b'"') + END_OF_RECORD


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
    text, at = _json_in(data)
    while True:
        before = _BEFORE_VALUE.match(text, at)
        assert before is not None  # It matches any text.
        end = _end_of_value(text, before.end())
        if end is None:
            return
        yield data[before.end() : end].decode(errors="ignore")
        at = end
