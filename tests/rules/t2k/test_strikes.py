import pytest

from fracas_rules.t2k.conditions import CONTROLLED, SURPRISED
from fracas_schema.values import Refusal
from tests.rules.t2k.sparring import NEVER_BEATEN, PLAIN, bout, hits_on, holding, scenario, wounded


@pytest.mark.parametrize(
    ("strength", "skill", "least", "most"),
    [(6, 0, 1, 1), (6, 3, 1, 1), (4, 5, 1, 2), (7, 4, 1, 2), (6, 5, 1, 3), (13, 3, 1, 3), (8, 5, 1, 4), (7, 7, 1, 4),
     (10, 5, 1, 5), (7, 8, 1, 5), (10, 6, 1, 6), (11, 6, 1, 6), (10, 7, 1, 8), (13, 6, 1, 8), (10, 8, 1, 10),
     (11, 8, 1, 10), (10, 9, 1, 12), (11, 9, 1, 12), (10, 10, 3, 13), (15, 15, 3, 13)],
)  # fmt: skip
def test_base_damage_is_looked_up_by_strength_times_skill(strength, skill, least, most):
    assert list(scenario("punch", {"str": strength, "unarmed": skill}).damage) == list(range(least, most + 1))


def test_1d6_minus_1_is_at_least_1():
    assert 6 * scenario("punch", {"str": 10, "unarmed": 5}).damage[1] == 2


@pytest.mark.parametrize(("helmet", "least", "most"), [("steel", 2, 6), ("kevlar", 2, 6), ("sparring", 1, 4)])
def test_a_hard_helmet_adds_1d2_to_a_headbutt(helmet, least, most):
    assert list(scenario("headbutt", PLAIN | {"helmet": helmet}).damage) == list(range(least, most + 1))


def test_a_headbutt_loosens_the_hold_by_the_damage_that_gets_through():
    fight = holding(bout(defender={"helmet": "sparring"}), held="attacker", holder="defender")
    fight.act("headbutt", rolls={"attack": 1, "location": 1, "damage": 3})
    assert CONTROLLED in fight.attacker.conditions
    fight.act("headbutt", rolls={"attack": 1, "location": 2, "damage": 3})
    assert hits_on(fight.attacker) == {"defender": 5}
    assert CONTROLLED not in fight.attacker.conditions


def test_an_aimed_strike_lands_where_it_was_aimed():
    fight = bout().act("kick", options={"aimed": "chest"}, rolls={"attack": 3, "damage": 2})
    assert fight.defender.state.wounds == {"chest": 2}
    assert fight.act("kick", options={"aimed": "chest"}, rolls={"attack": 4}).cards[0].tone == "miss"


def test_a_knife_does_1d6_anywhere_and_armour_soaks_it_with_no_recoil():
    fight = bout({"weapon": "knife", "armed": 7}, {"armour": "soft"})
    fight.act("knife", rolls={"attack": 7, "location": 4, "damage": 6})
    assert (fight.step("location").dice, fight.step("damage").dice) == ("1D10", "1D6")
    assert (fight.defender.state.wounds, fight.attacker.state.wounds) == ({"chest": 4}, {})


def test_a_surprised_defender_is_hit_once_with_no_roll_and_no_block():
    fight = bout(surprised=("defender",)).act("punch", rolls={"location": 4, "damage": 2})
    assert (fight.asked, fight.defender.state.wounds) == ([], {"chest": 2})
    assert SURPRISED not in fight.defender.conditions


def test_surprise_ends_at_the_fighters_first_action():
    assert SURPRISED not in bout(surprised=("defender",)).act("pass", by="defender").defender.conditions


def test_a_scenario_can_state_surprise():
    assert scenario("punch", {"unarmed": 1}, defence="block", surprised=True).lands == 1


def test_a_punch_takes_one_good_arm_and_a_kick_two_good_legs():
    fight = wounded(bout(settings=NEVER_BEATEN), "attacker", "right-arm", 29)
    assert "punch" in fight.offers()
    assert "punch" not in wounded(fight, "attacker", "left-arm", 29).offers()
    assert "kick" in fight.offers()
    assert wounded(fight, "attacker", "left-leg", 29).offers() == ["headbutt", "grapple", "throw", "first-aid"]


@pytest.mark.parametrize(
    ("action", "at", "cause"), [("punch", (7, 5), "out of reach: 4 m"), ("knife", (6, 5), "no knife")]
)
def test_a_strike_that_is_not_possible_is_refused_with_its_cause(action, at, cause):
    with pytest.raises(Refusal, match=cause):
        bout(at=at).act(action)
