"""All that a user could see of one step of a fight, as plain data. It runs on the released commit too."""

import random

import msgspec
from msgspec.structs import replace

from fracas_rules.engine.forms import form_schema
from fracas_schema.exchanges import Answer, Exchange, Intent
from fracas_schema.values import Refusal

try:
    from fracas_rules.interface import (
        ActionOdds,
        Standstill,
        answer_odds,
        answered,
        autoplay,
        best_answer,
        hindrance,
        offers,
        options_form,
        read_intent,
        run,
        simulate,
    )

    status_of, stride_of = Standstill.status, Standstill.stride
except ImportError:
    from fracas_rules.engine.exchange import answered, run
    from fracas_rules.engine.fight import Standstill
    from fracas_rules.engine.odds import ActionOdds, answer_odds
    from fracas_rules.engine.offers import offers, options_form
    from fracas_rules.engine.play import hindrance, read_intent
    from fracas_rules.engine.policy import autoplay, best_answer
    from fracas_rules.engine.simulation import simulate

    def status_of(fight, fighter):
        return fight.rules.ruleset.status(fight, fighter)

    def stride_of(fight, fighter):
        return fight.rules.ruleset.stride(fight, fighter)


def as_data(value):
    return msgspec.json.decode(msgspec.json.encode(value, enc_hook=str))


def play(rules, inputs, cause, seed):
    """What is seen of a cause that is played with seeded dice and choices, and the inputs that it leaves."""
    rng, prompts = random.Random(seed), []
    npcs = [piece.id for piece in inputs.pieces if piece.npc]

    def roller(key, dice):
        return tuple(rng.randint(1, dice.sides) for _ in range(dice.count))

    exchange = Exchange(id="x", fingerprint=rules.fingerprint, inputs=inputs, cause=cause)
    try:
        while question := (stretch := run(rules, exchange, roller)).question:
            disguised = () if question.who in npcs else npcs
            found = answer_odds(rules, stretch.exchange, question, disguised)
            prompts.append(
                {
                    "question": question,
                    "cards": stretch.cards,
                    "odds": {choice: _shown(odds, disguised) for choice, odds in found.items()},
                    "best": best_answer(rules, stretch.exchange, question, disguised),
                }
            )
            exchange = answered(stretch.exchange, question.key, Answer(choice=rng.choice(question.choices).id))
    except Refusal as refusal:
        return {"refusal": refusal.message}, inputs
    inputs = replace(inputs, pieces=tuple(stretch.pieces.values()), tracker=stretch.tracker)
    fight = Standstill(rules, inputs)
    seen = {
        "prompts": prompts,
        "cards": stretch.cards,
        "tracker": stretch.tracker,
        "trails": stretch.trails,
        "places": {each.id: (each.at, each.hidden, stride_of(fight, each)) for each in fight.fighters.values()},
        "statuses": {each.id: status_of(fight, each) for each in fight.fighters.values()},
    }
    return as_data(seen), inputs


def look(rules, inputs, actions, seed):
    """What whoever is to act is shown of these actions: offers, reasons, forms, and the odds of one offer."""
    rng, fight = random.Random(seed), Standstill(rules, inputs)
    actor = fight.fighters[fight.tracker.current]
    offered = [
        (label, intent) for label, intent in offers(fight, actor) if intent.action in actions and not intent.options
    ]
    target = rng.choice([other for other in fight.fighters if other != actor.id])
    seen = {"offers": offered, "autoplay": autoplay(rules, inputs), "buttons": {}, "forms": {}, "odds": []}
    for action in map(rules.actions.get, actions):
        attempt = read_intent(fight, Intent(action=action.id, actor=actor.id, target=target))
        seen["forms"][action.id] = options_form(fight, action, actor)
        seen["buttons"][action.id] = (
            action.label_for(actor, attempt.options),
            action.icon,
            action.group,
            action.summary,
            action.particulars(fight, actor, attempt.target, attempt.options) if action.particulars else "",
            hindrance(fight, attempt),
            _folded(fight, attempt),
        )
    if chancy := [intent for _, intent in offered if rules.actions[intent.action].chancy]:
        intent, npcs = rng.choice(chancy), [piece.id for piece in inputs.pieces if piece.npc]
        disguised = () if actor.npc or rng.random() < 0.5 else npcs
        odds = ActionOdds(rules, inputs, intent, disguised=disguised)
        defences = () if intent.target in disguised else odds.defences()
        seen["odds"] = [_shown(odds.against(each), disguised) for each in ("none", *(one.id for one in defences))]
    return as_data(seen)


def simulated(rules, inputs, seed):
    return as_data(simulate(rules, inputs, 2, seed))


def edit_forms(rules, edits):
    found = map(rules.edits.get, edits)
    return as_data(
        {edit.id: (edit.label, edit.icon, edit.summary, edit.other, form_schema(edit.options)) for edit in found}
    )


def _folded(fight, attempt):
    if hasattr(attempt, "out_of_place"):
        return bool(attempt.out_of_place(fight))
    return bool(attempt.action.applies and attempt.action.applies(fight, attempt.actor, attempt.target))


def _shown(odds, disguised):
    """A player is not shown how hard a stand-in hits, nor what becomes of one."""
    blow_known = odds.actor not in disguised
    return {
        "lands": odds.lands,
        "between": (odds.actor, odds.target),
        "location": list(odds.location.items()),
        "damage": list(odds.damage.items()) if blow_known else None,
        "effects": list(odds.effects.items()) if blow_known and odds.target not in disguised else None,
        "rolls": [check for check in odds.checks if check.who not in disguised],
    }
