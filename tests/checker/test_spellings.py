"""Rule 4: a move is read in any of its spellings, and no part of it is dropped."""

import io
import json
import re

import oracle
import pytest
from answers import (
    OPENINGS,
    REMARKS,
    RIGHT,
    WORDINGS,
    WORDS,
    judged,
    outcome_of,
    summary,
    verdict_of,
)
from hypothesis import assume, given
from hypothesis import strategies as st
from spellings import LINES, MARKERS, PAIRS, TRIPLES, Layout
from strategies import solutions

from hanoi_c import FORMATS, check, check_file, check_text, solve

UNQUOTED = ['{{"id": 99, "to_peg": {b}, "disk_id": {d}, "why": "from: 2}}", "from_peg": {a}}}']


# These need numbers as pegs.
TIGHT = ["Move disk{d} from Peg{a} to Peg{b}", "Movedisk{d}fromPeg{a}toPeg{b}"]


@pytest.mark.parametrize("template", PAIRS + TRIPLES + TIGHT + UNQUOTED)
@pytest.mark.parametrize("marker", MARKERS)
def test_each_spelling_is_read_after_each_marker(template, marker):
    for names in ["123"] if template in TIGHT else ["123", "ABC"]:
        text = Layout(marker + template, after="").text(solve(3), names)
        assert judged(text, 3) == ("optimal", 7, None)


BEFORE = [
    "",
    "```\n",
    "Here is my answer:\n\n",
    "Enter the number of disks: ",
    "\ufeff",
    "<answer>\n",
    "To move 3 disks from A to C, do this...\n\n",
    "Pegs: 1, 2, 3\nGoal: A -> C\n",
    "Initial state: [[3, 2, 1], [], []]\n",
    "def hanoi(n, source, target, spare):\n",
]


ENDINGS = [
    "",
    ".",
    ",",
    "  ",
    " # from 1 to 2",
    " // [1, 2]",
    "\n",
    "\n,,\n# note",
]


AFTER = [
    "",
    "```",
    "Done in 1,023 moves.",
    "Total: 1,023",
    "Final state: [[], [], [3, 2, 1]]",
    "All disks went from A to C.",
    "</answer>",
    "Peg 3: [3, 2, 1]",
    "Stop.",
]


@given(
    st.data(),
    st.booleans(),
    st.sampled_from(["\n", "\r\n", "\r"]),
    st.sampled_from([str, str.lower, str.upper]),
)
def test_respelling_never_changes_the_verdict(data, with_discs, newline, case):
    def pick(choices):
        return data.draw(st.sampled_from(choices))

    moves = list(solve(3))[: pick(range(1, 8))]
    moves[pick(range(len(moves)))] = pick([*moves, (1, 2, 2), (4, 1, 2), (1, 1, 4), (2, 3, 1)])
    assume([disc for disc, _, _ in moves] != [1, 2])  # They would be steps.
    template = pick(MARKERS) + pick(TRIPLES + TIGHT + UNQUOTED if with_discs else PAIRS)
    names = "1234" if template.endswith(tuple(TIGHT)) else pick(["1234", "ABCD"])
    for answer in list(solve(3)), moves:
        lines = [line + pick(ENDINGS) for line in Layout(template).spelled(answer, names)]
        before = pick(BEFORE)
        closing = "</answer>" if "<answer>" in before else ""  # Other text may not be in the tags.
        text = before + case("\n".join([*lines, closing, pick(AFTER)]))
        expected = outcome_of([move if with_discs else move[1:] for move in answer])
        found = judged(text.replace("\n", newline), 3)
        if expected[0] == "optimal" or found[0] != "not-a-move":  # A failure may be uncertain.
            assert found[:2] == expected, text


@pytest.mark.parametrize(
    ("text", "discs"),
    [
        ("<answer>A->C, CA</answer>", 1),
        ("A->C, CB", 1),
        ("A->B, BA\nA->C\nB->C", 2),
        ("-1,1,2\n-2,1,3\n-1,2,3", 2),
        ('{"from": "A", "to": "B", "move": "A -> C"}', 1),
    ],
)
def test_no_part_of_a_line_that_changes_the_moves_is_dropped(text, discs):
    assert check_text(text, discs).status == "malformed"


@pytest.mark.parametrize("step", ["Move", "Move #", "Step"])
@pytest.mark.parametrize("move", ["From → To", "Direction"])
def test_a_column_may_hold_whole_moves(step, move):
    table = f"| {step} | Disk | {move} |\n|-|-|-|\n| 1 | 1 | A → B |\n| 2 | 2 | A → C |\n"
    assert check_text(table + "| 3 | 1 | B → C |", 2).status == "optimal"
    assert check_text(table + "| 3 | 2 | B → C |", 2).reason == "not-on-top"


