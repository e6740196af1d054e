"""Rule 7: compares a line that is not a move with the way in which a list writes its moves.

Two moves have the same style if they differ only in their values: steps, discs and pegs.
"""

import re
from collections.abc import Collection, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from . import prose
from .headers import header_of
from .kinds import MoveRecord, Piece
from .lexicon import PLACES, Lexicon
from .patterns import compiled
from .plain import BEFORE_ITEM, bare, unstyled

# What changes from one move to the next. Each group is named after a key of `_PLACEHOLDERS`.
_VALUE = r"""
      (?P<label> <word_label> )
    | (?P<number> [0-9]++ (?: st | nd | rd | th | [을를] )? )       # 12, 2nd, or Korean's 2를
    | (?P<word> (?<![a-z]) (?: <size> | <place> ) (?![a-z]) )
    | (?P<letter> <letter> | (?-i: [A-C] (?![a-z]) ) )              # also each letter of AC
"""
_PLACEHOLDERS = {"label": "\ue000", "number": "\ue001", "word": "\ue002", "letter": "\ue003"}
_USUAL_WORDS = [*PLACES, "smallest", "medium", "largest", "nd", "rd", "th"]
_WORD = re.compile(r"[^\W\d]++")
_LAST_WORDS = (
    re.compile(r"(?<!\w) \w++ \Z", re.VERBOSE),  # the "p1" of a label "p10"
    re.compile(r"(?<=\d) [^\W\d]++ \Z", re.VERBOSE),  # the "n" of "2nd"
)
_STACK = re.compile(f"\\[[{_PLACEHOLDERS['number']},]*+")  # the outline of "[3, 2, 1"
_ANY_PLACEHOLDER = "".join(_PLACEHOLDERS.values())
_AFTER_LAST_VALUE = re.compile(rf"[^{_ANY_PLACEHOLDER}]++\Z")
_DECORATION = re.compile(rf"""[^\w{_ANY_PLACEHOLDER}\])}}"'|*]++\Z""")  # closes nothing
_OPEN_OBJECT = re.compile(r"[\s,;]*+ \{ [^}]*+", re.VERBOSE)
_FIRST_KEY = re.compile(r"""\{ [\s"']*+ (?P<name> \w++ ) [\s"']*+ :""", re.VERBOSE)
_ANY_PEG = r"([^ ,;:|()\[\]→←]{1,40})"
_NO_MORE_WORDS = r"(?![ .]?\w)"
_ANY_VALUE = r"(?>[0-9]+(?:st|nd|rd|th|[을를])?|[a-z]+)"  # atomic, since there may be many
_COMMON_FORM = re.compile(r"(?> [^\w→←>] | to )*+", re.VERBOSE)  # has no arrow, and no other word
_HALF_AN_ESCAPE = re.compile(r"(?<=[^\\]) \\ (?: u [0-9a-f]{0,3} )? \Z", re.VERBOSE)  # of \u2192
_NUMBERED_HEADING = compiled(
    r"""
    \W*+ (?: case | test | example | problem | puzzle | level | part | round | input | output
           | solution | answer | result | total | count | n | <disc_noun>s | moves | steps )
    \W++ [0-9]
    """
)
_NULL = re.compile("null|none|nil|nan|undefined", re.IGNORECASE)
_LONGEST_COMPARED = 400  # characters


# Half a move


def begins_a_move(
    text: str, moves: Sequence[str], lexicon: Lexicon, may_be_whole: bool = False
) -> bool:
    """Return whether a text is the beginning of a move like one of some `moves`, and no more.

    It must stop inside a word, or lack more than a full stop or a tick. A text that `may_be_whole`
    must lack a value, since a last move need not end as the others do.
    """
    text = _HALF_AN_ESCAPE.sub("", text)
    if _OPEN_OBJECT.fullmatch(text):  # An object may have any keys, with any text as values.
        return any(move.lstrip(BEFORE_ITEM).startswith("{") for move in moves)
    if not text.strip(BEFORE_ITEM) or len(text) > _LONGEST_COMPARED:
        return False
    so_far = _outline(text, lexicon)
    outlines = {_outline(move[:_LONGEST_COMPARED], lexicon) for move in moves}
    optional_end = _AFTER_LAST_VALUE if may_be_whole else _DECORATION
    required = {optional_end.sub("", outline) for outline in outlines}
    if any(_begins(so_far, outline) for outline in required - {so_far}):
        return True
    words = {*_WORD.findall(" ".join(moves)), *(lexicon.labels or ()), *_USUAL_WORDS}
    completed = {_outline(text + ending, lexicon) for ending in endings(text, words)}
    return any(_begins(start, outline) for start in completed for outline in outlines)


def endings(text: str, words: Collection[str]) -> Iterator[str]:
    """Yield the rest of each word in which a text may have stopped: "g" for "to Pe" and "Peg"."""
    for pattern in _LAST_WORDS:
        found = pattern.search(text)
        if found is None:
            continue
        start = found[0].lower()
        for word in words:
            if len(word) > len(start) and word.lower().startswith(start):
                yield word[len(start) :]


