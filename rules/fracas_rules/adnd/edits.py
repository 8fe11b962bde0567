"""What the GM can do to a fighter directly."""

from typing import Annotated, Literal, get_args

from msgspec import Meta

from fracas_rules import kit
from fracas_rules.adnd import conditions, holds, recovery
from fracas_rules.adnd.book import Fight
from fracas_rules.adnd.conditions import DISABLED, HOLDS, KNOCKED_OUT, OUT, STUNNED, SURPRISED
from fracas_rules.adnd.damage import count_hit_points, mend, wound
from fracas_rules.adnd.position import go_to_ground
from fracas_rules.adnd.settings import HOLD_LABELS
from fracas_rules.adnd.state import Fighter
from fracas_rules.adnd.telling import anatomy
from fracas_rules.kit import BodyPart, Form, Name, Ref, Refusal, Switch, between, direct_edit, labelled, titled

_HOLDS = HOLD_LABELS | {"none": "No hold"}
Location = Annotated[BodyPart | None, Meta(description="Where it shows on the sheet")]
Unarmed = Annotated[bool, titled("Unarmed damage", "Most of it is temporary")]


class HarmOptions(Form):
    damage: kit.Amount = "1D6"
    location: Location = None
    unarmed: Unarmed = False
    source: Annotated[Name | None, Meta(description="Such as “a fireball”")] = None

    def __post_init__(self) -> None:
        kit.dice(str(self.damage))


class DamageOptions(Form):
    amount: Annotated[int, between(0, 999)] = 1
    location: Location = None
    unarmed: Unarmed = False


class HealOptions(Form):
    amount: Annotated[int, between(0, 999, "Leave it empty to heal everything")] | None = None


class HoldOptions(Form):
    hold: Annotated[Literal["clinch", "submission", "none"], labelled("Hold", _HOLDS)] = "clinch"


class CounterOptions(Form):
    on: Annotated[bool, titled("Grant", "Turn this off to take the counter back")] = True


def _locations(fight: Fight, fighter: Fighter) -> dict[str, dict[str, str]]:
    return {"location": {part: anatomy(fighter, kit.in_words(part)) for part in get_args(BodyPart) if not fighter.prop}}


@direct_edit("harm", choices=_locations, on_objects=True)
def harm(fight: Fight, fighter: Fighter, options: HarmOptions) -> None:
    """Roll damage from outside these rules: an arrow, a spell, a fall. Armour class soaks none of it."""
    points = max(0, fight.roll(fighter, "Damage", kit.dice(str(options.damage)), "house", Ref("rulings")))
    hurt(fight, fighter, points, options.source, options.location, unarmed=options.unarmed)


@direct_edit("harm", choices=_locations, on_objects=True)
def damage(fight: Fight, fighter: Fighter, options: DamageOptions) -> None:
    """Take off an exact number of hit points."""
    hurt(fight, fighter, options.amount, None, options.location, unarmed=options.unarmed)


def hurt(
    fight: Fight, victim: Fighter, damage: int, source: str | None, part: BodyPart | None = None, unarmed: bool = False
) -> None:
    wound(fight, victim, damage, part, lasting=not unarmed)
    where = f" to the {anatomy(victim, part.replace('-', ' '))}" if part and not victim.prop else ""
    cause = f" from {source}" if source else ""
    fight.headline(f"{victim} takes {damage or 'no'} damage{where}{cause}", "out" if victim.out else "hit")


@direct_edit("heal", on_objects=True)
def heal(fight: Fight, fighter: Fighter, options: HealOptions) -> None:
    """Heal everything, or some points, temporary damage first."""
    state = fighter.state
    if fighter.prop:
        kit.repair_object(fight, fighter)
    elif options.amount is None:
        mend(state, state.damage)
        state.prone = state.prone and not (fighter.out or fight.at_peace(fighter))
        fight.lift(fighter, *OUT, STUNNED, DISABLED)
        fight.headline(f"{fighter} is fully healed")
    else:
        recovery.heal(fight, fighter, options.amount)


@direct_edit("aid")
def rest(fight: Fight, fighter: Fighter) -> None:
    """After a fight: lose all temporary damage, and wake from a knock-out."""
    mended = mend(fighter.state, fighter.state.temporary)
    fight.headline(f"{fighter} rests" + (f", and shakes off {mended} temporary damage" if mended else ""))
    fight.lift(fighter, KNOCKED_OUT, STUNNED)
    count_hit_points(fight, fighter)
    fighter.state.prone = bool(fighter.out)


def _set_prone(fight: Fight, fighter: Fighter, on: bool) -> None:
    if fighter.out and not on:
        raise Refusal("illegal", f"{fighter} cannot stand while out of the fight.")
    fighter.state.prone = on


def _set_surprised(fight: Fight, fighter: Fighter, on: bool) -> None:
    """Surprise ends with this round, whatever the form's rounds say."""
    fight.lift(fighter, SURPRISED)
    if on:
        fight.impose(fighter, SURPRISED)


def _set_out(fight: Fight, fighter: Fighter, on: bool) -> None:
    if on:
        fight.impose(fighter, conditions.RULED_OUT)
    else:
        # Nobody is conscious at 0 hit points, so one comes back.
        mend(fighter.state, max(0, fighter.state.damage - fighter.sheet.hp + 1))
        fight.lift(fighter, *OUT)


condition = kit.condition_edit(
    Switch("prone", "Prone", _set_prone, "prone"),
    conditions.OFF_BALANCE,
    Switch("surprised", "Surprised", _set_surprised, "surprised"),
    STUNNED,
    DISABLED,
    KNOCKED_OUT,
    Switch("out", "Out of the fight", _set_out, "out of the fight"),
    conditions.DEAD,
    summary="Set or clear a condition.",
    on=titled("Set", "Turn this off to clear the condition"),
    rounds=Meta(description="For stunned and knocked out, after this round"),
)


@direct_edit("hold", other="Held by")
def hold(fight: Fight, victim: Fighter, holder: Fighter, options: HoldOptions) -> None:
    """Put the fighter in a clinch or a submission hold, or end one."""
    if options.hold == "none":
        fight.let_go(holder, victim)
        fight.let_go(victim, holder)
        fight.headline(f"{holder} and {victim} have no hold on each other")
        return
    _need_contact(fight, holder, victim)
    holds.take_hold(fight, holder, victim, HOLDS[options.hold])
    fight.headline(f"{holder} has {victim} in a {HOLD_LABELS[options.hold].lower()}")


@direct_edit("throw", other="Taken down by")
def take_down(fight: Fight, victim: Fighter, attacker: Fighter) -> None:
    """Put both on the ground, and let the other fighter ground grapple."""
    _need_contact(fight, attacker, victim)
    go_to_ground(fight, attacker, victim)
    fight.headline(f"{attacker} has taken {victim} down, and may ground grapple")


def _need_contact(fight: Fight, holder: Fighter, victim: Fighter) -> None:
    if holder.prop or victim.prop or not holds.can_hold(fight, holder, victim):
        raise Refusal("illegal", f"{holder} and {victim} must be side by side, and both able to fight.")


@direct_edit("counter", label="Grant a counter")
def counter(fight: Fight, fighter: Fighter, options: CounterOptions) -> None:
    """For an ability: the fighter may counter the next attack that hits, whatever its row."""
    fight.lift(fighter, conditions.READY_TO_COUNTER)
    if options.on:
        fight.impose(fighter, conditions.READY_TO_COUNTER)
    fight.headline(f"{fighter} {'may' if options.on else 'is no longer ready to'} counter the next attack that hits")


EDITS = (harm, damage, heal, rest, condition, hold, take_down, counter)
