"""The action bar of a fighter with many large powers, and in a crowd."""

import pytest

from tests.server.table.armed import Armed
from tests.server.table.tabletop import RULE_SETS


def test_past_a_thousand_totals_a_power_has_its_odds_only_when_aimed():
    table = Armed("adnd")
    # 20d12 has 221 totals, so four of them come to 884.
    powers = [{"name": f"Bolt {number}", "range": 100, "damage": "20d12"} for number in range(5)]
    table.gm.do("token.edit", token=table.anna, sheet=table.plain | {"powers": powers})
    table.start()
    listed = table.alice.ask("actions", token=table.anna, target=table.viktor, buttons=True)["actions"]
    bolts = [button for button in listed if button["action"] == "power"]
    assert [bolt["odds"] is not None for bolt in bolts] == [True] * 4 + [False]
    assert table.alice.ask("odds", do=bolts[-1]["do"])["odds"] == bolts[0]["odds"]


@pytest.mark.parametrize("rules", RULE_SETS)
def test_a_crowd_of_onlookers_changes_no_odds(rules):
    table = Armed(rules)
    table.gm.do("token.move", token=table.viktor, to=[17, 10])
    chair = table.chair((13, 10))
    table.edit("gear", table.anna, weapon=table.gun["name"], becomes="ready")
    table.start()

    def odds():
        buttons = table.gm.ask("actions", token=table.anna, target=table.viktor, buttons=True)["actions"]
        return [(button["label"], button["odds"]) for button in buttons if button["odds"]]

    alone = odds()
    for column in range(20):
        table.token("Onlooker", (column, 1))
    assert odds() == alone
    table.gm.do("token.delete", token=chair)
    assert odds() != alone, "The chair gave no cover"
