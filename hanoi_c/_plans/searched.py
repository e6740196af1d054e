"""Shortest plans between any two positions on more pegs, by a breadth-first search from both."""

from __future__ import annotations

from array import array
from collections.abc import Sequence

from .. import _kernel
from .._basics import largest_out_of_place
from .._text.integers import counted
from ..rules import Move, State, state_of
from .three_pegs import Transfer, single
from .tree import Plan

MOST_POSITIONS = 1 << 24
_AT_ONCE = 1 << 13  # positions to expand between two checks for Ctrl-C
# A position's mark is one of these, plus its distance from that end. None is 127 moves away.
_FROM_START, _FROM_GOAL = 1, 129


class Listed(Plan):
    """The moves that a search has found: three bytes for each."""

    def __init__(self, start: bytes, moves: bytes) -> None:
        self._start = start
        self._children = [single(*moves[at : at + 3]) for at in range(0, len(moves), 3)]

    @property
    def length(self) -> int:
        return len(self._children)

    def children(self) -> Sequence[Transfer]:
        return self._children

    def locate(self, places: bytes) -> int:
        now = bytearray(self._start)
        for made, move in enumerate(self._children):
            if now == places:
                return made
            move.finish(now)
        return self.length


def search(start: State, goal: State) -> bytes:
    """Return the moves of a shortest route, for `Listed`."""
    if start == goal:
        return b""
    if start.discs > 24 or start.pegs**start.discs > MOST_POSITIONS:
        most = max(n for n in range(25) if start.pegs**n <= MOST_POSITIONS)
        raise ValueError(
            f"between any two positions on {start.pegs} pegs, the limit is "
            f"{counted(most, 'disc')}, not {start.discs:,}: pegs ** discs must be at most 2^24"
        )
    # Larger discs need not move. Pegs that neither end uses are alike: one a disc will do.
    discs = largest_out_of_place(start._places, goal._places)
    ends = start._places[:discs], goal._places[:discs]
    used = {*ends[0], *ends[1]}
    unused = [peg for peg in range(1, start.pegs + 1) if peg not in used]
    pegs = sorted([*used, *unused[:discs]])
    renumbered = [state_of(bytes(pegs.index(peg) + 1 for peg in end), len(pegs)) for end in ends]
    return b"".join(bytes([disc, pegs[a - 1], pegs[b - 1]]) for disc, a, b in _route(*renumbered))


def _route(start: State, goal: State) -> list[Move]:
    marks = bytearray(start.pegs**start.discs)
    meeting = _meeting(start, goal, marks)
    before, after = (_state(number, start) for number in sorted(meeting, key=marks.__getitem__))
    back_to_start = _way_home(before, marks)
    [crossing] = [move for move in before.legal_moves() if before.apply(move) == after]
    outward = [Move(disc, b, a) for disc, a, b in reversed(back_to_start)]
    return [*outward, crossing, *_way_home(after, marks)]


def _meeting(start: State, goal: State, marks: bytearray) -> tuple[int, int]:
    """Mark positions outward from both ends, until one move joins the two."""
    kernel = _kernel.kernel.Search(start.discs, start.pegs)
    sides = []
    for mark, end in (_FROM_START, start), (_FROM_GOAL, goal):
        marks[_number(end)] = mark
        sides.append((array("I", [_number(end)]), mark))
    while True:
        sides.sort(key=lambda side: len(side[0]))  # The smaller layer is cheaper to expand.
        (layer, mark), following = sides[0], array("I")
        for at in range(0, len(layer), _AT_ONCE):
            found, meeting = kernel.spread(marks, layer[at : at + _AT_ONCE], mark + 1)
            if meeting:
                return meeting
            following.frombytes(found)
        sides[0] = following, mark + 1


def _way_home(state: State, marks: bytearray) -> list[Move]:
    """Return the moves from a marked position to the end that it was reached from."""
    moves = []
    while (mark := marks[_number(state)]) not in (_FROM_START, _FROM_GOAL):
        nearer = (m for m in state.legal_moves() if marks[_number(state.apply(m))] == mark - 1)
        moves.append(next(nearer))
        state = state.apply(moves[-1])
    return moves


def _number(state: State) -> int:
    number = 0
    for peg in reversed(state._places):
        number = number * state.pegs + peg - 1
    return number


def _state(number: int, like: State) -> State:
    places = [number // like.pegs**disc % like.pegs + 1 for disc in range(like.discs)]
    return state_of(bytes(places), like.pegs)
