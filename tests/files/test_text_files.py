"""A text file gets every character, in its own encoding, or is refused before the first."""

import codecs
import encodings
import io
import os
import pkgutil
import select
import signal
import socket
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager

import oracle
import pytest
from hypothesis import given
from hypothesis import strategies as st
from samples import BYTES, MOVES, TEXT

from hanoi_c import Format, solve
from hanoi_c._files import text_files

posix = pytest.mark.skipif(os.name != "posix", reason="POSIX pipes and signals")


def can_encode(text, encoding):
    try:
        text.encode(encoding)
    except (LookupError, UnicodeError):
        return False
    return True


ENCODINGS = [m.name for m in pkgutil.iter_modules(encodings.__path__) if can_encode("", m.name)]


class Proxy:
    def __init__(self, file):
        self.file = file

    def __getattr__(self, name):
        return getattr(self.file, name)


OPENERS = {
    "open": lambda encoding: open("a", "w", encoding=encoding, newline=""),  # noqa: SIM115
    "codecs.open": lambda encoding: codecs.open("a", "w", encoding),  # noqa: SIM115
    "getwriter": lambda encoding: codecs.getwriter(encoding)(open("a", "wb")),  # noqa: SIM115
    "proxy": lambda encoding: closing(Proxy(codecs.open("a", "w", encoding))),  # noqa: SIM115
}


@pytest.mark.filterwarnings("ignore:codecs.open:DeprecationWarning")
@pytest.mark.parametrize("opener", OPENERS.values(), ids=OPENERS)
def test_every_encoding_gives_what_the_files_own_write_gives(opener, folder):
    assert {"cp949", "euc_kr", "gbk", "big5", "shift_jis", "utf_16", "idna"} <= set(ENCODINGS)
    for encoding in ENCODINGS:
        for format in "pairs", "korean":
            text = oracle.text(format, oracle.moves(2), 2)
            if not can_encode(text, encoding):
                continue
            with opener(encoding) as file:
                file.write(text)
            expected = (folder / "a").read_bytes()
            with opener(encoding) as file:
                solve(2).write(file, format)
            assert (folder / "a").read_bytes() == expected, encoding


def test_a_codec_from_bytes_to_bytes_gets_bytes():
    solve(1).write(codecs.getwriter("hex")(file := io.BytesIO()), "pairs")
    assert file.getvalue() == b"3120330a"


class Raw(io.RawIOBase):
    """Records each write. Its descriptor, if any, is only there to be looked at."""

    def __init__(self, fd=None, returns=len):
        self.fd = fd
        self.returns = returns
        self.writes = []

    def writable(self):
        return True

    def fileno(self):
        if self.fd is None:
            raise OSError("no descriptor")
        return self.fd

    def write(self, data):
        assert "write" not in vars(self)
        self.writes.append(bytes(data))
        return self.returns(data)


@pytest.mark.parametrize(
    ("layer", "returns"),
    [(io.BufferedWriter, len), (lambda raw: raw, len), (lambda raw: raw, lambda data: None)],
)
def test_a_raw_file_needs_no_descriptor_and_no_count(layer, returns):
    raw = Raw(returns=returns)
    with io.TextIOWrapper(layer(raw), "utf-8", newline="") as file:
        MOVES.write(file)
    assert b"".join(raw.writes) == BYTES


@pytest.fixture
def pipe():
    source, sink = os.pipe()
    yield sink
    os.close(source)
    os.close(sink)


@posix
@given(
    st.text("a\né한😀", min_size=1, max_size=4),
    st.sampled_from(["utf-8", "utf-32", "cp949", "iso2022_kr", "ascii", "unicode_escape"]),
    st.sampled_from(["backslashreplace", "xmlcharrefreplace", "namereplace"]),
    st.sampled_from(["\n", "\r\n"]),
    st.booleans(),
)
def test_an_unbuffered_pipe_gets_only_atomic_writes(pipe, line, encoding, errors, newline, through):
    raw = Raw(pipe)
    file = io.TextIOWrapper(raw, encoding, errors, newline, write_through=through)
    solve(12).write(file, Format(line))
    text = (line * 4095).replace("\n", newline)
    written = b"".join(raw.writes)
    assert written.decode(encoding) == text.encode(encoding, errors).decode(encoding)
    assert max(map(len, raw.writes)) <= select.PIPE_BUF


