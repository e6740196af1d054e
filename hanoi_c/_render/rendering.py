"""Turns a window of moves and a layout into a stream, whose size is known in advance."""

from __future__ import annotations

from .._plans.walks import cover
from .._text.integers import Whole
from .blocks import TextBlocks
from .layout import LARGEST_PLAIN_INT
from .sizes import AdditiveSizes, CountedSizes, line_with_byte
from .streams import LEAST_BATCH, Stream, batched

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator, Sequence

    from .._plans.tree import Window
    from .layout import Layout, Line
    from .streams import Batch, Repeat

BLOCK = 192 << 10  # At most this, so that the three blocks of a transfer stay in the L2 cache.
RUN_BITS = 6  # A run is 64 blocks: few system calls, and none so long that Ctrl-C must wait.
_SAMPLE = 1 << 18  # moves
_WORTH_SAMPLING = 1 << 12  # moves
_QUICK_TO_COUNT = 1000  # discs
_WORTH_A_THREAD = 100 << 20
_ASTRONOMICAL = 10**40  # bytes; a message gives no more than the magnitude of these


class Rendering(Stream):
    """A window of moves in a format: `head`, then a line for each move of `body`, then `tail`."""

    estimate: int

    def __init__(self, window: Window, layout: Layout, discs: int) -> None:
        self._layout, self._discs = layout, max(discs, 1)
        self.holds, self.repeats = layout.holds, not layout.steps
        self.head, self.body, self.tail = layout.header, window, layout.footer
        self._line = self._separated(layout.line)
        self._blocks = TextBlocks(self._line)
        self._counted = CountedSizes(self._line)
        self._additive: AdditiveSizes | None = None
        self._body_size: int | None = None
        self._line_size = 1
        if window.length:
            self._line_size = self._usual_line_size(window) or 1
            if layout.separator:  # Only the first line has none before it.
                self.head += self.line_at(window, 0)
                self.body = window.narrowed(1, window.length)
        self.estimate = self._line_size * window.length

    def _separated(self, line: Line) -> Line:
        separator = self._layout.separator
        return (lambda *move: separator + line(*move)) if separator else line

    def line_at(self, window: Window, k: int) -> bytes:
        """Return one line, with its step's number but no separator."""
        layout, k = self._layout, window.start + k
        line = layout.numbered(str(Whole(k + 1))) if layout.steps else layout.line
        return line(*window.plan.move(k))

    def _usual_line_size(self, window: Window) -> int:
        if self._layout.additive_pegs or window.length <= _WORTH_SAMPLING:
            first_lines = [self.line_at(window, k) for k in range(min(window.length, 2))]
            return max(map(len, first_lines)) + len(self._layout.separator)
        # A function's first lines may be unlike its others.
        sample = window.narrowed(0, min(window.length, _SAMPLE))
        return self._counted.of(sample) // sample.length

    # The bytes

    def block_bits(self, block_size: int) -> int:
        """Return the n for which 2**n lines make a block of up to `block_size` bytes."""
        return max((block_size // self._line_size).bit_length() - 1, 1)

    def batches(self) -> Iterator[Batch]:
        return batched(self._runs())

    def with_repeats(self, page: int) -> Iterator[Batch | Repeat]:
        if not self.repeats:
            return self.batches()
        from .stretches import Stretches, least_moves

        stretches = Stretches(self.runs_of, least_moves(self.body, self._line_size), page)
        return stretches.of(self.head, self.body, self.tail)

    def repeats_evenly(self) -> bool:
        return self.repeats and self.body.plan.repeats_evenly

    def _runs(self) -> Iterator[Sequence[bytes]]:
        if self.head:
            yield (self.head,)
        if self.repeats:
            yield from self.runs_of(self.body)
        else:
            yield from self._numbered_runs(LEAST_BATCH, ahead=self.estimate >= _WORTH_A_THREAD)
        if self.tail:
            yield (self.tail,)

    def runs_of(self, window: Window) -> Iterator[Sequence[bytes]]:
        """Yield the lines of any window of the plan, where they hold no step numbers."""
        bits = self.block_bits(BLOCK)
        return (self._blocks.run(plan, bits) for plan in cover(window, bits + RUN_BITS))

    def _numbered_runs(self, least: int, ahead: bool) -> Iterator[Sequence[bytes]]:
        """With `ahead`, another core stamps each run while the one before it is written."""
        from .numbering import blank_runs, stamped

        def table(digits: str) -> Line:
            return self._separated(self._layout.numbered(digits))

        runs = blank_runs(self.body, table, len(self._layout.steps), self.block_bits(BLOCK), least)
        if not ahead:
            return map(stamped, runs)
        from .threads import in_threads

        return in_threads(stamped, runs, threads=1)

    def on_demand(self) -> Iterator[bytes]:
        """Yield the bytes with no work done ahead, for a reader that may soon stop."""
        yield self.head
        if self.repeats:
            yield from map(self._blocks.__getitem__, cover(self.body, self.block_bits(BLOCK)))
        else:
            for run in self._numbered_runs(least=1, ahead=False):
                yield from run
        yield self.tail

    def last_lines(self, count: int) -> bytes:
        """Return how the stream ends: its last `count` lines, with the header and the footer."""
        ending = self.body.narrowed(self.body.length - count, self.body.length)
        return b"".join(Rendering(ending, self._layout, self._discs).pieces())

    def from_byte(self, offset: int) -> Rendering:
        """Return the stream without its first `offset` bytes. It may begin inside a character."""
        in_body, body_size = offset - len(self.head), self._size_of_body()
        rest = object.__new__(Rendering)
        vars(rest).update(vars(self))  # It shares our blocks.
        if in_body <= 0:
            rest.head = self.head[offset:]
        elif in_body < body_size:
            k, start = line_with_byte(self.body, body_size, in_body, self._size_of)
            line = self._layout.separator + self.line_at(self.body, k)
            rest.head = line[in_body - start :]
            rest.body = self.body.narrowed(k + 1, self.body.length)
            rest._body_size = body_size - start - len(line)
        else:
            rest.head, rest.tail = b"", self.tail[in_body - body_size :]
            rest.body, rest._body_size = self.body.narrowed(0, 0), 0
        rest.estimate = rest.size()
        return rest

    # Their size

    def size(self) -> int:
        return len(self.head) + self._size_of_body() + len(self.tail)

    def quick_size(self) -> int | None:
        """Return the size, unless it could take seconds to compute."""
        if self.body.length > LARGEST_PLAIN_INT:
            return None
        if self._layout.additive_pegs or self.body.length <= _SAMPLE:
            return self.size()
        # A line function must be called for every distinct move.
        has_few_distinct_moves = self._discs <= _QUICK_TO_COUNT or self.body.plan.repeats_evenly
        return self.size() if has_few_distinct_moves else None

    def plain_size(self) -> int:
        return self.size()

    def exceeds(self, room: int) -> int:
        # Bounds mostly settle it, where the exact size of 100,000 discs can take seconds.
        if sizes := self._additive_sizes():
            least = self.body.length * (sizes.shortest() + len(self._layout.steps))
            if least > max(room, _ASTRONOMICAL):
                return least
            most = self.body.length * sizes.longest() + self._size_of_steps(self.body)
            if len(self.head) + most + len(self.tail) <= room:
                return 0
        size = self.size()
        return size if size > room else 0

    def _additive_sizes(self) -> AdditiveSizes | None:
        if self._additive is None and self._layout.additive_pegs:
            self._additive = AdditiveSizes(self._line, self._discs, self._layout.additive_pegs)
        return self._additive

    def _size_of_body(self) -> int:
        if self._body_size is None:
            self._body_size = self._size_of(self.body)
        return self._body_size

    def _size_of(self, window: Window) -> int:
        sizes = self._additive_sizes()
        lines = sizes.of(window) if sizes else self._counted.of(window)
        return lines + self._size_of_steps(window)

    def _size_of_steps(self, window: Window) -> int:
        if not self._layout.steps:
            return 0
        from .numbering import size_of_steps

        return size_of_steps(window, self._layout.steps)
