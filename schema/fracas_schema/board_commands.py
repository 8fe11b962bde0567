"""Commands on scenes and all that lies on them. They work on the scene that the sender is looking at."""

from typing import Annotated, Literal

from msgspec import UNSET, Meta, Struct, UnsetType

from fracas_schema.do import Do, Ids
from fracas_schema.exchanges import Grid
from fracas_schema.pictures import Placement
from fracas_schema.values import (
    MOST_DRAWINGS,
    MOST_FIGHTERS,
    Cell,
    Colour,
    Data,
    DoorState,
    DrawingShape,
    Elevation,
    Floor,
    IconName,
    Id,
    Name,
    Point,
    Reason,
    SideColour,
    Sight,
    Text,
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


class TokenPortrait(Do, frozen=True, kw_only=True, tag="token.portrait"):
    """Give a token's fighter an uploaded portrait, or with null take it away. A player may, for their own."""

    token: Id
    upload: Id | None


class TokenDuplicate(Do, frozen=True, kw_only=True, tag="token.duplicate"):
    """Make an unhurt copy of each token's fighter, numbered, in the nearest free cell."""

    tokens: Ids


class TokensMove(Do, frozen=True, kw_only=True, tag="tokens.move"):
    """Place several tokens at once."""

    to: Annotated[dict[Id, Cell], Meta(max_length=500)]


class TokensHide(Do, frozen=True, kw_only=True, tag="tokens.hide"):
    """Hide or reveal several tokens at once."""

    tokens: Ids
    hidden: bool


class TokensDelete(Do, frozen=True, kw_only=True, tag="tokens.delete"):
    """`token.delete` for several tokens at once."""

    tokens: Ids
    keep_fighters: bool = False


class FighterPlace(Do, frozen=True, kw_only=True, tag="fighter.place"):
    """Put fighters of the roster on the scene, in the free cells nearest `at` or the middle.

    Each is as large as their last token or their others and, unless `hidden` is given, hidden if that was.
    """

    fighters: Ids
    at: Cell | None = None
    hidden: bool | None = None


class FighterEdit(Do, frozen=True, kw_only=True, tag="fighter.edit"):
    """`token.edit` for a fighter of the roster, who needs no token."""

    fighter: Id
    name: Name | UnsetType = UNSET
    sheet: Data | UnsetType = UNSET
    base: Data | UnsetType = UNSET
    owner: Id | UnsetType | None = UNSET
    side: Name | UnsetType = UNSET
    alias: Name | UnsetType | None = UNSET
    notes: Text | UnsetType = UNSET
    icon: IconName | UnsetType | None = UNSET


class FighterDelete(Do, frozen=True, kw_only=True, tag="fighter.delete"):
    """Remove fighters from the roster. If one has a token on any scene, this takes `with_tokens`."""

    fighters: Annotated[tuple[Id, ...], Meta(max_length=MOST_FIGHTERS)]
    with_tokens: bool = False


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


_Heading = Annotated[str, Meta(max_length=200)]
_RowNumber = Annotated[int, Meta(ge=0, le=10_000)]


class ColumnChoice(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    heading: _Heading
    field: _Heading
    """One of the preview's `fields`, or any heading that names a field. If empty, the column is left out."""


class Mend(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """Other text for one cell."""

    row: _RowNumber
    """Its place among the preview's `rows`, from 0."""
    heading: _Heading
    text: Text


class ImportChoices(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True, omit_defaults=True):
    """What the GM has changed in a preview."""

    part: Name | None = None
    """Which sheet of a workbook, or which scene of a compendium."""
    columns: Annotated[tuple[ColumnChoice, ...], Meta(max_length=1000)] = ()
    mends: Annotated[tuple[Mend, ...], Meta(max_length=2000)] = ()
    skip: Annotated[tuple[_RowNumber, ...], Meta(max_length=1000)] = ()
    skip_bad: bool = False
    """Skip each row that has a fault, which would otherwise stop the import."""
    existing: Literal["update", "add", "keep"] | None = None
    """What becomes of a fighter whose name the roster has. If null, stat blocks are added and all others updated."""


class ImportApply(Do, frozen=True, kw_only=True, tag="import.apply"):
    """Bring in an upload, as its preview said.

    A map or a bare picture makes a new scene, which the sender then looks at in private; `picture` is the upload of
    a picture that the map only names. A roster adds fighters, and with `place` puts them on the scene.
    """

    upload: Id
    picture: Id | None = None
    place: bool = True
    choices: ImportChoices | None = None
    """With none, every fighter is added, whatever their name."""
    at: Cell | None = None
    """Where they gather, if not in the middle."""
    side: Name | None = None
    """For those to whom the file gives none."""
    hidden: bool = False


AnyBoardDo = (
    SceneCreate
    | SceneEdit
    | SceneRename
    | ScenePrepare
    | SceneShow
    | SceneDelete
    | ScenePicture
    | TokenPortrait
    | TokenDuplicate
    | TokensMove
    | TokensHide
    | TokensDelete
    | FighterPlace
    | FighterEdit
    | FighterDelete
    | WallCreate
    | WallEdit
    | WallDelete
    | DoorSet
    | ZonePaint
    | FloorPaint
    | SidePaint
    | FogPaint
    | FogForget
    | DrawingCreate
    | DrawingDelete
    | ImportApply
)