@posix
@given(st.text("a\n", min_size=1, max_size=8))
def test_blocks_that_recur_also_get_only_atomic_writes(pipe, line):
    raw = Raw(pipe)
    solve(17).write(io.TextIOWrapper(raw, "utf-8", newline="\r\n"), Format(line))
    assert b"".join(raw.writes) == line.replace("\n", "\r\n").encode() * (2**17 - 1)
    assert max(map(len, raw.writes)) <= select.PIPE_BUF


@contextmanager
def full_pipe(received):
    """Give a non-blocking pipe that is full for now. What it gets later goes to `received`."""

    def read_later():
        time.sleep(0.05)
        with open(source, "rb") as pipe:
            received.extend(pipe.read().lstrip(b"~"))

    source, sink = os.pipe()
    os.set_blocking(sink, False)
    with ThreadPoolExecutor(1) as pool, io.FileIO(sink, "w") as raw:
        while raw.write(b"~" * 4096):
            pass
        pool.submit(read_later)
        yield raw


BUFFERED = {
    "usual": lambda raw: io.TextIOWrapper(io.BufferedWriter(raw, 4096), "utf-16-le"),
    "small": lambda raw: io.TextIOWrapper(io.BufferedWriter(raw, 100), "utf-16-le"),
    "by lines": lambda raw: io.TextIOWrapper(
        io.BufferedWriter(raw), "utf-16-le", line_buffering=True
    ),
    "codecs": lambda raw: codecs.getwriter("utf-16-le")(io.BufferedWriter(raw, 8192)),
}


@posix
@pytest.mark.parametrize("layers", BUFFERED.values(), ids=BUFFERED)
def test_a_buffered_non_blocking_pipe_gets_every_character(layers):
    with full_pipe(received := bytearray()) as raw, layers(raw) as file:
        file.write("<" * 2000)
        MOVES.write(file)
        assert not os.get_blocking(raw.fileno())
    assert received.decode("utf-16-le") == "<" * 2000 + TEXT


@posix
def test_threads_may_share_a_buffered_non_blocking_pipe():
    with (
        full_pipe(received := bytearray()) as raw,
        io.TextIOWrapper(io.BufferedWriter(raw, 4096), "utf-8") as file,
        ThreadPoolExecutor(4) as pool,
    ):
        list(pool.map(lambda _: MOVES.write(file), range(4)))
    assert received == 4 * BYTES


@posix
def test_a_full_socket_keeps_its_timeout():
    ours, theirs = socket.socketpair()
    ours.settimeout(0.05)
    with ours, theirs:
        with pytest.raises(TimeoutError):
            ours.sendall(bytes(1 << 24))
        with pytest.raises(TimeoutError), ours.makefile("w") as file:
            MOVES.write(file)


@posix
def test_a_buffer_that_cannot_hold_one_character_raises(pipe):
    os.set_blocking(pipe, False)
    raw = Raw(pipe, returns=lambda data: None if len(data) > 1 else 1)
    with pytest.raises(BlockingIOError):
        solve(1).write(io.TextIOWrapper(io.BufferedWriter(raw, 1), "utf-8"), Format("한"))


@posix
@pytest.mark.parametrize("wrap", [lambda file: file, Proxy], ids=["itself", "proxy"])
@pytest.mark.parametrize("layer", [io.TextIOWrapper, codecs.getwriter("utf-8")])
def test_an_unbuffered_non_blocking_pipe_is_refused(layer, wrap):
    with (
        full_pipe(received := bytearray()) as raw,
        layer(raw) as file,
        pytest.raises(ValueError, match=r"pass its \.buffer"),
    ):
        MOVES.write(wrap(file))
    assert not received


