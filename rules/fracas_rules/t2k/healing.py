"""First aid, healing powers and rest."""

from fracas_rules.kit import BodyPart, Dice, Ref, listed
from fracas_rules.t2k.book import Book, Fight, Fighter, spoken
from fracas_rules.t2k.tasks import plain_skill, task_roll
from fracas_rules.t2k.wounds import out_by_wounds, rise_if_able, set_out, worse_by, wound_level

_D6 = Dice(1, 6)


def first_aid(fight: Fight, medic: Fighter, patient: Fighter) -> None:
    whom = "their own wounds" if patient is medic else patient
    skill = plain_skill(fight.book, medic.sheet, "medical")
    if not task_roll(fight, medic, "First aid", skill, "first-aid", None).succeeded:
        fight.headline(f"{medic} tries to tend {whom}, to no effect", "miss")
        return
    fight.lands()
    fight.headline(f"{medic} gives first aid to {patient}")
    for location in worst_first(fight.book, patient)[:1]:
        rolled = fight.roll(medic, "Healing", _D6, "house", Ref("first-aid"))
        if (healed := mend(patient, location, rolled)) < rolled:
            fight.say(f"{patient}’s {spoken(patient, location)} is now unhurt")
        whose = "their own" if patient is medic else f"{patient}’s"
        fight.headline(f"{medic} tends {whose} {spoken(patient, location)}: {healed} damage healed")
    revive(fight, patient)


def heal(fight: Fight, patient: Fighter, points: int) -> None:
    """The points go to the worst wound, and what is left over to the next."""
    healed = {}
    for location in worst_first(fight.book, patient):
        if points:
            healed[location] = mend(patient, location, points)
            points -= healed[location]
    if healed:
        fight.headline(f"{patient} is healed of {_in_words(patient, healed)}")
        if points:
            fight.say(f"{patient} is now unhurt")
    else:
        nothing = "is no better for the healing" if patient.state.wounds else "has no wound to heal"
        fight.headline(f"{patient} {nothing}")
    revive(fight, patient)


def rest(fight: Fight, fighter: Fighter, days: int, in_bed: bool) -> None:
    """A wound heals faster from the day on which it has become slight."""
    book, wounds, healed = fight.book, fighter.state.wounds, {}
    for location, before in list(wounds.items()) if days else ():
        first_day = book.healing[wound_level(book, fighter.sheet, location, before).id]
        for _ in range(days):
            if location in wounds:
                level = wound_level(book, fighter.sheet, location, wounds[location])
                mend(fighter, location, book.healing[level.id].each_day)
        after = wounds.get(location, 0)
        working = f"{spoken(fighter, location).capitalize()}: from {before} damage to {after}"
        fight.note(fighter, "Healing", working, first_day.origin, first_day.ref)
        if after < before:
            healed[location] = before - after
    if healed:
        fight.say(f"{fighter} is healed of {_in_words(fighter, healed)}")
    revive(fight, fighter)


def worst_first(book: Book, fighter: Fighter) -> list[BodyPart]:
    """The wounded locations, by the level of the wound and then by its damage."""
    wounds = fighter.state.wounds
    return sorted(wounds, key=lambda at: (-(wound_level(book, fighter.sheet, at, wounds[at]).low or 0), -wounds[at]))


def mend(fighter: Fighter, location: BodyPart, points: int) -> int:
    """Take up to so much damage off a location. Gives how much that was."""
    wounds = fighter.state.wounds
    points = min(points, wounds[location])
    wounds[location] -= points
    if not wounds[location]:
        del wounds[location]
    return points


def revive(fight: Fight, fighter: Fighter) -> None:
    """The fighter is no further out than their wounds call for."""
    out = out_by_wounds(fight.book, fighter)
    if worse_by(fighter, out) < 0:
        set_out(fight, fighter, out)
        fight.say(f"{fighter} is now only {out.spoken}" if out else f"{fighter} can fight again")
    if fight.at_peace(fighter) and not fighter.held_by:
        rise_if_able(fight.book, fighter)


def _in_words(fighter: Fighter, healed: dict[BodyPart, int]) -> str:
    first, *rest = (f"{points} to the {spoken(fighter, location)}" for location, points in healed.items())
    return listed((first.replace(" to ", " damage to ", 1), *rest))
