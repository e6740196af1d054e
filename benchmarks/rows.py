"""The rows of the benchmark. Each runs in a scratch folder that holds the compiled baselines."""

import json
import os
import random
import subprocess
import sys
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

import numpy
from baselines import plain
from timing import (
    Result,
    call,
    command,
    digest,
    digest_of,
    fastest,
    peak_mebibytes,
    spelled,
    verify,
    versus,
)

from hanoi_c import BACKEND, Solution, State, check_file, check_text, shortest, solve

PYTHON = sys.executable
HANOI = str(Path(PYTHON).with_name("hanoi-c"))
OUT = Path("out")
Rows = Iterator[Result]


def footer(discs: int) -> str:
    return f"echo '# move for {discs} discs : {2**discs - 1}'"


def to_file(row: str, work: str, target: float, discs: int, format: str, expected: str) -> Result:
    """Time `hanoi-c WORK`, which makes the file `out`, against bitloop."""
    ours = command(f"{HANOI} {work}", OUT)
    theirs = command(f"./bitloop {discs} {format} > theirs")
    result = versus(row, f"`{work}`", ours, "bitloop", theirs, target)
    Path("theirs").unlink()
    verify(digest_of("cat out") == digest_of(expected), work)
    return result


def to_pipe(row: str, work: str, target: float, discs: int, format: str, expected: str) -> Result:
    verify(digest_of(f"{HANOI} {work}") == digest_of(expected), work)
    ours, theirs = command(f"{HANOI} {work} | cat"), command(f"./bitloop {discs} {format} | cat")
    return versus(row, f"`{work}`, into a pipe", ours, "bitloop", theirs, target)


# Other pegs, and a slice that begins and ends inside blocks, with what bitloop makes of them.
PAIRS = "./bitloop 28 pairs"
PEGS = "solve 28 -f pairs --from 3 --to 2", f"{PAIRS} | tr 123 312"
SLICE = (
    "solve 30 -f pairs --skip 123456789 --take 268435455",
    "./bitloop 30 pairs | tail -c +493827157 | head -c 1073741820",
)


def row_1() -> Rows:
    yield to_file("1", "solve 28 -f pairs -o out", 4, 28, "pairs", PAIRS)
    yield to_file("1", "solve 28 -f pairs > out", 4, 28, "pairs", PAIRS)
    for work, expected in PEGS, SLICE:
        yield to_file("1", f"{work} -o out", 4, 28, "pairs", expected)
    ours = command(f"{HANOI} solve 28 -f pairs -o out", OUT)
    zeros = command("dd if=/dev/zero of=out bs=256K count=4096 status=none", OUT)
    yield versus("1", "`solve 28 -f pairs -o out`", ours, "dd", zeros, 1)


def row_2() -> Rows:
    for work, expected in ("solve 28 -f pairs", PAIRS), PEGS, SLICE:
        yield to_pipe("2", work, 6, 28, "pairs", expected)


def row_3() -> Rows:
    expected = f"./bitloop 25 htower; {footer(25)}"
    yield to_file("3", "solve 25 -o out", 2, 25, "htower", expected)
    yield to_pipe("3", "solve 25", 5, 25, "htower", expected)
    ours, theirs = command(f"{HANOI} solve 25 -o out", OUT), command("./textbook 25 htower > out")
    yield versus("3", "`solve 25 -o out`", ours, "textbook", theirs, 25)


def row_4() -> Rows:
    verify(
        digest_of(f"{HANOI} solve 3") == digest_of(f"./bitloop 3 htower; {footer(3)}"), "solve 3"
    )
    ours, bare = fastest(
        command(f"{HANOI} solve 3 | cat"), command(f"{PYTHON} -c pass | cat"), rounds=30
    )
    baseline = f"`python -c pass` {spelled(bare)}"
    yield Result("4", "`solve 3`", spelled(ours), baseline, ours / bare, 2.5, at_most=True)


def scattered(discs: int, seed: int) -> State:
    return State.from_pegs(random.Random(seed).choices((1, 2, 3), k=discs))


def row_5() -> Rows:
    numbered = "--line '{step}: {source} {target}'"
    ends = f"--start '{scattered(27, 1)}' --goal '{scattered(27, 2)}'"
    for work, limit, lines in (
        ("writing, three pegs", 64, [
            "solve 28 -f pairs -o out",
            "solve 34 -f pairs | cat",
            "solve 100000 --take 100000000 | cat",
            f"solve 27 {ends} -o out",
            f"solve 28 {numbered} | cat",
            "solve 34 -o out.gz",
        ]),
        ("checking", 64, [f"solve 26 -f {name} | {HANOI} check 26" for name in ("json", "htower")]
         + [f"solve 24 {numbered} | {HANOI} check 24 {numbered}"]),
        ("writing, four to twelve pegs", 256, [
            "solve 250 --pegs 4 | cat", "solve 2000 --pegs 5 -o out", "solve 20000 --pegs 12 | cat",
        ]),
    ):  # fmt: skip
        peak = max(peak_mebibytes(f"{HANOI} {line}") for line in lines)
        work = f"peak memory of {work}"
        yield Result("5", work, f"{peak:.0f} MiB", f"{limit} MiB", peak / limit, 1, at_most=True)


