"""The attack roll of the base game."""

from collections.abc import Collection

from fracas_rules.adnd.attacks import Strike
from fracas_rules.adnd.book import D20, Fight
from fracas_rules.adnd.conditions import IN_SUBMISSION, OFF_BALANCE, STUNNED, SURPRISED
from fracas_rules.adnd.situation import Situation
from fracas_rules.kit import ConditionRule, Mod, Ref, Scale, at_least, derived

_RULE, _NO_RULING = Ref("attack-roll"), Situation()


def hits(fight: Fight, strike: Strike, label: str, *, called: bool = False) -> bool:
    mods = [
        *fight.book.build(strike.by.sheet).to_hit,
        Mod("Armour class", strike.on.sheet.ac, "base", strike.on.id),
        *_circumstances(fight, strike),
    ]
    if called:
        mods.append(fight.book.modifiers["called-shot"])
    if strike.on.conditions:
        mods += (Mod(mod.label, -mod.value, mod.origin, mod.about) for mod in strike.on.modifiers("defence"))
    return fight.check(strike.by, label, D20, mods, _scale, "base", _RULE, kind="attack")


@derived
def _scale(modifiers: int) -> Scale[bool]:
    """A natural 1 misses and a natural 20 hits."""
    return at_least(min(20, max(2, -modifiers)), "Hit", "Miss")


def _circumstances(fight: Fight, strike: Strike) -> list[Mod]:
    attacker, defender, modifiers = strike.by, strike.on, fight.book.modifiers
    situation: Situation = fight.situation
    above = fight.board.above(attacker, defender)
    higher = above > 0
    attacker_down, defender_down = attacker.state.prone, defender.state.prone
    found = []

    if situation != _NO_RULING:
        if attacker is strike.chain.actor:
            higher = ruled(situation.higher_ground, higher)
            attacker_down = ruled(situation.on_ground, attacker_down)
            defender_down = ruled(situation.prone, defender_down)
            if situation.modifier:
                found.append(Mod("GM’s modifier", situation.modifier, "house"))
        else:
            higher = higher and not situation.higher_ground
            attacker_down = ruled(situation.prone, attacker_down)
            defender_down = ruled(situation.on_ground, defender_down)

    if higher:
        found.append(modifiers["higher-ground"])
        if above > 0:
            rise = fight.board.describe_height(above)
            fight.note(None, "Height", f"{attacker} stands {rise} above {defender}", "base", _RULE)
    conditions = target_conditions(fight, strike)
    if SURPRISED in conditions:
        found.append(modifiers["surprised"])
    if OFF_BALANCE in conditions:
        found.append(modifiers["off-balance"])
    if (defender_down or STUNNED in conditions) and not (attacker_down and defender_down):
        found.append(modifiers["prone-or-stunned"])
    return found


def target_conditions(fight: Fight, strike: Strike) -> Collection[ConditionRule]:
    """Those that the target has, as far as the GM's situation does not say otherwise."""
    actual, situation = strike.on.conditions, fight.situation
    if strike.by is not strike.chain.actor or situation == _NO_RULING:
        return actual
    rulings = {SURPRISED: situation.surprised, OFF_BALANCE: situation.off_balance, STUNNED: situation.stunned}
    rulings[IN_SUBMISSION] = situation.hold and situation.hold == "submission"
    return [each for each in (*actual, *rulings) if ruled(rulings.get(each), each in actual)]


def ruled(ruling: bool | None, actual: bool) -> bool:
    return actual if ruling is None else ruling
