"""Compressed output is one valid stream, and its size is foreseen."""

import bz2
import contextlib
import lzma
import os
import sys
import zlib

import oracle
import pandas
import pytest
from hypothesis import given
from hypothesis import strategies as st
from samples import MOVES
from strategies import solutions

from hanoi_c import Format, solve
from hanoi_c._render import compression, gzipping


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


def test_zstd_notices_a_flipped_bit(folder):
    solve(9).write("a.zst")
    data, zstd = (folder / "a.zst").read_bytes(), compression.library(".zst")
    readings = set()
    for bit in range(8 * len(data)):
        flipped = bytearray(data)
        flipped[bit // 8] ^= 1 << (bit % 8)
        with contextlib.suppress(zstd.ZstdError):
            readings.add(zstd.decompress(flipped))
    assert readings <= {zstd.decompress(data)}  # Some bits, as of the window's size, are harmless.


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