def loop(moves: Iterable[object]) -> None:
    for _ in moves:
        pass


def iteration(row: str, target: float) -> Rows:
    verify(list(solve(22)) == list(plain.generate(22)), "list(solve(22))")
    consumers: dict[str, Callable[[Iterable[object]], object]] = {
        "for move in solve(22)": loop,
        "list(solve(22))": list,
    }
    for work, consume in consumers.items():
        ours = call(lambda: consume(solve(22)), 2**22)  # noqa: B023
        theirs = call(lambda: consume(plain.generate(22)), 2**22)  # noqa: B023
        yield versus(row, f"`{work}`, a move", ours, "`plain.generate`", theirs, target)


def row_6() -> Rows:
    yield from iteration("6", 75)
    theirs = call(lambda: loop(plain.generate(22)), 2**22)
    for work, moves in (
        ("`shortest`, 22 discs", shortest(scattered(22, 3), scattered(22, 5))),
        ("`solve(171, pegs=4)`", solve(171, pegs=4)),
    ):
        verify(replays(moves), work)
        ours = call(lambda: loop(moves), moves.length)  # noqa: B023
        yield versus("6", f"a loop over {work}, a move", ours, "`plain.generate`", theirs, 75)


def replays(moves: Solution) -> bool:
    stacks = [[10**6, *stack] for stack in ((), *moves.start.stacks)]
    for disc, source, target in moves:
        if stacks[source].pop() != disc or stacks[target][-1] < disc:
            return False
        stacks[target].append(disc)
    return [tuple(stack[1:]) for stack in stacks[1:]] == list(moves.goal.stacks)


def row_7() -> Rows:
    pegs = subprocess.check_output(["./bitloop", "26", "pairs"])
    expected = numpy.frombuffer(pegs, numpy.uint8).reshape(-1, 4)[:, ::2] - 48
    steps = numpy.arange(1, 2**26, dtype=numpy.uint32)
    moves = numpy.asarray(solve(26))
    verify(bool((moves[:, 1:] == expected).all()), "the array's pegs")
    verify(bool((moves[:, 0] == numpy.bitwise_count(steps ^ (steps - 1))).all()), "its discs")
    ours = call(lambda: numpy.asarray(solve(26)))
    ones = call(lambda: numpy.ones((2**26 - 1, 3), numpy.uint8))
    yield versus("7", "`numpy.asarray(solve(26))`", ours, "`numpy.ones`", ones, 1.5, at_most=True)


def row_8() -> Rows:
    work = "solve 25 --line '{step}: {source} {target}' -o out"
    theirs = command("./textbook 25 pairs > theirs")
    yield versus("8", f"`{work}`", command(f"{HANOI} {work}", OUT), "textbook", theirs, 15)
    verify(digest_of("cat out") == digest_of("nl -w1 -s': ' theirs"), work)


def row_9() -> Rows:
    ours = command(f"{HANOI} solve 26 -o out.gz", Path("out.gz"))
    theirs = command("./bitloop 26 htower | gzip > theirs.gz")
    yield versus("9", "`solve 26 -o out.gz`", ours, "bitloop and gzip", theirs, 200)
    verify(digest_of("zcat out.gz") == digest_of(f"./bitloop 26 htower; {footer(26)}"), "gzip")
    size, least = os.path.getsize("out.gz"), os.path.getsize("theirs.gz")
    sizes = f"{size / 1e6:.2f} MB", f"gzip {least / 1e6:.2f} MB"
    yield Result("9", "the size of that file", *sizes, size / least, 1.05, at_most=True)


