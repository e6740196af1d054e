"""A record, and the mode in which it was cut. The shapes of short records are remembered."""

import re
from functools import lru_cache
from typing import NamedTuple

from ..shapes.lexicon import Lexicon
from ..shapes.reduction import shape_of, shape_of_item
from ..shapes.shape import Kind, Shape
from ..shapes.tables import Table
from ..shapes.wording import Wording

LONGEST_RECORD = 1 << 20
NEAR = 1024  # bytes in which a record is looked for first
FAR = 1 << 16  # bytes in a position, an object or a row with a quoted cell
RUN = 400  # bytes in which a line must show that it lists several moves
TAGS = {
    b"<think>": Shape(Kind.THINK),
    b"</think>": Shape(Kind.END_THINK),
    b"<thinking>": Shape(Kind.THINK),
    b"</thinking>": Shape(Kind.END_THINK),
    b"<final_answer>": Shape(Kind.ANSWER),
    b"</final_answer>": Shape(Kind.END_ANSWER),
    b"<answer>": Shape(Kind.ANSWER),
    b"</answer>": Shape(Kind.END_ANSWER),
}
# `source` writes a newline that a JSON string has escaped as \r: it ends a record, but no line.
LINE_END = re.compile(
    rb"""
      [\n\r]
    | < (?= /? (?i: think (?:ing)? | (?:final_)? answer ) >
            (?! (?: [ .`]*+ (?: and[ `]++ )? </\w+> )? [ `]++ tags?\b ) )   # not "in <answer> tags"
    """,
    re.VERBOSE,
)


class Mode(NamedTuple):
    """What the records so far mean for cutting the next."""

    depth: int = 0  # of the brackets of lists
    table: Table | None = None
    separator: bytes = b""  # between moves that share a line
    spelling: str = ""  # of those
    wording: Wording | None = None  # of the moves, if it is no known spelling


LINES = Mode()


class Record(NamedTuple):
    """A piece of the answer. Records follow each other without a gap."""

    text: bytes
    shape: Shape
    mode: Mode  # after it
    final: bool = False  # whether it would be cut and read the same, whatever followed
    unsure_lead: bool = False  # It may be a prompt before a move, or a caption before an example.


@lru_cache(maxsize=4096)
def line_as_record(line: bytes, lexicon: Lexicon, mode: Mode) -> Record:
    shape = shape_of_bytes(line, lexicon, mode.table)
    has_ended = line[-1] in b"\n\r" and not (mode.table and line.count(b'"') % 2)
    return Record(line, shape, mode, final=has_ended and is_one_move(shape, mode))


def is_one_move(shape: Shape, mode: Mode) -> bool:
    if shape.kind is Kind.MOVE:
        return not shape.several
    return bool(mode.wording and mode.wording.read(shape))


def shape_of_bytes(text: bytes, lexicon: Lexicon, table: Table | None) -> Shape:
    if len(text) < NEAR:
        return _short_shape(text, lexicon, table)
    return shape_of(text.decode(errors="ignore"), lexicon, table)


@lru_cache(maxsize=4096)
def _short_shape(text: bytes, lexicon: Lexicon, table: Table | None) -> Shape:
    return shape_of(text.decode(errors="ignore"), lexicon, table)


@lru_cache(maxsize=256)
def item_shape(text: bytes, lexicon: Lexicon, table: Table | None) -> Shape:
    return shape_of_item(text.decode(errors="ignore"), lexicon, table)
