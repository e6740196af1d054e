import hashlib
import io
import json
import os
import shlex
import signal
import subprocess
import sys
from pathlib import Path

import oracle
import pytest

import hanoi_c
from hanoi_c import cli
from hanoi_c.cli.subcommands import SUBCOMMANDS

DATA = Path(__file__).parent.parent / "data"
COMMAND = [sys.executable, "-m", "hanoi_c"]


@pytest.fixture
def run(capsysbinary, monkeypatch, folder):
    """Run a command line in this process; return its status, output and errors."""

    def run(line, stdin=""):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin.encode())))
        status = cli.run(shlex.split(line))
        return status, *(stream.decode() for stream in capsysbinary.readouterr())

    return run


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("solve 3", oracle.text("htower", oracle.moves(3), 3)),
        ("solve 0 -f pairs", ""),
        ("solve 2 -f korean --from C --to B", oracle.text("korean", oracle.moves(2, 3, 2), 2)),
        ("solve 1 -f pairs --labels left,middle,right --to middle -o -", "left middle\n"),
        ("solve 1 -f pairs --labels 012 --from 2", "2 0\n"),
        ("solve 3 -f judge --skip 2 --take 2", "2\n3 2\n1 3\n"),
        ("solve 3 -f pairs --skip 7", ""),
        ("solve 1 --line {step}:{disc} --header {count} --footer ''", "1\n1:1\n\n"),
        ("solve 2 -f pairs --start [[2],[1],[]]", "1 3\n2 3\n"),
        ("solve 2 -f pairs --goal [[2],[1],[]]", "1 2\n"),
        ("solve 1 -f pairs --from 3", "3 1\n"),
        ("solve 1 -f pairs --start [[],[],[1]]", "3 1\n"),
        ("solve 2 -f pairs --start [[2],[1],[],[]]", "1 4\n2 4\n"),
        ("solve 2 -f pairs --start [[2],[1],[],[]] --to C", "A C\nB C\n"),
        ("solve 1 -f pairs --start [[],[],[],[1]]", "4 1\n"),
        ("solve 2 -f pairs --pegs 5 --goal [[2],[],[],[],[1]]", "1 5\n"),
        ("solve 1 -f pairs --pegs 5", "1 5\n"),
        ("solve 2 -f csv --numbered --skip 2", "step,disc,source,target\n3,1,2,3\n"),
        ("move 3 5 -f tsv --numbered", "5\t1\t2\t1\n"),
        ("solve 2 -f pairs --skip-bytes 6", "3\n2 3\n"),
        ("solve 3 --skip-bytes 68 --dry-run", "7 moves, 200 bytes\n"),
        ("solve 0 -f pairs --compress gz --dry-run", "0 moves, 0 bytes\n"),
        ("solve 3 --dry-run", "7 moves, 268 bytes\n"),
        ("solve 3 --dry-run -o a.csv", "7 moves, 61 bytes\n"),
        ("count 20", "1048575\n"),
        ("count 32", "4294967295\n"),
        ("count 100", "1267650600228229401496703205375\n"),
        ("count 64 --pegs 4", "18433\n"),
        ("count 3 --start [[3],[2,1],[]] --goal [[2,1],[3],[]]", "5\n"),
        ("move 2 --to 2 3", "Disc 1, moved from Pole (3) to (2)\n"),
        (f"move 100 {2**99} -f csv", "100,1,3\n"),
        ("move 3 4 -f json --labels ABC", '[3, "A", "C"]\n'),
        ("move 3 5 --line {step}", "5\n"),
        ("show 3 --after 4 --json", "[[], [2, 1], [3]]\n"),
        ("show 1 --all --json", "[[1], [], []]\n[[], [], [1]]\n"),
        ("show 1 --labels ABC", " |    |    |\n=1=   |    |\n-------------\n A    B    C\n"),
        ("solve 2 -f pairs --from A --to B", "A C\nA B\nC B\n"),
        ("solve 1 -f pairs --to d --pegs 4", "a d\n"),
        ("solve 1 -f pairs --from A --labels CBA", "A C\n"),
        ("move 1 1 -f csv --from B", "1,B,C\n"),
        ("trace 0 --to B", "htower(0, A, B)\n"),
        ("show 1 --to C", " |    |    |\n=1=   |    |\n-------------\n A    B    C\n"),
        ("count 1e1 --skip 1,000", "23\n"),
        ("count 10 --skip 3 --take 100 --part 2/3", "33\n"),
        ("count 30 --part 1e3/10^3", "1073742\n"),
        ("show 3 --skip 4 --json", "[[], [2, 1], [3]]\n"),
        ("show 3 --skip 0 --take 2 --json", "[[3, 2, 1], [], []]\n"),
        ("show 3 --take 2 --part 2/2 --json", "[[3, 2], [], [1]]\n"),
        ("show 3 --skip 3 --after 1 --json", "[[], [2, 1], [3]]\n"),
        ("show 2 --part 3/3 --all --json", "[[], [1], [2]]\n[[], [], [2, 1]]\n"),
        ("count 3 --allowed adjacent", "26\n"),
        ("count 4 --allowed cyclic --to 2", "43\n"),
        ("count 2 --allowed adjacent --start [[2],[1],[]]", "7\n"),
        ("move 1 2 --allowed adjacent -f pairs --labels CAB", "A B\n"),
        ("show 1 --allowed cyclic --after 1 --json", "[[], [1], []]\n"),
        ("solve 1 -f pairs --allowed ' a-b, b - c, c-a'", "a b\nb c\n"),
        ("solve 1 -f pairs --labels 012 --allowed 0-1,1-2,2-0", "0 1\n1 2\n"),
        ("solve 1 -f pairs --labels cyclic,x,y --allowed cyclic", "cyclic x\nx y\n"),
        ("trace 0", "htower(0, 1, 3)\n"),
        ("trace 2 --to 2", "htower(2, 1, 2)\n  htower(1, 1, 3)\n    disc 1: 1 -> 3\n"
                           "  disc 2: 1 -> 2\n  htower(1, 3, 2)\n    disc 1: 3 -> 2\n"),
    ],
)  # fmt: skip
def test_each_command_line_prints_what_is_expected(line, expected, run):
    assert run(line) == (0, expected, "")
    assert not os.listdir()


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("", "COMMAND"),
        ("dance", "invalid choice"),
        ("solve", "DISCS"),
        ("solve -1 -o a", "not -1"),
        ("solve 100001 -o a", "100,000"),
        ("solve 3.0 -o a", "invalid integer"),
        ("solve 3 --to 1 -o a", "must differ"),
        ("5 -f csv", "hanoi-c solve 5 -f csv"),
        ("solve 3 --from D -o a", "no peg 'D'"),
        ("solve 3 --from A --to 2 -o a", "no peg '2'; the pegs are A, B, C"),
        ("solve 3 --from A --pegs -1 -o a", "from 3 to 255"),
        ("solve 3 --take 9**9**9 -o a", "invalid integer"),
        ("solve 3 --take 9**387420489 -o a", "100,000 digits"),
        ("solve 3 --take 1e999999999 -o a", "100,000 digits"),
        ("solve 3 --take 1.25e1 -o a", "not a whole number"),
        ("solve 3 --take 1e-1 -o a", "invalid integer"),
        ("solve 3 --take 1,5 -o a", "invalid integer"),
        ("solve 3 --take 0,500 -o a", "invalid integer"),
        ("solve 3 --part 1/3 -o p{i}.txt", "{part}"),
        ("solve 3 --part 1/3 -o p{}.txt", "{part}"),
        ("solve 3 --part 1/3 -o p%03d.txt", "{part}"),
        ("show 3 --part 1/3 -o p{PART}.svg", "{part}"),
        ("solve 3 -o p{part}.csv", "needs --part"),
        ("show 3 -o p{part:02}.svg", "needs --part"),
        ("solve 3 -o p{part!s}.csv", "needs --part"),
        ("show 3 --step", "--step goes with --play"),
        ("show 3 --play --step --delay 0", "leave out --delay"),
        ("solve 3 -o a.zip", ".parquet"),
        ("solve 3 -o a.zip --dry-run", ".parquet"),
        ("solve 3 -f csv -o a.svg", "hanoi-c show"),
        ("solve 3 --pegs 2 -o a", "from 3 to 255"),
        ("solve 3 -f xml -o a", "no format 'xml'"),
        ("solve 3 -f csv --line x -o a", "not both"),
        ("solve 3 --header x -o a", "with --line"),
        ("solve 3 --line {peg} -o a", "{peg}"),
        ("solve 3 --labels AB -o a", "3 labels"),
        ("solve 3 --skip -1 -o a", "--skip"),
        ("solve 3 --skip 8 -o a", "past the end"),
        ("check 3 --skip 100 a", "past the end"),
        ("count 3 --skip 8", "past the end"),
        ("solve 3 --skip-bytes 269 -o a", "past the end: the output has 268 bytes"),
        ("solve 3 --skip-bytes -1 -o a", "0 or more"),
        ("solve 3 --skip-bytes 5 -o a", "use >>"),
        ("solve 3 --skip-bytes 5 -o a.gz", "uncompressed"),
        ("solve 3 --skip-bytes 5 -o a.parquet", "--skip-bytes"),
        ("solve 3 --compress gz -o a.csv", "end its name in .gz"),
        ("solve 3 --compress zip", "invalid choice"),
        ("solve 3 --numbered -o a", "{step}"),
        ("solve 3 --take -1 -o a", "--take"),
        ("solve 3 --part 0/3 -o a", "from 1 to 3, not 0"),
        ("solve 3 --part 4/3 -o a", "from 1 to 3, not 4"),
        ("solve 3 --part 2 -o a", "I/N"),
        ("solve 3 -o missing/a", "missing/a: "),
        ("solve 2 --start [[1],[1],[]] -o a", "--start: disc 1 is in the position twice"),
        ("solve 2 --goal [[1],[],[]] -o a", "--goal has 1 disc"),
        ("solve 1 --start [1] -o a", "as in [[3,2]"),
        ("solve 1 --start nonsense -o a", "as in [[3,2]"),
        ("solve 1 --start [[1],[],[]] --from 1 -o a", "only one"),
        ("solve 1 --start [[1],[],[],[]] --pegs 5 -o a", "--start has 4 pegs"),
        ("solve 1 --start [[1],[],[],[]] --goal [[],[],[1]] -o a", "--goal has 3 pegs"),
        ("solve 13 --start [[13,12,11,10,9,8,7,6,5,4,3,2],[1],[],[]] -o a", "12 discs, not 13"),
        ("solve 3 --allowed clockwise -o a", "adjacent, cyclic or a list of moves such as 1-2,"),
        ("solve 3 --allowed '' --to B -o a", "such as A-B,B-C,C-A, not ''"),
        ("solve 3 --allowed 1-2-3 -o a", "not '1-2-3'"),
        ("solve 3 --allowed 1-2,2-4 -o a", "no peg '4'"),
        ("solve 3 --allowed 1-2,2-3,3-1 --to B -o a", "no peg '1'; the pegs are A, B, C"),
        ("solve 3 --allowed B-B -o a", "B-B, but a move goes to another peg"),
        ("solve 3 --allowed 0-1,1-2 --labels 012 -o a", "from peg 1 to peg 0"),
        ("solve 3 --allowed 1-4 --pegs 4 -o a", "only on 3 pegs"),
        ("solve 1001 --allowed cyclic -o a", "at most 1,000"),
        ("trace 3 --allowed cyclic", "unrecognized arguments: --allowed"),
        ("move 3 0", "from 1 to 7"),
        ("move 0 1", "no moves"),
        ("move 3 1 -f npy", "not text"),
        ("show 65", "at most 64"),
        ("show 3 --after 8", "from 0 to 7"),
        ("show 3 --after 1 --all", "only one of --after, --all and --play"),
        ("show 3 --after 0 --play", "only one of"),
        ("show 3 --all --play", "only one of"),
        ("show 3 --all -o a.svg", "leave out --all"),
        ("show 3 --play -o a.svg", "give only -o"),
        ("show 3 --json -o a.svg", "redirect"),
        ("show 3 --play --json", "--all --json"),
        ("show 3 --play --loop", "-o FILE.svg"),
        ("show 3 --all --delay 0", "--delay goes with --play"),
        ("show 3 --take 2", "use --after"),
        ("show 3 --play", "use --all"),
        ("show 3 --play --delay -1", "from 0 to 3,600 seconds"),
        ("show 3 --play --delay nan", "from 0 to 3,600 seconds"),
        ("show 3 --play --delay 1e99", "from 0 to 3,600 seconds"),
        ("show 3 --play --delay soon", "not 'soon'"),
        ("check 3 a -f npy --encoding cp949", "leave out --encoding"),
        ("show 11 -o a.svg", "1,023"),
        ("show 3 -o a", ".svg"),
        ("check 3 missing", "missing: "),
        ("check 3 a --encoding rot13", "no text encoding"),
    ],
)
def test_bad_input_gives_one_error_line_and_changes_no_file(line, cause, run, folder):
    (folder / "a").write_text("older")
    status, out, error = run(line)
    assert (status, out, error.count("\n")) == (2, "", 1)
    assert error.startswith("hanoi-c: ")
    assert cause in error
    assert (os.listdir(), (folder / "a").read_text()) == (["a"], "older")


