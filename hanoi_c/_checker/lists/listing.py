"""One list of moves in a text."""

import re

from ..records.kinds import CELLS, Header, Mark, MoveRecord, Piece
from ..records.prose import stated_count
from ..replay.player import Player
from ..replay.problems import Problem, wrong_count
from .gap import Flaw

NO_SPELLING = ""  # of a list that has no moves

_TRAILS_OFF = re.compile(
    rb"""
    [\s,]*+                                     # nothing, where the brackets never close
    (?: (?: \.\.\. | \xe2\x80\xa6 ) [^\[]*+ )?  # "... and so on", with either kind of ellipsis
    """,
    re.VERBOSE,
)


class Listing:
    """A list, and the text around it. Its moves are played as they are read."""

    def __init__(
        self,
        player: Player,
        first: Piece,
        spelling: str,
        mark: Mark,
        in_brackets: bool,
        header: Header | None,
        count: tuple[str, Piece] | None,
        line_of_text_before: int | None,
    ) -> None:
        self.player = player
        self.first = first  # the text of its first move
        self.spelling = spelling  # of its first move
        self.mark = mark
        self.in_brackets = in_brackets
        self.header = header
        self.count = count  # the digits and the text of a count just before it
        self.line_of_text_before = line_of_text_before  # the answer's first text, if it was earlier

        # These change as the list is read:
        self.last_line = 1
        self.line_of_text_among: int | None = None  # the first text between its moves
        self.line_of_text_after: int | None = None  # the first text since its last move
        self.mixes_spellings = False
        self.unconfirmed_final_answer: Piece | None = None  # see `add_text_after`
        self.deferred_problem: Problem | None = None  # see `add_flaw`

    @property
    def is_table(self) -> bool:
        """Whether its moves are rows of a table, or objects on lines of their own."""
        return self.spelling == CELLS and not self.in_brackets

    @property
    def problem(self) -> Problem | None:
        """Its first problem so far."""
        return self.player.referee.problem

    def add_move(self, move: MoveRecord, piece: Piece, last_line: int, may_be_cut: bool) -> None:
        """Play the next move, which ends on `last_line`."""
        if self.deferred_problem:
            self.player.stop(self.deferred_problem)  # The list did not trail off after all.
        if may_be_cut:
            self.player.take_if_right(move, piece)
        else:
            self.player.take(move, piece)
        self.last_line = last_line
        self.line_of_text_after = None
        self.unconfirmed_final_answer = None
        if move.spelling != self.spelling:
            self.mixes_spellings = True

    def add_cached_moves(self, moves: int, last_line: int) -> None:
        """Note that the kernel has played some more `moves`, spelled like the last one."""
        self.player.steps.take_expected(moves)
        self.last_line = last_line

    def add_flaw(self, flaw: Flaw) -> None:
        """Make the list malformed.

        Rule 7 has an exception for a list that trails off. A missing bracket, or "...", counts
        only if more moves follow it, or if the list has reached the goal.
        """
        if _TRAILS_OFF.fullmatch(flaw.piece.text):
            self.deferred_problem = self.deferred_problem or flaw.problem
        else:
            self.player.stop(self.deferred_problem or flaw.problem)

    def add_text_among(self, piece: Piece) -> None:
        """Note text that was skipped between two numbered moves."""
        self.line_of_text_among = self.line_of_text_among or piece.line

    def add_text_after(self, words: str, piece: Piece) -> None:
        """Note text that follows the moves so far, and watch it for "final answer" (rule 9)."""
        self.line_of_text_after = self.line_of_text_after or piece.line
        # Without the phrase, `rest` is all of the words, so the count may come on a later line.
        _, phrase, rest = words.lower().rpartition("final answer")
        if phrase:
            self.unconfirmed_final_answer = piece
        if self.unconfirmed_final_answer and stated_count(rest) == str(self.player.move_count):
            self.unconfirmed_final_answer = None  # "Final answer: 7 moves" confirms the list.

    def has_length(self, digits: str) -> bool:
        """Return whether some digits are the number of moves so far."""
        moves = str(self.player.move_count)
        return digits.lstrip("0") == moves.lstrip("0")  # They may be too long for `int`.

    def problem_of_count(self, digits: str, piece: Piece) -> Problem | None:
        """Return the problem of a count, unless it is the number of moves so far."""
        return None if self.has_length(digits) else wrong_count(piece, self.player.move_count)

    def end(self) -> None:
        """Decide what had to wait for the last move."""
        self.player.end()
        if self.deferred_problem and self.player.referee.is_solved():
            self.player.stop(self.deferred_problem)
        if self.count and (problem := self.problem_of_count(*self.count)):
            self.player.stop(problem)
