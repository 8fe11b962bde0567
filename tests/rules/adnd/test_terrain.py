import pytest

from fracas_schema.exchanges import Marshal
from tests.rules.adnd.ring import MISS, bout, held
from tests.rules.plans import Plan, paint


def has_higher_ground(fight, **more):
    mods = fight.act("high-punch", rolls={"attack": MISS}, **more).step("attack").mods
    return any(mod.label == "Higher ground" and mod.value == 1 for mod in mods)


def test_higher_ground_goes_by_the_ground_plus_elevation_unless_the_gm_rules():
    fight = paint(bout(), ("height", 5, (5, 5))).set("defender", elevation=2)
    assert has_higher_ground(fight)
    assert fight.step("height").result == "\x02attacker\x03 stands 3 ft above \x02defender\x03"
    assert not has_higher_ground(fight, situation={"higher_ground": False})
    assert not has_higher_ground(fight.set("defender", elevation=5))


@pytest.mark.parametrize("kind", ["clinch", "submission"])
def test_a_hold_ends_when_a_door_shuts_between_the_two(kind):
    assert Plan("A D").lay(held(kind)).run(Marshal(change="settle")).attacker.holding
    assert not Plan("A|D").lay(held(kind)).run(Marshal(change="settle")).attacker.holding
