"""Plays a combat out many times with seeded dice and the policy, and sums up how it goes."""

import random
from collections import Counter
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, field
from math import sqrt
from typing import Any, Concatenate

import msgspec

from fracas_rules.board.doors import doors_of, with_doors_open
from fracas_rules.engine import turns
from fracas_rules.engine.common_actions import PASS
from fracas_rules.engine.dice import Dice, Scale
from fracas_rules.engine.fight import P, V
from fracas_rules.engine.fight_state import copy_tracker
from fracas_rules.engine.fighter import AnyFighter
from fracas_rules.engine.play import act
from fracas_rules.engine.refereed import Refereed
from fracas_rules.engine.rules import Rules
from fracas_rules.probability.doorways import through_doors
from fracas_rules.probability.policy import Policy
from fracas_schema.answers import Fate, Rate, Share, Simulation
from fracas_schema.cards import CardKind, Mod, Ref
from fracas_schema.exchanges import Barrier, Choice, Inputs, Place, QuestionKind, Tracker
from fracas_schema.status import Status
from fracas_schema.values import Origin, Refusal

LONGEST_FIGHT = 100
MOST_FIGHTS = 10_000_000

# House rules can make every blow give its striker another turn, so that a round would never end.
_MOST_ACTIONS_EACH_IN_A_ROUND = 100
_MOST_INJURIES = 8
_Z_95 = 1.959964


