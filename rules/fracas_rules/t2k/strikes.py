"""Kicks, punches, headbutts and blows with a weapon. The strikes chart has what each adds to skill and to STR."""

from fracas_rules.kit import Form, Origin, WeaponName, action, aftermath, capitalised, floored
from fracas_rules.t2k.arms import KNIVES, MELEE_WEAPONS, Wielded, cannot_wield, sort_of, wielding
from fracas_rules.t2k.book import Fight, Fighter
from fracas_rules.t2k.damage import roll_strike_damage, roll_weapon_damage, worn
from fracas_rules.t2k.position import OtherDice, by_position, cannot_be_aimed_at, out_of_reach
from fracas_rules.t2k.state import Aim
from fracas_rules.t2k.striking import Strike, connecting, if_it_hits_and_is_not_blocked
from fracas_rules.t2k.wounds import good_arm, lacks_a_leg, lacks_an_arm


class StrikeOptions(Form):
    aimed: Aim = None
    other_dice: OtherDice = False


class MeleeOptions(Form):
    weapon: WeaponName = None
    aimed: Aim = None


@action("kick", "strike", by_position("kick", lacks_a_leg), options=StrikeOptions, on_objects=True)
@if_it_hits_and_is_not_blocked
def kick(fight: Fight, attacker: Fighter, defender: Fighter, strike: Strike) -> None:
    """Trades a little accuracy for more damage than a punch."""
    location = strike.roll_location()
    damage = roll_strike_damage(fight, attacker, "kick") + strike.roll_extra_damage()
    strike.land("kicks", location, damage, struck_with="right-leg")


@action("punch", "strike", by_position("punch", lacks_an_arm), options=StrikeOptions, on_objects=True)
@if_it_hits_and_is_not_blocked
def punch(fight: Fight, attacker: Fighter, defender: Fighter, strike: Strike) -> None:
    """A plain blow, for base damage."""
    location = strike.roll_location()
    damage = roll_strike_damage(fight, attacker, "punch") + strike.roll_extra_damage()
    strike.land("punches", location, damage, struck_with=good_arm(fight.book, attacker))


_WITH_A_KNIFE = by_position("knife", lambda book, attacker: cannot_wield(book, attacker, KNIVES))


@action(
    "blade", "strike", _WITH_A_KNIFE, options=StrikeOptions, applies=KNIVES.lacking, arm=KNIVES.meant, on_objects=True
)
@if_it_hits_and_is_not_blocked
def knife(fight: Fight, attacker: Fighter, defender: Fighter, strike: Strike) -> None:
    """A stab, at armed skill, that can land anywhere."""
    location = strike.roll_location()
    damage = roll_strike_damage(fight, attacker, "knife") + strike.roll_extra_damage()
    strike.land("stabs", location, damage, struck_with=good_arm(fight.book, attacker))


@action("headbutt", "strike", by_position("headbutt"), options=StrikeOptions)
@if_it_hits_and_is_not_blocked
def headbutt(fight: Fight, attacker: Fighter, defender: Fighter, strike: Strike) -> None:
    """A weak blow that works even when controlled, and loosens the target’s hold."""
    location = strike.roll_location()
    damage = roll_strike_damage(fight, attacker, "headbutt") + _roll_for_helmet(fight, attacker)
    strike.land("headbutts", location, damage + strike.roll_extra_damage(), struck_with="head", loosens=True)


def _roll_for_helmet(fight: Fight, attacker: Fighter) -> int:
    for armour in worn(fight.book, attacker.sheet):
        if armour.headbutt_dice and "head" in armour.covers:
            origin: Origin = "house" if armour.origin == "house" else "printed"
            return fight.roll(attacker, "Helmet", floored(armour.headbutt_dice, 0), origin, armour.ref)
    return 0


def _why_not(fight: Fight, attacker: Fighter, defender: Fighter, options: MeleeOptions) -> str | None:
    return cannot_wield(fight.book, attacker, MELEE_WEAPONS, options) or cannot_be_aimed_at(defender, options.aimed)


def _label(attacker: Fighter, options: MeleeOptions) -> str:
    if (arm := MELEE_WEAPONS.meant(attacker, options)) is None:
        return "Strike"
    return capitalised(arm.name) if arm.ready == "natural" else f"Strike with the {arm.spoken}"


@action(
    "club",
    "strike",
    MELEE_WEAPONS.buttons(MeleeOptions),
    reach=out_of_reach,
    why_not=_why_not,
    relabel=_label,
    for_animals=True,
)
def strike(fight: Fight, attacker: Fighter, defender: Fighter, options: MeleeOptions) -> None:
    """A blow with a melee weapon, or with teeth or claws, that can land anywhere."""
    arm = MELEE_WEAPONS.used(attacker, options)
    if strike := connecting(fight, attacker, defender, "strike", options.aimed, arm=arm):
        _weapon_lands(fight, attacker, defender, strike, arm)


@aftermath
def _weapon_lands(fight: Fight, attacker: Fighter, defender: Fighter, strike: Strike, arm: Wielded) -> None:
    verb, how = (nature.hits, "") if (nature := sort_of(arm)) else ("hits", f" {wielding(attacker, arm)}")
    strike.land(verb, strike.roll_location(), roll_weapon_damage(fight, attacker, arm.weapon), how)
    if arm.weapon.breaks:
        attacker.gear = attacker.gear.ruin(arm)
        fight.say(f"The {arm.spoken} breaks")
