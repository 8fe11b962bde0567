import pytest

from fracas_schema.exchanges import Marshal
from fracas_schema.values import Refusal
from tests.rules.skirmish import other, skirmish

SWORD, BOW = {"name": "sword", "damage": 4}, {"name": "bow", "damage": 3, "range": 20, "load": 2}
HIT = {"hit": 1}


def in_hand(bout, who="attacker"):
    return [arm.name for arm in bout[who].gear.in_hand]


def test_the_first_weapon_starts_in_hand_and_drawing_another_takes_an_action():
    bout = skirmish({"weapons": [SWORD, BOW]})
    with pytest.raises(Refusal, match="the bow is not in hand"):
        bout.act("hit", options={"weapon": "bow"})
    assert bout.act("draw", options={"weapon": "Bow"}).story[0] == "Attacker puts away the sword and draws the bow"
    assert (in_hand(bout), bout.tracker.current) == (["bow"], "defender")


def test_ammunition_runs_out_and_reloading_takes_an_action():
    bout = skirmish({"weapons": [BOW]}).act("hit", rolls=HIT).act("hit", rolls=HIT)
    with pytest.raises(Refusal, match="the bow has no ammunition"):
        bout.act("hit")
    assert bout.act("reload").attacker.gear.left(bout.attacker.gear.arms[0]) == 2


def test_what_is_dropped_lies_on_the_board_and_anyone_beside_it_can_take_it():
    bout = skirmish({"weapons": [SWORD]}).act("drop")
    assert (bout.attacker.gear.dropped, bout.tracker.current) == ((("sword", (5, 5)),), "attacker")
    with pytest.raises(Refusal, match="nothing lies near"):
        bout.set("defender", at=(7, 5)).act("pick-up", by="defender")
    bout.set("defender", at=(6, 5)).act("pick-up", by="defender").act("hit", by="defender", rolls=HIT)
    assert (bout.attacker.state.damage, in_hand(bout)) == (4, [])
    bout.run(Marshal(change="end"))
    assert (in_hand(bout), in_hand(bout, "defender")) == (["sword"], [])


def test_a_weapon_is_taken_from_the_fallen_with_the_ammunition_that_it_had():
    bout = skirmish({"weapons": [SWORD]}, {"weapons": [BOW]}, others=(other("friend", "Blue", (9, 9)),))
    bout.act("hit", by="defender", rolls=HIT).edit("kill", "defender").act("pick-up")
    assert (in_hand(bout), bout.attacker.gear.left(bout.attacker.gear.in_hand[0])) == (["bow"], 2 - 1)


def test_a_prop_that_is_a_weapon_is_carried_until_the_combat_ends():
    bout = skirmish(others=(other("chair", "Props", (5, 6), prop={"weapon": {"name": "chair"}}),)).act("pick-up")
    assert (in_hand(bout), bout["chair"].out) == (["chair"], "Picked up")
    bout.edit("gear", "attacker", options={"becomes": "broken"}).run(Marshal(change="end"))
    assert (bout.attacker.gear.arms, bout["chair"].out) == ((), "Broken")


def test_the_turn_lasts_until_the_attacks_are_used_and_each_has_its_own_target():
    bout = skirmish({"attacks": 2, "weapons": [SWORD, BOW]}, others=(other("friend", "Blue", (5, 6)),))
    assert bout.act("hit", rolls=HIT).tracker.current == "attacker"
    with pytest.raises(Refusal, match="only attacks are left"):
        bout.act("draw")
    bout.act("hit", on="friend", rolls=HIT)
    assert (bout.tracker.current, bout.tracker.attacks, bout["friend"].state.damage) == ("defender", [], 4)


def test_an_animal_is_offered_only_its_attacks_and_moves():
    bout = skirmish({"body": "animal", "weapons": [SWORD, BOW]}).set("attacker", state={"damage": 1})
    assert set(bout.offers()) == {"hit"}
