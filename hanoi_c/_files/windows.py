"""Where files on Windows differ."""

from __future__ import annotations

import errno
import io
import os
import stat

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

IS_HERE = os.name == "nt"
_LONGEST_NAME = 255  # in UTF-16 units
_LONGEST_PATH = 259  # unless long paths are enabled
_ERROR_PATH_NOT_FOUND = 3


def is_console(file: Any) -> bool:
    """Return whether a binary file is a console, whose descriptor does not take UTF-8."""
    raw = file.raw if type(file) is io.BufferedWriter else file
    return type(raw).__name__ == "_WindowsConsoleIO"


def enable_escape_codes() -> None:
    """Make the classic console obey escape codes, which it would otherwise print."""
    if IS_HERE:
        import colorama

        colorama.just_fix_windows_console()


def recognise_closed_pipe(error: OSError, fd: int | None) -> None:
    """Raise `BrokenPipeError` if that is what the failure of a write means."""
    may_be = IS_HERE and error.errno == errno.EINVAL
    if may_be and fd is not None and stat.S_ISFIFO(os.fstat(fd).st_mode):
        raise BrokenPipeError(errno.EPIPE, os.strerror(errno.EPIPE)) from None


def require_short_enough(path: str) -> None:
    """Refuse an absolute path that is too long for a new file, in a folder that exists.

    Opening such a path gives ENOENT, just as if the file could be created.
    """
    if not IS_HERE:
        return
    if _length(os.path.basename(path)) > _LONGEST_NAME:
        rule = f"a file's name may have at most {_LONGEST_NAME} characters"
    elif _length(path) > _LONGEST_PATH and _is_out_of_reach(path):
        rule = f"a path may have at most {_LONGEST_PATH} characters, unless long paths are enabled"
    else:
        return
    raise OSError(errno.ENAMETOOLONG, f"{rule}; choose a shorter one")


def _length(text: str) -> int:
    return len(text.encode("utf-16-le", "surrogatepass")) // 2


def _is_out_of_reach(path: str) -> bool:
    """Return whether Windows cannot follow a path. For a missing file, it gives another code."""
    try:
        os.lstat(path)
    except OSError as error:
        return getattr(error, "winerror", None) == _ERROR_PATH_NOT_FOUND
    return False
