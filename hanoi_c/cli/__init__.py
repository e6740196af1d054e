"""The `hanoi-c` command: each subcommand is a library call, and a print."""

from __future__ import annotations

import os
import sys

from .._files import output
from .._files.suffixes import format_of
from .._text.integers import bounded, brief
from ..formats import resolve
from ..solution import solve
from . import arguments

TYPE_CHECKING = False
if TYPE_CHECKING:
    from argparse import Namespace
    from collections.abc import Iterable, Sequence
    from typing import NoReturn


def main() -> NoReturn:
    """Run the command as a process of its own."""
    sys.set_int_max_str_digits(0)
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
            status = _ACTIONS[args.command](args) or 0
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


def _print(lines: Iterable[str]) -> None:
    """Write UTF-8 and bare newlines, as the moves are written, whatever the locale."""
    text = ""
    for line in lines:
        text += line
        if len(text) >= 1 << 16:
            output.write_bytes(text.encode(), sys.stdout.buffer)
            text = ""
    output.write_bytes(text.encode(), sys.stdout.buffer)


def _wants_progress(args: Namespace) -> bool:
    return not args.quiet and sys.stderr is not None and sys.stderr.isatty()


def _solve(args: Namespace) -> None:
    format, moves = arguments.format_of(args), arguments.puzzle_of(args)
    for option, value in ("--skip", args.skip), ("--take", args.take or 0):
        if value < 0:
            raise ValueError(f"{option} must be 0 or more, not {brief(value)}")
    moves = moves[args.skip :][: args.take]
    path = None if args.output == "-" else args.output
    if args.part is not None:
        from .._files import parts

        part, _, total = args.part.partition("/")
        if not (part.isdecimal() and total.isdecimal()):
            raise ValueError(f"--part must be I/N, as in 1/8, not {args.part!r}")
        moves = moves[parts.bounds(moves.length, int(part), int(total))]
        if path and "{part" in path:
            path = parts.name(path, int(part))
    if args.dry_run:
        size = moves.byte_size(format or format_of(path), labels=args.labels)
        _print([f"{moves.length} move{'s' * (moves.length != 1)}, {size} bytes\n"])
        return
    destination = sys.stdout.buffer if path is None else path
    progress = _wants_progress(args) and not _is_terminal(path)
    moves.write(destination, format, labels=args.labels, progress=progress)


def _is_terminal(path: str | None) -> bool:
    """Return whether the moves go to the terminal that standard error is."""
    if path is None:
        return sys.stdout.isatty()
    return path == "/dev/tty" or (
        os.path.exists(path) and os.path.samestat(os.stat(path), os.fstat(sys.stderr.fileno()))
    )


def _count(args: Namespace) -> None:
    _print([f"{arguments.puzzle_of(args).length}\n"])


def _move(args: Namespace) -> None:
    format, moves = arguments.format_of(args), arguments.puzzle_of(args)
    if not moves:
        raise ValueError("this puzzle has no moves")
    k = bounded(args.number, "the move's number", 1, moves.length)
    line = moves[k - 1 : k].text(resolve(format or "htower", args.labels)._lines_only())
    _print([line.removesuffix("\n"), "\n"])


def _show(args: Namespace) -> None:
    moves = arguments.puzzle_of(args)
    if args.all and args.after is not None:
        raise ValueError("give either --after or --all, not both")
    if args.output is not None:
        if args.json:
            raise ValueError("-o saves a picture; to save JSON, redirect the output")
        if not args.output.lower().endswith((".svg", "/stdout")) and args.output != "-":
            raise ValueError(f"-o saves an SVG picture, so {args.output!r} must end in .svg")
        shown = moves if args.after is None else moves.state(args.after)
        destination = sys.stdout.buffer if args.output == "-" else args.output
        output.write_bytes(shown.svg(labels=args.labels).encode(), destination)
        return
    states = moves.states() if args.all else [moves.state(args.after or 0)]
    if args.json:
        _print(f"{state}\n" for state in states)
    else:
        drawings = (state.draw(labels=args.labels) for state in states)
        _print("\n" * (i > 0) + drawing + "\n" for i, drawing in enumerate(drawings))


def _trace(args: Namespace) -> None:
    from .textbook import trace

    discs, _, source, target = arguments.puzzle_of(args)._puzzle
    _print(trace(discs, int(source), int(target), arguments.names_of(args)))


def _check(args: Namespace) -> int:
    from .._checker.checking import check_file

    if args.file == "-" and sys.stdin is None:
        raise OSError("standard input is closed")
    format, puzzle = arguments.format_of(args), arguments.puzzle_of(args)
    verdict = check_file(
        sys.stdin.buffer if args.file == "-" else args.file,
        puzzle,
        format,
        labels=args.labels,
        encoding=args.encoding,
        progress=_wants_progress(args) and not (args.file == "-" and sys.stdin.isatty()),
    )
    if args.json:
        import json

        _print([json.dumps(verdict.as_dict()), "\n"])
    else:
        _print([str(verdict), "\n"])
    return 0 if verdict.status == "optimal" or (verdict and not args.optimal) else 1


def _textbook(args: Namespace) -> None:
    from select import select

    from .textbook import PROGRAMS, read_discs

    program = PROGRAMS[args.program]
    if sys.stdin is None:
        raise OSError("standard input is closed")
    # Whoever has not answered yet needs the prompt first. Otherwise bad input leaves no output.
    typed = sys.stdin.isatty() or (os.name == "posix" and not select([sys.stdin], [], [], 0.05)[0])
    _print([program.prompt * typed])
    moves = solve(read_discs(sys.stdin.buffer), 1, program.target)
    _print([program.prompt * (not typed)])
    if moves.discs > program.lists_up_to:
        _print([f"{moves.length}\n"])
    else:
        moves.write(sys.stdout.buffer, program.format)


_ACTIONS = {
    "solve": _solve,
    "count": _count,
    "move": _move,
    "show": _show,
    "trace": _trace,
    "check": _check,
    "textbook": _textbook,
}
