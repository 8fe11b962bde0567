"""What a player can choose about an action."""

from typing import Annotated, Literal

from msgspec import Meta

from fracas_rules.d100.state import LOCATION_NAMES, Location
from fracas_rules.kit import Form, Name, between, labelled

Unarmed = Literal["right-fist", "left-fist", "kick"]
Aim = Annotated[Location | None, labelled("Aim at", LOCATION_NAMES, "Harder to hit; if empty, the location is rolled")]
Where = Annotated[Location | None, labelled("Location", LOCATION_NAMES)]
GearName = Name | Annotated[int, between(1, 99)] | None


class AimOptions(Form):
    aimed: Aim = None


class WeaponOptions(Form):
    weapon: Annotated[GearName, Meta(description="With none chosen, the first that will do")] = None


class ShotOptions(WeaponOptions):
    aimed: Aim = None


class StrikeOptions(WeaponOptions):
    unarmed: Annotated[Unarmed | None, Meta(description="A fist or a kick, in place of a weapon")] = None
    aimed: Aim = None
