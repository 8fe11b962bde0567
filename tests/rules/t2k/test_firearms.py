from fractions import Fraction

import icepool
import pytest

from fracas_rules import odds
from fracas_schema.values import Refusal
from tests.rules.bout import spoken
from tests.rules.t2k.sparring import NEVER_BEATEN, bout, bystander, placing, scenario

GUN = {
    "name": "carbine", "kind": "firearm", "dice": 3, "penetration": "2-3-Nil", "range": 10, "recoil": 3, "rate": 4,
    "magazine": 12, "burst": 6, "burst_recoil": 6,
}  # fmt: skip
TOUGH = {"str": 15, "agl": 15, "con": 15}
SANDBAGS = {"prop": {"cover": 4, "toughness": 10}}
CHEST, LEG = 4, 7


def gunman(skill=8, strength=6, **figures):
    return {"str": strength, "small_arms": skill, "weapons": [GUN | figures]}


def duel(attacker=None, defender=TOUGH, *, settings=NEVER_BEATEN, **more):
    """They are 10 m apart."""
    return bout(attacker or gunman(), defender, settings=settings, **{"at": (10, 5)} | more)


def rounds_left(fight):
    return fight.attacker.gear.left(fight.attacker.gear.arms[0])


@pytest.mark.parametrize(
    ("metres", "aimed", "needs"),
    [
        (10, True, 4 * 2), (20, True, 4), (40, True, 4 // 2), (80, True, 4 // 4),
        (10, False, 4), (10.5, False, 4 // 2), (20, False, 4 // 2), (21, False, 4 // 4), (40, False, 4 // 4),
    ],
)  # fmt: skip
def test_a_shot_is_as_hard_as_its_range_band(metres, aimed, needs):
    assert scenario("shoot", gunman(4), range=metres, took_aim=aimed).lands == Fraction(needs, 10)


@pytest.mark.parametrize(
    ("situation", "shots", "reason"),
    [
        ({"range": 41}, 1, "too far without taking aim"),
        ({"range": 81, "took_aim": True}, 1, "out of range: 81 m"),
        ({"range": 80, "took_aim": True}, 2, "only one aimed shot"),
        ({}, 5, "the carbine fires 4 shots at most"),
    ],
)
def test_a_shot_that_the_firearm_cannot_make_is_refused(situation, shots, reason):
    with pytest.raises(Refusal, match=reason):
        scenario("shoot", gunman(), options={"shots": shots}, **situation)


@pytest.mark.parametrize(("shots", "needs"), [(1, 8), (2, 8), (3, 8 - (3 * 3 - 6)), (4, 8 - (3 * 4 - 6))])
def test_recoil_over_strength_comes_off_the_number_to_roll(shots, needs):
    assert scenario("shoot", gunman(), options={"shots": shots}).lands == Fraction(needs, 10)


def test_recoil_comes_after_the_difficulty_and_leaves_at_least_1():
    assert scenario("shoot", gunman(10), options={"shots": 3}, range=20).lands == Fraction(10 // 2 - 3, 10)
    assert scenario("shoot", gunman(2), options={"shots": 4}).lands == Fraction(1, 10)


def test_the_highest_rolls_always_miss_and_2_2_adds_strength():
    later = {"edition": "2.2"}
    assert scenario("shoot", gunman(15), took_aim=True).lands == Fraction(8, 10)
    assert scenario("shoot", gunman(15), settings=later).lands == Fraction(16, 20)
    assert scenario("shoot", gunman(5), settings=later, range=20).lands == Fraction((5 + 6) // 2, 20)


def test_a_shot_cannot_be_blocked_and_is_rolled_even_by_surprise():
    assert scenario("shoot", gunman(5), {"unarmed": 15}, defence="block", surprised=True).lands == Fraction(5, 10)


@pytest.mark.parametrize(
    ("worn", "location", "penetration", "metres", "stopped"),
    [
        ({"armour": "soft"}, CHEST, "2-3-Nil", 20, 2),
        ({"armour": "soft"}, CHEST, "2-3-Nil", 40, 3),
        ({"armour": "soft"}, CHEST, "2-3-Nil", 80, 5),
        ({"armour": "soft"}, CHEST, "1-2", 80, 2),
        ({"armour": "soft"}, LEG, "Nil", 10, 0),
        ({"armour": "stab-vest", "av": 2}, CHEST, 2, 10, 2 * 2),
        ({"armour": "kevlar", "av": 3}, CHEST, "1", 10, 3),
        ({"armour": "kevlar", "av": 3}, CHEST, "2", 10, 5),
        ({"armour": "padded", "av": 3}, CHEST, "Nil", 10, 0),
        ({"helmet": "steel", "av": 3}, 1, "2", 10, 2),
        ({"helmet": "kevlar"}, 1, "nil", 10, 5),
        ({"helmet": "sparring"}, 1, "Nil", 10, 0),
    ],
)
def test_armour_stops_dice_and_a_stopped_die_does_1_point(worn, location, penetration, metres, stopped):
    rolls = {"attack": 1, "location": location} | ({"damage": (2,) * (5 - stopped)} if stopped < 5 else {})
    fight = duel(gunman(dice=5, penetration=penetration), TOUGH | worn)
    fight.act(
        "shoot", situation={"range": metres, "took_aim": True}, rolls=rolls | ({"stun": 1} if location == 1 else {})
    )
    assert sum(fight.defender.state.wounds.values()) == 2 * (5 - stopped) + stopped


def test_the_damage_of_a_shot_agrees_with_icepool():
    d6 = icepool.d6
    expected = icepool.d10.map(lambda at: 1 @ d6 + 2 if at in (4, 5, 6) else 3 @ d6)
    found = scenario("shoot", gunman(), {"armour": "kevlar"}, options={"shots": 2})
    assert found.damage == {points: expected.probability(points) for points in expected.outcomes()}


def test_several_shots_make_one_card_and_only_the_first_is_aimed():
    fight = duel(gunman(3, strength=9)).act("take-aim")
    assert fight.story == ["Attacker takes aim with the carbine"]
    rolls = {"attack": [6, 4, 3], "location": [CHEST, LEG], "damage": [(1, 1, 1), (1, 2, 3)]}
    fight.act("shoot", options={"shots": 3}, rolls=rolls)
    assert [fight.cards[0].text.count("3 times"), len(fight.cards[0].blows)] == [1, 2]
    assert fight.story[:2] == [
        "Attacker fires the carbine 3 times at Defender, and hits twice",
        "The first shot hits Defender in the chest: 3 damage",
    ]
    assert "The third shot hits Defender in the right leg: 6 damage" in fight.story
    assert rounds_left(fight) == 12 - 3
    assert fight.odds("shoot").lands == Fraction(3, 10)


def test_moving_or_changing_weapon_spoils_an_aim():
    two = gunman(3) | {"weapons": [GUN, GUN | {"name": "spare"}]}
    assert duel(two).act("take-aim").odds("shoot").lands == Fraction(3 * 2, 10)
    assert duel(two).act("take-aim").act("move", to=(6, 5)).odds("shoot").lands == Fraction(3, 10)
    assert duel(two).act("take-aim").act("draw").odds("shoot").lands == Fraction(3, 10)


def test_an_empty_firearm_must_be_reloaded():
    fight = duel(gunman(magazine=2, burst=None, burst_recoil=None))
    with pytest.raises(Refusal, match="only 2 left"):
        fight.act("shoot", options={"shots": 3})
    assert "shoot" not in fight.act("shoot", options={"shots": 2}, rolls={"attack": [9, 9]}).offers()
    assert "shoot" in fight.act("reload").offers()


def test_cover_or_poor_light_is_one_level_harder_unless_the_gm_says_not():
    fight = placing(duel(), bystander("bags", (9, 5), SANDBAGS))
    assert fight.odds("shoot").lands == fight.odds("shoot", situation={"light": 2}).lands == Fraction(8 // 2, 10)
    assert fight.odds("shoot", situation={"cover": 0}).lands == Fraction(8, 10)
    assert fight.odds("shoot", situation={"cover": 0, "light": 1}).lands == Fraction(8 // 2, 10)
    assert "has cover behind" in fight.act("shoot", rolls={"attack": 5}).step("light and cover").result


def test_the_card_says_when_the_cover_is_the_shooters_own():
    fight = duel()
    column, row = fight.attacker.at
    placing(fight, bystander("bags", (column + 1, row), SANDBAGS)).act("shoot", rolls={"attack": 5})
    assert "Attacker is shooting past Bags, which counts as cover, level" in spoken(
        fight.step("light and cover").result
    )


def test_height_counts_in_the_range():
    assert duel().set("defender", elevation=15).odds("shoot").lands == Fraction(8 // 2, 10)


@pytest.mark.parametrize(
    ("situation", "strength", "dice"),
    [
        ({"range": 10}, 6, 6), ({"range": 20}, 6, 6 - 1), ({"range": 40}, 6, 6 - 2), ({"range": 80}, 6, 6 - 3),
        ({"range": 20}, 4, 6 - 1 - 2), ({"range": 80}, 1, 1), ({"cover": 3}, 6, 6 - 1),
    ],
)  # fmt: skip
def test_a_burst_loses_dice_to_range_and_recoil_and_each_6_hits(situation, strength, dice):
    sixes = dice @ (icepool.d6 == 6)
    assert scenario("burst", gunman(0, strength), **situation).lands == 1 - sixes.probability(0)


def test_half_the_misses_of_a_burst_are_rolled_against_those_beside_the_line():
    others = [bystander("near", (10, 6), TOUGH), bystander("friend", (7, 4), TOUGH, "Red"), bystander("far", (8, 8))]
    rolls = {"burst": [1, 6, 2, 3, 4, 5], "stray round": [5, 6], "location": [CHEST, LEG], "damage": [(1, 1, 1)] * 2}
    fight = duel(others=others).act("burst", rolls=rolls)
    assert [fight[who].state.wounds for who in ("defender", "near", "friend")] == [{"chest": 3}, {}, {"right-leg": 3}]
    assert fight.story[0] == "Attacker fires a burst from the carbine at Defender, and hits once"
    assert [row.tone for row in fight.cards[0].rows] == ["miss", "hit"]
    assert rounds_left(fight) == 12 - 6


def test_a_burst_tells_nothing_of_a_hidden_fighter_beside_the_line():
    lurked = placing(duel(), bystander("lurker", (9, 6), hidden=True))
    assert lurked.act("burst", rolls={"burst": [1] * 6}).cards == duel().act("burst", rolls={"burst": [1] * 6}).cards


@pytest.mark.parametrize(("die", "out"), [(6, "Dead"), (7, None)])
def test_a_quick_kill_takes_an_npc_on_1d10_at_or_under_the_damage(die, out):
    rolls = {"attack": 1, "location": CHEST, "damage": (1, 2, 3), "quick kill": die}
    assert duel(settings={"quick_kill": True}).act("shoot", rolls=rolls).defender.out == out


def test_a_quick_kill_is_off_by_default_and_spares_player_characters_and_limbs():
    rolls, on = {"attack": 1, "location": CHEST, "damage": (4, 4, 4)}, {"quick_kill": True}
    assert not duel(settings={}).act("shoot", rolls=rolls).defender.out
    assert not duel(settings=on).set("defender", npc=False).act("shoot", rolls=rolls).defender.out
    assert not duel(settings=on).act("shoot", rolls=rolls | {"location": 5}).defender.out
    head_or_chest, mean_of_1d6 = Fraction(2, 10), Fraction(7, 2)
    assert scenario("shoot", gunman(dice=1), settings=on).effects["dead"] == head_or_chest * mean_of_1d6 / 10


def test_an_object_is_shot_with_no_location_and_breaks():
    fight = placing(duel(), bystander("bags", (5, 8), SANDBAGS))
    fight.act("shoot", on="bags", rolls={"attack": 1, "damage": (4, 3, 3)})
    assert fight.story[:2] == ["Attacker shoots Bags with the carbine: 10 damage", "Bags is broken"]


def test_an_effect_counts_on_the_skill_before_the_difficulty_and_on_the_damage():
    steady = {"name": "Steady", "modifiers": {"attack": 2, "damage": 1}}
    shot = {"rules": "t2k", "action": "shoot", "attacker": gunman(6), "situation": {"range": 20}}
    found = odds(shot | {"effects": {"attacker": [steady]}})
    assert (found.lands, min(found.damage)) == (Fraction((6 + 2) // 2, 10), 3 + 1)


def test_a_house_rule_can_allow_unaimed_shots_at_extreme_range():
    house = {"range-bands": [{"id": "extreme", "unaimed": "difficult"}]}
    shot = {"rules": "t2k", "action": "shoot", "attacker": gunman(), "situation": {"range": 80}, "house": house}
    assert odds(shot).lands == Fraction(8 // 2, 10)


def test_the_form_lists_shots_only_where_the_rate_allows_more_than_one():
    assert duel().form("shoot")["shots"]["labels"]["3"] == "3 shots, at −3 for recoil"
    assert "shots" not in duel(gunman(rate=1)).form("shoot")
