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


def is_console(file: Any) -> bool:
    """Return whether a binary file is a console, whose descriptor does not take UTF-8."""
    raw = file.raw if type(file) is io.BufferedWriter else file
    return type(raw).__name__ == "_WindowsConsoleIO"


def recognise_closed_pipe(error: OSError, fd: int | None) -> None:
    """Raise `BrokenPipeError` if that is what the failure of a write means."""
    may_be = IS_HERE and error.errno == errno.EINVAL
    if may_be and fd is not None and stat.S_ISFIFO(os.fstat(fd).st_mode):
        raise BrokenPipeError(errno.EPIPE, os.strerror(errno.EPIPE)) from None
