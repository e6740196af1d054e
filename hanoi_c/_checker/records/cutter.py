"""Where records end: at a line's end, at a tag, or round the brackets of a list and its items."""

import re

from ..shapes import tables
from ..shapes.lexicon import Lexicon
from ..shapes.shape import Kind, Shape
from ..source.window import Window
from .record import (
    FAR,
    LINE_END,
    LINES,
    LONGEST_RECORD,
    NEAR,
    RUN,
    TAGS,
    Mode,
    Record,
    is_one_move,
    item_shape,
    line_as_record,
    shape_of_bytes,
)
from .shared_lines import first_of_run, lead_in, next_of_run

_BLANK_LINES = re.compile(rb"\s*[\n\r]")
_OPENER = re.compile(
    rb"""
      \[ (?= \s*+ (?: [\[({] | \w++\(                           # [[1, 3], ...   [Move(...
                    | (?: \.\.\. | \xe2\x80\xa6 ) [ ]*,         # [..., [1, 3]]
                    | \# | //                                   # [  # a comment
                    | ["'] (?: \w*+ [^\w"'\n] | [A-C]{2} ["'] ) # ["A to C", ...   ["AC", ...
                  ) )
    | \[ (?<! \\\[ ) (?= [ \t]*+ [\n\r] )                       # at a line's end, but not LaTeX's
    | \( (?= [ \t]*+ \( ) | \( (?<= append\( )                  # ((1, 3), ...   moves.append(
    """,
    re.VERBOSE,
)
_WRAPPED_ITEM = re.compile(rb"[^\[\n]*+\[[\w ,]*+(?:\n[\w ,]*+){1,3}\][ ,]*+\n?")  # [1, 1,\n 3]
_COMMENT_SIGN = re.compile(rb"(?:^|\s)(?:#|//)")
_POSITION = re.compile(rb"\[(?>\s*+\[[0-9\s,]*+\]\s*+,?){3,255}+\s*+\]")
_OBJECT = re.compile(rb"[ \t,]*+(?:%b)(?:[ \t,]*+[\n\r])?" % tables.OBJECT.encode(), re.VERBOSE)
_QUOTED_ROW = re.compile(rb'(?>(?<![^,;\t|])"(?>[^"]++|"")*+"|[^\n])*+\n?')
_IN_BRACKETS = re.compile(
    rb"""
    [\s,;\\]*+
    (?: (?P<close> [\])] )
      | (?P<open> [\[(] ) (?= \s*+ [\[({] )
      | (?P<comment> (?: \# | // ) [^\n\r]*+ [\n\r]? | /\* .*? \*/ )
      | (?P<omission> (?: \.\.\. | \xe2\x80\xa6 ) [^\[\]\n\r]*+ )
      | (?P<object> %b )
      | (?P<item> \w*+ [\[(] (?> [^\[\]()`<]++ | [\[(] [^\[\]()]*+ [\])] ){0,9}+ [\])]
          | "[^"\n]*+" | '[^'\n]*+' )
      | (?P<word> [a-zA-Z?]++ | [0-9]++ ) (?= [ ]*\] | ,\s*+ [\[({"] )
    )
    """
    % tables.OBJECT.encode(),
    re.VERBOSE,
)
_OPEN, _CLOSE, _BLANK = Shape(Kind.OPEN), Shape(Kind.CLOSE), Shape(Kind.BLANK)
_PUNCTUATION, _A_POSITION = Shape(Kind.PUNCTUATION), Shape(Kind.TEXT, describes=True)
_BY_GROUP = {
    "comment": _PUNCTUATION,
    "omission": Shape(Kind.HALF, omits=True),
    "word": Shape(Kind.MENTION),
}


