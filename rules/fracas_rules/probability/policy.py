"""How a fighter that nobody plays decides: for autoplay at the table, and in simulations."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache

import msgspec

from fracas_rules.engine.action import AnyAction
from fracas_rules.engine.attempts import Attempt, allowed
from fracas_rules.engine.common_actions import MOVE, toward
from fracas_rules.engine.fighter import AnyFighter
from fracas_rules.engine.offers import offers
from fracas_rules.engine.play import read_intent, write_intent
from fracas_rules.engine.refereed import Refereed, Standstill
from fracas_rules.engine.rules import Rules
from fracas_rules.probability.distribution import Odds
from fracas_rules.probability.doorways import through_doors
from fracas_rules.probability.odds import ActionOdds
from fracas_rules.probability.prompt_odds import answer_odds
from fracas_rules.probability.staging import ATTACKER, DEFENDER, face_to_face
from fracas_schema.exchanges import Barrier, Choice, Exchange, Inputs, Intent, Question, QuestionKind
from fracas_schema.values import Refusal


def autoplay(rules: Rules, inputs: Inputs) -> Intent | Barrier:
    """An allowed intent for the fighter whose turn it is, or a door that they open first.

    Raises an `illegal` Refusal if it is nobody's turn.
    """
    fight = Standstill(rules, inputs)
    if fight.tracker.current is None:
        raise Refusal("illegal", "It is nobody’s turn.")
    chosen = through_doors(fight, Policy(fight).attempt(fight.fighters[fight.tracker.current]))
    return chosen if isinstance(chosen, Barrier) else write_intent(fight, chosen)


def best_answer(rules: Rules, exchange: Exchange, question: Question, disguised: Collection[str] = ()) -> str:
    """The choice with the best chance, or for a free attack the most worth. Of equals the first, the default."""
    try:
        found = answer_odds(rules, exchange, question, disguised)
    except Refusal:
        found = {}
    if not found:
        return question.choices[0].id
    if question.kind != "attack":
        return max(found, key=lambda choice: found[choice].chance_for(question.who))
    fighters = Standstill(rules, exchange.inputs).fighters
    for fighter in fighters.values():
        if fighter.id in disguised:
            fighter.sheet = rules.ruleset.disguise(fighter.sheet)
    worths = {choice: _mean_worth(rules, fighters[odds.target], odds) for choice, odds in found.items() if odds.target}
    return max(found, key=lambda choice: worths.get(choice, 0.0))


@dataclass(frozen=True, slots=True)
class MatchUp:
    """What works for one sheet against another, judged once, with both unhurt and each action made possible."""

    attacks: dict[str, AnyAction]
    """Those that are worth anything, the best first."""
    defences: tuple[str, ...]
    """The target's defences that help, the best first."""


class Policy:
    """Decides for any fighter of one fight, which it looks at and does not change."""

    def __init__(self, fight: Refereed) -> None:
        self._fight = fight
        self._attacks = _attacks(fight.rules)
        self._match_ups: dict[tuple[AnyFighter, AnyFighter], MatchUp] = {}

    def attempt(self, actor: AnyFighter) -> Attempt:
        """The rule set's tactic, else the best attack on the nearest foe who can be attacked, else a move toward one.

        Like `read_intent`, it puts the situation and the destination on the fight.
        """
        fight = self._fight
        fight.situation, fight.destination = fight.rules.plain_situation, None
        foes = nearest = fight.foes(actor)
        if len(foes) > 1:
            steps = {foe: self._how_far(actor, foe) for foe in foes}
            foes.sort(key=steps.__getitem__)
            nearest = [foe for foe in foes if steps[foe] == steps[foes[0]]]
        for foe in nearest:
            if plan := fight.rules.ruleset.tactic(fight, actor, foe):
                action = fight.rules.actions[plan.action]
                target = actor if action.aim == "self" else plan.target or actor
                if attempt := allowed(fight, action, actor, target, plan.to):
                    return attempt
        for foe in foes:
            # Ranking is slow, and in a crowd most foes are never in reach.
            if (actor, foe) not in self._match_ups and not any(allowed(fight, a, actor, foe) for a in self._attacks):
                continue
            for action in self._match_up(actor, foe).attacks.values():
                if not action.is_last_resort(actor) and (attempt := allowed(fight, action, actor, foe)):
                    return attempt
        for foe in foes:
            if (to := toward(fight, actor, foe)) and (attempt := allowed(fight, MOVE, actor, actor, to)):
                return attempt
        return read_intent(fight, offers(fight, actor)[0][1])

    def answer(self, who: AnyFighter, opponent: AnyFighter, choices: Sequence[Choice], kind: QuestionKind) -> str:
        """A quick answer from the match-up, where `best_answer` would work out this very question's odds."""
        if kind in ("defence", "attack"):
            ranked = (
                self._match_up(opponent, who).defences if kind == "defence" else self._match_up(who, opponent).attacks
            )
            for best in ranked:
                for choice in choices:
                    if choice.id == best:
                        return best
        return choices[0].id

    def _how_far(self, actor: AnyFighter, foe: AnyFighter) -> tuple[bool, int]:
        """By the way round walls. Those to whom there is none come last."""
        board = self._fight.board
        steps = board.steps_round(actor, foe)
        return (True, board.steps(actor, foe)) if steps is None else (False, steps)

    def _match_up(self, attacker: AnyFighter, target: AnyFighter) -> MatchUp:
        found = self._match_ups.get((attacker, target))
        if found is None:
            sheets = msgspec.msgpack.encode((attacker.sheet, target.sheet))
            found = self._match_ups[attacker, target] = match_up(self._fight.rules, sheets)
        return found


@lru_cache(maxsize=1024)
def match_up(rules: Rules, sheets: bytes) -> MatchUp:
    """`sheets` is the attacker's and the target's, as msgpack."""
    inputs = face_to_face(rules, *msgspec.msgpack.decode(sheets))
    target = rules.fighter(inputs.pieces[1])
    worths: dict[str, float] = {}
    stopped: dict[str, list[Fraction]] = {}
    for action in _attacks(rules):
        try:
            odds = ActionOdds(rules, inputs, Intent(action=action.id, actor=ATTACKER, target=DEFENDER), staged=True)
            undefended, best = odds.against(), odds.best_defence()
        except Refusal:
            continue
        worths[action.id] = _mean_worth(rules, target, odds.against(best.id) if best else undefended)
        for defence in odds.defences() if undefended.lands else ():
            stopped.setdefault(defence.id, []).append(1 - odds.against(defence.id).lands / undefended.lands)
    helps = {defence: sum(shares) / len(shares) for defence, shares in stopped.items()}
    return MatchUp(
        {best: rules.actions[best] for best in sorted(worths, key=lambda a: -worths[a]) if worths[best] > 0},
        tuple(best for best in sorted(helps, key=lambda d: -helps[d]) if helps[best] > 0),
    )


def _attacks(rules: Rules) -> list[AnyAction]:
    return [action for action in rules.actions.values() if action.aim == "foe" and action.offered]


def _mean_worth(rules: Rules, target: AnyFighter, odds: Odds) -> float:
    distribution, worth = odds.distribution, rules.ruleset.worth
    mean = sum(
        worth(rules.book, target, o) * (ways / distribution.total)
        for o, ways in distribution.weights.items()
        if o.landed
    )
    # A rule set may add up a set of effects, whose order, and so whose last digits, differ between processes.
    return round(mean, 9)
