"""Refusing a result that the system might grant, only to kill the process as it is filled."""

import os
import sys

from .._text.integers import in_units


def total() -> int:
    """Return the bytes of memory in this machine."""
    if sys.platform == "win32":
        import ctypes

        # MEMORYSTATUSEX begins with its own size in 32 bits, and has the total in its second 64.
        status = (ctypes.c_uint64 * 8)(64)
        if not ctypes.windll.kernel32.GlobalMemoryStatusEx(status):
            raise ctypes.WinError()
        return int(status[1])
    return os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE")


def require(size: int, what: str) -> None:
    """Refuse `what` if it needs more bytes than there are."""
    if size > total():
        raise MemoryError(
            f"{what} needs {in_units(size)}, but this machine has {in_units(total())} of memory; "
            "take a slice, or write to a file"
        )
