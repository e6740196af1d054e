"""The command line: its grammar, its help, and the puzzle and format that it names."""

from __future__ import annotations

import argparse

from .._text.integers import bounded, counted
from .._text.labels import checked, peg_names
from ..formats import FORMATS, Format, resolve
from ..rules import MAX_DISCS, MAX_PEGS, State
from ..solution import shortest, solve

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import NoReturn

    from ..solution import Solution

# Each command's summary and examples.
_COMMANDS = {
    "solve": (
        "write the moves",
        "solve 3",
        "solve 20 -f pairs -o moves.txt",
        "solve 26 -o moves.csv.gz",
        "solve 100 --skip 1000000000000 --take 5 --line '{step}: {source} {target}'",
    ),
    "count": ("print the number of moves", "count 64", "count 64 --pegs 4"),
    "move": ("print one move", "move 64 9223372036854775808", "move 3 4 -f sentence --labels ABC"),
    "show": ("draw a position, or save an animation", "show 4 --after 7", "show 4 -o hanoi.svg"),
    "trace": ("print the calls of the htower recursion", "trace 3", "trace 3 --to 2"),
    "check": (
        "check an answer and explain the verdict",
        "check 3 answer.txt",
        "check 10 -f judge --optimal < output.txt",
    ),
    "textbook": (
        "stand in for a well-known program",
        "textbook htower",
        "textbook boj1914 < n.txt",
    ),
}


class _Parser(argparse.ArgumentParser):
    def __init__(self, prog: str, description: str, examples: Sequence[str]) -> None:
        super().__init__(
            prog=prog,
            description=description,
            epilog="examples:" + "".join(f"\n  hanoi-c {example}" for example in examples),
            # A fixed width spares argparse the import of shutil.
            formatter_class=lambda prog: argparse.RawDescriptionHelpFormatter(prog, width=80),
            allow_abbrev=False,
        )

    def error(self, message: str) -> NoReturn:
        raise ValueError(f"{message}; see {self.prog} --help")


def parse(argv: Sequence[str]) -> argparse.Namespace:
    """Read a command line. Only the parser of the command that it names is built."""
    if not argv or argv[0] not in _COMMANDS:
        _parse_without_command(argv)
    command = argv[0]
    summary, *examples = _COMMANDS[command]
    parser = _Parser(f"hanoi-c {command}", f"{summary.capitalize()}.", examples)
    parser.set_defaults(command=command, pegs=3, start=None, goal=None, format=None, line=None)
    parser.set_defaults(header=None, footer=None, output=None)
    if command == "textbook":
        from .textbook import PROGRAMS

        parser.add_argument("program", choices=PROGRAMS, help="it reads the discs from stdin")
    else:
        _add_puzzle(parser, classic=command == "trace")
    if command in ("solve", "move", "check"):
        _add_text(parser)
    _add_own(parser, command)
    # Before Python 3.12, only this finds an optional FILE that follows an option.
    return (parser.parse_intermixed_args if command == "check" else parser.parse_args)(argv[1:])


def _parse_without_command(argv: Sequence[str]) -> NoReturn:
    from .. import BACKEND, __version__

    listing = "".join(f"\n  {name:10}{summary}" for name, (summary, *_) in _COMMANDS.items())
    parser = _Parser(
        "hanoi-c",
        f"Generate, index, draw and check Tower of Hanoi moves.\n\ncommands:{listing}",
        [examples[1] for examples in _COMMANDS.values()],
    )
    parser.add_argument("command", choices=_COMMANDS, metavar="COMMAND", help="each has --help")
    version = f"hanoi-c {__version__} ({BACKEND} backend)"
    parser.add_argument("--version", action="version", version=version)
    parser.parse_args(argv[:1])
    parser.error("the command comes first")


def _add_puzzle(parser: _Parser, classic: bool) -> None:
    add = parser.add_argument
    add("discs", type=integer, metavar="DISCS", help="the number of discs, up to 100,000")
    add("--from", dest="source", metavar="PEG", help="where the tower starts (default: the first)")
    add("--to", dest="target", metavar="PEG", help="where it ends (default: the last)")
    add("--labels", metavar="L", help="the pegs' names: ABC, or left,middle,right")
    if not classic:
        add("--pegs", type=integer, default=3, metavar="P", help="3 (default) to 255")
        add("--start", metavar="STATE", help="in place of --from, a position: [[3,2],[1],[]]")
        add("--goal", metavar="STATE", help="in place of --to, a position")


