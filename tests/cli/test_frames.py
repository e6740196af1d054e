"""`show --all` and `show --play`: every position, with the animation's captions."""

import os
import re
import signal
import subprocess
import sys
from xml.etree import ElementTree

import pytest
from hypothesis import given
from samples import WORDS
from strategies import solutions

from hanoi_c import solve
from hanoi_c.cli import frames

SHOW = [sys.executable, "-m", "hanoi_c", "show"]
needs_a_terminal = pytest.mark.skipif(os.name != "posix", reason="needs a terminal")


class Screen:
    """The lines that a terminal shows. It fails on any escape code but the two that it knows."""

    def __init__(self):
        self.lines = [""]
        self.row = 0

    def write(self, text):
        for token in re.findall(r"\x1b\[\d*.|\n|[^\x1b\n]+", text.replace("\r", "")):
            if token == "\n":
                self.row += 1
                self.lines += [""] * (self.row == len(self.lines))
            elif token == "\x1b[K":
                self.lines[self.row] = ""
            elif token.startswith("\x1b"):
                self.row -= int(re.fullmatch(r"\x1b\[(\d+)A", token)[1])
                assert self.row >= 0
            else:
                self.lines[self.row] = token + self.lines[self.row][len(token) :]
        return "\n".join(self.lines)


def expected_frames(moves, labels=None):
    """Return each position's drawing, and the caption that the SVG shows for the move to it."""
    texts = ElementTree.fromstring(moves.svg(labels=labels)).iterfind("{*}text[{*}animate]")
    captions = ["", *(text.text for text in texts)]
    drawings = [state.draw(labels=labels) for state in moves.states()]
    return [f"{drawing}\n{caption}\n" for drawing, caption in zip(drawings, captions, strict=True)]


@pytest.fixture
def pauses(monkeypatch):
    """Stand in for a large terminal and for the clock, and return the pauses that are made."""
    made = []
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setenv("COLUMNS", "1000")
    monkeypatch.setenv("LINES", "1000")
    monkeypatch.setattr(frames, "is_terminal", lambda file: True)
    monkeypatch.setattr(frames.time, "sleep", made.append)
    return made


@given(solutions(3))
def test_each_drawing_has_the_animations_caption(moves):
    first, *rest = expected_frames(moves, WORDS)
    assert "".join(frames.stacked(moves, WORDS)) == first[:-1] + "".join(f"\n{f}" for f in rest)


@given(moves=solutions(3))
def test_the_screen_shows_one_position_at_a_time(moves, pauses):
    pauses.clear()
    screen = Screen()
    shown = [screen.write(text) for text in frames.played(moves, WORDS, 0.25)]
    assert shown == expected_frames(moves, WORDS)
    assert pauses == [0.25] * len(moves)


@pytest.mark.parametrize(
    ("discs", "columns", "rows"), [(1, 31, 6), (12, 79, 17)], ids=["caption", "drawing"]
)
def test_the_terminal_must_hold_the_whole_frame(discs, columns, rows, pauses, monkeypatch):
    def start(columns, rows):
        monkeypatch.setenv("COLUMNS", str(columns))
        monkeypatch.setenv("LINES", str(rows))
        return next(frames.played(solve(discs), None, 0))

    assert start(columns, rows)
    for size in (columns - 1, rows), (columns, rows - 1):
        with pytest.raises(ValueError, match=f"needs {columns} columns and {rows} rows"):
            start(*size)


def test_it_stops_if_the_terminal_becomes_too_small(pauses, monkeypatch):
    playing = frames.played(solve(3), None, 0)
    next(playing)
    monkeypatch.setenv("LINES", "5")
    with pytest.raises(ValueError, match="enlarge it"):
        next(playing)


def test_a_terminal_that_cannot_move_its_cursor_is_refused(pauses, monkeypatch):
    monkeypatch.setenv("TERM", "dumb")
    with pytest.raises(ValueError, match="use --all"):
        next(frames.played(solve(3), None, 0))


@pytest.fixture
def terminal(monkeypatch):
    """A new terminal: the end that we read, and the end that the command writes."""
    import termios

    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setenv("COLUMNS", "")
    monkeypatch.setenv("LINES", "")
    ours, theirs = os.openpty()
    termios.tcsetwinsize(theirs, (24, 80))
    yield ours, theirs
    os.close(ours)
    os.close(theirs)


def read_to(ending, fd):
    text = b""
    while not text.endswith(ending):
        text += os.read(fd, 1)
    return text.removesuffix(ending).decode()


@needs_a_terminal
def test_the_goal_stays_on_the_screen(terminal):
    ours, theirs = terminal
    subprocess.run([*SHOW, "2", "--play", "--delay", "0", "--to", "B"], stdout=theirs, check=True)
    os.write(theirs, b"$")
    assert Screen().write(read_to(b"$", ours)) == expected_frames(solve(2, 1, 2), "ABC")[-1]


@needs_a_terminal
def test_ctrl_c_leaves_the_terminal_as_it_was(terminal):
    import termios

    def hear_ctrl_c():
        signal.signal(signal.SIGINT, signal.SIG_DFL)

    ours, theirs = terminal
    settings = termios.tcgetattr(theirs)
    line = [*SHOW, "3", "--play", "--delay", "600"]
    with subprocess.Popen(line, stdout=theirs, stderr=theirs, preexec_fn=hear_ctrl_c) as process:
        drawing = read_to(b"\r\n\r\n", ours)
        process.send_signal(signal.SIGINT)
    os.write(theirs, b"$")
    assert (process.returncode, read_to(b"$", ours)) == (-signal.SIGINT, "")
    assert Screen().write(drawing) == solve(3).start.draw()
    assert termios.tcgetattr(theirs) == settings
