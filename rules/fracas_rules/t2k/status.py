"""A fighter as the board and the sheet show them."""

from collections.abc import Iterator

from fracas_rules.kit import Figure, Status, Wound, capitalised, derived, floored, in_words
from fracas_rules.t2k import wounds
from fracas_rules.t2k.book import Book, Fight, Fighter
from fracas_rules.t2k.damage import base_damage, most_soaked, strike_dice, worn
from fracas_rules.t2k.melee import added_strength
from fracas_rules.t2k.sheet import Sheet
from fracas_rules.t2k.shooting import excess_recoil, shot_scale
from fracas_rules.t2k.state import LOCATIONS, spoken
from fracas_rules.t2k.tasks import number_to_roll, plain_skill, rated, target_number, weapon_skill

_SEVERITY = {"scratch": 1, "slight": 2, "serious": 3, "critical": 4}
_LEAST_HEALTH_STILL_FIGHTING = 0.05


def status(fight: Fight, fighter: Fighter) -> Status:
    book, state = fight.book, fighter.state
    total, most = sum(state.wounds.values()), wounds.most_damage_borne(book, fighter)
    return Status(
        health=0.0 if fighter.out else max(_LEAST_HEALTH_STILL_FIGHTING, 1 - _nearness_to_out(book, fighter)),
        health_detail=f"{total} damage" if most is None else f"{total} damage; beaten above {most}",
        out=fighter.out,
        posture="prone" if state.prone else "standing",
        wounds=tuple(_wounds(book, fighter)),
    )


def figures(fight: Fight, fighter: Fighter) -> tuple[Figure, ...]:
    book = fight.book
    initiative = max(1, wounds.initiative(book, fighter) + fighter.bonus("initiative"))
    strength, attack, defence = wounds.strength(book, fighter), fighter.bonus("attack"), fighter.bonus("defence")
    return (
        Figure("Initiative", str(initiative)),
        *_figures(book, fighter.sheet, strength, attack, defence),
        *_weapons(fight, fighter),
    )


def _nearness_to_out(book: Book, fighter: Fighter) -> float:
    """From 0 to 1, by whichever of being beaten and a disabling wound is closest."""
    damage, most = fighter.state.wounds, wounds.most_damage_borne(book, fighter)
    shares = [0.0 if most is None else sum(damage.values()) / (most + 1)]
    for location, points in damage.items():
        for level in book.wound_levels:
            if level.on_the_head if location == "head" else level.elsewhere:
                borne = wounds.capacity(book, fighter.sheet, location) * ((level.low or 1) - 1) // 100
                shares.append(points / (borne + 1))
    return max(shares)


def _wounds(book: Book, fighter: Fighter) -> Iterator[Wound]:
    for location in LOCATIONS:
        if damage := fighter.state.wounds.get(location):
            level = wounds.wound_level(book, fighter.sheet, location, damage)
            kind = "Scratch" if level.id == "scratch" else f"{level.id.capitalize()} wound"
            useless = "; useless" if level.disables_limb and location.endswith(("arm", "leg")) else ""
            detail = f"{damage} damage, of capacity {wounds.capacity(book, fighter.sheet, location)}{useless}"
            yield Wound((location,), f"{kind}: {spoken(fighter, location)}", detail, _SEVERITY[level.id])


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


@derived
def _figures(book: Book, sheet: Sheet, strength: int, attack: int, defence: int) -> tuple[Figure, ...]:
    """`attack` and `defence` are what conditions add."""
    armour = [Figure(in_words(each.id), f"Soaks {most_soaked(each, sheet)}") for each in worn(book, sheet)]
    if sheet.body == "animal":
        return Figure("Escape", f"{target_number(book, sheet, 'escape', 0)} or less"), *armour
    figures = [Figure("Base damage", str(base_damage(book, strength, sheet.unarmed)[0]))]
    for strike in book.strikes:
        if strike != "knife" or sheet.weapon or any(weapon.kind == "knife" for weapon in sheet.weapons):
            needs = target_number(book, sheet, strike, attack)
            rolled = strike_dice(book, strength, sheet.unarmed, strike)
            figures.append(Figure(strike.capitalize(), f"{needs} or less, for {rolled}"))
    for task, bonus in (("block", defence), ("grapple", attack), ("escape", 0), ("throw", attack)):
        figures.append(Figure(task.capitalize(), f"{target_number(book, sheet, task, bonus)} or less"))
    return *figures, *armour
