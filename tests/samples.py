"""What several test files use: a solution of a few blocks with its text, labels, positions."""

import oracle

from hanoi_c import solve

MOVES = solve(14)
TEXT = oracle.text("htower", oracle.moves(14), 14)
BYTES = TEXT.encode()
WORDS = ["left", "중간", "7", *"defghijkl"]


def lists(state):
    return [list(stack) for stack in state.stacks]
