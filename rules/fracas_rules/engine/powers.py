"""A power as a sheet has it: any attack, spell, grenade or trick that fits a form. `using_powers.py` plays one."""

from collections.abc import Sequence
from typing import Annotated, Literal

from msgspec import Meta, Struct

from fracas_rules.engine.effects import Amount, Effect, Icon, Rounds, check_amount
from fracas_rules.engine.forms import DISTANCE, drawn_as, labelled
from fracas_schema.values import AreaShape, GroundKind, Name

MOST_POWERS = 30

_GROUNDS = {"smoke": "Smoke", "fire": "Fire", "light": "Darkness", "cover": "Cover", "footing": "Bad footing"}
_HIGHEST = {"smoke": 4, "fire": 100, "light": 4, "cover": 6, "footing": 1}


class Area(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    shape: Annotated[AreaShape, labelled("Shape", {"burst": "Burst", "cone": "Cone", "line": "Line"})] = "burst"
    size: Annotated[
        float, Meta(gt=0, le=500, description="A burst’s radius, or the length of a cone or a line"), DISTANCE
    ]


class Remains(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    kind: Annotated[GroundKind, labelled("Kind", _GROUNDS)] = "smoke"
    value: Annotated[int, Meta(ge=1, le=100, description="Its level, or for fire the damage each round")] = 1
    rounds: Annotated[Rounds, Meta(description="After this one")] = 3

    def __post_init__(self) -> None:
        if self.value > _HIGHEST[self.kind]:
            raise ValueError(f"the “value” of {_GROUNDS[self.kind].lower()} is {_HIGHEST[self.kind]} at most")


class Power(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True, cache_hash=True):
    """A rule set subclasses this, to narrow `roll` and `save` to its own choices."""

    name: Name
    icon: Icon = None
    range: Annotated[
        Annotated[float, Meta(ge=0, le=100_000)] | None,
        Meta(description="If empty, reach. 0 is the user alone"),
        DISTANCE,
    ] = None
    area: Annotated[Area | None, Meta(description="With none, it has one target")] = None
    affects: Annotated[
        Literal["all", "foes", "friends"],
        labelled("Affects", {"all": "Everyone", "foes": "Foes", "friends": "Friends"}),
    ] = "all"
    roll: str | None = None
    save: str | None = None
    on_save: Annotated[Literal["none", "half"], labelled("On a save", {"none": "No damage", "half": "Half damage"})] = (
        "none"
    )
    damage: Annotated[Amount | None, Meta(description="Dice, such as 3d6+1")] = None
    heal: Annotated[Amount | None, Meta(description="Dice, such as 1d8")] = None
    effect: Annotated[Effect | None, drawn_as("effect")] = None
    ground: Annotated[Remains | None, Meta(description="What it leaves over its area")] = None
    uses: Annotated[
        Annotated[int, Meta(ge=1, le=999)] | None, Meta(description="Until the fighter rests. If empty, no limit")
    ] = None

    def __post_init__(self) -> None:
        check_amount("damage", self.damage)
        check_amount("heal", self.heal)
        if not (self.damage or self.heal or self.effect or self.ground):
            raise ValueError(f"“{self.name}” does nothing: give it “damage”, “heal”, “effect” or “ground”")
        if self.damage and self.heal:
            raise ValueError(f"“{self.name}” has both “damage” and “heal”: make them two powers")
        if self.on_save == "half" and not (self.save and self.damage):
            raise ValueError(f"“on_save” of “{self.name}” is half, which needs both “save” and “damage”")
        if self.save and not (self.damage or self.effect):
            raise ValueError(f"“save” of “{self.name}” has no “damage” or “effect” to be made against")
        if self.range == 0 and not self.area and self.affects == "foes":
            raise ValueError(f"with a “range” of 0, “{self.name}” touches only its user, so “affects” cannot be foes")

    @property
    def carriers(self) -> tuple[str, ...]:
        """The weapons, by name, with whose hits it comes. If there are any, it is no action of its own."""
        return ()

    @property
    def harmful(self) -> bool:
        """It is meant for foes."""
        if self.affects != "all":
            return self.affects == "foes"
        burns = self.ground is not None and self.ground.kind == "fire"
        return bool(self.damage or burns or (self.effect and self.effect.harmful))

    @property
    def picture(self) -> str:
        if self.icon or (self.effect and self.effect.icon):
            return self.icon or (self.effect and self.effect.icon) or ""
        if self.damage:
            return "blast" if self.area else "bolt"
        if self.ground:
            return "fire" if self.ground.kind == "fire" else "smoke"
        return "heal" if self.heal else "curse" if self.harmful else "bless"


POWERS = (Meta(max_length=MOST_POWERS), drawn_as("powers"))
"""Annotates a sheet's `powers`."""


def repeated_name(powers: Sequence[Power]) -> str | None:
    names = [power.name.strip().casefold() for power in powers]
    return next((power.name for place, power in enumerate(powers) if names[place] in names[:place]), None)
