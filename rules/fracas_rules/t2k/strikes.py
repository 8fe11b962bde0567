"""Kicks, punches, the knife and headbutts. The strikes chart has what each adds to skill and to STR."""

from typing import Annotated

from msgspec import Struct

from fracas_rules.kit import BodyPart, Origin, Ref, action, aftermath, labelled
from fracas_rules.t2k.attack import connects
from fracas_rules.t2k.book import Fight, Fighter
from fracas_rules.t2k.charts import ARMOUR, PositionRow, damage_dice
from fracas_rules.t2k.damage import land_blow, roll_extra_damage, roll_strike_damage, worn
from fracas_rules.t2k.holds import hits, loosen
from fracas_rules.t2k.position import OtherDice, by_position, roll_location, take_position
from fracas_rules.t2k.state import LOCATION_NAMES, SPOKEN
from fracas_rules.t2k.wounds import good_arm, hurt, lacks_a_leg, lacks_an_arm

_VERBS = {"punch": "punches", "kick": "kicks", "headbutt": "headbutts", "knife": "stabs"}


class StrikeOptions(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    aimed: Annotated[BodyPart | None, labelled("Aim at", LOCATION_NAMES, "Harder to hit, but it lands there")] = None
    other_dice: OtherDice = False


@action("kick", "strike", **by_position("kick", StrikeOptions, lacks_a_leg))
def kick(fight: Fight, attacker: Fighter, defender: Fighter, options: StrikeOptions) -> None:
    """Trades a little accuracy for more damage than a punch."""
    position = take_position(fight, attacker, defender, "kick")
    if _hits_home(fight, attacker, defender, "kick", options.aimed):
        _land(fight, attacker, defender, "kick", "right-leg", position, options)


@action("punch", "strike", **by_position("punch", StrikeOptions, lacks_an_arm))
def punch(fight: Fight, attacker: Fighter, defender: Fighter, options: StrikeOptions) -> None:
    """A plain blow, for base damage."""
    position = take_position(fight, attacker, defender, "punch")
    if _hits_home(fight, attacker, defender, "punch", options.aimed):
        _land(fight, attacker, defender, "punch", good_arm(fight.book, attacker), position, options)


def _has_no_knife(fight: Fight, attacker: Fighter, defender: Fighter) -> str | None:
    return None if attacker.sheet.weapon == "knife" else "has no knife"


@action("blade", "strike", applies=_has_no_knife, **by_position("knife", StrikeOptions, lacks_an_arm))
def knife(fight: Fight, attacker: Fighter, defender: Fighter, options: StrikeOptions) -> None:
    """A stab, at armed skill, that can land anywhere."""
    position = take_position(fight, attacker, defender, "knife")
    if _hits_home(fight, attacker, defender, "knife", options.aimed):
        _land(fight, attacker, defender, "knife", good_arm(fight.book, attacker), position, options)


@action("headbutt", "strike", **by_position("headbutt", StrikeOptions))
def headbutt(fight: Fight, attacker: Fighter, defender: Fighter, options: StrikeOptions) -> None:
    """A weak blow that works even when controlled, and loosens the target’s hold."""
    position = take_position(fight, attacker, defender, "headbutt")
    if _hits_home(fight, attacker, defender, "headbutt", options.aimed):
        _land(fight, attacker, defender, "headbutt", "head", position, options)


def _hits_home(fight: Fight, attacker: Fighter, defender: Fighter, strike: str, aimed: BodyPart | None) -> bool:
    """An aimed strike is a harder task, in the tasks chart."""
    task, mark = ("aimed-strike", f"’s {SPOKEN[aimed]}") if aimed else (strike, "")
    return connects(fight, attacker, defender, strike, task, lambda: f"{attacker}’s {strike} misses {defender}{mark}")


@aftermath
def _land(
    fight: Fight,
    attacker: Fighter,
    defender: Fighter,
    strike: str,
    struck_with: BodyPart,
    position: PositionRow,
    options: StrikeOptions,
) -> None:
    """Location, damage, armour and the wound, and then what hitting armour does to the attacker."""
    if options.aimed:
        fight.note(None, "Location", f"{LOCATION_NAMES[options.aimed]}, as aimed", "base", Ref("aiming"))
    location = options.aimed or roll_location(fight, attacker, position, options.other_dice)
    damage = roll_strike_damage(fight, attacker, strike)
    if struck_with == "head":
        damage += _roll_for_helmet(fight, attacker)
    damage += roll_extra_damage(fight, attacker, position)
    dealt, recoil = land_blow(
        fight, defender, location, damage, lambda: f"{attacker} {_VERBS[strike]} {defender} in the {SPOKEN[location]}"
    )
    if struck_with == "head" and dealt and hits(defender, attacker):
        loosen(fight, defender, attacker, dealt)
        fight.say(f"The blow {'loosens' if hits(defender, attacker) else 'breaks'} {defender}’s hold")
    if recoil and fight.book.strikes[strike].recoil:
        fight.note(None, "Recoil", f"{recoil} to the {SPOKEN[struck_with]}", "house", Ref("recoil"))
        fight.say(f"{attacker} takes {recoil} damage to the {SPOKEN[struck_with]} from hitting armour")
        hurt(fight, attacker, struck_with, recoil)


def _roll_for_helmet(fight: Fight, attacker: Fighter) -> int:
    for armour in worn(fight.book, attacker.sheet):
        if armour.headbutt_dice and "head" in armour.covers:
            origin: Origin = "house" if armour.origin == "house" else "printed"
            return fight.roll(attacker, "Helmet", damage_dice(armour.headbutt_dice, 0), origin, ARMOUR.ref(armour))
    return 0
