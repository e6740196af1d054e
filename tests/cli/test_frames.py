"""`show --all` and `show --play`: every position, with the animation's captions."""

import os
import select
import shlex
import signal
import subprocess
import sys
import threading
import time
from types import SimpleNamespace
from xml.etree import ElementTree

import pyte
import pytest
from hypothesis import given, settings
from samples import WORDS
from strategies import solutions

from hanoi_c import solve
from hanoi_c._files import windows
from hanoi_c.cli import frames

SHOW = [sys.executable, "-m", "hanoi_c", "show"]
ENTER, CTRL_C, CTRL_D, CTRL_Z = "\r", "\x03", "\x04", "\x1a"


def expected_frames(moves, labels=None):
    """Return each position's drawing, and the caption that the SVG shows for the move to it."""
    texts = ElementTree.fromstring(moves.svg(labels=labels)).iterfind("{*}text[{*}animate]")
    captions = ["", *(text.text for text in texts)]
    drawings = [state.draw(labels=labels) for state in moves.states()]
    return [f"{drawing}\n{caption}\n" for drawing, caption in zip(drawings, captions, strict=True)]


@given(solutions(3))
def test_each_drawing_has_the_animations_caption(moves):
    first, *rest = expected_frames(moves, WORDS)
    assert "".join(frames.stacked(moves, WORDS)) == first[:-1] + "".join(f"\n{f}" for f in rest)


def text_of(screen):
    return "\n".join(line.rstrip() for line in screen.display).rstrip()


class Terminal:
    """A real pseudo-terminal, and an emulator that shows what is written to it."""

    def __init__(self):
        self.ours, self.theirs = os.openpty()
        self.screen = pyte.HistoryScreen(80, 24)
        self.stream = pyte.ByteStream(self.screen)
        self.processes = []
        self.resize(80, 24)

    def resize(self, columns, rows):
        import termios

        termios.tcsetwinsize(self.theirs, (rows, columns))
        self.screen.resize(rows or 24, columns or 80)

    def start(self, *line, **streams):
        def log_in():
            import fcntl
            import termios

            fcntl.ioctl(1, termios.TIOCSCTTY, 0)
            for key in signal.SIGINT, signal.SIGTSTP:
                signal.signal(key, signal.SIG_DFL)

        streams = dict.fromkeys(["stdin", "stdout", "stderr"], self.theirs) | streams
        process = subprocess.Popen(line, **streams, start_new_session=True, preexec_fn=log_in)
        self.processes.append(process)
        return process

    def type(self, keys):
        os.write(self.ours, keys.encode())

    def text(self, patience=0.0):
        while select.select([self.ours], [], [], patience)[0]:
            self.stream.feed(os.read(self.ours, 4096))
        return text_of(self.screen)

    def history(self):
        rows = self.screen.history.top
        return "\n".join("".join(cell.data for cell in row.values()) for row in rows)

    def wait_until(self, is_expected):
        deadline = time.monotonic() + 20
        while not is_expected(text := self.text(0.01)):
            assert time.monotonic() < deadline, text

    def wait_for(self, frame):
        self.wait_until(lambda text: text == frame.rstrip())


@pytest.fixture
def terminal(monkeypatch):
    if os.name != "posix":
        pytest.skip("needs a terminal")
    monkeypatch.setenv("TERM", "xterm")
    terminal = Terminal()
    yield terminal
    os.close(terminal.ours)
    os.close(terminal.theirs)
    for process in terminal.processes:
        process.kill()
        process.wait()


@pytest.fixture
def look(monkeypatch):
    """Stand in for a wide terminal, and return a function that tells what it shows."""
    screen = pyte.Screen(300, 16)
    screen.set_mode(pyte.modes.LNM)  # as a terminal driver adds CR to LF
    stream = pyte.ByteStream(screen)
    monkeypatch.setattr(frames, "sys", SimpleNamespace(stdout=SimpleNamespace(buffer=None)))
    monkeypatch.setattr(frames.destinations, "write_bytes", lambda data, file: stream.feed(data))
    monkeypatch.setattr(frames, "_require_terminal", lambda: None)
    monkeypatch.setattr(frames, "_terminal_size", lambda: os.terminal_size((300, 16)))
    monkeypatch.setattr(signal, "signal", lambda *_: None)
    return lambda: text_of(screen)


@settings(max_examples=25)
@given(moves=solutions(3))
def test_the_screen_shows_one_position_at_a_time(moves, look, monkeypatch):
    shown = []

    def sleep(seconds):
        assert seconds == 0.25
        shown.append(look())

    monkeypatch.setattr(frames, "time", SimpleNamespace(sleep=sleep))
    frames.play(moves[:8], WORDS, 0.25)
    assert [*shown, look()] == [frame.rstrip() for frame in expected_frames(moves[:8], WORDS)]


@pytest.mark.parametrize("rows", [7, 24], ids=["just enough rows", "more rows"])
def test_each_enter_makes_one_move(rows, terminal):
    terminal.resize(80, rows)
    process = terminal.start(*SHOW, "2", "--play", "--step", "--labels", "왼쪽,中央,みぎ")
    first, *others = expected_frames(solve(2), "왼쪽,中央,みぎ")
    terminal.wait_for(first)
    for typed, frame in zip(["", "x" * 200, ""], others, strict=True):
        terminal.type(typed + ENTER)
        terminal.wait_for(frame)
    assert process.wait(20) == 0


