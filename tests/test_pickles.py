"""What earlier releases pickled still loads, whole. Never write these files again."""

import pickle
from pathlib import Path

import oracle
import pytest

from hanoi_c import (
    FORMATS,
    Format,
    IllegalMoveError,
    Move,
    State,
    Verdict,
    htower,
    shortest,
    solve,
)
from hanoi_c.formats import resolve

PICKLES = Path(__file__).with_name("data") / "pickles"


@pytest.fixture(params=[0, 2, 5])
def protocol(request):
    return request.param


def stored(name, protocol):
    return pickle.loads((PICKLES / f"{name}-{protocol}.pickle").read_bytes())


def test_stored_solutions_load_with_the_same_moves(protocol):
    route = shortest([[3], [2, 1], []], [[2, 1], [3], []])
    expected = {
        "classic": solve(5),
        "htower": htower(4),
        "no discs": solve(0),
        "five pegs": solve(12, 2, 4, pegs=5),
        "route": route,
        "slice": solve(10)[100:200],
        "empty slice": solve(3)[2:2],
        "slice of a route": route[1:4],
        "slice to the end": solve(9, pegs=4)[7:],
        "huge slice": solve(20_000)[2**19_999 - 3 : 2**19_999 + 3],
    }
    solutions = stored("solutions", protocol)
    assert solutions == expected
    for name, moves in solutions.items():
        for field in "discs", "pegs", "length", "start", "goal":
            assert getattr(moves, field) == getattr(expected[name], field)
        assert list(moves) == list(expected[name])


def test_stored_restricted_solutions_load_with_the_same_moves(protocol):
    expected = [
        solve(4, allowed="adjacent"),
        solve(1000, 2, 1, allowed="cyclic")[2**70 : 2**70 + 9],
        shortest([[3], [2, 1], []], [[1], [3], [2]], allowed=[(1, 2), (2, 3), (3, 1), (1, 3)]),
    ]
    solutions = stored("restricted", protocol)
    assert solutions == expected
    assert list(map(list, solutions)) == list(map(list, expected))


def test_a_pickle_has_only_the_fields_that_its_puzzle_uses():
    """So an unrestricted puzzle's still opens in a release that has no `allowed`."""
    puzzles = solve(3), shortest([[2], [1], []]), shortest([[2], [1], [], []])
    assert [len(moves.__reduce__()[1][0]) for moves in puzzles] == [4, 4, 5]


@pytest.mark.once
def test_stored_positions_moves_and_errors_load_unchanged(protocol):
    three, five, empty, move, error = stored("rules", protocol)
    assert type(three) is type(five) is type(empty) is State
    assert three.stacks == ((3, 2), (1,), ())
    assert five.stacks == ((), (4, 1), (), (3,), (2,))
    assert empty.stacks == ((), (), ())
    assert type(move) is Move
    assert (move.disc, move.source, move.target) == (2, 1, 3)
    assert type(error) is IllegalMoveError
    assert (error.reason, str(error)) == ("empty-peg", "peg 3 is empty")


def test_stored_formats_load_and_write_the_same_bytes(protocol):
    named, labelled, custom, function = stored("formats", protocol)
    assert len(named) == len(labelled) == 9
    for name, format in named.items():
        assert format == FORMATS[name]
        assert labelled[name].labels == ("7", "8", "9")
        expected = solve(3).chunks(name, labels="789")
        assert b"".join(solve(3).chunks(labelled[name])) == b"".join(expected)
    assert type(custom) is type(function) is Format
    assert custom.line == "{step}: {source}>{target}"
    assert (custom.header, custom.footer, custom.separator) == ("{discs}\n", "\n{count}", "; ")
    assert custom.labels == ("left", "middle", "right")
    assert solve(1).text(custom) == "1\n1: left>right\n1"
    assert function.line is repr


@pytest.mark.once
@pytest.mark.parametrize("protocol", [2, 5])  # Protocol 0 could not store a verdict.
def test_stored_verdicts_load_with_the_same_fields(protocol):
    """Beside each verdict stand its fields and its text as they were, in plain values."""
    pairs = stored("verdicts", protocol)
    statuses = {verdict.status for verdict, _ in pairs}
    assert statuses == {"optimal", "solved", "unfinished", "illegal", "malformed"}
    for verdict, fields in pairs:
        assert type(verdict) is Verdict
        assert type(verdict.state) is State
        assert fields == {
            "status": verdict.status,
            "reason": verdict.reason,
            "moves_made": verdict.moves_made,
            "minimum": verdict.minimum,
            "line": verdict.line,
            "state": verdict.state.stacks,
            "text": str(verdict),
        }