@pytest.mark.once
@pytest.mark.parametrize("command", ["", *SUBCOMMANDS])
def test_help_shows_examples(command, run):
    status, out, _ = run(f"{command} --help")
    assert status == 0
    assert f"examples:\n  hanoi-c {command}" in out


def test_check_prints_the_verdict_and_exits_with_its_status(run, folder):
    assert run("check 1", "1 3")[:2] == (0, "Solved in 1 move, the fewest possible.\n")
    assert [run(f"check 1 - {option}", "1 2\n2 3")[0] for option in ("", "--optimal")] == [0, 1]
    status, out, _ = run(
        f"check 3 --to 2 {shlex.quote(str(DATA / 'htower-3-with-the-slip.txt'))} --json"
    )
    assert status == 1
    verdict = json.loads(out)
    assert verdict.pop("message").startswith("Move 3 on line 3")
    assert verdict == {
        "status": "illegal", "reason": "not-on-top", "moves_made": 2, "minimum": 7, "line": 3,
        "lines": [1, 7], "state": [[3], [1], [2]],
    }  # fmt: skip


@pytest.mark.once
@pytest.mark.parametrize(
    ("typed", "count"),
    [("1e6", 10**6), ("1,000,000", 10**6), ("10**6", 10**6), ("10^6", 10**6), ("1_000", 1000),
     ("1e23", 10**23), ("1.2345678901234567891E+19", 12345678901234567891), ("3^100", 3**100)],
)  # fmt: skip
def test_counts_are_exact(typed, count, run):
    assert run(f"count 200 --take {typed}") == (0, f"{count}\n", "")


