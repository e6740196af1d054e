"""Plays rows from any container: by the kernel where it can, and otherwise one by one."""

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache, partial
from itertools import islice
from typing import TYPE_CHECKING, Any

from ... import _kernel
from ..records.kinds import Header, MoveRecord, Piece, Text
from ..records.wording import Wording, wording_of
from ..replay.certainty import Surroundings, doubt
from ..replay.player import Player
from ..replay.problems import Problem, malformed, quoted
from ..replay.referee import is_at_goal, new_board, solved_verdict
from ..replay.roles import Question, Roles
from ..verdict import Verdict
from .meanings import STEP_MARK, reading_of_line, readings_of_row
from .rows import (
    Layout,
    Shape,
    is_start_row,
    layout_of,
    names_of,
    parsed,
    record_of,
    shape_of,
)

if TYPE_CHECKING:
    from ..._kernel._core import Column

BATCH = 1 << 13  # items
_LARGEST_STEP = 10**300  # in a line; `str` refuses much larger ones
_ADVICE = "A move is (disc, source, target), (source, target), a dict or a string."


def plain_solution(items: list[Any], question: Question) -> Verdict | None:
    """Judge a short list that solves the puzzle with unnumbered moves, or else return None.

    This skips detecting how pegs and discs are numbered, which is most of what a short list costs.
    """
    kernel = _kernel.kernel
    if question.numbered or not items or kernel.end_of_run(items, 0, names_of) < len(items):
        return None
    readings = _plain_readings(shape_of(items[0]), question.usual_roles())
    if readings is None:
        return None
    columns = [(kernel.Column(items, key), numbers, cells) for key, numbers, cells in readings]
    board = new_board(question.puzzle)
    played = kernel.play_columns(board, columns, 0, len(items), None, False)
    if played < len(items) or not is_at_goal(board, question.puzzle):
        return None
    return solved_verdict(question.puzzle, board.made, lines=None)


@lru_cache(maxsize=32)
def _plain_readings(shape: Shape, roles: Roles) -> list[Any] | None:
    """Return the key and the reading of each column, for items that need no roles of their own."""
    if shape.kind is str:
        refusing_bare_numbers = roles._replace(numbers_are_steps=True)
        return [(None, *reading_of_line(refusing_bare_numbers, None, False))]
    layout = layout_of(shape)
    if layout is None or layout.header.step is not None or layout.header.possible_discs:
        return None
    return _with_readings(layout.keys, layout.header, roles)


