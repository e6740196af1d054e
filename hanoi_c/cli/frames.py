"""Every position as a drawing with a caption: one below another, or redrawn in place."""

from __future__ import annotations

import os
import shutil
import sys
import time

from .._files.destinations import is_terminal
from .._text.labels import peg_names
from .._text.pictures import caption

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator, Sequence

    from ..solution import Solution

_ERASE_LINE = "\x1b[K"


def stacked(moves: Solution, labels: Sequence[str] | None) -> Iterator[str]:
    """Yield each position's drawing and caption, with an empty line between two positions."""
    yield f"{moves.start.draw(labels=labels)}\n"
    for frame in _after_each_move(moves, labels):
        yield f"\n{frame}\n"


def played(moves: Solution, labels: Sequence[str] | None, delay: float) -> Iterator[str]:
    """Yield, every `delay` seconds, the text that draws a position over the one before it.

    No setting of the terminal is changed, so there is none to restore, however the process ends.
    """
    _require_terminal()
    start = f"{moves.start.draw(labels=labels)}\n"  # The caption's line is empty.
    lines = start.split("\n")
    columns = max(*map(len, lines), _caption_width(moves, labels))
    rows = len(lines) + 1  # The cursor rests below the caption.
    _require_room(columns, rows)
    yield f"{start}\n"
    back_to_top = f"\r\x1b[{len(lines)}A"
    for frame in _after_each_move(moves, labels):
        time.sleep(delay)
        _require_room(columns, rows)  # The window may have been resized.
        yield back_to_top + "".join(f"{_ERASE_LINE}{line}\n" for line in frame.split("\n"))


def _after_each_move(moves: Solution, labels: Sequence[str] | None) -> Iterator[str]:
    """Yield the drawing of the position after each move, with that move's caption under it."""
    names = peg_names(labels, moves.pegs)
    state = moves.start
    for number, move in enumerate(moves, 1):
        state = state.apply(move)
        yield f"{state.draw(labels=labels)}\n{caption(number, moves.length, move, names)}"


def _caption_width(moves: Solution, labels: Sequence[str] | None) -> int:
    """Return a length that no caption exceeds."""
    longest_name = max(map(str, peg_names(labels, moves.pegs)), key=len)
    widest_move = moves.discs, 1, 1  # It is made up: both of its pegs get the longest name.
    return len(caption(moves.length, moves.length, widest_move, [longest_name]))


def _require_terminal() -> None:
    if not is_terminal(sys.stdout) or os.environ.get("TERM") == "dumb":
        raise ValueError(
            "--play needs its output to be a terminal that can move the cursor; "
            "to print every position, use --all"
        )


def _require_room(columns: int, rows: int) -> None:
    size = shutil.get_terminal_size()
    if size.columns < columns or size.lines < rows:
        raise ValueError(
            f"--play needs {columns} columns and {rows} rows, but the terminal has "
            f"{size.columns} and {size.lines}; enlarge it, or use fewer discs or --all"
        )
