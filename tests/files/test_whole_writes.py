"""A text file gets every byte, however little the file under it takes at a time."""

import codecs
import io
import os
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import oracle
import pytest
from hypothesis import given
from hypothesis import strategies as st

from hanoi_c import solve

posix = pytest.mark.skipif(os.name != "posix", reason="POSIX pipes and signals")


class Little(io.RawIOBase):
    def __init__(self, most):
        self.most = most
        self.taken = b""

    def writable(self):
        return True

    def write(self, data):
        self.taken += data[: self.most]
        return min(len(data), self.most)


@given(
    st.integers(0, 6),
    st.integers(1, 500),
    st.sampled_from(["utf-8", "utf-16-le", "cp949"]),
    st.sampled_from(["\n", "\r\n"]),
    st.booleans(),
)
def test_short_writes_are_completed(discs, most, encoding, newline, write_through):
    raw = Little(most)
    file = io.TextIOWrapper(raw, encoding, newline=newline, write_through=write_through)
    solve(discs).write(file, "korean")
    text = oracle.text("korean", oracle.moves(discs), discs)
    assert raw.taken == text.replace("\n", newline).encode(encoding)
    assert "write" not in vars(raw)


def test_the_callers_own_override_stays():
    raw = Little(5)
    raw.write = override = raw.write
    solve(2).write(codecs.getwriter("ascii")(raw), "pairs")
    assert (raw.taken, raw.write) == (b"1 2\n1 3\n2 3\n", override)
    assert vars(raw)["write"] is override


LAYERS = {
    "unbuffered": lambda raw: io.TextIOWrapper(raw, "utf-16-le", write_through=True),
    "buffered": lambda raw: io.TextIOWrapper(io.BufferedWriter(raw), "utf-16-le"),
    "by lines": lambda raw: io.TextIOWrapper(
        io.BufferedWriter(raw), "utf-16-le", line_buffering=True
    ),
    "codecs": codecs.getwriter("utf-16-le"),
}


@posix
@pytest.mark.parametrize("layers", LAYERS)
def test_a_non_blocking_pipe_gets_every_byte(layers):
    source, sink = os.pipe()
    os.set_blocking(sink, False)
    with open(source, "rb") as pipe, ThreadPoolExecutor(1) as pool:
        received = pool.submit(pipe.read)
        with LAYERS[layers](io.FileIO(sink, "w")) as file:
            file.write("<")
            solve(15).write(file)
            assert not os.get_blocking(sink)
    assert received.result().decode("utf-16-le") == "<" + solve(15).text()


@posix
def test_a_signal_loses_nothing_under_python_u():
    code = (
        "import signal, sys, hanoi_c; signal.signal(signal.SIGUSR1, lambda *_: None);"
        "hanoi_c.solve(16).write(sys.stdout)"
    )
    received = b""
    with subprocess.Popen([sys.executable, "-uc", code], stdout=subprocess.PIPE) as child:
        while len(received) < 1_000_000 and (data := child.stdout.read(20_000)):
            received += data
            child.send_signal(signal.SIGUSR1)
        received += child.stdout.read()
    assert received == solve(16).text().encode()
