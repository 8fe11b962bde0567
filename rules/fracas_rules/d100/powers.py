"""The two rolls of a power: its user's, and each target's save."""

from fracas_rules.d100 import chances, defences, modifiers
from fracas_rules.d100.book import PERCENTILE, Fight
from fracas_rules.d100.sheet import CHARACTERISTICS, Power
from fracas_rules.d100.state import Fighter, score
from fracas_rules.kit import Mod, Ref

_RULE = Ref("power-rolls")


def power_roll(fight: Fight, user: Fighter, target: Fighter | None, power: Power) -> bool:
    """Nothing is dropped on a fumble, and nothing is multiplied."""
    chance = chances.power(user, power)
    cell = fight.board.nearest_cell(target, user.at) if target else fight.destination or user.at
    if target and power.roll == "strike" and power.range is None:
        chance += modifiers.for_a_blow(fight, user, target, None)
    else:
        chance += modifiers.for_the_shooter(fight, user)
        if power.roll == "hurl":
            chance.append(modifiers.for_a_throw_to(fight, user, cell))
        if target:
            chance += modifiers.for_the_target(fight, user, target, dodging=False)
        else:
            chance += modifiers.for_a_place(fight, user, cell)
        user.state.steadied = False
    label = "Hurl" if power.roll == "hurl" else "Strike"
    return fight.check(user, label, PERCENTILE, chance, fight.book.succeeds, "house", _RULE, kind="attack")


def power_save(fight: Fight, target: Fighter, power: Power) -> bool:
    """A dodge, or three times a characteristic. Whoever could not dodge a shot cannot dodge this."""
    if power.save and power.save != "dodge":
        chance = [Mod(f"Three times {CHARACTERISTICS[power.save]}", 3 * score(target, power.save), "house")]
    elif defences.can_step_aside(fight, target):
        chance = defences.dodge(target).chance
    else:
        fight.note(None, "Save", f"{target} cannot dodge", "house", _RULE)
        return False
    return fight.check(target, "Save", PERCENTILE, chance, fight.book.succeeds, "house", _RULE, kind="save")
