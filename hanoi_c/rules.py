"""Moves, positions, and what is legal."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Set, Sized
from functools import cache
from itertools import islice
from operator import index

from . import _kernel
from ._basics import ALL_PAIRS, MAX_RESTRICTED_DISCS, stacks_of
from ._basics import MAX_DISCS as MAX_DISCS
from ._basics import MAX_PEGS as MAX_PEGS
from ._basics import Move as Move
from ._basics import tower_peg as tower_peg
from ._text.integers import bounded, brief, counted

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any, Literal, SupportsIndex

    from numpy.typing import DTypeLike, NDArray

    from ._basics import Allowed, Pair
    from ._text.labels import Labels

    Stacks = Iterable[Iterable[SupportsIndex]]
    Row = Sequence[SupportsIndex] | NDArray[Any]
    AllowedMoves = str | Iterable[Row]
    Rule = Literal[
        "no-such-peg",
        "no-such-disc",
        "same-peg",
        "not-allowed",
        "empty-peg",
        "not-on-top",
        "larger-on-smaller",
    ]

ALL_PEGS = bytes(range(1, MAX_PEGS + 1))
NAMED_MOVES = {
    "adjacent": frozenset({(1, 2), (2, 1), (2, 3), (3, 2)}),
    "cyclic": frozenset({(1, 2), (2, 3), (3, 1)}),
}
_new_object = object.__new__  # `apply` is quicker for not looking this up.
_CHOICES = "allowed must be 'adjacent', 'cyclic' or a collection of (source, target) pairs"


class IllegalMoveError(ValueError):
    """The error that `State.apply` raises for a move that breaks a rule.

    Attributes:
        reason: The rule: "no-such-peg", "no-such-disc", "same-peg", "not-allowed", "empty-peg",
            "not-on-top" or "larger-on-smaller".

    >>> try:
    ...     State([[1], [], []]).apply((2, 3))
    ... except IllegalMoveError as error:
    ...     print(error.reason, "/", error)
    empty-peg / peg 2 is empty
    """

    def __init__(self, message: str, reason: Rule) -> None:
        super().__init__(message, reason)
        self.reason: Rule = reason

    def __str__(self) -> str:
        return str(self.args[0])


class State:
    """An immutable, hashable position, with the rules of its puzzle.

    Two positions are equal if their discs are on the same pegs, whatever their rules.

    Args:
        stacks: A list of discs for each peg, bottom disc first. Discs count from 1, the smallest.
        allowed: The only moves that may be made, as in `solve`. By default every move is allowed.

    Raises:
        ValueError: A disc is missing, repeated or on a smaller one, there are too few pegs, or
            `allowed` is invalid.
        TypeError: A disc is not an integer.

    >>> State([[3, 2], [1], []]).apply((2, 1, 3))
    State([[3], [1], [2]])
    >>> State([[1], [], []], allowed="adjacent").legal_moves()
    [Move(disc=1, source=1, target=2)]
    """

    __module__ = "hanoi_c"
    __slots__ = ("_allowed", "_pegs", "_places")
    _allowed: Allowed | None
    _pegs: int
    _places: bytes  # each disc's peg, smallest disc first

    def __init__(self, stacks: Stacks, *, allowed: AllowedMoves | None = None) -> None:
        try:
            lists = [list(map(index, stack)) for stack in stacks]
        except TypeError as error:
            raise TypeError(
                f"a position is a list of integers for each peg, as in [[3, 2], [1], []] "
                f"({error}); for a list of each disc's peg, use State.from_pegs"
            ) from None
        pegs = as_peg_count(len(lists))
        discs = as_disc_count(sum(map(len, lists)))
        places = bytearray(discs)
        for peg, stack in enumerate(lists, 1):
            under = MAX_DISCS
            for disc in stack:
                if not 1 <= disc <= discs:
                    # If this passes, then a smaller disc is missing, which is reported below.
                    bounded(disc, "a disc's number", 1, MAX_DISCS)
                elif places[disc - 1]:
                    raise ValueError(f"disc {disc} is in the position twice")
                else:
                    places[disc - 1] = peg
                if disc > under:
                    raise ValueError(
                        f"disc {disc} lies on the smaller disc {under}, on peg {peg}; "
                        "list each peg from the bottom up"
                    )
                under = disc
        if 0 in places:
            raise ValueError(
                f"disc {places.index(0) + 1} is missing: "
                f"discs are numbered from 1 to {discs} without a gap"
            )
        pairs = as_allowed(allowed, discs, pegs)
        if hasattr(self, "_places"):
            return  # As with a frozenset, a second call of __init__ changes nothing.
        self._places = bytes(places)
        self._pegs = pegs
        self._allowed = pairs

    @classmethod
    def from_pegs(
        cls,
        places: Iterable[SupportsIndex],
        pegs: SupportsIndex = 3,
        *,
        allowed: AllowedMoves | None = None,
    ) -> State:
        """Make a position from the peg of each disc. Any such list is a legal position.

        Args:
            places: Each disc's peg, smallest disc first. Pegs count from 1.
            pegs: The number of pegs, from 3 to 255.
            allowed: The only moves that may be made, as in `solve`. By default, every move.

        Returns:
            A `State`.

        Raises:
            ValueError: A peg is out of range, there are over 100,000 discs, or `allowed` is
                invalid.
            TypeError: A peg is not an integer.

        >>> State.from_pegs([2, 1, 1])
        State([[3, 2], [1], []])
        """
        pegs = as_peg_count(pegs)
        checked = _checked_places(list(places), pegs)
        discs = as_disc_count(len(checked))
        return state_of(checked, pegs, as_allowed(allowed, discs, pegs))

    @property
    def discs(self) -> int:
        """The number of discs."""
        return len(self._places)

    @property
    def pegs(self) -> int:
        """The number of pegs."""
        return self._pegs

    @property
    def allowed(self) -> frozenset[tuple[int, int]] | None:
        """The (source, target) pairs that a move may have, or None if every move is allowed."""
        return self._allowed

    @property
    def places(self) -> tuple[int, ...]:
        """Each disc's peg, smallest disc first: the inverse of `from_pegs`.

        >>> State([[3, 2], [1], []]).places
        (2, 1, 1)
        """
        return tuple(self._places)

    @property
    def stacks(self) -> tuple[tuple[int, ...], ...]:
        """The discs on each peg, bottom first."""
        return tuple(map(tuple, stacks_of(self._places, self._pegs)))

    def legal_moves(self) -> list[Move]:
        """List the moves that can be made in this position.

        Returns:
            A list of `Move`s, sorted by source and then by target.

        >>> State([[2, 1], [], []]).legal_moves()
        [Move(disc=1, source=1, target=2), Move(disc=1, source=1, target=3)]
        """
        return _kernel.kernel.legal_moves(self._places, self._pegs, self._allowed)

    def apply(self, move: Row) -> State:
        """Make a move. This position does not change.

        Args:
            move: (disc, source, target), or (source, target).

        Returns:
            The `State` after the move, with the same rules.

        Raises:
            IllegalMoveError: The move breaks a rule.
            TypeError: The move is not two or three integers.

        >>> State([[2, 1], [], []]).apply((1, 3))
        State([[2], [], [1]])
        """
        try:
            places = _kernel.kernel.places_after(self._places, self._pegs, self._allowed, move)
        except (TypeError, LookupError):
            places = None
        if places is None:
            # `moving_disc` raises the rule that the move breaks. If it breaks none, the caller's
            # object changed while the kernel read it, so try again with our copy.
            numbers = _as_numbers(move)
            moving_disc(self, numbers)
            return self.apply(numbers)
        after = _new_object(State)  # Calling state_of would add a sixth to the time.
        after._places = places
        after._pegs = self._pegs
        after._allowed = self._allowed
        return after

    def draw(self, *, labels: Labels | None = None) -> str:
        """Draw the position in ASCII.

        Args:
            labels: The names of the pegs in order, such as "ABC". By default they are numbers.

        Returns:
            The lines of the drawing, as one string.

        Raises:
            ValueError: There are over 64 discs, or the labels are invalid.

        >>> print(State([[1], [], []]).draw(labels="ABC"))
         |    |    |
        =1=   |    |
        -------------
         A    B    C
        """
        from ._text import pictures

        return pictures.draw(stacks_of(self._places, self._pegs), labels)

    def svg(self, *, labels: Labels | None = None) -> str:
        """Draw the position as a picture.

        Args:
            labels: The names of the pegs in order, such as "ABC". By default they are numbers.

        Returns:
            A self-contained SVG document.

        Raises:
            ValueError: There are over 64 discs, or the labels are invalid.

        >>> State([[2, 1], [], []]).svg().startswith("<svg")
        True
        """
        from ._text import svg

        return svg.draw(self.stacks, labels)

    def _repr_svg_(self) -> str | None:
        try:
            return self.svg()
        except ValueError:
            return None

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> NDArray[Any]:
        import numpy

        places = numpy.frombuffer(self._places, numpy.uint8)  # Shared, it is read-only.
        if dtype is None and copy is not False:
            return places.astype(numpy.int16)  # The difference of unsigned pegs would wrap round.
        if copy is False and numpy.dtype(dtype) != numpy.uint8:
            raise ValueError(
                "a position can share only its bytes; with copy=False, give dtype=numpy.uint8"
            )
        row = numpy.array(places, dtype, copy=copy is not False)
        if row.dtype == numpy.int8 and (row < 0).any():  # Any other type holds 255.
            raise OverflowError(f"peg {places.max()} does not fit in {row.dtype}")
        return row

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, State):
            return NotImplemented
        return self._places == other._places and self._pegs == other._pegs

    def __hash__(self) -> int:
        return hash(self._places)

    def __str__(self) -> str:
        return _kernel.kernel.position_text(self._places, self._pegs)

    def __repr__(self) -> str:
        return f"State({self}{allowed_argument(self._allowed)})"

    def __reduce__(self) -> tuple[object, ...]:
        if type(self) is not State:
            return reduced_subclass(self)
        if self._allowed is None:
            return State.from_pegs, (self._places, self._pegs)
        return _unpickle, (self._places, sorted(self._allowed))

    def __setstate__(self, stored: Any) -> None:
        """Restore an object of a user's subclass, as Python would by default."""
        attributes, slots = stored if isinstance(stored, tuple) else (stored, {})
        if not hasattr(self, "_allowed"):  # A pickle from before 6.0.0 has no rules.
            self._allowed = None
        for name, value in slots.items():
            setattr(self, name, value)
        if attributes:
            vars(self).update(attributes)


