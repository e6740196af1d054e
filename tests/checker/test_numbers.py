"""Rules 5 and 11: whether a number is a step, a disc or a peg, and where each counts from."""

import json

import oracle
import pytest
from answers import ANSWERS, judged, verdict_of
from hypothesis import assume, given
from hypothesis import strategies as st
from spellings import LAYOUTS, Layout

from hanoi_c import Format, check, check_text, shortest, solve


@pytest.mark.parametrize(
    ("text", "puzzle"),
    [
        ("1: A -> B\n2: A -> C\n3: B -> C", solve(2)),
        ("1\t1\t2\n2\t1\t3\n3\t2\t3", solve(2)),
        ("1: Move from a to b\n2: Move from a to c\n3: Move from b to c", solve(2)),
        ("1: 1 -> 2\n2: 1 -> 3\n3: 1 -> 4\n4: 3 -> 4\n5: 2 -> 4", solve(3, pegs=4)),
    ],
)
def test_a_number_that_counts_the_moves_is_no_disc(text, puzzle):
    assert judged(text, puzzle) == ("optimal", puzzle.length, None)


@pytest.mark.parametrize("wrong", [1, 2, 99])
@pytest.mark.parametrize("at", range(4, 16))
def test_a_wrong_step_is_malformed_wherever_it_comes(at, wrong):
    steps = [wrong if step == at else step for step in range(1, 16)]
    moves = Layout("{a} {b}").spelled(solve(4), "ABC")
    lines = [f"{step} {move}" for step, move in zip(steps, moves, strict=True)]
    assert judged("\n".join(lines), 4) == ("not-a-move", at - 1, at)


@st.composite
def routes(draw):
    """Draw two positions, and a shortest answer that the oracle has replayed."""
    discs, ends = draw(st.integers(1, 7)), []
    for _ in range(2):
        places = draw(st.lists(st.integers(0, 2), min_size=discs, max_size=discs))
        ends.append([[d for d in range(discs, 0, -1) if places[d - 1] == peg] for peg in range(3)])
    puzzle = shortest(*ends)
    assert oracle.replay(ends[0], list(puzzle)) == (None, len(puzzle), ends[1])
    return puzzle


@given(routes(), st.integers(0, 1), st.booleans())
def test_a_right_answer_passes_whether_pegs_count_from_0_or_1(puzzle, first_peg, with_discs):
    moves = [
        [disc, a - 1 + first_peg, b - 1 + first_peg][1 - with_discs :] for disc, a, b in puzzle
    ]
    lines = "".join(" ".join(map(str, move)) + "\n" for move in moves)
    is_unclear = first_peg == 0 and len(moves) == 1 and 0 not in moves[0]
    texts = lines, json.dumps(moves), f"Final answer:\n{lines}"
    for verdict in check(moves, puzzle), *(check_text(text, puzzle) for text in texts):
        assert verdict.status == ("malformed" if is_unclear else "optimal"), verdict.message
        assert ("--labels 0,1,2" in verdict.message) == is_unclear


STEPS = [
    Format("{step},{disc},{source},{target}\n", "step,disc,source,target\n"),
    Format("{step}\t{disc}\t{source}\t{target}\n", "step\tdisc\tsource\ttarget\n"),
    Format('{{"step": {step}, "disc": {disc}, "source": {source}, "target": {target}}}\n'),
    Format("{step}. Move disk {disc} from Peg {source} to Peg {target}\n"),
]


@pytest.mark.parametrize("format", STEPS)
@pytest.mark.parametrize("start", [0, 990, 2**64, 10**5000], ids=["0", "990", "2^64", "1e5000"])
def test_steps_count_on_from_the_start_of_their_slice(format, start):
    moves = solve(17_000)[start : start + 90]
    lines = moves.text(format).splitlines(keepends=True)
    assert check_text("".join(lines), moves).message == "Solved in 90 moves, the fewest possible."
    if start:
        assert check_text("".join(lines), shortest(moves.start, moves.goal)).status == "malformed"
    lines[-10] = solve(17_000)[start + 7 :][:1].text(format).splitlines(keepends=True)[-1]
    verdict = check_text("".join(lines), moves)
    assert (verdict.status, verdict.moves_made) == ("malformed", 80)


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
