import bz2
import codecs
import gzip
import io
import lzma
import os
import stat
import sys
import tempfile
import zlib
from types import SimpleNamespace

import fsspec
import oracle
import pandas
import pytest
from hypothesis import given
from hypothesis import strategies as st
from strategies import solutions

from hanoi_c import Format, solve
from hanoi_c._files import linux, progress
from hanoi_c._render import compression, gzipping

MOVES = solve(14)
TEXT = oracle.text("htower", oracle.moves(14), 14)
BYTES = TEXT.encode()
posix = pytest.mark.skipif(os.name != "posix", reason="POSIX files")


@pytest.fixture(params=["native", "portable"])
def system(request, monkeypatch):
    if request.param == "portable":
        monkeypatch.setattr(linux, "AVAILABLE", False)
        monkeypatch.delattr(os, "writev", raising=False)


@pytest.mark.parametrize("name", ["a.txt", "x" * 255, "원반 moves"])
def test_to_a_path(name, folder, system):
    for path in name, folder / name, os.fsencode(name):
        assert MOVES.write(path) == len(BYTES)
        assert (os.listdir(), (folder / name).read_bytes()) == ([name], BYTES)


@pytest.mark.parametrize(
    ("path", "name"),
    [("a.csv", "csv"), ("a.JSON", "json"), ("a.jsonl", "jsonl"), ("a.csv.txt", "htower")],
)
def test_the_suffix_chooses_the_format(path, name, folder):
    solve(3).write(path)
    assert (folder / path).read_text() == oracle.text(name, oracle.moves(3), 3)


@pytest.mark.parametrize(
    ("suffix", "decompress"),
    [
        (".gz", lambda data: zlib.decompress(data, 31)),
        (".xz", lambda data: lzma.LZMADecompressor().decompress(data)),
        (".bz2", lambda data: bz2.BZ2Decompressor().decompress(data)),
        (".zst", lambda data: compression.library(".zst").ZstdDecompressor().decompress(data)),
    ],
)
@pytest.mark.parametrize("discs", [0, 16])
def test_compression_is_one_stream(suffix, decompress, discs, folder):
    expected = oracle.text("pairs", oracle.moves(discs), discs).encode()
    assert solve(discs).write(f"a{suffix}", "pairs") == len(expected)
    assert (folder / f"a{suffix}").stat().st_size > 0
    assert decompress((folder / f"a{suffix}").read_bytes()) == expected


@given(
    solutions(11),
    st.sampled_from(["htower", "json", "npy", Format("{step}\n")]),
    st.integers(1, 3000),
)
def test_gzip_with_any_size_of_block(folder, moves, format, size):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(gzipping, "_BLOCK", size)
        moves.write("a.gz", format)
        stream = gzipping.Gzip(moves._render(format, None))
        data = (folder / "a.gz").read_bytes()
        assert not stream.exceeds(len(data))
        if isinstance(format, str) and 150 < len(data) < moves.byte_size(format):
            assert stream.exceeds(len(data) - 150)
    assert zlib.decompress(data, 31) == b"".join(moves.chunks(format))


