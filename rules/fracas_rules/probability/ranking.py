"""What works for one sheet against another, judged once, with both unhurt and each action made possible."""

from collections.abc import Collection
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from typing import Any

import msgspec

from fracas_rules.engine.action import AnyAction
from fracas_rules.engine.fighter import AnyFighter
from fracas_rules.engine.play import given
from fracas_rules.engine.refereed import Standstill
from fracas_rules.engine.rules import Rules
from fracas_rules.engine.stored_fighters import looted_state
from fracas_rules.engine.using_powers import power_named
from fracas_rules.probability.distribution import Odds
from fracas_rules.probability.odds import ActionOdds
from fracas_rules.probability.staging import ATTACKER, DEFENDER, face_to_face
from fracas_schema.exchanges import Intent
from fracas_schema.values import Refusal


@dataclass(frozen=True, slots=True)
class Ranked:
    action: AnyAction
    options: Any
    worth: float


@dataclass(frozen=True, slots=True)
class MatchUp:
    attacks: tuple[Ranked, ...]
    """Those that are worth anything, the best first, and once for each weapon."""
    defences: tuple[str, ...]
    """The target's defences that help, the best first."""


class MatchUps:
    """Those of one fight's fighters."""

    def __init__(self, rules: Rules, disguised: Collection[str] = ()) -> None:
        self._rules, self._disguised = rules, disguised
        self._pairs: dict[tuple[AnyFighter, AnyFighter, Any], bytes] = {}
        self._found: dict[tuple[AnyFighter, AnyFighter, Any], MatchUp] = {}

    def known(self, attacker: AnyFighter, target: AnyFighter) -> MatchUp | None:
        return self._found.get((attacker, target, attacker.gear.loot))

    def of(self, attacker: AnyFighter, target: AnyFighter) -> MatchUp:
        key = attacker, target, attacker.gear.loot
        found = self._found.get(key)
        if found is None:
            found = self._found[key] = match_up(self._rules, self._encoded(attacker, target))
        return found

    def of_power(self, user: AnyFighter, target: AnyFighter, name: str) -> tuple[float, float]:
        """The mean worth of a power's damage, and the chance that its effect takes."""
        return _power_worth(self._rules, self._encoded(user, target), name)

    def _encoded(self, attacker: AnyFighter, target: AnyFighter) -> bytes:
        key = attacker, target, attacker.gear.loot
        if key not in self._pairs:
            sheet = self._rules.ruleset.disguise(target.sheet) if target.id in self._disguised else target.sheet
            self._pairs[key] = msgspec.msgpack.encode((attacker.sheet, sheet, looted_state(attacker)))
        return self._pairs[key]


@lru_cache(maxsize=1024)
def match_up(rules: Rules, pair: bytes) -> MatchUp:
    """`pair` is what `face_to_face` takes, as msgpack."""
    inputs = face_to_face(rules, *msgspec.msgpack.decode(pair))
    fight = Standstill(rules, inputs)
    attacker, target = fight.fighters[ATTACKER], fight.fighters[DEFENDER]
    ranked: list[Ranked] = []
    stopped: dict[str, list[Fraction]] = {}
    for action in attacks_of(rules):
        for options in action.each_variant(fight, attacker):
            intent = Intent(action=action.id, actor=ATTACKER, target=DEFENDER, options=given(options))
            try:
                odds = ActionOdds(rules, inputs, intent, staged=True)
                undefended, best = odds.against(), odds.best_defence()
            except Refusal:
                continue
            ranked.append(
                Ranked(action, options, mean_worth(rules, target, odds.against(best.id) if best else undefended))
            )
            for defence in odds.defences() if undefended.lands else ():
                stopped.setdefault(defence.id, []).append(1 - odds.against(defence.id).lands / undefended.lands)
    helps = {defence: sum(shares) / len(shares) for defence, shares in stopped.items()}
    return MatchUp(
        tuple(each for each in sorted(ranked, key=lambda each: -each.worth) if each.worth > 0),
        tuple(best for best in sorted(helps, key=lambda d: -helps[d]) if helps[best] > 0),
    )


@lru_cache(maxsize=4096)
def _power_worth(rules: Rules, pair: bytes, name: str) -> tuple[float, float]:
    inputs = face_to_face(rules, *msgspec.msgpack.decode(pair))
    intent = Intent(action="power", actor=ATTACKER, target=DEFENDER, options={"power": name})
    try:
        odds = ActionOdds(rules, inputs, intent, staged=True).against()
    except Refusal:
        return 0.0, 0.0
    power = power_named(rules.fighter(inputs.pieces[0]), name)
    # A secret effect is left out of odds.
    takes = odds.effects.get(power.effect.name, 0.5 * power.effect.secret) if power and power.effect else 0
    return mean_worth(rules, rules.fighter(inputs.pieces[1]), odds), float(odds.lands * takes)


def attacks_of(rules: Rules) -> list[AnyAction]:
    return [action for action in rules.actions.values() if action.aim == "foe" and action.offered]


def mean_worth(rules: Rules, target: AnyFighter, odds: Odds) -> float:
    distribution, worth = odds.distribution, rules.ruleset.worth
    mean = sum(
        worth(rules.book, target, o) * (ways / distribution.total)
        for o, ways in distribution.weights.items()
        if o.landed
    )
    # A rule set may add up a set of effects, whose order, and so whose last digits, differ between processes.
    return round(mean, 9)
