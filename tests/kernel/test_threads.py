"""Threads share the kernel's caches. These tests matter most on a free-threaded build."""

import random
import sys
import sysconfig
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import oracle
import pytest

from hanoi_c import IllegalMoveError, State, check, check_text, hints, solve

THREADS = 8
IS_FREE_THREADED = bool(sysconfig.get_config_var("Py_GIL_DISABLED"))
# Only the compiled kernel without a GIL can race, and a race takes many rounds to show.
ROUNDS = {"c": 5000 if IS_FREE_THREADED else 50, "python": 20}


def in_threads(work):
    """Call `work` in each thread at once, each with a seeded generator of its own."""
    barrier = Barrier(THREADS)

    def run(seed):
        barrier.wait()
        work(random.Random(seed))

    with ThreadPoolExecutor(THREADS) as pool:
        list(pool.map(run, range(THREADS)))


@pytest.mark.once
@pytest.mark.skipif(not IS_FREE_THREADED, reason="has a GIL anyway")
def test_the_kernel_leaves_the_gil_off():
    assert not sys._is_gil_enabled()


def test_legal_moves_are_right_while_other_threads_clear_their_cache(backend):
    """These positions have more distinct moves than the cache holds."""
    chance = random.Random(0)
    cases = []
    for _ in range(200):
        state = State.from_pegs(chance.choices(range(1, 31), k=60), pegs=30)
        cases.append((state, [tuple(move) for move in state.legal_moves()]))

    def work(chance):
        for state, expected in chance.choices(cases, k=ROUNDS[backend]):
            assert state.legal_moves() == expected

    in_threads(work)


def test_verdicts_are_right_while_other_threads_clear_the_caches_of_rows(backend):
    """A field that is no part of the move makes more distinct items than the cache holds."""
    moves = oracle.moves(8)

    def work(chance):
        for _ in range(ROUNDS[backend] // 10):
            note = f"note {chance.randrange(300)}"
            answer = [{"disc": d, "from": a, "to": b, note: None} for d, a, b in moves]
            assert check(answer, 8).status == "optimal"
            assert check(moves[:-1], 8).moves_made == len(moves) - 1

    in_threads(work)


def test_threads_share_a_solution_and_the_caches_of_lines_and_blocks():
    moves = solve(9)
    expected = oracle.moves(9)

    def work(chance):
        for name in chance.choices(["sentence", "csv", "jsonl", "pairs"], k=5):
            text = moves.text(name)
            assert text == oracle.text(name, expected, 9)
            assert check_text(text, moves).status == "optimal"
            assert list(moves) == expected
            k = chance.randrange(len(expected))
            _, [first] = hints(moves.positions([k]))
            assert tuple(first) == tuple(moves.take([k])[0]) == expected[k]

    in_threads(work)


def test_a_move_may_be_changed_by_another_thread():
    state = State([[1], [], []])
    move = [1, 3]

    def work(chance):
        for _ in range(3000):
            move[:] = chance.choice([[], [1, 3], [1, 3] * 50])
            try:
                after = state.apply(move)
            except (TypeError, IllegalMoveError):
                continue
            assert after == State([[], [], [1]])

    in_threads(work)
