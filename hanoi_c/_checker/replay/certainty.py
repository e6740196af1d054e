"""Rule 10: a failure is reported only if we can show that the answer was read correctly."""

from collections.abc import Iterator
from itertools import permutations, product
from typing import NamedTuple

from ...rules import tower_peg
from ..records.kinds import BY_ORDER, CELLS, ROW_WITH_DISC, SHARED, MoveRecord, Piece
from ..records.lexicon import NO_PEG, lexicon_of
from ..records.outlines import LONGEST_COMPARED, outline_of
from .player import Player
from .problems import Problem, malformed, unknown_pegs
from .referee import is_at_goal, new_board
from .roles import Question

MARK_THE_ANSWER = "Put the moves alone in <answer> tags, one on each line and all in one style."
# In these spellings, no word or arrow says which value is which.
_UNNAMED = "row", ROW_WITH_DISC, "brackets", SHARED, BY_ORDER


class Surroundings(NamedTuple):
    """What the text in and around a list shows. A list of Python objects has the defaults."""

    has_moves_elsewhere: bool = False  # in an earlier tagged section, or another JSON key
    earlier_moves: int = 0  # in the lists before it
    later_moves: int = 0  # in the lists after it
    seam: Piece | None = None  # where it may be two lists, since its layout changes
    has_gaps: bool = False  # Other lines stand between its moves.
    in_brackets: bool = False
    is_marked: bool = False
    follows_unfinished_list: bool = False
    follows_marked_solution: bool = False
    move_before: Piece | None = None  # earlier text that could be a move
    move_after: Piece | None = None  # later text that could be a move


def doubt(player: Player, around: Surroundings) -> Problem | None:
    """Return why a list that fails may have been misread, or None if its verdict is certain."""
    referee = player.referee
    if not referee.fails() or not player.head.moves:  # A named format has no head.
        return None
    first = player.head.pieces[0]
    made = referee.board.made
    fails_early = made < player.question.shortest_head()

    # Are the values read correctly?
    if problem := _unknown_peg(player, fails_early):
        return problem
    if _has_better_reading(player):
        return _in_another_order(first, player.question)

    # Is it one list?
    if around.seam:
        return _unsure(around.seam, "is laid out unlike the moves before it, in a list that fails")
    is_plain = player.is_numbered or (not around.has_gaps and _has_one_style(player))
    if fails_early and not is_plain:
        return _unsure(first, "begins a list that fails early, and is not one block in one style")

    # Is it the whole answer?
    other_moves = around.later_moves
    missed = around.move_after
    may_continue = made == 0 or (fails_early and around.follows_unfinished_list)
    is_too_short = referee.problem is None and made < player.question.puzzle.length
    may_be_example = is_too_short and around.follows_marked_solution
    replaces_earlier_text = around.is_marked and not (may_continue or may_be_example)
    if not replaces_earlier_text:
        other_moves += around.earlier_moves
        missed = missed or around.move_before
    others_could_finish = made + other_moves >= player.question.puzzle.length
    if around.has_moves_elsewhere or (other_moves and (others_could_finish or fails_early)):
        return _unsure(first, "begins a list that fails, but the answer may be in other lists")
    if not fails_early and (referee.problem or around.in_brackets):
        return None
    if missed:
        return _unsure(missed, "could be a move that is missing from the list, which fails")
    return None


def _unsure(piece: Piece, what: str) -> Problem:
    return malformed(piece, what, "" if piece.is_item else MARK_THE_ANSWER)


def _unknown_peg(player: Player, fails_early: bool) -> Problem | None:
    """Return the problem of an unknown peg name in the first moves, or in the illegal move."""
    moves = list(zip(player.head.moves, player.head.pieces, strict=True))
    if player.refused:
        moves.append(player.refused)
    names = {name for move, _ in moves for name in (move.source, move.target)}
    puzzle, lexicon, _ = player.question
    unknown = {name for name in names if lexicon.peg(name) == NO_PEG}
    # Peg 7 is a wrong peg, not an unknown name, unless it may be meant as one of the labels.
    numbers_may_be_labels = fails_early and lexicon.labels
    if not numbers_may_be_labels:
        unknown = {name for name in unknown if name[0] not in "-0123456789"}
    if len(names) > puzzle.pegs and not lexicon.labels:  # After A, B and C, so is D.
        unknown.discard(chr(ord("A") + puzzle.pegs))
    for move, piece in moves:
        if move.source in unknown or move.target in unknown:
            return unknown_pegs(piece, names, puzzle)
    return None


def _has_one_style(player: Player) -> bool:
    """Return whether the first moves that are written as text differ only in their values.

    They must also be all on one line, or each on its own.
    """
    puzzle, lexicon, _ = player.question
    with_next_letter = lexicon_of(lexicon.labels, puzzle.pegs + 1)  # So that D is a value too.
    styles = []
    for move, piece in zip(player.head.moves, player.head.pieces, strict=True):
        if move.spelling not in (CELLS, BY_ORDER):
            text = piece.text[:LONGEST_COMPARED].decode(errors="ignore")
            outline = outline_of(text, with_next_letter).partition("#")[0].strip("\"'.,;")
            styles.append(outline)
    if len(styles) > 2:
        styles.pop()  # A last move need not end as the others do.
    elif len(styles) == 2 and player.referee.problem is None and styles[0].startswith(styles[1]):
        styles.pop()  # The text was cut off in the second move's remark.
    lines = {piece.line for piece in player.head.pieces}
    return len(set(styles)) <= 1 and len(lines) in (1, len(player.head.pieces))


