"""The choice of the ranges that a file may share."""

import pytest
from hypothesis import given
from hypothesis import strategies as st
from strategies import solutions

from hanoi_c import Format, State, shortest, solve
from hanoi_c._render import stretches
from hanoi_c._render.streams import Repeat
from hanoi_c.formats import resolve

FORMATS = [
    "htower",
    "pairs",
    "json",
    "npy",
    "korean",
    Format("{step} "),
    Format(lambda move: "x" * (move.disc * move.source % 5)),
]


@given(solutions(11), st.sampled_from(FORMATS), st.sampled_from([1, 8, 64]), st.integers(1, 300))
def test_a_repeat_is_of_the_same_bytes_whole_pages_earlier(moves, format, page, shortest_size):
    text = b""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(stretches, "_SHORTEST", shortest_size)
        patch.setattr(stretches, "_BALANCE", 0)
        for item in moves._stream(resolve(format)).with_repeats(page):
            if isinstance(item, Repeat):
                earlier = text[item.offset : item.offset + item.size]
                assert len(earlier) == item.size
                assert (len(text) - item.offset) % page == 0
                assert earlier == b"".join(b"".join(batch.pieces) for batch in item.batches)
                text += earlier
            else:
                text += b"".join(item.pieces)
    assert text == b"".join(moves.chunks(format))


@pytest.mark.parametrize(
    ("moves", "format"),
    [
        (solve(32), "pairs"),
        (solve(30), "htower"),
        (solve(40), "json"),
        (solve(1000)[3**500 : 3**500 + 2**32], "csv"),
        (solve(31), Format("{source} to {target}\n", labels=["left", "middle", "right"])),
        (shortest(State.from_pegs([1, 2, 3] * 11), State.from_pegs([3, 3, 1] * 11)), "pairs"),
        (solve(1000, pegs=4)[solve(1000, pegs=4).length // 2 :][: 2**32], "pairs"),
        (solve(22, allowed="cyclic"), "pairs"),
    ],
)
def test_little_is_left_to_write(moves, format):
    items = list(moves._stream(resolve(format)).with_repeats(4096))
    repeats = [item.size for item in items if isinstance(item, Repeat)]
    size = moves.byte_size(format)
    assert sum(item.size for item in items) == size
    assert sum(repeats) > 0.95 * size
    assert len(repeats) < 1000
