"""The ways in which people and programs spell one move."""

from __future__ import annotations

import re
from functools import cached_property, lru_cache

from .._text.labels import LETTERS
from .grammars import Spelled

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator, Sequence

# One character for one, so that offsets hold; the patterns then need only small classes.
PLAIN = str.maketrans(
    "\xa0\u2002\u2003\u2007\u2009\u200b\u202f\u3000\ufeff“”‘’–—−•·⟶⇒➔➜➡，；：",
    "         \"\"''-----→→→→→,;:",
)
DECOR = "\t\v\f \"'`*$"  # spaces, quotes, and what Markdown and LaTeX wrap words in
GAP = f"[{DECOR}]*+"
COMMENT = r"(?:(?:#|//)[^\n]*+)"


_NUMBER = r"\d{1,99}+"
_DISC = "(?:dis[ck]|ring)"
_PEG = "(?:peg|rod|pole|tower|stack|post)"
_ARROW = r"(?:(?:-+|=+)?>|→|\\(?:to|rightarrow))"
_ROLES = (
    re.compile(f"{_DISC}(?:id|no|num|number|size|moved)?|moved?{_DISC}"),
    re.compile(f"{_PEG}?(?:source|src|from|start|origin){_PEG}?(?:id|index)?"),
    re.compile(f"{_PEG}?(?:target|tgt|to|dest|destination|dst|end){_PEG}?(?:id|index)?"),
)
_EXPONENT = re.compile(
    r"\b[0-9](?:\.[0-9]{1,20})?[eE]\+[0-9]{2}\b"
)  # as spreadsheets write numbers
_LETTERS = {letter.lower(): peg for peg, letter in enumerate(LETTERS, 1)}


def pattern(source: str) -> re.Pattern[str]:
    """Compile a pattern in which `~` stands for any gap, and letter case is free."""
    return re.compile(source.replace("~", GAP), re.IGNORECASE)


_OPENS = pattern(r"(?:move~)?[\[(]")


@lru_cache(maxsize=256)
def _role(name: str) -> int | None:
    """Return 0, 1 or 2 if a column or key names the disc, the source or the target."""
    letters = "".join(filter(str.isalpha, name.lower()))
    return next((i for i, role in enumerate(_ROLES) if role.fullmatch(letters)), None)


def named(names: Iterable[str]) -> list[tuple[int, int]]:
    """Return the role and the index of each name that has a role, in the order of the roles."""
    roles = (_role(name) if len(name) < 60 else None for name in names)
    return sorted((role, i) for i, role in enumerate(roles) if role is not None)


def columns_of(names: Iterable[str]) -> tuple[int, ...] | None:
    """Return where the disc (if named), the source and the target are among these names."""
    found = named(names)
    complete = [role for role, _ in found] in ([0, 1, 2], [1, 2])
    return tuple(i for _, i in found) if complete else None


