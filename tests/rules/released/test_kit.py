"""A rule set that was written against the released kit keeps working. Never edit the one in the fixtures."""

import importlib.util
import inspect
import random
import sys
from pathlib import Path

import pytest
from msgspec.structs import replace

from fracas_rules import kit
from fracas_rules.engine.rules import Rules, load_rules
from fracas_rules.probability.simulation import simulate
from fracas_schema.exchanges import Edit, Inputs, Intent, Marshal, Piece
from tests.rules.bout import Bout
from tests.rules.released import witness

RELEASED = Path(__file__).parents[2] / "fixtures" / "released-tavern" / "fracas_tavern" / "__init__.py"
NAMES = """
Action Band BandRow BodyPart Cell Chart Charts Choice Condition Data DemoFighter Dice DiceText DirectEdit Fight
Fighter Figure Grid Hold Mod Name NoOptions Origin Outcome Plan Posture Ref Refusal Row RuleSet Scale Status
StockFighter Tone Wound at_least at_most check_bands dice headed in_words labelled package_reference read_reference
row_for
"""
FIGHT = """
roll look_up check amount choose defend follow_up tail go lands blow effect card headline say note combatants out
fighting at_peace gone foes initiative turns_left closing keep_turn grant_turn telling
"""


@pytest.fixture(scope="module")
def released():
    spec = importlib.util.spec_from_file_location("released_tavern", RELEASED)
    module = sys.modules[spec.name] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    yield Rules(module.RULES, {}, {})
    del sys.modules[spec.name]


def test_every_released_name_is_still_there():
    assert set(NAMES.split()) <= set(kit.__all__)
    assert set(FIGHT.split()) <= {name for name, _ in inspect.getmembers(kit.Fight)}


@pytest.mark.parametrize("seed", range(5))
def test_the_released_example_plays_as_the_example_in_the_docs_does(released, seed):
    """At each step the docs' one starts from the state that the released one stored."""
    rng, example = random.Random(seed), load_rules("tavern")
    pieces = tuple(Piece(id=name, side=name, sheet={}, state={}, at=(5, row)) for row, name in enumerate("ab"))
    inputs, cause = Inputs(grid=example.ruleset.grid, pieces=pieces), Marshal(change="begin", fighters=("a", "b"))
    assert released.fingerprint == example.fingerprint
    assert simulate(released, inputs, 20, seed) == simulate(example, inputs, 20, seed)
    cause = replace(cause, surprised=("a",))
    while not (inputs.tracker and inputs.tracker.over):
        step = rng.random()
        now, _ = witness.play(example, inputs, cause, step)
        then, inputs = witness.play(released, inputs, cause, step)
        assert now == then
        actor = inputs.tracker.current
        cause = Intent(action="swing", actor=actor, target="b" if actor == "a" else "a")


def test_it_gets_effects_with_no_change_of_its_own(released):
    bout = Bout(released).edit("effect", "attacker", options={"name": "Haste", "modifiers": {"move": 2}})
    assert (bout.fight.stride(bout.attacker), bout.status("attacker").conditions[0].label) == (4 + 2, "Haste")
    bout.run(Edit(edit="effect", fighters=("defender",), other=None, options={"name": "Asleep", "helpless": True}))
    assert bout.tracker.winner == "Red"
