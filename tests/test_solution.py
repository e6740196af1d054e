import pickle
import sys
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from itertools import islice, permutations

import numpy
import oracle
import pytest
from hypothesis import given
from hypothesis import strategies as st
from strategies import puzzles, solutions

import hanoi_c
from hanoi_c import Move, State, check, htower, shortest, solve

PEG_PAIRS = list(permutations((1, 2, 3), 2))


def test_the_second_call_starts_from_the_spare_peg():
    assert list(htower(2)) == [(1, 1, 3), (2, 1, 2), (1, 3, 2)]


@pytest.mark.parametrize(("source", "target"), PEG_PAIRS)
@pytest.mark.parametrize("discs", [0, 1, 2, 3, 12, 13, 14, 15])
def test_moves_are_the_oracles(discs, source, target):
    moves, expected = solve(discs, source, target), oracle.moves(discs, source, target)
    assert list(moves) == expected
    assert list(reversed(moves)) == expected[::-1]
    assert len(moves) == len(expected)
    assert all(type(move) is Move for move in moves)


@pytest.mark.parametrize("discs", [66, 100, 1001])
@pytest.mark.parametrize("power", [13, 16, 22, 32, 63, 64, 65])
def test_slices_are_right_across_powers_of_two(discs, power):
    start, stop = 2**power - 70, 2**power + 70
    expected = [oracle.move_at(discs, 2, 1, k) for k in range(start, stop)]
    moves = solve(discs, 2, 1)
    assert list(moves[start:stop]) == [moves[k] for k in range(start, stop)] == expected
    assert list(reversed(moves[start:stop])) == expected[::-1]
    assert moves[start:stop].text() == oracle.text("htower", expected, discs)


@pytest.mark.once
def test_the_default_target_is_the_last_peg_unless_that_is_the_source():
    assert [solve(1, source, pegs=4)[0].target for source in (1, 2, 3, 4)] == [4, 4, 4, 1]


@given(solutions(), st.data())
def test_it_behaves_as_the_list_of_its_moves(moves, data):
    expected = list(moves)
    assert isinstance(moves, Sequence)
    assert (len(moves), bool(moves)) == (len(expected), bool(expected))
    assert [moves[i] for i in range(-len(moves), len(moves))] == expected * 2
    assert list(reversed(moves)) == expected[::-1]
    ends = st.none() | st.integers(-len(moves) - 3, len(moves) + 3)
    start, stop = data.draw(ends), data.draw(ends)
    assert list(moves[start:stop]) == expected[start:stop]
    for outside in len(moves), -len(moves) - 1:
        with pytest.raises(IndexError):
            moves[outside]


@pytest.mark.once
@pytest.mark.parametrize("value", [None, "abc", 3, [1, 1, 3], (1, 3), (1.5, 1, 3), ("1", "1", "3")])
def test_a_value_that_is_not_a_move_is_not_in_a_solution(value):
    assert value not in solve(3)
    assert solve(3).count(value) == 0


@pytest.mark.once
def test_lengths_are_exact():
    assert solve(100).length == 1267650600228229401496703205375
    assert solve(100)
    with pytest.raises(OverflowError, match=r"\.length"):
        len(solve(64))


def test_the_largest_puzzle_needs_no_recursion_and_no_digit_limit():
    assert sys.get_int_max_str_digits() == 4300
    moves = solve(100_000)
    assert list(islice(moves, 3)) == [(1, 1, 2), (2, 1, 3), (1, 2, 3)]
    assert next(reversed(moves)) == moves[-1] == (1, 2, 3)
    middle = moves[2**99_999 - 2 : 2**99_999 + 1]
    assert [move.disc for move in middle] == [1, 100_000, 1]
    assert len(repr(middle)) > 60_000
    assert pickle.loads(pickle.dumps(middle, 0)) == middle
    assert len(next(moves.chunks("judge"))) == 30_104
    with pytest.raises(IndexError, match=r"10\^30103"):
        moves[2**100_000]


@given(solutions())
def test_repr_and_pickle_give_back_an_equal_solution(moves):
    for twin in pickle.loads(pickle.dumps(moves)), eval(repr(moves), vars(hanoi_c)), moves[:]:
        assert (twin, hash(twin), list(twin)) == (moves, hash(moves), list(moves))


@given(solutions(8))
def test_str_shows_the_moves_or_both_ends(moves):
    expected = oracle.text("htower", moves, moves.discs).splitlines()[:-1]
    if len(moves) > 63:
        gap = f"... {len(moves) - 10:,} moves left out; text() and write() give all of them ..."
        expected[5:-5] = [gap]
    assert str(moves) == ("\n".join(expected) or "(no moves)")


