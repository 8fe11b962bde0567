import pytest

from fracas_rules.t2k.conditions import ACTION_SPENT
from tests.rules.t2k.sparring import bout, holding

EXPERT = {"unarmed": 10}
HIT = {"attack": 1, "location": 4, "damage": 1}


def test_a_block_stops_the_blow_and_spends_the_next_action():
    fight = bout(defender=EXPERT).act("punch", rolls={"attack": 1, "block": 5}, choose="block")
    assert fight.defender.state.wounds == {}
    assert fight.story[0] == "Defender blocks Attacker’s punch"
    assert fight.story[-1] == "Defender loses this action, which went on a block"
    assert (fight.tracker.current, fight.tracker.phase) == ("attacker", 2)


def test_a_failed_block_costs_nothing():
    fight = bout(defender=EXPERT).act("punch", rolls=HIT | {"block": 6}, choose="block")
    assert (fight.defender.state.wounds, fight.defender.left(ACTION_SPENT)) == ({"chest": 1}, 0)


def test_with_no_action_left_there_is_no_block():
    fight = bout(defender=EXPERT | {"initiative": 1}).act("punch", rolls={"attack": 1, "block": 5}, choose="block")
    assert fight.act("punch", rolls=HIT).asked == []


@pytest.mark.parametrize("hinder", [holding, lambda fight: fight.impose("defender", "stunned")])
def test_the_controlled_and_the_stunned_cannot_block(hinder):
    assert hinder(bout()).act("punch", rolls=HIT).asked == []


def test_an_outstanding_block_spends_nothing_and_earns_a_free_attack():
    fight = bout(defender=EXPERT)
    fight.act(
        "punch", rolls={"attack": [1, 9], "block": 1, "location": 1, "damage": 2}, choose=["block", "kick", "none"]
    )
    assert [choice.id for choice in fight.asked[1].choices] == ["kick", "punch", "headbutt", "grapple", "throw", "none"]
    assert fight.attacker.state.wounds == {"abdomen": 2}
    assert (fight.defender.left(ACTION_SPENT), fight.tracker.current) == (0, "defender")


def test_free_attacks_are_blocked_in_turn_to_a_depth_of_12():
    fight = bout(EXPERT, EXPERT)
    fight.act("punch", rolls={"attack": [1] * 13, "block": [1] * 13}, choose=["block", "punch"] * 12 + ["block"])
    assert [card.tone for card in fight.cards] == ["stopped"] * 13
