"""What the GM can do to a fighter directly."""

from typing import Annotated, Literal

from msgspec import Meta

from fracas_rules import kit
from fracas_rules.kit import Amount, BodyPart, Form, Name, Ref, Refusal, Switch, between, direct_edit, labelled, titled
from fracas_rules.t2k.book import Fight, Fighter, spoken
from fracas_rules.t2k.conditions import ACTION_SPENT, BEATEN, CONTROLLED, OUT, STUNNED, SURPRISED, hits_needed
from fracas_rules.t2k.damage import batter, land_blow
from fracas_rules.t2k.healing import mend, revive
from fracas_rules.t2k.holds import controls, get_up, tighten
from fracas_rules.t2k.position import out_of_reach, roll_anywhere
from fracas_rules.t2k.state import LOCATION_NAMES, NAMES
from fracas_rules.t2k.wounds import set_out, wound

_HEALED_AT = labelled("Location", LOCATION_NAMES, "Everywhere, most damaged first, if left empty")
_HOLDS = {"controlled": "Controlled", "held": "Held, short of control", "none": "Not held"}


class HarmOptions(Form):
    damage: Amount = "1D6"
    location: Annotated[BodyPart | None, labelled("Location", LOCATION_NAMES, "Rolled on 1D10, if left empty")] = None
    armour: Annotated[bool, titled("Armour counts")] = True
    source: Annotated[Name | None, Meta(description="Such as “a bullet” or “a fall”")] = None

    def __post_init__(self) -> None:
        kit.dice(str(self.damage))


class DamageOptions(Form):
    amount: Annotated[int, between(1, 999)] = 1
    location: Annotated[BodyPart, labelled("Location", LOCATION_NAMES)] = "chest"


class HealOptions(Form):
    amount: Annotated[int, between(1, 999, "All, if left empty")] | None = None
    location: Annotated[BodyPart | None, _HEALED_AT] = None


class HoldOptions(Form):
    hold: Annotated[Literal["controlled", "held", "none"], labelled("Hold", _HOLDS)] = "controlled"
    hits: Annotated[int, between(1, 16, "When held. Enough of them give control", title="Controlling hits")] = 1


def _locations(fight: Fight, fighter: Fighter) -> dict[str, dict[str, str]]:
    return {"location": NAMES[fighter.body]}


@direct_edit("harm", choices=_locations, on_objects=True)
def harm(fight: Fight, fighter: Fighter, options: HarmOptions) -> None:
    """Roll a bullet, a fall or anything else through location, armour and wounds."""
    location = options.location or (None if fighter.prop else roll_anywhere(fight, fighter, fighter))
    points = fight.roll(fighter, "Damage", kit.floored(str(options.damage), 0), "house", Ref("wounds-add-up"))
    suffer(fight, fighter, points, options.source, location, soak=options.armour)


def suffer(
    fight: Fight, victim: Fighter, damage: int, source: str | None, at: BodyPart | None = None, *, soak: bool = True
) -> None:
    """Damage that has been rolled, from the GM, a power or an effect."""
    by, was_stunned = f" by {source}" if source else "", STUNNED in victim.conditions
    if victim.prop:
        batter(fight, victim, damage, f"{victim} is hit{by}")
        return
    at = at or roll_anywhere(fight, victim, victim)
    land_blow(fight, victim, victim, at, damage, lambda: f"{victim} is hit in the {spoken(victim, at)}{by}", soak=soak)
    if fight.at_peace(victim):
        # Outside a combat no phase or turn would ever end these.
        victim.state.phase_damage = 0
        if not was_stunned:
            fight.lift(victim, STUNNED)


def linger(fight: Fight, victim: Fighter, damage: int, source: str | None) -> None:
    at = roll_anywhere(fight, victim, victim)
    opening = f"{victim} is hurt in the {spoken(victim, at)}{f' by {source}' if source else ''}"
    land_blow(fight, victim, victim, at, damage, lambda: opening, soak=False)


@direct_edit("harm", choices=_locations, on_objects=True)
def damage(fight: Fight, fighter: Fighter, options: DamageOptions) -> None:
    """Add exact damage to a location, with no armour, knockdown or stun."""
    if fighter.prop:
        batter(fight, fighter, options.amount, f"{fighter} is damaged")
        return
    wound(fight, fighter, options.location, options.amount)
    fighter.state.prone |= bool(fighter.out)
    sentence = f"{fighter} takes {options.amount} damage to the {spoken(fighter, options.location)}"
    fight.headline(sentence, "out" if fighter.out else "hit")


@direct_edit("heal", choices=_locations, on_objects=True)
def heal(fight: Fight, fighter: Fighter, options: HealOptions) -> None:
    """Take away some damage, or all."""
    if fighter.prop:
        kit.repair_object(fight, fighter, options.amount)
        return
    state, wounds = fighter.state, fighter.state.wounds
    left, healed = options.amount or sum(wounds.values()), 0
    for location in sorted(wounds, key=lambda location: -wounds[location]):
        if options.location in (None, location):
            healed += mend(fighter, location, left - healed)
    if options.amount or options.location:
        where = f" to the {spoken(fighter, options.location)}" if options.location else ""
        fight.headline(f"{fighter} {f'is healed of {healed}' if healed else 'has no'} damage{where}")
    else:
        state.phase_damage = 0
        fight.lift(fighter, STUNNED)
        fight.headline(f"{fighter} is fully healed")
    revive(fight, fighter)


@direct_edit("hold", other="Held by")
def hold(fight: Fight, held: Fighter, holder: Fighter, options: HoldOptions) -> None:
    """Set or clear another fighter’s hold on this one."""
    had_hold = fight.let_go(holder, held)
    if options.hold == "none":
        fight.headline(f"{holder} no longer holds {held}" if had_hold else f"{holder} has no hold on {held}")
        return
    reason = (
        out_of_reach(fight, holder, held)
        or ((holder.prop or held.prop) and "one of them is an object")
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
    fighter.state.prone = on
    if not on:
        get_up(fight, fighter)


def _action_spent(fight: Fight, fighter: Fighter, on: bool) -> None:
    fight.headline(f"{fighter}’s next action is {'used up' if on else 'restored'}")
    fight.lift(fighter, ACTION_SPENT)
    if on:
        fight.impose(fighter, ACTION_SPENT)


def _out_as(out: kit.ConditionRule) -> Switch:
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
