"""The numbers on a sheet: those that are worked out, and how one is rolled when it is tapped."""

from collections.abc import Iterator

from fracas_rules.kit import Check, Figure, capitalised, derived, floored, in_words, total
from fracas_rules.t2k import wounds
from fracas_rules.t2k.book import Book, Fight, Fighter
from fracas_rules.t2k.damage import added_strength, base_damage, most_soaked, strike_dice, worn
from fracas_rules.t2k.sheet import SKILL_NAMES, Sheet
from fracas_rules.t2k.shooting import excess_recoil, shot_scale
from fracas_rules.t2k.tasks import number_to_roll, plain_skill, rated, target_number, weapon_skill


def figures(fight: Fight, fighter: Fighter) -> Iterator[Figure]:
    book, strength = fight.book, wounds.strength(fight.book, fighter)
    yield Figure("Initiative", str(max(1, wounds.initiative(book, fighter) + fighter.bonus("initiative"))))
    yield from _unarmed(book, fighter.sheet, strength, fighter.bonus("attack"), fighter.bonus("defence"))
    for armour in worn(book, fighter.sheet):
        yield Figure(in_words(armour.id), f"Soaks {most_soaked(armour, fighter.sheet)}")
    yield from _weapons(fight, fighter)


@derived
def _unarmed(book: Book, sheet: Sheet, strength: int, attack: int, defence: int) -> tuple[Figure, ...]:
    """`attack` and `defence` are what conditions add."""
    if sheet.body == "animal":
        return (Figure("Escape", f"{target_number(book, sheet, 'escape', 0)} or less"),)
    found = [Figure("Base damage", str(base_damage(book, strength, sheet.unarmed)[0]))]
    for strike in book.strikes:
        if strike != "knife" or sheet.weapon or any(weapon.kind == "knife" for weapon in sheet.weapons):
            needs = target_number(book, sheet, strike, attack)
            rolled = strike_dice(book, strength, sheet.unarmed, strike)
            found.append(Figure(strike.capitalize(), f"{needs} or less, for {rolled}"))
    for task, bonus in (("block", defence), ("grapple", attack), ("escape", 0), ("throw", attack)):
        found.append(Figure(task.capitalize(), f"{target_number(book, sheet, task, bonus)} or less"))
    return tuple(found)


def _weapons(fight: Fight, fighter: Fighter) -> Iterator[Figure]:
    """A firearm's figure is for one shot at short range, without taking aim."""
    book, sheet, bonus = fight.book, fighter.sheet, fighter.bonus("attack")
    for arm in fighter.gear.arms:
        weapon, name = arm.weapon, capitalised(arm.name)
        if weapon.kind == "firearm":
            rating = rated(plain_skill(book, sheet, "small_arms"), bonus)
            difficulty, recoil = book.range_bands[0].unaimed or "very-difficult", excess_recoil(fighter, weapon, 1)
            needs = shot_scale(book, difficulty, False, recoil, rating).bands[0].upto
            yield Figure(name, f"{needs} or less within {weapon.range:g} m, for {weapon.dice}D6")
        elif weapon.kind != "knife":
            needs = number_to_roll(book, "strike", weapon_skill(book, sheet, weapon), bonus)
            added = added_strength(fight, fighter, weapon)
            yield Figure(name, f"{needs} or less, for {floored(str(weapon.damage), 0)}{f' + {added}' if added else ''}")


def sheet_check(book: Book, fighter: Fighter, about: str, number: int) -> Check:
    """A task at the difficulty that neither doubles nor halves the rating, on the edition's die."""
    edition, working = book.edition, ""
    if skill := next((skill for skill in SKILL_NAMES if skill == about), None):
        terms = plain_skill(book, fighter.sheet, skill)
        number = total(terms)
        working = " + ".join(f"{term.value} ({term.label})" for term in terms) if len(terms) > 1 else ""
    if edition.naturals and number >= edition.die:
        number, working = edition.die - 1, f"{edition.die} always fails"
    return Check(f"1d{edition.die}", "under", number, working)
