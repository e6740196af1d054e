"""What every grammar of answers gives to the replay, and the grammar of array rows.

A grammar is a pure function: from a state and some text to the next state, what was found, and
the text that it cannot judge yet. That is what lets the kernel remember its results, and what
makes the way an answer is cut into pieces irrelevant.
"""

from __future__ import annotations

import re
from collections import namedtuple

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence
    from struct import Struct
    from typing import Any, NamedTuple

    class Spelled(NamedTuple):
        """A move, as `(disc, source, target)` or `(source, target)`; peg 0 may be unknown."""

        text: str
        move: tuple[int, ...]
        pegs_as: str  # "numbers", which may count from 0; "letters"; or "fixed"
        step: int | None = None  # the number that this move must have
        might_be_step: bool = False  # Nothing in the text says that its first number is a disc.

    class Note(NamedTuple):
        """Anything else: "text", a "count", a bad "header", "wrong-count" or "not-a-move"."""

        text: str
        kind: str
        agrees: Callable[[int], bool] | None = None  # for a count: with this many moves?

    Item = tuple[Any, int, Spelled | Note | None]  # the next state, the end, and what was found
    Reading = tuple[Any, Sequence[tuple[int, Spelled | Note]], str]
else:
    Spelled = namedtuple("Spelled", "text move pegs_as step might_be_step", defaults=(None, False))
    Note = namedtuple("Note", "text kind agrees", defaults=(None,))

MOST_FINDS = 4096  # in one reading, which then leaves the rest of the text over
END = "\udfff"  # Follows the last line. No decoded text holds a lone surrogate.


class UndecidedError(Exception):
    """What some text means depends on more that has not come yet."""


def largest_number(texts: object) -> int:
    """Return the largest number that some texts hold, however they are escaped."""
    return max((int(run[:99]) for run in re.findall("[0-9]+", ascii(texts))), default=0)


class Grammar:
    """Reads an answer item by item."""

    initial: Any = None
    names: Sequence[str | int] | None = None  # of the pegs, where they are fixed
    is_text = False
    row_size = 0  # bytes in a record, if they are all alike
    stop = "\n"  # what else may end a record, where a line holds very many moves
    steps = 0  # how often a move's own number stands in its line
    largest = 0  # the largest number that means something, besides discs and pegs
    forgiving = False  # whether a fault counts only if a move follows it

    def item(self, state: Any, text: str, at: int) -> Item | None:
        """Read one item at `text[at]`, or return None if that depends on what follows."""
        raise NotImplementedError

    def read(self, state: Any, text: str) -> Reading:
        """Return the next state, each find with the lines before it, and the text left over."""
        finds: list[tuple[int, Spelled | Note]] = []
        at = lines = 0
        while at < len(text) and len(finds) < MOST_FINDS and (item := self.item(state, text, at)):
            state, end, find = item
            if find is not None:
                finds.append((lines, find))
            lines, at = lines + text.count("\n", at, end), end
        return state, finds, text[at:]


class Rows(Grammar):
    """The rows of an integer array, as bytes decoded by Latin-1."""

    def __init__(self, row: Struct, names: Sequence[str | int] | None, pegs_as: str) -> None:
        self.row_size, self.names = row.size, names
        self._row, self._pegs_as = row, pegs_as
        self._pegs = {name: peg for peg, name in enumerate(names or (), 1)}

    def item(self, state: None, text: str, at: int) -> Item | None:
        end = at + self.row_size
        if end > len(text):
            return None
        move = row = self._row.unpack(text[at:end].encode("latin-1"))
        if self._pegs:
            move = (*row[:-2], self._pegs.get(row[-2], 0), self._pegs.get(row[-1], 0))
        return None, end, Spelled(str(row), move, self._pegs_as)
