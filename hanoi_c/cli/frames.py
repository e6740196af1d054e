"""Every position as a drawing with a caption: one below another, or redrawn in place."""

from __future__ import annotations

import os
import shutil
import signal
import sys
import time

from .._files import destinations, windows
from .._files.sinks import wait_for
from .._text.labels import peg_names
from .._text.pictures import caption, width_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator, Sequence

    from ..solution import Solution

_HOME = "\x1b[H"
_ERASE_LINE = "\x1b[K"
_ERASE_BELOW = "\x1b[J"


def stacked(moves: Solution, labels: Sequence[str] | None) -> Iterator[str]:
    """Yield each position's drawing and caption, with an empty line between two positions."""
    yield f"{moves.start.draw(labels=labels)}\n"
    for frame in _after_each_move(moves, labels):
        yield f"\n{frame}\n"


def play(moves: Solution, labels: Sequence[str] | None, delay: float | None) -> None:
    """Draw each position over the one before it, after `delay` seconds or, with None, after Enter.

    No setting of a POSIX terminal is changed, so there is none to restore, however the process
    ends.
    """
    _require_terminal()
    windows.enable_escape_codes()
    start = f"{moves.start.draw(labels=labels)}\n"  # The caption's line is empty.
    screen = _Screen(start, _caption_width(moves, labels))
    if os.name == "posix":
        signal.signal(signal.SIGCONT, lambda *_: screen.take_over())  # after Ctrl-Z and fg
    screen.take_over()
    for frame in _after_each_move(moves, labels):
        if delay is not None:
            time.sleep(delay)
        elif not _wait_for_enter():
            return
        screen.show(frame)


class _Screen:
    """A terminal that shows one frame, at the top.

    Each frame replaces the whole screen, so it does not matter what was typed since the last.
    """

    def __init__(self, frame: str, caption_width: int) -> None:
        lines = frame.split("\n")
        self._frame = frame
        self._columns = max(caption_width, *map(width_of, lines))
        self._rows = len(lines) + 1  # The cursor rests below the caption.

    def take_over(self) -> None:
        """Scroll the shell's output into the terminal's history, and show the frame."""
        self._draw(before="\n" * _terminal_size().lines)

    def show(self, frame: str) -> None:
        self._frame = frame
        self._draw(before="")

    def _draw(self, before: str) -> None:
        size = _terminal_size()  # The window may have been resized.
        if size.columns < self._columns or size.lines < self._rows:
            raise ValueError(
                f"--play needs {self._columns} columns and {self._rows} rows, but the terminal has "
                f"{size.columns} and {size.lines}; enlarge it, or use fewer discs or --all"
            )
        lines = "".join(f"{_ERASE_LINE}{line}\n" for line in self._frame.split("\n"))
        text = before + _HOME + lines + _ERASE_BELOW
        destinations.write_bytes(text.encode(), sys.stdout.buffer)


def _terminal_size() -> os.terminal_size:
    """Return the real size. COLUMNS and LINES count only for a terminal that reports none."""
    size = os.get_terminal_size(sys.stdout.fileno())
    return size if all(size) else shutil.get_terminal_size()


def _wait_for_enter() -> bool:
    """Skip a line of the input. Return False if the input ends first."""
    if sys.stdin is None:
        return False
    while (byte := sys.stdin.buffer.read(1)) != b"":  # readline would hold a line of any length.
        if byte == b"\n":
            return True
        if byte is None:  # The input is non-blocking.
            wait_for(sys.stdin.fileno(), "read")
    return False


def _after_each_move(moves: Solution, labels: Sequence[str] | None) -> Iterator[str]:
    """Yield the drawing of the position after each move, with that move's caption under it."""
    names = peg_names(labels, moves.pegs)
    state = moves.start
    for number, move in enumerate(moves, 1):
        state = state.apply(move)
        yield f"{state.draw(labels=labels)}\n{caption(number, moves.length, move, names)}"


def _caption_width(moves: Solution, labels: Sequence[str] | None) -> int:
    """Return a width that no caption exceeds."""
    longest_name = max(map(str, peg_names(labels, moves.pegs)), key=width_of)
    widest_move = moves.discs, 1, 1  # It is made up: both of its pegs get the longest name.
    return width_of(caption(moves.length, moves.length, widest_move, [longest_name]))


def _require_terminal() -> None:
    if not destinations.is_terminal(sys.stdout) or os.environ.get("TERM") == "dumb":
        raise ValueError(
            "--play needs its output to be a terminal that can move the cursor; "
            "to print every position, use --all"
        )
