"""Taking a hold, using it, and getting out of one."""

from typing import cast

from fracas_rules.kit import BodyPart, Choice, Dice, Ref, action, counted, only_if, unless
from fracas_rules.t2k.attack import connects, doubled, is_surprised, without_a_sound
from fracas_rules.t2k.book import Fight, Fighter, spoken
from fracas_rules.t2k.conditions import CONTROLLED, CONTROLLING, STUNNED, SURPRISED, UNCONSCIOUS
from fracas_rules.t2k.damage import land_blow, roll_base_damage, roll_controlling_hits
from fracas_rules.t2k.holds import controls, hits, loosen, tighten
from fracas_rules.t2k.position import out_of_reach
from fracas_rules.t2k.state import LOCATIONS, NAMES
from fracas_rules.t2k.tasks import skill_roll
from fracas_rules.t2k.wounds import fall, lacks_an_arm, set_out, worse_by

THROAT = "throat"
IN_CONTROL = only_if(controls, "does not control {target}")
_SHORT_OF_CONTROL = unless(controls, "already controls {target}")
_HOLDING = only_if(hits, "not holding {target}")
_HELD = only_if(lambda held, holder: hits(holder, held), "not held by {target}")


def _no_arm(fight: Fight, attacker: Fighter, defender: Fighter, options: object) -> str | None:
    return lacks_an_arm(fight.book, attacker)


@action("grab", "hold", applies=_SHORT_OF_CONTROL, reach=out_of_reach, promise="toward control")
def grapple(fight: Fight, attacker: Fighter, defender: Fighter) -> None:
    """Build up controlling hits, until the target is controlled."""
    holding = hits(attacker, defender)
    miss = f"{attacker} fails to {'tighten the hold on' if holding else 'get hold of'} {defender}"
    if not connects(fight, attacker, defender, "grapple", "grapple", miss):
        return
    more = roll_controlling_hits(fight, attacker)
    tighten(fight, attacker, defender, more)
    if controls(attacker, defender):
        fight.headline(f"{attacker} grapples {defender} and takes control", "hit")
    else:
        did = "tightens the hold on" if holding else "grapples"
        fight.headline(f"{attacker} {did} {defender}: {_counted(more, holding)}", "hit")


@action("strangle", "hold", reach=out_of_reach, why_not=_no_arm, last_resort=bool, promise="toward a knock-out")
def strangle(fight: Fight, attacker: Fighter, defender: Fighter) -> None:
    """Build up controlling hits as a grapple does. With enough for control, the target passes out."""
    holding, unawares = hits(attacker, defender), is_surprised(fight, defender)
    if not connects(fight, attacker, defender, "strangle", "strangle", f"{attacker} fails to strangle {defender}"):
        return
    more = roll_controlling_hits(fight, attacker)
    if unawares:
        more = doubled(fight, attacker, "Hits", more)
    tighten(fight, attacker, defender, more, THROAT)
    if not controls(attacker, defender) or worse_by(defender, UNCONSCIOUS) <= 0:
        fight.headline(f"{attacker} has {defender} by the throat: {_counted(more, holding)}", "hit")
        return
    fight.break_holds(defender)
    set_out(fight, defender, UNCONSCIOUS)
    fight.effect(defender, UNCONSCIOUS.id)
    fall(fight, defender)
    fight.headline(f"{attacker} strangles {defender} unconscious", "out")
    if unawares:
        without_a_sound(fight, defender)


@action("escape", "hold", for_animals=True, ends_hold=True, applies=_HELD)
def escape(fight: Fight, held: Fighter, holder: Fighter) -> None:
    """Shake off controlling hits. A controlled fighter who fails is crushed at once."""
    task = "escape-from-control" if CONTROLLED in held.conditions else "escape"
    had_control = controls(holder, held)
    if not skill_roll(fight, held, "Escape", "escape", task).succeeded:
        fight.headline(f"{held} fails to escape from {holder}", "miss")
        if had_control and STUNNED not in holder.conditions:
            fight.say(f"{holder} gets a free crush")
            fight.follow_up(_free_crush, holder, held)
        return
    fight.lands()
    fewer = roll_controlling_hits(fight, held)
    loosen(fight, holder, held, fewer)
    if not hits(holder, held):
        fight.effect(holder, "hold-broken")
        fight.headline(f"{held} breaks free of {holder}", "hit")
        return
    fight.headline(f"{held} loosens {holder}’s hold by {_counted(fewer)}", "hit")
    if had_control:
        fight.effect(holder, "control-lost")
        fight.say(f"{holder} no longer has control")


@action("crush", "hold", applies=IN_CONTROL)
def crush(fight: Fight, holder: Fighter, held: Fighter) -> None:
    """Deal base damage to a controlled fighter, with no roll to hit."""
    fight.lands()
    location = _crush_location(fight, holder, held)
    fight.seize(holder, held, CONTROLLING, hits(holder, held), location)
    fight.lift(held, SURPRISED)
    damage = roll_base_damage(fight, holder)
    land_blow(fight, holder, held, location, damage, lambda: f"{holder} crushes {held}’s {spoken(held, location)}")


def _free_crush(fight: Fight, holder: Fighter, held: Fighter) -> None:
    fight.card(holder, held, crush.icon)
    fight.perform("crush", holder, held)


def _crush_location(fight: Fight, holder: Fighter, held: Fighter) -> BodyPart:
    """The first crush of a hold rolls 1D6, and later ones 1D10."""
    last = grip.location if (grip := holder.grip_on(held)) else None
    rolled, scale = Dice(1, 10 if last else 6), fight.book.crush_scales[held.body]
    found = fight.look_up(holder, "Location", rolled, scale, "printed", Ref("control-locations")).id
    if found == "as-last-time" and last:
        found = last
    if found not in LOCATIONS:
        fight.headline(f"{holder} can crush {held} anywhere", "pending")
        places = [Choice(location, name, icon="aim") for location, name in NAMES[held.body].items()]
        found = fight.choose(holder, "Chosen location", f"Where does {holder} crush {held}?", places)
    return cast(BodyPart, found)


@action("release", "hold", ends_hold=True, applies=_HOLDING, chancy=False)
def release(fight: Fight, holder: Fighter, held: Fighter) -> None:
    """Let go. This does not use up the action."""
    fight.let_go(holder, held)
    fight.headline(f"{holder} lets go of {held}")
    fight.keep_turn()


def _counted(number: int, more: int = 0) -> str:
    return counted(number, "more controlling hit" if more else "controlling hit")