@pytest.mark.parametrize("options", ["", "-f judge", "--line {step}:{source}>{target}", "--to B"])
def test_a_part_is_checked_as_it_was_written(options, run):
    for part in 1, 2, 3:
        assert run(f"solve 6 --skip 5 --part {part}/3 {options} -o p{{part}}")[0] == 0
        assert run(f"check 6 --skip 5 --part {part}/3 {options} --optimal p{{part}}")[0] == 0
    assert run(f"check 6 --skip 5 --part 2/3 {options} p3")[0] == 1


@pytest.mark.parametrize(("encoding", "option"), [("utf-16", ""), ("cp949", "--encoding cp949")])
def test_check_takes_the_encoding_from_a_mark_or_the_option(encoding, option, run, folder):
    (folder / "a").write_bytes(hanoi_c.solve(3).text("korean").encode(encoding))
    assert run(f"check 3 a -f korean {option}")[0] == 0


@pytest.mark.parametrize("name", ["a.parquet", "a.tsv", "a.ndjson.gz"])
def test_tables_are_written_and_checked(name, run):
    assert run(f"solve 9 --from B --to A -o {name}") == (0, "", "")
    assert run(f"check 9 --from B --to A --optimal {name}")[0] == 0
    assert run(f"check 9 --from B --to C {name}")[0] == 1


