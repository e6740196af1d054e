"""`solve`, `shortest`, `hints` and `Solution`: they validate their arguments, and delegate."""

from __future__ import annotations

import operator
import os
import sys
from collections.abc import Sequence
from functools import partial

from . import _iteration
from ._files import destinations
from ._outputs.pipeline import rendered, stream_of
from ._outputs.suffixes import default_format
from ._plans import walks
from ._plans.puzzles import Puzzle
from ._plans.tree import Window
from ._render.short import short_text
from ._text.integers import Whole, brief, counted
from ._text.labels import checked, peg_names
from .formats import resolve
from .rules import (
    Move,
    State,
    allowed_by,
    as_allowed,
    as_disc_count,
    as_move,
    as_peg,
    as_peg_count,
    as_state,
    default_target,
    goal_places,
    is_position,
    state_of,
    tower_peg,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator
    from concurrent.futures import Executor
    from typing import Any, Literal, NamedTuple, SupportsIndex, overload

    from numpy.typing import ArrayLike, DTypeLike, NDArray

    from ._render.rendering import Rendering
    from ._render.seekable_file import MovesFile
    from ._render.streams import Stream
    from ._text.labels import Labels
    from .formats import Format
    from .rules import AllowedMoves, Stacks

    Compression = Literal["gz", "zst", "xz", "bz2"]
    Position = State | Stacks
    Positions = ArrayLike | Iterable[Position | Iterable[SupportsIndex]]

    class LabelledMove(NamedTuple):
        """How a type checker sees a `Move` whose pegs are labels."""

        disc: int
        source: str | int
        target: str | int


def solve(
    discs: SupportsIndex,
    source: SupportsIndex = 1,
    target: SupportsIndex | None = None,
    *,
    pegs: SupportsIndex = 3,
    allowed: AllowedMoves | None = None,
) -> Solution:
    """Return the moves that take a tower of discs from one peg to another.

    No move is generated until it is used, so this is instant at any size. With more than three
    pegs, it is a Frame-Stewart solution.

    Args:
        discs: The number of discs, from 0 to 100,000.
        source: The peg that the tower starts on. Pegs count from 1.
        target: The peg that it ends on. The default is the last peg, or peg 1 if that is `source`.
        pegs: The number of pegs, from 3 to 255.
        allowed: The only moves that may be made: "adjacent" (between neighbouring pegs), "cyclic"
            (1 to 2, 2 to 3 and 3 to 1), or a collection of (source, target) pairs. This needs
            three pegs and at most 1,000 discs. By default every move is allowed.

    Returns:
        A `Solution`, which is a lazy sequence of `Move`s.

    Raises:
        ValueError: A number is out of range, `source` equals `target`, or the allowed moves do
            not lead from each peg to every other.
        TypeError: An argument is not an integer. For lettered pegs, see `Solution.labelled`.

    >>> solve(2)[0]
    Move(disc=1, source=1, target=2)
    >>> solve(64).length, solve(64, pegs=4).length
    (18446744073709551615, 18433)
    >>> solve(3, allowed="adjacent").length
    26
    """
    try:
        discs = as_disc_count(discs)
    except TypeError as error:
        if is_position(discs):
            raise TypeError(f"{error}; to start from a position, use shortest(position)") from None
        raise
    pegs = as_peg_count(pegs)
    source = as_peg(source, "the source peg", pegs)
    if target is None:
        target = default_target(source, pegs)
    else:
        target = as_peg(target, "the target peg", pegs)
    if source == target:
        raise ValueError(f"the source and the target must differ, but both are peg {source}")
    pairs = as_allowed(allowed, discs, pegs)
    return _solved(Puzzle(discs, pegs, source, target, None, pairs))


def htower(n: SupportsIndex, a: SupportsIndex = 1, b: SupportsIndex = 2) -> Solution:
    """Return `solve(n, a, b)`, under the name and with the default pegs of the classic C function.

    Args:
        n: The number of discs, from 0 to 100,000.
        a: The peg that the tower starts on: 1, 2 or 3.
        b: The peg that it ends on.

    Returns:
        A `Solution`.

    Raises:
        ValueError: A number is out of range, or `a` equals `b`.
        TypeError: An argument is not an integer.

    >>> htower(2)[2]
    Move(disc=1, source=3, target=2)
    """
    return solve(n, a, b)


def shortest(
    start: Position,
    goal: Position | SupportsIndex | None = None,
    *,
    allowed: AllowedMoves | None = None,
) -> Solution:
    """Return a shortest solution between two positions.

    On three pegs this takes O(discs) steps. On more pegs it takes a search, so pegs ** discs
    must be at most 2**24, unless both positions are towers.

    Args:
        start: A `State`, or a list of discs for each peg, bottom disc first.
        goal: Another position, or the number of a peg for a tower on it. The default is a tower
            on the last peg.
        allowed: The only moves that may be made, as in `solve`. The default is the rules that
            either `State` carries. All six pairs lift a restriction.

    Returns:
        A `Solution`.

    Raises:
        ValueError: A position is impossible, the two differ in their discs, pegs or restrictions,
            the search is too large, or `allowed` is invalid.
        TypeError: A position does not consist of integers.

    >>> shortest([[3], [2, 1], []], [[2, 1], [3], []]).length
    5
    >>> shortest([[3], [2], [1], []]).length
    3
    """
    start = as_state(start)
    discs = len(start._places)
    pegs = start._pegs
    end = goal_places(goal, discs, pegs)
    pairs = allowed_by((start, goal)) if allowed is None else as_allowed(allowed, discs, pegs)
    source = tower_peg(start._places)
    if source and (target := tower_peg(end)) and source != target:
        return _solved(Puzzle(discs, pegs, source, target, None, pairs))
    found = None
    if pegs > 3:
        from ._plans.searched import search

        found = search(start, state_of(end, pegs))
    return _solved(Puzzle(discs, pegs, start._places, end, found, pairs))


def hints(
    positions: Positions,
    goal: Position | SupportsIndex | None = None,
    *,
    goals: Positions | None = None,
    allowed: AllowedMoves | None = None,
) -> tuple[NDArray[Any], NDArray[Any]]:
    """Find the distance to the goal and the best move, for many positions on three pegs at once.

    This needs NumPy. Each position takes O(discs) steps.

    Args:
        positions: A row for each position, with each disc's peg, smallest disc first. A `State`,
            or its lists, may take the place of a row.
        goal: One goal for all: a position, or the number of a peg. The default is peg 3.
        goals: In place of `goal`, a goal for each position, in the same form as `positions`.
        allowed: The only moves that may be made, as in `solve`. The default is the rules that any
            `State` among the positions and the goals carries. They apply to every row.

    Returns:
        Two arrays: the length of `shortest` from each position, and its first move as a row of
        disc, source and target. At the goal, the move is three zeros.

    Raises:
        ValueError: A peg is not 1, 2 or 3, the positions differ in length or in their
            restrictions, or `allowed` is invalid.
        TypeError: A peg is not an integer, or both `goal` and `goals` are given.
        MemoryError: The result is larger than the memory.

    >>> distances, moves = hints([[1, 1], [2, 3], [3, 3]])
    >>> distances.tolist(), moves.tolist()
    ([3, 1, 0], [[1, 1, 2], [1, 2, 3], [0, 0, 0]])
    """
    if goal is not None and goals is not None:
        raise TypeError("give either one goal for all positions or goals, not both")
    from ._arrays import ndarrays

    return ndarrays.of_hints(positions, goal, goals, allowed)


def _solved(puzzle: Puzzle) -> Solution:
    plan = puzzle.plan()
    return Solution(puzzle, Window(plan, 0, plan.length))


def _unpickle(puzzle: tuple[Any, ...], start: str, stop: str) -> Solution:
    """Stored pickles call this by name, with the ends of the slice in hexadecimal."""
    return _solved(Puzzle(*puzzle))[int(start, 16) : int(stop, 16) if stop else None]


class Solution(Sequence[Move]):
    """A lazy, immutable sequence of `Move`s. Like a `range`, it is small whatever its length.

    Get one from `solve`, `htower` or `shortest`. Indexing, slicing, `in`, `index` and `count` do
    not visit the moves one by one. Threads may share a solution, and it can be pickled.
    `print` shows the moves, or of a long solution the first and last few.

    >>> moves = solve(100)
    >>> moves[-1], moves[10:13].length
    (Move(disc=1, source=2, target=3), 3)
    """

    __module__ = "hanoi_c"
    __slots__ = ("_goal", "_puzzle", "_start", "_window")

    def __init__(self, puzzle: Puzzle, window: Window) -> None:
        self._puzzle = puzzle
        self._window = window
        self._start: State | None = None
        self._goal: State | None = None

    @property
    def length(self) -> int:
        """The number of moves, even where it is too large for `len`."""
        return self._window.length

    @property
    def discs(self) -> int:
        """The number of discs."""
        return self._puzzle.discs

    @property
    def pegs(self) -> int:
        """The number of pegs."""
        return self._puzzle.pegs

    @property
    def allowed(self) -> frozenset[tuple[int, int]] | None:
        """The (source, target) pairs that a move may have, or None if every move is allowed.

        >>> sorted(solve(3, allowed="cyclic").allowed)
        [(1, 2), (2, 3), (3, 1)]
        """
        return self._puzzle.allowed

    @property
    def start(self) -> State:
        """The position before the first move."""
        if self._start is None:
            self._start = self.state(0)
        return self._start

    @property
    def goal(self) -> State:
        """The position after the last move."""
        if self._goal is None:
            self._goal = self.state(self.length)
        return self._goal

    def state(self, k: SupportsIndex) -> State:
        """Return the position after some moves, in O(discs) steps.

        Args:
            k: The number of moves made, from 0 to `length`.

        Returns:
            A `State`.

        Raises:
            ValueError: `k` is out of range.

        >>> solve(3).state(4)
        State([[], [2, 1], [3]])
        """
        k = self._window.as_moves_made(k)
        places = walks.position(self._window, self._puzzle.start_places(), k)
        return state_of(places, self._puzzle.pegs, self._puzzle.allowed)

    def locate(self, state: Position) -> int:
        """Find a position in the solution, in O(discs) steps. This is the inverse of `state`.

        Args:
            state: A `State`, or a list of discs for each peg, bottom disc first.

        Returns:
            The number of moves after which the solution has that position.

        Raises:
            ValueError: The solution never has that position.

        >>> solve(3).locate([[], [2, 1], [3]])
        4
        """
        state = as_state(state)
        if len(state._places) != self._puzzle.discs or state._pegs != self._puzzle.pegs:
            raise ValueError(
                f"the position has {counted(state.discs, 'disc')} on {state.pegs} pegs, "
                f"but the solution has {self.discs:,} on {self.pegs}"
            )
        k = walks.locate(self._window, self._puzzle.start_places(), state._places)
        if k is None:
            raise ValueError("the solution never passes through that position")
        return k

    def labelled(self, labels: Labels) -> Iterator[LabelledMove]:
        """Iterate over the moves with names for the pegs, as fast as over the solution itself.

        Args:
            labels: The names in order: "ABC", "012", "left,middle,right" or a list. A name that
                spells an integer becomes that integer.

        Returns:
            An iterator of `Move`s whose `source` and `target` are those names.

        Raises:
            ValueError: There are too few labels, or they are not distinct and alphanumeric.

        >>> list(solve(1).labelled("ABC")), list(solve(1).labelled("012"))
        ([Move(disc=1, source='A', target='C')], [Move(disc=1, source=0, target=2)])
        """
        names = tuple(peg_names(checked(labels), self._puzzle.pegs))
        blocks = _iteration.labelled_moves(names)
        return _iteration.forwards(self._window, blocks)  # type: ignore[return-value]

    def states(self) -> Iterator[State]:
        """Iterate over the positions.

        Returns:
            An iterator of `length + 1` `State`s: the start, and the position after each move.

        >>> list(solve(1).states())
        [State([[1], [], []]), State([[], [], [1]])]
        """
        return _iteration.states(self._window, self.start)

    def take(self, indexes: Iterable[SupportsIndex]) -> NDArray[Any]:
        """Look up many moves at once. This needs NumPy.

        Args:
            indexes: A list, range or array of integers. Negative ones count from the end.

        Returns:
            An array with a row of disc, source and target for each index. Its type is int16, or
            int32 for more than 255 discs.

        Raises:
            IndexError: An index is out of range.
            TypeError: An index is not an integer.
            MemoryError: The result is larger than the memory.

        >>> solve(64).take([0, 2**63 - 1, -1]).tolist()
        [[1, 1, 2], [64, 1, 3], [1, 2, 3]]
        """
        from ._arrays import ndarrays

        return ndarrays.of_moves_at(self._window, self.discs, indexes)

    def positions(self, made: Iterable[SupportsIndex] | None = None) -> NDArray[Any]:
        """Look up many positions at once. This needs NumPy.

        Args:
            made: Numbers of moves made. The default is every number from 0 to `length`.

        Returns:
            An int16 array with a row for each position: each disc's peg, smallest disc first.

        Raises:
            ValueError: A number is out of range.
            TypeError: A number is not an integer.
            MemoryError: The result is larger than the memory.

        >>> solve(2).positions().tolist()
        [[1, 1], [2, 1], [2, 3], [3, 3]]
        """
        from ._arrays import ndarrays

        origin = self._puzzle.start_places()
        if made is None:
            return ndarrays.of_positions(self._window, origin)
        return ndarrays.of_positions_at(self._window, origin, made)

    def __len__(self) -> int:
        length = self._window.length
        if length > sys.maxsize:
            raise OverflowError(f"{brief(length)} moves are too many for len(); use .length")
        return length

    def __bool__(self) -> bool:
        return self.length > 0

    if TYPE_CHECKING:

        @overload
        def __getitem__(self, index: SupportsIndex) -> Move: ...
        @overload
        def __getitem__(self, index: slice) -> Solution: ...

    def __getitem__(self, index: SupportsIndex | slice) -> Move | Solution:
        window = self._window
        if type(index) is slice:
            start, stop, step = index.indices(window.length)
            if step != 1:
                raise ValueError(f"a slice of a solution must have step 1, not {brief(step)}")
            return Solution(self._puzzle, window.narrowed(start, max(start, stop)))
        k = operator.index(index)
        if 0 <= k < window.length:
            return window.plan.move(window.start + k)
        if -window.length <= k < 0:
            return window.plan.move(window.stop + k)
        raise window.index_error(k)

    def __iter__(self) -> Iterator[Move]:
        return _iteration.forwards(self._window)

    def __reversed__(self) -> Iterator[Move]:
        return _iteration.backwards(self._window)

    def __contains__(self, value: object) -> bool:
        move = as_move(value)
        return move is not None and walks.find(self._window, move) is not None

    def index(
        self, value: object, start: SupportsIndex = 0, stop: SupportsIndex | None = None
    ) -> int:
        """Find a move, without visiting the moves before it.

        Args:
            value: A `Move`, or a tuple of disc, source and target.
            start: The index at which the search starts.
            stop: The index before which it ends. The default is the end.

        Returns:
            The first index of that move.

        Raises:
            ValueError: The move does not occur there.

        >>> solve(10).index((10, 1, 3))
        511
        """
        move, window = as_move(value), self[start:stop]._window
        if move is None or (found := walks.find(window, move)) is None:
            raise ValueError("the move is not in the solution")
        return window.start - self._window.start + found

    def count(self, value: object) -> int:
        """Count a move, without visiting the moves.

        Args:
            value: A `Move`, or a tuple of disc, source and target.

        Returns:
            How often that move occurs.

        >>> solve(100).count((1, 1, 2))
        211275100038038233582783867563
        """
        move = as_move(value)
        return 0 if move is None else walks.count(self._window, move)

    def write(
        self,
        destination: destinations.Destination,
        format: Format | str | None = None,
        *,
        labels: Labels | None = None,
        numbered: bool = False,
        compression: Compression | None = None,
        progress: bool = False,
    ) -> int:
        """Write the moves, in constant memory. A path gets all of them, or is left as it was.

        Args:
            destination: A path, an open binary or text file, or a socket.
            format: A name from `FORMATS`, or a `Format`. By default the file's suffix chooses
                it, as in "moves.csv", and otherwise it is "htower".
            labels: The names of the pegs in order, such as "ABC". By default they are numbers.
            numbered: Whether each row starts with its step number. Only "csv", "tsv", "jsonl" and
                "parquet" can be numbered.
            compression: "gz", "zst", "xz" or "bz2". By default a path's last suffix chooses
                it, as in "moves.csv.gz", and an open file is not compressed.
            progress: Whether to show a progress bar on standard error, after the first second.

        Returns:
            The number of bytes before compression.

        Raises:
            ValueError: An option is invalid, or does not suit the file's name or mode.
            OSError: Writing failed, or the output is known not to fit on the disk.
            ImportError: Parquet or zstd needs a package that is not installed.

        >>> solve(10).write("moves.csv.gz", labels="ABC")
        6158
        """
        format = resolve(
            default_format(destination) if format is None else format, labels, numbered
        )
        return destinations.write(
            self._stream(format, compression, destination), destination, progress
        )

    def part(self, i: SupportsIndex, n: SupportsIndex) -> Solution:
        """Return one of some nearly equal slices: the one that `write_parts` and `--part I/N` use.

        Args:
            i: Which part, counting from 1.
            n: The number of parts, up to a million.

        Returns:
            The slice, which is a `Solution` too.

        Raises:
            ValueError: A number is out of range.

        >>> list(solve(2).part(2, 3))
        [Move(disc=2, source=1, target=3)]
        """
        from ._outputs.parts import part_slice

        return self[part_slice(self.length, i, n)]

    def write_parts(
        self,
        pattern: destinations.Path,
        parts: SupportsIndex,
        format: Format | str | None = None,
        *,
        labels: Labels | None = None,
        numbered: bool = False,
        executor: Executor | None = None,
        progress: bool = False,
    ) -> list[str]:
        """Split the moves into nearly equal slices, and write each to a file of its own.

        Args:
            pattern: A path with the field {part}, which counts from 1 and is padded with zeros.
                Its suffixes choose the compression and the default format, as in `write`.
            parts: The number of files, up to a million.
            format: A name from `FORMATS`, or a `Format`.
            labels: The names of the pegs in order, such as "ABC". By default they are numbers.
            numbered: Whether each row starts with its step number. Only "csv", "tsv", "jsonl" and
                "parquet" can be numbered.
            executor: A `concurrent.futures.Executor` whose workers write the files. By default
                they are written here, one after another.
            progress: Whether to show one progress bar for all the parts, after the first second.

        Returns:
            The paths, in the order of the moves.

        Raises:
            FileExistsError: An earlier run left a part that this run would not replace.
            ValueError: The pattern or another option is invalid.
            OSError: Writing failed. The parts that are complete stay.

        >>> solve(10).write_parts("part-{part}.csv", 2)
        ['part-1.csv', 'part-2.csv']
        """
        from ._outputs import parts as splitting
        from ._outputs.leftovers import require_no_leftover

        paths = splitting.part_paths(pattern, parts)
        format = resolve(default_format(paths[0]) if format is None else format, labels, numbered)
        last = self.part(len(paths), len(paths))
        last._stream(format, None, paths[-1])  # This validates the name and the format.
        require_no_leftover(os.fsdecode(pattern), len(paths))
        each_part = splitting.parts_of(self.length, paths)
        with splitting.reporter(self.length, progress) as report:
            if executor is None:
                splitting.require_space(self._stream(format, None, paths[0]), paths)
                for part in each_part:
                    stream = self[part.start : part.stop]._stream(format, None, part.path)
                    splitting.write_here(part, stream, report)
            else:  # The workers may have other disks than ours, so each checks its own space.
                jobs = (
                    (part, partial(self[part.start : part.stop].write, format=format))
                    for part in each_part
                )
                splitting.write_on(executor, jobs, report)
        return paths

    def text(
        self,
        format: Format | str = "htower",
        *,
        labels: Labels | None = None,
        numbered: bool = False,
    ) -> str:
        """Format all the moves as one string.

        Args:
            format: A name from `FORMATS`, or a `Format`.
            labels: The names of the pegs in order, such as "ABC". By default they are numbers.
            numbered: Whether each row starts with its step number. Only "csv", "tsv", "jsonl" and
                "parquet" can be numbered.

        Returns:
            The text that `write` would write.

        Raises:
            ValueError: An option is invalid, or the format is binary.
            MemoryError: The text is larger than the memory.

        >>> solve(2).text("pairs", labels="ABC")
        'A B\\nA C\\nB C\\n'
        """
        format = resolve(format, labels, numbered)
        text = short_text(self._puzzle, self._window, format)
        if text is not None:
            return text.decode()
        from ._render import as_string

        return as_string.joined(self._rendered(format, "string"))

    def chunks(
        self,
        format: Format | str = "htower",
        *,
        labels: Labels | None = None,
        numbered: bool = False,
        compression: Compression | None = None,
    ) -> Iterator[bytes]:
        """Generate the output piece by piece, in constant memory.

        Args:
            format: A name from `FORMATS`, or a `Format`.
            labels: The names of the pegs in order, such as "ABC". By default they are numbers.
            numbered: Whether each row starts with its step number. Only "csv", "tsv", "jsonl" and
                "parquet" can be numbered.
            compression: "gz", "zst", "xz" or "bz2". By default there is none.

        Returns:
            An iterator of non-empty `bytes`. Where one ends and the next begins is unspecified.

        Raises:
            ValueError: An option is invalid, or the output is too large for its file format.
            ImportError: Parquet or zstd needs a package that is not installed.

        >>> b"".join(solve(2).chunks("pairs"))
        b'1 2\\n1 3\\n2 3\\n'
        """
        return self._stream(resolve(format, labels, numbered), compression).pieces()

    def open(
        self,
        format: Format | str = "htower",
        *,
        labels: Labels | None = None,
        numbered: bool = False,
    ) -> MovesFile:
        """Open the output as a seekable file. Its bytes are generated as they are read.

        Args:
            format: A name from `FORMATS`, or a `Format`.
            labels: The names of the pegs in order, such as "ABC". By default they are numbers.
            numbered: Whether each row starts with its step number. Only "csv", "tsv", "jsonl" and
                "parquet" can be numbered.

        Returns:
            A read-only binary file.

        Raises:
            ValueError: An option is invalid, or the format is Parquet.

        >>> with solve(64).open("pairs") as file:
        ...     file.seek(4 * 2**63 - 4), file.readline()
        (36893488147419103228, b'1 3\\n')
        """
        from ._render.seekable_file import MovesFile

        return MovesFile(self._rendered(resolve(format, labels, numbered), "seekable file"))

    def byte_size(
        self,
        format: Format | str = "htower",
        *,
        labels: Labels | None = None,
        numbered: bool = False,
    ) -> int:
        """Work out the size of the output, without generating more than a little of it.

        Args:
            format: A name from `FORMATS`, or a `Format`.
            labels: The names of the pegs in order, such as "ABC". By default they are numbers.
            numbered: Whether each row starts with its step number. Only "csv", "tsv", "jsonl" and
                "parquet" can be numbered.

        Returns:
            The exact number of bytes, before any compression.

        Raises:
            ValueError: An option is invalid.

        >>> solve(28).byte_size("pairs")
        1073741820
        """
        size = self._stream(resolve(format, labels, numbered)).size()
        assert size is not None  # Only a compressed stream may not know its size.
        return size

    def _stream(
        self, format: Format, compression: str | None = None, destination: object = None
    ) -> Stream:
        return stream_of(self._puzzle, self._window, format, compression, destination)

    def _rendered(self, format: Format, what: str) -> Rendering:
        return rendered(self._puzzle, self._window, format, what)

    def __arrow_c_stream__(self, requested_schema: object = None) -> object:
        """Stream the columns disc, source and target to pyarrow, DuckDB and their like."""
        from ._arrays import arrow

        return arrow.c_stream(self._window, requested_schema)

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> NDArray[Any]:
        if copy is False:
            raise ValueError("a solution holds no array to share, so copy=False is not possible")
        from ._arrays import ndarrays

        return ndarrays.of_moves(self._window, self.discs, dtype)

    def svg(self, *, labels: Labels | None = None, loop: bool = False) -> str:
        """Animate the moves, with a caption for each.

        Args:
            labels: The names of the pegs in order, such as "ABC". By default they are numbers.
            loop: Whether the animation repeats. By default it stops at the goal.

        Returns:
            A self-contained SVG document, with no script.

        Raises:
            ValueError: There are over 64 discs or 1,023 moves, or the labels are invalid.

        >>> "Move 3 of 7: disc 1 from C to B" in solve(3).svg(labels="ABC")
        True
        """
        from ._text import pictures, svg

        pictures.require_small(self.discs, self.length)
        return svg.draw(self.start.stacks, labels, list(self), loop)

    def _repr_svg_(self) -> str | None:
        try:
            return self.svg()
        except ValueError:
            return None

    def _identity(self) -> tuple[Puzzle, int, int]:
        return self._puzzle, self._window.start, self._window.stop

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Solution):
            return NotImplemented
        return self._identity() == other._identity()

    def __hash__(self) -> int:
        return hash(self._identity())

    def __str__(self) -> str:
        from ._render.preview import preview

        return preview(self._window, self.discs, self.pegs)

    def __repr__(self) -> str:
        call, window = self._puzzle.as_call(), self._window
        if window.length == window.plan.length:
            return call
        return f"{call}[{Whole(window.start)}:{Whole(window.stop)}]"

    def __reduce__(self) -> tuple[object, ...]:
        window = self._window
        stop = "" if window.stop == window.plan.length else f"{window.stop:x}"
        return _unpickle, (self._puzzle.as_stored(), f"{window.start:x}", stop)
