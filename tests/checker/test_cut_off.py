"""Rule 7: an answer that stops in the middle of a move is judged by its whole moves."""

import json

import oracle
import pytest
from answers import verdict_of
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from spellings import LAYOUTS, LINES, Layout

from hanoi_c import check_text, solve

OPENINGS = st.sampled_from(["", "<answer>\n", "<think>A -> C</think>Here it is.\n\n"])
PEGS = st.sampled_from(
    [
        ("ABC", None),
        ("ABC", "ABC"),
        ("123", None),
        ("012", None),
        (["left", "middle", "right"], None),
        (["first", "second", "third"], "first,second,third"),
    ]
)


def cut_in(data, move):
    half = move[: data.draw(st.integers(1, len(move) - 1))]
    assume(not half.endswith("\n") and half.strip())
    return half


@settings(max_examples=400)
@given(LAYOUTS, PEGS, OPENINGS, st.integers(3, 14), st.data())
def test_a_cut_move_counts_as_dropped_or_as_made(layout, pegs, opening, made, data):
    names, labels = pegs
    moves = oracle.moves(4)
    assume(check_text(opening + layout.text(moves, names), 4, labels=labels))
    spelled = layout.spelled(moves, names)
    whole = layout.between.join([*spelled[:made], cut_in(data, spelled[made])])
    verdict = verdict_of(opening + layout.before + whole, 4, labels=labels)
    assert verdict.moves_made in (made, made + 1), verdict.message
    assert verdict.status == ("optimal" if verdict.moves_made == 15 else "unfinished")
    _, _, stacks = oracle.replay([[4, 3, 2, 1], [], []], moves[: verdict.moves_made])
    assert verdict.as_dict()["state"] == stacks


@pytest.mark.parametrize(
    "layout", [Layout("({a}, {b})", ", "), Layout("Move disk {d} from Peg {a} to Peg {b}")]
)
@pytest.mark.parametrize("labels", [None, "ABC"])
def test_every_cut_in_the_first_two_moves(layout, labels):
    first, second = layout.spelled([(1, 1, 2), (2, 1, 3)], "ABC")
    for size in range(1, len(first)):
        assert verdict_of(first[:size], 2, labels=labels).status == "malformed"
    for size in range(1, len(second)):
        verdict = verdict_of(first + layout.between + second[:size], 2, labels=labels)
        assert (verdict.status, verdict.moves_made) == ("unfinished", 1)


@pytest.mark.parametrize("line", ["{a} {b}", "Disk {d}: {a} -> {b}", "{a} -> {b} (disk {d})"])
def test_half_a_number_is_never_illegal(line):
    puzzle = solve(14, pegs=12)
    text = Layout(line).text(puzzle, range(1, 13))
    for end in range(text.index("\n") + 1, text.rindex("\n", 0, -1) + 1):
        verdict = verdict_of(text[:end], puzzle)
        assert verdict.status == "unfinished", text[:end]
        assert verdict.moves_made - text.count("\n", 0, end) in (0, 1)


@given(LINES, PEGS, OPENINGS, st.data())
def test_half_a_move_after_the_goal_never_passes(line, pegs, opening, data):
    names, labels = pegs
    *moves, one_more = Layout(line).spelled([*oracle.moves(4), (1, 3, 1)], names)
    assert not verdict_of(opening + "\n".join([*moves, cut_in(data, one_more)]), 4, labels=labels)


@given(LINES, PEGS, OPENINGS)
def test_a_whole_illegal_move_at_the_end_stays_illegal(line, pegs, opening):
    names, labels = pegs
    layout = Layout(line, after="")
    assume(check_text(opening + layout.text(oracle.moves(4), names), 4, labels=labels))
    text = layout.text([*oracle.moves(4)[:7], (4, 1, 2)], names)
    verdict = verdict_of(opening + text, 4, labels=labels)
    assert (verdict.reason, verdict.moves_made) == ("larger-on-smaller", 7)


@given(LINES, st.sampled_from(["Then the little one follows", "Killed", "X ->", "etc"]))
def test_a_last_line_in_other_words_stays_malformed(line, last):
    text = Layout(line, before="<answer>\n").text(oracle.moves(4)[:7], "ABC")
    assert verdict_of(text + last, 4).status == "malformed"


@pytest.mark.parametrize("end", ["\n", "\r\n", "</answer>", "<think>"])
@pytest.mark.parametrize("half", ["A -> B\nA ->", "[[1, 2], [1,", "1. A -> B\n2."])
def test_half_a_move_that_has_ended_was_not_cut_off(half, end):
    assert verdict_of(f"<answer>{half}", 2).status == "unfinished"
    assert verdict_of(f"<answer>{half}{end}", 2).status == "malformed"


def test_a_cut_in_the_position_after_a_move():
    lines = ["1. A -> B: [[2], [1], []]", "2. A -> C: [[], [1], [2]]"]
    for size in range(1, len(lines[1])):
        assert verdict_of(f"{lines[0]}\n{lines[1][:size]}", 2).status == "unfinished"


@pytest.mark.parametrize("indent", [None, 2])
@pytest.mark.parametrize("value_of", [list, "\n".join, ", ".join])
@pytest.mark.parametrize("line", ["{a} → {b}", "Move disk {d} from {a} to {b}", "{a} -> {b} ({n})"])
def test_every_cut_of_a_json_answer_after_its_second_move(line, value_of, indent):
    moves = Layout(line).spelled(oracle.moves(3), "ABC")
    text = json.dumps({"moves": value_of(moves)}, indent=indent)
    second = json.dumps(moves[1])[1:-1]
    for end in range(text.index(second) + len(second), text.rindex("A")):
        verdict = check_text(text[:end], 3)
        assert verdict.status == "unfinished", (text[:end], verdict.message)


SUFFIXES = st.sampled_from(["", ".", ",", ";", " ✓", ", then", " (ok)", " # ok", "!"])


@settings(max_examples=400)
@given(
    LINES | st.sampled_from(["Mueve de {a} hacia {b}", "{a} -> {b} ({n})"]),
    PEGS,
    SUFFIXES,
    SUFFIXES,
)
def test_a_right_answer_without_a_line_end_is_never_called_wrong(line, pegs, suffix, last_suffix):
    names, labels = pegs
    text = Layout(line, f"{suffix}\n", after=last_suffix).text(oracle.moves(3), names)
    verdict = verdict_of(text, 3, labels=labels)
    assert verdict.status in ("optimal", "malformed"), verdict.message
    if check_text(text + "\n", 3, labels=labels):
        assert verdict.status == "optimal"
