"""A fighter as the board shows them."""

from collections.abc import Iterator

from msgspec.structs import replace

from fracas_rules.d100.book import Fight, spot_name
from fracas_rules.d100.fatigue import fatigue_limit
from fracas_rules.d100.footwork import in_close_combat
from fracas_rules.d100.state import INJURED, Fighter, Injury, State
from fracas_rules.kit import BodyPart, Cell, Condition, Status, Wound, counted

# Each severity's number on the body outline, and how much of the health bar it takes.
_SEVERITIES = {"injure": (1, 0.15), "wound": (2, 0.45), "maim": (3, 0.55), "destroy": (4, 0.65)}


def status(fight: Fight, fighter: Fighter) -> Status:
    state = fighter.state
    health = max(0.1, 1 - sum(_SEVERITIES[injury.severity][1] for injury in state.injuries))
    detail = _health_detail(fighter)
    if state.fatigue:
        most = fatigue_limit(fight, fighter)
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
    on_torso: BodyPart = "chest" if injury.part in ("shoulder", "chest") else "abdomen"
    part = on_torso if injury.location == "torso" else injury.location
    lasts = f"Useless for {counted(injury.rounds, 'round')}" if injury.severity == "injure" else "Useless until healed"
    label = f"{spot_name(injury.location, injury.part).capitalize()} {INJURED[injury.severity]}"
    return Wound((part,), label, "Gone" if injury.severity == "destroy" else lasts, severity)
