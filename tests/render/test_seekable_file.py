"""The output from any byte on: `open`, and `--skip-bytes`."""

import io
import os
import shutil
import tarfile

import oracle
import pandas
import pytest
from hypothesis import given
from hypothesis import strategies as st
from samples import BYTES, MOVES, TEXT, WORDS
from strategies import solutions

from hanoi_c import Format, State, _memory, shortest, solve
from hanoi_c._render import rendering

FORMATS = [
    *oracle.TEXT_FORMATS,
    Format("{step:>3}:{source}{target}", "{count}<", ">", ", "),
    Format(lambda move: "é" * (move.disc % 3), footer="."),
    Format(lambda move: "x" * 100 * (move.disc > 5)),
]
ACTIONS = st.one_of(
    st.tuples(st.just("seek"), st.integers(0, 3000), st.sampled_from([0, 1])),
    st.tuples(st.just("seek"), st.integers(0, 50), st.just(2)),
    st.tuples(st.sampled_from(["read", "readline"]), st.integers(-1, 500)),
    st.tuples(st.just("tell")),
)


@given(
    solutions(8),
    st.sampled_from(FORMATS),
    st.sampled_from([None, WORDS]),
    st.integers(1, 400),
    st.lists(ACTIONS, min_size=5),
)
def test_it_behaves_as_the_bytes_in_a_file(moves, format, labels, block, actions):
    if isinstance(format, str):
        expected = io.BytesIO(oracle.text(format, moves, moves.discs, labels).encode())
    else:
        expected = io.BytesIO(moves.text(format, labels=labels).encode())
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(rendering, "BLOCK", block)
        file = moves.open(format, labels=labels)
        for name, *arguments in actions:
            assert getattr(file, name)(*arguments) == getattr(expected, name)(*arguments)


@pytest.mark.parametrize("format", ["npy", "korean", *FORMATS[-3:]])
def test_a_read_at_any_offset_gives_the_right_bytes(format):
    moves = solve(12)[900:1100]
    data, file = b"".join(moves.chunks(format)), moves.open(format)
    for offset in reversed(range(len(data) + 2)):
        file.seek(offset)
        room = bytearray(3)
        assert room[: file.readinto(room)] == data[offset : offset + 3]


@pytest.mark.parametrize("labels", [None, WORDS])
@pytest.mark.parametrize("numbered", [False, True])
@pytest.mark.parametrize(
    "moves",
    [
        solve(64),
        solve(300, 2, 1),
        solve(900, pegs=4),
        shortest(State.from_pegs([1, 2, 3] * 30), State.from_pegs([3, 3, 1] * 30)),
    ],
)
def test_reads_are_right_far_into_a_file_that_could_never_exist(moves, labels, numbered):
    options = {"labels": labels, "numbered": numbered}
    file = moves.open("jsonl", **options)
    for k in moves.length // 7, moves.length // 2, moves.length - 3:
        lines = moves[k : k + 3].text("jsonl", **options).encode()
        offset = moves[:k].byte_size("jsonl", **options) + 5
        assert (file.seek(offset), file.read(len(lines) - 5)) == (offset, lines[5:])
    assert (file.read(), file.tell()) == (b"", moves.byte_size("jsonl", **options))


def test_libraries_accept_it_as_a_file(folder):
    frame = pandas.read_csv(MOVES.open("csv", numbered=True), index_col="step")
    assert list(frame.index) == list(range(1, 2**14))
    assert list(frame.itertuples(index=False)) == oracle.moves(14)
    with tarfile.open("a.tar", "w") as archive:
        member = tarfile.TarInfo("moves")
        member.size = MOVES.byte_size()
        archive.addfile(member, MOVES.open())
    with tarfile.open("a.tar") as archive:
        assert archive.extractfile("moves").read() == BYTES
    shutil.copyfileobj(MOVES.open(), copy := io.BytesIO())
    assert copy.getvalue() == BYTES
    assert list(io.TextIOWrapper(MOVES.open(), "utf-8")) == TEXT.splitlines(keepends=True)


def test_impossible_reads_and_seeks_are_refused():
    with solve(64).open() as file:
        assert (file.readable(), file.seekable(), file.writable()) == (True, True, False)
        with pytest.raises(MemoryError):
            file.read()
        with pytest.raises(OSError, match="before the start"):
            file.seek(-1)
        with pytest.raises(io.UnsupportedOperation):
            file.write(b"x")
        assert file.read(4) == b"Disc"
    with pytest.raises(ValueError, match="closed"):
        file.read(1)


def test_a_failed_readinto_reads_nothing():
    with MOVES.open() as file:
        with pytest.raises(TypeError, match="writable"):
            file.readinto(b"12345")
        assert file.read(4) == b"Disc"


def test_read1_reads_at_most_its_size():
    with MOVES.open() as file:
        assert [file.read1(4), file.read1(0), file.read1(2)] == [b"Disc", b"", b" 1"]


def test_a_line_larger_than_the_memory_is_refused(monkeypatch):
    monkeypatch.setattr(_memory, "SMALL", 0)
    monkeypatch.setattr(_memory, "total", lambda: 10**6)
    with solve(20).open("json") as file, pytest.raises(MemoryError, match="that line"):
        file.readline()


@pytest.mark.parametrize("discs", [10, 100, 1000])
def test_a_disc_with_more_digits_makes_a_longer_line(discs):
    moves = solve(discs)[2 ** (discs - 1) - 1 :][:1]
    size = len(f"{discs} 1 3")
    stream = moves._stream(Format("{disc} {source} {target}"))
    assert (stream.exceeds(size - 1), stream.exceeds(size)) == (size, 0)


def test_sizes_count_the_digits_of_each_disc():
    assert (MOVES.byte_size(), MOVES.open().seek(0, os.SEEK_END)) == (len(BYTES), len(BYTES))


def test_an_error_in_a_read_is_not_the_end_of_the_file():
    errors = [KeyboardInterrupt]

    def line(move):
        if move.disc == 20 and errors:
            raise errors.pop()
        return "x"

    file = solve(20).open(Format(line))
    with pytest.raises(KeyboardInterrupt):
        file.read(2**20)
    assert file.tell() + len(file.read(2**20)) == 2**20 - 1


@pytest.mark.parametrize("options", ["", "-f npy", "-f korean", "-f csv --numbered", "-f json"])
def test_skip_bytes_finishes_a_run(options, shell):
    solve = f"hanoi-c solve 12 --skip 7 {options}"
    result = shell(
        f"set -e; {solve} > whole; for n in 0 5 10001 $(wc -c < whole); do head -c $n whole > f;"
        f"{solve} --skip-bytes $(wc -c < f) >> f; cmp f whole; done"
    )
    assert (result.returncode, result.stdout, result.stderr) == (0, b"", b"")
    assert os.path.getsize("whole") > 10_001
