"""What the GM can do to a fighter directly."""

from typing import Annotated, Literal, get_args

from msgspec import Meta

from fracas_rules import kit
from fracas_rules.d100.book import ANIMAL_PARTS, Fight
from fracas_rules.d100.charts import Part
from fracas_rules.d100.close_combat import pin
from fracas_rules.d100.conditions import DEAD, OUT, PUT_OUT, SHAKEN, get_up, take_grasp, take_stock
from fracas_rules.d100.damage import DAMAGE_RULE, batter, be_hit, inflict, protection, roll_spot
from fracas_rules.d100.fatigue import refresh
from fracas_rules.d100.footwork import join
from fracas_rules.d100.gear import drop, ruin
from fracas_rules.d100.options import GearName, Where
from fracas_rules.d100.shock import roll_shock
from fracas_rules.d100.state import LOCATIONS, UNNAMED_MARK, Fighter, Location, location_name
from fracas_rules.d100.telling import HARMS, breakage
from fracas_rules.kit import Form, Name, Posture, Refusal, Switch, between, dice, direct_edit, in_words, titled

_Result = Literal["stun", "injure", "wound", "maim", "destroy"]
_READ_AFTER = Meta(description="Dice or a number, read on the damage chart after size and armour")
_AMOUNT = between(1, 100, "How long an injury lasts, or a maiming’s loss", title="Rounds or points")
_HEALED = {
    "everything": " is fully healed",
    "injuries": "’s injuries are healed",
    "characteristics": "’s characteristics are restored",
    "shock": " recovers from shock",
}
_GEAR_BECOMES = {"ready": "ready for use", "dropped": "on the ground", "broken": "broken", "stowed": "stowed"}


class HarmOptions(Form):
    damage: Annotated[kit.Amount, _READ_AFTER] = "1D20"
    location: Where = None
    armour: Annotated[bool, titled("Armour counts")] = True
    source: Annotated[Name | None, Meta(description="In words: a fall, a grenade")] = None

    def __post_init__(self) -> None:
        dice(str(self.damage))


class DamageOptions(Form):
    result: Annotated[_Result, kit.in_order(_Result, "Result")] = "wound"
    location: Where = None
    part: Annotated[Part | None, Meta(description="If empty, one of the location’s that is not vital")] = None
    amount: Annotated[int, _AMOUNT] = 5


class HealOptions(Form):
    what: Literal["everything", "injuries", "characteristics", "shock"] = "everything"
    location: Annotated[Where, Meta(description="Heal only the injuries here")] = None


class HoldOptions(Form):
    hold: Literal["restrain", "grasp", "throttle", "none"] = "restrain"
    location: Annotated[Where, Meta(description="For a grasp; if empty, each rend rolls it")] = None


class GearOptions(Form):
    weapon: Annotated[GearName, Meta(description="A weapon or the shield; if empty, all of them")] = None
    becomes: Literal["ready", "dropped", "broken", "stowed"] = "ready"


class MarkOptions(Form):
    name: Annotated[Name, Meta(description="Such as white hair, or a fear of blades")] = "White hair"


def _posture(posture: Posture) -> Switch:
    def turn(fight: Fight, fighter: Fighter, on: bool) -> None:
        fighter.state.posture = posture if on else "standing"
        fight.headline(f"{fighter} is now {fighter.state.posture}")

    return Switch(posture, posture.capitalize(), turn, posture, final=True)


def _rule_out(fight: Fight, fighter: Fighter, on: bool) -> None:
    if on:
        fight.impose(fighter, OUT)
    else:
        fight.lift(fighter, *PUT_OUT)
        fighter.state.fatigue = 0
        fighter.state.rallied |= bool(fighter.state.injuries)


condition = kit.condition_edit(
    *SHAKEN,
    Switch("out", "Out", _rule_out, "out of the fight"),
    DEAD,
    *map(_posture, sorted(get_args(Posture))),
    summary="Set or clear a condition or a posture. Clearing “Out” overrules whatever caused it.",
    default="stunned",
    on=titled("In effect", "Switch off to clear it"),
    rounds=Meta(description="For a condition that takes turns away"),
    afterwards=take_stock,
)


def _locations(fight: Fight, victim: Fighter) -> dict[str, dict[str, str]]:
    return {"location": {at: location_name(victim, at).capitalize() for at in LOCATIONS if not victim.prop}}


def _spots(fight: Fight, victim: Fighter) -> dict[str, dict[str, str]]:
    words = ANIMAL_PARTS if victim.body == "animal" else {}
    parts = {part: in_words(words.get(part, part)) for part in get_args(Part) if not victim.prop}
    return _locations(fight, victim) | {"part": parts}


@direct_edit("harm", choices=_locations, on_objects=True)
def harm(fight: Fight, victim: Fighter, options: HarmOptions) -> None:
    """Harm from outside the rules, through location, size, armour and shock."""
    spot = None if victim.prop else roll_spot(fight, victim, victim, options.location)
    location: Location = spot.location if spot else "torso"
    mods = protection(fight, victim, location, options.armour)
    result = fight.roll(victim, "Damage", dice(str(options.damage)), "house", DAMAGE_RULE, mods)
    be_hit(fight, victim, location, spot.part if spot else None, kit.row_for(fight.book.damage, result), options.source)


