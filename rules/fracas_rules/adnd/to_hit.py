"""The attack roll of the base game."""

from collections.abc import Collection

from fracas_rules.adnd.attacks import Strike
from fracas_rules.adnd.book import D20, Fight
from fracas_rules.adnd.charts import COVER, WEAPON_MODIFIERS
from fracas_rules.adnd.conditions import IN_SUBMISSION, OFF_BALANCE, STUNNED, SURPRISED
from fracas_rules.adnd.situation import Situation
from fracas_rules.adnd.state import Fighter
from fracas_rules.adnd.weapons import Weapon
from fracas_rules.kit import ConditionRule, Mod, Ref, Scale, at_least, cover, derived, poor_light

_RULE = Ref("attack-roll")
_RULED = "Set by the GM"


def hits(fight: Fight, strike: Strike, label: str, *, called: bool = False) -> bool:
    if strike.feet is None and _is_helpless(fight, strike.on):
        fight.note(strike.by, label, f"Hit: {strike.on} is helpless", "base", _RULE)
        return True
    build = fight.book.build(strike.by.sheet)
    mods = [
        *(build.to_hit if strike.feet is None else build.to_shoot),
        Mod("Armour class", strike.on.sheet.ac, "base", strike.on.id),
        *_circumstances(fight, strike),
    ]
    if strike.weapon:
        mods += _of_weapon(fight, strike, strike.weapon)
    if strike.feet is not None:
        mods += _of_cover(fight, strike)
    if fight.situation.light or fight.tracker.grounds or fight.board.terrain.patches:
        mods += _of_light(fight, strike)
    if called:
        mods.append(fight.book.modifiers["called-shot"])
    if strike.on.conditions:
        mods += (Mod(mod.label, -mod.value, mod.origin, mod.about) for mod in strike.on.modifiers("defence"))
    return fight.check(strike.by, label, D20, mods, _scale, "base", _RULE, kind="attack")


def hits_a_spot(fight: Fight, user: Fighter, *, missile: bool) -> bool:
    """The attack roll for an area, which has no armour class of its own."""
    build = fight.book.build(user.sheet)
    mods = [*(build.to_shoot if missile else build.to_hit), fight.book.modifiers["spot"]]
    if fight.situation.modifier:
        mods.append(Mod("GM’s modifier", fight.situation.modifier, "house"))
    return fight.check(user, "Attack", D20, mods, _scale, "base", _RULE, kind="attack")


def _is_helpless(fight: Fight, target: Fighter) -> bool:
    return fight.book.hit_helpless and target.helpless


def _of_weapon(fight: Fight, strike: Strike, weapon: Weapon) -> list[Mod]:
    book, feet = fight.book, strike.feet
    mods = [Mod("Magic", weapon.magic, "base")] if weapon.magic else []
    if feet is None:
        return [*mods, book.modifiers["specialised"]] if weapon.specialised else mods
    if weapon.kind == "thrown" and (row := book.build(strike.by.sheet).strength_row).hit:
        mods.append(Mod("Strength", row.hit, row.origin))
    short, medium, _ = book.ranges(weapon)
    band = "short" if feet <= short else "medium" if feet <= medium else "long"
    ranged = book.modifiers[band]
    fight.note(strike.by, "Range", f"{feet:g} ft: {band}", ranged.origin, Ref(WEAPON_MODIFIERS.id, band))
    return [*mods, ranged] if ranged.value else mods


def _of_cover(fight: Fight, strike: Strike) -> list[Mod]:
    level, cause = fight.situation.cover, _RULED
    if level is None:
        found = cover(fight, strike.by, strike.on)
        level, cause = found.level, found.cause
    if level < 1:
        return []
    row = fight.book.cover[min(level, len(fight.book.cover)) - 1]
    fight.note(None, "Cover", cause, row.origin, COVER.ref(row))
    return [Mod(row.name, row.value, row.origin)]


def _of_light(fight: Fight, strike: Strike) -> list[Mod]:
    level, cause = fight.situation.light, _RULED
    if level is None:
        found = poor_light(fight, strike.by, strike.on)
        level, cause = found.level, found.cause
    if level < 1:
        return []
    each = fight.book.modifiers["light"]
    fight.note(None, "Light", cause, each.origin, Ref(WEAPON_MODIFIERS.id, "light"))
    return [Mod(f"Poor light, level {level}", each.value * level, each.origin)]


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

    if situation is not fight.rules.plain_situation:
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
    easy = (defender_down or STUNNED in conditions) and not (attacker_down and defender_down)
    if easy or _is_helpless(fight, defender):
        found.append(modifiers["prone-or-stunned"])
    return found


def target_conditions(fight: Fight, strike: Strike) -> Collection[ConditionRule]:
    """Those that the target has, as far as the GM's situation does not say otherwise."""
    actual, situation = strike.on.conditions, fight.situation
    if strike.by is not strike.chain.actor or situation is fight.rules.plain_situation:
        return actual
    rulings = {SURPRISED: situation.surprised, OFF_BALANCE: situation.off_balance, STUNNED: situation.stunned}
    rulings[IN_SUBMISSION] = situation.hold and situation.hold == "submission"
    return [each for each in (*actual, *rulings) if ruled(rulings.get(each), each in actual)]


def ruled(ruling: bool | None, actual: bool) -> bool:
    return actual if ruling is None else ruling
