"""Which kernel an import picks."""

import subprocess
import sys

import pytest

WITHOUT_EXTENSION = "import sys; sys.modules['hanoi_c._kernel._core'] = None; "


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
    code = WITHOUT_EXTENSION + "import hanoi_c; hanoi_c.check([], 1); print(hanoi_c.BACKEND)"
    result = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert result.stdout == out
    assert result.stderr.count(f"{error}: ") == 1 if error else not result.stderr
