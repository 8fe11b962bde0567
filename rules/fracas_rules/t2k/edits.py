"""What the GM can do to a fighter directly."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from fracas_rules import kit
from fracas_rules.kit import BodyPart, ConditionRule, DiceText, Name, Ref, Refusal, Switch, dice, direct_edit, labelled
from fracas_rules.t2k.book import Fight, Fighter
from fracas_rules.t2k.charts import damage_dice
from fracas_rules.t2k.conditions import ACTION_SPENT, BEATEN, CONTROLLED, OUT, STUNNED, SURPRISED, hits_needed
from fracas_rules.t2k.damage import land_blow
from fracas_rules.t2k.holds import controls, get_up, tighten
from fracas_rules.t2k.position import out_of_reach, roll_anywhere
from fracas_rules.t2k.state import LOCATION_NAMES, SPOKEN
from fracas_rules.t2k.wounds import out_by_wounds, rise_if_able, set_out, worse_by, wound

_Points = Annotated[int, Meta(ge=1, le=999)]
_HOLDS = {"controlled": "Controlled", "held": "Held, short of control", "none": "Not held"}


class HarmOptions(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    damage: Annotated[DiceText | Annotated[int, Meta(ge=0, le=999)], Meta(title="Damage")] = "1D6"
    location: Annotated[BodyPart | None, labelled("Location", LOCATION_NAMES, "Rolled on 1D10, if left empty")] = None
    armour: Annotated[bool, Meta(title="Armour counts")] = True
    source: Annotated[Name | None, Meta(title="Source", description="Such as “a bullet” or “a fall”")] = None

    def __post_init__(self) -> None:
        dice(str(self.damage))


class DamageOptions(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    amount: _Points = 1
    location: Annotated[BodyPart, labelled("Location", LOCATION_NAMES)] = "chest"


class HealOptions(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    amount: Annotated[_Points | None, Meta(description="All, if left empty")] = None
    location: Annotated[
        BodyPart | None, labelled("Location", LOCATION_NAMES, "Everywhere, most damaged first, if left empty")
    ] = None


class HoldOptions(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    hold: Annotated[Literal["controlled", "held", "none"], labelled("Hold", _HOLDS)] = "controlled"
    hits: Annotated[
        int, Meta(ge=1, le=16, title="Controlling hits", description="When held. Enough of them give control")
    ] = 1


@direct_edit("harm", HarmOptions)
def harm(fight: Fight, fighter: Fighter, _: Fighter, options: HarmOptions) -> None:
    """Roll a bullet, a fall or anything else through location, armour and wounds."""
    was_stunned = STUNNED in fighter.conditions
    location = options.location or roll_anywhere(fight, fighter)
    points = fight.roll(fighter, "Damage", damage_dice(str(options.damage), 0), "house", Ref("wounds-add-up"))
    source = f" by {options.source}" if options.source else ""
    opening = f"{fighter} is hit in the {SPOKEN[location]}{source}"
    land_blow(fight, fighter, location, points, lambda: opening, soak=options.armour)
    if fight.at_peace(fighter):
        # Outside a combat no phase or turn would ever end these.
        fighter.state.phase_damage = 0
        if not was_stunned:
            fight.lift(fighter, STUNNED)


@direct_edit("harm", DamageOptions)
def damage(fight: Fight, fighter: Fighter, _: Fighter, options: DamageOptions) -> None:
    """Add exact damage to a location, with no armour, knockdown or stun."""
    wound(fight, fighter, options.location, options.amount)
    fighter.state.prone |= bool(fighter.out)
    sentence = f"{fighter} takes {options.amount} damage to the {SPOKEN[options.location]}"
    fight.headline(sentence, "out" if fighter.out else "hit")


@direct_edit("heal", HealOptions)
def heal(fight: Fight, fighter: Fighter, _: Fighter, options: HealOptions) -> None:
    """Take away some damage, or all."""
    state, wounds = fighter.state, fighter.state.wounds
    left, healed = options.amount or sum(wounds.values()), 0
    for location in sorted(wounds, key=lambda location: -wounds[location]):
        if options.location in (None, location):
            points = min(left - healed, wounds[location])
            healed += points
            wounds[location] -= points
            if not wounds[location]:
                del wounds[location]
    if options.amount or options.location:
        where = f" to the {SPOKEN[options.location]}" if options.location else ""
        fight.headline(
            f"{fighter} is healed of {healed} damage{where}" if healed else f"{fighter} has no damage{where}"
        )
    else:
        state.phase_damage = 0
        fight.lift(fighter, STUNNED)
        fight.headline(f"{fighter} is fully healed")
    out = out_by_wounds(fight.book, fighter)
    if worse_by(fighter, out) < 0:
        set_out(fight, fighter, out)
        fight.say(f"{fighter} is now only {out.spoken}" if out else f"{fighter} can fight again")
    if fight.at_peace(fighter) and not fighter.held_by:
        rise_if_able(fight.book, fighter)


@direct_edit("hold", HoldOptions, other="Held by")
def hold(fight: Fight, held: Fighter, holder: Fighter, options: HoldOptions) -> None:
    """Set or clear another fighter’s hold on this one."""
    had_hold = fight.let_go(holder, held)
    if options.hold == "none":
        fight.headline(f"{holder} no longer holds {held}" if had_hold else f"{holder} has no hold on {held}")
        return
    reason = (
        out_of_reach(fight, holder, held)
        or ((holder.out or held.out) and "one of them is out")
        or (CONTROLLED in holder.conditions and not controls(held, holder) and "a controlled fighter holds nobody")
    )
    if reason:
        raise Refusal("illegal", f"{holder} cannot hold {held}: {reason}.")
    if controls(held, holder):
        fight.let_go(held, holder)
    tighten(fight, holder, held, hits_needed(fight.book, held) if options.hold == "controlled" else options.hits)
    fight.headline(f"{holder} now {'controls' if controls(holder, held) else 'holds'} {held}")


def _prone(fight: Fight, fighter: Fighter, on: bool) -> None:
    if on:
        fighter.state.prone = True
    else:
        get_up(fight, fighter)


def _action_spent(fight: Fight, fighter: Fighter, on: bool) -> None:
    fight.headline(f"{fighter}’s next action is {'used up' if on else 'restored'}")
    fight.lift(fighter, ACTION_SPENT)
    if on:
        fight.impose(fighter, ACTION_SPENT)


def _out_as(out: ConditionRule) -> Switch:
    def turn(fight: Fight, fighter: Fighter, on: bool) -> None:
        if on:
            set_out(fight, fighter, out)
            fighter.state.prone = True
        elif not fight.lift(fighter, out):
            fight.headline(f"{fighter} is not {out.spoken}")

    return Switch(out.id, out.label, turn, out.spoken)


def _out_at_all(fight: Fight, fighter: Fighter, on: bool) -> None:
    fighter.state.prone |= on
    if not (on and fighter.out):
        set_out(fight, fighter, BEATEN if on else None)


condition = kit.condition_edit(
    Switch("prone", "Prone", _prone, "prone"),
    STUNNED,
    SURPRISED,
    Switch("action-spent", "Action spent", _action_spent, "short of an action"),
    *map(_out_as, OUT.values()),
    Switch("out", "Out, for any reason", _out_at_all, "out of the fight"),
    summary="Set or clear a condition or a posture.",
    rounds=None,
)
EDITS = (harm, damage, heal, condition, hold)