def _has_better_reading(player: Player) -> bool:
    """Return whether the first moves are legal in another reading, and get further than in ours."""
    head = player.head.moves
    puzzle = player.question.puzzle
    ours_are_legal = player.referee.problem is None or player.referee.board.made >= len(head)
    is_whole_list = player.move_count == len(head)
    could_solve = is_whole_list and len(head) >= puzzle.length
    if ours_are_legal and not could_solve:  # Only reaching the goal would be further.
        return False
    for moves in _readings(player):
        board = new_board(puzzle)
        refused = board.play(moves)
        if not refused and (not ours_are_legal or is_at_goal(board, puzzle)):
            return True
    return False


def _readings(player: Player) -> Iterator[Iterator[tuple[int, ...]]]:
    """Yield the first moves in each order of their values, with numbers from 0 and from 1."""
    head = player.head.moves
    question = player.question
    orders = [head]
    if all(move.spelling in _UNNAMED for move in head):
        orders += _other_orders(head)
        orders += _transposed(head)
    if player.move_count > max(question.puzzle.length, 1) and _may_be_a_title(head[0], question):
        orders.append(head[1:])
    if player.move_count >= question.puzzle.length:
        orders += _numbered_from_largest(head, question.puzzle.discs)
    orders += [
        _without_discs(records) for records in orders if _may_have_no_discs(records, question)
    ]
    assert player.roles is not None
    for pegs, discs in product((False, True), repeat=2):
        roles = player.roles._replace(pegs_from_zero=pegs, discs_from_zero=discs)
        for records in orders:
            yield map(roles.move_of, records)


def _may_be_a_title(move: MoveRecord, question: Question) -> bool:
    """Return whether a move is pandas' header "0,1,2", or could say "from A to C" of the tower."""
    puzzle, lexicon, _ = question
    if move.disc + move.source + move.target in ("01", "012"):
        return True
    ends = tower_peg(puzzle.start._places), tower_peg(puzzle.goal._places)
    pegs = lexicon.peg(move.source), lexicon.peg(move.target)
    return puzzle.discs > 1 and move.step is None and not move.disc and pegs == ends


def _numbered_from_largest(head: list[MoveRecord], discs: int) -> Iterator[list[MoveRecord]]:
    for largest in 0, 1:
        numbers = range(largest, largest + discs)
        if all(move.disc and int(move.disc) in numbers for move in head):
            yield [move._replace(disc=str(numbers.stop - int(move.disc))) for move in head]


def _other_orders(head: list[MoveRecord]) -> Iterator[list[MoveRecord]]:
    yield [move._replace(source=move.target, target=move.source) for move in head]
    columns = zip(*((move.disc, move.source, move.target) for move in head), strict=True)
    for discs, sources, targets in permutations(columns):
        if all(map(str.isdecimal, discs)) and all(sources + targets):
            rows = zip(discs, sources, targets, strict=True)
            yield [MoveRecord(BY_ORDER, source, target, disc) for disc, source, target in rows]


def _transposed(head: list[MoveRecord]) -> Iterator[list[MoveRecord]]:
    """Two or three rows may be the columns of a short answer, as `zip(*moves)` gives them."""
    rows = [[value for value in (move.disc, move.source, move.target) if value] for move in head]
    if len({len(row) for row in rows}) > 1:
        return
    columns = zip(*rows, strict=True)
    if len(rows) == 2:
        yield [MoveRecord(BY_ORDER, source, target) for source, target in columns]
    elif len(rows) == 3 and all(map(str.isdecimal, rows[0])):
        yield [MoveRecord(BY_ORDER, source, target, disc) for disc, source, target in columns]


def _may_have_no_discs(records: list[MoveRecord], question: Question) -> bool:
    """Return whether the numbers that are taken for discs could be the steps, or their total."""
    if records[0].spelling == SHARED and len({move.disc for move in records}) == 1:
        return True
    if not all(move.disc and (move.may_be_step or move.spelling == BY_ORDER) for move in records):
        return False
    return question.new_steps().could_be([int(move.disc) for move in records])


def _without_discs(records: list[MoveRecord]) -> list[MoveRecord]:
    return [move._replace(disc="") for move in records]


def _in_another_order(first: Piece, question: Question) -> Problem:
    what = "begins a list that fails, but its values may have another order or numbering"
    labels = ",".join(map(str, range(question.puzzle.pegs)))
    advice = (
        "Name the values, as in a header 'disc,from,to'. "
        f"If the pegs count from 0, give --labels {labels} (in Python, labels=)."
    )
    return malformed(first, what, advice)
