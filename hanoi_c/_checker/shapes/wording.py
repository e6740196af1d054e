"""Wordings in any language: three or more records that differ only in their values."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice, pairwise
from typing import NamedTuple

from .lexicon import Lexicon
from .notation import compiled
from .shape import Kind, Shape

_FROM = compiled(r"\b (?: from | source | src | origin ) \b \W*+ (?: \w++ \W*+ ){0,2} $")
_TO = compiled(
    r"\b (?: (?: on | in )? to | target | dest(?:ination)? | dst ) \b \W*+ (?: \w++ \W*+ ){0,2} $"
)
_DISC_BEFORE = compiled(
    r"""
    (?: <disc_noun> | dis(?:co|que|cul?) | scheibe | schijf | диск\w* | 원반 | 원판 | 円盤 | 盘子? )
    \W*+ (?: number | n[or°]? )? \W*+ $
    """
)
_DISC_AFTER = compiled(r"(?: 个 | 号 | 번 | 番目?の? )? ~ (?: [圆圓]?[盘盤] | 円盤 | 원반 | 원판 )")


class Wording(NamedTuple):
    """A wording that several moves share, and the place of each part among its values."""

    text: tuple[str, ...]
    source: int
    target: int
    disc: int | None
    step: int | None
    constants: tuple[tuple[int, str], ...]  # values that are only words, as the Spanish "a"
    unsure: bool

    def read(self, shape: Shape) -> Shape | None:
        """Return the move that a record is, if it has this wording."""
        values = shape.values
        if shape.wording != self.text or any(values[i] != word for i, word in self.constants):
            return None
        disc = "" if self.disc is None else values[self.disc]
        step = "0" if self.step is None else values[self.step]
        if not step.isdecimal() or (disc and not disc.isdecimal()):
            return None
        return Shape(
            Kind.MOVE,
            marker=shape.marker if self.step is None else "step",
            number=shape.number if self.step is None else int(step),
            spelling="_".join(self.text),
            disc=disc,
            source=values[self.source],
            target=values[self.target],
        )

    def resembles(self, shape: Shape) -> bool:
        """Return whether a record has values, and this wording's longest part among others."""
        longest = max(self.text, key=len)
        return len(longest) > 1 and any(f" {longest} " in f" {part} " for part in shape.wording)


def head_size(pegs: int) -> int:
    """Return how many moves decide the roles. On many pegs, the discs too begin 1, 2, 3, ..."""
    return max(48, 2 * pegs)


def wording_of(first: Shape, coming: Iterable[Shape], lexicon: Lexicon) -> Wording | None:
    """Return the wording of a list of moves that begins here, if three or more records share it."""
    rows = [first.values, *islice(_sharing(first.wording, coming), head_size(lexicon.pegs))]
    if len(rows) < 3:
        return None
    columns = dict(enumerate(zip(*rows, strict=True)))
    constant = [place for place, column in columns.items() if len(set(column)) == 1]
    varying = [place for place in columns if place not in constant]
    numeric = [place for place, column in columns.items() if all(map(str.isdecimal, column))]
    called_disc = [place for place in numeric if _is_called_disc(first.wording, place)]
    counting = [
        place
        for place in numeric
        if place not in called_disc and _counts_up([int(value) for value in columns[place]])
    ]
    step = counting[0] if counting and len(varying) > 2 else None
    parts = [place for place in varying if place != step]
    discs = called_disc or [place for place in parts if place in numeric and len(parts) == 3]
    if not discs:
        discs = [place for place in constant if place in numeric][:1]  # always the same disc?
    readings = []
    choices: Sequence[int | None] = discs or (None,)
    for disc in choices:
        pegs = [place for place in parts if place != disc]
        if len(pegs) == 2:
            readings.append(
                (_share_of_moves(columns[pegs[0]], columns[pegs[1]], lexicon), disc, pegs)
            )
    if not readings:
        return None
    share, disc, pegs = max(readings, key=lambda reading: reading[0])  # In a tie, the first.
    if share < 2 / 3:
        return None
    if _names_target_first(first.wording, *pegs):
        pegs.reverse()
    constants = tuple((place, first.values[place]) for place in constant if place != disc)
    unsure = not called_disc and disc is not None and (disc in constant or disc != discs[0])
    return Wording(first.wording, pegs[0], pegs[1], disc, step, constants, unsure)


def _sharing(wording: tuple[str, ...], coming: Iterable[Shape]) -> Iterator[tuple[str, ...]]:
    """Yield the values of the records with a wording, while they come near each other."""
    others = 0
    for shape in coming:
        if shape.wording == wording:
            yield shape.values
            others = 0
        elif shape.kind is Kind.MOVE or (others := others + 1) > 10:
            return


def _is_called_disc(wording: Sequence[str], place: int) -> bool:
    return bool(_DISC_BEFORE.search(wording[place]) or _DISC_AFTER.match(wording[place + 1]))


def _counts_up(numbers: Sequence[int]) -> bool:
    """Return whether numbers count up by one, if perhaps from the start again in a second list."""
    steps = all(after in (before + 1, numbers[0]) for before, after in pairwise(numbers))
    return (steps and numbers[2] == numbers[0] + 2) or nearly_counts(numbers)


def nearly_counts(numbers: Sequence[int]) -> bool:
    """Return whether some numbers count up, but for a slip. Discs never do, on few pegs."""
    rising = sum(after == before + 1 for before, after in pairwise(numbers))
    return len(numbers) >= 5 and rising >= len(numbers) - 3 and max(numbers) >= len(numbers) - 1


def _share_of_moves(sources: Sequence[str], targets: Sequence[str], lexicon: Lexicon) -> float:
    """Return the share of rows in which two columns name different pegs, if under other names."""
    names = {*sources, *targets}
    other_names = len(names) <= lexicon.pegs and not any(map(str.isdecimal, names))
    moves = sum(
        source != target
        and (other_names or (lexicon.may_be_peg(source) and lexicon.may_be_peg(target)))
        and (bool(lexicon.labels) or source.isdecimal() == target.isdecimal())
        for source, target in zip(sources, targets, strict=True)
    )
    return moves / len(sources)


def _names_target_first(wording: Sequence[str], first: int, second: int) -> bool:
    if any("←" in text for text in wording[first + 1 : second + 1]):
        return True
    if wording[first + 1].startswith(("gets", "receives")):
        return True
    if _FROM.search(wording[second]) and not _TO.search(wording[second]):
        return True
    return bool(_TO.search(wording[first])) and not (
        _FROM.search(wording[first]) or _TO.search(wording[second])
    )
