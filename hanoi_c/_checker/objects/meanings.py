"""Translates each distinct cell of a column once, for the kernel's `play_columns`.

A cell is read by the same functions as a whole row is. Where one cell alone cannot tell, it is
refused, and its row is then parsed whole. So this changes no verdict.
"""

from collections.abc import Callable
from functools import lru_cache, partial

from ..records.cells import move_in_cells, value_of
from ..records.kinds import Header, MoveRecord, Text
from ..records.lexicon import NO_PEG
from ..records.wording import Wording
from ..replay.roles import Roles
from .rows import as_cell, record_of

# What a cell says of its move's disc, source, target and kind of name. 0 says nothing.
Meaning = tuple[int, int, int, int]

STEP_MARK = "\0"  # stands for the step in a numbered line

_NOTHING = 0, 0, 0, 0
_NUMBERS = 1  # The two kinds of name, which one move may not mix.
_WORDS = 2
_MOST_CACHED = 1 << 12  # cells of one column
_LONGEST_CACHED = 200  # characters in a cell
_SAMPLE_STEPS = 1000, 2001


class Meanings(dict[int | str, Meaning | None]):
    """A cache of the meanings of one column's cells. A refused cell has the meaning None."""

    def __init__(self, translate: Callable[[str], Meaning | None]) -> None:
        self._translate = translate

    def __missing__(self, value: int | str) -> Meaning | None:
        cell = as_cell(value)
        meaning = self._translate(cell)
        if len(self) >= _MOST_CACHED:
            self.clear()
        if len(cell) <= _LONGEST_CACHED:
            self[value] = meaning
        return meaning


# What a column's whole numbers are, as `play_columns` names it, and what its other cells mean.
Reading = tuple[str, Meanings]


@lru_cache(maxsize=32)
def readings_of_row(header: Header, roles: Roles) -> list[Reading]:
    """Return how to read each of a header's `known_columns`."""
    discs = "discs from 0" if roles.discs_from_zero else "discs"
    readings = {
        header.disc: (discs, Meanings(partial(_disc, roles))),
        header.source: ("names", Meanings(partial(_source, roles))),
        header.target: ("names", Meanings(partial(_target, roles))),
        header.step: ("steps", Meanings(lambda cell: None)),
    }
    for column in header.moves:
        is_last = column == header.moves[-1]
        readings[column] = "ignored", Meanings(partial(_whole_move, roles, is_last))
    for column, constant in zip(header.possible_discs, roles.constants, strict=True):
        if constant is None:
            readings[column] = discs, Meanings(partial(_disc, roles))
        else:
            readings[column] = "names", Meanings(partial(_constant, roles, constant))
    return [readings[column] for column in header.known_columns()]


@lru_cache(maxsize=32)
def reading_of_line(roles: Roles, wording: Wording | None, is_numbered: bool) -> Reading:
    """Return how to read items that are strings. A numbered one has `STEP_MARK` for its step."""
    translate = _numbered_line if is_numbered else _line
    return "names", Meanings(partial(translate, roles, wording))


def _disc(roles: Roles, cell: str) -> Meaning | None:
    disc = roles.disc_named(value_of(cell, roles.lexicon))
    if disc is None:
        return _NOTHING  # "the smaller one"
    return (disc, 0, 0, 0) if 0 < disc <= roles.discs else None


def _source(roles: Roles, cell: str) -> Meaning | None:
    name = value_of(cell, roles.lexicon)
    peg = roles.lexicon.peg(name, roles.pegs_from_zero)
    return None if peg == NO_PEG else (0, peg, 0, _kind_of(name, roles))


def _target(roles: Roles, cell: str) -> Meaning | None:
    name = value_of(cell, roles.lexicon)
    peg = roles.lexicon.peg(name, roles.pegs_from_zero)
    return None if peg == NO_PEG else (0, 0, peg, _kind_of(name, roles))


def _kind_of(name: str, roles: Roles) -> int:
    return _NUMBERS if roles.lexicon.may_be_pair(name, "1") else _WORDS


def _constant(roles: Roles, constant: str, cell: str) -> Meaning | None:
    return _NOTHING if value_of(cell, roles.lexicon) == constant else None


def _whole_move(roles: Roles, is_last_such_column: bool, cell: str) -> Meaning | None:
    record = move_in_cells([cell], Header(moves=(0,)), roles.lexicon)
    if record is None:
        return _NOTHING  # The other columns may have the move.
    return _meaning_of(record, roles._replace(constants=())) if is_last_such_column else None


def _line(
    roles: Roles, wording: Wording | None, line: str, step: int | None = None
) -> Meaning | None:
    record = record_of(line, roles.lexicon, takes_floats=False)
    if wording and isinstance(record, Text):
        record = wording.read(record)
    if not isinstance(record, MoveRecord) or roles.step_of(record) != step:
        return None
    return _meaning_of(record, roles)


def _numbered_line(roles: Roles, wording: Wording | None, template: str) -> Meaning | None:
    """Two different numbers show that the mark stands for the step, and for nothing else."""
    first, second = (
        _line(roles, wording, template.replace(STEP_MARK, str(step)), step)
        for step in _SAMPLE_STEPS
    )
    return first if first == second else None


def _meaning_of(record: MoveRecord, roles: Roles) -> Meaning | None:
    move = roles.move_of(record)
    source, target = move[-2:]
    if NO_PEG in (source, target):
        return None
    kind = _kind_of(record.source, roles)
    if len(move) == 2:
        return 0, source, target, kind
    disc = move[0]
    return (disc, source, target, kind) if 0 < disc <= roles.discs else None
