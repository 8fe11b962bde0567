"""First aid, and the passing of hours and days."""

from typing import Annotated

from msgspec import Meta, Struct

from fracas_rules.engine.action import AnyAction, AnyEdit, action, direct_edit
from fracas_rules.engine.bodies import TENDED
from fracas_rules.engine.fight import AnyFight
from fracas_rules.engine.fighter import AnyFighter
from fracas_rules.engine.forms import counted, listed
from fracas_rules.engine.full_ruleset import AnyFullRuleSet
from fracas_rules.engine.gear_actions import tidy_up
from fracas_rules.engine.using_powers import USES
from fracas_schema.values import Refusal

_HOURS = "hours"


class TimeOptions(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    days: Annotated[int, Meta(ge=0, le=365)] = 0
    hours: Annotated[int, Meta(ge=0, le=240, description="They add up to days, from one rest to the next")] = 0
    in_bed: Annotated[bool, Meta(description="Complete rest, which heals faster under some rules")] = False
    resupply: Annotated[bool, Meta(description="Ammunition and the uses of powers come back")] = True

    def __post_init__(self) -> None:
        if not (self.days or self.hours):
            raise ValueError("give some “days” or “hours”")


def first_aid_action(ruleset: AnyFullRuleSet) -> AnyAction:
    def needless(fight: AnyFight, medic: AnyFighter, patient: AnyFighter) -> str | None:
        if patient.prop:
            return f"{patient} is an object"
        if ruleset.death in patient.conditions:
            return f"{patient} is dead"
        if TENDED in patient.conditions:
            return f"{patient} has had first aid since this fight began"
        return ruleset.why_not_first_aid(fight, medic, patient)

    @action("aid", "prepare", aim="ally", applies=needless, reach=ruleset.out_of_reach, at_peace=True, last_resort=bool)
    def first_aid(fight: AnyFight, medic: AnyFighter, patient: AnyFighter) -> None:
        """Tend someone’s wounds, once for each patient and fight."""
        fight.impose(patient, TENDED)
        ruleset.first_aid(fight, medic, patient)

    return first_aid


def time_edit(ruleset: AnyFullRuleSet) -> AnyEdit:
    @direct_edit("rest", suits=lambda fight, fighter: fight.at_peace(fighter))
    def pass_time(fight: AnyFight, fighter: AnyFighter, options: TimeOptions) -> None:
        """Let hours or days go by: wounds heal, and timed effects end."""
        if not fight.at_peace(fighter):
            raise Refusal("illegal", f"{fighter} is in a combat. End that before time passes.")
        if fighter.prop or ruleset.death in fighter.conditions:
            return
        time = listed(counted(n, unit) for n, unit in ((options.days, "day"), (options.hours, "hour")) if n)
        fight.headline(f"{fighter} rests{' in bed' if options.in_bed else ''} for {time}")
        for condition in fighter.conditions:
            if condition.typed and condition.ends == "round":
                fight.wear_off(fighter, condition)
        fight.lift(fighter, TENDED)
        tidy_up(fight, fighter)
        days, hours = divmod(fighter.tallies.get(_HOURS, 0) + options.hours, 24)
        spent = () if options.resupply else fighter.gear.spent
        used = {} if options.resupply else {key: n for key, n in fighter.tallies.items() if key.startswith(USES)}
        fighter.gear = fighter.gear.changed(spent=spent, taken=())
        fighter.tallies = used | ({_HOURS: hours} if hours else {})
        if spent or used:
            fight.say(f"{fighter} is not resupplied")
        ruleset.rest(fight, fighter, options.days + days, options.in_bed)

    return pass_time
