"""`solve`, `shortest` and `Solution`: the front of the library."""

from __future__ import annotations

import operator
import sys
from collections.abc import Sequence
from functools import partial
from itertools import chain

from ._files import output
from ._files.suffixes import format_of
from ._plans import walks
from ._plans.plans import classic
from ._render import blocks
from ._render.rendering import Rendering
from ._text.integers import Whole, bounded, brief, counted
from .formats import resolve
from .rules import MAX_DISCS, MAX_PEGS, Move, State, as_state, state_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator
    from concurrent.futures import Executor
    from typing import Any, SupportsIndex, overload

    from numpy.typing import DTypeLike, NDArray

    from ._plans.plans import Plan, Window
    from ._text.labels import Labels
    from .formats import Format

    Position = State | Iterable[Iterable[int]]
    # Discs, pegs, start and goal. Each end is the peg of a whole tower, or else its places.
    Puzzle = tuple[int, int, int | bytes, int | bytes]


def solve(discs: int, source: int = 1, target: int | None = None, *, pegs: int = 3) -> Solution:
    """Return the moves that take a tower from `source` to `target`, by default the last peg.

    With more than three pegs this is a Frame-Stewart solution.

    >>> solve(64).length, solve(64, pegs=4).length
    (18446744073709551615, 18433)
    """
    discs = bounded(discs, "the number of discs", 0, MAX_DISCS)
    pegs = bounded(pegs, "the number of pegs", 3, MAX_PEGS)
    source = bounded(source, "the source peg", 1, pegs)
    if target is None:
        target = 1 if source == pegs else pegs
    target = bounded(target, "the target peg", 1, pegs)
    if source == target:
        raise ValueError(f"the source and the target must differ, but both are peg {source}")
    return _whole((discs, pegs, source, target))


def htower(n: int, a: int = 1, b: int = 2) -> Solution:
    """Return `solve(n, a, b)`, under the name and with the pegs of the classic C function.

    >>> htower(2)[2]
    Move(disc=1, source=3, target=2)
    """
    return solve(n, a, b)


def shortest(start: Position, goal: Position) -> Solution:
    """Return a shortest solution between two positions on three pegs, in O(discs) steps.

    >>> shortest([[3], [2, 1], []], [[2, 1], [3], []]).length
    5
    """
    start, goal = as_state(start), as_state(goal)
    if start.pegs != 3 or goal.pegs != 3:
        pegs = max(start.pegs, goal.pegs)
        raise ValueError(f"a route between any two positions needs three pegs, not {pegs}")
    if start.discs != goal.discs:
        raise ValueError(
            f"the start has {counted(start.discs, 'disc')}, but the goal has {goal.discs:,}"
        )
    a, b = start._places, goal._places
    if a != b and a.count(a[0]) == b.count(b[0]) == len(a):
        return solve(len(a), a[0], b[0])
    return _whole((len(a), 3, a, b))


def _whole(puzzle: Puzzle) -> Solution:
    discs, pegs, start, goal = puzzle
    plan: Plan
    if isinstance(start, bytes) or isinstance(goal, bytes):
        from ._plans.routes import Route

        plan = Route(bytes(start), bytes(goal))
    elif pegs > 3:
        from ._plans.frame_stewart import tower

        spares = bytes(peg for peg in range(1, pegs + 1) if peg not in (start, goal))
        plan = tower(0, discs, start, goal, spares)
    else:
        plan = classic(discs, start, goal)
    return Solution(puzzle, (plan, 0, plan.length))


def _unpickle(puzzle: Puzzle, start: str, stop: str) -> Solution:
    """Stored pickles call this by name, with the ends of the slice in hexadecimal."""
    return _whole(puzzle)[int(start, 16) : int(stop, 16) if stop else None]