@pytest.mark.once
def test_str_shortens_a_solution_of_more_than_63_moves():
    assert [len(str(solve(7)[:length]).split("\n")) for length in (63, 64)] == [63, 11]
    assert "... about 10^30103 moves left out;" in str(solve(100_000))
    assert str(solve(100_000)).endswith("\nDisc 1, moved from Pole (2) to (3)")


@given(puzzles(3), puzzles(3))
def test_different_moves_are_never_equal(one, other):
    assert one != other or list(one) == list(other)
    assert not one or one[1:] != one


def test_the_same_puzzle_gives_equal_solutions():
    assert htower(5) == solve(5, 1, 2) == shortest(solve(5).start, htower(5).goal)
    assert solve(9)[3:50][2:-1] == solve(9)[5:49]
    assert len(pickle.dumps(solve(100_000))) < 100


@pytest.mark.once
@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda: solve(-1), ValueError, "from 0 to 100,000, not -1"),
        (lambda: solve(100_001), ValueError, "not 100,001"),
        (lambda: solve(10**5000), ValueError, r"not about 10\^5000"),
        (lambda: solve(3, 4), ValueError, "source peg must be from 1 to 3, not 4"),
        (lambda: solve(3, 1, 0), ValueError, "target peg"),
        (lambda: solve(0, 2, 2), ValueError, "both are peg 2"),
        (lambda: solve(3, pegs=2), ValueError, "from 3 to 255"),
        (lambda: solve(3, pegs=256), ValueError, "from 3 to 255"),
        (lambda: solve(3.0), TypeError, "not float"),
        (lambda: solve("3"), TypeError, "not str"),
        (lambda: solve(3)[::2], ValueError, "step 1"),
        (lambda: solve(3)[::-1], ValueError, "step 1"),
        (lambda: solve(3)[1.0], TypeError, "float"),
        (lambda: solve(3).state(8), ValueError, "from 0 to 7"),
        (lambda: solve(3).state(-1), ValueError, "from 0 to 7"),
    ],
)
def test_bad_arguments_are_refused(call, error, message):
    with pytest.raises(error, match=message):
        call()


@pytest.mark.once
def test_numpy_integers_are_accepted():
    assert solve(numpy.uint8(100))[numpy.int64(5) : numpy.uint64(2**63)][numpy.int8(-1)].disc == 64


def test_threads_share_one_solution(folder):
    moves, expected = solve(15), oracle.moves(15)
    text = oracle.text("csv", expected, 15)

    def work(i):
        moves.write(f"{i}.csv")
        assert list(moves) == expected
        assert [moves[k] for k in range(i, len(moves), 99)] == expected[i::99]
        assert hanoi_c.check_file(f"{i}.csv", moves).status == "optimal"
        return (folder / f"{i}.csv").read_text()

    with ThreadPoolExecutor(8) as pool:
        assert set(pool.map(work, range(16))) == {text}


@pytest.mark.once
def test_slices_differ_by_either_end():
    moves = solve(5)
    assert len({moves[2:9], moves[2:10], moves[3:9], moves[2:][:7]}) == 3
    assert moves[2:9] != moves[2:10]


@pytest.mark.parametrize("search", ["__contains__", "index", "count"])
def test_searching_the_moves_for_a_position_names_locate(search):
    moves = solve(3)
    with pytest.raises(TypeError, match=r"use locate\(state\)"):
        getattr(moves, search)(moves.start)


@pytest.mark.once
@pytest.mark.parametrize("position", [State([[1], [], []]), [[1], [], []]])
def test_a_position_in_place_of_a_puzzle_names_shortest(position):
    for call in solve, lambda puzzle: check([(1, 3)], puzzle):
        with pytest.raises(TypeError, match=r"shortest\(position\)"):
            call(position)


@given(solutions(6), st.integers(1, 9))
def test_the_parts_are_nearly_equal_and_make_up_the_whole(moves, count):
    parts = [moves.part(number, count) for number in range(1, count + 1)]
    assert [move for part in parts for move in part] == list(moves)
    assert max(map(len, parts)) - min(map(len, parts)) <= 1


def test_a_part_is_what_write_parts_and_the_command_write(shell, folder):
    solve(6).write_parts("p{part}.csv", 4)
    text = solve(6).part(2, 4).text("csv").encode()
    assert text == (folder / "p2.csv").read_bytes()
    assert text == shell("hanoi-c solve 6 --part 2/4 -f csv").stdout


@pytest.mark.parametrize(("number", "count"), [(0, 3), (4, 3), (1, 0), (1, 10**6 + 1)])
def test_parts_count_from_1(number, count):
    with pytest.raises(ValueError, match="from 1 to"):
        solve(3).part(number, count)
