"""The geometry of squares and hexes, with nothing on them."""

from functools import cache, lru_cache
from math import ceil, floor, sqrt
from typing import Any

from fracas_schema.exchanges import Grid, GridKind
from fracas_schema.values import Cell, Point

_SQUARE_STEPS = ((1, 0), (0, 1), (-1, 0), (0, -1), (1, 1), (-1, 1), (-1, -1), (1, -1))
_HEX_STEPS = ((1, 0), (0, 1), (-1, 1), (-1, 0), (0, -1), (1, -1))
METRES = {"m": 1.0, "ft": 0.3048}
_FIRST_LINE = 1 / sqrt(3)
_LINE_GAP = sqrt(3) / 2


def contains(grid: Grid, cell: Cell) -> bool:
    return 0 <= cell[0] < grid.columns and 0 <= cell[1] < grid.rows


def distance(grid: Grid, a: Cell, b: Cell) -> int:
    """What the way from one cell to another costs with nothing in it: hex steps, or squares by the diagonal rule."""
    if grid.kind == "square":
        return _by_diagonal_rule(grid, abs(a[0] - b[0]), abs(a[1] - b[1]))
    return _hex_steps(grid.kind, a, b)


def gap(grid: Grid, a: Cell, a_size: int, b: Cell, b_size: int) -> int:
    """The distance between two tokens' nearest cells. Squares that meet at a corner are 1 apart by any rule."""
    if grid.kind == "square":
        if a_size == b_size == 1 and -1 <= a[0] - b[0] <= 1 and -1 <= a[1] - b[1] <= 1:
            return 0 if a == b else 1
        across = max(a[0] - b[0] - b_size + 1, b[0] - a[0] - a_size + 1, 0)
        down = max(a[1] - b[1] - b_size + 1, b[1] - a[1] - a_size + 1, 0)
        return 1 if across == down == 1 else _by_diagonal_rule(grid, across, down)
    if a_size == b_size == 1:
        return _hex_steps(grid.kind, a, b)
    # A footprint is bounded by lines of hexes, so the widest gap along the three axes is the distance.
    (aq, ar), (bq, br) = axial(grid, a), axial(grid, b)
    return max(
        max(apart - (a_size - 1) // 2 - b_size // 2, -apart - (b_size - 1) // 2 - a_size // 2, 0)
        for apart in (aq - bq, ar - br, aq + ar - bq - br)
    )


def directions(grid: Grid) -> tuple[Cell, ...]:
    """The steps to a cell's neighbours, in axial coordinates."""
    return _SQUARE_STEPS if grid.kind == "square" else _HEX_STEPS


def neighbours(grid: Grid, cell: Cell) -> list[Cell]:
    """The adjacent cells that are on the board."""
    q, r = axial(grid, cell)
    return [beside for dq, dr in directions(grid) if contains(grid, beside := offset(grid, q + dq, r + dr))]


def onward(grid: Grid, cell: Cell, heading: Point) -> Cell | None:
    """The neighbour that lies most nearly along a heading. None off the board, or if the heading has no length."""
    if abs(heading[0]) + abs(heading[1]) < 1e-9:
        return None
    (q, r), (x, y) = axial(grid, cell), point(grid, cell)

    def alignment(beside: Cell) -> float:
        to_x, to_y = point(grid, beside)
        dx, dy = to_x - x, to_y - y
        return round((dx * heading[0] + dy * heading[1]) / sqrt(dx * dx + dy * dy), 6)

    found = max((offset(grid, q + dq, r + dr) for dq, dr in directions(grid)), key=alignment)
    return found if contains(grid, found) else None


def point(grid: Grid, cell: Cell) -> Point:
    """A cell's centre, in board coordinates. Like `axial` and `offset`, it also works on arrays."""
    if grid.kind == "square":
        return cell[0] + 0.5, cell[1] + 0.5
    q, r = axial(grid, cell)
    along, across = q + r / 2 + _first_hex(grid), _FIRST_LINE + r * _LINE_GAP
    return (along, across) if grid.kind.startswith("hex-rows") else (across, along)


def cell_at(grid: Grid, point: Point) -> Cell:
    """The cell that holds a point. It may be off the board."""
    if grid.kind == "square":
        return floor(point[0]), floor(point[1])
    exact_q, exact_r = axial_point(grid, *point)
    q, r, both = round(exact_q), round(exact_r), round(exact_q + exact_r)
    q_error, r_error, both_error = abs(q - exact_q), abs(r - exact_r), abs(both - exact_q - exact_r)
    if q_error >= max(r_error, both_error):
        q = both - r
    elif r_error >= both_error:
        r = both - q
    return offset(grid, q, r)


def border_crossings(grid: Grid, a: Point, b: Point) -> list[float]:
    """Shares of the way from `a` to `b`, in order, that cut it into parts of which none crosses a cell's border."""

    def lines(place: Point) -> tuple[float, ...]:
        """Every border lies where one of these is a whole number."""
        if grid.kind == "square":
            return place
        q, r = axial_point(grid, *place)
        return 2 * q + r, q + 2 * r, q - r

    shares = {
        (whole - start) / (end - start)
        for start, end in zip(lines(a), lines(b), strict=True)
        for whole in range(floor(min(start, end)) + 1, ceil(max(start, end)))
    }
    return sorted(shares)


def footprint(grid: Grid, at: Cell, size: int) -> tuple[Cell, ...]:
    """The cells that a token covers, `at` first. Some may be off the board."""
    if size == 1:
        return (at,)
    q, r = axial(grid, at)
    return tuple(offset(grid, q + dq, r + dr) for dq, dr in shape(grid.kind == "square", size))


def token_centre(grid: Grid, at: Cell, size: int) -> Point:
    """The middle of a token, in board coordinates."""
    xs, ys = zip(*(point(grid, cell) for cell in footprint(grid, at, size)), strict=True)
    return sum(xs) / len(xs), sum(ys) / len(ys)


@cache
def shape(square: bool, size: int) -> tuple[Cell, ...]:
    """A footprint as axial steps from `at`. On hexes it is rings round one hex or, for an even size, round three."""
    span = range(size) if square else range(-((size - 1) // 2), size // 2 + 1)
    return tuple(sorted(((q, r) for r in span for q in span if square or q + r in span), key=lambda s: s != (0, 0)))


def metres(grid: Grid, length: float) -> float:
    """A length in the grid's units, as metres."""
    return length * METRES[grid.units]


def axial(grid: Grid, cell: Cell) -> Cell:
    """The position along the cell's line of hexes, less the slant so far, and which line that is."""
    return cell if grid.kind == "square" else _hex_axial(grid.kind, cell)


def offset(grid: Grid, q: int, r: int) -> Cell:
    """The cell at some axial coordinates."""
    if grid.kind == "square":
        return q, r
    along = q + (r + grid.kind.endswith("even")) // 2
    return (along, r) if grid.kind.startswith("hex-rows") else (r, along)


def axial_point(grid: Grid, x: Any, y: Any) -> tuple[Any, Any]:
    """Board coordinates, as numbers or arrays, in axial ones, in which the cells' centres are the whole numbers."""
    if grid.kind == "square":
        return x - 0.5, y - 0.5
    along, across = (x, y) if grid.kind.startswith("hex-rows") else (y, x)
    r = (across - _FIRST_LINE) / _LINE_GAP
    return along - r / 2 - _first_hex(grid), r


@lru_cache(maxsize=16_384)
def _hex_steps(kind: GridKind, a: Cell, b: Cell) -> int:
    (aq, ar), (bq, br) = _hex_axial(kind, a), _hex_axial(kind, b)
    return max(abs(aq - bq), abs(ar - br), abs(aq + ar - bq - br))


def _hex_axial(kind: GridKind, cell: Cell) -> Cell:
    along, line = cell if kind.startswith("hex-rows") else (cell[1], cell[0])
    return along - (line + kind.endswith("even")) // 2, line


def _first_hex(grid: Grid) -> float:
    return 1.0 if grid.kind.endswith("even") else 0.5


def _by_diagonal_rule(grid: Grid, across: int, down: int) -> int:
    if grid.diagonal == "two":
        return across + down
    return max(across, down) + (min(across, down) // 2 if grid.diagonal == "alternate" else 0)
