"""The compressed formats and Parquet, each beside the library that does its compressing."""

import bz2
import lzma
import os
import zlib
from collections.abc import Callable
from pathlib import Path

import numpy
import pyarrow
import pyarrow.parquet
from baselines import plain, vectorised
from timing import Result, call, command, digest_of, fastest, spelled, verify, versus

from hanoi_c import FORMATS, solve

from .common import HANOI, Results, footer

LIBRARIES: dict[str, tuple[Callable[[bytes], bytes], int, float, float]] = {
    # what compresses, the moves of its sample as a power of two, and the two targets
    "xz": (lzma.compress, 22, 200, 2.5),
    "bz2": (lambda text: bz2.compress(text, 5), 20, 500, 1.1),
}
# pyarrow's options for the smallest file
PARQUET = {
    "compression": "zstd",
    "row_group_size": 1 << 20,
    "max_rows_per_page": 1 << 20,
    "data_page_size": 4 << 20,
    "write_batch_size": 1 << 16,
    "write_page_checksum": True,
    "write_statistics": ["disc"],
    "store_schema": False,
}


def sizes(size: int, name: str, theirs: float, target: float) -> Result:
    both = f"{size / 1e6:.3g} MB", f"{name} {theirs / 1e6:.3g} MB"
    return Result("the size of that file", *both, size / theirs, target, at_most=True)


def xz_and_bzip2() -> Results:
    """Write 26 discs as `.xz` and `.bz2`, against Python's libraries."""
    moves, expected = solve(26), digest_of(f"./bitloop 26 htower; {footer(26)}")
    for suffix, (compress, bits, target, growth) in LIBRARIES.items():
        path, sample = Path(f"out.{suffix}"), moves[: 1 << bits].text().encode()
        scale, work = moves.byte_size() / len(sample), f"solve 26 -o {path}"
        ours, theirs = command(f"{HANOI} {work}", path), call(lambda: compress(sample))  # noqa: B023
        [our_time], [their_time] = fastest(ours), fastest(theirs, rounds=1)
        their_time *= scale
        baseline = f"the library {spelled(their_time)}"
        yield Result(f"`{work}`", spelled(our_time), baseline, their_time / our_time, target)
        yield sizes(path.stat().st_size, "the library", len(compress(sample)) * scale, growth)
        verify(digest_of(f"{suffix.replace('bz2', 'bz')}cat {path}") == expected, work)
    yield from xz_of_each_format()


def xz_of_each_format() -> Results:
    path = Path("out.xz")
    options = [f"-f {name}" for name in FORMATS if name not in ("htower", "parquet")]
    usual = command(f"{HANOI} solve 26 -o {path}", path)
    for option in *options, "--line {source}{target}":
        work = f"solve 26 {option} -o {path}"
        ours = command(f"{HANOI} {work}", path)
        our_time, usual_time = fastest(ours, usual, rounds=1)
        baseline = f"as `htower` {spelled(usual_time)}"
        ratio = our_time / usual_time
        yield Result(f"`{work}`", spelled(our_time), baseline, ratio, 3, at_most=True)


def parquet() -> Results:
    """Write 30 and 32 discs as Parquet, against pyarrow."""
    sample = numpy.asarray(solve(26), numpy.int32)
    names = "disc", "source", "target"
    schema = pyarrow.schema([pyarrow.field(name, "int32", nullable=False) for name in names])
    table = pyarrow.table([numpy.ascontiguousarray(column) for column in sample.T], schema=schema)
    path = Path("out.parquet")
    usual = call(lambda: pyarrow.parquet.write_table(table, "theirs.parquet"))
    [usual_time] = fastest(usual, rounds=2)
    pyarrow.parquet.write_table(table, "smallest.parquet", **PARQUET)
    for discs, target in (30, 20), (32, 40):
        work, scale = f"solve {discs} -o {path}", 2 ** (discs - 26)
        [our_time], their_time = fastest(command(f"{HANOI} {work}", path)), usual_time * scale
        baseline = f"pyarrow {spelled(their_time)}"
        yield Result(f"`{work}`", spelled(our_time), baseline, their_time / our_time, target)
        smallest = os.path.getsize("smallest.parquet") * scale
        yield sizes(path.stat().st_size, "pyarrow's smallest", smallest, 1)
        verify_groups(path, discs)


def verify_groups(path: Path, discs: int) -> None:
    """Compare every 33rd row group, and the last, with the moves that NumPy works out."""
    file = pyarrow.parquet.ParquetFile(path, page_checksum_verification=True)
    verify(file.metadata.num_rows == 2**discs - 1, "the rows")
    for group in *range(0, file.num_row_groups, 33), file.num_row_groups - 1:
        rows = numpy.stack(file.read_row_group(group).columns, axis=1)
        indexes = numpy.arange(len(rows)) + (group << 20)
        verify(numpy.array_equal(rows, vectorised.moves_at(discs, indexes)), f"row group {group}")


def numbered_gzip() -> Results:
    """Write numbered `csv` as `.gz`, against zlib."""
    work, path = "solve 23 -f csv --numbered -o out.gz", Path("out.gz")
    text = solve(23).text("csv", numbered=True).encode()
    theirs = call(lambda: zlib.compress(text))
    yield versus(f"`{work}`", command(f"{HANOI} {work}", path), "zlib", theirs, 1.7)
    lines = (f"{step},{d},{a},{b}\n" for step, (d, a, b) in enumerate(plain.generate(23), 1))
    expected = "step,disc,source,target\n" + "".join(lines)
    verify(zlib.decompress(path.read_bytes(), 31) == expected.encode(), work)
