import pytest

from fracas_schema.values import Refusal
from tests.rules.d100.arena import GUNMAN, HARMLESS, blows, bout, chance, close_combat, hurt, sum_of, third

WRESTLER = {"strength": 31, "coordination": 17, "perception": 11, "agility": 13, "right_hand": 23, "brawling": 40}
WON = {"resist": 80}


@pytest.mark.parametrize(
    ("action", "expected"), [("throw", 99), ("restrain", 99), ("grasp", 34), ("bear-hug", 59), ("withdraw", 59)]
)
def test_a_contest_is_resisted_with_the_same_sum_whatever_the_defence(action, expected):
    fight = close_combat(WRESTLER, WRESTLER)
    assert [sum(mod.value for mod in check.mods) for check in fight.odds(action).checks] == [expected, expected]
    assert fight.odds(action, "dodge").lands == fight.odds(action).lands


def test_might_replaces_strength_in_a_bear_hug_which_damages_the_torso():
    fight = close_combat({"might": 50}).act("bear-hug", rolls={"bear hug": 20, **WON, "part": 1, "damage": 1})
    assert (sum_of(fight.step("bear hug")), blows(fight)) == (80, [("defender", "torso", "stun")])


def test_a_bite_is_three_times_agility_and_is_defended():
    fight = close_combat(WRESTLER)
    assert chance(fight, "bite") == 39
    assert fight.odds("bite", "dodge").lands < fight.odds("bite").lands


def test_close_combat_bars_moving_shooting_and_other_hexes():
    fight = close_combat(GUNMAN, others=(third((6, 5)),))
    assert fight.offers() == ["strike", "throw", "restrain", "grasp", "bear-hug", "bite", "withdraw"]
    with pytest.raises(Refusal, match="withdraw first"):
        fight.act("move", to=(4, 5))


def test_a_throw_fells_damages_and_ends_close_combat():
    fight = close_combat().act("throw", rolls={"throw": 20, **WON, "location": 2, "part": 1, "damage": 8})
    assert (fight.defender.state.posture, blows(fight)) == ("prone", [("defender", "torso", "stun")])
    assert fight.fight.board.steps(fight.attacker, fight.defender) == 1


def test_the_restrained_can_only_withdraw_which_breaks_the_hold():
    fight = close_combat().act("restrain", rolls={"restrain": 20, **WON})
    assert fight.offers("defender") == ["withdraw"]
    assert [(hold.on, hold.firm) for hold in fight.status("attacker").holds] == [("defender", True)]
    assert fight.act("withdraw", by="defender", rolls={"withdraw": 60, **WON}).offers("defender") == ["withdraw"]
    fight.act("withdraw", by="defender", rolls={"withdraw": 20, **WON})
    assert fight.status("attacker").holds == ()
    assert fight.fight.board.steps(fight.attacker, fight.defender) == 1


def test_a_rend_needs_a_grasp_and_then_damages_that_part_with_no_roll():
    fight = close_combat()
    assert "rend" not in fight.offers()
    fight.act("grasp", rolls={"grasp": 20, **WON, "location": 3, "part": 5}).act("rend", rolls={"damage": 17})
    assert fight.story[0] == "Attacker rends Defender’s left wrist: a lasting wound"


def test_a_grasp_on_the_neck_is_a_throttle_which_stops_a_bite():
    fight = close_combat({"right_hand": 65}).act(
        "grasp", options={"aimed": "head"}, rolls={"grasp": 20, **WON, "part": 6}
    )
    assert sum_of(fight.step("grasp")) == 50
    assert "bite" not in fight.offers("defender")
    assert "bite" in fight.act("release").offers("defender")


def test_a_hold_ends_when_the_two_are_parted_or_the_holder_is_out():
    def held():
        return bout(others=(third((9, 9), "Red"),)).edit("hold", "defender", other="attacker")

    assert held().conditions("defender") == {"restrained"}
    assert hurt(held(), "attacker", "wound", "head", part="skull").conditions("defender") == set()
    assert held().set("defender", at=(1, 1)).act("pass").conditions("defender") == set()


def test_a_fighter_who_is_out_does_not_resist():
    fight = close_combat(others=(third((9, 9)),)).edit("condition", "defender", options={"condition": "faint"})
    assert blows(fight.act("throw", rolls={"throw": 45, **HARMLESS})) == [("defender", "torso", "none")]
