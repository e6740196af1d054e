"""Rules 5 to 7: what belongs to a list, and that no text in or beside it is passed over."""

import re

import oracle
import pytest
from answers import ANSWERS, ARROWS, TABLES, judged, outcome_of, verdict_of
from hypothesis import assume, given
from hypothesis import strategies as st
from strategies import solutions

from hanoi_c import Format, check_text, solve


@pytest.mark.parametrize(
    ("text", "discs", "expected"),
    [
        ("Move disk 1 from Peg 1 to Peg 3.", 1, ("optimal", 1, None)),
        ("Move disk1 from Peg1 to Peg3", 1, ("optimal", 1, None)),
        ("1 2\n2 3", 1, ("solved", 2, None)),
        ("1 3\n1 2", 1, ("empty-peg", 1, 2)),
        ("1 2", 1, ("unfinished", 1, None)),
        ("1 1", 1, ("same-peg", 0, 1)),
        ("1 A C\n2 A B\n3 C B\n1 A C", 3, ("not-on-top", 2, 3)),
        ("A D", 1, ("not-a-move", 0, 1)),
        ("A B\nB C\nC D", 1, ("no-such-peg", 2, 3)),
        ("3 0", 1, ("no-such-peg", 0, 1)),
        ("1 2\n...\n2 3", 1, ("not-a-move", 1, 2)),
        ("1 2\n. . .\n2 3", 1, ("not-a-move", 1, 2)),
        ("1 2\n\nrepeat the above\n2 3", 1, ("not-a-move", 0, 4)),
        (
            "1: Move disk 1 from A to B\n2: Move disk 1 from B to C and done",
            1,
            ("not-a-move", 1, 2),
        ),
        ("[[1,1,2], ..., [1,2,3]]", 1, ("not-a-move", 1, 1)),
        ("A->B, ..., B->C", 1, ("no-moves", 0, 1)),
        ("1 1 2\n2 3\n1 2 3", 1, ("not-a-move", 2, 2)),
        ("[1,1,2] (Move disk 1 from 1 to 2)\n[1,2,3]", 1, ("solved", 2, None)),
        ("text\n…\n1 3", 1, ("not-a-move", 0, 2)),
        ("moves = [..., [1,1,3]]", 1, ("not-a-move", 0, 1)),
        ("moves = [[1,1,2,2], [1,1,3]]", 1, ("not-a-move", 0, 1)),
        ("1,2,2,3\n1,3", 1, ("not-a-move", 0, 1)),
        ("-1 3\n1 3", 1, ("not-a-move", 0, 1)),
        ("disc\tsource\ttarget\n#DIV/0!\t1\t2\n1\t1\t3", 1, ("not-a-move", 0, 2)),
        ('{"note": "a\\u0000", "moves": [[1, 3]]}', 1, ("optimal", 1, None)),
        ("disc,source,target\n#DIV/0!,1,2\n1,1,3", 1, ("not-a-move", 0, 2)),
        (
            '{"disc": null, "from": 1, "to": 2}\n{"disc": 1, "from": 1, "to": 3}',
            1,
            ("not-a-move", 0, 1),
        ),
        ('[[1, 1, "x"], [1, 1, 3]]', 1, ("not-a-move", 0, 1)),
        ('[["A", "?"], ["A", "C"]]', 1, ("not-a-move", 0, 1)),
        ("[[NaN, 1, 2], [1, 1, 3]]", 1, ("not-a-move", 0, 1)),
        ("disc,target\n1,3", 1, ("no-moves", 0, 2)),
        ("disc,source,target\n1E+00,1.00E+00,3.00E+00", 1, ("optimal", 1, None)),
        ("disc,source,target\n1,1,2\n1,2", 1, ("unfinished", 1, None)),
        ("[[1,1,2],[1,2,3", 1, ("unfinished", 1, None)),
        (
            "Move disk 1 from Peg A to Peg B\nMove disk 1 from Peg B to P",
            1,
            ("unfinished", 1, None),
        ),
        ('{"from": 1, "to": 2}\n{"from": 2, "to": 3', 1, ("unfinished", 1, None)),
        ("1.04858e+06\n1 2", 20, ("wrong-count", 1, 1)),
        ("1,048,575\n1 2", 20, ("wrong-count", 1, 1)),
        ("\n2\n1 3", 1, ("wrong-count", 1, 2)),
        ("7\n1 3", 3, ("wrong-count", 1, 1)),
        ("2\n1 1", 1, ("same-peg", 0, 2)),
        ("", 1, ("no-moves", 0, None)),
        ("7\n...\n1.5e3\nMove disk 1 to C", 3, ("no-moves", 0, 2)),
        ("nothing to do", 0, ("optimal", 0, None)),
        ("1\n", 0, ("wrong-count", 0, 1)),
    ],
)
def test_the_first_problem_in_a_list_gives_the_reason_and_the_line(text, discs, expected):
    assert judged(text, discs) == expected


