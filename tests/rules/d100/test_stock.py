import random

import msgspec
import pytest
from msgspec.structs import replace

from fracas_rules.d100 import RULES
from fracas_rules.engine.rules import load_rules
from fracas_rules.kit import Effect
from fracas_rules.probability.policy import autoplay
from fracas_schema.exchanges import Inputs, Marshal, Piece
from tests.rules.bout import play_through, random_dice, spoken
from tests.rules.d100.arena import bout, third
from tests.rules.d100.encounter import FIGHTERS

ATTACKS = {"thrown": "hurl", "melee": "strike", "natural": "strike"}


@pytest.mark.parametrize("weapon", RULES.stock_weapons, ids=lambda weapon: weapon["name"])
def test_every_weapon_can_wound(weapon):
    action = ATTACKS.get(weapon.get("kind", "melee"), "shoot")
    assert "wound" in bout({"weapons": [weapon]}, {"armour": {"torso": 20}}).odds(action).damage


@pytest.mark.parametrize("power", RULES.stock_powers, ids=lambda power: power["name"])
def test_every_power_is_offered(power):
    assert "power" in bout({"powers": [power]}).offers()


def test_every_effect_is_read_and_every_prop_is_an_object():
    assert len({msgspec.convert(effect, Effect).name for effect in RULES.stock_effects}) == len(RULES.stock_effects)
    assert all(bout(others=(third((9, 9), sheet=prop.sheet),))["third"].prop for prop in RULES.stock_props)


@pytest.mark.parametrize("fighter", RULES.stock, ids=lambda fighter: fighter.name)
def test_every_fighter_can_strike(fighter):
    assert "strike" in bout(fighter.sheet).offers()


def gunfight(seed):
    """Yields the cards of each exchange, until the combat is over."""
    rules, rng = load_rules("d100", RULES.new_table), random.Random(seed)
    pieces = tuple(
        Piece(id=f["name"], side=f["side"], at=f["at"], size=f["size"], sheet=rules.read_sheet(f["sheet"]), state={})
        for f in FIGHTERS
    )
    inputs, cause = (
        Inputs(grid=RULES.grid, pieces=pieces),
        Marshal(change="begin", fighters=tuple(p.id for p in pieces)),
    )
    for _ in range(1000):
        stretch = play_through(rules, inputs, cause, random_dice(rng), lambda question: question.choices[0].id)
        yield from stretch.cards
        if stretch.tracker.over:
            return
        inputs = replace(inputs, pieces=tuple(stretch.pieces.values()), tracker=stretch.tracker)
        cause = autoplay(rules, inputs)
    raise AssertionError("The fight never ended")


def test_autoplay_plays_the_gunfight_round_the_truck_to_its_end():
    cards = [card for seed in range(3) for card in gunfight(seed)]
    told = spoken(
        " ".join(f"{card.text} {[*card.rows]} {' '.join(step.result for step in card.steps)}" for card in cards)
    )
    for words in (
        "Rex bites",
        "with the shotgun",
        "with the assault rifle",
        "has cover behind Truck",
        "reloads",
        "loses heart",
    ):
        assert words in told
