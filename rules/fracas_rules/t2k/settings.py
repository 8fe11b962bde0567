"""The GM's switches: for the whole table, and for one action."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from fracas_rules.kit import BodyPart, labelled

Position = Literal[
    "attacker-much-higher", "attacker-higher", "both-standing", "both-prone", "defender-higher", "defender-much-higher"
]
POSITION_NAMES = {
    "attacker-much-higher": "Attacker much higher",
    "attacker-higher": "Attacker higher",
    "both-standing": "Both standing",
    "both-prone": "Both prone",
    "defender-higher": "Defender higher",
    "defender-much-higher": "Defender much higher",
}

_EDITION = labelled("Edition", {"2.0": "2.0 (1D10)", "2.2": "2.2 (1D20)"}, "2.2 adds STR to skills, and has scratches")
_CONTROL = labelled(
    "Control",
    {"reach": "When hits reach STR", "exceed": "When hits exceed STR"},
    "How many controlling hits it takes to control a fighter",
)
_BEATEN = labelled(
    "Who can be beaten",
    {"everyone": "Everyone", "npcs": "NPCs only", "nobody": "Nobody"},
    "More damage in all than STR + CON ends such a fighter’s fight. Without this, fights are very long",
)


class Settings(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    edition: Annotated[Literal["2.0", "2.2"], _EDITION] = "2.0"
    control: Annotated[Literal["reach", "exceed"], _CONTROL] = "reach"
    beaten: Annotated[Literal["everyone", "npcs", "nobody"], _BEATEN] = "everyone"
    quick_kill: Annotated[
        bool, Meta(title="Quick kills", description="A bullet in the head or chest can kill an NPC outright")
    ] = False
    morale: Annotated[bool, Meta(description="NPCs who have a morale check it by themselves")] = True


_SCENARIO_ONLY = Meta(extra_json_schema={"scenario_only": True})
_Hits = Annotated[int, Meta(ge=0, le=16), _SCENARIO_ONLY]


class Situation(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    position: Annotated[
        Position | None, labelled("Position", POSITION_NAMES, "From posture and height, if left empty")
    ] = None
    surprised: Annotated[
        bool, Meta(title="Defender is surprised", description="A blow needs no roll and cannot be blocked")
    ] = False
    range: Annotated[
        Annotated[float, Meta(ge=0, le=100_000)] | None,
        Meta(description="Of a shot, in metres. From the board, if left empty"),
    ] = None
    took_aim: Annotated[bool, Meta(description="The first shot counts as aimed")] = False
    light: Annotated[
        Annotated[int, Meta(ge=0, le=4)] | None,
        Meta(title="Poor light", description="Any level above 0 makes a shot harder. From the board, if left empty"),
    ] = None
    cover: Annotated[
        Annotated[int, Meta(ge=0, le=6)] | None,
        Meta(description="Any level above 0 makes a shot harder. From the board, if left empty"),
    ] = None

    # At a table these come from earlier play.
    prone: Annotated[Literal["attacker", "defender", "both"] | None, _SCENARIO_ONLY] = None
    attacker_hits: _Hits = 0
    defender_hits: _Hits = 0
    controlled: Annotated[bool, _SCENARIO_ONLY] = False
    """For an escape or a headbutt the attacker is controlled, and for anything else the defender."""
    last_crush: Annotated[BodyPart | None, _SCENARIO_ONLY] = None
