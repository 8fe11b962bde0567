"""The scene under the tokens, as far as one viewer has seen it."""

from fracas_schema.exchanges import Grid
from fracas_schema.pictures import MapPicture
from fracas_schema.values import (
    Cell,
    Colour,
    DoorState,
    DrawingShape,
    Floor,
    GroundKind,
    Point,
    Sight,
    WallKind,
    ZoneKind,
)
from fracas_schema.views.base import Shape


class ItemView(Shape, frozen=True, kw_only=True):
    """A weapon that lies on the board."""

    name: str
    icon: str
    at: Cell


class GroundView(Shape, frozen=True, kw_only=True):
    """What a power has left, as far as the viewer can see it."""

    name: str
    kind: GroundKind
    value: int
    cells: tuple[Cell, ...]
    rounds: int


class SceneView(Shape, frozen=True, kw_only=True):
    id: str
    name: str
    grid: Grid
    picture: MapPicture | None
    floor: Floor
    sight: Sight
    sight_range: int
    shown: bool
    """False while a GM looks at it in private. The view then has no combat and no prompt."""


class WallView(Shape, frozen=True, kw_only=True):
    """To all but the GM, a secret door that is shut is a wall, and a locked door is a closed one."""

    a: Point
    b: Point
    kind: WallKind
    door: DoorState | None
    secret: bool
    clear: bool
    """A door that can be seen through."""


class ZoneView(Shape, frozen=True, kw_only=True):
    kind: ZoneKind
    value: float
    cells: tuple[Cell, ...]


class DrawingView(Shape, frozen=True, kw_only=True):
    shape: DrawingShape
    points: tuple[Point, ...]
    colour: Colour
    text: str
    hidden: bool
    yours: bool
    """This viewer may delete it."""


class FogView(Shape, frozen=True, kw_only=True):
    """Sets of cells, as run lengths along the rows from the top left: so many out, so many in, so many out…

    The GM is given the party's, to draw faintly.
    """

    visible: tuple[int, ...]
    explored: tuple[int, ...]
    """Includes the visible."""
    revealed: tuple[int, ...]
    """For the GM: by hand."""
    covered: tuple[int, ...]
    """For the GM: by hand."""
