"""Rules 3 and 4: what a line is. Whatever is not known to be a move, or harmless, is text."""

import re
from functools import lru_cache
from itertools import takewhile

from ..limits import LONGEST_MOVE
from . import classify_cache, prose
from .cells import move_in_object, move_in_row
from .headers import header_in
from .kinds import Count, Header, MoveRecord, Record, Sign, Text
from .lexicon import Lexicon
from .moves import after_markers, spelled_move
from .outlines import begins_a_move
from .patterns import compiled
from .plain import bare, unstyled
from .positions import start_of_position

# Each group is named after its `Sign`. \x7e is a tilde, which `compiled` would replace.
_SIGN = compiled(
    r"""
    \s*+
    (?: (?P<BLANK> (?: [-=_*]{3,}+ )? )                                 # nothing, or ---
      | (?P<FENCE> (?: ``` | \x7e{3} ) [`\x7e]*+ [ ]? [\w+\#-]*+ )      # ```python
      | (?P<INERT> (?> [^\w.\x00-\x08\x0e-\x1f\ufffd]                   # punctuation, as in |-|-|,
                     | \. (?! ~\.~\. ) )++                              # but no ellipsis
                 | (?: 0 | start | initial ) (?> [ ]++ -++ ){2,}+ )     # a row for the start
    ) \s*+
    """
)
_FOOTER = compiled(r"\#[ ]move[ ]for[ ]\d++[ ]discs[ ]:[ ] (?P<digits> \d++ )")
_NUMBER_ALONE = compiled(r"[ ,;|]*+ (?P<digits> \d++ ) \.? [ ,;|]*+")
_THOUSANDS = compiled(r"<thousands> \.?")
_KOREAN_TITLE = re.compile(r"원반이 [0-9]+개 있을 때 하노이 탑의 결과")
_COMMENT = compiled(r"\s*+ (?: \# (?!\S) | // )")
_COMMENT_AT_END = compiled(r"[ \t] (?: \# \s | // )")
_INTRODUCTION = compiled(
    r"""
      \W*+ (?: please[ ] )? (?: enter | input | how[ ]many ) \b [^:?>]*+ [:?>]++    # a prompt
    | .{0,200}?
      (?: \b (?: answer | solution | moves ) \W{0,3}? (?: : | [ ] (?:is|are) \b )   # The moves are
        | moves ~= (?= ~[\[(] )                                                     # moves = (
        | ": (?= ~" ) )                                                             # "reply": "
    """
)
# What may stand between moves that share a line, in the order in which they are tried.
_SEPARATORS = (
    r"(?<= [\])}] ) [ ,;]++ (?= [\[({.] )",  # (1, 2), (1, 3)
    r"[.,;]? (?<!step) (?<![ ]) [ ]++ (?= (?:step~)? [0-9]++ [.):] [ ] )",  # 1. A->B 2. A->C
    r"[,;.|] [ ] | ; | [ ] (?! <word_label> ) (?= (?: and | then ) [ ] )",  # A to B, A to C
    r"(?<! [→> ] ) [ ]++ (?! [-=→] )",  # A->B A->C
    r",",  # A->B,A->C
)
_LONGEST_PART = 400  # characters in a move that shares its line, or that shares a wording
_VALUES_IN_A_WORDING = range(2, 13)
_CHANGES_MEANING = compiled(
    r"""
      \b (?: not | never | cannot | cant | dont ) \b        # Do not move 1 to 3
    | \b <disc_noun>s \b                                    # Move 2 discs from A to B
    | (?<![\w-]) -[0-9]                                     # -1,1,2
    | <disc_noun> ~ (?: one | <number_word> ) \b            # Move disc two from A to B
    | <repetition>                                          # A to B (3 times)
    """
)


def records_in(line: str, lexicon: Lexicon, header: Header | None) -> tuple[Record, ...]:
    """Return the records on a line: usually one, but moves may share it or have an introduction.

    `header` is that of the table that the line is in. The result depends on the arguments alone.
    """
    position = start_of_position(line, lexicon.pegs) if len(line) < LONGEST_MOVE else None
    if position == 0:
        return (Sign.INERT,)
    if position is not None:  # "A -> B: [[2], [1], []]"
        records = records_in(line[:position], lexicon, header)
        if type(records[-1]) is MoveRecord:
            return records
    return _classify(line, lexicon, header)


@classify_cache.cached
def _classify(line: str, lexicon: Lexicon, header: Header | None) -> tuple[Record, ...]:
    text = unstyled(line)
    words = bare(text)
    if record := _structure(text, words, lexicon):
        if isinstance(record, Header) and lexicon.labels:
            return (_header_or_labels(record, text, lexicon, header),)
        return (record,)
    if _COMMENT.match(text):
        if prose.is_heading(words):  # "# Final answer" is a Markdown heading.
            return (_text(text, words, lexicon),)
        return (Sign.INERT,)
    if header and header.delimiter in text:
        # No spelling is tried, or the damaged row "1,3" of a table would pass as a move.
        return (move_in_row(text, header, lexicon) or Text(words, could_be_move=True),)
    # In '"moves": "A to C', the key would pass as a verb.
    moves = () if prose.starts_with_moves_key(text) else _moves(text, words, lexicon)
    moves = moves or _introduced_moves(text, lexicon)
    return moves or (_text(text, words, lexicon),)


