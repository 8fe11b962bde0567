"""Effects: conditions that a GM types in."""

import re
from functools import lru_cache
from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import asdict

from fracas_rules.engine.conditions import EVERY_ACTION, ConditionRule
from fracas_rules.engine.dice import DiceText, dice, floored
from fracas_rules.engine.forms import drawn_as
from fracas_schema.values import Name

MOST_EFFECTS = 20
"""On one fighter."""
MOST_PIPS = 240
"""What the dice of a power or an effect may add up to. Exact odds follow every total."""

Amount = DiceText | Annotated[int, Meta(ge=0, le=999)]
Icon = Annotated[Annotated[str, Meta(max_length=40, pattern=r"^[a-z0-9-]*\Z")] | None, drawn_as("icon")]
Rounds = Annotated[int, Meta(ge=0, le=1000)]
_Plus = Annotated[int, Meta(ge=-100, le=100)]
_STATE = re.compile(
    r"(?!hatred)[a-z]{2,}[^e\W]ed(?: down| up| out)?|afraid|asleep|berserk|blind|deaf|drunk|frozen"
    r"|invisible|on fire|sick|unconscious|bleeding|burning|choking|convulsing|drowning|flying",
    re.IGNORECASE,
)
"""Names that can follow "is". Any other is taken for a thing, such as a blessing."""


class Modifiers(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    attack: _Plus = 0
    defence: _Plus = 0
    damage: _Plus = 0
    save: _Plus = 0
    initiative: _Plus = 0
    move: _Plus = 0


class Effect(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True, cache_hash=True):
    name: Name
    icon: Icon = None
    rounds: Annotated[Rounds | None, Meta(description="After this one. If empty, until it is removed")] = None
    modifiers: Annotated[Modifiers, Meta(description="Plus is always good for the bearer")] = Modifiers()
    helpless: Annotated[bool, Meta(description="Loses their turns, and makes no defence")] = False
    damage_each_round: Annotated[Amount | None, Meta(description="Dice, as each round ends")] = None
    ends_on_damage: bool = False
    secret: Annotated[bool, Meta(description="Only the GM sees it")] = False

    def __post_init__(self) -> None:
        check_amount("damage_each_round", self.damage_each_round)

    @property
    def harmful(self) -> bool:
        return self.helpless or bool(self.damage_each_round) or sum(asdict(self.modifiers).values()) < 0

    @property
    def is_state(self) -> bool:
        return _STATE.fullmatch(self.name) is not None

    @property
    def begins(self) -> str:
        """After the bearer's name: "is Dazzled", "gains “Blessing”"."""
        return f"is {self.name}" if self.is_state else f"{'suffers' if self.harmful else 'gains'} “{self.name}”"

    @property
    def ends(self) -> str:
        if self.is_state:
            return f"is no longer {self.name}"
        return f"{'is free of' if self.harmful else 'loses'} “{self.name}”"

    @property
    def as_cause(self) -> str:
        """After "from" or "by": "being Envenomed", "Bleeding", "“Poison”"."""
        if not self.is_state:
            return f"“{self.name}”"
        return self.name if self.name.endswith("ing") else f"being {self.name}"


def check_amount(field: str, amount: Amount | None, most_pips: int = MOST_PIPS) -> None:
    """Raises a ValueError that names the field."""
    try:
        rolled = None if amount is None else dice(str(amount))
    except ValueError as error:
        raise ValueError(f"in “{field}”, {error}") from None
    if rolled and rolled.count * rolled.sides > most_pips:
        raise ValueError(f"the dice of “{field}” may add up to {most_pips} at most")


@lru_cache(maxsize=4096)
def as_condition(effect: Effect) -> ConditionRule:
    # Reasons are public, so a secret effect is not named in them.
    cause = "helpless" if effect.secret else f"helpless ({effect.name})"
    state = cause if effect.secret else effect.name if effect.is_state else f"helpless under “{effect.name}”"
    return ConditionRule(
        id=f"effect:{effect.name.strip().casefold()}",
        label=effect.name,
        icon=effect.icon or ("sleep" if effect.helpless else "curse" if effect.harmful else "bless"),
        ends="lifted" if effect.rounds is None else "round",
        outlasts_combat=True,
        loses_turn=f"is {state}, and loses the turn" if effect.helpless else "",
        forbids=dict.fromkeys((EVERY_ACTION, "defence", "hold"), cause) if effect.helpless else {},
        modifiers={kind: value for kind, value in asdict(effect.modifiers).items() if value},  # type: ignore[misc]
        wears_off=effect.ends,
        helpless=effect.helpless,
        damage_each_round=floored(str(effect.damage_each_round), 0) if effect.damage_each_round else None,
        ends_on_damage=effect.ends_on_damage,
        secret=effect.secret,
        typed=effect,
    )
