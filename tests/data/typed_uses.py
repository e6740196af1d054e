"""A user's program, for a type checker. It is never run."""

import io
import shutil
import socket
import tarfile
from typing import BinaryIO

import numpy

import hanoi_c
from hanoi_c import (
    IllegalMoveError,
    State,
    check,
    check_file,
    check_text,
    hints,
    htower,
    shortest,
    solve,
)

n = numpy.int64(3)
row = numpy.array([1, 1, 3])
moves = solve(n, n, numpy.uint8(1), pegs=n)
state = State.from_pegs(row, n)

htower(n, n, n)
State([[n], [], row])
State.from_pegs([n, 1])
state.apply((n, n))
state.apply(row)
moves[n], moves[n:n], moves.state(n), moves.index((1, 1, 3), n, n)
moves.take(row), moves.take([n]), moves.positions(row), moves.locate([[n], [], []])
moves.write_parts("{part}.csv", n, labels=row, numbered=True)
shortest(state, n), shortest([[n], [], []], [[], [], [n]])
hints([row], n), hints([[n]], goals=[state]), hints([[[n], [], []]]), hints(moves.positions())
solve(n, allowed="cyclic"), solve(n, allowed={(n, 1)}), shortest(state, allowed=moves.allowed)
State([[n], [], []], allowed="cyclic"), State.from_pegs(row, allowed=state.allowed)
hints([row], allowed=[(1, 2), (2, 3), (3, 1)])
check(moves, n), check_text("", n), check_file(moves.open(), n)

shutil.copyfileobj(moves.open("csv"), io.BytesIO())
tarfile.TarFile("a.tar").addfile(tarfile.TarInfo(), moves.open())
moves.open().seek(n)
moves.write(socket.socket(), compression="gz")
moves.chunks(compression="gzip")  # type: ignore[arg-type]
solve(3.0)  # type: ignore[arg-type]

verdict = check([], 1)
print(verdict.status == "optimal", verdict.reason in ("no-moves", "same-peg"))
print(verdict.status == "optimall")  # type: ignore[comparison-overlap]
print(verdict.reason == "empty peg")  # type: ignore[comparison-overlap]


def is_misplaced(error: IllegalMoveError) -> bool:
    return error.reason == "not on top"  # type: ignore[comparison-overlap]


def first_byte(file: BinaryIO) -> bytes:
    return file.read(1)


first_byte(moves.open("csv"))
io.TextIOWrapper(moves.open("csv"), encoding="utf-8").readline()
moves.write_parts("{part}.csv", 2, progress=True)
print([move.source == "A" for move in moves.labelled("ABC")])
hanoi_c.check_txt("", 1)  # type: ignore[attr-defined]
