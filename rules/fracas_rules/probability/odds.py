"""Exact odds: the same rules that resolve play, run once for every way in which their questions can be answered."""

from collections import defaultdict
from collections.abc import Callable, Collection, Hashable, Mapping, Sequence
from typing import Any, Concatenate

import msgspec

from fracas_rules.engine.bodies import TOUGHEST
from fracas_rules.engine.dice import Dice, Scale, totals
from fracas_rules.engine.exchange import Keys
from fracas_rules.engine.fight import NO_DEFENCE, P, V
from fracas_rules.engine.fight_state import copy_tracker
from fracas_rules.engine.fighter import AnyFighter, Fighter
from fracas_rules.engine.play import adjusted, read_intent, resolve
from fracas_rules.engine.refereed import Refereed
from fracas_rules.engine.rules import Rules
from fracas_rules.engine.ruleset import Outcome
from fracas_rules.probability.distribution import (
    Check,
    Distribution,
    Joined,
    Odds,
    Walk,
    add_damage,
    combine,
    summarise,
)
from fracas_rules.probability.staging import stage
from fracas_schema.cards import CardKind, Mod, Ref
from fracas_schema.exchanges import Adjustment, Choice, Inputs, Intent, QuestionKind
from fracas_schema.status import BodyPart
from fracas_schema.values import Origin, Refusal

_MOST_PATHS = 100_000


class ActionOdds:
    """The odds of one action under each defence. It is not checked that the action is allowed.

    `adjustments` count on the rolls that `Odds.checks` lists.

    The sheets of the fighters in `disguised` are replaced by what anyone can tell of them. With `staged`, the
    inputs come from `face_to_face` and are set up for the action, and one that is still not allowed is refused.
    Without `secrets`, secret effects do not count.
    """

    def __init__(
        self,
        rules: Rules,
        inputs: Inputs,
        intent: Intent,
        adjustments: Mapping[str, tuple[Adjustment, ...]] | None = None,
        disguised: Collection[str] = (),
        *,
        staged: bool = False,
        secrets: bool = True,
    ) -> None:
        self._fight = Enumerating(rules, inputs, adjustments or {})
        self._fight.secrets = secrets
        self._fight.disguise(disguised)
        self._attempt = (stage if staged else read_intent)(self._fight, intent)
        self._known: dict[str, Odds] = {}

    def against(self, defence: str = NO_DEFENCE.id) -> Odds:
        """The odds if the target makes this defence wherever it is open to them."""
        if defence not in self._known:
            self._fight.defence = defence
            self._known[defence] = self._fight.odds(lambda: resolve(self._fight, self._attempt))
        return self._known[defence]

    def defences(self) -> list[Choice]:
        """The defences that the target would be asked about."""
        self.against()
        return list(self._fight.defences_offered.values())

    def best_defence(self) -> Choice | None:
        """The one that most often stops the attack; of equals, the first."""
        return min(self.defences(), key=lambda defence: self.against(defence.id).lands, default=None)


