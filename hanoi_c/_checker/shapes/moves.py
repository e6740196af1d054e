"""The shape of a move in one of the known spellings, with its list marker and its remark."""

import re
from typing import NamedTuple

from . import prose
from .lexicon import Lexicon
from .notation import compiled
from .shape import Kind, Shape
from .spellings import LEAD_IN, MARKER

_LEAD_IN = compiled(LEAD_IN)
_MARKER = compiled(MARKER)
_RESTATED = compiled(r"~ [:=→(-] ~")


class Lead(NamedTuple):
    """What stands before a move or some text, and where that ends."""

    end: int
    marker: str = ""
    number: int | None = None


def leads_of(words: str) -> list[Lead]:
    """List where a move may start: at once, or after a list marker, or after two."""
    leads = [Lead(_end_of(_LEAD_IN, words, 0))]
    while len(leads) < 3 and (marker := _MARKER.match(words, leads[-1].end)):
        end = _end_of(_LEAD_IN, words, marker.end())
        if len(leads) == 1:
            style = re.sub("[0-9 ]", "", marker[0].lower()) or " "
            leads.append(Lead(end, style, int(marker[marker.lastindex or 0])))
        else:
            leads.append(leads[-1]._replace(end=end))
    return leads


def _end_of(pattern: re.Pattern[str], text: str, at: int) -> int:
    match = pattern.match(text, at)
    return match.end() if match else at


def bullet_of(text: str) -> str:
    """Return a line's bullet with its indentation, or ""."""
    rest = text.lstrip()
    return text[: len(text) - len(rest) + 1] if rest[:2] in ("- ", "* ", "+ ") else ""


def _starts(words: str) -> list[Lead]:
    leads = leads_of(words)
    if words.startswith(("[", "(")) and words[1:].lstrip()[:1] not in "[(":
        leads.append(Lead(_end_of(_LEAD_IN, words, 1)))  # [A → B, A → C]
    return leads


def begins_with_move(words: str, lexicon: Lexicon) -> bool:
    """Return whether some words start with a known spelling, whatever follows it."""
    patterns = [pattern for _, pattern in lexicon.spellings]
    return any(pattern.match(words, lead.end) for lead in _starts(words) for pattern in patterns)


def spelled(words: str, lexicon: Lexicon) -> Shape | None:
    """Return the move that some words are, in one of the known spellings."""
    for lead in _starts(words):
        for spelling, pattern in lexicon.spellings:
            if (match := pattern.fullmatch(words, lead.end)) and (
                move := _move(spelling, match.groupdict(""), lead, lexicon)
            ):
                if spelling == "row" and words.startswith(("[", "(")) and not lead.marker:
                    return None  # Its bracket never closes.
                return move
    return None


def _move(spelling: str, parts: dict[str, str], lead: Lead, lexicon: Lexicon) -> Shape | None:
    """Return the move in the groups of a match, unless they do not go together."""
    source, target, remark = parts["source"], parts["target"], parts["remark"]
    disc = parts.get("disc") or parts.get("number_last", "")
    disc_last = parts.get("disc_last") or parts.get("disc_first", "")
    size = (
        parts.get("size") or parts.get("size_last") or ("" if disc else parts.get("size_after", ""))
    )
    if source.isdecimal() != target.isdecimal() and not lexicon.labels:
        return None
    if spelling == "dash" and source.isdecimal() and not lexicon.may_be_peg(source):
        return None  # 8 - 1
    called_disc = bool(parts.get("noun") or parts.get("size"))
    if disc and disc_last and disc != disc_last:
        if called_disc or lead.marker:
            return None
        lead = Lead(lead.end, " ", int(disc))  # 5: A → C (disc 1)
    if lead.number is None and (counter := re.search("#[^0-9]*([0-9]{1,99})", remark)):
        lead = lead._replace(number=int(counter[1]))  # 1 3  # move 17
    is_bare_number = not (called_disc or disc_last or lead.marker or spelling == "brackets")
    if spelling == "row":
        spelling = "row of three" if disc else "row of two"
    elif spelling == "words" and not (called_disc or parts["verb"]):
        spelling = "arrow"
    move = Shape(
        Kind.MOVE,
        marker=lead.marker,
        number=lead.number,
        spelling=spelling,
        disc=disc_last or disc,
        source=source,
        target=target,
        size=size.lower(),
        may_be_step=bool(disc) and is_bare_number,
        heading=remark.strip() == ":" or (spelling == "words" and remark == "..."),
    )
    if not move.heading and hides_move(remark, lexicon) and not _restates(remark, move, lexicon):
        return move._replace(several=True)
    return move


def hides_move(remark: str, lexicon: Lexicon) -> bool:
    """Return whether the remark after a move could be another move, or stands for some."""
    remark = re.split(r"#|//", remark, maxsplit=1)[0] if len(remark) > 2 else ""
    if not remark:
        return False
    remark = prose.POSITIONS.sub(" ", remark)
    if "..." in remark or prose.REPETITION.search(remark) or lexicon.two_pegs.search(remark):
        return True
    words = remark[_end_of(_LEAD_IN, remark.replace(".", " ", 1), 0) :].lstrip("( ")
    if prose.NUMBERS.fullmatch(words) or prose.COMMAND.match(words):
        return True
    if lexicon.disc_to_peg.search(remark) or lexicon.on_to_peg.search(remark):
        return True
    return len(words) < 20 and spelled(words.rstrip(") "), lexicon) is not None


def _restates(remark: str, move: Shape, lexicon: Lexicon) -> bool:
    """Return whether a remark is the same move again, as in `Disc 1: 1 to 3: [1, 1, 3]`."""
    link = _RESTATED.match(remark)
    if link is None or len(remark) > 80 or ("(" in link[0] and move.spelling != "words"):
        return False
    again = spelled(remark[link.end() :].removesuffix(")" if "(" in link[0] else ""), lexicon)
    if not again or again.several or again.spelling == move.spelling:
        return False
    same_disc = again.disc in ("", move.disc) and again.size in ("", move.size)
    return same_disc and (again.source, again.target) == (move.source, move.target)
