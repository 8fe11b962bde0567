"""Whatever is played, the twins agree and every invariant that `Twins` checks holds."""

import contextlib
import os
import random

import pytest
from msgspec.structs import replace

from fracas_rules.engine.forms import form_schema
from fracas_rules.engine.offers import offers
from fracas_rules.engine.rules import Rules
from fracas_rules.probability.odds import ActionOdds
from fracas_rules.probability.policy import autoplay, best_answer
from fracas_rules.probability.prompt_odds import answer_odds
from fracas_rules.probability.simulation import simulate
from fracas_rules.probability.staging import face_to_face
from fracas_schema.values import Refusal
from tests.rules.every.chance import any_meddling, any_settings, line_up, value_for
from tests.rules.every.twins import Twins

# Raise this for a longer search: FRACAS_SEEDS=50.
SEEDS = int(os.environ.get("FRACAS_SEEDS", "1"))


def begin(rng, rules, inputs):
    surprised = tuple(piece.id for piece in inputs.pieces if rng.random() < 0.15)
    return Twins(rules, inputs, rng.random(), lambda _, question: rng.choice(question.choices).id, surprised)


def take_any_offer(rng, twins):
    fight = twins.fight
    twins.play(rng.choice(offers(fight, fight.fighters[fight.tracker.current]))[1])


def demo_duel(rules):
    return face_to_face(rules, *(rules.read_sheet(fighter.sheet) for fighter in rules.ruleset.demo))


@pytest.mark.parametrize("sides", ["ab", "aabbc"])
def test_every_offer_is_legal_and_there_always_is_one(rules, sides):
    for seed in range(6 * SEEDS):
        rng = random.Random(f"{sides}{seed}")
        varied = any_settings(rng, rules)
        twins = begin(rng, varied, line_up(rng, varied, sides))
        for _ in range(40):
            if twins.inputs.tracker.over:
                break
            take_any_offer(rng, twins)


def test_every_offer_and_prompt_has_odds_even_with_the_others_in_disguise(rules):
    def others(inputs, viewer):
        return [piece.id for piece in inputs.pieces if piece.id != viewer]

    def answer(exchange, question):
        found = answer_odds(rules, exchange, question, others(exchange.inputs, question.who))
        assert all(0 <= odds.chance_for(question.who) <= 1 for odds in found.values())
        return rng.choice(question.choices).id

    for seed in range(4 * SEEDS):
        rng = random.Random(seed)
        twins = Twins(rules, line_up(rng, rules, "abb"), seed, answer)
        for _ in range(30):
            if twins.inputs.tracker.over:
                break
            fight = twins.fight
            _, intent = rng.choice(offers(fight, fight.fighters[fight.tracker.current]))
            for disguised in ((), others(twins.inputs, intent.actor)):
                odds = ActionOdds(rules, twins.inputs, intent, disguised=disguised)
                found = odds.against(rng.choice(("none", *rules.ruleset.defences))).distribution
                assert sum(found.weights.values()) == found.total
            twins.play(intent)


def test_whatever_the_gm_tries_is_refused_or_leaves_a_sound_fight(rules):
    played = 0
    for seed in range(8 * SEEDS):
        rng = random.Random(seed)
        twins = begin(rng, rules, line_up(rng, rules, "aabb"))
        for _ in range(60):
            if twins.inputs.tracker.over:
                break
            if rng.random() < 0.3:
                take_any_offer(rng, twins)
                continue
            with contextlib.suppress(Refusal):
                twins.play(any_meddling(rng, rules, twins.inputs))
                played += 1
    assert played > 40


def test_picking_offers_at_random_finishes_the_demo(rules):
    for seed in range(2 * SEEDS):
        rng = random.Random(seed)
        twins = begin(rng, rules, demo_duel(rules))
        for _ in range(1500):
            if twins.inputs.tracker.over:
                break
            take_any_offer(rng, twins)
        assert twins.inputs.tracker.over


@pytest.mark.parametrize("count", [2, 5])
def test_autoplay_closes_from_afar_and_finishes_the_fight(rules, count):
    demo = demo_duel(rules).pieces
    for seed in range(SEEDS):
        pieces = tuple(replace(demo[n % 2], id=f"f{n}", at=(1 + 16 * (n % 2), 2 + n)) for n in range(count))
        inputs = replace(demo_duel(rules), grid=rules.ruleset.grid, pieces=pieces)
        twins = Twins(rules, inputs, seed, lambda exchange, question: best_answer(rules, exchange, question))
        for _ in range(400):
            if twins.inputs.tracker.over:
                break
            twins.play(autoplay(rules, twins.inputs))
        assert twins.inputs.tracker.over


def test_any_line_up_can_be_simulated(rules):
    for seed in range(2 * SEEDS):
        rng = random.Random(seed)
        varied = any_settings(rng, rules)
        result = simulate(varied, line_up(rng, varied, "aab"), 3, seed)
        assert result.draws.count + sum(rate.count for rate in result.wins.values()) == 3


def test_a_house_rule_is_refused_or_playable(rules):
    ruleset, refused, kept = rules.ruleset, 0, 0
    for seed in range(3 * SEEDS):
        rng, house = random.Random(seed), {}
        # Edits pile up, so that a short fight meets some of them.
        for _ in range(25):
            chart = rng.choice(ruleset.charts)
            columns = form_schema(chart.row)["properties"]
            column = rng.choice([name for name in columns if name not in ("id", "origin")])
            value = value_for(rng, columns[column])
            rows = rules.charts[chart] if rng.random() < 0.5 else [rng.choice(rules.charts[chart])]
            tried = house | {chart.id: [*house.get(chart.id, ()), *({"id": row.id, column: value} for row in rows)]}
            try:
                housed, house, kept = Rules(ruleset, {}, tried), tried, kept + 1
            except Refusal as refusal:
                assert ruleset.reference.charts[chart.id].title in refusal.message
                refused += 1
        twins = begin(rng, housed, demo_duel(housed))
        for _ in range(30):
            if twins.inputs.tracker.over:
                break
            take_any_offer(rng, twins)
    assert refused and kept
