"""Blocks of any size give the same bytes, and their size is known in advance."""

import csv
import json

import oracle
import pytest
from hypothesis import given
from hypothesis import strategies as st
from samples import WORDS
from strategies import positions, solutions

from hanoi_c import Format, shortest, solve
from hanoi_c._render import blocks, rendering


@given(solutions(11), st.sampled_from(oracle.TEXT_FORMATS), st.integers(1, 600))
def test_the_output_is_the_same_for_any_size_of_block_and_cache(moves, name, size):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(rendering, "BLOCK", size)
        patch.setattr(blocks.Cache, "budget", 10 * size)
        assert moves.text(name) == oracle.text(name, moves, moves.discs)


@pytest.mark.parametrize("name", oracle.TEXT_FORMATS)
def test_text_is_right_across_full_size_blocks(name):
    assert solve(17, 3, 2)[5:].text(name) == oracle.text(name, oracle.moves(17, 3, 2)[5:], 17)


def test_sizes_are_exact_without_rendering():
    assert solve(100).byte_size("pairs") == 4 * (2**100 - 1)
    assert solve(40).byte_size() == sum(
        2 ** (40 - disc) * len(f"Disc {disc}, moved from Pole (1) to (2)\n")
        for disc in range(1, 41)
    ) + len("# move for 40 discs : 1099511627775\n")
    for moves in (
        solve(3000, pegs=4),
        solve(3000)[3**999 : 5**999],
        shortest(solve(999).state(3**600), solve(999, 2).start),
    ):
        assert moves.byte_size("pairs") == 4 * moves.length
        half = moves.length // 3
        sizes = [
            part.byte_size("sentence", labels=WORDS) for part in (moves, moves[:half], moves[half:])
        ]
        assert sizes[0] == sizes[1] + sizes[2]


@pytest.mark.parametrize(
    "format", [Format("{source:b} {target:b}\n"), Format("{source:.1}", labels=["aé", "éa", "éb"])]
)
def test_a_spec_can_make_pegs_differ_in_size(format):
    assert solve(9).byte_size(format) == len(solve(9).text(format).encode())


def test_a_function_that_skips_the_smallest_discs_gets_small_blocks():
    chunks = solve(20).chunks(Format(lambda move: "x" * 300 * (move.disc > 2)))
    assert max(map(len, chunks)) <= 256 << 10


@given(solutions(9), st.lists(st.integers(1, 3), min_size=12, max_size=12))
def test_the_size_is_exact_with_uneven_labels(moves, widths):
    labels = [letter * width for letter, width in zip("abcdefghijkl", widths, strict=True)]
    format = Format("{disc:b} {source} {target}{target}")
    expected = sum(
        disc.bit_length() + 2 + widths[a - 1] + 2 * widths[b - 1] for disc, a, b in moves
    )
    assert moves.byte_size(format, labels=labels) == expected


@pytest.mark.parametrize(("discs", "pegs"), [(130, 4), (1100, 7), (1200, 12), (10_500, 255)])
def test_the_size_is_exact_on_many_pegs(discs, pegs):
    moves = solve(discs, 2, pegs - 1, pegs=pegs)
    for part in moves, moves[len(moves) // 3 : -5]:
        assert part.byte_size("csv") == len(part.text("csv"))


@pytest.mark.parametrize("name", ["csv", "tsv", "jsonl"])
@given(moves=solutions(5), labels=st.sampled_from([None, WORDS]))
def test_a_numbered_table_has_the_step_as_its_first_column(name, moves, labels):
    text = moves.text(name, labels=labels, numbered=True)
    if name == "jsonl":
        rows = [json.loads(line) for line in text.splitlines()]
    else:
        rows = list(csv.DictReader(text.splitlines(), delimiter=",\t"[name == "tsv"]))
    names = [0, *(labels or range(1, 13))]
    assert [[(key, str(value)) for key, value in row.items()] for row in rows] == [
        [
            ("step", f"{step}"),
            ("disc", f"{disc}"),
            ("source", f"{names[a]}"),
            ("target", f"{names[b]}"),
        ]
        for step, (disc, a, b) in enumerate(moves, moves._window.start + 1)
    ]
    assert moves.byte_size(name, labels=labels, numbered=True) == len(text.encode())


@pytest.mark.once
@pytest.mark.parametrize("format", ["htower", "json", "npy", Format("{disc}")])
def test_other_formats_are_not_numbered(format):
    with pytest.raises(ValueError, match=r"put \{step\} in a template"):
        solve(3).chunks(format, numbered=True)


@given(positions(13), positions(13), st.data())
def test_the_size_of_any_part_of_a_route_is_exact(start, goal, data):
    route = shortest(start, goal)
    ends = sorted(data.draw(st.integers(0, len(route))) for _ in range(2))
    for moves in route, route[slice(*ends)]:
        assert moves.byte_size("csv") == len(moves.text("csv"))
