"""A stream into a path, by what the path leads to: a file, a device or a descriptor."""

from __future__ import annotations

import os
import stat
import sys

from . import descriptors
from .replacing import TEMPORARY_PREFIX, replace

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .._render.streams import Stream

_MOST_LINKS = 40  # Beyond this many, opening a path fails.


def write(stream: Stream, path: str) -> None:
    """Replace or create a file; write to a FIFO, a device or a descriptor in place."""
    try:
        _write(stream, path)
    except OSError as error:
        # Name the file that was asked for, not a temporary one.
        names_temporary = TEMPORARY_PREFIX in f"{error.filename}{error.filename2}"
        if error.errno and (error.filename is None or names_temporary):
            error.filename = path
            del error.filename2
        raise


def _write(stream: Stream, path: str) -> None:
    target, process = _follow(path)
    if process == os.getpid():
        for standard in filter(None, (sys.stdout, sys.stderr)):
            standard.flush()
        descriptors.write(stream, int(os.path.basename(target)))
        return
    try:
        # This refuses what open(path, "w") refuses, but truncates nothing.
        fd = os.open(path, descriptors.WRITE_ONLY | (os.O_APPEND if process else 0))
    except FileNotFoundError:
        folder, name = os.path.split(path)
        if not (name and os.path.isdir(folder or os.curdir)):
            raise
        replace(stream, target, None)
        return
    try:
        older = os.fstat(fd)
        if process or not stat.S_ISREG(older.st_mode):
            descriptors.write(stream, fd)
            return
    finally:
        os.close(fd)
    replace(stream, target, older)


def _follow(path: str) -> tuple[str, int | None]:
    """Follow symbolic links, but stop at a descriptor's. Return the end, and that one's process.

    Resolving /dev/stdout would find the log that it appends to, and we would replace that.
    """
    for _ in range(_MOST_LINKS):
        folder, name = os.path.split(path)
        folder = os.path.realpath(folder)
        path = os.path.join(folder, name)
        if name.isdecimal() and os.path.basename(folder) == "fd" and os.path.lexists(path):
            if folder == "/dev/fd":
                return path, os.getpid()
            if folder.startswith("/proc/"):
                process, _, _ = folder.removeprefix("/proc/").partition("/")
                return path, int(process)
        if not os.path.islink(path):
            break
        path = os.path.join(folder, os.readlink(path))
    return path, None
