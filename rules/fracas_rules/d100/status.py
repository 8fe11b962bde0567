"""A fighter, as the board and the sheet show one."""

from collections.abc import Iterator

from msgspec.structs import replace

from fracas_rules.d100 import chances, defences, fatigue
from fracas_rules.d100.arms import GUNS, Wielded
from fracas_rules.d100.book import Fight, spot_name
from fracas_rules.d100.chances import Means, total
from fracas_rules.d100.footwork import in_close_combat
from fracas_rules.d100.gear import carried, has_jaws
from fracas_rules.d100.rounds import pace
from fracas_rules.d100.sheet import CHARACTERISTICS
from fracas_rules.d100.state import INJURED, Fighter, Injury, State, score
from fracas_rules.kit import BodyPart, Cell, Condition, Figure, Status, Wound, counted

# Each severity's number on the body outline, and how much of the health bar it takes.
_SEVERITIES = {"injure": (1, 0.15), "wound": (2, 0.45), "maim": (3, 0.55), "destroy": (4, 0.65)}


def status(fight: Fight, fighter: Fighter) -> Status:
    state = fighter.state
    health = max(0.1, 1 - sum(_SEVERITIES[injury.severity][1] for injury in state.injuries))
    detail = _health_detail(fighter)
    if state.fatigue:
        most = fatigue.limit(fight, fighter)
        health = max(0.1, min(health, 1 - state.fatigue / most))
        detail = f"{'No injury' if detail == 'Unhurt' else detail}; fatigue {state.fatigue} of {most}"
    return Status(
        health=0.0 if fighter.out else round(health, 2),
        health_detail=detail,
        out=fighter.out,
        posture=state.posture,
        conditions=tuple(_circumstances(fight, fighter)),
        wounds=tuple(_wounds(state)),
    )


def _health_detail(fighter: Fighter) -> str:
    state = fighter.state
    if state.wounds > 1:
        return f"{state.wounds} wounds"
    if state.wounds:
        return "1 wound" if fighter.out else "1 wound, of the 2 that put a fighter out"
    if state.felled_by:
        return "Put out by an injury, but no wound"
    return "Injured, but no wound" if state.injuries else "Unhurt"


def _circumstances(fight: Fight, fighter: Fighter) -> Iterator[Condition]:
    state = fighter.state
    if in_close_combat(fight, fighter):
        yield Condition("close-combat", "In close combat", "close", "Only a withdrawal or a throw ends it")
    if state.lame:
        yield Condition("crawling", "Crawling", "limb", "Cannot get up, and moves one cell")
    if state.moved:
        yield Condition("moving", "Moving", "move", f"{fight.board.describe(state.moved)} in this round")
    if state.steadied:
        yield Condition("steadied", "Steadied", "aim", "Until the next shot or move")
    if fighter.gear.dropped:
        lying = (f"{name}, {_where(fight, fighter, at)}" for name, at in fighter.gear.dropped)
        yield Condition("disarmed", "Gear on the ground", "pickup", "; ".join(lying))
    if fighter.gear.broken:
        yield Condition("weapon-broken", "Broken gear", "sword", ", ".join(fighter.gear.broken))
    if state.marks:
        yield Condition("marked", "Marked by shock", "fear", "; ".join(state.marks))


def _where(fight: Fight, fighter: Fighter, cell: Cell) -> str:
    steps = fight.board.steps_to(fighter, cell)
    return f"{fight.board.describe(steps)} to the {fight.board.bearing(fighter, cell)}" if steps else "underfoot"


def _wounds(state: State) -> Iterator[Wound]:
    yield from map(_wound, state.injuries)
    if state.felled_by:
        yield replace(_wound(state.felled_by), detail="Out until revived")


def _wound(injury: Injury) -> Wound:
    severity, _ = _SEVERITIES[injury.severity]
    if injury.location == "torso":
        part: BodyPart = "chest" if injury.part in ("shoulder", "chest") else "abdomen"
    else:
        part = injury.location
    lasts = f"Useless for {counted(injury.rounds, 'round')}" if injury.severity == "injure" else "Useless until healed"
    label = f"{spot_name(injury.location, injury.part).capitalize()} {INJURED[injury.severity]}"
    return Wound((part,), label, "Gone" if injury.severity == "destroy" else lasts, severity)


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
