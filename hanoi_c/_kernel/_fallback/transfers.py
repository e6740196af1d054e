"""A position within the classic transfer, from the number of moves made, and the reverse.

The tower goes from peg `a` to peg `b`, and `c` is the spare. Each bit of the number, from the
highest, tells whether a disc has made its move. `places` has each disc's peg, smallest first.
"""


def transfer_places(discs: int, a: int, b: int, c: int, made: int) -> bytes:
    """Return the places after `made` moves."""
    largest_first = []
    for bit in bin(made | (1 << discs)).removeprefix("0b1"):
        if bit == "0":
            largest_first.append(a)
            b, c = c, b
        else:
            largest_first.append(b)
            a, c = c, a
    return bytes(largest_first[::-1])


def transfer_progress(places: bytes, a: int, b: int, c: int) -> int:
    """Return the only number of moves after which the transfer can have these places."""
    bits = ["0"]
    for peg in places[::-1]:
        if peg == a:
            bits.append("0")
            b, c = c, b
        else:
            bits.append("1")
            a, c = c, a
    return int("".join(bits), 2)
