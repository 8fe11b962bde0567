"""How blows and injuries are told on a card."""

from collections.abc import Collection

from fracas_rules.d100.book import Fight, Spot, Verdict, spelt, spot_name
from fracas_rules.d100.charts import Grade
from fracas_rules.d100.conditions import DEAD
from fracas_rules.d100.sheet import CHARACTERISTICS, Characteristic
from fracas_rules.d100.state import INJURED, Fighter, Injury, location_name
from fracas_rules.kit import Ref, counted, narration

HARMS = {
    "none": "no harm done",
    "stun": "enough to stun",
    "injure": "a passing injury",
    "wound": "a lasting wound",
    "maim": "a maiming wound",
    "destroy": "a devastating wound",
}
_BREAKAGES = {
    "none": "no harm done",
    "stun": "it is scratched",
    "injure": "it is dented",
    "wound": "it is damaged",
    "maim": "it is badly damaged",
    "destroy": "it is very badly damaged",
}
_HITS = {"glance": "only a glancing blow", "x2": "a ×2 hit", "x4": "a ×4 hit"}
_GUARDS = {
    "Parry": ("parries", "parried", "the parry"),
    "Dodge": ("dodges", "dodged", "the dodge"),
    "Retreat": ("retreats", "avoided", "the retreat"),
    "Shield": ("blocks with the shield", "blocked", "the block"),
    "Resist": ("resists", "resisted", "in resisting"),
}
"""What the defender does, what that does to an attack, and what follows "fumbles"."""


def miss(fight: Fight, tries: str, grade: Grade) -> None:
    fight.headline(f"{tries} and {'fumbles' if grade == 'fumble' else 'misses'}", "miss")


def stopped(fight: Fight, tries: str, defender: Fighter, guard: str) -> None:
    fight.headline(f"{tries}, but {defender} {_GUARDS[guard][0]}", "stopped")


def if_fumbled(grade: Grade, guard: str | None = None) -> str:
    """The cause of a drop, which under a house rule may come with no fumble."""
    return f"fumbles {_GUARDS[guard][2] if guard else 'the attempt'}" if grade == "fumble" else ""


@narration
def clash(fight: Fight, verdict: Verdict, guard: str, attackers: object, defenders: object) -> None:
    """The last two are the gear that could break."""
    idle = [word for word, gear in (("attacker-breaks", attackers), ("defender-breaks", defenders)) if gear is None]
    opposed(fight, verdict, guard, idle, "a break, with nothing to break")


@narration
def opposed(fight: Fight, verdict: Verdict, guard: str, idle: Collection[str], otherwise: str) -> None:
    """The chart is worded for two blades. Its `idle` words are not told, and `otherwise` is if that leaves none."""
    told = ", ".join(_GUARDS[guard][1] if w == "parry" else spelt(w) for w in verdict.words if w not in idle)
    told = told or (otherwise if verdict.words else "nothing")
    fight.note(None, "Opposed roll", f"{verdict.heading}: {told}", verdict.origin, verdict.ref)


def breakage(result: str, broke: bool) -> str:
    """What a result of the damage chart has done to an object."""
    return "it is smashed" if broke else _BREAKAGES[result]


def in_brief(target: Fighter, row: str) -> str:
    """For the board: "Lasting wound", "Dented"."""
    told = _BREAKAGES[row] if target.prop else "a stunning blow" if row == "stun" else HARMS[row]
    return told.removeprefix("it is ").removeprefix("a ").removesuffix(" done").capitalize()


def outcome(grade: Grade, result: str, harm: str = "") -> str:
    """A harm that goes against what the hit promised is joined to it by "but"."""
    as_promised = (grade == "glance") == (result == "none")
    harm = harm or HARMS[result]
    return f"{_HITS[grade]}, {'and' if as_promised else 'but'} {harm}" if grade in _HITS else harm


def maimed_score(fight: Fight, target: Fighter, spot: Spot) -> Characteristic:
    """What a maiming lowers. An animal's foreleg counts as a leg."""
    foreleg = target.body == "animal" and spot.location.endswith("arm")
    return fight.book.locations[spot.location.replace("arm", "leg") if foreleg else spot.location].maims


@narration
def injured(fight: Fight, target: Fighter, spot: Spot, injury: Injury, amount: int) -> None:
    # Nobody would call a chest or a skull useless.
    is_used = spot.location not in ("head", "torso") or spot.part in ("eye", "ear", "jaw", "shoulder")
    worst = target.state.worst_on(spot.location, spot.part) or injury
    if worst.severity != injury.severity:
        fate = f"was already {INJURED[worst.severity]}"
    elif injury.severity == "destroy":
        fate = "is destroyed"
    elif injury.severity == "injure":
        lasts = counted(worst.rounds, "round")
        fate = f"is useless for {lasts}" if is_used else f"will take {lasts} to recover"
    else:
        fate = "is useless until healed" if is_used else "will need healing"
    fight.say(f"{target}’s {spot} {fate}")
    if injury.severity == "maim":
        lowered = maimed_score(fight, target, spot)
        name = CHARACTERISTICS[lowered]
        fight.say(f"{target}’s {name.lower() if lowered.endswith('hand') else name} score drops by {amount}")


@narration
def put_out(fight: Fight, target: Fighter, spot: Spot) -> None:
    cause = "A vital part" if spot.vital else "A second wound" if target.state.wounds >= 2 else "Earlier injuries"
    fight.note(None, "Out of the fight", cause, "house", Ref("useless-parts"))
    fight.say(f"{target} is killed" if DEAD in target.conditions else f"{target} is out of the fight")


@narration
def recovered(fight: Fight, fighter: Fighter, passed: Injury) -> None:
    """While another passing injury is on the same part, there is nothing to tell."""
    part = f"{fighter}’s {spot_name(passed.location, passed.part)}"
    left = fighter.state.worst_on(passed.location, passed.part)
    if left is None:
        limb = location_name(fighter, passed.location).partition(" ")[2]
        rest = f", but the {limb} is still useless" if limb and fighter.state.useless(passed.location) else ""
        fight.say(f"{part} has recovered{rest}")
    elif left.severity in ("wound", "maim"):
        fight.say(f"{part} is over its passing injury, but is still {INJURED[left.severity]}")