@pytest.mark.parametrize("names", ["ABC", "123", "abc", "012"])
@pytest.mark.parametrize("wording", WORDINGS)
def test_a_wording_is_read_with_any_usual_pegs(wording, names):
    text = "".join(Layout(wording + "\n").spelled(oracle.moves(5), names))
    assert judged(text, 5) == ("optimal", 31, None)


CLOSINGS = ["", "```\n", "\nAll disks are now on C.", "\nThe key is to move disk 4 from A to C."]


@pytest.mark.parametrize("wording", WORDINGS)
@given(data=st.data())
def test_a_changed_added_or_dropped_move_always_shows(wording, data):
    def pick(choices):
        return data.draw(st.sampled_from(choices))

    moves, at = oracle.moves(4), pick(range(15))
    other = pick(range(1, 5)), pick(range(1, 4)), pick(range(1, 4))
    moves[at : at + 1] = pick([[other], [], [other, moves[at]], [moves[at], other], [moves[at]]])
    remarks = data.draw(st.randoms(use_true_random=True))
    lines = [
        line + remarks.choice(REMARKS)
        for line in Layout(wording + "\n").spelled(moves, pick(["ABC", "123"]))
    ]
    verdict = check_text(pick(OPENINGS) + "".join(lines) + pick(CLOSINGS), 4)

    told = [move if "{d}" in wording else move[1:] for move in moves]
    broken, made, stacks = oracle.replay([[4, 3, 2, 1], [], []], told)
    if broken is None and stacks[2] == [4, 3, 2, 1]:
        assert (bool(verdict), verdict.moves_made) == (True, made), verdict.message
    else:
        assert not verdict
        if verdict.status != "malformed" and made < 15:
            assert (verdict.reason, verdict.moves_made) == (broken, made), verdict.message


@pytest.mark.parametrize("negation", ["Do not", "Don't", "Never", "You cannot", "We can't"])
def test_negated_moves_are_no_shared_wording(negation):
    assert check_text(WORDS.replace("Move", f"{negation} move"), 2).status == "malformed"


def test_a_word_in_a_remark_is_not_cut_down_to_the_name_of_a_peg():
    assert check_text("A -> B\nA -> C (to clear the bottom disk)\nB -> C", 2).status == "optimal"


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
def test_our_own_output_is_optimal_in_every_format(name, moves, labels):
    if name == "npy" and labels:
        labels = range(12)
    data = b"".join(moves.chunks(name, labels=labels))
    for format in None, name:
        verdict = check_file(io.BytesIO(data), moves, format, labels=labels)
        assert summary(verdict) == ("optimal", None, len(moves)), str(verdict)
        assert re.fullmatch(r"Solved in [0-9,]+ moves?, the fewest \w+\.", verdict.message)


@pytest.mark.parametrize("between", [" ", ", ", ". "])
def test_numbered_moves_may_share_a_long_line(between):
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


COUNTING_REMARKS = st.sampled_from(
    [
        " (%s times)",
        " (%s moves)",
        ", then %s more moves",
        " (repeat %s times)",
        ": %s further steps",
    ]
)


COUNTS = st.integers(2, 10**6) | st.sampled_from(["two", "Twelve", "twenty-one", "a hundred"])


@given(LINES, COUNTING_REMARKS, COUNTS, st.sampled_from([{0}, {3}, {6}, range(7)]))
def test_a_remark_that_stands_for_more_moves_is_not_dropped(line, remark, count, places):
    lines = Layout(line).spelled(RIGHT, "ABC")
    text = "".join(f"{line}{remark % count * (at in places)}\n" for at, line in enumerate(lines))
    assert verdict_of(text, 3).status == "malformed"


@pytest.mark.parametrize("remark", ["(1 move)", "(one move)", "(disk 1 moves)", "(x1)"])
def test_a_remark_that_counts_the_move_itself_is_harmless(remark):
    assert verdict_of(f"A -> C {remark}", 1).status == "optimal"


@pytest.mark.parametrize(
    "remark",
    ["once more", "again", "two more", "and so on", "and back", "moves 1-7", "both disks", "两次"],
)
def test_a_remark_may_stand_for_more_moves_without_counting_them(remark):
    assert verdict_of(f"A -> C ({remark})\n", 1).status == "malformed"


@given(
    st.sampled_from(["{n} {d} {a} {b}", "{n},{d},{a},{b}", "{n} & {d} & {a} & {b}"])
    | st.just("第{n}步：将{d}号盘从{a}移动到{b}"),
    st.sampled_from(["ABC", "123"]),
    st.integers(1, 6),
)
def test_a_disc_that_never_changes_is_still_checked(line, names, disc):
    assert verdict_of(Layout(line).text(oracle.moves(3), names), 3).status == "optimal"
    moves = [(disc, source, target) for _, source, target in oracle.moves(3)]
    assert not verdict_of(Layout(line).text(moves, names), 3)


