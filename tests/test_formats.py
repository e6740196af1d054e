import contextlib
import io
import itertools
import os
import pickle
import random
from collections import UserDict
from types import MappingProxyType

import oracle
import pytest
from hypothesis import given
from hypothesis import strategies as st
from samples import WORDS
from strategies import solutions

from hanoi_c import FORMATS, Format, check_file, check_text, formats, solve


@given(solutions(), st.sampled_from(oracle.TEXT_FORMATS), st.sampled_from([None, WORDS, range(12)]))
def test_named_formats_give_the_expected_text_size_and_chunks(moves, name, labels):
    expected = oracle.text(name, moves, moves.discs, labels)
    assert moves.text(name, labels=labels) == expected
    assert moves.byte_size(name, labels=labels) == len(expected.encode())
    chunks = list(moves.chunks(name, labels=labels))
    assert all(chunks)
    assert b"".join(chunks) == expected.encode()


def test_a_function_gives_finished_text():
    format = Format(lambda move: f"{{{move.source}}}" * move.disc, "{discs}:", ":{count}", " ")
    assert solve(2).text(format) == "2:{1} {1}{1} {2}:3"
    assert solve(2).text(format, labels="xyz") == "2:{x} {x}{x} {y}:3"
    assert solve(2).byte_size(format) == 18
    assert solve(20).text(Format(lambda move: "!" * (move.disc > 18))) == "!!!"
    with pytest.raises(TypeError, match="must return str"):
        solve(2).text(Format(lambda move: None))


@pytest.mark.once
@pytest.mark.parametrize(
    "line",
    ["{peg}", "{}", "{0}", "{disc.real}", "{source[0]}", "{count}", "{", "{disc:{source}}",
     "{step:x}", "{step:,}", "{step!r}", "{disc:999999999999}", "{disc:s}", "{disc!z}", "\udcff"],
)  # fmt: skip
def test_bad_templates_are_refused(line):
    with pytest.raises(ValueError, match=r"field|template|width|wide|Unicode"):
        solve(0).text(Format(line))


@pytest.mark.once
@pytest.mark.parametrize("part", ["header", "footer"])
def test_a_move_field_in_a_header_or_footer_is_refused(part):
    with pytest.raises(ValueError, match=f"a {part} has no field"):
        Format("", **{part: "{disc}"})


@pytest.mark.once
@pytest.mark.parametrize("labels", ["AAB", "AB", "A B", ["=1", "b", "c"], ["", "b", "c"]])
def test_bad_labels_are_refused(labels):
    with pytest.raises(ValueError, match="label"):
        solve(3).text(labels=labels)


def test_formats_are_values():
    for format in [*FORMATS.values(), Format("{step}", labels="ABC")]:
        twin = pickle.loads(pickle.dumps(format))
        assert (twin, hash(twin)) == (format, hash(format))
        assert list(solve(2).chunks(twin)) == list(solve(2).chunks(format))
    with pytest.raises(ValueError, match="choose from htower"):
        solve(3).text("xml")


def test_json_quotes_a_label_that_only_looks_like_an_integer():
    assert solve(1).text("json", labels=["01", "2", "3"]) == '[[1, "01", 3]]\n'


