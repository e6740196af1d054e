"""Rules 8 and 9: which list is judged, and whether anything else claims to be the answer."""

from ...solution import Solution
from .. import limits
from ..records.kinds import Mark, Piece
from ..replay.certainty import MARK_THE_ANSWER, Surroundings, doubt
from ..replay.problems import NO_MOVES, Problem, malformed
from ..source.tags import Section
from ..verdict import Verdict
from .listing import Listing


class Choice:
    """Is told of each list and each text in order. Whether a list solves never decides."""

    def __init__(self, puzzle: Solution, section: Section) -> None:
        self._puzzle = puzzle
        self._section = section
        self._lists = 0
        self._moves = 0  # in all the lists
        self._moves_before_chosen = 0
        self._has_unfinished_list = False
        self._follows_unfinished_list = False  # The chosen list may only continue that one.
        self._has_marked_solution = False
        self._follows_marked_solution = False  # The chosen list may only be an example.
        self._last: Listing | None = None
        self._chosen: Listing | None = None
        # the first list after the chosen one that contradicts it
        self._contradicting_list: Listing | None = None
        # the first text that does not introduce the first list
        self._extra_text: Piece | None = None
        self._possible_move: Piece | None = None  # the first text that could be a move

    def add_text(self, piece: Piece, is_introduction: bool, could_be_move: bool) -> None:
        """Take text that is outside every list."""
        if not is_introduction:
            self._extra_text = self._extra_text or piece
        if could_be_move:
            self._possible_move = self._possible_move or piece

    def add_list(self, listing: Listing) -> None:
        """Rule 8: the last marked list is judged, or else the last list."""
        self._count(listing)
        if self._chosen is None or _replaces(listing, self._chosen):
            self._chosen = listing
            self._moves_before_chosen = self._moves
            self._follows_unfinished_list = self._has_unfinished_list
            self._follows_marked_solution = self._has_marked_solution
            self._contradicting_list = None
        elif self._contradicting_list is None and _contradicts(listing, self._chosen):
            self._contradicting_list = listing
        self._moves += listing.player.move_count
        self._has_unfinished_list = self._has_unfinished_list or listing.is_unfinished
        if listing.mark is not Mark.NONE and listing.player.referee.is_solved():
            self._has_marked_solution = True

    def _count(self, listing: Listing) -> None:
        """Count a list, and give up on a program that writes lists in an endless loop."""
        self._lists += 1
        self._last = listing
        most_moves = limits.most_moves(self._puzzle.length)
        if self._lists > limits.MOST_LISTS or self._moves > most_moves:
            raise limits.UnreadableError(
                f"Reading stopped after {self._lists:,} lists of moves. "
                "The program that wrote them may be in an endless loop."
            )

    def verdict(self) -> Verdict:
        """Judge the chosen list."""
        chosen = self._chosen
        assert chosen is not None  # An answer with no moves has an empty list.
        referee = chosen.player.referee
        if not chosen.player.move_count:
            if problem := self._lack_of_moves():
                referee.overrule(problem)
            return referee.verdict()
        if problem := self._ambiguity(chosen) or doubt(chosen.player, self._surroundings(chosen)):
            referee.overrule(problem)
        return referee.verdict((chosen.first.line, chosen.last_line), self._notes(chosen))

    def _lack_of_moves(self) -> Problem | None:
        if self._possible_move:
            what = "cannot be read as a move, and the answer has no other move"
            return malformed(self._possible_move, what, reason="no-moves")
        return NO_MOVES if self._puzzle.length else None

    def _ambiguity(self, chosen: Listing) -> Problem | None:
        """Rules 2 and 9: return the problem of anything else that claims to be the answer."""
        assert self._last is not None
        enclosure = self._section.enclosure
        if enclosure and self._lists > 1:
            return malformed(self._last.first, f"begins another list in {enclosure}")
        if enclosure and self._extra_text and not chosen.problem:
            return malformed(self._extra_text, f"is in {enclosure}, but is not a move")
        if self._contradicting_list:
            what = "begins a later list with other moves"
            return malformed(self._contradicting_list.first, what, MARK_THE_ANSWER)
        if self._last.unconfirmed_final_answer:
            what = "announces a final answer, but neither a list nor the right count follows"
            return malformed(self._last.unconfirmed_final_answer, what, "Put the moves after it.")
        return None

    def _surroundings(self, chosen: Listing) -> Surroundings:
        is_marked = chosen.mark >= Mark.WORDS or self._section.enclosure is not None
        is_only_table = chosen.mark is Mark.HEADER and self._lists == 1
        return Surroundings(
            has_moves_elsewhere=self._section.has_moves_elsewhere,
            earlier_moves=self._moves_before_chosen,
            later_moves=self._moves - self._moves_before_chosen - chosen.player.move_count,
            seam=chosen.seam,
            has_gaps=bool(chosen.spacing),
            in_brackets=chosen.in_brackets,
            is_marked=is_marked or is_only_table,
            follows_unfinished_list=self._follows_unfinished_list,
            follows_marked_solution=self._follows_marked_solution,
            move_before=self._possible_move,
            move_after=chosen.possible_move_after,
        )

    def _notes(self, chosen: Listing) -> list[str]:
        """Return the sentences that say what was not judged."""
        notes = []
        if self._lists > 1:
            notes.append(_note_on_other_lists(chosen, others=self._lists - 1))
        if places := _places_of_ignored_text(chosen):
            notes.append(f"Text {' and '.join(places)} was ignored.")
        return notes


def _replaces(later: Listing, chosen: Listing) -> bool:
    """Rule 8: return whether a later list is the answer, rather than the one chosen so far."""
    if chosen.mark is Mark.MOVES_KEY and later.mark is not Mark.MOVES_KEY:
        return False  # It may only be another key of the same object.
    return later.mark is not Mark.NONE or chosen.mark is Mark.NONE


def _contradicts(later: Listing, chosen: Listing) -> bool:
    """Rule 9: return whether a list after the chosen one has other moves."""
    if chosen.in_brackets and not later.in_brackets and later.mark is Mark.NONE:
        return False  # After "moves = [...]", prose may explain some of the moves.
    return _fingerprint(later) != _fingerprint(chosen)


def _fingerprint(listing: Listing) -> tuple[object, ...]:
    """Return what is equal for two lists of the same moves. The digest leaves out the discs."""
    referee = listing.player.referee
    return listing.player.move_count, referee.board.digest, referee.fails(), referee.problem is None


def _note_on_other_lists(chosen: Listing, others: int) -> str:
    first = chosen.first.line
    last = chosen.last_line
    lines = f"line {first:,}" if first == last else f"lines {first:,} to {last:,}"
    rest = "1 other list was" if others == 1 else f"{others:,} other lists were"
    return f"The list on {lines} was judged; {rest} passed over."


def _places_of_ignored_text(chosen: Listing) -> list[str]:
    first_lines = {
        "before the first move": chosen.line_of_text_before,
        "among the moves": chosen.line_of_text_among,
        "after the last move": chosen.line_of_text_after,
    }
    line_of_problem = chosen.problem.line if chosen.problem else None
    return [
        f"{place} (from line {line:,})"
        for place, line in first_lines.items()
        if line is not None and line != line_of_problem
    ]
