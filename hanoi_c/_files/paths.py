"""A stream into a path, which gets all of it or is left as it was."""

from __future__ import annotations

import errno
import os
import stat
import sys

from . import descriptors, linux, space

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .._render.rendering import Stream

_PREFIX = ".hanoi-"
_WRITE = os.O_WRONLY | getattr(os, "O_BINARY", 0)


def write(stream: Stream, path: str) -> None:
    """Replace or create a file; write to a FIFO, a device or a descriptor in place."""
    try:
        _write(stream, path)
    except OSError as error:
        # Name the file that was asked for, not a temporary one.
        if error.errno and (
            error.filename is None or _PREFIX in f"{error.filename}{error.filename2}"
        ):
            error.filename = path
            del error.filename2
        raise


def _write(stream: Stream, path: str) -> None:
    target, owner = _follow(path)
    if owner == os.getpid():
        for standard in filter(None, (sys.stdout, sys.stderr)):
            standard.flush()
        descriptors.write(stream, int(os.path.basename(target)))
        return
    try:
        # This refuses what open(path, "w") refuses, but truncates nothing.
        fd = os.open(path, _WRITE | (os.O_APPEND if owner else 0))
    except FileNotFoundError:
        folder, name = os.path.split(path)
        if not (name and os.path.isdir(folder or os.curdir)):
            raise
        _replace(stream, target, None)
        return
    try:
        older = os.fstat(fd)
        if owner or not stat.S_ISREG(older.st_mode):
            descriptors.write(stream, fd)
            return
    finally:
        os.close(fd)
    _replace(stream, target, older)


def _follow(path: str) -> tuple[str, int | None]:
    """Follow symbolic links, but stop at a descriptor's. Return the end, and that one's process.

    Resolving /dev/stdout would find the log that it appends to, and we would replace that.
    """
    for _ in range(40):  # Beyond this many links, opening the path fails.
        folder, name = os.path.split(path)
        folder = os.path.realpath(folder)
        path = os.path.join(folder, name)
        if name.isdecimal() and os.path.basename(folder) == "fd" and os.path.lexists(path):
            if folder == "/dev/fd":
                return path, os.getpid()
            if folder.startswith("/proc/"):
                return path, int(folder.split("/")[2])
        if not os.path.islink(path):
            break
        path = os.path.join(folder, os.readlink(path))
    return path, None


def _replace(stream: Stream, target: str, older: os.stat_result | None) -> None:
    folder = os.path.dirname(target)
    temporary = os.path.join(folder, _PREFIX + os.urandom(8).hex())
    if not hasattr(os, "statvfs"):  # Then a descriptor cannot tell the free space.
        space.require(stream, folder)
    try:
        unnamed = linux.unnamed_file(folder)
        fd = _create(temporary, older) if unnamed is None else unnamed
        try:
            if older:
                _imitate(fd, target, older)
            # A reservation turns off ext4's flush on renaming over a file, and then a power
            # cut can take both the older file and the new one.
            descriptors.write(stream, fd, may_reserve=not older)
            if unnamed is not None:
                linux.name_file(fd, temporary)
        finally:
            os.close(fd)
        try:
            os.replace(temporary, target)
        except OSError as error:
            raise _irreplaceable(error) if older else error from None
    except BaseException:
        if os.path.lexists(temporary):
            os.unlink(temporary)
        raise


def _create(path: str, older: os.stat_result | None) -> int:
    try:
        return os.open(path, _WRITE | os.O_CREAT | os.O_EXCL, 0o600 if older else 0o666)
    except OSError as error:
        raise _irreplaceable(error) if older else error from None


def _irreplaceable(error: OSError) -> OSError:
    """Explain why a file that can be written cannot be renamed over."""
    if error.errno not in (errno.EACCES, errno.EPERM, errno.EROFS, errno.EBUSY, errno.EXDEV):
        return error
    return OSError(
        error.errno,
        f"{error.strerror}: the file is a mount point or its folder is protected, so it cannot "
        "be replaced safely; to overwrite it in place, open it yourself (in a shell, with >)",
    )


def _imitate(fd: int, path: str, older: os.stat_result) -> None:
    """Give a new file the owner, attributes and mode of the one that it will replace."""
    if os.name != "posix":
        return
    for owner, group in (-1, older.st_gid), (older.st_uid, -1):
        try:
            os.fchown(fd, owner, group)
        except OSError:
            pass  # Only root may give a file away.
    linux.copy_attributes(path, fd)
    if os.fstat(fd).st_mode != older.st_mode:
        os.fchmod(fd, stat.S_IMODE(older.st_mode))
