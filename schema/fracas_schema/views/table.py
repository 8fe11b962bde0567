"""The whole view, and its parts about the table and the people at it."""

from fracas_schema.values import Camera, Data, Floor, Role
from fracas_schema.views.base import Shape
from fracas_schema.views.board import DrawingView, FogView, GroundView, ItemView, SceneView, WallView, ZoneView
from fracas_schema.views.cards import CardView
from fracas_schema.views.combat import CombatView, Offer, PromptView, Waiting
from fracas_schema.views.gm import GmView
from fracas_schema.views.tokens import TokenView


class SeatView(Shape, frozen=True, kw_only=True):
    name: str
    role: Role


class RequestView(Shape, frozen=True, kw_only=True):
    """In the GM's queue, or waiting for its player's `roll`."""

    seat: str
    at: int
    text: str
    roll: str | None
    note: str
    private: bool
    """Only its seat and the GMs will read it, its answer and its roll."""


class SheetChange(Shape, frozen=True, kw_only=True):
    label: str
    old: str
    new: str
    """Either is empty where there is none."""


class ProposalView(Shape, frozen=True, kw_only=True):
    """A new character, or a change to one, for its seat and the GMs."""

    seat: str
    at: int
    name: str
    portrait: str | None
    icon: str | None
    sheet: Data
    """As it would be."""
    fighter: str | None
    """Null for a new character."""
    token: str | None
    """The fighter's, on the scene that is shown."""
    changes: tuple[SheetChange, ...]
    warnings: tuple[str, ...]
    returned: str | None
    """Why a GM sent it back, which may be empty. Only its seat is then sent it."""


class TableView(Shape, frozen=True, kw_only=True):
    name: str
    rules: str
    rules_name: str
    fingerprint: str
    """Changes with the settings and house rules: ask for `rules` and `reference` again."""
    paused: bool
    holding: bool
    """This viewer is cut to the holding screen, and the rest of the view is empty."""
    physical_dice: bool
    forecast: bool
    """The GM shows the chance of victory, which the query `forecast` gives."""
    approve_changes: bool
    prompt_seconds: int | None
    delay: int
    """The seconds by which spectators are kept behind the table."""


class DisplayView(Shape, frozen=True, kw_only=True):
    camera: Camera
    invite: bool
    """The `links` query gives the display the player link, to show as a QR code."""


class View(Shape, frozen=True, kw_only=True):
    table: TableView
    scene: SceneView | None
    tokens: dict[str, TokenView]
    walls: dict[str, WallView]
    zones: dict[str, ZoneView]
    floors: dict[Floor, tuple[int, ...]]
    """What is laid over the scene's floor, as run lengths like those of `fog`."""
    grounds: tuple[GroundView, ...]
    items: tuple[ItemView, ...]
    drawings: dict[str, DrawingView]
    fog: FogView | None
    """Null when the whole board is in view."""
    combat: CombatView | None
    waiting: Waiting | None
    prompt: PromptView | None
    offers: tuple[Offer, ...]
    seats: dict[str, SeatView]
    requests: dict[str, RequestView]
    proposals: dict[str, ProposalView]
    gm: GmView | None
    display: DisplayView | None
    """For the display and the GMs, once the table has one."""
    log: tuple[CardView, ...]
    """The latest 50 cards, oldest first."""