def _structure(text: str, words: str, lexicon: Lexicon) -> Sign | Count | Header | None:
    """Return the record of a line that is blank, a fence, punctuation, a count or a header."""
    if sign := _SIGN.fullmatch(text):
        return Sign[str(sign.lastgroup)]
    if footer := _FOOTER.fullmatch(words):
        return Count(footer["digits"], is_footer=True)
    if number := _NUMBER_ALONE.fullmatch(words):
        return Count(number["digits"])
    if _is_number_with_separators(words, lexicon):
        return Count(words.replace(",", "").rstrip("."))
    if _KOREAN_TITLE.search(words):
        return Header()
    return header_in(text)


def _is_number_with_separators(words: str, lexicon: Lexicon) -> bool:
    """Return whether some words are a number such as "1,023". On 200 pegs, "1,123" is a move."""
    if not _THOUSANDS.fullmatch(words):
        return False
    target = words.rstrip(".")[-3:]
    return target.startswith("0") or not lexicon.may_be_peg(target)


def _header_or_labels(line: Header, text: str, lexicon: Lexicon, table: Header | None) -> Record:
    """Return the record of a line that reads as a header, although its names may be labels.

    With the labels "source" and "target", the line "source,target" could be a move. It is one
    if it has a number, or is in a table that has another header. Otherwise it is ambiguous.
    """
    words = bare(text)
    move = move_in_row(text, table, lexicon) if table else spelled_move(words, lexicon)
    if move is None or not all(map(lexicon.may_be_peg, (move.source, move.target))):
        return line
    if (table and table != line) or move.disc or move.step is not None:
        return move
    return Text(words, could_be_move=True)


def _moves(text: str, words: str, lexicon: Lexicon) -> tuple[Record, ...]:
    """Return the moves that fill a line, or () if it holds anything else."""
    if move := move_in_object(text, lexicon):
        return (move,)
    if moves := _several_moves(text, words, lexicon):
        return moves
    if move := spelled_move(words, lexicon):
        return (move,)
    return ()


def _several_moves(text: str, words: str, lexicon: Lexicon) -> tuple[Record, ...]:
    """Split a line into two or more moves. One more part may follow them, as it may be cut off."""
    if len(lexicon.value.findall(words)) in (2, 3):
        return ()  # Two or three values are at most one move. "AB, AC" has none, and goes on.
    text = _COMMENT_AT_END.split(text, maxsplit=1)[0]
    for separator in _SEPARATORS:
        parts = lexicon.compiled(separator).split(text.strip())
        if len(parts) < 2 or max(map(len, parts)) >= _LONGEST_PART:
            continue
        records = (_part(part, lexicon) for part in parts)
        moves = tuple(takewhile(lambda record: type(record) is MoveRecord, records))
        if len(moves) == len(parts):
            return moves
        if len(moves) == len(parts) - 1 >= 2:
            return *moves, _part(parts[-1], lexicon)
    return ()


def move_and_half(line: str, lexicon: Lexicon) -> tuple[Record, ...]:
    """Split the last line of a text that was cut off in that line's second move: "(1, 2), (1"."""
    return _move_and_half(line, lexicon) if len(line) < _LONGEST_PART else ()


@lru_cache(maxsize=256)
def _move_and_half(line: str, lexicon: Lexicon) -> tuple[Record, ...]:
    for separator in _SEPARATORS:
        parts = lexicon.compiled(separator).split(unstyled(line).strip())
        if len(parts) != 2:
            continue
        move = _part(parts[0], lexicon)
        if type(move) is MoveRecord and begins_a_move(parts[1], [parts[0]], lexicon):
            return move, _part(parts[1], lexicon)
    return ()


def _part(text: str, lexicon: Lexicon) -> Record:
    """Return the record of one part of a line that several moves share."""
    (record,) = _classify_part(text, lexicon, None)
    return record._replace(own_text=text) if type(record) is MoveRecord else record


@classify_cache.cached
def _classify_part(text: str, lexicon: Lexicon, header: Header | None) -> tuple[Record, ...]:
    return (spelled_move(bare(text), lexicon) or Text(text, could_be_move=True),)


def _introduced_moves(text: str, lexicon: Lexicon) -> tuple[Record, ...]:
    """Split "Final answer: A->B, A->C" into its text and its moves, or return ()."""
    found = _INTRODUCTION.match(text)
    if found is None:
        return ()
    rest = text[found.end() :]
    words = bare(rest)
    moves = _moves(rest, words, lexicon)
    if not moves or _is_number_with_separators(words, lexicon):
        return ()
    first, *others = moves
    assert type(first) is MoveRecord
    own_text = rest.lstrip(' "') if found[0].endswith('":') else rest
    first = first._replace(own_text=first.own_text or own_text)
    introduction = _text(found[0], bare(found[0]), lexicon)
    return introduction._replace(could_be_move=False), first, *others


def _text(text: str, words: str, lexicon: Lexicon) -> Text:
    start = after_markers(words, lexicon)
    body = words[start.at :]
    fragments, values = _split_at_values(body, lexicon)
    return Text(
        words=words,
        could_be_move=prose.could_be_move(body or words, lexicon),
        mark=prose.mark_of(text, words),
        step=start.step,
        fragments=fragments,
        values=values,
    )


def _split_at_values(words: str, lexicon: Lexicon) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """Return the fragments and the values of some words. Both are empty if they are no move."""
    if len(words) >= _LONGEST_PART:
        return (), ()
    parts = lexicon.value.split(words)  # text, value, text, value, ..., text
    values = tuple(parts[1::2])
    if len(values) not in _VALUES_IN_A_WORDING:
        return (), ()
    if _CHANGES_MEANING.search(lexicon.without_labels(words)):
        return (), ()
    parts[-1] = parts[-1].rstrip(".,; ")  # The last line of a list may end in another way.
    return tuple(part.strip().lower() for part in parts[::2]), values