def has_all_parts(move: MoveRecord, model: MoveRecord, lexicon: Lexicon) -> bool:
    """Return whether a move is spelled as its model is, and has two pegs of one kind."""
    if move.spelling != model.spelling or (move.step is None) != (model.step is None):
        return False
    source = _outline(move.source, lexicon)
    return source in _PLACEHOLDERS.values() and source == _outline(move.target, lexicon)


@lru_cache(maxsize=1024)
def _outline(text: str, lexicon: Lexicon) -> str:
    """Return a text in lower case, without spaces, and with a placeholder for each value."""
    has_numeric_label = any(map(str.isdecimal, lexicon.labels or ()))

    def placeholder(value: re.Match[str]) -> str:
        kind = str(value.lastgroup)
        if kind == "letter" and not lexicon.may_be_peg(value[0]):
            return value[0]  # the P of "Peg"
        if kind == "letter" and lexicon.labels:
            kind = "label"
        if kind == "label" and has_numeric_label:
            kind = "number"
        return _PLACEHOLDERS[kind]

    outline = lexicon.compiled(_VALUE).sub(placeholder, unstyled(text))
    outline = outline.replace("으로", "로")  # Korean spells "to" by the sound before it.
    return "".join(outline.split()).lower().lstrip(",;")


def _begins(start: str, outline: str) -> bool:
    has_position = outline.count("[") >= 3  # as in "A -> B: [2] [1] []"
    if has_position:  # Its stacks change in length from one move to the next.
        return _STACK.sub("[", outline).startswith(_STACK.sub("[", start))
    return outline.startswith(start)


# A move with an unknown peg


def imitates(words: str, move: MoveRecord, piece: Piece, lexicon: Lexicon) -> bool:
    """Return whether some words are written like a move, but with any words in place of its pegs.

    "right → yonder" imitates "left → right". But many phrases have the form of "A C" or "A to C",
    so "Well done" does not imitate those: it would have to name one peg.
    """
    if len(piece.text) > _LONGEST_COMPARED:
        return False
    if key := _FIRST_KEY.search(piece.text.decode(errors="ignore")):  # Any other value may differ.
        own_key = _FIRST_KEY.search(words)
        return own_key is not None and own_key["name"] == key["name"]
    form = _form_of(piece.text, move.source, move.target, lexicon)
    if form is None:
        return False
    found = form.pattern.match(words)
    if found is None or _is_caption(words, found.groups(), lexicon):
        return False
    if not form.is_common:
        return True
    for name in found.groups():
        if _NULL.fullmatch(name) or (lexicon.may_be_peg(name) and not name.isdecimal()):
            return True
    return bool(prose.pegs_in(words, lexicon))  # This leaves out the 3 of "3 moves".


def _is_caption(words: str, names: Sequence[str], lexicon: Lexicon) -> bool:
    """Return whether some words only describe a list. They have `names` in place of its pegs."""
    if all(map(lexicon.may_be_peg, names)):
        return False
    legend = header_of(names)
    if legend.has_both_pegs() and not legend.puts_target_first():
        return True  # "From → To"
    return words.endswith(":") or bool(_NUMBERED_HEADING.match(words))


class _Form(NamedTuple):
    pattern: re.Pattern[str]  # with a group for each peg
    is_common: bool  # Ordinary phrases have it too.


@lru_cache(maxsize=256)
def _form_of(text: bytes, source: str, target: str, lexicon: Lexicon) -> _Form | None:
    """Return the form of a move's text as far as its second peg. Any remark after it may differ."""
    words = bare(unstyled(text.decode(errors="ignore")))
    values = list(lexicon.compiled(_VALUE).finditer(words))
    names = [value[0] for value in values]
    pegs = _indexes_of(source, target, names) or _indexes_of(target, source, names)
    if pegs is None:
        return None
    fragments = []
    pattern = ""
    end = 0
    for index, value in enumerate(values[: max(pegs) + 1]):
        fragments.append(words[end : value.start()])
        pattern += re.escape(fragments[-1]).replace(r"\ →\ ", " ?→ ?")
        pattern += _ANY_PEG if index in pegs else _ANY_VALUE
        end = value.end()
    is_common = bool(_COMMON_FORM.fullmatch("".join(fragments)))
    if is_common:
        same_ending = re.escape(words[end:]) + "$"
        pattern += f"(?:{same_ending}|{_NO_MORE_WORDS})"
    return _Form(re.compile(pattern, re.IGNORECASE), is_common)


def _indexes_of(first: str, second: str, names: list[str]) -> tuple[int, int] | None:
    """Return the indexes of the earliest `second` that follows a `first`, and of that `first`."""
    latest_first = None
    for index, name in enumerate(names):
        if name == second and latest_first is not None:
            return latest_first, index
        if name == first:
            latest_first = index
    return None
