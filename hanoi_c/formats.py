"""The named formats, and `resolve`, which turns a caller's arguments into a `Format`."""

from __future__ import annotations

from functools import lru_cache
from types import MappingProxyType

from ._format import Format
from ._text.labels import LETTERS, checked

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator, Mapping, Sequence
    from typing import Self

    from ._text.labels import Labels
    from .rules import Move

__all__ = [
    "DEFAULT_FORMAT",
    "FORMATS",
    "Format",
    "is_binary",
    "is_named",
    "is_numbered",
    "is_parquet",
    "named_formats",
    "resolve",
]


class _Named(Format):
    """One of `FORMATS`, or its numbered version. Its templates are valid with any labels."""

    __slots__ = ()

    def _copy(self) -> Self:
        return self._unchecked(*self._fields)

    def _is_cacheable(self) -> bool:
        return self._holds == "text"

    def _name(self) -> str | None:
        for name, format in (_NUMBERED if is_numbered(self) else FORMATS).items():
            if format._labelled(self._labels) == self:
                return name
        return None

    def __repr__(self) -> str:
        name = self._name()
        return f"FORMATS[{name!r}]" if name and self == FORMATS[name] else super().__repr__()

    def __reduce__(self) -> tuple[object, ...]:
        numbered = (True,) if is_numbered(self) else ()
        return resolve, (self._name(), self.labels, *numbered)


class _Json(_Named):
    """A format that must put quotes around a label that is not a number."""

    __slots__ = ()

    def _names(self, pegs: int) -> Sequence[str | int]:
        names = super()._names(pegs)
        if self.labels is None:
            return names
        import json

        return [json.dumps(name) for name in names]


class _Korean(_Named):
    """The output of a textbook program, whose two printf calls differ in one syllable."""

    __slots__ = ()
    SMALLEST_DISC = "원반 {disc}을 {source}에서 {target}로 옮긴다. \n"
    OTHER_DISCS = "원반 {disc}을 {source}에서 {target}으로 옮긴다. \n"

    @staticmethod
    def sentence(move: Move) -> str:
        template = _Korean.SMALLEST_DISC if move.disc == 1 else _Korean.OTHER_DISCS
        return template.format_map(move._asdict())

    def _templates(self) -> tuple[str, ...]:
        return self.SMALLEST_DISC, self.OTHER_DISCS


class _Npy(_Named):
    """NumPy's file format. It has rows of integers in place of lines."""

    __slots__ = ()
    _holds = "npy"


class _Parquet(_Named):
    """Parquet is written column by column, so it has no line for a move."""

    __slots__ = ()
    _holds = "parquet"


DEFAULT_FORMAT = "htower"
FORMATS: Mapping[str, Format] = MappingProxyType(
    {
        "htower": _Named._unchecked(
            "Disc {disc}, moved from Pole ({source}) to ({target})\n",
            footer="# move for {discs} discs : {count}\n",
        ),
        "pairs": _Named._unchecked("{source} {target}\n"),
        "judge": _Named._unchecked("{source} {target}\n", header="{count}\n"),
        "sentence": _Named._unchecked("Move disk {disc} from Peg {source} to Peg {target}\n"),
        "korean": _Korean._unchecked(
            _Korean.sentence, header="원반이 {discs}개 있을 때 하노이 탑의 결과\n\n", labels=LETTERS
        ),
        "csv": _Named._unchecked("{disc},{source},{target}\n", header="disc,source,target\n"),
        "tsv": _Named._unchecked("{disc}\t{source}\t{target}\n", header="disc\tsource\ttarget\n"),
        "jsonl": _Json._unchecked('{{"disc": {disc}, "source": {source}, "target": {target}}}\n'),
        "json": _Json._unchecked(
            "[{disc}, {source}, {target}]", header="[", footer="]\n", separator=", "
        ),
        "npy": _Npy._unchecked(""),
        "parquet": _Parquet._unchecked(""),
    }
)
_NUMBERED = {
    "csv": _Named._unchecked("{step},{disc},{source},{target}\n", "step,disc,source,target\n"),
    "tsv": _Named._unchecked(
        "{step}\t{disc}\t{source}\t{target}\n", "step\tdisc\tsource\ttarget\n"
    ),
    "jsonl": _Json._unchecked(
        '{{"step": {step}, "disc": {disc}, "source": {source}, "target": {target}}}\n'
    ),
    "parquet": _Parquet._unchecked("{step}"),
}


def named_formats(labels: tuple[str, ...] | None, numbered: bool) -> Iterator[Format]:
    """Yield each named format, or each one that can be `numbered`."""
    formats = (_NUMBERED if numbered else FORMATS).values()
    return (format._labelled(labels) if labels else format for format in formats)


def is_named(format: Format) -> bool:
    """Return whether a format is one of `FORMATS`, perhaps numbered or with other labels."""
    return isinstance(format, _Named)


def is_numbered(format: Format) -> bool:
    """Return whether a format is a named table with a first column `step`."""
    return isinstance(format, _Named) and isinstance(format.line, str) and "{step}" in format.line


def is_parquet(format: Format) -> bool:
    """Return whether a format is Parquet, with any labels."""
    return isinstance(format, _Parquet)


def is_binary(format: Format) -> bool:
    """Return whether a format's bytes are not text."""
    return format._holds != "text"


def resolve(format: Format | str, labels: Labels | None = None, numbered: bool = False) -> Format:
    """Return the format that these arguments describe. Stored pickles call this by name."""
    if isinstance(format, str):
        if labels is None or isinstance(labels, str):  # These arguments can be a cache's key.
            return _cached_named_format(format, labels, bool(numbered))
        return _named_format(format, labels, numbered)
    if not isinstance(format, Format):
        raise TypeError(f"a format is a Format or a name, not {type(format).__name__}")
    return _with_options(format, labels, numbered)


def _named_format(name: str, labels: Labels | None, numbered: bool) -> Format:
    if name not in FORMATS:
        raise _no_such_format(name)
    return _with_options(FORMATS[name], labels, numbered)


_cached_named_format = lru_cache(maxsize=64)(_named_format)


def _with_options(format: Format, labels: Labels | None, numbered: bool) -> Format:
    if numbered and not is_numbered(format):
        name = format._name() if isinstance(format, _Named) else None
        if name not in _NUMBERED:
            raise ValueError(
                f"only {', '.join(_NUMBERED)} can be numbered; elsewhere put {{step}} in a "
                "template, as in '{step}: {source} {target}'"
            )
        format = _NUMBERED[name]._labelled(format.labels)
    return format if labels is None else format._labelled(checked(labels))


def _no_such_format(name: str) -> ValueError:
    if "{" in name:
        return ValueError(
            f"{name!r} is a template, not the name of a format; pass Format({name!r}) "
            "(in the command, give it to --line)"
        )
    return ValueError(f"there is no format {name!r}; choose from {', '.join(FORMATS)}")
