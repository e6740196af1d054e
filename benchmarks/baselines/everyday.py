"""What ten lines of plain Python do in place of each call. corners.py compares them with ours.

A tower goes from peg 1 to peg 3, and `places` has each disc's peg, smallest disc first.
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import permutations

from .plain import Move, Stacks, apply, generate, legal_moves


def move_at(discs: int, index: int) -> Move:
    step = index + 1
    pegs = (1, 2, 3) if discs % 2 else (1, 3, 2)
    return (step & -step).bit_length(), pegs[(step & index) % 3], pegs[((step | index) + 1) % 3]


def places_after(discs: int, made: int) -> list[int]:
    places, source, target = [0] * discs, 1, 3
    for disc in reversed(range(discs)):
        if made >> disc & 1:
            places[disc], source = target, 6 - source - target
        else:
            places[disc], target = source, 6 - source - target
    return places


def locate(places: Sequence[int]) -> int:
    made, source, target = 0, 1, 3
    for peg in reversed(places):
        if peg == target:
            made, source = 2 * made + 1, 6 - source - target
        elif peg == source:
            made, target = 2 * made, 6 - source - target
        else:
            raise ValueError(places)
    return made


def occurrences(discs: int, move: Move, start: int, stop: int) -> range:
    """The indexes of a move, from `start` to before `stop`. Every third move of a disc is alike."""
    gap = 1 << move[0]
    for index in range(gap // 2 - 1, 3 * gap, gap):
        if move_at(discs, index) == move:
            return range(start + (index - start) % (3 * gap), stop, 3 * gap)
    return range(0)


def byte_size(discs: int, line: str, start: int, stop: int) -> int:
    moves = ((disc, a, b) for disc in range(1, discs + 1) for a, b in permutations((1, 2, 3), 2))
    return sum(len(occurrences(discs, m, start, stop)) * len(line.format(*m)) for m in moves)


def hint(places: Sequence[int], target: int = 3) -> tuple[int, Move]:
    """The distance to a tower on `target`, and the first move towards it."""
    distance, move = 0, (0, 0, 0)
    for disc in range(len(places), 0, -1):
        peg = places[disc - 1]
        if peg != target:
            distance += 1 << disc - 1
            move, target = (disc, peg, target), 6 - peg - target
    return distance, move


def distance(start: Sequence[int], goal: Sequence[int]) -> int:
    for disc in reversed(range(len(start))):
        a, b = start[disc], goal[disc]
        if a != b:
            once = hint(start[:disc], 6 - a - b)[0] + 1 + hint(goal[:disc], 6 - a - b)[0]
            twice = hint(start[:disc], b)[0] + 2**disc + 1 + hint(goal[:disc], a)[0]
            return min(once, twice)
    return 0


def search(start: Stacks, goal: Stacks) -> list[Move]:
    routes: dict[Stacks, list[Move]] = {start: []}
    queue = [start]
    for position in queue:
        if position == goal:
            break
        for move in legal_moves(position):
            if (after := apply(position, move)) not in routes:
                routes[after] = [*routes[position], move]
                queue.append(after)
    return routes[goal]


def stacks_of(places: Sequence[int]) -> Stacks:
    stacks: list[list[int]] = [[], [], []]
    for disc in range(len(places), 0, -1):
        stacks[places[disc - 1] - 1].append(disc)
    return tuple(map(tuple, stacks))


def places_of(stacks: Sequence[Sequence[int]]) -> list[int]:
    places = [0] * sum(map(len, stacks))
    for peg, stack in enumerate(stacks, 1):
        for disc in stack:
            places[disc - 1] = peg
    return places


def checked_stacks(lists: list[list[int]]) -> Stacks:
    discs = sorted(disc for stack in lists for disc in stack)
    if discs != list(range(1, len(discs) + 1)):
        raise ValueError(lists)
    if any(stack != sorted(stack, reverse=True) for stack in lists):
        raise ValueError(lists)
    return tuple(map(tuple, lists))


def every_position(start: Sequence[int], moves: Iterable[Move]) -> Iterator[bytes]:
    places = bytearray(start)
    yield bytes(places)
    for disc, _, target in moves:
        places[disc - 1] = target
        yield bytes(places)


def draw(stacks: Stacks) -> str:
    discs, lines = sum(map(len, stacks)), []
    for level in range(discs, -1, -1):
        cells = [f"{s[level]:=^{2 * s[level] + 1}}" if level < len(s) else "|" for s in stacks]
        lines.append("  ".join([cell.center(2 * discs + 1) for cell in cells]).rstrip())
    lines.append("-" * (6 * discs + 7))
    lines.append("  ".join([name.center(2 * discs + 1) for name in "123"]).rstrip())
    return "\n".join(lines)


def pairs(discs: int) -> str:
    return "".join([f"{a} {b}\n" for _, a, b in generate(discs)])


def csv(moves: Iterable[Move]) -> bytes:
    return "".join([f"{disc},{a},{b}\n" for disc, a, b in moves]).encode()


def labelled(moves: Iterable[Move], names: Sequence[str]) -> str:
    return " ".join([f"<{disc:03}|{names[a - 1]:>7}|{names[b - 1]}>" for disc, a, b in moves])


def numbered(discs: int) -> str:
    moves = enumerate(generate(discs), 1)
    return "".join([f"{step:>9} {disc} {a}{b}\n" for step, (disc, a, b) in moves])


def trace(discs: int, a: int = 1, b: int = 3, indent: str = "") -> None:
    print(f"{indent}htower({discs}, {a}, {b})")
    if discs > 1:
        trace(discs - 1, a, 6 - a - b, indent + "  ")
    print(f"{indent}  disc {discs}: {a} -> {b}")
    if discs > 1:
        trace(discs - 1, 6 - a - b, b, indent + "  ")
