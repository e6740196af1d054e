"""Verdicts, on moves of every origin, against an independent replay."""

import codecs
import gzip
import io
import json
import pickle
import re
import tarfile

import numpy
import oracle
import pandas
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from strategies import puzzles, solutions

from hanoi_c import FORMATS, Format, check, check_file, check_text, solve
from hanoi_c._checker.source import files


def summary(verdict):
    return verdict.status, verdict.reason, verdict.moves_made


def expected_for(answer, puzzle):
    reason, made, stacks = oracle.replay(puzzle.start.stacks, answer, puzzle.allowed)
    status = "optimal" if made == puzzle.length else "solved"
    if stacks != [list(stack) for stack in puzzle.goal.stacks]:
        status = "unfinished"
    return "illegal" if reason else status, reason, made, stacks


def assert_all_agree(answer, puzzle):
    expected = expected_for(answer, puzzle)
    labels = range(1, puzzle.pegs + 1)
    lines = "".join(" ".join(map(str, move)) + "\n" for move in answer)
    verdicts = [
        check(answer, puzzle),
        check(iter(answer), puzzle),
        check(numpy.array(answer), puzzle),
    ]
    verdicts += [check_text(text, puzzle, labels=labels) for text in (lines, json.dumps(answer))]
    for verdict in verdicts:
        assert (*summary(verdict), verdict.as_dict()["state"]) == expected
        assert bool(verdict) == (expected[0] in ("optimal", "solved"))
    assert verdicts[3].line == (expected[2] + 1 if expected[1] else None)


@given(
    puzzles(5).filter(lambda puzzle: puzzle.discs), st.randoms(), st.integers(1, 200), st.booleans()
)
def test_a_random_walk_is_legal(puzzle, chance, steps, with_discs):
    state, answer = puzzle.start, []
    for _ in range(steps):
        legal = [move for move in state.legal_moves() if move[1:] in (puzzle.allowed or [move[1:]])]
        move = chance.choice(legal)
        state = state.apply(move)
        answer.append(move if with_discs else move[1:])
    assert check(answer, puzzle).status != "illegal"
    assert_all_agree(answer, puzzle)


@given(solutions(7).filter(bool), st.data(), st.booleans())
def test_one_changed_move(puzzle, data, with_discs):
    answer, pegs = list(puzzle), st.integers(0, puzzle.pegs + 1)
    wrong = data.draw(st.tuples(st.integers(0, puzzle.discs + 1), pegs, pegs))
    at = data.draw(st.integers(0, len(answer) - 1))
    # A list may count from 0, or seem to: see test_promise.py.
    assume(len(answer) > 1 and (0 not in wrong or (at > 0 and puzzle.pegs in answer[0][1:])))
    answer[at] = wrong
    numbers = [move[0] for move in answer[: puzzle.pegs]]
    assume(numbers != list(range(1, len(numbers) + 1)))  # They would be steps.
    assert_all_agree([move if with_discs else move[1:] for move in answer], puzzle)


LABELS = [
    None,
    range(12),
    "ABCDEFGHIJKL",
    "aAbBcCdDeEfF",
    ["source", "aux", "target", *"defghijkl"],
    [f"peg{peg}" for peg in range(1, 13)],
    ["left", "중간", "700", "to", "l", "p2", *"tuvwxy"],
]


@pytest.mark.parametrize("name", FORMATS)
@given(moves=solutions(7), labels=st.sampled_from(LABELS))
def test_what_is_written_is_optimal(name, moves, labels):
    if name == "npy" and labels:
        labels = range(12)
    data = b"".join(moves.chunks(name, labels=labels))
    for format in None, name:
        verdict = check_file(io.BytesIO(data), moves, format, labels=labels)
        assert summary(verdict) == ("optimal", None, len(moves)), str(verdict)
        assert re.fullmatch(r"Solved in [0-9,]+ moves?, the fewest \w+\.", verdict.message)


@pytest.mark.parametrize(
    "name", ["a.txt", "a.csv.gz", "a.json.zst", "a.npy.xz", "a.jsonl.bz2", "a.npy"]
)
def test_large_and_compressed_files(name, folder):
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


def test_a_file_that_recodes():
    def recoded(text):
        return codecs.EncodedFile(io.BytesIO(text.encode("cp949")), "utf-8", "cp949")

    text = solve(14).text("korean")
    assert check_file(recoded(text), 14).status == "optimal"
    assert check_file(recoded(text + text.splitlines()[-1]), 14).status == "illegal"


