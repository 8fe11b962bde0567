"""The GM's switches: for the whole table, and for one action."""

from typing import Annotated

from msgspec import Meta

from fracas_rules.d100.sheet import Cells, Form
from fracas_rules.d100.state import LOCATION_NAMES, Location
from fracas_rules.kit import Posture, labelled


class Settings(Form, frozen=True, kw_only=True):
    glance_fraction: Annotated[
        float,
        Meta(
            ge=0,
            le=1,
            title="Glancing fraction",
            description="When both sides roll, a plain hit above this share of its chance only glances",
        ),
    ] = 0.8
    posture_in_melee: Annotated[
        bool,
        Meta(
            title="Posture counts in melee",
            description="A kneeling or prone target is harder to strike and bite, as well as to shoot",
        ),
    ] = False
    fatigue: Annotated[
        bool, Meta(description="Stuns, injuries and wounds add up, until a fighter is too battered to go on")
    ] = False
    morale: Annotated[bool, Meta(description="NPCs who have a morale check it when the fight turns against them")] = (
        True
    )


class Situation(Form, frozen=True, kw_only=True):
    """None is whatever the board and the fighters' state say."""

    moved: Annotated[Cells | None, Meta(title="Cells moved", description="By the attacker, in this round")] = None
    range: Annotated[Cells | None, Meta(description="In cells")] = None
    posture: Annotated[Posture | None, Meta(title="Target’s posture")] = None
    target_moving: Annotated[bool | None, Meta(title="Target is moving", description="Melee and close")] = None
    light: Annotated[
        Annotated[int, Meta(ge=-40, le=0)] | None, Meta(title="Poor light", description="From −10 to −40")
    ] = None
    footing: Annotated[bool | None, Meta(title="Unsure footing", description="Melee and close")] = None
    cover: Annotated[Annotated[int, Meta(ge=-60, le=0)] | None, Meta(description="Ranged: from −10 to −60")] = None
    unseen: Annotated[bool | None, Meta(title="Target unseen", description="Ranged")] = None
    crossing: Annotated[
        bool | None, Meta(title="Person crossing", description="Ranged: the target crosses the line of sight")
    ] = None
    speed: Annotated[
        Annotated[int, Meta(ge=0, le=5000)] | None,
        Meta(title="Vehicle crossing", description="Ranged: its speed across the line of sight, in km/h"),
    ] = None
    steadied: Annotated[bool | None, Meta(title="Steadied weapon", description="Ranged")] = None
    adjusting: Annotated[
        Annotated[int, Meta(ge=0, le=100)] | None,
        Meta(title="Adjusting fire", description="Artillery: earlier rounds of fire at this target"),
    ] = None
    grasped: Annotated[Location | None, labelled("Grasped location", LOCATION_NAMES, "For a rend")] = None
