import pytest

from tests.rules.d100.arena import GUNMAN, HARMLESS, KNIFE, PISTOL, SWORD, SWORDSMAN, bout, chance, play_round, sum_of

SIZES = {
    "passenger-liner": (115, -38), "airliner": (85, -28), "articulated-lorry": (65, -22), "jet-fighter": (60, -20),
    "house": (60, -20), "helicopter": (45, -15), "tank": (40, -13), "truck": (40, -13), "horse-and-rider": (25, -8),
    "car": (20, -7), "lion": (20, -7), "tiger": (20, -7), "doorway": (10, -3), "man": (0, 0), "dog": (-10, 3),
    "child": (-10, 0), "cat": (-40, 12), "rodent": (-50, 15),
}  # fmt: skip


@pytest.mark.parametrize("size", SIZES)
def test_size_changes_the_chance_and_the_damage(size):
    sheet = {"size": size, "body": "person", "armour": {"torso": 50}}
    fight = bout(SWORDSMAN, sheet).act("strike", rolls={"strike": 30, **HARMLESS})
    assert (sum_of(fight.step("strike")) - 80, sum_of(fight.step("damage")) - 8 + 50) == SIZES[size]


@pytest.mark.parametrize(
    ("situation", "melee", "ranged"),
    [
        ({"moved": 2}, -20, -40),
        ({"target_moving": True}, -10, 0),
        ({"light": -30}, -30, -30),
        ({"footing": True}, -20, 0),
        ({"cover": -60}, 0, -60),
        ({"unseen": True}, 0, -80),
        ({"crossing": True}, 0, -22),
        ({"speed": 45}, 0, -45),
        ({"steadied": True}, 0, 20),
        ({"posture": "kneeling"}, 0, -10),
        ({"posture": "prone"}, 0, -35),
        ({"adjusting": 2}, 0, 0),
    ],
)
def test_each_situation_counts_in_melee_or_at_range(situation, melee, ranged):
    fight = bout({"weapons": [SWORD, PISTOL]}, {"agility": 22})
    assert chance(fight, "strike", situation=situation) == 80 + melee
    assert chance(fight, "shoot", situation=situation) == 80 + ranged


@pytest.mark.parametrize(("aimed", "modifier"), [("head", -30), ("left-leg", -30), ("right-arm", -30), ("torso", -15)])
def test_aiming_costs_the_same_near_and_far_and_skips_the_first_die(aimed, modifier):
    fight = bout({"weapons": [SWORD, PISTOL]})
    assert {chance(fight, action, options={"aimed": aimed}) for action in ("strike", "shoot")} == {80 + modifier}
    assert fight.odds("strike", options={"aimed": aimed}).location == {aimed: 1}


def test_hexes_moved_come_from_the_board_last_a_round_and_can_be_overruled():
    fight = bout(SWORDSMAN, SWORDSMAN, at=(9, 5)).act("move", to=(8, 5))
    assert fight.tracker.current == "attacker"
    assert (chance(fight, "strike"), chance(fight, "strike", by="defender")) == (50, 70)
    assert chance(fight, "strike", situation={"moved": 0}) == 80
    assert chance(play_round(fight), "strike") == 80


@pytest.mark.parametrize(("in_melee", "expected"), [(False, 80), (True, 45)])
def test_posture_comes_from_the_fighter_and_counts_in_melee_by_a_setting(in_melee, expected):
    fight = bout({"weapons": [SWORD, PISTOL]}, settings={"posture_in_melee": in_melee}).act("lie-down", by="defender")
    assert (chance(fight, "strike"), chance(fight, "shoot")) == (expected, 45)


def test_a_throw_loses_five_a_hex_and_a_sword_its_accuracy():
    fight = bout({"weapons": [SWORD, KNIFE]}, at=(9, 5))
    assert chance(fight, "hurl") == 60
    assert chance(fight, "hurl", options={"weapon": "sword"}) == 50
    assert chance(fight, "hurl", situation={"range": 10}) == 30


def test_artillery_gains_twenty_a_round_up_to_sixty():
    fight = bout({"weapons": [{"kind": "artillery"}]})
    assert [sum_of(fight.act("shoot", rolls={"shoot": 91}).step("shoot")) for _ in range(5)] == [30, 50, 70, 90, 90]


def test_steadying_lasts_for_one_shot_and_not_through_a_move():
    fight = bout(GUNMAN, at=(9, 5)).act("steady")
    assert chance(fight, "shoot") == 100
    assert chance(fight.act("shoot", rolls={"shoot": 100}).act("pick-up"), "shoot") == 80
    assert chance(fight.act("steady").act("move", to=(4, 5)), "shoot") == 60
