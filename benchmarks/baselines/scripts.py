"""Some baselines' functions as a program, to compare with the command."""

import inspect
import sys
from collections.abc import Callable
from pathlib import Path


def script(path: str, statements: str, *functions: Callable[..., object]) -> str:
    """Write a script that loads nothing but these functions, and return its command line."""
    parts = ["from __future__ import annotations", *map(inspect.getsource, functions), statements]
    Path(path).write_text("\n".join(parts), encoding="utf-8")
    return f"{sys.executable} {path}"