class Enumerating(Refereed):
    """Walks the tree of answers depth first. Each leaf is a fresh run that follows a list of branch numbers."""

    counting = True

    def __init__(self, rules: Rules, inputs: Inputs, adjustments: Mapping[str, tuple[Adjustment, ...]]) -> None:
        super().__init__(rules, inputs)
        self.secrets = True
        """Whether secret effects still count once the stand-ins are in."""
        self.defence = NO_DEFENCE.id
        self.defences_offered: dict[str, Choice] = {}
        self._adjustments = adjustments
        self._keys = Keys()
        self._tails: dict[Hashable, Distribution] = {}
        self._joined: Joined = {}
        self._checks: dict[str, Check] = {}
        self._actor: AnyFighter | None = None
        self._target: AnyFighter | None = None
        self._in_tail = 0
        self._paths = 0
        self._walk = Walk()

    def disguise(self, fighter_ids: Collection[str]) -> None:
        for fighter in self.fighters.values():
            if fighter.id in fighter_ids:
                self.rules.disguise(fighter)
                if fighter.prop:
                    # The chance of breaking it would tell how tough it is.
                    fighter.prop = msgspec.structs.replace(fighter.prop, toughness=TOUGHEST)
            if not self.secrets and fighter.conditions:
                self.lift(fighter, *(condition for condition in fighter.conditions if condition.secret))

    def odds(self, rule: Callable[[], None]) -> Odds:
        self._checks = {}

        def afresh() -> None:
            self._keys = Keys()
            rule()

        distribution = self._distribution(afresh)
        actor, target = (fighter.id if fighter else None for fighter in (self._actor, self._target))
        odds = summarise(distribution, self.rules.ruleset, tuple(self._checks.values()), actor, target)
        return msgspec.structs.replace(odds, on_animal=self._target is not None and self._target.body == "animal")

    def _distribution(self, rule: Callable[[], None]) -> Distribution:
        outer, walk = self._walk, Walk()
        self._walk = walk
        decode = self.rules.state_decoder.decode
        encoded = [(fighter, msgspec.msgpack.encode(fighter.state)) for fighter in self.fighters.values()]
        saved = [(f, f.state, f.snapshot(), data) for f, data in encoded]
        tracker = self.tracker
        # Runs work on copies, so that a rule which is waiting for this tail still holds the states that it had.
        self.tracker = copy_tracker(tracker)
        for fighter, data in encoded:
            fighter.state = decode(data)
        leaves: dict[tuple[Outcome, tuple[Distribution, ...], int], int] = defaultdict(int)
        while True:
            self._paths += 1
            if self._paths > _MOST_PATHS:
                raise Refusal("limit", "There are too many ways for this to turn out to count them all.")
            rule()
            leaves[walk.outcome(), tuple(walk.tails), walk.out_of] += walk.ways
            for fighter, state, snapshot, data in saved:
                fighter.restore(snapshot)
                if fighter.state != state:
                    fighter.state = decode(data)
            if self.tracker != tracker:
                self.tracker = copy_tracker(tracker)
            if not walk.advance():
                break
        for fighter, state, *_ in saved:
            fighter.state = state
        self._walk, self.tracker = outer, tracker
        return combine(leaves, self._joined)

    def _roll(
        self, who: AnyFighter, label: str, dice: Dice, origin: Origin, ref: Ref | None, mods: Sequence[Mod]
    ) -> int:
        return self._walk.branch(totals(dice), dice) + _sum(mods)

    def look_up(
        self, who: AnyFighter, label: str, dice: Dice, scale: Scale[V], origin: Origin, ref: Ref | None = None
    ) -> V:
        return self._walk.branch(scale.weights(dice), dice)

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
        if self._in_tail or (self._walk.landed and not self._adjustments):
            return self._walk.branch(scale_for(_sum(mods)).weights(dice), dice)
        key = self._keys.next(who.id, label)
        if key in self._adjustments:
            mods = adjusted(tuple(mods), self._adjustments[key])
        scale = scale_for(_sum(mods))
        if key not in self._checks and not self._walk.landed:
            self._checks[key] = Check(key, who.id, label, dice, tuple(mods), scale.needs)
        return self._walk.branch(scale.weights(dice), dice)

    def amount(self, who: AnyFighter, label: str, dice: Dice, origin: Origin, ref: Ref | None = None) -> int:
        return dice.total(dice.count)

    def choose(
        self, who: AnyFighter, label: str, text: str, choices: Sequence[Choice], kind: QuestionKind = "choice"
    ) -> str:
        # Anyone else who is asked for a defence, such as a bystander in a spray, makes the default one.
        if kind != "defence" or who is not self._target:
            return choices[0].id
        offered = {choice.id: choice for choice in choices if choice.id != NO_DEFENCE.id}
        self.defences_offered |= offered
        return self.defence if self.defence in offered else NO_DEFENCE.id

    def follow_up(self, rule: Callable[Concatenate[Any, P], None], *args: P.args, **kwargs: P.kwargs) -> None:
        pass

    def tail(self, rule: Callable[..., None], *args: Hashable) -> None:
        named = [a.likeness() if isinstance(a, Fighter) else a for a in args]
        key = (rule, self._target, *named)
        if key not in self._tails:
            self._in_tail += 1
            self._tails[key] = self._distribution(lambda: rule(self, *args))
            self._in_tail -= 1
        self._walk.tails.append(self._tails[key])

    def card(self, actor: AnyFighter | None, target: AnyFighter | None, icon: str, kind: CardKind = "action") -> None:
        if not self._walk.carded and not self._in_tail:
            self._walk.carded, self._actor, self._target = True, actor, target or actor

    def lands(self) -> None:
        self._walk.landed = True

    def blow(self, target: AnyFighter, location: str | None, damage: int | str, part: BodyPart | None = None) -> None:
        if target.conditions:
            super().blow(target, location, damage)
        if target is self._target:
            walk = self._walk
            walk.location, walk.damage = walk.location or location, add_damage(walk.damage, damage)

    def effect(self, target: AnyFighter, effect: str) -> None:
        if target is self._target:
            self._walk.effects |= {effect}


def _sum(mods: Sequence[Mod]) -> int:
    """A loop is quicker than `sum` over a generator, and this runs for every roll of every path."""
    total = 0
    for mod in mods:
        total += mod.value
    return total
