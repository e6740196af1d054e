"""Positions and solutions as SVG, from plain tuples."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from colorsys import hls_to_rgb
from html import escape
from typing import TYPE_CHECKING, NamedTuple

from .pictures import Stacks, caption, measure, width_of

if TYPE_CHECKING:
    from .labels import Labels

Moves = Sequence[tuple[int, int, int]]

_GREY = "#7d8590"  # It has enough contrast with both a white page and a black one.
_PAUSE = 1.5  # moves' worth of stillness at each end


class _Waypoint(NamedTuple):
    time: float  # in moves
    point: str  # "x y"


class _Scene:
    """Where things are in the picture, in pixels."""

    def __init__(self, discs: int, names: Sequence[str], has_caption: bool) -> None:
        self.discs = discs
        self.thickness = max(6, min(22, 300 // max(discs, 1)))
        self.column = max(170, 4 * discs + 50, 10 * max(map(width_of, names)))
        self.width = self.column * len(names) + 20
        self.sky = 8  # the top of a disc in flight
        self.peg_top = self.sky + self.thickness + 8
        self.ground = self.peg_top + self.thickness * max(discs, 2) + 16
        self.caption = self.ground + 58  # its baseline
        self.height = self.caption + 12 if has_caption else self.ground + 38

    def x(self, peg: int) -> int:
        return 10 + self.column * peg - self.column // 2

    def y(self, level: int) -> int:
        return self.ground - self.thickness * (level + 1)

    def disc(self, number: int) -> Iterator[str]:
        """Yield a disc's shapes, with the middle of its top edge at the origin."""
        share = (number - 1) / max(self.discs - 1, 3)
        half = round(20 + share * (self.column / 2 - 27), 1)
        red, green, blue = (round(255 * c) for c in hls_to_rgb(0.02 + 0.68 * share, 0.68, 0.72))
        yield (
            f'<rect x="{-half}" width="{2 * half}" height="{self.thickness - 1}" '
            f'rx="{self.thickness / 2.4:.1f}" fill="#{red:02x}{green:02x}{blue:02x}" '
            'stroke="#000" stroke-opacity=".2"/>'
        )
        if self.thickness >= 12:
            size = round(0.6 * self.thickness)
            baseline = f"{(self.thickness - 1) / 2 + 0.36 * size:.1f}"
            yield f'<text y="{baseline}" font-size="{size}" fill="#14171c">{number}</text>'


def draw(stacks: Stacks, labels: Labels | None, moves: Moves = (), loop: bool = False) -> str:
    """Draw a position, and animate the moves from it.

    There is no script, no style sheet and no id, so that any number can share one page.
    """
    discs, names = measure(stacks, labels)
    scene = _Scene(discs, names, has_caption=bool(moves))
    flights = _flights(scene, stacks, moves)
    lines = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{scene.width}" height="{scene.height}" '
        f'viewBox="0 0 {scene.width} {scene.height}" role="img" text-anchor="middle" '
        'font-family="system-ui, sans-serif" font-weight="600">',
        "<title>Tower of Hanoi</title>",
        f'<rect x="10" y="{scene.ground}" width="{scene.width - 20}" height="8" rx="4" '
        f'fill="{_GREY}"/>',
    ]
    for peg, name in enumerate(names, 1):
        lines += [
            f'<rect x="{scene.x(peg) - 4}" y="{scene.peg_top}" width="8" '
            f'height="{scene.ground - scene.peg_top + 6}" rx="4" fill="{_GREY}"/>',
            f'<text x="{scene.x(peg)}" y="{scene.ground + 29}" font-size="15" '
            f'fill="{_GREY}">{escape(name)}</text>',
        ]
    for peg, stack in enumerate(stacks, 1):
        for level, disc in enumerate(stack):
            at = f"{scene.x(peg)} {scene.y(level)}"
            lines += [f'<g data-disc="{disc}" transform="translate({at})">', *scene.disc(disc)]
            if disc in flights:
                lines.append(_animation(flights[disc], len(moves), loop))
            lines.append("</g>")
    lines += _captions(scene, names, moves, loop)
    return "\n".join([*lines, "</svg>\n"])


def _flights(scene: _Scene, stacks: Stacks, moves: Moves) -> dict[int, list[_Waypoint]]:
    """Return each moving disc's way: up, across and down for each move."""
    heights = [0, *map(len, stacks)]
    flights: dict[int, list[_Waypoint]] = {}
    for k, (disc, source, target) in enumerate(moves):
        heights[source] -= 1
        here, there = scene.x(source), scene.x(target)
        flights.setdefault(disc, []).extend(
            [
                _Waypoint(k, f"{here} {scene.y(heights[source])}"),
                _Waypoint(k + 0.28, f"{here} {scene.sky}"),
                _Waypoint(k + 0.64, f"{there} {scene.sky}"),
                _Waypoint(k + 0.92, f"{there} {scene.y(heights[target])}"),
            ]
        )
        heights[target] += 1
    return flights


def _animation(flight: list[_Waypoint], moves: int, loop: bool) -> str:
    times = ["0", *(_key_time(waypoint.time, moves) for waypoint in flight), "1"]
    points = [waypoint.point for waypoint in (flight[0], *flight, flight[-1])]
    return (
        f'<animateTransform attributeName="transform" type="translate" {_timing(moves, loop)} '
        f'keyTimes="{";".join(times)}" values="{";".join(points)}"/>'
    )


def _captions(scene: _Scene, names: Sequence[str], moves: Moves, loop: bool) -> Iterator[str]:
    """Yield a text for each move that is visible only during that move. The last one stays."""
    count = len(moves)
    for number, move in enumerate(moves, 1):
        times = ["0", _key_time(number - 1, count)]
        values = ["hidden", "visible"]
        if number < count:
            times.append(_key_time(number, count))
            values.append("hidden")
        yield (
            f'<text x="{scene.width // 2}" y="{scene.caption}" font-size="16" fill="{_GREY}" '
            f'visibility="hidden">{escape(caption(number, count, move, names))}'
            f'<animate attributeName="visibility" calcMode="discrete" {_timing(count, loop)} '
            f'keyTimes="{";".join(times)}" values="{";".join(values)}"/></text>'
        )


def _key_time(time: float, moves: int) -> str:
    """Convert a time in moves to a fraction of the whole animation."""
    return f"{(_PAUSE + time) / (moves + 2 * _PAUSE):.6f}"


def _timing(moves: int, loop: bool) -> str:
    """Return the attributes that keep all the animated elements in step."""
    seconds_a_move = max(0.2, min(0.8, 30 / moves))
    seconds = (moves + 2 * _PAUSE) * seconds_a_move
    ending = 'repeatCount="indefinite"' if loop else 'fill="freeze"'
    return f'{ending} dur="{seconds:.2f}s"'
