import pytest

from fracas_rules.d100.ranged_uses import in_the_spread
from fracas_schema.values import Refusal
from tests.rules.d100.arena import GUNMAN, GUNNER, SWORDSMAN, bout, chance, sum_of, third
from tests.rules.plans import Plan, paint

ATTACKER, DEFENDER = (5, 5), (6, 5)
WON = {"push": 20, "resist": 90}


def test_light_is_the_targets_and_footing_the_attackers():
    assert chance(paint(bout(SWORDSMAN), ("light", 3, DEFENDER), ("footing", 1, ATTACKER)), "strike") == 80 - 30 - 20
    assert chance(paint(bout(SWORDSMAN), ("light", 3, ATTACKER), ("footing", 1, DEFENDER)), "strike") == 80


def test_cover_counts_only_at_range():
    assert chance(paint(bout(GUNMAN), ("cover", 4, DEFENDER), ("light", 1, DEFENDER)), "shoot") == 80 - 40 - 10
    assert chance(paint(bout(SWORDSMAN), ("cover", 4, DEFENDER)), "strike") == 80


def test_a_large_target_has_only_the_cover_that_all_of_it_has():
    assert chance(paint(bout(GUNMAN).set("defender", size=2), ("cover", 4, DEFENDER)), "shoot") == 80


def test_the_gms_situation_overrules_the_zones():
    fight = paint(bout(GUNMAN), ("cover", 4, DEFENDER), ("light", 2, DEFENDER), ("footing", 1, ATTACKER))
    assert chance(fight, "shoot", situation={"cover": -10, "light": 0}) == 70
    assert chance(fight, "strike", situation={"footing": False, "light": 0}) == 30


def test_the_card_names_the_zone():
    fight = paint(bout(GUNMAN), ("cover", 2, DEFENDER)).act("shoot", rolls={"shoot": 85})
    assert fight.step("ground").result == "\x02defender\x03 is in cover, level 2"
    assert sum_of(fight.step("shoot")) == 60


def test_a_target_out_of_sight_is_unseen():
    fight = bout(GUNMAN).set("defender", unseen=True)
    assert chance(fight, "shoot") == 0
    assert chance(fight, "shoot", situation={"unseen": False}) == 80


def test_a_shot_passes_a_window_but_no_wall_and_a_spray_neither():
    assert {"shoot", "spray"} & set(Plan("A .:D").lay(bout(GUNNER)).offers()) == {"shoot"}
    with pytest.raises(Refusal, match="a wall is in the way"):
        Plan("A .|D").lay(bout(GUNNER)).act("shoot")


def test_a_spray_spares_those_behind_a_wall_and_the_unseen():
    def caught(plan, **piece):
        fight = plan.lay(bout(GUNNER, others=(third((0, 0)),)), third="X").set("third", **piece).fight
        return [each.id for each in in_the_spread(fight, fight.fighters["attacker"], fight.fighters["defender"])]

    assert caught(Plan("A . D", "", ". . X")) == ["defender", "third"]
    assert caught(Plan("A . D", "", ". . X"), unseen=True) == ["defender"]
    assert caught(Plan("A . D", "", ". .|X")) == ["defender"]


@pytest.mark.parametrize(("line", "ends"), [("A D .", (2, 0)), ("A D|.", (1, 0))])
def test_a_push_stops_at_a_wall(line, ends):
    assert Plan(line).lay(bout()).act("push", rolls=WON).defender.at == ends


def test_gear_is_not_picked_up_through_a_wall():
    fight = Plan("A|. D").lay(bout(SWORDSMAN)).set("attacker", state={"dropped": {"sword": (1, 0)}})
    with pytest.raises(Refusal, match="within reach"):
        fight.act("pick-up")


def test_closing_on_a_large_foe_is_one_step_into_its_nearest_hex():
    fight = Plan("D . A", "", ". . .").lay(bout()).set("defender", size=2).act("close")
    assert fight.attacker.at in ((1, 0), (1, 1))
    assert "throw" in fight.offers()


def test_withdrawing_from_the_middle_of_a_large_foe_gets_clear_of_it():
    plan = Plan("D . . .", "", ". A .|.", "", ". . .|.")
    fight = plan.lay(bout()).set("defender", size=3).act("withdraw", rolls={"withdraw": 20, "resist": 90})
    assert fight.attacker.at == (3, 0)


@pytest.mark.parametrize("zone", ["light", "cover"])
@pytest.mark.parametrize(("on_target", "on_bystander", "expected"), [(0, 3, 50), (3, 1, 50), (1, 4, 40)])
def test_a_spray_is_rolled_at_the_worst_light_or_cover_among_its_targets(zone, on_target, on_bystander, expected):
    fight = bout(GUNNER, at=(9, 5), others=(third((9, 4)),))
    paint(fight, (zone, on_target, (9, 5)), (zone, on_bystander, (9, 4))).act("spray", rolls={"spray": 85})
    assert sum_of(fight.step("spray")) == expected
