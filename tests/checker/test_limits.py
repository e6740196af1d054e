"""However large a file is, or claims to be, reading it ends."""

import io
import itertools
import lzma
import tracemalloc
import zlib

import numpy
import pandas
import pyarrow
import pytest
from answers import summary

from hanoi_c import Format, check, check_file, check_text, solve
from hanoi_c._checker import limits
from hanoi_c._checker.source import files
from hanoi_c._compress import libraries

PATIENCE = 200_000


@pytest.fixture(autouse=True)
def less_patience(monkeypatch):
    monkeypatch.setattr(limits, "MOST_WASTED_BYTES", PATIENCE)
    monkeypatch.setattr(files, "CHUNK", 1 << 15)


class Endless:
    """A file that repeats a line for ever after its start, perhaps as gzip."""

    def __init__(self, start, line, compress=False):
        self.left, self.line, self.size = start, line, 0
        self.gzip = zlib.compressobj(0, wbits=31) if compress else None
        if self.gzip:
            self.left = self.gzip.compress(start)

    def read(self, size):
        while not self.left:
            more = self.line * 1000
            self.left = self.gzip.compress(more) if self.gzip else more
        data, self.left = self.left[:size], self.left[size:]
        self.size += len(data)
        assert self.size < 20 * PATIENCE
        return data


@pytest.mark.parametrize("line", [b"1 1\n", b"1 2\n2 1\n"])
@pytest.mark.parametrize("compress", [False, True])
def test_reading_stops_after_a_problem(line, compress):
    verdict = check_file(Endless(b"1 1\n", line, compress), 1)
    assert (verdict.reason, verdict.line) == ("same-peg", 1)


def test_a_later_list_replaces_the_problem_however_long_it_is():
    text = "1 1\n\nFinal answer:\n" + solve(17).text("pairs")
    assert len(text) > 2 * PATIENCE
    assert check_file(io.StringIO(text), 17).status == "optimal"


@pytest.mark.parametrize(
    "line", [b"\n", b"so\n", b"a\nb\n", b"# so\n", b"<think>\n", b"</think>", b"<answer></answer>"]
)
@pytest.mark.parametrize("start", [b"", b"1 3\n", b"1 1\n"])
def test_reading_stops_when_no_move_comes(start, line):
    verdict = check_file(Endless(start, line), 1)
    assert "hold no move" in verdict.message or (verdict.reason, start) == ("same-peg", b"1 1\n")
    assert verdict.status == ("illegal" if verdict.line else "malformed")


def test_the_answer_in_tags_may_be_longer_than_that():
    text = f"<answer>\n{solve(17).text('pairs')}</answer>\nDone."
    assert check_file(io.StringIO(text), 17).status == "optimal"


def test_too_long_after_the_last_line_of_a_format():
    assert "hold no move" in check_file(Endless(b"1 3\n", b"\n"), 1, "pairs").message


def test_xz_that_asks_for_much_memory_is_refused():
    data = bytearray(lzma.compress(b"1 3\n", preset=0))
    assert check_file(io.BytesIO(bytes(data) + b"\0" * 4 + lzma.compress(b"\n")), 1)
    data[16] = 36  # The block's dictionary becomes 1 GiB, and its header gets a new checksum.
    data[20:24] = zlib.crc32(data[12:20]).to_bytes(4, "little")
    with pytest.raises(ValueError, match="needs over 256 MiB"):
        check_file(io.BytesIO(data), 1)


def zstd_frame(window_bits, text):
    header = b"\x28\xb5\x2f\xfd\x00" + bytes([(window_bits - 10) << 3])
    return header + (len(text) << 3 | 1).to_bytes(3, "little") + text  # one raw block


def test_zstd_that_asks_for_much_memory_is_refused():
    assert check_file(io.BytesIO(zstd_frame(28, b"1 3\n")), 1)
    with pytest.raises(ValueError, match="needs over 256 MiB"):
        check_file(io.BytesIO(zstd_frame(29, b"1 3\n")), 1)


def test_zstd_that_begins_with_a_skippable_frame():
    skippable = b"\x50\x2a\x4d\x18\x04\x00\x00\x00note"
    assert check_file(io.BytesIO(skippable + libraries.library("zst").compress(b"1 3\n")), 1)


def test_the_command_ends_on_a_program_in_an_endless_loop(shell):
    done = shell("yes $'1 2\\n2 1' | HANOI_C_BACKEND=c hanoi-c check 3 -f pairs")
    assert done.returncode == 1
    assert b"100,000,000 moves" in done.stdout
    assert done.stdout.startswith(b"Line 100,000,008")


def endless_batches():
    batch = pyarrow.record_batch({"source": [1, 2] * 100, "target": [2, 1] * 100})
    return pyarrow.RecordBatchReader.from_batches(batch.schema, itertools.repeat(batch))


BACK_AND_FORTH = [(1, 2), (2, 1)]
TOO_LONG = {
    "file": lambda: check_file(Endless(b"", b"1 2\n2 1\n"), 3),
    "named format": lambda: check_file(Endless(b"", b"1 2\n2 1\n"), 3, "pairs"),
    "brackets": lambda: check_file(Endless(b"[", b"[1, 2], [2, 1], "), 3),
    "text": lambda: check_text("1 2\n2 1\n" * 600, 3),
    "function": lambda: check_text("12\n21\n" * 600, 3, Format(lambda m: f"{m[1]}{m[2]}\n")),
    "tuples": lambda: check(itertools.cycle(BACK_AND_FORTH), 3),
    "strings": lambda: check(itertools.cycle(["A->B", "B->A"]), 3),
    "array": lambda: check(numpy.array(BACK_AND_FORTH * 600), 3),
    "frame": lambda: check(pandas.DataFrame(BACK_AND_FORTH * 600, columns=["from", "to"]), 3),
    "arrow": lambda: check(endless_batches(), 3),
}


@pytest.mark.parametrize("way", TOO_LONG)
def test_reading_stops_after_too_many_moves(way, monkeypatch):
    monkeypatch.setattr(limits, "MOST_EXTRA_MOVES", 1000)
    verdict = TOO_LONG[way]()
    assert (verdict.status, verdict.moves_made) == ("malformed", 1007)
    assert "1,000 moves" in verdict.message


def test_an_answer_may_reach_that_limit(monkeypatch):
    monkeypatch.setattr(limits, "MOST_EXTRA_MOVES", 1000)
    assert check([*BACK_AND_FORTH * 500, (1, 3)], 1).status == "solved"


@pytest.mark.parametrize(("lists", "moves"), [(50, 10**8), (10**5, 1000)])
def test_reading_stops_after_too_many_lists(lists, moves, monkeypatch):
    monkeypatch.setattr(limits, "MOST_LISTS", lists)
    monkeypatch.setattr(limits, "MOST_EXTRA_MOVES", moves)
    verdict = check_file(Endless(b"", b"Final answer:\n1 2\n2 3\n"), 1)
    assert (verdict.status, "lists" in verdict.message) == ("malformed", True)


def test_an_endless_answer_ends_at_its_first_problem():
    assert summary(check(solve(64), 2)) == ("illegal", "no-such-disc", 3)


def test_large_headers_do_not_stay_in_memory():
    def answer(number):
        return ",".join(["from,to", *(f"{'x' * 100}{number}-{i}" for i in range(1000))]) + "\nA,C\n"

    assert check_text(answer(0), 1)
    tracemalloc.start()
    try:
        assert all(check_text(answer(number), 1) for number in range(1, 20))
        kept, _ = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert kept < 2 * len(answer(0))