def test_enter_leaves_no_stale_row_between_delays(terminal):
    process = terminal.start(*SHOW, "3", "--play", "--delay", "0.1")
    terminal.wait_until(lambda text: "-----" in text)
    terminal.type(30 * ENTER)
    terminal.wait_for(expected_frames(solve(3))[-1])
    assert process.wait(20) == 0


@pytest.mark.parametrize("pace", ["--step", "--delay 600"])
def test_after_fg_the_frame_is_whole_and_the_shells_output_is_kept(pace, terminal, monkeypatch):
    monkeypatch.setenv("HISTFILE", "")
    first, second, *_ = expected_frames(solve(3))
    terminal.start("bash", "--norc", "--noediting", "-i")
    terminal.type(f"echo $((6 * 7))th; {shlex.join(SHOW)} 3 --play {pace}{ENTER}")
    terminal.wait_for(first)
    terminal.type(CTRL_Z)
    terminal.wait_until(lambda text: "Stopped" in text)
    terminal.type(f"seq 1001 1030; fg{ENTER}")
    terminal.wait_for(first)
    assert all(word in terminal.history() for word in ("42th", "Stopped", "1030"))
    if pace == "--step":
        terminal.type(ENTER)
        terminal.wait_for(second)


@pytest.mark.parametrize(
    ("pace", "key", "status"),
    [("--delay=600", CTRL_C, -2), ("--step", CTRL_C, -2), ("--step", CTRL_D, 0)],
)
def test_stopping_leaves_the_frame_and_the_terminals_settings(pace, key, status, terminal):
    import termios

    before = termios.tcgetattr(terminal.theirs)
    process = terminal.start(*SHOW, "3", "--play", pace)
    terminal.wait_for(solve(3).start.draw())
    terminal.type(key)
    assert process.wait(20) == status
    assert terminal.text().removesuffix("^C").rstrip() == solve(3).start.draw()
    assert termios.tcgetattr(terminal.theirs) == before


def test_steps_may_come_from_a_file(terminal, folder):
    (folder / "keys").write_text("\n\nno Enter")
    with open("keys") as keys:
        assert terminal.start(*SHOW, "3", "--play", "--step", stdin=keys).wait(20) == 0
    terminal.wait_for(expected_frames(solve(3))[2])


@pytest.mark.skipif(os.name != "posix", reason="non-blocking pipes")
def test_a_non_blocking_input_is_waited_for_and_not_polled(monkeypatch):
    source, sink = os.pipe()
    os.set_blocking(source, False)
    with open(source) as keys, open(sink, "wb", buffering=0) as keyboard:
        monkeypatch.setattr(sys, "stdin", keys)
        monkeypatch.setattr(frames, "wait_for", lambda *_: keyboard.write(b"\n"))
        timer = threading.Timer(5, keyboard.close)  # This ends a loop that never waits.
        timer.start()
        assert frames._wait_for_enter()
        timer.cancel()


@pytest.mark.parametrize(
    ("puzzle", "columns", "rows"),
    [("1", 31, 6), ("12", 79, 17), ("1 --labels 一一一一一一,a,b", 53, 6)],
    ids=["caption", "drawing", "wide labels"],
)
def test_the_real_size_must_hold_the_whole_frame(puzzle, columns, rows, terminal, monkeypatch):
    def error(columns, rows, stale):
        terminal.resize(columns, rows)
        monkeypatch.setenv("COLUMNS", stale)
        monkeypatch.setenv("LINES", stale)
        line = [*SHOW, *puzzle.split(), "--play", "--step"]
        process = terminal.start(*line, stdin=subprocess.DEVNULL, stderr=subprocess.PIPE)
        return process.communicate(timeout=20)[1].decode()

    assert error(columns, rows, stale="2") == error(0, 0, stale="") == ""
    for size in (columns - 1, rows), (columns, rows - 1):
        assert f"needs {columns} columns and {rows} rows" in error(*size, stale="1000")


def test_it_stops_if_the_terminal_becomes_too_small(terminal):
    process = terminal.start(*SHOW, "3", "--play", "--step")
    terminal.wait_for(solve(3).start.draw())
    terminal.resize(200, 5)
    terminal.type(ENTER)
    terminal.wait_until(lambda text: "enlarge it" in text)
    assert process.wait(20) == 2


def test_a_terminal_that_cannot_move_its_cursor_is_refused(terminal, monkeypatch):
    monkeypatch.setenv("TERM", "dumb")
    terminal.resize(200, 24)
    assert terminal.start(*SHOW, "3", "--play").wait(20) == 2
    terminal.wait_until(lambda text: "use --all" in text)


def test_on_windows_escape_codes_are_enabled_before_the_first(look, monkeypatch):
    shown = []
    colorama = SimpleNamespace(just_fix_windows_console=lambda: shown.append(look()))
    monkeypatch.setitem(sys.modules, "colorama", colorama)
    monkeypatch.setattr(windows, "IS_HERE", True)
    frames.play(solve(1), None, 0)
    assert shown == [""]
