import fnmatch
import json
import os
import tempfile
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from pathlib import Path

import oracle
import pytest
from distributed import Client, LocalCluster
from hypothesis import given
from hypothesis import strategies as st

from hanoi_c import Format, cli, solve


@pytest.mark.parametrize("parts", [1, 3, 40])
def test_each_part_is_a_whole_file(parts, folder):
    paths = solve(5).write_parts("p{part:02}.json", parts)
    assert paths == sorted(os.listdir()) == [f"p{i:02}.json" for i in range(1, parts + 1)]
    lists = [json.loads((folder / path).read_text()) for path in paths]
    assert [tuple(move) for moves in lists for move in moves] == oracle.moves(5)
    assert max(map(len, lists)) - min(map(len, lists)) <= 1


def test_the_command_writes_the_same_parts(shell, folder):
    with ThreadPoolExecutor(2) as pool:
        paths = solve(6).write_parts(
            "p{part}", 3, Format("{step} {source}\n"), labels="ABC", executor=pool
        )
    for i, path in enumerate(paths, 1):
        shell(
            f"hanoi-c solve 6 --part {i}/3 --line '{{step}} {{source}}' --labels ABC -o 'q{{part}}'"
        )
        assert (folder / f"q{i}").read_text() == (folder / path).read_text()
    assert (folder / "q3").read_text().startswith("43 ")


@pytest.mark.once
@pytest.mark.parametrize(
    ("pattern", "parts", "message"),
    [
        ("same", 2, "2 parts the name"),
        *[
            (f"p{{part{field}}}", 2, "in decimal and padded with zeros or spaces")
            for field in ["!s", ":x", ":,", ":.>3", ":0<3", ":<03", ":+", ":{part}", ".real"]
        ],
        ("{part}/../same", 2, "2 parts the name"),
        ("p{i}", 2, "may hold only the field"),
        ("p{part}", 0, "from 1 to"),
        ("p{part}", 10**12, "from 1 to"),
    ],
)
def test_bad_patterns_are_refused_before_any_file_is_made(pattern, parts, message, folder):
    with pytest.raises(ValueError, match=message):
        solve(5).write_parts(pattern, parts)
    assert not os.listdir()


def test_the_names_sort_in_the_order_of_the_moves(shell, folder):
    paths = solve(6).write_parts("q-{part}.jsonl", 12, numbered=True)
    assert paths == sorted(os.listdir()) == [f"q-{i:02}.jsonl" for i in range(1, 13)]
    lines = "".join((folder / path).read_text() for path in paths).splitlines()
    assert [json.loads(line)["step"] for line in lines] == list(range(1, 64))
    assert solve(6).write_parts("r{part:d}", 12)[8:10] == ["r9", "r10"]
    assert shell("hanoi-c solve 6 --part 3/100 -o 's{part}'; ls s*").stdout == b"s003\n"


def test_a_failure_cancels_the_parts_not_yet_begun(folder):
    futures = []

    class Stalled(Executor):
        def submit(self, *call):
            futures.append(Future())
            if len(futures) == 5:
                futures[0].set_exception(OSError("the first part failed"))
            return futures[-1]

    with pytest.raises(OSError, match="the first part failed"):
        solve(6).write_parts("p{part}", 9, executor=Stalled())
    assert [future.cancelled() for future in futures] == [False, True, True, True, True]


def test_parts_that_cannot_fit_together_are_refused(folder, monkeypatch):
    monkeypatch.setattr("hanoi_c._files.space.free", lambda file: 2000)
    (folder / "p2").write_text("older")
    with pytest.raises(OSError, match="but only"):
        solve(10).write_parts("p{part}", 4, "pairs")
    assert (os.listdir(), (folder / "p2").read_text()) == (["p2"], "older")


@pytest.fixture
def client(tmp_path_factory, backend):
    scratch = str(tmp_path_factory.mktemp("dask"))
    options = {"host": "127.0.0.1", "dashboard_address": None, "local_directory": scratch}
    with (
        LocalCluster(n_workers=2, threads_per_worker=1, **options) as cluster,
        Client(cluster) as client,
    ):
        yield client


