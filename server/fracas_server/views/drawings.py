"""Drawings as one audience sees them. Of another's drawing, only what lies on explored ground is sent."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import chain, groupby, pairwise
from math import cos, dist, sin, tau
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from fracas_rules.interface import border_crossings, cell_at, contains
from fracas_schema.documents import Drawing
from fracas_schema.exchanges import Grid
from fracas_schema.values import MOST_DRAWINGS, DrawingShape, Point
from fracas_schema.views import DrawingView
from fracas_server.table import masks
from fracas_server.table.keeping import kept, kept_each, one
from fracas_server.table.state import TableState
from fracas_server.table.visibility.audience import Audience, sight_of
from fracas_server.table.visibility.sight import explored_by

LONGEST_UNDER_FOG = 2000
"""In cells. What follows so much of one line is taken to be unexplored."""

_ELLIPSE_CORNERS = 72
_BLOCK = 32
_HAIR = 1e-6


class _Run(NamedTuple):
    """A stretch of a line that stays in one cell, or on the border of two."""

    places: frozenset[int]
    """Those cells, as bits of a mask."""
    entry: Point
    corners: tuple[Point, ...]
    exit: Point


def drawing_views(state: TableState, audience: Audience) -> dict[str, DrawingView]:
    return _known(state, audience) if state.on_scene(Drawing) else {}


@kept
def _known(state: TableState, audience: Audience) -> dict[str, DrawingView]:
    return dict(chain.from_iterable(_parts(state, audience).values()))


@kept_each(lambda state, audience: state.on_scene(Drawing))
def _parts(
    state: TableState, drawing_id: str, drawing: Drawing, audience: Audience
) -> tuple[tuple[str, DrawingView], ...]:
    if drawing.hidden and not audience.is_gm:
        return ()
    whole = DrawingView(
        shape=drawing.shape,
        points=drawing.points,
        colour=drawing.colour,
        text=drawing.text,
        hidden=drawing.hidden,
        yours=audience.is_gm or drawing.seat == audience.seat,
    )
    if whole.yours or (viewer := _under_fog(state, audience)) is None:
        return ((drawing_id, whole),)
    runs = _runs(state.grid, drawing.shape, drawing.points)
    blocks = {place // _BLOCK for run in runs for place in run.places}
    explored = {block: one(state, _explored_blocks, block, viewer) or 0 for block in blocks}
    if not any(explored.values()):
        return ()

    def in_the_open(run: _Run) -> bool:
        return any(explored[place // _BLOCK] >> place % _BLOCK & 1 for place in run.places)

    if all(map(in_the_open, runs)):
        return ((drawing_id, whole),)
    parts = []
    for number, part in enumerate(list(part) for shown, part in groupby(runs, in_the_open) if shown):
        points = (part[0].entry, *(corner for run in part for corner in run.corners), part[-1].exit)
        rounded = tuple(point for point, _ in groupby((round(x, 3) + 0.0, round(y, 3) + 0.0) for x, y in points))
        if len(rounded) > 1:
            parts.append((f"{drawing_id}/{number}", replace(whole, shape="line", points=rounded, text="")))
    return tuple(parts)


@kept
def _under_fog(state: TableState, audience: Audience) -> str | None:
    viewer = sight_of(state, audience)
    return None if explored_by(state, viewer) is None else viewer


@kept
def _explored_blocks(state: TableState, viewer: str) -> dict[int, int]:
    """The explored cells a few at a time, so that a step concerns only the drawings that pass near what it adds."""
    size, explored = _BLOCK // 8, masks.packed(explored_by(state, viewer) or 0)
    blocks = np.frombuffer(explored + bytes(-len(explored) % size), f"<u{size}")
    numbers = np.flatnonzero(blocks)
    return dict(zip(numbers.tolist(), blocks[numbers].tolist(), strict=True))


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
