"""An answer's records in order, with a look at those to come."""

import re
from collections import deque
from collections.abc import Iterator

from ..replay.recall import Progress
from ..shapes.lexicon import Lexicon
from ..shapes.shape import Kind, Shape
from ..shapes.wording import Wording
from ..source.window import Window
from .cutter import Cutter
from .record import (
    FAR,
    LINES,
    LONGEST_RECORD,
    TAGS,
    Mode,
    Record,
)

_END_THINK = re.compile(b"</think(?:ing)?>", re.IGNORECASE)


class Records:
    """The records of an answer in order, with a look at those to come."""

    __slots__ = ("_ahead", "_cutter", "line", "line_start", "mode", "position", "window")

    def __init__(self, window: Window, lexicon: Lexicon, discs: int) -> None:
        self.window, self._cutter = window, Cutter(window, lexicon, discs)
        self.position, self.line = 0, 1  # of the next record
        self.line_start = True
        self.mode = LINES
        self._ahead: deque[Record] = deque()

    def take(self) -> Record | None:
        """Return the next record, or None at the end."""
        self.window.keep = self.position
        if self._ahead:
            record = self._ahead.popleft()
        elif (cut := self._cutter.cut(self.position, self.mode, self.line_start)) is None:
            return None
        else:
            record = cut
        text = record.text
        if len(text) > LONGEST_RECORD + 1:
            raise ValueError(f"line {self.line:,} starts a record of over 1 MiB, which is too long")
        self.position += len(text)
        self.line += text.count(b"\n")
        self.line_start, self.mode = text[-1] in b"\n\r", record.mode
        return record

    def coming(self) -> Iterator[Record]:
        """Yield the records to come, as far as a tag or a megabyte, without taking them."""
        position, mode, line_start, index = self.position, self.mode, self.line_start, 0
        while position < self.position + LONGEST_RECORD:
            if index == len(self._ahead):
                if (cut := self._cutter.cut(position, mode, line_start)) is None:
                    return
                self._ahead.append(cut)
            record = self._ahead[index]
            yield record
            if record.text.lower() in TAGS:
                return
            position += len(record.text)
            mode, line_start, index = record.mode, record.text[-1] in b"\n\r", index + 1

    def alone(self, text: bytes, mode: Mode) -> Shape:
        """Return the shape that some text has, if it is one record."""
        record = self._cutter.over(text).cut(0, mode, True)
        return record.shape if record and record.text == text else Shape(Kind.BLANK)

    def expect(self, wording: Wording | None) -> Mode:
        """From here on, take each line in this wording whole. Return the mode."""
        if self.mode.wording is not wording:
            self.mode = self.mode._replace(wording=wording)
            self._ahead.clear()
        return self.mode

    def pass_over(self, progress: Progress) -> None:
        """Go on from where the kernel has played to."""
        self.position, self.line_start = progress.position, progress.last_byte in b"\n\r"
        self.line += progress.lines
        self._ahead.clear()

    def pass_repeats(self, line: bytes, limit: int) -> None:
        """Pass over further copies of a line, as far as a position."""
        copies = line * (FAR // len(line) + 1)
        while self.position < limit and self.window.peek(self.position, len(copies)) == copies:
            self.pass_over(Progress(self.position + len(copies), copies.count(b"\n"), 0, line[-1]))
            self.window.keep = self.position

    def pass_reasoning(self, limit: int) -> None:
        """Pass over all before the next </think>, as far as a position."""
        while self.position < limit and (text := self.window.peek(self.position, FAR)):
            found = _END_THINK.search(text)
            size = len(text) if len(text) < FAR else FAR - len("</thinking>")
            size = found.start() if found else size
            self.pass_over(Progress(self.position + size, text.count(b"\n", 0, size), 0, 0))
            self.window.keep = self.position
            if found:
                return
