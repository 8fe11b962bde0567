"""The four ways to meet a blow. Each costs nothing, and is chosen before either side rolls."""

from msgspec import Struct

from fracas_rules.d100 import chances
from fracas_rules.d100.book import Fight
from fracas_rules.d100.conditions import RESTRAINED
from fracas_rules.d100.gear import Held, ready_shield
from fracas_rules.d100.sheet import Shield
from fracas_rules.d100.state import Fighter
from fracas_rules.kit import Choice, Mod, total

PARRY = Choice("parry", "Parry", icon="sword")
DODGE = Choice("dodge", "Dodge", icon="dodge")
RETREAT = Choice("retreat", "Retreat", "Goes back a step, if there is room", "retreat")
BLOCK = Choice("shield", "Shield", icon="shield")


class Guard(Struct, frozen=True):
    label: str
    chance: list[Mod]
    clashes: bool = False
    """It meets the attack, so that either side's weapon can break."""
    held: Held | None = None


def parry(defender: Fighter) -> Guard:
    """Half the defender's own chance to strike, with the weapon in hand or with none."""
    means = chances.means_of(defender)
    to_strike = chances.strike(defender, means)
    whole = total(to_strike)
    halved = Mod("Halved for a parry", whole // 2 - whole, "printed")
    return Guard("Parry", [*to_strike, halved], clashes=True, held=means.held)


def dodge(defender: Fighter) -> Guard:
    """Perception, Agility, and the better of brawling and martial arts."""
    return Guard("Dodge", [*chances.scores(defender, "perception", "agility"), chances.fighting(defender)])


def retreat(defender: Fighter) -> Guard:
    """Perception, Agility, and half of martial arts."""
    half = Mod("Half of martial arts", defender.sheet.martial_arts // 2, "printed")
    return Guard("Retreat", [*chances.scores(defender, "perception", "agility"), half])


def shield(defender: Fighter) -> Guard:
    """The shield's defence and the skill with it. It works as a parry."""
    held = defender.sheet.shield or Shield()
    chance = [Mod("Shield’s defence", held.defence, "printed"), Mod("Skill", held.skill, "printed")]
    return Guard("Shield", chance, clashes=True, held=ready_shield(defender))


DEFENCES = {"parry": parry, "dodge": dodge, "retreat": retreat, "shield": shield}


def helpless(fight: Fight, fighter: Fighter) -> bool:
    return bool(fighter.prop or (fighter.conditions and (fighter.out or fight.forbidden(fighter, "defence"))))


def can_step_aside(fight: Fight, fighter: Fighter) -> bool:
    return RESTRAINED not in fighter.conditions and not helpless(fight, fighter)


def choose_guard(fight: Fight, defender: Fighter, tries: str) -> Guard | None:
    """A parry needs a person's arm, and someone who is restrained can only dodge."""
    if helpless(fight, defender):
        return None
    if RESTRAINED in defender.conditions:
        choices = [DODGE]
    else:
        choices = [DODGE, RETREAT] if defender.body == "animal" or defender.state.armless else [PARRY, DODGE, RETREAT]
        if ready_shield(defender):
            choices.append(BLOCK)
    fight.headline(tries, "pending")
    chosen = fight.defend(defender, f"{tries}. How does {defender} defend?", choices)
    return DEFENCES[chosen](defender) if chosen else None
