from fractions import Fraction

import pytest

from fracas_rules.t2k.conditions import CONTROLLED
from fracas_schema.exchanges import Piece
from fracas_schema.values import Refusal
from tests.rules.t2k.sparring import PLAIN, bout, hits_on, holding, scenario, wounded


def grapple(fight, hits, by="attacker"):
    return fight.act("grapple", by=by, rolls={"attack": 1, "controlling hits": hits})


def test_grapples_add_up_to_control_at_the_targets_strength_and_wound_nobody():
    fight = grapple(bout(defender={"armour": "kevlar"}), 5)
    assert (hits_on(fight.defender), CONTROLLED in fight.defender.conditions) == ({"attacker": 5}, False)
    grapple(fight, 6)
    assert (hits_on(fight.defender), CONTROLLED in fight.defender.conditions) == ({"attacker": 6}, True)
    assert fight.defender.state.wounds == {}


def test_by_a_setting_control_must_exceed_strength():
    fight = grapple(bout(settings={"control": "exceed"}), 6)
    assert CONTROLLED not in fight.defender.conditions
    assert CONTROLLED in grapple(fight, 1).defender.conditions


def test_the_first_to_control_wins_and_the_loser_can_only_escape_or_headbutt():
    fight = grapple(grapple(bout(), 3, by="defender"), 6)
    assert hits_on(fight.attacker) == {}
    assert fight.offers("defender") == ["headbutt", "escape"]
    with pytest.raises(Refusal, match="controlled"):
        fight.act("move", by="defender", to=(9, 9))


def test_an_escape_is_average_until_controlled_and_then_difficult():
    assert scenario("escape").lands == Fraction(8, 10)
    assert scenario("escape", controlled=True).lands == Fraction(4, 10)


def test_an_escape_takes_base_damage_off_the_hold():
    fight = holding(bout()).act("escape", by="defender", rolls={"escape": 2, "controlling hits": 3})
    assert (hits_on(fight.defender), CONTROLLED in fight.defender.conditions) == ({"attacker": 3}, False)
    assert hits_on(fight.act("escape", by="defender", rolls={"escape": 5, "controlling hits": 3}).defender) == {}


def test_only_a_controlled_fighters_failed_escape_gives_a_free_crush():
    fight = holding(bout(), 5).act("escape", by="defender", rolls={"escape": 6})
    assert fight.defender.state.wounds == {}
    holding(fight).act("escape", by="defender", rolls={"escape": 3, "location": 3, "damage": 4})
    assert fight.defender.state.wounds == {"right-arm": 4}


def test_holds_are_kept_for_each_pair():
    friend = Piece(id="friend", side="Red", sheet=PLAIN, state={}, at=(6, 6))
    fight = holding(holding(bout(others=(friend,))), holder="friend")
    fight.act("escape", by="defender", on="friend", rolls={"escape": 1, "controlling hits": 2})
    assert hits_on(fight.defender) == {"attacker": 6, "friend": 4}


@pytest.mark.parametrize(
    ("face", "location"), [*enumerate(("head", "right-arm", "left-arm", "right-leg", "left-leg"), 2)]
)
def test_the_first_crush_rolls_1d6_for_its_location(face, location):
    fight = holding(bout(defender={"con": 9})).act(
        "crush", rolls={"location": face, "damage": 2, "stun": [1] * (face == 2)}
    )
    assert (fight.step("location").dice, fight.defender.state.wounds) == ("1D6", {location: 2})


@pytest.mark.parametrize("face", [7, 8, 9, 10])
def test_the_attacker_chooses_on_a_1_and_later_crushes_can_repeat_it(face):
    fight = holding(bout()).act("crush", rolls={"location": 1, "damage": 2}, choose="abdomen")
    assert fight.act("crush", rolls={"location": face, "damage": 3}).defender.state.wounds == {"abdomen": 5}


def test_a_drag_moves_both_at_half_or_full_walking_speed():
    assert [scenario("drag", options={"speed": speed}).lands * 10 for speed in ("half", "full")] == [8, 4]
    fight = holding(bout()).act("drag", rolls={"drag": 8})
    assert (fight.attacker.at, fight.defender.at) == ((3, 5), (4, 5))
    with pytest.raises(Refusal, match="within 4 m"):
        fight.act("drag", to=(3, 9))
    fight.act("drag", to=(3, 9), options={"speed": "full"}, rolls={"drag": 4})
    assert (fight.attacker.at, fight.defender.at, CONTROLLED in fight.defender.conditions) == ((3, 9), (3, 8), True)


@pytest.mark.parametrize(("roll", "kept"), [(8, True), (9, False)])
def test_a_drag_that_fails_by_4_loses_the_hold(roll, kept):
    fight = holding(bout({"unarmed": 5})).act("drag", rolls={"drag": roll})
    assert (fight.attacker.at, CONTROLLED in fight.defender.conditions) == ((5, 5), kept)


def test_letting_go_is_free():
    fight = holding(bout()).act("release")
    assert (hits_on(fight.defender), fight.tracker.current, fight.tracker.phase) == ({}, "attacker", 3)


@pytest.mark.parametrize(
    "ending",
    [
        lambda fight: fight.act("move", to=(5, 6)),
        lambda fight: fight.act("move", by="defender", to=(8, 5)),
        lambda fight: wounded(fight, "attacker", "chest", 15),
        lambda fight: fight.act("yield"),
    ],
)
def test_a_hold_ends_when_the_holder_walks_off_or_is_out_or_the_two_part(ending):
    friend = Piece(id="friend", side="Red", sheet={}, state={}, at=(0, 0))
    assert hits_on(ending(holding(bout(others=(friend,)), 3)).defender) == {}


def test_fighters_in_a_hold_go_down_and_get_up_together():
    fight = grapple(bout().set("defender", state={"prone": True}), 1)
    assert fight.attacker.state.prone
    assert not fight.act("stand").defender.state.prone
    assert fight.act("lie-down").defender.state.prone
