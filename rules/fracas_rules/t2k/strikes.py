"""Kicks, punches, the knife and headbutts. The strikes chart has what each adds to skill and to STR."""

from typing import Annotated

from msgspec import Struct

from fracas_rules.kit import BodyPart, Origin, Ref, action, aftermath, floored, labelled, narration
from fracas_rules.t2k.arms import KNIVES
from fracas_rules.t2k.attack import connects, doubled, is_surprised, without_a_sound
from fracas_rules.t2k.book import Fight, Fighter
from fracas_rules.t2k.charts import ARMOUR, PositionRow
from fracas_rules.t2k.damage import batter, land_blow, roll_extra_damage, roll_strike_damage, worn
from fracas_rules.t2k.holds import hits, loosen
from fracas_rules.t2k.position import OtherDice, by_position, roll_location, take_position, tell_aim
from fracas_rules.t2k.state import LOCATION_NAMES, spoken
from fracas_rules.t2k.wounds import good_arm, hurt, lacks_a_leg, lacks_an_arm

_VERBS = {"punch": "punches", "kick": "kicks", "headbutt": "headbutts", "knife": "stabs"}


class StrikeOptions(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    aimed: Annotated[BodyPart | None, labelled("Aim at", LOCATION_NAMES, "Harder to hit, but it lands there")] = None
    other_dice: OtherDice = False


@action("kick", "strike", on_objects=True, **by_position("kick", StrikeOptions, lacks_a_leg))
def kick(fight: Fight, attacker: Fighter, defender: Fighter, options: StrikeOptions) -> None:
    """Trades a little accuracy for more damage than a punch."""
    _strike(fight, attacker, defender, "kick", "right-leg", options)


@action("punch", "strike", on_objects=True, **by_position("punch", StrikeOptions, lacks_an_arm))
def punch(fight: Fight, attacker: Fighter, defender: Fighter, options: StrikeOptions) -> None:
    """A plain blow, for base damage."""
    _strike(fight, attacker, defender, "punch", good_arm(fight.book, attacker), options)


@action(
    "blade",
    "strike",
    applies=KNIVES.lacking,
    arm=KNIVES.meant,
    on_objects=True,
    **by_position("knife", StrikeOptions, lambda book, attacker: KNIVES.why_not(book, attacker, None)),
)
def knife(fight: Fight, attacker: Fighter, defender: Fighter, options: StrikeOptions) -> None:
    """A stab, at armed skill, that can land anywhere."""
    _strike(fight, attacker, defender, "knife", good_arm(fight.book, attacker), options)


@action("headbutt", "strike", **by_position("headbutt", StrikeOptions))
def headbutt(fight: Fight, attacker: Fighter, defender: Fighter, options: StrikeOptions) -> None:
    """A weak blow that works even when controlled, and loosens the target’s hold."""
    _strike(fight, attacker, defender, "headbutt", "head", options)


def _strike(
    fight: Fight, attacker: Fighter, defender: Fighter, strike: str, struck_with: BodyPart, options: StrikeOptions
) -> None:
    """An aimed strike is a harder task, in the tasks chart."""
    position, aimed = take_position(fight, attacker, defender, strike), options.aimed
    task, mark = ("aimed-strike", f"’s {spoken(defender, aimed)}") if aimed else (strike, "")
    unawares = aimed is not None and is_surprised(fight, defender)
    if not connects(fight, attacker, defender, strike, task, lambda: f"{attacker}’s {strike} misses {defender}{mark}"):
        return
    if defender.prop:
        batter(fight, defender, roll_strike_damage(fight, attacker, strike), f"{attacker} {_VERBS[strike]} {defender}")
    else:
        _land(fight, attacker, defender, strike, struck_with, position, options, unawares)


@aftermath
def _land(
    fight: Fight,
    attacker: Fighter,
    defender: Fighter,
    strike: str,
    struck_with: BodyPart,
    position: PositionRow,
    options: StrikeOptions,
    unawares: bool,
) -> None:
    """Location, damage, armour and the wound, and then what hitting armour does to the attacker."""
    if options.aimed:
        location = tell_aim(fight, defender, options.aimed)
    else:
        location = roll_location(fight, attacker, defender, position, options.other_dice)
    damage = roll_strike_damage(fight, attacker, strike)
    if struck_with == "head":
        damage += _roll_for_helmet(fight, attacker)
    damage += roll_extra_damage(fight, attacker, position)
    if unawares:
        damage = doubled(fight, attacker, "Damage", damage)
    was_out = defender.out
    dealt, recoil = land_blow(
        fight,
        defender,
        location,
        damage,
        lambda: f"{attacker} {_VERBS[strike]} {defender} in the {spoken(defender, location)}",
    )
    fight.score(attacker, defender, hurt=dealt > 0)
    if unawares and not was_out:
        without_a_sound(fight, defender)
    if struck_with == "head" and dealt and hits(defender, attacker):
        loosen(fight, defender, attacker, dealt)
        fight.say(f"The blow {'loosens' if hits(defender, attacker) else 'breaks'} {defender}’s hold")
    if recoil and fight.book.strikes[strike].recoil:
        _tell_recoil(fight, attacker, struck_with, recoil)
        hurt(fight, attacker, struck_with, recoil)


@narration
def _tell_recoil(fight: Fight, attacker: Fighter, struck_with: BodyPart, recoil: int) -> None:
    part = spoken(attacker, struck_with)
    fight.note(None, "Recoil", f"{recoil} to the {part}", "house", Ref("recoil"))
    fight.say(f"{attacker} takes {recoil} damage to the {part} from hitting armour")


def _roll_for_helmet(fight: Fight, attacker: Fighter) -> int:
    for armour in worn(fight.book, attacker.sheet):
        if armour.headbutt_dice and "head" in armour.covers:
            origin: Origin = "house" if armour.origin == "house" else "printed"
            return fight.roll(attacker, "Helmet", floored(armour.headbutt_dice, 0), origin, ARMOUR.ref(armour))
    return 0
