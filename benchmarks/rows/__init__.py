"""The rows of the benchmark: a function `row_N`, in any module here, is row N.

Each runs in a scratch folder that holds the compiled baselines, and yields its results.
"""

import pkgutil
import re
from collections.abc import Callable, Iterator
from importlib import import_module

from timing import Result


def find_all() -> dict[int, Callable[[], Iterator[Result]]]:
    """Return each row's function by its number."""
    rows: dict[int, Callable[[], Iterator[Result]]] = {}
    for module in pkgutil.iter_modules(__path__, prefix=f"{__name__}."):
        for name, function in vars(import_module(module.name)).items():
            if match := re.fullmatch(r"row_(?P<number>[0-9]+)", name):
                number = int(match["number"])
                if rows.setdefault(number, function) is not function:
                    raise RuntimeError(f"two functions are called {name}; one is in {module.name}")
    return rows
