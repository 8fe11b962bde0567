"""Walls, windows and shut doors as arrays, in the one form that both movement and sight are judged by."""

from collections.abc import Callable
from functools import lru_cache, partial
from itertools import product
from typing import Any

import numpy as np
from numpy.typing import NDArray

from fracas_rules.board.grid import footprint, gap, point
from fracas_schema.exchanges import Grid, Terrain
from fracas_schema.values import Cell, Point

Floats = NDArray[np.float64]
Indices = NDArray[np.intp]
Stops = Callable[[Cell, int, Cell, int], tuple[bool, bool]]
"""Takes two tokens' places and sizes, and tells whether barriers stop a blow between them, and a missile."""

SEAL = 0.05
"""Each barrier reaches this far past its ends, in cells, which closes corners and the hairline gaps of map exports."""

# A barrier drawn through a cell's centre is shifted a hair, so that the cell lies on one side of it.
_NUDGE = (1.3e-4, 0.7e-4)
_MOST_LINES_TRIED = 16


class Barriers:
    """`drawn` and `sealed` have the rows x and y of one end and x and y of the other, and a column for each barrier."""

    def __init__(self, terrain: Terrain) -> None:
        added = terrain.barriers[len(terrain.base.barriers) :] if terrain.base else terrain.barriers
        ends = [number for barrier in added for end in (barrier.a, barrier.b) for number in end]
        self.drawn: Floats = np.ascontiguousarray((np.array(ends, dtype=float).reshape(-1, 4) - _NUDGE * 2).T)
        self.sealed: Floats = lengthened(self.drawn, SEAL)
        self.opaque: NDArray[np.bool_] = np.array([barrier.opaque for barrier in added], dtype=bool)
        if terrain.base:
            base = barriers_of(terrain.base)
            self.drawn = np.concatenate((base.drawn, self.drawn), axis=1)
            self.sealed = np.concatenate((base.sealed, self.sealed), axis=1)
            self.opaque = np.concatenate((base.opaque, self.opaque))
        ax, ay, bx, by = self.sealed
        self._box = np.minimum(ax, bx), np.minimum(ay, by), np.maximum(ax, bx), np.maximum(ay, by)

    def near(self, left: float, top: float, right: float, bottom: float) -> Indices:
        """The barriers whose bounds overlap a rectangle."""
        low_x, low_y, high_x, high_y = self._box
        return np.flatnonzero((low_x <= right) & (high_x >= left) & (low_y <= bottom) & (high_y >= top))

    def crossed(self, a: Point, b: Point) -> tuple[bool, bool]:
        """Whether the line between two points crosses any barrier, and whether it crosses an opaque one."""
        (x, y), dx, dy = a, b[0] - a[0], b[1] - a[1]
        near = self.near(min(x, b[0]), min(y, b[1]), max(x, b[0]), max(y, b[1]))
        ax, ay, bx, by = self.sealed[:, near] - ((x,), (y,), (x,), (y,))
        a_side, b_side, start_side = dx * ay - dy * ax, dx * by - dy * bx, ax * by - ay * bx
        crossing = near[(a_side * b_side < 0) & (start_side * (start_side + a_side - b_side) < 0)]
        return bool(crossing.size), bool(self.opaque[crossing].any())


@lru_cache(maxsize=64)
def barriers_of(terrain: Terrain) -> Barriers:
    return Barriers(terrain)


@lru_cache(maxsize=32)
def stops_between(grid: Grid, terrain: Terrain) -> Stops:
    return lru_cache(maxsize=2048)(partial(_stops, grid, barriers_of(terrain)))


def _stops(grid: Grid, barriers: Barriers, a: Cell, a_size: int, b: Cell, b_size: int) -> tuple[bool, bool]:
    """A blow needs a clear line between two of their nearest cells. A missile may also take a longer one."""
    pairs = product(footprint(grid, a, a_size), footprint(grid, b, b_size))
    lines = sorted((gap(grid, start, 1, end, 1), min(start, end), max(start, end)) for start, end in pairs)
    stops_missile = True
    for tried, (length, start, end) in enumerate(lines):
        if length > lines[0][0] and (tried >= _MOST_LINES_TRIED or not stops_missile):
            break
        crossed, opaque = barriers.crossed(point(grid, start), point(grid, end))
        if not crossed and length == lines[0][0]:
            return False, False
        stops_missile &= opaque
    return True, stops_missile


def lengthened(segments: Floats, by: Any) -> Floats:
    """Segments with a length added at each end."""
    along = segments[2:] - segments[:2]
    extra = along * (by / np.maximum(np.hypot(*along), 1e-12))
    return np.concatenate((segments[:2] - extra, segments[2:] + extra))


def runs(starts: Indices, stops: Indices) -> tuple[Indices, Indices]:
    """All the numbers of many ranges: which range each is from, and the number."""
    counts = np.maximum(stops - starts, 0)
    which = np.repeat(np.arange(counts.size), counts)
    return which, np.arange(which.size) + (starts + counts - np.cumsum(counts))[which]