def test_an_open_brace_hides_no_later_move():
    verdict = check_text("{ hm\n" + "1 2\n2 1\n" * 5000 + "1 1", 1)
    assert (verdict.reason, verdict.moves_made, verdict.line) == ("same-peg", 10_000, 10_002)


@pytest.mark.parametrize("caption", ["Finally:", "First:", "Then:", "- Next:"])
def test_a_caption_of_one_word_spoils_nothing(caption):
    assert check_text(f"{caption}\nA->B\nA->C\nB->C", 2).status == "optimal"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("3\n[[1, 2], [1, 3], [2, 3]]", "optimal"),
        ("7\n[[1, 2], [1, 3], [2, 3]]", "wrong-count"),
        ("7 [[1, 2], [1, 3], [2, 3]]", "wrong-count"),
        ("[[1, 2], [1, 3], [2, 3]] 7", "wrong-count"),
        ("1. [[1, 2], [1, 3], [2, 3]]", "optimal"),
        (f"{ARROWS}\n# move for 2 discs : 3", "optimal"),
        (f"{ARROWS}\n# move for 2 discs : 7", "wrong-count"),
        (f"```\n{ARROWS}```\nDone.\n# move for 2 discs : 7", "wrong-count"),
    ],
)
def test_a_count_must_be_true(text, expected):
    assert judged(text, 2)[0] == expected


PUZZLES = st.sampled_from([solve(2), solve(3), solve(7), solve(4, pegs=4), solve(30)[10**8 :][:20]])


CHARACTERS = st.characters(exclude_categories=["Cs"], exclude_characters="\n\r")


FRAGMENTS = [
    *"[](){}\"',;:.#/=-*|<> 0123ABCx", "...", "Move disk 1 ", "from A ", "to C", "answer", "Peg ",
    "Final answer:", "moves = [", "ERROR", "disc,source,target", "\\n", "é", "\0", "```",
]  # fmt: skip


HAS_BLANK_LINE = re.compile(r"\\n *(\\n|$)")  # Text with a blank line may separate two lists.
# A word that no harmless record has makes any line text, unless it stands in a comment or a remark.
STRAY_LINES = st.one_of(
    st.sampled_from(["ERROR: connection reset by peer", "Killed", "Drop disk 1 on A", "\0", "..."]),
    st.sampled_from(["Killeddisc,source,target", "stack trace:", "E: 404", "Source: 3, Target: 1"]),
    st.builds("{}oops{}".format, *[st.text(CHARACTERS, max_size=9)] * 2),
    st.builds("oops {}".format, st.lists(st.sampled_from(FRAGMENTS), max_size=6).map("".join)),
).filter(lambda line: not line.lstrip().startswith(("#", "//")) and not HAS_BLANK_LINE.search(line))


def closes_brackets(line):
    """In "]oops", the word stands after the brackets, where text is allowed."""
    return any(closing in line.partition("oops")[0] for closing in ")]}")


def with_line(lines, at, line):
    return "".join([*lines[:at], f"{line}\n", *lines[at:]])


@pytest.mark.parametrize("name", [name for name in oracle.TEXT_FORMATS if name != "json"])
@given(PUZZLES, STRAY_LINES, st.data())
def test_text_between_two_moves_never_passes(name, puzzle, line, data):
    lines = puzzle.text(name).splitlines(keepends=True)
    first = {"judge": 1, "csv": 1, "tsv": 1, "korean": 2}.get(name, 0)
    at = first + data.draw(st.integers(1, len(puzzle) - 1))
    assert not check_text(with_line(lines, at, line), puzzle)


