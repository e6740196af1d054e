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
def test_a_missing_extension_is_handled_as_the_backend_variable_asks(
    wanted, out, error, monkeypatch
):
    monkeypatch.setenv("HANOI_C_BACKEND", wanted)
    code = WITHOUT_EXTENSION + "import hanoi_c; hanoi_c.check([], 1); print(hanoi_c.BACKEND)"
    result = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert result.stdout == out
    assert result.stderr.count(f"{error}: ") == 1 if error else not result.stderr


def stderr_of(code):
    return subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stderr


@pytest.mark.once
@pytest.mark.parametrize("wanted", ["", "c"])
@pytest.mark.parametrize("error", ["ImportError('no room')", "ModuleNotFoundError('no room')"])
def test_only_a_missing_kernel_is_blamed_on_the_compiler(wanted, error, monkeypatch):
    monkeypatch.setenv("HANOI_C_BACKEND", wanted)
    missing = stderr_of(WITHOUT_EXTENSION + "import hanoi_c")
    assert "is missing" in missing
    assert wanted or "C compiler" in missing
    unloadable = stderr_of(
        "import importlib.machinery\n"
        "create = importlib.machinery.ExtensionFileLoader.create_module\n"
        "def fail(loader, spec):\n"
        f"    if spec.name.startswith('hanoi_c'): raise {error}\n"
        "    return create(loader, spec)\n"
        "importlib.machinery.ExtensionFileLoader.create_module = fail\n"
        "import hanoi_c._kernel"
    )
    assert "cannot be loaded (no room)" in unloadable
    assert "compiler" not in unloadable
