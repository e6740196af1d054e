"""Fast path: the kernel plays the lines that Python has parsed before, in any answer.

The kernel's `LineCache` maps the bytes of a line, or of an item in brackets, to its move. It knows
no grammar. If an entry could mean two things, a verdict would depend on earlier answers. So a
caller must:

- add only a line that is parsed the same way whatever follows it;
- put everything else that affects the parsing in the `context`, which is compared by identity.

A step number is blanked out of the key, and the kernel takes only steps that count up by one. That
relies on `Steps.accepts` allowing those. At any other step the kernel stops, and Python decides.
"""

import re
from collections.abc import Callable
from functools import cache
from typing import TYPE_CHECKING, Any

from ... import _kernel
from ..source.buffer import Buffer

if TYPE_CHECKING:
    from ..._kernel._core import Board, LineCache

LONGEST_KEY = 384  # bytes, as in the kernel
_LARGEST_STEP = 10**300  # A larger one leaves no room in a key.
_LARGEST_DISC = 2**32 - 1
_BLANKED_STEP = re.compile(b"\xff+")


@cache
def _cache_of(kernel: Any) -> "LineCache":
    """Return the one cache of a kernel."""
    line_cache: LineCache = kernel.LineCache()
    return line_cache


def add(context: object, key: bytes, size: int, move: tuple[int, ...]) -> None:
    """Tell the kernel that text which starts with `key` has `move` in its first `size` bytes."""
    if 0 <= move[0] <= _LARGEST_DISC:
        _cache_of(_kernel.kernel).add(context, key, size, move)


def key_of(text: bytes, step: int | None, is_next_move: Callable[[bytes], bool]) -> bytes | None:
    """Return the key for a record's text, with its step blanked out, or None if it can have none.

    Blanking replaces every occurrence of the step's number, and in "2. Move disc 2" that includes
    the disc. To detect this, we put step + 1 in the blanks, and ask `is_next_move` whether that
    text is the same move with the next step.
    """
    if step is None:
        return text
    if step > _LARGEST_STEP or len(text) > LONGEST_KEY:
        return None
    key = _cache_of(_kernel.kernel).blanked(text, b"%d" % step)
    with_next_step = _BLANKED_STEP.sub(b"%d" % (step + 1), key)
    return key if is_next_move(with_next_step) else None


def play(
    context: object,
    board: "Board",
    buffer: Buffer,
    last_byte: int,
    step: int | None = None,
    give_up_at: int = 0,
) -> int:
    """Play and skip records while they are cached and legal. Return how many there were.

    A key ends at a newline or at `last_byte`. `step` is the number that the first record must
    have. After a problem the board only counts moves, so then we stop at the byte `give_up_at`.
    """
    play_cached = _cache_of(_kernel.kernel).play
    listed_before = board.listed
    while step is None or step <= _LARGEST_STEP:
        end = len(buffer.data)
        if board.stopped:
            end = buffer.at + max(give_up_at - buffer.position, 0)
        digits = b"" if step is None else b"%d" % step
        reached, lines, steps = play_cached(
            board, context, buffer.data, buffer.at, end, last_byte, digits
        )
        buffer.skip(reached - buffer.at, lines)
        if step is not None:
            step += steps
        if not buffer.load(LONGEST_KEY):  # The next record may lie across two chunks.
            break
    return board.listed - listed_before
