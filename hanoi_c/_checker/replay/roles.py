"""Which value is the disc, the source, the target or the step: decided once for each list.

Text, arrays and Python objects all get their roles here.
"""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

from ... import _kernel
from ...solution import Solution
from ..shapes.lexicon import Lexicon
from ..shapes.shape import Kind, Shape
from ..shapes.wording import head_size

_SMALL, _LARGE = ("small", "little", "tiny"), ("large", "big", "bottom")


class Roles(NamedTuple):
    """How to read the moves of one list."""

    lexicon: Lexicon
    discs: int
    pegs_from_zero: bool = False
    discs_from_zero: bool = False
    counts_steps: bool = False  # A number that may be a step is one.

    def move(self, shape: Shape) -> tuple[int, ...] | None:
        """Return a move with 0 for a peg that does not exist, or None if it names two discs."""
        source = self.lexicon.peg(shape.source, self.pegs_from_zero)
        target = self.lexicon.peg(shape.target, self.pegs_from_zero)
        disc = _disc_of_size(shape.size, self.discs) if shape.size else None
        if shape.disc and not (shape.may_be_step and self.counts_steps):
            numbered = int(shape.disc) + 1 if self.discs_from_zero else int(shape.disc)
            if disc not in (None, numbered):
                return None
            disc = numbered
        return (source, target) if disc is None else (disc, source, target)


_roles = lru_cache(maxsize=256)(Roles)


def _disc_of_size(size: str, discs: int) -> int | None:
    """Return the disc that a word such as "largest" names, or None if it could be several."""
    if size.startswith(("second", "next")):
        return 2 if "small" in size else discs - 1
    if size.endswith("er") and discs > 2:
        return None
    if size.startswith(_SMALL):
        return 1
    if size.startswith(_LARGE):
        return discs
    return 2 if discs == 3 else None


def roles_of(first: Shape, coming: Iterable[Shape], lexicon: Lexicon, puzzle: Solution) -> Roles:
    """Give the roles, from a list's first move and, only if need be, from the records after it."""
    counts_steps = first.may_be_step and _counts_steps(first, coming, puzzle)
    discs_from_zero = first.disc == "0" and not counts_steps
    roles = _roles(lexicon, puzzle.discs, False, discs_from_zero, counts_steps)
    if (first.source == "0" or first.target == "0") and starts_from_zero(first, roles, puzzle):
        return roles._replace(pegs_from_zero=True)
    return roles


def starts_from_zero(first: Shape, roles: Roles, puzzle: Solution) -> bool:
    """Return whether a first move would be legal if its pegs were counted from 0."""
    if roles.lexicon.labels or not first.source.isdecimal():
        return False
    move = roles._replace(pegs_from_zero=True).move(first)
    return not _kernel.kernel.Board(puzzle.start._places, puzzle.pegs).play([move])


def _counts_steps(first: Shape, coming: Iterable[Shape], puzzle: Solution) -> bool:
    """Return whether the first number of each move counts 1, 2, 3, ... down the list."""
    start = last = int(first.disc)
    whole, after_text = True, False
    for shape in islice(coming, 8 * head_size(puzzle.pegs)):
        if shape.may_be_step:
            if int(shape.disc) != last + 1:
                whole = after_text  # Other text may have ended the list.
                break
            last, after_text = last + 1, False
            if last - start >= head_size(puzzle.pegs) or (
                last - start >= 2 and last > puzzle.discs
            ):
                break
        elif shape.kind not in (Kind.MOVE, Kind.BLANK, Kind.PUNCTUATION):
            after_text = True
    count = last - start + 1
    if last > puzzle.discs:
        return count >= 3 or (count == 2 and whole and start == 1)
    return count >= 3 and whole and start <= 1


def unplaced_names(moves: Sequence[Shape], lexicon: Lexicon) -> list[str]:
    """Return the names of the pegs in some moves, if they are other names than the usual ones.

    Otherwise a name that is no peg's is a mistake, as the D of `A D`.
    """
    names = [name for move in moves for name in (move.source, move.target)]
    distinct = list(dict.fromkeys(names))
    strange = [name for name in names if not lexicon.peg(name)]
    if lexicon.labels or not strange or any(name.lstrip("-").isdecimal() for name in strange):
        return []
    if any(len(name) > 2 for name in strange):
        return distinct
    next_letter = chr(ord("a") + lexicon.pegs)
    slips = [move for move in moves if move.source in strange or move.target in strange]
    is_slip = len(slips) == 1 and all(name.lower() == next_letter for name in strange)
    return distinct if len(distinct) <= lexicon.pegs and not is_slip else []
