"""Prepares a format for one output: its header and footer as bytes, and a function for a line."""

from __future__ import annotations

from functools import cache

from .._text.integers import Whole
from ..formats import is_named
from ..rules import Move

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Sequence

    from ..formats import Format

    Line = Callable[[int, int, int], bytes]  # from a disc, a source and a target to their bytes
    Names = Sequence[str | int]  # by a peg's number, so the first is unused

LARGEST_PLAIN_INT = 2**64  # This is well below Python's limit on the digits that it prints.
# This stands for a digit that is filled in later. Encoded with surrogateescape, it is the byte
# 0xFF, which UTF-8 never contains.
PLACEHOLDER = "\udcff"
_MOVES_REMEMBERED = 4096  # A line function's texts are compared for this many distinct moves.
_MOVES_REPEATED = 48  # For this many distinct moves, it gets extra calls to compare.
_WITH_DISC = ("disc", "source", "target")
_WITHOUT_DISC = ("source", "target")


class Layout:
    """The output `header + separator.join(lines) + footer`.

    Attributes:
        line: Returns a move's line, without any step number.
        additive_pegs: The number of pegs, if a line's size is the sum of its fields' sizes. Then
            the size of any output has a formula. Otherwise 0.
        header: The bytes before the first line.
        footer: The bytes after the last line.
        separator: The bytes between two lines.
        holds: "text", or "npy".
        steps: The padding of each {step} in a line, as a format spec.
    """

    def __init__(
        self,
        line: Line,
        additive_pegs: int = 0,
        *,
        header: bytes = b"",
        footer: bytes = b"",
        separator: bytes = b"",
        holds: str = "text",
        steps: Sequence[str] = (),
        line_with_step: Callable[[str], Line] | None = None,
    ) -> None:
        self.line = line
        self.additive_pegs = additive_pegs
        self.header = header
        self.footer = footer
        self.separator = separator
        self.holds = holds
        self.steps = steps
        self._line_with_step = line_with_step

    def numbered(self, digits: str) -> Line:
        """Return a `line` that writes these digits for each {step}."""
        if self._line_with_step is None:
            return self.line
        return self._line_with_step(digits)


def layout_of(
    format: Format, discs: int, pegs: int, count: int, first_moves: Iterable[Move] = ()
) -> Layout:
    """Return the layout of `count` moves of a puzzle, in any format but Parquet.

    A line function is tried on the `first_moves`, in order.
    """
    if format._holds == "npy":
        return _npy_layout(format._names(pegs), discs, count)
    names = (0, *format._names(pegs))
    additive_pegs = pegs
    steps: Sequence[str] = ()
    line_with_step = None
    if is_named(format) and (fast_line := _percent_line(format._templates(), names)):
        line = fast_line
    elif isinstance(format._line, str):
        steps, line_with_step = _template_lines(format._line, names)
        line = line_with_step(None)
    else:
        line = _function_line(format._line, names, first_moves)
        additive_pegs = 0
    return Layout(
        line,
        additive_pegs,
        header=header_or_footer(format._header, discs, count),
        footer=header_or_footer(format._footer, discs, count),
        separator=format._separator.encode(),
        steps=steps,
        line_with_step=line_with_step,
    )


def header_or_footer(template: str, discs: int, count: int) -> bytes:
    """Fill in the template of a header or a footer."""
    if count > LARGEST_PLAIN_INT:
        count = Whole(count)
    return template.format(discs=discs, count=count).encode()


def _npy_layout(names: Names, discs: int, count: int) -> Layout:
    from .._text import npy

    width, row = npy.rows(discs, names)
    return Layout(row, len(names), header=npy.header(width, count), holds="npy")


def _percent_line(templates: Sequence[str], names: Names) -> Line | None:
    """Format with %, in a third of the time of `str.format`. On many pegs, few lines come twice.

    % takes its values in order. So this returns None unless the templates have exactly the fields
    that it passes, in the same order and with no specs.
    """
    orders = list(map(_fields_in_order, templates))
    has_disc = set(orders) == {_WITH_DISC}
    if not has_disc and orders != [_WITHOUT_DISC]:
        return None
    pegs = [str(name).encode() for name in names]
    smallest_disc = _for_percent(templates[0])  # Only `korean` has two templates.
    other_discs = _for_percent(templates[-1])

    def with_disc(disc: int, source: int, target: int) -> bytes:
        template = smallest_disc if disc == 1 else other_discs
        return template % (disc, pegs[source], pegs[target])

    def without_disc(disc: int, source: int, target: int) -> bytes:
        return other_discs % (pegs[source], pegs[target])

    return with_disc if has_disc else without_disc


@cache
def _fields_in_order(template: str) -> tuple[str, ...]:
    """Return a named format's fields with their specs, without the cost of importing a parser.

    >>> _fields_in_order("{{{target}<-{source:>2}}}")
    ('target', 'source:>2')
    """
    _, *after_each_brace = template.replace("{{", "").split("{")
    return tuple(text.partition("}")[0] for text in after_each_brace)


@cache
def _for_percent(template: str) -> bytes:
    """Translate a named format's template for the % operator."""
    return template.replace("%", "%%").format(disc="%d", source="%b", target="%b").encode()


def _template_lines(template: str, names: Names) -> tuple[list[str], Callable[[str | None], Line]]:
    """Return the padding of each {step}, and a function from a step's digits, if any, to a line."""
    from .._text import templates

    def line_with_step(digits: str | None) -> Line:
        step = templates.Step(digits)

        def line(disc: int, source: int, target: int) -> bytes:
            text = template.format(disc=disc, source=names[source], target=names[target], step=step)
            return text.encode("utf-8", "surrogateescape")  # The digits may be placeholders.

        return line

    return templates.step_paddings(template, names[1:]), line_with_step


def _function_line(
    function: Callable[[Move], str], names: Names, first_moves: Iterable[Move]
) -> Line:
    """Wrap a user's line function, and raise if it ever gives two texts for one move.

    That catches one that counts, chooses at random or tracks the position.
    """
    texts: dict[Move, str] = {}

    def text_of(move: Move) -> str:
        earlier = texts.get(move)
        try:
            text = function(move)
        except Exception as error:  # One that plays each move cannot play it twice.
            if earlier is None:
                raise
            raise _not_repeatable(move, earlier, f"raised {error!r}") from error
        if not isinstance(text, str):
            raise TypeError(f"a line function must return str, not {type(text).__name__}")
        if earlier is not None and text != earlier:
            raise _not_repeatable(move, earlier, repr(text))
        if len(texts) < _MOVES_REMEMBERED:
            texts[move] = text
        return text

    def line(disc: int, source: int, target: int) -> bytes:
        move = tuple.__new__(Move, (disc, names[source], names[target]))  # quicker than Move()
        if len(texts) < _MOVES_REPEATED and move not in texts:
            # If the function tracks the position, this new move changes the first move's text.
            text_of(move)
            first_move = next(iter(texts))
            text_of(first_move)
        return text_of(move).encode()

    for disc, source, target in first_moves:
        text_of(Move(disc, names[source], names[target]))  # type: ignore[arg-type]
    return line


def _not_repeatable(move: Move, first: str, second: str) -> ValueError:
    return ValueError(
        f"a line function must depend on the move alone, because its results are cached, but for "
        f"{move} it returned {first!r} and then {second}; to number the moves, use a template "
        "with {step}, and for anything else write a loop over the moves"
    )
