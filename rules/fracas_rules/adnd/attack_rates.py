"""How many attacks a fighter has in a turn."""

from collections.abc import Sequence

from fracas_rules.adnd.book import Fight
from fracas_rules.adnd.conditions import HOLDING_SUBMISSION, IN_SUBMISSION
from fracas_rules.adnd.state import Fighter
from fracas_rules.adnd.weapons import Arm, halves

# A turn's attacks are all of one manner. The turn order records each as "manner:weapon".
MELEE, NATURAL, SHOT = "melee", "natural", "shot"


def in_two_rounds(fight: Fight, fighter: Fighter, manner: str, arm: Arm | None) -> int:
    if fighter.sheet.attacks is not None:
        return halves(fighter.sheet.attacks)
    if manner == NATURAL:
        return 2 * sum(each.ready == "natural" for each in fighter.gear.in_hand)
    if manner == SHOT:
        return halves(arm.weapon.rate or 1) if arm else 2
    plain, specialised = fight.book.build(fighter.sheet).attacks
    return specialised if arm and arm.weapon.specialised else plain


def usual(fighter: Fighter) -> tuple[str, Arm | None]:
    """The manner and the weapon with which the fighter stands ready."""
    in_hand = fighter.gear.in_hand
    for arm in in_hand:
        if arm.ready != "natural":
            return SHOT if arm.weapon.kind == "missile" or arm.weapon.rate else MELEE, arm
    return (NATURAL, in_hand[0]) if in_hand else (MELEE, None)


def attacks(fight: Fight, fighter: Fighter) -> int:
    """In this turn, made or not."""
    if made := _made(fight, fighter):
        manner, _, name = made[-1].partition(":")
        return _allowance(fight, fighter, manner, fighter.gear.find(name) if name else None)
    return max(1, _allowance(fight, fighter, *usual(fighter)))


def times_used(fight: Fight, fighter: Fighter, natural: Arm) -> int:
    return _made(fight, fighter).count(f"{NATURAL}:{natural.name}")


def why_no_more(fight: Fight, fighter: Fighter, manner: str, arm: Arm | None) -> str | None:
    if not fight.book.settings.extra_attacks:
        return None
    made, allowance = _made(fight, fighter), _allowance(fight, fighter, manner, arm)
    if not allowance:
        return "half an attack a round comes in even rounds"
    if not made or fighter.sheet.attacks is not None:
        return None
    if len(made) >= allowance or not made[0].startswith(manner):
        return "the attacks that are left in this turn are with another weapon"
    if manner == NATURAL and arm and times_used(fight, fighter, arm):
        return f"the {arm.spoken} has been used in this turn"
    return None


def count(fight: Fight, fighter: Fighter, manner: str, arm: Arm | None) -> None:
    """An attack is over. The rest are lost with the Action, to a submission hold, or with the last of the weapon."""
    if not fight.book.settings.extra_attacks or (arm and fighter.gear.why_not(arm, 1)):
        return
    if HOLDING_SUBMISSION in fighter.conditions or IN_SUBMISSION in fighter.conditions:
        return
    if all(winner == fighter.id for winner in fight.tracker.extra):
        fight.count_attack(fighter, f"{manner}:{arm.name if arm else ''}", _allowance(fight, fighter, manner, arm))


def _made(fight: Fight, fighter: Fighter) -> Sequence[str]:
    return fight.tracker.attacks if fight.tracker.current == fighter.id else ()


def _allowance(fight: Fight, fighter: Fighter, manner: str, arm: Arm | None) -> int:
    """A half comes in even rounds. The Action, like an attack out of turn, gives a single attack."""
    tracker = fight.tracker
    if not fight.book.settings.extra_attacks or tracker.in_extra or tracker.current != fighter.id:
        return 1
    return (in_two_rounds(fight, fighter, manner, arm) + (tracker.round % 2 == 0)) // 2
