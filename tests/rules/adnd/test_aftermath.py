"""Death, first aid, rest, running away, and the points of a bout."""

import pytest
from msgspec.structs import replace

from fracas_rules.probability.policy import autoplay
from fracas_schema.exchanges import Bout, Intent, Piece
from tests.rules.adnd.ring import HIT, bout, row


def hurt(amount, unarmed=False, **more):
    return bout(None, {"hp": 20}, **more).edit("damage", "defender", options={"amount": amount, "unarmed": unarmed})


@pytest.mark.parametrize(
    ("death", "amount", "out"),
    [
        ("at-minus-ten", 20 + 9, "Unconscious"),
        ("at-minus-ten", 20 + 10, "Dead"),
        ("at-zero", 19, None),
        ("at-zero", 20, "Dead"),
        ("by-ruling", 999, "Unconscious"),
    ],
)
def test_lasting_damage_kills_by_the_setting(death, amount, out):
    fight = hurt(amount, settings={"death": death})
    assert fight.defender.out == out
    assert ("Defender is killed" in fight.story) == (out == "Dead")


def test_unarmed_damage_does_not_kill():
    assert hurt(99, unarmed=True, settings={"death": "at-zero"}).defender.out == "Unconscious"


def test_first_aid_gives_back_1d3_and_can_bring_someone_round():
    fight = hurt(21).run(Intent(action="first-aid", actor="attacker", target="defender"), rolls={"first aid": 3})
    assert fight.story == ["Attacker binds Defender’s wounds: 3 hit points back", "Defender comes round"]
    assert fight.defender.state.damage == 21 - 3


def test_autoplay_tends_a_fallen_friend_when_no_foe_is_near():
    friend = Piece(id="friend", side="Red", sheet={"hp": 5}, state={}, at=(5, 6))
    fight = bout(at=(20, 5), others=[friend]).edit("damage", "friend", options={"amount": 5})
    assert autoplay(fight.rules, fight.inputs).action == "first-aid"
    assert autoplay(fight.rules, fight.set("defender", at=(6, 5)).inputs).action != "first-aid"


@pytest.mark.parametrize(
    ("time", "lasting", "temporary"),
    [({"hours": 8}, 10, 30), ({"days": 2}, 10 - 2, 0), ({"days": 2, "in_bed": True}, 10 - 2 * 3, 0)],
)
def test_a_day_of_rest_ends_temporary_damage_and_heals_a_little(time, lasting, temporary):
    state = hurt(40, unarmed=True).edit("pass-time", "defender", options=time).defender.state
    assert (state.lasting, state.temporary) == (lasting, temporary)


def test_someone_on_the_ground_gets_up_and_runs_when_morale_breaks():
    fight = bout(None, {"morale": 10}).set("defender", state={"prone": True})
    assert fight.edit("morale", "defender", rolls={"morale": (5, 6)}).story[0] == "Defender loses heart and runs away"
    assert fight.step("Morale").origin == "base"


@pytest.mark.parametrize(
    ("action", "rolls", "choose", "scores"),
    [
        ("low-kick", row(2, damage=3), (), {"Red": 1}),
        ("take-down", row(2, damage=3), (), {"Red": 1}),
        ("attack", {"attack": HIT, "damage": 1}, (), {"Red": 1}),
        ("low-kick", row(1, counter=HIT, counter_chart=1, damage=2), "counter", {"Blue": 1}),
        ("low-punch", row(1, counter=HIT, counter_chart=4, second_d6=1), "counter", {}),
    ],
)
def test_a_blow_a_throw_or_a_counter_that_lands_is_a_point_and_a_dodge_is_not(action, rolls, choose, scores):
    fight = bout({"weapons": [{"kind": "natural"}]})
    fight.inputs = replace(fight.inputs, tracker=replace(fight.tracker, bout=Bout(ends="points", points=5)))
    assert fight.act(action, rolls=rolls, choose=choose).tracker.scores == scores
