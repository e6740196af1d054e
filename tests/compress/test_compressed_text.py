"""Compressed output is one valid stream, and its size is foreseen."""

import bz2
import contextlib
import errno
import io
import lzma
import os
import random
import socket
import subprocess
import sys
import zlib
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import oracle
import pandas
import pytest
from hypothesis import given
from hypothesis import strategies as st
from samples import BYTES, MOVES
from strategies import solutions

from hanoi_c import Format, solve
from hanoi_c._compress import bzip2, gzip, libraries, repeating, xz
from hanoi_c._files import space
from hanoi_c.formats import resolve

CONTAINERS = {"gz": gzip.Gzip, "xz": xz.Xz, "bz2": bzip2.Bzip2}
COMMANDS = {"gz": "gzip", "xz": "xz", "bz2": "bzip2"}
EACH = pytest.mark.parametrize("compression", ["gz", "zst", "xz", "bz2"])
REPEATING = pytest.mark.parametrize("compression", CONTAINERS)


def decompressed(data, compression):
    """Read one stream, which must be all that there is."""
    reader = {
        "gz": lambda: zlib.decompressobj(31),
        "xz": lzma.LZMADecompressor,
        "bz2": bz2.BZ2Decompressor,
        "zst": lambda: libraries.library("zst").ZstdDecompressor(),
    }[compression]()
    text = reader.decompress(data)
    assert (reader.eof, reader.unused_data) == (True, b"")
    return text


@EACH
@pytest.mark.parametrize("discs", [0, 16])
def test_compression_is_one_stream(compression, discs, folder):
    expected = oracle.text("pairs", oracle.moves(discs), discs).encode()
    assert solve(discs).write(f"a.{compression}", "pairs") == len(expected)
    assert decompressed((folder / f"a.{compression}").read_bytes(), compression) == expected


