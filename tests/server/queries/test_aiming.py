"""What a player is told of an area before it is confirmed."""

import pytest

from tests.server.queries.meeting import Meeting

# A cell is 5 feet.
BALL = {"name": "Ball", "range": 15, "area": {"size": 5}, "damage": "1D6", "uses": 1}
FLAMES = {"name": "Flames", "area": {"shape": "cone", "size": 15}, "damage": "1D6"}
BLESS = {"name": "Bless", "range": 60, "area": {"size": 5}, "affects": "friends", "effect": {"name": "Blessed"}}


def with_power(power, **fields):
    table = Meeting("adnd", {"powers": [power]}, {"hp": 50}, **fields)
    table.gm.do("ruling.turn", token=table.hero)
    return table


def button(table, target):
    actions = table.alice.ask("actions", token=table.hero, target=target, buttons=True)["actions"]
    return next(each for each in actions if each["action"] == "power")


@pytest.mark.parametrize(
    ("power", "at_foe", "why_not"), [(BALL, True, "out of range"), (FLAMES, False, "choose where")]
)
def test_an_area_that_is_only_badly_aimed_is_still_aimable(power, at_foe, why_not):
    table = with_power(power, at=(9, 5))
    shown = button(table, table.foe if at_foe else None)
    assert shown["why_not"].startswith(why_not)
    assert shown["area"]["aimable"]


def test_an_area_is_not_aimable_out_of_turn_or_with_no_uses_left():
    table = with_power(BALL, at=(8, 5))
    table.gm.do("ruling.turn", token=table.foe)
    assert not button(table, table.foe)["area"]["aimable"]
    table.gm.do("ruling.turn", token=table.hero)
    table.alice.do(**button(table, table.foe)["do"])
    table.gm.do("ruling.turn", token=table.hero)
    assert not button(table, table.foe)["area"]["aimable"]


def test_a_helpful_area_starts_on_its_user_and_not_on_the_foe_who_is_the_target():
    table = with_power(BLESS, at=(9, 5))
    assert list(button(table, table.foe)["area"]["caught"]) == [table.hero]


@pytest.mark.parametrize(("kind", "harms"), [("smoke", False), ("fire", True)])
def test_a_ground_catches_those_in_sight_who_would_stand_in_it(kind, harms):
    power = {"name": "Flask", "range": 30, "area": {"size": 5}, "ground": {"kind": kind}}
    table = with_power(power, others=[("Lurker", (7, 5), {"hidden": True})])
    area = button(table, table.foe)["area"]
    assert set(area["caught"]) == {table.hero, table.foe}
    assert list(area["endangered"]) == ([table.hero] if harms else [])
