"""Where the first character comes onto a map. The middle of the board, (10, 10), is in Viktor's room."""

import pytest

from tests.server.table.rooms import Rooms, names


def no_party_yet(**door):
    rooms = Rooms(**door)
    rooms.gm.do("token.delete", token=rooms.anna)
    rooms.gm.do("fog.forget")
    return rooms


def admit(rooms, name="Olga"):
    token = rooms.gm.do("character.admit", proposal=rooms.alice.do("character.propose", name=name))
    return rooms.state.tokens[token].at


def test_it_is_in_a_room_beyond_a_door_from_the_foes_and_not_in_the_rock_that_is_nearer():
    rooms = no_party_yet()
    rooms.draw((11, 0), (11, 20))
    rooms.draw((0, 8), (5, 8))
    column, row = admit(rooms)
    assert (column < 5, row < 8, names(rooms.alice)) == (True, True, ["Olga"])


def test_with_no_door_to_shut_the_foes_in_it_is_as_far_from_them_as_the_floor_goes():
    assert admit(no_party_yet(door="open"))[1] == 19


def test_it_is_not_with_foes_who_are_locked_in():
    rooms = no_party_yet(door="locked")
    assert (admit(rooms)[0] < 5, names(rooms.alice)) == (True, ["Olga"])


@pytest.mark.parametrize("viktor", [{"hidden": True}, {"side": "Neutral"}])
def test_nobody_is_kept_clear_of_who_is_hidden_or_no_foe(viktor):
    rooms = no_party_yet()
    rooms.gm.do("token.edit", token=rooms.viktor, **viktor)
    assert admit(rooms) == (10, 10)


def test_it_is_beside_a_players_token_of_any_side():
    rooms = Rooms()
    rooms.gm.do("token.move", token=rooms.anna, to=(1, 15))
    rooms.gm.do("token.edit", token=rooms.anna, side="Rebels")
    column, row = admit(rooms)
    assert max(abs(column - 1), abs(row - 15)) == 1


def test_a_party_that_is_brought_to_a_new_scene_comes_in_the_same_way():
    rooms = no_party_yet()
    dungeon = rooms.state.scene.id
    rooms.gm.do("scene.show", scene=rooms.gm.do("scene.create", name="The inn"))
    admit(rooms), admit(rooms, "Pavel")
    rooms.gm.do("scene.show", scene=dungeon, bring=True)
    assert names(rooms.alice) == ["Olga", "Pavel"]
