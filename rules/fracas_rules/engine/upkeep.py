"""Conditions and holds as time passes: the turns that they cost, and all the ways in which they end."""

from msgspec.structs import replace

from fracas_rules.engine.bodies import CARRIED
from fracas_rules.engine.concealment import left_on
from fracas_rules.engine.conditions import ConditionRule, Ending, Grip
from fracas_rules.engine.effects import Effect
from fracas_rules.engine.fight import AnyFight
from fracas_rules.engine.fighter import AnyFighter
from fracas_schema.cards import Ref


def lost_turn(fight: AnyFight, fighter: AnyFighter) -> str | None:
    """The fighter's turn has come. If a condition takes it, the sentence. It counts against each that counts turns."""
    in_extra, in_order = fight.tracker.in_extra, fight.rules.catalogue.in_order(fighter.conditions)
    causes = [each for each in in_order if each.loses_turn and not (in_extra and each.spares_extra_turns)]
    if not causes:
        _end(fight, fighter, "turn-start")
        return None
    counted = [each for each in causes if each.counts_turns]
    for condition in counted:
        _run_down(fight, fighter, condition)
    return f"{fighter} {(counted or causes)[0].loses_turn}"


def end_turn(fight: AnyFight, fighter: AnyFighter) -> None:
    _end(fight, fighter, "turn-end")
    for grip in fighter.holding:
        if grip.rule.slips:
            fight.regrip(grip, replace(grip, kept=False) if grip.kept else None)
            if not grip.kept:
                fight.say(f"{fighter} {grip.rule.slips}")


def end_round(fight: AnyFight) -> None:
    """Of someone who is out, only their coming round is told."""
    for fighter_id in fight.tracker.places:
        if not (fighter := fight.fighters[fighter_id]).conditions:
            continue
        was_out = fight.out(fighter)
        _end(fight, fighter, "lost-turns-or-round")
        for condition in fight.rules.catalogue.in_order(fighter.conditions):
            if condition.ends == "round" and _run_down(fight, fighter, condition):
                fight.wear_off(fighter, condition, told=not (fight.out(fighter) if condition.out else was_out))
    if grounds := fight.tracker.grounds:
        grounds[:] = [replace(ground, left=ground.left - 1) for ground in grounds if ground.left > 1]


def lingering_harm(fight: AnyFight) -> bool:
    """As a round ends, effects and fires do their damage, each on a card of its own. Whether any did."""
    harmed, grounds = False, fight.tracker.grounds
    for fighter in fight.fighters.values():
        for condition in fighter.conditions:
            if condition.damage_each_round and fighter.id in fight.tracker.places and not fight.past_harm(fighter):
                fight.card(None, fighter, "harm" if condition.secret else condition.icon, "note")
                fight.confiding = condition.secret
                damage = fight.roll(fighter, "Lingering damage", condition.damage_each_round, "house", Ref("effects"))
                fight.confiding = False
                cause = condition.typed.as_cause if isinstance(condition.typed, Effect) else f"being {condition.spoken}"
                fight.harm(fighter, damage, None if condition.secret else cause, lingering=True)
                harmed = True
        burning = left_on(fight, fight.board.footprint(fighter), "fire") if grounds else 0
        if burning and not fight.past_harm(fighter):
            fight.card(None, fighter, "fire", "note")
            fight.harm(fighter, burning, "the fire")
            harmed = True
    return harmed


def settle(fight: AnyFight) -> bool:
    """End the holds that cannot last, and the conditions whose source is gone. Whether there were any to look at."""
    found = False
    for fighter in fight.fighters.values():
        if fighter.conditions or fighter.held_by or fighter.holding:
            for grip in fighter.held_by:
                found = True
                if grip in fighter.held_by:
                    _settle_hold(fight, grip, fighter)
            for grip in fighter.holding:
                if grip.on not in fight.fighters:
                    fight.regrip(grip, None)
            for condition, lasting in fighter.conditions.items():
                if lasting.source:
                    found = True
                    _settle_source(fight, fighter, condition, lasting.source)
            if fighter.prop and CARRIED in fighter.conditions and not _carried(fight, fighter):
                fight.lift(fighter, CARRIED)
    return found


def leave(fight: AnyFight, fighter: AnyFighter) -> None:
    """The fighter leaves the combat, or it ends."""
    fight.break_holds(fighter)
    fight.lift(fighter, *(condition for condition in fighter.conditions if not condition.outlasts_combat))
    for other in fight.fighters.values():
        if other.conditions:
            fight.lift(other, *(each for each, lasting in other.conditions.items() if lasting.source == fighter.id))


def _carried(fight: AnyFight, thing: AnyFighter) -> bool:
    return any(loot.owner == thing.id for fighter in fight.fighters.values() for loot in fighter.gear.loot)


def _end(fight: AnyFight, fighter: AnyFighter, ending: Ending) -> None:
    for condition in fighter.conditions:
        if condition.ends == ending:
            fight.lift(fighter, condition)


def _run_down(fight: AnyFight, fighter: AnyFighter, condition: ConditionRule) -> bool:
    """Whether that was the last of it."""
    lasting = fighter.conditions[condition]
    if lasting.left <= 1:
        return fight.lift(fighter, condition)
    fight.set_condition(fighter, condition, lasting.left - 1, lasting.source)
    return False


def _settle_hold(fight: AnyFight, grip: Grip, held: AnyFighter) -> None:
    holder, rule = fight.fighters.get(grip.by), grip.rule
    if holder is None or fight.gone(holder) or fight.gone(held) or fight.forbidden(holder, "hold"):
        fight.regrip(grip, None)
    elif not (rule.lasts(fight, holder, held) if rule.lasts else fight.board.touching(holder, held)):
        fight.regrip(grip, None)
        if rule.broken:
            fight.let_go(held, holder)
            fight.say(rule.broken.format(holder=holder, held=held))


def _settle_source(fight: AnyFight, bearer: AnyFighter, condition: ConditionRule, source_id: str) -> None:
    source = fight.fighters.get(source_id)
    if source is None or fight.gone(source) or fight.out(bearer):
        fight.wear_off(bearer, condition, told=not fight.out(bearer))
