"""What the parsed options choose: a puzzle, a slice of it, a format and a path."""

from __future__ import annotations

import re
from functools import lru_cache

from .._text.integers import brief, counted
from .._text.labels import LETTERS, checked, peg_names
from ..formats import Format, resolve
from ..rules import (
    NAMED_MOVES,
    State,
    as_disc_count,
    as_peg_count,
    default_target,
    require_connected,
    tower_peg,
)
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


def chosen_labels(args: Namespace) -> Sequence[str] | None:
    """Return --labels, or else the format's, or else the letters that a typed peg implies."""
    if args.labels is not None:
        return checked(args.labels)
    if args.format is not None and (labels := resolve(args.format).labels):
        return labels
    first_allowed, _, _ = (args.allowed or "").partition("-")
    peg = args.source or args.target or first_allowed.strip()
    letters = LETTERS[: chosen_pegs(args)]
    if peg.upper() not in letters:
        return None
    return [letter if peg.isupper() else letter.lower() for letter in letters]


def chosen_pegs(args: Namespace) -> int:
    """Return --pegs, or else as many as --start or --goal has, or else three."""
    if args.pegs is not None:
        return as_peg_count(args.pegs)
    given = _given_position("--start", args.start) or _given_position("--goal", args.goal)
    return given.pegs if given else 3


def chosen_names(args: Namespace) -> Sequence[str | int]:
    """Return the pegs' names, as they are printed."""
    return peg_names(chosen_labels(args), chosen_pegs(args))


def chosen_puzzle(args: Namespace) -> Solution:
    """Return the solution of the puzzle that the options describe."""
    names = [str(name) for name in chosen_names(args)]
    source = 1 if args.source is None else _peg(args.source, names)
    target = None if args.target is None else _peg(args.target, names)
    allowed = None if args.allowed is None else _allowed(args.allowed, names)
    if args.start is not None or args.goal is not None:
        start, goal = _start_and_goal(args, source, target, pegs=len(names))
        return shortest(start, goal, allowed=allowed)
    if source == target:
        raise ValueError(f"--from and --to must differ, but both are peg {args.target}")
    return solve(args.discs, source, target, pegs=len(names), allowed=allowed)


def _allowed(text: str, names: list[str]) -> frozenset[tuple[int, int]]:
    """Read --allowed: the name of a restriction, or moves such as 1-2,2-3,3-1."""
    if text in NAMED_MOVES:
        return NAMED_MOVES[text]
    pairs = frozenset(_allowed_move(move, names) for move in text.split(","))
    if len(names) == 3:  # Any other number of pegs is refused later, for that reason.
        require_connected(pairs, names)
    return pairs


def _allowed_move(text: str, names: list[str]) -> tuple[int, int]:
    match = re.fullmatch(r"\s*(?P<source>\w+)\s*-\s*(?P<target>\w+)\s*", text)
    if match is None:
        first, second, third = names[:3]
        raise ValueError(
            "--allowed must be adjacent, cyclic or a list of moves such as "
            f"{first}-{second},{second}-{third},{third}-{first}, not {text[:40]!r}"
        )
    source = _peg(match["source"], names)
    target = _peg(match["target"], names)
    if source == target:
        raise ValueError(f"--allowed has {text.strip()}, but a move goes to another peg")
    return source, target


def _start_and_goal(
    args: Namespace, source: int, target: int | None, pegs: int
) -> tuple[State, State]:
    """Return the start and the goal, of which at least one is given as a STATE."""
    two_starts = args.start is not None and args.source is not None
    two_goals = args.goal is not None and args.target is not None
    if two_starts or two_goals:
        raise ValueError("--start takes the place of --from, and --goal of --to; give only one")
    discs = as_disc_count(args.discs)
    start = _position("--start", args.start, State.from_pegs([source] * discs, pegs))
    if target is None:
        target = default_target(tower_peg(start._places), pegs)
    goal = _position("--goal", args.goal, State.from_pegs([target] * discs, pegs))
    return start, goal


def chosen_moves(args: Namespace) -> Solution:
    """Return the puzzle's moves that --skip, --take and --part leave."""
    skip = args.skip or 0
    for option, value in ("--skip", skip), ("--take", args.take or 0):
        if value < 0:
            raise ValueError(f"{option} must be 0 or more, not {brief(value)}")
    moves = chosen_puzzle(args)
    if skip > moves.length:
        length = counted(moves.length, "move")
        raise ValueError(f"--skip {brief(skip)} is past the end: the solution has {length}")
    moves = moves[skip:][: args.take]
    return moves if args.part is None else moves.part(*args.part)


def chosen_path(args: Namespace, name: str | None) -> str | None:
    """Return the path that a FILE stands for, or None for a standard stream."""
    if name is None or name == "-":
        return None
    if args.part is None:
        if args.output is not None and re.search(r"\{part[}:!]", name):
            raise ValueError(f"-o {name} has {{part}}, which needs --part I/N, as in --part 1/8")
        return name
    from .._outputs.parts import part_path

    if counter := re.search("%(0[0-9]+)?d", name):  # Every part would get this very name.
        raise ValueError(f"write a part's number as {{part}} or {{part:03}}, not {counter[0]}")
    return part_path(name, *args.part)


def _peg(label: str, names: list[str]) -> int:
    if label not in names:
        choices = ", ".join(names) if len(names) < 9 else f"{names[0]} to {names[-1]}"
        raise ValueError(f"there is no peg {label!r}; the pegs are {choices} (see --labels)")
    return names.index(label) + 1


def _position(option: str, text: str | None, tower: State) -> State:
    """Read a STATE of the tower's discs and pegs, or in its absence return the tower."""
    state = _given_position(option, text) or tower
    if state.discs != tower.discs:
        raise ValueError(f"{option} has {counted(state.discs, 'disc')}, but DISCS is {tower.discs}")
    if state.pegs != tower.pegs:
        raise ValueError(f"{option} has {state.pegs} pegs, but the puzzle has {tower.pegs}")
    return state


@lru_cache(maxsize=2)
def _given_position(option: str, text: str | None) -> State | None:
    if text is None:
        return None
    import json

    try:
        return State(json.loads(text))
    except (json.JSONDecodeError, RecursionError, TypeError):
        raise ValueError(f"{option} must list each peg's discs, as in [[3,2],[1],[]]") from None
    except ValueError as error:
        raise ValueError(f"{option}: {error}") from None
