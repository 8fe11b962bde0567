import pytest

from fracas_rules.t2k.conditions import STUNNED
from tests.rules.t2k.sparring import NEVER_BEATEN, bout, wounded

CAPACITIES = {"head": 10, "chest": 36} | dict.fromkeys(
    ("abdomen", "right-arm", "left-arm", "right-leg", "left-leg"), 24
)


def initiative(fight, who="defender"):
    return fight.fight.initiative(fight[who])


@pytest.mark.parametrize("edition", ["2.0", "2.2"])
@pytest.mark.parametrize(("location", "capacity"), CAPACITIES.items())
def test_a_locations_total_damage_gives_its_wound(location, capacity, edition):
    light = ("Scratch", 6, None) if edition == "2.2" else ("Slight", 5, None)
    serious = ("Serious", 3, "Unconscious" if location == "head" else None)
    levels = {
        capacity // 2: light,
        capacity // 2 + 1: ("Slight", 5, None),
        capacity: ("Slight", 5, None),
        capacity + 1: serious,
        2 * capacity: serious,
        2 * capacity + 1: ("Critical", 3, "Dead" if location == "head" else "Unconscious"),
    }
    for damage, expected in levels.items():
        fight = bout(defender={"str": 7, "con": 5, "initiative": 6}, settings=NEVER_BEATEN | {"edition": edition})
        status = wounded(fight, "defender", location, damage).status("defender")
        assert (status.wounds[0].label.split()[0].rstrip(":"), initiative(fight), status.out) == expected


def test_only_the_worst_wound_lowers_initiative_and_never_below_1():
    fight = wounded(wounded(bout(settings=NEVER_BEATEN), "defender", "chest", 1), "defender", "abdomen", 1)
    assert initiative(fight) == 2
    assert initiative(wounded(fight, "defender", "abdomen", 24)) == 1


def test_a_serious_wound_halves_strength_for_damage():
    fight = wounded(bout(settings=NEVER_BEATEN), "attacker", "abdomen", 29)
    assert (max(fight.odds("punch").damage), max(fight.odds("kick").damage)) == (3, 4)


def test_a_fighter_with_a_useless_leg_falls_and_cannot_stand():
    fight = wounded(bout(settings=NEVER_BEATEN), "defender", "left-leg", 25)
    assert fight.defender.state.prone
    assert "stand" not in fight.offers("defender")


def test_more_damage_than_agility_in_one_phase_knocks_down():
    def shoot(fight, damage):
        return fight.edit("harm", "defender", options={"damage": damage, "location": "chest"})

    fight = shoot(bout(settings=NEVER_BEATEN), 6)
    assert not fight.defender.state.prone
    assert not shoot(fight.act("pass"), 6).defender.state.prone
    assert shoot(fight, 1).defender.state.prone


@pytest.mark.parametrize(("face", "stunned"), [(4, False), (5, True)])
def test_a_blow_to_the_head_stuns_when_1d6_plus_damage_is_above_constitution(face, stunned):
    fight = bout().act("punch", rolls={"attack": 1, "location": 1, "damage": 2, "stun": face})
    assert (STUNNED in fight.defender.conditions) == stunned


def test_a_stun_lasts_for_the_rest_of_the_turn():
    fight = bout().impose("defender", "stunned")
    for _ in range(3):
        assert (fight.tracker.round, fight.tracker.current) == (1, "attacker")
        fight.act("pass")
    assert (fight.tracker.round, STUNNED in fight.defender.conditions) == (2, False)


@pytest.mark.parametrize(
    ("setting", "beaten"), [("everyone", ["attacker", "defender"]), ("npcs", ["defender"]), ("nobody", [])]
)
@pytest.mark.parametrize("who", ["attacker", "defender"])
def test_total_damage_above_strength_plus_constitution_beats_a_fighter(setting, beaten, who):
    fight = wounded(bout({}, settings={"beaten": setting}), who, "chest", 12)
    assert fight.status(who).out is None
    assert wounded(fight, who, "left-arm", 1).status(who).out == ("Beaten" if who in beaten else None)