def test_zstd_notices_a_flipped_bit(folder):
    solve(9).write("a.zst")
    data, zstd = (folder / "a.zst").read_bytes(), libraries.library("zst")
    readings = set()
    for bit in range(8 * len(data)):
        flipped = bytearray(data)
        flipped[bit // 8] ^= 1 << (bit % 8)
        with contextlib.suppress(zstd.ZstdError):
            readings.add(zstd.decompress(flipped))
    assert readings <= {zstd.decompress(data)}  # Some bits, as of the window's size, are harmless.


GAPS = Format(lambda move: "x" * (move.disc * move.source % 3), "<")


def size_in_zstd_header(moves, format):
    start = next(moves.chunks(format, compression="zst"))
    return libraries.library("zst").get_frame_info(start).decompressed_size


@given(solutions(9), st.sampled_from(["htower", "npy", Format("{step}"), GAPS]))
def test_zstd_has_its_size_in_the_header(moves, format):
    assert size_in_zstd_header(moves, format) == len(b"".join(moves.chunks(format)))


def test_zstd_has_no_size_only_if_that_is_too_large_or_slow_to_compute():
    assert size_in_zstd_header(solve(70)[: 2**64 - 3], Format("x")) == 2**64 - 3
    assert size_in_zstd_header(solve(60), GAPS) == solve(60).byte_size(GAPS)
    assert size_in_zstd_header(solve(70)[: 2**64 - 2], Format("x")) is None
    assert size_in_zstd_header(solve(100_000), "pairs") is None
    assert size_in_zstd_header(solve(20_000, pegs=6), GAPS) is None


@REPEATING
@given(
    solutions(9),
    st.sampled_from(["htower", "json", "npy", GAPS]),
    st.integers(1, 3000),
    st.integers(1, 3),
    st.sampled_from([2, 1000]),
)
def test_the_text_and_its_predicted_size_are_right_for_any_block_size(
    compression, moves, format, size, run, notes
):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(CONTAINERS[compression], "block_size", size)
        patch.setattr(repeating, "RUN_BITS", run)
        patch.setattr(xz, "_MOST_NOTES", notes)
        patch.setattr(xz, "_USUAL", xz._USUAL | {"dict_size": 4096})  # It is quicker to set up.
        stream = moves._stream(resolve(format), compression)
        foreseen, data = stream.size(), b"".join(stream.pieces())
        assert foreseen == len(data) == stream.exceeds(len(data) - 1)
        assert not stream.exceeds(len(data))
    assert decompressed(data, compression) == b"".join(moves.chunks(format))


@REPEATING
@pytest.mark.parametrize(
    "moves", [solve(40)[3**20 : 3**20 + 2**22], solve(130, pegs=4), solve(2000, pegs=30)[7:]]
)
def test_the_standard_decompressors_accept_the_output(compression, moves, shell, monkeypatch):
    monkeypatch.setattr(CONTAINERS[compression], "block_size", 100_000)
    moves.write("plain", "csv")
    moves.write(f"a.csv.{compression}")
    result = shell(
        f"set -o pipefail; {COMMANDS[compression]} -dc a.csv.{compression} | cmp - plain"
    )
    if result.returncode == 127 or b"not found" in result.stderr:
        pytest.skip(f"needs {COMMANDS[compression]}")
    assert (result.returncode, result.stderr) == (0, b"")


@pytest.mark.parametrize("units", [["ab", "cd", "ef"], ["aaaa", "bbbb", "cccc"]])
def test_a_line_can_be_longer_than_a_block_of_bzip2(units):
    """The library makes each run of four a byte longer, and counts that against its block."""
    chance, line = random.Random(0), [0]
    while len(line) * len(units[0]) < 1_450_000:
        line.append((line[-1] + chance.randint(1, 2)) % 3)
    line = "".join(units[i] for i in line)
    data = b"".join(solve(1).chunks(Format(lambda move: line), compression="bz2"))
    assert decompressed(data, "bz2") == line.encode()


def test_gzip_gives_its_size_modulo_four_gibibytes():
    for discs, size in (29, 2**31 + 2**30 - 6), (30, 2**31 - 6):  # Lines have six bytes.
        *_, last = solve(discs).chunks(Format("{source} > {target}\n"), compression="gz")
        assert last[-4:] == size.to_bytes(4, "little")


@REPEATING
def test_the_refusal_is_exact(compression, folder, monkeypatch):
    monkeypatch.setattr(CONTAINERS[compression], "block_size", 20_000)
    solve(22).write(f"a.{compression}")
    size = os.path.getsize(f"a.{compression}")
    monkeypatch.setattr(space, "free", lambda file: size)
    solve(22).write(f"b.{compression}")
    monkeypatch.setattr(space, "free", lambda file: size - 1)
    with pytest.raises(OSError, match="more than", check=lambda error: error.errno == errno.ENOSPC):
        solve(22).write(f"c.{compression}")


@EACH
@pytest.mark.parametrize("format", ["htower", Format("{step}\n")])
def test_any_destination_gets_what_a_path_gets(compression, format, folder):
    size = MOVES.write(f"a.{compression}", format, compression=compression)
    expected = (folder / f"a.{compression}").read_bytes()
    assert decompressed(expected, compression) == MOVES.text(format).encode()
    assert b"".join(MOVES.chunks(format, compression=compression)) == expected
    with open("b", "wb") as file, io.BytesIO() as memory:
        for destination in file, memory, "c":
            assert MOVES.write(destination, format, compression=compression) == size
        assert memory.getvalue() == expected
    assert (folder / "b").read_bytes() == (folder / "c").read_bytes() == expected


@pytest.mark.parametrize("timeout", [None, 0, 30])
def test_a_socket_takes_plain_and_compressed_output(timeout):
    ours, theirs = socket.socketpair()
    ours.settimeout(timeout)
    with theirs, theirs.makefile("rb") as reader, ThreadPoolExecutor(1) as pool:
        received = pool.submit(reader.read)
        with ours:
            MOVES.write(ours)
            MOVES.write(ours, compression="gz")
        assert received.result()[: len(BYTES)] == BYTES
        assert decompressed(received.result()[len(BYTES) :], "gz") == BYTES


@pytest.mark.once
@pytest.mark.parametrize(
    ("destination", "options", "message"),
    [
        ("a.xz", {}, "a .xz file is not compressed as gz"),
        ("a.csv", {}, "end its name in .gz"),
        ("a.txt.tmp", {}, "end its name in .gz"),
        ("a", {"format": "parquet"}, "own compression"),
        ("a", {"compression": "zip"}, "no compression 'zip'"),
        (io.StringIO(), {}, "binary mode"),
    ],
)
def test_compression_is_refused_where_it_cannot_apply(destination, options, message, folder):
    with pytest.raises(ValueError, match=message):
        MOVES.write(destination, **{"compression": "gz"} | options)
    assert not os.listdir()


@pytest.mark.once
@pytest.mark.skipif(os.name != "posix", reason="needs a terminal")
def test_compressed_output_to_a_terminal_is_refused():
    ours, theirs = os.openpty()
    with open(ours, "rb", 0), open(theirs, "wb", 0) as terminal:
        for destination in terminal, os.ttyname(theirs):
            with pytest.raises(ValueError, match="terminal"):
                solve(1).write(destination, compression="gz")


@pytest.mark.skipif(os.name != "posix", reason="needs fork")
@pytest.mark.parametrize("trouble", ["", "fork", "no thread"])
def test_numbered_gzip_made_in_threads_holds_the_text(trouble, folder):
    code = f"""if True:
        import os, signal, threading, hanoi_c
        chunks = hanoi_c.solve(21).chunks(hanoi_c.Format("{{step}} "), compression="gz")
        taken = [next(chunks), next(chunks)]
        child = os.fork() if {trouble == "fork"} else 0
        signal.alarm(60)
        def finish():
            with open("parent" if child else "a", "wb") as file:
                file.writelines([*taken, *chunks])
        if {trouble == "no thread"}:
            threading.Thread(target=lambda: (threading.main_thread().join(), finish())).start()
        else:
            finish()
        if child:
            raise SystemExit(os.wait()[1])
    """
    subprocess.run([sys.executable, "-W", "ignore", "-c", code], check=True)
    expected = "".join(f"{step} " for step in range(1, 2**21)).encode()
    assert [decompressed(path.read_bytes(), "gz") for path in folder.iterdir()] == [expected] * (
        2 if trouble == "fork" else 1
    )


@pytest.mark.parametrize("line", ["{step} {source} {target}\n", "{step:>30}: disc {disc}\n"])
def test_the_size_of_a_numbered_gz_is_foreseen(line, folder):
    solve(19).write("a.gz", Format(line))
    stream, size = solve(19)._stream(Format(line), "gz"), os.path.getsize("a.gz")
    assert stream.exceeds(size // 2)
    assert not stream.exceeds(size)


def test_gzip_and_pandas_read_a_large_gz(shell):
    solve(20).write("a.csv.gz")
    assert pandas.read_csv("a.csv.gz").disc.value_counts().to_dict() == {
        disc: 2 ** (20 - disc) for disc in range(1, 21)
    }
    assert shell("gzip -t a.csv.gz").returncode == 0


@pytest.mark.once
def test_a_missing_compressor_says_what_to_install(folder, monkeypatch):
    monkeypatch.setattr(libraries, "sys", SimpleNamespace(version_info=(3, 13)))
    monkeypatch.setitem(sys.modules, "backports", None)
    with pytest.raises(ImportError, match=r"hanoi-c\[zstd\]"):
        MOVES.write("a.zst")
    assert not os.listdir()


@pytest.mark.once
@pytest.mark.parametrize(("discs", "format"), [(49, "htower"), (64, Format("{step}\n"))])
def test_more_than_one_xz_file_can_hold_is_refused_at_once(discs, format):
    with pytest.raises(ValueError, match="write_parts"):
        solve(discs).chunks(format, compression="xz")
    with pytest.raises(ValueError, match="write_parts"):
        solve(discs).write(file := io.BytesIO(), format, compression="xz")
    assert not file.getvalue()


def test_an_xz_index_is_refused_if_blocks_that_are_not_full_overflow_it():
    moves = solve(40, allowed="adjacent")[: 2**49]
    stream = moves._stream(resolve("json"), "xz")
    assert sum(times * len(block.note) for block, times in stream.tally(lambda: False)) > 2**34
    with pytest.raises(ValueError, match="write_parts"):
        stream.batches()


def test_the_largest_xz_file_has_room_for_its_index():
    stream = solve(48)._stream(resolve("htower"), "xz")
    assert next(stream.pieces()).startswith(b"\xfd7zXZ")
    assert sum(times * len(block.note) for block, times in stream.tally(lambda: False)) < 2**34


def test_lines_without_a_disc_get_the_xz_settings_that_suit_them():
    assert len(b"".join(solve(20).chunks("pairs", compression="xz"))) < 6000
    assert len(b"".join(solve(20).chunks("csv", compression="xz"))) < 2000
