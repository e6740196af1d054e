"""With a format named, only line ends and trailing white space are free."""

import oracle
import pytest
from answers import judged
from hypothesis import given
from hypothesis import strategies as st
from strategies import solutions

from hanoi_c import Format, check_text, solve


@pytest.mark.parametrize("name", oracle.TEXT_FORMATS)
def test_line_ends_and_trailing_space_may_differ(name):
    text = solve(3).text(name)
    for free in (
        text.rstrip(),
        text + "\n \n",
        text.replace("\n", " \t\r\n"),
        text.replace(" \n", "\r"),
    ):
        assert judged(free, 3, format=name) == ("optimal", 7, None)


@given(st.sampled_from(oracle.TEXT_FORMATS), st.data(), st.sampled_from("x.,#0 \n"))
def test_nothing_else_may_differ(name, data, extra):
    text = solve(3).text(name)
    at = data.draw(st.integers(0, len(text)))
    changed = text[:at] + extra + text[at + data.draw(st.integers(0, 1)) :]

    def trimmed(text):
        return [line.rstrip() for line in text.rstrip().split("\n")]

    assert (judged(changed, 3, format=name)[0] == "optimal") == (trimmed(changed) == trimmed(text))


@pytest.mark.parametrize(
    ("name", "text", "expected"),
    [
        ("judge", "1 3\n", ("wrong-count", 0, 1)),
        ("judge", "", ("wrong-count", 0, 1)),
        ("judge", "2\n1 3\n", ("wrong-count", 1, 1)),
        ("judge", "1e0\n1 3\n", ("wrong-count", 0, 1)),
        ("judge", "2\n1 2\n2 3\n", ("solved", 2, None)),
        ("judge", "1\n1 4\n", ("no-such-peg", 0, 2)),
        ("pairs", "", ("no-moves", 0, None)),
        ("pairs", "1 2\n\n2 3\n", ("not-a-move", 1, 2)),
        ("pairs", "1  3\n", ("not-a-move", 0, 1)),
        ("pairs", "0 2\n", ("no-such-peg", 0, 1)),
        ("pairs", "1 3\ndone\n", ("not-a-move", 1, 2)),
        ("csv", "1,1,3\n", ("not-a-move", 0, 1)),
        ("json", "[[1, 1, 3]", ("not-a-move", 1, 1)),
        ("sentence", "Move disk 9 from Peg 1 to Peg 3\n", ("no-such-disc", 0, 1)),
        ("sentence", "move disk 1 from Peg 1 to Peg 3\n", ("not-a-move", 0, 1)),
        ("htower", "Disc 1, moved from Pole (1) to (3)\n", ("wrong-count", 1, 2)),
        (
            "htower",
            "Disc 1, moved from Pole (1) to (3)\n# move for 1 discs : 1.0",
            ("wrong-count", 1, 2),
        ),
        (
            "htower",
            "Disc 1, moved from Pole (1) to (3)\n# move for 2 discs : 1",
            ("not-a-move", 1, 2),
        ),
        (
            "htower",
            "Disc 1, moved from Pole (1) to (3)\n# move for 1 discs : 1\nbye",
            ("not-a-move", 1, 3),
        ),
        (
            "korean",
            "원반이 1개 있을 때 하노이 탑의 결과\n\n원반 1을 A에서 C으로 옮긴다.",
            ("not-a-move", 0, 3),
        ),
        (
            "korean",
            "원반이 1개 있을 때 하노이 탑의 결과\n\n원반 1을 A에서 D로 옮긴다.",
            ("no-such-peg", 0, 3),
        ),
        (Format("{source}>{target}", separator="\n"), "1>2\n2>2", ("same-peg", 1, 2)),
        (Format("{source}>{target}", separator="\n"), "1>2\n2-3", ("not-a-move", 1, 2)),
    ],
)
def test_the_first_problem_gives_the_reason_and_the_line(name, text, expected):
    assert judged(text, 1, format=name) == expected


