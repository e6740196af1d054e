r"""Rule 3: finds where the next piece of text ends. That is a line, or an item in brackets.

A piece may end with \r, which ends a record but not a line of the file: see `source.buffer`.
"""

import re
from enum import Enum, auto

from .. import limits
from ..source.buffer import Buffer
from .cells import OBJECT
from .lexicon import Lexicon
from .positions import are_stacks


class Cut(Enum):
    """What a piece is, as far as its shape tells."""

    BLANK = auto()
    OPEN = auto()  # the bracket that opens a list
    CLOSE = auto()  # the end of those brackets, even if the closing one is missing
    COMPLETE = auto()  # a line or an item that ends here whatever follows
    NON_ITEM = auto()  # text in brackets that is not shaped like an item
    OTHER = auto()  # a piece whose end may depend on what follows, such as the text before a list


# The brackets that open a list of moves, as opposed to a single move or a remark.
_OPENS_LIST = rb"""
      \( \( [\w"']{1,3} ,                                   # ((1, 3), ...
    | (?<! [\\\x1b] )                                       # not LaTeX's \[, or a colour code
      \[
      [ \t]*+
      (?: [\[({] | [\n\r\#] | // | \.\.\.,                  # [[1, 3], ... or [ at a line's end
        | \w++ (?: \( | [ ]?-> )                            # [Move(1, ... or [A->C, ...
        | ["'] (?: \w*+ [^\w"'\n] | [A-Z]{2} ["'] ) )       # ["A to C", ... or ["AC", ...
"""
# A match that has no named group is `Cut.OTHER`.
_LINE = re.compile(
    rb"""
      (?P<blank> \A \s{0,999} [\n\r] )
    # An object, on any number of lines:
    | \A [ \t]*+ \{ \s*+ ["'] [^{}\[\]]*+ \} [ ,]*+ (?: (?P<object> [\n\r] ) | \Z )
    # A position with a line for each peg. Cutting it as one piece saves time.
    | \A (?> [- *]{0,9}+ (?:Peg[ ])? [A-Z] :[ ] \[ [0-9, ]{0,400}+ \] \n ){2,9}+
    # Any other text, as far as the end of the line or a bracket that opens a list:
    | (?> [^\n\r\[(\#/]++
        | (?: \#[ ] | // ) [^\n\r]*+                        # a comment, in which no list opens
        | (?! %b ) [\[(\#/]
      )*+
      (?: (?P<line> [\n\r] ) | \Z | (?P<bracket_follows> ) )
    """
    % _OPENS_LIST,
    re.VERBOSE,
)
_LISTS_OF_NUMBERS = re.compile(
    rb"\[ (?P<lists> (?> \s*+ \[ [0-9\s,]*+ \] \s*+ ,? ){3,255}+ ) \s*+ \]", re.VERBOSE
)
_TWO_STRINGS = re.compile(
    rb"""\[ ["'] ([^"']{1,99}+) ["'] ,[ ]? ["'] ([^"']{1,99}+) ["'] \]""", re.VERBOSE
)
_ITEM = re.compile(
    rb"""
    [\s,;]*+
    (?: (?P<close> [\])] | \Z | (?= ``` ) )
      | (?P<item> \w*+ [\[(] [^\[\]()`]{0,400}+ [\])]       # [1, 3], or move(A, C)
                | %b                                        # an object
                | "[^"\n]*+" | '[^'\n]*+'                   # "A to C"
                | \w++ [ ]?->[ ]? \w++ , )                  # A->C,
      | (?: \# | // ) [^\n\r]*+                             # a comment
      | \.\.\. [^\[\]\n\r]*+                                # ... and so on
      # Anything else, as far as the end of the line or a closing bracket that ends the line:
      | (?P<non_item> [^\n\r]+? (?= (?: \] [ ,;.`}]{0,9}+ )? (?: [\n\r] | \Z ) ) )
    )
    """
    % OBJECT.encode(),
    re.VERBOSE,
)
_CUT_OF_GROUP = {
    "blank": Cut.BLANK,
    "close": Cut.CLOSE,
    "line": Cut.COMPLETE,
    "object": Cut.COMPLETE,
    "item": Cut.COMPLETE,
    "non_item": Cut.NON_ITEM,
    "bracket_follows": Cut.OTHER,
    None: Cut.OTHER,
}
# Most pieces are short, so the cutter looks at only a little text first.
_WINDOW_SIZES = 1 << 12, 1 << 16, limits.LONGEST_RECORD + 2


def cut(buffer: Buffer, in_brackets: bool, lexicon: Lexicon) -> tuple[bytes, Cut]:
    """Read the next piece. At the end of the text, that is empty."""
    for size in _WINDOW_SIZES:
        window = buffer.peek(size)
        end, kind = _end_of_piece(window, in_brackets, lexicon)
        # Near the end of the window, more text could change the match.
        if 2 * end < size or len(window) < size:
            break
    if end > limits.LONGEST_RECORD + 1:
        raise limits.UnreadableError(f"Line {buffer.line:,} starts a record of over 1 MiB.")
    piece = window[:end]
    buffer.skip(end, piece.count(b"\n"))
    return piece, kind


def _end_of_piece(window: bytes, in_brackets: bool, lexicon: Lexicon) -> tuple[int, Cut]:
    found = _ITEM.match(window) if in_brackets else _match_line(window, lexicon)
    assert found is not None  # Both patterns match any text.
    if found.lastgroup == "bracket_follows" and found.end() == 0:
        return 1, Cut.OPEN
    return found.end(), _CUT_OF_GROUP[found.lastgroup]


def _match_line(window: bytes, lexicon: Lexicon) -> re.Match[bytes] | None:
    """Match `_LINE`, but go on past any brackets that only look like those of a list."""
    found = _LINE.match(window)
    while found and found.lastgroup == "bracket_follows":
        end = _end_of_false_list(window, found.end(), lexicon)
        if end is None:
            break
        found = _LINE.match(window, end)
    return found


def _end_of_false_list(window: bytes, at: int, lexicon: Lexicon) -> int | None:
    """Return the end of a position such as [[2, 1], [], []], or of a move such as ["é", "A"]."""
    lists = _LISTS_OF_NUMBERS.match(window, at)
    if lists and are_stacks(lists["lists"].decode(), lexicon.pegs):
        return lists.end()
    pair = _TWO_STRINGS.match(window, at)
    if pair and any(lexicon.may_be_peg(name.decode(errors="ignore")) for name in pair.groups()):
        return pair.end()
    return None