@direct_edit("limb", choices=_spots, on_objects=True)
def damage(fight: Fight, victim: Fighter, options: DamageOptions) -> None:
    """One result of the damage chart, with no dice and no shock roll."""
    if victim.prop:
        broke = batter(fight, victim, options.result)
        fight.headline(f"{victim} is hit: {breakage(options.result, broke)}", "out" if broke else "hit")
        return
    body = fight.book.anatomies[victim.body]
    anywhere: tuple[Location, ...] = ("torso", "head", "right-arm", "right-leg")
    locations = (options.location,) if options.location else anywhere
    spots = [body.spot(at, part) for at in locations for part in body.rows[at].parts if options.part in (None, part)]
    if not spots:
        where = location_name(victim, options.location) if options.location else "body"
        raise Refusal("invalid", f"The {where} has no {in_words(options.part or 'part').lower()}.")
    spot = min(spots, key=lambda spot: spot.vital)
    inflict(fight, victim, spot, options.result, options.amount)
    fight.headline(f"{victim} is hit in the {spot}: {HARMS[options.result]}", "out" if victim.out else "hit")


@direct_edit("heal", on_objects=True)
def heal(fight: Fight, fighter: Fighter, options: HealOptions) -> None:
    """Undo all harm, one kind of it, or the injuries in one location."""
    state, what = fighter.state, options.what
    if fighter.prop:
        # It may have been hurt as a person, before its sheet made it an object.
        fight.lift(fighter, *SHAKEN, *PUT_OUT)
        state.injuries, state.posture = [], "standing"
        kit.repair_object(fight, fighter)
        return
    if options.location:
        state.injuries = [injury for injury in state.injuries if injury.location != options.location]
        if state.felled_by and state.felled_by.location == options.location:
            state.felled_by = None
        fight.headline(f"{fighter}’s {location_name(fighter, options.location)} is healed")
    else:
        if what in ("everything", "injuries"):
            state.injuries, state.rallied, state.felled_by = [], False, None
            refresh(fight, fighter, state.fatigue)
        if what in ("everything", "characteristics"):
            state.lowered = {}
        if what in ("everything", "shock"):
            fight.lift(fighter, *SHAKEN, *(PUT_OUT if what == "everything" else ()))
            state.marks = []
        fight.headline(f"{fighter}{_HEALED[what]}")
    take_stock(fight, fighter)
    if fight.at_peace(fighter):
        get_up(fight, fighter)


@direct_edit("hold", other="Held by")
def hold(fight: Fight, held: Fighter, holder: Fighter, options: HoldOptions) -> None:
    """Set or end a hold on this fighter. The holder comes into the same cell."""
    if options.hold == "none":
        fight.headline(f"{holder} {'no longer holds' if fight.let_go(holder, held) else 'has no hold on'} {held}")
        return
    if fight.gone(holder) or fight.gone(held) or holder.state.armless:
        raise Refusal("illegal", "A hold needs a working arm, and two fighters who are not out and have not yielded.")
    if options.hold == "restrain":
        pin(fight, holder, held)
    else:
        join(fight, holder, held)
        where = ("head", "neck") if options.hold == "throttle" else (options.location, None)
        take_grasp(fight, holder, held, *where)
    fight.headline(f"{holder} {options.hold}s {held}")


def _carried(fight: Fight, fighter: Fighter) -> dict[str, dict[str, str]]:
    return kit.weapon_choices(fighter.gear.arms)


@direct_edit("sword", choices=_carried, suits=lambda fight, fighter: fighter.gear.arms)
def gear(fight: Fight, fighter: Fighter, options: GearOptions) -> None:
    """Drop, break or stow a weapon or shield, or put it back in hand, whole and loaded."""
    becomes, arms = options.becomes, fighter.gear.arms
    if options.weapon is not None:
        arm = fighter.gear.find(options.weapon)
        if arm is None:
            raise Refusal("invalid", f"{fighter} has no weapon “{options.weapon}”.")
        if becomes != "ready" and arm.ready == "natural":
            raise Refusal("illegal", f"A natural weapon is a part of {fighter}, and cannot be {becomes}.")
        if becomes == "stowed" and arm.ready == "always":
            raise Refusal("illegal", f"The {arm.spoken} is for throwing, and is always to hand.")
        arms = (arm,)
    fight.headline(f"{fighter}’s {'gear' if options.weapon is None else arms[0].name} is now {_GEAR_BECOMES[becomes]}")
    for arm in (arm for arm in arms if arm.ready != "natural"):
        if becomes == "broken":
            ruin(fight, fighter, arm)
        elif becomes == "dropped":
            fighter.gear = fighter.gear if fighter.gear.lies_at(arm) else fighter.gear.recover(arm)
            drop(fight, fighter, arm)
        elif becomes == "stowed":
            fighter.gear = fighter.gear.recover(arm).stow(arm)
        else:
            whole = fighter.gear.recover(arm).reload(arm)
            fighter.gear = whole.changed(hand=None) if options.weapon is None else whole.draw(arm)


@direct_edit("fear")
def shock(fight: Fight, fighter: Fighter) -> None:
    """Roll on the shock chart."""
    fight.headline(f"{fighter} suffers a shock")
    if not (fighter.body == "animal" and fight.gone(fighter)):
        roll_shock(fight, fighter.id, None)


@direct_edit("fear", label="Name a mark")
def mark(fight: Fight, fighter: Fighter, options: MarkOptions) -> None:
    """Name the lasting mark that a shock left, or add one."""
    marks = fighter.state.marks
    if UNNAMED_MARK in marks:
        marks.remove(UNNAMED_MARK)
    marks.append(options.name)
    fight.headline(f"{fighter} bears a lasting mark: {options.name}")


EDITS = (harm, damage, heal, condition, hold, gear, shock, mark)
