from fracas_schema.exchanges import Piece
from tests.rules.adnd.ring import HIT, MISS, bout, conditions, held, row


def test_a_counter_that_hits_stops_the_attack_and_deals_a_punch():
    fight = bout().act("high-kick", rolls=row(1, counter=10, counter_chart=2, damage=3), choose="counter")
    assert fight.story[0] == "Defender counters Attacker’s high kick: Attacker takes 3 damage"
    assert (fight.attacker.state.damage, fight.defender.state.damage) == (3, 0)


def test_a_counter_that_misses_leaves_the_plain_effect():
    fight = bout().act("take-down", rolls=row(3, 1, counter=9, damage=4), choose="counter")
    assert (fight.defender.state.damage, fight.defender.state.prone) == (4, True)


def test_a_countered_grapple_makes_no_clinch():
    fight = bout().act("standing-grapple", rolls=row(1, counter=HIT, counter_chart=1, damage=1), choose="counter")
    assert not fight.attacker.holding


def test_a_fighter_without_the_proficiency_cannot_counter():
    assert not bout({}, {"proficient": False}).act("low-kick", rolls=row(1, damage=1)).asked


def test_a_fighter_in_a_submission_hold_cannot_counter():
    friend = Piece(id="friend", side="Red", sheet={}, state={}, at=(6, 6))
    fight = held("submission", others=[friend])
    assert not fight.act("low-kick", by="friend", on="defender", rolls=row(1, damage=1)).asked


def test_the_gm_can_grant_one_counter_against_the_next_hit():
    fight = bout().edit("counter", "defender").act("low-kick", rolls={"attack": MISS})
    assert "counter" in conditions(fight, "defender")
    fight.act("low-kick", rolls={"attack": HIT, "counter": HIT, "counter chart": 1, "damage": 2}, choose="counter")
    assert (fight.attacker.state.damage, conditions(fight, "defender")) == (2, set())


def test_an_attack_is_never_countered_twice():
    fight = bout().edit("counter", "defender").act("low-kick", rolls=row(1, counter=MISS, damage=5), choose="counter")
    assert (len(fight.asked), fight.defender.state.damage) == (1, 5)


def test_a_jump_back_may_give_a_hold_instead_of_the_free_punch():
    rolls = row(1, 6, counter=HIT, counter_chart=3, hold=1, save=9)
    fight = bout().act("low-punch", rolls=rolls, choose=["counter", "hold"])
    assert fight.step("hold").needs == "1 or less"
    assert "submission" in conditions(fight, "attacker")
