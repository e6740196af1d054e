"""Files that the caller opened, real or not."""

import codecs
import gzip
import io
import os
import sys
import tempfile

import fsspec
import oracle
import pytest
from samples import BYTES, MOVES, TEXT

from hanoi_c import solve


@pytest.mark.parametrize(("mode", "buffering"), [("wb", -1), ("wb", 0), ("ab", -1), ("w+b", -1)])
def test_output_stays_in_order_with_the_callers_writes(mode, buffering, folder, system):
    with open("a", mode, buffering) as file:
        file.write(b"before")
        MOVES.write(file)
        assert file.tell() == 6 + len(BYTES)
        file.write(b"after")
    assert (folder / "a").read_bytes() == b"before" + BYTES + b"after"


def test_writing_starts_where_reading_stopped(folder):
    (folder / "a").write_bytes(b"0123456789")
    with open("a", "r+b") as file:
        file.read(2)
        solve(1).write(file, "pairs")
        assert file.read(1) == b"6"
        file.seek(0)
        assert file.read() == b"011 3\n6789"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "cp949"])
def test_a_text_file_applies_its_encoding_and_newlines(encoding, folder):
    with open("a", "w", encoding=encoding, newline="\r\n") as file:
        file.write("<")
        size = MOVES.write(file, "korean")
        file.write(">")
    text = oracle.text("korean", oracle.moves(14), 14)
    assert size == len(text.encode())
    assert (folder / "a").read_bytes() == f"<{text}>".replace("\n", "\r\n").encode(encoding)


def test_a_misleading_fileno_or_mode_does_not_spoil_the_output(folder):
    for mode in "wb", "wt":
        with gzip.open("a.gz", mode, **({"newline": ""} if mode == "wt" else {})) as file:
            MOVES.write(file)
        assert gzip.decompress((folder / "a.gz").read_bytes()) == BYTES
    with open("b", "wb") as file:
        MOVES.write(codecs.getwriter("utf-16")(file))
    assert (folder / "b").read_bytes().decode("utf-16") == TEXT
    with tempfile.SpooledTemporaryFile(mode="w+") as file:
        MOVES.write(file)
        file.seek(0)
        assert file.read() == TEXT


def test_files_in_memory_and_from_fsspec_get_the_output(folder):
    binary, text = io.BytesIO(), io.StringIO()
    assert MOVES.write(binary) == MOVES.write(text) == len(BYTES)
    assert (binary.getvalue(), text.getvalue()) == (BYTES, TEXT)
    for url in "memory://moves", str(folder / "local"):
        with fsspec.open(url, "wb") as file:
            file.write(b"<")
            MOVES.write(file)
        with fsspec.open(url) as file:
            assert file.read() == b"<" + BYTES


def test_a_write_method_may_take_little_or_return_nothing():
    class Little(io.RawIOBase):
        def write(self, data):
            taken.append(bytes(data[:1000]))
            return len(taken[-1])

    class Mute:
        def write(self, data):
            taken.append(bytes(data))

    for file in Little(), Mute():
        taken = []
        MOVES.write(file)
        assert b"".join(taken) == BYTES


@pytest.mark.once
def test_bad_destinations_are_refused():
    with pytest.raises(TypeError, match="path or an open file"):
        MOVES.write(1)
    with pytest.raises(ValueError, match="binary mode"):
        MOVES.write(io.StringIO(), "npy")


def test_a_slow_reader_gets_the_pages_as_they_were(shell, folder):
    (folder / "go.py").write_text(
        "import sys, hanoi_c\n"
        "hanoi_c.solve(21).write(sys.stdout.buffer)\n"
        "junk = [b'x' * 100_000 for _ in range(500)]\n"
        "hanoi_c.solve(21, 3, 2).write(sys.stdout.buffer, 'korean')\n"
        "junk = [b'y' * 3_000_000 for _ in range(20)]\n"
    )
    solve(21).write("first")
    solve(21, 3, 2).write("second", "korean")
    size = os.path.getsize("first") - 500_000
    reader = f"(sleep 0.3; dd bs=1M count={size} iflag=count_bytes status=none; sleep 0.3; cat)"
    if sys.platform != "linux":
        reader = "(sleep 1; cat)"
    assert shell(f"python go.py | {reader} | cmp - <(cat first second)").returncode == 0
    assert shell("hanoi-c solve 21 | (sleep 1; cat) | cmp - first").returncode == 0


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("kind", ["coroutine", "awaitable", "text"])
def test_a_file_that_must_be_awaited_is_refused(kind):
    class Promise:
        def __await__(self):
            yield

    class File:
        async def later(self, data):
            pass

        def write(self, data):
            if kind == "text" and isinstance(data, bytes):
                raise TypeError
            return Promise() if kind == "awaitable" else self.later(data)

    with pytest.raises(TypeError, match="await"):
        solve(10).write(File())
