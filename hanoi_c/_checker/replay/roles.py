"""Rule 11: a list's first moves show what its numbers mean."""

from collections.abc import Sequence
from itertools import zip_longest
from typing import NamedTuple

from ..._text.labels import LETTERS
from ...rules import MAX_PEGS
from ...solution import Solution
from ..records.cells import SIZE
from ..records.kinds import MoveRecord, Piece
from ..records.lexicon import Lexicon
from .referee import NUMBERS, new_board
from .steps import Steps

# In "the largest disc (1)" the word and the number disagree. The board refuses a disc 0.
CONFLICTING_DISC = 0

_USUAL_HEAD = 64  # moves
_WORDS = "left", "middle", "right", *LETTERS[3:]  # Only three pegs have words for names.


class Question(NamedTuple):
    """What the caller asks of an answer."""

    puzzle: Solution
    lexicon: Lexicon
    numbered: bool  # Every move must have the step that a numbered table gives it.

    def new_steps(self) -> Steps:
        """Return the steps of a list that has no move yet."""
        return Steps(self.puzzle, are_required=self.numbered)

    def shortest_head(self) -> int:
        """Return the fewest moves that show a list's roles: two for each peg."""
        return 2 * self.puzzle.pegs

    def longest_head(self) -> int:
        """Return the most moves that it takes to know a list's roles."""
        return max(_USUAL_HEAD, self.shortest_head())

    def usual_roles(self) -> "Roles":
        """Return the roles of the named formats: all counts from 1, and a number is a disc."""
        return Roles(self.lexicon, self.puzzle.discs)


class Roles(NamedTuple):
    """How to turn the records of one list into moves."""

    lexicon: Lexicon
    discs: int  # in the puzzle
    pegs_from_zero: bool = False
    discs_from_zero: bool = False
    numbers_are_steps: bool = False  # The 2 of "2 A C" is a step, and not a disc.
    # For each column that mentions discs: its value if that is constant, or None if it is the disc.
    constants: tuple[str | None, ...] = ()

    def step_of(self, record: MoveRecord) -> int | None:
        """Return a record's step number, if it has one."""
        if record.step is None and record.may_be_step and self.numbers_are_steps:
            return int(record.disc)
        return record.step

    def move_of(self, record: MoveRecord) -> tuple[int, ...]:
        """Return (disc, source, target), or (source, target). An unknown peg is `NO_PEG`."""
        source = self.lexicon.peg(record.source, self.pegs_from_zero)
        target = self.lexicon.peg(record.target, self.pegs_from_zero)
        disc = self._disc_of(record)
        if disc is None:
            return source, target
        return disc, source, target

    def _disc_of(self, record: MoveRecord) -> int | None:
        """Return the one disc that all the record's words and numbers for a disc agree on."""
        names = [record.size] if record.size else []
        if record.disc and not (record.may_be_step and self.numbers_are_steps):
            names.append(record.disc)
        for cell, constant in zip_longest(record.possible_discs, self.constants):
            if cell != constant:
                names.append(cell if constant is None else "")
        if len(names) == 1:
            return self.disc_named(names[0])
        discs = set(map(self.disc_named, names)) - {None}
        if len(discs) > 1:
            return CONFLICTING_DISC
        return discs.pop() if discs else None

    def disc_named(self, name: str) -> int | None:
        """Return the disc that a number or a size names, or None if it could be several."""
        if name.removeprefix("-").isdecimal():
            return int(name) + 1 if self.discs_from_zero else int(name)
        return self._disc_of_size(name.lower()) if SIZE.fullmatch(name) else CONFLICTING_DISC

    def _disc_of_size(self, size: str) -> int | None:
        """Return the disc that a word such as "largest" names, or None if it could be several."""
        is_small = any(word in size for word in ("small", "little", "tiny"))
        if size.startswith(("second", "next")):
            return 2 if is_small else self.discs - 1
        if size.startswith(("medium", "mid")):
            return 2 if self.discs == 3 else None
        if size.endswith("er") and self.discs > 2:
            return None  # "the smaller disc"
        return 1 if is_small else self.discs


