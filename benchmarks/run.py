"""Run the benchmark, or the rows named, and print a Markdown table. See docs/performance.md."""

import argparse
import multiprocessing
import os
import subprocess
import sys
import tempfile
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import rows
from timing import CannotMeasure, Result

HERE = Path(__file__).resolve().parent
PURE_PYTHON_ROW = 14


def measure(row: int, folder: str) -> list[Result]:
    os.chdir(folder)
    return list(rows.find_all()[row]())


def plot(results: list[Result], path: Path) -> None:
    """Draw how each row's weakest case stands against its target."""
    from matplotlib import pyplot

    margins: dict[str, float] = {}
    for result in results:
        margin = result.target / result.ratio if result.at_most else result.ratio / result.target
        margins[result.row] = min(margin, margins.get(result.row, margin))
    pyplot.rcParams.update({"svg.fonttype": "none", "svg.hashsalt": "hanoi"})
    figure, axes = pyplot.subplots(figsize=(7.5, 3.2), layout="constrained")
    colours = ["#3a9a6b" if margin >= 1 else "#d0533f" for margin in margins.values()]
    axes.bar_label(axes.bar(list(margins), list(margins.values()), color=colours), fmt="%.2f")
    axes.axhline(1, color="#444", linewidth=1, linestyle="--")
    axes.set(xlabel="row", ylabel="times better than the target")
    axes.set_title("Each row's weakest case against its target (dashed)")
    axes.spines[["top", "right"]].set_visible(False)
    figure.savefig(path, metadata={"Date": None, "Creator": None})


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    numbers = sorted(rows.find_all())
    parser.add_argument("rows", nargs="*", type=int, default=numbers)
    parser.add_argument("--folder", default=".", help="on the disk to measure; row 17 needs 38 GiB")
    parser.add_argument("--plot", type=Path, metavar="FILE.svg")
    args = parser.parse_args()
    if unknown := set(args.rows) - set(numbers):
        parser.error(f"there is no row {min(unknown)}")
    print("| row | work | hanoi-c | baseline | ratio | target | met |\n" + "|---" * 7 + "|")
    results, unmeasured = [], []
    with tempfile.TemporaryDirectory(dir=os.path.abspath(args.folder)) as folder:
        for name in "bitloop", "textbook":
            source = HERE / "baselines" / f"{name}.c"
            subprocess.run(["cc", "-O3", "-o", f"{folder}/{name}", source], check=True)
        for row in args.rows:  # Each in a new process, for its own backend and an unused heap.
            os.environ["HANOI_C_BACKEND"] = "python" if row == PURE_PYTHON_ROW else "c"
            with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as process:
                try:
                    measured = process.submit(measure, row, folder).result()
                except CannotMeasure as reason:
                    print(f"| {row} | not measured: {reason} | | | | | NO |", flush=True)
                    unmeasured.append(row)
                    continue
            for result in measured:
                print(result.markdown(), flush=True)
            results += measured
    if args.plot:
        plot(results, args.plot)
    return int(bool(unmeasured) or not all(result.met for result in results))


if __name__ == "__main__":
    sys.exit(main())
