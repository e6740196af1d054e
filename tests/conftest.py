"""Every test runs on both kernels. Without the compiled one, the import below fails them all."""

import os
import subprocess
import sys

import pytest
from hypothesis import HealthCheck, settings

from hanoi_c import _kernel
from hanoi_c._files import linux
from hanoi_c._kernel import _core, _fallback
from hanoi_c._render import iteration

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")

KERNELS = {"c": _core, "python": _fallback}


@pytest.fixture(autouse=True, params=KERNELS)
def backend(request, monkeypatch):
    monkeypatch.setattr(_kernel, "kernel", KERNELS[request.param])
    monkeypatch.setenv("HANOI_C_BACKEND", request.param)
    iteration.MOVES.clear()
    return request.param


@pytest.fixture(params=["native", "portable"])
def system(request, monkeypatch):
    """This system, and then one that has neither Linux's calls nor writev."""
    if request.param == "portable":
        monkeypatch.setattr(linux, "AVAILABLE", False)
        monkeypatch.delattr(os, "writev", raising=False)


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """An empty working folder."""
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.fixture
def shell(folder, monkeypatch):
    """Run a shell command line in which `hanoi-c` and `python` are the ones under test."""
    if os.name != "posix":
        pytest.skip("needs a POSIX shell")
    monkeypatch.setenv("PATH", os.path.dirname(sys.executable), prepend=os.pathsep)

    def run(line, stdin=b""):
        return subprocess.run(["bash", "-c", line], input=stdin, capture_output=True, timeout=120)

    return run
