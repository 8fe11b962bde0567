"""A fighter's damage and posture. All else that can happen to one is in `conditions.py`."""

from msgspec import Struct

from fracas_rules import kit
from fracas_rules.adnd.sheet import Sheet


class State(Struct, omit_defaults=True):
    lasting: int = 0
    temporary: int = 0
    unarmed: int = 0
    """Unarmed damage from this fight, which is split into the other two when it ends."""
    marks: dict[kit.BodyPart, int] = {}
    """Where the damage fell. It is only drawn: no rule reads it."""
    prone: bool = False
    moved: int = 0
    """Cells, in the turn that is under way."""

    @property
    def damage(self) -> int:
        return self.lasting + self.temporary + self.unarmed


Fighter = kit.Fighter[Sheet, State]
