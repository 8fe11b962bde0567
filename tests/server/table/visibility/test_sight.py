import msgpack
import pytest

from fracas_schema.exchanges import Grid
from fracas_server.table import masks
from tests.server.table.rooms import Rooms, from_runs, names


def updates(viewer):
    return [message for frame in viewer.frames if (message := msgpack.unpackb(frame)).get("type") == "update"]


def test_a_foe_behind_a_shut_door_is_in_no_frame_until_it_opens():
    rooms = Rooms()
    alice = rooms.alice.connect()
    rooms.gm.do("token.move", token=rooms.viktor, to=[9, 5])
    assert len(alice.frames) == 1
    assert b"Viktor" not in alice.frames[0] and rooms.viktor.encode() not in alice.frames[0]
    alice.do("door.set", wall=rooms.door, door="open")
    assert alice.followed["tokens"][rooms.viktor]["at"] == [9, 5]


def test_with_sight_off_everyone_sees_the_whole_board():
    rooms = Rooms(sight="off")
    assert names(rooms.alice) == ["Anna", "Viktor"]
    assert rooms.alice.view["fog"] is None
    assert len(rooms.alice.view["walls"]) == 3


def test_a_window_lets_sight_through_and_nobody_else():
    rooms = Rooms()
    rooms.gm.do("wall.edit", walls=[rooms.door], kind="window")
    assert names(rooms.alice) == ["Anna", "Viktor"]
    assert rooms.alice.refused("token.move", token=rooms.anna, to=[6, 5]).code == "illegal"


def test_explored_ground_is_remembered_without_who_stands_on_it():
    rooms = Rooms(door="open")
    rooms.alice.do("door.set", wall=rooms.door, door="closed")
    assert rooms.sees(rooms.alice, (8, 5), "explored")
    assert not rooms.sees(rooms.alice, (8, 5))
    assert names(rooms.alice) == ["Anna"]
    rooms.gm.do("fog.forget")
    assert not rooms.sees(rooms.alice, (8, 5), "explored")


def test_undo_takes_back_what_a_door_showed():
    rooms = Rooms()
    rooms.alice.do("door.set", wall=rooms.door, door="open")
    rooms.gm.do("ruling.undo")
    assert not rooms.sees(rooms.alice, (8, 5), "explored")


def test_a_wall_in_the_next_room_is_not_sent_until_it_is_seen():
    rooms = Rooms()
    far = rooms.draw((10, 4), (10, 7))
    assert far not in rooms.alice.view["walls"]
    rooms.alice.do("door.set", wall=rooms.door, door="open")
    assert far in rooms.alice.view["walls"]


def test_a_door_that_opens_out_of_sight_is_remembered_shut():
    rooms = Rooms(door="open")
    far = rooms.draw((10, 5), (10, 6), kind="door")
    rooms.alice.do("door.set", wall=rooms.door, door="closed")
    rooms.gm.do("door.set", wall=far, door="open")
    assert rooms.alice.view["walls"][far]["door"] == "closed"


@pytest.mark.parametrize(("sight", "seen"), [("own", ["Anna"]), ("party", ["Anna", "Boris", "Viktor"])])
def test_a_party_shares_what_it_sees_only_if_the_gm_says_so(sight, seen):
    rooms = Rooms(sight=sight)
    rooms.token("Boris", (9, 9), owner=rooms.seat("Bob").seat)
    assert names(rooms.alice) == seen


def test_sight_ends_at_its_range():
    rooms = Rooms(door="open")
    rooms.gm.do("scene.edit", sight_range=3)
    assert names(rooms.alice) == ["Anna"]
    rooms.gm.do("scene.edit", sight_range=4)
    assert names(rooms.alice) == ["Anna", "Viktor"]


def test_spectators_see_what_the_party_sees_or_the_whole_unhidden_board():
    rooms = Rooms()
    rooms.token("Lurker", (1, 1), hidden=True)
    assert names(rooms.spectator) == ["Anna"]
    rooms.gm.do("table.control", spectators_see="board")
    assert names(rooms.spectator) == ["Anna", "Viktor"]


def test_the_gm_reveals_and_covers_by_hand():
    rooms = Rooms()
    rooms.gm.do("fog.paint", paint="reveal", cells=[[8, 5]])
    assert names(rooms.alice) == ["Anna", "Viktor"]
    rooms.gm.do("door.set", wall=rooms.door, door="open")
    rooms.gm.do("fog.paint", paint="cover", cells=[[8, 5]])
    assert names(rooms.alice) == ["Anna"]
    rooms.gm.do("fog.paint", paint="clear", cells=None)
    assert names(rooms.alice) == ["Anna", "Viktor"]


def test_cover_works_with_sight_off_and_never_hides_a_players_own_token():
    rooms = Rooms(sight="off")
    rooms.gm.do("fog.paint", paint="cover", cells=None)
    assert names(rooms.alice) == ["Anna"]
    assert rooms.alice.view["walls"] == {}


