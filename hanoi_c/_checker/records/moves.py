"""Rule 4: reads a move in one of the spellings, with any marker before it and remark after it."""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import combinations, islice
from typing import NamedTuple

from ..limits import LONGEST_MOVE
from .kinds import ROW_WITH_DISC, MoveRecord
from .lexicon import Lexicon, Spellings, lexicon_of, spellings_with
from .patterns import compiled
from .plain import whole_number
from .prose import pegs_in

_MOST_MARKERS = 2  # as in "1. Step 1: A -> C"
_MOST_LABELS = 8  # in a line, among which its pegs are looked for
_MASKS = "Ａ", "Ｂ"  # These are full-width, so `plain.unstyled` has removed them from any text.
_MASKED_SPELLINGS = spellings_with(label="[ＡＢ]", name="<label>", any_name="<label>")
_MORE_MOVES = r"""
      \.\.\.
    | <repetition>                                          # A->C (twice)
    | <letter_pair>                                         # A->C, CA
    | ^[.,;] ~ [\[({]~ (?: \d | \w++ ~, )                   # A->C, (3, 1)
"""
_DISC_IN_WORDS = compiled(
    r"""
    \W*+ (?: the~ )?
    (?: <disc_noun> ~ (?: one | <number_word> )                 # disc two
      | (?: first | second | third | [a-z]+th ) ~ <disc_noun>   # second disc
    ) \W*+
    """
)
_DESTINATION = compiled(
    r"(?: \b (?:on)?to \b | \b (?: back | <verb> .{1,20} ) ~ \b on \b | → ) .{0,12} \w*+"
)
_DISC = compiled(r"<disc_noun> ~ (?P<number> [0-9]++ ) | \b (?P<size> <size> ) \b")
_PEGS_IN_PARENTHESES = compiled(r"~ \( (?: from[ ] )? \w+ ~ (?: → | to ) ~ \w+ \) [.,;]?")


class Start(NamedTuple):
    """A place in some words at which a move may start."""

    at: int
    step: int | None  # the number in the first marker before that place


class _Reading(NamedTuple):
    move: MoveRecord
    remark: str  # the words after it


def possible_starts(words: str, lexicon: Lexicon) -> Iterator[Start]:
    """Yield the start of the words, and then the place after each marker, such as "12."."""
    at = _after_lead_in(words, 0, lexicon)
    step = None
    yield Start(at, step)
    for _ in range(_MOST_MARKERS):
        marker = lexicon.marker.match(words, at)
        if marker is None:
            return
        if step is None:
            assert marker.lastindex  # Each form of marker has one group, which is its number.
            step = whole_number(marker[marker.lastindex])
        at = _after_lead_in(words, marker.end(), lexicon)
        yield Start(at, step)


def after_markers(words: str, lexicon: Lexicon) -> Start:
    """Return the place after all the markers that some words start with."""
    return list(possible_starts(words, lexicon))[-1]


def _after_lead_in(words: str, at: int, lexicon: Lexicon) -> int:
    lead_in = lexicon.lead_in.match(words, at)
    return lead_in.end() if lead_in else at


def spelled_move(words: str, lexicon: Lexicon) -> MoveRecord | None:
    """Return the move that some words spell, if all of them are one move.

    Labels are pegs before they are words of the grammar: the "A" of "A1 → C1" is no article. So
    a move between two labels is looked for first, and only then a move with any other peg.
    """
    if len(words) > LONGEST_MOVE:
        return None
    readings = list(_readings_between_labels(words, lexicon))
    if not readings:
        reading = _first_reading(words, lexicon.spellings, lexicon)
        if reading is None:
            return None
        readings = [reading]
    if len({_meaning(move, lexicon) for move, _ in readings}) > 1:
        return None  # With the labels "peg" and "D1", "to peg D1" has two meanings.
    move, remark = readings[0]
    return move if _is_harmless(remark, move, lexicon) else None


def _readings_between_labels(words: str, lexicon: Lexicon) -> Iterator[_Reading]:
    """Yield a reading for each two labels in some words that can be the pegs of their move.

    The two are replaced by masks, which no pattern can take for anything but pegs.
    """
    if not lexicon.has_word_labels:
        return
    labels = islice(lexicon.compiled("<label>").finditer(words), _MOST_LABELS)
    for first, second in combinations(labels, 2):
        before = words[: first.start()]
        between = words[first.end() : second.start()]
        masked = before + _MASKS[0] + between + _MASKS[1] + words[second.end() :]
        reading = _first_reading(masked, _MASKED_SPELLINGS, lexicon_of(None, lexicon.pegs))
        if reading is None or reading.move.source not in _MASKS:
            continue
        names = {_MASKS[0]: first[0], _MASKS[1]: second[0]}
        move, remark = reading
        yield _Reading(move._replace(source=names[move.source], target=names[move.target]), remark)


def _meaning(move: MoveRecord, lexicon: Lexicon) -> tuple[object, ...]:
    return lexicon.peg(move.source), lexicon.peg(move.target), move.disc, move.size, move.step


