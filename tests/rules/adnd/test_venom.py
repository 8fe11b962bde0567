"""Powers that come with a weapon's hit, and creatures that a power cannot touch."""

from fractions import Fraction

import pytest

from fracas_rules import odds
from fracas_rules.adnd.weapons import STOCK
from fracas_schema.values import Refusal
from tests.rules.adnd.ring import HIT, MISS, bout, conditions, row

SHEETS = {each.name: each.sheet for each in STOCK.fighters}
POISON = {"name": "Poison", "rounds": 3, "damage_each_round": "1d4"}
VENOM = {"name": "Venom", "on_hit": "Bite", "save": "death", "effect": POISON}
BITE, CLAW = ({"name": name, "kind": "natural", "damage": "1d4"} for name in ("bite", "claw"))
SNAKE = {"weapons": [BITE, CLAW], "powers": [VENOM]}
DEATH = 14
"""The saving throw of a warrior of level 1."""


def attack(attacker, defender=None, **options):
    return odds({"rules": "adnd", "action": "attack", "attacker": attacker, "defender": defender, "options": options})


def test_a_bite_does_its_damage_whatever_the_save_against_its_venom():
    bite = attack(SNAKE, weapon="bite")
    assert bite.damage == dict.fromkeys((1, 2, 3, 4), Fraction(1, 4))
    assert bite.effects == {"Poison": Fraction(DEATH - 1, 20)}
    assert attack(SNAKE, weapon="claw").effects == {}


def test_the_card_tells_of_the_bite_and_then_of_the_venom():
    fight = bout(SNAKE).act("attack", rolls={"attack": HIT, "damage": 3, "save": DEATH - 1})
    assert fight.story[:3] == [
        "Attacker bites Defender: 3 damage",
        "The hit carries Venom",
        "Defender suffers “Poison” for 3 rounds",
    ]
    assert not conditions(bout(SNAKE).act("attack", rolls={"attack": HIT, "damage": 3, "save": DEATH}), "defender")
    assert not conditions(bout(SNAKE).act("attack", rolls={"attack": MISS}), "defender")


def test_a_poisoned_blade_has_so_many_doses():
    dose = {"name": "Dose", "on_hit": "dirk", "damage": 5, "uses": 1}
    fight = bout({"weapons": [{"name": "dirk"}], "powers": [dose]})
    fight.act("attack", rolls=row(2, damage=3)).act("pass").act("attack", rolls=row(2, damage=3))
    assert fight.defender.state.damage == 3 + 5 + 3


@pytest.mark.parametrize(("weapons", "reason"), [([BITE], "comes with a weapon’s hit"), ([CLAW], "no weapon “bite”")])
def test_it_is_no_action_of_its_own(weapons, reason):
    with pytest.raises(Refusal, match=reason):
        odds({"rules": "adnd", "action": "power", "attacker": {"weapons": weapons, "powers": [VENOM]}})


def test_it_has_no_roll_of_its_own():
    with pytest.raises(Refusal, match="no “roll”"):
        attack({"weapons": [BITE], "powers": [VENOM | {"roll": "melee"}]})


@pytest.mark.parametrize(("immune", "poisoned"), [("sleep and poison", False), ("Venom", False), ("sleep", True)])
def test_a_creature_can_be_immune_to_a_power_or_to_its_effect(immune, poisoned):
    assert ("Poison" in attack(SNAKE, {"immune": immune}).effects) == poisoned


@pytest.mark.parametrize(("name", "sleeps"), [("Skeleton", False), ("Zombie", False), ("Ghoul", False), ("Orc", True)])
def test_the_undead_do_not_sleep(name, sleeps):
    cast = {"rules": "adnd", "action": "power", "options": {"power": "Sleep"}, "attacker": SHEETS["Wizard"]}
    assert ("Slumber" in odds(cast | {"defender": SHEETS[name]}).effects) == sleeps


@pytest.mark.parametrize(("name", "effect"), [("Viper", "Poison"), ("Giant spider", "Poison"), ("Ghoul", "Paralysis")])
def test_the_stock_has_venom_and_paralysis_on_its_attacks(name, effect):
    assert attack(SHEETS[name], {"hp": 99}).effects == {effect: Fraction(DEATH - 1, 20)}
