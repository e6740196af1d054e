"""What a path's name asks for."""

import gzip
import os

import oracle
import pytest

from hanoi_c import Format, solve


@pytest.mark.parametrize(
    ("path", "name"),
    [("a.csv", "csv"), ("a.JSON", "json"), ("a.jsonl", "jsonl"), ("a.ndjson", "jsonl"),
     ("a.csv.tmp", "csv"), ("a.json.PART", "json"), ("a.csv.4711.tmp2", "csv"), ("a.tmp", "htower"),
     *((path, "htower") for path in ["a.csv.txt", "a.out", "a.dat", "a.log", "a.20", "a", "zip"])],
)  # fmt: skip
def test_the_suffix_chooses_the_format(path, name, folder):
    solve(3).write(path)
    assert (folder / path).read_text() == oracle.text(name, oracle.moves(3), 3)


def test_a_temporary_name_is_compressed_as_the_final_one_will_say(folder):
    solve(3).write("a.csv.gz.part")
    text = gzip.decompress((folder / "a.csv.gz.part").read_bytes()).decode()
    assert text == oracle.text("csv", oracle.moves(3), 3)


@pytest.mark.parametrize(
    ("opener", "name", "mode", "format"),
    [(open, "a.csv", "w", "csv"), (open, "a.jsonl.tmp", "wb", "jsonl"),
     (open, "a.xml", "w", "htower"), (open, "a.zip", "w", "htower"),
     (gzip.open, "a.csv.gz", "wt", "csv")],
)  # fmt: skip
def test_an_open_files_name_chooses_the_format(opener, name, mode, format, folder):
    with opener(name, mode) as file:
        solve(3).write(file)
    with opener(name, "rt") as file:
        assert file.read() == oracle.text(format, oracle.moves(3), 3)


def test_a_tsv_file_has_tabs_and_a_header(folder):
    solve(1).write("a.tsv")
    assert (folder / "a.tsv").read_bytes() == b"disc\tsource\ttarget\n1\t1\t3\n"


@pytest.mark.once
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
    with pytest.raises(ValueError, match="give a format"):
        solve(1).write("a.xml")
    solve(1).write("a.xml", Format("<disc>{disc}</disc>"))
    assert (folder / "a.xml").read_text() == "<disc>1</disc>"


@pytest.mark.once
@pytest.mark.parametrize(
    ("path", "format"),
    [("a.parquet", "csv"), ("a.csv", "parquet"), ("a.parquet.gz", None), ("a.zst", "parquet"),
     ("a.npy", "csv"), ("a.csv.gz", "npy"), ("a.npy", "parquet")],
)  # fmt: skip
def test_a_binary_format_and_its_suffix_go_together(path, format, folder):
    with pytest.raises(ValueError, match=r"is read as|own compression"):
        solve(3).write(path, format)
    assert not os.listdir()
