"""The odds of each answer to an open question, given all that has happened in its exchange so far."""

from collections.abc import Callable, Collection, Hashable, Sequence
from typing import Any, Concatenate

from fracas_rules.engine.dice import Dice, Scale
from fracas_rules.engine.fight import P, V
from fracas_rules.engine.fighter import AnyFighter
from fracas_rules.engine.play import adjusted, read_intent, resolve
from fracas_rules.engine.refereed import Refereed
from fracas_rules.engine.rules import Rules
from fracas_rules.probability.distribution import Odds
from fracas_rules.probability.odds import Enumerating
from fracas_schema.cards import Mod, Ref
from fracas_schema.exchanges import Choice, Exchange, Intent, Question, QuestionKind
from fracas_schema.values import Origin


def answer_odds(
    rules: Rules, exchange: Exchange, question: Question, disguised: Collection[str] = (), *, secrets: bool = True
) -> dict[str, Odds]:
    """By choice, the odds of the attack that the question is about, or that the choice would make.

    The `disguised` fighters' stand-ins are put in before that attack's rule starts, and each roll up to the question
    comes out as it really did. If a stand-in would not come to the question at all, it is put in at the question.
    """
    if not isinstance(exchange.cause, Intent) or question.kind == "dice":
        return {}
    try:
        return _Resuming(rules, exchange, question, disguised, secrets).by_choice(exchange.cause, early=True)
    except _Strayed:
        return _Resuming(rules, exchange, question, disguised, secrets).by_choice(exchange.cause, early=False)


class _Finished(Exception):
    """The attack that the question was about is over."""


class _Strayed(Exception):
    """With the stand-ins, the rule did not go the way that it really went."""


class _Resuming(Enumerating):
    """Replays an exchange's results up to one question, gives that a fixed answer, and enumerates the rest.

    A rehearsal with the real sheets finds those results, and the number of the rule that asks. The action's is 0.
    """

    def __init__(
        self, rules: Rules, exchange: Exchange, question: Question, disguised: Collection[str], secrets: bool
    ) -> None:
        super().__init__(rules, exchange.inputs, exchange.adjustments)
        self.secrets = secrets
        self._answers, self._question, self._disguised = exchange.answers, question, disguised
        self._results: dict[str, Any] = {}
        self._choice = ""
        self._rehearsing = self._replaying = True
        self._rules_begun = self._this_rule = 0
        self._asking_rule: int | None = None

    def by_choice(self, intent: Intent, *, early: bool) -> dict[str, Odds]:
        attempt = read_intent(self, intent)

        def from_the_top() -> None:
            self._replaying, self.depth, self._rules_begun = True, 0, 0
            try:
                self._begin_rule()
                resolve(self, attempt)
            except _Finished:
                return
            if self._replaying and self._asking_rule is not None:
                raise _Strayed

        self.odds(from_the_top)
        self._rehearsing, self._asking_rule = False, self._this_rule if early else None
        found = {}
        for choice in self._question.choices:
            self._choice = choice.id
            found[choice.id] = self.odds(from_the_top)
        return found

    def _begin_rule(self) -> None:
        self._this_rule, self._rules_begun = self._rules_begun, self._rules_begun + 1
        if self._this_rule == self._asking_rule:
            self.disguise(self._disguised)

    def _replayed(
        self, who: AnyFighter, label: str, dice: Dice, mods: Sequence[Mod], read: Callable[[int, int], V]
    ) -> V:
        """`read` takes the dice's total and the sum of the modifiers."""
        key = self._keys.next(who.id, label)
        if self._rehearsing:
            modifier = sum(mod.value for mod in adjusted(tuple(mods), self._adjustments.get(key, ())))
            self._results[key] = read(dice.total(sum(self._answers[key].faces)), modifier)
        elif key not in self._results:
            raise _Strayed
        result: V = self._results[key]
        return result

    def _roll(
        self, who: AnyFighter, label: str, dice: Dice, origin: Origin, ref: Ref | None, mods: Sequence[Mod]
    ) -> int:
        if self._replaying:
            return self._replayed(who, label, dice, mods, lambda total, modifier: total + modifier)
        return super()._roll(who, label, dice, origin, ref, mods)

    def look_up(
        self, who: AnyFighter, label: str, dice: Dice, scale: Scale[V], origin: Origin, ref: Ref | None = None
    ) -> V:
        if self._replaying:
            return self._replayed(who, label, dice, (), lambda total, _: scale.band(total).value)
        return super().look_up(who, label, dice, scale, origin, ref)

    def _check(
        self,
        who: AnyFighter,
        label: str,
        dice: Dice,
        mods: Sequence[Mod],
        scale_for: Callable[[int], Scale[V]],
        origin: Origin,
        ref: Ref | None,
    ) -> V:
        if self._replaying:
            return self._replayed(who, label, dice, mods, lambda total, number: scale_for(number).band(total).value)
        return super()._check(who, label, dice, mods, scale_for, origin, ref)

    def amount(self, who: AnyFighter, label: str, dice: Dice, origin: Origin, ref: Ref | None = None) -> int:
        return self.roll(who, label, dice, origin) if self._replaying else super().amount(who, label, dice, origin)

    def choose(
        self, who: AnyFighter, label: str, text: str, choices: Sequence[Choice], kind: QuestionKind = "choice"
    ) -> str:
        if not self._replaying or len(choices) == 1:
            return super().choose(who, label, text, choices, kind)
        key = self._keys.next(who.id, label)
        if key != self._question.key:
            made = self._answers[key].choice if key in self._answers else None
            if not any(choice.id == made for choice in choices):
                raise _Strayed
            return made or ""
        if self._rehearsing:
            raise _Finished
        self._replaying = False
        if self._asking_rule is None:
            self.disguise(self._disguised)
        if kind == "attack":
            # Declining makes no card, and so has no target and no chance.
            self._walk.forget_facts()
            self._actor = self._target = None
        return self._choice

    def follow_up(self, rule: Callable[Concatenate[Any, P], None], *args: P.args, **kwargs: P.kwargs) -> None:
        if self._replaying:
            actor, target, facts, outer = self._actor, self._target, self._walk.outcome(), self._this_rule
            self._walk.forget_facts()
            self._begin_rule()
            Refereed.follow_up(self, rule, *args, **kwargs)
            if not self._replaying:
                raise _Finished
            self._actor, self._target, self._this_rule = actor, target, outer
            self._walk.restore(facts)

    def tail(self, rule: Callable[..., None], *args: Hashable) -> None:
        if self._replaying:
            rule(self, *args)
        else:
            super().tail(rule, *args)
