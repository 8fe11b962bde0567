"""The GM's switches for the whole table. Those for one action are in `situation.py`."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from fracas_rules.kit import labelled

_HURTS = "A result that says nothing of damage, such as a free attack, also deals normal damage"
_EXTRA = "Seasoned warriors, specialists, quick missiles and natural weapons attack more than once in a turn"
_HELPLESS = "Melee attacks on someone who is asleep or held need no roll, and shots at them are easier"
_DEATHS = {"at-minus-ten": "At −10 hit points", "at-zero": "At 0 hit points", "by-ruling": "When the GM says so"}


class Settings(Struct, frozen=True, forbid_unknown_fields=True):
    always_damage: Annotated[bool, Meta(title="Every result hurts", description=_HURTS)] = False
    extra_attacks: Annotated[bool, Meta(description=_EXTRA)] = False
    death: Annotated[
        Literal["at-minus-ten", "at-zero", "by-ruling"], labelled("Death", _DEATHS, "Only lasting damage kills")
    ] = "by-ruling"
    morale: Annotated[bool, Meta(description="NPCs who have a morale check it, and may run away")] = True
    hit_helpless: Annotated[bool, Meta(title="The helpless are hit without a roll", description=_HELPLESS)] = False
