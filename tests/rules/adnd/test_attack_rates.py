"""Attacks a round."""

import pytest

from fracas_schema.exchanges import Piece
from fracas_schema.values import Refusal
from tests.rules.adnd.ring import HIT, MISS, bout, row

ON = {"extra_attacks": True}
SPECIAL = {"weapons": [{"name": "sword", "specialised": True}]}
TROLL = {"weapons": [{"name": name, "kind": "natural"} for name in ("claw", "claw", "bite")]}
MISSED = {"attack": MISS}


def in_two_rounds(sheet, action, settings=ON):
    fight, made = bout(sheet, settings=settings), [0, 0]
    while fight.tracker.round < 3:
        if fight.tracker.current == "attacker" and action in fight.offers():
            made[fight.tracker.round - 1] += 1
            fight.act(action, rolls=MISSED)
        else:
            fight.act("pass", by=fight.tracker.current)
    return made


@pytest.mark.parametrize(
    ("sheet", "action", "made"),
    [
        ({"level": 6}, "low-kick", [1, 1]),
        ({"level": 7}, "low-kick", [1, 2]),
        ({"level": 12}, "high-punch", [1, 2]),
        ({"level": 13}, "take-down", [2, 2]),
        (SPECIAL, "attack", [1, 2]),
        (SPECIAL, "low-kick", [1, 1]),
        (SPECIAL | {"level": 7}, "attack", [2, 2]),
        (SPECIAL | {"level": 13}, "low-punch", [2, 3]),
        ({"class": "priest", "level": 13}, "low-kick", [1, 1]),
        ({"class": "mage/fighter", "level": "3/7"}, "low-kick", [1, 2]),
        ({"hit_dice": "13"}, "low-kick", [1, 1]),
        ({"level": 13, "weapons": [{"kind": "missile"}]}, "shoot", [1, 1]),
        ({"weapons": [{"kind": "missile", "rate": 2}]}, "shoot", [2, 2]),
        ({"weapons": [{"kind": "missile", "rate": "1/2"}]}, "shoot", [0, 1]),
        (TROLL, "attack", [3, 3]),
        (TROLL | {"attacks": 4}, "attack", [4, 4]),
        ({"level": 13, "attacks": "3/2"}, "low-kick", [1, 2]),
        ({"attacks": 2.5}, "low-kick", [2, 3]),
    ],
)
def test_a_half_comes_in_even_rounds(sheet, action, made):
    assert in_two_rounds(sheet, action) == made
    assert in_two_rounds(sheet, action, settings={}) == [1, 1]


def test_each_natural_weapon_is_used_once_and_may_have_its_own_target():
    third = Piece(id="third", side="Blue", sheet={}, state={}, at=(5, 6))
    fight = bout(TROLL, settings=ON, others=[third]).act("attack", options={"weapon": "claw 2"}, rolls=MISSED)
    assert fight.rules.ruleset.attacks(fight.fight, fight.attacker) == 3
    with pytest.raises(Refusal, match="the second claw has been used"):
        fight.act("attack", options={"weapon": "claw 2"})
    with pytest.raises(Refusal, match="with another weapon"):
        fight.act("low-kick")
    assert fight.act("attack", on="third", rolls=MISSED).story[0] == "Attacker claws at Third, and misses"
    assert fight.act("attack", rolls=MISSED).story[0] == "Attacker bites at Defender, and misses"
    assert fight.tracker.current != "attacker"


def test_the_action_is_one_more_attack_after_those_that_are_left():
    fight = bout({"attacks": 2}, settings=ON).act("high-punch", rolls=row(5, 6))
    for in_extra in (False, True):
        assert (fight.tracker.current, fight.tracker.in_extra) == ("attacker", in_extra)
        fight.act("low-kick", rolls=MISSED)
    assert fight.tracker.current == "defender"


def test_the_attacks_that_are_left_are_lost_with_the_action():
    rolls = row(1, counter=HIT, counter_chart=6, second_d6=5)
    fight = bout({"attacks": 3}, settings=ON).act("low-punch", rolls=rolls, choose="counter")
    assert (fight.tracker.current, fight.tracker.in_extra) == ("defender", True)


def test_only_the_short_move_is_left_between_attacks():
    fight = bout({"attacks": 2}, settings=ON).act("low-kick", rolls=MISSED)
    assert fight.fight.stride(fight.attacker) == 6
