"""Solutions of every kind, for property tests."""

import oracle
from hypothesis import strategies as st

from hanoi_c import State, shortest, solve


def positions(discs, pegs=3):
    places = st.lists(st.integers(1, pegs), min_size=discs, max_size=discs)
    return places.map(lambda places: State.from_pegs(places, pegs))


@st.composite
def restricted_puzzles(draw, discs):
    allowed = draw(st.sampled_from(oracle.CONNECTED))
    if draw(st.booleans()):
        return shortest(draw(positions(discs)), draw(positions(discs)), allowed=allowed)
    source, target, _ = draw(st.permutations((1, 2, 3)))
    return solve(discs, source, target, allowed=allowed)


@st.composite
def puzzles(draw, most=9):
    kind, discs = draw(st.integers(0, 4)), draw(st.integers(0, most))
    if kind == 0:
        return shortest(draw(positions(discs)), draw(positions(discs)))
    if kind == 4:
        return draw(restricted_puzzles(discs * 2 // 3))  # Each disc may treble the length.
    if kind == 3:
        ends = positions(min(discs, 6), draw(st.integers(4, 5)))
        return shortest(draw(ends), draw(ends))
    pegs = 3 if kind == 1 else draw(st.integers(4, 12))
    source, target = draw(st.permutations(range(1, pegs + 1)))[:2]
    return solve(discs * (1 if pegs == 3 else 3), source, target, pegs=pegs)


@st.composite
def solutions(draw, most=9):
    """A whole puzzle, or a slice of one."""
    moves = draw(puzzles(most))
    ends = st.none() | st.integers(0, moves.length)
    start, stop = draw(ends), draw(ends)
    return moves[min(start, stop) : max(start, stop)] if start and stop else moves[start:stop]
