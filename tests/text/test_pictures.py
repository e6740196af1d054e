from bisect import bisect
from xml.etree import ElementTree

import pytest
from hypothesis import given
from hypothesis import strategies as st
from samples import WORDS
from strategies import solutions

from hanoi_c import State, solve


def discs_in(svg):
    groups = ElementTree.fromstring(svg).iterfind("{*}g")
    return {int(group.get("data-disc")): group for group in groups}


def points(state):
    return {disc: group.get("transform")[10:-1] for disc, group in discs_in(state.svg()).items()}


@pytest.mark.once
def test_a_position_is_drawn_as_text():
    assert State([[3], [2, 1], []]).draw().splitlines() == [
        "   |        |        |",
        "   |        |        |",
        "   |       =1=       |",
        "===3===   ==2==      |",
        "-------------------------",
        "   1        2        3",
    ]


@pytest.mark.once
@given(st.lists(st.text("aé中한ア", min_size=1), min_size=3, max_size=3, unique=True))
def test_wide_labels_are_placed_as_two_letters_would_be(labels):
    narrow = str.maketrans({"é": "e", "中": "zh", "한": "ko", "ア": "ja"})
    state = State([[2], [1], []])
    expected = state.draw(labels=[label.translate(narrow) for label in labels])
    assert state.draw(labels=labels).translate(narrow) == expected


@pytest.mark.once
def test_discs_stand_on_their_pegs_in_order():
    at = {
        disc: [*map(int, point.split())] for disc, point in points(State([[3], [], [2, 1]])).items()
    }
    assert at[3][0] < at[2][0] == at[1][0]
    assert at[3][1] == at[2][1] > at[1][1]


@given(solutions(5))
def test_an_animation_passes_through_every_position(moves):
    svg = moves.svg()
    assert not any(word in svg for word in ("<script", "<style", " id=", "href"))
    stills = [points(state) for state in moves.states()]
    for disc, group in discs_in(svg).items():
        landings = [stills[k + 1][disc] for k, move in enumerate(moves) if move.disc == disc]
        assert group.get("transform") == f"translate({stills[0][disc]})"
        if landings:
            animation = group.find("{*}animateTransform")
            values = animation.get("values").split(";")
            times = [float(time) for time in animation.get("keyTimes").split(";")]
            assert (values[4::4], values[-1]) == (landings, stills[-1][disc])
            assert times == sorted(set(times))
            assert (times[0], times[-1], len(times)) == (0, 1, len(values))


def test_jupyter_gets_a_picture_only_within_the_limits():
    assert solve(10)._repr_svg_() == solve(10).svg()
    assert solve(64).start._repr_svg_() == solve(64).start.svg()
    for large in solve(11), solve(100), solve(65)[:1], solve(65).start:
        assert large._repr_svg_() is None
        with pytest.raises(ValueError, match="at most"):
            large.svg()
    with pytest.raises(ValueError, match="label"):
        solve(1).svg(labels=["<b>", "b", "c"])


@given(solutions(4))
def test_one_caption_is_visible_during_each_move(moves):
    def visible_at(time):
        for text in ElementTree.fromstring(moves.svg(labels=WORDS)).iterfind("{*}text[{*}animate]"):
            times = [float(key) for key in text[0].get("keyTimes").split(";")]
            if text[0].get("values").split(";")[bisect(times, time) - 1] == "visible":
                yield text.text

    for k, (disc, source, target) in enumerate(moves):
        caption = f"Move {k + 1} of {len(moves)}: disc {disc} from {WORDS[source - 1]} to "
        assert list(visible_at((k + 2) / (len(moves) + 3))) == [caption + WORDS[target - 1]]


def test_the_command_can_loop(shell):
    assert shell("hanoi-c show 3 --loop -o -").stdout.decode() == solve(3).svg(loop=True)
    for options in "", "--after 1 -o a.svg":
        done = shell(f"hanoi-c show 3 --loop {options}")
        assert (done.returncode, b"--loop is for an animation" in done.stderr) == (2, True)