@posix
@pytest.mark.parametrize("kind", [io.BufferedWriter, type("Subclass", (io.BufferedWriter,), {})])
def test_a_non_blocking_binary_file_may_hold_unflushed_bytes(kind):
    with full_pipe(received := bytearray()) as raw, kind(raw) as file:
        file.write(b"<")
        MOVES.write(file)
        os.set_blocking(raw.fileno(), True)
    assert received == b"<" + BYTES


@pytest.fixture(params=["", "1"], ids=["buffered", "unbuffered"])
def child(request, monkeypatch):
    """Start a Python that writes to a pipe."""
    monkeypatch.setenv("PYTHONUNBUFFERED", request.param)
    return lambda code: subprocess.Popen(
        [sys.executable, "-c", f"import signal, sys, hanoi_c\n{code}"], stdout=subprocess.PIPE
    )


@posix
def test_a_signal_loses_nothing(child):
    code = "signal.signal(signal.SIGUSR1, lambda *_: None); hanoi_c.solve(16).write(sys.stdout)"
    received = b""
    with child(code) as process:
        while len(received) < 1_000_000 and (data := process.stdout.read(20_000)):
            received += data
            process.send_signal(signal.SIGUSR1)
        received += process.stdout.read()
    assert received == solve(16).text().encode()


@posix
@pytest.mark.parametrize("names", [["SIGUSR1"], ["SIGTSTP", "SIGCONT"]])
def test_a_signal_loses_nothing_on_a_terminal(names):
    import tty

    code = (
        "import signal, sys, hanoi_c\n"
        "signal.signal(signal.SIGUSR1, lambda *_: None)\n"
        "hanoi_c.solve(15).write(sys.stdout)\n"
        "signal.signal(signal.SIGUSR1, signal.SIG_IGN)\n"
        "sys.stdout.buffer.write(b'$')"
    )
    screen, terminal = os.openpty()
    tty.setraw(terminal)
    received = b""
    command = [sys.executable, "-u", "-c", code]
    # A process group that has no parent in its session ignores SIGTSTP.
    with subprocess.Popen(command, stdout=terminal, process_group=0) as process:
        while not received.endswith(b"$") and select.select([screen], [], [], 20)[0]:
            received += os.read(screen, 1000)
            for name in names:
                process.send_signal(getattr(signal, name))
                time.sleep(0.0002)  # SIGCONT cancels a stop that is still pending.
    os.close(screen)
    os.close(terminal)
    assert received == solve(15).text().encode() + b"$"


@posix
def test_threads_may_share_standard_output(child):
    code = (
        "from concurrent.futures import ThreadPoolExecutor\n"
        "write = lambda _: hanoi_c.solve(6).write(sys.stdout, 'pairs')\n"
        "list(ThreadPoolExecutor(2).map(write, range(3000)))"
    )
    with child(code) as process:
        received = process.stdout.read()
    assert (process.returncode, received) == (0, solve(6).text("pairs").encode() * 3000)


@posix
def test_ctrl_c_sends_nothing_twice(monkeypatch):
    monkeypatch.delenv("PYTHONUNBUFFERED", raising=False)
    code = (
        "import os, signal, sys, hanoi_c\n"
        "signal.signal(signal.SIGINT, signal.default_int_handler)\n"
        "os.set_blocking(1, False)\n"
        "try: hanoi_c.solve(20).write(sys.stdout, 'csv', numbered=True)\n"
        "except KeyboardInterrupt: os.set_blocking(1, True)"
    )
    with subprocess.Popen([sys.executable, "-c", code], stdout=subprocess.PIPE) as process:
        received = process.stdout.read(100_000)
        time.sleep(0.05)  # The pipe fills up.
        process.send_signal(signal.SIGINT)
        received += process.stdout.read()
    assert process.returncode == 0
    assert solve(20).text("csv", numbered=True).encode()[:-1].startswith(received)


@pytest.mark.once
@given(st.text("a\né원😀"), st.integers(5, 40))
def test_a_slice_of_utf8_never_exceeds_its_size(text, size):
    slices = text_files._utf8_slices(text, size)
    assert "".join(slices) == text
    assert all(len(part.replace("\n", "\r\n").encode()) <= size for part in slices)
