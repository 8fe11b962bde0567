"""What any sheet can say of whom or what it describes: an animal or an object, its morale, and a group's extras."""

from typing import Annotated, Any, Generic, TypeVar

from msgspec import Meta, Struct

from fracas_rules.engine.conditions import ConditionRule
from fracas_rules.engine.effects import Icon
from fracas_rules.engine.forms import drawn_as, labelled
from fracas_schema.values import BodyKind, Name, Passage, Reason

W = TypeVar("W")

TOUGHEST = 9999

_BODIES = {"person": "Person", "animal": "Animal", "object": "Object"}
PASSAGES = {"blocks": "Blocks it", "slows": "Slows it", "free": "Leaves it free"}

Body = Annotated[BodyKind | None, labelled("Body", _BODIES, "An object takes no turn, and can give cover")]
Morale = Annotated[
    Annotated[int, Meta(ge=2, le=20)] | None,
    Meta(description="An NPC stands on 2D10 at or under this. If empty, always"),
]
Extras = Annotated[
    Annotated[dict[Name, int | float | Reason], Meta(max_length=50)] | None,
    Meta(description="Whatever else you track. Roll with a number as @label"),
    drawn_as("extras"),
]


class Prop(Struct, Generic[W], frozen=True, kw_only=True, forbid_unknown_fields=True):
    icon: Icon = None
    movement: Annotated[Passage, labelled("Movement", PASSAGES)] = "blocks"
    cover: Annotated[int, Meta(ge=0, le=6, description="Its level, against shots whose line crosses it")] = 3
    toughness: Annotated[int, Meta(ge=1, le=TOUGHEST, description="The damage that breaks it")] = 20
    weapon: Annotated[W | None, Meta(description="If it can be picked up and fought with")] = None


AnyProp = Prop[Any]

BROKEN = ConditionRule("Broken", "broken", out=True, shown=False)
CARRIED = ConditionRule("Picked up", "pickup", id="carried", out=True, shown=False)
TENDED = ConditionRule("Tended", "aid", outlasts_combat=True, shown=False)
ENGINE_CONDITIONS = (CARRIED, BROKEN, TENDED)
