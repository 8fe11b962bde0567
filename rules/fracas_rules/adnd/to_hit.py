"""The d20 rolls of the base game: to hit with an attack or a power, and to save against a power."""

from collections.abc import Collection

from fracas_rules.adnd.attacks import HIGH_PUNCH, Chain, Strike
from fracas_rules.adnd.book import D20, Fight
from fracas_rules.adnd.conditions import IN_SUBMISSION, OFF_BALANCE, STUNNED, SURPRISED
from fracas_rules.adnd.movement import distance
from fracas_rules.adnd.settings import Situation
from fracas_rules.adnd.sheet import Power, Sheet, names_in
from fracas_rules.adnd.state import Fighter
from fracas_rules.adnd.weapons import Weapon
from fracas_rules.kit import ConditionRule, Mod, Ref, Scale, at_least, cover, derived, overruled, poor_light

_RULE = Ref("attack-roll")


def hits(fight: Fight, strike: Strike, label: str, *, called: bool = False) -> bool:
    if strike.feet is None and fight.book.settings.hit_helpless and strike.on.helpless:
        fight.note(strike.by, label, f"Hit: {strike.on} is helpless", "base", _RULE)
        return True
    build = fight.book.build(strike.by.sheet)
    armour = Mod("Armour class", strike.on.sheet.ac, "base", strike.on.id)
    mods = [*(build.to_hit if strike.feet is None else build.to_shoot), armour, *_circumstances(fight, strike)]
    if strike.weapon:
        mods += _of_weapon(fight, strike, strike.weapon)
    if strike.feet is not None or fight.situation.light or fight.tracker.grounds or fight.board.terrain.patches:
        mods += _hindrances(fight, strike)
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
    fight.note(strike.by, "Range", f"{feet:g} ft: {band}", ranged.origin, book.weapon_modifiers[band].ref)
    return [*mods, ranged] if ranged.value else mods


def _hindrances(fight: Fight, strike: Strike) -> list[Mod]:
    """Cover counts against shots, and poor light against any attack."""
    book, situation, mods = fight.book, fight.situation, []
    if strike.feet is not None and (found := cover(fight, strike.by, strike.on, situation.cover)):
        row = book.cover[min(found.level, len(book.cover)) - 1]
        fight.note(None, "Cover", found.cause, row.origin, row.ref)
        mods.append(Mod(row.name, row.value, row.origin))
    if found := poor_light(fight, strike.by, strike.on, situation.light):
        each = book.weapon_modifiers["light"]
        fight.note(None, "Light", found.cause, each.origin, each.ref)
        mods.append(Mod(f"Poor light, level {found.level}", each.value * found.level, each.origin))
    return mods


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
            higher = overruled(situation.higher_ground, higher)
            attacker_down = overruled(situation.on_ground, attacker_down)
            defender_down = overruled(situation.prone, defender_down)
            if situation.modifier:
                found.append(Mod("GM’s modifier", situation.modifier, "house"))
        else:
            higher = higher and not situation.higher_ground
            attacker_down = overruled(situation.prone, attacker_down)
            defender_down = overruled(situation.on_ground, defender_down)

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
    if easy or (fight.book.settings.hit_helpless and defender.helpless):
        found.append(modifiers["prone-or-stunned"])
    return found


def target_conditions(fight: Fight, strike: Strike) -> Collection[ConditionRule]:
    """Those that the target has, as far as the GM's situation does not say otherwise."""
    actual, situation = strike.on.conditions, fight.situation
    if strike.by is not strike.chain.actor or situation is fight.rules.plain_situation:
        return actual
    rulings = {SURPRISED: situation.surprised, OFF_BALANCE: situation.off_balance, STUNNED: situation.stunned}
    rulings[IN_SUBMISSION] = situation.hold and situation.hold == "submission"
    return [each for each in (*actual, *rulings) if overruled(rulings.get(each), each in actual)]


def power_roll(fight: Fight, user: Fighter, target: Fighter | None, power: Power) -> bool:
    missile = power.roll == "missile"
    if target is None:
        return hits_a_spot(fight, user, missile=missile)
    feet = distance(fight, user, target) if missile else None
    return hits(fight, Strike(HIGH_PUNCH, user, target, Chain(user, True), feet=feet), "Attack")


def power_save(fight: Fight, target: Fighter, power: Power) -> bool:
    mod, ref = fight.book.build(target.sheet).saves[power.save or "spell"]
    return fight.check(target, "Save", D20, [mod], lambda n: at_least(-n, "Saves", "Fails"), "base", ref, kind="save")


def immune(sheet: Sheet, power: Power) -> bool:
    names = names_in(sheet.immune)
    return power.name.casefold() in names or (power.effect is not None and power.effect.name.casefold() in names)
