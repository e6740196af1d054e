"""The `hanoi-c` command as a process: its exit status, its error messages and its signals."""

from __future__ import annotations

import argparse
import gc
import os
import sys

from . import arguments
from .subcommands import SUBCOMMANDS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import NoReturn


def main() -> NoReturn:
    """Run the command as a process of its own."""
    sys.set_int_max_str_digits(0)
    # Two savings of a twentieth of a small run each. argparse would search for translations of its
    # messages, and the collector would walk all the modules that have just been loaded.
    vars(argparse)["_"] = str
    gc.freeze()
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
    """Run a command line, and return its exit status."""
    try:
        try:
            args = arguments.parse(argv)
            if sys.stdout is None and args.output in (None, "-"):
                raise OSError("standard output is closed")
            status = SUBCOMMANDS[args.command](args) or 0
        except SystemExit:  # after --help or --version
            status = 0
        if sys.stdout:
            sys.stdout.flush()
        return status
    except BrokenPipeError:
        raise
    except (ValueError, OSError, ImportError, MemoryError) as error:
        message = str(error) or "out of memory"
        if isinstance(error, OSError) and error.strerror:
            message = f"{error.filename}: {error.strerror}" if error.filename else error.strerror
        try:
            if sys.stderr:
                print("hanoi-c:", *message.splitlines(), file=sys.stderr, flush=True)
        except OSError:
            pass  # The status must still tell an error from a wrong answer.
        return 2
