"""Each subcommand is a library call and a print. It returns its exit status, or None for 0."""

from __future__ import annotations

import os
import sys
from itertools import islice

from .._files import destinations
from .._outputs.pipeline import checked_compression
from .._outputs.suffixes import default_format
from .._text.integers import bounded, brief, counted
from ..formats import DEFAULT_FORMAT, is_binary, is_parquet, resolve
from ..solution import solve
from . import options
from .argument_parser import DELAY

TYPE_CHECKING = False
if TYPE_CHECKING:
    from argparse import Namespace
    from collections.abc import Callable, Iterable, Iterator

    from .._render.rendering import Rendering
    from ..formats import DEFAULT_FORMAT, Format
    from ..solution import Solution


_PRINTED_AT_ONCE = 1 << 16  # characters


def _print(lines: Iterable[str]) -> None:
    """Write UTF-8 and bare newlines, as the moves are written, whatever the locale."""
    text = ""
    for line in lines:
        text += line
        if len(text) >= _PRINTED_AT_ONCE:
            destinations.write_bytes(text.encode(), sys.stdout.buffer)
            text = ""
    destinations.write_bytes(text.encode(), sys.stdout.buffer)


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
    is_shown = destinations.is_terminal(destination)
    if is_shown and (is_binary(format) or args.compress):
        raise ValueError("binary output would garble the terminal; give -o FILE, or redirect it")
    progress = _wants_progress(args) and not is_shown
    if args.skip_bytes is None:
        moves.write(destination, format, compression=args.compress, progress=progress)
    else:
        destinations.write(_from_byte(args.skip_bytes, moves, format, path), destination, progress)


def _require_valid_output(args: Namespace, format: Format, path: str | None) -> None:
    """Refuse a name or an option that does not suit the output. A dry run does this too."""
    compression = checked_compression(format, args.compress, path)
    if args.skip_bytes is not None and (compression or is_parquet(format)):
        raise ValueError(
            "--skip-bytes is for uncompressed output, and not for Parquet; write that in parts"
        )
    if path is not None and args.part is not None:
        part, parts = args.part
        if part == 1:  # If every job of an array listed the folder, that would take quadratic time.
            from .._outputs.leftovers import require_no_leftover

            require_no_leftover(args.output, parts)


def _print_size(args: Namespace, moves: Solution, format: Format, path: str | None) -> None:
    if args.skip_bytes is None:
        size = moves.byte_size(format)
    else:
        size = _from_byte(args.skip_bytes, moves, format, path).size()
    noun = "move" if moves.length == 1 else "moves"
    _print([f"{moves.length} {noun}, {size} bytes\n"])


def _from_byte(offset: int, moves: Solution, format: Format, path: str | None) -> Rendering:
    """Return the output without its first `offset` bytes."""
    from .._render.seekable_file import rest_of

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
    format = resolve(format or DEFAULT_FORMAT, options.chosen_labels(args), args.numbered)
    line = moves[k - 1 : k].text(format._lines_only())
    _print([line.removesuffix("\n"), "\n"])


def _show(args: Namespace) -> None:
    _require_one_view(args)
    moves = options.chosen_moves(args)
    labels = options.chosen_labels(args)
    if args.output is not None:
        _save_picture(args, moves)
    elif args.play:
        from .frames import play

        delay = DELAY if args.delay is None else args.delay
        play(moves, labels, None if args.step else delay)
    elif args.all and args.json:
        _print(_json_lines(moves))
    elif args.all:
        from .frames import stacked

        _print(stacked(moves, labels))
    else:
        state = moves.state(args.after or 0)
        _print([str(state) if args.json else state.draw(labels=labels), "\n"])


def _require_one_view(args: Namespace) -> None:
    """Refuse the options of `show` that another option would leave without effect."""
    is_saved = args.output is not None
    has_after = args.after is not None
    if [has_after, args.all, args.play].count(True) > 1:
        raise ValueError("give only one of --after, --all and --play")
    if is_saved and args.all:
        raise ValueError(
            "-o already saves every move, as an animation, so leave out --all; "
            "to save the drawings as text, use --all > FILE"
        )
    if is_saved and args.play:
        raise ValueError("--play draws in the terminal; to save an animation, give only -o")
    if is_saved and args.json:
        raise ValueError("-o saves a picture; to save JSON, redirect the output")
    if args.play and args.json:
        raise ValueError("--play draws the positions; for each as JSON, give --all --json")
    if args.delay is not None and not args.play:
        raise ValueError("--delay goes with --play")
    if args.step and not args.play:
        raise ValueError("--step goes with --play")
    if args.step and args.delay is not None:
        raise ValueError("--step waits for Enter in place of the delay, so leave out --delay")
    if args.loop and (has_after or not is_saved):
        raise ValueError("--loop is for an animation; give -o FILE.svg, and no --after")
    shows_the_start = not (has_after or args.all or args.play or is_saved)
    if shows_the_start and args.take is not None and args.skip is None and args.part is None:
        raise ValueError(
            "--take does not change the first position; add --all, or use --after for a later one"
        )


def _json_lines(moves: Solution) -> Iterator[str]:
    """Yield a line for each position, many lines at a time."""
    lines = map(str, moves.states())
    count = 1 + _PRINTED_AT_ONCE // len(str(moves.start))
    while batch := list(islice(lines, count)):
        yield "\n".join(batch) + "\n"


def _save_picture(args: Namespace, moves: Solution) -> None:
    if not args.output.lower().endswith((".svg", "/stdout")) and args.output != "-":
        raise ValueError(f"-o saves an SVG picture, so {args.output!r} must end in .svg")
    labels = options.chosen_labels(args)
    if args.after is None:
        picture = moves.svg(labels=labels, loop=args.loop)
    else:
        picture = moves.state(args.after).svg(labels=labels)
    destinations.write_bytes(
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
    if args.encoding is not None and format is not None and is_binary(format):
        raise ValueError(f"{args.format} is not text, so it has no encoding; leave out --encoding")
    verdict = check_file(
        sys.stdin.buffer if path is None else path,
        puzzle,
        format,
        labels=options.chosen_labels(args),
        numbered=args.numbered,
        encoding=args.encoding,
        progress=_wants_progress(args) and not (path is None and sys.stdin.isatty()),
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
