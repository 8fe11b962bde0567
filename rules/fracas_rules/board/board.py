"""What the rules can ask of the board: how far, what is in the way, the way round, and what the ground is like."""

from collections.abc import Callable, Collection, Sequence
from functools import cached_property, lru_cache
from itertools import accumulate, islice, pairwise, takewhile
from math import atan2, tau
from typing import Any, Protocol

from fracas_rules.board import grid as geometry
from fracas_rules.board.areas import area_cells, cells_along
from fracas_rules.board.barriers import Stops, stops_between
from fracas_rules.board.floor import Floor, floor_of, renumbered
from fracas_rules.board.paths import Flood, long_path, members
from fracas_schema.exchanges import Grid, Terrain
from fracas_schema.values import AreaShape, Cell, Passage, ZoneKind

_OPEN_GROUND = Terrain()
_MOST_CELLS_LISTED = 5000
_MOST_FLOODS_KEPT = 8
# In metres. With wider cells one step would read as a march: "moves 2640 ft".
_WIDEST_BATTLE_CELL = 10

_COMPASS = ("north", "north-east", "east", "south-east", "south", "south-west", "west", "north-west")


class Obstacle(Protocol):
    """What the board knows of an object."""

    @property
    def movement(self) -> Passage: ...


class Body(Protocol):
    """What the board knows of a fighter."""

    at: Cell
    size: int
    elevation: float
    side: str
    hidden: bool
    unseen: bool

    @property
    def prop(self) -> Obstacle | None: ...