class Solution(Sequence[Move]):
    """A lazy, immutable sequence of moves, small whatever its length, as a `range` is.

    `solve`, `htower` and `shortest` make one. Only iteration visits the moves one by one.
    """

    __module__ = "hanoi_c"
    __slots__ = ("_ends", "_length", "_puzzle", "_window")

    def __init__(self, puzzle: Puzzle, window: Window) -> None:
        self._puzzle, self._window = puzzle, window
        self._length = window[2] - window[1]
        self._ends: tuple[State, State] | None = None

    @property
    def length(self) -> int:
        """The number of moves, even where it is too large for `len`."""
        return self._length

    @property
    def discs(self) -> int:
        """The number of discs."""
        return self._puzzle[0]

    @property
    def pegs(self) -> int:
        """The number of pegs."""
        return self._puzzle[1]

    @property
    def start(self) -> State:
        """The position before the first move."""
        return self._start_and_goal()[0]

    @property
    def goal(self) -> State:
        """The position after the last move."""
        return self._start_and_goal()[1]

    def _start_and_goal(self) -> tuple[State, State]:
        if self._ends is None:
            self._ends = self.state(0), self.state(self._length)
        return self._ends

    def state(self, k: int) -> State:
        """Return the position after `k` moves, in O(discs) steps.

        >>> solve(3).state(4)
        State([[], [2, 1], [3]])
        """
        k = bounded(k, "the number of moves made", 0, self._length)
        discs, pegs, origin, _ = self._puzzle
        plan, start, _ = self._window
        places = origin if isinstance(origin, bytes) else bytes([origin]) * discs
        return state_of(walks.position(plan, places, start + k), pegs)

    def locate(self, state: Position) -> int:
        """Return the number of moves after which the position is `state`, in O(discs) steps.

        >>> solve(3).locate([[], [2, 1], [3]])
        4
        """
        state = as_state(state)
        if (state.discs, state.pegs) != self._puzzle[:2]:
            raise ValueError(
                f"the position has {counted(state.discs, 'disc')} on {state.pegs} pegs, "
                f"but the solution has {self.discs:,} on {self.pegs}"
            )
        plan, start, _ = self._window
        k = plan.locate(state._places) - start
        if not 0 <= k <= self._length or self.state(k) != state:
            raise ValueError("the solution never passes through that position")
        return k

    def states(self) -> Iterator[State]:
        """Iterate over the start and the position after each move."""
        yield self.start
        places, pegs = bytearray(self.start._places), self.pegs
        for disc, _, target in self:
            places[disc - 1] = target
            yield state_of(bytes(places), pegs)

    def __len__(self) -> int:
        if self._length > sys.maxsize:
            raise OverflowError(f"{brief(self._length)} moves are too many for len(); use .length")
        return self._length

    def __bool__(self) -> bool:
        return self._length > 0

    if TYPE_CHECKING:

        @overload
        def __getitem__(self, index: SupportsIndex) -> Move: ...
        @overload
        def __getitem__(self, index: slice) -> Solution: ...

    def __getitem__(self, index: SupportsIndex | slice) -> Move | Solution:
        plan, start, _ = self._window
        if type(index) is slice:
            first, stop, step = index.indices(self._length)
            if step != 1:
                raise ValueError(f"a slice of a solution must have step 1, not {brief(step)}")
            return Solution(self._puzzle, (plan, start + first, start + max(first, stop)))
        k = operator.index(index)
        if 0 <= k < self._length:
            return plan.move(start + k)
        if 0 < -k <= self._length:
            return plan.move(start + self._length + k)
        raise IndexError(f"index {brief(k)} is out of range for {counted(self._length, 'move')}")

    def __iter__(self) -> Iterator[Move]:
        return blocks.forwards(self._window)

    def __reversed__(self) -> Iterator[Move]:
        return blocks.backwards(self._window)

    def __contains__(self, value: object) -> bool:
        move = _as_move(value)
        return move is not None and walks.find(self._window, move) is not None

    def index(self, value: object, start: int = 0, stop: int | None = None) -> int:
        """Return the first index of a move, from `start` up to `stop`."""
        move, window = _as_move(value), self[start:stop]._window
        if move is None or (found := walks.find(window, move)) is None:
            raise ValueError("the move is not in the solution")
        return window[1] - self._window[1] + found

    def count(self, value: object) -> int:
        """Return how often a move occurs.

        >>> solve(100).count((1, 1, 2))
        211275100038038233582783867563
        """
        move = _as_move(value)
        return 0 if move is None else walks.count(self._window, move)

    def write(
        self,
        destination: output.Path | output.Writable,
        format: Format | str | None = None,
        *,
        labels: Labels | None = None,
        progress: bool = False,
    ) -> int:
        """Write the moves to a path or an open file, in constant memory; return `byte_size`.

        A path's suffixes choose the format, if none is named, and the compression. The path
        gets all of the output, or is left as it was.
        """
        rendering = self._render(format_of(destination) if format is None else format, labels)
        output.write(rendering, destination, progress)
        return rendering.done

    def write_parts(
        self,
        pattern: output.Path,
        parts: int,
        format: Format | str | None = None,
        *,
        labels: Labels | None = None,
        executor: Executor | None = None,
    ) -> list[str]:
        """Write nearly equal slices to `pattern.format(part=i)`, i from 1; return the paths."""
        from ._files import parts as cutting

        paths = cutting.names(pattern, parts)
        chosen = resolve(format_of(paths[0]) if format is None else format, labels)
        # Preparing it refuses what is wrong. Only our own disk is worth measuring against it.
        whole = (self if executor is None else self[:0])._render(chosen, None)
        slices = (self[cutting.bounds(self._length, i + 1, parts)] for i in range(parts))
        writers = [partial(part.write, format=chosen) for part in slices]
        cutting.write(writers, paths, output.stream_for(whole, paths[0]), executor)
        return paths

    def text(self, format: Format | str = "htower", *, labels: Labels | None = None) -> str:
        """Return the moves as one string.

        >>> solve(2).text("pairs", labels="ABC")
        'A B\\nA C\\nB C\\n'
        """
        from ._render import memory

        return memory.text(self._render(format, labels))

    def chunks(
        self, format: Format | str = "htower", *, labels: Labels | None = None
    ) -> Iterator[bytes]:
        """Iterate over the output in pieces, none of them empty, that stay valid."""
        return chain.from_iterable(self._render(format, labels).batches())

    def byte_size(self, format: Format | str = "htower", *, labels: Labels | None = None) -> int:
        """Return the exact size of the output, from one line for each distinct move.

        >>> solve(28).byte_size("pairs")
        1073741820
        """
        return self._render(format, labels).size()

    def _render(self, format: Format | str, labels: Labels | None) -> Rendering:
        layout = resolve(format, labels)._layout(self.discs, self.pegs, self._length)
        return Rendering(self._window, layout, self.discs)

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> NDArray[Any]:
        if copy is False:
            raise ValueError("a solution holds no array to share, so copy=False is not possible")
        from ._render import memory

        return memory.array(self._window, self.discs, dtype)

    def svg(self, *, labels: Labels | None = None, loop: bool = False) -> str:
        """Animate the moves as a self-contained SVG, for up to 64 discs and 1,023 moves."""
        from ._text import pictures

        pictures.require_small(self.discs, self._length)
        return pictures.svg(self.start.stacks, labels, list(self), loop)

    def _repr_svg_(self) -> str | None:
        try:
            return self.svg()
        except ValueError:
            return None

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Solution):
            return NotImplemented
        return self._puzzle == other._puzzle and self._window[1:] == other._window[1:]

    def __hash__(self) -> int:
        return hash((self._puzzle, self._window[1:]))

    def __repr__(self) -> str:
        discs, pegs, source, target = self._puzzle
        if isinstance(source, bytes) and isinstance(target, bytes):
            whole = f"shortest({state_of(source, pegs)}, {state_of(target, pegs)})"
        else:
            whole = f"solve({discs}, {source!r}, {target!r}{f', pegs={pegs}' * (pegs > 3)})"
        plan, start, stop = self._window
        return whole if self._length == plan.length else f"{whole}[{Whole(start)}:{Whole(stop)}]"

    def __reduce__(self) -> tuple[object, ...]:
        plan, start, stop = self._window
        return _unpickle, (self._puzzle, f"{start:x}", "" if stop == plan.length else f"{stop:x}")


def _as_move(value: object) -> Move | None:
    """Return the move that equals a value, if any can."""
    try:
        move = Move(*map(int, value)) if isinstance(value, tuple) else None
    except (TypeError, ValueError, OverflowError):
        return None
    return move if move is not None and move == value else None
