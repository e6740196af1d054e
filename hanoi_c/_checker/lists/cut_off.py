"""Rule 7: recognises the half move at the end of an answer that ran into a limit on its length."""

from ..._text.labels import LETTERS
from ..records import outlines
from ..records.kinds import SHARED, Count, MoveRecord, Piece, Record
from ..records.lexicon import Lexicon
from ..records.positions import start_of_position
from ..records.record_stream import RecordStream
from ..replay.roles import Question
from .grouping import Grouping
from .listing import Listing


def take_cut_end(record: Record, piece: Piece, stream: RecordStream, grouping: Grouping) -> bool:
    """If the text may be cut off in a move that begins with this record, take all the rest of it.

    Half a move is dropped. A whole one whose last value may go on is played only if it is legal.
    Return whether either was taken, so that the text is at its end.
    """
    end = stream.open_end(record, piece)
    if end is None:
        return False
    text = end.piece.text.decode(errors="ignore")
    question = grouping.question
    lexicon = question.lexicon
    listing = grouping.list_that_goes_on(text)
    if listing and _is_half_a_move(text, end.record, listing, lexicon):
        listing.player.drop_half_move(end.piece)
        stream.buffer.skip(len(end.unread), end.unread.count(b"\n"))
        return True
    if not isinstance(end.record, MoveRecord):
        return False
    may_lack_step = listing is not None and _may_lack_step(text, end.record, listing, lexicon)
    if may_lack_step or _has_open_value(text, end.record, stream, question):
        move = end.record._replace(may_be_cut=True)
        grouping.take_move(move, end.piece, stream.buffer.last_line)
        return True
    return False


def _is_half_a_move(text: str, record: Record | None, listing: Listing, lexicon: Lexicon) -> bool:
    """Return whether a text only begins a move in the style of a list.

    Its `record` may be a move all the same: "2 1" begins "2 1 3", and "A to P" begins "A to Peg C".
    """
    head = listing.player.head
    if isinstance(record, Count) and listing.has_length(record.digits):
        return False
    if isinstance(record, MoveRecord) and outlines.has_all_parts(record, head.moves[0], lexicon):
        return False
    # In a shared wording, nothing tells the words after the last value from a remark.
    may_be_whole = isinstance(record, MoveRecord) or listing.spelling == SHARED
    if _begins_like(text, listing, lexicon, may_be_whole):
        return True
    return _is_half_a_position(text, lexicon)


def _begins_like(text: str, listing: Listing, lexicon: Lexicon, may_be_whole: bool) -> bool:
    first_moves = [piece.text.decode(errors="ignore") for piece in listing.player.head.pieces]
    return outlines.begins_a_move(text, first_moves, lexicon, may_be_whole)


def _is_half_a_position(text: str, lexicon: Lexicon) -> bool:
    """Return whether a text stops in the position that follows a move: "A: [2], B: [1"."""
    if "[" not in text or "\n" in text:
        return False
    return any(
        start_of_position(text + ending, lexicon.pegs) == 0 for ending in ("]", "[]", ": []")
    )


def _may_lack_step(text: str, move: MoveRecord, listing: Listing, lexicon: Lexicon) -> bool:
    """Return whether a move may have lost the number at its end: "A -> C" after "A -> B (1)"."""
    lacks_number = listing.player.head.moves[0].may_be_step and not move.disc
    return lacks_number and _begins_like(text, listing, lexicon, may_be_whole=True)


def _has_open_value(text: str, move: MoveRecord, stream: RecordStream, question: Question) -> bool:
    """Return whether a move's last value may go on: on twelve pegs, "2 1" may begin "2 12"."""
    lexicon = question.lexicon
    endings = set(outlines.endings(text, lexicon.labels or LETTERS[: lexicon.pegs]))
    if text[-1].isdecimal():
        endings.add("0")
    longer_moves = (stream.read((text + ending).encode())[0] for ending in endings)
    return any(_is_another_move(longer, move, question) for longer in longer_moves)


def _is_another_move(other: Record, move: MoveRecord, question: Question) -> bool:
    """Return whether `other` differs from a move in a step, or in a disc or a peg that exists."""
    if not isinstance(other, MoveRecord):
        return False
    if other.disc != move.disc and other.disc.isdecimal():
        return other.may_be_step or int(other.disc) <= question.puzzle.discs
    if (other.source, other.target) != (move.source, move.target):
        return all(map(question.lexicon.may_be_peg, (other.source, other.target)))
    return other.step != move.step
