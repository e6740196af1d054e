"""`check`, `check_text` and `check_file`: they validate their arguments, and delegate."""

import os
from collections.abc import Iterable, Mapping
from functools import lru_cache
from operator import index
from typing import TYPE_CHECKING, Protocol, SupportsIndex

from .._text.labels import checked
from ..formats import Format, resolve
from ..solution import Solution, solve
from .binary_files import judge_file
from .dispatch import Options, read_objects, read_string, read_text
from .source import decoding, files
from .verdict import Verdict

if TYPE_CHECKING:
    from numpy.typing import ArrayLike

    from .._files.destinations import Path
    from .._text.labels import Labels

__all__ = ["Verdict", "check", "check_file", "check_text"]

_classic_puzzle = lru_cache(maxsize=32)(solve)


class Readable(Protocol):
    """An open file, binary or text."""

    def read(self, size: int, /) -> object: ...


class ArrowStream(Protocol):
    """An object that exports a table through Arrow's C stream interface."""

    def __arrow_c_stream__(self) -> object: ...


def check(
    answer: "Iterable[object] | ArrayLike | ArrowStream",
    puzzle: Solution | SupportsIndex,
    *,
    labels: "Labels | None" = None,
    numbered: bool = False,
) -> Verdict:
    """Judge an answer that is made of Python objects, in constant memory.

    Args:
        answer: The moves. Each is (disc, source, target), (source, target), a dict or a string.
            An array, a data frame or an Arrow stream has a row for each move.
        puzzle: A number of discs, to go from peg 1 to peg 3. Or a `Solution`, whose first and
            last positions are the start and the goal.
        labels: The names of the pegs in order, such as "012" or ["left", "mid", "right"].
            By default they are numbers, letters, or left, middle and right.
        numbered: Whether every move must have its step number.

    Returns:
        A `Verdict`, which is true if the answer solves the puzzle.

    Raises:
        TypeError: The answer is text, a file, a dict, a set or a lazy data frame.
        ValueError: The number of discs or the labels are invalid.

    >>> print(check([("A", "B"), "B -> C"], 1))
    Solved in 2 moves, but 1 would do.
    """
    if isinstance(answer, str | bytes | bytearray | os.PathLike) or hasattr(answer, "read"):
        raise TypeError("check() takes moves; use check_text() for text, or check_file()")
    if isinstance(answer, Mapping):
        raise TypeError("check() takes a list of moves, not a dict; give it the list in that dict")
    if isinstance(answer, set | frozenset):
        raise TypeError("check() takes a list of moves, not a set, which has no order")
    return read_objects(answer, _as_puzzle(puzzle), _options(None, labels, numbered))


def check_text(
    text: str,
    puzzle: Solution | SupportsIndex,
    format: Format | str | None = None,
    *,
    labels: "Labels | None" = None,
    numbered: bool = False,
) -> Verdict:
    """Judge a string: a list of moves, or a whole response that contains one.

    Args:
        text: The answer.
        puzzle: A number of discs, to go from peg 1 to peg 3. Or a `Solution`, whose first and
            last positions are the start and the goal.
        format: A name from `FORMATS`, or a `Format`, which the text must then follow exactly.
            By default the moves may be written in any of the usual ways.
        labels: The names of the pegs in order, such as "012" or ["left", "mid", "right"].
        numbered: Whether every move must have its step number.

    Returns:
        A `Verdict`, which is true if the answer solves the puzzle. Whatever the text contains,
        it gets a verdict and raises nothing.

    Raises:
        TypeError: The text is not a string.
        ValueError: Another argument is invalid, or the format cannot be read back.

    >>> check_text("Move disk 1 from Peg 1 to Peg 3.", 1).status
    'optimal'
    """
    if not isinstance(text, str):
        raise TypeError(
            f"the text must be a str, not {type(text).__name__}; "
            "use check() for a list of moves, or check_file() for a file"
        )
    return read_string(text, _as_puzzle(puzzle), _options(format, labels, numbered))


def check_file(
    path_or_file: "Path | Readable",
    puzzle: Solution | SupportsIndex,
    format: Format | str | None = None,
    *,
    labels: "Labels | None" = None,
    numbered: bool = False,
    encoding: str | None = None,
    progress: bool = False,
) -> Verdict:
    """Judge a file, in constant memory. It may be text, .npy or Parquet, and may be compressed.

    Args:
        path_or_file: A path, or a file that is open in binary or in text mode.
        puzzle: A number of discs, to go from peg 1 to peg 3. Or a `Solution`, whose first and
            last positions are the start and the goal.
        format: A name from `FORMATS`, or a `Format`, which the file must then follow exactly.
            By default the moves may be written in any of the usual ways.
        labels: The names of the pegs in order, such as "012" or ["left", "mid", "right"].
        numbered: Whether every move must have its step number.
        encoding: The text's encoding, if it is not UTF-8 and has no byte-order mark. A file
            that is open in text mode has its own.
        progress: Whether to show a progress bar on standard error, after the first second.

    Returns:
        A `Verdict`, which is true if the answer solves the puzzle.

    Raises:
        OSError: The file cannot be read.
        ValueError: A compressed, .npy or Parquet file is damaged, or an argument is invalid.
        ImportError: The file needs pyarrow or a zstd module, which is not installed.

    >>> print(check_file(solve(10).open("csv"), 10))
    Solved in 1,023 moves, the fewest possible.
    """
    puzzle = _as_puzzle(puzzle)
    options = _options(format, labels, numbered)
    if encoding is not None:
        options = options._replace(codec=decoding.codec_named(encoding))
    with files.opened(path_or_file, progress) as source:
        if isinstance(source.first, str):
            return read_text(decoding.from_strings(source.chunks), puzzle, options)
        return judge_file(source, puzzle, options)


def _as_puzzle(puzzle: Solution | SupportsIndex) -> Solution:
    if isinstance(puzzle, Solution):
        return puzzle
    if not hasattr(puzzle, "__index__"):
        rule = f"a puzzle is a Solution or a number of discs, not {type(puzzle).__name__}"
        raise TypeError(f"{rule}; to start from a position, give shortest(position)")
    return _classic_puzzle(index(puzzle))


def _options(format: Format | str | None, labels: "Labels | None", numbered: bool) -> Options:
    if format is not None:
        resolved = resolve(format, labels, numbered)
        return Options(resolved, resolved.labels, numbered)
    return Options(None, None if labels is None else checked(labels), numbered)