class ItemPlayer:
    """One list of moves, whose rows come in one or more calls of `play_items` or `play_batch`."""

    def __init__(self, question: Question) -> None:
        self.question = question
        self.player = Player(question)
        self._wording: Wording | None = None  # that the items share, if they are strings
        # A start row's nulls make pandas store floats, so after one, 1.0 is read as 1.
        self._has_start_row = False

    @property
    def has_problem(self) -> bool:
        """Whether the verdict is decided, so that further rows would change nothing."""
        return self.player.referee.problem is not None

    def play_items(self, answer: Iterable[Any]) -> None:
        """Play Python objects, as far as the first problem."""
        items = iter(answer)
        while not self.has_problem and (batch := list(islice(items, BATCH))):
            if not self.player.move_count:
                self._learn_wording(batch)
            start = 0
            while start < len(batch) and not self.has_problem:
                layout = layout_of(shape_of(batch[start]))
                stop = _end_of_layout(layout, batch, start)
                self._play_alike(layout, batch[start:stop])
                start = stop

    def layout_of_table(self, names: Sequence[object]) -> Layout | None:
        """Return which of a table's columns make a move. If none do, stop."""
        layout = layout_of(Shape(tuple(names)))
        if layout is None:
            shown = quoted(", ".join(map(str, names)).encode(errors="replace"))
            advice = "Name one of them source, one target, and at most one disc."
            self.player.stop(Problem(f"The columns {shown} do not describe a move. {advice}"))
        return layout

    def play_batch(self, layout: Layout, columns: "list[Column]", size: int) -> None:
        """Play some rows of a table, given the columns that its layout's `keys` select."""

        def play_row(row: int) -> None:
            values = [column.cell(row) for column in columns]
            self._play_item(layout.item_of(values))

        self._play_rows(size, partial(self._play_columns, layout.header, columns, size), play_row)

    def verdict(self) -> Verdict:
        """End the list, and judge it."""
        self.player.end()
        if problem := doubt(self.player, Surroundings()):
            self.player.referee.overrule(problem)
        return self.player.referee.verdict()

    def _play_alike(self, layout: Layout | None, items: list[Any]) -> None:
        """Play items that all have one layout. Strings have none."""
        if layout is None:
            lines = _Lines(items)
            play_quickly = partial(self._play_lines, lines)
        else:
            columns = [_kernel.kernel.Column(items, key) for key in layout.keys]
            play_quickly = partial(self._play_columns, layout.header, columns, len(items))
        self._play_rows(len(items), play_quickly, lambda row: self._play_item(items[row]))

    def _play_rows(
        self, size: int, play_quickly: Callable[[int, Roles], int], play_row: Callable[[int], None]
    ) -> None:
        """The kernel plays the rows. Python parses the first ones, and any that it refuses."""
        row = 0
        while row < size and not self.has_problem:
            if self.player.roles is not None and self.player.move_count:
                reached = play_quickly(row, self.player.roles)
                self.player.steps.take_expected(reached - row)
                row = reached
            if row < size:
                play_row(row)
                row += 1

    def _play_columns(
        self, header: Header, columns: "list[Column]", stop: int, start: int, roles: Roles
    ) -> int:
        step = self.player.steps.expected
        has_other_steps = (header.step is None) != (step is None)
        if has_other_steps or len(header.possible_discs) != len(roles.constants):
            return start
        readings = _with_readings(columns, header, roles)
        board = self.player.referee.board
        return _kernel.kernel.play_columns(board, readings, start, stop, step, self._has_start_row)

    def _play_lines(self, lines: "_Lines", start: int, roles: Roles) -> int:
        step = self.player.steps.expected
        column = lines.column(None if step is None else step - start)
        if column is None:
            return start
        readings = [(column, *reading_of_line(roles, self._wording, step is not None))]
        board = self.player.referee.board
        return _kernel.kernel.play_columns(board, readings, start, len(lines.items), None, False)

    def _learn_wording(self, first_items: list[Any]) -> None:
        if not isinstance(first_items[0], str):
            return
        records = (record_of(item, self.question.lexicon, False) for item in first_items)
        first = next(records)
        if isinstance(first, Text) and first.fragments:
            self._wording = wording_of(first, records, self.question.lexicon)

    def _play_item(self, item: Any) -> None:
        earlier_items = self.player.move_count + (1 if self._has_start_row else 0)
        record, text = parsed(item, self.question.lexicon, takes_floats=self._has_start_row)
        if self._wording and isinstance(record, Text):
            record = self._wording.read(record)
        piece = Piece(text, line=earlier_items + 1, is_item=True)
        if isinstance(record, MoveRecord):
            self.player.take(record, piece)
        elif not earlier_items and is_start_row(item):
            self._has_start_row = True
        else:
            self.player.stop(malformed(piece, "is not a move", _ADVICE))


class _Lines:
    """Items that should be strings. Without their steps, few of them are distinct."""

    def __init__(self, items: list[Any]) -> None:
        self.items = items
        self._column: Column | None = None

    def column(self, first_step: int | None) -> "Column | None":
        """Return the strings, each with `STEP_MARK` in place of the step that it must have."""
        if not isinstance(self.items[0], str) or (first_step or 0) > _LARGEST_STEP:
            return None
        if self._column is None:
            lines = self.items
            if first_step is not None:
                lines = [
                    "" if STEP_MARK in line else line.replace(str(step), STEP_MARK, 1)
                    for step, line in enumerate(lines, first_step)
                ]
            self._column = _kernel.kernel.Column(lines)
        return self._column


def _end_of_layout(layout: Layout | None, items: list[Any], start: int) -> int:
    """Return where the items stop having the `layout` of the one at `start`."""
    stop = _kernel.kernel.end_of_run(items, start, names_of)
    while layout and stop < len(items) and layout_of(shape_of(items[stop])) == layout:
        stop = _kernel.kernel.end_of_run(items, stop, names_of)
    return stop


def _with_readings(columns: Sequence[object], header: Header, roles: Roles) -> list[Any]:
    readings = readings_of_row(header, roles)
    return [(column, *reading) for column, reading in zip(columns, readings, strict=True)]
