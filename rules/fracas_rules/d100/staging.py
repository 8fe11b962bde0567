"""Sets up what a board and earlier play would have, for odds with no table."""

from msgspec.structs import replace

from fracas_rules.d100.book import Fight
from fracas_rules.d100.close_combat import CLOSE_ACTIONS
from fracas_rules.d100.conditions import GRASP, UNCONSCIOUS, take_stock
from fracas_rules.d100.gear import carried
from fracas_rules.d100.ranged_uses import HURLING, SHOOTING, SPRAYING
from fracas_rules.d100.sheet import Weapon
from fracas_rules.d100.state import Fighter

_USES = dict.fromkeys(("shoot", "steady", "reload"), SHOOTING) | {
    "spray": SPRAYING,
    "hurl": HURLING,
    "pick-up": HURLING,
}


def stage(fight: Fight, attacker: Fighter, defender: Fighter, action: str) -> None:
    """An attacker with no weapon for the action is lent one that adds nothing."""
    use, state = _USES.get(action), attacker.state
    if use and not any(weapon.kind in use.kinds for weapon in attacker.sheet.weapons):
        if attacker.body == "person":
            lent = Weapon(kind=use.preferred[0])
            fight.equip(attacker, replace(attacker.sheet, weapons=(*attacker.sheet.weapons, lent)))
    elif use and not use.ready(attacker):
        stowed = (arm for arm in carried(attacker) if arm.weapon.kind in use.kinds and arm.weapon.stowed)
        attacker.gear = attacker.gear.draw(arm) if (arm := next(stowed, None)) else attacker.gear
    if any(action == close.id for close in CLOSE_ACTIONS):
        attacker.at = defender.at
    if action in ("rend", "release"):
        fight.seize(attacker, defender, GRASP)
    elif action == "stand":
        state.posture = "prone"
    elif action == "pick-up":
        attacker.gear = attacker.gear.changed(dropped=tuple((arm.name, attacker.at) for arm in carried(attacker)))
    elif action == "reload":
        attacker.gear = attacker.gear.changed(spent=tuple((arm.name, 1) for arm in carried(attacker)))
    elif action in ("aid", "first-aid"):
        fight.impose(defender, UNCONSCIOUS)
        take_stock(fight, defender)
