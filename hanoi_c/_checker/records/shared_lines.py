"""Lines that a move shares: with other moves, or with words that lead in to it."""

import re
from collections import deque
from collections.abc import Iterator
from itertools import islice

from ..shapes.lexicon import Lexicon
from ..shapes.moves import begins_with_move
from ..shapes.plain import bare, unstyled
from ..shapes.prose import Mark
from ..shapes.shape import Kind, Shape
from .record import LINE_END, NEAR, RUN, Mode, Record, shape_of_bytes

_SEPARATOR = re.compile(r"(?:[,;.|]|，|；|、|。)[ \t]*+|[ \t]++".encode())
_CUE = re.compile(
    r"""
      (?: [:=?] | ： | ？ | (?<![-=])>                          # Moves:  moves =  How many?  >>>
        | (?: (?<=answer) | (?<=solution) | (?<=sequence) | (?<=moves) | (?<=steps) )
          [ ] (?: is | are ) \b :?                              # The answer is
      ) (?!>) [ \t*]*+
    | [ ] (?= (?i: move[ ] | dis[ck][ ]?[0-9] ) )               # after a prompt that ends in none
    """.encode(),
    re.VERBOSE,
)
_PROMPT = re.compile(rb"\W*+(?:please )?(?:enter|input|how many)\b", re.IGNORECASE)
_MAY_LEAD_IN = re.compile(rb"(?:[Mm]oves|[Ss]teps|[Ss]olution)(?:\W*+[:=]| are)|[A-C]{2}\s*+$")
_LIKE_A_MOVE = Kind.MOVE, Kind.BROKEN, Kind.MENTION, Kind.HALF, Kind.HEADER


def next_of_run(line: bytes, mode: Mode, lexicon: Lexicon) -> Record | None:
    """Return the shortest start of a line that is a move, and ends with the separator."""
    at = line.find(mode.separator, 0, RUN)
    while at >= 0:
        text = line[: at + len(mode.separator)]
        shape = shape_of_bytes(text, lexicon, None)
        if shape.spelling == mode.spelling and not shape.several:
            is_cut_row = shape.spelling.startswith("row") and mode.separator in text[:at].strip()
            if not is_cut_row and lexicon.value.fullmatch(shape.target):
                return Record(text, shape, mode, final=True)
        at = line.find(mode.separator, at + 1, RUN)
    return None


def first_of_run(line: bytes, mode: Mode, lexicon: Lexicon) -> Record | None:
    """Return the first of several moves on a line, as in `A → B, A → C`."""
    if not begins_with_move(bare(unstyled(line[:RUN].decode(errors="ignore"))), lexicon):
        return None
    for separator in islice(_SEPARATOR.finditer(line, 1, RUN), 24):
        text, rest = line[: separator.end()], line[separator.end() : RUN + NEAR]
        shape = shape_of_bytes(text, lexicon, None)
        is_remark = rest.startswith(b"(") and not text.rstrip(b" ,;").endswith(b")")
        if shape.kind is not Kind.MOVE or is_remark:
            continue
        run = Mode(0, mode.table, separator[0], shape.spelling)
        first = next_of_run(text, run, lexicon)
        if first is None or first.text != text:
            continue
        if next_of_run(rest, run, lexicon) or _goes_on(rest[:RUN], shape, lexicon):
            return first._replace(final=False)
    return None


def _goes_on(rest: bytes, first: Shape, lexicon: Lexicon) -> bool:
    """Return whether the rest of a line is a last move, `...`, or moves parted otherwise."""
    second = shape_of_bytes(rest, lexicon, None)
    if second.spelling == first.spelling or second.omits:
        return True
    return second.several and bool(lexicon.two_pegs.match(bare(rest[:40].decode(errors="ignore"))))


def lead_in(line: bytes, shape: Shape, below: bytes, mode: Mode, lexicon: Lexicon) -> Record | None:
    """Return the words before a move on its line, as in `Final answer: A → C`.

    Other words than a prompt or a mark lead in only to a list that goes on, here or `below`.
    """
    is_prompt = _PROMPT.match(line) is not None
    may_hold_move = shape.values or shape.mark or shape.kind is not Kind.TEXT
    if shape.kind is Kind.ASIDE or not (may_hold_move or is_prompt or _MAY_LEAD_IN.search(line)):
        return None
    for text, rest in _splits(line, is_prompt):
        after = shape_of_bytes(rest, lexicon, None)
        is_like_a_move = (
            after.kind in _LIKE_A_MOVE
            or after.sums_up
            or rest.startswith((b"{", b"[]", b"moves = []"))
        )
        if not (is_like_a_move or after.wording):
            continue
        lead = shape_of_bytes(text[-NEAR:], lexicon, None)
        is_known = is_prompt or lead.mark is not None
        if lead.mark is Mark.POSITION or (lead.describes and not is_known):
            continue
        if after.several and first_of_run(rest, mode, lexicon):
            return Record(text, lead, mode)
        next_line = _first_line(below, lexicon)
        if after.kind is Kind.MOVE:
            leads = is_known or next_line.spelling == after.spelling
        else:
            is_shared = after.wording == next_line.wording != shape.wording
            leads = bool((lead.mark and is_like_a_move) or (after.wording and is_shared))
        if leads:
            return Record(text, lead, mode, unsure_lead=not (is_prompt or lead.mark is Mark.FINAL))
    return None


def _splits(line: bytes, is_prompt: bool) -> Iterator[tuple[bytes, bytes]]:
    """Yield the ways to part a line into a lead and a rest. A long one is parted near its end."""
    cues = _CUE.finditer(line)
    for cue in islice(cues, 8) if len(line) < NEAR else deque(cues, maxlen=64):
        rest = line[cue.end() : cue.end() + RUN]
        is_arithmetic = b"=" in cue[0] and not rest.startswith((b"[", b"(", b'"', b"'"))
        if rest.strip() and not is_arithmetic and (is_prompt or cue[0] != b" "):
            yield line[: cue.end()], rest


def _first_line(text: bytes, lexicon: Lexicon) -> Shape:
    end = LINE_END.search(text)
    return shape_of_bytes(text[: end.end()] if end else text, lexicon, None)
