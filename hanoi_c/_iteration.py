"""Iteration. As with text, each distinct block of moves is made once; here it is a tuple."""

from __future__ import annotations

from functools import lru_cache

from . import _kernel
from ._plans.three_pegs import Transfer
from ._plans.tree import Window
from ._plans.walks import whole_towers
from ._render.blocks import POINTER, Cache, on_kernel
from .rules import ALL_PEGS, Move, state_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from ._plans.tree import Tower
    from .rules import State


_BLOCK_BITS = 13
_MOVE = 100  # bytes, with its disc's number
_MOVES_OF_A_DISC = 200  # bytes for the three that it has in a transfer
_FIRST_STRETCH = 1 << 10
_LONGEST_STRETCH = 1 << 20
_CACHED_LABELS = 8


class _MoveBlocks(Cache["Tower", tuple[Move, ...]]):
    """Each tower's moves. They are immutable, so all solutions and threads share them."""

    budget = 4 << 20

    def __init__(self, peg_names: tuple[str | int, ...]) -> None:
        self._names = (0, *peg_names)  # Pegs count from 1.

    def build(self, tower: Tower) -> tuple[tuple[Move, ...], int]:
        if type(tower) is Transfer:
            block = on_kernel(_kernel.kernel.list_moves, tower, self._block_of_one)
            return block, POINTER * len(block) + _MOVES_OF_A_DISC * tower.discs
        if tower.allowed is not None:
            block = ()
            for child in tower.children():
                block += self[child]
            return block, POINTER * len(block) + _MOVES_OF_A_DISC * tower.discs
        block, objects = _kernel.kernel.list_tower(tower, Move, self._names)
        return block, POINTER * len(block) + _MOVE * objects

    def _block_of_one(self, disc: int, source: int, target: int) -> tuple[Move]:
        return (tuple.__new__(Move, (disc, self._names[source], self._names[target])),)


MOVES = _MoveBlocks(tuple(ALL_PEGS))
labelled_moves = lru_cache(maxsize=_CACHED_LABELS)(_MoveBlocks)


def forwards(window: Window, blocks: _MoveBlocks = MOVES) -> Iterator[Move]:
    """Iterate over a window's moves. For other names of pegs, pass `labelled_moves(names)`."""
    return _kernel.kernel.iterate(map(blocks.__getitem__, whole_towers(window, _BLOCK_BITS)))


def backwards(window: Window) -> Iterator[Move]:
    """Iterate over a window's moves from the last, a growing stretch at a time."""

    def blocks() -> Iterator[tuple[Move, ...]]:
        stop = window.stop
        stretch = _FIRST_STRETCH
        while stop > window.start:
            aligned = (stop - 1) // stretch * stretch
            start = max(window.start, aligned)
            towers = list(whole_towers(Window(window.plan, start, stop), _BLOCK_BITS))
            for tower in reversed(towers):
                yield MOVES[tower][::-1]
            stop = start
            stretch = min(4 * stretch, _LONGEST_STRETCH)

    return _kernel.kernel.iterate(blocks())


def states(window: Window, start: State) -> Iterator[State]:
    """Iterate over `start` and the position after each of a window's moves."""
    yield start
    places = bytearray(start._places)
    pegs = start.pegs
    allowed = start.allowed
    for move in forwards(window):
        places[move.disc - 1] = move.target
        yield state_of(bytes(places), pegs, allowed)
