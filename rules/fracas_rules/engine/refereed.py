"""A fight that is bound to a table's rules: the base of every way in which one is played or looked at."""

from collections.abc import Iterable
from copy import copy
from typing import Any

from msgspec.structs import replace

from fracas_rules.engine.attempts import Attempt
from fracas_rules.engine.badges import with_badges
from fracas_rules.engine.conditions import EVERY_ACTION
from fracas_rules.engine.fight import Fight
from fracas_rules.engine.fighter import AnyFighter
from fracas_rules.engine.models import NO_MODELS, Models, entangled, models_for
from fracas_rules.engine.objects import object_status
from fracas_rules.engine.rules import Rules
from fracas_rules.engine.stored_fighters import ENGINE_KEY, read_back
from fracas_schema.exchanges import Choice, Inputs
from fracas_schema.status import Status


class Refereed(Fight[Any, Any, Any]):
    rules: Rules

    def __init__(self, rules: Rules, inputs: Inputs, models: Models = NO_MODELS) -> None:
        """`models` save reading those of the pieces that they fit."""
        self.models, unread, fighters = models, inputs.pieces, None
        if models:
            self.models = models = models_for(rules, unread, models)
            together = entangled(models)
            fighters = {
                piece.id: model.copy(piece, model.bare if piece.id in together else model.fighter)
                for piece, model in zip(unread, models.values(), strict=True)
            }
            unread = tuple([piece for piece in unread if piece.id in together]) if together else ()
        super().__init__(rules, inputs, fighters)
        self.has_morale = rules.checks_morale and any(f.npc and f.sheet.morale for f in self.fighters.values())
        for piece in unread:
            if ENGINE_KEY in piece.state:
                read_back(self, self.fighters[piece.id], piece.state[ENGINE_KEY], rules.read_arm)
            if not rules.state_fields.issuperset(piece.state):
                rules.ruleset.carry_over(self, self.fighters[piece.id], piece.state)

    def stride(self, fighter: AnyFighter) -> int | str:
        ruleset = self.rules.ruleset
        if fighter.prop:
            return "it is an object"
        if not fighter.conditions:
            return ruleset.stride(self, fighter)
        stride = self.forbidden(fighter, "move", EVERY_ACTION) or ruleset.stride(self, fighter)
        return stride if isinstance(stride, str) or ruleset.counts_cells else max(1, stride + fighter.bonus("move"))

    def harm(self, victim: AnyFighter, damage: int, source: str | None, *, lingering: bool = False) -> None:
        if full := self.rules.full:
            (full.linger if lingering and not victim.prop else full.harm)(self, victim, damage, source)

    def past_harm(self, fighter: AnyFighter) -> bool:
        full = self.rules.full
        return full is None or full.death in fighter.conditions or bool(fighter.prop and fighter.out)

    def moved(self, fighter: AnyFighter, steps: int) -> None:
        self.rules.ruleset.moved(self, fighter, steps)

    def status(self, fighter: AnyFighter, *, figures: bool = True) -> Status:
        ruleset = self.rules.ruleset
        if fighter.prop:
            return object_status(fighter, fighter.prop)
        known = self.as_known(fighter)
        status = ruleset.status(self, known)
        if figures:
            status = replace(status, figures=(*status.figures, *ruleset.figures(self, known)))
        return with_badges(self, fighter, status, as_imposed=ruleset.badge_order == "imposed")

    def as_known(self, fighter: AnyFighter) -> AnyFighter:
        """A stand-in with no secret effects, for the figures that players read."""
        if not any(condition.secret for condition in fighter.conditions):
            return fighter
        known = copy(fighter)
        known.conditions = {each: case for each, case in fighter.conditions.items() if not each.secret}
        return known

    def open_attacks(self, actor: AnyFighter, target: AnyFighter, actions: Iterable[str]) -> list[Choice]:
        attempts = (
            Attempt(each, actor, target, each.options()) for each in map(self.rules.actions.__getitem__, actions)
        )
        return [
            Choice(attempt.action.id, attempt.action.label_for(actor, attempt.options), icon=attempt.action.icon)
            for attempt in attempts
            if not (attempt.out_of_place(self) or attempt.refused(self))
        ]

    def perform(self, action: str, actor: AnyFighter, target: AnyFighter) -> None:
        found = self.rules.actions[action]
        found.resolve(self, actor, target, found.options())


class Standstill(Refereed):
    """A fight to look at and not to play: for statuses, offers and what is allowed."""

    def _refuse(self, *args: Any, **kwargs: Any) -> Any:
        raise RuntimeError("Only a rule that resolves something may roll or ask")

    _roll = look_up = _check = choose = _refuse
