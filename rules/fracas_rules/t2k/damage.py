"""Rolling damage, and taking it through armour."""

from collections.abc import Callable

from fracas_rules import kit
from fracas_rules.kit import BodyPart, Dice, Mod, Origin, Ref, Tone, derived, floored, row_for
from fracas_rules.t2k.arms import STRENGTH_SHARES
from fracas_rules.t2k.book import ArmourRow, Book, Fight, Fighter, PositionRow
from fracas_rules.t2k.sheet import Sheet
from fracas_rules.t2k.weapons import Weapon
from fracas_rules.t2k.wounds import hurt, strength


@derived
def base_damage(book: Book, strength: int, skill: int) -> tuple[Dice, Origin, Ref]:
    row = row_for(book.base_damage, max(0, strength) * skill)
    return floored(row.dice, 1), row.origin, row.ref


def strike_dice(book: Book, strength: int, skill: int, strike: str) -> Dice:
    row = book.strikes[strike]
    return floored(row.dice, 1) if row.dice else base_damage(book, strength + row.strength_modifier, skill)[0]


def roll_strike_damage(fight: Fight, attacker: Fighter, strike: str) -> int:
    """The strike's own dice if it has any, or else base damage with what it adds to STR."""
    row = fight.book.strikes[strike]
    if row.dice:
        return fight.roll(attacker, "Damage", floored(row.dice, 1), row.origin, row.ref, kind="damage")
    return roll_base_damage(fight, attacker, row.strength_modifier)


def roll_base_damage(fight: Fight, fighter: Fighter, more_strength: int = 0, *, better_of_two: bool = False) -> int:
    row = _look_up(fight, fighter, more_strength)
    damage = fight.roll(fighter, "Damage", *row, kind="damage")
    return max(damage, fight.roll(fighter, "Second damage", *row, kind="damage")) if better_of_two else damage


def roll_controlling_hits(fight: Fight, fighter: Fighter) -> int:
    """The dice of base damage. Nothing that adds to damage adds to these."""
    return fight.roll(fighter, "Controlling hits", *_look_up(fight, fighter, 0))


def _look_up(fight: Fight, fighter: Fighter, more: int) -> tuple[Dice, Origin, Ref]:
    sheet, left = fighter.sheet, strength(fight.book, fighter)
    rolled, origin, ref = found = base_damage(fight.book, left + more, sheet.unarmed)

    def working() -> str:
        halved = " halved by wounds" if left < sheet.str else ""
        modified = f" {'+' if more > 0 else '−'} {abs(more)}" if more else ""
        term = f"(STR {sheet.str}{halved}{modified})" if halved or modified else f"STR {sheet.str}"
        return f"{term} × skill {sheet.unarmed} = {max(0, left + more) * sheet.unarmed}: {rolled}"

    fight.note(fighter, "Base damage", working, origin, ref)
    return found


def roll_extra_damage(fight: Fight, attacker: Fighter, row: PositionRow) -> int:
    """What the position adds to an attack's damage."""
    if row.extra_damage is None:
        return 0
    return fight.roll(attacker, "Extra damage", floored(row.extra_damage, 0), row.origin, row.ref)


@derived
def worn(book: Book, sheet: Sheet) -> tuple[ArmourRow, ...]:
    """The helmet, then the body armour."""
    return tuple(book.armour[kind] for kind in (sheet.helmet and f"{sheet.helmet}-helmet", sheet.armour) if kind)


@derived
def armour_at(book: Book, sheet: Sheet, location: BodyPart) -> ArmourRow | None:
    return next((armour for armour in worn(book, sheet) if location in armour.covers), None)


def most_soaked(armour: ArmourRow, sheet: Sheet) -> int:
    """The sheet's armour value is that of the body armour. A helmet's is 1."""
    return armour.soaks + armour.soaks_per_av * (sheet.av if armour.id == sheet.armour else 1)


def land_blow(
    fight: Fight, by: Fighter, on: Fighter, at: BodyPart, damage: int, opening: Callable[[], str], *, soak: bool = True
) -> tuple[int, int]:
    """Soak the damage, deal the rest, and finish the headline. Gives the damage dealt and the armour's recoil."""
    damage, soaked, recoil, was_out = max(0, damage), 0, 0, on.out
    if soak and (armour := armour_at(fight.book, on.sheet, at)):
        most = most_soaked(armour, on.sheet)
        if soaked := min(damage, most):
            recoil = armour.recoil + (soaked // armour.recoil_every if armour.recoil_every else 0)
        fight.note(on, "Armour", lambda: f"Soaks {soaked}, of up to {most}", armour.origin, armour.ref)
        if 0 < soaked < damage:
            fight.say(lambda: f"{damage - soaked} damage gets through")
    hurt(fight, on, at, damage - soaked)
    fight.score(by, on, hurt=soaked < damage)
    how_much = "" if not soaked else f", {soaked} soaked" if soaked < damage else ", all soaked"
    tone: Tone = "out" if on.out != was_out else "hit" if soaked < damage else "stopped"
    fight.headline(lambda: f"{opening()}: {damage} damage{how_much}", tone)
    return damage - soaked, recoil


def batter(fight: Fight, thing: Fighter, damage: int, opening: str, *, among_others: bool = False) -> None:
    """Damage to an object, which has no locations or armour. It makes the headline, unless it is one hit of several."""
    damage = max(0, damage)
    sentence = f"{opening}: {damage} damage"
    if among_others:
        fight.say(sentence)
    fight.blow(thing, None, damage)
    broke = kit.damage_object(fight, thing, damage)
    if not among_others:
        fight.headline(sentence, "out" if broke else "hit")


def added_strength(fight: Fight, attacker: Fighter, weapon: Weapon) -> int:
    return int(strength(fight.book, attacker) * (weapon.strength or 0))


def roll_weapon_damage(fight: Fight, attacker: Fighter, weapon: Weapon) -> int:
    mods = []
    if weapon.strength:
        share = STRENGTH_SHARES[weapon.strength]
        halved = ", halved by wounds" if strength(fight.book, attacker) < attacker.sheet.str else ""
        mods.append(Mod(kit.capitalised(share) + halved, added_strength(fight, attacker, weapon), "base"))
    return fight.roll(
        attacker, "Damage", floored(str(weapon.damage), 0), "base", Ref("melee-weapons"), mods, kind="damage"
    )
