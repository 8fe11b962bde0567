import pytest

from fracas_rules.engine.turns import in_order
from fracas_schema.exchanges import Intent, Marshal
from fracas_schema.values import Refusal
from tests.rules.bout import Bout
from tests.rules.brawl import piece, three, varied


def order(bout):
    return [fighter.id for fighter in in_order(bout.fight)]


def turn(bout):
    return bout.tracker.round, bout.tracker.current


def take(bout, action="pass", **answers):
    return bout.run(Intent(action=action, actor=bout.tracker.current), **answers)


def marshal(bout, change, who, **more):
    return bout.run(Marshal(change=change, fighters=(who,), value=more.pop("value", None)), **more)


def test_the_highest_goes_first_and_a_tie_goes_to_the_first_to_join():
    bout = three(2, 5, 2)
    assert order(bout) == ["defender", "attacker", "friend"]
    assert [turn(bout), turn(take(bout)), turn(take(bout))] == [(1, "defender"), (1, "attacker"), (1, "friend")]
    assert turn(take(bout, rolls={"initiative": [1, 2, 3]})) == (2, "friend")


@pytest.mark.parametrize("change", ["leave", "remove"])
def test_removing_a_fighter_who_has_acted_leaves_the_turn_where_it_is(change):
    bout = take(three(5, 4, 6))
    assert turn(marshal(bout, change, "friend")) == (1, "attacker")
    assert turn(take(bout)) == (1, "defender")


@pytest.mark.parametrize("change", ["leave", "remove"])
def test_removing_a_fighter_on_their_own_turn_passes_it_to_the_next(change):
    assert turn(marshal(take(three(6, 4, 5)), change, "friend")) == (1, "defender")


def test_removing_the_last_of_the_round_on_their_turn_starts_the_next_round():
    bout = take(take(three(6, 5, 4)))
    assert turn(marshal(bout, "remove", "friend", rolls={"initiative": [1, 2]})) == (2, "defender")


def test_joining_starts_and_ends_no_turn():
    bout = marshal(three(3, 2, 1), "leave", "friend")
    marshal(bout, "join", "friend", rolls={"initiative": 6})
    assert (turn(bout), order(bout)) == ((1, "attacker"), ["friend", "attacker", "defender"])
    assert [turn(take(bout)), turn(take(bout))] == [(1, "friend"), (1, "defender")]


def test_editing_initiative_starts_and_ends_no_turn_and_gives_nobody_a_second():
    bout = take(three(6, 5, 4))
    marshal(marshal(bout, "initiative", "friend", value=9), "initiative", "attacker", value=0)
    assert (turn(bout), order(bout)) == ((1, "defender"), ["friend", "defender", "attacker"])
    assert turn(take(bout)) == (1, "friend")
    assert take(bout).tracker.round == 2


def test_the_first_in_the_order_is_skipped_if_out_when_the_round_starts():
    bout = take(three(2, 6, 1)).set("defender", state={"bruises": 10})
    assert turn(take(take(bout), rolls={"initiative": [1, 2]})) == (2, "friend")


def test_an_effect_for_one_round_on_the_first_fighter_ends_with_that_round():
    bout = take(take(three(5, 6, 4)).act("swing", rolls={"swing": 1, "location": 6, "damage": 1}))
    assert not bout.conditions("defender") and bout.tracker.round == 2


def test_an_effect_for_one_round_holds_until_the_last_turn_of_the_round():
    bout = three(6, 5, 4).act("swing", rolls={"swing": 1, "location": 6, "damage": 1})
    assert take(bout).conditions("defender") == {"dazed"}


def test_a_lost_turn_is_told_and_passed_over():
    bout = three(6, 5, 4, surprised=("attacker",))
    assert bout.story == ["Combat begins", "Attacker is surprised", "Attacker is too surprised to act"]
    assert turn(bout) == (1, "defender")


def test_a_fighter_who_delays_acts_last_and_cannot_delay_again():
    bout = take(three(6, 5, 4), "delay")
    assert [turn(bout), turn(take(bout)), turn(take(bout))] == [(1, "defender"), (1, "friend"), (1, "attacker")]
    with pytest.raises(Refusal, match="already delayed"):
        take(bout, "delay")


def test_acting_out_of_turn_ends_no_turn():
    bout = three(6, 5, 4).run(Intent(action="swing", actor="friend", target="attacker"), rolls={"swing": 10})
    assert [turn(bout), turn(take(bout)), turn(take(bout))] == [(1, "attacker"), (1, "defender"), (1, "friend")]


def test_a_fighter_whose_turn_is_given_to_another_keeps_it_for_afterwards():
    bout = marshal(three(6, 5, 4), "turn", "friend")
    assert [turn(bout), turn(take(bout)), turn(take(bout))] == [(1, "friend"), (1, "attacker"), (1, "defender")]
    assert take(bout).tracker.round == 2


def test_an_extra_turn_comes_at_once_and_does_not_use_up_the_ordinary_one():
    bout = varied(three(6, 5, 4), moved=lambda _, fight, mover, steps: fight.grant_turn(fight.fighters["friend"]))
    bout.act("move", to=(4, 4))
    assert [turn(bout), turn(take(bout)), turn(take(bout))] == [(1, "friend"), (1, "defender"), (1, "friend")]


def test_with_phases_a_fighter_acts_in_each_that_the_rules_give():
    bout = varied(three(3, 2, 1), phases=(3, 2, 1), acts_in=lambda _, initiative, phase: initiative >= phase)
    assert [bout.fight.turns_left(fighter) for fighter in bout.fight.combatants] == [2, 2, 1]
    turns = [(take(bout).tracker.phase, bout.tracker.current) for _ in range(5)]
    assert turns == [(2, "attacker"), (2, "defender"), (1, "attacker"), (1, "defender"), (1, "friend")]


def test_the_combat_ends_when_one_side_is_left_and_wounds_outlast_it():
    bout = take(three(5, 4, 6), "yield").set("defender", state={"bruises": 9})
    bout.act("swing", rolls={"swing": 1, "location": 6, "damage": 1})
    assert (bout.tracker.over, bout.tracker.winner, bout.tracker.current) == (True, "Red", None)
    assert (bout.defender.state.bruises, bout.conditions("defender")) == (10, set())


def test_a_winning_side_that_nobody_has_seen_is_not_named():
    assert take(Bout("tavern").set("defender", hidden=True), "yield").story[-1] == "The combat is over"


def test_a_combat_in_which_nobody_can_ever_act_ends():
    bout = take(varied(Bout("tavern"), loses_turn=lambda _, fight, fighter: f"{fighter} dithers"))
    assert bout.story[-1] == "Nobody can act, and the combat ends"


def test_a_combat_needs_two_sides():
    bout = Bout("tavern", others=(piece("friend", "Blue", (5, 6)),))
    with pytest.raises(Refusal, match="needs two sides"):
        bout.run(Marshal(change="begin", fighters=("defender", "friend")))


def test_only_a_fighter_in_the_combat_has_a_turn_and_only_one_outside_it_joins():
    bout = marshal(three(3, 2, 1), "leave", "friend")
    for change, who in (("turn", "friend"), ("initiative", "friend"), ("join", "defender")):
        with pytest.raises(Refusal, match=r"(not|already) in the combat"):
            marshal(bout, change, who)