def _unpickle(places: bytes, allowed: list[Pair]) -> State:
    """Stored pickles of restricted positions call this by name."""
    return State.from_pegs(places, allowed=allowed)


def _checked_places(places: list[SupportsIndex], pegs: int) -> bytes:
    """Check all the pegs at once. Only if that fails, find the one for the error to name."""
    try:
        checked = bytes(places)
        if not checked.translate(None, delete=ALL_PEGS[:pegs]):
            return checked
    except (TypeError, ValueError):
        pass
    return bytes(bounded(peg, "a disc's peg", 1, pegs) for peg in places)


def reduced_subclass(value: object) -> tuple[object, ...]:
    """Pickle an object of a user's subclass as Python would, with its own attributes."""
    return object.__new__, (type(value),), value.__getstate__()


def state_of(places: bytes, pegs: int, allowed: Allowed | None = None) -> State:
    """Wrap places and rules that are known to be valid."""
    state = _new_object(State)
    state._places = places
    state._pegs = pegs
    state._allowed = allowed
    return state


def as_state(position: State | Stacks) -> State:
    """Take a `State`, or the lists that make one."""
    return position if isinstance(position, State) else State(position)


def goal_places(goal: SupportsIndex | State | Stacks | None, discs: int, pegs: int) -> bytes:
    """Return where a route ends. A peg stands for a tower on it, and None for the last peg."""
    if goal is None:
        return ALL_PEGS[pegs - 1 : pegs] * discs
    if not is_position(goal):
        peg = as_peg(goal, "the goal peg", pegs)  # type: ignore[arg-type]
        return bytes([peg]) * discs
    state = as_state(goal)  # type: ignore[arg-type]
    if state._pegs != pegs:
        raise ValueError(f"the start has {pegs} pegs, but the goal has {state.pegs}")
    if len(state._places) != discs:
        raise ValueError(
            f"the start has {counted(discs, 'disc')}, but the goal has {state.discs:,}"
        )
    return state._places


