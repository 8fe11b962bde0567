"""What can be seen from a cell. Opaque barriers block sight, and windows do not.

Rays go out from the eye to each cell's centre, to each barrier's middle and in an even fan. With the rays sorted by
angle, a barrier is tried only against those that it spans, so the work grows with what is near the eye.
"""

from array import array
from collections.abc import Iterator
from functools import lru_cache
from math import atan2, ceil, cos, floor, hypot, pi, sin, tau
from typing import Any, NamedTuple

import numpy as np

from fracas_rules.board.barriers import SEAL, Floats, Indices, barriers_of, lengthened, runs
from fracas_rules.board.grid import axial, axial_point, point
from fracas_schema.exchanges import Grid, Terrain
from fracas_schema.values import Cell, Point

_FAN = 1440
_FAN_STEP = tau / _FAN
_FAN_ANGLES = (np.arange(_FAN) + 0.5) * _FAN_STEP - pi
# Sight goes past the centres of the furthest cells, to take in the walls round them.
_PAST_REACH = 0.75
# A wall that only abuts the far side of another is not seen, so the very ends of a segment do not count.
_UNSEEN_END = 2 * SEAL
_FIRST_BATCH, _LARGEST_BATCH = 64, 512


class _Outlook(NamedTuple):
    cells: int
    barriers: frozenset[int]
    fan: "array[float]"
    """How far each ray of the fan gets."""
    furthest: float


def visible_cells(grid: Grid, terrain: Terrain, eyes: tuple[Cell, ...], reach: int) -> int:
    """The cells within `reach` whose centre can be seen from any eye's, as bits numbered `row × columns + column`."""
    cells = 0
    for eye in eyes:
        cells |= _outlook(grid, terrain, eye, reach).cells
    return cells


@lru_cache(maxsize=256)
def visible_barriers(grid: Grid, terrain: Terrain, eyes: tuple[Cell, ...], reach: int) -> frozenset[int]:
    """The indices of the terrain's barriers of which some part is in sight."""
    return frozenset[int]().union(*(_outlook(grid, terrain, eye, reach).barriers for eye in eyes))


def sees_segment(grid: Grid, terrain: Terrain, eyes: tuple[Cell, ...], reach: int, a: Point, b: Point) -> bool:
    """Whether some part of a segment that is no barrier, such as an open door, is in sight."""
    length = hypot(b[0] - a[0], b[1] - a[1])
    trim = min(_UNSEEN_END / length, 1 / 3) if length else 0.0
    dx, dy = (b[0] - a[0]) * trim, (b[1] - a[1]) * trim
    for x, y, outlook in _outlooks(grid, terrain, eyes, reach):
        ax, ay = a[0] + dx - x, a[1] + dy - y
        if hypot(ax, ay) - length <= outlook.furthest and _in_fan(outlook.fan, ax, ay, b[0] - dx - x, b[1] - dy - y):
            return True
    return False


@lru_cache(maxsize=64)
def _outlooks(grid: Grid, terrain: Terrain, eyes: tuple[Cell, ...], reach: int) -> list[tuple[float, float, _Outlook]]:
    return [(*point(grid, eye), _outlook(grid, terrain, eye, reach)) for eye in eyes]


def _in_fan(fan: "array[float]", ax: float, ay: float, bx: float, by: float) -> bool:
    """Whether the fan gets as far as a segment, whose ends are measured from the eye."""
    middle_x, middle_y = (ax + bx) / 2, (ay + by) / 2
    if hypot(middle_x, middle_y) <= fan[floor((atan2(middle_y, middle_x) + pi) / _FAN_STEP) % _FAN] + SEAL:
        return True
    turn = ax * by - ay * bx
    if abs(turn) < 1e-9:
        return False
    start = atan2(ay, ax)
    low, high = sorted((start, start + atan2(turn, ax * bx + ay * by)))
    for ray in range(ceil((low + pi) / _FAN_STEP - 0.5), floor((high + pi) / _FAN_STEP - 0.5) + 1):
        angle = (ray + 0.5) * _FAN_STEP - pi
        if turn / (cos(angle) * (by - ay) - sin(angle) * (bx - ax)) <= fan[ray % _FAN] + SEAL:
            return True
    return False


