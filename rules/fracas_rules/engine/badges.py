"""Conditions and holds in words: on the token, and in the reference."""

from collections.abc import Iterator, Mapping

from msgspec.structs import replace

from fracas_rules.engine.conditions import EVERY_ACTION, ConditionRule, Ending
from fracas_rules.engine.descriptions import modifiers_in_words, what_it_does
from fracas_rules.engine.effects import Effect
from fracas_rules.engine.fight import AnyFight
from fracas_rules.engine.fighter import AnyFighter
from fracas_rules.engine.forms import capitalised, in_words, listed
from fracas_schema.answers import Article
from fracas_schema.status import Condition, Hold, Status

_ENDINGS: Mapping[Ending, str] = {
    "lifted": "It lasts until a rule or the GM ends it",
    "round": "It runs out at the end of a round",
    "lost-turns": "It ends once it has cost its turns",
    "lost-turns-or-round": "It ends once it has cost its turns, or with the round",
    "turn-start": "It ends when the fighter next acts",
    "turn-end": "It ends with the fighter’s next turn",
}
_FORBIDDEN = {"move": "moving", "defence": "any defence", "hold": "keeping a hold"}


def with_badges(fight: AnyFight, fighter: AnyFighter, status: Status, *, as_imposed: bool) -> Status:
    """The rule set's status of a fighter, with what the engine keeps."""
    if not (fighter.conditions or fighter.holding):
        return status
    catalogue = fight.rules.catalogue
    in_order = catalogue.in_order(fighter.conditions)
    if as_imposed:
        of_holds = [each for each in in_order if each in catalogue.of_holds]
        in_order = [*(each for each in fighter.conditions if each not in of_holds), *of_holds]
    shown = (each for each in in_order if (each.shown(fighter) if callable(each.shown) else each.shown))
    kinds, fighters = list(catalogue.holds.values()), list(fight.fighters) if fighter.holding else []
    grips = sorted(
        (grip for grip in fighter.holding if grip.on in fight.fighters),
        key=lambda grip: (kinds.index(grip.rule) if grip.rule.takes else 0, fighters.index(grip.on)),
    )
    holds = (Hold(g.on, g.rule.relabel(g) if g.rule.relabel else g.rule.label, g.rule.firm) for g in grips)
    return replace(
        status,
        out=status.out or fighter.out,
        conditions=(*(_badge(fight, fighter, each) for each in shown), *status.conditions),
        holds=(*holds, *status.holds),
    )


def article(condition: ConditionRule, *, of_a_hold: bool) -> Article:
    if of_a_hold:
        ending = "It lasts as long as the hold"
    else:
        ending = _ENDINGS[condition.ends] + (", and outlasts a combat" if condition.outlasts_combat else "")
    text = " ".join(f"{sentence}." for sentence in (*consequences(condition), ending))
    return Article(
        id=f"condition-{condition.id}", section="Conditions", title=condition.label, origin=condition.origin, text=text
    )


def consequences(condition: ConditionRule) -> Iterator[str]:
    """What a condition does, in sentences with no full stop."""
    if condition.out:
        yield "The fighter is out of the fight"
    if condition.loses_turn:
        yield "The fighter loses their turns"
    if EVERY_ACTION in condition.forbids:
        allowed = [in_words(name).lower() for name in (*condition.allows, "pass", "delay", "yield")]
        yield f"The only actions left are {listed(allowed)}"
    if names := [_FORBIDDEN.get(name, in_words(name).lower()) for name in condition.forbids if name != EVERY_ACTION]:
        yield f"It rules out {listed(names)}"
    if condition.modifiers:
        yield f"It gives {listed(modifiers_in_words(condition))}"
    if isinstance(condition.detail, str) and condition.detail:
        yield f"In short: {condition.detail[0].lower()}{condition.detail[1:]}"


def _badge(fight: AnyFight, fighter: AnyFighter, condition: ConditionRule) -> Condition:
    left, detail = fighter.left(condition), condition.detail
    if isinstance(effect := condition.typed, Effect):
        said = what_it_does(condition)
        # The round in which it began does not count toward its length.
        rounds = None if effect.rounds is None else max(1, min(left, effect.rounds))
        return Condition(
            condition.id, effect.name, condition.icon, capitalised(said), rounds, effect.secret, effect.helpless
        )
    label = condition.plural.format(left=left) if condition.plural and left > 1 else condition.label
    return Condition(condition.id, label, condition.icon, detail(fight, fighter) if callable(detail) else detail)
