"""Refusing a result that the system might grant, only to kill the process as it is filled."""

import os
import sys

from .._text.integers import in_units


def total() -> int:
    """Return the bytes of memory in this machine."""
    if hasattr(os, "sysconf"):
        return os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE")
    return sys.maxsize


def require(size: int, what: str) -> None:
    """Refuse `what` if it needs more bytes than there are."""
    if size > total():
        raise MemoryError(
            f"{what} needs {in_units(size)}, but this machine has {in_units(total())} of memory; "
            "take a slice, or write to a file"
        )
