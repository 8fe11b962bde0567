import pytest

from fracas_rules.probability.policy import autoplay
from fracas_schema.exchanges import Marshal
from tests.rules.skirmish import RULES, other, skirmish

SWORD, BOW = {"name": "sword", "damage": 4}, {"name": "bow", "damage": 3, "range": 20, "load": 1}
GRENADE = {"name": "Grenade", "range": 30, "area": {"size": 2}, "roll": "aim", "damage": "2D6", "uses": 1}


def chosen(bout):
    intent = autoplay(RULES, bout.inputs)
    return intent.action, *intent.options.values()


def test_it_draws_a_bow_for_a_distant_foe_but_walks_to_a_near_one():
    assert chosen(skirmish({"weapons": [SWORD, BOW]}, at=(20, 5))) == ("draw", "bow")
    assert chosen(skirmish({"weapons": [SWORD, BOW]}, at=(9, 5))) == ("move",)


def test_it_changes_weapons_at_close_quarters_only_for_a_much_better_one():
    assert chosen(skirmish({"weapons": [BOW, SWORD]})) == ("hit", "bow")
    assert chosen(skirmish({"weapons": [BOW, SWORD | {"damage": 9}]})) == ("draw", "sword")


def test_it_reloads_and_picks_up_what_it_dropped():
    bout = skirmish({"weapons": [BOW]}, at=(20, 5)).act("hit", rolls={"hit": 9}).act("pass", by="defender")
    assert chosen(bout) == ("reload", "bow")
    assert chosen(skirmish({"weapons": [SWORD]}).act("drop")) == ("pick-up", "sword")


def test_it_throws_a_grenade_where_it_catches_most():
    crowd = (other("one", "Blue", (14, 9)), other("two", "Blue", (15, 9)))
    assert autoplay(RULES, skirmish({"powers": [GRENADE]}, at=(12, 5), others=crowd).inputs).to in ((14, 9), (15, 9))


@pytest.mark.parametrize("friend", [(13, 5), (14, 5)])
def test_it_throws_no_grenade_among_friends_or_right_beside_them(friend):
    assert chosen(skirmish({"powers": [GRENADE]}, at=(12, 5), others=(other("friend", "Red", friend),))) == ("move",)


def test_it_throws_no_grenade_at_its_own_feet():
    assert chosen(skirmish({"powers": [GRENADE]})) == ("hit",)


def test_it_blesses_friends_once_and_heals_only_the_badly_hurt():
    bless = {"name": "Bless", "range": 0, "area": {"size": 6}, "affects": "friends", "effect": {"name": "Blessed"}}
    bout = skirmish({"powers": [bless, {"name": "Cure", "heal": 5}]}, others=(other("friend", "Red", (5, 6)),))
    assert chosen(bout) == ("power", "Bless")
    bout.act("power", options={"power": "Bless"}, on="attacker").run(Marshal(change="turn", fighters=("attacker",)))
    assert chosen(bout.set("friend", state={"damage": 2})) == ("hit",)
    assert chosen(bout.set("friend", state={"damage": 7})) == ("power", "Cure")


def test_it_leaves_the_sleeping_for_last():
    bout = skirmish(others=(other("awake", "Blue", (5, 6)),))
    bout.edit("effect", "defender", options={"name": "Asleep", "helpless": True})
    assert autoplay(RULES, bout.inputs).target == "awake"


def test_it_lays_smoke_only_when_it_is_under_fire_that_it_cannot_answer():
    smoke = {"powers": [{"name": "Smoke", "range": 30, "area": {"size": 4}, "ground": {"kind": "smoke", "value": 2}}]}
    assert chosen(skirmish(smoke, {"weapons": [BOW]}, at=(15, 5))) == ("power", "Smoke")
    assert chosen(skirmish(smoke, {"weapons": [SWORD]}, at=(15, 5))) == ("move",)