def _add_text(parser: _Parser) -> None:
    add = parser.add_argument
    add("-f", "--format", metavar="NAME", help=", ".join(FORMATS))
    add("--line", metavar="TEMPLATE", help="in place of -f: {disc}, {source}, {target}, {step}")
    add("--header", metavar="TEMPLATE", help="with --line, a first line: {discs}, {count}")
    add("--footer", metavar="TEMPLATE", help="with --line, a last line")


def _add_own(parser: _Parser, command: str) -> None:
    add = parser.add_argument
    if command == "solve":
        add("-o", "--output", metavar="FILE", help="its suffixes choose format and compression")
        add("--skip", type=integer, default=0, metavar="K", help="leave out the first K moves")
        add("--take", type=integer, metavar="M", help="stop after M moves")
        add("--part", metavar="I/N", help="write only the Ith of N nearly equal slices")
        add("--dry-run", action="store_true", help="print the number of moves and bytes")
    elif command == "move":
        add("number", type=integer, metavar="K", help="the move's number, from 1")
    elif command == "show":
        add("--after", type=integer, metavar="K", help="the position after K moves (default: 0)")
        add("--all", action="store_true", help="every position")
        add("--json", action="store_true", help="print each position as a STATE")
        add(
            "-o", "--output", metavar="FILE.svg", help="save the animation, or with --after a still"
        )
    elif command == "check":
        add("file", nargs="?", default="-", metavar="FILE", help="the answer (default: stdin)")
        add("--optimal", action="store_true", help="fail an answer that is longer than need be")
        add("--encoding", default="utf-8-sig", metavar="E", help="the answer's (default: UTF-8)")
        add("--json", action="store_true", help="print the verdict as JSON")
    if command in ("solve", "check"):
        add("-q", "--quiet", action="store_true", help="show no progress bar")


def integer(text: str) -> int:
    """Read a whole number; argparse's message for a bad one quotes this function's name."""
    return int(text)


def format_of(args: argparse.Namespace) -> Format | None:
    """Return the format that the options name, if any."""
    if args.line is None:
        if args.header is not None or args.footer is not None:
            raise ValueError("--header and --footer go with --line")
        return None if args.format is None else resolve(args.format)
    if args.format is not None:
        raise ValueError("give either -f or --line, not both")
    given = args.line, args.header, args.footer
    line, header, footer = ("" if template is None else template + "\n" for template in given)
    return Format(line, header, footer)


def names_of(args: argparse.Namespace) -> Sequence[str | int]:
    """Return the pegs' names, as they are printed."""
    labels = None if args.format is None else resolve(args.format).labels
    if args.labels is not None:
        labels = checked(args.labels)
    return peg_names(labels, bounded(args.pegs, "the number of pegs", 3, MAX_PEGS))


def puzzle_of(args: argparse.Namespace) -> Solution:
    """Return the solution of the puzzle that the options describe."""
    names = [str(name) for name in names_of(args)]
    source, target = _peg(args.source, names) or 1, _peg(args.target, names)
    if args.start is None and args.goal is None:
        if source == target:
            raise ValueError(f"--from and --to must differ, but both are peg {args.target}")
        return solve(args.discs, source, target, pegs=args.pegs)
    if args.pegs != 3:
        raise ValueError(f"--start and --goal need three pegs, not {args.pegs}")
    if None not in (args.start, args.source) or None not in (args.goal, args.target):
        raise ValueError("--start takes the place of --from, and --goal of --to; give only one")
    discs = bounded(args.discs, "the number of discs", 0, MAX_DISCS)
    start = _position("--start", args.start, discs, source)
    last = 1 if start == State.from_pegs([3] * discs) else 3
    return shortest(start, _position("--goal", args.goal, discs, target or last))


def _peg(label: str | None, names: list[str]) -> int | None:
    if label is not None and label not in names:
        choices = ", ".join(names) if len(names) < 9 else f"{names[0]} to {names[-1]}"
        raise ValueError(f"there is no peg {label!r}; the pegs are {choices}")
    return None if label is None else names.index(label) + 1


def _position(option: str, text: str | None, discs: int, peg: int) -> State:
    """Read a STATE, or in its absence return the tower on `peg`."""
    if text is None:
        return State.from_pegs([peg] * discs)
    import json

    try:
        state = State(json.loads(text))
    except (json.JSONDecodeError, RecursionError, TypeError):
        raise ValueError(f"{option} must list each peg's discs, as in [[3,2],[1],[]]") from None
    except ValueError as error:
        raise ValueError(f"{option}: {error}") from None
    if state.discs != discs:
        raise ValueError(f"{option} has {counted(state.discs, 'disc')}, but DISCS is {discs}")
    return state