def test_dask_workers_write_the_parts_even_if_one_dies(
    client, folder
):  # In this order, the workers start in another folder.
    moves, executor = solve(16), client.get_executor()
    expected = oracle.text("pairs", oracle.moves(16), 16)
    for _ in range(2):
        paths = moves.write_parts("p{part}", 6, "pairs", executor=executor)
        assert "".join((folder / path).read_text() for path in paths) == expected
        for path in paths:
            os.remove(path)

    died = str(folder / "died")

    def fatal_once(move):
        if move.disc == 16 and not os.path.exists(died):
            open(died, "w").close()
            os._exit(1)
        return f"{move.source} {move.target}\n"

    paths = moves.write_parts("p{part}", 5, Format(fatal_once), executor=executor)
    assert "".join((folder / path).read_text() for path in paths) == expected
    assert sorted(os.listdir()) == ["died", *paths]

    with pytest.raises(ZeroDivisionError):
        moves.write_parts(
            "q{part}", 3, Format(lambda move: str(1 // (16 - move.disc))), executor=executor
        )
    assert "q2" not in os.listdir()


@pytest.mark.parametrize(
    ("pattern", "earlier", "leftover"),
    [
        ("p-{part}.csv", 4, "p-4.csv"),
        ("p-{part}.csv", 12, "p-01.csv"),
        ("./p[{part:>3}].csv", 4, "p[  4].csv"),
        ("{{p{part:<3}}}", 4, "{p4  }"),
        ("{part:0>3}{part}", 4, "0044"),
    ],
)
def test_parts_of_an_earlier_run_are_refused(pattern, earlier, leftover, folder):
    solve(4).write_parts(pattern, earlier)
    before = {path: path.read_text() for path in folder.iterdir()}
    with pytest.raises(FileExistsError) as caught:
        solve(5).write_parts(pattern, 3)
    assert caught.value.filename == leftover
    assert {path: path.read_text() for path in folder.iterdir()} == before
    assert len(solve(5).write_parts(pattern, earlier)) == len(os.listdir())


def test_leftover_parts_are_refused_in_folders_and_by_the_command(shell, folder):
    for name in "1", "2", "3":
        os.mkdir(name)
    solve(4).write_parts("{part}/m.csv", 3)
    done = shell("hanoi-c solve 4 --part 1/2 -o '{part}/m.csv'")
    assert (done.returncode, b"3/m.csv: " in done.stderr) == (2, True)


def test_other_files_are_no_parts(folder):
    for name in "p-notes.csv", "p-4.txt", "q-4.csv", "p-4b.csv", "p-20240101.csv", "p-0.csv":
        (folder / name).touch()
    for name in "p-1_2.csv", "p--4.csv", "p-1.5.csv":
        (folder / name).touch()
    (folder / "p-9.csv").mkdir()
    assert solve(4).write_parts("p-{part}.csv", 2) == ["p-1.csv", "p-2.csv"]


SPECS = st.sampled_from(["", ":d", ":02", ":03", ":08", ":3", ":>4"])
COUNTS = st.sampled_from([1, 2, 9, 10, 11, 100])


def write_all(pattern, parts):
    solve(3).write_parts(pattern, parts)


def write_one(pattern, parts, part=1):
    if cli.run(["solve", "3", "--part", f"{part}/{parts}", "-o", pattern]):
        raise FileExistsError


def names_of(spec, parts):
    spec = spec or f":0{len(str(parts))}"
    return {f"p{{{spec}}}.csv".format(part) for part in range(1, parts + 1)}


@pytest.mark.parametrize("write", [write_all, write_one])
@given(SPECS, COUNTS, SPECS, COUNTS, st.randoms(use_true_random=True))
def test_a_run_is_refused_just_if_it_would_leave_older_parts(
    write, older_spec, older_parts, spec, parts, chance
):
    older = set(chance.choices(sorted(names_of(older_spec, older_parts)), k=3))
    with tempfile.TemporaryDirectory() as folder:
        for name in older:
            Path(folder, name).touch()
        arguments = os.path.join(folder, f"p{{part{spec}}}.csv"), parts
        if older <= names_of(spec, parts):
            write(*arguments)
        else:
            with pytest.raises(FileExistsError):
                write(*arguments)
            assert set(os.listdir(folder)) == older


def test_the_error_counts_the_leftovers_and_names_the_first(folder):
    solve(4).write_parts("p{part:d}", 14)
    os.remove("p8")
    with pytest.raises(FileExistsError, match=r"left 6 parts .*\(p9, p10, p11, p12, p13, \.\.\.\)"):
        solve(4).write_parts("p{part:d}", 7)


def test_only_the_first_job_looks_for_leftovers(folder, monkeypatch):
    write_one("p{part}.csv", 3, 1)  # Importing lists folders.
    (folder / "p4.csv").touch()
    monkeypatch.delattr(os, "scandir")
    monkeypatch.delattr(os, "listdir")
    write_one("p{part}.csv", 3, 2)
    assert (folder / "p2.csv").exists()


def test_where_names_ignore_case_so_does_the_guard(folder, monkeypatch):
    if os.name != "nt":
        monkeypatch.setattr(os.path, "normcase", str.lower)
        monkeypatch.setattr(fnmatch, "posixpath", None)  # It skips normcase on POSIX.
    solve(4).write_parts("P{part}.CSV", 3)
    with pytest.raises(FileExistsError, match="P3"):
        solve(4).write_parts("p{part}.csv", 2)
    solve(4).write_parts("p{part}.csv", 3)
