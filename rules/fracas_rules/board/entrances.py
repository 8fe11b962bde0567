"""Where newcomers can be put on a map with walls, when nobody has said where."""

from collections.abc import Collection, Iterator

from fracas_rules.board.doors import with_doors_open
from fracas_rules.board.floor import Floor, floor_of
from fracas_rules.board.grid import distance
from fracas_rules.board.paths import members
from fracas_rules.board.sight import visible_cells
from fracas_schema.exchanges import Grid, Terrain
from fracas_schema.values import Cell

_MOST_STEPS = 100


def entrance(grid: Grid, terrain: Terrain, foes: Collection[Cell], reach: int, near: Cell) -> Cell | None:
    """A cell from which none of the foes' cells is in sight. None if there is no likely one.

    Walls do not say which side of them is rock, but ground that the foes could walk to is certainly floor. So the first
    choice is beyond a door from them, then the far end of their own cave, and last anywhere that they cannot get to.
    """
    floor = floor_of(grid, terrain, 1)
    numbering = floor.numbering
    rings = list(_rings(floor, numbering.bits(foes)))
    theirs, beyond_doors = sum(rings), sum(_rings(floor_of(grid, with_doors_open(terrain), 1), numbering.bits(foes)))
    for cells in (beyond_doors & ~theirs, *rings[-1:], floor.stands & ~theirs):
        if cell := min(map(numbering.cell, members(cells)), key=lambda at: distance(grid, at, near), default=None):
            seen = visible_cells(grid, terrain, (cell,), reach)
            if not any(seen >> row * grid.columns + column & 1 for column, row in foes):
                return cell
    return None


def _rings(floor: Floor, edge: int) -> Iterator[int]:
    """Some cells, then those that are one step from them, and so on."""
    reached = edge
    for _ in range(_MOST_STEPS):
        if not edge:
            return
        yield edge
        onward = 0
        for shift, _weight, starts in floor.strides:
            onward |= (edge & starts) << shift if shift >= 0 else (edge & starts) >> -shift
        edge = onward & ~reached
        reached |= edge
