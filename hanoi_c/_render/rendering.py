"""A window and a layout make a stream, whose size is known in advance."""

from __future__ import annotations

from .._plans.walks import cover, is_flat, tally
from .._text.integers import Whole
from .blocks import TextBlocks
from .streams import Stream, batched

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator, Sequence

    from .._plans.tree import Window
    from ..formats import Layout, Line
    from .streams import Batch, Repeat

BLOCK = 192 << 10  # At most this, so that the three blocks of a transfer stay in the L2 cache.
RUN_BITS = 6  # A run is 64 blocks: few system calls, and none so long that Ctrl-C must wait.
_LONGEST_BLOCK = 1 << 18  # moves
_WORTH_SAMPLING = 1 << 12  # moves
_WORTH_GROUPING_PEGS = 64  # moves
_WORTH_A_THREAD = 100 << 20
_ASTRONOMICAL = 10**40  # bytes; a message gives no more than the magnitude of these


class Rendering(Stream):
    """A window of moves in a format: `head`, then `line` for each move of `body`, then `tail`."""

    def __init__(self, window: Window, layout: Layout, discs: int) -> None:
        self._layout, self._discs = layout, max(discs, 1)
        self.is_text, self.repeats = layout.text, not layout.steps
        self.head, self.body, self.tail = layout.header, window, layout.footer
        self.line = self._separated(layout.line)
        self._line_size = 1
        if window.length:
            first_lines = self._first_lines(window)
            self._line_size = self._usual_line_size(window, first_lines) or 1
            if layout.separator:  # Only the first line has none before it.
                self.head += first_lines[0]
                self.body = window.narrowed(1, window.length)
        self.estimate = self._line_size * window.length

    def _separated(self, line: Line) -> Line:
        separator = self._layout.separator
        return (lambda *move: separator + line(*move)) if separator else line

    def _first_lines(self, window: Window) -> list[bytes]:
        """Return the first two lines, or the only one, with the first step's number."""
        line = self._layout.line
        if self._layout.steps:
            line = self._layout.numbered(str(Whole(window.start + 1)))
        return [line(*window.plan.move(window.start + k)) for k in range(min(window.length, 2))]

    def _usual_line_size(self, window: Window, first_lines: Sequence[bytes]) -> int:
        if self._layout.additive_pegs or window.length <= _WORTH_SAMPLING:
            return max(map(len, first_lines)) + len(self._layout.separator)
        # A function's first lines tell nothing of its others.
        sample = window.narrowed(0, min(window.length, _LONGEST_BLOCK))
        return self._size_of_lines(sample) // sample.length

    def block_bits(self, block_size: int) -> int:
        """Return the n for which 2**n lines make a block of up to `block_size` bytes."""
        lines = min(block_size // self._line_size, _LONGEST_BLOCK)
        return max(lines.bit_length() - 1, 1)

    def batches(self) -> Iterator[Batch]:
        return batched(self._runs())

    def with_repeats(self, page: int) -> Iterator[Batch | Repeat]:
        if not self.repeats:
            return self.batches()
        from .stretches import Stretches, least_moves

        blocks = TextBlocks(self.line)
        least = least_moves(self.body, self._line_size)
        stretches = Stretches(lambda window: self._repeated_runs(window, blocks), least, page)
        return stretches.of(self.head, self.body, self.tail)

    def _runs(self) -> Iterator[Sequence[bytes]]:
        if self.head:
            yield (self.head,)
        if self.repeats:
            yield from self._repeated_runs(self.body, TextBlocks(self.line))
        else:
            yield from self._numbered_runs()
        if self.tail:
            yield (self.tail,)

    def _repeated_runs(self, window: Window, blocks: TextBlocks) -> Iterator[Sequence[bytes]]:
        bits = self.block_bits(BLOCK)
        return (blocks.run(plan, bits) for plan in cover(window, bits + RUN_BITS))

    def _numbered_runs(self) -> Iterator[Sequence[bytes]]:
        from functools import partial

        from .numbering import numbered_runs, one_ahead

        def table(digits: str) -> Line:
            return self._separated(self._layout.numbered(digits))

        runs_of = partial(
            numbered_runs, table=table, fields=len(self._layout.steps), bits=self.block_bits(BLOCK)
        )
        runs = (
            one_ahead(runs_of, self.body)
            if self.estimate >= _WORTH_A_THREAD
            else runs_of(self.body)
        )
        return (run.blocks for run in runs)

    def last_lines(self, count: int) -> bytes:
        """Return how the stream ends: so many lines, with the header and the footer."""
        ending = self.body.narrowed(self.body.length - count, self.body.length)
        return b"".join(Rendering(ending, self._layout, self._discs).pieces())

    def size(self) -> int:
        """Return the exact size, from how often each distinct move occurs."""
        return self._size_of_extras() + self._size_of_lines(self.body)

    def exceeds(self, room: int) -> int:
        # Bounds mostly settle it, where the exact size of 100,000 discs takes seconds.
        pegs = self._typical_pegs()
        if 0 < len(pegs) <= 8:
            shortest = min(len(self.line(1, a, b)) for a in pegs for b in pegs)
            least = self.body.length * (shortest + len(self._layout.steps))
            if least > max(room, _ASTRONOMICAL):
                return least
            longest = max(len(self.line(self._discs, a, b)) for a in pegs for b in pegs)
            if self._size_of_extras() + self.body.length * longest <= room:
                return 0
        size = self.size()
        return size if size > room else 0

    def _size_of_lines(self, window: Window) -> int:
        """Return the size of a window's lines, less their step numbers."""
        pegs_alike = window.length > _WORTH_GROUPING_PEGS and len(self._typical_pegs()) == 1
        blocks = TextBlocks(self.line)
        plans = tally(window, is_flat, pegs_matter=not pegs_alike)
        return sum(times * blocks.build(plan)[1] for plan, times in plans)

    def _size_of_extras(self) -> int:
        """Return the size of the head, the tail and the step numbers."""
        size = len(self.head) + len(self.tail)
        if self._layout.steps:
            from .numbering import size_of_steps

            size += size_of_steps(self.body, self._layout.steps)
        return size

    def _typical_pegs(self) -> list[int]:
        """Return one peg for each way in which a peg can affect a line's size, if that is known."""
        line, by_sizes = self._layout.line, {}
        for peg in range(1, self._layout.additive_pegs + 1):
            as_source, as_target = len(line(1, peg, 1)), len(line(1, 1, peg))
            by_sizes[as_source, as_target] = peg
        return list(by_sizes.values())