def test_a_disc_that_is_named_in_words_is_not_ignored():
    assert not verdict_of(Layout("Move disk two from {a} to {b}").text(oracle.moves(2), "ABC"), 2)


MENTIONS = st.sampled_from(
    ["Disks", "disk_value", "Disk (1 = smallest)", "ringValue", "DISC SIZES"]
)


@given(MENTIONS, st.integers(0, 126), st.booleans())
def test_a_column_that_mentions_discs_is_constant_or_agrees(name, at, is_constant):
    def statuses():
        table = Layout("{d},{a},{b}", before=f"{name},from,to\n").text(moves, "ABC")
        rows = [{name: disc, "from": a, "to": b} for disc, a, b in moves]
        lines = "".join(json.dumps(row) + "\n" for row in rows)
        return {
            verdict.status
            for verdict in (verdict_of(table, 7), verdict_of(lines, 7), check(rows, 7))
        }

    moves = [(7 if is_constant else disc, a, b) for disc, a, b in oracle.moves(7)]
    assert statuses() == {"optimal"}
    moves[at] = moves[at][0] % 7 + 1, *moves[at][1:]
    assert statuses() == {"malformed"}


@given(
    LINES,
    st.sampled_from([", followed by %s", ", then %s", " (and %s)", "; next, %s", " - also %s"]),
    st.sampled_from(["disk 3 from A to B", "disk 3 to B", "A -> B", "put the large one on B"]),
)
def test_a_remark_hides_no_second_move(line, joint, second):
    first, *others = Layout(line).spelled(oracle.moves(2), "ABC")
    assert not verdict_of("\n".join([first + joint % second, *others, ""]), 2)


@given(
    st.sampled_from(["A -> C", "Move from peg A to peg C", "1 3"]),
    st.sampled_from([" (%s)", ", %s", " - %s."]),
    st.sampled_from(["disk two", "Ring Twelve", "the second disc", "fourth plate"]),
)
def test_a_remark_hides_no_wrong_disc_in_words(line, form, disc):
    assert verdict_of(line + form % disc, 1).status == "malformed"


@pytest.mark.parametrize("remark", ["(disk 1 goes to C)", "(A → C)", "(C now has it)"])
def test_a_remark_may_repeat_its_move(remark):
    assert verdict_of(f"Disk 1: A -> C {remark}", 1).status == "optimal"


@given(solutions(6).filter(bool), st.sampled_from([None, "ZYXWVUTSRQPO", "abcdefghijkl"]))
def test_two_letters_are_a_move_on_any_pegs(moves, labels):
    text = Layout("{a}{b}").text(moves, labels or "ABCDEFGHIJKL")
    assert verdict_of(text, moves, labels=labels).status == "optimal"


@pytest.mark.parametrize(
    "layout",
    [
        Layout("Step {n:,}: {a} -> {b}", after="\n\nFinal answer: 2,047\n"),
        Layout("{n:,}. Move disk {d} from {a} to {b}", before="2,047\n"),
        Layout("Move {n:,} of 2,047: {a} -> {b}"),
        Layout("| {n:,} | {a} | {b} |", before="| Step | From | To |\n"),
    ],
)
def test_steps_and_counts_may_have_thousands_separators(layout):
    text = layout.text(oracle.moves(11), "ABC")
    assert check_text(text, 11).status == "optimal"
    assert check_text(text.replace("1,500", "1,501"), 11).status == "malformed"
    assert check_text(text.replace("2,047\n", "2,048\n") + "2,046\n", 11).status == "malformed"


@pytest.mark.parametrize("title", ["Question 1", "Exit 0", "Test case 2", "Aufgabe: 3"])
@pytest.mark.parametrize("row", ["{a} {b}", "{d} {a} {b}", "{a},{b}"])
def test_words_and_a_number_are_no_row(title, row):
    text = Layout(row, before=f"{title}\n", after=f"\n\n{title}\n").text(RIGHT, "123")
    assert verdict_of(text, 3).status == "optimal"


@pytest.mark.parametrize("row", ["{a},{b}", "{a};{b}", "{a}-{b}", "{a} | {b}", "({a}, {b})"])
def test_a_word_and_a_number_with_a_rows_punctuation_are_a_damaged_row(row):
    stray = row.format(a="yonder", b=1)
    assert verdict_of(Layout(row, before=f"{stray}\n").text(RIGHT, "123"), 3).status == "malformed"
