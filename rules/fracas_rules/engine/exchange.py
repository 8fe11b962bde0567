"""Runs an exchange from the top on its stored answers, rolling what is missing, until it ends or must ask."""

from collections.abc import Callable, Collection, Sequence
from typing import Any, Concatenate

from msgspec import Struct
from msgspec.structs import replace

from fracas_rules.engine.attempts import Attempt
from fracas_rules.engine.dice import Dice, Scale
from fracas_rules.engine.fight import DEEPEST_CHAIN, P, V, Wording
from fracas_rules.engine.fighter import AnyFighter, total
from fracas_rules.engine.manners import move_by_icon, move_of
from fracas_rules.engine.models import NO_MODELS, Models
from fracas_rules.engine.play import adjusted, play
from fracas_rules.engine.refereed import Refereed
from fracas_rules.engine.rules import Rules
from fracas_rules.engine.stored_fighters import stored_state
from fracas_rules.engine.stories import Passage, Story
from fracas_schema.cards import THE_GM, Blow, Card, CardKind, Goal, Mod, Move, Pick, Ref, Step, Tone
from fracas_schema.exchanges import Answer, Choice, Exchange, Marshal, Piece, Question, QuestionKind, Tracker
from fracas_schema.status import BodyPart
from fracas_schema.values import Cell, Origin

Roller = Callable[[str, Dice], tuple[int, ...]]
"""Gives the faces for a question's key and dice."""

SERVER_ROLLS = Choice("roll", "Let the server roll", icon="dice")


class Keys:
    """Names each question by who is asked, what for, and how often that has been asked before."""

    def __init__(self) -> None:
        self._asked: dict[str, int] = {}

    def next(self, who: str, label: str) -> str:
        name = f"{who}:{label}"
        count = self._asked[name] = self._asked.get(name, 0) + 1
        return f"{name}:{count}"


class Reading(Struct, frozen=True):
    """How one roll was read, which a ruling on it needs."""

    dice: Dice
    scale: Scale[Any] | None
    scale_for: Callable[[int], Scale[Any]] | None
    mods: tuple[Mod, ...] | None


class Stretch(Struct, frozen=True, kw_only=True):
    """An exchange as far as it goes. The pieces, tracker and cards cover all of it, not just the latest part."""

    exchange: Exchange
    pieces: dict[str, Piece]
    tracker: Tracker
    cards: tuple[Card, ...]
    """Their ids hold only within the exchange, and they have no time and no cast."""
    question: Question | None
    readings: dict[str, Reading]
    trails: dict[str, tuple[Cell, ...]] = {}
    """The way that each fighter who moved has gone, with its first and last cell."""
    removed: dict[str, Piece] = {}
    """Those who were taken off the board, as they left it."""


def run(
    rules: Rules, exchange: Exchange, roller: Roller, physical: Collection[str] = (), models: Models = NO_MODELS
) -> Stretch:
    """The fighters in `physical` are asked for their dice. Raises a Refusal if the cause is not allowed."""
    fight = _Recorded(rules, exchange, roller, physical, models)
    question, cause = None, exchange.cause
    leaving = []
    if isinstance(cause, Marshal) and cause.change == "remove":
        leaving = [(piece, fight.fighters[piece.id]) for piece in exchange.inputs.pieces if piece.id in cause.fighters]
    try:
        play(fight, cause)
    except _Unanswered as stop:
        question = stop.question
    pieces = {
        piece.id: _as_left(fight, piece, fighter)
        for piece in exchange.inputs.pieces
        if (fighter := fight.fighters.get(piece.id))
    }
    return Stretch(
        exchange=replace(exchange, answers=fight.answers),
        pieces=pieces,
        tracker=fight.tracker,
        cards=fight.finished_cards(question),
        question=question,
        readings=fight.readings,
        trails=fight.trails,
        removed={piece.id: _as_left(fight, piece, fighter) for piece, fighter in leaving},
    )


def answered(exchange: Exchange, key: str, answer: Answer) -> Exchange:
    return replace(exchange, answers=exchange.answers | {key: answer})


def _as_left(fight: Refereed, piece: Piece, fighter: AnyFighter) -> Piece:
    """The same piece, if nothing has happened to it."""
    state = fight.models[piece.id].stored_state(fighter) if fight.models else stored_state(fight, fighter)
    if state is piece.state and fighter.at is piece.at and fighter.hidden is piece.hidden:
        return piece
    return replace(piece, state=state, at=fighter.at, hidden=fighter.hidden)


