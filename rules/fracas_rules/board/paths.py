"""Searches for the cheapest ways over a floor. Cells are the floor's numbers, and sets of them are bits."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Iterator
from math import dist

from fracas_rules.board.floor import Floor
from fracas_rules.board.grid import point
from fracas_schema.values import Point

# A flood's time and memory are its cost times the board's cells. On the largest boards it stops at the least cost.
_MOST_WORK = 40_000_000
_LEAST_COST = 200
_SMALL_ROOM = 2000


class Flood:
    """Spreads from one cell only as far as it is asked to, and serves any number of goals."""

    def __init__(self, floor: Floor, start: int, barred: int, slow: int = 0) -> None:
        """It costs one cell more to enter one of the `slow`."""
        self._floor = floor
        self._slow = slow
        self._start = start
        self._centre: Point | None = None
        self._unreached = floor.stands & ~barred & ~(1 << start)
        self._reached = [1 << start]
        """For each weight, all the cells that cost no more."""
        self._coming: dict[int, int] = {}
        self._edge = 1 << start
        self._before: dict[int, tuple[int, int]] = {}
        self._furthest = max(_LEAST_COST, _MOST_WORK // floor.numbering.count)

    def way(self, goals: int, most: int | None = None) -> list[tuple[int, int]] | None:
        """The cells and costs of the way to the cheapest goal, without the start. None if none costs `most` or less."""
        weight = self._weight_to(goals, most)
        if weight is None:
            return None
        cell, *others = members(self._reached[weight] & goals)
        cell, found = min(cell, *others, key=self._from_start) if others else cell, []
        while weight:
            found.append((cell, weight // self._floor.unit))
            cell, weight = self._before.get(cell) or self._step_back(cell, weight)
        return found[::-1]

    def cost(self, goals: int) -> int | None:
        weight = self._weight_to(goals, None)
        return None if weight is None else weight // self._floor.unit

    def within(self, most: int) -> Iterator[int]:
        """The cells that cost `most` or less, cheapest first, without the start."""
        reached, limit = self._reached, self._weight(most)
        while len(reached) <= limit and self._spread():
            pass
        for weight in range(1, min(limit + 1, len(reached))):
            yield from members(reached[weight] ^ reached[weight - 1])

    def _weight_to(self, goals: int, most: int | None) -> int | None:
        reached, limit = self._reached, self._weight(most)
        while not reached[-1] & goals and len(reached) <= limit and self._spread():
            pass
        weight = bisect_left(reached, True, key=lambda cells: bool(cells & goals))
        return weight if weight <= min(limit, len(reached) - 1) else None

    def _weight(self, cost: int | None) -> int:
        return (min(self._furthest, self._furthest if cost is None else cost) + 1) * self._floor.unit - 1

    def _spread(self) -> bool:
        edge, coming, now = self._edge, self._coming, len(self._reached) - 1
        for shift, weight, starts in self._floor.strides:
            if leaving := edge & starts:
                arriving = leaving << shift if shift > 0 else leaving >> -shift
                if self._slow and (late := arriving & self._slow):
                    arriving, then = arriving ^ late, now + weight + self._floor.unit
                    coming[then] = coming.get(then, 0) | late
                coming[now + weight] = coming.get(now + weight, 0) | arriving
        if not coming:
            return False
        self._edge = edge = coming.pop(now + 1, 0) & self._unreached
        self._unreached ^= edge
        self._reached.append(self._reached[-1] | edge)
        return True

    def _step_back(self, cell: int, weight: int) -> tuple[int, int]:
        """Straight steps come first among the strides, which keeps a way from zigzagging."""
        exits, reached = self._floor.exits, self._reached
        weight -= self._floor.unit * (self._slow >> cell & 1)
        found = self._before[cell] = next(
            (cell - shift, weight - step)
            for bit, (shift, step, _) in enumerate(self._floor.strides)
            if step <= weight and exits[cell - shift] >> bit & 1 and reached[weight - step] >> cell - shift & 1
        )
        return found

    def _from_start(self, cell: int) -> float:
        numbering = self._floor.numbering
        self._centre = self._centre or point(numbering.grid, numbering.cell(self._start))
        return round(dist(point(numbering.grid, numbering.cell(cell)), self._centre), 6)


def long_path(floor: Floor, start: int, goal: int, barred: int) -> list[int] | None:
    """The cheapest way of any length, without the start. It visits each cell once at most, however the way winds."""
    count = floor.numbering.count
    shut = f"{barred:0{count}b}"[::-1].encode().replace(b"0", b"\0")
    if shut[goal] or not floor.stands >> goal & 1:
        return None
    # A goal in a shut room is found out from inside, which spares a search of all the rest.
    inside = _weights(floor, goal, shut, lambda weights: len(weights) > _SMALL_ROOM or start in weights)
    if len(inside) <= _SMALL_ROOM and start not in inside and not shut[start] and floor.stands >> start & 1:
        return None
    weights = _weights(floor, start, shut, lambda weights: goal in weights)
    if goal not in weights:
        return None
    found = [goal]
    while (cell := found[-1]) != start:
        found.append(
            next(
                cell - shift
                for bit, (shift, step, _) in enumerate(floor.strides)
                if floor.exits[cell - shift] >> bit & 1 and weights.get(cell - shift) == weights[cell] - step
            )
        )
    return found[-2::-1]


def members(cells: int) -> Iterator[int]:
    """The numbers of the bits that are set, highest first."""
    while cells:
        yield (highest := cells.bit_length() - 1)
        cells ^= 1 << highest


def _weights(floor: Floor, start: int, shut: bytes, enough: Callable[[dict[int, int]], bool]) -> dict[int, int]:
    """The weight of the cheapest way to each cell, going outwards until there are enough."""
    exits, choices, done = floor.exits, floor.choices, bytearray(shut)
    done[start] = False
    weights: dict[int, int] = {}
    due, weight = defaultdict(list, {0: [start]}), 0
    while due and not enough(weights):
        for cell in due.pop(weight, ()):
            if not done[cell]:
                done[cell], weights[cell] = True, weight
                for shift, step in choices[exits[cell]]:
                    if not done[cell + shift]:
                        due[weight + step].append(cell + shift)
        weight += 1
    return weights
