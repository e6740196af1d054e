"""The `hanoi-c` command as a process: its exit status, its error messages and its signals."""

from __future__ import annotations

import gc
import os
import sys

from .._files import descriptors
from . import argument_parser
from .subcommands import SUBCOMMANDS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import NoReturn


def main() -> NoReturn:
    """Run the command as a process of its own."""
    sys.set_int_max_str_digits(0)
    gc.freeze()  # Or the collector would walk all the modules just loaded, a twentieth of a run.
    try:
        # All is flushed or has failed. Python's own exit would try a failed flush again, and
        # its clean-up takes a tenth of a small run.
        os._exit(run(sys.argv[1:]))
    except KeyboardInterrupt:
        cause = "SIGINT"
    except BrokenPipeError:
        cause = "SIGPIPE"
    _die_of(cause)  # Not before here, where the traceback has let go of the progress bar.


def _die_of(name: str) -> NoReturn:
    """End by a signal, so that the shell sees what it sees when `yes` is stopped."""
    import signal

    if os.name == "posix":
        signal.signal(signal.Signals[name], signal.SIG_DFL)
        signal.raise_signal(signal.Signals[name])
    os._exit(130 if name == "SIGINT" else 141)


def run(argv: Sequence[str]) -> int:
    """Run a command line, and return its exit status. Only a verdict gives 1."""
    try:
        output = None
        try:
            args = argument_parser.parse(argv)
            if sys.stdout is None and args.output in (None, "-"):
                raise OSError("standard output is closed")
            status, output = SUBCOMMANDS[args.command](args) or 0, args.output
        except SystemExit:  # after --help or --version
            status = 0
        _finish_writing(output)
        return status
    except BrokenPipeError:
        raise
    except Exception as error:
        from .._failing import fail

        return fail(_described(error))


def _finish_writing(output: str | None) -> None:
    """Ask for the errors that NFS and quotas report only when a descriptor is closed."""
    written = []
    if sys.stdout:
        sys.stdout.flush()
        written.append(descriptors.of(sys.stdout.buffer))
    if output:
        from .._files.paths import own_descriptor

        written.append(own_descriptor(output))
    for fd in written:
        if fd is not None:
            os.close(os.dup(fd))


def _described(error: Exception) -> str:
    if isinstance(error, OSError) and error.strerror:
        return f"{error.filename}: {error.strerror}" if error.filename else error.strerror
    if isinstance(error, ValueError | OSError | ImportError | MemoryError):
        return str(error) or "out of memory"
    from traceback import extract_tb

    place = extract_tb(error.__traceback__)[-1]
    return f"unexpected {error!r} at {place.filename}, line {place.lineno}"
