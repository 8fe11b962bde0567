"""The rolls that a power can call for: an attack roll, and a saving throw."""

from fracas_rules.adnd.attacks import HIGH_PUNCH, Chain, Strike
from fracas_rules.adnd.book import D20, Fight
from fracas_rules.adnd.reach import distance
from fracas_rules.adnd.sheet import Power, Sheet, names_in
from fracas_rules.adnd.state import Fighter
from fracas_rules.adnd.to_hit import hits, hits_a_spot
from fracas_rules.kit import Scale, at_least, derived


def power_roll(fight: Fight, user: Fighter, target: Fighter | None, power: Power) -> bool:
    missile = power.roll == "missile"
    if target is None:
        return hits_a_spot(fight, user, missile=missile)
    feet = distance(fight, user, target) if missile else None
    return hits(fight, Strike(HIGH_PUNCH, user, target, Chain(user, True), feet=feet), "Attack")


def power_save(fight: Fight, target: Fighter, power: Power) -> bool:
    figure, ref = fight.book.build(target.sheet).saves[power.save or "spell"]
    return fight.check(target, "Save", D20, (figure,), _scale, "base", ref, kind="save")


def immune(sheet: Sheet, power: Power) -> bool:
    names = names_in(sheet.immune)
    return power.name.casefold() in names or (power.effect is not None and power.effect.name.casefold() in names)


@derived
def _scale(modifiers: int) -> Scale[bool]:
    return at_least(-modifiers, "Saves", "Fails")