@pytest.mark.parametrize("name", ["a.csv", "a.csv.gz", "a.npy", "a.parquet"])
def test_a_member_of_a_streamed_tar(name, folder):
    solve(9).write(name)
    with tarfile.open("a.tgz", "w:gz") as archive:
        archive.add(name)
    with tarfile.open("a.tgz", "r|gz") as archive:
        assert check_file(archive.extractfile(archive.next()), 9).status == "optimal"


def test_encodings():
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
def test_the_limit_on_a_record(filler):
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
def test_one_line_may_be_longer_than_that(line):
    format = Format(line, "moves = [", "]", ",      ")
    assert check_text(solve(17).text(format), 17).status == "optimal"
    assert check_text(solve(17).text(format), 17, format).status == "optimal"


@pytest.mark.parametrize("between", [" ", ", ", ". "])
def test_numbered_moves_on_long_lines(between):
    steps = [
        f"Step {step}: move disk {disc} from {source} to {target}"
        for step, (disc, source, target) in enumerate(solve(9), 1)
    ]

    def judged():
        return check_text(f"{between.join(steps[:200])}\n{between.join(steps[200:])}", 9)

    assert judged().status == "optimal"
    steps[400] = "Step 401: move disk 1 from 2 to 2"
    verdict = judged()
    assert summary(verdict) == ("illegal", "same-peg", 400)
    assert verdict.line == 2


def test_an_endless_answer_ends_at_its_first_problem():
    assert summary(check(solve(64), 2)) == ("illegal", "no-such-disc", 3)


@pytest.mark.parametrize("item", [None, 5, "13", (1,), (1, 1, 1, 3), (1.0, 3.0), {"a": 1, "b": 3}])
def test_an_item_that_is_no_move(item):
    assert summary(check([(1, 2), item], 1)) == ("malformed", "not-a-move", 1)


def test_huge_and_negative_numbers():
    for peg in -1, 2**32 + 3, 2**64 + 3, 10**5000:
        assert check([(1, peg)], 1).reason == "no-such-peg"
        assert check([(peg - 2, 1, 3)], 1).reason == "no-such-disc"
    assert check(numpy.array([[1, 2**32 + 3]]), 1).reason == "no-such-peg"
    assert check_text(f"Move disk {2**64 + 1} from 1 to 3", 1).reason == "no-such-disc"


def test_arrays_of_any_layout():
    moves = numpy.asarray(solve(13))
    frame = pandas.DataFrame(moves, columns=["disc", "from", "to"])[["to", "disc", "from"]]
    for answer in moves.astype(">i4"), numpy.asfortranarray(moves), moves[:, 1:], frame, solve(13):
        assert check(answer, 13).status == "optimal"


def test_the_verdict():
    verdict = check([], solve(20_000))
    assert (verdict.status, verdict.minimum, verdict.line) == ("unfinished", 2**20_000 - 1, None)
    assert len(repr(verdict)) > 6000
    assert pickle.loads(pickle.dumps(verdict)) == verdict


def test_a_verdict_is_immutable_and_shows_its_message():
    verdict = check_text("Here <b>goes</b>:\n\n1 2\n2 2 # <script>\n", 1)
    assert (verdict.lines, verdict.message) == ((3, 4), str(verdict))
    assert json.loads(json.dumps(verdict.as_dict())) == verdict.as_dict() == {
        "status": "illegal", "reason": "same-peg", "moves_made": 1, "minimum": 1, "line": 4,
        "state": [[], [1], []], "message": str(verdict), "lines": [3, 4],
    }  # fmt: skip
    for name in "status", "message", "other":
        with pytest.raises(AttributeError):
            setattr(verdict, name, "optimal")
    with pytest.raises(AttributeError):
        del verdict.line
    assert "Move 2 on line 4" in verdict._repr_html_()
    assert "<script>" not in verdict._repr_html_()
    for protocol in range(pickle.HIGHEST_PROTOCOL + 1):
        assert pickle.loads(pickle.dumps(verdict, protocol)).as_dict() == verdict.as_dict()


def test_a_puzzle_may_be_any_integer():
    assert check_text("1 3", numpy.int8(1)) == check_file(io.StringIO("1 3"), numpy.uint64(1))
    assert check([(1, 3)], numpy.int64(1)).status == "optimal"


@pytest.mark.parametrize(
    "call",
    [
        lambda: check("1 3", 1),
        lambda: check([], "1"),
        lambda: check_text(b"1 3", 1),
        lambda: check_file(1, 1),
    ],
)
def test_wrong_types(call):
    with pytest.raises(TypeError):
        call()
