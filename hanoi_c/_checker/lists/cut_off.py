"""Rule 7: recognises the half move at the end of an answer that ran into a limit on its length."""

import re
from collections.abc import Callable

from ..._text.labels import LETTERS
from ..records.kinds import Count, MoveRecord, Record
from ..records.lexicon import PLACES
from ..replay.roles import Question
from . import style
from .listing import Listing

Read = Callable[[bytes], tuple[Record, ...]]

_WORD = re.compile(r"\w++")


def is_half_a_move(end: str, record: Record | None, listing: Listing, question: Question) -> bool:
    """Return whether the `end` of a text only begins a move in the style of a list.

    `record` is what all of `end` reads as, if it is one record. That may be a move, since "2 1"
    begins "2 1 3", and "A to P" begins "A to Peg C".
    """
    if isinstance(record, Count) and listing.has_length(record.digits):
        return False
    if isinstance(record, MoveRecord) and _is_whole(record, listing, question):
        return False
    return style.begins_a_move(end, listing.player.head.pieces, question.lexicon)


def _is_whole(move: MoveRecord, listing: Listing, question: Question) -> bool:
    first = listing.player.head.moves[0]
    if move.spelling != first.spelling or (move.step is None) != (first.step is None):
        return False
    return style.has_pegs_of_one_kind(move, question.lexicon)


def may_end_in_half_a_value(end: str, move: MoveRecord, read: Read, question: Question) -> bool:
    """Return whether the last value of a move, which is the `end` of a text, may be cut short.

    Among twelve pegs, "2 1" may be all of a move or the beginning of "2 12".
    """
    lexicon = question.lexicon
    if not move.target.isdecimal() and not lexicon.may_be_peg(move.target):
        words = [*_WORD.findall(end), *(lexicon.labels or PLACES)]
        stops_in_word = any(word.startswith(move.target) for word in words if word != move.target)
        return stops_in_word and end.endswith(move.target)  # "Peg A to Pe"
    endings = set(style.endings(end, lexicon.labels or LETTERS[: lexicon.pegs]))
    if end[-1].isdecimal():
        endings.add("0")
    longer_moves = (read((end + ending).encode())[0] for ending in endings)
    return any(_is_another_move(longer, move, question) for longer in longer_moves)


def _is_another_move(other: Record, move: MoveRecord, question: Question) -> bool:
    """Return whether a record differs from a move in a value, and has only values that exist."""
    if not isinstance(other, MoveRecord):
        return False
    if other.disc != move.disc and other.disc.isdecimal():
        return other.may_be_step or int(other.disc) <= question.puzzle.discs
    if (other.source, other.target) != (move.source, move.target):
        return all(map(question.lexicon.may_be_peg, (other.source, other.target)))
    return other.step != move.step
