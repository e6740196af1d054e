"""A stream into a path, by what the path leads to: a file, a device or a descriptor."""

from __future__ import annotations

import os
import stat
import sys

from . import descriptors, open_files, windows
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


def own_descriptor(path: str) -> int | None:
    """Return the descriptor of this process that a path such as /dev/stdout stands for."""
    return _own_descriptor(_follow(path))


def _write(stream: Stream, path: str) -> None:
    target = _follow(path)
    if (own := _own_descriptor(target)) is not None:
        for standard in filter(None, (sys.stdout, sys.stderr)):
            standard.flush()
        descriptors.write(stream, own)
        return
    is_descriptor = _is_descriptor(target)
    try:
        # This refuses what open(path, "w") refuses, but truncates nothing.
        fd = os.open(path, descriptors.WRITE_ONLY | (os.O_APPEND if is_descriptor else 0))
    except FileNotFoundError:
        folder, name = os.path.split(path)
        if not (name and os.path.isdir(folder or os.curdir)):
            raise
        windows.require_short_enough(target)
        replace(stream, target, None)
        return
    try:
        older = os.fstat(fd)
        if is_descriptor or not stat.S_ISREG(older.st_mode):
            # open() knows a Windows console by its descriptor.
            with open(fd, "wb", buffering=0, closefd=False) as file:
                open_files.write(stream, file)
            return
    finally:
        os.close(fd)
    replace(stream, target, older)


def _follow(path: str) -> str:
    """Follow symbolic links, but stop at a descriptor's.

    Resolving /dev/stdout would find the log that it appends to, and we would replace that.
    """
    for _ in range(_MOST_LINKS):
        folder, name = os.path.split(path)
        folder = os.path.realpath(folder)
        path = os.path.join(folder, name)
        if _is_descriptor(path) or not os.path.islink(path):
            break
        path = os.path.join(folder, os.readlink(path))
    return path


def _is_descriptor(path: str) -> bool:
    """Return whether a path, whose folder is resolved, stands for some process's descriptor."""
    folder, name = os.path.split(path)
    in_proc = folder.startswith("/proc/") and folder.endswith("/fd")
    return (in_proc or folder == "/dev/fd") and name.isdecimal() and os.path.lexists(path)


def _own_descriptor(target: str) -> int | None:
    if not _is_descriptor(target):
        return None
    # In a new PID namespace, /proc may know us by another number than os.getpid().
    is_ours = target.startswith(("/dev/fd/", os.path.realpath("/proc/self") + "/"))
    return int(os.path.basename(target)) if is_ours else None
