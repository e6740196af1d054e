"""A cache for `classify`. An answer has few distinct lines, apart from their steps."""

import re
from collections.abc import Callable
from functools import lru_cache

from .kinds import Header, MoveRecord, Record
from .lexicon import Lexicon
from .plain import LONGEST_NUMBER, whole_number

Classify = Callable[[str, Lexicon, Header | None], tuple[Record, ...]]

LONGEST_CACHED = 400  # characters in a line. The rest of a key, its `Header`, has a fixed size.
_STAND_IN = 999  # for any step from 100 up. No peg has so large a number.
_LONG_FIRST_NUMBER = re.compile(
    rf"""
    (?P<before> [^0-9]*+ )
    (?P<number> [0-9]{{1,3}}+ (?> ,[0-9]{{3}} )++ (?= [*\s]*+ [.:)|] )      # the 1,023 of "1,023."
              | [0-9]{{3,{LONGEST_NUMBER}}}+ )
    (?! .* {_STAND_IN} )    # Otherwise we could not tell which number was read as the step.
    """,
    re.VERBOSE | re.DOTALL,
)


def cached(classify: Classify) -> Classify:
    """Add a cache to the function that classifies a line.

    "512. A -> B" and "513. A -> B" share an entry, since both are looked up as "999. A -> B".
    That also lets a step have more than the 99 digits that the patterns allow.
    """
    from_cache = lru_cache(maxsize=4096)(classify)

    def numbered_move(line: str, lexicon: Lexicon, header: Header | None) -> MoveRecord | None:
        found = _LONG_FIRST_NUMBER.match(line)
        if found is None or len(line) - len(found["number"]) >= LONGEST_CACHED:
            return None
        key = f"{found['before']}{_STAND_IN}{line[found.end() :]}"
        move, *others = from_cache(key, lexicon, header)
        if others or type(move) is not MoveRecord or move.step != _STAND_IN:
            return None
        return move._replace(step=whole_number(found["number"]))

    def cached_classify(line: str, lexicon: Lexicon, header: Header | None) -> tuple[Record, ...]:
        if move := numbered_move(line, lexicon, header):
            return (move,)
        if len(line) < LONGEST_CACHED:
            return from_cache(line, lexicon, header)
        return classify(line, lexicon, header)

    return cached_classify