@pytest.mark.parametrize("line", ["{step} {source} {target}\n", "{step:>30}: disc {disc}\n"])
def test_the_size_of_a_numbered_gz_is_foreseen(line, folder):
    solve(19).write("a.gz", Format(line))
    stream, size = gzipping.Gzip(solve(19)._render(Format(line), None)), os.path.getsize("a.gz")
    assert stream.exceeds(size // 2)
    assert not stream.exceeds(size)


def test_gzip_and_pandas_read_a_large_gz(shell):
    solve(20).write("a.csv.gz")
    assert pandas.read_csv("a.csv.gz").disc.value_counts().to_dict() == {
        disc: 2 ** (20 - disc) for disc in range(1, 21)
    }
    assert shell("gzip -t a.csv.gz").returncode == 0


def test_a_missing_compressor_says_what_to_install(folder, monkeypatch):
    monkeypatch.setitem(compression.COMPRESSIONS, ".zst", "backports.zstd")
    monkeypatch.setitem(sys.modules, "backports.zstd", None)
    with pytest.raises(ImportError, match=r"hanoi-c\[zstd\]"):
        MOVES.write("a.zst")
    assert not os.listdir()


@pytest.mark.parametrize(("mode", "buffering"), [("wb", -1), ("wb", 0), ("ab", -1), ("w+b", -1)])
def test_in_order_with_the_callers_writes(mode, buffering, folder, system):
    with open("a", mode, buffering) as file:
        file.write(b"before")
        MOVES.write(file)
        assert file.tell() == 6 + len(BYTES)
        file.write(b"after")
    assert (folder / "a").read_bytes() == b"before" + BYTES + b"after"


def test_into_the_middle_of_a_file_that_was_read(folder):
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


def test_files_whose_fileno_or_mode_misleads(folder):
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


def test_files_in_memory_and_fsspec(folder):
    binary, text = io.BytesIO(), io.StringIO()
    assert MOVES.write(binary) == MOVES.write(text) == len(BYTES)
    assert (binary.getvalue(), text.getvalue()) == (BYTES, TEXT)
    for url in "memory://moves", str(folder / "local"):
        with fsspec.open(url, "wb") as file:
            file.write(b"<")
            MOVES.write(file)
        with fsspec.open(url) as file:
            assert file.read() == b"<" + BYTES


def test_a_raw_file_that_takes_little_and_an_object_that_returns_nothing():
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


def test_bad_destinations(folder):
    with pytest.raises(TypeError, match="path or an open file"):
        MOVES.write(1)
    with pytest.raises(ValueError, match="binary mode"):
        MOVES.write(io.StringIO(), "npy")
    for path in "missing/a", "", ".", "new/", "x" * 300:
        with pytest.raises(OSError, match=r"rror|rrno") as caught:
            MOVES.write(path)
        assert caught.value.filename == path
    assert not os.listdir()


@posix
def test_modes(folder, system):
    umask = os.umask(0o027)
    try:
        MOVES.write("a")
    finally:
        os.umask(umask)
    assert stat.S_IMODE(os.stat("a").st_mode) == 0o640
    os.chmod("a", 0o705)
    owner = (123, 456) if os.geteuid() == 0 else (os.geteuid(), os.getegid())
    os.chown("a", *owner)
    solve(1).write("a")
    status = os.stat("a")
    assert (stat.S_IMODE(status.st_mode), status.st_uid, status.st_gid) == (0o705, *owner)


def test_extended_attributes_stay(folder):
    (folder / "a").touch()
    try:
        os.setxattr("a", "user.origin", b"class")
    except (AttributeError, OSError):
        pytest.skip("no extended attributes here")
    MOVES.write("a")
    assert os.getxattr("a", "user.origin") == b"class"


@posix
def test_a_links_target_is_replaced(folder, system):
    os.mkdir("in")
    os.symlink("../real", "in/link")
    os.symlink("in/link", "link")
    for moves in solve(1), MOVES:  # dangling at first
        moves.write("link")
        assert (folder / "real").read_text() == moves.text()
    assert os.readlink("link") == "in/link"
    os.symlink("loop", "loop")
    with pytest.raises(OSError, match="symbolic links"):
        MOVES.write("loop")


@pytest.mark.parametrize("path", ["/dev/stdout", "/dev/fd/1", "link"])
def test_a_descriptor_path_keeps_the_log(path, shell, folder):
    shell(f"ln -s /dev/stdout link; echo old > log; hanoi-c solve 1 -f pairs -o {path} >> log")
    assert (folder / "log").read_text() == "old\n1 3\n"


def test_standard_output_keeps_its_order(shell):
    code = "import hanoi_c; print('a'); hanoi_c.solve(1).write('/dev/stdout', 'pairs'); print('b')"
    assert shell(f'env -u PYTHONUNBUFFERED python -c "{code}"').stdout == b"a\n1 3\nb\n"


def test_a_fifo_is_written_in_place(shell):
    assert shell("mkfifo f; hanoi-c solve 14 -o f & cat f; wait").stdout == BYTES
    assert stat.S_ISFIFO(os.stat("f").st_mode)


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


def test_the_progress_bar_comes_only_when_due(folder, capsys, monkeypatch):
    solve(18).write("a", progress=True)
    assert capsys.readouterr().err == ""
    monkeypatch.setattr(progress, "DELAY", 0)
    solve(18).write("b", progress=True)
    assert "B/s" in capsys.readouterr().err
    assert (folder / "a").read_bytes() == (folder / "b").read_bytes()


def test_a_function_that_skips_the_smallest_discs_gets_small_blocks():
    chunks = solve(20).chunks(Format(lambda move: "x" * 300 * (move.disc > 2)))
    assert max(map(len, chunks)) <= 256 << 10


def test_a_functions_own_error_names_its_own_file(folder):
    format = Format(lambda move: (folder / "missing").read_text() if move.disc == 20 else "")
    with pytest.raises(FileNotFoundError, match="missing"):
        solve(20).write("a.zst", format)


def test_a_thread_finishes_its_write_after_the_main_one(shell, folder):
    (folder / "go.py").write_text(
        "import threading, hanoi_c\n"
        "hanoi_c._render.rendering._WORTH_A_THREAD = 0\n"
        "def work():\n"
        "    threading.main_thread().join()\n"
        "    hanoi_c.solve(19).write('a', hanoi_c.Format('{step} '))\n"
        "threading.Thread(target=work).start()\n"
    )
    assert shell("python go.py").stderr == b""
    assert (folder / "a").read_text().split() == [str(step) for step in range(1, 2**19)]


def test_free_space_is_checked_for_a_temporary_file_and_without_statvfs(folder, monkeypatch):
    with tempfile.NamedTemporaryFile() as file, pytest.raises(OSError, match="but only"):
        solve(60).write(file if hasattr(os, "statvfs") else "a")
    monkeypatch.delattr(os, "statvfs", raising=False)
    monkeypatch.setattr("shutil.disk_usage", lambda path: SimpleNamespace(free=10))
    with pytest.raises(OSError, match="but only 10 bytes"):
        MOVES.write("a")
