"""Counts as people type them: 1e6, 1,000,000, 10**6 and 10^6."""

import re
from argparse import ArgumentTypeError
from math import log10

_MOST_DIGITS = 100_000  # The longest solution's length has 30,103.
_COUNT = re.compile(
    r"""
      (?P<grouped> -? [1-9]\d{0,2} (?:,\d{3})+ )                            # 1,000,000
    | (?P<whole>\d+) (?:\.(?P<fraction>\d+))? [eE] \+? (?P<zeros>\d+)       # 1e6, 2.5e+06
    | (?P<base>\d+) \s* (?:\*\*|\^) \s* (?P<exponent>\d+)                   # 10**6, 10^6
    """,
    re.VERBOSE,
)


def spelled(text: str) -> int:
    """Return the exact value of a count that is not plain digits.

    >>> spelled("1e23"), spelled("2^10")
    (100000000000000000000000, 1024)
    """
    match = _COUNT.fullmatch(text.strip())
    if match is None:
        raise ArgumentTypeError(
            f"invalid integer {text[:40]!r}; type it as 1000000, 1,000,000, 1e6, 10**6 or 10^6"
        )
    if match["grouped"]:
        return int(match["grouped"].replace(",", ""))
    if match["base"]:
        return _power(int(match["base"]), int(match["exponent"]), text)
    fraction = match["fraction"] or ""
    scaled = int(match["whole"] + fraction) * _power(10, int(match["zeros"]), text)
    count, rest = divmod(scaled, _power(10, len(fraction), text))
    if rest:
        raise ArgumentTypeError(f"{text[:40]!r} is not a whole number")
    return count


def _power(base: int, exponent: int, text: str) -> int:
    if base > 1 and exponent > _MOST_DIGITS / log10(base):
        raise ArgumentTypeError(f"{text[:40]!r} has more than {_MOST_DIGITS:,} digits")
    power: int = base**exponent
    return power
