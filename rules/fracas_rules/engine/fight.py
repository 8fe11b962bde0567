"""The context that a rule gets everything uncertain from, and tells its story to.

A rule never knows who answers: live play, a GM's ruling, exact odds or a simulation. It must be deterministic given
the answers, because it is run again from the top whenever one arrives or changes.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any, Concatenate, Generic, ParamSpec, TypeVar

import msgspec

from fracas_rules.board.board import Board
from fracas_rules.engine.dice import Dice, Scale
from fracas_rules.engine.fighter import Fighter, S, T
from fracas_schema.cards import CardKind, Mod, Ref, Tone
from fracas_schema.exchanges import Choice, Inputs, QuestionKind, Tracker
from fracas_schema.status import Status
from fracas_schema.values import Cell, Origin

if TYPE_CHECKING:
    from fracas_rules.engine.rules import Rules

B = TypeVar("B")
V = TypeVar("V", bound=Hashable)
P = ParamSpec("P")

DEEPEST_CHAIN = 12
NO_DEFENCE = Choice("none", "No defence", icon="cross")


class Fight(ABC, Generic[S, T, B]):
    """Generic in the rule set's sheet, fighter state and book.

    In the questions, `who` is the fighter who rolls or chooses. The step is shown only to those who may see that
    fighter's sheet. `label` names the step ("Block"), and with `who` and a count it is the question's key.
    """

    telling = False
    """Whether anyone reads the cards. A rule may skip the work of building sentences and notes when not."""

    def __init__(self, rules: "Rules", inputs: Inputs) -> None:
        self.rules = rules
        self.book: B = rules.book
        self.fighters: dict[str, Fighter[S, T]] = {piece.id: rules.fighter(piece) for piece in inputs.pieces}
        """Everyone on the scene, in the combat or not."""
        self.tracker = copy_tracker(inputs.tracker) if inputs.tracker else Tracker()
        # Not `self.out`, which would make every fight a cycle for the garbage collector to find.
        fallen = partial(rules.ruleset.out, self.book)
        self.board = Board(inputs.grid, self.fighters.values(), fallen, inputs.terrain, inputs.uncharted)
        self.situation: Any = rules.plain_situation
        """What the GM has set for this action, as the rule set's `situation` type. It holds for follow-ups too."""
        self.destination: Cell | None = None
        """The cell that the action names, if it needs one."""
        self.depth = 0
        """How many follow-ups deep the rule is."""
        self.turn_kept = False
        self.marshalling = False
        """The turn order is being worked out, for which nobody is asked to pick up dice."""

    # Questions

    @abstractmethod
    def roll(
        self,
        who: Fighter[S, T],
        label: str,
        dice: Dice,
        origin: Origin,
        ref: Ref | None = None,
        mods: Sequence[Mod] = (),
    ) -> int:
        """The dice's total plus the modifiers. Odds follow every total, so use bands where a rule needs no more."""

    @abstractmethod
    def look_up(
        self, who: Fighter[S, T], label: str, dice: Dice, scale: Scale[V], origin: Origin, ref: Ref | None = None
    ) -> V:
        """The value of the band that the dice fall in. The GM can pick another band."""

    @abstractmethod
    def check(
        self,
        who: Fighter[S, T],
        label: str,
        dice: Dice,
        mods: Sequence[Mod],
        scale_for: Callable[[int], Scale[V]],
        origin: Origin,
        ref: Ref | None = None,
    ) -> V:
        """A roll against a number: the sum of `mods`, the skill among them, and of any that the GM adds.

        `scale_for` turns that sum into the bands for the bare dice. Give a modifier with `about` even when it is 0,
        or its absence would tell.
        """

    def amount(self, who: Fighter[S, T], label: str, dice: Dice, origin: Origin, ref: Ref | None = None) -> int:
        """A total that decides nothing further in this exchange, such as a duration. Odds do not follow its totals."""
        return self.roll(who, label, dice, origin, ref)

    @abstractmethod
    def choose(
        self, who: Fighter[S, T], label: str, text: str, choices: Sequence[Choice], kind: QuestionKind = "choice"
    ) -> str:
        """The id of the choice made; `text` asks for it. The first is the default, and a lone one is not asked about.

        Use the kind "attack" for the choice of a free attack, with action ids as the choices' ids.
        """

    def defend(self, who: Fighter[S, T], text: str, defences: Sequence[Choice], decline: str = "") -> str | None:
        """The defence that `who` makes, or None. `decline` is the label of making none."""
        none = Choice(NO_DEFENCE.id, decline, "", NO_DEFENCE.icon) if decline else NO_DEFENCE
        chosen = self.choose(who, "Defence", text, (*defences, none), "defence") if defences else none.id
        return None if chosen == none.id else chosen

    # Structure

    def follow_up(self, rule: Callable[Concatenate[Any, P], None], *args: P.args, **kwargs: P.kwargs) -> None:
        """Run a free attack, a riposte or a further hit: `rule(fight, *args)`. Odds leave it out, and chains end at 12.

        Afterwards the story goes on on the card that it was on before.
        """
        if self.depth < DEEPEST_CHAIN:
            self.depth += 1
            rule(self, *args, **kwargs)
            self.depth -= 1

    def tail(self, rule: Callable[..., None], *args: Hashable) -> None:
        """Run `rule(fight, *args)`, which odds work out once for the same arguments and fighters' states.

        It reads nothing else but the book and the situation, and asks for no defence. Odds keep its facts but not its
        changes to fighters, so no roll or fact after it may depend on those, except in a follow-up.
        """
        rule(self, *args)

    def go(self, fighter: Fighter[S, T], way: Sequence[Cell]) -> None:
        """Move a fighter along some cells, which the board then shows them passing through."""
        if way:
            fighter.at = way[-1]

    # Facts: what odds count, and what the board shows

    def lands(self) -> None:
        """The action succeeded, and no defence stopped it."""

    def blow(self, target: Fighter[S, T], location: str | None, damage: int | str) -> None:
        """Damage after armour, 0 included: points, or the id of a row of a damage chart."""

    def effect(self, target: Fighter[S, T], effect: str) -> None:
        """Something else befell the target, by a public id such as `prone` or `ko`."""

    # The story

    def card(
        self, actor: Fighter[S, T] | None, target: Fighter[S, T] | None, icon: str, kind: CardKind = "action"
    ) -> None:
        """Begin a card. The engine does so for an action; a follow-up attack begins its own."""

    def headline(self, sentence: str, tone: Tone = "plain") -> None:
        """Set the card's leading sentence, with no full stop. Set it before a choice too, with the tone "pending"."""

    def say(self, sentence: str) -> None:
        """Add a line on what followed. All who see the fighters read sentences, so they hold outcomes, never sheets."""

    def note(
        self,
        who: Fighter[S, T] | None,
        label: str,
        result: str,
        origin: Origin,
        ref: Ref | None = None,
        mods: Sequence[Mod] = (),
    ) -> None:
        """Add a step with no dice, such as a chart look-up. `who` is the fighter whose sheet it gives away, if any."""

    # The turn order

    @property
    def combatants(self) -> list[Fighter[S, T]]:
        return [self.fighters[fighter_id] for fighter_id in self.tracker.places]

    def out(self, fighter: Fighter[S, T]) -> str | None:
        """Why the fighter cannot fight on, by the rule set."""
        return self.rules.ruleset.out(self.book, fighter)

    def fighting(self, fighter: Fighter[S, T]) -> bool:
        """In the combat, not out, and has not yielded."""
        place = self.tracker.places.get(fighter.id)
        return place is not None and not place.yielded and not self.rules.ruleset.out(self.book, fighter)

    def at_peace(self, fighter: Fighter[S, T]) -> bool:
        """In no combat that is still going on."""
        return self.tracker.over or fighter.id not in self.tracker.places

    def gone(self, fighter: Fighter[S, T]) -> bool:
        """Out, or has yielded in a combat that is still going on."""
        place = self.tracker.places.get(fighter.id)
        return bool(self.out(fighter) or (place and place.yielded and not self.tracker.over))

    def foes(self, fighter: Fighter[S, T]) -> list[Fighter[S, T]]:
        """Those of other sides who are still fighting, and whom `fighter` may know of."""
        return [
            other
            for other in self.combatants
            if other.side != fighter.side
            and not other.unseen
            and (fighter.npc or not other.hidden)
            and self.fighting(other)
        ]

    def initiative(self, fighter: Fighter[S, T]) -> int:
        place = self.tracker.places[fighter.id]
        return self.rules.ruleset.initiative(self.book, fighter, place.roll) if place.ruled is None else place.ruled

    def turns_left(self, fighter: Fighter[S, T]) -> int:
        """How many turns the fighter has yet to begin in this round."""
        tracker, ruleset = self.tracker, self.rules.ruleset
        place = tracker.places.get(fighter.id)
        if place is None:
            return 0
        spent = place.acted or (tracker.current == fighter.id and not tracker.in_extra)
        initiative = self.initiative(fighter)
        phases = ruleset.phases[ruleset.phases.index(tracker.phase) + spent :]
        return sum(ruleset.acts_in(initiative, phase) for phase in phases)

    def stride(self, fighter: Fighter[S, T]) -> int | str:
        return self.rules.ruleset.stride(self, fighter)

    def status(self, fighter: Fighter[S, T]) -> Status:
        return self.rules.ruleset.status(self, fighter)

    def closing(self) -> None:
        """The engine calls this as a combat ends, before all that lasts only for a fight is cleared."""

    def keep_turn(self) -> None:
        """The action being taken does not end the turn."""
        self.turn_kept = True

    def grant_turn(self, fighter: Fighter[S, T]) -> None:
        """The fighter gets an extra turn as soon as this one ends."""
        if fighter.id in self.tracker.places:
            self.tracker.extra.append(fighter.id)


AnyFight = Fight[Any, Any, Any]

_TRACKERS = msgspec.msgpack.Decoder(Tracker)


def copy_tracker(tracker: Tracker) -> Tracker:
    return _TRACKERS.decode(msgspec.msgpack.encode(tracker))


class Standstill(Fight[Any, Any, Any]):
    """A fight to look at and not to play: for statuses, offers and what is allowed."""

    def _refuse(self, *args: Any, **kwargs: Any) -> Any:
        raise RuntimeError("Only a rule that resolves something may roll or ask")

    roll = look_up = check = choose = _refuse
