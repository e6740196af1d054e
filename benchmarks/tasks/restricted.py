"""Puzzles in which only some moves are allowed."""

import random
from functools import partial
from pathlib import Path

import numpy
from baselines import plain
from timing import Result, Run, call, command, verify, versus

from hanoi_c import Solution, State, hints, shortest, solve

from .common import HANOI, OUT, Results, loop, replayed, scattered

Allowed = str | list[tuple[int, int]]

MOVES_IN_FILE = 2**28 - 1  # 1 GiB of `pairs`
FIVE_PAIRS = [(1, 2), (1, 3), (2, 1), (2, 3), (3, 1)]  # Here a disc often has a choice of ways.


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


def restricted_positions() -> Results:
    """Measure distances, locate positions and search, under restricted rules."""
    for allowed in "adjacent", "cyclic", FIVE_PAIRS:
        yield from measuring(allowed)
        yield from locating(allowed)
        yield exploring(allowed)


def measuring(allowed: Allowed) -> Results:
    discs = 12
    rows = numpy.random.default_rng(35).integers(1, 4, (10**6, discs))
    sample = rows[:2000].tolist()
    states = [State.from_pegs(row) for row in sample]
    pairs = set(solve(discs, allowed=allowed).allowed or ())
    lengths = plain.transfer_lengths(discs, pairs)

    def their_distances() -> list[int]:
        return [plain.restricted_distance(row, 3, pairs, lengths) for row in sample]

    def our_distances() -> list[int]:
        return [shortest(state, allowed=allowed).length for state in states]

    theirs = call(their_distances, len(sample))
    work = f"`hints` of a million positions of {discs} discs, `allowed={allowed!r}`, a position"
    distances, _ = hints(rows, allowed=allowed)
    verify(distances[: len(sample)].tolist() == our_distances() == their_distances(), work)
    ours = call(lambda: hints(rows, allowed=allowed), len(rows))
    yield versus(work, ours, "`plain.restricted_distance`", theirs, 50)
    work = f"`shortest(state, allowed={allowed!r}).length` for {discs} discs"
    ours = call(our_distances, len(states))
    yield versus(work, ours, "`plain.restricted_distance`", theirs, 0.5)


def locating(allowed: Allowed) -> Results:
    calls = {
        "solve(30)": partial(solve, 30),
        "a route of 30 discs": partial(shortest, scattered(30, 1), scattered(30, 2)),
    }
    for name, make in calls.items():
        work = f"`locate` in {name}, `allowed={allowed!r}`"
        ours = locate_many(make(allowed=allowed))
        yield versus(work, ours, "the classic puzzle", locate_many(make()), 10, at_most=True)


def locate_many(moves: Solution) -> Run:
    chance = random.Random(35)
    counts = [chance.randrange(moves.length) for _ in range(1000)]
    states = list(map(moves.state, counts))
    verify(list(map(moves.locate, states)) == counts, f"locate in {moves!r}")
    return call(lambda: loop(map(moves.locate, states)), len(states))


def exploring(allowed: Allowed) -> Result:
    work = f"`legal_moves` and `apply`, to visit every position of 10 discs, `allowed={allowed!r}`"
    start = solve(10, allowed=allowed).start
    their_moves = partial(plain.allowed_moves, set(start.allowed or ()))
    ours = partial(plain.explore, start, State.legal_moves, State.apply)
    theirs = partial(plain.explore, start.stacks, their_moves, plain.apply)
    verify(ours() == theirs() == 3**10, work)
    return versus(work, call(ours), "`plain.explore`", call(theirs), 1.5)
