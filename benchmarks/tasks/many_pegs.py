"""Thousands of discs on many pegs, where few stretches of moves repeat."""

from collections.abc import Iterator
from pathlib import Path

from baselines import plain
from timing import Run, call, verify, versus

from hanoi_c import solve
from hanoi_c._iteration import MOVES

from .common import Results, loop

OURS, THEIRS = Path("ours.csv"), Path("theirs.csv")
BASELINE = "`plain.frame_stewart`"


def many_pegs() -> Results:
    """Loop over and write the moves on 6 to 100 pegs, against plain Python."""
    for discs, pegs in (1500, 6), (5000, 8), (5000, 20), (20_000, 100):
        yield from compare(discs, pegs)


def compare(discs: int, pegs: int) -> Results:
    moves = solve(discs, pegs=pegs)
    puzzle = f"{discs:,} discs on {pegs} pegs"

    def generate() -> Iterator[tuple[int, int, int]]:
        return plain.frame_stewart(discs, 1, pegs, tuple(range(2, pegs)))

    def iterate() -> None:
        MOVES.clear()  # Blocks left from the last run would flatter this one.
        loop(moves)

    def write_plainly() -> None:
        with THEIRS.open("w") as file:
            file.write("disc,source,target\n")
            file.writelines(f"{disc},{source},{target}\n" for disc, source, target in generate())

    def anew(path: Path, run: Run) -> Run:
        def on_a_new_file() -> float:
            path.unlink(missing_ok=True)
            return run()

        return on_a_new_file

    verify(list(moves) == list(generate()), puzzle)
    ours, theirs = call(iterate, moves.length), call(lambda: loop(generate()), moves.length)
    yield versus(f"a loop over {puzzle}, a move", ours, BASELINE, theirs, 2)
    ours = anew(OURS, call(lambda: moves.write(OURS), moves.length))
    theirs = anew(THEIRS, call(write_plainly, moves.length))
    yield versus(f"`csv` of {puzzle}, a move", ours, BASELINE, theirs, 2)
    verify(OURS.read_bytes() == THEIRS.read_bytes(), puzzle)
    OURS.unlink()
    THEIRS.unlink()
