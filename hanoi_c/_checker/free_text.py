"""Finds the part of a text in no named format that holds the answer, and judges it (rules 1, 2).

Tags are left to `source.tags`. This module knows what else may wrap an answer: JSON.
"""

import re
from collections.abc import Callable, Iterator
from functools import partial
from itertools import chain, islice
from typing import Any

from . import json_values, limits
from .lists.main_loop import judge_text
from .records.plain import without_half_an_escape
from .replay.roles import Question
from .source.buffer import END_OF_RECORD, Buffer, look_ahead
from .source.tags import Section, judge_tagged
from .verdict import Verdict

_START = 256  # bytes in which JSON must begin
_VALUES_LOOKED_AT = 8  # to find several responses
_BRACES_LOOKED_AT = 64  # to find objects in other text
_OBJECT_BEGINS = re.compile(r'\{ \s*+ "', re.VERBOSE)


def judge_free_text(chunks: Iterator[bytes], question: Question) -> Verdict:
    """Judge a text that has been converted to UTF-8."""
    try:
        return _judge_whole(chunks, question, Section(), line=1)
    except RecursionError:
        raise limits.UnreadableError("The answer has JSON that is nested too deeply.") from None


def _judge_whole(
    chunks: Iterator[bytes], question: Question, section: Section, line: int
) -> Verdict:
    """JSON is parsed before the tags are looked at, since its strings may contain some."""
    start, _ = look_ahead(chunks, _START)
    chunks = chain(start, chunks)
    if start and json_values.BEGINS.match(_joined(start, _START)):
        start, is_all = look_ahead(chunks, limits.LONGEST_JSON)
        chunks = chain(start, chunks)
        data = _joined(start, limits.LONGEST_JSON)
        if not json_values.is_list_of_rows(data):
            verdict = _judge_json(data, is_all, question, section, line)
            if verdict is not None:
                return verdict
    return judge_tagged(chunks, partial(_judge_section, question), section, line)


def _joined(chunks: list[bytes], size: int) -> bytes:
    return b"".join(chunk[:size] for chunk in chunks)[:size]


def _judge_section(question: Question, buffer: Buffer, section: Section) -> Verdict:
    """Judge the text between two tags, which may be JSON or contain some."""
    data = buffer.data
    begins_as_json = json_values.BEGINS.match(data)
    may_have_json = begins_as_json or b'"' in data
    if not buffer.is_fully_loaded or not may_have_json or json_values.is_list_of_rows(data):
        return judge_text(question, buffer, section)
    line = buffer.line
    buffer.skip(len(data), data.count(b"\n"))
    if begins_as_json:
        verdict = _judge_json(data, True, question, section, line)
        if verdict is not None:
            return verdict
    return judge_text(question, Buffer(_with_objects_reduced(data), line=line), section)


def _judge_json(
    data: bytes, is_all: bool, question: Question, section: Section, line: int
) -> Verdict | None:
    """Judge a text that is one JSON value. Return None if it is to be read as other text is."""
    text = data.decode(errors="ignore")
    line += text.count("\n", 0, len(text) - len(text.lstrip()))
    if is_all and (value := json_values.whole_value(text)) is not None:
        return _judge_value(value, question, section, line, END_OF_RECORD)
    if is_all and (value := json_values.whole_value(without_half_an_escape(text) + '"}')):
        return _judge_value(value, question, section, line, end=b"")  # It was cut off in a string.
    responses = list(islice(json_values.first_values(text), _VALUES_LOOKED_AT))
    if len(responses) > 1 and not json_values.is_item(responses[0]):
        _one_with_moves([_judge_value(part, question, section, line, b"") for part in responses])
    return None


def _judge_value(
    value: Any, question: Question, section: Section, line: int, end: bytes
) -> Verdict:
    """Judge the one part of a value that holds moves. Its text is followed by `end`."""
    if nested := json_values.nested_in_item(value):  # {"from": "A", "to": "C", "steps": [...]}
        verdict = _judge_value(nested, question, section, line, end)
        if verdict.lines:
            return verdict
    if json_values.is_answer(value):
        text = json_values.as_text(value) + end
        if isinstance(value, str):
            return _judge_whole(iter([text]), question, section, line)
        return judge_text(question, Buffer(text, line=line), section)
    judge = partial(_judge_value, question=question, line=line, end=end)
    if isinstance(value, list):  # In a chat, the reply is last.
        verdicts = [judge(part, section=section) for part in value or [""]]
        _one_with_moves(verdicts)
        return verdicts[-1]
    responses, others = json_values.split_by_response(value)
    if moves := json_values.members_with_moves(value):
        responses = moves
        section = section._replace(enclosure=section.enclosure or 'the value of "moves"')
    elif responses and any(_solves(judge, part, section) for part in others):
        section = section._replace(has_moves_elsewhere=True)
    return _one_with_moves([judge(part, section=section) for part in responses or others or [""]])


def _solves(judge: Callable[..., Verdict], value: Any, section: Section) -> bool:
    try:
        return bool(judge(value, section=section))
    except limits.UnreadableError:
        return False  # It is not the answer, so it need not be readable.


def _one_with_moves(verdicts: list[Verdict]) -> Verdict:
    """Return the verdict on the one value that has moves. Refuse several such values."""
    with_moves = [verdict for verdict in verdicts if verdict.lines]
    if len(with_moves) > 1:
        raise limits.UnreadableError(
            "The text holds several responses in JSON, and a verdict is for one. Check each by "
            "itself, as in the recipe 'Grade a file of responses' (docs/recipes.md)."
        )
    failing = [verdict for verdict in verdicts if not verdict]
    return (with_moves or failing or verdicts)[0]


def _with_objects_reduced(data: bytes) -> bytes:
    """Replace each JSON object that has the key "moves" by that key and its value."""
    text = data.decode(errors="ignore")
    result = b""
    done = 0
    for brace in islice(_OBJECT_BEGINS.finditer(text), _BRACES_LOOKED_AT):
        if brace.start() < done:
            continue  # It is inside the last object.
        value, end = json_values.value_at(text, brace.start())
        moves = json_values.members_with_moves(value or {})
        if len(moves) != 1:
            continue
        result += text[done : brace.start()].encode()
        reduced = b'"moves":\n%b\n' % json_values.as_text(moves[0])
        result += reduced.replace(b"\n", END_OF_RECORD)  # The text after it keeps its line numbers.
        result += b"\n" * text.count("\n", brace.start(), end)
        done = end
    return result + text[done:].encode()
