"""Nothing that changes an answer is ignored, and a failing verdict needs certainty."""

import json
import tracemalloc

import oracle
import pytest
from answers import judged, verdict_of
from hypothesis import assume, given
from hypothesis import strategies as st
from spellings import LAYOUTS, LINES, Layout

from hanoi_c import check_text

RIGHT = oracle.moves(3)
ANSWERS = st.sampled_from([RIGHT, RIGHT[:4], [*RIGHT[:5], RIGHT[4]]])


def expected_for(moves):
    reason, made, _ = oracle.replay([[3, 2, 1], [], []], moves)
    return reason or ("optimal" if made == 7 else "unfinished"), made


OTHER_VALUES = st.sampled_from(
    [
        RIGHT, RIGHT[:2], json.dumps(RIGHT), 7, None, {"moves": RIGHT}, "<answer>A->C</answer>",
        "One hop from peg 1 to peg 3.", 'Final answer:\n"A -> B" \\o/ é', "</think>",
    ]
)  # fmt: skip
OTHER_KEYS = st.dictionaries(st.sampled_from(["plan", "answer", "solution", "why"]), OTHER_VALUES)
VALUES = st.sampled_from(
    [list, json.dumps, lambda moves: Layout("{d}: {a} {b}").text(moves, "ABC")]
)


@given(ANSWERS, VALUES, OTHER_KEYS, st.sampled_from([None, 2]), st.data())
def test_only_the_moves_of_a_json_object_count(moves, value_of, others, indent, data):
    members = data.draw(st.permutations([("moves", value_of(moves)), *others.items()]))
    text = json.dumps(dict(members), indent=indent)
    wrappers = ["%s", "```json\n%s\n```\n"]
    if "<" not in text:
        wrappers += ["<think>A -> B</think>\n%s", "Here.\n<answer>%s</answer>"]
    assert judged(data.draw(st.sampled_from(wrappers)) % text, 3)[:2] == expected_for(moves)


def test_a_problem_in_that_value_has_its_line_in_the_text():
    text = '{\n"plan": [[1, 3]],\n"moves": [\n[1, 2],\n[1, 2]\n]}'
    assert judged(text, 2) == ("larger-on-smaller", 1, 5)
    assert judged(f"<think>\n</think>{text}", 2) == ("larger-on-smaller", 1, 6)


def test_the_key_moves_may_come_only_once():
    assert '"moves" twice' in verdict_of('{"moves": [[1, 2]], "moves": [[1, 3]]}', 1).message


@pytest.mark.parametrize("key", ["plan", "answer"])
def test_a_later_key_never_replaces_the_moves_of_a_very_large_object(key):
    text = json.dumps({"moves": oracle.moves(17)[:-1], key: oracle.moves(17)})
    assert check_text(text, 17).status == "malformed"


RESPONSES = st.sampled_from(
    [
        lambda moves: {"id": 1, "response": Layout("{a}->{b}", ", ", after="").text(moves, "ABC")},
        lambda moves: {"text": f"<answer>{json.dumps(moves)}</answer>"},
        lambda moves: {"choices": [{"content": Layout("{a} to {b}").text(moves, "ABC")}]},
        lambda moves: {"moves": moves},
        lambda moves: {"result": moves},
        lambda moves: Layout("{a} to {b}").text(moves, "ABC"),
    ]
)


@given(RESPONSES, st.lists(ANSWERS, min_size=2, max_size=12), st.booleans())
def test_a_file_of_responses_gets_no_verdict_of_one_of_them(response, answers, is_array):
    values = [response(moves) for moves in answers]
    text = json.dumps(values) if is_array else "".join(json.dumps(value) + "\n" for value in values)
    verdict = verdict_of(text, 3)
    assert (verdict.status, "Grade a file of responses" in verdict.message) == ("malformed", True)


COUNTS = st.integers(2, 10**6) | st.sampled_from(["two", "Twelve", "twenty-one", "a hundred"])
REMARKS = st.sampled_from(
    [
        " (%s times)",
        " (%s moves)",
        ", then %s more moves",
        " (repeat %s times)",
        ": %s further steps",
    ]
)


@given(LINES, REMARKS, COUNTS, st.sampled_from([{0}, {3}, {6}, range(7)]))
def test_a_remark_that_stands_for_more_moves_is_not_dropped(line, remark, count, places):
    lines = Layout(line).spelled(RIGHT, "ABC")
    text = "".join(f"{line}{remark % count * (at in places)}\n" for at, line in enumerate(lines))
    assert verdict_of(text, 3).status == "malformed"


@pytest.mark.parametrize("remark", ["(1 move)", "(one move)", "(disk 1 moves)", "(x1)"])
def test_a_remark_that_counts_the_move_itself_is_harmless(remark):
    assert verdict_of(f"A -> C {remark}", 1).status == "optimal"


TABLES = st.sampled_from(
    [
        Layout("| {n} | {d} | {a} | {b} |", before="| Step | Disk | From | To |\n|-|-|-|-|\n"),
        Layout("| {n} | {a} → {b} | x |", before="| Step | Move | Position |\n"),
        Layout("{n},{d},{a},{b}", before="step,disc,from,to\n"),
        Layout("{n}\t{b}\t{a}", before="step\tto\tfrom\n"),
    ]
)


@given(TABLES, st.integers(1, 6), st.sampled_from(["Second half:", "And then", "```"]))
def test_the_second_half_of_a_table_is_not_called_wrong(table, at, text):
    first, second = table.text(RIGHT[:at], "ABC"), table.text(RIGHT[at:], "ABC")
    assert verdict_of(f"{first}\n{text}\n\n{second}", 3).status == "malformed"
    assert verdict_of(f"{first}\nFinal answer:\n\n{second}", 3).status in ("illegal", "unfinished")


@given(
    TABLES, ANSWERS, st.sampled_from(["0", "start", "-"]), st.sampled_from(["-", "—", " ", "--"])
)
def test_a_row_for_the_start_changes_nothing(table, moves, step, dash):
    row = table.move.replace("{a} → {b}", "{a}").format(n=step, d=dash, a=dash, b=dash) + "\n"
    text = table._replace(before=table.before + row).text(moves, "ABC")
    assert judged(text, 3)[:2] == judged(table.text(moves, "ABC"), 3)[:2]
    assert judged(text, 3)[1] == expected_for(moves)[1]


@given(LAYOUTS, st.sampled_from([" ({n})", " [{n}]", ": {n}"]), ANSWERS)
def test_steps_after_the_moves_are_not_discs(layout, suffix, moves):
    assume("{d}" not in layout.move)
    without = verdict_of(layout.text(moves, "ABC"), 3)
    verdict = verdict_of(layout._replace(move=layout.move + suffix).text(moves, "ABC"), 3)
    assert verdict.status == "malformed" or verdict == without


@pytest.mark.parametrize("marker", ["", "{n}. "])
def test_steps_after_arrows_are_read(marker):
    text = Layout(marker + "{a} -> {b} ({n})").text(oracle.moves(8), "ABC")
    assert verdict_of(text, 8).status == "optimal"


def test_large_headers_do_not_stay_in_memory():
    def answer(number):
        return ",".join(["from,to", *(f"{'x' * 100}{number}-{i}" for i in range(1000))]) + "\nA,C\n"

    assert check_text(answer(0), 1)
    tracemalloc.start()
    try:
        assert all(check_text(answer(number), 1) for number in range(1, 20))
        kept, _ = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert kept < 2 * len(answer(0))
