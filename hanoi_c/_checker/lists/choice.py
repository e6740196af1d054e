"""Which of a text's lists is the answer. Whether a list solves the puzzle never chooses it."""

from ..._text.integers import counted
from ..replay.judge import not_a_move, quoted
from ..verdict import Verdict
from .listing import MAY_BEGIN, Listing


class Choice:
    """Is offered each list as it ends, and keeps only what the verdict needs."""

    chosen: Listing | None = None
    _lists = 0
    _rival: Listing | None = None  # a later list that casts doubt on the marked one
    _first_piece: Listing | None = None  # where unmarked lists began that may be one, in pieces
    _moves_in_pieces = 0

    def would_choose(self, listing: Listing) -> bool:
        """Return whether a list takes the place of the one that is chosen so far."""
        chosen = self.chosen
        if chosen is None or listing.tagged:
            return True
        return not (chosen.tagged or listing.adds) and (listing.marked or not chosen.marked)

    def offer(self, listing: Listing) -> None:
        """Take a list that has ended."""
        self._lists += 1
        chosen = self.chosen
        if chosen is None:
            self.chosen = listing
        elif self.would_choose(listing):
            self._count_pieces(chosen, listing)
            self.chosen, self._rival = listing, None
        elif self._rival is None and not chosen.tagged and _contradicts(listing, chosen):
            self._rival = listing

    def _count_pieces(self, earlier: Listing, listing: Listing) -> None:
        if listing.marked or listing.tagged or earlier.replay.finished():
            self._first_piece = None
        elif self._first_piece is None and earlier.replay.problem is None:
            self._first_piece, self._moves_in_pieces = earlier, earlier.length
        self._moves_in_pieces += listing.length

    def verdict(self) -> Verdict:
        """Judge the chosen list."""
        chosen = self.chosen
        assert chosen is not None
        if self._lists <= 1:
            return chosen.verdict("")
        replay = chosen.replay
        if (rival := self._rival) and not (replay.problem and replay.problem.status == "malformed"):
            does = "adds to it" if rival.adds else "has other moves"
            replay.problem = not_a_move(
                rival.first_line,
                f"The list on {_lines(chosen)} is marked as the answer, but a later one on "
                f"{_lines(rival)}, {quoted(rival.first_text)}, {does}; give only one.",
            )
            return chosen.verdict("")
        if self._first_piece and chosen.length < replay.puzzle.length <= self._moves_in_pieces:
            why = MAY_BEGIN.format(self._first_piece.first_line)
            chosen.distrust(chosen.first_line, chosen.first_text, why)
        if chosen.may_be_data and not replay.board.made:
            chosen.distrust(chosen.first_line, chosen.first_text, "may be a move or other data")
        others = counted(self._lists - 1, "other list")
        were = "was" if self._lists == 2 else "were"
        return chosen.verdict(
            f" The list on {_lines(chosen)} was judged; {others} {were} passed over."
        )


def _contradicts(later: Listing, marked: Listing) -> bool:
    if later.adds:
        return True
    ours, theirs = marked.replay, later.replay
    is_illegal = theirs.problem is not None and theirs.problem.status == "illegal"
    same_pegs = (ours.board.listed, ours.board.digest) == (theirs.board.listed, theirs.board.digest)
    is_same = same_pegs and not later.unread and not (is_illegal and ours.problem is None)
    return not is_same and (later.touches or later.length >= marked.length)


def _lines(listing: Listing) -> str:
    if listing.first_line == listing.last_line:
        return f"line {listing.first_line:,}"
    return f"lines {listing.first_line:,} to {listing.last_line:,}"
