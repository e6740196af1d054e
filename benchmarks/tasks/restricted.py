"""Puzzles in which only some moves are allowed."""

from pathlib import Path

import numpy
from baselines import plain
from timing import Result, call, command, verify, versus

from hanoi_c import solve

from .common import HANOI, OUT, Results, loop, replayed

MOVES_IN_FILE = 2**28 - 1  # 1 GiB of `pairs`


def restricted_moves() -> Results:
    """Write, loop over and index the adjacent and cyclic puzzles."""
    for allowed, discs_in_file, discs_in_loop in ("adjacent", 18, 14), ("cyclic", 20, 16):
        yield writing(allowed, discs_in_file)
        yield looping(allowed, discs_in_loop)
        yield taking(allowed)


def writing(allowed: str, discs: int) -> Result:
    work = f"solve {discs} --allowed {allowed} --take {MOVES_IN_FILE} -f pairs -o out"
    ours = command(f"{HANOI} {work}", OUT)
    classic = command(f"{HANOI} solve 28 -f pairs -o theirs", Path("theirs"))
    result = versus(f"`{work}`", ours, "the classic puzzle", classic, 1.25, at_most=True)
    verify(OUT.stat().st_size == Path("theirs").stat().st_size, work)
    Path("theirs").unlink()
    verify(replayed(OUT, solve(discs, allowed=allowed)[:MOVES_IN_FILE]), work)
    return result


def looping(allowed: str, discs: int) -> Result:
    work = f'a loop over `solve({discs}, allowed="{allowed}")`, a move'
    moves = solve(discs, allowed=allowed)
    pairs = set(moves.allowed or ())
    verify(list(moves) == list(plain.restricted(discs, 1, 3, pairs)), work)
    ours = call(lambda: loop(solve(discs, allowed=allowed)), moves.length)
    theirs = call(lambda: loop(plain.restricted(discs, 1, 3, pairs)), moves.length)
    return versus(work, ours, "`plain.restricted`", theirs, 50)


def taking(allowed: str) -> Result:
    work = f'`solve(30, allowed="{allowed}").take` of a million random indexes, an index'
    moves = solve(30, allowed=allowed)
    indexes = numpy.random.default_rng(40).integers(moves.length, size=10**6)
    sample = indexes[:20_000].tolist()
    verify(numpy.array_equal(moves.take(indexes)[: len(sample)], [moves[k] for k in sample]), work)
    ours = call(lambda: moves.take(indexes), len(indexes))
    theirs = call(lambda: loop(moves[k] for k in sample), len(sample))
    return versus(work, ours, "a loop over `moves[k]`", theirs, 20)
