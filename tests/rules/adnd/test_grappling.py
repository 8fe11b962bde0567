from fractions import Fraction

import pytest

from fracas_schema.values import Refusal
from tests.rules.adnd.ring import HIT, MISS, bout, conditions, held, row


def escape(fight):
    return 100 * fight.odds("break-free", by="defender").lands


def taken_down():
    return bout().act("take-down", rolls=row(2, damage=1))


def test_a_standing_grapple_leaves_both_in_a_clinch_with_no_moves_or_kicks():
    fight = bout().act("standing-grapple", rolls=row(2, damage=1))
    for who in ("attacker", "defender"):
        assert not {"low-kick", "high-kick"} & set(fight.offers(who))
        with pytest.raises(Refusal, match="in a clinch"):
            fight.act("move", by=who, to=(5, 7))


def test_the_latest_to_grapple_is_the_holder_and_releases_at_no_cost():
    fight = held("clinch").act("standing-grapple", by="defender", rolls=row(2, damage=1))
    assert "release" in fight.offers("defender") and "break-free" in fight.offers("attacker")
    fight.act("release", by="defender")
    assert (conditions(fight, "attacker"), fight.tracker.current) == (set(), "defender")


def test_broken_ends_a_clinch():
    assert conditions(held("clinch").act("take-down", rolls=row(4, 1)), "defender") == set()


@pytest.mark.parametrize(("own", "holder", "chance"), [(10, 10, 50), (14, "18/00", 30), (3, 18, 5), (25, 3, 95)])
def test_leaving_a_clinch_goes_by_the_difference_in_strength(own, holder, chance):
    assert escape(held("clinch", {"str": holder}, {"str": own})) == chance


def test_an_arm_lock_is_10_points_harder_to_break():
    assert escape(bout().act("standing-grapple", rolls=row(5, 5))) == 40


def test_a_take_down_allows_ground_grapples_for_as_long_as_they_follow_one_another():
    assert "ground-grapple" not in bout().offers()
    fight = taken_down()
    assert "ground-grapple" in fight.offers() and "ground-grapple" not in fight.offers("defender")
    assert "ground-grapple" in fight.act("ground-grapple", rolls={"attack": MISS}).offers()
    assert "ground-grapple" not in fight.act("low-punch", rolls={"attack": MISS}).offers()


def test_ground_grapples_end_when_the_opponent_wins_the_action_or_stands():
    assert "ground-grapple" not in taken_down().act("high-punch", by="defender", rolls=row(5, 6)).offers()
    assert "ground-grapple" not in taken_down().act("stand", by="defender").offers()


def test_a_free_ground_grapple_puts_both_on_the_ground():
    fight = bout().act("low-kick", rolls=row(6, 6, attack=[HIT, MISS], hold=100), choose="ground-grapple")
    assert fight.attacker.state.prone and fight.defender.state.prone


@pytest.mark.parametrize(
    ("holder", "chance", "save"), [({"str": 16, "dex": 17}, 19, 18), ({"str": "18/76", "dex": 9}, 22, 21)]
)
def test_a_hold_is_rolled_for_and_then_saved_against_the_holders_better_figure(holder, chance, save):
    fight = bout(holder, {"str": 16}).act("standing-grapple", rolls=row(6, 6, hold=chance, save=17))
    assert (fight.step("hold").needs, fight.step("save").needs) == (f"{chance} or less", f"{save} or more")
    assert conditions(fight, "defender") == {"submission"}


def test_a_save_leaves_only_the_clinch():
    fight = bout().act("standing-grapple", rolls=row(6, 6, hold=10, save=10))
    assert conditions(fight, "defender") == {"clinch"}


def test_a_submission_hold_leaves_each_end_little_else_to_do():
    fight = held("submission")
    assert (fight.offers(), fight.offers("defender")) == (["keep-hold", "release"], ["break-free"])


def test_keeping_a_hold_deals_grapple_damage_until_the_hit_points_are_gone():
    fight = held("submission", {"str": 16}, {"hp": 10})
    fight.act("keep-hold", rolls={"damage": 4})
    assert fight.story[0] == "Attacker tightens the hold on Defender: 5 damage"
    assert fight.act("keep-hold", rolls={"damage": 4}).tracker.winner == "Red"


def test_the_victim_bends_bars_once_a_round():
    fight = bout({}, {"str": 17}, rolls={"initiative": [9, 1]})
    fight.edit("hold", "defender", other="attacker", options={"hold": "submission"})
    assert fight.odds("break-free", by="defender").lands == Fraction(13, 100)
    fight.act("break-free", by="defender", rolls={"break free": 14})
    assert fight.offers("defender") == ["pass"]
    assert fight.act("keep-hold", rolls={"damage": 1}).offers("defender") == ["break-free"]


def test_breaking_a_submission_hold_loses_the_action():
    fight = held("submission").act("break-free", by="defender", rolls={"break free": 2})
    assert (fight.attacker.holding, fight.tracker.current, fight.tracker.in_extra) == ((), "attacker", True)


def test_a_submission_hold_ends_when_the_holder_is_hurt_or_does_not_keep_it():
    assert held("submission").edit("damage", "attacker").attacker.holding == ()
    fight = bout().act("standing-grapple", rolls=row(6, 6, hold=1, save=1))
    assert fight.attacker.holding[0].rule.id == "submission"
    assert fight.act("pass").attacker.holding == ()


def test_the_victim_may_yield():
    assert held("submission").act("yield", by="defender").tracker.winner == "Red"
