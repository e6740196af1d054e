"""A restricted puzzle's positions keep its rules, against a breadth-first search."""

import copy
import pickle
import random
from itertools import product

import numpy
import oracle
import pandas
import pytest
from hypothesis import given
from samples import lists
from strategies import solutions

import hanoi_c
from hanoi_c import IllegalMoveError, State, check, check_text, hints, shortest, solve
from hanoi_c._arrays.ndarrays import batches
from hanoi_c._kernel.restricted_routes import backwards, costs_of, crossing_lengths, longest

*RESTRICTED, ALL_SIX = oracle.CONNECTED


def spelled(pairs):
    return ",".join(f"{source}{target}" for source, target in sorted(pairs))


every_set = pytest.mark.parametrize("allowed", oracle.CONNECTED, ids=spelled)


def all_places(discs):
    return list(product((1, 2, 3), repeat=discs))


def first_move(route):
    return list(route[0]) if route else [0, 0, 0]


@every_set
def test_a_move_is_listed_and_applied_only_if_it_is_allowed(allowed):
    for places in all_places(3):
        state = State.from_pegs(places, allowed=allowed)
        legal = []
        for move in [*product(range(5), range(5), range(5)), *product(range(5), range(5))]:
            reason, _, stacks = oracle.replay(state.stacks, [move], allowed)
            if reason:
                with pytest.raises(IllegalMoveError) as caught:
                    state.apply(move)
                assert caught.value.reason == reason
            else:
                after = state.apply(move)
                assert (lists(after), after.allowed) == (stacks, state.allowed)
                legal += [move] * (len(move) == 3)
        assert sorted(state.legal_moves()) == legal


@every_set
def test_a_search_with_the_positions_own_moves_finds_the_distances(allowed):
    start = solve(5, allowed=allowed).state(7)
    found = {start: 0}
    queue = [start]
    for state in queue:
        for after in map(state.apply, state.legal_moves()):
            if after not in found:
                found[after] = found[state] + 1
                queue.append(after)
    expected = oracle.distances(start.places, allowed=allowed)
    assert {state.places: distance for state, distance in found.items()} == expected
    assert all(shortest(start, lists(state)).length == found[state] for state in found)


