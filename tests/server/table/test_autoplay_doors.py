"""Autoplay and the simulator open doors as a player does."""

import pytest

from fracas_rules.interface import simulate
from tests.server.table.rooms import Rooms
from tests.server.table.tabletop import RULE_SETS


def set_on(rooms, token):
    rooms.gm.do("combat.start")
    rooms.gm.do("ruling.turn", token=token)
    rooms.gm.do("combat.autoplay", tokens=[token], span="fight")


def play_until_the_door_opens(rooms, door):
    for _ in range(40):
        if rooms.state.walls[door].door == "open":
            return
        if not rooms.tick():
            rooms.gm.do("combat.act", action="pass")
    raise AssertionError("The door stays shut")


@pytest.mark.parametrize("rules", RULE_SETS)
def test_a_foe_walks_up_to_a_door_and_opens_it_without_using_up_the_turn(rules):
    rooms = Rooms(rules)
    rooms.gm.do("token.move", token=rooms.anna, to=[1, 1])
    rooms.gm.do("token.move", token=rooms.viktor, to=[12, 15])
    set_on(rooms, rooms.viktor)
    play_until_the_door_opens(rooms, rooms.door)
    assert rooms.state.tokens[rooms.viktor].at in [(5, 4), (5, 5), (5, 6)]
    assert rooms.state.combat.tracker.current == rooms.viktor
    rooms.tick()
    assert rooms.state.tokens[rooms.viktor].at[0] < 5


def test_a_door_is_opened_on_a_foe_who_stands_right_behind_it():
    rooms = Rooms()
    rooms.gm.do("token.move", token=rooms.viktor, to=[5, 5])
    set_on(rooms, rooms.viktor)
    rooms.tick()
    assert rooms.state.walls[rooms.door].door == "open"


@pytest.mark.parametrize(("gap", "door"), [(18, "open"), (4, "closed")])
def test_a_door_is_used_only_if_it_is_the_shorter_way(gap, door):
    rooms = Rooms()
    rooms.draw((5, gap - 1), (5, gap + 1), kind="door", door="open", cut=True)
    rooms.gm.do("token.move", token=rooms.anna, to=[3, 2])
    rooms.gm.do("token.move", token=rooms.viktor, to=[5, 5])
    set_on(rooms, rooms.viktor)
    rooms.tick()
    assert rooms.state.walls[rooms.door].door == door


def test_a_large_foe_opens_both_leaves_of_a_gate():
    rooms = Rooms()
    leaf = rooms.draw((5, 6), (5, 7), kind="door", cut=True)
    rooms.gm.do("token.move", token=rooms.anna, to=[0, 0])
    rooms.gm.do("token.edit", token=rooms.viktor, size=2)
    set_on(rooms, rooms.viktor)
    for door in (rooms.door, leaf):
        play_until_the_door_opens(rooms, door)
    rooms.tick()
    assert rooms.state.tokens[rooms.viktor].at[0] < 4


@pytest.mark.parametrize("rules", RULE_SETS)
@pytest.mark.parametrize(("inner", "draws"), [("closed", 0), ("locked", 10)])
def test_a_simulated_fight_through_two_doors_is_a_draw_only_if_one_is_locked(rules, inner, draws):
    rooms = Rooms(rules)
    rooms.draw((7, 0), (7, 20))
    rooms.draw((7, 15), (7, 16), kind="door", door=inner, cut=True)
    assert simulate(rooms.state.rules, rooms.state.inputs, 10, seed=1).draws.count == draws