CLOSED = {  # In these, text may stand after no line but the last.
    "tags": Format("{source} {target}\n", "<answer>\n", "</answer>\n"),
    "numbered in tags": Format("{step}. {source} to {target}\n", "<answer>\n", "</answer>\n"),
    "brackets": Format("[{disc}, {source}, {target}],\n", "[\n", "]\n"),
    "marked brackets": Format("[{disc}, {source}, {target}],\n", "moves = [\n", "]\n"),
    "csv": Format("{disc},{source},{target}\n", "disc,source,target\n", "\n"),
    "numbered csv": Format("{step},{disc},{source},{target}\n", "step,disc,source,target\n", "\n"),
    "markdown": Format(
        "| {step} | {source} | {target} |\n", "| Step | From | To |\n|-|-|-|\n", "\n"
    ),
}


@pytest.mark.parametrize("name", CLOSED)
@given(PUZZLES, STRAY_LINES, st.data())
def test_text_anywhere_in_tags_brackets_or_a_table_never_passes(name, puzzle, line, data):
    lines = puzzle.text(CLOSED[name]).splitlines(keepends=True)
    assert check_text("".join(lines), puzzle)
    at = data.draw(st.integers(1, len(lines) - 1))
    assume("brackets" not in name or not closes_brackets(line))
    assume(name != "numbered csv" or at > 1 or line.count(",") != 3)  # It may be a start row.
    if "tags" in name and at == 1:
        line += " so"  # It would be a lead-in if it ended in a colon.
    assert not check_text(with_line(lines, at, line), puzzle)


@given(PUZZLES, STRAY_LINES, st.data())
def test_text_anywhere_in_json_never_passes(puzzle, line, data):
    text = puzzle.text("json")
    at = data.draw(st.integers(1, len(text) - 2))
    assume(not closes_brackets(line))
    assert not check_text(f"{text[:at]}\n{line}\n{text[at:]}", puzzle)


@given(PUZZLES, st.sampled_from(["Good.", "ERROR", "So far so good:"]), st.data())
def test_text_between_numbered_moves_is_passed_over_and_named(puzzle, line, data):
    lines = puzzle.text(Format("{step}. {source} to {target}\n")).splitlines(keepends=True)
    at = data.draw(st.integers(1, len(lines) - 1))
    verdict = verdict_of(with_line(lines, at, line), puzzle)
    assert verdict.status == "optimal"
    assert verdict.message.endswith(f"Text among the moves (from line {at + 1}) was ignored.")


@pytest.mark.parametrize("format", [*oracle.TEXT_FORMATS, CLOSED["numbered csv"]])
@given(solutions(6).filter(bool))
def test_a_file_written_twice_never_passes(format, puzzle):
    assert not check_text(puzzle.text(format) * 2, puzzle)


@pytest.mark.parametrize(
    "form",
    [
        "{move}\n{stacks}\n",
        "{move} -> {stacks}\n",
        "{move}: A{a}, B{b}, C{c}\n",
        "{move} (A={a} B={b} C={c})\n",
        "{move}\nState: {stacks}\n",
        "{move}\n  - **Peg A:** {a}\n  - **Peg B:** {b}\n  - **Peg C:** {c}\n\n",
        "{move}\n{{0: {a}, 1: {b}, 2: {c}}}\n",
        "{move}\n{a} {b} {c}\n",
        "{move}\n   - A: {a}\n   - B: {b}\n   - C: {c}\n\n",
    ],
)
def test_a_position_after_each_move_is_skipped(form):
    stacks, text = [list(range(7, 0, -1)), [], []], ""
    for disc, source, target in oracle.moves(7):
        stacks[target - 1].append(stacks[source - 1].pop())
        move = f"Move disk {disc} from {' ABC'[source]} to {' ABC'[target]}"
        text += form.format(move=move, stacks=stacks, a=stacks[0], b=stacks[1], c=stacks[2])
    assert verdict_of(text, 7).message == "Solved in 127 moves, the fewest possible."


@given(
    TABLES, ANSWERS, st.sampled_from(["0", "start", "-"]), st.sampled_from(["-", "—", " ", "--"])
)
def test_a_row_for_the_start_changes_nothing(table, moves, step, dash):
    row = table.move.replace("{a} → {b}", "{a}").format(n=step, d=dash, a=dash, b=dash) + "\n"
    text = table._replace(before=table.before + row).text(moves, "ABC")
    assert judged(text, 3)[:2] == judged(table.text(moves, "ABC"), 3)[:2]
    assert judged(text, 3)[1] == outcome_of(moves)[1]
