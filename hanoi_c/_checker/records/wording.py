"""Rule 4: learns a wording, in any language, from three or more lines that share it.

    Mueve el disco 1 de A a B
    Mueve el disco 2 de A a C
    Mueve el disco 1 de B a C

These lines differ only in their values. Seen as a table, they have four columns: a number, a
letter, the "a" that never changes, and another letter. The two columns that best read as pegs are
the source and the target. Any other number is the disc or the step.
"""

from collections.abc import Iterable
from itertools import combinations, pairwise
from typing import NamedTuple

from .kinds import SHARED, MoveRecord, Record, Sign, Text
from .lexicon import Lexicon
from .patterns import compiled

_FEWEST_LINES = 3
_MOST_LINES = 64
# These match the end of the words before a value.
_SAYS_FROM = compiled(r"← | \b (?: from | source | src | origin ) \b \W*+ (?: \w++ \W*+ ){0,2} $")
_SAYS_TO = compiled(
    r"\b (?: (?:on|in)?to | target | dest\w*+ | dst ) \b \W*+ (?: \w++ \W*+ ){0,2} $"
)
_WORD_OR_SLASH = compiled(r"[\w/] $")
_SAYS_DISC = compiled(
    r"(?: <disc_noun> | disco | disque | scheibe | диск\w* | 원반 | 盘子? ) \W*+ $"
)


class Wording(NamedTuple):
    """A wording, and the column of each part of a move among its values."""

    fragments: tuple[str, ...]  # as in `Text`
    source: int
    target: int
    disc: int | None
    step: int | None
    says_disc: bool  # Without a word such as "disco", the number in `disc` may be the step.
    constants: tuple[tuple[int, str], ...]  # each other column, with its value

    def read(self, text: Text) -> MoveRecord | Text:
        """Return the move in some text that has this wording. Return any other text unchanged."""
        if not self._fits(text):
            return text
        disc = "" if self.disc is None else text.values[self.disc]
        step = text.step if self.step is None else int(text.values[self.step])
        return MoveRecord(
            spelling=SHARED,
            source=text.values[self.source],
            target=text.values[self.target],
            disc=disc,
            step=step,
            may_be_step=self._number_may_be_step(step),
        )

    def _number_may_be_step(self, step: int | None) -> bool:
        if self.disc is None or self.says_disc:
            return False
        follows_pegs = self.disc > max(self.source, self.target)  # as in "1. A C (1)"
        return step is None or follows_pegs

    def _fits(self, text: Text) -> bool:
        if text.fragments != self.fragments:
            return False
        if any(text.values[column] != value for column, value in self.constants):
            return False
        numbers = [text.values[column] for column in (self.disc, self.step) if column is not None]
        return all(map(str.isdecimal, numbers))


class _Table:
    """The values of some lines that share a wording. The four sets hold indexes of columns."""

    def __init__(self, fragments: tuple[str, ...], rows: list[tuple[str, ...]]) -> None:
        self.fragments = fragments
        self.rows = rows
        columns = list(enumerate(zip(*rows, strict=True)))
        self.varying = {index for index, values in columns if len(set(values)) > 1}
        self.numeric = {index for index, values in columns if all(map(str.isdecimal, values))}
        self.rising = {
            index for index, values in columns if index in self.numeric and _always_rise(values)
        }
        self.called_disc = {index for index in self.numeric if _SAYS_DISC.search(fragments[index])}


def _always_rise(numbers: Iterable[str]) -> bool:
    return all(int(before) < int(after) for before, after in pairwise(numbers))


def wording_of(first: Text, following: Iterable[Record | None], lexicon: Lexicon) -> Wording | None:
    """Return the wording of `first`, if enough of the following records share it as moves."""
    fragments = first.fragments
    rows = _rows_like(first, following)
    if len(rows) < _FEWEST_LINES:
        return None
    table = _Table(fragments, rows)
    pegs = _peg_columns(table, lexicon)
    if pegs is None:
        return None
    numbers = _number_columns(table, pegs)
    if len(numbers) > 2:
        return None  # A move has only a step and a disc.
    source, target = pegs
    if _names_target_first(fragments[source], fragments[target]):
        source, target = target, source
    used = {source, target, *numbers}
    return Wording(
        fragments=fragments,
        source=source,
        target=target,
        disc=numbers[-1] if numbers else None,
        step=numbers[0] if len(numbers) == 2 else None,
        says_disc=bool(table.called_disc),
        constants=tuple((index, value) for index, value in enumerate(rows[0]) if index not in used),
    )


def _rows_like(first: Text, following: Iterable[Record | None]) -> list[tuple[str, ...]]:
    """Return the values of `first`, and of the records right after it that have its wording."""
    rows = [first.values]
    for record in following:
        if record is Sign.BLANK:
            continue
        if type(record) is not Text or record.fragments != first.fragments:
            break
        rows.append(record.values)
        if len(rows) == _MOST_LINES:
            break
    return rows


def _peg_columns(table: _Table, lexicon: Lexicon) -> tuple[int, int] | None:
    """Return the two columns that make the most rows a move, if that is two thirds of the rows."""
    pairs = combinations(sorted(table.varying - table.called_disc), 2)
    scored = [
        (_moves_between(pair, table, lexicon), table.rising.isdisjoint(pair), pair)
        for pair in pairs
    ]
    if not scored:
        return None
    # In a tie, a column that may be the steps loses. Then later columns win, as in "1 1 3".
    moves, _, pair = max(scored)
    return pair if 3 * moves >= 2 * len(table.rows) else None


def _moves_between(pair: tuple[int, int], table: _Table, lexicon: Lexicon) -> int:
    """Count the rows in which two columns name two different pegs."""
    one, other = pair
    if not all(lexicon.may_be_pair(row[one], row[other]) for row in table.rows):
        return 0
    if not lexicon.labels and table.varying - table.numeric - {one, other}:
        return 0  # A third letter changes too, and we would ignore it.
    names = ({row[one], row[other]} for row in table.rows)
    return sum(len(pegs) == 2 and all(map(lexicon.may_be_peg, pegs)) for pegs in names)


def _number_columns(table: _Table, pegs: tuple[int, int]) -> list[int]:
    """Return the columns that hold a step or a disc. One that is called a disc comes last."""
    others = table.numeric - set(pegs)
    changing = sorted((others & table.varying) - table.called_disc)
    numbers = changing + sorted(table.called_disc)
    constant = sorted(others - table.varying)
    # The same disc may move in every row.
    if not numbers:
        return constant[:1]
    if len(numbers) == len(constant) == 1 and _are_step_and_disc(numbers[0], constant[0], table):
        return numbers + constant
    return numbers


def _are_step_and_disc(changing: int, constant: int, table: _Table) -> bool:
    """Return whether two columns of numbers are like those of "5 1 A C", and not "5 of 7: A C"."""
    follows_a_word = _WORD_OR_SLASH.search(table.fragments[constant])
    is_total = follows_a_word and int(table.rows[0][constant]) >= len(table.rows)
    return changing < constant and changing in table.rising and not is_total


def _names_target_first(before_first: str, before_second: str) -> bool:
    """Return whether the words before the two pegs put the target first, as "to C from A" does."""
    if _SAYS_TO.search(before_second):
        return False
    if _SAYS_FROM.search(before_second):
        return True
    return bool(_SAYS_TO.search(before_first)) and not _SAYS_FROM.search(before_first)
