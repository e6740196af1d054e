"""What lies between one move and the next: whether it parts two lists, or spoils one."""

from ..replay.judge import wrong_count
from ..shapes.prose import Mark
from ..shapes.shape import Kind, Shape
from ..shapes.wording import Wording
from .listing import Listing, Place

IN_POSITION = "may be part of a position, with lines that were read as moves"


class Gap:
    """All that has been read since the last move, or since the start."""

    blank = False  # It holds a blank line or a code fence.
    aside = False  # It holds a comment or a code fence.
    text: int | None = None  # the line of its first other text
    prose = False  # That text is more than positions and captions.
    closed = False  # The last move's brackets have closed.
    opened = False  # Other brackets have opened, and have no move yet.
    mark: Mark | None = None  # on the list that may begin here
    just_marked = False  # No text has followed the mark.
    header = False  # That mark is a table's header.
    wording: Wording | None = None  # of the move that ends the gap, if it is a new one

    suspect: Place | None = None  # It spoils the list if that goes on.
    cut_off = False  # The last list ended with half an item.
    broken = 0  # records in a row that begin as moves do

    # What stands right before a list that begins here:
    near: Place | None = None  # It could be one of its moves.
    count: Place | None = None  # a number alone
    last_text: Place | None = None
    numbered: Place | None = None  # the last text with a number as its marker
    summary: Place | None = None  # an item that moves several discs at once
    stack: Place | None = None  # as `[]` or `[1]`, whose neighbour `[3, 2]` looks like a move
    lead: Place | None = None  # words on the move's own line, which may be a caption

    @property
    def parts(self) -> bool:
        """Whether the next move could belong to another list."""
        return bool(self.text or self.mark or self.closed or self.opened)

    def add_blank(self) -> None:
        """Take a blank line. Prose before it is no longer next to a list after it."""
        self.blank, self.last_text = True, None
        if self.near and self.near.shape.kind is Kind.MENTION:
            self.near = None

    def add_mark(self, mark: Mark | None) -> None:
        """Take a mark, which sets the list after it apart from what came before."""
        if self.mark is not Mark.FINAL or mark is Mark.ADDED:
            self.mark, self.header = mark, False
        self.just_marked = mark is not None
        if mark:
            self.near = self.count = self.numbered = self.last_text = None

    def add_text(self, place: Place) -> None:
        """Take words, however much they look like a move."""
        shape = place.shape
        self.text, self.count, self.last_text = self.text or place.line, None, place
        self.prose |= not shape.describes
        if shape.kind is Kind.TEXT:
            self.broken = 0
            if self.near and (self.blank or self.header):
                self.near = None
        if shape.number is not None and shape.marker:
            self.numbered = place
        if shape.sums_up and shape.marker:
            self.summary = place
        if shape.omits:
            self.suspect = self.suspect or place
        self.add_mark(shape.mark)

    def begins_list(self, listing: Listing, move: Shape, in_brackets: bool) -> bool:
        """Return whether the move after this gap is the first of another list."""
        replay = listing.replay
        if self.header and listing.marked and not replay.finished():
            return bool(replay.problem and self.text)  # Parts that were joined repeat the header.
        if listing.is_next_item(move) and not (self.opened or self.closed):
            return False
        if self.opened and not (self.closed or self.blank or self.text or self.mark):
            return False  # The brackets touch a move that has none.
        if self.opened or (self.mark and self.mark is not Mark.POSITION):
            return True
        if listing.player is None:
            return listing.gives_way and self.blank
        if in_brackets:
            return False
        respelled = move.spelling != listing.player.first.spelling
        if self.closed and (self.blank or self.text or respelled):
            return True
        if move.marker and move.number is not None:  # noqa: SIM102 - one rule to a line
            if listing.starts_again(move.number, after_text=bool(self.text)):
                return True
        if self.text and respelled:
            return True
        return bool(self.text or self.aside) and replay.finished()

    def lead_into(self, listing: Listing, first: Shape) -> None:
        """Tell a list that begins with the move `first` what stands before it."""
        listing.count = self.count
        if self.count and not self.count.shape.values:
            listing.replay.stop(wrong_count(self.count.line, self.count.text, None))
        numbered = self.numbered
        if numbered and numbered.shape.number and not numbered.shape.describes:
            next_item = numbered.shape.marker, numbered.shape.number + 1
            if next_item == (first.marker, first.number):
                listing.spoil(numbered)
        if self.near:
            listing.spoil(self.near)
        if self.last_text and self.wording and self.wording.resembles(self.last_text.shape):
            listing.spoil(self.last_text)
        if self.mark is Mark.POSITION:
            listing.distrust(listing.first_line, listing.first_text, "may be a position or a move")

    def cast_doubts(self, listing: Listing, move: Shape) -> None:
        """Tell a list what may have been misread before one of its moves."""
        if self.stack:
            listing.distrust(self.stack.line, self.stack.text, IN_POSITION)
        if self.lead:
            listing.distrust(self.lead.line, self.lead.text, "may lead to a move or to an example")
        if self.summary and self.summary.shape.marker == move.marker:
            listing.distrust(self.summary.line, self.summary.text, "stands for several moves")
