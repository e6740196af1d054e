"""Comparing a file with our own never changes the verdict that reading it gives."""

import gzip
import io

import numpy
import oracle
import pandas
import pytest
from hypothesis import given
from hypothesis import strategies as st
from samples import WORDS
from strategies import solutions

from hanoi_c import FORMATS, Format, check, check_file, check_text, shortest, solve
from hanoi_c._checker import binary_files, comparison
from hanoi_c._checker.source import files

TABLES = "csv", "tsv", "jsonl", "parquet"


class Pipe:
    def __init__(self, data):
        self.read = io.BytesIO(data).read


def lengths_read(patch):
    """Return a list that gets the length of each puzzle whose file goes to the reader."""
    lengths, read_bytes = [], comparison.read_bytes

    def watched(source, puzzle, options):
        lengths.append(puzzle.length)
        return read_bytes(source, puzzle, options)

    for module in comparison, binary_files:
        patch.setattr(module, "read_bytes", watched)
    return lengths


def outcome(data, moves, compares, chunk=300, **options):
    """Return a verdict's fields or the error, and whether the whole file went to the reader."""
    with pytest.MonkeyPatch.context() as patch:
        read = lengths_read(patch)
        patch.setattr(comparison, "_WORTH_COMPARING", 100 if compares else 2**999)
        patch.setattr(comparison, "_SAMPLE", 80)
        patch.setattr(comparison, "_WORTH_PACKING", dict.fromkeys(["gz", "xz", "bz2"], 0))
        patch.setattr(comparison, "_WORTH_ENCODING", range(2**30))
        patch.setattr(files, "CHUNK", chunk)
        try:
            return check_file(Pipe(data), moves, **options).as_dict(), moves.length in read
        except ValueError as error:
            return str(error), True


@pytest.mark.parametrize("compression", [None, "gz", "xz", "bz2", "zst"])
@pytest.mark.parametrize("named", [False, True])
@pytest.mark.parametrize(
    ("name", "numbered"), [*((name, False) for name in FORMATS), *((name, True) for name in TABLES)]
)
def test_a_right_file_is_not_read(name, numbered, named, compression):
    moves, compression = solve(9, 3, 2)[3:], None if name == "parquet" else compression
    data = b"".join(moves.chunks(name, numbered=numbered, compression=compression))
    options = {"format": name, "numbered": numbered} if named else {}
    verdict, _ = outcome(data, moves, False, **options)
    assert verdict["status"] == "optimal"
    assert outcome(data, moves, True, chunk=2000, **options) == (verdict, False)


@given(
    solutions(10),
    st.sampled_from(list(FORMATS)),
    st.data(),
)
def test_the_verdict_is_the_readers(moves, name, data):
    def pick(*choices):
        return data.draw(st.sampled_from(choices))

    moves = moves if moves.length >= 100 else solve(8)[pick(0, 7) :]
    labels = (
        pick(None, range(12)) if name == "npy" else pick(None, range(12), "ABCDEFGHIJKL", WORDS)
    )
    numbered = name in TABLES and pick(False, True)
    compression = None if name == "parquet" else pick(None, None, "gz", "xz", "bz2")

    def damaged(file):
        at = pick(len(file), len(file) - 1, 300, 600, data.draw(st.integers(0, len(file))))
        new = pick(b"", b"", b"2", b"\n", b"\xff", b"Killed\n", file)
        return file[:at] + new + file[at + pick(0, 0, 1, len(file)) :]

    file = b"".join(moves.chunks(name, labels=labels, numbered=numbered, compression=compression))
    file = damaged(file) if compression else pick(bytes, gzip.compress)(damaged(file))
    options = {
        "format": pick(None, name, "csv"),
        "labels": pick(labels, labels, None),
        "encoding": pick(None, None, None, "cp1252", "utf-16"),
    }
    options["numbered"] = options["format"] in (None, *TABLES) and pick(numbered, False, True)
    assert outcome(file, moves, True, **options)[0] == outcome(file, moves, False, **options)[0]


