"""Fast path: the kernel plays the lines that Python has parsed before, in any answer.

The kernel's `LineCache` maps the bytes of a line, or of an item in brackets, to its move. It knows
no grammar. If an entry could mean two things, a verdict would depend on earlier answers. So a
caller must:

- add only a line that is parsed the same way whatever follows it;
- put everything else that affects the parsing in the `context`, which is compared by identity.

A step number is blanked out of the key, and the kernel takes only steps that count up by one. That
relies on `Steps.accepts` allowing those. At any other step the kernel stops, and Python decides.
A disc from 10 up is masked too, so that thousands of discs make few distinct keys.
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
_ANY_DISC = re.compile(b"\xfe+")

Meaning = tuple[int | None, tuple[int, ...]]  # a line's step and its move
Reader = Callable[[bytes], Meaning | None]


@cache
def _cache_of(kernel: Any) -> "LineCache":
    """Return the one cache of a kernel."""
    line_cache: LineCache = kernel.LineCache()
    return line_cache


def add(context: object, key: bytes, size: int, move: tuple[int, ...]) -> None:
    """Tell the kernel that text which starts with `key` has `move` in its first `size` bytes."""
    if 0 <= move[0] <= _LARGEST_DISC:
        _cache_of(_kernel.kernel).add(context, key, size, move)


def add_pattern(context: object, text: bytes, size: int, meaning: Meaning, read: Reader) -> None:
    """Like `add`, but for any step and any large disc, as far as `read` confirms that.

    Blanking replaces every occurrence of the step's number, and in "2. Move disc 2" that includes
    the disc. So we put another number in each blank, and `read` must find just that change.
    """
    step, move = meaning
    if len(text) > LONGEST_KEY or (step or 0) > _LARGEST_STEP:
        return
    line_cache = _cache_of(_kernel.kernel)
    key = text
    if step is not None:
        key = line_cache.blanked(text, b"%d" % step)
        if read(_BLANKED_STEP.sub(b"%d" % (step + 1), key)) != (step + 1, move):
            return
    masked_key = line_cache.with_any_disc(key)
    mask = _ANY_DISC.search(masked_key)
    if mask and len(move) == 3:
        number = int(text[mask.start() : mask.end()])
        other = number ^ 1  # It has as many digits.
        other_text = text[: mask.start()] + b"%d" % other + text[mask.end() :]
        offset = move[0] - number  # It is 1 if discs count from 0.
        if offset in (0, 1) and read(other_text) == (step, (other + offset, *move[1:])):
            add(context, masked_key, size, (offset, *move[1:]))
            return
    add(context, key, size, move)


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
