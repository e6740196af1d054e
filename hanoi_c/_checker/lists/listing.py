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


def trails_off(piece: Piece) -> bool:
    """Return whether the text after a list's last move only says that it stops there."""
    return bool(_TRAILS_OFF.fullmatch(piece.text))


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
        self.spacing: int | None = None  # the number of lines between its first two moves
        self.seam: Piece | None = None  # the first move with another spacing or spelling
        self.possible_move_after: Piece | None = None  # the first such text that could be a move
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

    @property
    def is_unfinished(self) -> bool:
        """Whether it has no illegal move, but has not reached the goal."""
        return self.player.refused is None and not self.player.referee.is_solved()

    def add_move(self, move: MoveRecord, piece: Piece, last_line: int, spacing: int) -> None:
        """Play the next move, which ends on `last_line`. `spacing` lines were skipped before it."""
        if self.deferred_problem:
            self.player.stop(self.deferred_problem)  # The list did not trail off after all.
        if self.player.move_count and not move.may_be_cut:
            self._look_for_seam(move, piece, spacing)
        self.player.take(move, piece)
        self.last_line = last_line
        self.line_of_text_after = None
        self.possible_move_after = None
        self.unconfirmed_final_answer = None

    def _look_for_seam(self, move: MoveRecord, piece: Piece, spacing: int) -> None:
        """Rule 10: without brackets or step numbers, the layout must show that this is one list."""
        if self.in_brackets or self.player.steps.is_next(move.step):
            return
        if self.spacing is None:
            self.spacing = spacing
        has_other_layout = spacing != self.spacing or move.spelling != self.spelling
        if has_other_layout or self.player.steps.is_restart(move.step):
            self.seam = self.seam or piece

    def hides_no_seam(self, spacing: int) -> bool:
        """Return whether a move with this spacing may be played without `add_move` seeing it."""
        return self.seam is not None or self.spacing in (None, spacing)

    def add_cached_moves(self, moves: int, last_line: int) -> None:
        """Note that the kernel has played some more `moves`, spelled like the last one."""
        self.player.steps.take_expected(moves)
        self.last_line = last_line

    def add_flaw(self, flaw: Flaw) -> None:
        """Make the list malformed.

        Rule 7 has an exception for a list that trails off. A missing bracket, or "...", counts
        only if more moves follow it, or if the list has reached the goal.
        """
        if trails_off(flaw.piece):
            self.deferred_problem = self.deferred_problem or flaw.problem
        else:
            self.player.stop(self.deferred_problem or flaw.problem)

    def add_text_among(self, piece: Piece) -> None:
        """Note text that was skipped between two numbered moves."""
        self.line_of_text_among = self.line_of_text_among or piece.line

    def add_text_after(self, words: str, piece: Piece, could_be_move: bool) -> None:
        """Note text that follows the moves so far, and watch it for "final answer" (rule 9)."""
        self.line_of_text_after = self.line_of_text_after or piece.line
        if could_be_move:
            self.possible_move_after = self.possible_move_after or piece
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
