"""The names of pegs in text."""

from __future__ import annotations

from collections.abc import Mapping

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Sequence
    from typing import Any, SupportsIndex

    Labels = Iterable[str | SupportsIndex]

_ALPHABET = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
LETTERS = tuple(a + b for a in ["", *_ALPHABET[:9]] for b in _ALPHABET)  # enough for 255 pegs


def checked(labels: Labels) -> tuple[str, ...]:
    """Take "ABC", "left,middle,right" or a list.

    >>> checked("012"), checked("left, middle, right")
    (('0', '1', '2'), ('left', 'middle', 'right'))
    """
    if isinstance(labels, str) and "," in labels:
        labels = [label.strip() for label in labels.split(",")]
    if isinstance(labels, Mapping):
        raise TypeError(
            f"labels must be a string or a list, not {type(labels).__name__}; "
            f"give the names in the order of the pegs, as in {_as_list(labels)}"
        )
    if labels is None or isinstance(labels, bytes | set | frozenset):
        raise TypeError(f"labels must be a string or a list, not {type(labels).__name__}")
    names = tuple(map(str, labels))
    seen = set()
    for name in names:
        if not name.isalnum():
            raise ValueError(f"a label must be letters and digits, not {name!r}")
        if name in seen:
            raise ValueError(f"labels must be distinct, but {name!r} is there twice")
        seen.add(name)
    return names


def _as_list(labels: Mapping[Any, Any]) -> list[object]:
    """Return the list that a mapping stands for, whichever side has the pegs' numbers."""
    if all(str(key).isdecimal() for key in labels):  # Keys from JSON are strings.
        return [labels[peg] for peg in sorted(labels, key=int)]
    if all(isinstance(value, int) for value in labels.values()):
        return sorted(labels, key=labels.__getitem__)
    return list(labels.values())


def peg_names(labels: Sequence[str] | None, pegs: int) -> Sequence[str | int]:
    """Return the name of each peg; one that spells an integer is that integer."""
    if labels is None:
        return range(1, pegs + 1)
    if len(labels) < pegs:
        raise ValueError(f"{pegs} pegs need {pegs} labels, not {len(labels)}: {','.join(labels)}")
    return [
        int(label) if label.isdecimal() and str(int(label)) == label else label
        for label in labels[:pegs]
    ]
