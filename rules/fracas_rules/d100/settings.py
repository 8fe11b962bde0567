"""The GM's switches: for the whole table, and for one action."""

from typing import Annotated

from msgspec import Meta

from fracas_rules.d100.sheet import Cells
from fracas_rules.d100.state import LOCATION_NAMES, Location
from fracas_rules.kit import Form, Posture, between, labelled, titled

_GLANCE = "When both sides roll, a plain hit above this share of its chance only glances"
_POSTURE = "A kneeling or prone target is harder to strike and bite, as well as to shoot"
_FATIGUE = "Stuns, injuries and wounds add up, until a fighter is too battered to go on"
_MORALE = "NPCs who have a morale check it when the fight turns against them"
_SPEED = "Ranged: its speed across the line of sight, in km/h"
_ADJUSTING = "Artillery: earlier rounds of fire at this target"


class Settings(Form):
    glance_fraction: Annotated[float, between(0, 1, _GLANCE, title="Glancing fraction")] = 0.8
    posture_in_melee: Annotated[bool, titled("Posture counts in melee", _POSTURE)] = False
    fatigue: Annotated[bool, Meta(description=_FATIGUE)] = False
    morale: Annotated[bool, Meta(description=_MORALE)] = True


class Situation(Form):
    """None is whatever the board and the fighters' state say."""

    moved: Annotated[Cells | None, titled("Cells moved", "By the attacker, in this round")] = None
    range: Annotated[Cells | None, Meta(description="In cells")] = None
    posture: Annotated[Posture | None, titled("Target’s posture")] = None
    target_moving: Annotated[bool | None, titled("Target is moving", "Melee and close")] = None
    light: Annotated[int, between(-40, 0, "From −10 to −40", title="Poor light")] | None = None
    footing: Annotated[bool | None, titled("Unsure footing", "Melee and close")] = None
    cover: Annotated[int, between(-60, 0, "Ranged: from −10 to −60")] | None = None
    unseen: Annotated[bool | None, titled("Target unseen", "Ranged")] = None
    crossing: Annotated[bool | None, titled("Person crossing", "Ranged: the target crosses the line of sight")] = None
    speed: Annotated[int, between(0, 5000, _SPEED, title="Vehicle crossing")] | None = None
    steadied: Annotated[bool | None, titled("Steadied weapon", "Ranged")] = None
    adjusting: Annotated[int, between(0, 100, _ADJUSTING, title="Adjusting fire")] | None = None
    grasped: Annotated[Location | None, labelled("Grasped location", LOCATION_NAMES, "For a rend")] = None
