"""Rule 10: a right answer is never called wrong, and a clear mistake is still reported."""

import json

import oracle
import pytest
from answers import verdict_of
from hypothesis import given, settings
from hypothesis import strategies as st
from spellings import LAYOUTS, LINES, Layout

from hanoi_c import check, check_text, solve

RIGHT_OR_UNREAD = "optimal", "solved", "malformed"
# The same values, in an order that nothing in the text explains.
OTHER_ORDERS = ["{n} {a} {b}", "{a} {b} {d}", "{b} {a}", "{d} {b} {a}", "{a} {d} {b}"]
ROWS = st.builds(
    lambda order, form: Layout(form[0] + order.replace(" ", form[1]) + form[2]),
    st.sampled_from(OTHER_ORDERS),
    st.sampled_from([("", " ", ""), ("", ",", ""), ("(", ", ", ")"), ("[", ", ", "]")]),
)
NAMES = st.sampled_from(
    [
        ("ABC", None),
        ("123", None),
        ("012", None),
        ("ABC", "012"),
        ("123", "012"),
        ("123", "ABC"),
        (["Source", "Aux", "Destination"], "Source,Auxiliary,Destination"),
    ]
)
TITLES = [
    "From {a} to {c}:",
    "**{a} → {c}**",
    "Move from {a} to {c}",
    "{a} -> {c} (optimal)",
    "### {a} to {c}",
    "Allowed moves: {a}→{b}, {b}→{a}, {b}→{c}, {c}→{b}",
    "Allowed moves: {a}→{b}, {b}→{c}, {c}→{b}, {b}→{a}",
    "Allowed moves: {a} -> {b}, {b} -> {a}, {a} -> {c}, {c} -> {b}, {b} -> {c}, {c} -> {a}",
    "You may move:\n+ {a} → {b}\n+ {b} → {c}\n+ {c} → {a}",
]
BREAKS = ["\n\n\n", "\n---\n", "\n# Now all discs\n", "\n\n## Again\n\n", "\n\nFor all discs:\n\n"]
MARKS = ["", "## Solution\n\n", "Final answer:\n", "For fewer discs, the answer is:\n"]
SECTIONS = ["<think>Hm.</think>\n%s\n", "<answer>%s</answer>\nGo on.\n", "<answer>\n%s\n"]
PROSE = ["Next, the top disk of {a} goes over to {b}.", "Then {a} hands one to {b}."]


@st.composite
def right_answers(draw):
    """Draw a right answer in any combination of the ways that can be misread."""

    def pick(choices):
        return draw(st.sampled_from(choices))

    discs = draw(st.integers(1, 5))
    moves = oracle.moves(discs)
    layout = draw(LAYOUTS | ROWS)
    names, labels = draw(NAMES)
    ways = draw(st.sets(st.sampled_from(["title", "draft", "mark", "sections", "prose", "json"])))
    text = layout.text(moves, names)
    lines = layout.spelled(moves, names)
    if "sections" in ways:
        size, section = pick([1, 2, 8]), pick(SECTIONS)
        parts = ["\n".join(lines[at : at + size]) for at in range(0, len(lines), size)]
        text = "".join(section % part for part in parts)
    elif "prose" in ways and not labels:
        at = draw(st.integers(1, len(moves)))
        rest = Layout(pick(PROSE), "\n\n", "\n\n").text(moves[at:], names)
        text = "\n".join(lines[:at]) + rest if layout.between == "\n" else text
    if "title" in ways:
        text = pick(TITLES).format(a=names[0], b=names[1], c=names[2]) + pick(["\n", "\n\n"]) + text
    if "draft" in ways:  # a smaller puzzle, or an attempt that goes wrong
        draft = pick([oracle.moves(max(discs - 1, 1)), [*moves[:8], moves[0]]])
        text = draw(st.just(layout) | LAYOUTS).text(draft, names).rstrip() + pick(BREAKS) + text
    if "mark" in ways:
        text = pick(MARKS) + text
    if "json" in ways:
        text = json.dumps({"id": 1, "response": text}, ensure_ascii=draw(st.booleans()))
    return text, discs, labels


@settings(max_examples=1000)
@given(right_answers())
def test_a_right_answer_is_never_called_wrong(answer):
    text, discs, labels = answer
    verdict = check_text(text, discs, labels=labels)
    assert verdict.status in RIGHT_OR_UNREAD, verdict.message


@given(st.sampled_from(OTHER_ORDERS), NAMES, st.integers(1, 7), st.integers(3, 5))
def test_right_objects_are_never_called_wrong(order, pegs, discs, peg_count):
    names, labels = pegs
    puzzle = solve(discs) if labels else solve(discs, pegs=peg_count)
    names = names if labels else [chr(ord(names[0]) + peg) for peg in range(peg_count)]
    rows = [tuple(row.split()) for row in Layout(order).spelled(puzzle, names)]
    verdict = check(rows, puzzle, labels=labels)
    assert verdict.status in RIGHT_OR_UNREAD, verdict.message


@given(st.permutations([1, 2, 3]), st.integers(1, 6), st.booleans())
def test_nor_are_columns_that_are_given_as_rows(pegs, discs, has_discs):
    source, target, _ = pegs
    columns = list(zip(*oracle.moves(discs, source, target), strict=True))
    verdict = check(columns if has_discs else columns[1:], solve(discs, source, target))
    assert verdict.status in RIGHT_OR_UNREAD, verdict.message


@given(LINES, st.integers(2, 6), st.integers(0, 1))
def test_nor_are_moves_with_a_mark_each_or_discs_numbered_from_the_largest(line, discs, largest):
    moves = oracle.moves(discs)
    marked = Layout(f"Answer: {line}").text(moves, "ABC")
    backwards = Layout(line).text([(discs + largest - d, a, b) for d, a, b in moves], "ABC")
    for text in marked, backwards:
        assert check_text(text, discs).status in RIGHT_OR_UNREAD


@given(LAYOUTS, LAYOUTS, st.integers(2, 6), st.sampled_from(MARKS))
def test_nor_is_a_marked_answer_that_a_smaller_example_follows(layout, other, discs, mark):
    answer = layout.text(oracle.moves(discs), "ABC")
    example = other.text(oracle.moves(discs - 1, 1, 2), "ABC")
    text = f"Final answer:\n{answer}\n\nIt begins with a smaller tower.\n\n{mark}{example}"
    assert check_text(text, discs).status in RIGHT_OR_UNREAD


@given(LAYOUTS, st.integers(6, 30), st.sampled_from(["", "Go from A over to C.\n\n"]))
def test_a_mistake_after_six_legal_moves_is_certain_among_any_prose(layout, made, prose):
    moves = oracle.moves(5)
    text = prose + layout.text([*moves[:made], moves[made - 1]], "ABC") + "\n\n" + prose
    verdict = verdict_of(text, 5)
    assert (verdict.status, verdict.moves_made) == ("illegal", made), verdict.message


@given(st.integers(1, 60), st.sampled_from(["", "\n"]), st.sampled_from(["\n", "---\n", "# So\n"]))
def test_a_change_of_spacing_is_seen_wherever_it_comes(at, blank, line):
    lines = Layout("{a} -> {b}\n" + blank).spelled(oracle.moves(6)[:-1], "ABC")
    assert verdict_of("".join(lines), 6).status == "unfinished"
    lines.insert(at, line)
    assert verdict_of("".join(lines), 6).status == "malformed"


@pytest.mark.parametrize("name", ["pairs", "csv", "json"])
def test_a_named_format_is_always_certain(name):
    assert check_text(solve(1, 3, 1).text(name), 1, name).status == "illegal"
