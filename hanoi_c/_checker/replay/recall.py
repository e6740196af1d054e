"""Lets the kernel play the records that Python has read before, in this answer or in any other.

A key must decide its meaning, or a verdict would depend on the past. So a reader teaches only a
record that it reads the same whatever follows it, and names in `context` all else that counts.
"""

import re
from collections.abc import Callable, Hashable
from functools import cache, lru_cache
from types import ModuleType
from typing import TYPE_CHECKING

from ... import _kernel
from ..source.window import Window

if TYPE_CHECKING:
    from ..._kernel._core import Board, Records

LONGEST_KEY = 384  # bytes in the kernel's longest key
ENDLESS = 1 << 200  # as a position
_LARGEST_STEP = 10**300


class Progress:
    """How far the kernel got."""

    __slots__ = ("last_byte", "lines", "position", "steps")

    def __init__(self, position: int, lines: int, steps: int, last_byte: int) -> None:
        self.position, self.lines, self.steps, self.last_byte = position, lines, steps, last_byte


@cache
def _records(kernel: ModuleType) -> "Records":
    records: Records = kernel.Records()
    return records


@lru_cache(maxsize=1024)
def interned(context: Hashable) -> Hashable:
    """Return one object for equal contexts, for the kernel tells them apart by identity."""
    return context


def teach(
    context: object,
    key: bytes,
    size: int,
    move: tuple[int, ...],
    step: int | None,
    is_next_step: Callable[[bytes], bool],
) -> None:
    """Teach the kernel that text which starts with `key` has `move` in its first `size` bytes.

    If `step` is due, that number leaves the key. But it does so only if, with the next number in
    its place, the key `is_next_step`: the same move, one step on. Otherwise it was a disc or a peg.
    """
    records = _records(_kernel.kernel)
    if len(key) > LONGEST_KEY or (step is not None and step > _LARGEST_STEP):
        return
    if step is not None:
        blanked = records.blanked(key, b"%d" % step)
        if not is_next_step(re.sub(b"\xff+", b"%d" % (step + 1), blanked)):
            return
        key = blanked
    records.learn(context, key, size, move)


def play_known(
    context: object, board: "Board", window: Window, at: int, end: int, stop: int, step: int | None
) -> Progress | None:
    """Play the known records from one position up to another, or return None if there is none."""
    records = _records(_kernel.kernel)
    start, lines, steps, last_byte = at, 0, 0, 0
    while step is None or step <= _LARGEST_STEP:
        data, offset = window.data, window.offset
        due = b"" if step is None else b"%d" % (step + steps)
        reached, new_lines, new_steps = records.replay(
            board, context, data, at - offset, min(end - offset, len(data)), stop, due
        )
        if reached + offset > at:
            at, lines, steps = reached + offset, lines + new_lines, steps + new_steps
            last_byte = data[reached - 1]
        if not window.move_on(at, LONGEST_KEY):  # The next record may lie across two reads.
            break
    return Progress(at, lines, steps, last_byte) if at > start else None
