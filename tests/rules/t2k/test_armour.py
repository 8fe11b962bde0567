import pytest

from fracas_rules.t2k.conditions import STUNNED
from tests.rules.t2k.sparring import BOBBI, bout

STURDY = {"str": 15, "con": 15, "agl": 15}


def test_a_kevlar_vest_soaks_the_kick_and_hurts_the_kicker():
    fight = bout(BOBBI, {"armour": "kevlar"}).act("kick", rolls={"attack": 3, "location": 1, "damage": 8})
    assert (fight.defender.state.wounds, fight.attacker.state.wounds) == ({"abdomen": 3}, {"right-leg": 2})
    assert fight.story[0] == "Attacker kicks Defender in the abdomen: 8 damage, 5 soaked"


@pytest.mark.parametrize(
    ("worn", "location", "soaked", "recoil"),
    [
        ({"armour": "soft", "av": 2}, "chest", 4, 2),
        ({"armour": "soft", "av": 2}, "left-arm", 0, 0),
        ({"armour": "padded", "av": 3}, "left-arm", 3, 0),
        ({"armour": "padded"}, "right-leg", 0, 0),
        ({"armour": "stab-vest", "av": 2}, "abdomen", 6, 1),
        ({"armour": "kevlar", "av": 2}, "chest", 10, 5),
        ({"armour": "kevlar", "av": 5}, "chest", 12, 6),
        ({"armour": "kevlar"}, "head", 0, 0),
        ({"helmet": "sparring"}, "head", 3, 0),
        ({"helmet": "steel", "av": 4}, "head", 2, 1),
        ({"helmet": "kevlar", "armour": "kevlar", "av": 4}, "head", 2, 1),
        ({"helmet": "steel"}, "chest", 0, 0),
    ],
)
def test_armour_soaks_a_punch_of_12_where_it_covers(worn, location, soaked, recoil):
    rolls = {"attack": 1, "damage": 12, "stun": [1] * (location == "head")}
    fight = bout({"str": 10, "unarmed": 9}, STURDY | worn).act("punch", options={"aimed": location}, rolls=rolls)
    assert fight.defender.state.wounds == ({location: 12 - soaked} if soaked < 12 else {})
    assert fight.attacker.state.wounds == ({"right-arm": recoil} if recoil else {})


def test_a_headbutt_on_a_helmet_can_stun_the_attacker():
    fight = bout(defender={"helmet": "steel"}).act(
        "headbutt", rolls={"attack": 1, "location": 1, "damage": 2, "stun": 6}
    )
    assert (fight.attacker.state.wounds, STUNNED in fight.attacker.conditions) == ({"head": 1}, True)


def test_a_throw_is_soaked_with_no_recoil():
    rolls = {"attack": 1, "keep feet": 10, "break fall": 10, "damage": 6, "location": 4}
    fight = bout(defender={"armour": "kevlar"}).act("throw", rolls=rolls)
    assert (fight.defender.state.wounds, fight.attacker.state.wounds) == ({"chest": 1}, {})