def test_a_token_out_of_sight_is_refused_as_if_it_did_not_exist():
    rooms = Rooms()
    rooms.gm.do("combat.start")
    rooms.gm.do("ruling.turn", token=rooms.anna)
    unseen = rooms.alice.refused("combat.act", action="punch", target=rooms.viktor)
    nobody = rooms.alice.refused("combat.act", action="punch", target="nobody")
    assert (unseen.code, unseen.message) == (nobody.code, nobody.message)
    assert [offer["do"]["action"] for offer in rooms.alice.view["offers"]] == ["pass"]


def test_the_unseen_part_of_a_path_is_not_sent_nor_how_long_it_was():
    rooms = Rooms(door="open")
    rooms.gm.do("token.move", token=rooms.viktor, to=[8, 12])
    rooms.gm.do("combat.start")
    rooms.gm.do("ruling.turn", token=rooms.viktor)
    rooms.alice.connect(), rooms.gm.connect()
    rooms.gm.do("combat.act", action="move", to=[8, 5])
    (whole,), (part,) = updates(rooms.gm)[-1]["trails"], updates(rooms.alice)[-1]["trails"]
    assert whole["cells"][0] == [8, 12]
    assert part["cells"][-1] == [8, 5]
    assert all(rooms.sees(rooms.alice, tuple(cell)) for cell in part["cells"])
    assert not any("moves" in card["text"] for card in rooms.alice.log)


def test_zones_and_labels_on_unseen_ground_are_not_sent():
    rooms = Rooms()
    rooms.gm.do("zone.paint", kind="cover", value=3, cells=[[3, 5], [8, 5]])
    rooms.gm.do("drawing.create", shape="label", points=[[8.5, 5.5]], text="Treasury")
    assert [zone["cells"] for zone in rooms.alice.view["zones"].values()] == [[[3, 5]]]
    assert rooms.alice.view["drawings"] == {}


def test_run_lengths_count_cells_out_then_in_along_the_rows():
    grid = Grid(kind="square", columns=4, rows=3, scale=1, units="m")
    mask = masks.mask_of(grid, [(0, 0), (3, 0), (0, 1), (1, 2), (9, 9)])
    assert masks.runs(mask) == (0, 1, 2, 2, 4, 1)
    assert from_runs(masks.runs(mask)) == mask
    assert masks.runs(0) == ()


@pytest.mark.parametrize("sight", ["own", "party"])
def test_a_door_is_as_it_is_seen_now_and_not_as_it_was_seen_from_hiding(sight):
    rooms = Rooms(sight=sight)
    for hidden in (True, False):
        rooms.gm.do("token.edit", token=rooms.anna, hidden=hidden)
    rooms.alice.do("door.set", wall=rooms.door, door="open")
    assert rooms.alice.view["walls"][rooms.door]["door"] == "open"


@pytest.mark.parametrize("scout", [0, 1])
def test_a_hidden_scout_sees_a_door_open_that_the_party_remembers_shut(scout):
    rooms = Rooms()
    players = [rooms.alice, rooms.seat("Bob")]
    tokens = [rooms.anna, rooms.token("Carl", (4, 6), owner=players[1].seat)]
    rooms.draw((12, 0), (12, 20))
    rooms.gm.do("token.move", token=tokens[1 - scout], to=(15, 5))
    rooms.gm.do("token.edit", token=tokens[scout], hidden=True)
    rooms.gm.do("door.set", wall=rooms.door, door="open")
    doors = [players[each].view["walls"][rooms.door]["door"] for each in (scout, 1 - scout)]
    assert doors == ["open", "closed"]


@pytest.mark.parametrize("opener", [0, 1])
def test_the_display_has_a_door_as_it_was_last_seen_when_each_player_remembers_alone(opener):
    rooms = Rooms(sight="own")
    display, players = rooms.television(), [rooms.alice, rooms.seat("Bob")]
    tokens = [rooms.anna, rooms.token("Carl", (4, 6), owner=players[1].seat)]
    rooms.draw((12, 0), (12, 20))

    def doors():
        return [each.view["walls"][rooms.door]["door"] for each in (players[opener], players[1 - opener], display)]

    rooms.gm.do("token.move", token=tokens[1 - opener], to=(15, 5))
    rooms.gm.do("door.set", wall=rooms.door, door="open")
    assert doors() == ["open", "closed", "open"]
    rooms.gm.do("token.move", token=tokens[opener], to=(15, 6))
    rooms.gm.do("door.set", wall=rooms.door, door="closed")
    assert doors() == ["open", "closed", "open"]
    rooms.gm.do("token.move", token=tokens[1 - opener], to=(4, 5))
    assert doors() == ["open", "closed", "closed"]
