import subprocess
import sys

import pytest

import hanoi_c

WITHOUT_EXTENSION = "import sys; sys.modules['hanoi_c._kernel._core'] = None; "


def python(code):
    return subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)


@pytest.mark.parametrize(
    ("wanted", "out", "error"),
    [
        ("", "python\n", "RuntimeWarning"),
        ("python", "python\n", ""),
        ("c", "", "ImportError"),
        ("rust", "", "ImportError"),
    ],
)
def test_the_switch_without_the_extension(wanted, out, error, monkeypatch):
    monkeypatch.setenv("HANOI_C_BACKEND", wanted)
    result = python(
        WITHOUT_EXTENSION + "import hanoi_c; hanoi_c.check([], 1); print(hanoi_c.BACKEND)"
    )
    assert result.stdout == out
    assert result.stderr.count(f"{error}: ") == 1 if error else not result.stderr


def test_the_public_names():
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
