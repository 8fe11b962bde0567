"""The part of a view that only a GM is sent."""

from typing import Literal

from fracas_schema.cards import Outcome
from fracas_schema.exchanges import GridKind
from fracas_schema.values import Defend, Hint, SideColour
from fracas_schema.views.base import Shape
from fracas_schema.views.cards import CardView


class ClaimView(Shape, frozen=True, kw_only=True):
    """Someone is waiting for `seat.admit` with this `name`. Their own screen shows the same `code`."""

    name: str
    code: str
    until: int


class DraftView(Shape, frozen=True, kw_only=True):
    """What the GM is about to publish."""

    id: str
    cards: tuple[CardView, ...]
    next: str | None
    """The prompt that would follow."""
    amends: bool
    """The draft changes a published card, so it can be discarded, and nothing in it can be secret."""
    undoes: tuple[str, ...]
    """The later play that publishing would rewind."""
    vetoes: bool
    """Publishing strikes the cards out."""
    keep: bool
    cannot_keep: str | None
    """Why the later play can only be undone."""
    outcomes: tuple[Outcome, ...]
    """What becomes of each later act, oldest first."""


class BookmarkView(Shape, frozen=True, kw_only=True):
    name: str
    at: int


class SceneListing(Shape, frozen=True, kw_only=True):
    name: str
    picture: str | None
    grid: GridKind
    shown: bool


class FighterListing(Shape, frozen=True, kw_only=True):
    """One of the roster: every fighter of the table, on a scene or not."""

    name: str
    side: str
    owner: str | None
    portrait: str | None
    icon: str | None
    token: str | None
    """On the scene that the GM is looking at."""
    placed: bool
    """On any scene."""
    travels: bool
    """One of the party on the shown scene, whom `scene.show` would bring."""
    is_object: bool
    hidden: bool
    """`fighter.place` would hide the token."""


class GmView(Shape, frozen=True, kw_only=True):
    review: bool
    open_rolls: bool
    spectators_see: Literal["party", "board"]
    holding: bool
    npc_defence: Defend
    side_colours: dict[str, SideColour]
    hints: tuple[Hint, ...]
    undo: str | None
    """What undo would take back."""
    redo: str | None
    draft: DraftView | None
    bookmarks: dict[str, BookmarkView]
    scenes: dict[str, SceneListing]
    roster: dict[str, FighterListing]
    bout_ended: bool
    """A bout is over, and waits for `bout.settle`."""
    claims: dict[str, ClaimView]
    """By the seat that is claimed."""
