"""What has come since the last move."""

from typing import NamedTuple

from ..records.kinds import Count, Header, Mark, Piece, Text
from ..replay.problems import Problem


class Neighbour(NamedTuple):
    """A record that touches the start of a list."""

    record: Text | Count | Header
    piece: Piece


class Flaw(NamedTuple):
    """A problem with its text, which shows whether the answer was only cut off."""

    piece: Piece
    problem: Problem


class Gap:
    """The records between two moves, or before the first or after the last.

    We learn only at the next move whether a gap lies inside a list or between two lists. So it
    keeps what either case needs.
    """

    def __init__(self) -> None:
        self.first_text: Piece | None = None
        self.has_break = False  # a blank line or a fence; later text does not touch the last move
        self.has_fence = False
        self.contains_mark = False

        # If the last list ends here:
        self.flaw: Flaw | None = None  # of that list

        # If a list begins after the gap:
        self.mark = Mark.NONE  # of its last text
        self.last_text: Neighbour | None = None  # unless a fence follows it
        self.opens_bracket = False
        self.header: Header | None = None
        self.touching: Neighbour | None = None  # the last record, unless a break follows it
        self.invalid_first_item: Piece | None = None  # text where its first move should be

    def add_break(self, is_fence: bool) -> None:
        """Add a blank line or a code fence."""
        self.has_break = True
        self.has_fence = self.has_fence or is_fence
        self.touching = None
        if is_fence:
            self.last_text = None
        self.invalid_first_item = None

    def add_text(self, record: Text | Count, piece: Piece, problem: Problem | None) -> None:
        """Add text or a count, with the `problem` that it is for a list that ends before it."""
        if problem and not self.flaw:
            self.flaw = Flaw(piece, problem)
        if self.touching and isinstance(self.touching.record, Header):
            self.invalid_first_item = piece
        self.first_text = self.first_text or piece
        self.touching = Neighbour(record, piece)
        self.last_text = self.touching
        self.mark = record.mark if isinstance(record, Text) else Mark.NONE
        self.contains_mark = self.contains_mark or self.mark is not Mark.NONE

    def add_header(self, header: Header, piece: Piece, mark: Mark) -> None:
        """Add the header of a table, and the mark of the list after it."""
        self.header = header
        self.mark = mark
        self.last_text = None
        self.touching = Neighbour(header, piece)

    def open_bracket(self) -> None:
        """Add the bracket that opens a list."""
        self.opens_bracket = True
        self.invalid_first_item = None

    def add_in_brackets(self, piece: Piece) -> None:
        """Add text that follows the opening bracket."""
        self.invalid_first_item = self.invalid_first_item or piece

    def close_bracket(self) -> Piece | None:
        """Close brackets that held no move. Return the first text that they held."""
        enclosed = self.invalid_first_item
        self.opens_bracket = False
        self.invalid_first_item = None
        return enclosed
