"""A monster's hit dice."""

import re
from collections.abc import Callable

from msgspec import Struct

_SIDES = 8
_MOST = 99
# A bonus of this much counts as one more die.
_WORTH_A_DIE = 3


class HitDice(Struct, frozen=True):
    count: int
    sides: int
    """Half a die is a d4, and a quarter a d2."""
    bonus: int = 0

    @property
    def level(self) -> int:
        """What it counts as for THAC0 and saves: 0 under one die."""
        if self.count == 1 and (self.sides < _SIDES or self.bonus < 0):
            return 0
        return self.count + (self.bonus >= _WORTH_A_DIE)

    @property
    def mean(self) -> int:
        return max(1, self.count * (self.sides + 1) // 2 + self.bonus)

    def rolled(self, die: Callable[[int], int]) -> int:
        return max(1, sum(die(self.sides) for _ in range(self.count)) + self.bonus)


def read_hit_dice(text: str) -> HitDice:
    """Raises a ValueError that names the field."""
    if text in ("1/2", "1/4"):
        return HitDice(1, _SIDES // int(text[-1]))
    found = re.fullmatch(r"([1-9][0-9]?)([+-][0-9]{1,2})?", text)
    if not found:
        raise ValueError(f"“hit_dice” must be written like 1/2, 1-1, 4 or 4+1, with {_MOST} dice at most, not “{text}”")
    return HitDice(int(found[1]), _SIDES, int(found[2] or 0))
