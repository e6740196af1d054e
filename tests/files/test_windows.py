"""What Windows does differently, acted out on any system."""

import ctypes
import errno
import io
import os
import sys
from types import SimpleNamespace

import pytest
from samples import MOVES

from hanoi_c import _memory, solve
from hanoi_c._files import windows


@pytest.fixture(autouse=True)
def on_windows(monkeypatch):
    monkeypatch.setattr(windows, "IS_HERE", True)


def failing(number):
    def fail(*args):
        raise OSError(number, os.strerror(number))

    return fail


def test_einval_means_a_closed_pipe_only_on_a_pipe(folder, monkeypatch):
    source, sink = os.pipe()
    os.close(source)
    with open(sink, "wb") as pipe, open("a", "wb") as file, monkeypatch.context() as patch:
        patch.delattr(os, "writev", raising=False)
        patch.setattr(os, "write", failing(errno.EINVAL))
        with pytest.raises(BrokenPipeError):
            MOVES.write(pipe)
        with pytest.raises(OSError, check=lambda error: error.errno == errno.EINVAL):
            MOVES.write(file)


@pytest.mark.once
def test_a_closed_pipe_under_a_text_file_raises_broken_pipe_error():
    source, sink = os.pipe()
    os.close(source)
    with open(sink, "w") as pipe:
        pipe.write = failing(errno.EINVAL)
        with pytest.raises(BrokenPipeError):
            MOVES.write(pipe)


def test_a_file_that_is_open_elsewhere(folder, monkeypatch):
    (folder / "a").write_text("older")
    monkeypatch.setattr(os, "replace", failing(errno.EACCES))
    with pytest.raises(PermissionError, match="another program has the file open"):
        MOVES.write("a")
    assert (os.listdir(), (folder / "a").read_text()) == (["a"], "older")


def test_a_console_is_flushed():
    class _WindowsConsoleIO(io.BytesIO):
        pass

    console = io.BufferedWriter(_WindowsConsoleIO())
    solve(1).write(console, "pairs")
    assert console.raw.getvalue() == b"1 3\n"


@pytest.mark.once
def test_the_memory_guard_reads_the_total_from_windows(monkeypatch):
    def memory_status(status):
        status[1] = 10**6
        return status[0] == ctypes.sizeof(status) == 64

    system = SimpleNamespace(kernel32=SimpleNamespace(GlobalMemoryStatusEx=memory_status))
    with monkeypatch.context() as patch:
        patch.setattr(ctypes, "windll", system, raising=False)
        patch.setattr(sys, "platform", "win32")
        assert _memory.total() == 10**6


def test_nul_is_not_a_terminal():
    class Nul(io.BytesIO):
        def isatty(self):
            return True

    class _WindowsConsoleIO(Nul):
        pass

    assert solve(1).write(Nul(), "pairs", compression="gz") == 4
    with pytest.raises(ValueError, match="terminal"):
        solve(1).write(io.BufferedWriter(_WindowsConsoleIO()), compression="gz")


@pytest.mark.parametrize(
    ("name", "winerror", "rule"),
    [("x" * 256, 2, "255"), ("😀" * 128, 2, "255"), ("x" * 255, 3, "259")],
    ids=["name", "name in UTF-16", "path"],
)
def test_a_path_that_is_too_long_is_refused_at_once(name, winerror, rule, folder, monkeypatch):
    real_lstat = os.lstat

    def lstat(path):
        if not path.endswith(name):
            return real_lstat(path)
        error = FileNotFoundError(errno.ENOENT, "not found")
        error.winerror = winerror
        raise error

    with monkeypatch.context() as patch:
        patch.setattr(os, "open", failing(errno.ENOENT))
        patch.setattr(os, "lstat", lstat)
        with pytest.raises(OSError, match=f"at most {rule}") as caught:
            MOVES.write(name)
    assert (caught.value.errno, caught.value.filename) == (errno.ENAMETOOLONG, name)


def test_a_long_path_is_written_where_the_system_allows_it(folder):
    assert MOVES.write("x" * 255) == os.path.getsize("x" * 255)
