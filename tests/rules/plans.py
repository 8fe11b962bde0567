"""Boards drawn as text, and random ones.

In a plan, cells are at the even columns of the even lines, and what lies between them is drawn between them:
`|` and `-` are walls, and `:` and `~` windows. Any letter in a cell names it.
"""

from msgspec.structs import replace

from fracas_rules.board.board import Board
from fracas_rules.board.grid import point
from fracas_rules.engine.action import NoOptions
from fracas_rules.engine.fighter import Fighter
from fracas_schema.exchanges import Barrier, Grid, Patch, Terrain


class Plan:
    def __init__(self, *lines, diagonal="one"):
        columns, rows = (max(map(len, lines)) + 1) // 2, (len(lines) + 1) // 2
        self.grid = Grid(kind="square", columns=columns, rows=rows, scale=1, units="m", diagonal=diagonal)
        marks = [(x, y, mark) for y, line in enumerate(lines) for x, mark in enumerate(line)]
        self.cells = {mark: (x // 2, y // 2) for x, y, mark in marks if mark.isalpha()}
        barriers = []
        for x, y, mark in marks:
            if mark in "|:" and x % 2 and not y % 2:
                barriers.append(Barrier(((x + 1) // 2, y // 2), ((x + 1) // 2, y // 2 + 1), mark == "|"))
            elif mark in "-~" and y % 2 and not x % 2:
                barriers.append(Barrier((x // 2, (y + 1) // 2), (x // 2 + 1, (y + 1) // 2), mark == "-"))
        self.terrain = Terrain(tuple(barriers))

    def __getitem__(self, mark):
        return self.cells[mark]

    def board(self, *, uncharted=(), sizes=None, unseen=""):
        """The board and its fighters by letter. Capitals are fighters: M and F on one side, the rest on another."""
        fighters = {
            mark: token(at, (sizes or {}).get(mark, 1), "ours" if mark in "MF" else "theirs", unseen=mark in unseen)
            for mark, at in self.cells.items()
            if mark.isupper()
        }
        return Board(self.grid, fighters.values(), lambda _: False, self.terrain, mask(self.grid, uncharted)), fighters

    def lay(self, bout, **marks):
        """Put a bout on this plan, with the attacker at A, the defender at D, and others at the letters given."""
        bout.inputs = replace(bout.inputs, grid=replace(self.grid, scale=bout.inputs.grid.scale), terrain=self.terrain)
        for who, mark in ({"attacker": "A", "defender": "D"} | marks).items():
            bout.set(who, at=self[mark])
        return bout


def token(at, size=1, side="ours", **more):
    return Fighter(str(at), side, NoOptions(), NoOptions(), at, size=size, **more)


def mask(grid, cells):
    bits = sum(1 << row * grid.columns + column for column, row in set(cells))
    return bits.to_bytes(grid.columns * grid.rows // 8 + 1, "little") if bits else b""


def every_cell(grid):
    return [(column, row) for row in range(grid.rows) for column in range(grid.columns)]


def paint(bout, *patches):
    """Each patch is a kind, a value and its cells."""
    painted = tuple(Patch(kind, value, cells) for kind, value, *rest in patches if (cells := tuple(rest)))
    bout.inputs = replace(bout.inputs, terrain=replace(bout.inputs.terrain or Terrain(), patches=painted))
    return bout


def random_barriers(rng, grid, count, longest=3):
    """At any place and angle, and one in four a window."""
    width, height = point(grid, (grid.columns, grid.rows))
    starts = [(rng.uniform(0, width), rng.uniform(0, height)) for _ in range(count)]
    return tuple(
        Barrier((x, y), (x + rng.uniform(-longest, longest), y + rng.uniform(-longest, longest)), rng.random() < 0.75)
        for x, y in starts
    )
