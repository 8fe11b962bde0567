import pytest

from fracas_rules.probability.policy import autoplay
from tests.rules.bout import Bout

FIRE = {"name": "Fire", "range": 9, "ground": {"kind": "fire", "value": 1}, "uses": 1}


@pytest.mark.parametrize("rule_set", ["t2k", "adnd", "d100"])
def test_autoplay_steps_out_of_a_fire(rule_set):
    bout = Bout(rule_set, {}, {"powers": [FIRE]}).act("power", by="defender")
    assert bout.tracker.current == "attacker"
    intent = autoplay(bout.rules, bout.inputs)
    assert (intent.action, bout.fight.board.between((5, 5), intent.to)) == ("move", 1)
