"""A file is judged by its text, however it is encoded, compressed or read."""

import codecs
import gzip
import io
import json
import re
import tarfile

import oracle
import pytest
from answers import summary
from hypothesis import given
from hypothesis import strategies as st
from strategies import solutions

from hanoi_c import Format, check_file, check_text, solve
from hanoi_c._checker.source import files


@pytest.mark.parametrize(
    "name", ["a.txt", "a.csv.gz", "a.json.zst", "a.npy.xz", "a.jsonl.bz2", "a.npy"]
)
def test_a_large_or_compressed_file_passes_unless_it_is_cut_short(name, folder):
    solve(16).write(name)
    assert summary(check_file(name, 16)) == ("optimal", None, 65_535)
    with open(name, "rb") as file:
        assert check_file(file, 16)
    data = (folder / name).read_bytes()
    if name != "a.txt":
        with pytest.raises(ValueError, match="damaged"):
            check_file(io.BytesIO(data[:-9]), 16)


def test_damage_that_garbles_a_move_is_no_verdict():
    data = gzip.compress(solve(17).text("pairs").encode(), 0).replace(b"1 3", b"1 1", 1)
    with pytest.raises(ValueError, match="damaged"):
        check_file(io.BytesIO(data), 17)


class Dribble:
    def __init__(self, data, sizes):
        self.data, self.sizes = data, sizes

    def read(self, size):
        self.sizes.append(self.sizes.pop(0))
        size = min(size, self.sizes[-1])
        piece, self.data = self.data[:size], self.data[size:]
        return piece


@given(
    solutions(5), st.sampled_from(oracle.TEXT_FORMATS), st.booleans(), st.data(),
    st.lists(st.integers(1, 9), min_size=1), st.integers(10, 70),
)  # fmt: skip
def test_how_the_bytes_are_cut_never_matters(moves, name, strict, data, sizes, chunk):
    text = moves.text(name)
    at = data.draw(st.integers(0, len(text)))
    damage = data.draw(st.sampled_from(["", "...", "\n", "9", "]", "\r", " ", "[", "{", '"', "é"]))
    text = (text[:at] + damage + text[at:]).replace("\n", "\r\n")
    format = name if strict else None
    expected = check_text(text, moves, format)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(files, "CHUNK", chunk)
        for whole in text, text.encode():
            assert check_file(Dribble(whole, sizes), moves, format) == expected


class Generous:
    """A file whose reads return more than was asked for."""

    def __init__(self, data, extra):
        self.file, self.extra = io.BytesIO(data), extra

    def read(self, size):
        return self.file.read(size + self.extra)


@pytest.mark.parametrize("extra", [1, 64, 1000])
@pytest.mark.parametrize("name", ["pairs", "npy"])
def test_only_an_empty_read_ends_a_file(name, extra, monkeypatch):
    monkeypatch.setattr(files, "CHUNK", 256)
    data = b"".join(solve(9).chunks(name))
    assert check_file(Generous(data, extra), 9).status == "optimal"
    one_more = b"".join(solve(10, 1, 2)[:512].chunks(name))
    assert check_file(Generous(one_more, extra), 9).status == "illegal"


def test_a_file_that_recodes_is_read_to_its_end():
    def recoded(text):
        return codecs.EncodedFile(io.BytesIO(text.encode("cp949")), "utf-8", "cp949")

    text = solve(14).text("korean")
    assert check_file(recoded(text), 14).status == "optimal"
    assert check_file(recoded(text + text.splitlines()[-1]), 14).status == "illegal"


@pytest.mark.parametrize("name", ["a.csv", "a.csv.gz", "a.npy", "a.parquet"])
def test_a_member_of_a_streamed_tar_can_be_checked(name, folder):
    solve(9).write(name)
    with tarfile.open("a.tgz", "w:gz") as archive:
        archive.add(name)
    with tarfile.open("a.tgz", "r|gz") as archive:
        assert check_file(archive.extractfile(archive.next()), 9).status == "optimal"


def test_another_encoding_is_read_only_if_it_is_named():
    text = solve(3).text("korean")
    assert check_file(io.BytesIO(text.encode("utf-8-sig")), 3, "korean")
    for encoding in "utf-16", "cp949":
        assert check_file(io.BytesIO(text.encode(encoding)), 3, "korean", encoding=encoding)
    for format in None, "korean":
        verdict = check_file(io.BytesIO(text.encode("cp949")), 3, format)
        assert verdict.status == "malformed"
        assert re.search(r"not utf-8 text \(byte 0x.*--encoding", verdict.message)


def test_the_command_prints_a_verdict_for_bytes_that_do_not_decode(shell):
    done = shell("hanoi-c check 1 --json", b"1 3\n\xff")
    assert (done.returncode, json.loads(done.stdout)["status"]) == (1, "malformed")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"])
@pytest.mark.parametrize("format", [None, "korean"])
def test_a_byte_order_mark_chooses_the_encoding(encoding, format):
    data = ("\ufeff" + solve(3).text("korean").replace("\n", "\r\n")).encode(encoding)
    assert check_file(io.BytesIO(data), 3, format).status == "optimal"


@pytest.mark.parametrize("filler", ["x", "x,", "]x", " "])
def test_a_record_may_have_up_to_one_mebibyte(filler):
    def text(size):
        return f"1 3\n# {filler * (size // len(filler))}\n"

    assert check_text(text(2**20 - 4), 1)
    verdict = check_text(text(2**20 + 4), 1)
    assert (verdict.status, verdict.message) == (
        "malformed",
        "Line 2 starts a record of over 1 MiB.",
    )


@pytest.mark.parametrize(
    "line", ["{source}->{target}", "({disc}, {source}, {target})", "[{disc},{source},{target}]"]
)
def test_a_line_of_items_in_brackets_may_have_any_length(line):
    format = Format(line, "moves = [", "]", ",      ")
    assert check_text(solve(17).text(format), 17).status == "optimal"
    assert check_text(solve(17).text(format), 17, format).status == "optimal"
