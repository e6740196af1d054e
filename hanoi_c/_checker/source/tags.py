"""Rules 1 and 2: reasoning is dropped, and if there is an <answer>, only the last one counts.

Tags divide a text into sections. The text is read only once, so we cannot know that a section is
the last. Each one that could be the answer is judged, and its verdict replaces the one before.
"""

import re
from collections.abc import Callable, Iterator
from enum import Enum, auto
from itertools import chain, groupby
from operator import itemgetter
from typing import NamedTuple

from .. import limits
from ..verdict import Verdict
from .buffer import END_OF_RECORD, Buffer, buffer_of


class Section(NamedTuple):
    """What is known of a text from outside it."""

    enclosure: str | None = None  # what holds it, if that may hold only the answer
    has_moves_elsewhere: bool = False  # in an earlier tagged section, or another JSON key


Judge = Callable[[Buffer, Section], Verdict]


class _Kind(Enum):
    TEXT = auto()  # at the start, or after </think>
    ANSWER = auto()  # after <answer>
    REASONING = auto()  # after <think>
    AFTER_ANSWER = auto()  # after </answer>
    SUPERSEDED = auto()  # text that a later tag discards


class _Span(NamedTuple):
    start: int  # its offset in the text
    kind: _Kind


_JUDGED = _Kind.TEXT, _Kind.ANSWER
# Each group is named after the kind of section that its tag begins.
_TAG = re.compile(
    rb"""
    [<\[]
    (?: (?: (?P<REASONING> %(reasoning)b ) | (?P<TEXT> / %(reasoning)b ) ) [>\]]
      | (?<=<) (?: (?P<ANSWER> %(answer)b ) | (?P<AFTER_ANSWER> / %(answer)b ) ) >
    )
    # A tag that is only mentioned opens nothing: "in <answer> tags", "<think> and </think> tags".
    (?! (?: [ .`]{0,5} (?: and[ `]{1,2} )? </\w{1,12}> )? [ `]{1,2} tags?\b )
    """
    % {
        b"reasoning": b"(?: think | thinking | reasoning | thought | scratchpad | seed:think )",
        b"answer": b"(?: answer | final_answer )",
    },
    re.VERBOSE | re.IGNORECASE,
)
_TAG_START = re.compile(rb"[<\[]")
_LONGEST_TAG = 64  # bytes, with the words after it that `_TAG` looks at


def judge_tagged(chunks: Iterator[bytes], judge: Judge, whole: Section, line: int) -> Verdict:
    """Judge the last section that could be the answer. The text begins on `line`."""
    judged_size = 0  # bytes in the section that has the current verdict
    first_with_moves = None  # the start of the first section that may begin the answer
    for span, group in groupby(_split_at_tags(chunks), key=itemgetter(0)):
        pieces = (piece for _, piece in group if piece)
        wasted = span.start - judged_size  # the bytes so far, without the judged section
        _require_little_waste(wasted)
        if span.kind not in _JUDGED:
            if span.start == first_with_moves:  # That section has turned out to be superseded.
                first_with_moves = None
            line += _skip(pieces, wasted)
            continue
        enclosure = "the <answer> tags" if span.kind is _Kind.ANSWER else whole.enclosure
        buffer = buffer_of(pieces, line)
        has_moves_elsewhere = whole.has_moves_elsewhere or first_with_moves is not None
        verdict = judge(buffer, Section(enclosure, has_moves_elsewhere))
        if buffer.peek(1):
            break  # The judge stopped at MOST_WASTED_BYTES, so its verdict is final.
        if first_with_moves is None and _may_begin_the_answer(verdict):
            first_with_moves = span.start
        line = buffer.line
        judged_size = buffer.position
    return verdict


def _may_begin_the_answer(verdict: Verdict) -> bool:
    """Return whether a section may have moves, unless they start legally and then go wrong."""
    is_wrong_draft = verdict.status == "illegal" and verdict.moves_made > 0
    return bool(verdict.lines or verdict.line) and not is_wrong_draft


def _skip(pieces: Iterator[bytes], wasted: int) -> int:
    """Read a section that is not judged, and return the number of its newlines."""
    newlines = 0
    for piece in pieces:
        newlines += piece.count(b"\n")
        wasted += len(piece)
        _require_little_waste(wasted)
    return newlines


def _require_little_waste(wasted: int) -> None:
    if wasted > limits.MOST_WASTED_BYTES:
        raise limits.too_long_without_a_move()


def _split_at_tags(chunks: Iterator[bytes]) -> Iterator[tuple[_Span, bytes]]:
    """Yield the text between the tags in pieces, each with its span."""
    span = _Span(start=0, kind=_Kind.TEXT)
    offset = 0  # of `data` in the text
    held = b""  # the start of a tag that may continue in the next chunk
    for chunk in chain(chunks, [None]):
        data = held + (chunk or b"")
        if chunk is None:
            data = _with_whole_closing_tag(data)
        end = len(data) if chunk is None else _start_of_unfinished_tag(data)
        done = 0
        for tag, kind in _tags_before(end, data):
            if not _may_follow(span.kind, kind):
                continue
            # What comes before </think> or the first <answer> is a draft, so its rest is skipped.
            if kind is _Kind.TEXT or (kind is _Kind.ANSWER and span.kind is _Kind.TEXT):
                span = _Span(span.start, _Kind.SUPERSEDED)
            yield span, data[done : tag.start()] + END_OF_RECORD  # It was not cut off.
            done = tag.end()
            span = _Span(offset + done, kind)
        end = max(end, done)
        yield span, data[done:end]
        offset += end
        held = data[end:]


def _with_whole_closing_tag(data: bytes) -> bytes:
    """Complete a closing tag in which the text was cut off, such as "</ans"."""
    before, start, name = data.rpartition(b"</")
    if start and any(tag.startswith(name.lower()) for tag in (b"answer", b"final_answer")):
        return before + b"</answer>"
    return data


def _start_of_unfinished_tag(data: bytes) -> int:
    """Return where a tag may start that is too near the end to be recognised, or else the end."""
    bracket = _TAG_START.search(data, max(len(data) - _LONGEST_TAG, 0))
    return bracket.start() if bracket else len(data)


def _tags_before(end: int, data: bytes) -> Iterator[tuple[re.Match[bytes], _Kind]]:
    """Yield each tag that starts before `end`, with the kind of section that it begins."""
    if not _may_have_tag(data):
        return
    for tag in _TAG.finditer(data):
        if tag.start() < end:
            yield tag, _Kind[str(tag.lastgroup)]


def _may_have_tag(data: bytes) -> bool:
    """Fast path: a long JSON list has many brackets, but each reasoning tag has an H or an N."""
    if b"<" in data:
        return True
    return b"[" in data and any(letter in data for letter in b"hnHN")


def _may_follow(current: _Kind, following: _Kind) -> bool:
    if current is _Kind.REASONING:
        return following is _Kind.TEXT  # An <answer> in the reasoning is only a draft.
    if following is _Kind.AFTER_ANSWER:
        return current is _Kind.ANSWER
    return True
