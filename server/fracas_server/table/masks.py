"""Sets of cells as the bits of one number: bit `row × columns + column`."""

from bisect import bisect_right
from collections.abc import Callable, Iterable
from itertools import accumulate

import numpy as np

from fracas_rules.interface import contains
from fracas_schema.exchanges import Grid
from fracas_schema.values import Cell


def everywhere(grid: Grid) -> int:
    return (1 << grid.columns * grid.rows) - 1


def mask_of(grid: Grid, cells: Iterable[Cell]) -> int:
    """Cells off the board are left out."""
    bits = bytearray((grid.columns * grid.rows + 7) // 8)
    for cell in cells:
        if contains(grid, cell):
            place = cell[1] * grid.columns + cell[0]
            bits[place >> 3] |= 1 << (place & 7)
    return unpacked(bytes(bits))


def holds(grid: Grid, mask: int, cell: Cell) -> bool:
    return contains(grid, cell) and bool(mask >> (cell[1] * grid.columns + cell[0]) & 1)


def packed(mask: int) -> bytes:
    return mask.to_bytes((mask.bit_length() + 7) // 8, "little")


def unpacked(data: bytes) -> int:
    return int.from_bytes(data, "little")


def regridded(mask: int, old: Grid, new: Grid) -> int:
    """The same columns and rows on a grid of another size."""
    kept = (1 << min(old.columns, new.columns)) - 1
    return sum((mask >> row * old.columns & kept) << row * new.columns for row in range(min(old.rows, new.rows)))


def runs(mask: int) -> tuple[int, ...]:
    """So many cells out, so many in, and so on. The last run out is left off."""
    changes = np.unpackbits(np.frombuffer(packed(mask ^ mask << 1), np.uint8), bitorder="little")
    edges = np.flatnonzero(changes.view(bool))
    edges[1:] -= edges[:-1].copy()
    return tuple(edges.tolist())


def runs_holding(grid: Grid, lengths: Iterable[int]) -> Callable[[Cell], bool]:
    """As `holds`, for a set that is given as its runs."""
    ends = list(accumulate(lengths))
    return lambda cell: contains(grid, cell) and bisect_right(ends, cell[1] * grid.columns + cell[0]) % 2 == 1


def cells(grid: Grid, mask: int) -> tuple[Cell, ...]:
    """By column, and then by row."""
    flags = np.frombuffer(lookup(grid, mask), bool, grid.columns * grid.rows)
    rows, columns = np.divmod(np.flatnonzero(flags), grid.columns)
    return tuple(sorted(zip(columns.tolist(), rows.tolist(), strict=True)))


def lookup(grid: Grid, mask: int) -> bytes:
    """A byte for each cell's bit, which is quicker than `holds` for many cells of a large board."""
    size = grid.columns * grid.rows
    return np.unpackbits(np.frombuffer(packed(mask).ljust(size // 8 + 1, b"\0"), np.uint8), bitorder="little").tobytes()
