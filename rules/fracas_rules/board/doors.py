"""Who can lay a hand on a door, and the ground as it is once doors are open."""

from functools import lru_cache
from math import dist

from msgspec.structs import replace

from fracas_rules.board.grid import footprint, point
from fracas_rules.board.sight import sees_segment
from fracas_schema.exchanges import Barrier, Grid, Terrain
from fracas_schema.values import Cell, Point

# From a cell's centre, in cell widths: far enough for a door that is drawn off the grid, or met at a corner.
_ARMS_LENGTH = 1.2


def reaches_door(grid: Grid, terrain: Terrain, at: Cell, size: int, a: Point, b: Point) -> bool:
    """Whether a token is near the door from `a` to `b`, with no wall in between."""
    centres = {cell: point(grid, cell) for cell in footprint(grid, at, size)}
    near = tuple(cell for cell, centre in centres.items() if dist(centre, nearest_on(a, b, centre)) <= _ARMS_LENGTH)
    return bool(near) and sees_segment(grid, terrain, near, 2, a, b)


@lru_cache(maxsize=64)
def doors_of(terrain: Terrain) -> tuple[Barrier, ...]:
    """The shut doors that anyone could open."""
    return tuple(barrier for barrier in terrain.barriers if barrier.door)


@lru_cache(maxsize=64)
def with_doors_open(terrain: Terrain, only: Barrier | None = None) -> Terrain:
    opened = {only} if only else set(doors_of(terrain))
    base = terrain.base if terrain.base and not doors_of(terrain.base) else None
    return replace(terrain, barriers=tuple(barrier for barrier in terrain.barriers if barrier not in opened), base=base)


def nearest_on(a: Point, b: Point, place: Point) -> Point:
    """The point of a segment that is nearest to a place."""
    (x, y), (ax, ay), dx, dy = place, a, b[0] - a[0], b[1] - a[1]
    along = min(1, max(0, ((x - ax) * dx + (y - ay) * dy) / (dx * dx + dy * dy or 1)))
    return ax + along * dx, ay + along * dy
