"""What the engine keeps of a fighter, as it is stored: one more key in the rule set's own state."""

from collections.abc import Callable, Container
from dataclasses import replace

import msgspec
from msgspec import Struct

from fracas_rules.engine.bodies import CARRIED
from fracas_rules.engine.conditions import Catalogue, Grip, Lasting
from fracas_rules.engine.effects import Effect, as_condition
from fracas_rules.engine.fight import AnyFight
from fracas_rules.engine.fighter import AnyFighter
from fracas_rules.engine.gear import AnyArm, Gear, Loot
from fracas_schema.values import Cell, Data

ENGINE_KEY = "engine"


class _Condition(Struct, frozen=True, omit_defaults=True):
    id: str
    left: int = 0
    source: str | None = None
    effect: Effect | None = None


class _Hold(Struct, frozen=True, omit_defaults=True):
    id: str
    by: str
    strength: int = 0
    location: str | None = None
    part: str | None = None
    kept: bool = False


class _Loot(Struct, frozen=True):
    name: str
    weapon: Data
    owner: str
    owners_name: str | None


class _Gear(Struct, frozen=True, omit_defaults=True):
    hand: tuple[str, ...] | None = None
    spent: tuple[tuple[str, int], ...] = ()
    dropped: tuple[tuple[str, Cell], ...] = ()
    broken: tuple[str, ...] = ()
    taken: tuple[str, ...] = ()
    loot: tuple[_Loot, ...] = ()


_UNTOUCHED = _Gear()


class _Kept(Struct, frozen=True, omit_defaults=True):
    conditions: tuple[_Condition, ...] = ()
    held_by: tuple[_Hold, ...] = ()
    gear: _Gear | None = None
    tallies: dict[str, int] = {}


def plain(value: Struct) -> Data:
    """A struct as the data that storing and reading it would give, so that the two compare equal."""
    data: Data = msgspec.msgpack.decode(msgspec.msgpack.encode(value))
    return data


def stored_state(fight: AnyFight, fighter: AnyFighter) -> Data:
    return as_stored(fight.rules.catalogue, fighter)


def as_stored(catalogue: Catalogue, fighter: AnyFighter) -> Data:
    state, of_holds = plain(fighter.state), catalogue.of_holds
    gear = _stored_gear(fighter.gear) if fighter.gear.arms else None
    if not (fighter.conditions or fighter.held_by or gear or fighter.tallies):
        return state
    kept = _Kept(
        tuple(
            _Condition(c.id, case.left, case.source, c.typed if isinstance(c.typed, Effect) else None)
            for c, case in fighter.conditions.items()
            if c not in of_holds
        ),
        tuple(_Hold(g.rule.id, g.by, g.strength, g.location, g.part, g.kept) for g in fighter.held_by),
        gear,
        dict(fighter.tallies),
    )
    return state | {ENGINE_KEY: data} if (data := plain(kept)) else state


def state_without_secrets(state: Data, seen: Container[str]) -> Data:
    """A stored state with no secret effect, and no trace of any fighter but those `seen`."""
    if ENGINE_KEY not in state:
        return state
    kept = msgspec.convert(state[ENGINE_KEY], _Kept)
    conditions = tuple(
        each if each.source in seen else msgspec.structs.replace(each, source=None)
        for each in kept.conditions
        if not (each.effect and each.effect.secret)
    )
    held_by = tuple(hold for hold in kept.held_by if hold.by in seen)
    return _with(state, _Kept(conditions, held_by, kept.gear, kept.tallies))


def with_gear_gathered(state: Data) -> Data:
    """A stored state for another board: what was dropped or taken is back, and what was looted is left behind."""
    if ENGINE_KEY not in state:
        return state
    kept = msgspec.convert(state[ENGINE_KEY], _Kept)
    if not (gear := kept.gear) or not (gear.dropped or gear.taken or gear.loot):
        return state
    looted = {each.name for each in gear.loot}
    gear = _Gear(
        spent=tuple(each for each in gear.spent if each[0] not in looted),
        broken=tuple(name for name in gear.broken if name not in looted),
    )
    return _with(state, msgspec.structs.replace(kept, gear=None if gear == _UNTOUCHED else gear))


def unattached(state: Data) -> Data:
    """A stored state for a new token, which has no tie to any other: no loan, no hold, and no condition from one."""
    if ENGINE_KEY not in (state := with_gear_gathered(state)):
        return state
    kept = msgspec.convert(state[ENGINE_KEY], _Kept)
    conditions = tuple(each for each in kept.conditions if not (each.source or each.id == CARRIED.id))
    return _with(state, _Kept(conditions, (), kept.gear, kept.tallies))


def _with(state: Data, kept: _Kept) -> Data:
    rest = {key: value for key, value in state.items() if key != ENGINE_KEY}
    return rest | {ENGINE_KEY: data} if (data := plain(kept)) else rest


def looted_state(fighter: AnyFighter) -> Data:
    """The state of a fighter who is fresh but for the weapons that they have picked up."""
    looted = _stored_gear(Gear(loot=fighter.gear.loot))
    return {ENGINE_KEY: plain(_Kept(gear=looted))} if looted else {}


def _stored_gear(gear: Gear) -> _Gear | None:
    loot = tuple(_Loot(each.arm.name, plain(each.arm.weapon), each.owner, each.owners_name) for each in gear.loot)
    stored = _Gear(gear.hand, gear.spent, gear.dropped, gear.broken, gear.taken, loot)
    return None if stored == _UNTOUCHED else stored


def holders(state: Data) -> tuple[str, ...]:
    """The ids of those whom a stored state names as having a hold on its fighter."""
    return tuple([hold["by"] for hold in state[ENGINE_KEY].get("held_by", ())]) if ENGINE_KEY in state else ()


def read_back(fight: AnyFight, fighter: AnyFighter, data: Data, read_arm: Callable[[Data], AnyArm]) -> None:
    """A condition or a hold that the rule set no longer declares is left out."""
    catalogue = fight.rules.catalogue
    for hold in read_own(catalogue, fighter, data, read_arm):
        if rule := catalogue.holds.get(hold.id):
            fight.regrip(None, Grip(rule, hold.by, fighter.id, hold.strength, hold.location, hold.part, hold.kept))


def read_own(
    catalogue: Catalogue, fighter: AnyFighter, data: Data, read_arm: Callable[[Data], AnyArm]
) -> tuple[_Hold, ...]:
    """All but the holds, which it returns."""
    kept = msgspec.convert(data, _Kept)
    for each in kept.conditions:
        if condition := as_condition(each.effect) if each.effect else catalogue.conditions.get(each.id):
            fighter.conditions = {**fighter.conditions, condition: Lasting(each.left, each.source)}
            if condition.out:
                fighter.out = catalogue.out(fighter.conditions)
    fighter.tallies = kept.tallies
    if gear := kept.gear:
        loot = tuple(
            Loot(replace(read_arm(each.weapon), name=each.name, ready="stowed"), each.owner, each.owners_name)
            for each in gear.loot
        )
        fighter.gear = fighter.gear.changed(**msgspec.structs.asdict(gear) | {"loot": loot})
    return kept.held_by
