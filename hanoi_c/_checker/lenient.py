"""The grammar of answers as they are really typed: moves, among prose, lists and tables."""

from __future__ import annotations

import re
from collections import namedtuple
from functools import cached_property

from . import objects, tables
from .grammars import END, Grammar, Note, UndecidedError, largest_number
from .objects import ANSWER
from .spellings import COMMENT, DECOR, PLAIN, Spellings, columns_of, pattern

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Sequence
    from typing import Any

    from .grammars import Item, Reading, Spelled

# size: 2 or 3 numbers in a move, or 0 before the first. listing: no text since the last move.
# noted: text before the first move has been reported. form: of the last move on this line.
# table: the one that a header has begun.
_State = namedtuple("_State", "size listing noted form table", defaults=(0, False, False, "", None))

_FENCE = re.compile(r"[ \t]*+(?:```|~~~)[`~]*+ ?[\w+#-]*+[ \t,;]*+\n")
_BLANK = re.compile(rf"(?!#N/A|#[A-Z/0]{{3,6}}[!?][,;]){COMMENT}?\n")  # not a spreadsheet's error
_MARKER = pattern(
    r"(?:[-+](?!\d)|(?:step|move)~#?\d++~[.):-]|step~\d++~,?|\d++~[.):\]]"
    r"|\d++~[,;|-]?~(?=move|dis[ck])|\d++~\|(?=~\w+~(?:-+>|→)))~"
)
_COUNT = pattern(
    rf"[{DECOR},;|]*+(?:(?P<plain>[0-9]++)|(?P<grouped>\d{{1,3}}(?:,\d{{3}})++)"
    rf"|[-+]?\d[\d_]*+(?:\.\d++|,\d++(?=e))?(?:e[-+]?\d++)?)\.?[{DECOR},;|]*+{COMMENT}?\n"
)
_NUMBERS = pattern(rf"(?:[{DECOR},;|\[\]()]*+(?<!\d)-?\d[\d.]*+(?:e[-+]\d++)?){{2,}}+[^\w\n]*+\n")
_ELLIPSIS = pattern(r"(?:- )?(?:\.~\.~\.|…|⋮)")
_STACK = r"\s*+\[[\d\s,]*+\]\s*+,?"
_POSITION = re.compile(rf"\[(?=(?:{_STACK}){{0,8}}\s*+\[\s*+\])(?:{_STACK}){{3,9}}\s*+\]")
# A line that describes the puzzle, up to where it may go on to the answer.
_CAPTION = pattern(
    r"(?:[-+]~)?(?:(?:the|initial|start|starting|final|end|goal|target)[ _])*"
    r"(?:(?:(?:peg|rod|pole|tower|stack|state|position|configuration|goal|task|problem|puzzle"
    r"|format|example)s?\b)|(?:initial|start|final|[a-d])~[:=]|dis[ck]s~:~(?:\[|\d+,))"
)
_TRIPLE = r"\[ ?\d+, ?\d+, ?\d+ ?\]"
_AFTER_CAPTION = pattern(
    rf"{ANSWER}~(?=[:=])|\b(?:enter|input|how many)\b|(?=\[(?:\n| ?{_TRIPLE}, ?{_TRIPLE}))"
)
_CUE = pattern(rf"[:=?!…]|(?<![-=])>|\.\.\.|{ANSWER} (?:is|are)\b|(?=[\[{{])")
_PROMPT = pattern(r"(?:please )?(?:enter|input|how many)\b")
_CUE_IN_PROMPT = pattern(rf"{_CUE.pattern}| (?=(?:move )?dis[ck] ?\d|move from)")
_EARLIER_ITEM = re.compile(r"[\[(]([^\[\]()]*+)[\])] *+, *+\Z")
_RUNS_ON = pattern(r"~(?::|,?~\w)")
_CALL = pattern(r"move\(\w+=[^()\n]*+\)")
_LOOKAHEAD = re.compile(rf"(?:\s*+\S){{64}}|[^{END}]*+{END}")
_LONG_LINE = 4096  # No move but an object is as long as this.