def as_disc_count(discs: SupportsIndex) -> int:
    """Return a puzzle's number of discs, or raise an error if no puzzle can have that many."""
    return bounded(discs, "the number of discs", 0, MAX_DISCS)


def as_peg_count(pegs: SupportsIndex) -> int:
    """Return a puzzle's number of pegs, or raise an error if no puzzle can have that many."""
    return bounded(pegs, "the number of pegs", 3, MAX_PEGS)


def as_allowed(allowed: object, discs: int, pegs: int) -> Allowed | None:
    """Return the pairs of pegs that a puzzle allows, or None if that is all of them."""
    if allowed is None:
        return None
    if pegs != 3:
        raise ValueError(
            f"moves can be restricted only on 3 pegs, not {pegs}; use 3 pegs, or allow every move"
        )
    pairs = _validated(_as_pairs(allowed))
    if pairs is not None and discs > MAX_RESTRICTED_DISCS:
        raise ValueError(
            f"with restricted moves, the number of discs must be at most "
            f"{MAX_RESTRICTED_DISCS:,}, not {discs:,}"
        )
    return pairs


def _as_pairs(allowed: object) -> Allowed:
    if isinstance(allowed, str):
        if allowed not in NAMED_MOVES:
            raise ValueError(f"{_CHOICES}, not {allowed!r}")
        return NAMED_MOVES[allowed]
    if not isinstance(allowed, Iterable) or isinstance(allowed, Mapping):
        raise TypeError(f"{_CHOICES}, not {type(allowed).__name__}")
    return frozenset(map(_as_pair, allowed))


