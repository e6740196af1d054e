"""Rules 5 to 7: what text between, before and after moves means. No function has side effects."""

import re

from ..records.imitation import imitates
from ..records.kinds import CELLS, Count, Header, MoveRecord, Piece, Text
from ..replay.problems import Problem, how_to_give_labels, malformed
from ..replay.roles import Question
from .gap import Gap, Neighbour
from .listing import NO_SPELLING, Listing

_CODE_THAT_CHANGES_LIST = re.compile(
    rb"""
    [\s;]?
    (?: moves [ ]? [+*]=
      | moves \. (?: append | extend | insert | pop | remove | clear | reverse | sort ) \(
      | moves \[ .{0,9} \] [ ]? =
      | del [ ] moves
    )
    """,
    re.VERBOSE,
)


# Between two moves


def continues_numbering(listing: Listing, gap: Gap, move: MoveRecord) -> bool:
    """Rule 5: return whether a move has the list's next number, so that the gap is skipped.

    For example, "So far so good." may stand between "1. A -> B" and "2. A -> C".
    """
    if gap.opens_bracket or listing.is_table:
        return False
    return listing.player.steps.is_next(move.step)


def separates(listing: Listing, gap: Gap, move: MoveRecord) -> bool:
    """Rule 6: return whether a gap ends the list, so that the move begins another."""
    if gap.has_fence:
        return True
    if gap.first_text is None:  # A blank line alone separates only brackets from bare moves.
        return listing.in_brackets and gap.has_break and not gap.opens_bracket
    numbering_restarts = listing.player.steps.is_restart(move.step)
    return gap.has_break or gap.contains_mark or gap.opens_bracket or numbering_restarts


def problem_between(listing: Listing, gap: Gap, next_move: Piece) -> Problem | None:
    """Rule 6: return the problem of a gap that lies inside a list."""
    if gap.first_text and listing.is_table:
        return not_a_row(gap.first_text, listing.header)
    if gap.first_text:
        advice = "If it is a remark, start it with '# ', or number the moves as '1.', '2.'."
        return malformed(gap.first_text, "is between two moves, but is not a move", advice)
    if listing.in_brackets or gap.opens_bracket:  # "[[1, 2]] + [[2, 3]]"
        advice = "Put all the moves in one list, or some words between the lists."
        return malformed(next_move, "joins two lists of moves", advice)
    return None


# Before the first move


def problem_before(gap: Gap, spelling: str) -> Problem | None:
    """Rule 7: return the problem of the gap before a list whose first move has this spelling."""
    if gap.invalid_first_item and gap.opens_bracket:
        return not_an_item(gap.invalid_first_item)  # "[..., [1, 3]]"
    if gap.invalid_first_item:
        return not_a_row(gap.invalid_first_item, gap.header)
    is_row = spelling.startswith("row")
    if gap.first_text and gap.header and gap.header.puts_target_first() and is_row:
        return not_a_row(gap.last_text.piece if gap.last_text else gap.first_text, gap.header)
    if gap.touching is None or gap.opens_bracket:
        return None
    return _problem_of_neighbour(gap.touching, spelling)


def imitation_before(
    gap: Gap, move: MoveRecord, piece: Piece, question: Question
) -> Problem | None:
    """Rule 7: return the problem of text that is written like the first move, which it precedes."""
    if gap.last_text is None or gap.opens_bracket or gap.invalid_first_item:
        return None
    record, text = gap.last_text
    if isinstance(record, Text) and imitates(record.words, move, piece, question.lexicon):
        return _imitation(text, question)
    return None


def _problem_of_neighbour(neighbour: Neighbour, spelling: str) -> Problem | None:
    record, piece = neighbour
    if isinstance(record, Text) and record.could_be_move and not record.mark:
        return _may_be_a_move(piece)  # "Move disk 1 to B" before "Move disk 2 from A to C"
    if isinstance(record, Header) and record.delimiter and spelling not in (CELLS, NO_SPELLING):
        return malformed(piece, "is the header of a table, but no row follows it")
    return None


def count_before(gap: Gap) -> tuple[str, Piece] | None:
    """Rule 7: return the digits and the text of a count that touches the start of a list."""
    if gap.touching is None or not isinstance(gap.touching.record, Count):
        return None
    piece = gap.touching.piece
    if gap.opens_bracket and piece.text.rstrip(b" ").endswith(b"."):
        return None  # The 1 of "1. [[1, 2], [1, 3], [2, 3]]" is a marker.
    return gap.touching.record.digits, piece


# After the last move


def belongs_to_list(count: Count, gap: Gap) -> bool:
    """Return whether a count is about the last list. After a blank line, a number is just text."""
    return count.is_footer or not gap.has_break


def problem_after(
    listing: Listing, gap: Gap, record: Text | Count, piece: Piece, question: Question
) -> Problem | None:
    """Rule 7: return the problem that a record after a list causes, if no more moves follow."""
    if isinstance(record, Count):
        if belongs_to_list(record, gap):
            return listing.problem_of_count(record.digits, piece)
        return None
    if listing.is_table and not gap.has_break:
        return not_a_row(piece, listing.header)
    if _imitates_list(listing, gap, record, question):
        return _imitation(piece, question)
    if listing.player.steps.is_next(record.step):
        return malformed(piece, "is the next item of the list, but cannot be read as a move")
    if _CODE_THAT_CHANGES_LIST.match(piece.text):
        return malformed(piece, "is code that changes the list", "Write out all the moves instead.")
    return _may_be_a_move(piece) if record.could_be_move and not gap.has_break else None


def _imitates_list(listing: Listing, gap: Gap, text: Text, question: Question) -> bool:
    """Return whether the first text after a list, even after blank lines, is written like it."""
    if gap.first_text or gap.has_fence or listing.in_brackets:
        return False
    first_move = listing.player.head.moves[0]
    return imitates(text.words, first_move, listing.first, question.lexicon)


# Messages that several rules share


def not_an_item(piece: Piece) -> Problem:
    """Return the problem of text in a list's brackets."""
    return malformed(piece, "has something in the list's brackets that is not a move")


def not_a_row(piece: Piece, header: Header | None) -> Problem:
    """Return the problem of text in a table, or among objects, which have no header."""
    if header is None:
        return malformed(piece, "is not an object that describes a move")
    return malformed(piece, "is not a valid row of the table")


def _imitation(piece: Piece, question: Question) -> Problem:
    what = "is written like the moves beside it, but cannot be read as one"
    if question.lexicon.labels:
        return malformed(piece, what, "Its pegs must be among the given labels.")
    advice = f"If the pegs have other names, give them {how_to_give_labels(question.puzzle)}."
    return malformed(piece, what, advice)


def _may_be_a_move(piece: Piece) -> Problem:
    advice = "If it is not a move, put a blank line between it and the list."
    return malformed(piece, "is next to the list, and may be a move that cannot be read", advice)
