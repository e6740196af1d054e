"""The limits that make every check end, however long the answer is."""

LONGEST_RECORD = 1 << 20  # bytes in one line, or in one item of a list in brackets
LONGEST_JSON = 1 << 20  # bytes. In a longer text, JSON is read as any other text is.
LONGEST_MOVE = 4096  # characters; only an object or a row of a table may be longer
# Bytes that do not affect the verdict: reasoning, text without moves, or text after a problem.
MOST_WASTED_BYTES = 64 << 20
MOST_EXTRA_MOVES = 100_000_000  # beyond those of a shortest answer
MOST_LISTS = 100_000


class UnreadableError(Exception):
    """Reading cannot go on. The error's text becomes the message of a malformed verdict."""


def most_moves(minimum: int) -> int:
    """Return the most moves that are played, for a puzzle that needs `minimum` of them."""
    return minimum + MOST_EXTRA_MOVES


def too_long_without_a_move() -> UnreadableError:
    """Return the error for an answer that has passed `MOST_WASTED_BYTES`."""
    return UnreadableError("Reading stopped after 64 MiB of text that hold no move of the answer.")
