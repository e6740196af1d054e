"""Positions one at a time, as in a search or a learning environment."""

from functools import partial

from baselines import plain
from baselines.scripts import script
from timing import call, command, digest_of, verify, versus

from hanoi_c import State, solve

from .common import HANOI, Results, loop

DISCS = 16


def states() -> Results:
    """Explore and print positions one at a time, against plain Python."""
    yield from exploring()
    yield from writing_positions()


def exploring() -> Results:
    for discs, pegs in (10, 3), (7, 4):
        start = solve(discs, pegs=pegs).start
        ours = partial(plain.explore, start, State.legal_moves, State.apply)
        theirs = partial(plain.explore, start.stacks, plain.legal_moves, plain.apply)
        verify(ours() == theirs() == pegs**discs, "the number of positions")
        work = f"`legal_moves` and `apply`, to visit every position of {discs} discs on {pegs} pegs"
        yield versus(work, call(ours), "`plain.explore`", call(theirs), 1.5)


def writing_positions() -> Results:
    texts = list(map(str, solve(DISCS).states()))
    verify(texts == list(plain.positions_as_json(DISCS)), "the text of each position")
    ours = call(lambda: loop(map(str, solve(DISCS).states())), len(texts))
    theirs = call(lambda: loop(plain.positions_as_json(DISCS)), len(texts))
    work = f"`str` of each position of {DISCS} discs, a position"
    yield versus(work, ours, "`plain.positions_as_json`", theirs, 2)

    statement = f"print('\\n'.join(positions_as_json({DISCS})))"
    their_line = script("positions.py", statement, plain.generate, plain.positions_as_json)
    our_line = f"{HANOI} show {DISCS} --all --json"
    verify(digest_of(our_line) == digest_of(their_line), our_line)
    ours, theirs = command(f"{our_line} > out"), command(f"{their_line} > out")
    yield versus(f"`show {DISCS} --all --json`", ours, "the same as a program", theirs, 2)
