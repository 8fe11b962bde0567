import pytest

from tests.server.table.rooms import Rooms


def test_a_player_walks_round_by_an_open_door_and_not_through_a_shut_one():
    rooms = Rooms(sight="off")
    assert "no way" in rooms.alice.refused("token.move", token=rooms.anna, to=[6, 1]).message
    rooms.alice.do("door.set", wall=rooms.door, door="open")
    assert [5, 5] in rooms.alice.ask("path", token=rooms.anna, to=[6, 1])["cells"]
    rooms.alice.do("token.move", token=rooms.anna, to=[6, 1])
    assert rooms.gm.view["tokens"][rooms.anna]["at"] == [6, 1]


def test_a_player_cannot_find_a_way_over_ground_that_they_have_not_seen():
    rooms = Rooms(door="open")
    assert rooms.alice.ask("path", token=rooms.anna, to=[6, 18])["cells"] == []
    assert rooms.alice.refused("token.move", token=rooms.anna, to=[6, 18]).code == "illegal"


def test_a_path_shows_its_cost_against_what_the_token_may_move():
    rooms = Rooms(sight="off")
    rooms.gm.do("token.move", token=rooms.anna, to=[0, 0])
    rooms.gm.do("combat.start")
    near, far = (rooms.alice.ask("path", token=rooms.anna, to=[0, row]) for row in (4, 16))
    assert (near["label"], near["costs"], near["why_not"]) == ("8 m of 30 m", [0, 1, 2, 3, 4], None)
    assert (far["allowance"], far["why_not"]) == (15, "too far")


def test_the_gm_places_a_token_anywhere():
    rooms = Rooms()
    rooms.gm.do("token.move", token=rooms.viktor, to=[1, 1])
    assert rooms.alice.view["tokens"][rooms.viktor]["at"] == [1, 1]


def test_a_locked_door_looks_closed_until_it_is_tried():
    rooms = Rooms(door="locked")
    assert rooms.alice.view["walls"][rooms.door]["door"] == "closed"
    assert rooms.alice.refused("door.set", wall=rooms.door, door="open").message == "The door is locked."
    rooms.alice.do("door.set", wall=rooms.door, door="closed")
    assert rooms.gm.view["walls"][rooms.door]["door"] == "locked"


@pytest.mark.parametrize("sight", ["off", "party"])
def test_a_secret_door_is_a_wall_to_players_until_it_opens(sight):
    rooms = Rooms(sight=sight, secret=True)
    shut = rooms.alice.view["walls"][rooms.door]
    assert (shut["kind"], shut["door"], shut["secret"]) == ("wall", None, False)
    tried = [rooms.alice.refused("door.set", wall=wall, door="open") for wall in (rooms.door, rooms.wall, "none")]
    assert len({(refusal.code, refusal.message) for refusal in tried}) == 1
    rooms.gm.do("door.set", wall=rooms.door, door="open")
    assert rooms.alice.view["walls"][rooms.door]["door"] == "open"


def test_a_player_opens_only_an_adjacent_door_and_locks_none():
    rooms = Rooms()
    assert rooms.alice.refused("door.set", wall=rooms.door, door="locked").code == "forbidden"
    rooms.alice.do("token.move", token=rooms.anna, to=[3, 5])
    assert rooms.alice.refused("door.set", wall=rooms.door, door="open").code == "not-found"


@pytest.mark.parametrize(
    ("a", "b", "in_reach"),
    [
        ((11.6, 5), (11.6, 15), True),  # 1.1 to its middle
        ((11.8, 5), (11.8, 15), False),  # 1.3
        ((11.1, 11.3), (14, 14), True),  # 0.6 across and 0.8 down to its end, which is 1
        ((12, 10.5), (15, 10.5), False),  # In line with the token, and 1.5 to its end
        ((15, 10.5), (12, 10.5), False),
    ],
)
def test_a_door_is_in_reach_by_its_nearest_point(a, b, in_reach):
    rooms = Rooms(sight="off")
    rooms.gm.do("token.move", token=rooms.anna, to=[10, 10])
    assert rooms.alice.attempt("door.set", wall=rooms.draw(a, b, kind="door"), door="open") == in_reach


