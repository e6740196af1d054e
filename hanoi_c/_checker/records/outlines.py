"""Compares the styles of moves, and recognises half a move by its style (rules 7 and 10).

A text's outline is the text with a placeholder for each value: step, disc or peg. Two moves have
the same style if they have the same outline.
"""

import re
from collections.abc import Collection, Iterator, Sequence
from functools import lru_cache

from .kinds import MoveRecord
from .lexicon import PLACES, Lexicon
from .plain import BEFORE_ITEM, unstyled, without_half_an_escape

LONGEST_COMPARED = 400  # characters

# What changes from one move to the next. Each group is named after a key of `_PLACEHOLDERS`.
VALUE = r"""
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


def begins_a_move(
    text: str, moves: Sequence[str], lexicon: Lexicon, may_be_whole: bool = False
) -> bool:
    """Return whether a text is the beginning of a move like one of some `moves`, and no more.

    It must stop inside a word, or lack more than a full stop or a tick. A text that `may_be_whole`
    must lack a value, since a last move need not end as the others do.
    """
    text = without_half_an_escape(text)
    if _OPEN_OBJECT.fullmatch(text):  # An object may have any keys, with any text as values.
        return any(move.lstrip(BEFORE_ITEM).startswith("{") for move in moves)
    if not text.strip(BEFORE_ITEM) or len(text) > LONGEST_COMPARED:
        return False
    so_far = outline_of(text, lexicon)
    outlines = {outline_of(move[:LONGEST_COMPARED], lexicon) for move in moves}
    optional_end = _AFTER_LAST_VALUE if may_be_whole else _DECORATION
    required = {optional_end.sub("", outline) for outline in outlines}
    if any(_begins(so_far, outline) for outline in required - {so_far}):
        return True
    words = {*_WORD.findall(" ".join(moves)), *(lexicon.labels or ()), *_USUAL_WORDS}
    completed = {outline_of(text + ending, lexicon) for ending in endings(text, words)}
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
    source = outline_of(move.source, lexicon)
    return source in _PLACEHOLDERS.values() and source == outline_of(move.target, lexicon)


@lru_cache(maxsize=1024)
def outline_of(text: str, lexicon: Lexicon) -> str:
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

    outline = lexicon.compiled(VALUE).sub(placeholder, unstyled(text))
    outline = outline.replace("으로", "로")  # Korean spells "to" by the sound before it.
    return "".join(outline.split()).lower().lstrip(",;")


def _begins(start: str, outline: str) -> bool:
    has_position = outline.count("[") >= 3  # as in "A -> B: [2] [1] []"
    if has_position:  # Its stacks change in length from one move to the next.
        return _STACK.sub("[", outline).startswith(_STACK.sub("[", start))
    return outline.startswith(start)
