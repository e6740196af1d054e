"""Each subcommand is a library call and a print. It returns its exit status, or None for 0."""

from __future__ import annotations

import os
import sys

from .._files import output
from .._outputs.streams import checked_compression
from .._outputs.suffixes import default_format
from .._text.integers import bounded, brief, counted
from ..formats import is_binary, is_parquet, resolve
from ..solution import solve
from . import options

TYPE_CHECKING = False
if TYPE_CHECKING:
    from argparse import Namespace
    from collections.abc import Callable, Iterable, Iterator, Sequence

    from .._render.rendering import Rendering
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
    format = options.chosen_format(args)
    moves = options.chosen_moves(args)
    path = options.chosen_path(args, args.output)
    format = resolve(format or default_format(path), options.chosen_labels(args), args.numbered)
    _require_valid_output(args, format, path)
    if args.dry_run:
        _print_size(args, moves, format, path)
        return
    destination = sys.stdout.buffer if path is None else path
    is_shown = output.is_terminal(destination)
    if is_shown and (is_binary(format) or args.compress):
        raise ValueError("binary output would garble the terminal; give -o FILE, or redirect it")
    progress = _wants_progress(args) and not is_shown
    if args.skip_bytes is None:
        moves.write(destination, format, compression=args.compress, progress=progress)
    else:
        output.write(_from_byte(args.skip_bytes, moves, format, path), destination, progress)


def _require_valid_output(args: Namespace, format: Format, path: str | None) -> None:
    """Refuse a name or an option that does not suit the output. A dry run does this too."""
    compression = checked_compression(format, args.compress, path)
    if args.skip_bytes is not None and (compression or is_parquet(format)):
        raise ValueError(
            "--skip-bytes is for uncompressed output, and not for Parquet; write that in parts"
        )
    if path is not None and args.part is not None:
        from .._outputs.leftovers import require_no_likely_leftover

        part, parts = args.part
        require_no_likely_leftover(args.output, part, parts)


def _print_size(args: Namespace, moves: Solution, format: Format, path: str | None) -> None:
    if args.skip_bytes is None:
        size = moves.byte_size(format)
    else:
        size = _from_byte(args.skip_bytes, moves, format, path).size()
    noun = "move" if moves.length == 1 else "moves"
    _print([f"{moves.length} {noun}, {size} bytes\n"])


def _from_byte(offset: int, moves: Solution, format: Format, path: str | None) -> Rendering:
    """Return the output without its first `offset` bytes."""
    from .._render.reading import rest_of

    file = moves.open(format)
    size = file.seek(0, os.SEEK_END)
    if not 0 <= offset <= size:
        problem = "is past the end" if offset > 0 else "must be 0 or more"
        raise ValueError(
            f"--skip-bytes {brief(offset)} {problem}: the output has {counted(size, 'byte')}"
        )
    if path and offset and _would_replace(path, offset):
        raise ValueError(f"-o would replace {path} with its missing end; to finish it, use >>")
    file.seek(offset)
    return rest_of(file)


def _would_replace(path: str, size: int) -> bool:
    from .._files.paths import own_descriptor

    return os.path.isfile(path) and os.path.getsize(path) == size and own_descriptor(path) is None


def _count(args: Namespace) -> None:
    _print([f"{options.chosen_moves(args).length}\n"])


def _move(args: Namespace) -> None:
    format, moves = options.chosen_format(args), options.chosen_puzzle(args)
    if not moves:
        raise ValueError("this puzzle has no moves")
    k = bounded(args.number, "the move's number", 1, moves.length)
    format = resolve(format or "htower", options.chosen_labels(args), args.numbered)
    line = moves[k - 1 : k].text(format._lines_only())
    _print([line.removesuffix("\n"), "\n"])


def _show(args: Namespace) -> None:
    moves = options.chosen_moves(args)
    if args.all and args.after is not None:
        raise ValueError("give either --after or --all, not both")
    if args.loop and (args.output is None or args.after is not None):
        raise ValueError("--loop is for an animation; give -o FILE.svg, and no --after")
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
    labels = options.chosen_labels(args)
    if args.after is None:
        picture = moves.svg(labels=labels, loop=args.loop)
    else:
        picture = moves.state(args.after).svg(labels=labels)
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
        numbered=args.numbered,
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