class Head:
    """The first moves of a list. They are held back until they have shown its roles.

    Attributes:
        moves: The records.
        pieces: The text of each record.
        peg_names: The names of the pegs in those moves, in order. It is a dict for its keys.
    """

    def __init__(self, question: Question) -> None:
        self.moves: list[MoveRecord] = []
        self.pieces: list[Piece] = []
        self.peg_names: dict[str, None] = {}
        self._question = question

    def add(self, record: MoveRecord, piece: Piece) -> None:
        """Hold back one more move."""
        self.moves.append(record)
        self.pieces.append(piece)
        self.peg_names[record.source] = None
        self.peg_names[record.target] = None

    def is_complete(self) -> bool:
        """Return whether the roles can be decided.

        Two moves for each peg are enough, unless it is still unclear where the pegs count from.
        """
        pegs = self._question.puzzle.pegs
        if len(self.moves) < self._question.shortest_head():
            return False
        names_every_peg = len(self.peg_names.keys() - {"0"}) >= pegs
        if names_every_peg or self.moves[0].source == "0":
            return True
        return len(self.moves) >= self._question.longest_head()

    def roles(self) -> Roles:
        """Return the roles that these moves show."""
        roles = self._question.usual_roles()._replace(
            pegs_from_zero=self._pegs_count_from_zero(),
            numbers_are_steps=self._numbers_are_steps(),
            constants=self._constants(),
        )
        if self._discs_count_from_zero(roles):
            return roles._replace(discs_from_zero=True)
        return roles

    def names_for_messages(self, roles: Roles) -> Sequence[object]:
        """Return a name for each peg, in the style of the first move."""
        name = self.moves[0].source
        if roles.lexicon.labels:
            return roles.lexicon.labels
        if roles.pegs_from_zero:
            return range(MAX_PEGS)
        if not name[0].isalpha():
            return NUMBERS
        is_word = len(name) > 2
        return _WORDS if is_word else LETTERS

    def _pegs_count_from_zero(self) -> bool:
        puzzle, lexicon, _ = self._question
        first = self.moves[0]
        if lexicon.labels:
            return False
        if first.target == "0" and lexicon.peg(first.source, True) not in puzzle.start._places:
            return False  # "3 0" is illegal either way, and it is the 0 that is wrong.
        if first.source == "0":
            return True
        return "0" in self.peg_names and str(puzzle.pegs) not in self.peg_names

    def _numbers_are_steps(self) -> bool:
        """Return whether the bare numbers beside the pegs are steps, rather than discs.

        They are if the first ones, one for each peg, count up. On three pegs, discs 1, 2 and 3
        cannot move in a row, since disc 3 would find no free peg.
        """
        numbers = [int(move.disc) for move in self.moves if move.may_be_step]
        if len(numbers) < 2:
            return False
        pegs = self._question.puzzle.pegs
        first_numbers = numbers[:pegs]
        later_numbers = numbers[pegs:]
        if later_numbers and max(later_numbers) <= first_numbers[-1]:
            return False  # 1, 2, 3, 1, 2, 1 are the discs of a wrong answer.
        return self._question.new_steps().could_be(first_numbers)

    def _constants(self) -> tuple[str | None, ...]:
        columns = zip(*(move.possible_discs for move in self.moves), strict=False)
        return tuple(cells[0] if len(set(cells)) == 1 else None for cells in columns)

    def _discs_count_from_zero(self, roles: Roles) -> bool:
        """Return whether a move names disc 0, and counting from 1 fails at the first move."""
        if not any("0" in (move.disc, *move.possible_discs) for move in self.moves):
            return False
        board = new_board(self._question.puzzle)
        refused = board.play([roles.move_of(self.moves[0])])
        return bool(refused)