def test_in_a_combat_a_player_opens_a_door_only_on_their_turn_and_keeps_it():
    rooms = Rooms()
    rooms.gm.do("combat.start")
    rooms.gm.do("ruling.turn", token=rooms.viktor)
    assert rooms.alice.refused("door.set", wall=rooms.door, door="open").code == "illegal"
    rooms.gm.do("ruling.turn", token=rooms.anna)
    rooms.alice.do("door.set", wall=rooms.door, door="open")
    assert rooms.alice.view["combat"]["current"] == rooms.anna


@pytest.mark.parametrize(("rules", "blow"), [("t2k", "punch"), ("adnd", "high-punch"), ("d100", "strike")])
def test_no_blow_passes_through_a_wall(rules, blow):
    rooms = Rooms(rules, sight="off")
    rooms.gm.do("token.move", token=rooms.viktor, to=[5, 5])
    rooms.gm.do("combat.start")
    rooms.gm.do("ruling.turn", token=rooms.anna)
    assert rooms.alice.refused("combat.act", action=blow, target=rooms.viktor).code == "illegal"
    rooms.alice.do("door.set", wall=rooms.door, door="open")
    assert blow in [offer["do"]["action"] for offer in rooms.alice.view["offers"]]


def test_the_ground_cannot_change_under_an_open_prompt():
    rooms = Rooms(door="open")
    rooms.gm.do("token.move", token=rooms.viktor, to=[5, 5])
    rooms.gm.do("combat.start")
    rooms.script(1)
    rooms.gm.do("combat.act", action="punch", token=rooms.viktor, target=rooms.anna, ruling=True)
    assert rooms.gm.refused("door.set", wall=rooms.door, door="closed").code == "busy"
    assert rooms.gm.refused("zone.paint", kind="light", value=1, cells=[[4, 5]]).code == "busy"
    assert rooms.state.prompt.exchange.inputs.terrain is None


def test_a_wall_of_no_length_is_refused():
    assert Rooms().gm.refused("wall.create", segments=[{"a": [1, 1], "b": [1, 1]}]).code == "invalid"


@pytest.mark.parametrize("door", [{"door": "locked"}, {"secret": True}])
def test_autoplay_stops_when_the_sides_are_walled_apart(door):
    rooms = Rooms(**door)
    rooms.gm.do("combat.start")
    rooms.gm.do("combat.autoplay", tokens=[rooms.anna, rooms.viktor], span="fight")
    assert sum(rooms.tick() for _ in range(20)) == 4
    assert "autoplay stops" in rooms.gm.card["text"]
    assert rooms.gm.view["waiting"]["token"] in (rooms.anna, rooms.viktor)


def built(rooms):
    """Each wall's kind and its two ends, in the order of the rows."""
    walls = rooms.gm.view["walls"].values()
    return sorted((*sorted(tuple(wall[end]) for end in "ab"), wall["kind"]) for wall in walls)


@pytest.mark.parametrize(
    ("a", "b", "expected"),
    [
        ((5, 2), (5, 1), [((5, 0), (5, 1), "wall"), ((5, 1), (5, 2), "window"), ((5, 2), (5, 5), "wall")]),
        ((5, 0), (5, 5), [((5, 0), (5, 5), "window")]),
        ((5, -1), (5, 1), [((5, -1), (5, 1), "window"), ((5, 1), (5, 5), "wall")]),
        ((4, 2), (6, 2), [((4, 2), (6, 2), "window"), ((5, 0), (5, 5), "wall")]),
        ((5, -1), (5, 0), [((5, -1), (5, 0), "window"), ((5, 0), (5, 5), "wall")]),
    ],
    ids=["in the middle", "all of it", "over one end", "across it", "end to end"],
)
def test_a_window_is_cut_into_the_wall_that_it_lies_along_as_one_undo(a, b, expected):
    rooms = Rooms()
    before = rooms.played()
    rooms.draw(a, b, kind="window", cut=True)
    assert built(rooms) == [*expected, ((5, 5), (5, 6), "door"), ((5, 6), (5, 20), "wall")]
    rooms.gm.do("ruling.undo")
    assert rooms.played() == before


