"""Builds lists from records, and hands each one to the `Choice` when it has ended."""

import re

from ..records.kinds import Count, Header, Mark, MoveRecord, Piece, Sign, Text
from ..records.plain import line_ends_in
from ..replay.player import Player
from ..replay.problems import malformed
from ..replay.roles import Question
from ..source.tags import Section
from ..verdict import Verdict
from . import boundaries
from .choice import Choice
from .gap import Flaw, Gap
from .listing import NO_SPELLING, Listing, trails_off

_BRACKETS_WITHOUT_MOVES = Text("[]", could_be_move=True)
_NEW_HEADER = Text("", could_be_move=False, mark=Mark.HEADER)
_NUMBER = re.compile("[0-9]+")


class Grouping:
    """Takes an answer's records in order, and then gives its `verdict`.

    Attributes:
        listing: The list that has the last move, or None before the first move.
    """

    def __init__(self, question: Question, section: Section) -> None:
        self.listing: Listing | None = None
        self.question = question
        self._choice = Choice(question.puzzle, section)
        self._gap: Gap | None = None  # None right after a move
        self._spacing = 0  # lines since the last move
        self._in_brackets = False
        self._first_text_line: int | None = None

    def take_move(self, move: MoveRecord, piece: Piece, last_line: int) -> Listing:
        """Take a move that ends on `last_line`, and return the list that it belongs to."""
        gap = self._gap
        self._gap = None
        if self.listing is None:
            self.listing = self._new_list(gap or Gap(), move, piece)
        elif gap is not None:
            self.listing = self._list_after_gap(self.listing, gap, move, piece)
        self.listing.add_move(move, piece, last_line, self._spacing)
        self._spacing = 0
        return self.listing

    def list_that_goes_on(self, half_move: str) -> Listing | None:
        """Return the last list, if a move that begins like this would belong to it."""
        listing = self.listing
        gap = self._gap
        if listing is None or gap is None:
            return listing
        if gap.has_fence or gap.opens_bracket or listing.in_brackets != self._in_brackets:
            return None
        if gap.first_text is None:
            return listing
        number = _NUMBER.search(half_move)  # After text, only the next step continues a list.
        if number and listing.player.steps.is_start_of_next(number[0]):
            return listing
        return None

    def take_other(self, record: Text | Count | Header | Sign, piece: Piece) -> None:
        """Take a record that is not a move."""
        self._spacing += line_ends_in(piece.text)
        if record is Sign.INERT:
            return
        if self._gap is None:
            self._gap = Gap()
        gap = self._gap
        if isinstance(record, Sign):
            self._take_sign(record, piece, gap)
        elif gap.opens_bracket:
            gap.add_in_brackets(piece)
        elif self._in_brackets and self.listing:
            self.listing.add_flaw(Flaw(piece, boundaries.not_an_item(piece)))
        elif isinstance(record, Header):
            self._take_header(record, piece, gap)
        else:
            self._take_text(record, piece, gap)

    def verdict(self) -> Verdict:
        """End the last list, and judge the answer. One with no moves is an empty list."""
        gap = self._gap or Gap()
        listing = self.listing or self._new_list(gap, None, Piece(b"", line=1))
        self._end_list(listing, gap)
        return self._choice.verdict()

    def _list_after_gap(
        self, listing: Listing, gap: Gap, move: MoveRecord, piece: Piece
    ) -> Listing:
        """Return the list that a move belongs to: the current one, or a new one."""
        if self._in_brackets and not gap.opens_bracket:
            return listing  # Text in its brackets has already been counted against it.
        if boundaries.continues_numbering(listing, gap, move):
            if gap.first_text:
                listing.add_text_among(gap.first_text)
            return listing
        if boundaries.separates(listing, gap, move):
            self._end_list(listing, gap)
            return self._new_list(gap, move, piece)
        if problem := boundaries.problem_between(listing, gap, piece):
            listing.player.stop(problem)
            listing.seam = listing.seam or piece
        return listing

    def _new_list(self, gap: Gap, move: MoveRecord | None, first: Piece) -> Listing:
        spelling = move.spelling if move else NO_SPELLING
        player = Player(self.question)
        problem = boundaries.imitation_before(gap, move, first, self.question) if move else None
        if problem := problem or boundaries.problem_before(gap, spelling):
            player.stop(problem)
        return Listing(
            player=player,
            first=first,
            spelling=spelling,
            mark=gap.mark,
            in_brackets=gap.opens_bracket,
            header=gap.header,
            count=boundaries.count_before(gap),
            line_of_text_before=self._first_text_line,
        )

    def _end_list(self, listing: Listing, gap: Gap) -> None:
        if gap.flaw:
            listing.add_flaw(gap.flaw)
        listing.end()
        self._choice.add_list(listing)

    def _take_sign(self, sign: Sign, piece: Piece, gap: Gap) -> None:
        if sign is Sign.OPEN:
            self._in_brackets = True
            gap.open_bracket()
        elif sign is Sign.CLOSE:
            self._in_brackets = False
            self._take_end_of_brackets(piece, gap)
        else:
            gap.add_break(is_fence=sign is Sign.FENCE)

    def _take_end_of_brackets(self, piece: Piece, gap: Gap) -> None:
        if gap.opens_bracket:  # Brackets that held no move are text.
            enclosed = gap.close_bracket()
            self._take_text(_BRACKETS_WITHOUT_MOVES, enclosed or piece, gap)
        elif self.listing and not piece.text.endswith((b"]", b")")):
            problem = malformed(self.listing.first, "begins a list whose brackets never close")
            self.listing.add_flaw(Flaw(piece, problem))

    def _take_header(self, header: Header, piece: Piece, gap: Gap) -> None:
        """A new header separates two lists, as a mark does. A repeated one separates nothing."""
        if gap.header is not None:
            is_new = header != gap.header
        else:
            is_new = self.listing is not None and header != self.listing.header
        mark = max(gap.mark, Mark.HEADER)  # "Final answer:" before a header still counts.
        if is_new:
            self._take_text(_NEW_HEADER, piece, gap)
        gap.add_header(header, piece, mark)

    def _take_text(self, record: Text | Count, piece: Piece, gap: Gap) -> None:
        problem = None
        if self.listing:
            problem = boundaries.problem_after(self.listing, gap, record, piece, self.question)
        gap.add_text(record, piece, problem)
        if isinstance(record, Text):
            could_be_move = not trails_off(piece) if problem else record.could_be_move
            self._note_prose(record.words, piece, could_be_move)
        elif self.listing and not boundaries.belongs_to_list(record, gap):
            self._note_prose(record.digits, piece, could_be_move=False)

    def _note_prose(self, words: str, piece: Piece, could_be_move: bool) -> None:
        self._first_text_line = self._first_text_line or piece.line
        is_introduction = self.listing is None and words.endswith((":", "="))
        self._choice.add_text(piece, is_introduction, could_be_move)
        if self.listing:
            self.listing.add_text_after(words, piece, could_be_move)
