"""The numbers on a sheet: those that are worked out, and how one is rolled when it is tapped."""

from collections.abc import Iterator

from fracas_rules.d100 import chances, defences
from fracas_rules.d100.arms import GUNS, Wielded
from fracas_rules.d100.book import Book, Fight
from fracas_rules.d100.chances import Means
from fracas_rules.d100.footwork import pace
from fracas_rules.d100.gear import carried, has_jaws
from fracas_rules.d100.sheet import CHARACTERISTICS
from fracas_rules.d100.state import Fighter, score
from fracas_rules.kit import Check, Figure, total

_BY_NAME = {name: field for field, label in CHARACTERISTICS.items() for name in (field, label)}


def figures(fight: Fight, fighter: Fighter) -> Iterator[Figure]:
    for number, gear in enumerate(carried(fighter), 1):
        yield Figure(f"{number}. {gear.name}", _weapon_line(fighter, gear))
    muscle = score(fighter, "strength") // 5
    if fighter.body == "animal":
        if not has_jaws(fighter):
            yield Figure("Bite in close combat", f"{total(chances.bite(fighter))}%, rating {muscle}")
        yield Figure("Dodge", f"{total(defences.dodge(fighter).chance)}%")
        yield Figure("Retreat", f"{total(defences.retreat(fighter).chance)}%")
    else:
        for label, means in (("Fist", Means(None, "right-fist")), ("Kick", Means(None, "kick"))):
            yield Figure(label, f"{total(chances.strike(fighter, means))}%, rating {muscle}")
        for name, defence in defences.DEFENCES.items():
            if name != "shield" or fighter.sheet.shield:
                yield Figure(name.capitalize(), f"{total(defence(fighter).chance)}%")
        yield Figure("Throw, restrain", f"{total(chances.wrestle(fighter))}%")
    yield Figure("Cells a round", str(pace(fighter)))
    for name in fighter.state.lowered:
        yield Figure(CHARACTERISTICS[name], f"{score(fighter, name)}, down from {getattr(fighter.sheet, name)}")


def _weapon_line(fighter: Fighter, gear: Wielded) -> str:
    rating = gear.weapon.damage + (0 if gear.weapon.kind in GUNS else score(fighter, "strength") // 5)
    facts = [f"{total(chances.strike(fighter, Means(gear)))}%", f"rating {rating}"]
    if (left := fighter.gear.left(gear)) is not None:
        facts.append(f"{left} left")
    if (where := fighter.gear.state(gear)) != "in-hand":
        facts.append("on the ground" if where == "dropped" else where)
    return ", ".join(facts)


def sheet_check(book: Book, fighter: Fighter, about: str, number: int) -> Check:
    """A characteristic is rolled as a save against a power is: at three times what injuries have left of it."""
    if about in _BY_NAME:
        now = score(fighter, _BY_NAME[about])
        return Check("1d100", "under", 3 * now, f"3 × {now}")
    return Check("1d100", "under", number)
