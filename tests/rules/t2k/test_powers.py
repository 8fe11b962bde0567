from fractions import Fraction

import pytest

from fracas_rules import odds
from fracas_rules.t2k.weapons import STOCK
from tests.rules.t2k.sparring import NEVER_BEATEN, PLAIN, bout, bystander, scenario, wounded

POWERS = {power["name"]: power for power in STOCK.powers}


def with_power(**power):
    return {"powers": [{"name": "Trick", "range": 20} | power]}


@pytest.mark.parametrize("skill", ["unarmed", "armed", "small_arms", "thrown", "medical"])
def test_a_powers_roll_is_an_average_task_at_its_skill(skill):
    user = {skill: 7} | with_power(roll=skill, damage=1)
    assert scenario("power", user).lands == Fraction(7, 10)
    assert scenario("power", user, cover=1).lands == Fraction(7 // 2, 10)
    assert scenario("power", user, settings={"edition": "2.2"}).lands == Fraction(7 + 6, 20)


@pytest.mark.parametrize("attribute", ["str", "agl", "con"])
def test_a_save_is_an_average_task_at_the_attribute_and_an_effect_adds_to_it(attribute):
    trick = {"rules": "t2k", "action": "power", "attacker": with_power(save=attribute, on_save="half", damage=5)}
    trick |= {"defender": {attribute: 3}}
    assert odds(trick).damage == {5 // 2: Fraction(3, 10), 5: Fraction(7, 10)}
    lucky = {"defender": [{"name": "Lucky", "modifiers": {"save": 2}}]}
    assert odds(trick | {"effects": lucky}).damage[5 // 2] == Fraction(3 + 2, 10)


def test_a_grenade_is_thrown_and_goes_through_each_targets_location_and_armour():
    thrower = {"thrown": 6, "powers": [POWERS["Fragmentation grenade"]]}
    fight = bout(thrower, {"armour": "soft"}, at=(12, 5), others=[bystander("other", (13, 6))], settings=NEVER_BEATEN)
    fight.act("power", to=(12, 5), rolls={"attack": 6, "damage": (1, 2, 3, 3), "save": [7, 6], "location": [4, 7]})
    assert (fight.defender.state.wounds, fight["other"].state.wounds) == ({"chest": 9 - 2}, {"right-leg": 9 // 2})
    assert "power" not in fight.offers()


def test_smoke_makes_a_shot_through_it_one_level_harder():
    user = {"small_arms": 8, "weapons": [{"name": "hunting rifle", "kind": "firearm"}]}
    fight = bout(user | {"powers": [POWERS["Smoke grenade"]]}, at=(20, 5)).act("power", to=(12, 5), rolls={"attack": 1})
    assert fight.odds("shoot").lands == Fraction(8 // 2, 10)


def test_healing_goes_to_the_worst_wound_and_then_the_next():
    fight = bout(PLAIN | with_power(heal=15, range=0), settings=NEVER_BEATEN)
    # With CON 6 the head's 12 is slight, and with STR 8 an arm's 29 is serious.
    wounded(wounded(wounded(fight, "attacker", "head", 12), "attacker", "left-arm", 29), "attacker", "chest", 30)
    assert fight.act("power").attacker.state.wounds == {"head": 12, "left-arm": 29 - 15, "chest": 30}
    fight = wounded(wounded(bout(with_power(heal=5, range=0)), "attacker", "head", 2), "attacker", "chest", 4)
    assert fight.act("power").story[0] == "Attacker uses Trick"
    assert fight.attacker.state.wounds == {"head": 2 + 4 - 5}


@pytest.mark.parametrize(("healed", "out"), [(2, "Beaten"), (3, None)])
def test_first_aid_takes_1d6_off_the_worst_location_and_revives_where_the_wounds_allow(healed, out):
    fight = bout({"medical": 4}, others=[bystander("friend", (4, 5), side="Red")])
    wounded(wounded(fight, "friend", "chest", 10), "friend", "left-leg", 5)
    assert fight.odds("first-aid", on="friend").lands == Fraction(4, 10)
    fight.act("first-aid", on="friend", rolls={"first aid": 4, "healing": healed})
    assert fight.story[0] == f"Attacker tends Friend’s chest: {healed} damage healed"
    assert (fight["friend"].state.wounds, fight["friend"].out) == ({"chest": 10 - healed, "left-leg": 5}, out)


def test_first_aid_has_odds_in_a_scenario():
    assert scenario("first-aid", {"medical": 7}).lands == Fraction(7, 10)


@pytest.mark.parametrize(
    ("time", "left"),
    [
        ({"hours": 5}, {"chest": 5, "left-leg": 26}),
        ({"days": 1}, {"chest": 5 - 2, "left-leg": 26 - 1}),
        ({"days": 3}, {"left-leg": 26 - 1 - 1 - 2}),
    ],
)
def test_a_days_rest_heals_2_of_a_slight_wound_and_1_of_a_worse(time, left):
    """The leg's capacity is 24."""
    fight = wounded(wounded(bout(), "defender", "left-leg", 26), "defender", "chest", 5)
    assert fight.edit("pass-time", "defender", options=time).defender.state.wounds == left


def test_someone_who_was_strangled_comes_round_after_a_rest():
    fight = bout().act("strangle", rolls={"attack": 1, "controlling hits": 6})
    assert not fight.edit("pass-time", "defender", options={"hours": 1}).defender.out


@pytest.mark.parametrize("secret", [False, True])
@pytest.mark.parametrize(
    ("action", "sheet"),
    [
        ("punch", {}),
        ("strike", {"weapons": [{"name": "hatchet"}]}),
        ("shoot", {"weapons": [{"name": "pistol"}]}),
        ("power", with_power(roll="thrown", damage=1)),
    ],
)
def test_an_effect_counts_before_effective_skill_is_raised_to_1(action, sheet, secret):
    def lands(skill, attack, edition):
        skills = dict.fromkeys(("unarmed", "armed", "small_arms", "thrown"), skill)
        effects = {"attacker": [{"name": "Mood", "modifiers": {"attack": attack}, "secret": secret}]}
        fought = {"rules": "t2k", "action": action, "attacker": sheet | skills, "effects": effects}
        return odds(fought | {"settings": {"edition": edition}}).lands

    strength = 6
    assert lands(0, +3, "2.0") == Fraction(0 + 3, 10)
    assert lands(2, -4, "2.2") == Fraction(1 + strength, 20)
