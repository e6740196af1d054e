"""The one loop over the records of a text, which sorts them into lists and the gaps between."""

import re
from collections.abc import Iterator
from itertools import islice

from ...solution import Solution
from ..records.record import Record
from ..records.stream import Records
from ..replay.playing import Player
from ..replay.recall import ENDLESS
from ..shapes.lexicon import Lexicon
from ..shapes.prose import Mark
from ..shapes.shape import Kind, Shape
from ..shapes.wording import nearly_counts, wording_of
from ..source.window import PATIENCE, Window
from ..verdict import Verdict
from .choice import Choice
from .gaps import IN_POSITION, Gap
from .listing import Listing, Place
from .shortcuts import Shortcuts

_MOVE = Kind.MOVE
_SILENT = (Kind.BLANK, Kind.PUNCTUATION)
_LIKE_A_MOVE = (Kind.BROKEN, Kind.MENTION, Kind.HALF)
_EMPTY_LIST = re.compile(rb"\W{0,9}?(?:moves\W{0,9}?)?\[ ?\]\W{0,9}")
_SHORT_STACK = re.compile(rb"\s*+\[[0-9]*+\]\s*+")
_NO_GAP = Gap()  # shared, and never changed


class Reader:
    """Judges a text as people write it. It holds the open list, and the gap since its last move."""

    _listing: Listing | None = None
    _shortcuts: Shortcuts
    _gap = _NO_GAP
    _answer: Place | None = None  # the <answer> that is open
    _first_text: int | None = None  # the line of the first words that are no move
    _last_move = 0  # the position after it
    _failed_at: int | None = None  # the position of a problem that no later list has replaced

    def __init__(self, window: Window, puzzle: Solution, lexicon: Lexicon) -> None:
        self._records = Records(window, lexicon, puzzle.discs)
        self._puzzle, self._lexicon = puzzle, lexicon
        self._choice = Choice()

    def verdict(self) -> Verdict:
        """Read the records, and judge the list that is the answer."""
        records, previous = self._records, None
        while True:
            line, mode, starts_line = records.line, records.mode, records.line_start
            record = records.take()
            if record is None:
                break
            if mode.depth and record.mode.depth:  # An item's record has the space before it.
                line += record.text.count(b"\n", 0, -len(record.text.lstrip(b" \t\r\n,;\\")))
            shape = self._shape_in_its_list(record)
            if shape.kind is _MOVE:
                self._move(record, shape, line, can_teach=record.final and record.mode == mode)
            else:
                self._other(record, Place(line, record.text, shape), starts_line)
                if record == previous and starts_line and records.line_start:
                    records.pass_repeats(record.text, self._limit())
            previous = record
            if records.window.ends_at(records.position):
                break
            if records.position >= PATIENCE and self._has_read_enough():
                break
        count = self._gap.count
        self._end_list()
        if self._choice.chosen is None:
            self._begin_list(0, b"").count = count
            self._end_list()
        return self._choice.verdict()

    def _limit(self) -> int:
        return (self._last_move if self._failed_at is None else self._failed_at) + PATIENCE

    def _has_read_enough(self) -> bool:
        if self._records.position < self._limit():
            return False
        if self._failed_at is None:
            line = self._records.line
            raise ValueError(f"64 MiB of the answer, up to line {line:,}, hold no move")
        listing = self._listing
        if listing and listing.replay.problem is None and self._choice.would_choose(listing):
            self._failed_at = None
        return self._failed_at is not None

    def _coming(self) -> Iterator[Shape]:
        """Yield the shapes of the records to come, as far as the next mark."""
        wording = self._listing and self._listing.wording
        for record in self._records.coming():
            if record.shape.mark:
                return
            yield (wording and wording.read(record.shape)) or record.shape

    # Some records are moves, or fail to be, only in view of their neighbours.

    def _shape_in_its_list(self, record: Record) -> Shape:
        shape, listing = record.shape, self._listing
        if shape.kind is not _MOVE:
            return (shape.wording and self._in_shared_wording(shape)) or shape
        first = listing.player.first if listing and listing.player and not self._gap.parts else None
        if first and {first.spelling, shape.spelling} == {"row of two", "row of three"}:
            return Shape(Kind.BROKEN if shape.disc else Kind.HALF)
        if self._gap.summary and self._is_in_recipe(shape):
            return Shape(Kind.MENTION, shape.marker, shape.number)
        is_word = len(shape.target) > 2
        if (not is_word and record.text[-1] in b"\n\r") or self._lexicon.may_be_peg(shape.target):
            return shape
        if first:
            is_cut_off = record.text[-1] not in b"\n\r" and self._is_cut_off(record)
            return Shape(Kind.HALF) if is_cut_off else shape
        if is_word and not shape.disc and not shape.target.isdecimal():
            # "Move the largest disk from source to target" is a move only among others.
            kinds = (later.kind for later in islice(self._coming(), 6))
            if [*islice((kind for kind in kinds if kind not in _SILENT), 2)] != [_MOVE, _MOVE]:
                return Shape(Kind.MENTION, shape.marker, shape.number, terse=True)
        return shape

    def _is_in_recipe(self, move: Shape) -> bool:
        """Return whether a move follows the answer, between items that move several discs."""
        gap, listing = self._gap, self._listing
        is_after = listing is not None and listing.replay.finished() and gap.blank and not gap.mark
        if not (is_after and gap.summary and gap.summary.shape.marker == move.marker):
            return False
        following = next((later for later in self._coming() if later.kind not in _SILENT), move)
        return following.sums_up and following.marker == move.marker

    def _in_shared_wording(self, shape: Shape) -> Shape | None:
        """Return the move that a record is, if it has its list's wording or begins such a list."""
        listing, gap = self._listing, self._gap
        if listing and listing.wording:
            if move := listing.wording.read(shape):
                return move
            if listing.wording.resembles(shape) and not gap.parts:
                return shape._replace(kind=Kind.MENTION)
        if listing and listing.player and not (gap.parts or gap.blank):
            return None  # A list does not change to a wording that is only guessed at.
        wording = wording_of(shape, self._coming(), self._lexicon)
        move = wording and wording.read(shape)
        if move:
            self._open_gap().wording = wording
        return move

    def _is_cut_off(self, record: Record) -> bool:
        """Return whether a record ends the text, and is how the list's first move begins."""
        if self._listing is None or not self._text_ends_here():
            return False
        whole, cut = (
            text.decode(errors="ignore").strip(" \t\r\n.,").lower()
            for text in (self._listing.first_text, record.text)
        )
        whole, start = (self._lexicon.value.sub("_", text) for text in (whole, cut))
        starts = start, start.removesuffix("_") + cut[-1:]  # The P of "Peg" looks like a value.
        return any(len(start) < len(whole) and whole.startswith(start) for start in starts)

    # Moves

    def _move(self, record: Record, shape: Shape, line: int, can_teach: bool) -> None:
        records, gap, listing = self._records, self._gap, self._listing
        wording = gap.wording or (listing.wording if listing else None)
        if listing is None or (
            self._answer is None
            and gap.begins_list(listing, listing.with_step(shape), record.mode.depth > 0)
        ):
            listing = self._begin_list(line, record.text)
            wording = None if record.shape.kind is _MOVE else wording
            if gap is not _NO_GAP:
                gap.lead_into(listing, shape)
        elif gap.suspect:
            listing.spoil(gap.suspect)
        elif (gap.prose or gap.header) and not (listing.resumed or listing.tagged):
            listing.resumed = Place(line, record.text, shape), listing.replay.board.listed
        if wording or record.mode.wording:
            listing.wording = wording
            record = record._replace(mode=records.expect(wording))
        respelled = False
        if (player := listing.player) is None:
            player, can_teach = self._first_move(listing, shape, line, record.text), False
        elif not listing.is_spelled_as(player.first, shape):
            listing.take_other_spelling(Place(line, record.text, shape), gap.blank)
            can_teach, respelled = False, True
        if gap is not _NO_GAP:
            gap.cast_doubts(listing, shape)
        due = listing.next_number
        if listing.numbering:
            shape = listing.count_step(Place(line, record.text, shape))
        move = player.play(shape, record.text, line, self._coming)
        listing.last_line = records.line - record.text.endswith(b"\n")
        listing.text_after = None
        may_repeat = respelled or (
            gap.blank and listing.replay.problem and listing.replay.finished()
        )
        if may_repeat and listing.has_just_failed():
            listing.resumed = Place(line, record.text, shape), listing.replay.board.made
        if shape.several:
            listing.spoil(Place(line, record.text, shape))
        if self._failed_at is None and listing.replay.problem:
            self._failed_at = records.position
        self._gap = _NO_GAP
        self._shortcuts.take_move(record, shape, move if can_teach else None, due)
        self._shortcuts.play_on(record.text[-1], self._limit() if self._failed_at else ENDLESS)
        self._last_move = records.position

    def _first_move(self, listing: Listing, shape: Shape, line: int, text: bytes) -> Player:
        player = listing.begin_play(shape, self._coming, self._lexicon)
        self._shortcuts = Shortcuts(self._records, listing, player)
        if shape.may_be_step and not player.roles.counts_steps and self._puzzle.pegs < 6:
            later = (later for later in islice(self._coming(), 8) if later.may_be_step)
            if nearly_counts([int(move.disc) for move in (shape, *later)]):
                listing.distrust(line, text, "begins with a number that may be a disc or a step")
        if listing.wording and listing.wording.unsure:
            listing.distrust(line, text, "has a number that may or may not be a disc")
        caption = self._gap.last_text and self._gap.last_text.shape.describes
        is_stack = caption and shape.spelling == "brackets" and not self._gap.opened
        if self._choice.chosen and (
            listing.wording or is_stack or shape.spelling.startswith("row")
        ):
            listing.may_be_data = not (listing.marked or listing.tagged)
        return player

    def _begin_list(self, line: int, text: bytes) -> Listing:
        gap, earlier = self._gap, self._listing
        self._end_list()
        listing = self._listing = Listing(self._puzzle, line, text)
        listing.tagged = self._answer is not None
        listing.text_before = self._first_text
        if gap is not _NO_GAP:
            listing.marked = gap.mark in (Mark.FINAL, Mark.NEXT)
            listing.marked |= earlier is not None and earlier.gives_way and earlier.player is None
            listing.adds = gap.mark is Mark.ADDED
            listing.touches = earlier is not None and not (gap.blank or gap.text)
        return listing

    def _end_list(self) -> None:
        if self._listing:
            self._choice.offer(self._listing)
            self._listing = None

    # All else

    def _open_gap(self) -> Gap:
        if self._gap is _NO_GAP:
            self._gap = Gap()
        return self._gap

    def _other(self, record: Record, place: Place, starts_line: bool) -> None:
        gap, kind = self._open_gap(), place.shape.kind
        if self._listing and self._listing.player:
            self._shortcuts.take_other(record, starts_line)
        if starts_line and _SHORT_STACK.fullmatch(record.text):
            gap.stack = place
            if self._listing:
                self._listing.distrust(place.line, place.text, IN_POSITION)
        match kind:
            case Kind.PUNCTUATION | Kind.TEXT if (
                gap.mark is Mark.FINAL and gap.just_marked and _EMPTY_LIST.fullmatch(record.text)
            ):
                self._begin_unreadable(place)
            case Kind.PUNCTUATION if record.text.strip() == b",":
                gap.closed = False  # These brackets were one group of several.
            case Kind.BLANK:
                gap.add_blank()
            case Kind.FENCE:
                gap.aside = True
                gap.add_blank()
            case Kind.ASIDE:
                gap.aside = True
            case Kind.OPEN if record.mode.depth == 1:
                gap.opened, gap.near, gap.broken = True, None, 0
            case Kind.CLOSE if record.mode.depth == 0:
                self._close(place)
            case Kind.COUNT:
                gap.count, gap.suspect = place, gap.suspect or place
            case Kind.HEADER:
                self._header(place)
            case Kind.TEXT | Kind.BROKEN | Kind.MENTION | Kind.HALF:
                self._words(record, place)
            case Kind.THINK | Kind.END_THINK | Kind.ANSWER | Kind.END_ANSWER:
                self._tag(place)
        if self._failed_at is None and self._listing and self._listing.replay.problem:
            self._failed_at = self._records.position

    def _close(self, place: Place) -> None:
        gap = self._gap
        if gap.opened:  # These brackets held no move, so they were text.
            gap.opened = False
            gap.add_text(place)
            gap.near = None
        else:
            gap.closed = True

    def _header(self, place: Place) -> None:
        gap, table = self._gap, place.shape.table
        gap.add_mark(Mark.NEXT)
        gap.header = True
        if table and not table.columns.parts and table.columns.move is None:
            # Its rows would be misread as other moves.
            gap.near, gap.suspect = place, gap.suspect or place

    def _words(self, record: Record, place: Place) -> None:
        gap, shape, listing = self._gap, place.shape, self._listing
        in_brackets = record.mode.depth > 0
        self._first_text = self._first_text or place.line
        if listing and listing.text_after is None:
            listing.text_after = place.line
        if record.unsure_lead:
            gap.lead = place
        if listing and gap.numbered is None and listing.is_next_item(shape):
            self._ends_or_spoils(listing, record, place)
        elif listing and shape.describes and shape.wording and not (gap.blank or gap.mark):
            listing.spoil(place)  # "Source: C, Target: A" is a caption only before the moves.
        elif shape.sums_up and gap.just_marked and gap.mark is Mark.FINAL:
            self._begin_unreadable(place)
        elif listing and shape.sums_up and not gap.blank:
            listing.take_summary(place)
        if shape.kind in _LIKE_A_MOVE:
            self._like_a_move(record, place)
        if not in_brackets and shape.kind is not Kind.HALF:
            self._gap.add_text(place)

    def _like_a_move(self, record: Record, place: Place) -> None:
        """Take what could be a move. It spoils the list that it is next to, before or after."""
        gap, shape, listing = self._gap, place.shape, self._listing
        is_broken = shape.kind is Kind.BROKEN
        gap.broken += is_broken
        is_marked = gap.mark in (Mark.FINAL, Mark.NEXT, Mark.ADDED)
        holds_moves = shape.kind is Kind.MENTION and (shape.several or shape.terse)
        if listing and not (is_marked or gap.opened) and self._is_next_to(listing, record, shape):
            self._ends_or_spoils(listing, record, place)
        elif gap.near and gap.near.shape.kind is Kind.HEADER:
            self._begin_unreadable(gap.near)
        elif self._answer and is_broken:
            self._begin_unreadable(place)
        elif is_broken and (is_marked or gap.opened or gap.broken >= 3):
            self._begin_unreadable(gap.near or place)
        elif holds_moves and is_marked and gap.just_marked and not (gap.opened or shape.describes):
            self._begin_unreadable(place).gives_way = True
        gap = self._gap
        gap.suspect = gap.suspect or place
        if not (gap.near and gap.near.shape.kind in (Kind.BROKEN, Kind.HEADER)):
            gap.near = place

    def _is_next_to(self, listing: Listing, record: Record, shape: Shape) -> bool:
        gap = self._gap
        if listing.tagged or record.mode.depth or not gap.blank:
            return True
        return shape.kind is not Kind.MENTION and (not gap.text or listing.player is None)

    def _ends_or_spoils(self, listing: Listing, record: Record, place: Place) -> None:
        """Take an item of a list that is no move. Only one that is cut off may end it."""
        gap, shape = self._gap, place.shape
        if shape.omits and shape.kind is Kind.HALF:
            return
        is_first_half = shape.kind is Kind.HALF and not gap.cut_off
        if is_first_half and not listing.replay.finished():
            gap.cut_off = True
        elif not self._is_cut_off(record) and not (is_first_half and self._text_ends_here()):
            listing.spoil(gap.suspect or place)
            listing.unread += shape.kind is Kind.BROKEN

    def _text_ends_here(self) -> bool:
        coming = (later.shape.kind for later in islice(self._records.coming(), 9))
        return all(kind in (*_SILENT, Kind.FENCE) for kind in coming)

    def _begin_unreadable(self, place: Place) -> Listing:
        """Begin a list with something that is no move, so that no draft stands in for it."""
        listing = self._begin_list(place.line, place.text)
        listing.unread = self._gap.broken
        listing.spoil(place)
        self._gap = Gap()
        return listing

    def _tag(self, place: Place) -> None:
        kind = place.shape.kind
        if kind is Kind.THINK:
            self._records.pass_reasoning(self._limit())
            return
        if kind is Kind.END_THINK:
            self._choice, self._listing, self._failed_at = Choice(), None, None
        elif kind is Kind.END_ANSWER and self._answer is None:
            return
        elif kind is Kind.END_ANSWER and self._answer and self._listing is None:
            listing = self._begin_list(self._answer.line, b"")
            if self._gap.suspect and self._gap.suspect.shape.kind is not Kind.COUNT:
                listing.spoil(self._gap.suspect)
        self._end_list()
        self._answer = place if kind is Kind.ANSWER else None
        self._gap = Gap()