class Spellings:
    """The patterns for one set of labels. Each is compiled when it is first needed."""

    def __init__(self, labels: Sequence[str] | None) -> None:
        self._labels: dict[str, int] = {}
        self._cell = f"(?:{_NUMBER}|[a-z])"
        if labels:
            import json

            for spell in str.lower, lambda label: json.dumps(label)[1:-1], str:  # The last wins.
                self._labels |= {spell(label): peg for peg, label in enumerate(labels, 1)}
            longest_first = sorted(self._labels, key=len, reverse=True)
            self._cell = f"(?:{'|'.join(map(re.escape, longest_first))}|{self._cell})"

    def in_brackets(self, disc: str = "?:", source: str = "?:", target: str = "?:") -> str:
        """Return the pattern of what follows the opening bracket of `[1, 1, 3]` or `(A C)`."""
        gap, zero = rf"[{DECOR}\n]*+", r"(?:\.0+)?"
        between = rf"{zero}(?![\w]){gap}(?:[,;]{gap})?"
        return (
            f"{gap}(?:({disc}{_NUMBER}){between})?({source}{self._cell}){between}"
            rf"({target}{self._cell}){between}[\])]"
        )

    @cached_property
    def _bracketed(self) -> re.Pattern[str]:
        return pattern(_OPENS.pattern + self.in_brackets("?P<disc>", "?P<source>", "?P<target>"))

    @cached_property
    def _worded(self) -> re.Pattern[str]:
        def peg(role: str) -> str:
            cell = rf"(?P<{role}_open>\(~)?(?P<{role}>{self._cell})(?({role}_open)~\))"
            return f"(?:the~)?(?P<{role}_word>{_PEG}~#?)??{cell}(?:~{_PEG}(?!~{self._cell}))?"

        cut_off = "" if self._labels else r"(?(source_word)(?![prst]\b))"  # "... to P"
        return pattern(
            r"(?!(?:[i-z]to[a-z]|[a-z]to[i-z])\b)"  # "stop" is not from S to P
            "(?:(?P<verb>moved?)~:?~)?(?:the~)?(?:top~)?"
            f"(?:(?P<noun>{_DISC}~[#:=]?~)?(?P<disc>{_NUMBER})~"
            "(?(noun)[,:;-]?|(?(verb),?|[,:]?))~(?:(?:is~)?move[ds]?~)?"  # "Move 3:" is a step
            f"|{_DISC}~(?=from))?"
            f"(?:from~[:=]?~)?{peg('source')}~"
            f"(?:,?~(?:on)?to(?![\"']:)~[:=]?|{_ARROW})~"  # A quoted key is a cut-off object's.
            rf"{cut_off}{peg('target')}(?!\w|\.\d|~{_ARROW})"
        )

    @cached_property
    def _korean(self) -> re.Pattern[str]:
        cell = f"{self._cell}|[a-z]{{2}}"
        return pattern(
            f"(?P<noun>원반)~(?P<disc>{_NUMBER})~[을를]~(?P<source>{cell})~에서~"
            f"(?P<target>{cell})~으?로~옮긴다"
        )

    @cached_property
    def _bare(self) -> re.Pattern[str]:
        # One kind of separator throughout, and no further cell after it: 1,3,1,2 is no move.
        again = r"(?!\w)~(?(mark)(?P=mark)~)"
        return pattern(
            rf"(?=(?:{_NUMBER}~:~)?{self._cell}(?:~(?P<mark>[,;|])|(?P<dash>-|~(?<= )- ))?+)"
            f"(?:(?P<disc>{_NUMBER})(?:~:~|{again}))?"
            f"(?P<source>{self._cell})(?(dash)(?P=dash)|{again})(?P<target>{self._cell})"
            rf"(?!{again}{self._cell}(?!\w))"
            rf"(?=~(?:[\n,;|#\])<]|//|\.(?!\d))|(?(mark)[ \t]~{self._cell}\b|(?!)))"
        )

    @cached_property
    def _peg_alone(self) -> re.Pattern[str]:
        return pattern(rf"~(?:{_PEG}~)??({self._cell})(?:\.0*)?~{COMMENT}?\s*")

    @cached_property
    def _disc_alone(self) -> re.Pattern[str]:
        return pattern(rf"~(?:{_DISC}~)?({_NUMBER})(?:\.0*)?~{COMMENT}?\s*")

    def at(self, text: str, start: int) -> Iterator[tuple[str, int, Spelled]]:
        """Yield the form, the end and the move for each spelling that starts here."""
        for form, match in self._matches(text, start):
            if not match:
                continue
            cells = match.groupdict()
            if move := self._move(match[0], cells["disc"], cells["source"], cells["target"]):
                doubt = bool(cells["disc"] and not cells.get("noun"))
                worded = cells.get("noun") or cells.get("verb")
                yield (
                    "sentence" if worded else form,
                    match.end(),
                    move._replace(might_be_step=doubt),
                )

    def _matches(self, text: str, start: int) -> Iterator[tuple[str, re.Match[str] | None]]:
        if _OPENS.match(text, start):
            yield "brackets", self._bracketed.match(text, start)
        if text[start] == "원":
            yield "sentence", self._korean.match(text, start)
        yield "arrow", self._worded.match(text, start)
        yield "bare", self._bare.match(text, start)

    def in_cells(self, text: str, cells: Sequence[str]) -> Spelled | None:
        """Return the move whose disc (if named), source and target are these cells."""
        cells = [_EXPONENT.sub(lambda number: f"{float(number[0]):.15g}", cell) for cell in cells]
        disc = self._disc_alone.fullmatch(cells[0]) if len(cells) == 3 else None
        source, target = map(self._peg_alone.fullmatch, cells[-2:])
        if source and target and (disc or len(cells) == 2):
            return self._move(text, disc[1] if disc else None, source[1], target[1])
        return None

    def in_fields(self, text: str, fields: Sequence[tuple[str, str]]) -> Spelled | None:
        """Return the move in an object's keys and values."""
        if not (where := columns_of(key for key, _ in fields)):
            return None
        return self.in_cells(text, [fields[i][1] for i in where])

    def _move(self, text: str, disc: str | None, source: str, target: str) -> Spelled | None:
        named = () if disc is None else (int(disc),)
        if labels := self._labels:
            pegs = [labels.get(peg) or labels.get(peg.lower(), 0) for peg in (source, target)]
            return Spelled(text, (*named, *pegs), "fixed")
        if source.isdecimal() != target.isdecimal():
            return None
        if source.isdecimal():
            return Spelled(text, (*named, int(source), int(target)), "numbers")
        pegs = [_LETTERS.get(peg.lower(), 0) for peg in (source, target)]
        return Spelled(text, (*named, *pegs), "letters")
