"""What `print` shows of a solution: all its moves if they are few, and otherwise both ends."""

from __future__ import annotations

from .._plans.tree import Window
from .._text.integers import counted
from ..formats import DEFAULT_FORMAT, FORMATS
from .layout import layout_of

_MOST_MOVES = 63  # those of six discs
_AT_EACH_END = 5  # moves


def preview(window: Window, discs: int, pegs: int) -> str:
    """Return the lines in the default format, without its footer or a final line end."""
    length = window.length
    line = layout_of(FORMATS[DEFAULT_FORMAT], discs, pegs, count=0).line

    def lines(start: int, stop: int) -> list[str]:
        moves = map(window.plan.move, range(window.start + start, window.start + stop))
        return [line(*move).decode().removesuffix("\n") for move in moves]

    if not length:
        return "(no moves)"
    if length <= _MOST_MOVES:
        return "\n".join(lines(0, length))
    left_out = counted(length - 2 * _AT_EACH_END, "move")
    gap = f"... {left_out} left out; text() and write() give all of them ..."
    return "\n".join([*lines(0, _AT_EACH_END), gap, *lines(length - _AT_EACH_END, length)])
