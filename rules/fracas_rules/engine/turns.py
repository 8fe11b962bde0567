"""The turn order: who is next, when a round ends, and when the combat does."""

from collections.abc import Mapping
from typing import Any

from fracas_rules.engine import bouts, morale, upkeep
from fracas_rules.engine.bodies import TENDED
from fracas_rules.engine.fighter import AnyFighter
from fracas_rules.engine.gear_actions import tidy_up
from fracas_rules.engine.refereed import Refereed
from fracas_rules.engine.ruleset import AnyRuleSet
from fracas_schema.exchanges import Place

# Rules under which everyone loses every turn would otherwise never give the table back.
_MOST_ROUNDS_WITHOUT_A_TURN = 200


def in_order(fight: Refereed) -> list[AnyFighter]:
    """Everyone in the combat, as they would act. Those who delayed come last; in a full tie, the first to join."""
    fighters = (fighter for fighter in fight.combatants if not fighter.prop)
    return sorted(
        fighters,
        key=lambda each: precedence(fight.rules.ruleset, each, fight.tracker.places[each.id], fight.initiative(each)),
        reverse=True,
    )


def begin(
    fight: Refereed, fighters: list[AnyFighter], surprised: list[AnyFighter], bands: Mapping[str, str] = {}
) -> None:
    fight.card(None, None, "flag", "note")
    bout = fight.tracker.bout
    fight.headline(f"A bout begins, {bouts.terms(bout)}" if bout else "Combat begins", "begin")
    for fighter in fighters:
        _enter(fight, fighter, fighter in surprised, bands.get(fighter.id))
    _start_round(fight)
    fight.rules.ruleset.start_phase(fight)


def join(fight: Refereed, fighter: AnyFighter, surprised: bool, band: str | None = None) -> None:
    fight.card(fighter, None, "flag", "note")
    fight.headline(f"{fighter} joins the combat")
    places = fight.tracker.places
    shared = next((place.roll for place in places.values() if band and place.band == band), None)
    _enter(fight, fighter, surprised, band)
    places[fighter.id].roll = fight.rules.ruleset.roll_initiative(fight, fighter) if shared is None else shared


def leave(fight: Refereed, fighter: AnyFighter) -> None:
    fight.card(fighter, None, "flag", "note")
    fight.headline(f"{fighter} leaves the combat")
    _leave(fight, fighter)
    del fight.tracker.places[fighter.id]
    if fight.tracker.current == fighter.id:
        fight.tracker.current, fight.tracker.attacks = None, []


def end(fight: Refereed, sentence: str, winner: str | None = None) -> None:
    fight.card(None, None, "flag", "note")
    fight.headline(sentence, "end")
    fight.closing()
    for fighter in fight.combatants:
        _leave(fight, fighter)
    fight.tracker.over, fight.tracker.winner, fight.tracker.current = True, winner, None
    fight.tracker.attacks, fight.tracker.grounds = [], []


def give_turn(fight: Refereed, fighter: AnyFighter) -> None:
    """The fighter acts now, as their turn of this phase. Whoever was acting keeps theirs for afterwards."""
    tracker = fight.tracker
    tracker.current, tracker.in_extra, tracker.attacks = fighter.id, False, []
    place = tracker.places[fighter.id]
    place.acted = place.yielded = place.fled = False


def end_turn(fight: Refereed) -> None:
    tracker = fight.tracker
    if tracker.current is not None:
        fighter = fight.fighters[tracker.current]
        if fighter.conditions or fighter.holding:
            upkeep.end_turn(fight, fighter)
        fight.rules.ruleset.end_turn(fight, fighter)
        if not tracker.in_extra:
            tracker.places[tracker.current].acted = True
        tracker.current = None
        tracker.attacks.clear()


def carry_on(fight: Refereed) -> None:
    """After anything has happened: end the combat if it is decided, or see that it is someone's turn."""
    tracker, ruleset = fight.tracker, fight.rules.ruleset
    _settle(fight)
    if not tracker.round or tracker.over:
        return
    fight.marshalling = True
    if fight.has_morale or tracker.bout:
        _give_in(fight)
    acting = fight.fighters[tracker.current] if tracker.current is not None else None
    if acting and (not fight.fighting(acting) or (acting.conditions and acting.helpless)):
        end_turn(fight)
    give_up_at = tracker.round + _MOST_ROUNDS_WITHOUT_A_TURN
    while not (tracker.over or _decided(fight)) and tracker.current is None:
        if tracker.round > give_up_at:
            end(fight, "Nobody can act, and the combat ends")
            break
        fighter = _next_up(fight)
        if fighter is None:
            _next_phase(fight)
            continue
        tracker.current = fighter.id
        if sentence := (fighter.conditions and upkeep.lost_turn(fight, fighter)) or ruleset.loses_turn(fight, fighter):
            fight.card(fighter, None, "pass", "note")
            fight.headline(sentence)
            end_turn(fight)
        else:
            break
    fight.marshalling = False


def _settle(fight: Refereed) -> None:
    """The rule set sees only holds that can last, and what it then does may end more."""
    any_left = upkeep.settle(fight)
    fight.rules.ruleset.settle(fight)
    if any_left:
        upkeep.settle(fight)