def _as_pair(pair: Any) -> Pair:
    if type(pair) in (tuple, list) and len(pair) == 2:  # The usual pair needs none of the rest.
        source, target = pair
        if type(source) is type(target) is int and (source, target) in ALL_PAIRS:
            return source, target
    if not _is_ordered(pair) or len(pair) != 2:
        raise TypeError(f"each allowed move must be a (source, target) pair, not {pair!r}")
    if any(isinstance(peg, str) for peg in pair):
        raise TypeError(f"allowed moves name their pegs by number (A is 1), not as in {pair!r}")
    source, target = (as_peg(peg, "an allowed move's peg", 3) for peg in pair)
    if source == target:
        raise ValueError(f"an allowed move's pegs must differ, but both are peg {source}")
    return source, target


@cache
def _validated(pairs: Allowed) -> Allowed | None:
    """Check each set once, and return the copy that all positions share, or None for all six."""
    require_connected(pairs, range(1, 4))
    return None if pairs == ALL_PAIRS else pairs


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


def allowed_by(positions: Iterable[object]) -> Allowed | None:
    """Return the restriction that the `State`s carry, or None. Raise ValueError if two differ."""
    shared = None
    for position in positions:
        if isinstance(position, State) and position._allowed is not None:
            if shared is None:
                shared = position._allowed
            elif position._allowed is not shared and position._allowed != shared:
                raise ValueError(
                    f"one position allows the moves {_spelled(shared)} and another "
                    f"{_spelled(position._allowed)}, but they must have the same rules; "
                    "give allowed= to choose"
                )
    return shared


def allowed_argument(allowed: Allowed | None) -> str:
    """Spell the allowed moves as the last argument of a call, which the classic rules omit."""
    return "" if allowed is None else f", allowed={_spelled(allowed)}"


def _spelled(allowed: Allowed) -> str:
    for name, pairs in NAMED_MOVES.items():
        if pairs == allowed:
            return repr(name)
    return repr(sorted(allowed))


def default_target(source: int | None, pegs: int) -> int:
    """Return the last peg, or the first if a whole tower starts on the last."""
    return 1 if source == pegs else pegs


def as_peg(peg: SupportsIndex, name: str, pegs: int) -> int:
    """Return a peg's number, or raise an error that calls it `name`."""
    if isinstance(peg, str):
        raise TypeError(
            f"{name} must be an integer from 1 to {pegs}, not {peg!r}; for named pegs, use "
            'solve(3).labelled("ABC") or solve(3).text(labels="ABC")'
        )
    return bounded(peg, name, 1, pegs)


