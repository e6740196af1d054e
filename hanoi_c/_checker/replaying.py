"""From an answer's bytes to its judge. The kernel plays the records that it knows.

A grammar reads the others, and what it finds is taught to the kernel. So each distinct record
is parsed once, and in Python, while the loop stays compiled.
"""

from __future__ import annotations

import re
from functools import cache, lru_cache

from .. import _kernel
from .grammars import END, MOST_FINDS, Note, largest_number
from .judging import Judge

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from types import ModuleType
    from typing import Any

    from .._kernel._core import Records
    from ..solution import Solution
    from .grammars import Grammar, Reading
    from .verdicts import Verdict

    # All that a record's meaning depends on: the grammar, its state, the text it left over,
    # what is added to a peg's number, and the digits of a step that are not blanked out.
    Context = tuple[Grammar, Any, str, int, int]

LONGEST_RECORD = 1 << 20
_SHORT = 256  # characters left over that a context may hold and still be worth remembering
_BITE = 2048  # bytes of a line to give a grammar at once, where nothing can be learnt from it
_BLANKED = 10**18  # The kernel's keys leave out only the last 18 digits of a number.


@cache
def _records(kernel: ModuleType) -> Records:
    return kernel.Records()  # type: ignore[no-any-return]


@lru_cache(maxsize=4096)
def _interned(context: Context) -> Context:
    """The kernel compares contexts by identity."""
    return context


@lru_cache(maxsize=1024)
def _remembered(grammar: Grammar, state: Any, text: str) -> Reading:
    return grammar.read(state, text)


def replay(chunks: Iterable[bytes], puzzle: Solution, grammar: Grammar) -> Verdict:
    """Judge UTF-8 whose lines end in LF, or the bytes of whole rows."""
    reader = _Reader(puzzle, grammar)
    for data in chunks:
        reader.feed(data)
        if reader.judge.verdict is not None:
            return reader.judge.verdict
    return reader.finish()


class _Reader:
    def __init__(self, puzzle: Solution, grammar: Grammar) -> None:
        self.judge = Judge(puzzle, grammar)
        self._grammar = grammar
        self._held = b""
        self._line = 1  # of the next byte
        least = max(puzzle.discs, puzzle.pegs, grammar.largest) + 1
        if grammar.row_size or least >= _BLANKED:
            least = 0
        self._era, first_step = (
            divmod(self.judge.first_step, _BLANKED) if grammar.steps else (0, -1)
        )
        self._cutting = grammar.row_size, ord(grammar.stop), least, first_step
        self._context = _interned((grammar, grammar.initial, "", 0, self._era))

    def feed(self, data: bytes) -> None:
        """Take the next chunk. A line that the last one cut is mended first, which saves a copy."""
        cut = data.find(b"\n") + 1 if self._held else 0
        if held := self._play(self._held + data[:cut], 0):
            data, cut = held + data[cut:], 0
        self._held = self._play(data, cut)

    def finish(self) -> Verdict:
        """Judge the answer, now that no more of it comes."""
        held = self._play(self._held, 0, last=True)
        if self.judge.verdict is None and not self._grammar.row_size:
            self._read(held.decode() + "\n" + END)
        return self.judge.conclude()

    def _play(self, data: bytes, at: int, last: bool = False) -> bytes:
        """Play the records from `data[at]` on. Return a short end that may have been cut off."""
        records = _records(_kernel.kernel)
        while at < len(data) and self.judge.verdict is None:
            key = b""
            if len(self._context[2]) <= _SHORT:
                self._context, at, lines, key = records.replay(
                    self.judge.board, self._context, data, at, self._cutting
                )
                self._line += lines
                if len(data) - at < _SHORT and not (key and last):
                    return data[at:]
            before, end = self._context, at + len(key)
            if not key:  # Taking as much again as is left over keeps a long record's cost linear.
                end = self._record_end(data, at + len(before[2]))
            elif self._holds_step(before[2]):  # This will never recur, so take many records.
                key = b""
                end = data.find(b"\n", at, at + _BITE) + 1 or self._record_end(data, at + _BITE)
            move = self._read(data[at:end].decode("latin-1" if self._grammar.row_size else "utf-8"))
            if key and move is not None and self._holds_for_any_number(key, move):
                records.learn(before, key, self._context, move)
            at = end
        return b""

    def _record_end(self, data: bytes, at: int) -> int:
        stop = re.compile(rb"[\n\]},; %b]" % re.escape(self._grammar.stop).encode()).search(
            data, at
        )
        return stop.end() if stop else len(data)

    def _holds_step(self, text: str) -> bool:
        """Return whether some text has a number that is too large for a disc or a peg."""
        least = self._cutting[2]
        return bool(text and least) and largest_number(text) >= least

    def _holds_for_any_number(self, key: bytes, move: tuple[int, ...]) -> bool:
        """Return whether a record means the same whatever numbers its key leaves blank."""
        grammar, pending = self._grammar, self._context[2]
        blanks = 0 if grammar.row_size or b"\xff" not in key else len(re.findall(b"\xff+", key))
        if len(pending) > _SHORT or (blanks and self._holds_step(pending)):
            return False
        return not grammar.steps or blanks == grammar.steps * bool(move)

    def _read(self, new: str) -> tuple[int, ...] | None:
        """Give the judge what some text holds. Return the move or (), if that is all it does."""
        grammar, state, pending, _, _ = self._context
        judge, room = self.judge, LONGEST_RECORD + 2 - len(pending)
        if len(new) > room:  # so that a record over the limit is always seen unfinished
            self._read(new[:room])
            if judge.verdict is None:
                self._read(new[room:])
            return None
        line, text = self._line - pending.count("\n"), pending + new
        self._line += new.count("\n")
        move: tuple[int, ...] | None = ()
        while True:
            read = _remembered if len(text) < 512 else type(grammar).read
            state, finds, pending = read(grammar, state, text)
            for lines, find in finds:
                if isinstance(find, Note):
                    judge.note(line + lines, find)
                    move = None
                else:
                    move = judge.play(line + lines, find)
                if judge.verdict is not None:
                    return None
            if len(finds) < MOST_FINDS:
                break
            line, text = self._line - pending.count("\n"), pending
        if len(pending) > LONGEST_RECORD:
            line = self._line - pending.count("\n")
            raise ValueError(f"line {line:,} starts a record of over 1 MiB, which is too long")
        context = grammar, state, pending, judge.shift, self._era
        self._context = _interned(context) if len(pending) <= _SHORT else context
        return move if len(finds) <= 1 else None