@pytest.mark.once
@pytest.mark.parametrize(
    ("stored", "expected"),
    [
        (
            b"chanoi_c.solution\n_unpickle\n((I70\nI4\nI2\nI3\ntVa\nVff\ntR.",
            solve(70, 2, 3, pegs=4)[10:255],
        ),
        (
            b"chanoi_c.solution\n_unpickle\n((I2\nI3\nC\x02\x01\x02C\x02\x03\x03tV0\nV\ntR.",
            shortest([[1], [2], []], [[], [], [2, 1]]),
        ),
        (
            b"c__builtin__\ngetattr\n(chanoi_c\nState\nVfrom_pegs\ntR(C\x02\x02\x01I3\ntR.",
            State([[2], [1], []]),
        ),
        (b"chanoi_c\nMove\n(I1\nI2\nI3\ntR.", Move(1, 2, 3)),
        (b"chanoi_c.formats\nresolve\n(Vjson\nNtR.", FORMATS["json"]),
        (b"chanoi_c\nFormat\n(V{disc}\nVa\nVb\nVc\nNtR.", Format("{disc}", "a", "b", "c")),
    ],
)
def test_stored_pickles_open(stored, expected):
    assert pickle.loads(stored) == expected


class Signed(Format):
    def __init__(self, author):
        super().__init__("{source}{target} ", footer=author)
        self.author = author


class Named(State):
    pass


class Cyclic(State):
    def __init__(self, stacks):
        super().__init__(stacks, allowed="cyclic")

    def __reduce__(self):
        return Cyclic, (self.stacks,), vars(self)


@pytest.mark.once
def test_a_subclass_may_pickle_itself(protocol):
    state = Cyclic([[1], [], []])
    state.name = "start"
    again = pickle.loads(pickle.dumps(state, protocol))
    assert (again, again.name, again.allowed) == (state, "start", {(1, 2), (2, 3), (3, 1)})


@pytest.mark.once
def test_a_subclass_comes_back_as_itself(protocol):
    state = Named([[1], [], []])
    state.name = "start"
    format, again = pickle.loads(pickle.dumps((resolve(Signed("me"), "ABC"), state), protocol))
    assert (type(format), format.author, format.labels) == (Signed, "me", ("A", "B", "C"))
    assert (format.line, format.footer) == ("{source}{target} ", "me")
    assert (type(again), again, again.name) == (Named, state, "start")


@pytest.mark.once
def test_stored_table_formats_and_verdicts_with_lines_load_unchanged(protocol):
    tsv, parquet, verdicts = stored("tables-and-verdicts", protocol)
    assert (tsv, parquet) == (FORMATS["tsv"], resolve("parquet", "ABC"))
    for verdict, fields in verdicts:
        assert verdict.as_dict() == fields
    assert [verdict.lines for verdict, _ in verdicts] == [(2, 4), None]


def test_solutions_and_formats_of_5_0_0_give_the_same_text(protocol):
    """Beside each stands its text as it was. There is a route for each set of allowed moves."""
    pickled = stored("5.0.0", protocol)
    assert len({moves.allowed for moves, _, _ in pickled["solutions"]}) == 18
    for moves, call, text in pickled["solutions"]:
        assert (repr(moves), moves.text("pairs")) == (call, text)
        assert moves.start.allowed == moves.allowed
    formats = dict(pickled["formats"])
    del formats[FORMATS["parquet"]]  # Its bytes depend on pyarrow's version.
    assert len(formats) == 13
    for format, output in formats.items():
        assert b"".join(solve(2).chunks(format)) == output


def test_positions_of_5_0_0_have_the_classic_rules(protocol):
    pickled = stored("5.0.0", protocol)
    from_adjacent, four_pegs, named, unnamed = pickled["positions"]
    assert from_adjacent == solve(3, allowed="adjacent").state(5)
    assert four_pegs.stacks == ((), (2,), (), (1,))
    assert (type(named), named.stacks, named.name) == (Named, ((2,), (1,), ()), "start")
    assert (type(unnamed), unnamed.apply((1, 3)).places) == (Named, (3,))
    verdicts = [verdict for verdict, _ in pickled["verdicts"]]
    states = [*pickled["positions"], *(verdict.state for verdict in verdicts)]
    assert {state.allowed for state in states} == {None}


@pytest.mark.once
def test_moves_errors_and_verdicts_of_5_0_0_load_unchanged(protocol):
    pickled = stored("5.0.0", protocol)
    assert (type(pickled["move"]), pickled["move"]) == (Move, (2, 1, 3))
    assert (pickled["error"].reason, str(pickled["error"])) == ("empty-peg", "peg 2 is empty")
    assert len({verdict.status for verdict, _ in pickled["verdicts"]}) == 5
    for verdict, fields in pickled["verdicts"]:
        assert verdict.as_dict() == fields


@pytest.mark.once
def test_stored_restricted_positions_keep_their_rules(protocol):
    states, named, verdict = stored("restricted-positions", protocol)
    assert [state.allowed for state in states] == list(map(frozenset, oracle.CONNECTED[:-1]))
    assert set(states) == {State([[3, 2], [1], []])}
    assert (type(named), named.name, named.places) == (Named, "start", (2, 1))
    assert named.allowed == {(1, 2), (2, 3), (3, 1)}
    assert verdict.reason == "not-allowed"
    assert verdict.state.allowed == {(1, 2), (2, 1), (2, 3), (3, 2)}