def row_10() -> Rows:
    start, goal = scattered(26, 4), scattered(26, 5)
    far = 3**60
    cases = [
        (f"-f {name}", f"30 -f {name}", solve(30), name)
        for name in ("sentence", "korean", "csv", "jsonl", "json", "npy")
    ]
    cases += [
        ("a slice far into 100 discs", f"100 --skip {far}", solve(100)[far:], "htower"),
        (
            "`shortest`, 26 discs",
            f"26 --start '{start}' --goal '{goal}'",
            shortest(start, goal),
            "htower",
        ),
        ("four pegs, 220 discs", "220 --pegs 4", solve(220, pegs=4), "htower"),
    ]
    classic = command(f"{HANOI} solve 25 -o theirs", Path("theirs"))
    for work, options, moves, format in cases:
        moves = moves[: 10**9 * 1000 // moves[:1000].byte_size(format)]
        ours = command(f"{HANOI} solve {options} --take {moves.length} -o out", OUT)
        our_time, classic_time = fastest(ours, classic, rounds=3)
        verify(digest_of("cat out") == digest(moves.chunks(format)), work)
        verify(check_file(OUT, moves).status == "optimal", work)
        rate, usual = OUT.stat().st_size / our_time, os.path.getsize("theirs") / classic_time
        rates = f"{rate / 1e9:.1f} GB/s", f"row 3 {usual / 1e9:.1f} GB/s"
        yield Result(
            "10",
            f"1 GB to a file: {f'`{work}`' if work[0] == '-' else work}",
            *rates,
            rate / usual,
            0.5,
        )


def detours(discs: int) -> Iterator[tuple[int, int, int]]:
    """Yield a legal answer in which disc 1 now and then goes by way of the third peg."""
    chance = random.Random(0).random
    for disc, source, target in plain.generate(discs):
        if disc == 1 and chance() < 0.1:
            yield disc, source, source ^ target
            source ^= target
        yield disc, source, target


def row_11() -> Rows:
    moves = list(detours(22))
    lines = [f"Move disk {disc} from Peg {a} to Peg {b}\n" for disc, a, b in moves]
    Path("answer").write_text("".join(lines))
    Path("list").write_text(json.dumps(moves))
    Path("numbered").write_text("".join(f"{i}. {line}" for i, line in enumerate(lines, 1)))
    theirs = call(lambda: verify(plain.check(Path("answer").read_text(), 22), "plain"), len(moves))

    def checked(name: str, piped: bool = False) -> None:
        if piped:
            with subprocess.Popen(["cat", name], stdout=subprocess.PIPE) as cat:
                assert cat.stdout is not None
                verdict = check_file(cat.stdout, 22)
        else:
            verdict = check_file(name, 22)
        verify((verdict.status, verdict.moves_made) == ("solved", len(moves)), name)

    cases = [
        ("4.4 million `sentence` lines", 50, lambda: checked("answer")),
        ("the same from a pipe", 50, lambda: checked("answer", piped=True)),
        ("the same as one line of JSON", 10, lambda: checked("list")),
        ("the same with numbered lines", 10, lambda: checked("numbered")),
    ]
    *times, usual = fastest(*(call(work, len(moves)) for _, _, work in cases), theirs, rounds=3)
    for (work, target, _), time in zip(cases, times, strict=True):
        baseline = f"`plain.check` {spelled(usual)}"
        yield Result(
            "11", f"`check_file`, a move: {work}", spelled(time), baseline, usual / time, target
        )
    answers = ["".join(lines_of(5)) for _ in range(2000)]
    ours = call(lambda: verify(all(check_text(text, 5) for text in answers), "ours"), 2000)
    theirs = call(lambda: verify(all(plain.check(text, 5) for text in answers), "plain"), 2000)
    yield versus("11", "`check_text` of 31 moves", ours, "`plain.check`", theirs, 2)


def lines_of(discs: int) -> Iterator[str]:
    return (f"Move disk {disc} from Peg {a} to Peg {b}\n" for disc, a, b in plain.generate(discs))


def row_12() -> Rows:
    moves = solve(64)
    indices = [random.Random(seed).getrandbits(63) for seed in range(20_000)]
    verify(all(moves.state(k).apply(moves[k]) == moves.state(k + 1) for k in indices), "look-ups")
    one_move = call(lambda: loop(plain.generate(22)), 2**22)
    for work, run, target in (
        ("solve(64)[k]", lambda: loop(moves[k] for k in indices), 3),
        ("solve(64).state(k)", lambda: loop(moves.state(k) for k in indices), 20),
    ):
        ours = call(run, len(indices))
        yield versus(
            "12", f"`{work}`", ours, "a `plain.generate` move", one_move, target, at_most=True
        )


def row_13() -> Rows:
    start, goal = scattered(100_000, 6), scattered(100_000, 7)
    puzzles: dict[str, Callable[[], Solution]] = {
        "three pegs": lambda: solve(100_000),
        "`shortest`": lambda: shortest(start, goal),
        "four pegs": lambda: solve(100_000, pegs=4),
    }
    for work, puzzle in puzzles.items():

        def look_up(puzzle: Callable[[], Solution] = puzzle) -> None:
            moves = puzzle()
            k = moves.length * 5 // 7
            verify(moves.locate(moves.state(k).apply(moves[k])) == k + 1, "look-ups")

        work = f"`[k]`, `state` and `locate` together at 100,000 discs: {work}"
        bare = command(f"{PYTHON} -c pass")
        yield versus("13", work, call(look_up), "`python -c pass`", bare, 50, at_most=True)


def row_14() -> Rows:
    verify(BACKEND == "python", "the backend")
    yield to_file("14", "solve 28 -f pairs -o out", 3, 28, "pairs", PAIRS)
    yield from iteration("14", 60)
