"""Labels are always read as pegs, and a move with an unknown peg is never skipped."""

import oracle
import pytest
from answers import verdict_of
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from spellings import LAYOUTS, LINES, Layout

from hanoi_c import check, check_text, shortest, solve

# No line is ambiguous with these, although the grammar knows them or their parts.
HARMLESS = (
    "A1 B1 C1 D1 P1 first second third then finally small large one it 1st AB AC x2 Ä 중간 10"
)
# These are words of the lines themselves, or of headers.
CLASHING = "to from the a move Move disk peg Peg step1 disk1 source target and 1 2 not answer"


def labels_from(words):
    return st.lists(words, min_size=3, max_size=3, unique=True)


@settings(max_examples=200)
@given(LAYOUTS, labels_from(st.sampled_from(HARMLESS.split())))
def test_our_moves_are_optimal_under_labels_that_look_like_words(layout, labels):
    assume(check_text(layout.text(oracle.moves(3), "XYZ"), 3, labels="XYZ"))
    verdict = verdict_of(layout.text(oracle.moves(3), labels), 3, labels=labels)
    assert verdict.status == "optimal", verdict.message


ANY_LABEL = st.text(st.characters(categories=["L", "N"]), min_size=1, max_size=3)


@settings(max_examples=200)
@given(LAYOUTS, labels_from(st.sampled_from(f"{HARMLESS} {CLASHING}".split()) | ANY_LABEL))
def test_our_moves_are_never_wrong_under_any_labels(layout, labels):
    verdict = verdict_of(layout.text(oracle.moves(3), labels), 3, labels=labels)
    assert verdict.status in ("optimal", "malformed"), verdict.message
    items = layout.spelled(oracle.moves(3), labels)
    assert check(items, 3, labels=labels).status in ("optimal", "malformed")


@pytest.mark.parametrize(
    ("puzzle", "order"),
    [
        (solve(2), "in the order start, spare, goal."),
        (solve(2, pegs=4), "in the order start, spares, goal."),
        (solve(2, 2, 1), "pegs 1 to 3, of which peg 2 is the start and peg 1 the goal."),
        (shortest([[2], [1], []]), "in the order of pegs 1 to 3."),
    ],
)
def test_the_message_gives_the_order_of_the_labels(puzzle, order):
    assert check_text(puzzle.text("sentence", labels="SXYZ"), puzzle).message.endswith(order)


NAMES = st.sampled_from([["left", "mid", "right"], "ABC", "123"])
UNKNOWN = st.sampled_from(["yonder", "Zürich", "q7", "???", "\0", "None"])


@settings(max_examples=300)
@given(LINES | st.just("Mueve de {a} hacia {b}"), NAMES, UNKNOWN, st.data())
def test_a_line_with_an_unknown_peg_is_not_skipped_beside_the_list(line, names, unknown, data):
    layout = Layout(line, between=data.draw(st.sampled_from(["\n", "\n\n"])))
    assume(check_text(layout.text(oracle.moves(2), names), 2))
    stray = data.draw(st.sampled_from([(1, 3, 4), (1, 4, 1)]))
    words = layout.text([stray], [*names, unknown]).lstrip("*").split()
    assume(words not in (["yonder", "1"], ["Zürich", "1"]))  # These are titles, like "Question 1".
    moves = data.draw(st.sampled_from([[stray, *oracle.moves(2)], [*oracle.moves(2), stray]]))
    verdict = verdict_of(layout.text(moves, [*names, unknown]), 2)
    assert verdict.status == "malformed", verdict.message


def test_such_a_line_gets_the_advice_about_labels():
    assert "--labels" in verdict_of("left -> right\nright -> yonder", 1).message
    assert "the given labels" in verdict_of("S -> D\nD -> yonder", 1, labels="SAD").message


@pytest.mark.parametrize("rows", ["NaN,A,C\n1,A,C\n", "1,A,C\nNaN,A,C\n"])
def test_a_damaged_row_of_a_table_does_not(rows):
    assert "is not a valid row of the table" in verdict_of(f"disc,from,to\n{rows}", 1).message


@pytest.mark.parametrize("move", ["A C", "A to C", "1 3", "1,3"])
@pytest.mark.parametrize("phrase", ["Well done", "Nothing to add", "1 move", "Thanks, bye"])
def test_a_phrase_is_not_taken_for_a_move(move, phrase):
    assert verdict_of(f"{phrase}\n{move}\n{phrase}\n", 1).status == "optimal"


ACCENTED = st.text("áàâçéñöşướặαд", min_size=1, max_size=2)


@given(st.lists(st.tuples(st.sampled_from("ABCbc"), ACCENTED), min_size=2, max_size=4))
def test_the_letters_of_accented_words_are_no_pegs(parts):
    words = " ".join(letter + accented + letter for letter, accented in parts)
    assert verdict_of(f"{words}\nA -> C\n{words}\n", 1).status == "optimal"


@pytest.mark.parametrize("names", ["ABT", "ABD", "SAD", ["source", "spare", "target"]])
def test_other_names_are_malformed_until_they_are_declared(names):
    text = solve(3).text("sentence", labels=names)
    verdict = verdict_of(text, 3)
    assert (verdict.status, "--labels" in verdict.message) == ("malformed", True)
    assert set(verdict.message.split("calls them '")[1].split("'")[0].split(", ")) == set(names)
    assert check_text(text, 3, labels=names).status == "optimal"


@pytest.mark.parametrize("remark", [" (left is empty now)", " # " + "left-right " * 30])
def test_a_remark_on_the_first_move_hides_no_such_line(remark):
    assert verdict_of(f"left -> right{remark}\nright -> yonder\n", 1).status == "malformed"


def test_many_pegs_in_a_comment_do_not_make_the_comparison_backtrack():
    assert check_text(f"AC # {'AC' * 30}\nxy # {'x' * 300} y\n", 1).status == "optimal"


@pytest.mark.parametrize(
    "text",
    [
        '["Zürich", "A"]\n\n["A", "C"]\n',
        '{"why": "3 1", "from": 1, "to": 3}\n\n{"why": "back", "from": 3, "to": "yonder"}\n',
    ],
)
def test_strings_and_objects_with_an_unknown_peg_are_not_skipped_either(text):
    assert verdict_of(text, 1).status == "malformed"
