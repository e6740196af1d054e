"""The grammar of answers as they are really typed: moves, among prose, lists and tables."""

from __future__ import annotations

import re
from collections import namedtuple
from functools import cached_property

from .grammars import END, Grammar, Note, largest_number
from .spellings import (
    COMMENT,
    DECOR,
    PLAIN,
    STRING,
    Spellings,
    columns_of,
    fields_of,
    named,
    pattern,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Sequence
    from typing import Any

    from .grammars import Item, Reading, Spelled

# size: 2 or 3 numbers in a move, or 0 before the first. listing: no text since the last move.
# noted: text before the first move has been reported. form: of the last move on this line.
# table: a header's delimiter, its width, and the columns of disc, source and target.
_State = namedtuple("_State", "size listing noted form table", defaults=(0, False, False, "", None))

_FENCE = re.compile(r"[ \t]*+(?:```|~~~)[`~]*+ ?[\w+#-]*+[ \t,;]*+\n")
_BLANK = re.compile(rf"(?!#N/A|#[A-Z/0]{{3,6}}[!?][,;]){COMMENT}?\n")  # not a spreadsheet's error
_MARKER = pattern(
    r"(?:[-+](?!\d)|(?:step|move)~#?\d++~[.):-]|step~\d++~,?|\d++~[.):\]]"
    r"|\d++~[,;|-]?~(?=move|dis[ck]))~"
)
_COUNT = pattern(
    rf"[{DECOR},;|]*+(?:(?P<plain>[0-9]++)|(?P<grouped>\d{{1,3}}(?:,\d{{3}})++)"
    rf"|[-+]?\d[\d_]*+(?:\.\d++|,\d++(?=e))?(?:e[-+]?\d++)?)\.?[{DECOR},;|]*+{COMMENT}?\n"
)
_NUMBERS = pattern(rf"(?:[{DECOR},;|\[\]()]*+(?<!\d)-?\d[\d.]*+(?:e[-+]\d++)?){{2,}}+[^\w\n]*+\n")
_ELLIPSIS = pattern(r"(?:- )?(?:\.~\.~\.|…|⋮)")
_STACK = r"\s*+\[[\d\s,]*+\]\s*+,?"
_POSITION = re.compile(rf"\[(?=(?:{_STACK}){{0,8}}\s*+\[\s*+\])(?:{_STACK}){{3,9}}\s*+\]")
_CAPTION = pattern(
    r"(?:[-+]~)?(?:(?:the|initial|start|starting|final|end|goal|target)[ _])*"
    r"(?:pegs?|rods?|poles?|towers?|stacks?|state|position|configuration|initial|goal|task|format"
    r"|example|[a-d])(?: \w\b)?~(?:[:=]|is\b|are\b)"
)
_ANSWER = r"\b(?:moves|steps|solution|answer|sequence)"
_ANSWER_FOLLOWS = pattern(rf"{_ANSWER}~[:=]")
_CUE = pattern(rf"[:=?!…]|(?<![-=])>|\.\.\.|{_ANSWER} (?:is|are)\b|(?=[\[{{])")
_RUNS_ON = pattern(r"~(?::|,?~\w)")
_OBJECT = re.compile(rf'\{{(?:[^{{}}"\\]++|{STRING}|\{{[^{{}}]*+\}})*+')
_OBJECT_GOES_ON = re.compile(r'(?:"[^\n]*+|\{[^{}]*+)?\Z')
_WRAPPED = pattern(rf"{_ANSWER}~:\s*+(?=\[)")
_CALL = pattern(r"move\(\w+=[^()\n]*+\)")
_HEADER = pattern(r"source|src|from|start|origin|dis[ck]")
_HEADER_WORD = pattern(r"~(?:step|move|no\.?|#|dis[ck]|source|target|dest|destination|from|to)\w*~")
_HOLDS_A_NUMBER = re.compile(r"[^\[\]\d]*+\d")
_ROW = re.compile(r'(?:(?<![^,;\t|\n])"(?:[^"]++|"")*+(?:"|\Z)|[^\n])*+\n')
_LOOKAHEAD = re.compile(rf"(?:\s*+\S){{64}}|[^{END}]*+{END}")
_LONG_LINE = 4096  # No move but an object is as long as this.
_LONG_OBJECT = 1 << 19  # An object before the first move that is still open here is no move.


class _Undecided(Exception):
    """The answer depends on text that has not come yet."""


def _look_ahead(text: str, at: int) -> None:
    if not _LOOKAHEAD.match(text, at):
        raise _Undecided


class Lenient(Grammar):
    """Reads every named format, and whatever else plainly lists moves."""

    initial = _State()
    is_text = forgiving = True
    stop = "}"

    def __init__(self, labels: Sequence[str] | None) -> None:
        self.names = labels
        self._spellings = Spellings(labels)
        self.largest = largest_number(labels)

    @cached_property
    def _lead(self) -> re.Pattern[str]:
        """What may come before a move: punctuation, and brackets that are not its own."""
        own = rf"{self._spellings.in_brackets()}|[{DECOR}\w\n,;.\\]{{0,300}}+\Z"
        return pattern(rf"(?:[{DECOR},;|)\]}}!]|\.(?!~\.|\d)|[\[(](?!{own}))*+")

    def read(self, state: Any, text: str) -> Reading:
        return super().read(state, text if text.isascii() else text.translate(PLAIN))

    def item(self, state: _State, text: str, at: int) -> Item | None:
        try:
            return self._item(state, text, at)
        except _Undecided:
            return None

    def _item(self, state: _State, text: str, at: int) -> Item:
        if text[at] == END:
            return state, at + 1, None
        if not state.size and (item := self._preamble(state, text, at)):
            return item
        start, position = self._skip_lead(text, at)
        if not position:
            if blank := _FENCE.match(text, at) or _BLANK.match(text, start):
                return state._replace(form=""), blank.end(), None
            if state.table and not state.form and (item := self._row(state, text, at)):
                return item
            if found := self._move(state, text, at, start, prompted=False):
                form, end, move = found
                return _State(len(move.move), True, True, form, state.table), end, move
        return self._text(state, text, at, start)

    def _skip_lead(self, text: str, at: int) -> tuple[int, bool]:
        """Return where a move could start; or the end of a position such as [[3, 2], [1], []]."""
        start = self._lead.match(text, at).end()  # type: ignore[union-attr]
        if start == len(text):
            raise _Undecided
        if "[" in text[at:start]:
            _look_ahead(text, start)
            if position := _POSITION.match(text, text.index("[", at)):
                return position.end(), True
        return start, False

    def _preamble(self, state: _State, text: str, at: int) -> Item | None:
        """Read a count, or the header of a table."""
        if (count := _COUNT.match(text, at)) and not (count["grouped"] and self.names):
            if digits := count["plain"]:
                note = Note(digits, "count", lambda made: digits.lstrip("0") == f"{made or ''}")
                return state, count.end(), note
            return state, count.end(), Note(count[0].strip(), "wrong-count")
        end = text.find("\n", at, at + _LONG_LINE)
        if end < 0 or not _HEADER.search(text, at, end) or re.search(r"[=\[{]|\w\(", text[at:end]):
            return None
        for delimiter in ",;\t| ":
            names = _cells(text[at:end], delimiter)
            found = named(names)
            is_prose = delimiter == " " and not all(map(_HEADER_WORD.fullmatch, names))
            # "from 1, to 3" is a move.
            if is_prose or len(found) < 2 or re.search(r"\d", "".join(names[i] for _, i in found)):
                continue
            if columns := columns_of(names):
                return state._replace(table=(delimiter, len(names), columns)), end + 1, None
            # Its rows would be misread as moves that name no disc.
            return state, end + 1, Note(text[at:end], "header")
        return None

    def _row(self, state: _State, text: str, at: int) -> Item | None:
        if not (row := _ROW.match(text, at)):
            if text.endswith(END):
                return None
            raise _Undecided
        delimiter, width, columns = state.table
        cells = _cells(row[0][:-1], delimiter)
        surplus = " ".join(cells[width:]).strip(DECOR + ".")
        if len(cells) <= max(columns) or (surplus and not surplus.startswith(("#", "//"))):
            return None
        move = self._spellings.in_cells(row[0], [cells[i] for i in columns])
        return move and (_State(len(columns), True, True, "", state.table), row.end(), move)

    def _move(
        self, state: _State, text: str, at: int, start: int, prompted: bool
    ) -> tuple[str, int, Spelled] | None:
        """Return the form, the end and the move that starts after the lead `text[at:start]`."""
        lead = text[at:start]
        for begin in _after_markers(text, start):
            for form, end, move in self._candidates(state, text, begin):
                closed = form in ("brackets", "fields")
                if not (closed and state.listing) and text.find("\n", end, end + _LONG_LINE) < 0:
                    _look_ahead(text, end)
                if not _fits(state, form, move, lead, prompted):
                    continue
                sure = (closed and not prompted) or (form == "sentence" and state.listing)
                if sure or not self._runs_on(text, end):
                    return form, end, move
        return None

    def _candidates(self, state: _State, text: str, at: int) -> Iterable[tuple[str, int, Spelled]]:
        if at == len(text):
            raise _Undecided
        if text[at] == "{":
            end = _object_end(state, text, at)
        elif call := _CALL.match(text, at):
            end = call.end()
        else:
            return self._spellings.at(text, at)
        move = self._spellings.in_fields(text[at:end])
        return [("fields", end, move)] if move else []

    def _runs_on(self, text: str, end: int) -> bool:
        """Return whether what looks like a move is only the start of a sentence."""
        if not _RUNS_ON.match(text, end):
            return False
        start = self._lead.match(text, end).end()  # type: ignore[union-attr]
        return not (
            _MARKER.match(text, start)
            or _CALL.match(text, start)
            or any(self._spellings.at(text, start))
        )

    def _text(self, state: _State, text: str, at: int, start: int) -> Item:
        """Pass over text that is no move, to the end of its line or to a move within it."""
        end = text.find("\n", start) + 1
        if state.listing and not end and len(text) - start < _LONG_LINE:
            raise _Undecided
        if not end or text[start] in "[(":
            _look_ahead(text, start)  # A bracket may yet close, on a later line.
        shown = text[at : min(end or len(text), start + 64)].strip(DECOR + "\n,")
        if state.listing:
            return state._replace(listing=False), at, Note(shown, "text")
        if text[start] == "{" and (wrapped := _wrapped(text, start)):
            return state, wrapped, None
        resume, skipped = self._search(state, text, at, start, end)
        if not state.size and (skipped or (resume == end and _broken_row(state, text, at, end))):
            return state._replace(noted=True), resume, Note(shown, "not-a-move")
        if state.noted or resume != end:
            return state._replace(form=""), resume, None
        return state._replace(noted=True), resume, Note(shown, "text")

    def _search(self, state: _State, text: str, at: int, start: int, end: int) -> tuple[int, bool]:
        """Return where a prompt or a list leads to a move, or else the end of the line.

        Also return whether a move was lost before that: to "...", or because it is broken.
        """
        stop = end or len(text)
        lost = bool(_ELLIPSIS.match(text, start)) or _broken_object(state, text, start)
        faulty = _broken_list(text, at, start)
        at = first = start
        if _CAPTION.match(text, at):
            answer = _ANSWER_FOLLOWS.search(text, at, stop)
            at = answer.end() - 1 if answer else stop
        while at < stop and (cue := _CUE.search(text, at, stop)):
            lead = cue.end()
            start, position = self._skip_lead(text, lead)
            if position:
                if start > stop:  # It ends on a later line.
                    end = text.find("\n", start) + 1
                    stop = end or len(text)
            elif text[start] == "{" and (wrapped := _wrapped(text, start)):
                return wrapped, lost
            elif start > first and self._move(state._replace(form=""), text, lead, start, True):
                return lead, lost or faulty
            else:
                lost |= "[" in text[lead:start] and bool(_ELLIPSIS.match(text, start))
                lost |= _broken_object(state, text, start)
                faulty |= _broken_list(text, lead, start)
            at = max(start, cue.start() + 1)
        if not end:
            raise _Undecided
        return end, lost


def _after_markers(text: str, at: int) -> Iterable[int]:
    """Yield where a move may start: here, or after a list marker, or after two."""
    yield at
    if marker := _MARKER.match(text, at):
        yield marker.end()
        if marker := _MARKER.match(text, marker.end()):
            yield marker.end()


def _fits(state: _State, form: str, move: Spelled, lead: str, prompted: bool) -> bool:
    """Return whether a move, so spelled, can be the next in this answer."""
    size = len(move.move)
    if state.size not in (0, size):
        return False  # It is cut off, or is some other row of numbers.
    if state.form not in ("", form) and "," not in lead and ";" not in lead:
        return False  # It explains the move before it.
    if state.table and form in ("bare", "brackets"):
        _, width, columns = state.table
        return bool(columns == tuple(range(width)) and width == size)
    if form == "bare" and "," in move.text and lead.rstrip(" ").endswith(("[", "(")):
        return False  # Its bracket never closes.
    return not (form == "bare" and prompted and re.search(r"\d{3}|:|-", move.text))


def _object_end(state: _State, text: str, at: int) -> int:
    """Return the end of the object that opens here, or `at` if it cannot be a move."""
    limit = len(text) if state.listing else at + _LONG_OBJECT
    body = _OBJECT.match(text, at, limit).end()  # type: ignore[union-attr]
    if not state.listing and _WRAPPED.search(text, at, body):
        return at
    if text[body : body + 1] == "}":
        return body + 1
    if len(text) <= limit and not text.endswith(END) and _OBJECT_GOES_ON.match(text, body):
        raise _Undecided
    return at


def _wrapped(text: str, at: int) -> int | None:
    """Return where the list starts, if the object that opens here is {..., "moves": [...]}."""
    body = _OBJECT.match(text, at, at + _LONG_OBJECT).end()  # type: ignore[union-attr]
    key = _WRAPPED.search(text, at, body)
    return key and key.end()


def _broken_row(state: _State, text: str, at: int, end: int) -> bool:
    """Return whether a line that is no move is a row of numbers, or a row of the table."""
    if state.table and state.table[0] != " " and re.search(r"\d", text[at:end]):
        return bool(len(_cells(text[at:end], state.table[0])) >= state.table[1])
    return bool(_NUMBERS.match(text, at)) and not _POSITION.search(text, at, end)


def _broken_list(text: str, at: int, start: int) -> bool:
    """Return whether a list of lists opens here, with numbers that are no move."""
    return text.count("[", at, start) > 1 and bool(_HOLDS_A_NUMBER.match(text, start, start + 64))


def _broken_object(state: _State, text: str, at: int) -> bool:
    """Return whether an object that is no move has the keys of one, and a number or a letter."""
    fields = fields_of(text[at : _object_end(state, text, at)]) if text[at] == "{" else []
    found = named(key for key, _ in fields)
    return len(found) > 1 and any(re.fullmatch(r'"?\w"?\s*', fields[i][1]) for _, i in found)


def _cells(row: str, delimiter: str) -> list[str]:
    """Split a row. The csv module would refuse a long cell, by a limit that is global."""
    if delimiter == " ":
        return row.split()
    rest = f"[^{delimiter}]*+"
    return re.findall(f'( *+"(?:[^"]++|"")*+"{rest}|{rest})[{delimiter}]', row + delimiter)
