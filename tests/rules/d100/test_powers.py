from fractions import Fraction

import icepool
import pytest

import fracas_rules
from tests.rules.d100.arena import GUNMAN, HARMLESS, SWORDSMAN, blows, bout, chance, crowd, hurt, sum_of, third
from tests.rules.d100.test_odds import ARMOUR, WORN

BOLT = {"name": "Bolt", "range": 10, "damage": "3D6+6"}


def user(**power):
    return {"brawling": 12, "powers": [BOLT | power]}


@pytest.mark.parametrize(
    ("power", "at", "expected"),
    [
        ({"roll": "strike", "range": None}, (6, 5), 15 + 15 + 12),
        ({"roll": "strike", "skill": 20}, (9, 5), 15 + 15 + 12 + 20),
        ({"roll": "hurl", "skill": 20}, (9, 5), 15 + 15 + 20 - 5 * 4),
        ({"roll": "hurl", "area": {"size": 1}}, (8, 5), 15 + 15 - 5 * 3),
    ],
)
def test_the_user_s_roll(power, at, expected):
    assert bout(user(**power), at=at).odds("power").lands == Fraction(expected, 100)


@pytest.mark.parametrize(("save", "expected"), [("dodge", 15 + 20 + 9), ("agility", 3 * 20), ("stamina", 3 * 15)])
def test_a_save_is_a_dodge_or_three_times_a_characteristic(save, expected):
    fight = bout(user(save=save), {"agility": 20, "brawling": 9})
    fight.act("power", rolls={"damage": (6, 6, 6), "save": expected})
    assert (sum_of(fight.step("save")), blows(fight)) == (expected, [])


def test_the_helpless_cannot_dodge_a_power():
    fight = crowd(user(save="dodge")).edit("condition", "defender", options={"condition": "faint"})
    fight.act("power", rolls={"damage": (1, 1, 1), "location": 2, "part": 1})
    assert blows(fight) == [("defender", "torso", "none")]


def test_the_odds_of_a_grenade_agree_with_icepool():
    grenade = user(roll="hurl", skill=40, area={"size": 0.5}, save="dodge", on_save="half")
    odds = fracas_rules.odds({"rules": "d100", "action": "power", "attacker": grenade, "defender": {"armour": ARMOUR}})

    def row(damage, saved, armour):
        tops = {"none": 10, "stun": 15, "injure": 19, "wound": 24, "maim": 28}
        return next(name for name, top in tops.items() if (damage // 2 if saved else damage) - armour <= top)

    rows = icepool.map(row, 3 @ icepool.d6 + 6, icepool.d100 <= 15 + 15, WORN)
    assert odds.lands == Fraction(15 + 15 + 40 - 5, 100)
    assert odds.damage == {name: Fraction(ways, rows.denominator()) for name, ways in rows.items()}


def test_a_blast_catches_a_car_which_makes_no_save():
    fight = bout(user(area={"size": 1}, save="dodge"), at=(9, 5), others=(third((10, 5), sheet={"size": "car"}),))
    fight.act("power", rolls={"damage": (6, 6, 6), "save": 1})
    # 18 + 6, less 7 for its size.
    assert blows(fight) == [("third", None, "injure")]


def test_smoke_is_poor_light_for_a_shot_through_it():
    smoke = {"name": "Smoke", "range": 9, "area": {"size": 1}, "ground": {"kind": "smoke", "value": 3}}
    fight = bout(GUNMAN | {"powers": [smoke]}, at=(11, 5)).act("power", to=(8, 5))
    assert (chance(fight, "shoot"), chance(fight, "shoot", situation={"light": 0})) == (80 - 3 * 10, 80)


@pytest.mark.parametrize(
    ("kind", "step", "plain"), [("attack", "strike", 80), ("damage", "damage", 5 + 3), ("defence", "dodge", 30)]
)
def test_an_effect_adds_to_its_roll(kind, step, plain):
    charm = {"name": "Charm", "range": 0, "effect": {"name": "Charmed", "modifiers": {kind: 1}}}
    fight = bout(SWORDSMAN | {"powers": [charm]}, {"powers": [charm]}).act("power").act("power", by="defender")
    fight.act("strike", choose="dodge", rolls={"strike": 50, "dodge": 80, **HARMLESS})
    assert sum_of(fight.step(step)) == plain + 1


def test_effects_add_to_saves_moves_and_initiative():
    effect = {"name": "Quick", "modifiers": {"save": 5, "move": 2, "initiative": 3}}
    fight = bout(user(save="health"), {"powers": [{"name": "Quicken", "range": 0, "effect": effect}]})
    assert (
        sum_of(fight.act("power", by="defender").act("power", rolls={"damage": (1, 1, 1), "save": 1}).step("save"))
        == 50
    )
    now = fight.fight
    assert (now.stride(now.fighters["defender"]), now.initiative(now.fighters["defender"])) == (15 // 3 + 2, 1 + 15 + 3)


@pytest.mark.parametrize(("result", "price"), [("injure", 2), ("wound", 5), ("maim", 10), ("destroy", None)])
def test_healing_mends_an_injury_that_it_can_pay_for(result, price):
    for points in (price - 1, price) if price else (999,):
        fight = hurt(bout({"powers": [{"name": "Mend", "range": 0, "heal": points}]}), "attacker", result, "left-arm")
        assert bool(fight.act("power").attacker.state.injuries) == (points != price)
