"""What is right, worked out by other methods than the package's. It imports none of it."""

import json
from collections import deque
from functools import cache
from itertools import combinations, permutations


def moves(discs, source=1, target=3):
    """Move the smallest disc round the pegs, and in between make the only other move."""
    (spare,) = {1, 2, 3} - {source, target}
    circle = [source, target, spare] if discs % 2 else [source, spare, target]
    stacks = {source: list(range(discs, 0, -1)), target: [], spare: []}
    found, turn = [], 0
    while len(stacks[target]) < discs:
        a, b = circle[turn % 3], circle[(turn + 1) % 3]
        if len(found) % 2 == 0:
            turn += 1
        else:
            a, b = b, circle[(turn + 2) % 3]
            if not stacks[a] or (stacks[b] and stacks[b][-1] < stacks[a][-1]):
                a, b = b, a
        found.append((stacks[a][-1], a, b))
        stacks[b].append(stacks[a].pop())
    return found


def move_at(discs, source, target, index):
    """Find one move by halving."""
    for disc in range(discs, 0, -1):
        (spare,) = {1, 2, 3} - {source, target}
        before = 2 ** (disc - 1) - 1
        if index == before:
            return disc, source, target
        if index < before:
            target = spare
        else:
            source, index = spare, index - before - 1
    raise IndexError


def replay(start, answer, allowed=None):
    """Return the first rule broken or None, the legal moves before it, and the stacks then."""
    stacks = [list(stack) for stack in start]
    discs, made = sum(map(len, stacks)), 0
    for *disc, a, b in answer:
        if not {a, b} <= set(range(1, len(stacks) + 1)):
            return "no-such-peg", made, stacks
        here, there = stacks[a - 1], stacks[b - 1]
        for reason, broken in (
            ("no-such-disc", disc and not 1 <= disc[0] <= discs),
            ("same-peg", a == b),
            ("not-allowed", allowed is not None and (a, b) not in allowed),
            ("empty-peg", not here),
            ("not-on-top", disc and disc != here[-1:]),
            ("larger-on-smaller", here and there and there[-1] < here[-1]),
        ):
            if broken:
                return reason, made, stacks
        there.append(here.pop())
        made += 1
    return None, made, stacks


def distances(start, pegs=3, allowed=None):
    """Search breadth first from a tuple of each disc's peg."""
    found, queue = {start: 0}, deque([start])
    while queue:
        places = queue.popleft()
        for a, b in allowed or permutations(range(1, pegs + 1), 2):
            if a in places and (b not in places or places.index(a) < places.index(b)):
                disc = places.index(a)
                following = (*places[:disc], b, *places[disc + 1 :])
                if following not in found:
                    found[following] = found[places] + 1
                    queue.append(following)
    return found


def _is_connected(pairs):
    return all(len(distances((peg,), allowed=pairs)) == 3 for peg in (1, 2, 3))


_PAIRS = list(permutations((1, 2, 3), 2))
# The 18 sets of moves that lead from each peg to every other. The last is all six.
CONNECTED = [
    pairs for count in range(1, 7) for pairs in combinations(_PAIRS, count) if _is_connected(pairs)
]


@cache
def frame_stewart(discs, pegs):
    """Try every split."""
    if pegs == 3 or discs < 2:
        return 2**discs - 1
    return min(
        2 * frame_stewart(k, pegs) + frame_stewart(discs - k, pegs - 1) for k in range(1, discs)
    )


def text(name, moves, discs, labels=None):
    """Write a named format move by move."""
    labels = labels or ("ABCDEFGHIJKLMNOPQRSTUVWXYZ" if name == "korean" else range(1, 256))
    labels = [int(label) if str(label).isdigit() else label for label in labels]
    rows = [(disc, labels[a - 1], labels[b - 1]) for disc, a, b in moves]
    if name == "json":
        return json.dumps(rows) + "\n"
    line = {
        "htower": lambda d, a, b: f"Disc {d}, moved from Pole ({a}) to ({b})",
        "pairs": lambda d, a, b: f"{a} {b}",
        "judge": lambda d, a, b: f"{a} {b}",
        "sentence": lambda d, a, b: f"Move disk {d} from Peg {a} to Peg {b}",
        "korean": lambda d, a, b: f"원반 {d}을 {a}에서 {b}{'' if d == 1 else '으'}로 옮긴다. ",
        "csv": lambda d, a, b: f"{d},{a},{b}",
        "jsonl": lambda d, a, b: json.dumps({"disc": d, "source": a, "target": b}),
    }[name]
    header = {
        "judge": f"{len(rows)}\n",
        "korean": f"원반이 {discs}개 있을 때 하노이 탑의 결과\n\n",
        "csv": "disc,source,target\n",
    }.get(name, "")
    footer = f"# move for {discs} discs : {len(rows)}\n" if name == "htower" else ""
    return header + "".join(line(*row) + "\n" for row in rows) + footer


TEXT_FORMATS = "htower", "pairs", "judge", "sentence", "korean", "csv", "jsonl", "json"
