"""How a task is measured: both sides in turn, two runs at a time, and the fastest of each."""

import hashlib
import os
import shlex
import subprocess
import sys
import time
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

Run = Callable[[], float]  # does the work once, and returns its seconds

ROUNDS = 5


class CannotMeasure(Exception):
    """This machine lacks what a benchmark needs."""


@dataclass
class Result:
    """One comparison. `ratio` is how many times faster we are, or with `at_most`, how costly."""

    work: str
    ours: str
    baseline: str
    ratio: float
    target: float
    at_most: bool = False

    @property
    def met(self) -> bool:
        return self.ratio <= self.target if self.at_most else self.ratio >= self.target

    def markdown(self, benchmark: str) -> str:
        target = f"at most {self.target:g}" if self.at_most else f"{self.target:g}"
        cells = benchmark, self.work, self.ours, self.baseline, f"{self.ratio:.3g}", target
        return f"| {' | '.join(cells)} | {'yes' if self.met else 'NO'} |"


def fastest(*runs: Run, rounds: int = ROUNDS) -> list[float]:
    """Return each run's best time."""
    times = [[min(run(), run()) for run in runs] for _ in range(rounds)]
    return [min(column) for column in zip(*times, strict=True)]


def spelled(seconds: float) -> str:
    """Return a time with three digits and a unit."""
    for scale, unit in (1, "s"), (1e3, "ms"), (1e6, "µs"):
        if seconds * scale >= 0.9995:
            return f"{seconds * scale:.3g} {unit}"
    return f"{seconds * 1e9:.3g} ns"


def versus(
    work: str, ours: Run, name: str, theirs: Run, target: float, at_most: bool = False
) -> Result:
    """Time our side against a baseline."""
    our_time, their_time = fastest(ours, theirs)
    ratio = our_time / their_time if at_most else their_time / our_time
    baseline = f"{name} {spelled(their_time)}"
    return Result(work, spelled(our_time), baseline, ratio, target, at_most)


def call(function: Callable[[], object], operations: int = 1) -> Run:
    """Time a function that does a number of operations. Freeing its result is not counted."""

    def run() -> float:
        start = time.perf_counter()
        result = function()
        elapsed = time.perf_counter() - start
        del result
        return elapsed / operations

    return run


def command(line: str, creates: Path | None = None) -> Run:
    """Time whole processes, without a shell: `a`, `a > FILE`, `a | b` or `a | b > FILE`."""
    pipeline, _, redirected = line.partition(" > ")
    stages = [shlex.split(stage) for stage in pipeline.split(" | ")]

    def run() -> float:
        if new := creates or redirected:
            Path(new).unlink(missing_ok=True)
        with open(redirected or os.devnull, "wb") as sink:
            start = time.perf_counter()
            processes: list[subprocess.Popen[bytes]] = []
            for stage in stages:
                source = processes[-1].stdout if processes else None
                into = sink if stage is stages[-1] else subprocess.PIPE
                processes.append(subprocess.Popen(stage, stdin=source, stdout=into))
                if source:
                    source.close()
            statuses = [process.wait() for process in processes]
            elapsed = time.perf_counter() - start
        if any(statuses):
            sys.exit(f"failed with {statuses}: {line}")
        return elapsed

    return run


def digest(chunks: Iterable[bytes]) -> str:
    """Return the SHA-256 of some chunks."""
    hasher = hashlib.sha256()
    for chunk in chunks:
        hasher.update(chunk)
    return hasher.hexdigest()


def digest_of(line: str) -> str:
    """Return the SHA-256 of what a shell command prints."""
    with subprocess.Popen(line, shell=True, stdout=subprocess.PIPE) as process:
        assert process.stdout is not None
        found = digest(iter(partial(process.stdout.read, 1 << 20), b""))
    if process.returncode:
        sys.exit(f"failed: {line}")
    return found


def verify(condition: bool, what: str) -> None:
    """Stop the benchmark if what it timed was wrong."""
    if not condition:
        sys.exit(f"wrong result: {what}")


def peak_mebibytes(line: str) -> float:
    """Return the most memory that any process of a shell command held."""
    # A child starts with its parent's peak, so the parent must be a small one.
    meter = (
        "import resource, subprocess, sys;"
        "subprocess.run(sys.argv[1], shell=True, check=True, stdout=subprocess.DEVNULL);"
        "print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"
    )
    return int(subprocess.check_output([sys.executable, "-c", meter, line])) / 1024
