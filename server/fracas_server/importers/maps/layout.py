"""Lays a board over a picture, and a picture on a board. All lengths are in cell widths."""

import math
import re
from collections.abc import Iterable

from msgspec import Struct

from fracas_rules.interface import cell_at, point, token_centre
from fracas_schema.exchanges import Grid, GridKind
from fracas_schema.pictures import MapPicture, Placement
from fracas_schema.values import Cell, Point, Refusal

Box = tuple[float, float, float, float]
"""Left, top, right and bottom."""

STRIDE = math.sqrt(3) / 2
"""From one line of hexes to the next."""
HEX_LENGTH = 2 / math.sqrt(3)
"""From point to point."""
MOST_CELLS = 500
SMALLEST_EXTENT = 0.1

# So thin a strip of picture gets no cells of its own.
_SLIVER = 0.05
_CELLS_IN_A_NAME = re.compile(r"(?<![\d.])(\d{1,3}) ?[x×] ?(\d{1,3})(?!\d)", re.IGNORECASE)
_PIXELS_IN_A_NAME = re.compile(r"(?<![\dx×])(\d{2,3})[ _-]?(?:ppi|dpi|ppg|px)(?![a-z])", re.IGNORECASE)
# The pixels to a square that map makers export at, likeliest first.
_USUAL_PIXELS = (140, 70, 256, 100, 72, 150, 300, 200, 128, 50)
_USUAL_CELLS = range(10, 61)
_CELLS_IF_UNKNOWN = 30


class Layout(Struct, frozen=True, kw_only=True):
    kind: GridKind
    columns: int
    rows: int
    placement: Placement

    def on_board(self, point: Point) -> Point:
        """A point that was measured from the picture's top left."""
        return round(point[0] + self.placement.x, 6), round(point[1] + self.placement.y, 6)

    def token_at(self, middle: Point, size: int) -> Cell:
        """The cell of a token whose middle was measured from the picture's top left."""
        grid = Grid(kind=self.kind, columns=self.columns, rows=self.rows, scale=1, units="m")
        (x, y), first, centre = self.on_board(middle), point(grid, (0, 0)), token_centre(grid, (0, 0), size)
        column, row = cell_at(grid, (x + first[0] - centre[0], y + first[1] - centre[1]))
        return min(max(column, 0), self.columns - 1), min(max(row, 0), self.rows - 1)


def lay_out(kind: GridKind, corner: Point, size: Point, what: str, also: Iterable[Box] = ()) -> Layout:
    """The smallest board that covers a picture, and `also` some boxes measured from the picture's top left.

    `corner` is where the picture lies on an endless board of this kind, so the cells stay where they are on it.
    """
    if min(size) < SMALLEST_EXTENT:
        raise Refusal("invalid", f"Cannot read {what}: the map is {size[0]:g} × {size[1]:g} cells, which is no area.")
    lefts, tops, rights, bottoms = zip((0.0, 0.0, *size), *also, strict=True)
    start, first = _turned(kind, corner[0] + min(lefts), corner[1] + min(tops))
    end, last = _turned(kind, corner[0] + max(rights), corner[1] + max(bottoms))
    stride, overhang = (1.0, 0.0) if kind == "square" else (STRIDE, HEX_LENGTH - STRIDE)
    skipped = math.floor(first / stride + _SLIVER)
    # Leaving out an odd number of lines of hexes would swap the offset ones, unless the board moves by half a hex.
    shift = 0.0 if kind == "square" else skipped % 2 / 2
    origin = math.floor(start - shift + _SLIVER) + shift
    places = max(1, math.ceil(end - origin - _SLIVER))
    lines = max(1, math.ceil((last - overhang) / stride - skipped - _SLIVER))
    columns, rows = map(int, _turned(kind, places, lines))
    if max(columns, rows) > MOST_CELLS:
        size_words = f"the map is {columns:,} × {rows:,} cells, and a board has at most {MOST_CELLS} each way"
        raise Refusal("limit", f"Cannot import {what}: {size_words}.")
    x, y = _turned(kind, origin, skipped * stride)
    placement = Placement(*(round(length, 6) for length in (corner[0] - x, corner[1] - y, *size)))
    return Layout(kind=kind, columns=columns, rows=rows, placement=placement)


def squares_in_name(filename: str, pixels: tuple[int, int]) -> Point | None:
    """A picture's size in squares, if its name gives it, as in "crypt 30x20" or "crypt 140ppi"."""
    for across, down in _CELLS_IN_A_NAME.findall(filename):
        for size in ((int(across), int(down)), (int(down), int(across))):
            if min(size) > 0 and max(size) <= min(MOST_CELLS, max(pixels) / 10) and same_shape(size, pixels):
                return size
    for each in map(int, _PIXELS_IN_A_NAME.findall(filename)):
        if 10 <= each <= min(pixels) and max(pixels) / each <= MOST_CELLS:
            return pixels[0] / each, pixels[1] / each
    return None


def likely_size(pixels: tuple[int, int]) -> Point:
    """A guess at a picture's size in cells."""
    width, height = pixels
    whole = (each for each in _USUAL_PIXELS if not (width % each or height % each))
    each = next((each for each in whole if max(pixels) // each in _USUAL_CELLS), max(pixels) / _CELLS_IF_UNKNOWN)
    return max(SMALLEST_EXTENT, width / each), max(SMALLEST_EXTENT, height / each)


def fitted(grid: Grid, pixels: tuple[int, int], old: MapPicture | None) -> Placement:
    """Where a new picture goes: in the place of an old one of its shape, or else as large as the board allows."""
    if old and (same_shape(pixels, old.pixels) or same_shape(pixels, (old.placement.width, old.placement.height))):
        return old.placement
    width, height = float(grid.columns), float(grid.rows)
    if grid.kind != "square":
        places, lines = _turned(grid.kind, width, height)
        width, height = _turned(grid.kind, places + 0.5, (lines - 1) * STRIDE + HEX_LENGTH)
    share = min(width / pixels[0], height / pixels[1])
    if not same_shape(pixels, (width, height)):
        width, height = (max(SMALLEST_EXTENT, side * share) for side in pixels)
    return Placement(0.0, 0.0, round(width, 6), round(height, 6))


def same_shape(a: Point, b: Point) -> bool:
    return math.isclose(a[0] * b[1], a[1] * b[0], rel_tol=0.01)


def _turned(kind: GridKind, x: float, y: float) -> Point:
    """Swaps between (x, y) and (along a line of cells, across the lines)."""
    return (y, x) if kind.startswith("hex-columns") else (x, y)
