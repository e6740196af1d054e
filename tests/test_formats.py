import io
import pickle

import numpy
import oracle
import pandas
import pytest
from conftest import KERNELS
from hypothesis import given
from hypothesis import strategies as st
from strategies import solutions

from hanoi_c import FORMATS, Format, shortest, solve
from hanoi_c._render import blocks, rendering

WORDS = ["left", "중간", "7", *"defghijkl"]


@given(solutions(), st.sampled_from(oracle.TEXT_FORMATS), st.sampled_from([None, WORDS, range(12)]))
def test_named_formats(moves, name, labels):
    expected = oracle.text(name, moves, moves.discs, labels)
    assert moves.text(name, labels=labels) == expected
    assert moves.byte_size(name, labels=labels) == len(expected.encode())
    chunks = list(moves.chunks(name, labels=labels))
    assert all(chunks)
    assert b"".join(chunks) == expected.encode()


@given(solutions(11), st.sampled_from(oracle.TEXT_FORMATS), st.integers(1, 600))
def test_any_size_of_block_and_of_cache(moves, name, size):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(rendering, "BLOCK", size)
        patch.setattr(blocks.Cache, "budget", 10 * size)
        assert moves.text(name) == oracle.text(name, moves, moves.discs)


@pytest.mark.parametrize("name", oracle.TEXT_FORMATS)
def test_across_real_blocks(name):
    assert solve(17, 3, 2)[5:].text(name) == oracle.text(name, oracle.moves(17, 3, 2)[5:], 17)


@given(
    st.integers(0, 12),
    st.permutations([1, 2, 3]),
    st.lists(st.binary(max_size=3), min_size=7, max_size=7),
)
def test_the_kernels_agree(discs, pegs, texts):
    def line(disc, a, b):
        return texts[(disc + 2 * a + b) % 7]

    expected = b"".join(line(*move) for move in oracle.moves(discs, *pegs[:2]))
    assert {kernel.write_moves(discs, *pegs[:2], line) for kernel in KERNELS.values()} == {expected}


def test_sizes_without_rendering():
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


STEPPED = [
    "{step}: {source} {target}\n", "{step:>9}|{disc}", "{step:09}%d", "{disc}{step:·<5}{step}\n",
    "{step:^24}", "{step:3d}{step:*=12}",
]  # fmt: skip


@pytest.mark.parametrize("line", STEPPED)
@pytest.mark.parametrize(
    "around", [0, 10**3, 10**4, 10**5, 10**7, 10**8, 3 * 10**8, 2**32, 2**64, 10**20]
)
def test_step_numbers(line, around):
    start = max(around - 150, 0)
    moves, format = solve(70)[start : around + 150], Format(line, "<", ">", ";")
    lines = [
        line.format(
            step=k + 1,
            **dict(zip(("disc", "source", "target"), oracle.move_at(70, 1, 3, k), strict=True)),
        )
        for k in range(start, around + 150)
    ]
    expected = f"<{';'.join(lines)}>"
    assert moves.text(format) == expected
    assert moves.byte_size(format) == len(expected.encode())


@pytest.mark.parametrize("moves", [solve(17), solve(95, pegs=4)])
def test_many_step_numbers_on_a_second_thread(moves, monkeypatch):
    monkeypatch.setattr(rendering, "_WORTH_A_THREAD", 0)
    expected = "".join(f"{k} {move.disc:9}\n" for k, move in enumerate(moves, 1))
    assert moves.text(Format("{step} {disc:9}\n")) == expected


def test_numbers_past_pythons_limit_on_digits():
    moves, format = solve(20_000)[10**5000 - 2 : 10**5000], Format("{step} ")
    assert moves.text(format) == f"{'9' * 5000} 1{'0' * 5000} "
    assert moves.byte_size(format) == 10_003
    header = next(solve(20_000)[: 10**4998].chunks(Format("x", "{count:,}|{count!s}|{count:d}")))
    assert header.decode().split("|") == ["1" + ",000" * 1666] + ["1" + "0" * 4998] * 2