def simulate(
    rules: Rules,
    inputs: Inputs,
    fights: int,
    seed: int,
    progress: Callable[[int], None] | None = None,
    enough: Callable[[], bool] = lambda: False,
) -> Simulation:
    """Play on from the combat in `inputs`; with no tracker, each fight begins afresh among all the pieces.

    `progress` is given the number of fights done, about a hundred times in all. `enough` is asked after each fight,
    and can end the run early. Raises a Refusal if the combat is over.
    """
    if not 1 <= fights <= MOST_FIGHTS:
        raise Refusal("invalid", f"The number of fights must be from 1 to {MOST_FIGHTS:,}.")
    if inputs.tracker and inputs.tracker.over:
        raise Refusal("illegal", "The combat is over, so there is nothing to simulate.")
    fight = Simulated(rules, inputs, seed)
    fighters = fight.combatants or fight.able
    tallies = {fighter.id: _Tally() for fighter in fighters}
    winners: Counter[str | None] = Counter()
    lengths: Counter[int] = Counter()
    every = max(1, fights // 100)
    for done in range(1, fights + 1):
        winner, rounds = fight.play_out()
        winners[winner] += 1
        lengths[rounds] += 1
        for fighter_id, status in fight.statuses.items():
            tallies[fighter_id].add(status, fight.tracker.places[fighter_id])
        if progress and (done % every == 0 or done == fights):
            progress(done)
        if enough():
            fights = done
            break
    return Simulation(
        fights=fights,
        seed=seed,
        wins={fighter.side: wilson(winners[fighter.side], fights) for fighter in fighters},
        draws=wilson(winners[None], fights),
        lengths=tuple(sorted(lengths.items())),
        round_name=rules.ruleset.round_name,
        fates=tuple(tally.fate(fighter_id, fights) for fighter_id, tally in tallies.items()),
    )


def wilson(count: int, trials: int) -> Rate:
    """A rate with its 95% Wilson score interval, which stays sound near 0 and 1."""
    squared = _Z_95**2
    middle = (count + squared / 2) / (trials + squared)
    half = _Z_95 * sqrt(count * (trials - count) / trials + squared / 4) / (trials + squared)
    low, high = middle - half if count else 0.0, middle + half if count < trials else 1.0
    return Rate(count=count, rate=count / trials, low=low, high=high)


@dataclass
class _Tally:
    """How one fighter has ended the fights so far."""

    health: float = 0.0
    endings: Counter[str] = field(default_factory=Counter)
    injuries: Counter[str] = field(default_factory=Counter)

    def add(self, status: Status, place: Place) -> None:
        self.health += status.health
        if status.out or place.yielded:
            self.endings[status.out or ("Fled" if place.fled else "Yielded")] += 1
        for injury in {wound.label for wound in status.wounds}:
            self.injuries[injury] += 1

    def fate(self, fighter_id: str, fights: int) -> Fate:
        def shares(counts: Counter[str]) -> tuple[Share, ...]:
            commonest = sorted(counts, key=lambda label: (-counts[label], label))
            return tuple(Share(label=label, share=counts[label] / fights) for label in commonest)

        return Fate(
            token=fighter_id,
            out=wilson(self.endings.total(), fights),
            health=self.health / fights,
            endings=shares(self.endings),
            injuries=shares(self.injuries)[:_MOST_INJURIES],
        )


class Simulated(Refereed):
    """A fight that tells no story, and can be played from its inputs again and again."""

    def __init__(self, rules: Rules, inputs: Inputs, seed: int) -> None:
        super().__init__(rules, inputs)
        self.statuses: dict[str, Status] = {}
        """How the latest fight left each combatant."""
        # Of the generator's methods, only `random` is promised to give the same numbers in every version of Python.
        self._random = random.Random(seed).random
        self.able = [fighter for fighter in self.fighters.values() if not fighter.prop]
        """Everyone but the objects."""
        self._policy = Policy(self)
        self._opening_board = self.board
        self._opening = inputs.tracker if inputs.tracker and inputs.tracker.round else None
        self._starts = [(f, msgspec.msgpack.encode(f.state), f.snapshot()) for f in self.fighters.values()]
        self._pair: tuple[AnyFighter | None, AnyFighter | None] = None, None

    def play_out(self) -> tuple[str | None, int]:
        """The winning side, if any, and the number of rounds fought in."""
        self._reset()
        tracker, fighters, attempt = self.tracker, self.fighters, self._policy.attempt
        first = latest = tracker.round
        actions, most_actions = 0, _MOST_ACTIONS_EACH_IN_A_ROUND * len(tracker.places)
        turns.carry_on(self)
        idle, before, has_doors = True, list[Hashable](), bool(doors_of(self.board.terrain))
        while tracker.current is not None and tracker.round - first < LONGEST_FIGHT and actions < most_actions:
            planned = attempt(fighters[tracker.current])
            chosen = through_doors(self, planned) if has_doors else planned
            if isinstance(chosen, Barrier):
                self.board, idle = self.board.on(with_doors_open(self.board.terrain, chosen)), False
                continue
            act(self, chosen)
            idle = idle and chosen.action is PASS
            if tracker.round != latest:
                now = [fighter.likeness() for fighter in fighters.values()] if idle else []
                if idle and now == before and not tracker.over and self._walled_apart():
                    self.closing()
                    return None, LONGEST_FIGHT
                idle, before = True, now
            actions, latest = actions + 1 if tracker.round == latest else 0, tracker.round
        if not tracker.over:
            self.closing()
        rounds = tracker.round - first + 1
        return (tracker.winner, rounds) if rounds <= LONGEST_FIGHT else (None, LONGEST_FIGHT)

    def _walled_apart(self) -> bool:
        """With that, a round in which all passed and nothing changed would repeat until the fight is called a draw."""
        fighting = filter(self.fighting, self.combatants)
        return all(self.board.steps_round(fighter, foe) is None for fighter in fighting for foe in self.foes(fighter))

    def _reset(self) -> None:
        self.board = self._opening_board
        decode = self.rules.state_decoder.decode
        for fighter, state, snapshot in self._starts:
            fighter.state = decode(state)
            fighter.restore(snapshot)
        self.hurt.clear()
        self.tracker = copy_tracker(self._opening) if self._opening else Tracker()
        if not self._opening:
            turns.begin(self, self.able, [])

    def closing(self) -> None:
        self.statuses = {fighter.id: self.status(fighter, figures=False) for fighter in self.combatants}

    def _total(self, dice: Dice) -> int:
        faces = dice.count
        for _ in range(dice.count):
            faces += int(self._random() * dice.sides)
        return dice.total(faces)

    def _roll(
        self, who: AnyFighter, label: str, dice: Dice, origin: Origin, ref: Ref | None, mods: Sequence[Mod]
    ) -> int:
        plain = dice.count == 1 and dice.least is None
        total = int(self._random() * dice.sides) + 1 + dice.bonus if plain else self._total(dice)
        for mod in mods:
            total += mod.value
        return total

    def look_up(
        self, who: AnyFighter, label: str, dice: Dice, scale: Scale[V], origin: Origin, ref: Ref | None = None
    ) -> V:
        plain = dice.count == 1 and dice.least is None
        return scale.values[int(self._random() * dice.sides) + 1 + dice.bonus if plain else self._total(dice)]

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
        number = 0
        for mod in mods:
            number += mod.value
        plain = dice.count == 1 and dice.least is None
        total = int(self._random() * dice.sides) + 1 + dice.bonus if plain else self._total(dice)
        return scale_for(number).values[total]

    def choose(
        self, who: AnyFighter, label: str, text: str, choices: Sequence[Choice], kind: QuestionKind = "choice"
    ) -> str:
        actor, target = self._pair
        opponent = target if who is actor else actor
        return self._policy.answer(who, opponent, choices, kind) if opponent else choices[0].id

    def card(self, actor: AnyFighter | None, target: AnyFighter | None, icon: str, kind: CardKind = "action") -> None:
        self._pair = actor, target

    def follow_up(self, rule: Callable[Concatenate[Any, P], None], *args: P.args, **kwargs: P.kwargs) -> None:
        pair = self._pair
        super().follow_up(rule, *args, **kwargs)
        self._pair = pair