def _look_ahead(text: str, at: int) -> None:
    if not _LOOKAHEAD.match(text, at):
        raise UndecidedError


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
        state, finds, left = super().read(state, text if text.isascii() else text.translate(PLAIN))
        return state, finds, objects.without_steps(left) if "{" in left[:64] else left

    def item(self, state: _State, text: str, at: int) -> Item | None:
        try:
            return self._item(state, text, at)
        except UndecidedError:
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
            raise UndecidedError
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
        table = tables.header(text[at:end]) if end >= 0 else None
        if table is None or (self.names and any(self._spellings.at(text, at))):
            return None  # With pegs named source and target, that line is a move.
        if table.columns is None:  # Its rows would be misread as moves that name no disc.
            return state, end + 1, Note(text[at:end], "header")
        return state._replace(table=table), end + 1, None

    def _row(self, state: _State, text: str, at: int) -> Item | None:
        if not (row := tables.ROW.match(text, at)):
            if text.endswith(END):
                return None
            raise UndecidedError
        table = state.table if state.size else state.table.aligned_with(row[0])
        cells = table.move_in(row[0][:-1])
        move = self._spellings.in_cells(row[0], cells) if cells else None
        return move and (_State(len(move.move), True, True, "", table), row.end(), move)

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
            raise UndecidedError
        if text[at] == "{":
            end = objects.end_of(text, at, state.listing)
        elif call := _CALL.match(text, at):
            end = call.end()
        else:
            return self._spellings.at(text, at)
        move = self._spellings.in_fields(text[at:end], objects.fields(text[at:end]))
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
            raise UndecidedError
        if not end or text[start] in "[(":
            _look_ahead(text, start)  # A bracket may yet close, on a later line.
        shown = text[at : min(end or len(text), start + 64)].strip(DECOR + "\n,")
        if state.listing:
            return state._replace(listing=False), at, Note(shown, "text")
        if wrapped := objects.wrapped_list(text, start):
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
        stop, first = end or len(text), start
        lost = bool(_ELLIPSIS.match(text, start)) or objects.is_broken_move(text, start)
        cues, line, at = _CUE_IN_PROMPT if _PROMPT.match(text, start) else _CUE, at, start
        if _CAPTION.match(text, at):
            resumed = _AFTER_CAPTION.search(text, at, stop)
            at = resumed.end() if resumed else stop
        while at < stop and (cue := cues.search(text, at, stop)):
            lead = cue.end()
            start, position = self._skip_lead(text, lead)
            if position:
                if start > stop:  # It ends on a later line.
                    end = text.find("\n", start) + 1
                    stop = end or len(text)
            elif wrapped := objects.wrapped_list(text, start):
                return wrapped, lost
            elif start > first and self._leads_to_move(state, text, lead, start):
                return lead, lost or _follows_broken_item(text[max(line, start - 64) : start])
            else:
                lost |= "[" in text[lead:start] and bool(_ELLIPSIS.match(text, start))
                lost |= objects.is_broken_move(text, start)
            at = max(start, cue.start() + 1)
        if not end:
            raise UndecidedError
        return end, lost

    def _leads_to_move(self, state: _State, text: str, lead: int, start: int) -> bool:
        if text[start] in "[(":
            _look_ahead(text, start)
        found = self._move(state._replace(form=""), text, lead, start, prompted=True)
        if found and state.size and found[0] in ("bare", "brackets"):
            # After the moves, "on C: [3, 2, 1]" tells how they ended.
            return not text[max(start - 4, 0) : start].rstrip(DECOR).endswith(":")
        return bool(found)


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
        return bool(state.table.columns == tuple(range(size)) and state.table.width == size)
    if form == "bare" and "," in move.text and lead.rstrip(" ").endswith(("[", "(")):
        return False  # Its bracket never closes.
    return not (form == "bare" and prompted and re.search(r"\d{3}|:|-", move.text))


def _broken_row(state: _State, text: str, at: int, end: int) -> bool:
    """Return whether a line that is no move is a row of numbers, or a row of the table."""
    if state.table and state.table.has_row(text[at:end]):
        return True
    return bool(_NUMBERS.match(text, at)) and not _POSITION.search(text, at, end)


def _follows_broken_item(before: str) -> bool:
    """Return whether a move comes after an item of its list, other than the usual header."""
    item = _EARLIER_ITEM.search(before)
    if item is None or not item[1].strip():
        return False
    columns = columns_of(item[1].split(","))
    return columns is None or columns != tuple(range(len(columns)))
