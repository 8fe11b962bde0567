"""The action bar of a fighter with many large powers, and in a crowd."""

import pytest

from tests.server.table.armed import Armed
from tests.server.table.tabletop import RULE_SETS, Tabletop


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


@pytest.mark.parametrize("rules", RULE_SETS)
def test_a_shot_names_the_cover_that_it_must_pass_unless_that_is_hidden(rules):
    table = Armed(rules)
    table.gm.do("token.move", token=table.viktor, to=[17, 10])
    bags = table.token("Sandbags", (11, 10), sheet={"body": "object"})
    table.edit("gear", table.anna, weapon=table.gun["name"], becomes="ready")
    table.start()

    def shot():
        buttons = table.alice.ask("actions", token=table.anna, target=table.viktor, buttons=True)["actions"]
        assert not any(button["relevant"] for button in buttons if button["action"] == "hurl")
        return next(button for button in buttons if button["action"] == "shoot")

    assert shot()["promise"].endswith(", past Sandbags")
    table.gm.do("tokens.hide", tokens=[bags], hidden=True)
    assert "past" not in shot()["promise"]


def test_a_power_that_needs_no_roll_does_not_promise_an_effect_that_can_be_saved_against():
    table = Armed("adnd")
    hold = {"name": "Hold", "range": 100, "save": "spell", "effect": {"name": "Paralysis", "helpless": True}}
    table.gm.do("token.edit", token=table.anna, sheet=table.plain | {"powers": [hold]})
    table.start()
    buttons = table.alice.ask("actions", token=table.anna, target=table.viktor, buttons=True)["actions"]
    assert [button["promise"] for button in buttons if button["action"] == "power"] == ["Paralysis unless they save"]


def test_an_area_passes_over_an_object_that_is_already_broken():
    table = Armed("adnd")
    blast = {"name": "Blast", "range": 100, "area": {"size": 5}, "damage": "1d4"}
    table.gm.do("token.edit", token=table.anna, sheet=table.plain | {"powers": [blast]})
    whole, broken = (table.token("Crate", (16, row), sheet={"body": "object"}) for row in (3, 4))
    table.edit("harm", broken, damage=999)
    table.start()
    table.alice.do("combat.act", action="power", options={"power": "Blast"}, to=[16, 3])
    assert [row["token"] for card in table.alice.log for row in card["rows"]] == [whole]


def test_a_button_does_not_promise_a_stun_twice():
    table = Tabletop("d100")
    bobbi, viktor = table.token("Bobbi", (3, 3), side="Party"), table.token("Viktor", (4, 3))
    table.gm.do("combat.start")
    buttons = table.gm.ask("actions", token=bobbi, target=viktor, buttons=True)["actions"]
    assert next(button for button in buttons if button["action"] == "strike")["promise"].count("stun") == 1


@pytest.mark.parametrize("hidden", [False, True])
def test_a_burst_warns_of_a_friend_in_view_beside_its_line_and_a_single_shot_does_not(hidden):
    table = Tabletop("t2k")
    alice = table.seat("Alice")
    gunner = table.token("Gunner", (2, 5), owner=alice.seat, sheet={"weapons": [{"name": "assault rifle"}]})
    friend = table.token("Friend", (8, 6), side="Party", hidden=hidden)
    target, _ = table.token("Sentry", (9, 5)), table.token("Cook", (9, 4))
    table.gm.do("combat.start")
    actions = alice.ask("actions", token=gunner, target=target, buttons=True)["actions"]
    warned = {each["action"]: each["endangered"] for each in actions if each["endangered"]}
    assert warned == ({} if hidden else {"burst": [friend]})
