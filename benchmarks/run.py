"""Run all the benchmarks, or those named, and print a Markdown table. See docs/performance.md."""

import argparse
import multiprocessing
import os
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import NamedTuple

from tasks import (
    arrays,
    checking,
    compression,
    disks,
    fallback,
    many_pegs,
    positions,
    reading,
    restricted,
    sequences,
    small,
    tables,
    writing,
)
from timing import CannotMeasure, Result

Benchmark = Callable[[], Iterator[Result]]

HERE = Path(__file__).resolve().parent
BENCHMARKS: list[Benchmark] = [
    writing.file,
    writing.pipe,
    writing.default_format,
    writing.start_up,
    writing.memory,
    sequences.iteration,
    sequences.numpy_array,
    writing.numbered_lines,
    writing.gzip,
    writing.other_formats,
    checking.check_long_answer,
    sequences.look_up,
    sequences.look_up_huge,
    fallback.python_backend,
    disks.replace_file,
    disks.large_file,
    disks.shared_blocks,
    arrays.take,
    arrays.positions_array,
    arrays.hints_array,
    many_pegs.many_pegs,
    checking.check_responses,
    tables.tables,
    compression.xz_and_bzip2,
    compression.parquet,
    reading.check_own_output,
    compression.numbered_gzip,
    reading.seek,
    checking.check_traces,
    small.small_towers,
    small.small_random_puzzles,
    reading.check_bad_line,
    restricted.restricted_moves,
    restricted.restricted_positions,
    positions.states,
    checking.check_objects,
    checking.check_rows,
]


class Headline(NamedTuple):
    """A bar of the plot. It shows the benchmark's first result whose work contains `words`."""

    label: str
    benchmark: Benchmark
    words: str


HEADLINES = [
    Headline("1 GiB to a file, against C", writing.file, "solve 28 -f pairs -o out"),
    Headline("1 GiB to a pipe, against C", writing.pipe, "solve 28 -f pairs"),
    Headline("16 GiB to a file on XFS, against C", disks.shared_blocks, "on xfs"),
    Headline("26 discs as .gz, against C and gzip", writing.gzip, "out.gz"),
    Headline(
        "a loop over the moves, against plain Python", sequences.iteration, "for move in solve(22)"
    ),
    Headline(
        "checking a long answer, against plain Python",
        checking.check_long_answer,
        "`sentence` lines",
    ),
    Headline("text of 10 discs, against plain Python", small.small_towers, "solve(10)"),
    Headline(
        "text of a random 7-disc puzzle, against plain Python",
        small.small_random_puzzles,
        "text of the moves",
    ),
    Headline(
        "text of a random 3-disc puzzle, against plain Python",
        small.small_random_puzzles,
        "position of 3 discs",
    ),
]


def name_of(benchmark: Benchmark) -> str:
    return benchmark.__name__.replace("_", "-")


def list_benchmarks() -> str:
    """Return each benchmark's name and the first line of its docstring, for `--help`."""
    lines = ["benchmarks:"]
    for benchmark in BENCHMARKS:
        summary = (benchmark.__doc__ or "").partition("\n")[0]
        lines.append(f"  {name_of(benchmark):22}{summary}")
    return "\n".join(lines)


def run_in(folder: str, benchmark: Benchmark) -> list[Result]:
    os.chdir(folder)
    return list(benchmark())


def measure(benchmark: Benchmark, folder: str) -> list[Result]:
    """Run a benchmark in a new process, so that it has its own backend and an unused heap."""
    os.environ["HANOI_C_BACKEND"] = "python" if benchmark is fallback.python_backend else "c"
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as process:
        return process.submit(run_in, folder, benchmark).result()


def plot(results: dict[Benchmark, list[Result]], path: Path) -> None:
    """Draw the first table of docs/performance.md, as far as its benchmarks were run."""
    from matplotlib import pyplot

    ratios = {}
    for headline in HEADLINES:
        measured = results.get(headline.benchmark, [])
        found = [result for result in measured if headline.words in result.work]
        if found:
            ratios[headline.label] = 1 / found[0].ratio if found[0].at_most else found[0].ratio
    pyplot.rcParams.update({"svg.fonttype": "none", "svg.hashsalt": "hanoi"})
    figure, axes = pyplot.subplots(figsize=(8.5, 3.8), layout="constrained")
    colours = ["#3a9a6b" if ratio >= 1 else "#d0533f" for ratio in ratios.values()]
    bars = axes.barh(list(ratios), [ratio - 1 for ratio in ratios.values()], left=1, color=colours)
    axes.bar_label(bars, [f"{ratio:.3g}x" for ratio in ratios.values()], padding=3)
    axes.axvline(1, color="#444", linewidth=1)
    axes.set(xscale="log", xlim=(0.15, 700), xlabel="hanoi-c's speed, as a multiple of the other's")
    axes.set_xticks([1, 10, 100], ["1x", "10x", "100x"])
    axes.invert_yaxis()
    axes.spines[["top", "right"]].set_visible(False)
    figure.savefig(path, metadata={"Date": None, "Creator": None})


def parse_arguments() -> argparse.Namespace:
    by_name = {name_of(benchmark): benchmark for benchmark in BENCHMARKS}
    parser = argparse.ArgumentParser(
        description=__doc__,
        epilog=list_benchmarks(),
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("names", nargs="*", metavar="NAME", help="a benchmark from the list below")
    parser.add_argument(
        "--folder", default=".", help="on the disk to measure; shared-blocks needs 38 GiB"
    )
    parser.add_argument("--plot", type=Path, metavar="FILE.svg", help="draw the headline results")
    args = parser.parse_args()
    for name in args.names:
        if name not in by_name:
            parser.error(f"there is no benchmark {name!r}; --help lists them")
    args.benchmarks = [by_name[name] for name in args.names or by_name]
    return args


def main() -> int:
    args = parse_arguments()
    print("| benchmark | work | hanoi-c | baseline | ratio | target | met |\n" + "|---" * 7 + "|")
    results: dict[Benchmark, list[Result]] = {}
    failed = False
    with tempfile.TemporaryDirectory(dir=os.path.abspath(args.folder)) as folder:
        for program in "bitloop", "textbook":
            source = HERE / "baselines" / f"{program}.c"
            subprocess.run(["cc", "-O3", "-o", f"{folder}/{program}", source], check=True)
        for benchmark in args.benchmarks:
            name = name_of(benchmark)
            try:
                results[benchmark] = measure(benchmark, folder)
            except CannotMeasure as reason:
                print(f"| {name} | not measured: {reason} | | | | | NO |", flush=True)
                failed = True
                continue
            for result in results[benchmark]:
                print(result.markdown(name), flush=True)
                if not result.met:
                    failed = True
    if args.plot:
        plot(results, args.plot)
    return int(failed)


if __name__ == "__main__":
    sys.exit(main())
