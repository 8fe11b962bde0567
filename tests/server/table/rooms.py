"""Two rooms with a door between them, on a square board.

. . . . . | . . . .     The wall runs down x = 5 for the whole board,
. . . . A D . . V .     with a door in row 5. Anna starts beside the door,
. . . . . | . . . .     and Viktor is three cells behind it.
"""

from fracas_server.table import masks
from tests.server.table.tabletop import Tabletop


class Rooms(Tabletop):
    def __init__(self, rules="t2k", sight="party", **door):
        super().__init__(rules)
        grid = self.gm.view["scene"]["grid"] | {"kind": "square", "columns": 20, "rows": 20}
        self.gm.do("scene.edit", grid=grid)
        self.alice = self.seat("Alice")
        self.wall = self.draw((5, 0), (5, 5))
        self.draw((5, 6), (5, 20))
        self.door = self.draw((5, 5), (5, 6), kind="door", **door)
        self.gm.do("scene.edit", sight=sight)
        self.anna = self.token("Anna", (4, 5), owner=self.alice.seat)
        self.viktor = self.token("Viktor", (8, 5))

    def draw(self, a, b, **fields):
        return self.gm.do("wall.create", segments=[{"a": a, "b": b}], **fields)

    def sees(self, viewer, cell, layer="visible"):
        return masks.holds(self.state.scene.grid, from_runs(viewer.view["fog"][layer]), cell)


def names(viewer):
    return sorted(token["name"] for token in viewer.view["tokens"].values())


def from_runs(lengths):
    """The mask of a set of cells that a view gives as so many out, so many in, and so on."""
    mask = start = 0
    for place, length in enumerate(lengths):
        mask |= (place % 2) * (2**length - 1) << start
        start += length
    return mask
