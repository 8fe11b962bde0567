"""Whether a fighter may take an action."""

from typing import Any

from msgspec import Struct

from fracas_rules.engine.action import AnyAction
from fracas_rules.engine.bodies import CARRIED
from fracas_rules.engine.common_actions import COMMON_ACTIONS, PASS
from fracas_rules.engine.conditions import EVERY_ACTION
from fracas_rules.engine.fight import AnyFight
from fracas_rules.engine.fighter import AnyFighter
from fracas_schema.values import Cell

_NEVER = {action.id for action in COMMON_ACTIONS}


class Attempt(Struct, frozen=True, gc=False):
    """An intent, with its names looked up and its options read."""

    action: AnyAction
    actor: AnyFighter
    target: AnyFighter
    options: Any

    def out_of_place(self, fight: AnyFight) -> str | None:
        """Why the action belongs to another situation, and so is folded away."""
        action, actor = self.action, self.actor
        if action.applies and (reason := action.applies(fight, actor, self.target)):
            return reason
        if actor.body == "animal" and not (action.for_animals or action.id in _NEVER):
            return "not for an animal"
        could_fold = actor.conditions and fight.rules.catalogue.folds
        found = fight.forbidder(actor, _names(action)) if could_fold else None
        return found[1] if found and found[0].folds else None

    def refused(self, fight: AnyFight) -> str | None:
        """Any reason against it that has nothing to do with where the two are."""
        action, actor = self.action, self.actor
        if self.target.prop and not action.on_objects:
            return f"{self.target} is an object"
        if fight.tracker.attacks and fight.tracker.current == actor.id and not (action.repeats or action.id in _NEVER):
            return "only attacks are left in this turn"
        if actor.conditions and (found := fight.forbidder(actor, _names(action))):
            return found[1]
        return (action.why_not and action.why_not(fight, actor, self.target, self.options)) or None


def allowed(
    fight: AnyFight,
    action: AnyAction,
    actor: AnyFighter,
    target: AnyFighter,
    to: Cell | None = None,
    options: Any = None,
) -> Attempt | None:
    """The attempt, if it is allowed. It puts `to`, or else the default cell, on the fight."""
    if options is None:
        options = action.options()
    if action.fitted:
        action = action.fit(actor, options)
    if action.applies and action.applies(fight, actor, target):
        return None
    fight.destination = to or (action.destination(fight, actor, target) if action.destination else None)
    attempt = Attempt(action, actor, target, options)
    return None if hindrance(fight, attempt) else attempt


def hindrance(fight: AnyFight, attempt: Attempt, *, by_ruling: bool = False) -> str | None:
    """Why the attempt is not allowed, leaving aside whose turn it is."""
    action, actor, target = attempt.action, attempt.actor, attempt.target
    if actor.prop and action is PASS and fight.tracker.current == actor.id:
        # A stored combat can be waiting for what has since become an object.
        return None
    if not fight.fighting(actor) or (fight.tracker.over and action.id == "power"):
        if action.id == "power" and not (fight.under_way or action.at_peace):
            return "that needs a combat"
        if fight.under_way or not action.at_peace or actor.prop:
            return "out of the fight" if actor.id in fight.tracker.places else "not in the combat"
        if fight.out(actor):
            return "out of the fight"
    if action.aim in ("foe", "friend"):
        if target is actor:
            return "choose someone else as the target"
        felt = action.ends_hold and target in fight.entangled(actor)
        if target.id not in fight.tracker.places and not (target.prop or felt):
            return f"{target} is not in the combat"
        if target.prop and CARRIED in target.conditions:
            return f"{target} has been picked up"
    measured = action.reach and not by_ruling
    walled = measured and fight.board.terrain.barriers
    return (
        ((action.applies or actor.conditions or actor.body != "person") and attempt.out_of_place(fight))
        or (measured and action.reach and action.reach(fight, actor, target))
        or (walled and action.aim != "area" and fight.board.barrier(actor, target, missile=action.missile))
        or attempt.refused(fight)
        or (action.destination and fight.destination is None and "choose where to go")
        or None
    )


def _names(action: AnyAction) -> tuple[str, ...]:
    """Those under which a condition can forbid it. A move is forbidden through `fight.stride`."""
    return () if action.id in _NEVER else (action.id, *action.tags, EVERY_ACTION)
