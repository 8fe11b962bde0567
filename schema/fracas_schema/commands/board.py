"""Commands on scenes, walls, paint and drawings. They work on the scene that the sender is looking at."""

from typing import Annotated, Literal

from msgspec import UNSET, Meta, Struct, UnsetType

from fracas_schema.commands.base import Do
from fracas_schema.exchanges import Grid
from fracas_schema.pictures import Placement
from fracas_schema.values import (
    MOST_DRAWINGS,
    Cell,
    Colour,
    DoorState,
    DrawingShape,
    Elevation,
    Floor,
    Id,
    Name,
    Point,
    Reason,
    SideColour,
    Sight,
    WallKind,
    ZoneKind,
)

Cells = Annotated[tuple[Cell, ...], Meta(max_length=50_000)]
WallIds = Annotated[tuple[Id, ...], Meta(max_length=10_000)]


class SceneCreate(Do, frozen=True, kw_only=True, tag="scene.create"):
    """Make an empty scene, which the sender then looks at in private."""

    name: Name
    grid: Grid | None = None


class SceneEdit(Do, frozen=True, kw_only=True, tag="scene.edit"):
    """Change the scene. A smaller grid moves the tokens that would be off it to its edge. `sight_range` is in cells."""

    name: Name | UnsetType = UNSET
    grid: Grid | UnsetType = UNSET
    placement: Placement | UnsetType = UNSET
    sight: Sight | UnsetType = UNSET
    sight_range: Annotated[int, Meta(ge=1, le=60)] | UnsetType = UNSET


class SceneRename(Do, frozen=True, kw_only=True, tag="scene.rename"):
    """Rename any scene, without looking at it."""

    scene: Id
    name: Name


class ScenePrepare(Do, frozen=True, kw_only=True, tag="scene.prepare"):
    """Look at a scene in private, or with null go back to the one that is shown."""

    scene: Id | None


class SceneShow(Do, frozen=True, kw_only=True, tag="scene.show"):
    """Show a scene to everyone. With `bring`, the party leaves the last scene, and each has a token on this one."""

    scene: Id
    bring: bool = True


class SceneDelete(Do, frozen=True, kw_only=True, tag="scene.delete"):
    """Remove a scene that is not shown, with all on it. Its fighters stay in the roster."""

    scene: Id


class ScenePicture(Do, frozen=True, kw_only=True, tag="scene.picture"):
    """Lay an uploaded picture under the scene, or with null take it away."""

    upload: Id | None


class Segment(Struct, frozen=True, forbid_unknown_fields=True):
    a: Point
    b: Point


class WallCreate(Do, frozen=True, kw_only=True, tag="wall.create"):
    """Draw walls, windows or doors. With `cut`, the one segment takes the place of whatever lies along it."""

    segments: Annotated[tuple[Segment, ...], Meta(min_length=1, max_length=10_000)]
    kind: WallKind = "wall"
    door: DoorState = "closed"
    secret: bool = False
    clear: bool = False
    cut: bool = False


class WallEdit(Do, frozen=True, kw_only=True, tag="wall.edit"):
    """Change some walls. `segment` moves one, and `cut` is as in `wall.create`."""

    walls: WallIds
    kind: WallKind | UnsetType = UNSET
    door: DoorState | UnsetType = UNSET
    secret: bool | UnsetType = UNSET
    clear: bool | UnsetType = UNSET
    segment: Segment | UnsetType = UNSET
    cut: bool = False


class WallDelete(Do, frozen=True, kw_only=True, tag="wall.delete"):
    """Remove some walls."""

    walls: WallIds


class DoorSet(Do, frozen=True, kw_only=True, tag="door.set"):
    """Open, close or lock a door. A player opens or closes one beside their token; in a combat, on its turn."""

    wall: Id
    door: DoorState


class ZonePaint(Do, frozen=True, kw_only=True, tag="zone.paint"):
    """Paint cells with an effect. A value of 0 wipes it from them."""

    kind: ZoneKind
    value: Elevation
    cells: Cells


class FloorPaint(Do, frozen=True, kw_only=True, tag="floor.paint"):
    """Lay a floor on some cells, or with null take it up. With null for `cells`, it is the ground under the rest."""

    floor: Floor | None
    cells: Cells | None


class SidePaint(Do, frozen=True, kw_only=True, tag="side.paint"):
    """Give a side its colour on every scene, or with null leave that to the page. It is never undone."""

    side: Name
    colour: SideColour | None


class FogPaint(Do, frozen=True, kw_only=True, tag="fog.paint"):
    """Reveal cells to everyone, cover them from everyone, or give them back to sight. Null is every cell."""

    paint: Literal["reveal", "cover", "clear"]
    cells: Cells | None


class FogForget(Do, frozen=True, kw_only=True, tag="fog.forget"):
    """The players forget the ground that they have explored."""


class DrawingCreate(Do, frozen=True, kw_only=True, tag="drawing.create"):
    """A line has two or more points, a rectangle or an ellipse two corners, and a label one. The GM may hide it."""

    shape: DrawingShape
    points: Annotated[tuple[Point, ...], Meta(min_length=1, max_length=2000)]
    colour: Colour = "white"
    text: Reason = ""
    hidden: bool = False


class DrawingDelete(Do, frozen=True, kw_only=True, tag="drawing.delete"):
    """Remove drawings: a player their own."""

    drawings: Annotated[tuple[Id, ...], Meta(max_length=MOST_DRAWINGS)]
