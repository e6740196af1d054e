"""Writing to files and pipes, with its start-up and its memory."""

import os
from pathlib import Path

from timing import (
    Result,
    command,
    digest,
    digest_of,
    fastest,
    peak_mebibytes,
    spelled,
    verify,
    versus,
)

from hanoi_c import shortest, solve

from .common import (
    HANOI,
    OUT,
    PAIRS,
    PYTHON,
    Results,
    footer,
    replayed,
    scattered,
    to_file,
    to_pipe,
)

# Other pegs, and a slice that begins and ends inside blocks, with what bitloop makes of them.
PEGS = "solve 28 -f pairs --from 3 --to 2", f"{PAIRS} | tr 123 312"
SLICE = (
    "solve 30 -f pairs --skip 123456789 --take 268435455",
    "./bitloop 30 pairs | tail -c +493827157 | head -c 1073741820",
)


def file() -> Results:
    """Write 1 GiB of `pairs` to a file, against C and `dd`."""
    yield to_file("solve 28 -f pairs -o out", 4, 28, "pairs", PAIRS)
    yield to_file("solve 28 -f pairs > out", 4, 28, "pairs", PAIRS)
    for work, expected in PEGS, SLICE:
        yield to_file(f"{work} -o out", 4, 28, "pairs", expected)
    ours = command(f"{HANOI} solve 28 -f pairs -o out", OUT)
    zeros = command("dd if=/dev/zero of=out bs=256K count=4096 status=none", OUT)
    yield versus("`solve 28 -f pairs -o out`", ours, "dd", zeros, 1)


def pipe() -> Results:
    """Write 1 GiB of `pairs` to a pipe, against C, and as text with and without `python -u`."""
    for work, expected in ("solve 28 -f pairs", PAIRS), PEGS, SLICE:
        yield to_pipe(work, 6, 28, "pairs", expected)
    script = "import sys, hanoi_c; hanoi_c.solve(28).write(sys.stdout, 'pairs')"
    buffered = f'env -u PYTHONUNBUFFERED {PYTHON} -c "{script}"'
    unbuffered = f'env -u PYTHONUNBUFFERED {PYTHON} -u -c "{script}"'
    work = "`write(sys.stdout)` into a pipe under `python -u`"
    verify(digest_of(unbuffered) == digest_of(buffered) == digest_of(PAIRS), work)
    ours, usual = command(f"{unbuffered} | cat"), command(f"{buffered} | cat")
    yield versus(work, ours, "without `-u`", usual, 3, at_most=True)


def default_format() -> Results:
    """Write 25 discs of `htower` to a file and to a pipe, against C."""
    expected = f"./bitloop 25 htower; {footer(25)}"
    yield to_file("solve 25 -o out", 2, 25, "htower", expected)
    yield to_pipe("solve 25", 5, 25, "htower", expected)
    ours, theirs = command(f"{HANOI} solve 25 -o out", OUT), command("./textbook 25 htower > out")
    yield versus("`solve 25 -o out`", ours, "textbook", theirs, 25)


def start_up() -> Results:
    """Run `hanoi-c solve 3`, against Python's own start."""
    verify(
        digest_of(f"{HANOI} solve 3") == digest_of(f"./bitloop 3 htower; {footer(3)}"), "solve 3"
    )
    ours, bare = fastest(
        command(f"{HANOI} solve 3 | cat"), command(f"{PYTHON} -c pass | cat"), rounds=30
    )
    baseline = f"`python -c pass` {spelled(bare)}"
    yield Result("`solve 3`", spelled(ours), baseline, ours / bare, 2.5, at_most=True)


def memory() -> Results:
    """Measure the peak memory of writing and of checking."""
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
            "solve 34 -o out.bz2",
            "solve 34 -o out.xz",
        ]),
        ("checking", 64, [f"solve 26 -f {name} | {HANOI} check 26" for name in ("json", "htower")]
         + [f"solve 26 -f {name} --labels abc | {HANOI} check 26" for name in ("json", "htower")]
         + [f"solve 24 {numbered} | {HANOI} check 24 {numbered}"]),
        ("writing, four to twelve pegs", 256, [
            "solve 250 --pegs 4 | cat", "solve 2000 --pegs 5 -o out", "solve 20000 --pegs 12 | cat",
        ]),
    ):  # fmt: skip
        peak = max(peak_mebibytes(f"{HANOI} {line}") for line in lines)
        work = f"peak memory of {work}"
        yield Result(work, f"{peak:.0f} MiB", f"{limit} MiB", peak / limit, 1, at_most=True)


def numbered_lines() -> Results:
    """Write lines with step numbers, against C."""
    work = "solve 25 --line '{step}: {source} {target}' -o out"
    theirs = command("./textbook 25 pairs > theirs")
    yield versus(f"`{work}`", command(f"{HANOI} {work}", OUT), "textbook", theirs, 15)
    verify(digest_of("cat out") == digest_of("nl -w1 -s': ' theirs"), work)


def gzip() -> Results:
    """Write 26 discs as `.gz`, against C piped into `gzip`."""
    ours = command(f"{HANOI} solve 26 -o out.gz", Path("out.gz"))
    theirs = command("./bitloop 26 htower | gzip > theirs.gz")
    yield versus("`solve 26 -o out.gz`", ours, "bitloop and gzip", theirs, 200)
    verify(digest_of("zcat out.gz") == digest_of(f"./bitloop 26 htower; {footer(26)}"), "gzip")
    size, least = os.path.getsize("out.gz"), os.path.getsize("theirs.gz")
    sizes = f"{size / 1e6:.2f} MB", f"gzip {least / 1e6:.2f} MB"
    yield Result("the size of that file", *sizes, size / least, 1.05, at_most=True)


def other_formats() -> Results:
    """Write other formats, a slice, a route and four pegs, against `htower`."""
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
        verify(replayed(OUT, moves), work)
        rate, usual = OUT.stat().st_size / our_time, os.path.getsize("theirs") / classic_time
        rates = f"{rate / 1e9:.1f} GB/s", f"`solve 25` {usual / 1e9:.1f} GB/s"
        title = f"`{work}`" if work.startswith("-") else work
        yield Result(f"1 GB to a file: {title}", *rates, rate / usual, 0.5)
