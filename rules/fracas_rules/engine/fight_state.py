"""How a fight stands: its fighters, their conditions and holds, the board and the turn order."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, Generic, Protocol, TypeVar

import msgspec

from fracas_rules.board.board import Board
from fracas_rules.engine.conditions import EVERY_ACTION, Catalogue, ConditionRule, Grip, HoldRule, Lasting
from fracas_rules.engine.fighter import AnyFighter, Fighter, S, T
from fracas_schema.exchanges import Inputs, Piece, Tracker
from fracas_schema.values import Cell

B = TypeVar("B")

_TRACKERS = msgspec.msgpack.Decoder(Tracker)
_PLAIN = Lasting()


class RulesInForce(Protocol):
    """What a fight needs of the rules that it is played by."""

    book: Any
    full: Any
    """The rule set, if it is a `FullRuleSet`."""
    catalogue: Catalogue
    plain_situation: Any
    no_damage: int | str
    phases: tuple[int, ...]
    out: Callable[[AnyFighter], str | None]
    turns_from: Callable[[int, int], int]
    """Takes an initiative and a place among the phases, and counts the turns from there to the end of the round."""

    def fighter(self, piece: Piece) -> AnyFighter: ...

    def equip(self, fighter: AnyFighter, sheet: Any) -> None: ...

    def initiative(self, fighter: AnyFighter, roll: int) -> int: ...


class FightState(Generic[S, T, B]):
    """The part of a `Fight` that asks nothing and tells nothing."""

    def __init__(self, rules: RulesInForce, inputs: Inputs, fighters: dict[str, Fighter[S, T]] | None = None) -> None:
        """`fighters` are the pieces, if they have been read already."""
        self.rules = rules
        self.book: B = rules.book
        self.fighters: dict[str, Fighter[S, T]] = fighters or {
            piece.id: rules.fighter(piece) for piece in inputs.pieces
        }
        """Everyone on the scene, in the combat or not."""
        self.tracker = copy_tracker(inputs.tracker) if inputs.tracker else Tracker()
        self.board = Board(inputs.grid, self.fighters.values(), rules.out, inputs.terrain, inputs.uncharted)
        self.situation: Any = rules.plain_situation
        """What the GM has set for this action, as the rule set's `situation` type. It holds for follow-ups too."""
        self.destination: Cell | None = None
        """The cell that the action names, if it needs one."""
        self.turn_kept = False
        self._out = rules.out

    def equip(self, fighter: Fighter[S, T], sheet: S) -> None:
        """Give a fighter another sheet, and the weapons on it. This is for `stage`."""
        self.rules.equip(fighter, sheet)

    def sharing(self, fighter: Fighter[S, T]) -> Sequence[Fighter[S, T]]:
        """The others who stand in any of the fighter's cells."""
        at, large, found = fighter.at, fighter.size > 1, []
        for other in self.fighters.values():
            if other is not fighter and (
                other.at == at or ((large or other.size > 1) and self.board.overlap(fighter, other))
            ):
                found.append(other)
        return found

    # Conditions

    def impose(
        self, fighter: Fighter[S, T], condition: ConditionRule, length: int = 0, source: Fighter[S, T] | None = None
    ) -> None:
        """Start a condition, for `length` rounds after this one or for so many lost turns. The longer of two stands."""
        left = max(self.span(condition, length), fighter.left(condition))
        self.set_condition(fighter, condition, left, source.id if source else None)
        if condition.on_start:
            condition.on_start(self, fighter)

    def span(self, condition: ConditionRule, length: int) -> int:
        """What is left of a condition that starts now."""
        if condition.ends == "round":
            return max(1, length + self.under_way)
        return max(1, length) if condition.counts_turns else 0

    def set_condition(
        self, fighter: Fighter[S, T], condition: ConditionRule, left: int = 0, source: str | None = None
    ) -> None:
        """Put a condition on a fighter with exactly so much left, and do nothing else."""
        fighter.conditions = {**fighter.conditions, condition: Lasting(left, source) if left or source else _PLAIN}
        if condition.out:
            self._take_stock(fighter)

    def lift(self, fighter: Fighter[S, T], *conditions: ConditionRule) -> bool:
        """End these conditions. Whether the fighter had any of them."""
        had = fighter.conditions
        if not had or had.keys().isdisjoint(conditions):
            return False
        fighter.conditions = {each: lasting for each, lasting in had.items() if each not in conditions}
        if fighter.out:
            self._take_stock(fighter)
        return True

    def forbidden(self, fighter: Fighter[S, T], *names: str) -> str | None:
        """Why a condition forbids something that goes by these names, as they stand in `ConditionRule.forbids`."""
        found = self.forbidder(fighter, names) if fighter.conditions else None
        return found[1] if found else None

    def forbidder(self, fighter: Fighter[S, T], names: Sequence[str]) -> tuple[ConditionRule, str] | None:
        """A condition that forbids every action comes before one that forbids a few. Its most exact reason is given."""
        for condition in fighter.conditions:
            if not condition.forbids.keys().isdisjoint(names):
                break
        else:
            return None
        few = None
        for condition in self.rules.catalogue.in_order(fighter.conditions):
            if (forbids := condition.forbids) and not any(name in condition.allows for name in names):
                if EVERY_ACTION in forbids and EVERY_ACTION in names:
                    return condition, next(forbids[name] for name in names if name in forbids)
                few = few or next(((condition, forbids[name]) for name in names if name in forbids), None)
        return few

    def _take_stock(self, fighter: Fighter[S, T]) -> None:
        fighter.out = self.rules.catalogue.out(fighter.conditions)

    # Holds

    def seize(
        self,
        holder: Fighter[S, T],
        held: Fighter[S, T],
        rule: HoldRule,
        strength: int = 0,
        location: str | None = None,
        part: str | None = None,
        *,
        kept: bool = False,
    ) -> None:
        """Take a hold, or change one."""
        grip = Grip(rule, holder.id, held.id, strength, location, part, kept)
        for old in holder.holding:
            if old.rule.takes == rule.takes and (rule.takes or old.on == held.id):
                self.regrip(old, grip)
                return
        self.regrip(None, grip)

    def let_go(self, holder: Fighter[S, T], held: Fighter[S, T] | None = None, *kinds: HoldRule) -> bool:
        """End the holder's holds on one fighter or on all, of these kinds or of any. Whether there was one."""
        had = holder.holding
        for grip in had:
            if (held is None or grip.on == held.id) and (not kinds or grip.rule in kinds):
                self.regrip(grip, None)
        return holder.holding is not had

    def break_holds(self, fighter: Fighter[S, T]) -> None:
        """End every hold by or on a fighter."""
        for grip in (*fighter.holding, *fighter.held_by):
            self.regrip(grip, None)

    def holder_of(self, held: Fighter[S, T], *kinds: HoldRule) -> Fighter[S, T] | None:
        """The first on the scene who has a hold on the fighter: of these kinds, or of any."""
        if not held.held_by:
            return None
        return next((other for other in self.fighters.values() if other.holding and other.grip_on(held, *kinds)), None)

    def entangled(self, fighter: Fighter[S, T]) -> list[Fighter[S, T]]:
        """Those who hold the fighter, and then those whom the fighter holds."""
        others = dict.fromkeys([*(grip.by for grip in fighter.held_by), *(grip.on for grip in fighter.holding)])
        return [self.fighters[other] for other in others if other in self.fighters]

    def regrip(self, old: Grip | None, new: Grip | None) -> None:
        """Put one grip in the place of another. Either fighter may have left the scene."""
        for fighter_id in {name for grip in (old, new) if grip for name in (grip.by, grip.on)}:
            if fighter := self.fighters.get(fighter_id):
                fighter.holding = _replaced(fighter.holding, old, new if new and new.by == fighter_id else None)
                fighter.held_by = _replaced(fighter.held_by, old, new if new and new.on == fighter_id else None)
                fighter.conditions = self._with_holds(fighter)

    def _with_holds(self, fighter: Fighter[S, T]) -> Mapping[ConditionRule, Lasting]:
        of_holds = self.rules.catalogue.of_holds
        conditions = {each: lasting for each, lasting in fighter.conditions.items() if each not in of_holds}
        for grip in fighter.held_by:
            if grip.rule.held:
                conditions[grip.rule.held] = _PLAIN
        for grip in fighter.holding:
            if grip.rule.holding:
                conditions[grip.rule.holding] = _PLAIN
        return conditions

    # The turn order

    @property
    def combatants(self) -> list[Fighter[S, T]]:
        return [self.fighters[fighter_id] for fighter_id in self.tracker.places]

    def out(self, fighter: Fighter[S, T]) -> str | None:
        """Why the fighter cannot fight on."""
        return self._out(fighter)

    def fighting(self, fighter: Fighter[S, T]) -> bool:
        """In the combat, not out, and has not yielded or fled."""
        place = self.tracker.places.get(fighter.id)
        return place is not None and not (place.yielded or self._out(fighter) or fighter.prop)

    @property
    def under_way(self) -> bool:
        return self.tracker.round > 0 and not self.tracker.over

    def at_peace(self, fighter: Fighter[S, T]) -> bool:
        """In no combat that is still going on."""
        return self.tracker.over or fighter.id not in self.tracker.places

    def gone(self, fighter: Fighter[S, T]) -> bool:
        """Out, or has yielded in a combat that is still going on."""
        place = self.tracker.places.get(fighter.id)
        return bool(self._out(fighter) or (place and place.yielded and not self.tracker.over))

    def foes(self, fighter: Fighter[S, T]) -> list[Fighter[S, T]]:
        """Those of other sides who are still fighting, and whom `fighter` may know of."""
        found = []
        for other_id in self.tracker.places:
            other = self.fighters[other_id]
            known = other.side != fighter.side and not other.unseen and (fighter.npc or not other.hidden)
            if known and self.fighting(other):
                found.append(other)
        return found

    def initiative(self, fighter: Fighter[S, T]) -> int:
        place = self.tracker.places[fighter.id]
        return self.rules.initiative(fighter, place.roll) if place.ruled is None else place.ruled

    def turns_left(self, fighter: Fighter[S, T]) -> int:
        """How many turns the fighter has yet to begin in this round."""
        tracker, rules = self.tracker, self.rules
        place = tracker.places.get(fighter.id)
        if place is None:
            return 0
        spent = place.acted or (tracker.current == fighter.id and not tracker.in_extra)
        return rules.turns_from(self.initiative(fighter), rules.phases.index(tracker.phase) + spent)

    def keep_turn(self) -> None:
        """The action being taken does not end the turn."""
        self.turn_kept = True

    def count_attack(self, attacker: Fighter[S, T], weapon: str, attacks: int) -> None:
        """One of so many attacks in this turn is made. Until the last the turn goes on, for actions that `repeat`."""
        if self.tracker.current == attacker.id and len(self.tracker.attacks) + 1 < attacks:
            self.tracker.attacks.append(weapon)
            self.keep_turn()

    def score(self, by: Fighter[S, T], on: Fighter[S, T], *, hurt: bool) -> None:
        """A blow or a throw has landed, whatever armour soaked. It counts in a bout; if it `hurt`, as blood."""
        bout, scores = self.tracker.bout, self.tracker.scores
        # A point for catching someone unseen in an area would tell of them.
        if on.hidden or on.unseen:
            return
        if bout and by.side != on.side and on.id in self.tracker.places and (hurt or bout.ends != "first-blood"):
            scores[by.side] = scores.get(by.side, 0) + 1

    def grant_turn(self, fighter: Fighter[S, T]) -> None:
        """The fighter gets an extra turn as soon as this one ends."""
        if fighter.id in self.tracker.places:
            self.tracker.extra.append(fighter.id)


def copy_tracker(tracker: Tracker) -> Tracker:
    return _TRACKERS.decode(msgspec.msgpack.encode(tracker))


def _replaced(grips: tuple[Grip, ...], old: Grip | None, new: Grip | None) -> tuple[Grip, ...]:
    put = () if new is None else (new,)
    if old not in grips:
        return grips + put
    place = grips.index(old)
    return grips[:place] + put + grips[place + 1 :]
