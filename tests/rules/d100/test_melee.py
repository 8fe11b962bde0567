import pytest

from fracas_schema.values import Refusal
from tests.rules.d100.arena import KNIFE, PISTOL, SWORD, SWORDSMAN, bout, chance, hurt, sum_of, third

FENCER = {"agility": 21, "perception": 12, "right_hand": 30, "left_hand": 11, "brawling": 5, "martial_arts": 8}
RACK = [PISTOL, SWORD, SWORD | {"name": "dirk", "hand": "left"}, SWORD | {"name": "Great axe", "hand": "both"}]


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ({}, 92),
        ({"weapon": 3}, 73),
        ({"weapon": "3"}, 73),
        ({"weapon": "great"}, 82),
        ({"unarmed": "right-fist"}, 50),
        ({"unarmed": "left-fist"}, 31),
        ({"unarmed": "kick"}, 41),
    ],
)
def test_a_strike_is_the_hand_perception_accuracy_and_skill(options, expected):
    assert chance(bout(FENCER | {"weapons": RACK}), "strike", options=options) == expected


def test_with_no_options_a_strike_falls_back_from_weapon_to_fist_to_foot():
    fight = bout(FENCER | {"weapons": [SWORD, KNIFE]})
    assert chance(fight.edit("gear", "attacker", options={"weapon": 1, "becomes": "broken"}), "strike") == 50
    assert chance(hurt(fight, "attacker", "injure", "right-arm"), "strike") == 31
    assert chance(hurt(fight, "attacker", "injure", "left-arm"), "strike") == 41


def test_two_weapons_of_one_name_are_dropped_apart():
    fight = bout({"weapons": [SWORD, SWORD]}).act("strike", rolls={"strike": 100}).act("strike", rolls={"strike": 100})
    assert list(dict(fight.attacker.gear.dropped)) == ["sword", "sword 2"]


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ({"weapon": "mace"}, "no weapon “mace”"),
        ({"weapon": 1}, "pistol is not a weapon to strike with"),
        ({"weapon": 2, "unarmed": "kick"}, "not both"),
    ],
)
def test_a_strike_with_the_wrong_thing_is_refused(options, reason):
    with pytest.raises(Refusal, match=reason):
        bout({"weapons": RACK}).act("strike", options=options)


def test_melee_reaches_one_hex():
    with pytest.raises(Refusal, match="out of reach: 2 m"):
        bout(at=(7, 5)).act("strike")


def test_a_dropped_weapon_is_picked_up_from_no_further_than_the_next_hex():
    fight = bout(SWORDSMAN).act("strike", rolls={"strike": 100})
    assert "pick-up" not in fight.set("attacker", at=(3, 5)).offers()
    assert chance(fight.set("attacker", at=(4, 5)).act("pick-up"), "strike") == 80


@pytest.mark.parametrize(("face", "posture"), [(45, "standing"), (7, "standing"), (6, "prone"), (2, "prone")])
def test_a_push_drives_back_a_hex_and_fells_on_a_multiple(face, posture):
    fight = bout(None, {"strength": 20}).act("push", rolls={"push": face, "resist": 60})
    assert (sum_of(fight.step("push")), sum_of(fight.step("resist")), fight.asked) == (45, 50, [])
    assert (fight.defender.at, fight.defender.state.posture) == ((7, 5), posture)


def test_with_no_free_hex_a_push_moves_nobody():
    assert bout(others=(third((7, 5)),)).act("push", rolls={"push": 20, "resist": 60}).defender.at == (6, 5)


@pytest.mark.parametrize(("push", "resist"), [(3, 20), (40, 3), (60, 3)], ids=["break", "counter", "riposte"])
def test_in_a_contest_a_break_counter_or_riposte_only_stops_the_attempt(push, resist):
    fight = bout(SWORDSMAN, SWORDSMAN).act("push", rolls={"push": push, "resist": resist})
    assert (fight.defender.at, fight.defender.gear.broken, fight.asked, len(fight.story)) == ((6, 5), (), [], 1)


def test_closing_is_automatic_unless_the_target_makes_a_retreat_roll():
    assert bout().act("close").attacker.at == (6, 5)
    assert bout().act("close", choose="retreat", rolls={"retreat": 31}).attacker.at == (6, 5)
    fight = bout().act("close", choose="retreat", rolls={"retreat": 30})
    assert (fight.attacker.at, fight.defender.at) == ((5, 5), (7, 5))
