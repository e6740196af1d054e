"""Puzzles in which only some moves are allowed, against a breadth-first search."""

import gzip
import io
import pickle
import random
from collections import Counter
from itertools import combinations, permutations, product

import numpy
import oracle
import pyarrow.parquet
import pytest
from samples import lists

import hanoi_c
from hanoi_c import Format, State, shortest, solve

PAIRS = list(permutations((1, 2, 3), 2))
RESTRICTED = oracle.CONNECTED[:-1]


def spelled(pairs):
    return ",".join(f"{source}{target}" for source, target in pairs)


every_set = pytest.mark.parametrize("allowed", oracle.CONNECTED, ids=spelled)


def assert_legal(moves, start, goal, allowed):
    assert {(move.source, move.target) for move in moves} <= set(allowed)
    assert oracle.replay(start.stacks, moves) == (None, moves.length, lists(goal))


@pytest.mark.once
def test_there_are_18_sets_and_any_other_is_refused():
    assert len(oracle.CONNECTED) == 18
    for count in range(7):
        for pairs in set(combinations(PAIRS, count)) - set(oracle.CONNECTED):
            with pytest.raises(ValueError, match=r"do not lead from peg \d to peg \d"):
                solve(2, allowed=pairs)


@every_set
def test_a_tower_takes_the_fewest_allowed_moves(allowed):
    for discs, source in product(range(7), (1, 2, 3)):
        distances = oracle.distances((source,) * discs, allowed=allowed)
        for target in {1, 2, 3} - {source}:
            moves = solve(discs, source, target, allowed=allowed)
            start, goal = (State.from_pegs([peg] * discs) for peg in (source, target))
            assert moves.length == distances[goal.places]
            assert_legal(moves, start, goal, allowed)


@every_set
def test_a_route_takes_the_fewest_allowed_moves(allowed):
    chance = random.Random(29)
    starts = [*product((1, 2, 3), repeat=3), tuple(chance.choices((1, 2, 3), k=5))]
    for places in starts:
        start = State.from_pegs(places)
        for end, distance in oracle.distances(places, allowed=allowed).items():
            goal = State.from_pegs(end)
            moves = shortest(start, goal, allowed=allowed)
            assert moves.length == distance
            assert_legal(moves, start, goal, allowed)


@pytest.mark.once
def test_lengths_match_the_known_sequences():
    assert solve(1000, allowed="adjacent").length == 3**1000 - 1
    assert [solve(n, 1, 2, allowed="cyclic").length for n in range(1, 5)] == [1, 5, 15, 43]
    assert [solve(n, 1, 3, allowed="cyclic").length for n in range(1, 5)] == [2, 7, 21, 59]


