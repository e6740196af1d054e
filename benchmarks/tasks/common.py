"""What benchmarks on several topics use."""

import random
import sys
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from unittest import mock

from baselines import plain
from timing import Result, call, command, digest_of, verify, versus

from hanoi_c import Solution, State, check_file, solve

PYTHON = sys.executable
HANOI = str(Path(PYTHON).with_name("hanoi-c"))
OUT = Path("out")
Results = Iterator[Result]
PAIRS = "./bitloop 28 pairs"


def footer(discs: int) -> str:
    return f"echo '# move for {discs} discs : {2**discs - 1}'"


def to_file(work: str, target: float, discs: int, format: str, expected: str) -> Result:
    """Time `hanoi-c WORK`, which makes the file `out`, against bitloop."""
    ours = command(f"{HANOI} {work}", OUT)
    theirs = command(f"./bitloop {discs} {format} > theirs")
    result = versus(f"`{work}`", ours, "bitloop", theirs, target)
    Path("theirs").unlink()
    verify(digest_of("cat out") == digest_of(expected), work)
    return result


def to_pipe(work: str, target: float, discs: int, format: str, expected: str) -> Result:
    verify(digest_of(f"{HANOI} {work}") == digest_of(expected), work)
    ours, theirs = command(f"{HANOI} {work} | cat"), command(f"./bitloop {discs} {format} | cat")
    return versus(f"`{work}`, into a pipe", ours, "bitloop", theirs, target)


def replayed(path: Path, moves: Solution) -> bool:
    """Play a file move by move. Comparing it with what we would write proves nothing of that."""
    with mock.patch("hanoi_c._checker.comparison._WORTH_COMPARING", float("inf")):
        return check_file(path, moves).status == "optimal"


def scattered(discs: int, seed: int) -> State:
    return State.from_pegs(random.Random(seed).choices((1, 2, 3), k=discs))


def loop(moves: Iterable[object]) -> None:
    for _ in moves:
        pass


def loop_and_list(target: float) -> Results:
    verify(list(solve(22)) == list(plain.generate(22)), "list(solve(22))")
    consumers: dict[str, Callable[[Iterable[object]], object]] = {
        "for move in solve(22)": loop,
        "list(solve(22))": list,
    }
    for work, consume in consumers.items():
        ours = call(lambda: consume(solve(22)), 2**22)  # noqa: B023
        theirs = call(lambda: consume(plain.generate(22)), 2**22)  # noqa: B023
        yield versus(f"`{work}`, a move", ours, "`plain.generate`", theirs, target)
