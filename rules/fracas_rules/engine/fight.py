"""The context that a rule gets everything uncertain from, and tells its story to.

A rule never knows who answers: live play, a GM's ruling, exact odds or a simulation. It must be deterministic given
the answers, because it is run again from the top whenever one arrives or changes.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Iterable, Sequence
from typing import Any, Concatenate, ParamSpec, TypeVar

from fracas_rules.engine.conditions import ConditionRule, RollKind
from fracas_rules.engine.dice import Dice, Scale
from fracas_rules.engine.fight_state import B, FightState, RulesInForce
from fracas_rules.engine.fighter import Fighter, S, T
from fracas_schema.cards import CardKind, Mod, Move, Ref, Tone
from fracas_schema.exchanges import Choice, Inputs, QuestionKind
from fracas_schema.status import BodyPart, Status
from fracas_schema.values import Cell, Origin

V = TypeVar("V", bound=Hashable)
P = ParamSpec("P")

DEEPEST_CHAIN = 12
NO_DEFENCE = Choice("none", "No defence", icon="cross")

Wording = str | Callable[[], str]
"""Words for a card, or a function that gives them. The function is called only if someone will read the card."""


class Fight(FightState[S, T, B], ABC):
    """Generic in the rule set's sheet, fighter state and book.

    In the questions, `who` is the fighter who rolls or chooses. The step is shown only to those who may see that
    fighter's sheet. `label` names the step ("Block"), and with `who` and a count it is the question's key. `kind` says
    what sort of roll it is, and the engine then adds what the roller's conditions give to that.
    """

    telling = False
    """Whether anyone reads the cards. `Wording` and `narration` spare a rule from asking."""
    counting = False
    """Whether odds are being worked out."""

    def __init__(self, rules: RulesInForce, inputs: Inputs, fighters: dict[str, Fighter[S, T]] | None = None) -> None:
        super().__init__(rules, inputs, fighters)
        self.depth = 0
        """How many follow-ups deep the rule is."""
        self.hurt: set[str] = set()
        """Who has taken damage since morale was last looked at."""
        self.marshalling = False
        """The turn order is being worked out, for which nobody is asked to pick up dice."""
        self.confiding = False
        """What is rolled meanwhile is a step that only a GM reads."""

    # Questions

    def roll(
        self,
        who: Fighter[S, T],
        label: str,
        dice: Dice,
        origin: Origin,
        ref: Ref | None = None,
        mods: Sequence[Mod] = (),
        *,
        kind: RollKind | None = None,
    ) -> int:
        """The dice's total plus the modifiers. Odds follow every total, so use bands where a rule needs no more."""
        if kind and who.conditions:
            mods = (*mods, *who.modifiers(kind))
        return self._roll(who, label, dice, origin, ref, mods)

    @abstractmethod
    def look_up(
        self, who: Fighter[S, T], label: str, dice: Dice, scale: Scale[V], origin: Origin, ref: Ref | None = None
    ) -> V:
        """The value of the band that the dice fall in. The GM can pick another band."""

    def check(
        self,
        who: Fighter[S, T],
        label: str,
        dice: Dice,
        mods: Sequence[Mod],
        scale_for: Callable[[int], Scale[V]],
        origin: Origin,
        ref: Ref | None = None,
        *,
        kind: RollKind | None = None,
    ) -> V:
        """A roll against a number: the sum of `mods`, the skill among them, and of any that the GM adds.

        `scale_for` turns that sum into the bands for the bare dice. Give a modifier with `about` even when it is 0,
        or its absence would tell.
        """
        if kind and who.conditions:
            mods = (*mods, *who.modifiers(kind))
        return self._check(who, label, dice, mods, scale_for, origin, ref)

    @abstractmethod
    def _roll(
        self, who: Fighter[S, T], label: str, dice: Dice, origin: Origin, ref: Ref | None, mods: Sequence[Mod]
    ) -> int: ...

    @abstractmethod
    def _check(
        self,
        who: Fighter[S, T],
        label: str,
        dice: Dice,
        mods: Sequence[Mod],
        scale_for: Callable[[int], Scale[V]],
        origin: Origin,
        ref: Ref | None,
    ) -> V: ...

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

    def defend(self, who: Fighter[S, T], text: Wording, defences: Sequence[Choice], decline: str = "") -> str | None:
        """The defence that `who` makes, or None. `decline` is the label of making none."""
        if who.conditions and self.forbidden(who, "defence"):
            return None
        none = Choice(NO_DEFENCE.id, decline, "", NO_DEFENCE.icon) if decline and self.telling else NO_DEFENCE
        if not isinstance(text, str):
            text = text() if self.telling else ""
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
        """Run `rule(fight, *args)` as an `aftermath`. That decorator is the plainer way."""
        rule(self, *args)

    def go(self, fighter: Fighter[S, T], way: Sequence[Cell]) -> None:
        """Move a fighter along some cells, which the board then shows them passing through."""
        if way:
            fighter.at = way[-1]

    # Facts: what odds count, and what the board shows

    def lands(self) -> None:
        """The action succeeded, and no defence stopped it."""

    def blow(
        self, target: Fighter[S, T], location: str | None, damage: int | str, part: BodyPart | None = None
    ) -> None:
        """Damage after armour, 0 included: points, or the id of a row of a damage chart.

        The board draws it on the `location`, or under rules that have none, on `part`.
        """
        if damage and damage != self.rules.no_damage:
            self.hurt.add(target.id)
            for condition in target.conditions:
                if condition.ends_on_damage:
                    self.wear_off(target, condition)

    def critical(self, about: Fighter[S, T] | None = None) -> None:
        """The latest blow was a critical one. If no sentence says so, `about` is the fighter whose dice do."""

    def wear_off(self, fighter: Fighter[S, T], condition: ConditionRule, *, told: bool = True) -> None:
        """End a condition, with its sentence."""
        self.lift(fighter, condition)
        if told and condition.wears_off:
            (self.confide if condition.secret else self.say)(f"{fighter} {condition.wears_off}")

    def effect(self, target: Fighter[S, T], effect: str) -> None:
        """Something else befell the target, by a public id such as `prone` or `ko`."""

    # The story

    def card(
        self, actor: Fighter[S, T] | None, target: Fighter[S, T] | None, icon: str, kind: CardKind = "action"
    ) -> None:
        """Begin a card. The engine does so for an action; a follow-up attack begins its own."""

    def shown_as(self, move: Move | None) -> None:
        """The engine calls this, to say how the board is to act out the card."""

    def name_move(self, label: str, weapon: str | None = None) -> None:
        """What the board calls a follow-up that is not performed as an action, and the icon of its weapon."""

    def headline(self, sentence: Wording, tone: Tone = "plain") -> None:
        """Set the card's leading sentence, with no full stop. Set it before a choice too, with the tone "pending"."""

    def say(self, sentence: Wording) -> None:
        """Add a line on what followed. All who see the fighters read sentences, so they hold outcomes, never sheets."""

    def note(
        self,
        who: Fighter[S, T] | None,
        label: str,
        result: Wording,
        origin: Origin,
        ref: Ref | None = None,
        mods: Sequence[Mod] = (),
    ) -> None:
        """Add a step with no dice, such as a chart look-up. `who` is the fighter whose sheet it gives away, if any."""

    def row(self, fighter: Fighter[S, T] | None) -> None:
        """Until the next `row`, the headline, lines and steps are those of this fighter's row of the card."""

    def confide(self, sentence: str) -> None:
        """Add a step that only a GM reads."""

    def for_the_gm(self) -> None:
        """Only a GM reads this card."""

    def closing(self) -> None:
        """The engine calls this as a combat ends, before all that lasts only for a fight is cleared."""

    # The rule set, with all that the engine adds to it

    @abstractmethod
    def stride(self, fighter: Fighter[S, T]) -> int | str:
        """How many cells the fighter may move now, or why they cannot."""

    @abstractmethod
    def harm(self, victim: Fighter[S, T], damage: int, source: str | None, *, lingering: bool = False) -> None:
        """Deal damage as the direct edit `harm` does, and give it the headline. `lingering` damage is a condition's."""

    @abstractmethod
    def past_harm(self, fighter: Fighter[S, T]) -> bool:
        """Dead, or an object that is broken or not on the floor."""

    @abstractmethod
    def moved(self, fighter: Fighter[S, T], steps: int) -> None:
        """The fighter has made a move of so many cells."""

    @abstractmethod
    def status(self, fighter: Fighter[S, T], *, figures: bool = True) -> Status:
        """It is quicker without `figures`."""

    @abstractmethod
    def open_attacks(self, actor: Fighter[S, T], target: Fighter[S, T], actions: Iterable[str]) -> list[Choice]:
        """Those of these actions that could be made now as a free attack, for which reach is not asked about."""

    @abstractmethod
    def perform(self, action: str, actor: Fighter[S, T], target: Fighter[S, T]) -> None:
        """Resolve an action with its default options, on the card that is being told."""


AnyFight = Fight[Any, Any, Any]
