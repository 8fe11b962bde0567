"""Getting hit points back: by a power, by first aid, and with days of rest."""

from fracas_rules.adnd.book import Fight
from fracas_rules.adnd.conditions import KNOCKED_OUT, STUNNED
from fracas_rules.adnd.damage import count_hit_points, mend
from fracas_rules.adnd.state import Fighter
from fracas_rules.kit import counted, floored


def heal(fight: Fight, patient: Fighter, points: int) -> None:
    if mended := _mend(fight, patient, points):
        fight.headline(f"{patient} is healed of {mended} damage")
    else:
        fight.headline(f"{patient} {'regains no hit points' if patient.state.damage else 'has no wound to heal'}")
    _come_round(fight, patient)


def first_aid(fight: Fight, medic: Fighter, patient: Fighter) -> None:
    row = fight.book.recovery["first-aid"]
    fight.lands()
    rolled = fight.amount(medic, "First aid", floored(row.dice, 0), row.origin, row.ref)
    mended = _mend(fight, patient, rolled)
    whose = "their own" if patient is medic else f"{patient}’s"
    fight.headline(f"{medic} binds {whose} wounds: {counted(mended, 'hit point') if mended else 'no hit points'} back")
    _come_round(fight, patient)


def rest(fight: Fight, fighter: Fighter, days: int, in_bed: bool) -> None:
    """Any rest ends a knock-out. Only whole days heal."""
    state = fighter.state
    if fighter.sheet.regeneration:
        _regain(fight, fighter, state.damage, "regenerates")
    if days and state.temporary:
        fight.say(f"{fighter} shakes off {mend(state, state.temporary)} temporary damage")
    if days and state.damage:
        row = fight.book.recovery["in-bed" if in_bed else "day"]
        points = row.rolled.bonus * days
        fight.note(fighter, "Rest", f"{counted(days, 'day')} at {row.rolled} a day: {points}", row.origin, row.ref)
        _regain(fight, fighter, points, "regains")
    fight.lift(fighter, KNOCKED_OUT, STUNNED)
    _come_round(fight, fighter)


def regenerate(fight: Fight) -> None:
    """As a round ends, a troll's wounds close, even while it lies unconscious."""
    for fighter_id in fight.tracker.places:
        fighter = fight.fighters[fighter_id]
        if fighter.sheet.regeneration and fighter.state.damage and not fight.past_harm(fighter):
            _regain(fight, fighter, fighter.sheet.regeneration, "regenerates")
            count_hit_points(fight, fighter)


def _regain(fight: Fight, fighter: Fighter, points: int, verb: str) -> None:
    if mended := mend(fighter.state, points):
        whole = ", and is now unhurt" if mended < points else ""
        fight.say(f"{fighter} {verb} {counted(mended, 'hit point')}{whole}")


def _mend(fight: Fight, patient: Fighter, points: int) -> int:
    """The card says why, if that is less than was rolled."""
    mended = mend(patient.state, points)
    if 0 < mended < points:
        fight.say(f"{patient} is now unhurt")
    return mended


def _come_round(fight: Fight, fighter: Fighter) -> None:
    count_hit_points(fight, fighter)
    if fight.at_peace(fighter):
        fighter.state.prone = bool(fighter.out)
