"""Commands on tokens, and on the fighters of the roster."""

from typing import Annotated

from msgspec import UNSET, Meta, UnsetType

from fracas_schema.commands.base import Do, Ids
from fracas_schema.values import MOST_FIGHTERS, Cell, Data, Defend, Elevation, IconName, Id, Name, Size, Text


class TokenCreate(Do, frozen=True, kw_only=True, tag="token.create"):
    """Make a fighter and place their token. With no `side`, an owned one joins "Party" and an NPC "Foes"."""

    name: Name
    at: Cell
    sheet: Data | None = None
    hidden: bool = False
    owner: Id | None = None
    side: Name | None = None
    alias: Name | None = None
    notes: Text = ""
    elevation: Elevation = 0.0
    size: Size = 1
    icon: IconName | None = None
    """With none, it follows from the name that players know. "initials" shows those."""
    count: Annotated[int, Meta(ge=1, le=50)] | None = None
    """Make so many, with numbered names, on the free cells nearest to `at`."""
    roll_hit_points: bool = False
    """Each one rolls the sheet's hit dice, in place of the hit points that it gives."""


class TokenEdit(Do, frozen=True, kw_only=True, tag="token.edit"):
    """Change the given fields. Outside combat a player may change their name and sheet.

    `sheet` is replaced whole or, given the `base` that it was edited from, only where it differs from that.
    """

    token: Id
    name: Name | UnsetType = UNSET
    sheet: Data | UnsetType = UNSET
    base: Data | UnsetType = UNSET
    hidden: bool | UnsetType = UNSET
    owner: Id | UnsetType | None = UNSET
    side: Name | UnsetType = UNSET
    alias: Name | UnsetType | None = UNSET
    notes: Text | UnsetType = UNSET
    elevation: Elevation | UnsetType = UNSET
    size: Size | UnsetType = UNSET
    icon: IconName | UnsetType | None = UNSET


class TokenMove(Do, frozen=True, kw_only=True, tag="token.move"):
    """The GM places any token anywhere. For a player whose token is in a combat, this is the `move` action."""

    token: Id
    to: Cell


class TokenDelete(Do, frozen=True, kw_only=True, tag="token.delete"):
    """Remove a token, and its fighter too unless they stand on another scene or `keep_fighter` is set."""

    token: Id
    keep_fighter: bool = False


class TokenOrders(Do, frozen=True, kw_only=True, tag="token.orders"):
    """Set a token's standing order for defences (null for the table's), and whether its player types in dice.

    With the GM's `turn_shown`, those who cannot see the token are told when it acts, but not where it is.
    """

    token: Id
    defend: Defend | UnsetType | None = UNSET
    physical: bool | UnsetType = UNSET
    turn_shown: bool | UnsetType = UNSET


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
