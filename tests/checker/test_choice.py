"""Rules 1, 2 and 8 to 10: which list is judged, and when its failure is certain."""

import json

import oracle
import pytest
from answers import ANSWERS, RIGHT, TABLES, WORDS, judged, outcome_of, verdict_of
from hypothesis import given
from hypothesis import strategies as st
from spellings import Layout

from hanoi_c import check_text


def test_the_message_names_the_lists():
    verdict = verdict_of(f"Draft:\n1. A->C\n\nFinal answer:\n{WORDS}", 2)
    assert verdict.lines == (5, 7)
    assert "lines 5 to 7 was judged; 1 other list was passed over" in verdict.message
    verdict = verdict_of("Answer: A->B, A->C, B->C\n\nOr:\n1. A->C\n2. A->B\n3. C->B", 2)
    assert verdict.status == "malformed"
    assert verdict.message.startswith("Line 4 begins a later list with other moves: '1. A->C'.")


@pytest.mark.parametrize(
    "comment", ["# the answer is near", "# answer: none", "// final answer soon", "# moves ="]
)
def test_a_comment_that_is_no_heading_marks_nothing(comment):
    assert judged(f"A->B\n{comment}\nA->C\nB->C", 2) == ("optimal", 3, None)


@pytest.mark.parametrize("mark", ["# Final answer\n", "# Solution:\n", '{"moves": ', "{'moves':\n"])
def test_a_marked_list_is_certain_to_be_the_answer(mark):
    assert judged(f"Try:\nB->C\n\n{mark}[[1, 3], [1, 3]]", 2)[0] == "larger-on-smaller"


VALUES = st.sampled_from(
    [list, json.dumps, lambda moves: Layout("{d}: {a} {b}").text(moves, "ABC")]
)


OTHER_VALUES = st.sampled_from(
    [
        RIGHT, RIGHT[:2], json.dumps(RIGHT), 7, None, {"moves": RIGHT}, "<answer>A->C</answer>",
        "One hop from peg 1 to peg 3.", 'Final answer:\n"A -> B" \\o/ é', "</think>",
    ]
)  # fmt: skip


OTHER_KEYS = st.dictionaries(st.sampled_from(["plan", "answer", "solution", "why"]), OTHER_VALUES)


@given(ANSWERS, VALUES, OTHER_KEYS, st.sampled_from([None, 2]), st.data())
def test_only_the_moves_of_a_json_object_count(moves, value_of, others, indent, data):
    members = data.draw(st.permutations([("moves", value_of(moves)), *others.items()]))
    text = json.dumps(dict(members), indent=indent)
    wrappers = ["%s", "```json\n%s\n```\n"]
    if "<" not in text:
        wrappers += ["<think>A -> B</think>\n%s", "Here.\n<answer>%s</answer>"]
    if "<" not in text and value_of is list:
        wrappers += ["Here it is:\n```json\n%s\n```\nI hope that helps.", "So: %s Done."]
    assert judged(data.draw(st.sampled_from(wrappers)) % text, 3)[:2] == outcome_of(moves)


def test_a_problem_in_that_value_has_the_line_on_which_the_object_begins():
    text = '\n{\n"plan": [[1, 3]],\n"moves": [\n[1, 2],\n[1, 2]\n]}'
    assert judged(text, 2) == ("larger-on-smaller", 1, 2)
    assert judged(f"<think>\n</think>{text}", 2) == ("larger-on-smaller", 1, 3)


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


@given(TABLES, st.integers(1, 6), st.sampled_from(["Second half:", "And then", "```"]))
def test_the_second_half_of_a_table_is_not_called_wrong(table, at, text):
    first, second = table.text(RIGHT[:at], "ABC"), table.text(RIGHT[at:], "ABC")
    assert verdict_of(f"{first}\n{text}\n\n{second}", 3).status == "malformed"
    assert verdict_of(f"{first}\nFinal answer:\n\n{second}", 3).status == "malformed"
