"""The one place that picks a kernel."""

import os

__all__ = ["BACKEND", "kernel"]

_wanted = os.environ.get("HANOI_C_BACKEND", "")
if _wanted not in ("", "c", "python"):
    raise ImportError(f"HANOI_C_BACKEND is {_wanted!r}, but must be 'c' or 'python'")

BACKEND = _wanted or "c"
if BACKEND == "c":
    try:
        import hanoi_c._kernel._core as kernel
    except ImportError as error:
        if isinstance(error, ModuleNotFoundError) and error.name == f"{__name__}._core":
            _problem = "the compiled kernel of hanoi-c is missing"
            _remedy = "reinstall with a C compiler, or set HANOI_C_BACKEND=python"
        else:  # For example, in a subinterpreter.
            _problem = f"the compiled kernel of hanoi-c is installed but cannot be loaded ({error})"
            _remedy = "set HANOI_C_BACKEND=python"
        if _wanted:
            raise ImportError(f"HANOI_C_BACKEND is 'c', but {_problem}") from error
        import warnings

        warnings.warn(
            f"{_problem}, so it falls back to plain Python; {_remedy} to silence this",
            RuntimeWarning,
            stacklevel=1,
        )
        BACKEND = "python"
if BACKEND == "python":
    from . import _fallback as kernel  # type: ignore[no-redef]
