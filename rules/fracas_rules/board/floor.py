"""Which steps the barriers leave open, worked out once for a grid, a terrain and a size of token.

Cells are numbered along their axial coordinates, so that a step in one direction always adds the same amount, on
hexes too. A set of cells is then the bits of one number, and a search moves its whole edge with a shift.
"""

from collections.abc import Iterable
from functools import cached_property, lru_cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from fracas_rules.board.barriers import Floats, barriers_of, runs
from fracas_rules.board.grid import axial, axial_point, contains, directions, offset, shape
from fracas_schema.exchanges import Grid, Terrain
from fracas_schema.values import Cell

Flags = NDArray[np.bool_]

# The weights of a straight and a diagonal step. Three halves, rounded down in the sum, is one and two by turns.
_WEIGHTS = {"one": (1, 1), "alternate": (2, 3), "two": (1, 2)}
_BARRIERS_AT_ONCE = 500


class Stride(NamedTuple):
    """One direction of travel."""

    shift: int
    weight: int
    starts: int
    """The cells from which it is open."""


class Numbering:
    """The numbers of a grid's cells. A margin of unused numbers keeps a step off one edge from landing on another."""

    def __init__(self, grid: Grid) -> None:
        self.grid = grid
        rows, columns = np.divmod(np.arange(grid.rows * grid.columns), grid.columns)
        cells: Any = columns, rows
        q, r = (np.asarray(axis) for axis in axial(grid, cells))
        self.least_q, self.lines = int(q.min()), int(r.max()) + 1
        self.width = int(q.max()) - self.least_q + 2
        self.count = self.width * (self.lines + 2)
        self._numbers = self.number(cells)
        self.on_board = self.flags(b"\xff" * (rows.size // 8 + 1))

    def number(self, cell: Cell) -> int:
        q, r = axial(self.grid, cell)
        return (r + 1) * self.width + q - self.least_q

    def cell(self, number: int) -> Cell:
        r, q = divmod(number, self.width)
        return offset(self.grid, q + self.least_q, r - 1)

    def shift(self, step: Cell) -> int:
        return step[1] * self.width + step[0]

    def bits(self, cells: Iterable[Cell]) -> int:
        found = 0
        for cell in cells:
            if contains(self.grid, cell):
                found |= 1 << self.number(cell)
        return found

    def flags(self, by_rows: bytes) -> Flags:
        """From bits that are numbered `row × columns + column`."""
        found = np.zeros(self.count, dtype=bool)
        count = self.grid.rows * self.grid.columns
        found[self._numbers] = np.unpackbits(np.frombuffer(by_rows, np.uint8), count=count, bitorder="little")
        return found


class Floor:
    """Where a token of one size can stand and step. A token stands where no barrier runs between its cells."""

    def __init__(self, grid: Grid, terrain: Terrain, size: int) -> None:
        self.numbering = numbering = _numbering(grid)
        body, steps = shape(grid.kind == "square", size), directions(grid)
        self.body = [numbering.shift(part) for part in body]
        clear, stands = _clear_steps(grid, terrain), numbering.on_board.copy()
        for part in body:
            for step in steps:
                if (part[0] + step[0], part[1] + step[1]) in body:
                    stands &= np.roll(clear[step], -numbering.shift(part))
        self.stands = _bits(stands)
        self.unit, diagonal = _WEIGHTS[grid.diagonal] if grid.kind == "square" else (1, 1)
        self.strides: list[Stride] = []
        exits = np.zeros(numbering.count, dtype=np.uint8)
        for bit, step in enumerate(steps):
            starts = np.roll(stands, -numbering.shift(step))
            for shift in self.body:
                starts &= np.roll(clear[step], -shift)
            self.strides.append(Stride(numbering.shift(step), diagonal if all(step) else self.unit, _bits(starts)))
            exits |= starts.astype(np.uint8) << bit
        self._around: dict[int, int] = {}
        self.exits = exits.tobytes()
        """For each cell, a bit for each of the strides that is open from it."""

    @cached_property
    def choices(self) -> list[list[tuple[int, int]]]:
        """The shifts and weights that each value of `exits` stands for."""
        strides = list(enumerate(self.strides))
        return [[stride[:2] for bit, stride in strides if exits >> bit & 1] for exits in range(1 << len(strides))]

    def steps_from(self, number: int) -> int:
        """The cells to which one step leads."""
        exits, margin = self.exits[number], self.numbering.width + 1
        if exits not in self._around:
            self._around[exits] = sum(1 << margin + shift for shift, _ in self.choices[exits])
        return self._around[exits] << number >> margin

    def allows(self, start: Cell, end: Cell) -> bool:
        """Whether one step leads from a cell to another."""
        numbering = self.numbering
        if not (contains(numbering.grid, start) and contains(numbering.grid, end)):
            return False
        number = numbering.number(start)
        wanted = numbering.number(end) - number
        return any(shift == wanted for shift, _ in self.choices[self.exits[number]])

    def covering(self, cells: int) -> int:
        """The places at which the token would cover any of some cells."""
        found = 0
        for shift in self.body:
            found |= cells >> shift if shift >= 0 else cells << -shift
        return found


@lru_cache(maxsize=64)
def floor_of(grid: Grid, terrain: Terrain, size: int) -> Floor:
    return Floor(grid, terrain, size)


def stands_clear(grid: Grid, terrain: Terrain, at: Cell, size: int) -> bool:
    """Whether all of a token is on the board there, with no barrier between its cells."""
    floor = floor_of(grid, terrain, size)
    return bool(floor.stands & floor.numbering.bits([at]))


@lru_cache(maxsize=64)
def renumbered(grid: Grid, by_rows: bytes) -> int:
    """A set of cells whose bits are numbered `row × columns + column`, in the floor's numbers."""
    return _bits(_numbering(grid).flags(by_rows)) if by_rows else 0


@lru_cache(maxsize=16)
def _numbering(grid: Grid) -> Numbering:
    return Numbering(grid)


@lru_cache(maxsize=16)
def _clear_steps(grid: Grid, terrain: Terrain) -> dict[Cell, Flags]:
    """For each direction, the cells from whose centre the line to the next one's crosses no barrier."""
    numbering, base = _numbering(grid), terrain.base
    sealed = barriers_of(terrain).sealed[:, len(base.barriers) if base else 0 :]
    ends = np.array((*axial_point(grid, *sealed[:2]), *axial_point(grid, *sealed[2:])))
    clear = {}
    for step in directions(grid):
        if step > (0, 0):
            shift = numbering.shift(step)
            on_board = numbering.on_board
            starts = _clear_steps(grid, base)[step].copy() if base else on_board & np.roll(on_board, -shift)
            for first in range(0, ends.shape[1], _BARRIERS_AT_ONCE):
                starts[_cut(numbering, step, ends[:, first : first + _BARRIERS_AT_ONCE])] = False
            clear[step], clear[-step[0], -step[1]] = starts, np.roll(starts, shift)
    return clear


def _cut(numbering: Numbering, step: Cell, ends: Floats) -> Any:
    """The cells whose step is cut. Steps in one direction join into parallel tracks, which each barrier runs across."""
    (dq, dr), (aq, ar, bq, br) = step, ends
    a_track, b_track = aq * dr - ar * dq, bq * dr - br * dq
    limit = numbering.width + numbering.lines
    low, high = np.clip(np.sort((a_track, b_track), axis=0), -limit, limit)
    which, track = runs(np.ceil(low).astype(np.intp), np.ceil(high).astype(np.intp))
    a_along, b_along = (aq[which], bq[which]) if dq else (ar[which], br[which])
    share = (track - a_track[which]) / (b_track - a_track)[which]
    along = np.floor(a_along + share * (b_along - a_along)).astype(np.intp)
    q, r = (along, along * dr - track) if dq else (track, along)
    q = q - numbering.least_q
    return ((r + 1) * numbering.width + q)[(q >= 0) & (q < numbering.width) & (r >= 0) & (r < numbering.lines)]


def _bits(flags: Flags) -> int:
    return int.from_bytes(np.packbits(flags, bitorder="little").tobytes(), "little")