@pytest.mark.parametrize("allowed", oracle.CONNECTED)
def test_any_allowed_moves_give_a_shortest_solution_that_keeps_to_them(allowed, run):
    typed = ",".join(f"{source - 1}-{target - 1}" for source, target in allowed)
    _, out, _ = run(f"solve 3 -f pairs --labels 012 --allowed {typed}")
    moves = [tuple(int(peg) + 1 for peg in line.split()) for line in out.splitlines()]
    fewest = oracle.distances((1, 1, 1), allowed=allowed)[3, 3, 3]
    assert oracle.replay([[3, 2, 1], [], []], moves) == (None, fewest, [[], [], [3, 2, 1]])
    assert set(moves) <= set(allowed)


def test_check_refuses_a_move_that_is_not_allowed(run):
    assert run("check 1 --allowed adjacent --optimal", "1 2\n2 3\n")[0] == 0
    status, out, _ = run("check 1 --allowed A-B,B-C,C-A --json", "A C\n")
    verdict = json.loads(out)
    assert (status, verdict["reason"], verdict["minimum"]) == (1, "not-allowed", 2)
    assert "no disc may move from peg A to peg C" in verdict["message"]


def test_every_position_is_printed_as_json_however_many_there_are(run):
    stacks = [list(range(12, 0, -1)), [], []]
    expected = [json.dumps(stacks)]
    for _, source, target in oracle.moves(12):
        stacks[target - 1].append(stacks[source - 1].pop())
        expected.append(json.dumps(stacks))
    assert run("show 12 --all --json") == (0, "\n".join(expected) + "\n", "")


