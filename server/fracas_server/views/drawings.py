"""Drawings as one audience sees them. Of another's drawing, only what lies on explored ground is sent."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import groupby, pairwise
from math import cos, dist, sin, tau
from typing import NamedTuple

from msgspec.structs import replace

from fracas_rules.interface import border_crossings, cell_at, contains
from fracas_schema.documents import Drawing
from fracas_schema.exchanges import Grid
from fracas_schema.values import MOST_DRAWINGS, DrawingShape, Point
from fracas_schema.views import DrawingView
from fracas_server.table import masks
from fracas_server.table.state import TableState
from fracas_server.table.visibility.audience import Audience
from fracas_server.table.visibility.sight import SOURCES_OF_SIGHT, vision

LONGEST_UNDER_FOG = 2000
"""In cells. What follows so much of one line is taken to be unexplored."""

_ELLIPSE_CORNERS = 72
_HAIR = 1e-6


class _Run(NamedTuple):
    """A stretch of a line that stays in one cell, or on the border of two."""

    places: frozenset[int]
    """Those cells, as bits of a mask."""
    entry: Point
    corners: tuple[Point, ...]
    exit: Point


def drawing_views(state: TableState, audience: Audience) -> dict[str, DrawingView]:
    if not state.all(Drawing):
        return {}
    name = ("drawings", audience.role, audience.seat)
    return state.derived(name, (Drawing, *SOURCES_OF_SIGHT), lambda: dict(_known(state, audience)))


def _known(state: TableState, audience: Audience) -> Iterator[tuple[str, DrawingView]]:
    seen, grid = None if audience.is_gm else vision(state, audience.viewer), state.scene.grid
    explored = masks.packed(seen.explored).ljust(grid.columns * grid.rows // 8 + 1, b"\0") if seen else b""

    def in_the_open(run: _Run) -> bool:
        return any(explored[place >> 3] >> (place & 7) & 1 for place in run.places)

    for drawing in state.on_scene(Drawing).values():
        if drawing.hidden and not audience.is_gm:
            continue
        whole = DrawingView(
            shape=drawing.shape,
            points=drawing.points,
            colour=drawing.colour,
            text=drawing.text,
            hidden=drawing.hidden,
            yours=audience.is_gm or drawing.seat == audience.seat,
        )
        runs = () if seen is None or whole.yours else _runs(grid, drawing.shape, drawing.points)
        if all(map(in_the_open, runs)):
            yield drawing.id, whole
            continue
        parts = (list(part) for shown, part in groupby(runs, in_the_open) if shown)
        for number, part in enumerate(parts):
            points = (part[0].entry, *(corner for run in part for corner in run.corners), part[-1].exit)
            rounded = tuple(point for point, _ in groupby((round(x, 3) + 0.0, round(y, 3) + 0.0) for x, y in points))
            if len(rounded) > 1:
                yield f"{drawing.id}/{number}", replace(whole, shape="line", points=rounded, text="")


@lru_cache(maxsize=2 * MOST_DRAWINGS)
def _runs(grid: Grid, shape: DrawingShape, points: tuple[Point, ...]) -> tuple[_Run, ...]:
    runs = []
    for places, group in groupby(_pieces(grid, _outline(shape, points)), lambda piece: piece.places):
        pieces = list(group)
        corners = tuple(corner for piece in pieces for corner in piece.corners)
        runs.append(_Run(places, pieces[0].entry, corners, pieces[-1].exit))
    # A label, or a line of no length, is where its point is.
    return tuple(runs) or (_Run(_places(grid, points[0]), points[0], (), points[0]),)


def _pieces(grid: Grid, outline: tuple[Point, ...]) -> Iterator[_Run]:
    left: float = LONGEST_UNDER_FOG
    for a, b in pairwise(outline):
        if (length := dist(a, b)) < _HAIR:
            continue
        if (left := left - length) < 0:
            yield _Run(frozenset(), a, (), b)
            return
        aside = ((a[1] - b[1]) / length * _HAIR, (b[0] - a[0]) / length * _HAIR)
        for start, end in pairwise((0.0, *border_crossings(grid, a, b), 1.0)):
            if (end - start) * length >= _HAIR:
                x, y = _along(a, b, (start + end) / 2)
                places = _places(grid, (x + aside[0], y + aside[1]), (x - aside[0], y - aside[1]))
                corners = (b,) if (1 - end) * length < _HAIR else ()
                yield _Run(places, _along(a, b, start), corners, _along(a, b, end))


def _outline(shape: DrawingShape, points: tuple[Point, ...]) -> tuple[Point, ...]:
    if shape in ("line", "label"):
        return points
    (left, right), (top, bottom) = (sorted(axis) for axis in zip(*points, strict=True))
    if shape == "rectangle":
        return (left, top), (right, top), (right, bottom), (left, bottom), (left, top)
    x, y = (left + right) / 2, (top + bottom) / 2
    angles = (tau * corner / _ELLIPSE_CORNERS for corner in range(_ELLIPSE_CORNERS + 1))
    return tuple((x + (right - x) * cos(angle), y + (bottom - y) * sin(angle)) for angle in angles)


def _places(grid: Grid, *points: Point) -> frozenset[int]:
    cells = (cell_at(grid, point) for point in points)
    return frozenset(row * grid.columns + column for column, row in cells if contains(grid, (column, row)))


def _along(a: Point, b: Point, share: float) -> Point:
    return a[0] + (b[0] - a[0]) * share, a[1] + (b[1] - a[1]) * share
