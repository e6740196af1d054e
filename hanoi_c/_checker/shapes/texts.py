"""The shape of a record that is in no known spelling: how near it comes to a move."""

import re

from . import prose
from .lexicon import Lexicon
from .moves import begins_with_move, bullet_of, leads_of
from .notation import compiled
from .shape import LONGEST_MOVE, Kind, Shape

_BEGINS_AS_MOVE = compiled(
    r"""
      (?!moves) <verb> | from~: | 원반~[0-9]
    | <disc_noun> ~[0-9]++ ~[,:;-]?~ (?: (?: is~ )? (?!moves) <verb>~ )? (?: from | to | \w+~→ )
    """
)
_HALF_AN_ITEM = re.compile(r"[\[(](?!.*[a-z]{2})[^\])]*+")
_LETTER_PAIRS = re.compile(r"[A-C]{2}[,; ]++[A-C]{2}\b")
_JOINED_PEGS = re.compile(r"[0-9]*+(?>AB|AC|BA|BC|CA|CB)++\b")
_SENTENCE = re.compile("[a-z]{4}")
_ONLY_A_SOURCE = compiled(r"from ~:~ <name>")  # as in YAML
_NOT_A_PEG = compiled(r"(?: <disc_noun> | step | move | n~= ) ~\#?~ $")
WORDY = re.compile(r"\w")


def shape_of_text(text: str, words: str, lexicon: Lexicon) -> Shape:
    """Say how near a record comes to a move, and what else it tells."""
    if prose.CONTROL.search(text) or prose.EDIT.match(text.lstrip()):
        return Shape(Kind.BROKEN)
    ends_line = text.endswith(("\n", "\r"))
    if prose.COMMENT.match(words) or text.lstrip().startswith("/*"):
        is_heading = words.startswith("##")
        mark = prose.mark_in(words, ends_line)
        return Shape(Kind.TEXT if is_heading or mark else Kind.ASIDE, mark=mark, describes=True)
    if prose.ELLIPSIS.match(words):
        holds_move = lexicon.two_pegs.search(words) and not prose.MANY_DISCS.search(words)
        return Shape(Kind.BROKEN if holds_move else Kind.HALF, omits=True)
    if not WORDY.search(words):
        mark = None if ends_line else prose.mark_in(words, ends_line)
        return Shape(Kind.TEXT if mark else Kind.PUNCTUATION, mark=mark)
    lead = leads_of(words)[-1]
    body = words[lead.end :]
    plural = prose.MANY_DISCS.search(body)
    # In "C → A to complete the tower", it is not the tower that moves.
    many = plural is not None and not _begins_with_pegs(body[: plural.start()], lexicon)
    shape = Shape(
        Kind.TEXT,
        marker=lead.marker or bullet_of(text),
        number=lead.number,
        mark=prose.mark_in(words, ends_line),
        describes=bool(prose.CAPTION.match(body)),
        sums_up=many and bool(prose.COMMAND.match(body)) and not body.endswith(":"),
        omits=any(omission in body for omission in prose.OMISSIONS),
    )
    if text[0] in " -" and _ONLY_A_SOURCE.fullmatch(body):
        return shape._replace(kind=Kind.BROKEN)
    has_disc = prose.ONE_DISC.search(body)
    if shape.describes and not (many or has_disc) and prose.ROLE_CAPTION.fullmatch(body):
        return _with_values(shape, body, False, lexicon)._replace(kind=Kind.TEXT, several=False)
    if (many or shape.describes) and not has_disc:
        return shape
    return _with_values(shape, body, many or shape.describes, lexicon)


def _begins_with_pegs(words: str, lexicon: Lexicon) -> bool:
    has_link = "→" in words or " to " in words
    return has_link and begins_with_move(words[:200], lexicon)


def _with_values(shape: Shape, words: str, is_prose: bool, lexicon: Lexicon) -> Shape:
    """Complete the shape of some text from the numbers and the names in it."""
    if prose.STACK.search(words):
        words = prose.POSITIONS.sub(" ", words).strip()
    if not WORDY.search(words):
        return shape._replace(describes=True)
    pieces = lexicon.value.split(words)
    values = tuple(pieces[1::2])
    pairs = 0
    if len(values) > 1:
        if prose.MOTION.search(words) or "[" in words or "(" in words:
            pairs = len(lexicon.two_pegs.findall(words, 0, LONGEST_MOVE))
        if not prose.MOTION.search(words) and prose.STATE_OF_AFFAIRS.search(words):
            shape, is_prose = shape._replace(describes=True), True
        is_prose = is_prose or bool(prose.CODE.search(words))
    kind = _nearness(words, pieces, pairs, is_prose, lexicon)
    if kind is not Kind.TEXT:
        is_row = len(values) > 3 and not _SENTENCE.search(words)
        several = pairs > 1 or is_row or "..." in words or bool(_LETTER_PAIRS.match(words))
        terse = bool(shape.marker) or words.count(" ") <= 6
        shape = shape._replace(kind=kind, several=several, terse=terse)
    if is_prose or not 2 <= len(values) <= 12 or " not " in words:
        return shape
    wording = tuple(piece.strip().lower() for piece in pieces[::2])
    return shape._replace(wording=wording, values=values)


def _nearness(words: str, pieces: list[str], pairs: int, is_prose: bool, lexicon: Lexicon) -> Kind:
    """Return BROKEN, HALF, MENTION or TEXT. `pieces` are the words' wording and values in turn."""
    has_values = len(pieces) > 1
    if has_values and not pairs and _HALF_AN_ITEM.fullmatch(words):
        return Kind.HALF
    if has_values and prose.NUMBERS.fullmatch(words):
        return Kind.BROKEN
    if _LETTER_PAIRS.match(words) or (pairs and prose.CORRECTION.search(words)):
        return Kind.BROKEN
    if is_prose or words.endswith(":"):
        return Kind.MENTION if pairs and lexicon.disc_to_peg.search(words) else Kind.TEXT
    names_one_disc = has_values and not pairs and lexicon.disc_to_peg.search(words)
    if _BEGINS_AS_MOVE.match(words) and (pairs or names_one_disc):
        return Kind.BROKEN
    if pairs or names_one_disc or prose.COMMAND.match(words) or _JOINED_PEGS.match(words):
        return Kind.MENTION
    pegs = {
        value
        for before, value in zip(pieces[::2], pieces[1::2], strict=False)
        if lexicon.may_be_peg(value)
        and (len(value) > 1 or not value.islower() or lexicon.labels)
        and not _NOT_A_PEG.search(before[-12:])
    }
    numbers = sum(peg.isdecimal() for peg in pegs)
    return Kind.MENTION if numbers > 1 or len(pegs) - numbers > 1 else Kind.TEXT
