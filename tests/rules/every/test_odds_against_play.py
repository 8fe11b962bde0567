"""Exact odds, and the simulation, describe what really happens in exchanges."""

import json
import os
import random
import subprocess
import sys
from collections import Counter, defaultdict
from math import sqrt

import msgspec
from msgspec.structs import replace

import fracas_rules
from fracas_rules.engine.exchange import run
from fracas_rules.engine.gear import MOST_WEAPONS
from fracas_rules.engine.offers import offers
from fracas_rules.engine.refereed import Standstill
from fracas_rules.engine.rules import rule_set_ids
from fracas_rules.probability.odds import ActionOdds
from fracas_rules.probability.prompt_odds import answer_odds
from fracas_rules.probability.staging import ATTACKER, DEFENDER, face_to_face
from fracas_schema.exchanges import Exchange, Intent, Marshal
from tests.rules.bout import play_through, random_dice
from tests.rules.every.chance import any_sheet

ATTACKS = {"adnd": "take-down", "d100": "strike", "t2k": "kick", "tavern": "swing"}
SAMPLES = 700


def demo_scenario(rules):
    attacker, defender = (fighter.sheet for fighter in rules.ruleset.demo)
    return {"rules": rules.ruleset.id, "attacker": attacker, "defender": defender}


def exchange_of(rules, inputs, cause, rng, defence="none"):
    """Played with the defence where it is open to the defender, and otherwise with the defaults."""

    def answer(question):
        ids = [choice.id for choice in question.choices]
        if question.kind == "defence" and question.who == DEFENDER:
            return defence if defence in ids else "none"
        return ids[0]

    return play_through(rules, inputs, cause, random_dice(rng), answer)


def attackers_turn(rules, attacker, defender, rng):
    inputs = face_to_face(rules, attacker, defender)
    for cause in (Marshal(change="begin", fighters=(ATTACKER, DEFENDER)), Marshal(change="turn", fighters=(ATTACKER,))):
        stretch = exchange_of(rules, inputs, cause, rng)
        inputs = replace(inputs, pieces=tuple(stretch.pieces.values()), tracker=stretch.tracker)
    return inputs


def test_exact_odds_agree_with_sampled_exchanges(rules):
    rng = random.Random(1)
    inputs = attackers_turn(rules, *(rules.read_sheet(fighter.sheet) for fighter in rules.ruleset.demo), rng)
    intent = Intent(action=ATTACKS[rules.ruleset.id], actor=ATTACKER, target=DEFENDER)
    exact = ActionOdds(rules, inputs, intent)
    defence = exact.best_defence().id
    odds = exact.against(defence)
    seen = Counter()
    for _ in range(SAMPLES):
        card = exchange_of(rules, inputs, intent, rng, defence).cards[0]
        if blows := [blow for blow in card.blows if blow.token == DEFENDER]:
            seen["location", blows[0].location] += 1
            seen["damage", sum(b.damage for b in blows) if isinstance(blows[0].damage, int) else blows[0].damage] += 1
    expected = {("location", key): share for key, share in odds.location.items()} | {
        ("damage", key): share for key, share in odds.damage.items()
    }
    # An attack can land with no blow at all, which a card does not show as one.
    unseen = {("damage", rules.ruleset.no_damage), ("location", None)}
    assert set(seen) - unseen and set(seen) - unseen <= set(expected)
    for key in expected.keys() - unseen:
        chance = float(odds.lands * expected[key])
        assert abs(seen[key] - SAMPLES * chance) <= 1 + 4 * sqrt(SAMPLES * chance * (1 - chance)), key


def test_the_demo_is_a_fair_fight_that_ends(rules):
    result = fracas_rules.simulate(demo_scenario(rules), 200, seed=1)
    assert all(0.25 < rate.rate < 0.75 for rate in result.wins.values())
    assert result.draws.rate < 0.05


def test_a_seed_gives_the_same_simulation_in_another_process_with_another_hash_seed(tavern_installed):
    scenarios = [{"rules": ruleset_id} for ruleset_id in rule_set_ids()]
    here = msgspec.json.encode(fracas_rules.simulate(scenarios, 15, seed=7)).decode()
    program = (
        "import json, sys, msgspec, fracas_rules;"
        "print(msgspec.json.encode(fracas_rules.simulate(json.loads(sys.argv[1]), 15, seed=7)).decode(), end='')"
    )
    for hash_seed in ("1", "2"):
        environment = os.environ | {"PYTHONHASHSEED": hash_seed}
        command = [sys.executable, "-c", program, json.dumps(scenarios)]
        assert subprocess.run(command, env=environment, capture_output=True, check=True).stdout.decode() == here
    assert here != msgspec.json.encode(fracas_rules.simulate(scenarios, 15, seed=8)).decode()


def test_the_odds_of_a_defence_tell_nothing_of_a_disguised_attacker(rules):
    rng, ruleset, by_looks = random.Random(1), rules.ruleset, defaultdict(list)
    defender = rules.read_sheet(ruleset.demo[0].sheet)
    for _ in range(40):
        inputs = attackers_turn(rules, any_sheet(rng, rules), defender, rng)
        fight = Standstill(rules, inputs)
        looks = msgspec.json.encode(ruleset.disguise(fight.fighters[ATTACKER].sheet))
        for _, intent in offers(fight, fight.fighters[ATTACKER]):
            exchange = Exchange(id="x", fingerprint=rules.fingerprint, inputs=inputs, cause=intent)
            stretch = run(rules, exchange, lambda key, dice: (20 if dice.sides == 20 else 1,) * dice.count)
            if (question := stretch.question) and question.kind == "defence":
                found = answer_odds(rules, stretch.exchange, question, {ATTACKER})
                shown = [(odds.lands, odds.location, odds.damage, odds.effects) for odds in found.values()]
                by_looks[looks, intent.action, question.text, question.choices].append(shown)
    assert max(map(len, by_looks.values())) > 3
    for looks, shown in by_looks.items():
        assert all(odds == shown[0] for odds in shown), looks


def test_every_action_has_odds_in_a_scenario_and_one_with_no_roll_always_lands(rules):
    scenario = demo_scenario(rules)
    if rules.full:
        scenario["attacker"] = scenario["attacker"] | {"weapons": rules.full.stock_weapons[:MOST_WEAPONS]}
    for action in rules.ruleset.actions:
        for defence in ("none", *rules.ruleset.defences):
            odds = fracas_rules.odds(scenario | {"action": action.id, "defence": defence})
            assert 0 < odds.lands <= 1 and (action.chancy or odds.lands == 1), (action.id, defence)
            assert sum(odds.damage.values()) == 1
            assert sum(odds.location.values()) <= 1
            assert all(0 < chance <= 1 for chance in odds.effects.values())
