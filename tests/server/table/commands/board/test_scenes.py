import pytest

from tests.server.table.armed import AT_VIKTOR, Armed
from tests.server.table.rooms import Rooms, names
from tests.server.table.tabletop import RULE_SETS


def test_a_scene_is_prepared_in_private_and_then_shown():
    rooms = Rooms(sight="off")
    alice = rooms.alice.connect()
    cellar = rooms.gm.do("scene.create", name="Cellar")
    rooms.token("Rat king", (2, 2))
    rooms.draw((0, 0), (3, 0))
    assert names(rooms.gm) == ["Rat king"]
    assert not rooms.gm.view["scene"]["shown"]
    assert len(alice.frames) == 1
    rooms.gm.do("scene.show", scene=cellar)
    assert alice.followed["scene"]["name"] == "Cellar"
    assert names(alice) == names(rooms.gm) == ["Anna", "Rat king"]


def test_renaming_a_scene_does_not_take_the_gm_to_it():
    rooms = Rooms(sight="off")
    cellar = rooms.gm.do("scene.create", name="Cellar")
    rooms.gm.do("scene.prepare", scene=None)
    alice = rooms.alice.connect()
    rooms.gm.do("scene.rename", scene=cellar, name=" Crypt ")
    assert rooms.gm.view["gm"]["scenes"][cellar]["name"] == "Crypt"
    assert rooms.gm.view["scene"]["shown"]
    assert len(alice.frames) == 1


def test_fighters_keep_their_wounds_from_one_scene_to_the_next():
    rooms = Rooms()
    rooms.gm.do("ruling.edit", edit="harm", tokens=[rooms.anna], options={"damage": "4", "location": "chest"})
    wounds = rooms.alice.view["tokens"][rooms.anna]["sheet"]["wounds"]
    rooms.gm.do("scene.show", scene=rooms.gm.do("scene.create", name="Cellar"))
    (anna,) = rooms.alice.view["tokens"].values()
    assert anna["sheet"]["wounds"] == wounds != []


def test_the_fight_goes_on_while_the_gm_prepares():
    rooms = Rooms(sight="off")
    rooms.gm.do("combat.start")
    rooms.gm.do("ruling.turn", token=rooms.anna)
    cellar = rooms.gm.do("scene.create", name="Cellar")
    rooms.alice.do("combat.act", action="pass")
    assert rooms.gm.view["combat"] is None
    assert rooms.gm.view["waiting"]["yours"]
    assert rooms.gm.refused("combat.start").code == "illegal"
    assert "End the combat" in rooms.gm.refused("scene.show", scene=cellar).message
    rooms.gm.do("scene.prepare", scene=None)
    assert rooms.gm.view["combat"]["current"] == rooms.viktor


def test_undo_brings_a_deleted_scene_back_whole():
    rooms = Rooms()
    first = rooms.state.scene.id
    rooms.gm.do("zone.paint", kind="cover", value=2, cells=[[1, 1]])
    assert rooms.gm.refused("scene.delete", scene=first).code == "illegal"
    rooms.gm.do("scene.show", scene=rooms.gm.do("scene.create", name="Cellar"))
    before = rooms.played()
    rooms.gm.do("scene.delete", scene=first)
    assert {fighter["name"]: fighter["placed"] for fighter in rooms.gm.view["gm"]["roster"].values()} == {
        "Anna": True,
        "Viktor": False,
    }
    rooms.gm.do("ruling.undo")
    assert rooms.played() == before


def test_undoing_the_scene_that_the_gm_is_looking_at_goes_back_to_the_shown_one():
    rooms = Rooms()
    rooms.gm.do("scene.create", name="Cellar")
    rooms.gm.do("ruling.undo")
    assert rooms.gm.view["scene"]["shown"]
    assert names(rooms.gm) == ["Anna", "Viktor"]


def test_a_smaller_grid_keeps_every_token_and_the_explored_ground():
    rooms = Rooms(door="open")
    rooms.gm.do("door.set", wall=rooms.door, door="closed")
    rooms.gm.do("scene.edit", grid=rooms.gm.view["scene"]["grid"] | {"columns": 8})
    assert rooms.gm.view["tokens"][rooms.viktor]["at"] == [7, 5]
    assert rooms.sees(rooms.alice, (7, 5), "explored")
    assert not rooms.sees(rooms.alice, (6, 15), "explored")


def test_a_duplicate_is_numbered_unhurt_and_in_the_same_room():
    rooms = Rooms()
    rooms.gm.do("token.edit", token=rooms.viktor, alias="Guard")
    rooms.gm.do("token.move", token=rooms.viktor, to=[5, 1])
    rooms.gm.do("ruling.edit", edit="harm", tokens=[rooms.viktor], options={"damage": "4", "location": "chest"})
    copies = [rooms.gm.do("token.duplicate", tokens=[rooms.viktor]) for _ in range(7)]
    tokens = [rooms.gm.view["tokens"][copy] for copy in copies]
    assert [(token["name"], token["alias"]) for token in tokens[:2]] == [
        ("Viktor 2", "Guard 2"),
        ("Viktor 3", "Guard 3"),
    ]
    assert all(token["health"] == 1 and token["at"][0] >= 5 for token in tokens)
    assert len({tuple(token["at"]) for token in tokens}) == 7


