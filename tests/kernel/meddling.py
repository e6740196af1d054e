"""Calls whose arguments misbehave while the kernel works on them. `make fuzz` runs these too.

Each call may return or raise, but must not touch memory that it does not own. Afterwards, what
it was called on must still give the right results.
"""

import gc
import json
import random
from contextlib import contextmanager, suppress
from itertools import islice

import numpy

from hanoi_c import Format, State, _kernel, check, hints, shortest, solve

ERRORS = TypeError, ValueError, LookupError, RuntimeError, OverflowError


class Number:
    """An integer that runs `action` whenever it is read."""

    def __init__(self, value, action):
        self.value = value
        self.action = action

    def __index__(self):
        self.action()
        return self.value


def resize(chance, items):
    """Empty, shorten or lengthen a list, so that its memory moves."""
    size = chance.choice([0, 0, 1, len(items) // 2, len(items) + 50])
    items[:] = (items * 51)[: min(size, 5000)]


def lying(chance, value):
    """Return a list, a tuple or bytes as a subclass whose length and slices are wrong."""
    kind = type(value)
    size = chance.choice([0, 1, 2, 3, len(value), len(value) + 1000])
    methods = {
        "__len__": lambda self: size,
        "__getitem__": lambda self, at: value * 40 if type(at) is slice else value[at],
    }
    names = chance.sample(list(methods), chance.randint(1, 2))
    return type("Lying", (kind,), {name: methods[name] for name in names})(value)


def meddling(chance, numbers):
    """Return some integers as a sequence that lies, or that changes as it is read."""
    items = list(numbers)
    if chance.random() < 0.5:
        return lying(chance, chance.choice([list, tuple])(items))
    at = chance.randrange(len(items))
    items[at] = Number(items[at], lambda: resize(chance, items))
    return items


@contextmanager
def at_each_collection(action):
    """Run `action` as a finalizer would, at nearly every allocation."""
    thresholds = gc.get_threshold()
    gc.callbacks.append(lambda phase, info: action())
    gc.set_threshold(1, 10**6, 10**6)
    try:
        yield
    finally:
        gc.set_threshold(*thresholds)
        gc.callbacks.pop()


def any_solution(chance):
    options = chance.choice([{}, {"pegs": 5}, {"allowed": "adjacent"}])
    return solve(chance.randint(2, 5), **options)


def apply_a_move(chance):
    state = any_solution(chance).state(1)
    move = chance.choice(state.legal_moves())
    after = state.apply(move)
    with suppress(*ERRORS):
        state.apply(meddling(chance, move[chance.randrange(2) :]))
    assert state.apply(move) == after


def initialise_again(chance):
    state = State.from_pegs(chance.choices(range(1, 10), k=30), pegs=9)
    text = str(state)
    stacks = chance.choice([[[1, 2], [], []], [[2], [], []], [[1], [], []], [[]] * 200, None])
    with suppress(*ERRORS):
        state.__init__(stacks)
    assert str(state) == text
    assert State(json.loads(text)).legal_moves() == state.legal_moves()


def print_a_damaged_position(chance):
    state = State.from_pegs([9] * 30, pegs=9)
    state._pegs = chance.randint(3, 8)
    with suppress(*ERRORS):
        str(state)


def make_a_position(chance):
    with suppress(*ERRORS):
        str(State.from_pegs(meddling(chance, [1, 2, 3, 1])))
    with suppress(*ERRORS):
        str(shortest([meddling(chance, [3, 2]), [1], []]))


def look_up_many(chance):
    moves = any_solution(chance)
    look_up = chance.choice([moves.take, moves.positions])
    with suppress(*ERRORS):
        rows = look_up(meddling(chance, [1] * chance.choice([1, 3, 200])))
        assert (rows == look_up([1])).all()


def ask_for_hints(chance):
    rows = [[1, 2, 3], [3, 3, 1], [2, 2, 2]]
    rows[1] = meddling(chance, rows[1])
    if chance.random() < 0.5:
        rows = lying(chance, rows)
    allowed = chance.choice([None, "cyclic", [meddling(chance, [1, 2]), (2, 3), (3, 1)]])
    with suppress(*ERRORS):
        hints(rows, allowed=allowed)
    with suppress(*ERRORS):
        hints(numpy.ones((3, 3), int), goals=rows, allowed=allowed)
    many_discs = numpy.full((2, chance.choice([1, 39, 40, 1000])), 2)
    hints(many_discs, goals=many_discs + 1, allowed="adjacent")


def check_items(chance):
    moves = any_solution(chance)
    spell = chance.choice([list, lambda move: move._asdict(), lambda move: meddling(chance, move)])
    answer = [spell(move) for move in moves]
    victims = [answer, *(item for item in answer if type(item) in (list, dict))]

    def meddle():
        if chance.random() < 0.02:
            chance.choice(victims).clear()

    with suppress(*ERRORS), at_each_collection(meddle):
        check(answer, moves)
    assert check(list(moves), moves).status == "optimal"


def write_lines(chance):
    encoded = chance.choice([lying(chance, b"line\n"), bytearray(b"line\n"), None, "line\n"])
    text = type("Text", (str,), {"encode": lambda self: encoded})("line\n")
    with suppress(*ERRORS):
        b"".join(any_solution(chance).chunks(Format(lambda move: text)))


def number_lines(chance):
    """0xFF marks where a step's digits go. A template's own `format` can put it anywhere."""
    block = bytes(chance.choices(b"\xff\xffx", k=chance.randrange(30)))
    with suppress(*ERRORS):
        _kernel.kernel.Numbering(block, chance.randint(1, 8), chance.randint(1, 2)).stamp(1)


def iterate_from_a_finalizer(chance):
    """A label's finalizer may run when the iterator lets go of a block."""
    seen = []

    class Label(int):
        def __del__(self):
            seen.extend(map(int, islice(iterator, chance.randrange(4))))

    def block(number):
        return (Label(number),)

    iterator = _kernel.kernel.iterate(map(block, range(20)))
    seen.extend(map(int, iterator))
    assert set(seen) <= set(range(20))


CALLS = [
    apply_a_move,
    initialise_again,
    print_a_damaged_position,
    make_a_position,
    look_up_many,
    ask_for_hints,
    check_items,
    write_lines,
    number_lines,
    iterate_from_a_finalizer,
]


def meddle(seed):
    """Make one of the calls."""
    CALLS[seed % len(CALLS)](random.Random(seed))
