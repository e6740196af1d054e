"""Step numbers, written into the holes of a ready-made block."""


class Numbering:
    """A block with `fields` holes in each line, each hole `width` (1 to 8) bytes of 0xFF."""

    def __init__(self, block: bytes, width: int, fields: int) -> None:
        self._lines = block.count(0xFF) // width // fields
        self._width, self._fields = width, fields
        self._template = block.replace(b"%", b"%%").replace(b"\xff" * width, b"%%0%dd" % width)

    def stamp(self, first: int) -> bytes:
        """Return the block with its lines numbered from `first`; all the numbers fit."""
        numbers = tuple(range(first, first + self._lines))
        if self._fields > 1:
            numbers = tuple(sorted(numbers * self._fields))
        return self._template % numbers