def _worded(wording: Wording) -> str:
    return wording if isinstance(wording, str) else wording()


def _goal(scale: Scale[Any], dice: Dice, step: Step) -> Goal | None:
    """A rule that does not say what a roll needs has a reason, so its chance is not told either."""
    return scale.goal(dice) if scale.needs and scale.band(step.total or 0).graded else None


class _Unanswered(Exception):
    def __init__(self, question: Question) -> None:
        self.question = question


class _Recorded(Refereed):
    telling = True
    _story: Story

    def __init__(
        self, rules: Rules, exchange: Exchange, roller: Roller, physical: Collection[str], models: Models
    ) -> None:
        super().__init__(rules, exchange.inputs, models)
        self.answers = dict(exchange.answers)
        self.readings: dict[str, Reading] = {}
        self.trails: dict[str, tuple[Cell, ...]] = {}
        self._adjustments = exchange.adjustments
        self._roller = roller
        self._physical = physical
        self._keys = Keys()
        self._stories: list[Story] = []
        self.card(None, None, "info", "note")

    def _roll(
        self, who: AnyFighter, label: str, dice: Dice, origin: Origin, ref: Ref | None, mods: Sequence[Mod]
    ) -> int:
        step = self._throw(who, label, dice, origin, ref, mods)
        result = (step.total or 0) + total(step.mods)
        self._record(replace(step, total=result), Reading(dice, None, None, step.mods))
        return result

    def look_up(
        self, who: AnyFighter, label: str, dice: Dice, scale: Scale[V], origin: Origin, ref: Ref | None = None
    ) -> V:
        return self._read(self._throw(who, label, dice, origin, ref, None), Reading(dice, scale, None, None), scale)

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
        step = self._throw(who, label, dice, origin, ref, mods)
        scale = scale_for(total(step.mods))
        if any(mod.about == THE_GM for mod in step.mods):
            seeming = scale_for(total(mod for mod in step.mods if mod.about != THE_GM))
            step = replace(step, seeming=seeming.needs, seeming_goal=_goal(seeming, dice, step))
        return self._read(step, Reading(dice, scale, scale_for, step.mods), scale)

    def choose(
        self, who: AnyFighter, label: str, text: str, choices: Sequence[Choice], kind: QuestionKind = "choice"
    ) -> str:
        if len(choices) == 1:
            return choices[0].id
        key = self._keys.next(who.id, label)
        answer = self.answers.get(key)
        chosen = next((choice for choice in choices if answer and choice.id == answer.choice), None)
        if chosen is None:
            raise _Unanswered(Question(key=key, kind=kind, who=who.id, text=text, choices=tuple(choices)))
        picks = tuple(Pick(choice.id, choice.label) for choice in choices)
        result = f"{chosen.label} (by {answer.by})" if answer and answer.by else chosen.label
        self._story.add(
            Step(label=f"{who}: {label}", result=result, origin="house", who=who.id, question=key, picks=picks)
        )
        return chosen.id

    def follow_up(self, rule: Callable[Concatenate[Any, P], None], *args: P.args, **kwargs: P.kwargs) -> None:
        story = self._story
        if self.depth >= DEEPEST_CHAIN:
            self.say(f"The chain ends here, after {DEEPEST_CHAIN} follow-ups")
        super().follow_up(rule, *args, **kwargs)
        self._story = story

    def go(self, fighter: AnyFighter, way: Sequence[Cell]) -> None:
        for cell in way:
            if cell != fighter.at:
                self.trails[fighter.id] = (*self.trails.get(fighter.id, (fighter.at,)), cell)
                fighter.at = cell

    def blow(self, target: AnyFighter, location: str | None, damage: int | str, part: BodyPart | None = None) -> None:
        words = self.rules.ruleset.harm_label(target, damage) if isinstance(damage, str) else ""
        self._story.blows.append(Blow(target.id, location, damage, part, damage == self.rules.no_damage, words=words))
        super().blow(target, location, damage)

    def critical(self, about: AnyFighter | None = None) -> None:
        if blows := self._story.blows:
            blows[-1] = replace(blows[-1], critical=True, about=about.id if about else None)

    def shown_as(self, move: Move | None) -> None:
        self._story.move = move

    def name_move(self, label: str, weapon: str | None = None) -> None:
        if move := self._story.move:
            self.shown_as(replace(move, label=label, weapon=weapon))

    def perform(self, action: str, actor: AnyFighter, target: AnyFighter) -> None:
        found = self.rules.actions[action]
        if self._story.actor == actor.id:
            self.shown_as(move_of(Attempt(found, actor, target, found.options())))
        super().perform(action, actor, target)

    def row(self, fighter: AnyFighter | None) -> None:
        self._story.row = fighter.id if fighter else None
        if fighter:
            self._story.rows.setdefault(fighter.id, Passage())

    def confide(self, sentence: str) -> None:
        self._story.add(Step(label="In secret", result=sentence, origin="house", who=THE_GM, ref=Ref("effects")))

    def for_the_gm(self) -> None:
        self._story.readers = (THE_GM,)

    def card(self, actor: AnyFighter | None, target: AnyFighter | None, icon: str, kind: CardKind = "action") -> None:
        actor_id, target_id = (fighter.id if fighter else None for fighter in (actor, target))
        # Counted for each fighter, so that a card which someone cannot see leaves no gap in those that they can.
        key = self._keys.next(f"{actor_id}/{target_id}", icon if icon == "morale" else "card")
        self._story = Story(key, kind, icon, actor_id, target_id)
        self._stories.append(self._story)
        if kind == "action" and actor and target:
            self._story.move = move_by_icon(icon, self.rules.actions.values())

    def headline(self, sentence: Wording, tone: Tone = "plain") -> None:
        passage = self._story.passage
        passage.text, passage.tone = _worded(sentence), tone

    def say(self, sentence: Wording) -> None:
        self._story.passage.lines.append(_worded(sentence))

    def note(
        self,
        who: AnyFighter | None,
        label: str,
        result: Wording,
        origin: Origin,
        ref: Ref | None = None,
        mods: Sequence[Mod] = (),
    ) -> None:
        label, who_id = (f"{who}: {label}", who.id) if who else (label, None)
        if mods and all(mod.about == THE_GM for mod in mods):
            who_id = THE_GM
        step = Step(label=label, result=_worded(result), origin=origin, who=who_id, ref=ref, mods=tuple(mods))
        self._story.add(step)

    def finished_cards(self, question: Question | None) -> tuple[Card, ...]:
        self.row(None)
        if question and not self._story.text:
            self.headline(question.text, "pending")
        return tuple(story.finished() for story in self._stories if story.text or story.lines)

    def _throw(
        self, who: AnyFighter, label: str, dice: Dice, origin: Origin, ref: Ref | None, mods: Sequence[Mod] | None
    ) -> Step:
        """The step so far: the faces that are stored if they still fit these dice, or else new ones."""
        key = self._keys.next(who.id, label)
        answer = self.answers.get(key)
        if answer is None or answer.dice != dice.plain:
            if dice.count and who.id in self._physical and not self.marshalling:
                text = f"{who} rolls {dice.plain} for {label.lower()}"
                sides = (dice.sides,) * dice.count
                raise _Unanswered(
                    Question(
                        key=key,
                        kind="dice",
                        who=who.id,
                        text=text,
                        choices=(SERVER_ROLLS,),
                        dice=dice.plain,
                        sides=sides,
                    )
                )
            answer = self.answers[key] = Answer(dice=dice.plain, faces=self._roller(key, dice) if dice.count else ())
        return Step(
            label=f"{who}: {label}",
            result="",
            origin=origin,
            who=who.id,
            ref=ref,
            question=key,
            dice=str(dice),
            faces=answer.faces,
            total=dice.total(sum(answer.faces)),
            mods=() if mods is None else adjusted(tuple(mods), self._adjustments.get(key, ())),
            modifiable=mods is not None,
            physical=answer.physical,
        )

    def _read(self, step: Step, reading: Reading, scale: Scale[V]) -> V:
        band = scale.band(step.total or 0)
        picks = tuple(Pick(label, label) for label in scale.labels(reading.dice))
        origin, ref = band.origin or step.origin, band.ref or step.ref
        step = replace(step, result=band.label, needs=scale.needs, origin=origin, ref=ref, picks=picks)
        if scale.adds:
            step = replace(step, adds=True, after_halving=scale.after_halving)
        if grade := band.graded:
            struck = self._story.row or self._story.target
            late = any(blow.token == struck for blow in self._story.blows)
            step = replace(step, grade=grade, goal=_goal(scale, reading.dice, step), late=late)
        self._record(step, reading)
        return band.value

    def _record(self, step: Step, reading: Reading) -> None:
        self._story.add(replace(step, who=THE_GM) if self.confiding else step)
        self.readings[step.question or ""] = reading
