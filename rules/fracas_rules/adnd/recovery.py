"""Getting hit points back: by a power, by first aid, and with days of rest."""

from fracas_rules.adnd.book import Fight
from fracas_rules.adnd.charts import RECOVERY
from fracas_rules.adnd.conditions import KNOCKED_OUT, STUNNED
from fracas_rules.adnd.damage import count_hit_points, mend
from fracas_rules.adnd.state import Fighter
from fracas_rules.kit import counted, dice


def heal(fight: Fight, patient: Fighter, points: int) -> None:
    mended = mend(patient.state, points)
    fight.headline(f"{patient} is healed of {mended} damage" if mended else f"{patient} regains no hit points")
    _come_round(fight, patient)


def first_aid(fight: Fight, medic: Fighter, patient: Fighter) -> None:
    row = fight.book.recovery["first-aid"]
    fight.lands()
    mended = mend(patient.state, fight.amount(medic, "First aid", dice(row.dice, 0), row.origin, RECOVERY.ref(row)))
    whose = "their own" if patient is medic else f"{patient}’s"
    fight.headline(f"{medic} binds {whose} wounds: {counted(mended, 'hit point') if mended else 'no hit points'} back")
    _come_round(fight, patient)


def rest(fight: Fight, fighter: Fighter, days: int, in_bed: bool) -> None:
    """Any rest ends a knock-out. Only whole days heal."""
    state = fighter.state
    if days and state.temporary:
        fight.say(f"{fighter} shakes off {mend(state, state.temporary)} temporary damage")
    if days and state.damage:
        row = fight.book.recovery["in-bed" if in_bed else "day"]
        daily, ref = dice(row.dice), RECOVERY.ref(row)
        points = daily.bonus * days
        fight.note(fighter, "Rest", f"{counted(days, 'day')} at {daily} a day: {points}", row.origin, ref)
        if mended := mend(state, points):
            fight.say(f"{fighter} regains {counted(mended, 'hit point')}")
    fight.lift(fighter, KNOCKED_OUT, STUNNED)
    _come_round(fight, fighter)


def _come_round(fight: Fight, fighter: Fighter) -> None:
    count_hit_points(fight, fighter)
    if fight.at_peace(fighter):
        fighter.state.prone = bool(fighter.out)
