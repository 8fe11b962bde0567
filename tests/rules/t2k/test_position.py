from collections import Counter
from fractions import Fraction

import pytest

from fracas_schema.values import Refusal
from tests.rules.t2k.sparring import bout, scenario

BY_TOTAL = [None, "head", "right-arm", "left-arm", "chest", *["abdomen"] * 2, *["right-leg"] * 2, *["left-leg"] * 2]
D10, D6_4, D8_2 = (1, 10), (5, 10), (3, 10, "arm")
ATTACKS = ("punch", "kick", "headbutt", "throw", "diving-blow")
TOTALS = {
    "attacker-much-higher": (D10, D10, None, None, D10),
    "attacker-higher": ((1, 4), D10, None, D10, D10),
    "both-standing": ((1, 6), D6_4, (1, 3), D10, D10),
    "both-prone": (D10, D10, D10, None, None),
    "defender-higher": (D8_2, D8_2, D6_4, D10, D8_2),
    "defender-much-higher": (D6_4, D6_4, (7, 10), D10, D6_4),
}


def spread(least, most, either=None):
    shares = Counter()
    for location in BY_TOTAL[least : most + 1]:
        for side in ("right", "left"):
            halves = f"{side}-{either}" if either and location.endswith(either) else location
            shares[halves] += Fraction(1, 2 * (most - least + 1))
    return shares


def rolled(attack, position, sheet=None, **options):
    """The spread of locations, given that one is rolled."""
    shares = scenario(attack, sheet or {"con": 7}, options=options, position=position).location
    return {location: share / sum(shares.values()) for location, share in shares.items()}


@pytest.mark.parametrize("position", TOTALS)
def test_the_position_gives_the_location_dice(position):
    assert rolled("knife", position) == spread(*D10)
    for attack, totals in zip(ATTACKS, TOTALS[position], strict=True):
        if totals:
            assert rolled(attack, position) == spread(*totals), attack
        else:
            with pytest.raises(Refusal, match="not possible"):
                rolled(attack, position)


@pytest.mark.parametrize(("position", "sides"), [("attacker-much-higher", 6), ("attacker-higher", 8)])
def test_a_diver_from_above_may_choose_smaller_dice(position, sides):
    assert rolled("diving-blow", position, other_dice=True) == spread(1, sides, "leg")


def test_a_kick_may_use_1d10_from_skill_6_with_the_style():
    assert rolled("kick", "both-standing", {"unarmed": 4, "style": "karate"}, other_dice=True) == spread(*D10)
    with pytest.raises(Refusal, match="not skilled enough"):
        rolled("kick", "both-standing", {"unarmed": 7, "style": "boxing"}, other_dice=True)
    with pytest.raises(Refusal, match="no choice of location dice"):
        rolled("punch", "both-standing", other_dice=True)


@pytest.mark.parametrize(
    ("prone", "elevation", "position"),
    [
        ((), 0.29, "Both standing"),
        ((), 0.3, "Attacker higher"),
        ((), 1, "Attacker much higher"),
        ((), -0.99, "Defender higher"),
        ((), -1, "Defender much higher"),
        (("attacker",), 2, "Defender much higher"),
        (("defender",), 0, "Attacker much higher"),
        (("attacker", "defender"), 2, "Both prone"),
    ],
)
def test_the_board_gives_the_position(prone, elevation, position):
    fight = bout().set("attacker", elevation=elevation)
    for who in prone:
        fight.set(who, state={"prone": True})
    assert fight.act("punch", rolls={"attack": 10}).step("position").result == position


def test_a_free_attack_sees_the_gms_position_from_the_other_side():
    fight = bout(defender={"unarmed": 10}).act(
        "punch",
        situation={"position": "defender-higher"},
        choose=["block", "punch", "none"],
        rolls={"attack": [1, 1], "block": 1, "location": 4, "damage": 1},
    )
    assert fight.step("location").dice == "1D4"