def _first_reading(words: str, spellings: Spellings, lexicon: Lexicon) -> _Reading | None:
    """Return the move in the first spelling that fits. A later one could only hide a remark."""
    for start in possible_starts(words, lexicon):
        for spelling, pattern in spellings:
            match = pattern.fullmatch(words, start.at)
            if match and (move := _move_of(match, spelling, start.step, lexicon)):
                return _Reading(move, match["remark"] or "")
    return None


def _move_of(
    match: re.Match[str], spelling: str, step: int | None, lexicon: Lexicon
) -> MoveRecord | None:
    """Return the move in the groups of a spelling's match, unless they contradict each other."""
    groups = defaultdict(str, match.groupdict(""))  # Not every spelling has every group.
    if not _are_pegs(groups["source"], groups["target"], spelling, lexicon):
        return None
    disc = _disc_in(groups)
    if disc is None:
        return None
    return MoveRecord(
        spelling=_refined_spelling(spelling, groups),
        source=groups["source"],
        target=groups["target"],
        disc=disc,
        size=_size_in(groups).lower(),
        step=step,
        may_be_step=_may_be_step(groups, spelling, step),
    )


def _may_be_step(groups: dict[str, str], spelling: str, step: int | None) -> bool:
    """Return whether the number that is taken for the disc could count the moves instead."""
    if groups["number_last"]:
        return True  # "A to C (1)"
    if spelling == "brackets":
        return False  # The first number of [1, A, C] is always the disc.
    return bool(groups["disc"]) and step is None and not _says_disc(groups)  # "1 A C"


def _are_pegs(source: str, target: str, spelling: str, lexicon: Lexicon) -> bool:
    if not lexicon.may_be_pair(source, target):
        return False
    is_subtraction = spelling == "dash" and source.isdecimal() and not lexicon.may_be_peg(source)
    return not is_subtraction  # "8 - 1"


def _says_disc(groups: dict[str, str]) -> bool:
    """Return whether a move has a word for the disc, as in "disc 1" or "the small one"."""
    return bool(groups["noun"] or groups["size"])


def _disc_in(groups: dict[str, str]) -> str | None:
    """Return the disc's number, "" if the move has none, or None if it has two."""
    number = groups["disc"] or groups["number_last"]  # "1: A to C", or "A to C (1)"
    other = groups["disc_last"] or groups["ordinal"]  # "A to C (disc 1)", or "the 1st disc"
    if not (number and other):
        return number or other
    if number == other and _says_disc(groups):
        return number  # "Disc 1: A to C (disc 1)"
    return None  # In "2: A to C (disc 1)" the 2 is a marker, which a later start will find.


def _size_in(groups: dict[str, str]) -> str:
    """Return the word that names the disc by its size, or ""."""
    size = groups["size"] or groups["size_last"]  # "the small disc", or "A to C (small)"
    if size or groups["disc"] or groups["number_last"]:
        return size  # In "disc 1 (small)", the number decides.
    return groups["size_after"]  # "the disc (small)"


def _refined_spelling(spelling: str, groups: dict[str, str]) -> str:
    """Refine a spelling, so that "1 3" and "1 1 3" differ, and so do "A to C" and "Move A to C"."""
    if spelling == "row" and groups["disc"]:
        return ROW_WITH_DISC
    if groups["verb"] or _says_disc(groups):
        return f"{spelling} with a verb or a noun"
    return spelling


def _is_harmless(remark: str, move: MoveRecord, lexicon: Lexicon) -> bool:
    """Return whether the remark after a move leaves its meaning unchanged."""
    remark = remark.partition("#")[0].partition("//")[0]  # A comment may say anything.
    if len(remark) < 2:
        return True  # a full stop or a comma
    if lexicon.compiled(_MORE_MOVES).search(remark):
        return False  # "A -> C (twice)"
    if not (move.disc or move.size) and _DISC_IN_WORDS.fullmatch(remark):
        return False  # "A -> C (disc two)" would pass with any disc.
    source = lexicon.peg(move.source)
    target = lexicon.peg(move.target)
    if not _pegs_named(remark, lexicon) <= {source, target}:
        return False  # "A -> C, then B"
    destinations = _pegs_named(" ".join(_DESTINATION.findall(remark)), lexicon)
    if not destinations:
        return True
    # It describes a move. That must be the same one again, and not "then disc 2 to C".
    return destinations == {target} and _is_about_same_move(remark, move)


def _is_about_same_move(remark: str, move: MoveRecord) -> bool:
    """A disc cannot make one move twice in a row. Without a disc, only "1 3 (A → C)" is certain."""
    discs = {(found["number"] or found["size"]).lower() for found in _DISC.finditer(remark)}
    if discs:
        return discs <= {move.disc, move.size}
    return bool(_PEGS_IN_PARENTHESES.fullmatch(remark))


def _pegs_named(words: str, lexicon: Lexicon) -> set[int]:
    return {lexicon.peg(name) for name in pegs_in(words, lexicon)}
