"""A token and its sheet, as one viewer knows them."""

from typing import Literal

from fracas_schema.status import Condition, Figure, Hold, Wound
from fracas_schema.values import BodyKind, Cell, Data, Defend, Passage, Posture, SideColour
from fracas_schema.views.base import Shape


class WeaponView(Shape, frozen=True, kw_only=True):
    name: str
    icon: str
    summary: str
    state: Literal["in-hand", "stowed", "dropped", "broken", "taken"]
    """`taken` is in someone else's hands."""
    natural: bool
    """A part of the fighter, such as teeth."""
    left: int | None
    load: int | None
    """The ammunition when full. Null if it takes none."""


class PowerView(Shape, frozen=True, kw_only=True):
    name: str
    icon: str
    summary: str
    left: int | None
    uses: int | None


class PropView(Shape, frozen=True, kw_only=True):
    """An object, as anyone can tell it by looking."""

    icon: str
    movement: Passage
    cover: int
    weapon: str | None
    carried: bool
    """Someone has picked it up, so it is not on the floor."""


class SheetView(Shape, frozen=True, kw_only=True):
    """The part of a token that others do not see of an NPC."""

    values: Data
    """The sheet, with every field, as the rule set's `sheet` schema describes it."""
    health: str
    wounds: tuple[Wound, ...]
    figures: tuple[Figure, ...]
    weapons: tuple[WeaponView, ...]
    powers: tuple[PowerView, ...]
    notes_mark: int
    """Changes with the notes that the query `sheet` gives. It is 0 for a viewer who may not read them."""


class OrdersView(Shape, frozen=True, kw_only=True):
    defend: Defend
    inherited: bool
    """The token has no standing order of its own, so `defend` is the table's."""
    physical: bool
    autoplay: Literal["turn", "fight", "off"]
    turn_shown: bool
    """For the GM."""


class TokenView(Shape, frozen=True, kw_only=True):
    name: str
    """The true name for the GM and of a player character, else the alias if there is one."""
    at: Cell
    size: int
    portrait: str | None
    icon: str | None
    """Shown if there is no portrait. With neither, a token shows its initials."""
    elevation: float
    side: str
    colour: SideColour | None
    """Its side's, if the GM has chosen one."""
    owner: str | None
    npc: bool
    yours: bool
    """This viewer may act for the token."""
    hidden: bool
    health: float
    """From 1 down to 0. Of an NPC, others see only the level that goes with the word."""
    health_word: str
    out: str | None
    posture: Posture
    body: BodyKind
    prop: PropView | None
    conditions: tuple[Condition, ...]
    holds: tuple[Hold, ...]
    sheet: SheetView | None
    orders: OrdersView | None
    alias: str | None
    """For the GM."""
    notes: str | None
    """For the GM."""
