"""Sets of cells as the bits of one number: bit `row × columns + column`."""

import re
from collections.abc import Iterable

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
    return tuple(len(run) for pair in re.findall("(0*)(1+)", f"{mask:b}"[::-1]) for run in pair)


def from_runs(lengths: Iterable[int]) -> int:
    return int("".join("01"[place % 2] * length for place, length in enumerate(lengths))[::-1] or "0", 2)
