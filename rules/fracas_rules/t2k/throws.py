"""Throws, plain and sacrifice."""

from typing import Annotated

from fracas_rules.kit import Form, Ref, action, aftermath, titled
from fracas_rules.t2k.attack import blocked, caught_by_surprise, helpless
from fracas_rules.t2k.book import Fight, Fighter, PositionRow, spoken
from fracas_rules.t2k.conditions import CONTROLLED
from fracas_rules.t2k.damage import land_blow, roll_base_damage, roll_extra_damage
from fracas_rules.t2k.holds import hits, part
from fracas_rules.t2k.position import OtherDice, by_position, roll_location, take_position
from fracas_rules.t2k.tasks import agility_roll, skill_roll
from fracas_rules.t2k.wounds import fall


class ThrowOptions(Form):
    sacrifice: Annotated[
        bool, titled("Sacrifice throw", "Go down too: harder to resist, and the better of two rolls")
    ] = False
    other_dice: OtherDice = False


@action("throw", "hold", by_position("throw"))
def throw(fight: Fight, attacker: Fighter, defender: Fighter, options: ThrowOptions) -> None:
    """Put the target on the ground, perhaps hard. Easier with a hold."""
    position = take_position(fight, attacker, defender, "throw")
    surprised, task = caught_by_surprise(fight, attacker, defender), _task(attacker, defender)
    if not surprised and not skill_roll(fight, attacker, "Attack", "throw", task, "attack").succeeded:
        fight.headline(f"{attacker} fails to throw {defender}", "miss")
        return
    if options.sacrifice:
        fight.note(None, "Sacrifice throw", "The defender’s rolls are a level harder", "printed", Ref("sacrifice"))
        fall(fight, attacker, "goes down to make the throw")
    if surprised or not blocked(fight, attacker, defender, "throw"):
        fight.lands()
        part(fight, attacker, defender)
        _resist(fight, attacker, defender, position, options)


def _task(attacker: Fighter, defender: Fighter) -> str:
    if CONTROLLED in defender.conditions:
        return "throw-with-control"
    return "throw-with-the-better-hold" if hits(attacker, defender) > hits(defender, attacker) else "throw"


@aftermath
def _resist(fight: Fight, attacker: Fighter, defender: Fighter, position: PositionRow, options: ThrowOptions) -> None:
    able, harder = not helpless(fight, defender), options.sacrifice
    if able and skill_roll(fight, defender, "Keep feet", "escape", "keep-feet", harder=harder).succeeded:
        fight.headline(f"{defender} twists out of {attacker}’s throw", "stopped")
        return
    fall(fight, defender)
    if able and agility_roll(fight, defender, "Break fall", "break-fall", harder=harder).succeeded:
        fight.headline(f"{attacker} throws {defender}, who lands prone but unhurt", "hit")
        fight.score(attacker, defender, hurt=False)
        return
    damage = roll_base_damage(fight, attacker, better_of_two=options.sacrifice)
    _hit_the_ground(fight, attacker, defender, position, options.other_dice, damage)


@aftermath
def _hit_the_ground(
    fight: Fight, attacker: Fighter, defender: Fighter, position: PositionRow, other_dice: bool, damage: int
) -> None:
    damage += roll_extra_damage(fight, attacker, position)
    at = roll_location(fight, attacker, defender, position, other_dice)
    thrown = f"{attacker} throws {defender} to the ground"
    land_blow(fight, attacker, defender, at, damage, lambda: f"{thrown}, {spoken(defender, at)} first")
