"""What a record comes down to: its kind, and its wording and values."""

from enum import Enum, auto
from typing import NamedTuple

from .prose import Mark
from .tables import Table

LONGEST_MOVE = 4096  # characters; only an object or a row of a table may be longer


class Kind(Enum):
    """What a record is."""

    MOVE = auto()
    BROKEN = auto()  # It begins as a move does, but cannot be read.
    MENTION = auto()  # Among other words, it has what could be a move.
    HALF = auto()  # `...`, or the beginning of an item
    COUNT = auto()  # a number alone
    HEADER = auto()
    TEXT = auto()
    ASIDE = auto()  # a comment
    FENCE = auto()  # or a horizontal rule
    BLANK = auto()
    PUNCTUATION = auto()
    OPEN = auto()  # the bracket that begins a list
    CLOSE = auto()
    THINK = auto()
    END_THINK = auto()
    ANSWER = auto()
    END_ANSWER = auto()


class Shape(NamedTuple):
    """A record's kind, and what that kind needs. Values are spelled as in the record."""

    kind: Kind
    marker: str = ""  # its list marker without the digits, as "step:" or "-"
    number: int | None = None  # the marker's; without a marker, a cell that may count the rows

    # A move:
    spelling: str = ""
    disc: str = ""
    source: str = ""
    target: str = ""
    size: str = ""  # a word for the disc, as "largest"
    may_be_step: bool = False  # Nothing says that its `disc` is one.
    heading: bool = False  # It ends with a colon, and so may announce a move rather than make it.
    several: bool = False  # Another move may follow in the same record.

    # Any other text. It is a move after all, if others share its wording.
    wording: tuple[str, ...] = ()  # what stands round the values
    values: tuple[str, ...] = ()
    mark: Mark | None = None
    terse: bool = False  # It is an item or a few words, rather than a sentence of prose.
    describes: bool = False  # It is a caption or a position.
    sums_up: bool = False  # It moves several discs.
    omits: bool = False  # It says that something is left out.
    table: Table | None = None
