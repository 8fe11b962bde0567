import pytest

from fracas_schema.exchanges import Marshal, Piece
from fracas_schema.values import Refusal
from tests.rules.adnd.ring import HIT, bout, row

SWORD = {"str": 16, "weapon": {"name": "long sword", "damage": "1d8"}}
BYSTANDER = Piece(id="bystander", side="Blue", sheet={}, state={}, at=(9, 9))


def dealt(fight):
    return fight.defender.state.damage


def test_normal_and_half_damage_are_at_least_1_but_a_glancing_blow_may_be_nothing():
    assert dealt(bout({"str": 1}).act("low-punch", rolls=row(2, damage=1))) == 1
    assert dealt(bout().act("low-punch", rolls=row(4, 2, damage=1))) == 1
    assert dealt(bout().act("low-punch", rolls=row(4, 5, damage=3))) == 0


def test_a_rows_own_dice_take_no_strength_and_never_go_under_0():
    assert dealt(bout({"str": 19}).act("high-punch", rolls=row(5, 5, chart_damage=1), choose="none")) == 0


def test_a_weapon_replaces_the_fist_and_its_damage_is_lasting():
    fight = bout(SWORD).act("high-punch", rolls=row(5, 2, damage=8))
    assert fight.story[0] == "Attacker strikes Defender in the chest with the long sword: 4 damage"
    assert fight.defender.state.lasting == 4


def test_a_weapon_wounds_on_a_row_that_names_no_damage_but_not_when_blocked():
    assert dealt(bout(SWORD).act("high-punch", rolls=row(5, 6, damage=8))) == 9
    assert dealt(bout(SWORD).act("low-punch", rolls=row(6, 1))) == 0


def test_an_armed_fighter_can_still_kick_or_use_a_fist():
    assert bout(SWORD).act("low-kick", rolls=row(2, damage=1)).step("damage").dice == "1D6"
    fight = bout(SWORD).act("low-punch", options={"unarmed": True}, rolls=row(2, damage=1))
    assert (fight.step("damage").dice, fight.defender.state.lasting) == ("1D3", 0)


def test_with_the_setting_a_result_that_names_no_damage_deals_normal_damage():
    settings = {"always_damage": True}
    assert dealt(bout(settings=settings).act("high-punch", rolls=row(5, 6, damage=3))) == 3
    assert dealt(bout(settings=settings).act("low-punch", rolls=row(6, 1))) == 0
    assert dealt(bout(settings=settings).act("take-down", rolls=row(3, 2))) == 0


def test_a_quarter_of_unarmed_damage_lasts_and_is_split_once_when_the_fight_ends():
    fight = bout({}, {"hp": 9})
    for _ in range(3):
        fight.act("high-kick", rolls=row(2, damage=3))
    assert fight.tracker.over and fight.status("defender").out == "Unconscious"
    assert (fight.defender.state.lasting, fight.defender.state.temporary) == (2, 7)
    status = fight.edit("rest", "defender").status("defender")
    assert (status.out, status.health_detail) == (None, "7 of 9 hit points (damage: 2 lasting)")


def test_the_knock_out_chance_gains_3_for_each_point_of_strength_bonus():
    assert not bout({"str": 18}).act("high-punch", rolls=row(6, 6, ko=22)).status("defender").out
    fight = bout({"str": 18}).act("high-punch", rolls=row(6, 6, ko=21, rounds_out=4))
    assert fight.story[:2] == ["Attacker punches Defender in the head: a knock-out", "Defender is out for 4 rounds"]
    assert fight.status("defender").out == "Knocked out"


def test_a_knock_out_lasts_for_whole_rounds():
    fight = bout(others=[BYSTANDER]).act("high-punch", rolls=row(6, 6, ko=1, rounds_out=2))
    while fight.status("defender").out:
        fight.act("pass", by=fight.tracker.current)
    assert (fight.tracker.round, fight.status("defender").posture) == (4, "prone")


def test_a_disabled_fighter_falls_and_neither_kicks_nor_runs_until_the_gm_clears_it():
    fight = bout({"str": 19}).act("low-kick", rolls=row(5, 6, disable=5))
    assert fight.defender.state.prone
    fight.act("stand", by="defender")
    with pytest.raises(Refusal, match="no kicks"):
        fight.act("low-kick", by="defender")
    with pytest.raises(Refusal, match="the most is 30 ft"):
        fight.act("move", by="defender", to=(13, 5))
    assert "disabled" in fight.run(Marshal(change="end")).conditions("defender")
    fight.edit("condition", "defender", options={"condition": "disabled", "on": False})
    assert "disabled" not in fight.conditions("defender")


def test_damage_is_drawn_where_the_row_says():
    fight = bout().act("high-kick", rolls=row(6, 5, attack=HIT, damage=5))
    assert [(wound.parts, wound.detail) for wound in fight.status("defender").wounds] == [(("head",), "5 damage")]
