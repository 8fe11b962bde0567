"""The arithmetic of odds: a walk over a tree of dice, and the sums of what it finds."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from math import lcm

import msgspec
from msgspec import Struct

from fracas_rules.engine.dice import Dice, V
from fracas_rules.engine.ruleset import AnyRuleSet, Outcome
from fracas_schema.cards import Mod


@dataclass(frozen=True, eq=False)
class Distribution:
    """Outcomes with whole-number weights, which add up to `total`."""

    weights: dict[Outcome, int]
    total: int


class Check(Struct, frozen=True):
    """A roll against a number, as it will be made."""

    key: str
    who: str
    label: str
    dice: Dice
    mods: tuple[Mod, ...]
    needs: str | None


class Odds(Struct, frozen=True):
    """`location`, `damage` and `effects` are given that the attack lands, and leave out what cannot happen."""

    lands: Fraction
    location: dict[str, Fraction]
    damage: dict[int | str, Fraction]
    effects: dict[str, Fraction]
    distribution: Distribution
    checks: tuple[Check, ...]
    actor: str | None
    target: str | None
    on_animal: bool = False
    """The target is one, and so its locations go by other names."""

    def chance_for(self, fighter_id: str) -> Fraction:
        """That it goes this fighter's way. A bystander, such as one in a spray, hopes what the target does."""
        return self.lands if self.actor in (fighter_id, None) else 1 - self.lands


class Walk:
    """One run's place in the tree, and the facts that it has gathered."""

    def __init__(self) -> None:
        self._path: list[int] = []
        self._widths: list[int] = []
        self._restart()

    def _restart(self) -> None:
        self._depth = 0
        self.ways = self.out_of = 1
        self.forget_facts()

    def forget_facts(self) -> None:
        self.carded = self.landed = False
        self.location: str | None = None
        self.damage: int | str | None = None
        self.effects: frozenset[str] = frozenset()
        self.tails: list[Distribution] = []

    def outcome(self) -> Outcome:
        return Outcome(self.landed, self.location, self.damage, self.effects)

    def restore(self, facts: Outcome) -> None:
        self.carded = True
        self.landed, self.location, self.damage, self.effects = msgspec.structs.astuple(facts)

    def branch(self, options: Sequence[tuple[V, int]], dice: Dice) -> V:
        path, depth = self._path, self._depth
        if depth == len(path):
            path.append(0)
            self._widths.append(len(options))
        value, ways = options[path[depth]]
        self._depth = depth + 1
        self.ways *= ways
        self.out_of *= dice.sides**dice.count
        return value

    def advance(self) -> bool:
        """Move to the next leaf. False when there is none."""
        while self._path and self._path[-1] + 1 == self._widths[-1]:
            self._path.pop()
            self._widths.pop()
        if self._path:
            self._path[-1] += 1
        self._restart()
        return bool(self._path)


def add_damage(first: int | str | None, second: int | str | None) -> int | str | None:
    """Points add up. Of rows of a damage chart, the first counts."""
    if isinstance(first, int) and isinstance(second, int):
        return first + second
    return second if first is None else first


Joined = dict[tuple[Outcome, tuple[Distribution, ...]], Distribution]


def combine(leaves: Mapping[tuple[Outcome, tuple[Distribution, ...], int], int], joined: Joined) -> Distribution:
    """`joined` remembers what an outcome comes to with its tails, which is the same under every defence."""
    shares = []
    for (outcome, tails, out_of), ways in leaves.items():
        if tails and (outcome, tails) not in joined:
            joined[outcome, tails] = _join(outcome, tails)
        part = joined[outcome, tails] if tails else None
        shares.append((part or outcome, ways, out_of * part.total if part else out_of))
    total = lcm(*{out_of for *_, out_of in shares})
    weights: dict[Outcome, int] = defaultdict(int)
    merged: dict[Outcome | Distribution, int] = defaultdict(int)
    for each, ways, out_of in shares:
        merged[each] += ways * (total // out_of)
    for each, share in merged.items():
        if isinstance(each, Outcome):
            weights[each] += share
        else:
            for outcome, ways in each.weights.items():
                weights[outcome] += ways * share
    return Distribution(dict(weights), total)


def _join(outcome: Outcome, tails: tuple[Distribution, ...]) -> Distribution:
    part, total = {outcome: 1}, 1
    for tail in tails:
        joined: dict[Outcome, int] = defaultdict(int)
        for a, a_ways in part.items():
            for b, b_ways in tail.weights.items():
                damage = add_damage(a.damage, b.damage)
                both = Outcome(a.landed or b.landed, a.location or b.location, damage, a.effects | b.effects)
                joined[both] += a_ways * b_ways
        part, total = joined, total * tail.total
    return Distribution(part, total)


def summarise(
    distribution: Distribution, ruleset: AnyRuleSet, checks: tuple[Check, ...], actor: str | None, target: str | None
) -> Odds:
    landed = 0
    location: dict[str, int] = defaultdict(int)
    damage: dict[int | str, int] = defaultdict(int)
    effects: dict[str, int] = defaultdict(int)
    for outcome, ways in distribution.weights.items():
        if outcome.landed:
            landed += ways
            damage[ruleset.no_damage if outcome.damage is None else outcome.damage] += ways
            if outcome.location:
                location[outcome.location] += ways
            for effect in outcome.effects:
                effects[effect] += ways
    places = {row: place for place, row in enumerate(ruleset.damage_rows)}
    order = sorted(damage, key=lambda key: key if isinstance(key, int) else places.get(key, len(places)))
    return Odds(
        Fraction(landed, distribution.total),
        {key: Fraction(ways, landed) for key, ways in location.items()},
        {key: Fraction(damage[key], landed) for key in order},
        {key: Fraction(effects[key], landed) for key in sorted(effects)},
        distribution,
        checks,
        actor,
        target,
    )