@pytest.mark.parametrize("name", ["a.txt", "a.csv.gz", "a.json.zst", "a.npy"])
def test_a_large_file_is_compared_at_the_real_thresholds(name, folder, monkeypatch):
    monkeypatch.setattr(comparison, "_WORTH_COMPARING", 1 << 15)
    monkeypatch.setattr(comparison, "_WORTH_PACKING", {"gz": 0})
    read, moves = lengths_read(monkeypatch), solve(24)
    moves[: 2**19].write(name)
    verdict = check_file(name, moves[: 2**19])
    assert (verdict.message, read) == ("Solved in 524,288 moves, the fewest possible.", [1024])


@pytest.mark.parametrize("name", TABLES)
@pytest.mark.parametrize("named", [False, True])
def test_numbered_demands_the_steps_of_the_slice(name, named):
    moves = solve(7)[4:]
    same_moves = shortest(moves.start, moves.goal)  # Its steps count from 1.

    def status(written, numbered):
        file = io.BytesIO(b"".join(written.chunks(name, numbered=numbered)))
        return check_file(file, moves, name if named else None, numbered=True).status

    assert status(moves, True) == "optimal"
    assert status(moves, False) == status(same_moves, True) == "malformed"


def test_numbered_demands_steps_in_text_and_objects():
    assert check_text("1. A -> C", 1, numbered=True)
    assert check_text(solve(3).text("jsonl", numbered=True), 3, "jsonl", numbered=True)
    assert check(pandas.read_csv(solve(8).open("csv", numbered=True)), 8, numbered=True)
    assert check_text("A -> C", 1, numbered=True).status == "malformed"
    for answer in oracle.moves(8), numpy.asarray(solve(8)), pandas.read_csv(solve(8).open("csv")):
        assert check(answer, 8, numbered=True).status == "malformed"
    with pytest.raises(ValueError, match="can be numbered"):
        check_text("1 3", 1, "pairs", numbered=True)


def test_a_searched_route_is_proved_shortest():
    route, tower = shortest([[2], [1], [], [], []]), solve(2, pegs=5)
    assert check(route, route).message.endswith("the fewest possible.")
    assert check(tower, tower).message.endswith("the fewest known.")


@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("judge", {"format": Format("{source} {target}\n", "80\n")}),
        ("csv", {"format": Format("{disc!s:.1},{source},{target}\n", "disc,source,target\n")}),
        ("csv", {"format": "tsv"}),
        ("csv", {"encoding": "cp1252"}),
    ],
)
def test_other_options_than_the_files_own_go_to_the_reader(name, options):
    data = solve(10).text(name).encode()
    assert outcome(data, solve(10), True, **options) == outcome(data, solve(10), False, **options)


@pytest.mark.parametrize("chunk", [300, 1023, 4092])
@pytest.mark.parametrize(
    ("damage", "status"),
    [
        (lambda data: data[:-4], "unfinished"),
        (lambda data: data[:3000], "unfinished"),
        (lambda data: data + b"3 1\n", "unfinished"),
        (lambda data: data + b"3", "malformed"),
        (lambda data: data[:3000] + b"9" + data[3001:], "illegal"),
        (lambda data: data[:-2] + b"1\n", "unfinished"),
    ],
)
def test_a_shorter_longer_or_changed_file_fails(damage, status, chunk):
    data = damage(solve(10).text("pairs").encode())
    verdict, _ = outcome(data, solve(10), True, chunk=chunk, format="pairs")
    assert verdict["status"] == status


def test_a_file_with_letters_is_compared_too():
    data = solve(9).text("sentence", labels="ABC").encode()
    verdict, was_read = outcome(data, solve(9), True)
    assert (verdict["status"], was_read) == ("optimal", False)


def test_an_older_pyarrow_reads_parquet_but_cannot_write_it(monkeypatch):
    data = b"".join(solve(9).chunks("parquet"))
    monkeypatch.setattr("pyarrow.__version__", "22.0.0")
    verdict, was_read = outcome(data, solve(9), True, chunk=2000)
    assert (verdict["status"], was_read) == ("optimal", True)
    with pytest.raises(ImportError, match=r"needs pyarrow 23 or later, not 22\.0\.0"):
        solve(9).chunks("parquet")