@lru_cache(maxsize=512)
def _outlook(grid: Grid, terrain: Terrain, eye: Cell, reach: int) -> _Outlook:
    (x, y), barriers, radius = point(grid, eye), barriers_of(terrain), reach + 1
    near = barriers.near(x - radius, y - radius, x + radius, y + radius)
    origin = np.array((x, y, x, y))[:, None]
    drawn, blocking = barriers.drawn[:, near] - origin, barriers.sealed[:, near[barriers.opaque[near]]] - origin
    bits, cell_x, cell_y = _cells_within(grid, eye, reach)
    aim_x = np.concatenate((cell_x - x, (drawn[0] + drawn[2]) / 2))
    aim_y = np.concatenate((cell_y - y, (drawn[1] + drawn[3]) / 2))

    angles = np.concatenate((np.arctan2(aim_y, aim_x), _FAN_ANGLES))
    order = np.argsort(angles)
    rays = _Rays(grid, angles[order], reach + _PAST_REACH)
    rays.stop_at(blocking)
    lengths = np.empty_like(angles)
    lengths[order] = rays.lengths

    spare = lengths[: aim_x.size] - np.hypot(aim_x, aim_y)
    cells = np.zeros(grid.columns * grid.rows, dtype=bool)
    cells[bits[spare[: bits.size] >= 0]] = True
    trim = np.minimum(_UNSEEN_END, np.hypot(*(drawn[2:] - drawn[:2])) / 3)
    seen = (spare[bits.size :] >= -SEAL) | rays.touch(lengthened(drawn, -trim))
    return _Outlook(
        int.from_bytes(np.packbits(cells, bitorder="little").tobytes(), "little"),
        frozenset(near[seen].tolist()),
        array("d", lengths[aim_x.size :].tobytes()),
        float(lengths.max()) + SEAL,
    )


def _cells_within(grid: Grid, eye: Cell, reach: int) -> tuple[Indices, Floats, Floats]:
    """Each cell's bit, and its centre's x and y."""
    columns = np.arange(max(eye[0] - reach, 0), min(eye[0] + reach + 1, grid.columns))
    rows = np.arange(max(eye[1] - reach, 0), min(eye[1] + reach + 1, grid.rows))
    cells: Any = np.tile(columns, rows.size), np.repeat(rows, columns.size)
    (q, r), (eye_q, eye_r) = axial(grid, cells), axial(grid, eye)
    within = _measure(grid, q - eye_q, r - eye_r) < reach + 1
    cells = cells[0][within], cells[1][within]
    centres: Any = point(grid, cells)
    return cells[1] * grid.columns + cells[0], centres[0], centres[1]


def _measure(grid: Grid, q: Any, r: Any) -> Any:
    """The grid's distance over arrays of axial steps, not rounded down."""
    longer, shorter = np.maximum(abs(q), abs(r)), np.minimum(abs(q), abs(r))
    if grid.kind != "square":
        return np.maximum(longer, abs(q + r))
    return longer + shorter * {"one": 0, "alternate": 0.5, "two": 1}[grid.diagonal]


class _Rays:
    """Rays from the origin, in order of angle."""

    def __init__(self, grid: Grid, angles: Floats, reach: float) -> None:
        self._angles, self._x, self._y = angles, np.cos(angles), np.sin(angles)
        (q, r), (zero_q, zero_r) = axial_point(grid, self._x, self._y), axial_point(grid, 0, 0)
        self.lengths: Floats = reach / _measure(grid, q - zero_q, r - zero_r)

    def stop_at(self, segments: Floats) -> None:
        for _, rays, distances in self._meetings(segments):
            np.minimum.at(self.lengths, rays, distances)

    def touch(self, segments: Floats) -> Any:
        """For each segment, whether a ray gets as far as it."""
        touched = np.zeros(segments.shape[1], dtype=bool)
        for which, rays, distances in self._meetings(segments):
            touched[which[distances <= self.lengths[rays] + SEAL]] = True
        return touched

    def _meetings(self, segments: Floats) -> Iterator[tuple[Indices, Indices, Floats]]:
        """Segments, the rays that point at them and the distances: nearest first, without rays that fall short."""
        ax, ay, bx, by = segments
        dx, dy, turn = bx - ax, by - ay, ax * by - ay * bx
        share = np.clip(-(ax * dx + ay * dy) / np.maximum(dx * dx + dy * dy, 1e-18), 0, 1)
        nearest = np.hypot(ax + share * dx, ay + share * dy)
        order = np.flatnonzero(abs(turn) > 1e-9)
        order = order[np.argsort(nearest[order])]
        size = _FIRST_BATCH
        while order.size:
            live = np.flatnonzero(self.lengths + SEAL >= nearest[order[0]])
            if not live.size:
                return
            batch, order, size = order[:size], order[size:], min(size * 4, _LARGEST_BATCH)
            ends = np.arctan2(ay[batch], ax[batch]), np.arctan2(by[batch], bx[batch])
            first, last = np.searchsorted(self._angles[live], np.where(turn[batch] > 0, ends, ends[::-1]))
            wraps = (ends[0] > ends[1]) == (turn[batch] > 0)
            which, places = runs(first, last + wraps * live.size)
            which, rays = batch[which], live[places % live.size]
            yield which, rays, turn[which] / (self._x[rays] * dy[which] - self._y[rays] * dx[which])
