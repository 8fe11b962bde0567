import pytest

from fracas_schema.exchanges import Marshal
from fracas_schema.values import Refusal
from tests.rules.t2k.sparring import bout, holding, wounded


def test_a_fighter_acts_in_each_phase_at_or_below_their_initiative():
    fight, order = bout({"initiative": 2, "agl": 15}, {"initiative": 4}), []
    while fight.tracker.round == 1:
        order.append(f"{fight.tracker.phase}{fight.tracker.current[0]}")
        fight.act("pass", by=fight.tracker.current)
    assert order == ["4d", "3d", "2d", "2a", "1d", "1a"]


@pytest.mark.parametrize(
    ("agility", "dice", "first"), [(7, [9, 1], "defender"), (6, [9, 1], "attacker"), (6, [1, 9], "defender")]
)
def test_equal_initiative_goes_to_agility_and_then_a_die(agility, dice, first):
    assert bout({}, {"agl": agility}, rolls={"initiative tie-break": dice}).tracker.current == first


@pytest.mark.parametrize(
    ("cells", "told"), [(4, "walks 8 m"), (5, "trots 10 m"), (7, "trots 14 m"), (8, "runs 16 m"), (15, "runs 30 m")]
)
def test_a_move_is_a_walk_a_trot_or_a_run(cells, told):
    assert bout(at=(0, 0)).act("move", to=(5 + cells, 5)).story[0] == f"Attacker {told}"


@pytest.mark.parametrize(("prone", "cells", "most"), [(False, 16, "30 m"), (True, 2, "2 m")])
def test_a_run_is_30_metres_and_a_crawl_2(prone, cells, most):
    with pytest.raises(Refusal, match=f"the most is {most}"):
        bout(at=(0, 0)).set("attacker", state={"prone": prone}).act("move", to=(5 + cells, 5))


def test_only_wounds_outlast_the_fight():
    fight = wounded(holding(bout()), "defender", "chest", 3)
    fight.set("defender", state={"prone": True}).impose("defender", "stunned", "action-spent").run(
        Marshal(change="end")
    )
    assert fight.defender.state == type(fight.defender.state)(wounds={"chest": 3})
    assert fight.conditions("defender") == set()