def is_position(value: object) -> bool:
    """Return whether a value is a `State` or could be its lists, rather than a number."""
    if isinstance(value, State):
        return True
    is_scalar = getattr(value, "shape", None) == ()  # Even such an array claims to be iterable.
    return hasattr(value, "__iter__") and not is_scalar and not isinstance(value, str)


def as_move(value: object) -> Move | None:
    """Return the move that equals a value, if any can. A position is refused."""
    if not isinstance(value, tuple) or len(value) != 3:
        if isinstance(value, State):
            raise TypeError(
                "a solution holds moves, not positions; to find a position, use locate(state)"
            )
        return None
    try:
        disc, source, target = value
        numbers = int(disc), int(source), int(target)
    except (TypeError, ValueError, OverflowError):
        return None
    return tuple.__new__(Move, numbers) if numbers == value else None


def _as_numbers(move: Any) -> tuple[int, ...]:
    """Return a copy of a caller's move, or raise an error if it is not two or three integers."""
    shapes = "a move is (disc, source, target) or (source, target)"
    if not _is_ordered(move):
        raise TypeError(f"{shapes}, not {type(move).__name__}")
    cells = tuple(islice(move, 4))
    if not 2 <= len(cells) <= 3:
        raise TypeError(f"{shapes}, but this has {counted(len(move), 'item')}")
    for peg in cells[-2:]:
        if isinstance(peg, str):
            raise TypeError(f"a move's pegs must be integers (A is 1), not {peg!r}")
    return tuple(map(index, cells))


def _is_ordered(value: object) -> bool:
    """A set or a dict of two pegs would unpack, but does not say which of them is the source."""
    return isinstance(value, Sized) and not isinstance(value, str | Set | Mapping)


def moving_disc(state: State, move: tuple[int, ...], names: Sequence[object] = ALL_PEGS) -> int:
    """Return the disc that a legal move takes, or raise the first rule that it breaks.

    An error calls the pegs by their `names`.
    """
    source, target = move[-2:]
    named_disc = move[0] if len(move) == 3 else None
    _require_pegs(state, source, target, names)
    if named_disc is not None:
        _require_disc(state, named_disc)
    if source == target:
        raise IllegalMoveError(f"it goes from peg {names[source - 1]} to the same peg", "same-peg")
    if state._allowed is not None and (source, target) not in state._allowed:
        message = f"no disc may move from peg {names[source - 1]} to peg {names[target - 1]}"
        raise IllegalMoveError(message, "not-allowed")
    disc = _top_disc(state, source)
    if disc is None:
        raise IllegalMoveError(f"peg {names[source - 1]} is empty", "empty-peg")
    if named_disc is not None and named_disc != disc:
        raise _not_on_top(state, named_disc, source, names)
    under = _top_disc(state, target)
    if under is not None and under < disc:
        message = f"disc {disc} would lie on the smaller disc {under}, on peg {names[target - 1]}"
        raise IllegalMoveError(message, "larger-on-smaller")
    return disc


def _top_disc(state: State, peg: int) -> int | None:
    """Return the smallest disc on a peg, or None if it is empty."""
    found = state._places.find(peg)
    return None if found < 0 else found + 1


def _require_pegs(state: State, source: int, target: int, names: Sequence[object]) -> None:
    if not (1 <= source <= state.pegs and 1 <= target <= state.pegs):
        pegs = f"{names[0]} to {names[state.pegs - 1]}"
        raise IllegalMoveError(f"there is no such peg, only pegs {pegs}", "no-such-peg")


def _require_disc(state: State, disc: int) -> None:
    if not 1 <= disc <= state.discs:
        discs = f"the discs are 1 to {state.discs}" if state.discs else "there are no discs"
        raise IllegalMoveError(f"there is no disc {brief(disc)}; {discs}", "no-such-disc")


def _not_on_top(state: State, disc: int, source: int, names: Sequence[object]) -> IllegalMoveError:
    peg = state._places[disc - 1]
    where = "lower down" if peg == source else f"on peg {names[peg - 1]}"
    top = f"the top of peg {names[source - 1]} is disc {_top_disc(state, source)}"
    return IllegalMoveError(f"{top}, and disc {disc} is {where}", "not-on-top")