def test_several_tokens_move_hide_and_go_in_one_undo():
    rooms = Rooms(sight="off")
    both = [rooms.anna, rooms.viktor]
    rooms.gm.do("combat.start")
    for command, fields in [
        ("tokens.move", {"to": {rooms.anna: [0, 0], rooms.viktor: [1, 0]}}),
        ("tokens.hide", {"tokens": both, "hidden": True}),
        ("tokens.delete", {"tokens": both}),
    ]:
        before, seen = rooms.played(), rooms.gm.view["tokens"]
        rooms.gm.do(command, **fields)
        assert all(rooms.gm.view["tokens"].get(token) != seen[token] for token in both)
        rooms.gm.do("ruling.undo")
        assert rooms.played() == before


def test_a_fighter_stays_in_the_roster_if_the_gm_keeps_them():
    rooms = Rooms()
    viktor = rooms.state.tokens[rooms.viktor].fighter
    assert rooms.gm.refused("fighter.delete", fighters=[viktor]).code == "illegal"
    assert rooms.gm.refused("fighter.place", fighters=[viktor]).code == "illegal"
    rooms.gm.do("token.delete", token=rooms.viktor, keep_fighter=True)
    placed = rooms.gm.do("fighter.place", fighters=[viktor], at=[2, 2])
    assert rooms.alice.view["tokens"][placed]["at"] == [2, 2]


def test_a_large_token_must_fit_on_the_board_and_is_seen_by_any_of_its_cells():
    rooms = Rooms(door="open")
    assert rooms.gm.refused("token.create", name="Bear", at=[19, 0], size=2).code == "illegal"
    rooms.gm.do("scene.edit", sight_range=2)
    rooms.token("Bear", (0, 4), size=3)
    assert "Bear" in names(rooms.alice)


def test_the_party_is_not_placed_round_a_hidden_foe():
    rooms = Rooms()
    cellar = rooms.gm.do("scene.create", name="Cellar", grid=rooms.gm.view["scene"]["grid"])
    rooms.token("Lurker", (10, 10), hidden=True)
    rooms.gm.do("scene.show", scene=cellar)
    assert [token["at"] for token in rooms.alice.view["tokens"].values()] == [[10, 10]]


def test_a_smaller_grid_keeps_all_of_a_large_token_on_the_board():
    rooms = Rooms()
    bear = rooms.token("Bear", (15, 8), size=3)
    rooms.gm.do("scene.edit", grid=rooms.gm.view["scene"]["grid"] | {"columns": 10, "rows": 10})
    assert rooms.gm.view["tokens"][bear]["at"] == [7, 7]


def test_the_partys_side_comes_along_with_or_without_a_player():
    rooms = Rooms(sight="off")
    rooms.token("Mule", (3, 5), side="Party")
    cellar = rooms.gm.do("scene.create", name="The cellar")
    travelling = sorted(each["name"] for each in rooms.gm.view["gm"]["roster"].values() if each["travels"])
    rooms.gm.do("scene.show", scene=cellar)
    assert names(rooms.alice) == travelling == ["Anna", "Mule"]


def test_the_party_leaves_no_tokens_behind():
    rooms = Rooms(sight="off")
    first = rooms.state.scene.id
    rooms.gm.do("scene.show", scene=rooms.gm.do("scene.create", name="Cellar"))
    rooms.gm.do("scene.show", scene=first, bring=False)
    assert names(rooms.gm) == ["Viktor"]


def test_the_party_comes_back_to_where_it_stood_and_as_it_is_now():
    rooms = Rooms(sight="off")
    first, mule = rooms.state.scene.id, rooms.token("Mule", (3, 5), side="Party")
    rooms.gm.do("scene.show", scene=rooms.gm.do("scene.create", name="Cellar"))
    assert mule not in rooms.state.tokens
    rooms.gm.do("token.delete", token=rooms.id_of("Mule"), keep_fighter=True)
    rooms.gm.do("token.edit", token=rooms.id_of("Anna"), hidden=True)
    rooms.restart()
    before = rooms.played()
    rooms.gm.do("scene.show", scene=first)
    anna = rooms.gm.view["tokens"][rooms.anna]
    assert (names(rooms.gm), anna["at"], anna["hidden"]) == (["Anna", "Viktor"], [4, 5], True)
    rooms.gm.do("ruling.undo")
    assert rooms.played() == before


def test_a_hidden_foe_makes_room_for_the_party_and_only_the_gm_hears_of_it():
    trodden_on, apart = Rooms(), Rooms()
    for rooms, at in ((trodden_on, (10, 10)), (apart, (1, 1))):
        cellar = rooms.gm.do("scene.create", name="Cellar", grid=rooms.gm.view["scene"]["grid"])
        lurker = rooms.token("Lurker", at, hidden=True)
        rooms.alice.connect()
        rooms.gm.do("scene.show", scene=cellar)
    x, y = trodden_on.state.tokens[lurker].at
    assert max(abs(x - 10), abs(y - 10)) == 1
    assert "Lurker" in trodden_on.gm.card["text"]
    assert trodden_on.alice.frames == apart.alice.frames


@pytest.mark.parametrize("rules", RULE_SETS)
def test_a_smaller_grid_keeps_dropped_weapons_on_the_board_and_cuts_smoke_at_its_edge(rules):
    table = Armed(rules)
    table.start()
    table.use("Smoke", to=AT_VIKTOR)
    table.edit("gear", table.guard, weapon=table.club["name"], becomes="dropped")
    table.gm.do("scene.edit", grid=table.gm.view["scene"]["grid"] | {"columns": 12})
    view = table.gm.view
    assert [item["at"] for item in view["items"]] == [[11, 10]]
    assert {column for ground in view["grounds"] for column, _ in ground["cells"]} == {11}
