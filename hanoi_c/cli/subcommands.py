"""Each subcommand is a library call and a print. It returns its exit status, or None for 0."""

from __future__ import annotations

import os
import stat
import sys

from .._files import output
from .._files.suffixes import default_format
from .._render.rendering import Rendering
from .._text.integers import bounded
from ..formats import is_binary, resolve
from ..solution import solve
from . import options

TYPE_CHECKING = False
if TYPE_CHECKING:
    from argparse import Namespace
    from collections.abc import Callable, Iterable, Iterator, Sequence

    from ..formats import Format
    from ..rules import State
    from ..solution import Solution


_PRINTED_AT_ONCE = 1 << 16  # characters


def _print(lines: Iterable[str]) -> None:
    """Write UTF-8 and bare newlines, as the moves are written, whatever the locale."""
    text = ""
    for line in lines:
        text += line
        if len(text) >= _PRINTED_AT_ONCE:
            output.write_bytes(text.encode(), sys.stdout.buffer)
            text = ""
    output.write_bytes(text.encode(), sys.stdout.buffer)


def _wants_progress(args: Namespace) -> bool:
    return not args.quiet and sys.stderr is not None and sys.stderr.isatty()


def _solve(args: Namespace) -> None:
    format, moves = options.chosen_format(args), options.chosen_moves(args)
    path = options.chosen_path(args, args.output)
    format = resolve(format or default_format(path), options.chosen_labels(args))
    if args.dry_run:
        _print([_forecast(moves, format, path)])
        return
    if is_binary(format) and _is_terminal(path):
        raise ValueError("binary output would garble the terminal; give -o FILE, or redirect it")
    progress = _wants_progress(args) and not _is_terminal(path)
    moves.write(sys.stdout.buffer if path is None else path, format, progress=progress)


def _forecast(moves: Solution, format: Format, path: str | None) -> str:
    stream = moves._render(format, None)
    if path is not None:
        output.stream_for(stream, path)  # It refuses the names that a real run would.
    size = stream.size() if isinstance(stream, Rendering) else f"about {stream.likely_size()}"
    noun = "move" if moves.length == 1 else "moves"
    return f"{moves.length} {noun}, {size} bytes\n"


def _is_terminal(path: str | None) -> bool:
    """Return whether the moves go to a terminal."""
    if path is None:
        return sys.stdout.isatty()
    if not (os.path.exists(path) and stat.S_ISCHR(os.stat(path).st_mode)):
        return False
    with open(path, "wb", buffering=0) as device:
        return device.isatty()


def _count(args: Namespace) -> None:
    _print([f"{options.chosen_moves(args).length}\n"])


def _move(args: Namespace) -> None:
    format, moves = options.chosen_format(args), options.chosen_puzzle(args)
    if not moves:
        raise ValueError("this puzzle has no moves")
    k = bounded(args.number, "the move's number", 1, moves.length)
    format = resolve(format or "htower", options.chosen_labels(args))
    line = moves[k - 1 : k].text(format._lines_only())
    _print([line.removesuffix("\n"), "\n"])


def _show(args: Namespace) -> None:
    moves = options.chosen_moves(args)
    if args.all and args.after is not None:
        raise ValueError("give either --after or --all, not both")
    if args.output is not None:
        _save_picture(args, moves)
        return
    states = moves.states() if args.all else [moves.state(args.after or 0)]
    if args.json:
        _print(f"{state}\n" for state in states)
    else:
        _print(_drawings(states, options.chosen_labels(args)))


def _drawings(states: Iterable[State], labels: Sequence[str] | None) -> Iterator[str]:
    """Yield the drawing of each position, with an empty line between two."""
    gap = ""
    for state in states:
        yield f"{gap}{state.draw(labels=labels)}\n"
        gap = "\n"


def _save_picture(args: Namespace, moves: Solution) -> None:
    if args.json:
        raise ValueError("-o saves a picture; to save JSON, redirect the output")
    if not args.output.lower().endswith((".svg", "/stdout")) and args.output != "-":
        raise ValueError(f"-o saves an SVG picture, so {args.output!r} must end in .svg")
    shown = moves if args.after is None else moves.state(args.after)
    picture = shown.svg(labels=options.chosen_labels(args))
    output.write_bytes(
        picture.encode(), options.chosen_path(args, args.output) or sys.stdout.buffer
    )


def _trace(args: Namespace) -> None:
    from .tracing import trace

    puzzle = options.chosen_puzzle(args)._puzzle
    _print(trace(puzzle.discs, int(puzzle.start), int(puzzle.goal), options.chosen_names(args)))


def _check(args: Namespace) -> int:
    from .._checker.checking import check_file

    path = options.chosen_path(args, args.file)
    if path is None and sys.stdin is None:
        raise OSError("standard input is closed")
    format, puzzle = options.chosen_format(args), options.chosen_moves(args)
    given = {} if args.encoding is None else {"encoding": args.encoding}
    verdict = check_file(
        sys.stdin.buffer if path is None else path,
        puzzle,
        format,
        labels=options.chosen_labels(args),
        progress=_wants_progress(args) and not (path is None and sys.stdin.isatty()),
        **given,
    )
    if args.json:
        import json

        _print([json.dumps(verdict.as_dict()), "\n"])
    else:
        _print([str(verdict), "\n"])
    passed = verdict.status == "optimal" if args.optimal else bool(verdict)
    return 0 if passed else 1


def _textbook(args: Namespace) -> None:
    from .textbook import PROGRAMS, is_yet_to_be_typed, read_discs

    program = PROGRAMS[args.program]
    if sys.stdin is None:
        raise OSError("standard input is closed")
    # Whoever has not answered yet needs the prompt first. Otherwise bad input leaves no output.
    typed = is_yet_to_be_typed(sys.stdin)
    if typed:
        _print([program.prompt])
        sys.stdout.flush()  # Windows' console is written through its buffer.
    moves = solve(read_discs(sys.stdin.buffer), 1, program.target)
    if not typed:
        _print([program.prompt])
    if moves.discs > program.lists_up_to:
        _print([f"{moves.length}\n"])
    else:
        moves.write(sys.stdout.buffer, program.format)


SUBCOMMANDS: dict[str, Callable[[Namespace], int | None]] = {
    "solve": _solve,
    "count": _count,
    "move": _move,
    "show": _show,
    "trace": _trace,
    "check": _check,
    "textbook": _textbook,
}
