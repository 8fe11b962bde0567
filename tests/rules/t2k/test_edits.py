import pytest
from msgspec.structs import replace

from fracas_rules.engine.rules import load_rules
from fracas_schema.values import Refusal
from tests.rules.t2k.sparring import bout, hits_on, holding, wounded


@pytest.mark.parametrize(("armour", "dealt"), [(True, 2), (False, 7)])
def test_harm_goes_through_location_and_armour(armour, dealt):
    options = {"damage": "2D6", "armour": armour, "source": "a bullet"}
    fight = bout(defender={"armour": "kevlar"}).edit(
        "harm", "defender", options=options, rolls={"location": 5, "damage": (3, 4)}
    )
    assert fight.defender.state.wounds == {"abdomen": dealt}
    assert fight.story[0].startswith("Defender is hit in the abdomen by a bullet: 7 damage")


def test_harm_outside_a_combat_leaves_only_the_wound():
    fight = bout()
    fight.inputs = replace(fight.inputs, tracker=None)
    state = fight.edit("harm", "defender", options={"damage": 3, "location": "head"}, rolls={"stun": 6}).defender.state
    assert state == type(state)(wounds={"head": 3})
    assert fight.conditions("defender") == set()


def test_healing_takes_the_most_damaged_location_first_and_revives():
    fight = wounded(wounded(bout(), "defender", "head", 4), "defender", "chest", 9)
    fight.edit("heal", "defender", options={"amount": 10})
    assert (fight.defender.state.wounds, fight.status("defender").out) == ({"head": 3}, None)
    assert fight.edit("heal", "defender", options={"location": "chest"}).defender.state.wounds == {"head": 3}
    assert fight.edit("heal", "defender").status("defender").health == 1


@pytest.mark.parametrize(
    "condition", ["prone", "stunned", "surprised", "action-spent", "beaten", "unconscious", "dead", "out"]
)
def test_any_condition_can_be_set_and_cleared(condition):
    def shown():
        status = fight.status("defender")
        return {status.posture, status.out and "out", *(each.id for each in status.conditions)}

    fight = bout().edit("condition", "defender", options={"condition": condition})
    assert condition in shown()
    fight.edit("condition", "defender", options={"condition": condition, "on": False})
    assert condition not in shown()


def test_a_hold_can_be_set_within_reach_and_cleared():
    fight = holding(bout())
    assert [(hold.on, hold.firm) for hold in fight.status("attacker").holds] == [("defender", True)]
    assert hits_on(fight.edit("hold", "defender", other="attacker", options={"hold": "none"}).defender) == {}
    with pytest.raises(Refusal, match="out of reach"):
        holding(bout(at=(9, 9)))


def test_a_house_rule_changes_play_and_is_marked():
    fight = bout(house={"base-damage": [{"id": "60-69", "dice": "1D4+2"}]})
    step = fight.act("punch", rolls={"attack": 1, "location": 4, "damage": 4}).step("damage")
    assert (fight.defender.state.wounds, step.origin) == ({"chest": 6}, "house")


@pytest.mark.parametrize(
    ("chart", "row", "cause"),
    [
        ("base-damage", {"id": "60-69", "high": 67}, "gap"),
        ("base-damage", {"id": "60-69", "dice": "20D100"}, "too many dice"),
        ("positions", {"id": "both-prone-kick", "dice": "lots"}, "not dice"),
        ("distances", {"id": "walk", "metres": 20}, "walk"),
        ("capacities", {"id": "head", "times_con": 0}, "at least 1"),
    ],
)
def test_a_house_rule_that_could_not_be_played_is_refused(chart, row, cause):
    with pytest.raises(Refusal, match=cause):
        load_rules("t2k", house={chart: [row]})
