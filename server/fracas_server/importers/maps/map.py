"""A map as every format's reader gives it."""

from typing import Literal

from msgspec import Struct

from fracas_schema.exchanges import Grid
from fracas_schema.pictures import Picture
from fracas_schema.values import Cell, DoorState, Point, WallKind
from fracas_server.importers.maps.layout import Box, Layout

NO_LIGHTING = "light", ": the map stays lit, and poor light is painted as a zone"
NO_SHEETS = "A scene holds no sheets, so each token gets that of its namesake in the roster, or the default one."


class MapWall(Struct, frozen=True):
    """Its ends are in cells from the picture's top left."""

    a: Point
    b: Point
    kind: WallKind | None
    """None if it stops neither movement nor sight, and so does not come onto the board."""
    door: DoorState = "closed"
    secret: bool = False
    clear: bool = False


class MapToken(Struct, frozen=True, kw_only=True):
    name: str
    at: Cell
    size: int
    hidden: bool
    elevation: float
    friendly: bool
    neutral: bool = False


class Scale(Struct, frozen=True):
    """The width of a cell."""

    length: float
    units: Literal["m", "ft"]


class Map(Struct, frozen=True, kw_only=True):
    name: str
    format: str
    layout: Layout
    scale: Scale | None = None
    """None leaves it to the rule set."""
    walls: tuple[MapWall, ...] = ()
    tokens: tuple[MapToken, ...] = ()
    sight: bool = True
    """False if the map says that its walls hide nothing."""
    picture: Picture | None = None
    picture_name: str | None = None
    """The file that the map points to. It is shown to the user, and never opened."""
    leaves: tuple[str, ...] = ()
    warnings: tuple[str, ...] = ()

    def grid(self, usual: Grid) -> Grid:
        scale, layout = self.scale or Scale(usual.scale, usual.units), self.layout
        return Grid(
            kind=layout.kind,
            columns=layout.columns,
            rows=layout.rows,
            scale=scale.length,
            units=scale.units,
            diagonal=usual.diagonal,
        )


def clipped(a: Point, b: Point, box: Box) -> tuple[Point, Point] | None:
    """The part of a segment in a box, or None if that has no length.

    A wall that runs along the edge is kept, as a map's outer walls do that.
    """
    enter, leave = 0.0, 1.0
    for start, end, low, high in zip(a, b, box[:2], box[2:], strict=True):
        if start == end:
            if not low - 1e-6 <= start <= high + 1e-6:
                return None
        else:
            first, last = sorted(((low - start) / (end - start), (high - start) / (end - start)))
            enter, leave = max(enter, first), min(leave, last)
    if enter >= leave:
        return None
    ends = [(round(a[0] + (b[0] - a[0]) * t, 6), round(a[1] + (b[1] - a[1]) * t, 6)) for t in (enter, leave)]
    return None if ends[0] == ends[1] else (ends[0], ends[1])
