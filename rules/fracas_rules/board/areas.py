"""The cells that a burst, a cone or a line covers, and those that a shot passes over."""

from collections.abc import Iterator
from functools import lru_cache
from math import ceil, cos, dist, radians

from fracas_rules.board.grid import axial, cell_at, contains, distance, offset, point
from fracas_rules.board.sight import visible_cells
from fracas_schema.exchanges import Grid, Terrain
from fracas_schema.values import AreaShape, Cell, Point

WIDEST_AREA = 30
"""In cells: a burst's radius, or the length of a cone or a line."""

_WITHIN_CONE = cos(radians(30)) - 1e-9
# A line along the edge between two cells takes the same side all the way.
_NUDGE = 1e-4
_SAMPLES_A_CELL = 4


@lru_cache(maxsize=256)
def area_cells(grid: Grid, terrain: Terrain, shape: AreaShape, size: int, user: Cell, to: Cell) -> tuple[Cell, ...]:
    """A burst spreads from `to`. A cone, 60° wide, and a line run from beside the user toward it. Walls stop them."""
    origin = to if shape == "burst" else user
    if shape == "burst":
        cells = list(_around(grid, to, size))
    elif to == user:
        cells = []
    elif shape == "cone":
        cells = [cell for cell in _around(grid, user, size) if cell != user and _in_cone(grid, user, to, cell)]
    else:
        (x, y), (to_x, to_y) = point(grid, user), point(grid, to)
        stretch = 2 * size / dist((x, y), (to_x, to_y))
        along = cells_along(grid, (x, y), (x + (to_x - x) * stretch, y + (to_y - y) * stretch))
        cells = [cell for cell in along if cell != user and distance(grid, user, cell) <= size and contains(grid, cell)]
    if terrain.barriers and contains(grid, origin):
        reached = visible_cells(grid, terrain, (origin,), ceil(size * 1.5) + 1)
        cells = [cell for cell in cells if cell == origin or reached >> cell[1] * grid.columns + cell[0] & 1]
    return tuple(cells)


def cells_along(grid: Grid, a: Point, b: Point) -> list[Cell]:
    """The cells that a straight line passes over, in order. One that it only clips at a corner is left out."""
    dx, dy = b[0] - a[0], b[1] - a[1]
    samples = max(
        1, ceil(max(abs(dx), abs(dy)) - 1e-9) if grid.kind == "square" else ceil(dist(a, b)) * _SAMPLES_A_CELL
    )
    points = ((a[0] + dx * n / samples + _NUDGE, a[1] + dy * n / samples + _NUDGE / 2) for n in range(samples + 1))
    return list(dict.fromkeys(cell_at(grid, each) for each in points))


def _around(grid: Grid, middle: Cell, radius: int) -> Iterator[Cell]:
    (q, r), span = axial(grid, middle), range(-radius, radius + 1)
    cells = (offset(grid, q + dq, r + dr) for dr in span for dq in span)
    return (cell for cell in cells if contains(grid, cell) and distance(grid, middle, cell) <= radius)


def _in_cone(grid: Grid, user: Cell, to: Cell, cell: Cell) -> bool:
    tip, aim, there = point(grid, user), point(grid, to), point(grid, cell)
    along = (aim[0] - tip[0]) * (there[0] - tip[0]) + (aim[1] - tip[1]) * (there[1] - tip[1])
    return along / (dist(tip, aim) * dist(tip, there)) >= _WITHIN_CONE
