"""The GM's switches: for the whole table, and for one action."""

from typing import Annotated, Literal

from msgspec import Meta

from fracas_rules.kit import BodyPart, Form, between, in_order, labelled, titled

Position = Literal[
    "attacker-much-higher", "attacker-higher", "both-standing", "both-prone", "defender-higher", "defender-much-higher"
]
_EDITION = labelled("Edition", {"2.0": "2.0 (1D10)", "2.2": "2.2 (1D20)"}, "2.2 adds STR to skills, and has scratches")
_CONTROLS = {"reach": "When hits reach STR", "exceed": "When hits exceed STR"}
_CONTROL = labelled("Control", _CONTROLS, "How many controlling hits it takes to control a fighter")
_BEATABLE = {"everyone": "Everyone", "npcs": "NPCs only", "nobody": "Nobody"}
_WHY_BEATEN = "More damage in all than STR + CON ends such a fighter’s fight. Without this, fights are very long"
_BEATEN = labelled("Who can be beaten", _BEATABLE, _WHY_BEATEN)


class Settings(Form):
    edition: Annotated[Literal["2.0", "2.2"], _EDITION] = "2.0"
    control: Annotated[Literal["reach", "exceed"], _CONTROL] = "reach"
    beaten: Annotated[Literal["everyone", "npcs", "nobody"], _BEATEN] = "everyone"
    quick_kill: Annotated[bool, titled("Quick kills", "A bullet in the head or chest can kill an NPC outright")] = False
    morale: Annotated[bool, Meta(description="NPCs who have a morale check it by themselves")] = True


_SCENARIO_ONLY = Meta(extra_json_schema={"scenario_only": True})

_POSITION = in_order(Position, "Position", "From posture and height, if left empty")
_HINDERS = "Any level above 0 makes a shot harder. From the board, if left empty"
_Hits = Annotated[int, between(0, 16), _SCENARIO_ONLY]


class Situation(Form):
    position: Annotated[Position | None, _POSITION] = None
    surprised: Annotated[bool, titled("Defender is surprised", "A blow needs no roll and cannot be blocked")] = False
    range: Annotated[float, between(0, 100_000, "Of a shot, in metres. From the board, if left empty")] | None = None
    took_aim: Annotated[bool, Meta(description="The first shot counts as aimed")] = False
    light: Annotated[int, between(0, 4, _HINDERS, title="Poor light")] | None = None
    cover: Annotated[int, between(0, 6, _HINDERS)] | None = None

    # At a table these come from earlier play.
    prone: Annotated[Literal["attacker", "defender", "both"] | None, _SCENARIO_ONLY] = None
    attacker_hits: _Hits = 0
    defender_hits: _Hits = 0
    controlled: Annotated[bool, _SCENARIO_ONLY] = False
    """For an escape or a headbutt the attacker is controlled, and for anything else the defender."""
    last_crush: Annotated[BodyPart | None, _SCENARIO_ONLY] = None
