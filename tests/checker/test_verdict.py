"""The public functions, the verdict and its messages."""

import io
import json
import pickle
import shlex

import numpy
import pytest

from hanoi_c import check, check_file, check_text, solve


@pytest.mark.parametrize(
    ("text", "discs", "words"),
    [
        ("A B", 1, "the tower is on peg B, but it must end on peg C"),
        (
            "0 1\n0 1",
            2,
            "Move 2 on line 2, '0 1', is illegal: disc 2 would lie on the smaller disc 1, on peg 1",
        ),
        ("2 1 3", 2, "the top of peg 1 is disc 1, and disc 2 is lower down"),
        (
            "Hello\n1 3\nBye",
            1,
            "before the first move (from line 1) and after the last move (from line 3) was ignored",
        ),
        ("1. A->B\nGood.\n2. B->C", 1, "Text among the moves (from line 2) was ignored"),
        ("1 2\nERROR\n2 3", 1, "Line 2 is between two moves, but is not a move: 'ERROR'."),
        ("1 2\n\x1b[2J\n2 3", 1, r"'\x1b[2J'"),
    ],
)
def test_a_message_names_the_line_and_the_cause(text, discs, words):
    assert words in str(check_text(text, discs))


def test_the_option_that_a_message_names_works(shell):
    message = shell("hanoi-c check 1 --from 2", b"[1, 1, 2]").stdout.decode()
    option = shlex.join(shlex.split(message[message.index(" --l") :].split(" (in Python")[0]))
    assert shell(f"hanoi-c check 1 --from 1 {option}", b"[1, 1, 2]").returncode == 0


def test_a_verdict_with_a_huge_minimum_prints_and_pickles():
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
        lambda: check({(1, 3)}, 1),
        lambda: check_text(b"1 3", 1),
        lambda: check_file(1, 1),
    ],
)
def test_an_argument_of_the_wrong_type_is_refused(call):
    with pytest.raises(TypeError):
        call()
