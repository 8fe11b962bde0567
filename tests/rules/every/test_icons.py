"""All that a rule set has in stock has an icon of its own."""

import re
import tomllib
from collections import Counter
from importlib.resources import files
from pathlib import Path

import pytest

from fracas_rules.interface import creature_icon, load_rules
from fracas_rules.kit import weapon_icon
from tests.rules.art import ART, drawing_of

DESCRIBE_TOKEN = Path(__file__).parents[3] / "client-js/src/board/describeToken.ts"
BY_LABEL = dict(re.findall(r'^    "?([A-Z][\w ]+)"?: "([\w-]+)",$', DESCRIBE_TOKEN.read_text("utf-8"), re.MULTILINE))


def shared(icons):
    return [drawing for drawing, count in Counter(map(drawing_of, icons)).items() if count > 1]


@pytest.mark.parametrize("name", ["t2k", "adnd", "d100"])
def test_no_two_creatures_weapons_powers_effects_or_conditions_look_alike(name):
    rules = load_rules(name, {}, {})
    ruleset = rules.ruleset
    assert shared(creature_icon(each.name) for each in ruleset.stock) == []
    assert shared(rules.read_arm(each).icon for each in ruleset.stock_weapons) == []
    assert shared(each["icon"] for each in ruleset.stock_powers) == []
    assert shared(each["icon"] for each in ruleset.stock_effects) == []
    assert shared(BY_LABEL.get(each.label, each.icon) for each in ruleset.conditions) == []


@pytest.mark.parametrize(
    ("name", "icon"),
    [
        ("Goblin 12", "goblin-head"),
        ("GOBLINS", "goblin-head"),
        ("Goblin slinger #2", "goblin"),
        ("Hobgoblin", "brutal-helm"),
        ("Orc captain", "orc-head"),
        ("Spider, giant", "spider-alt"),
        ("Half-orc", "orc-head"),
        ("Beatrice", None),
        ("Wolfgang", None),
        ("", None),
    ],
)
def test_a_creature_is_known_by_whole_words_of_its_name(name, icon):
    assert creature_icon(name) == icon


def test_a_weapon_is_known_by_the_most_words_that_fit():
    names = ["Rusty short sword +1", "sword", "Two handed sword", "heavy crossbow", "elbow"]
    assert list(map(weapon_icon, names)) == ["gladius", "broadsword", "two-handed-sword", "ballista", None]


def test_every_word_leads_to_an_icon_that_is_bundled():
    listed = tomllib.loads(files("fracas_rules.engine").joinpath("icons.toml").read_text("utf-8"))
    assert {*listed["creatures"], *listed["weapons"]} <= ART
