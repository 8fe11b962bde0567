"""Commands on the characters that players own."""

from typing import Annotated, Literal

from msgspec import UNSET, Meta, UnsetType

from fracas_schema.commands.base import Do
from fracas_schema.values import Data, IconName, Id, Name, Reason, Size, Text


class CharacterPropose(Do, frozen=True, kw_only=True, tag="character.propose"):
    """Send the GM a new character or, with `token`, a change to one. A GM's own is admitted at once.

    A new one starts from the file `upload`, or else with `keep` from the sender's proposal that waits, and replaces
    that. The other fields go on top. `portrait` is an upload. `base` is as in `token.edit`.
    """

    token: Id | None = None
    upload: Id | None = None
    keep: bool = False
    name: Name | UnsetType = UNSET
    sheet: Data | UnsetType = UNSET
    base: Data | UnsetType = UNSET
    portrait: Id | UnsetType | None = UNSET
    icon: IconName | UnsetType | None = UNSET
    size: Size | UnsetType = UNSET


class CharacterAdmit(Do, frozen=True, kw_only=True, tag="character.admit"):
    """Accept a proposal. A new character gets a token beside the party, on the scene that is shown."""

    proposal: Id


class CharacterDrop(Do, frozen=True, kw_only=True, tag="character.drop"):
    """Withdraw one's own proposal or, as a GM, send one back with a `reason`, for its player to change."""

    proposal: Id
    reason: Reason = ""


class CharacterNotes(Do, frozen=True, kw_only=True, tag="character.notes"):
    """Replace the notes that a fighter's player and the GMs share. It is `stale` if they are no longer `base`."""

    token: Id
    text: Text
    base: Text | None = None


class SheetRoll(Do, frozen=True, kw_only=True, tag="sheet.roll"):
    """Roll a number of a sheet, by the id that the `sheet` query gives it. A positive `modifier` is always good.

    `way` rolls a plain number otherwise than the rules would. The roll of an NPC or a hidden token is always private.
    """

    token: Id
    roll: Annotated[str, Meta(max_length=200)]
    modifier: Annotated[int, Meta(ge=-1000, le=1000)] = 0
    way: Literal["under", "over", "plus"] | None = None
    private: bool = False
