"""Short texts come from a cache that all calls share. They equal what a `Rendering` gives."""

import gc
import random
import weakref
from concurrent.futures import ThreadPoolExecutor

import oracle
from hypothesis import given
from hypothesis import strategies as st
from samples import WORDS
from strategies import solutions

from hanoi_c import Format, State, shortest, solve
from hanoi_c._render import short

SPECS = ["", ":3", ":>2", ":03", ":<4", ":0", ":^5", ":_>4", ":0<3", ":30"]
TEXTS = st.sampled_from(["", "%", "%d", "é", ", ", "{{"])


@given(solutions(7), st.sampled_from(SPECS), st.lists(TEXTS, min_size=4, max_size=4), st.booleans())
def test_steps_and_percent_signs_are_written_correctly(moves, spec, texts, twice):
    before, after, header, separator = texts
    line = f"{before}{{step{spec}}}{after}{{source}}" + "{step}" * twice
    lines = [
        line.format(step=step, source=move.source)
        for step, move in enumerate(moves, moves._window.start + 1)
    ]
    expected = header.format() + separator.join(lines) + f"{len(moves)}%"
    assert moves.text(Format(line, header, "{count}%", separator)) == expected


@given(solutions(), st.sampled_from(oracle.TEXT_FORMATS), st.sampled_from([None, WORDS]))
def test_a_rendering_gives_the_same(moves, name, labels):
    text = moves.text(name, labels=labels).encode()
    with moves.open(name, labels=labels) as file:
        assert (file.read(), file.seek(0, 2)) == (text, len(text))


def test_formats_that_differ_share_nothing():
    line = "[{disc}, {source}, {target}]"
    texts = [
        solve(1).text("json", labels="ABC"),
        solve(1).text(Format(line, "[", "]\n", ", ", "ABC")),
        solve(1).text(Format(line, labels="XYZ")),
        solve(1, pegs=4).text(Format(line)),
        solve(2)[:2].text(Format(line, separator="|")),
    ]
    assert texts == [
        '[[1, "A", "C"]]\n', "[[1, A, C]]\n", "[1, X, Z]", "[1, 1, 4]", "[1, 1, 2]|[2, 1, 3]",
    ]  # fmt: skip


def test_a_users_function_or_class_is_not_kept():
    def line(move):
        return "x"

    class Mine(Format):
        pass

    assert solve(2).text(Format(line)) == solve(2).text(Mine("x")) == "xxx"
    references = weakref.ref(line), weakref.ref(Mine)
    del line, Mine
    gc.collect()
    assert [reference() for reference in references] == [None, None]


def test_the_cache_is_bounded():
    for number in range(200):
        solve(3).text(Format(f"{number} {{source}}"))
    assert short.shared_blocks.cache_info().currsize <= 64
    for start in range(3000):
        solve(300, pegs=9)[start : start + 40].text(Format("{disc:>999}"))
    blocks = short.shared_blocks(Format, "{disc:>999}", "", None, 9)
    assert 0 < sum(map(len, blocks.values())) <= blocks.budget


def test_threads_share_the_cache(monkeypatch):
    monkeypatch.setattr(short._SharedBlocks, "budget", 2000)  # It is emptied again and again.

    def is_right(seed):
        moves = shortest(State.from_pegs(random.Random(seed).choices((1, 2, 3), k=6)))
        return moves.text("csv") == oracle.text("csv", moves, 6)

    with ThreadPoolExecutor(4) as pool:
        assert all(pool.map(is_right, range(2000)))