def _give_in(fight: Refereed) -> None:
    """Submissions in a bout, and morale. Nobody checks it once the fight is won."""
    bout, full = fight.tracker.bout, fight.rules.full
    if bout:
        changed = bout.ends == "knock-out" and bouts.take_submissions(fight)
    else:
        changed = full is not None and len(_sides_left(fight)) > 1 and morale.check_where_due(full, fight)
    if changed:
        _settle(fight)


def _enter(fight: Refereed, fighter: AnyFighter, surprised: bool, band: str | None) -> None:
    ruleset = fight.rules.ruleset
    fight.tracker.places[fighter.id] = Place(band=band)
    fight.lift(fighter, TENDED)
    if surprised and ruleset.surprise:
        fight.impose(fighter, ruleset.surprise)
    ruleset.enter(fight, fighter, surprised)
    if surprised:
        fight.say(f"{fighter} is surprised")


def _leave(fight: Refereed, fighter: AnyFighter) -> None:
    upkeep.leave(fight, fighter)
    tidy_up(fight, fighter)
    fight.rules.ruleset.leave(fight, fighter)


def _sides_left(fight: Refereed) -> list[str]:
    """At most two of them."""
    sides: list[str] = []
    fighters, out = fight.fighters, fight.rules.out
    for fighter_id, place in fight.tracker.places.items():
        fighter = fighters[fighter_id]
        if fighter.side in sides or place.yielded or fighter.prop or out(fighter):
            continue
        if not (fighter.conditions and fighter.helpless):
            if sides:
                return [sides[0], fighter.side]
            sides = [fighter.side]
    return sides


def _decided(fight: Refereed, *, round_ended: bool = False) -> bool:
    sides, bout = _sides_left(fight), fight.tracker.bout
    if len(sides) < 2:
        side, how = sides[0] if sides else None, ""
    elif bout and (verdict := bouts.verdict(fight, bout, round_ended=round_ended)):
        side, how = verdict[0], f", {verdict[1]}"
    else:
        return False
    over = "The bout is over" if bout else "The combat is over"
    # A side that nobody has seen is not named.
    if any(fighter.side == side and not fighter.hidden for fighter in fight.combatants):
        over = f"{over}: victory for {side}{how}"
    elif side is None and how:
        over = f"{over}: a draw{how}"
    end(fight, over, side)
    return True


def precedence(ruleset: AnyRuleSet, fighter: AnyFighter, place: Place, initiative: int) -> tuple[Any, ...]:
    """A band keeps together in a tie."""
    return not place.delayed, ruleset.rank(fighter, initiative, place.roll), place.band or ""


def _next_up(fight: Refereed) -> AnyFighter | None:
    tracker, ruleset = fight.tracker, fight.rules.ruleset
    while tracker.extra:
        fighter = fight.fighters.get(tracker.extra.pop(0))
        if fighter and fight.fighting(fighter):
            tracker.in_extra = True
            return fighter
    tracker.in_extra = False
    first: tuple[AnyFighter, Place, int] | None = None
    best: tuple[Any, ...] = ()
    rules = fight.rules
    for fighter_id, place in tracker.places.items():
        each = fight.fighters[fighter_id]
        if place.acted or place.yielded or rules.out(each) or each.prop:
            continue
        if (initiative := place.ruled) is None:
            roll = place.roll
            initiative = rules.initiative(each, roll) if each.conditions else ruleset.initiative(rules.book, each, roll)
        if not ruleset.acts_in(initiative, tracker.phase):
            continue
        if first is None:
            first = each, place, initiative
        elif (own := precedence(ruleset, each, place, initiative)) > (best := best or precedence(ruleset, *first)):
            first, best = (each, place, initiative), own
    return first[0] if first else None


def _next_phase(fight: Refereed) -> None:
    tracker, ruleset = fight.tracker, fight.rules.ruleset
    for place in tracker.places.values():
        place.acted = place.delayed = False
    if tracker.phase == ruleset.phases[-1]:
        harmed = upkeep.lingering_harm(fight)
        if harmed:
            _settle(fight)
            if fight.has_morale:
                _give_in(fight)
        if (harmed or tracker.bout) and _decided(fight, round_ended=True):
            return
        fight.card(None, None, "turn", "note")
        fight.headline(f"{ruleset.round_name} {tracker.round + 1} begins")
        upkeep.end_round(fight)
        ruleset.end_round(fight)
        _settle(fight)
        _start_round(fight)
    else:
        tracker.phase = ruleset.phases[ruleset.phases.index(tracker.phase) + 1]
    ruleset.start_phase(fight)


def _start_round(fight: Refereed) -> None:
    tracker, ruleset = fight.tracker, fight.rules.ruleset
    tracker.round += 1
    tracker.phase = ruleset.phases[0]
    shared: dict[str | None, int] = {}
    for fighter_id, place in tracker.places.items():
        if fight.fighting(fighter := fight.fighters[fighter_id]):
            place.roll = shared[place.band] if place.band in shared else ruleset.roll_initiative(fight, fighter)
            if place.band:
                shared[place.band] = place.roll