class Cutter:
    """Finds where a record ends. The same position and mode always give the same record."""

    __slots__ = ("_discs", "_lexicon", "_window")

    def __init__(self, window: Window, lexicon: Lexicon, discs: int) -> None:
        self._window, self._lexicon, self._discs = window, lexicon, discs

    def over(self, text: bytes) -> "Cutter":
        """Return a cutter of some other text."""
        return Cutter(Window(text), self._lexicon, self._discs)

    def cut(self, start: int, mode: Mode, line_start: bool) -> Record | None:
        """Return the record at a position, or None at the end."""
        near = self._window.peek(start, NEAR)
        if not near:
            return None
        if mode.depth:
            if item := self._item(start, near, mode):
                return item
            mode = LINES  # The list is not closed, or goes on in lines.
        end = LINE_END.search(near)
        if end is None:
            line = near
        elif end[0] != b"<":
            line = near[: end.end()]
        elif end.start():
            line = near[: end.start()]
        else:
            tag = near[: near.index(b">") + 1]
            return Record(tag, TAGS[tag.lower()], LINES)
        if mode.separator and (piece := next_of_run(line, mode, self._lexicon)):
            return piece
        if end is None and len(near) == NEAR:
            return self._long_line(start, near, mode)
        if mode.table and line.count(b'"') % 2 and (row := self._quoted_row(start, mode)):
            return row
        whole = line_as_record(line, self._lexicon, mode)
        if whole.final:
            return whole
        shape = whole.shape
        if is_one_move(shape, mode):
            return whole
        if shape.kind is Kind.BLANK:
            if line_start and (blank := _BLANK_LINES.match(near)):
                return Record(blank[0], _BLANK, mode, final=True)
            return Record(line, _PUNCTUATION, mode, final=line[-1] in b"\n\r")
        return self._split(start, near, line, shape, mode)

    def _split(self, start: int, near: bytes, line: bytes, shape: Shape, mode: Mode) -> Record:
        """Return the first record of a line that is not simply one move."""
        mode = Mode(table=mode.table) if mode.separator else mode
        if b"{" in line and (record := self._object(start, mode)):
            return record
        if (b"[" in line or b"(" in line) and (opener := _opener(near, len(line))) is not None:
            if opener == 0:
                return self._opening(start, mode)
            line = line[:opener]
            shape = shape_of_bytes(line, self._lexicon, None)
        elif b"[" in line and (wrapped := _WRAPPED_ITEM.match(near)):
            line = wrapped[0]
            shape = shape_of_bytes(line, self._lexicon, None)
        if shape.several and (piece := first_of_run(line, mode, self._lexicon)):
            return piece
        if shape.kind is not Kind.MOVE:
            below = self._window.peek(start + len(line), RUN)
            if lead := lead_in(line, shape, below, mode, self._lexicon):
                return lead
        return Record(line, shape, Mode(table=shape.table) if shape.table else mode)

    def _long_line(self, start: int, near: bytes, mode: Mode) -> Record:
        """Return the first record of a line that does not end nearby."""
        beginning = near[:RUN]
        if mode.table is None or b"[" in beginning[:1]:
            first = self._split(
                start, near, beginning, shape_of_bytes(beginning, self._lexicon, None), mode
            )
            if first.text != beginning:
                return first
        size = NEAR
        while True:
            size = min(8 * size, LONGEST_RECORD + NEAR)
            text = self._window.peek(start, size)
            end = LINE_END.search(text)
            line = text[: end.start() if end[0] == b"<" else end.end()] if end else text
            is_whole = end or len(text) < size or size > LONGEST_RECORD
            if is_whole or (mode.table is None and _opener(text, size - NEAR) is not None):
                break
        if mode.table and line.count(b'"') % 2 and (row := self._quoted_row(start, mode)):
            return row
        if (
            mode.table
            and (shape := shape_of_bytes(line, self._lexicon, mode.table)).kind is Kind.MOVE
        ):
            return Record(line, shape, mode)
        if opener := _opener(text, len(line)):
            line = line[:opener]
        return self._split(start, text, line, shape_of_bytes(line, self._lexicon, None), mode)

    def _item(self, start: int, near: bytes, mode: Mode) -> Record | None:
        """Return what comes next in a list's brackets, or None if it does not belong there."""
        found = _IN_BRACKETS.match(near)
        if (found is None or found.end() == NEAR) and len(near) == NEAR:
            found = _IN_BRACKETS.match(self._window.peek(start, FAR))
        if found is None or found.lastgroup is None:
            return None
        text, group = found[0], found.lastgroup
        if group == "close":
            return Record(
                text, _CLOSE, mode._replace(depth=mode.depth - 1) if mode.depth > 1 else LINES
            )
        if group == "open":
            return Record(text, _OPEN, mode._replace(depth=mode.depth + 1))
        if group in _BY_GROUP:
            return Record(text, _BY_GROUP[group], mode, final=group == "comment")
        shape = item_shape(found[group], self._lexicon, mode.table)
        if group == "object" and shape.kind is not Kind.MOVE and b"\r" in text:
            return None  # It has lines in a string, as a model's reply has.
        if shape.table:
            return Record(text, shape, mode._replace(table=shape.table))
        return Record(text, shape, mode, final=True)

    def _opening(self, start: int, mode: Mode) -> Record:
        """Return the bracket that begins a list; or all of it, if it is a position."""
        text = self._window.peek(start, FAR)
        if position := _POSITION.match(text):
            stacks = [
                stack.replace(b",", b" ").split()
                for stack in re.findall(rb"\[([^\[\]]*)\]", position[0])
            ]
            discs = [disc for stack in stacks for disc in stack]
            fits = len(discs) == self._discs and len(stacks) == self._lexicon.pegs
            if len(set(discs)) == len(discs) and (fits or min(map(len, stacks)) < 2):
                return Record(position[0], _A_POSITION, mode)
        return Record(text[:1], _OPEN, Mode(depth=1))

    def _object(self, start: int, mode: Mode) -> Record | None:
        """Return an object with a move's keys that spans lines, or shares one."""
        if found := _OBJECT.match(self._window.peek(start, FAR)):
            shape = shape_of_bytes(found[0], self._lexicon, None)
            if shape.spelling == "object" or (shape.kind is Kind.BROKEN and not shape.wording):
                return Record(found[0], shape, mode)
        return None

    def _quoted_row(self, start: int, mode: Mode) -> Record | None:
        """Return a row of a table in which a quoted cell spans lines."""
        row = _QUOTED_ROW.match(self._window.peek(start, LONGEST_RECORD))
        if row and (shape := shape_of_bytes(row[0], self._lexicon, mode.table)).spelling == "cells":
            return Record(row[0], shape, mode)
        return None


def _opener(text: bytes, end: int) -> int | None:
    """Return where a list's bracket opens before `end`, if one does outside a comment."""
    found = _OPENER.search(text, 0, end + 200)
    if found is None or found.start() >= end:
        return None
    before = text[: found.start()]
    if _COMMENT_SIGN.search(before[-200:]) and b"answer" not in before[-200:].lower():
        return None
    return found.start()
