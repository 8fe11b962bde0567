"""The GM's switches: for the whole table, and for one action."""

from typing import Annotated, Literal

from msgspec import Meta

from fracas_rules.kit import Form, between, labelled, titled

_HURTS = "A result that says nothing of damage, such as a free attack, also deals normal damage"
_EXTRA = "Seasoned warriors, specialists, quick missiles and natural weapons attack more than once in a turn"
_HELPLESS = "Melee attacks on someone who is asleep or held need no roll, and shots at them are easier"
_DEATHS = {"at-minus-ten": "At −10 hit points", "at-zero": "At 0 hit points", "by-ruling": "When the GM says so"}

HOLD_LABELS = {"clinch": "Clinch", "submission": "Submission hold"}
_DEATH = labelled("Death", _DEATHS, "Only lasting damage kills")
_HOLD = labelled("Hold", HOLD_LABELS, "The hold to break free of, or the one that the target is in")


class Settings(Form):
    always_damage: Annotated[bool, titled("Every result hurts", _HURTS)] = False
    extra_attacks: Annotated[bool, Meta(description=_EXTRA)] = False
    death: Annotated[Literal["at-minus-ten", "at-zero", "by-ruling"], _DEATH] = "by-ruling"
    morale: Annotated[bool, Meta(description="NPCs who have a morale check it, and may run away")] = True
    hit_helpless: Annotated[bool, titled("The helpless are hit without a roll", _HELPLESS)] = False


class Situation(Form):
    """None leaves the matter to the board and to earlier play."""

    higher_ground: Annotated[bool | None, titled("Attacker on higher ground")] = None
    on_ground: Annotated[bool | None, titled("Attacker prone")] = None
    prone: Annotated[bool | None, titled("Target prone")] = None
    stunned: Annotated[bool | None, titled("Target stunned")] = None
    surprised: Annotated[bool | None, titled("Target surprised")] = None
    off_balance: Annotated[bool | None, titled("Target off balance")] = None
    hold: Annotated[Literal["clinch", "submission"] | None, _HOLD] = None
    range: Annotated[float, between(0, 100_000, title="Range in feet")] | None = None
    light: Annotated[int, between(0, 4, title="Level of poor light")] | None = None
    cover: Annotated[int, between(0, 6, title="Level of cover")] | None = None
    modifier: Annotated[int, between(-20, 20, title="Other modifier to hit")] = 0