def test_pictures_are_saved(run, folder):
    assert run("show 3 -o all.svg") == run("show 3 --after 2 -o one.svg") == (0, "", "")
    assert (folder / "all.svg").read_text() == hanoi_c.solve(3).svg()
    assert (folder / "one.svg").read_text() == hanoi_c.solve(3).state(2).svg()


@pytest.mark.parametrize("row", (DATA / "textbook.sha256").read_text().splitlines())
def test_textbook_output_matches_the_original_programs(row):
    program, discs, expected = row.split()
    out = subprocess.check_output([*COMMAND, "textbook", program], input=f"{discs}\r\n".encode())
    assert hashlib.sha256(out).hexdigest() == expected


@pytest.mark.parametrize("typed", ["", "three", "-1", "100001"])
def test_textbook_refuses_bad_input_in_one_line(typed, shell):
    result = shell(f"echo {typed} > n; hanoi-c textbook htower < n")
    assert (result.returncode, result.stdout, result.stderr.count(b"\n")) == (2, b"", 1)


def test_textbook_prompts_before_it_waits():
    with subprocess.Popen([*COMMAND, "textbook", "htower"], stdin=-1, stdout=-1) as process:
        assert process.stdout.read(19) == b"Enter disc number: "
        assert process.communicate(b"0\n")[0] == b"# move for 0 discs : 0\n"


def test_textbook_prompts_on_a_console_that_has_no_descriptor(monkeypatch):
    screen = io.BytesIO()

    class Keyboard(io.BytesIO):
        def isatty(self):
            return True

        def readline(self, size):
            self.seen = screen.getvalue()
            return b"0\n"

    monkeypatch.setattr(sys, "stdout", io.TextIOWrapper(io.BufferedWriter(screen)))
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(Keyboard()))
    assert cli.run(["textbook", "htower"]) == 0
    assert sys.stdin.buffer.seen == b"Enter disc number: "


def test_numbers_of_any_length_are_read_and_printed(shell):
    count = shell("hanoi-c count 100000").stdout
    assert (len(count), count[:9], count[-7:]) == (30_104, b"999002093", b"109375\n")
    assert shell("hanoi-c move 100000 $(hanoi-c count 100000) -f csv").stdout == b"1,2,3\n"
    assert count[:-1] in shell("hanoi-c check 100000 --json").stdout


def test_the_version_names_the_backend(shell, backend):
    expected = f"hanoi-c {hanoi_c.__version__} ({backend} backend)\n"
    assert shell("hanoi-c --version").stdout.decode() == expected


@pytest.mark.parametrize(
    "line", ["solve 64", "solve 64 --line {step}", "trace 5000", "show 40 --all"]
)
@pytest.mark.parametrize("ending", ["SIGINT", "SIGPIPE"])
@pytest.mark.skipif(os.name != "posix", reason="POSIX signals")
def test_it_ends_as_yes_does(line, ending):
    def hear_ctrl_c():
        signal.signal(signal.SIGINT, signal.SIG_DFL)

    with subprocess.Popen(
        [*COMMAND, *line.split()], stdout=-1, stderr=-1, preexec_fn=hear_ctrl_c
    ) as process:
        process.stdout.read(100_000)
        if ending == "SIGINT":
            process.send_signal(signal.SIGINT)
        else:
            process.stdout.close()
        assert (process.wait(30), process.stderr.read()) == (-signal.Signals[ending], b"")