def test_a_door_is_cut_across_the_joint_of_two_walls():
    rooms = Rooms()
    rooms.draw((0, 0), (2, 2))
    rooms.draw((4, 4), (2, 2))
    rooms.draw((1, 1), (3, 3), kind="door", cut=True)
    assert built(rooms)[:3] == [((0, 0), (1, 1), "wall"), ((1, 1), (3, 3), "door"), ((3, 3), (4, 4), "wall")]


def test_a_far_door_is_called_out_of_reach_and_a_fallen_fighter_is_told_why_not():
    rooms = Rooms()
    rooms.gm.do("token.move", token=rooms.anna, to=[1, 5])
    assert "out of reach" in rooms.alice.refused("door.set", wall=rooms.door, door="open").message
    rooms.gm.do("token.move", token=rooms.anna, to=[4, 5])
    rooms.gm.do("ruling.edit", edit="harm", tokens=[rooms.anna], options={"damage": "99", "location": "head"})
    assert rooms.alice.refused("door.set", wall=rooms.door, door="open").message.startswith("Anna is out")


def bear_in_a_gate(**bear):
    rooms = Rooms(sight="off")
    rooms.gate = rooms.draw((5, 6), (5, 8), kind="door", door="open", cut=True)
    rooms.bear = rooms.token("Bear", (4, 6), size=2, **bear)
    return rooms


def test_a_door_cannot_be_shut_through_a_large_token():
    rooms = bear_in_a_gate()
    for viewer, door in ((rooms.alice, "closed"), (rooms.gm, "closed"), (rooms.gm, "locked")):
        assert "Bear stands in the doorway" in viewer.refused("door.set", wall=rooms.gate, door=door).message
    rooms.gm.do("token.move", token=rooms.bear, to=[5, 6])
    assert rooms.alice.attempt("door.set", wall=rooms.gate, door="closed")


def test_a_hidden_token_steps_out_of_a_closing_door_and_the_player_learns_nothing():
    with_bear, without = tables = bear_in_a_gate(hidden=True), bear_in_a_gate(hidden=True)
    without.gm.do("token.delete", token=without.bear)
    for rooms in tables:
        rooms.alice.connect().do("door.set", wall=rooms.gate, door="closed")
    assert with_bear.alice.frames == without.alice.frames
    assert with_bear.state.tokens[with_bear.bear].at[0] in (3, 5)


def test_a_large_token_steps_clear_of_a_wall_that_is_drawn_or_shut_through_it():
    rooms = bear_in_a_gate()
    rooms.gm.do("wall.edit", walls=[rooms.gate], door="closed")
    assert rooms.state.tokens[rooms.bear].at[0] in (3, 5)
    ox = rooms.token("Ox", (11, 11), size=2)
    rooms.draw((12, 0), (12, 20))
    assert rooms.state.tokens[ox].at[0] in (10, 12)


def test_a_large_token_that_the_gm_drops_on_a_wall_lands_beside_it():
    rooms = Rooms()
    rooms.draw((12, 0), (12, 20))
    ox = rooms.token("Ox", (7, 11), size=2)
    rooms.gm.do("token.move", token=ox, to=(11, 11))
    assert rooms.state.tokens[ox].at == (10, 11), "on the side that it came from"
    rooms.gm.do("tokens.move", to={ox: (11, 11)})
    assert rooms.state.tokens[ox].at == (12, 11), "one more step takes it across"


def test_the_gm_can_wedge_a_large_token_where_it_has_no_room():
    rooms = Rooms()
    for x in range(8, 17):
        rooms.draw((x, 0), (x, 20))
    ox = rooms.token("Ox", (6, 11), size=2)
    rooms.gm.do("token.move", token=ox, to=(11, 11))
    assert rooms.state.tokens[ox].at == (11, 11)


def test_a_token_that_grows_or_is_copied_beside_a_wall_stays_on_its_own_side():
    rooms = Rooms()
    rooms.gm.do("token.edit", token=rooms.anna, size=2)
    copies = [rooms.gm.do("token.duplicate", tokens=[rooms.anna]) for _ in range(3)]
    assert max(rooms.state.tokens[token].at[0] for token in (rooms.anna, *copies)) == 3
