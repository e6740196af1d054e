"""Which moves a restricted puzzle allows: the caller's `allowed`, validated and spelled."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence, Set

from .._kernel.restricted import ALL_PAIRS, MOST_DISCS
from ..rules import as_peg

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from .._kernel.restricted import Allowed, Pair

NAMED = {
    "adjacent": frozenset({(1, 2), (2, 1), (2, 3), (3, 2)}),
    "cyclic": frozenset({(1, 2), (2, 3), (3, 1)}),
}
_CHOICES = "allowed must be 'adjacent', 'cyclic' or a collection of (source, target) pairs"


def as_allowed(allowed: object, discs: int, pegs: int) -> Allowed | None:
    """Return the pairs of pegs that a puzzle allows, or None if that is all of them."""
    if pegs != 3:
        raise ValueError(
            f"moves can be restricted only on 3 pegs, not {pegs}; use 3 pegs, or allow every move"
        )
    pairs = _as_pairs(allowed)
    if pairs == ALL_PAIRS:
        return None
    require_connected(pairs, range(1, 4))
    if discs > MOST_DISCS:
        raise ValueError(
            f"with restricted moves, the number of discs must be at most {MOST_DISCS:,}, "
            f"not {discs:,}"
        )
    return pairs


def spelled(allowed: Allowed) -> str:
    """Spell the allowed moves as a Python argument."""
    for name, pairs in NAMED.items():
        if pairs == allowed:
            return repr(name)
    return repr(sorted(allowed))


def _as_pairs(allowed: object) -> Allowed:
    if isinstance(allowed, str):
        if allowed not in NAMED:
            raise ValueError(f"{_CHOICES}, not {allowed!r}")
        return NAMED[allowed]
    if not isinstance(allowed, Iterable) or isinstance(allowed, Mapping):
        raise TypeError(f"{_CHOICES}, not {type(allowed).__name__}")
    return frozenset(map(_as_pair, allowed))


def _as_pair(pair: Any) -> Pair:
    # A set or a dict of two pegs would unpack, but does not say which of them is the source.
    is_ordered = hasattr(pair, "__len__") and not isinstance(pair, str | Set | Mapping)
    if not is_ordered or len(pair) != 2:
        raise TypeError(f"each allowed move must be a (source, target) pair, not {pair!r}")
    if any(isinstance(peg, str) for peg in pair):
        raise TypeError(f"allowed moves name their pegs by number (A is 1), not as in {pair!r}")
    source, target = (as_peg(peg, "an allowed move's peg", 3) for peg in pair)
    if source == target:
        raise ValueError(f"an allowed move's pegs must differ, but both are peg {source}")
    return source, target


def require_connected(allowed: Allowed, names: Sequence[object]) -> None:
    """Refuse moves that cut one peg off from another. The error calls pegs by their `names`."""
    for source, target in sorted(ALL_PAIRS - allowed):
        spare = 6 - source - target
        if (source, spare) not in allowed or (spare, target) not in allowed:
            pairs = ", ".join(f"({names[a - 1]}, {names[b - 1]})" for a, b in sorted(allowed))
            raise ValueError(
                f"the allowed moves [{pairs}] do not lead from peg {names[source - 1]} to peg "
                f"{names[target - 1]}, but each peg must be reachable from every other; "
                "allow more moves"
            )
