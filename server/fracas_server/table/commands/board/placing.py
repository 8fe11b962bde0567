"""Finds room on a scene for new tokens."""

from fracas_rules.interface import contains, footprint, neighbours, visible_cells
from fracas_schema.values import Cell
from fracas_server.table import masks
from fracas_server.table.state import TableState

_SAME_ROOM = 8


def free_cells(
    state: TableState, near: Cell | None, count: int, size: int = 1, *, past_hidden: bool = False
) -> list[Cell]:
    """The free cells nearest to `near` or to the middle, those in the same room first. A full board repeats `near`.

    With `past_hidden`, hidden tokens take no room, so that a gap does not give them away.
    """
    grid = state.scene.grid
    near = near or (grid.columns // 2, grid.rows // 2)
    standing = [token for token in state.tokens.values() if not (past_hidden and token.hidden)]
    taken = {cell for token in standing for cell in footprint(grid, token.at, token.size)}
    room = visible_cells(grid, state.terrain, (near,), _SAME_ROOM)
    around, seen = [near], {near}
    for cell in around:
        if len(around) > (2 * _SAME_ROOM + 1) ** 2 + len(taken) + 4 * count * size**2:
            break
        around += [beside for beside in neighbours(grid, cell) if beside not in seen]
        seen.update(neighbours(grid, cell))
    found: list[Cell] = []
    for cell in sorted(around, key=lambda cell: not masks.holds(grid, room, cell)):
        covers = footprint(grid, cell, size)
        if len(found) < count and all(contains(grid, each) and each not in taken for each in covers):
            found.append(cell)
            taken.update(covers)
    return found + [near] * (count - len(found))
