"""A puzzle, and the choice of the plan that solves it."""

from __future__ import annotations

from collections import namedtuple

from ..rules import ALL_PEGS, allowed_argument, state_of
from .routes import plan_route
from .three_pegs import classic

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .._basics import Allowed
    from .tree import Plan


class Puzzle(namedtuple("Puzzle", "discs pegs start goal found allowed", defaults=[None, None])):
    """What is to be solved. Both ends are the peg of a whole tower, or else both are places.

    Between places on more than three pegs, it has the moves that were `found`. So a pickle gives
    the same ones back, without a search. A restricted puzzle has the `allowed` pairs of pegs.
    """

    __slots__ = ()
    discs: int
    pegs: int
    start: int | bytes
    goal: int | bytes
    found: bytes | None
    allowed: Allowed | None

    def start_places(self) -> bytes:
        """Return each disc's peg before the first move."""
        start = self.start
        return start if isinstance(start, bytes) else ALL_PEGS[start - 1 : start] * self.discs

    def plan(self) -> Plan:
        """Return the plan from the start to the goal."""
        discs, pegs, start, goal, found, allowed = self
        if allowed is not None:
            from .restricted_plans import RestrictedRoute, plan_transfer

            if isinstance(start, bytes):
                return RestrictedRoute(start, goal, allowed)
            return plan_transfer(allowed, discs, start, goal)
        if found is not None:
            from .searched import Listed

            return Listed(start, found)
        if isinstance(start, bytes):
            return plan_route(start, goal)
        if pegs > 3:
            from .frame_stewart import plan_tower

            spares = ALL_PEGS[:pegs].translate(None, delete=bytes([start, goal]))
            return plan_tower(0, discs, start, goal, spares)
        return classic(discs, start, goal)

    def is_proved(self) -> bool:
        """Return whether no plan can be shorter. For Frame-Stewart's, that is open from 5 pegs."""
        return self.pegs <= 4 or self.found is not None

    def as_call(self) -> str:
        """Spell the call that solves this puzzle."""
        discs, pegs, start, goal, _, allowed = self
        options = allowed_argument(allowed)
        if isinstance(start, bytes):
            return f"shortest({state_of(start, pegs)}, {state_of(goal, pegs)}{options})"
        if pegs > 3:
            options = f", pegs={pegs}"
        return f"solve({discs}, {start}, {goal}{options})"

    def as_stored(self) -> tuple[object, ...]:
        """Return the fields for a pickle, without the last ones if they are None."""
        fields = tuple(self)
        while fields[-1] is None:
            fields = fields[:-1]
        return fields