@given(solutions(most=6))
def test_every_position_has_the_rules_of_its_source(moves):
    half = moves[: moves.length // 2]
    states = [moves.start, moves.goal, moves.state(half.length), *half.states()]
    states += [check(answer, moves).state for answer in (moves, half, [(1, 1)])]
    states += [check_text(text, moves).state for text in (moves.text("pairs"), "no idea")]
    states += [moves.start.apply(move) for move in moves.start.legal_moves()]
    for state in states[:3]:
        states += [copy.copy(state), copy.deepcopy(state), pickle.loads(pickle.dumps(state))]
        states.append(eval(repr(state), vars(hanoi_c)))
    assert {state.allowed for state in states} == {moves.allowed}


def test_equality_and_text_ignore_the_rules():
    goal = solve(3, allowed="adjacent").goal
    others = State([[], [], [3, 2, 1]]), State.from_pegs([3, 3, 3], allowed="cyclic")
    assert {goal, *others} == {goal}
    assert str(goal) == "[[], [], [3, 2, 1]]"
    assert repr(goal) == "State([[], [], [3, 2, 1]], allowed='adjacent')"
    assert State([[1], [], []], allowed=ALL_SIX).allowed is None


def test_shortest_and_hints_take_the_rules_from_either_end():
    puzzle = solve(3, allowed="adjacent")
    start, goal = puzzle.start, puzzle.goal
    classic_start, classic_goal = State(start.stacks), State(goal.stacks)
    ends = [(start, goal), (start, classic_goal), (classic_start, goal), (lists(start), goal)]
    for one, other in [*ends, (start, lists(goal))]:
        assert shortest(one, other) == puzzle
        for result in hints([one], other), hints([one], goals=[other]):
            assert [array.tolist() for array in result] == [[26], [[1, 1, 2]]]
    assert shortest(puzzle.state(1), goal).length == shortest(puzzle.state(1)).length == 25


def test_the_rules_of_any_row_apply_to_all(monkeypatch):
    monkeypatch.setattr(batches, "_MOST_ROWS", 2)
    start = solve(40, allowed="adjacent").start
    rows = [[1] * 40, State(start.stacks), lists(start), start]
    for positions in rows, iter(rows), tuple(rows), pandas.Series(rows):
        assert hints(positions)[0].tolist() == [3**40 - 1] * 4
    assert hints(numpy.full((4, 40), 3), goals=rows)[0].tolist() == [3**40 - 1] * 4


def test_two_sets_of_rules_are_refused_unless_overridden():
    start, goal = solve(3, allowed="adjacent").start, solve(3, allowed="cyclic").goal
    for distance in (
        lambda **rules: shortest(start, goal, **rules).length,
        lambda **rules: hints([start], goal, **rules)[0][0],
        lambda **rules: hints([start], goals=[goal], **rules)[0][0],
        lambda **rules: hints([start, goal], **rules)[0][0],
    ):
        with pytest.raises(ValueError, match=r"'(adjacent|cyclic)' and another '\w+'.*allowed="):
            distance()
        assert (distance(allowed="cyclic"), distance(allowed=ALL_SIX)) == (21, 7)
    assert shortest(start, goal, allowed=ALL_SIX).start.allowed is None


@every_set
def test_hints_are_breadth_first_search(allowed):
    for discs in range(5):
        rows = all_places(discs)
        distance = {row: oracle.distances(row, allowed=allowed) for row in rows}
        starts, goals = zip(*product(rows, rows), strict=True)
        distances, moves = hints(numpy.array(starts, int), goals=goals, allowed=allowed)
        assert distances.tolist() == [distance[a][b] for a, b in zip(starts, goals, strict=True)]
        for start, goal, move in zip(starts, goals, moves.tolist(), strict=True):
            if start == goal:
                assert move == [0, 0, 0]
            else:
                after = State.from_pegs(start, allowed=allowed).apply(move)
                assert distance[after.places][goal] == distance[start][goal] - 1


@every_set
def test_hints_begin_the_shortest_route_between_small_positions(allowed):
    """Many of these have several shortest routes, so both must break ties alike."""
    states = [State.from_pegs(places, allowed=allowed) for places in all_places(4)]
    for goal in 1, 2, 3, *states[::7]:
        routes = [shortest(state, goal) for state in states]
        distances, moves = hints(states, goal)
        assert distances.tolist() == [route.length for route in routes]
        assert moves.tolist() == list(map(first_move, routes))


@every_set
def test_hints_are_exact_on_both_sides_of_a_machine_word(allowed, monkeypatch):
    monkeypatch.setattr(batches, "_MOST_ROWS", 70)  # The fallback loops over a short last batch.
    chance = random.Random(64)

    def farthest(discs):
        return max(solve(discs, *pair, allowed=allowed).length for pair in ALL_SIX)

    def runs(discs):
        pegs = chance.choices((1, 2, 3), k=discs)
        return [peg for peg in pegs for _ in range(chance.choice([1, 1, 2, 20]))][:discs]

    too_many = next(discs for discs in range(99) if farthest(discs) >= 2**63)
    for discs in too_many - 1, too_many, too_many + 1, 2 * too_many:
        towers = [[peg] * discs for peg in (1, 2, 3)]
        starts = [*towers * 3, *(runs(discs) for _ in range(70))]
        goals = [*sorted(towers * 3), *(runs(discs) for _ in range(70))]
        for ends, options in (goals, {"goals": goals}), (towers[1:2] * len(starts), {"goal": 2}):
            routes = [
                shortest(State.from_pegs(a), State.from_pegs(b), allowed=allowed)
                for a, b in zip(starts, ends, strict=True)
            ]
            distances, moves = hints(starts, allowed=allowed, **options)
            assert distances.dtype == (numpy.int64 if discs < too_many else object)
            assert distances.tolist() == [route.length for route in routes]
            assert moves.tolist() == list(map(first_move, routes))


@pytest.mark.parametrize("allowed", ["adjacent", "cyclic", RESTRICTED[-1]], ids=str)
def test_hints_are_exact_for_the_most_discs(allowed):
    moves = solve(1000, allowed=allowed)
    k = moves.length // 7
    starts, goal = [moves.start, moves.state(k)], moves.state(6 * k)
    distances, firsts = hints(starts, goal)
    assert distances.tolist() == [6 * k, 5 * k]
    assert firsts.tolist() == [first_move(shortest(start, goal)) for start in starts]


@pytest.mark.once
@pytest.mark.parametrize("allowed", list(map(frozenset, RESTRICTED)), ids=spelled)
def test_no_two_positions_are_farther_apart_than_two_towers(allowed):
    """The type of the distances relies on this. Each step takes the worst peg for a disc."""

    def worst_with(disc, rules, smaller):
        worst = dict(smaller)
        for b, c, *costs in costs_of(rules, disc).values():
            worst[b] = max(worst[b], min(smaller[c] + costs[0], smaller[b] + costs[1]))
            worst[c] = max(worst[c], min(smaller[b] + costs[2], smaller[c] + costs[3]))
        return worst

    gather = scatter = dict.fromkeys((1, 2, 3), 0)
    for disc in range(1, 1001):
        for a, b in ALL_SIX:
            direct, detour = crossing_lengths(allowed, disc, a, b)
            direct += gather[a ^ b] + scatter[a ^ b]
            detour += gather[b] + scatter[a]
            assert min(direct, detour) <= longest(allowed, disc)
        gather = worst_with(disc, allowed, gather)
        scatter = worst_with(disc, backwards(allowed), scatter)


@every_set
def test_state_and_locate_know_exactly_the_positions_on_the_way(allowed):
    chance = random.Random(4)
    everywhere = [State.from_pegs(places) for places in all_places(4)]
    routes = [shortest(*chance.choices(everywhere, k=2), allowed=allowed) for _ in range(20)]
    for moves in *routes, *(solve(4, *pair, allowed=allowed) for pair in ALL_SIX):
        on_the_way = list(moves.states())
        assert [moves.state(k) for k in range(moves.length + 1)] == on_the_way
        assert [moves[k] for k in range(moves.length)] == list(moves)
        for state in everywhere:
            if state in on_the_way:
                assert moves.locate(state) == on_the_way.index(state)
            else:
                with pytest.raises(ValueError, match="never passes"):
                    moves.locate(state)


@pytest.mark.once
@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: State([[1], [], [], []], allowed="cyclic"), "only on 3 pegs, not 4"),
        (lambda: State([[1], [], []], allowed=[(1, 2)]), "do not lead from"),
        (lambda: State.from_pegs([1] * 1001, allowed="cyclic"), "at most 1,000"),
        (lambda: hints([[1] * 1001], allowed="cyclic"), "at most 1,000"),
        (lambda: hints([[1] * 1001, State([[1], [], []], allowed="cyclic")]), "at most 1,000"),
        (lambda: hints([[1]], allowed="linear"), "not 'linear'"),
    ],
)
def test_bad_rules_are_refused(call, message):
    with pytest.raises(ValueError, match=message):
        call()
