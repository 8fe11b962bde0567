"""What the GM can overrule for one action."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from fracas_rules.adnd.conditions import HOLDS
from fracas_rules.kit import labelled

HOLD_LABELS = {hold.id: hold.label for hold in HOLDS.values()}
_HOLD = labelled("Hold", HOLD_LABELS, "The hold to break free of, or the one that the target is in")


class Situation(Struct, frozen=True, forbid_unknown_fields=True):
    """None leaves the matter to the board and to earlier play."""

    higher_ground: Annotated[bool | None, Meta(title="Attacker on higher ground")] = None
    on_ground: Annotated[bool | None, Meta(title="Attacker prone")] = None
    prone: Annotated[bool | None, Meta(title="Target prone")] = None
    stunned: Annotated[bool | None, Meta(title="Target stunned")] = None
    surprised: Annotated[bool | None, Meta(title="Target surprised")] = None
    off_balance: Annotated[bool | None, Meta(title="Target off balance")] = None
    hold: Annotated[Literal["clinch", "submission"] | None, _HOLD] = None
    range: Annotated[Annotated[float, Meta(ge=0, le=100_000)] | None, Meta(title="Range in feet")] = None
    light: Annotated[Annotated[int, Meta(ge=0, le=4)] | None, Meta(title="Level of poor light")] = None
    cover: Annotated[Annotated[int, Meta(ge=0, le=6)] | None, Meta(title="Level of cover")] = None
    modifier: Annotated[int, Meta(ge=-20, le=20, title="Other modifier to hit")] = 0
