"""What the parsed options choose: a puzzle, a slice of it, a format and a path."""

from __future__ import annotations

from .._text.integers import bounded, brief, counted
from .._text.labels import checked, peg_names
from ..formats import Format, resolve
from ..rules import MAX_DISCS, MAX_PEGS, State
from ..solution import shortest, solve

TYPE_CHECKING = False
if TYPE_CHECKING:
    from argparse import Namespace
    from collections.abc import Sequence

    from ..solution import Solution


def chosen_format(args: Namespace) -> Format | None:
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


def chosen_names(args: Namespace) -> Sequence[str | int]:
    """Return the pegs' names, as they are printed."""
    labels = None if args.format is None else resolve(args.format).labels
    if args.labels is not None:
        labels = checked(args.labels)
    return peg_names(labels, bounded(args.pegs, "the number of pegs", 3, MAX_PEGS))


def chosen_puzzle(args: Namespace) -> Solution:
    """Return the solution of the puzzle that the options describe."""
    names = [str(name) for name in chosen_names(args)]
    source, target = _peg(args.source, names) or 1, _peg(args.target, names)
    if args.start is None and args.goal is None:
        if source == target:
            raise ValueError(f"--from and --to must differ, but both are peg {args.target}")
        return solve(args.discs, source, target, pegs=args.pegs)
    if args.pegs != 3:
        raise ValueError(f"--start and --goal need three pegs, not {args.pegs}")
    two_starts = args.start is not None and args.source is not None
    two_goals = args.goal is not None and args.target is not None
    if two_starts or two_goals:
        raise ValueError("--start takes the place of --from, and --goal of --to; give only one")
    discs = bounded(args.discs, "the number of discs", 0, MAX_DISCS)
    start = _position("--start", args.start, discs, source)
    last = 1 if start == State.from_pegs([3] * discs) else 3
    return shortest(start, _position("--goal", args.goal, discs, target or last))


def chosen_slice(args: Namespace, moves: Solution) -> Solution:
    """Return the moves that --skip, --take and --part leave."""
    for option, value in ("--skip", args.skip), ("--take", args.take or 0):
        if value < 0:
            raise ValueError(f"{option} must be 0 or more, not {brief(value)}")
    moves = moves[args.skip :][: args.take]
    if args.part is None:
        return moves
    from .._files.parts import part_slice

    part, parts = _part(args.part)
    return moves[part_slice(moves.length, part, parts)]


def chosen_path(args: Namespace) -> str | None:
    """Return the path to write to, or None for standard output."""
    path: str | None = None if args.output == "-" else args.output
    if path is None or args.part is None or "{part" not in path:
        return path
    from .._files.parts import part_path

    part, _ = _part(args.part)
    return part_path(path, part)


def _part(text: str) -> tuple[int, int]:
    """Read the I and the N of I/N."""
    part, _, parts = text.partition("/")
    if not (part.isdecimal() and parts.isdecimal()):
        raise ValueError(f"--part must be I/N, as in 1/8, not {text!r}")
    return int(part), int(parts)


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