@pytest.mark.parametrize(
    "line",
    [
        "solve 3 >/dev/full",
        "count 3 >/dev/full",
        "count 3 >&-",
        "solve 3 -o - >&-",
        "check 3 <&-",
        "solve 60 > a",
    ],
)
@pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full")
def test_a_failing_stream_gives_one_error_line(line, shell):
    result = shell(f"ulimit -f 1000; hanoi-c {line}")
    assert b"too large" not in result.stderr
    assert (result.returncode, result.stderr.count(b"\n")) == (2, 1)


@pytest.mark.parametrize(
    ("line", "shown"),
    [
        ("solve 18 -o a", True),
        ("solve 18 -o a -q", False),
        ("solve 1", False),
        ("solve 1 -o /dev/stderr", False),
        ("check 1 a", True),
    ],
)
@pytest.mark.skipif(os.name != "posix", reason="needs a terminal")
def test_the_progress_bar_shows_unless_quiet_or_the_moves_go_to_a_stream(line, shown, folder):
    import pty
    import termios

    (folder / "a").write_text("1 3\n")
    ours, theirs = pty.openpty()
    termios.tcsetwinsize(theirs, (24, 80))
    code = "from hanoi_c import cli; from hanoi_c._files import progress;"
    code += "progress.DELAY = 0; cli.main()"
    subprocess.run(
        [sys.executable, "-c", code, *line.split()], stdout=theirs, stderr=theirs, check=True
    )
    os.write(theirs, b".")
    assert (b"B/s" in os.read(ours, 10_000)) == shown
    os.close(ours)
    os.close(theirs)


@pytest.mark.parametrize(
    "options", ["-f npy", "-f parquet", "--compress gz", "-f npy -o /dev/stdout"]
)
@pytest.mark.skipif(os.name != "posix", reason="needs a terminal")
def test_binary_output_to_a_terminal_is_refused(options):
    ours, theirs = os.openpty()
    result = subprocess.run([*COMMAND, "solve", "3", *options.split()], stdout=theirs, stderr=-1)
    os.write(theirs, b".")
    assert (result.returncode, os.read(ours, 1000)) == (2, b".")
    assert b"-o FILE" in result.stderr
    os.close(ours)
    os.close(theirs)


def test_compressed_output_can_go_to_a_pipe(shell):
    result = shell("hanoi-c solve 16 -f csv --compress gz | gzip -d")
    assert result.stdout.decode() == oracle.text("csv", oracle.moves(16), 16)


@pytest.mark.once
def test_an_unexpected_error_is_no_wrong_answer(run, monkeypatch):
    monkeypatch.setitem(SUBCOMMANDS, "check", lambda args: args.missing)
    status, _, error = run("check 3")
    assert (status, error.count("\n")) == (2, 1)
    assert "AttributeError" in error


@pytest.mark.parametrize("line", ["solve 10 > f", "count 3 > f", "solve 10 -o /dev/fd/7 7> f"])
def test_an_error_that_is_told_only_at_close(line, shell, folder):
    (folder / "sitecustomize.py").write_text(
        "import errno, os\n"
        "def close(fd, close=os.close):\n"
        "    is_ours = os.path.samestat(os.fstat(fd), os.stat('f'))\n"
        "    close(fd)\n"
        "    if is_ours:\n"
        "        raise OSError(errno.EDQUOT, 'over the quota')\n"
        "os.close = close\n"
    )
    result = shell(f"PYTHONPATH=$PWD hanoi-c {line}")
    assert (result.returncode, result.stderr) == (2, b"hanoi-c: over the quota\n")


@pytest.mark.once
@pytest.mark.parametrize("command", ["hanoi-c", "python -m hanoi_c", "python -B -mhanoi_c"])
def test_a_backend_that_does_not_exist(command, shell):
    result = shell(f"HANOI_C_BACKEND=rust {command} check 3")
    assert result.returncode == 2
    assert result.stderr == b"hanoi-c: HANOI_C_BACKEND is 'rust', but must be 'c' or 'python'\n"
