"""What a path's name asks for."""

import os

import oracle
import pytest

from hanoi_c import Format, solve


@pytest.mark.parametrize(
    ("path", "name"),
    [("a.csv", "csv"), ("a.JSON", "json"), ("a.jsonl", "jsonl"), ("a.ndjson", "jsonl"),
     *((path, "htower") for path in ["a.csv.txt", "a.out", "a.dat", "a.log", "a.20", "a", "zip"])],
)  # fmt: skip
def test_the_suffix_chooses_the_format(path, name, folder):
    solve(3).write(path)
    assert (folder / path).read_text() == oracle.text(name, oracle.moves(3), 3)


def test_tsv(folder):
    solve(1).write("a.tsv")
    assert (folder / "a.tsv").read_bytes() == b"disc\tsource\ttarget\n1\t1\t3\n"


@pytest.mark.parametrize("format", [None, "csv", Format("{disc}")])
@pytest.mark.parametrize(
    "suffix",
    [".zip", ".npz", ".xlsx", ".svg", ".PNG", ".csv.lz4", ".csv.zstd", ".tar.gz", ".csv.gz.xz"],
)
def test_the_name_of_another_kind_of_file_is_refused(suffix, format, folder):
    with pytest.raises(ValueError, match=r"\.csv, .*\.zst"):
        solve(3).write(f"a{suffix}", format)
    with pytest.raises(ValueError, match=r"\.csv, .*\.zst"):
        solve(3).write_parts(f"a{{part}}{suffix}", 2, format)
    assert not os.listdir()


def test_markup_needs_a_format_of_ones_own(folder):
    with pytest.raises(ValueError, match="give your own"):
        solve(1).write("a.xml")
    solve(1).write("a.xml", Format("<disc>{disc}</disc>"))
    assert (folder / "a.xml").read_text() == "<disc>1</disc>"


@pytest.mark.parametrize(
    ("path", "format"),
    [("a.parquet", "csv"), ("a.csv", "parquet"), ("a.parquet.gz", None), ("a.zst", "parquet"),
     ("a.npy", "csv"), ("a.csv.gz", "npy"), ("a.npy", "parquet")],
)  # fmt: skip
def test_a_binary_format_and_its_suffix_go_together(path, format, folder):
    with pytest.raises(ValueError, match=r"is read as|compressed within"):
        solve(3).write(path, format)
    assert not os.listdir()
