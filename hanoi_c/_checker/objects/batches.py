"""A batch of a table's rows, which can be played one by one or handed to the kernel."""

from array import array
from collections.abc import Iterable
from typing import Any

from ..._text.npy import row_struct
from ..replay.player import Player
from .columns import is_integer
from .fast_paths import play_integer_rows
from .items import ItemPlayer

BATCH = 1 << 15  # rows


class Rows:
    """Rows of two or three integers, as bytes. This needs no NumPy."""

    def __init__(self, data: bytes, dtype: str, columns: int) -> None:
        """`dtype` is NumPy's name for the integers' type, such as "<u2"."""
        self._dtype = "<" + dtype[1:]
        self._columns = columns
        self._layout = row_struct(self._dtype, columns)
        self._data = data
        if dtype.startswith(">"):
            numbers = array(self._layout.format[-1], data)
            numbers.byteswap()
            self._data = numbers.tobytes()

    def as_objects(self, rows: slice) -> Iterable[tuple[int, ...]]:
        """Return some rows as tuples."""
        return self._layout.iter_unpack(self._bytes_of(rows))

    def play_quickly(self, player: Player, start: int) -> int:
        """Let the kernel play from row `start` on. Return how many rows it accepted."""
        data = self._bytes_of(slice(start, BATCH))
        return play_integer_rows(player, data, self._dtype, self._columns)

    def _bytes_of(self, rows: slice) -> bytes:
        return self._data[rows.start * self._layout.size : rows.stop * self._layout.size]


class Columns:
    """Some rows of a table, as the cells of each part of a move (see `columns.cells_of`)."""

    def __init__(self, cells: dict[str, Any], are_named: bool) -> None:
        """`cells` has its keys in the order step, disc, source, target, move."""
        self._cells = cells
        self._are_named = are_named

    def as_objects(self, rows: slice) -> Iterable[object]:
        """Return some rows as dicts or, where that means the same and is quicker, as tuples."""
        parts = [cells[rows] for cells in self._cells.values()]
        lists = [part.tolist() if is_integer(part) else part for part in parts]
        tuples = zip(*lists, strict=True)
        if not self._are_named:
            return tuples
        return (dict(zip(self._cells, row, strict=True)) for row in tuples)

    def play_quickly(self, player: Player, start: int) -> int:
        """Let the kernel play from row `start` on. Return how many rows it accepted."""
        import numpy

        if self._cells.keys() - {"step", "disc", "source", "target"} or not all(
            map(is_integer, self._cells.values())
        ):
            return 0
        if not self._steps_count_from(player.steps.expected, start):
            return 0
        parts = [cells[start:] for part, cells in self._cells.items() if part != "step"]
        rows = numpy.stack(parts, axis=1)
        if not is_integer(rows):
            return 0  # int64 beside uint64 becomes float64.
        played = Rows(rows.tobytes(), rows.dtype.str, len(parts)).play_quickly(player, 0)
        player.steps.take_expected(played)
        return played

    def _steps_count_from(self, step: int | None, start: int) -> bool:
        """Return whether the rows from `start` on have the steps from `step` on, or need none.

        This relies on `Steps.accepts` allowing steps that count up by one.
        """
        if "step" not in self._cells:
            return step is None
        steps = self._cells["step"][start:]
        if step is None or len(steps) == 0:
            return False
        has_right_ends = int(steps[0]) == step and int(steps[-1]) == step + len(steps) - 1
        return has_right_ends and bool((steps[1:] > steps[:-1]).all())


def play_batch(items: ItemPlayer, batch: Rows | Columns) -> None:
    """Play a batch of at most `BATCH` rows, as far as the first problem."""
    done = 0
    if items.player.roles is None or not items.player.move_count:
        done = items.question.longest_head()  # These rows show the roles.
        items.play(batch.as_objects(slice(0, done)))
    if items.has_problem:
        return
    done += batch.play_quickly(items.player, done)
    items.play(batch.as_objects(slice(done, BATCH)))
