"""A window and a layout make a stream: batches of bytes, whose size is known in advance."""

from __future__ import annotations

from .._plans.plans import is_single
from .._plans.walks import cover, tally
from .._text.integers import Whole
from .blocks import TextBlocks

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator, Sequence

    from .._plans.plans import Window
    from ..formats import Layout, Line

    Batch = Sequence[bytes]

BLOCK = 192 << 10  # At most this, so that the three blocks of a transfer stay in the L2 cache.
RUN_BITS = 6  # A batch is 64 blocks: few system calls, and none so long that Ctrl-C must wait.
_LEAST_BATCH = 1 << 20  # No more, for blocks that do not repeat are best written while in cache.
_SAMPLE = 1 << 18  # moves; no block has more
_ASTRONOMICAL = 10**40
_WORTH_A_THREAD = 100 << 20


class Stream:
    """Bytes on their way to a destination."""

    repeats = False  # whether the very same bytes objects come again and again
    text = False  # whether each piece is whole UTF-8
    estimate = 0  # the size, roughly and at no cost

    def batches(self) -> Iterator[Batch]:
        """Yield the bytes, in pieces that are never empty and never change."""
        raise NotImplementedError

    def texts(self) -> Iterator[list[str]]:
        """Yield the batches of a text as strings, decoding a piece once while it keeps coming."""
        known: dict[int, str] = {}
        for batch in self.batches():
            # The last batch lived until now, so an id that it shares is the same piece.
            pieces = {id(piece): piece for piece in batch}
            known = {key: known.get(key) or piece.decode() for key, piece in pieces.items()}
            yield [known[id(piece)] for piece in batch]

    def exceeds(self, room: int) -> int:
        """If the stream is known not to fit in `room`, return its size or a lower bound; else 0."""
        return 0


class Rendering(Stream):
    """A window of moves in a format: `head`, then `line` for each move of `body`, then `tail`."""

    def __init__(self, window: Window, layout: Layout, discs: int) -> None:
        plan, start, stop = window
        self._layout, self._discs = layout, max(discs, 1)
        self.text, self.repeats = layout.text, not layout.steps
        self.head, self.tail = layout.header, layout.footer
        self.line = self._separated(layout.line)
        self.body = window
        self.done = 0  # bytes handed out so far
        self._line_size = 1
        if start < stop:
            line = layout.numbered(str(Whole(start + 1))) if layout.steps else layout.line
            lines = [line(*plan.move(k)) for k in range(start, min(start + 2, stop))]
            self._line_size = max(map(len, lines)) + len(layout.separator) or 1
            if not layout.pegs and stop - start > _SAMPLE >> 6:  # A function's may be anything.
                end = min(stop, start + _SAMPLE)
                self._line_size = self._size_of((plan, start, end)) // (end - start) or 1
            if layout.separator:
                self.head, self.body = self.head + lines[0], (plan, start + 1, stop)
        self.estimate = self._line_size * (stop - start)

    def _separated(self, line: Line) -> Line:
        separator = self._layout.separator
        return (lambda *move: separator + line(*move)) if separator else line

    def bits(self, block_size: int) -> int:
        """Return the n for which 2**n lines make a block of up to `block_size` bytes."""
        return max(min(block_size // self._line_size, _SAMPLE).bit_length() - 1, 1)

    def size(self) -> int:
        """Return the exact size, from how often each distinct move occurs."""
        return self._extras() + self._size_of(self.body)

    def _size_of(self, window: Window) -> int:
        pegs = self._typical_pegs() if window[2] - window[1] > 64 else ()
        moves = tally(window, is_single, pegs_matter=len(pegs) != 1)
        return sum(times * len(self.line(*one.move(0))) for one, times in moves)

    def _typical_pegs(self) -> list[int]:
        """Return one peg for each way in which a peg can affect a line's size, if that is known."""
        line, pegs = self._layout.line, range(1, self._layout.pegs + 1)
        return [*{(len(line(1, peg, 1)), len(line(1, 1, peg))): peg for peg in pegs}.values()]

    def _extras(self) -> int:
        size = len(self.head) + len(self.tail)
        if self._layout.steps:
            from .numbering import size_of_steps

            size += size_of_steps(self.body, self._layout.steps)
        return size

    def exceeds(self, room: int) -> int:
        # Bounds mostly settle it, where the exact size of 100,000 discs takes seconds.
        count, pegs = self.body[2] - self.body[1], self._typical_pegs()
        if 0 < len(pegs) <= 8:
            most = count * max(len(self.line(self._discs, a, b)) for a in pegs for b in pegs)
            if self._extras() + most <= room:
                return 0
            least = count * min(len(self.line(1, a, b)) for a in pegs for b in pegs)
            if least > _ASTRONOMICAL:
                return least
        return size if (size := self.size()) > room else 0

    def last_lines(self, count: int) -> bytes:
        """Return how the stream ends: so many lines, with the header and the footer."""
        plan, _, stop = self.body
        ending = Rendering((plan, stop - count, stop), self._layout, self._discs)
        return b"".join(piece for batch in ending.batches() for piece in batch)

    def batches(self) -> Iterator[Batch]:
        batches = self._batches()
        if not self.repeats and self.estimate >= _WORTH_A_THREAD:
            batches = _one_ahead(batches)
        for batch in batches:
            self.done += sum(map(len, batch))
            yield batch

    def _batches(self) -> Iterator[Batch]:
        runs: Iterator[Batch]
        if self.repeats:
            bits, blocks = self.bits(BLOCK), TextBlocks(self.line)
            runs = (blocks.run(plan, bits) for plan in cover(self.body, bits + RUN_BITS))
        else:
            from .numbering import numbered_runs

            table = self._layout.numbered
            runs = numbered_runs(
                self.body,
                lambda digits: self._separated(table(digits)),
                len(self._layout.steps),
                self.bits(BLOCK),
            )
        batch = [self.head] if self.head else []
        size = 0
        for run in runs:
            batch += run
            size += sum(map(len, run))
            if size >= _LEAST_BATCH:
                yield batch
                batch, size = [], 0
        if batch := batch + [self.tail] * bool(self.tail):
            yield batch


def _one_ahead(batches: Iterator[Batch]) -> Iterator[Batch]:
    """Make each batch on another core while the one before it is written."""
    from contextlib import ExitStack

    batch = next(batches, ())
    with ExitStack() as stack:
        thread = None
        while batch:
            try:
                from concurrent.futures import ThreadPoolExecutor

                thread = thread or stack.enter_context(ThreadPoolExecutor(1))
                coming = thread.submit(next, batches, ())
            except RuntimeError:  # No thread is to be had, as after the main one has ended.
                yield batch
                yield from batches
                return
            yield batch
            batch = coming.result()