@pytest.mark.parametrize("power", [3, 400, 5001])
def test_a_counts_spec_works_at_every_size(power):
    header = next(solve(20_000)[: 10**power].chunks(Format("x", "{count:.1e} {count:_}"))).decode()
    assert header.rstrip("x").split() == [
        f"1.0e+{power:02}",
        "100"[: power % 3 + 1] + "_000" * (power // 3),
    ]


def test_a_subclass_keeps_the_steps():
    class Numbered(Format):
        pass

    format = Numbered("{step:02}:{source} ")
    assert solve(2).text(format, labels="ABC") == "01:A 02:A 03:B "
    assert solve(2).byte_size(format) == 15
    with pytest.raises(ValueError, match="bad template"):
        solve(0).text(Numbered("{disc:s}"))


@given(solutions(), st.sampled_from([None, WORDS]))
def test_tsv_is_csv_with_tabs(moves, labels):
    expected = oracle.text("csv", moves, moves.discs, labels).replace(",", "\t")
    assert moves.text("tsv", labels=labels) == expected


@pytest.mark.once
def test_a_template_in_place_of_a_name_leads_to_format():
    with pytest.raises(ValueError, match=r"pass Format\('\{source\}->\{target\}'\)"):
        solve(3).text("{source}->{target}")


@pytest.mark.parametrize("name", [name for name in FORMATS if not formats.is_binary(FORMATS[name])])
@given(solutions(), st.sampled_from([None, range(90, 102)]))  # JSON quotes labels that are words.
def test_a_named_format_writes_what_a_plain_one_with_its_templates_does(name, moves, labels):
    named = FORMATS[name]
    plain = Format(named.line, named.header, named.footer, named.separator, named.labels)
    assert moves.text(named, labels=labels) == moves.text(plain, labels=labels)


FIELDS = ["{disc}", "{source}", "{target}", "{disc:03}", "{source!r}", "{target:>2}"]
LITERALS = st.sampled_from(["", " ", "<-", "%", "%d", "{{", "}}", "{{disc}}"])


@given(
    solutions(),
    st.permutations(FIELDS[:3]) | st.permutations(FIELDS[1:3]) | st.lists(st.sampled_from(FIELDS)),
    LITERALS,
)
def test_a_new_named_format_may_have_any_template(moves, fields, literal):
    template = literal + literal.join(fields) + literal + "\n"
    expected = "".join(template.format_map(move._asdict()) for move in moves)
    named = formats._Named._unchecked(template)
    assert moves.text(named) == moves.open(named).read().decode() == expected


def counting():
    steps = itertools.count(1)
    return lambda move: f"{next(steps)}. {move.source} {move.target}\n"


def choosing():
    chance = random.Random(0)
    return lambda move: f"{move.source} {chance.choice(['to', 'onto', '->'])} {move.target}\n"


def playing():
    positions = [solve(6).start]

    def line(move):
        positions.append(positions[-1].apply(move))
        return f"{positions[-1]}\n"

    return line


def tracking():
    pegs = [1] * 6

    def line(move):
        pegs[move.disc - 1] = move.target
        return f"{pegs} {move.source} {move.target}\n"

    return line


def counting_the_largest_disc():
    steps = itertools.count(1)
    return lambda move: f"{move.source} {move.target} {next(steps) if move.disc == 6 else ''}\n"


USES = {
    "text": lambda moves, format: moves.text(format),
    "chunks": lambda moves, format: list(moves.chunks(format)),
    "byte_size": lambda moves, format: moves.byte_size(format),
    "open": lambda moves, format: moves.open(format).read(),
    "write": lambda moves, format: moves.write("a", format),
    "gzip": lambda moves, format: moves.write("a.gz", format),
    "write_parts": lambda moves, format: moves.write_parts("p{part}", 1, format),
    "check_text": lambda moves, format: check_text("1 2\n", moves, format),
    "check_file": lambda moves, format: check_file(io.BytesIO(b"1 2\n"), moves, format),
}


@pytest.mark.parametrize("use", USES)
@pytest.mark.parametrize(
    "function", [counting, choosing, playing, tracking, counting_the_largest_disc]
)
def test_a_function_that_depends_on_more_than_the_move_is_refused(function, use, folder):
    with pytest.raises(ValueError, match=r"the move alone.*\{step\}.*a loop"):
        USES[use](solve(6), Format(function()))
    assert not os.listdir()


@given(solutions(), st.integers(1, 9))
def test_a_function_that_tracks_discs_is_refused_or_gives_a_loops_text(moves, smallest):
    def tracker():
        pegs = {}

        def line(move):
            if move.disc >= smallest:
                pegs[move.disc] = move.target
            return f"{sorted(pegs.items())}\n"

        return line

    with contextlib.suppress(ValueError):
        assert moves.text(Format(tracker())) == "".join(map(tracker(), moves))


@given(solutions())
def test_a_function_is_first_called_as_a_loop_would_call_it(moves):
    calls = []
    moves.text(Format(lambda move: calls.append(move) or "x"))
    assert calls[:16][: len(moves)] == list(moves[:16])
    assert set(calls) == set(moves)


def test_a_refused_function_is_refused_again():
    file = solve(6).open(Format(counting_the_largest_disc()))
    for _ in range(2):
        with pytest.raises(ValueError, match="the move alone"):
            file.read()


@pytest.mark.parametrize("kind", [dict, UserDict, MappingProxyType])
@pytest.mark.parametrize(
    "labels",
    [{1: "A", 2: "B", 3: "C"}, {2: "C", 0: "A", 1: "B"}, {"C": 3, "A": 1, "B": 2},
     {"1": "A", "3": "C", "2": "B"}, {"from": "A", "via": "B", "to": "C"}],
)  # fmt: skip
def test_a_mapping_of_labels_is_refused_with_the_list_to_pass(labels, kind):
    for use in [
        lambda labels: Format("{source}", labels=labels),
        lambda labels: solve(2).text(labels=labels),
        lambda labels: solve(2).labelled(labels),
        lambda labels: solve(2).svg(labels=labels),
        lambda labels: check_text("A -> C", 1, labels=labels),
        lambda labels: check_text("A C", 1, "pairs", labels=labels),
    ]:
        with pytest.raises(TypeError, match=r"\['A', 'B', 'C'\]"):
            use(kind(labels))
