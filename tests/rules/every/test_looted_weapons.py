import pytest

from fracas_rules.engine.rules import load_rules
from tests.rules.bout import Bout


@pytest.mark.parametrize(
    ("ruleset", "weak", "strong"), [("t2k", "1D3", "3D6"), ("adnd", "1D4", "3D8"), ("d100", 1, 30)]
)
def test_a_stand_in_does_not_give_away_a_weapon_that_an_npc_has_picked_up(ruleset, weak, strong):
    def as_a_player_knows_it(damage):
        bout = Bout(ruleset, {"weapons": [{"name": "relic", "kind": "melee", "damage": damage}]})
        looter = bout.act("drop").act("pick-up", by="defender").defender
        load_rules(ruleset).disguise(looter)
        return [(arm.name, arm.weapon) for arm in looter.gear.in_hand]

    assert as_a_player_knows_it(weak) == as_a_player_knows_it(strong) != []