class Board:
    """A mover passes through friends but not foes, and stops on neither. The hidden, unseen and fallen block nothing.

    An object blocks everyone, or slows them, or is no hindrance.

    Lengths are in cells: hex steps, or squares by the grid's diagonal rule. A way leaves out the cell it starts from.
    """

    def __init__(
        self,
        grid: Grid,
        fighters: Collection[Body],
        fallen: Callable[[Any], object],
        terrain: Terrain | None = None,
        uncharted: bytes = b"",
    ) -> None:
        self.grid = grid
        self.cell_metres = geometry.metres(grid, grid.scale)
        self._fighters = fighters
        self._fallen = fallen
        self.terrain = terrain or _OPEN_GROUND
        self._uncharted = uncharted
        self._floors: dict[int, Floor] = {}
        self._floods: dict[tuple[int, Cell, int, int], Flood] = {}
        self._objects = [each for each in fighters if each.prop]
        self._last_beside: tuple[tuple[int, Cell, int], int] | None = None
        self._crowd: list[tuple[Cell, int, str]] = []
        self._sides: dict[str, int] = {}
        self._lengths: dict[int, str] = {}

    def on(self, terrain: Terrain) -> "Board":
        """The same fighters on other ground."""
        return Board(self.grid, self._fighters, self._fallen, terrain, self._uncharted)

    # Distance

    def steps(self, a: Body, b: Body) -> int:
        """The cells between their nearest parts: 0 in one cell, 1 side by side or corner to corner."""
        return geometry.gap(self.grid, a.at, a.size, b.at, b.size)

    def metres(self, a: Body, b: Body) -> float:
        """How far a shot goes: the greater of the way across the board and the difference in height."""
        return max(self.steps(a, b) * self.cell_metres, abs(self.above(a, b)))

    def steps_to(self, fighter: Body, cell: Cell) -> int:
        return geometry.gap(self.grid, fighter.at, fighter.size, cell, 1)

    def overlap(self, a: Body, b: Body) -> bool:
        """Whether they share a cell."""
        return a.at == b.at or (a.size + b.size > 2 and not self.steps(a, b))

    def steps_round(self, mover: Body, foe: Body) -> int | None:
        """How far off a foe is by the way round barriers, whoever stands in it. None if there is no way."""
        if not self.terrain.barriers or self.touching(mover, foe):
            return self.steps(mover, foe)
        cost = self._flood(mover, self._unknown(mover)).cost(self._beside(mover, foe))
        return None if cost is None else cost + 1

    def way_round(self, mover: Body, foe: Body) -> list[Cell]:
        """The cells of the way that `steps_round` measures."""
        found = self._flood(mover, self._unknown(mover)).way(self._beside(mover, foe))
        return [self._floor(1).numbering.cell(number) for number, _ in found or ()]

    def between(self, a: Cell, b: Cell) -> int:
        """What a move from one cell to the other costs with nothing in the way."""
        return geometry.distance(self.grid, a, b)

    def cells(self, metres: float) -> int:
        """How many whole cells a length covers, and at least one."""
        return max(1, int(metres / self.cell_metres + 1e-9))

    def describe(self, steps: int) -> str:
        """A number of cells in the board's units: "4 m". On a map of a whole region, as cells: "2 squares"."""
        if self.cell_metres > _WIDEST_BATTLE_CELL:
            one, many = ("square", "squares") if self.grid.kind == "square" else ("hex", "hexes")
            return f"{steps} {one if steps == 1 else many}"
        if steps not in self._lengths:
            self._lengths[steps] = f"{steps * self.grid.scale:g} {self.grid.units}"
        return self._lengths[steps]

    def bearing(self, fighter: Body, cell: Cell) -> str:
        """The way from a fighter to another cell, with north at the top of the board: "south-east"."""
        (x, y), (to_x, to_y) = geometry.point(self.grid, fighter.at), geometry.point(self.grid, cell)
        return _COMPASS[round(atan2(to_x - x, y - to_y) / tau * len(_COMPASS)) % len(_COMPASS)]

    def describe_height(self, metres: float) -> str:
        """A length in the board's units: "3 ft"."""
        return f"{round(metres / geometry.metres(self.grid, 1), 2):g} {self.grid.units}"

    def neighbours(self, cell: Cell) -> tuple[Cell, ...]:
        """The adjacent cells, whatever lies between."""
        return tuple(geometry.neighbours(self.grid, cell))

    def footprint(self, fighter: Body) -> tuple[Cell, ...]:
        return geometry.footprint(self.grid, fighter.at, fighter.size)

    # Barriers

    def barrier(self, a: Body, b: Body | Cell, *, missile: bool = False) -> str | None:
        """Why nothing passes from a fighter to another or to a cell, as a reason. A missile passes a window."""
        if not self.terrain.barriers:
            return None
        there = (b, 1) if isinstance(b, tuple) else (b.at, b.size)
        stops_blow, stops_missile = self._stops(a.at, a.size, *there)
        # A shut door is called a wall, since it may be a secret one.
        if stops_missile:
            return "a wall is in the way"
        return "a window is in the way" if stops_blow and not missile else None

    def touching(self, a: Body, b: Body) -> bool:
        """Side by side or closer, with no barrier between."""
        return self.steps(a, b) <= 1 and not self.barrier(a, b)

    # Lines and areas

    def line(self, a: Body, b: Body) -> list[Cell]:
        """The cells that a shot passes over between two fighters, without their own."""
        ends = (geometry.token_centre(self.grid, each.at, each.size) for each in (a, b))
        own = {*self.footprint(a), *self.footprint(b)}
        return [cell for cell in cells_along(self.grid, *ends) if cell not in own]

    def area(self, shape: AreaShape, size: int, user: Body, to: Cell) -> tuple[Cell, ...]:
        """A cone or a line starts from the user's cell that is nearest to `to`."""
        return area_cells(self.grid, self.terrain, shape, size, self.nearest_cell(user, to), to)

    def nearest_cell(self, fighter: Body, to: Cell) -> Cell:
        return fighter.at if fighter.size == 1 else min(self.footprint(fighter), key=lambda at: self.between(at, to))

    def roll_on(self, cell: Cell, direction: int, steps: int) -> Cell:
        """Where something ends that goes so far in one of the grid's directions, or as far as walls let it."""
        dq, dr = geometry.directions(self.grid)[direction]
        for _ in range(steps):
            q, r = geometry.axial(self.grid, cell)
            if not self._floor(1).allows(cell, onward := geometry.offset(self.grid, q + dq, r + dr)):
                break
            cell = onward
        return cell

    def charted(self, cell: Cell) -> bool:
        return not (self._uncharted and self._holds(renumbered(self.grid, self._uncharted), cell))

    # The ground

    def zone(self, fighter: Body, kind: ZoneKind) -> float:
        """The value painted under a fighter, or 0. If large, the greatest height and the least of the rest."""
        if not self.terrain.patches:
            return 0
        painted = _painted(self.terrain, kind)
        values = [painted.get(cell, 0) for cell in self.footprint(fighter)]
        return max(values) if kind == "height" else min(values)

    def height(self, fighter: Body) -> float:
        """The height of the ground plus the fighter's elevation, in metres."""
        return geometry.metres(self.grid, fighter.elevation + self.zone(fighter, "height"))

    def above(self, a: Body, b: Body) -> float:
        """How many metres higher one fighter is than another."""
        if a.elevation == b.elevation and not self.terrain.patches:
            return 0.0
        return round(self.height(a) - self.height(b), 6)

    def out_of_height(self, a: Body, b: Body, reach: float) -> str | None:
        """Why one is too far above or below the other for a reach in metres, as a reason."""
        if a.elevation == b.elevation and not self.terrain.patches:
            return None
        above = self.above(a, b)
        if abs(above) <= reach + 1e-6:
            return None
        return f"out of reach: {self.describe_height(abs(above))} {'below' if above > 0 else 'above'}"

    # Room

    def is_free(self, cell: Cell, *ignoring: Body) -> bool:
        return geometry.contains(self.grid, cell) and not self._holds(self._taken(ignoring), cell)

    def no_room(self, mover: Body, to: Cell, *ignoring: Body) -> str | None:
        """Why a move cannot end at a cell. It tells nothing of what lies on uncharted ground."""
        floor = self._floor(mover.size)
        if not all(geometry.contains(self.grid, cell) for cell in geometry.footprint(self.grid, to, mover.size)):
            return "that is off the board"
        if self._holds(self._unknown(mover), to):
            return "that ground is unexplored"
        if self._holds(floor.covering(self._taken((mover, *ignoring))), to):
            return "someone is standing there"
        return None if self._holds(floor.stands, to) else "there is no room between the walls"

    def can_step(self, fighter: Body, to: Cell) -> bool:
        """Whether the barriers let one step, chosen or forced, take the fighter to a place."""
        return self._floor(fighter.size).allows(fighter.at, to)

    def free_step(self, fighter: Body, to: Cell) -> bool:
        """Whether the fighter can step to a place, and nobody else is there."""
        taken = self._floor(fighter.size).covering(self._taken((fighter,)))
        return self.can_step(fighter, to) and not self._holds(taken, to)

    def free_behind(self, fighter: Body, seen_from: Body) -> Cell | None:
        """The cell that a fighter is driven back to, if it is free."""
        (x, y), (from_x, from_y) = (geometry.token_centre(self.grid, f.at, f.size) for f in (fighter, seen_from))
        cell = geometry.onward(self.grid, fighter.at, (x - from_x, y - from_y))
        return cell if cell is not None and self.free_step(fighter, cell) else None

    def onto(self, mover: Body, other: Body) -> Cell | None:
        """Where the mover would share a cell with another: one step away if it can be. None if there is no room."""
        if self.overlap(mover, other):
            return mover.at
        if mover.size == other.size == 1:
            return other.at
        floor = self._floor(mover.size)
        numbers = members(floor.covering(floor.numbering.bits(self.footprint(other))) & floor.stands)
        places = map(floor.numbering.cell, numbers)
        return min(places, key=lambda to: (not floor.allows(mover.at, to), self.between(mover.at, to)), default=None)

    # Ways

    def way(self, mover: Body, to: Cell, most: int, *ignoring: Body) -> list[Cell] | None:
        """The cells of a cheapest way to a free place. None if there is none that costs `most` or less."""
        if not geometry.contains(self.grid, to) or self.between(mover.at, to) > most:
            return None
        numbering, (barred, taken) = self._floor(mover.size).numbering, self._obstacles(mover, ignoring)
        found = None if self._holds(taken, to) else self._flood(mover, barred).way(1 << numbering.number(to), most)
        return None if found is None else [numbering.cell(number) for number, _ in found]

    def approach(self, mover: Body, foe: Body, most: int) -> list[Cell]:
        """As much of the way to a free place beside `foe` as `most` allows. Empty if that gets no nearer.

        If other fighters leave no way, it goes as far as they let it. If barriers leave none, it is empty.
        """
        return [self._floor(1).numbering.cell(n) for n in self._approach(mover, foe, most, *self._obstacles(mover, ()))]

    def approach_ends(self, mover: Body, foes: Sequence[Body], most: int) -> list[Cell | None]:
        """Where the approach to each foe would end, from one search."""
        obstacles, numbering = self._obstacles(mover, ()), self._floor(1).numbering
        ways = (self._approach(mover, foe, most, *obstacles) for foe in foes)
        return [numbering.cell(way[-1]) if way else None for way in ways]

    def within(self, mover: Body, most: int, *ignoring: Body) -> list[Cell]:
        """Every free place that the mover can get to, nearest first."""
        numbering, (barred, taken) = self._floor(mover.size).numbering, self._obstacles(mover, ignoring)
        numbers = islice(self._flood(mover, barred).within(most), _MOST_CELLS_LISTED)
        return [numbering.cell(number) for number in numbers if not taken >> number & 1]

    def walk(self, mover: Body, to: Cell) -> list[Cell] | None:
        """A cheapest way outside a combat: of any length, round barriers and over charted ground, through anyone."""
        if to == mover.at:
            return []
        if not (geometry.contains(self.grid, to) and geometry.contains(self.grid, mover.at)):
            return None
        floor = self._floor(mover.size)
        found = long_path(floor, floor.numbering.number(mover.at), floor.numbering.number(to), self._unknown(mover))
        return None if found is None else [floor.numbering.cell(number) for number in found]

    def costs(self, mover: Body, way: Sequence[Cell]) -> list[int]:
        """What the way has cost by each of its cells, from where the mover stands."""
        extra = {"one": 0, "alternate": 1, "two": 2}[self.grid.diagonal] if self.grid.kind == "square" else 0
        halves = (2 + extra * (a[0] != b[0] and a[1] != b[1]) for a, b in pairwise((mover.at, *way)))
        if slow := self._slow(mover):
            halves = (half + 2 * self._holds(slow, cell) for half, cell in zip(halves, way, strict=True))
        return [total // 2 for total in accumulate(halves)]

    def cost(self, mover: Body, way: Sequence[Cell]) -> int:
        return self.costs(mover, way)[-1] if way else 0

    @cached_property
    def _stops(self) -> Stops:
        return stops_between(self.grid, self.terrain)

    def _floor(self, size: int) -> Floor:
        if size not in self._floors:
            self._floors[size] = floor_of(self.grid, self.terrain, size)
        return self._floors[size]

    def _holds(self, cells: int, cell: Cell) -> bool:
        return bool(cells >> self._floor(1).numbering.number(cell) & 1)

    def _slow(self, mover: Body) -> int:
        """The places at which the mover would be clambering over something."""
        if not self._objects:
            return 0
        standing = (each for each in self._objects if not (each.hidden or each.unseen or self._fallen(each)))
        cells = [at for each in standing if each.prop and each.prop.movement == "slows" for at in self.footprint(each)]
        return self._floor(mover.size).covering(self._floor(1).numbering.bits(cells))

    def _flood(self, mover: Body, barred: int) -> Flood:
        slow = self._slow(mover)
        key = mover.size, mover.at, barred, slow
        found = self._floods.get(key)
        if found is None:
            if len(self._floods) >= _MOST_FLOODS_KEPT:
                self._floods.clear()
            floor = self._floor(mover.size)
            start = floor.numbering.number(mover.at) if geometry.contains(self.grid, mover.at) else 0
            found = self._floods[key] = Flood(floor, start, barred, slow)
        return found

    def _approach(self, mover: Body, foe: Body, most: int, barred: int, taken: int) -> list[int]:
        beside = self._beside(mover, foe)
        found = self._flood(mover, barred).way(beside & ~taken) if beside & ~taken else None
        if found is None:
            found = self._flood(mover, self._unknown(mover)).way(beside) or []
        numbers = [number for number, _ in takewhile(lambda at: at[1] <= most and not barred >> at[0] & 1, found)]
        while numbers and taken >> numbers[-1] & 1:
            numbers.pop()
        return numbers

    def _beside(self, mover: Body, foe: Body) -> int:
        """The places at which the mover would touch the foe. The same is often asked several times running."""
        asked = mover.size, foe.at, foe.size
        if self._last_beside and self._last_beside[0] == asked:
            return self._last_beside[1]
        single, floor = self._floor(1), self._floor(mover.size)
        body = ring = 0
        for cell in self.footprint(foe):
            if geometry.contains(self.grid, cell):
                number = single.numbering.number(cell)
                body, ring = body | 1 << number, ring | single.steps_from(number)
        beside = floor.covering(ring) & ~floor.covering(body)
        self._last_beside = asked, beside
        return beside

    def _unknown(self, mover: Body) -> int:
        """The places at which the mover would be on uncharted ground."""
        return self._floor(mover.size).covering(renumbered(self.grid, self._uncharted)) if self._uncharted else 0

    def _obstacles(self, mover: Body, ignoring: Collection[Body]) -> tuple[int, int]:
        """The places that the mover cannot pass through, and those where they cannot stop."""
        foes = everyone = 0
        for side, cells in self._by_side((mover, *ignoring)).items():
            everyone |= cells
            foes |= cells if side != mover.side else 0
        floor = self._floor(mover.size)
        return floor.covering(foes) | self._unknown(mover), floor.covering(everyone)

    def _taken(self, ignoring: Collection[Body]) -> int:
        taken = 0
        for cells in self._by_side(ignoring).values():
            taken |= cells
        return taken

    def _by_side(self, ignoring: Collection[Body]) -> dict[str, int]:
        """The cells that each side holds, and objects as one more. It looks each time at who is where."""
        fallen = self._fallen
        crowd = [
            (other.at, other.size, "" if other.prop else other.side)
            for other in self._fighters
            if not (other.hidden or other.unseen or other in ignoring or fallen(other))
            and (other.prop is None or other.prop.movement == "blocks")
        ]
        if crowd != self._crowd:
            self._crowd, self._sides, numbering = crowd, {}, self._floor(1).numbering
            for at, size, side in crowd:
                self._sides[side] = self._sides.get(side, 0) | numbering.bits(geometry.footprint(self.grid, at, size))
        return self._sides


@lru_cache(maxsize=64)
def _painted(terrain: Terrain, kind: ZoneKind) -> dict[Cell, float]:
    return {cell: patch.value for patch in terrain.patches if patch.kind == kind for cell in patch.cells}
