"""Lines with step numbers."""

import oracle
import pytest

from hanoi_c import Format, solve
from hanoi_c._render import rendering

STEPPED = [
    "{step}: {source} {target}\n", "{step:>9}|{disc}", "{step:09}%d", "{disc}{step:·<5}{step}\n",
    "{step:^24}", "{step:3d}{step:*=12}",
]  # fmt: skip


@pytest.mark.parametrize("line", STEPPED)
@pytest.mark.parametrize(
    "around", [0, 10**3, 10**4, 10**5, 10**7, 10**8, 3 * 10**8, 2**32, 2**64, 10**20]
)
def test_numbered_lines_have_the_right_text_and_size(line, around):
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
def test_step_numbers_made_on_a_second_thread_are_right(moves, monkeypatch):
    monkeypatch.setattr(rendering, "_WORTH_A_THREAD", 0)
    expected = "".join(f"{k} {move.disc:9}\n" for k, move in enumerate(moves, 1))
    assert moves.text(Format("{step} {disc:9}\n")) == expected


def test_steps_can_pass_pythons_limit_on_digits():
    moves, format = solve(20_000)[10**5000 - 2 : 10**5000], Format("{step} ")
    assert moves.text(format) == f"{'9' * 5000} 1{'0' * 5000} "
    assert moves.byte_size(format) == 10_003
    header = next(solve(20_000)[: 10**4998].chunks(Format("x", "{count:,}|{count!s}|{count:d}")))
    assert header.decode().split("|") == ["1" + ",000" * 1666] + ["1" + "0" * 4998] * 2


def test_a_thread_finishes_its_write_after_the_main_one(shell, folder):
    (folder / "go.py").write_text(
        "import threading, hanoi_c, hanoi_c._render.rendering\n"
        "hanoi_c._render.rendering._WORTH_A_THREAD = 0\n"
        "def work():\n"
        "    threading.main_thread().join()\n"
        "    hanoi_c.solve(19).write('a', hanoi_c.Format('{step} '))\n"
        "threading.Thread(target=work).start()\n"
    )
    assert shell("python go.py").stderr == b""
    assert (folder / "a").read_text().split() == [str(step) for step in range(1, 2**19)]


@pytest.mark.parametrize("taken", [1, 3])
def test_a_forked_child_goes_on_with_the_chunks(taken, shell, folder):
    (folder / "go.py").write_text(
        "import os, signal, hanoi_c, hanoi_c._render.rendering\n"
        "hanoi_c._render.rendering._WORTH_A_THREAD = 0\n"
        "chunks = hanoi_c.solve(20).chunks(hanoi_c.Format('{step} '))\n"
        "text = b''\n"
        f"while len(text) < {taken} << 20:\n"
        "    text += next(chunks)\n"
        "child = os.fork()\n"
        "signal.alarm(30)\n"
        "with open('parent' if child else 'child', 'wb') as file:\n"
        "    file.writelines([text, *chunks])\n"
        "if child:\n"
        "    raise SystemExit(os.wait()[1])\n"
    )
    assert shell("python go.py").returncode == 0
    expected = "".join(f"{step} " for step in range(1, 2**20))
    assert (folder / "parent").read_text() == (folder / "child").read_text() == expected
