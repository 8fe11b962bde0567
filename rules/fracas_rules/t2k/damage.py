"""Rolling damage, and taking it through armour."""

from collections.abc import Callable

from fracas_rules.kit import BodyPart, Dice, Origin, Ref, Tone, damage_object, derived, floored, narration, row_for
from fracas_rules.t2k.book import Book, Fight, Fighter
from fracas_rules.t2k.charts import ARMOUR, BASE_DAMAGE, POSITIONS, STRIKES, ArmourRow, PositionRow
from fracas_rules.t2k.sheet import Sheet
from fracas_rules.t2k.wounds import hurt, strength


@derived
def base_damage(book: Book, strength: int, skill: int) -> tuple[Dice, Origin, Ref]:
    row = row_for(book.base_damage, max(0, strength) * skill)
    return floored(row.dice, 1), row.origin, BASE_DAMAGE.ref(row)


def strike_dice(book: Book, strength: int, skill: int, strike: str) -> Dice:
    row = book.strikes[strike]
    return floored(row.dice, 1) if row.dice else base_damage(book, strength + row.strength_modifier, skill)[0]


def roll_strike_damage(fight: Fight, attacker: Fighter, strike: str) -> int:
    """The strike's own dice if it has any, or else base damage with what it adds to STR."""
    row = fight.book.strikes[strike]
    if row.dice:
        return fight.roll(attacker, "Damage", floored(row.dice, 1), row.origin, STRIKES.ref(row), kind="damage")
    return roll_base_damage(fight, attacker, row.strength_modifier)


def roll_base_damage(fight: Fight, fighter: Fighter, more_strength: int = 0, *, better_of_two: bool = False) -> int:
    row = _look_up(fight, fighter, more_strength)
    damage = fight.roll(fighter, "Damage", *row, kind="damage")
    return max(damage, fight.roll(fighter, "Second damage", *row, kind="damage")) if better_of_two else damage


def roll_controlling_hits(fight: Fight, fighter: Fighter) -> int:
    """The dice of base damage. Nothing that adds to damage adds to these."""
    return fight.roll(fighter, "Controlling hits", *_look_up(fight, fighter, 0))


def roll_extra_damage(fight: Fight, attacker: Fighter, row: PositionRow) -> int:
    """What the position adds to an attack's damage."""
    if row.extra_damage is None:
        return 0
    return fight.roll(attacker, "Extra damage", floored(row.extra_damage, 0), row.origin, POSITIONS.ref(row))


@derived
def worn(book: Book, sheet: Sheet) -> tuple[ArmourRow, ...]:
    """The helmet, then the body armour."""
    return tuple(book.armour[kind] for kind in (sheet.helmet and f"{sheet.helmet}-helmet", sheet.armour) if kind)


def most_soaked(armour: ArmourRow, sheet: Sheet) -> int:
    """The sheet's armour value is that of the body armour. A helmet's is 1."""
    return armour.soaks + armour.soaks_per_av * (sheet.av if armour.id == sheet.armour else 1)


def land_blow(
    fight: Fight, target: Fighter, location: BodyPart, damage: int, opening: Callable[[], str], *, soak: bool = True
) -> tuple[int, int]:
    """Soak the damage, deal the rest, and finish the headline. Gives the damage dealt and the armour's recoil."""
    damage, soaked, recoil = max(0, damage), 0, 0
    for armour in worn(fight.book, target.sheet) if soak else ():
        if location in armour.covers:
            if soaked := min(damage, most_soaked(armour, target.sheet)):
                recoil = armour.recoil + (soaked // armour.recoil_every if armour.recoil_every else 0)
            _tell_armour(fight, target, armour, soaked, damage)
            break
    dealt, was_out = damage - soaked, target.out
    hurt(fight, target, location, dealt)
    _tell_blow(fight, opening, damage, soaked, target.out != was_out)
    return dealt, recoil


def batter(fight: Fight, thing: Fighter, damage: int, opening: str, *, among_others: bool = False) -> None:
    """Damage to an object, which has no locations or armour. It makes the headline, unless it is one hit of several."""
    damage = max(0, damage)
    sentence = f"{opening}: {damage} damage"
    if among_others:
        fight.say(sentence)
    fight.blow(thing, None, damage)
    broke = damage_object(fight, thing, damage)
    if not among_others:
        fight.headline(sentence, "out" if broke else "hit")


def _look_up(fight: Fight, fighter: Fighter, more_strength: int) -> tuple[Dice, Origin, Ref]:
    row = base_damage(fight.book, strength(fight.book, fighter) + more_strength, fighter.sheet.unarmed)
    _tell_base_damage(fight, fighter, more_strength, *row)
    return row


@narration
def _tell_base_damage(fight: Fight, fighter: Fighter, more: int, rolled: Dice, origin: Origin, ref: Ref) -> None:
    sheet, left = fighter.sheet, strength(fight.book, fighter)
    halved = " halved by wounds" if left < sheet.str else ""
    modified = f" {'+' if more > 0 else '−'} {abs(more)}" if more else ""
    term = f"(STR {sheet.str}{halved}{modified})" if halved or modified else f"STR {sheet.str}"
    working = f"{term} × skill {sheet.unarmed} = {max(0, left + more) * sheet.unarmed}"
    fight.note(fighter, "Base damage", f"{working}: {rolled}", origin, ref)


@narration
def _tell_armour(fight: Fight, target: Fighter, armour: ArmourRow, soaked: int, damage: int) -> None:
    result = f"Soaks {soaked}, of up to {most_soaked(armour, target.sheet)}"
    fight.note(target, "Armour", result, armour.origin, ARMOUR.ref(armour))
    if 0 < soaked < damage:
        fight.say(f"{damage - soaked} damage gets through")


@narration
def _tell_blow(fight: Fight, opening: Callable[[], str], damage: int, soaked: int, put_out: bool) -> None:
    absorbed = "" if not soaked else f", {soaked} soaked" if soaked < damage else ", all soaked"
    tone: Tone = "out" if put_out else "hit" if soaked < damage else "stopped"
    fight.headline(f"{opening()}: {damage} damage{absorbed}", tone)
