"""Free attacks and the Action."""

from tests.rules.adnd.ring import HIT, MISS, bout, conditions, held, row


def test_a_free_attack_has_its_own_roll_and_its_own_card():
    fight = bout().act("high-punch", rolls=row([6, 3], 2, attack=[HIT, 10], damage=5), choose="low-kick")
    assert [card.text.split(": ")[1] for card in fight.cards[:2]] == ["no damage, but an opening", "5 damage"]
    assert [card.move.label for card in fight.cards[:2]] == ["High punch", "Free low kick"]
    assert fight.defender.state.damage == 5


def test_a_chain_ends_after_12_free_attacks():
    fight = bout().act("low-punch", rolls=row([6] * 13, [3] * 13, attack=[HIT] * 13), choose=["low-punch"] * 12)
    assert "The chain ends here, after 12 follow-ups" in fight.story


def test_there_is_no_free_kick_in_a_clinch():
    fight = held("clinch").act("high-punch", rolls=row(6, 2), choose="none")
    assert [choice.id for choice in fight.asked[0].choices] == ["high-punch", "called-shot", "none"]


def test_the_action_is_an_extra_turn_that_comes_after_the_free_attack():
    fight = bout().act("standing-grapple", rolls=row(5, 6, attack=[HIT, MISS]), choose="take-down")
    assert (fight.tracker.current, fight.tracker.round) == ("attacker", 1)
    assert fight.act("pass").tracker.current == "defender"


def test_an_action_won_by_a_counter_does_not_use_up_the_fighters_own_turn():
    fight = bout().act("high-kick", rolls=row(1, 5, counter=HIT, counter_chart=6), choose="counter")
    fight.act("pass", by="defender")
    assert (fight.tracker.current, fight.tracker.round) == ("defender", 1)


def test_a_knock_out_or_a_hold_ends_the_row():
    assert not bout().act("take-down", rolls=row(6, 6, ko=10, rounds_out=1)).asked
    assert not bout().act("take-down", rolls=row(6, 5, hold=1, save=1)).asked


def test_off_balance_helps_the_free_kick_and_lasts_until_the_next_action():
    rolls = row(1, 1, attack=[HIT, 7], counter=HIT, counter_chart=6)
    fight = bout().act("high-punch", rolls=rolls, choose=["counter", "low-kick"])
    assert fight.cards[1].steps[0].needs == "8 or more"
    assert conditions(fight, "attacker") == {"off-balance"}
    assert conditions(fight.act("low-kick", rolls={"attack": MISS}), "attacker") == set()
