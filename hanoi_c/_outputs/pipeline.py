"""Builds the stream that a destination gets: the moves in a format, and perhaps compressed."""

from __future__ import annotations

from .._files.destinations import is_terminal, path_of
from .._iteration import forwards
from .._render.layout import layout_of
from .._render.short import short_text
from .._render.streams import Ready
from ..formats import is_numbered, is_parquet
from .suffixes import COMPRESSIONS, compression_for

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from .._plans.puzzles import Puzzle
    from .._plans.tree import Window
    from .._render.rendering import Rendering
    from .._render.streams import Stream
    from ..formats import Format
    from ..rules import Move

_FEWEST_TRIED = 16  # moves
_MOST_TRIED = 1024


def rendered(puzzle: Puzzle, window: Window, format: Format, what: str) -> Rendering:
    """Return the bytes of a format that has a line for each move, as `what` needs."""
    if is_parquet(format):
        raise ValueError(
            f"Parquet is not text or rows, so it gives no {what}; use write() or chunks()"
        )
    from .._render.rendering import Rendering

    layout = layout_of(format, puzzle.discs, puzzle.pegs, window.length, _first_moves(window))
    return Rendering(window, layout, puzzle.discs)


def _first_moves(window: Window) -> Iterator[Move]:
    """Yield the moves to try a line function on. A longer output can afford more of them."""
    tried = min(window.length, _FEWEST_TRIED + window.length // 256, _MOST_TRIED)
    yield from forwards(window.narrowed(0, tried))


def stream_of(
    puzzle: Puzzle,
    window: Window,
    format: Format,
    compression: str | None = None,
    destination: object = None,
) -> Stream:
    """Return the bytes that a destination gets, compressed if the caller or its name says so."""
    compression = checked_compression(format, compression, destination)
    if compression is None and (text := short_text(puzzle, window, format)) is not None:
        return Ready(text, holds="text")
    if is_parquet(format):
        from .._compress.parquet.file import Parquet

        return Parquet(window, format._names(puzzle.pegs), is_numbered(format))
    rendering = rendered(puzzle, window, format, "lines")
    if compression is None:
        return rendering
    from .._compress.compressed_stream import compressed

    return compressed(rendering, compression)


def checked_compression(format: Format, wanted: str | None, destination: object) -> str | None:
    """Return the compression that the caller or a path's name asks for, if they go together."""
    if wanted is None and destination is None:
        return None
    if wanted is not None and wanted not in COMPRESSIONS:
        choices = ", ".join(map(repr, COMPRESSIONS))
        raise ValueError(f"there is no compression {wanted!r}; choose from {choices}")
    path = path_of(destination)
    compression = wanted if path is None else compression_for(path, format._holds, wanted)
    if compression and is_parquet(format):
        raise ValueError(f"Parquet has its own compression, so leave out the {compression}")
    if compression and is_terminal(destination):
        raise ValueError("compressed output would garble the terminal; write to a file or a pipe")
    return compression
