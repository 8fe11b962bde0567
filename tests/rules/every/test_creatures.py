"""The creatures that each built-in rule set comes with."""

from collections import Counter
from random import Random

import pytest
from msgspec.structs import replace

from fracas_rules.engine.rules import load_rules
from fracas_rules.probability.policy import autoplay
from fracas_schema.exchanges import Inputs, Marshal, Piece
from tests.rules.bout import play_through, random_dice

RULE_SETS = ("t2k", "adnd", "d100")


@pytest.mark.parametrize("rule_set", RULE_SETS)
def test_there_are_thirty_with_animals_and_monsters_among_them(rule_set):
    stock = load_rules(rule_set).ruleset.stock
    kinds = Counter(creature.kind for creature in stock)
    assert len({creature.summary for creature in stock}) == len(stock) >= 30
    assert min(kinds["person"], kinds["animal"]) >= 9 and kinds["monster"] >= 3
    assert all(creature.sheet["body"] == "animal" for creature in stock if creature.kind == "animal")


@pytest.mark.parametrize("rule_set", RULE_SETS)
def test_each_goes_for_a_foe_who_stands_beside_it(rule_set):
    rules = load_rules(rule_set)
    for creature in rules.ruleset.stock:
        sheet, size = rules.read_sheet(creature.sheet), creature.size
        pieces = tuple(
            Piece(id=f"f{n}", side=str(n), at=(n * size, 0), size=size, sheet=sheet, state={}) for n in (0, 1)
        )
        inputs = Inputs(grid=rules.ruleset.grid, pieces=pieces)
        begun = play_through(
            rules, inputs, Marshal(change="begin", fighters=("f0", "f1")), random_dice(Random(1)), None
        )
        intent = autoplay(rules, replace(inputs, pieces=tuple(begun.pieces.values()), tracker=begun.tracker))
        assert intent.action not in ("pass", "delay", "yield"), creature.name
