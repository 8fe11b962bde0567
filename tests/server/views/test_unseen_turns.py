"""The GM shows when an unseen foe acts, and not where it is."""

import pytest

from tests.server.table.rooms import Rooms, names


def stalked(*, hidden, at=(8, 5)):
    rooms = Rooms()
    rooms.gm.do("token.move", token=rooms.viktor, to=at)
    rooms.gm.do("token.edit", token=rooms.viktor, alias="Something", hidden=hidden)
    rooms.gm.do("combat.start")
    rooms.gm.do("ruling.initiative", token=rooms.anna, value=5)
    rooms.gm.do("ruling.initiative", token=rooms.viktor, value=4)
    rooms.gm.do("ruling.turn", token=rooms.viktor)
    return rooms


@pytest.mark.parametrize("hidden", [True, False], ids=["hidden", "out of sight"])
def test_an_unseen_foes_turn_is_shown_only_when_the_gm_says(hidden):
    rooms = stalked(hidden=hidden)
    assert (rooms.alice.view["combat"]["unseen"], rooms.alice.view["waiting"]["text"]) == ([], "Waiting for the GM")
    rooms.gm.do("token.orders", token=rooms.viktor, turn_shown=True)
    for viewer in (rooms.alice, rooms.spectator):
        assert viewer.view["combat"]["unseen"] == [{"name": "Something", "after": 1, "acting": True}]
        assert viewer.view["waiting"]["text"] == "Something’s turn"
        assert names(viewer) == ["Anna"]
        assert rooms.viktor.encode() not in viewer.snapshot()
    assert rooms.gm.view["combat"]["unseen"] == []


def test_where_it_is_and_where_it_goes_change_no_byte():
    near, far = stalked(hidden=True, at=(3, 5)), stalked(hidden=True, at=(15, 15))
    for rooms, to in ((near, [2, 5]), (far, [10, 10])):
        rooms.alice.connect()
        rooms.gm.do("token.orders", token=rooms.viktor, turn_shown=True)
        rooms.gm.do("combat.act", action="move", to=to)
        rooms.alice.connect()
    assert near.alice.frames == far.alice.frames


def test_a_player_cannot_set_it():
    rooms = stalked(hidden=True)
    assert rooms.alice.refused("token.orders", token=rooms.anna, turn_shown=True).code == "forbidden"
