"""Icons, the colours of sides, and floors."""

import pytest

from fracas_server.table.commands.board.looks import MOST_SIDE_COLOURS
from tests.server.table.rooms import from_runs
from tests.server.table.tabletop import Tabletop


def icon(viewer, token):
    return viewer.view["tokens"][token]["icon"]


def floors(viewer):
    view = viewer.view
    columns = view["scene"]["grid"]["columns"]
    laid = {floor: from_runs(runs) for floor, runs in view["floors"].items()}
    return {
        floor: {(bit % columns, bit // columns) for bit in range(mask.bit_length()) if mask >> bit & 1}
        for floor, mask in laid.items()
    }


def test_an_icon_follows_the_name_that_players_know_until_one_is_chosen():
    table = Tabletop("adnd")
    count = table.token("Vampire", (1, 1))
    assert icon(table.spectator, count) == "vampire-dracula"

    table.gm.do("token.edit", token=count, alias="The innkeeper")
    assert icon(table.spectator, count) == icon(table.gm, count) == "cook"

    for chosen, shown in (("top-hat", "top-hat"), ("initials", None), (None, "cook")):
        table.gm.do("token.edit", token=count, icon=chosen)
        assert icon(table.spectator, count) == shown


def test_a_chosen_icon_goes_to_copies_and_stays_in_the_roster():
    table = Tabletop("adnd")
    first = table.token("Snag", (1, 1), icon="goblin-head", count=2)
    table.gm.do("token.duplicate", tokens=[first])
    table.gm.do("token.delete", token=first, keep_fighter=True)
    assert [each["icon"] for each in table.gm.view["gm"]["roster"].values()] == ["goblin-head"] * 3


def test_a_player_may_change_their_icon_in_a_combat_and_nothing_else():
    table = Tabletop("t2k", demo=True)
    alice, bobbi = table.seat("Alice"), table.id_of("Bobbi")
    table.gm.do("token.edit", token=bobbi, owner=alice.seat)
    alice.do("token.edit", token=bobbi, icon="high-kick")
    assert icon(table.spectator, bobbi) == "high-kick"
    assert alice.refused("token.edit", token=bobbi, icon="troll", name="Bo").code == "forbidden"
    assert alice.refused("token.edit", token=table.id_of("Viktor"), icon="rat").code == "forbidden"


def test_a_new_icon_outlasts_the_veto_of_an_earlier_card():
    table = Tabletop("t2k", demo=True)
    table.gm.do("combat.act", action="pass")
    passed, viktor = table.gm.card["id"], table.id_of("Viktor")
    table.gm.do("token.edit", token=viktor, icon="bandana")
    table.gm.do("ruling.veto", card=passed)
    assert icon(table.spectator, viktor) == "bandana"


@pytest.mark.parametrize("name", ["", "Troll", "../app", "a b", "x" * 41])
def test_an_icon_that_cannot_be_one_is_refused(name):
    refusal = Tabletop().gm.refused("token.create", name="Olga", at=[1, 1], icon=name)
    assert (refusal.code, "icon" in refusal.message) == ("invalid", True)


def test_a_sides_colour_reaches_others_only_on_the_tokens_that_they_see():
    table = Tabletop()
    wolf = table.token("Wolf", (1, 1), side="The pack", hidden=True)
    table.spectator.connect().frames.clear()
    table.gm.do("side.paint", side=" The pack ", colour="gold")
    assert table.spectator.frames == []

    table.gm.do("token.edit", token=wolf, hidden=False)
    assert table.spectator.followed["tokens"][wolf]["colour"] == "gold"
    table.gm.do("side.paint", side="The pack", colour=None)
    assert table.spectator.followed["tokens"][wolf]["colour"] is None


def test_only_so_many_sides_keep_a_colour():
    gm = Tabletop().gm
    for number in range(MOST_SIDE_COLOURS):
        gm.do("side.paint", side=f"Side {number}", colour="red")
    assert gm.refused("side.paint", side="One more", colour="red").code == "limit"
    gm.do("side.paint", side="Side 0", colour="blue")


def test_a_floor_replaces_what_was_on_its_cells_and_can_be_taken_up_and_undone():
    gm = Tabletop().gm
    gm.do("floor.paint", floor="planks", cells=[[1, 1], [2, 1], [3, 1], [-1, 0], [99, 0]])
    gm.do("floor.paint", floor="carpet", cells=[[2, 1]])
    gm.do("floor.paint", floor=None, cells=[[3, 1]])
    gm.do("floor.paint", floor="grass", cells=None)
    assert (gm.view["scene"]["floor"], floors(gm)) == ("grass", {"planks": {(1, 1)}, "carpet": {(2, 1)}})

    for _ in range(3):
        gm.do("ruling.undo")
    assert (gm.view["scene"]["floor"], floors(gm)) == ("stone", {"planks": {(1, 1), (2, 1), (3, 1)}})


def test_floors_stay_on_their_cells_when_the_grid_shrinks():
    gm = Tabletop().gm
    gm.do("floor.paint", floor="planks", cells=[[1, 2], [9, 2]])
    gm.do("floor.paint", floor="water", cells=[[9, 9]])
    gm.do("scene.edit", grid=gm.view["scene"]["grid"] | {"columns": 5, "rows": 5})
    assert floors(gm) == {"planks": {(1, 2)}}


def test_players_are_sent_only_the_floors_that_they_have_explored():
    table = Tabletop()
    alice = table.seat("Alice").connect()
    table.gm.do("wall.create", segments=[{"a": [5, 0], "b": [5, 20]}])
    table.gm.do("scene.edit", sight="party")
    scout = table.token("Bobbi", (2, 2), owner=alice.seat)
    table.gm.do("floor.paint", floor="tiles", cells=[[4, 2], [5, 2]])
    table.gm.do("floor.paint", floor="water", cells=[[7, 2]])
    assert floors(alice) == floors(table.spectator) == {"tiles": {(4, 2)}}

    table.gm.do("token.move", token=scout, to=[6, 2])
    assert floors(alice) == floors(table.gm)
    assert alice.followed["floors"] == alice.view["floors"]
