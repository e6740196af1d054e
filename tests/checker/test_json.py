"""Rule 2: every spelling of one JSON value gets one verdict."""

import json

import oracle
import pytest
from answers import ANSWERS, judged, outcome_of, verdict_of
from hypothesis import given, settings
from hypothesis import strategies as st
from spellings import Layout

ESCAPES = {"\n": "\\n", "\t": "\\t", '"': '\\"', "\\": "\\\\", "/": "\\/"}


def spelled(value, chance):
    """Write a value with any spacing, any escapes and its keys in any order."""

    def space():
        return chance.choice(["", "", " ", "\n", "\n\n  ", "\t", "\r\n"])

    def character(one):
        usual = ESCAPES.get(one, one)
        return chance.choice([usual] * 8 + [f"\\u{ord(one):04x}", f"\\u{ord(one):04X}"])

    def joined(parts):
        return ",".join(space() + part + space() for part in parts)

    if isinstance(value, str):
        return '"' + "".join(map(character, value)) + '"'
    if isinstance(value, list | tuple):
        return "[" + joined(spelled(item, chance) for item in value) + "]"
    if isinstance(value, dict):
        keys = chance.sample(list(value), len(value))
        members = (f"{spelled(k, chance)}{space()}:{spelled(value[k], chance)}" for k in keys)
        return "{" + joined(members) + "}"
    return json.dumps(value)


def objects(moves):
    return [{"disk": d, "from": a, "to": b, "why": 'a "b"\n\\'} for d, a, b in moves]


LISTS = [
    list,
    objects,
    lambda moves: [[disc, " ABC"[a], " ABC"[b]] for disc, a, b in moves],
    lambda moves: Layout("Disk {d}: {a} → {b}").spelled(moves, "ABC"),
]
VALUES = [
    *LISTS,
    lambda moves: Layout("{b}\t{d}\t{a}", before="to\tdisc\tfrom\n").text(moves, "ABC"),
    lambda moves: Layout('Disk {d}: "{a}" \\to "{b}"').text(moves, "ABC"),
    lambda moves: json.dumps(objects(moves)),
    lambda moves: {str(n): f"Disk {d}: {a} -> {b}" for n, (d, a, b) in enumerate(moves, 1)},
]
WRAPPERS = [
    lambda value: value,
    lambda value: {"moves": value, "why": 'Just "A -> C".', "plan": [[1, 3]]},
    lambda value: {"start": {"A": [3, 2, 1]}, "ends": ["A", "C"], "list": value},
    lambda value: {"response": value, "prompt": "For example:\nA -> C"},
    lambda value: {"choices": [{"index": 0, "message": {"role": "assistant", "content": value}}]},
]


@settings(max_examples=300)
@given(
    ANSWERS, st.sampled_from(VALUES), st.sampled_from(WRAPPERS), st.randoms(use_true_random=True)
)
def test_any_spelling_of_a_value_gets_the_verdict_of_its_moves(moves, value_of, wrap, chance):
    assert judged(spelled(wrap(value_of(moves)), chance), 3)[:2] == outcome_of(moves)


SCRAPS = st.sampled_from([1, 3, 1.0, None, "A", "C", "A -> C", "A -> B\nB -> C", "...", "", "Hi"])
KEYS = st.sampled_from(["moves", "from", "to", "move", "answer", "why", "1", "2"])
ANY_VALUE = st.recursive(
    SCRAPS | st.just([1, 3]),
    lambda part: st.lists(part, max_size=3) | st.dictionaries(KEYS, part, max_size=3),
    max_leaves=6,
)


@settings(max_examples=500)
@given(ANY_VALUE, st.randoms(use_true_random=True))
def test_two_spellings_of_any_value_get_one_verdict(value, chance):
    assert verdict_of(spelled(value, chance), 1).status == verdict_of(json.dumps(value), 1).status


def test_steps_as_keys_may_be_sorted_as_text():
    moves = {str(step): f"{a} -> {b}" for step, (_, a, b) in enumerate(oracle.moves(4), 1)}
    assert verdict_of(json.dumps(moves, sort_keys=True), 4).status == "optimal"


@pytest.mark.parametrize("depth", [300, 900, 5000])
def test_deep_nesting_gets_a_verdict(depth):
    assert verdict_of('{"a": ' * depth + '"Hi"' + "}" * depth, 1).status == "malformed"


def test_the_reasoning_of_an_empty_reply_is_not_graded():
    message = {"reasoning_content": "A -> C", "content": ""}
    assert verdict_of(json.dumps({"choices": [{"message": message}]}), 1).status == "malformed"


def test_a_repeated_key_in_another_object_does_no_harm():
    assert verdict_of('{"a": 1, "a": 2}\n\n<answer>A -> C</answer>', 1).status == "optimal"


@given(ANSWERS, st.sampled_from(LISTS), st.sampled_from(["solution", "steps", "result"]))
def test_the_ends_of_the_puzzle_are_not_taken_for_its_only_move(moves, value_of, key):
    text = json.dumps({"source": "A", "target": "C", key: value_of(moves)})
    assert judged(text, 3)[:2] == outcome_of(moves)
