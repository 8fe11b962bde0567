"""What the engine keeps of a fighter, as it is stored: one more key in the rule set's own state."""

import msgspec
from msgspec import Struct

from fracas_rules.engine.conditions import Grip
from fracas_rules.engine.fight import AnyFight
from fracas_rules.engine.fighter import AnyFighter
from fracas_schema.values import Data

ENGINE_KEY = "engine"


class _Condition(Struct, frozen=True, omit_defaults=True):
    id: str
    left: int = 0
    source: str | None = None


class _Hold(Struct, frozen=True, omit_defaults=True):
    id: str
    by: str
    strength: int = 0
    location: str | None = None
    part: str | None = None
    kept: bool = False


class _Kept(Struct, frozen=True, omit_defaults=True):
    conditions: tuple[_Condition, ...] = ()
    held_by: tuple[_Hold, ...] = ()


def plain(value: Struct) -> Data:
    """A struct as the data that storing and reading it would give, so that the two compare equal."""
    data: Data = msgspec.msgpack.decode(msgspec.msgpack.encode(value))
    return data


def stored_state(fight: AnyFight, fighter: AnyFighter) -> Data:
    state, of_holds = plain(fighter.state), fight.rules.catalogue.of_holds
    if not (fighter.conditions or fighter.held_by):
        return state
    kept = _Kept(
        tuple(_Condition(c.id, case.left, case.source) for c, case in fighter.conditions.items() if c not in of_holds),
        tuple(_Hold(g.rule.id, g.by, g.strength, g.location, g.part, g.kept) for g in fighter.held_by),
    )
    return state | {ENGINE_KEY: data} if (data := plain(kept)) else state


def read_back(fight: AnyFight, fighter: AnyFighter, data: Data) -> None:
    """A condition or a hold that the rule set no longer declares is left out."""
    kept, catalogue = msgspec.convert(data, _Kept), fight.rules.catalogue
    for each in kept.conditions:
        if condition := catalogue.conditions.get(each.id):
            fight.set_condition(fighter, condition, each.left, each.source)
    for hold in kept.held_by:
        if rule := catalogue.holds.get(hold.id):
            fight.regrip(None, Grip(rule, hold.by, fighter.id, hold.strength, hold.location, hold.part, hold.kept))