@every_set
def test_every_view_agrees_with_the_list_of_moves(allowed):
    """These are long enough to have several blocks, and a disc with two digits."""
    whole = solve(11, 3, 1, allowed=allowed)
    route = shortest(State.from_pegs([1, 2, 3, 3, 1] * 2 + [2]), whole.state(77), allowed=allowed)
    for moves in whole[whole.length // 3 - 9000 :][:20_000], route[5:][:20_000]:
        expected = list(moves)
        indexes = [*range(0, len(expected), 97), -1]
        assert list(reversed(moves)) == expected[::-1]
        assert numpy.array_equal(moves, expected)
        assert [moves[k] for k in indexes] == [expected[k] for k in indexes]
        assert numpy.array_equal(moves.take(indexes), [expected[k] for k in indexes])
        counts = [*indexes[:-1], len(expected)]
        assert numpy.array_equal(moves.positions(counts), moves.positions()[counts])
        for move, times in Counter(expected).items():
            assert (moves.count(move), moves.index(move)) == (times, expected.index(move))
        labels = ["a", "bb", "cccc"]
        text = oracle.text("sentence", expected, 11, labels)
        assert moves.text("sentence", labels=labels) == text
        assert moves.byte_size("sentence", labels=labels) == len(text)


@pytest.mark.parametrize("allowed", ["adjacent", "cyclic", RESTRICTED[-1]], ids=str)
def test_long_files_and_tables_hold_the_moves(allowed, folder):
    moves = solve(20, allowed=allowed)[1234:][:1_500_000]
    rows = numpy.asarray(moves)
    assert numpy.array_equal(rows[::1001], moves.take(range(0, len(moves), 1001)))
    parts = moves.write_parts("{part}.npy.gz", 2)
    unpacked = [io.BytesIO(gzip.decompress((folder / part).read_bytes())) for part in parts]
    assert numpy.array_equal(numpy.vstack(list(map(numpy.load, unpacked))), rows)
    moves.write("moves.parquet")
    for table in pyarrow.table(moves), pyarrow.parquet.read_table("moves.parquet"):
        assert numpy.array_equal(numpy.column_stack(table.columns), rows)


@pytest.mark.parametrize("allowed", ["adjacent", "cyclic", RESTRICTED[-1]], ids=str)
def test_the_most_discs_need_no_recursion(allowed):
    chance = random.Random(1000)
    start, goal = (State.from_pegs(chance.choices((1, 2, 3), k=1000)) for _ in range(2))
    for moves in solve(1000, allowed=allowed), shortest(start, goal, allowed=allowed):
        k = moves.length * 3 // 7
        window = moves[k : k + 50]
        assert_legal(window, moves.state(k), moves.state(k + 50), moves.allowed)
        assert moves.locate(window.goal) == k + 50
        assert next(reversed(moves)) == moves[-1]
        assert moves.take([k, -1]).tolist() == [list(window[0]), list(moves[-1])]
        assert moves.byte_size("pairs") == 4 * moves.length
        function = Format(lambda move: "{},{},{}\n".format(*move), header="disc,source,target\n")
        assert moves[k:].byte_size("csv") == moves[k:].byte_size(function)
        with moves.open("csv") as file:
            file.seek(moves[:k].byte_size("csv"))
            assert file.readline().decode() == "{},{},{}\n".format(*window[0])


@pytest.mark.parametrize("allowed", RESTRICTED, ids=spelled)
def test_look_ups_are_right_on_both_sides_of_64_bits(allowed):
    chance = random.Random(64)
    for discs in 40, 41, 44, 45, 54, 55, 70:
        moves = solve(discs, 2, 1, allowed=allowed)[: 2**64 - 1]
        indexes = [0, *(chance.randrange(moves.length) for _ in range(10)), moves.length - 1]
        assert moves.take(indexes).tolist() == [list(moves[k]) for k in indexes]
        counts = [*indexes, moves.length]
        assert moves.positions(counts).tolist() == [list(moves.state(k).places) for k in counts]


def test_cached_blocks_are_not_shared_between_sets():
    solutions = [solve(3, allowed=allowed) for allowed in oracle.CONNECTED]
    for moves in solutions * 2:
        expected = [moves[k] for k in range(moves.length)]
        assert list(moves) == expected
        assert moves.text() == oracle.text("htower", expected, 3)
    assert len(set(solutions)) == 18


@pytest.mark.once
def test_all_six_pairs_are_no_restriction():
    assert solve(5000, allowed=PAIRS) == solve(5000)
    assert solve(3, allowed=PAIRS).allowed is solve(3).allowed is None
    assert pickle.dumps(solve(3, allowed=PAIRS)) == pickle.dumps(solve(3))


@pytest.mark.once
@pytest.mark.parametrize(
    "allowed",
    [
        [(3, 1), (1, 2), (2, 3), (1, 2)],
        {1: 2, 2: 3, 3: 1}.items(),
        [[1, 2], [2, 3], [3, 1]],
        numpy.array([[1, 2], [2, 3], [3, 1]], numpy.uint8),
    ],
)
def test_allowed_can_be_any_collection_of_pairs(allowed):
    moves = solve(4, allowed=allowed)
    assert moves == solve(4, allowed="cyclic") == shortest(moves.start, allowed=allowed)
    assert moves[3:9].allowed == frozenset({(1, 2), (2, 3), (3, 1)})
    assert {type(peg) for pair in moves.allowed for peg in pair} == {int}


@pytest.mark.parametrize(
    "call",
    [
        "solve(3, 1, 3, allowed='adjacent')",
        "solve(3, 2, 1, allowed=[(1, 2), (1, 3), (2, 3), (3, 1)])[1:4]",
        "shortest([[2], [1], []], [[], [2], [1]], allowed='cyclic')",
    ],
)
def test_repr_is_the_call(call):
    assert repr(eval(call, vars(hanoi_c))) == call


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda: solve(3, allowed="linear"), ValueError, "'adjacent', 'cyclic' or .* not 'linear'"),
        (lambda: solve(3, allowed=True), TypeError, "pairs, not bool"),
        (lambda: solve(3, allowed=(1, 2)), TypeError, r"\(source, target\) pair, not 1"),
        (lambda: solve(3, allowed=["12"]), TypeError, "pair, not '12'"),
        (lambda: solve(3, allowed=[{1, 2}]), TypeError, r"pair, not \{1, 2\}"),
        (lambda: solve(3, allowed=[(1, 2, 3)]), TypeError, r"pair, not \(1, 2, 3\)"),
        (lambda: solve(3, allowed=[("A", "B")]), TypeError, r"by number \(A is 1\)"),
        (lambda: solve(3, allowed=dict.fromkeys(PAIRS, False)), TypeError, "pairs, not dict"),
        (lambda: solve(3, allowed=[(1.0, 2)]), TypeError, "not float"),
        (lambda: solve(3, allowed=[(0, 1)]), ValueError, "from 1 to 3, not 0"),
        (lambda: solve(3, allowed=[(2, 2)]), ValueError, "both are peg 2"),
        (lambda: solve(3, allowed=[(1, 2), (2, 3)]), ValueError, "from peg 2 to peg 1"),
        (lambda: solve(3, pegs=4, allowed="cyclic"), ValueError, "only on 3 pegs, not 4"),
        (lambda: solve(3, pegs=4, allowed=PAIRS), ValueError, "only on 3 pegs, not 4"),
        (lambda: solve(1001, allowed="cyclic"), ValueError, "at most 1,000, not 1,001"),
        (lambda: shortest([[2], [1], [], []], allowed="cyclic"), ValueError, "only on 3 pegs"),
        (lambda: shortest(solve(1001).state(1), allowed="cyclic"), ValueError, "at most 1,000"),
    ],
)
def test_bad_arguments_are_refused(call, error, message):
    with pytest.raises(error, match=message):
        call()
