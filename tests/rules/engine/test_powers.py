from fractions import Fraction as F

import pytest
from msgspec.structs import replace

from fracas_schema.exchanges import Barrier, Intent, Marshal, Terrain
from fracas_schema.values import Refusal
from tests.rules.skirmish import RULES, other, skirmish

DART = {"name": "Dart", "range": 10, "damage": "1D4"}
BLAST = {"name": "Blast", "range": 20, "area": {"shape": "burst", "size": 4}, "damage": "1D6"}
SAVED = {"save": "wits", "on_save": "half"}


def caster(power, at=(12, 5), **more):
    return skirmish({"powers": [power]}, at=at, **more)


def damages(bout):
    return {each.id: each.state.damage for each in bout.fight.fighters.values() if each.state.damage}


def test_a_power_with_no_roll_always_lands_and_takes_the_action():
    bout = caster(DART, at=(10, 5))
    assert (bout.odds("power").lands, bout.odds("power").damage) == (1, dict.fromkeys((1, 2, 3, 4), F(1, 4)))
    assert bout.act("power", rolls={"damage": 3}).story == ["Attacker uses Dart on Defender", "Defender takes 3 damage"]
    assert bout.tracker.current == "defender"


def test_range_is_in_the_rule_sets_unit_and_is_reach_by_default():
    with pytest.raises(Refusal, match="out of range: 12 m"):
        caster(DART, at=(11, 5)).act("power")
    with pytest.raises(Refusal, match="too far"):
        caster({"name": "Touch", "damage": 1}, at=(7, 5)).act("power")


def test_in_odds_lands_is_the_users_roll_and_damage_includes_the_save():
    odds = caster(DART | SAVED | {"roll": "aim"}, at=(6, 5)).odds("power")
    saved, failed = F(4, 10), F(6, 10)
    assert odds.lands == F(7, 10)
    assert odds.damage == {
        0: saved / 4,
        1: failed / 4 + saved / 2,
        2: failed / 4 + saved / 4,
        3: failed / 4,
        4: failed / 4,
    }


