import modulefinder
import pkgutil
import subprocess
import sys

import pytest

import hanoi_c
from hanoi_c._compress import libraries
from hanoi_c._outputs.suffixes import COMPRESSIONS


def python(code):
    return subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)


@pytest.mark.once
def test_the_public_names_exist_and_are_listed():
    assert all(hasattr(hanoi_c, name) and name in dir(hanoi_c) for name in hanoi_c.__all__)
    assert not hasattr(hanoi_c, "checker")


def test_writing_imports_nothing_heavy(folder):
    result = python(
        "import sys; before = set(sys.modules); import hanoi_c;"
        "hanoi_c.solve(3).write('a.npy', progress=True); hanoi_c.solve(3).text();"
        "print(*set(sys.modules) - before)"
    )
    assert "hanoi_c" in result.stdout
    assert not {"numpy", "tqdm", "typing", "pathlib", "dataclasses", "ctypes"} & {
        *result.stdout.split()
    }


@pytest.mark.once
def test_only_four_modules_are_public():
    names = {module.name for module in pkgutil.iter_modules(hanoi_c.__path__)}
    assert {name for name in names if not name.startswith("_")} == {
        "cli",
        "formats",
        "rules",
        "solution",
    }


def test_a_plain_solve_loads_neither_the_checker_nor_an_unused_kernel(backend):
    result = python("import sys, hanoi_c.cli; hanoi_c.cli.run(['solve', '0']); print(*sys.modules)")
    loaded = result.stdout.split()
    assert "hanoi_c._render.short" in loaded
    assert "hanoi_c._checker" not in loaded
    assert ("hanoi_c._kernel._fallback" in loaded) == (backend == "python")


@pytest.mark.once
@pytest.mark.parametrize("compression", COMPRESSIONS)
def test_a_bundler_can_see_each_compression_library(compression):
    finder = modulefinder.ModuleFinder(path=[])  # It finds nothing, and lists what it looked for.
    finder.run_script(libraries.__file__)
    package = libraries.library(compression).__name__.partition(".")[0]
    assert package in finder.badmodules
