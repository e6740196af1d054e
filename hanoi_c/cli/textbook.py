"""Four well-known programs, as data, and how they read their input."""

from __future__ import annotations

import os
import stat
from collections import namedtuple
from select import select

from ..rules import MAX_DISCS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import BinaryIO, TextIO


_PATIENCE = 0.05  # seconds that piped input may take to arrive


class Program(namedtuple("Program", "prompt target format lists_up_to", defaults=[MAX_DISCS])):
    """What a program asks and prints. For more discs than it `lists_up_to`, that is the count."""

    __slots__ = ()
    prompt: str
    target: int
    format: str
    lists_up_to: int


PROGRAMS = {
    "htower": Program("Enter disc number: ", 2, "htower"),
    "korean": Program("구하려는 원반의 개수를 입력하세요 :", 3, "korean"),
    "boj11729": Program("", 3, "judge"),
    "boj1914": Program("", 3, "judge", lists_up_to=20),
}


def is_yet_to_be_typed(file: TextIO) -> bool:
    """Return whether the input is a terminal, or has nothing to be read so far."""
    if file.isatty():
        return True
    if os.name != "posix":  # There a pipe cannot be polled, and Git Bash's terminal is one.
        return stat.S_ISFIFO(os.fstat(file.fileno()).st_mode)
    readable, _, _ = select([file], [], [], _PATIENCE)
    return not readable


def read_discs(file: BinaryIO) -> int:
    """Read the first word of the input, as scanf would."""
    while line := file.readline(4096):
        if words := line.decode("utf-8-sig", "replace").split():
            try:
                return int(words[0])
            except ValueError:
                raise ValueError(f"expected the number of discs, not {words[0][:40]!r}") from None
    raise ValueError("expected the number of discs on standard input")
