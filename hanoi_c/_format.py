"""`Format`: the templates that say how moves are written as text."""

from __future__ import annotations

from ._text.labels import checked, peg_names
from .rules import reduced_subclass

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence
    from typing import Any, Self

    from ._text.labels import Labels
    from .rules import Move


class Format:
    """An immutable text format: `header + separator.join(lines) + footer`, with nothing added.

    Args:
        line: A `str.format` template for one move, with the fields {disc}, {source}, {target}
            and {step}. Or a function from a `Move` to its text. Its results are cached, so it
            must depend on the move alone: using one that gives two texts for a move raises
            `ValueError`.
        header: A template for the text before the moves, with {discs} and {count}.
        footer: The same, for the text after them.
        separator: The text between two moves.
        labels: The names of the pegs in order, such as "ABC". By default they are numbers.

    Raises:
        ValueError: A template has an unknown field or a bad spec, or the labels are invalid.
        TypeError: A template is not a string, or the labels are a mapping or a set.

    >>> solve(2).text(Format("{source}>{target}", separator=" ", labels="ABC"))
    'A>B A>C B>C'
    """

    __slots__ = ("_footer", "_header", "_labels", "_line", "_separator")
    __module__ = "hanoi_c"
    _holds = "text"  # or "npy", or "parquet"

    def __init__(
        self,
        line: str | Callable[[Move], str],
        header: str = "",
        footer: str = "",
        separator: str = "",
        labels: Labels | None = None,
    ) -> None:
        from ._text import templates

        templates.validate(line, header, footer, separator)
        self._line = line
        self._header = header
        self._footer = footer
        self._separator = separator
        self._labels = None if labels is None else checked(labels)

    @classmethod
    def _unchecked(
        cls,
        line: str | Callable[[Move], str],
        header: str = "",
        footer: str = "",
        separator: str = "",
        labels: tuple[str, ...] | None = None,
    ) -> Self:
        """Make a format from parts that are known to be valid. This imports no parser."""
        self = object.__new__(cls)
        self._line = line
        self._header = header
        self._footer = footer
        self._separator = separator
        self._labels = labels
        return self

    @property
    def line(self) -> str | Callable[[Move], str]:
        """The template or function for one move."""
        return self._line

    @property
    def header(self) -> str:
        """The template before the first move."""
        return self._header

    @property
    def footer(self) -> str:
        """The template after the last move."""
        return self._footer

    @property
    def separator(self) -> str:
        """The text between two moves."""
        return self._separator

    @property
    def labels(self) -> tuple[str, ...] | None:
        """The names of the pegs, or None for their numbers."""
        return self._labels

    @property
    def _fields(self) -> tuple[Any, ...]:
        """The constructor's arguments, in order."""
        return self._line, self._header, self._footer, self._separator, self._labels

    def _is_cacheable(self) -> bool:
        """Return whether a cache may keep its text. None may keep a user's function or class."""
        return type(self) is Format and type(self._line) is str

    def _copy(self) -> Self:
        if type(self) is Format:
            return self._unchecked(*self._fields)
        from copy import copy

        return copy(self)  # A user's subclass may have attributes of its own.

    def _labelled(self, labels: tuple[str, ...] | None) -> Self:
        labelled = self._copy()
        labelled._labels = labels
        return labelled

    def _lines_only(self) -> Self:
        bare = self._copy()
        bare._header = bare._footer = bare._separator = ""
        return bare

    def _names(self, pegs: int) -> Sequence[str | int]:
        """Return what is written for each peg."""
        return peg_names(self.labels, pegs)

    def _templates(self) -> tuple[str, ...]:
        """Return every template that a line can follow, or () if a user's function writes it."""
        return (self.line,) if isinstance(self.line, str) else ()

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Format):
            return NotImplemented
        return type(self) is type(other) and self._fields == other._fields

    def __hash__(self) -> int:
        return hash(self._fields)

    def __repr__(self) -> str:
        names = "header", "footer", "separator", "labels"
        given = [f"{name}={getattr(self, name)!r}" for name in names if getattr(self, name)]
        return f"Format({', '.join([repr(self.line), *given])})"

    def __reduce__(self) -> tuple[object, ...]:
        return (Format, self._fields) if type(self) is Format else reduced_subclass(self)