def test_an_area_rolls_its_damage_once_and_a_save_halves_it_rounding_down():
    around = (other("near", "Blue", (14, 7)), other("far", "Blue", (15, 5)), other("friend", "Red", (10, 5)))
    bout = caster(BLAST | SAVED, others=around).act("power", rolls={"damage": 5, "save": [9, 9, 4]})
    assert damages(bout) == {"defender": 5, "near": 5 // 2, "friend": 5}
    assert [row.token for row in bout.cards[0].rows] == ["defender", "friend", "near"]
    assert len(bout.cards) == 1


def test_a_save_never_leaves_the_effect_and_by_default_leaves_no_damage():
    sting = DART | {"save": "wits", "effect": {"name": "Stung"}}
    assert not damages(bout := caster(sting, at=(6, 5)).act("power", rolls={"damage": 4, "save": 4}))
    assert not bout.conditions("defender")
    bout = caster(sting | SAVED, at=(6, 5)).act("power", rolls={"damage": 4, "save": 4})
    assert (damages(bout), bout.conditions("defender")) == ({"defender": 2}, set())
    assert bout.act("power", rolls={"damage": 4, "save": 5}).conditions("defender") == {"effect:stung"}


@pytest.mark.parametrize(("affects", "caught"), [("foes", {"defender"}), ("friends", {"friend"})])
def test_an_area_can_spare_one_side(affects, caught):
    bout = caster(BLAST | {"affects": affects}, others=(other("friend", "Red", (11, 5)),))
    assert set(damages(bout.act("power", to=(12, 5), rolls={"damage": 1}))) == caught


def test_a_blessing_round_the_user_needs_no_aiming():
    bless = {"name": "Bless", "range": 0, "area": {"size": 6}, "affects": "friends", "effect": {"name": "Blessed"}}
    bout = caster(bless, at=(6, 5), others=[other(f"f{n}", "Red", (5, 6 + n)) for n in range(4)])
    bout.run(Intent(action="power", actor="attacker"))
    assert {row.token for row in bout.cards[0].rows} == {"attacker", "f0", "f1", "f2"}


def test_a_wall_stops_an_area_and_the_aim_at_one():
    bout = caster(BLAST, others=(other("sheltered", "Blue", (13, 5)),))
    bout.inputs = replace(bout.inputs, terrain=Terrain((Barrier((13, 0), (13, 30), True),)))
    with pytest.raises(Refusal, match="a wall is in the way"):
        bout.act("power", to=(13, 5))
    assert damages(bout.act("power", rolls={"damage": 2})) == {"defender": 2}


def test_a_cone_and_a_line_run_from_the_user():
    ahead = (other("far", "Blue", (9, 5)), other("aside", "Blue", (8, 6)), other("beyond", "Blue", (10, 5)))
    for shape, caught in (("line", {"defender", "far"}), ("cone", {"defender", "far", "aside"})):
        breath = {"name": "Breath", "area": {"shape": shape, "size": 8}, "damage": 1}
        assert set(damages(caster(breath, at=(6, 5), others=ahead).act("power"))) == caught


def test_an_area_whose_roll_fails_lands_1d6_cells_off_but_at_most_half_the_range_and_goes_off():
    grenade = BLAST | {"roll": "aim", "area": {"size": 1}}
    east = (other("two", "Blue", (14, 5)), other("three", "Blue", (15, 5)))
    for astray, caught in ((2, "two"), (6, "three")):
        rolls = {"aim": 8, "cells astray": astray, "direction": 1, "damage": 4}
        assert damages(caster(grenade, others=east).act("power", rolls=rolls)) == {caught: 4}


def test_an_area_catches_the_hidden_without_showing_them_and_misses_those_far_above():
    around = (
        replace(other("lurker", "Blue", (13, 5)), hidden=True),
        replace(other("bat", "Blue", (11, 5)), elevation=30),
    )
    bout = caster(BLAST, others=around).act("power", rolls={"damage": 1})
    assert (set(damages(bout)), bout["lurker"].hidden) == ({"defender", "lurker"}, True)


def test_a_rest_with_no_resupply_leaves_uses_spent():
    bout = caster(DART | {"uses": 1}, at=(6, 5)).act("power", rolls={"damage": 1})
    bout.run(Marshal(change="end")).edit("pass-time", "attacker", options={"days": 1, "resupply": False})
    assert "Attacker is not resupplied" in bout.story
    assert bout.attacker.tallies["uses:Dart"] == 1


def test_uses_run_out_until_the_fighter_rests():
    bout = caster(DART | {"uses": 1}, at=(6, 5)).act("power", rolls={"damage": 1})
    with pytest.raises(Refusal, match="no uses are left"):
        bout.act("power")
    bout.run(Marshal(change="end")).edit("pass-time", "attacker", options={"hours": 1})
    assert not bout.attacker.tallies.get("uses:Dart")


def test_smoke_hinders_attacks_through_it_until_it_expires():
    smoke = {"name": "Smoke", "range": 20, "ground": {"kind": "smoke", "value": 3, "rounds": 0}}
    bout = skirmish({"powers": [smoke], "weapons": [{"range": 20}]}, at=(12, 5)).act("power", to=(8, 5))
    assert bout.odds("hit").lands == F(6 - 3, 10)
    assert bout.act("pass", by="defender").odds("hit").lands == F(6, 10)


def test_fire_burns_whoever_stands_in_it_as_each_round_ends():
    oil = {"name": "Oil", "range": 20, "ground": {"kind": "fire", "value": 2, "rounds": 1}}
    bout = caster(oil).act("power").act("pass", by="defender")
    assert damages(bout) == {"defender": 2}
    for _ in range(2):
        bout.act("pass").act("pass", by="defender")
    assert damages(bout) == {"defender": 2 + 2}


def test_after_a_combat_a_power_can_heal_but_not_harm():
    bout = skirmish({"powers": [DART, {"name": "Cure", "heal": 3}]}).set("attacker", state={"damage": 5})
    bout.run(Marshal(change="end")).run(Intent(action="power", actor="attacker", options={"power": "cure"}))
    assert damages(bout) == {"attacker": 5 - 3}
    with pytest.raises(Refusal, match="that needs a combat"):
        bout.act("power", options={"power": "Dart"})


def test_a_power_that_the_sheet_lacks_is_named_with_the_nearest():
    with pytest.raises(Refusal, match=r"no power “Dard” on the sheet\. Did you mean “Dart”"):
        caster(DART).act("power", options={"power": "Dard"})


@pytest.mark.parametrize(
    ("powers", "named"),
    [
        ([{"name": "X"}], "does nothing"),
        ([DART | {"on_save": "half"}], "“on_save”"),
        ([DART | {"heal": 1}], "both “damage” and “heal”"),
        ([DART | {"damage": "20D100"}], "“damage” may add up to 240"),
        ([DART | {"range": -1}], "range"),
        ([DART | {"area": {"shape": "ring", "size": 1}}], "area.shape"),
        ([DART | {"area": {"size": 0}}], "area.size"),
        ([DART | {"roll": "luck"}], "roll"),
        ([DART | {"ground": {"kind": "smoke", "value": 5}}], "“value” of smoke is 4 at most"),
        ([DART, DART | {"name": "dart"}], "two of the “powers”"),
        ([DART | {"name": f"P{n}"} for n in range(31)], "powers.* 30"),
    ],
)
def test_a_nonsensical_power_is_refused_with_its_field(powers, named):
    with pytest.raises(Refusal, match=named):
        RULES.read_sheet({"powers": powers})
