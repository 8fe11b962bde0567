"""Taking a hold, using it, and getting out of one."""

from fracas_rules.kit import BodyPart, Choice, Dice, NoOptions, action
from fracas_rules.t2k.attack import connects, doubled, is_surprised, without_a_sound
from fracas_rules.t2k.book import Fight, Fighter
from fracas_rules.t2k.charts import CONTROL_LOCATIONS
from fracas_rules.t2k.conditions import CONTROLLED, CONTROLLING, STUNNED, SURPRISED, UNCONSCIOUS
from fracas_rules.t2k.damage import land_blow, roll_base_damage, roll_controlling_hits
from fracas_rules.t2k.holds import controls, hits, loosen, tighten
from fracas_rules.t2k.position import out_of_reach
from fracas_rules.t2k.state import LOCATIONS, location_names, spoken
from fracas_rules.t2k.tasks import skill_roll
from fracas_rules.t2k.wounds import fall, lacks_an_arm, set_out, worse_by

_FIRST_CRUSH, _LATER_CRUSH = Dice(1, 6), Dice(1, 10)
THROAT = "throat"


def _has_control(fight: Fight, holder: Fighter, held: Fighter) -> str | None:
    return f"already controls {held}" if controls(holder, held) else None


def lacks_control(fight: Fight, holder: Fighter, held: Fighter) -> str | None:
    return None if controls(holder, held) else f"does not control {held}"


@action("grab", "hold", applies=_has_control, reach=out_of_reach, promise="toward control")
def grapple(fight: Fight, attacker: Fighter, defender: Fighter, options: NoOptions) -> None:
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
        fight.headline(f"{attacker} {did} {defender}: {_counted(more, 'more ' if holding else '')}", "hit")


@action(
    "strangle",
    "hold",
    reach=out_of_reach,
    why_not=lambda fight, attacker, _, options: lacks_an_arm(fight.book, attacker),
    last_resort=lambda attacker: True,
    promise="toward a knock-out",
)
def strangle(fight: Fight, attacker: Fighter, defender: Fighter, options: NoOptions) -> None:
    """Build up controlling hits as a grapple does. With enough for control, the target passes out."""
    holding, unawares = hits(attacker, defender), is_surprised(fight, defender)
    if not connects(fight, attacker, defender, "strangle", "strangle", f"{attacker} fails to strangle {defender}"):
        return
    more = roll_controlling_hits(fight, attacker)
    if unawares:
        more = doubled(fight, attacker, "Hits", more)
    tighten(fight, attacker, defender, more, THROAT)
    if not controls(attacker, defender) or worse_by(defender, UNCONSCIOUS) <= 0:
        fight.headline(f"{attacker} has {defender} by the throat: {_counted(more, 'more ' if holding else '')}", "hit")
        return
    fight.break_holds(defender)
    set_out(fight, defender, UNCONSCIOUS)
    fight.effect(defender, UNCONSCIOUS.id)
    fall(fight, defender)
    fight.headline(f"{attacker} strangles {defender} unconscious", "out")
    if unawares:
        without_a_sound(fight, defender)


@action(
    "escape",
    "hold",
    for_animals=True,
    ends_hold=True,
    applies=lambda _, held, holder: None if hits(holder, held) else f"not held by {holder}",
)
def escape(fight: Fight, held: Fighter, holder: Fighter, options: NoOptions) -> None:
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


@action("crush", "hold", applies=lacks_control)
def crush(fight: Fight, holder: Fighter, held: Fighter, options: NoOptions) -> None:
    """Deal base damage to a controlled fighter, with no roll to hit."""
    fight.lands()
    location = _crush_location(fight, holder, held)
    fight.seize(holder, held, CONTROLLING, hits(holder, held), location)
    fight.lift(held, SURPRISED)
    damage = roll_base_damage(fight, holder)
    dealt, _ = land_blow(fight, held, location, damage, lambda: f"{holder} crushes {held}’s {spoken(held, location)}")
    fight.score(holder, held, hurt=dealt > 0)


def _free_crush(fight: Fight, holder: Fighter, held: Fighter) -> None:
    fight.card(holder, held, crush.icon)
    fight.perform("crush", holder, held)


def _crush_location(fight: Fight, holder: Fighter, held: Fighter) -> BodyPart:
    last = grip.location if (grip := holder.grip_on(held)) else None
    rolled = _LATER_CRUSH if last else _FIRST_CRUSH
    scale = fight.book.animal_control_locations if held.body == "animal" else fight.book.control_locations
    found = fight.look_up(holder, "Location", rolled, scale, "printed", CONTROL_LOCATIONS.ref())
    if found == "as-last-time" and last:
        found = last
    if found not in LOCATIONS:
        fight.headline(f"{holder} can crush {held} anywhere", "pending")
        places = [Choice(location, name, icon="aim") for location, name in location_names(held).items()]
        found = fight.choose(holder, "Chosen location", f"Where does {holder} crush {held}?", places)
    return LOCATIONS[LOCATIONS.index(found)]


@action(
    "release",
    "hold",
    ends_hold=True,
    applies=lambda _, by, held: None if hits(by, held) else f"not holding {held}",
    chancy=False,
)
def release(fight: Fight, holder: Fighter, held: Fighter, options: NoOptions) -> None:
    """Let go. This does not use up the action."""
    fight.let_go(holder, held)
    fight.headline(f"{holder} lets go of {held}")
    fight.keep_turn()


def _counted(number: int, more: str = "") -> str:
    return f"{number} {more}controlling {'hit' if number == 1 else 'hits'}"