def test_a_function_gives_finished_text():
    format = Format(lambda move: f"{{{move.source}}}" * move.disc, "{discs}:", ":{count}", " ")
    assert solve(2).text(format) == "2:{1} {1}{1} {2}:3"
    assert solve(2).text(format, labels="xyz") == "2:{x} {x}{x} {y}:3"
    assert solve(2).byte_size(format) == 18
    assert solve(20).text(Format(lambda move: "!" * (move.disc > 18))) == "!!!"
    with pytest.raises(TypeError, match="must return str"):
        solve(2).text(Format(lambda move: None))


@pytest.mark.parametrize(
    "line",
    ["{peg}", "{}", "{0}", "{disc.real}", "{source[0]}", "{count}", "{", "{disc:{source}}",
     "{step:x}", "{step:,}", "{step!r}", "{disc:999999999999}", "{disc:s}", "{disc!z}", "\udcff"],
)  # fmt: skip
def test_bad_templates(line):
    with pytest.raises(ValueError, match=r"field|template|width|wide|Unicode"):
        solve(0).text(Format(line))


@pytest.mark.parametrize("part", ["header", "footer"])
def test_bad_margins(part):
    with pytest.raises(ValueError, match=f"a {part} has no field"):
        Format("", **{part: "{disc}"})


@pytest.mark.parametrize("labels", ["AAB", "AB", "A B", ["=1", "b", "c"], ["", "b", "c"]])
def test_bad_labels(labels):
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


@given(solutions())
def test_arrays(moves):
    array = numpy.asarray(moves)
    assert (array.shape, array.dtype) == ((len(moves), 3), numpy.uint8)
    assert array.tolist() == [list(move) for move in moves]
    loaded = numpy.load(io.BytesIO(data := b"".join(moves.chunks("npy"))))
    assert loaded.dtype == array.dtype
    assert numpy.array_equal(loaded, array)
    assert moves.byte_size("npy") == len(data)


@pytest.mark.parametrize(("discs", "dtype"), [(255, "u1"), (256, "u2"), (65_536, "u4")])
def test_the_smallest_type_that_holds_the_discs(discs, dtype, folder):
    moves = solve(discs)[2 ** (discs - 1) - 3 :][:6]
    moves.write("moves.npy")
    for array in numpy.asarray(moves), numpy.load("moves.npy"):
        assert (array.dtype, array.tolist()) == (dtype, [list(move) for move in moves])


@pytest.mark.parametrize("dtype", [int, float, ">i2", object])
def test_other_types(dtype):
    array = numpy.asarray(solve(18), dtype=dtype)
    assert array.dtype == dtype
    assert array.flags.writeable
    assert numpy.array_equal(array, oracle.moves(18))


def test_a_data_frame():
    assert pandas.DataFrame(numpy.asarray(solve(3))).shape == (7, 3)


def test_npy_labels_and_refusals():
    data = b"".join(solve(1).chunks("npy", labels=["0", "1", "300"]))
    assert numpy.load(io.BytesIO(data)).tolist() == [[1, 0, 300]]
    with pytest.raises(ValueError, match="only integers"):
        solve(1).chunks("npy", labels="ABC")
    with pytest.raises(ValueError, match="not text"):
        solve(1).text("npy")
    with pytest.raises(ValueError, match="copy=False"):
        numpy.asarray(solve(1), copy=False)


@pytest.mark.parametrize("discs", [50, 64, 2000])
@pytest.mark.parametrize("make", [numpy.asarray, lambda moves: moves.text()])
def test_what_cannot_fit_in_memory_is_refused(discs, make):
    with pytest.raises(MemoryError):
        make(solve(discs))


@pytest.mark.parametrize(
    "format", [Format("{source:b} {target:b}\n"), Format("{source:.1}", labels=["aé", "éa", "éb"])]
)
def test_a_spec_can_make_pegs_differ_in_size(format):
    assert solve(9).byte_size(format) == len(solve(9).text(format).encode())


@pytest.mark.parametrize("power", [3, 400, 5001])
def test_a_counts_spec_works_at_every_size(power):
    header = next(solve(20_000)[: 10**power].chunks(Format("x", "{count:.1e} {count:_}"))).decode()
    assert header.split() == [f"1.0e+{power:02}", "100"[: power % 3 + 1] + "_000" * (power // 3)]
