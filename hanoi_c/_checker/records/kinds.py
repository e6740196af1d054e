"""The kinds of record. They hold names and numbers as the answer spells them."""

from enum import Enum, IntEnum, auto
from typing import NamedTuple

# The `spelling` of a move, where that is not the name of a pattern in spellings.py:
CELLS = "cells"  # a row of a table, or an object with keys
BY_ORDER = "by order"  # values without names, in a Python object or in a table's row
SHARED = "shared"  # a wording that several lines share
ROW_WITH_DISC = "row with a disc"  # "1 1 3", which has the same pattern as "1 3"


class Piece(NamedTuple):
    """The text of a record and where it is, for a message to quote."""

    text: bytes
    line: int  # from 1
    is_item: bool = False  # It is an item of a Python list, and `line` counts the items.


class MoveRecord(NamedTuple):
    """One move."""

    spelling: str  # how it is written, so that a list that mixes styles can be noticed
    source: str
    target: str
    disc: str = ""
    size: str = ""  # a word for the disc, such as "largest"
    step: int | None = None  # the 12 of "12. A -> B", or the value in a column of steps
    may_be_step: bool = False  # `disc` is a bare number, as in "12 A B", so it may be the step.
    possible_discs: tuple[str, ...] = ()  # the cells of `Header.possible_discs`
    own_text: str = ""  # its part of the line, if it shares the line
    may_be_cut: bool = False  # The text ends here, and its last value may go on.

    def is_unnumbered(self) -> bool:
        """Return whether it is certain to have no step number."""
        return self.step is None and not self.may_be_step


class Header(NamedTuple):
    """The index of each part of a move among the columns of a table, or the keys of an object.

    The title of the `korean` format is a header with no columns.
    """

    disc: int | None = None
    source: int | None = None
    target: int | None = None
    step: int | None = None
    moves: tuple[int, ...] = ()  # the columns that may hold a whole move, such as "A -> C"
    possible_discs: tuple[int, ...] = ()  # those that mention discs, if none is certainly the disc
    is_by_order: bool = False  # The columns have no names.
    width: int = 0  # the number of columns
    delimiter: str = ""
    names_hash: int = 0  # A header is part of several cache keys, and its names may take 1 MiB.

    def move_columns(self) -> list[int]:
        """Return the indexes of the disc, the source and the target, where it has them."""
        return [index for index in (self.disc, self.source, self.target) if index is not None]

    def known_columns(self) -> list[int]:
        """Return the `move_columns`, followed by the other columns that are read."""
        step = [] if self.step is None else [self.step]
        return [*self.move_columns(), *step, *self.moves, *self.possible_discs]

    def with_only_known_columns(self) -> "Header":
        """Return the header of a table that has just the `known_columns`, in their order."""
        position: dict[int | None, int] = {old: new for new, old in enumerate(self.known_columns())}
        return self._replace(
            disc=position.get(self.disc),
            source=position.get(self.source),
            target=position.get(self.target),
            step=position.get(self.step),
            moves=tuple(map(position.__getitem__, self.moves)),
            possible_discs=tuple(map(position.__getitem__, self.possible_discs)),
        )

    def has_both_pegs(self) -> bool:
        """Return whether it has a column for the source, and one for the target."""
        return self.source is not None and self.target is not None

    def puts_target_first(self) -> bool:
        """Return whether the column of the target comes before that of the source."""
        return self.source is not None and self.target is not None and self.target < self.source

    def has_move(self) -> bool:
        """Return whether it has columns for both pegs, or one for a whole move."""
        return self.has_both_pegs() or bool(self.moves)


class Count(NamedTuple):
    """A number alone, or the footer of the `htower` format."""

    digits: str
    is_footer: bool = False


class Mark(IntEnum):
    """Rule 8: what says that a list is the answer, from the weakest to the strongest."""

    NONE = 0
    HEADER = 1  # of a table
    WORDS = 2  # "Final answer:"
    MOVES_KEY = 3  # the key "moves" of an object


class Text(NamedTuple):
    """Anything that is not known to be another kind of record.

    "Mueve el disco 1 de A hacia C" has the `values` 1, A and C. Its `fragments` are the text
    before, between and after them. If other lines have the same fragments, it is a move after all.
    """

    words: str  # as `plain.bare` gives them
    could_be_move: bool
    mark: Mark = Mark.NONE  # whether it announces the answer
    step: int | None = None  # the 4 of "4. Done."
    fragments: tuple[str, ...] = ()
    values: tuple[str, ...] = ()


class Sign(Enum):
    """A record that has no content."""

    BLANK = auto()  # an empty line, or a ruler such as "---"
    INERT = auto()  # a position, a comment or punctuation, which changes nothing
    FENCE = auto()  # the ``` before or after a block of code
    OPEN = auto()  # the bracket that opens a list
    CLOSE = auto()  # the end of those brackets


Record = MoveRecord | Header | Count | Text | Sign