FORMATS = [
    Format("{step}: {source} {target}\n"),
    Format(
        "{step:>7}|{disc:03}|{source:^5}|{target:<4}\n", "{count:>9}\n", "{count:,} for {discs}"
    ),
    Format("{step:09} {source}{target} {step}", separator=",\n", labels="ABCDEFGHIJKL"),
    Format("<m d='{disc}'>\n {source}\n {target}\n</m>\r\n", "<all>", "</all>"),
    Format("{source}-{target}", separator=" "),
    Format("{disc:x} {source!r} {target}\n", labels="abcdefghijkl"),
    Format(lambda move: f"{'#' * move.source}>{'#' * move.target}\n"),
]


@pytest.mark.parametrize("format", FORMATS)
@given(moves=solutions(5))
def test_any_format_reads_back(format, moves):
    assert judged(moves.text(format), moves, format=format) == ("optimal", len(moves), None)


@pytest.mark.parametrize("start", [0, 10**18 - 500, 2 * 10**18 - 1, 2**70])
@pytest.mark.parametrize("format", FORMATS[:3])
def test_every_step_number_is_checked(format, start):
    moves = solve(80)[start : start + 1000]
    text = moves.text(format)
    assert check_text(text, moves, format)
    verdict = check_text(text.replace(str(start + 901), str(start + 907)), moves, format)
    assert (verdict.reason, verdict.moves_made) == ("not-a-move", 900)


@pytest.mark.parametrize("format", ["npy", Format("{disc}\n"), Format(lambda move: "x")])
def test_a_format_that_cannot_be_read_back_is_refused(format):
    with pytest.raises(ValueError, match=r"read back|not text"):
        check_text("", 3, format)


def test_steps_that_differ_only_in_their_first_digits():
    one, other = (solve(80)[high * 10**18 + 99 :][:50] for high in (1, 4))
    for moves in one, other:
        assert check_text(moves.text(FORMATS[0]), moves, FORMATS[0])
    text = other.text(FORMATS[0]).replace("\n40000", "\n10000")
    assert judged(text, other, format=FORMATS[0]) == ("not-a-move", 1, 2)


def test_a_right_answer_does_not_excuse_the_next():
    format = Format("{source}{target}\n")
    for _ in range(2):
        assert check_text("12\n13\n23\n", 2, format).status == "optimal"
        assert judged("12\n99\n23\n", 2, format=format) == ("no-such-peg", 1, 2)


def test_a_function_is_read_by_the_lines_that_it_writes_now():
    arrow = ">"
    format = Format(lambda move: f"{move.source}{arrow}{move.target}\n")
    before = solve(4).text(format)
    assert check_text(before, 4, format)
    arrow = "-"
    assert check_text(before, 4, format).reason == "not-a-move"
    assert check_text(solve(4).text(format), 4, format)


@pytest.mark.parametrize(
    "line", ["{step}{source} {target} {disc}\n", "{disc} {step} {source}{target}\n"]
)
def test_a_disc_or_a_peg_that_equals_the_step_is_still_checked(line):
    format, moves = Format(line), solve(30, pegs=9)
    lines = moves.text(format).splitlines(keepends=True)
    assert check_text("".join(lines), moves, format)
    for step, (disc, source, target) in enumerate(moves[:30], 1):
        wrong = line.format(step=step, disc=step, source=source, target=target)
        text = "".join([*lines[: step - 1], wrong, *lines[step:]])
        assert bool(check_text(text, moves, format)) == (disc == step)


@pytest.mark.parametrize(
    ("name", "text", "words"),
    [
        ("pairs", "1 2\n 1 2\n", "after 1 move: expected '1 2', found ' 1 2'."),
        ("pairs", "1\t3\n", "expected '1 3', found '1\\t3'."),
        ("pairs", "one three\n", "expected '{source} {target}', found 'one three'."),
        ("csv", "disc, source, target\n", "expected 'disc,source,target', found 'disc, source,"),
        ("json", "[[1, 1, 3]]\nbye\n", "expected the end, found 'bye'."),
    ],
)
def test_a_message_shows_what_was_expected_beside_what_was_found(name, text, words):
    assert words in check_text(text, 1, name).message
