"""The command line: its grammar and its help."""

from __future__ import annotations

import argparse

from .._outputs.suffixes import COMPRESSIONS
from ..formats import FORMATS
from ..rules import MAX_PEGS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import NoReturn

DELAY = 0.5  # seconds between two moves of `show --play`
_LONGEST_DELAY = 3600


class _Help:
    """What --help says of a command. The first example also stands in the list of commands."""

    def __init__(self, summary: str, *examples: str) -> None:
        self.summary, self.examples = summary, examples


COMMANDS = {
    "solve": _Help(
        "write the moves",
        "solve 3",
        "solve 20 -f pairs -o moves.txt",
        "solve 26 -o moves.csv.gz",
        "solve 3 --allowed adjacent",
        "solve 100 --skip 1e12 --take 5 --line '{step}: {source} {target}'",
    ),
    "count": _Help("print the number of moves", "count 64", "count 64 --pegs 4"),
    "move": _Help(
        "print one move, with no header or footer",
        "move 64 2^63",
        "move 3 4 -f sentence --labels ABC",
    ),
    "show": _Help(
        "draw a position, or play or save an animation (up to 64 discs)",
        "show 4 --after 7",
        "show 4 --loop -o hanoi.svg",
    ),
    "trace": _Help("print the calls of the htower recursion", "trace 3", "trace 3 --to 2"),
    "check": _Help(
        "check an answer and explain the verdict",
        "check 3 answer.txt",
        "check 10 -f judge --optimal < output.txt",
    ),
    "textbook": _Help(
        "imitate a well-known textbook or judge program",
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
    if not argv or argv[0] not in COMMANDS:
        _parse_without_command(argv)
    command, *rest = argv
    about = COMMANDS[command]
    parser = _Parser(f"hanoi-c {command}", f"{about.summary.capitalize()}.", about.examples)
    parser.set_defaults(command=command, pegs=None, start=None, goal=None, format=None, line=None)
    parser.set_defaults(header=None, footer=None, output=None, part=None, allowed=None)
    if command == "textbook":
        from .textbook import PROGRAMS

        parser.add_argument(
            "program", choices=PROGRAMS, help="it reads the number of discs from stdin"
        )
    else:
        _add_puzzle(parser, classic=command == "trace")
    if command in ("solve", "move", "check"):
        _add_text(parser)
    if command in ("solve", "count", "show", "check"):
        _add_slice(parser)
    _add_own(parser, command)
    if command == "check":
        # Before Python 3.12, only this finds an optional FILE that follows an option.
        return parser.parse_intermixed_args(rest)
    return parser.parse_args(rest)


def _parse_without_command(argv: Sequence[str]) -> NoReturn:
    from .. import BACKEND, __version__

    listing = "".join(f"\n  {name:10}{about.summary}" for name, about in COMMANDS.items())
    parser = _Parser(
        "hanoi-c",
        f"Generate, index, draw and check Tower of Hanoi moves.\n\ncommands:{listing}",
        [about.examples[0] for about in COMMANDS.values()],
    )
    parser.add_argument(
        "command", choices=COMMANDS, metavar="COMMAND", help="see hanoi-c COMMAND --help"
    )
    version = f"hanoi-c {__version__} ({BACKEND} backend)"
    parser.add_argument("--version", action="version", version=version)
    if argv and argv[0][:1].isdecimal():
        from shlex import join

        parser.error(f"the command comes first, as in: hanoi-c solve {join(argv)}")
    parser.parse_args(argv[:1])
    parser.error("the command comes first")


def _add_puzzle(parser: _Parser, classic: bool) -> None:
    add = parser.add_argument
    add("discs", type=integer, metavar="DISCS", help="the number of discs, up to 100,000")
    add("--from", dest="source", metavar="PEG", help="the peg to start on (default: the first)")
    target = "the peg to end on (default: the last, or the first if it starts on the last)"
    add("--to", dest="target", metavar="PEG", help=target)
    add("--labels", metavar="L", help="the names of the pegs, such as ABC or left,middle,right")
    if not classic:
        add(
            "--pegs",
            type=integer,
            metavar="P",
            help=f"the number of pegs, 3 to {MAX_PEGS} (default: 3)",
        )
        add("--start", metavar="STATE", help="start from any position, such as '[[3,2],[1],[]]'")
        add("--goal", metavar="STATE", help="end in any position, given in the same way")
        allowed = "allow only some moves: adjacent, cyclic, or a list such as 1-2,2-3,3-1,1-3"
        add("--allowed", metavar="MOVES", help=allowed)


def _add_text(parser: _Parser) -> None:
    add = parser.add_argument
    add("-f", "--format", metavar="NAME", help=f"one of {', '.join(FORMATS)}")
    line = "your own line for a move, with {disc}, {source}, {target} and {step}"
    add("--line", metavar="TEMPLATE", help=line)
    add("--header", metavar="TEMPLATE", help="a first line for --line, with {discs} and {count}")
    add("--footer", metavar="TEMPLATE", help="a last line for --line, with the same fields")
    numbered = "start each row of csv, tsv, jsonl or parquet with its step number"
    add("--numbered", action="store_true", help=numbered)


def _add_slice(parser: _Parser) -> None:
    add = parser.add_argument
    add("--skip", type=integer, metavar="K", help="leave out the first K moves")
    add("--take", type=integer, metavar="M", help="stop after M moves")
    add("--part", type=part, metavar="I/N", help="split the moves into N parts, and use part I")


def _add_own(parser: _Parser, command: str) -> None:
    add = parser.add_argument
    if command == "solve":
        file = "write to FILE, whose suffixes choose the format and the compression"
        add("-o", "--output", metavar="FILE", help=file)
        add(
            "--compress",
            choices=COMPRESSIONS,
            help="compress standard output, or a name with no known suffix",
        )
        add("--skip-bytes", type=integer, metavar="N", help="leave out the first N bytes")
        add("--dry-run", action="store_true", help="only print the number of moves and of bytes")
    elif command == "move":
        add("number", type=integer, metavar="K", help="the number of the move, counting from 1")
    elif command == "show":
        add("--after", type=integer, metavar="K", help="show the position after K moves")
        add("--all", action="store_true", help="show every position")
        add("--play", action="store_true", help="play the moves in the terminal")
        delay = f"the time between two moves of --play (default: {DELAY})"
        add("--delay", type=seconds, metavar="SECONDS", help=delay)
        add("--step", action="store_true", help="make --play wait for Enter before each move")
        add("--json", action="store_true", help="print each position as a STATE, not as a drawing")
        picture = "save an animation, or with --after one position"
        add("-o", "--output", metavar="FILE.svg", help=picture)
        add("--loop", action="store_true", help="make the saved animation repeat")
    elif command == "check":
        add("file", nargs="?", default="-", metavar="FILE", help="the answer (default: stdin)")
        add("--optimal", action="store_true", help="fail an answer that is not a shortest one")
        add("--encoding", metavar="E", help="the answer's encoding (default: UTF-8, or its BOM's)")
        add("--json", action="store_true", help="print the verdict as JSON")
    if command in ("solve", "check"):
        add("-q", "--quiet", action="store_true", help="do not show a progress bar")


def integer(text: str) -> int:
    """Read a whole number, however it is spelled."""
    try:
        return int(text)
    except ValueError:
        from .counts import spelled

        return spelled(text)


def seconds(text: str) -> float:
    """Read the time between two moves."""
    try:
        if 0 <= float(text) <= _LONGEST_DELAY:
            return float(text)
    except ValueError:
        pass
    raise argparse.ArgumentTypeError(
        f"must be from 0 to {_LONGEST_DELAY:,} seconds, as in 0.2, not {text[:40]!r}"
    )


def part(text: str) -> tuple[int, int]:
    """Read the I and the N of I/N."""
    number, slash, parts = text.partition("/")
    if not slash:
        raise argparse.ArgumentTypeError(f"must be I/N, as in 1/8, not {text!r}")
    return integer(number), integer(parts)
