"""How a fighter that nobody plays decides: for autoplay at the table, and in simulations."""

from collections.abc import Collection, Iterable, Sequence

from fracas_rules.engine.attempts import Attempt, allowed
from fracas_rules.engine.common_actions import MOVE, PASS, toward
from fracas_rules.engine.fighter import AnyFighter
from fracas_rules.engine.offers import offers
from fracas_rules.engine.play import read_intent, write_intent
from fracas_rules.engine.refereed import Refereed, Standstill
from fracas_rules.engine.rules import Rules
from fracas_rules.probability.doorways import through_doors
from fracas_rules.probability.prompt_odds import answer_odds
from fracas_rules.probability.ranking import MatchUps, attacks_of, mean_worth
from fracas_rules.probability.resources import Resources
from fracas_schema.exchanges import Barrier, Choice, Exchange, Inputs, Intent, Question, QuestionKind
from fracas_schema.values import Refusal


def autoplay(rules: Rules, inputs: Inputs, disguised: Collection[str] = ()) -> Intent | Barrier:
    """An allowed intent for the fighter whose turn it is, or a door that they open first.

    What works against the `disguised` is judged by their stand-ins. Raises an `illegal` Refusal if it is nobody's turn.
    """
    fight = Standstill(rules, inputs)
    if fight.tracker.current is None:
        raise Refusal("illegal", "It is nobody’s turn.")
    chosen = through_doors(fight, Policy(fight, disguised).attempt(fight.fighters[fight.tracker.current]))
    return chosen if isinstance(chosen, Barrier) else write_intent(fight, chosen)


def best_answer(rules: Rules, exchange: Exchange, question: Question, disguised: Collection[str] = ()) -> str:
    """The choice with the best chance, or for a free attack the most worth. Of equals the first, the default."""
    try:
        found = answer_odds(rules, exchange, question, disguised, secrets=not disguised)
    except Refusal:
        found = {}
    if not found:
        return question.choices[0].id
    if question.kind != "attack":
        return max(found, key=lambda choice: found[choice].chance_for(question.who))
    fighters = Standstill(rules, exchange.inputs).fighters
    for fighter in fighters.values():
        if fighter.id in disguised:
            rules.disguise(fighter)
    worths = {choice: mean_worth(rules, fighters[odds.target], odds) for choice, odds in found.items() if odds.target}
    return max(found, key=lambda choice: worths.get(choice, 0.0))


class Policy:
    """Decides for any fighter of one fight, which it looks at and does not change."""

    def __init__(self, fight: Refereed, disguised: Collection[str] = ()) -> None:
        self._fight = fight
        self._attacks = attacks_of(fight.rules)
        self._match_ups = MatchUps(fight.rules, disguised)
        self._resources = Resources(fight, self._match_ups) if fight.rules.full else None

    def attempt(self, actor: AnyFighter) -> Attempt:
        """A power or a change of weapon that is worth it, else a step out of a fire, else the rule set's tactic, else
        the best attack on the nearest foe who can be attacked, else a move toward one.

        Like `read_intent`, it puts the situation and the destination on the fight.
        """
        fight = self._fight
        fight.situation, fight.destination = fight.rules.plain_situation, None
        foes = nearest = fight.foes(actor)
        if len(foes) > 1:
            steps = {foe: self._how_far(actor, foe) for foe in foes}
            foes.sort(key=steps.__getitem__)
            nearest = [foe for foe in foes if steps[foe] == steps[foes[0]]]
        if (
            self._resources
            and (actor.gear.arms or actor.sheet.powers)
            and (attempt := self._resources.worth_using(actor, foes))
        ):
            return attempt
        if fight.tracker.grounds and (attempt := self._out_of_the_fire(actor)):
            return attempt
        for foe in nearest:
            if plan := fight.rules.ruleset.tactic(fight, actor, foe):
                action = fight.rules.actions[plan.action]
                target = actor if action.aim == "self" else plan.target or actor
                if attempt := allowed(fight, action, actor, target, plan.to, plan.options):
                    return attempt
        for foe in foes:
            # Ranking is slow, and in a crowd most foes are never in reach.
            known = self._match_ups.known(actor, foe)
            if not (known or self._can_attack(actor, foe)):
                continue
            for best in (known or self._match_ups.of(actor, foe)).attacks:
                action = best.action
                if action.last_resort and action.last_resort(actor):
                    continue
                if attempt := allowed(fight, action, actor, foe, None, best.options):
                    return attempt
        for foe in foes:
            if (to := toward(fight, actor, foe)) and (attempt := allowed(fight, MOVE, actor, actor, to)):
                return attempt
        left = (intent for _, intent in offers(fight, actor) if intent.action not in fight.rules.added_actions)
        return read_intent(fight, next(left, Intent(action=PASS.id, actor=actor.id)))

    def _out_of_the_fire(self, actor: AnyFighter) -> Attempt | None:
        """To the nearest place that is not burning."""
        fight, board = self._fight, self._fight.board
        fire = {cell for ground in fight.tracker.grounds if ground.kind == "fire" for cell in ground.cells}
        if fire.isdisjoint(board.footprint(actor)) or isinstance(cells := fight.stride(actor), str):
            return None
        safe = (cell for cell in board.within(actor, cells) if fire.isdisjoint(board.footprint(actor.if_at(cell))))
        to = min(safe, key=lambda cell: board.between(actor.at, cell), default=None)
        return allowed(fight, MOVE, actor, actor, to) if to else None

    def _can_attack(self, actor: AnyFighter, foe: AnyFighter) -> bool:
        fight = self._fight
        variants = ((action, options) for action in self._attacks for options in action.each_variant(fight, actor))
        return any(allowed(fight, action, actor, foe, None, options) for action, options in variants)

    def answer(self, who: AnyFighter, opponent: AnyFighter, choices: Sequence[Choice], kind: QuestionKind) -> str:
        """A quick answer from the match-up, where `best_answer` would work out this very question's odds."""
        if kind in ("defence", "attack"):
            if kind == "defence":
                ranked: Iterable[str] = self._match_ups.of(opponent, who).defences
            else:
                ranked = (each.action.id for each in self._match_ups.of(who, opponent).attacks)
            for best in ranked:
                for choice in choices:
                    if choice.id == best:
                        return best
        return choices[0].id

    def _how_far(self, actor: AnyFighter, foe: AnyFighter) -> tuple[bool, bool, int]:
        """By the way round walls. Those to whom there is none come last, and the helpless next to last."""
        board = self._fight.board
        steps = board.steps_round(actor, foe)
        return steps is None, foe.helpless, board.steps(actor, foe) if steps is None else steps
