"""One solution as many files, written here or on an executor's workers."""

from __future__ import annotations

import os
import re
from collections import Counter, deque
from contextlib import closing, contextmanager
from functools import cache, lru_cache
from typing import NamedTuple

from .._files import destinations, space
from .._files.progress import Bar
from .._text.integers import bounded
from .._text.templates import fields

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Iterator, Sequence
    from concurrent.futures import Executor, Future
    from typing import SupportsIndex

    from .._files.destinations import Path, Report
    from .._render.streams import Stream

    Writer = Callable[[str], object]

MAX_PARTS = 1_000_000
_MOST_SUBMITTED = 4096  # A waiting call holds its slice's indexes, of up to 13 kB each.
_DECIMAL = re.compile(
    r"""
    (?: (?:0?>)? 0 | 0> | [ ]?[<>^] )?   # zeros before the number, or spaces on either side
    (?: [1-9][0-9]{0,2} )?               # the width
    d?
    """,
    re.VERBOSE,
)


class Part(NamedTuple):
    """One file, and the indexes of its moves."""

    path: str
    start: int
    stop: int


def parts_of(length: int, paths: Sequence[str]) -> Iterator[Part]:
    """Divide `length` moves among some paths."""
    for number, path in enumerate(paths, 1):
        moves = part_slice(length, number, len(paths))
        yield Part(path, moves.start, moves.stop)


@contextmanager
def reporter(length: int, progress: bool) -> Iterator[Report | None]:
    """If `progress` is wanted, give a function that shows how many moves are written."""
    if not progress:
        yield None
        return
    with closing(Bar(lambda: length, unit=" moves")) as bar:
        yield bar.show


def part_slice(length: int, part: SupportsIndex, parts: SupportsIndex) -> slice:
    """Return the slice of `length` moves that is part number `part`, counting from 1."""
    parts = bounded(parts, "the number of parts", 1, MAX_PARTS)
    part = bounded(part, "a part's number", 1, parts)
    return slice(length * (part - 1) // parts, length * part // parts)


def part_path(pattern: str, part: int, parts: int) -> str:
    """Return the path of part number `part`, out of `parts`."""
    return _template(pattern, parts).format(part)


@lru_cache(maxsize=1)
def _template(pattern: str, parts: int) -> str:
    """Validate a pattern, and pad each field that has no spec with zeros, so that names sort."""
    template = ""
    for text, name, spec, conversion in fields(pattern):
        template += text.replace("{", "{{").replace("}", "}}")
        if name is None:
            continue
        if name != "part" or conversion or not _DECIMAL.fullmatch(spec):
            raise ValueError(
                f"the pattern {pattern!r} may hold only the field {{part}}, in decimal and padded "
                "with zeros or spaces, as in {part}, {part:d}, {part:04} or {part:4}"
            )
        template += "{0:" + (spec or f"0{len(str(parts))}") + "}"
    return template


def part_paths(pattern: Path, parts: SupportsIndex) -> list[str]:
    """Return the path of each part, once they are seen to differ."""
    parts = bounded(parts, "the number of parts", 1, MAX_PARTS)
    paths = [part_path(os.fsdecode(pattern), part, parts) for part in range(1, parts + 1)]
    [(path, times)] = Counter(_resolved(paths)).most_common(1)
    if times > 1:
        raise ValueError(
            f"the pattern would give {times} parts the name {path}; put {{part}} in it"
        )
    return paths


def _resolved(paths: Sequence[str]) -> Iterator[str]:
    """Yield the real paths, resolving a folder once for all its files."""
    real_folder = cache(os.path.realpath)
    for path in paths:
        folder, name = os.path.split(path)
        if name in ("", os.curdir, os.pardir) or os.path.islink(path):
            yield os.path.realpath(path)
        else:
            yield os.path.join(real_folder(folder), name)


def write_here(part: Part, stream: Stream, report: Report | None) -> None:
    """Write one part in this process, and `report` about how many of all the moves are written."""
    if report is None:
        destinations.write(stream, part.path)
        return
    size = stream.plain_size()  # Parquet has none, and so is reported only when it is complete.

    def report_bytes(written: int) -> None:
        if size:
            report(part.start + (part.stop - part.start) * written // size)

    destinations.write_reporting(stream, part.path, report_bytes)
    report(part.stop)


def require_space(whole: Stream, paths: Sequence[str]) -> None:
    """Refuse files in one folder that cannot fit together, though each alone might."""
    folders = set(map(os.path.dirname, _resolved(paths)))
    older = [path for path in paths if os.path.exists(path)]
    if len(folders) == 1 and all(map(os.path.isfile, older)):
        space.require(whole, folders.pop(), reused=sum(map(_freed_by, older)))


def _freed_by(path: str) -> int:
    status = os.stat(path)
    return space.stored(status) if status.st_nlink == 1 else 0


def write_on(
    executor: Executor, jobs: Iterable[tuple[Part, Writer]], report: Report | None
) -> None:
    """Have each part written by its writer, and raise the first failure."""
    pending: deque[tuple[Part, Future[None]]] = deque()

    def finish_oldest() -> None:
        part, future = pending[0]
        future.result()
        pending.popleft()
        if report is not None:
            report(part.stop)

    def oldest_is_done() -> bool:
        _, future = pending[0]
        return future.done()

    try:
        for part, writer in jobs:
            # Workers have working folders of their own, and Dask skips a call that equals an
            # earlier one: hence the absolute path and the token.
            path = os.path.join(os.getcwd(), part.path)
            pending.append((part, executor.submit(_write, writer, path, os.urandom(16).hex())))
            while pending and (oldest_is_done() or len(pending) == _MOST_SUBMITTED):
                finish_oldest()
        while pending:
            finish_oldest()
    finally:
        for _, future in pending:
            future.cancel()


def _write(writer: Writer, path: str, token: str) -> None:
    writer(path)
