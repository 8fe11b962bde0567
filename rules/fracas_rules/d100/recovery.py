"""Getting better: aid, a power that heals, the end of a round or a combat, and rest."""

from fracas_rules.d100 import telling
from fracas_rules.d100.book import Fight, spot_name
from fracas_rules.d100.conditions import (
    BEATEN,
    BRIEF_SHOCKS,
    DEAD,
    HYSTERICAL,
    STUNNED,
    UNCONSCIOUS,
    get_up,
    take_stock,
)
from fracas_rules.d100.fatigue import refresh
from fracas_rules.d100.state import INJURED, Fighter, Injury
from fracas_rules.kit import counted, listed


def why_not_aid(fight: Fight, medic: Fighter, patient: Fighter) -> str | None:
    mended = (UNCONSCIOUS, HYSTERICAL, BEATEN) if fight.at_peace(patient) else (UNCONSCIOUS, HYSTERICAL)
    needless = DEAD in patient.conditions or patient.conditions.keys().isdisjoint(mended)
    return f"{patient} is neither unconscious nor hysterical" if needless else None


def give_aid(fight: Fight, medic: Fighter, patient: Fighter) -> None:
    """It revives or calms, with no roll. Once the combat is over, it also revives the beaten."""
    calms = HYSTERICAL in patient.conditions and UNCONSCIOUS not in patient.conditions
    verb = "calms" if calms else "revives"
    fight.lands()
    fight.lift(patient, HYSTERICAL if calms else UNCONSCIOUS)
    if fight.at_peace(patient):
        fight.lift(patient, BEATEN)
    take_stock(fight, patient)
    fight.headline(f"{medic} {verb} {patient}" + (", who is still unable to fight" if patient.out else ""))


def heal(fight: Fight, patient: Fighter, points: int) -> None:
    """The points mend the gravest injuries that they can pay for. What is left ends a stun, and eases fatigue."""
    state, was_out, mended = patient.state, patient.out, []
    for injury in sorted(state.injuries, key=lambda each: (not each.vital, -list(INJURED).index(each.severity))):
        row = fight.book.recovery[injury.severity]
        if row.points is not None and row.points <= points:
            points -= row.points
            state.injuries.remove(injury)
            mended.append(injury)
            fight.note(None, _part(injury).capitalize(), counted(row.points, "point"), row.origin, row.ref)
        else:
            short = "Beyond healing" if row.points is None else f"Needs {row.points} points, with {points} to spend"
            fight.note(patient, _part(injury).capitalize(), short, row.origin, row.ref)
    eased = bool(points) and (fight.lift(patient, STUNNED) or bool(state.fatigue) or BEATEN in patient.conditions)
    if points:
        refresh(fight, patient, points)
    take_stock(fight, patient)
    if mended:
        fight.headline(_healed(patient, mended))
    elif eased:
        fight.headline(f"{patient} is refreshed")
    else:
        fight.headline(f"{patient} {'is no better for the healing' if state.injuries else 'has no wound to heal'}")
    if was_out and not patient.out:
        fight.say(f"{patient} can fight again")


def rest(fight: Fight, fighter: Fighter, days: int, in_bed: bool) -> None:
    """An hour ends passing injuries, a faint and hysteria. A wound takes days, in bed or not."""
    state, was_out, mended = fighter.state, fighter.out, []
    for injury in list(state.injuries):
        row = fight.book.recovery[injury.severity]
        if row.days is not None:
            injury.days += days
            so_far = f"{min(injury.days, row.days)} of {counted(row.days, 'day')}"
            fight.note(fighter, _part(injury).capitalize(), so_far, row.origin, row.ref)
            if injury.days >= row.days:
                state.injuries.remove(injury)
                mended.append(injury)
    fight.lift(fighter, *BRIEF_SHOCKS, UNCONSCIOUS, HYSTERICAL, BEATEN)
    get_up(fight, fighter)
    if mended:
        fight.say(_healed(fighter, mended))
    if was_out and not fighter.out:
        fight.say(f"{fighter} can fight again")


def _part(injury: Injury) -> str:
    return spot_name(injury.location, injury.part)


def _healed(fighter: Fighter, injuries: list[Injury]) -> str:
    parts = dict.fromkeys(map(_part, injuries))
    return f"{fighter}’s {listed(parts)} {'heal' if len(parts) > 1 else 'heals'}"


def end_round(fight: Fight) -> None:
    for fighter in fight.combatants:
        state = fighter.state
        state.moved = 0
        for injury in state.injuries and [injury for injury in state.injuries if injury.severity == "injure"]:
            injury.rounds -= not injury.waiting
            injury.waiting = False
            if injury.rounds <= 0:
                was_out = fighter.out
                state.injuries.remove(injury)
                take_stock(fight, fighter)
                telling.recovered(fight, fighter, injury)
                if was_out and not fighter.out:
                    fight.say(f"{fighter} can fight again")


def leave(fight: Fight, fighter: Fighter) -> None:
    """Wounds, lasting shock and broken gear stay. Whoever a passing injury had put out lies there until revived."""
    state = fighter.state
    was_out = fighter.out
    felled_by = next((injury for injury in state.injuries if injury.severity == "injure" and injury.vital), None)
    state.injuries = [injury for injury in state.injuries if injury.severity != "injure"]
    take_stock(fight, fighter)
    if was_out and not fighter.out:
        fight.impose(fighter, UNCONSCIOUS)
    state.felled_by = felled_by or state.felled_by
    get_up(fight, fighter)
    if fighter.gear.spent:
        fighter.gear = fighter.gear.changed(spent=())
    state.fatigue = 0
    state.moved, state.steadied, state.ranging_on, state.ranging_rounds = 0, False, None, 0
