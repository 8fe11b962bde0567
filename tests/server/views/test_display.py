"""The television at a real table sees what the party sees, and never more."""

import pytest

from fracas_server.queries.answers import links
from tests.server.table.rooms import names
from tests.server.table.tabletop import Tabletop


def known_links(viewer):
    return [link.link for link in links(viewer.table.state, viewer.audience, viewer.table.keys).links]


@pytest.mark.parametrize("sight", ["party", "own"])
def test_it_has_the_partys_eyes_even_when_spectators_see_the_whole_board(sight):
    table = Tabletop()
    alice, display = table.seat("Alice"), table.television().connect()
    table.gm.do("wall.create", segments=[{"a": [5, 0], "b": [5, 20]}])
    table.gm.do("scene.edit", sight=sight)
    table.gm.do("table.control", spectators_see="board")
    bobbi, viktor = table.token("Bobbi", (2, 2), owner=alice.seat), table.token("Viktor", (3, 2))
    sentry = table.token("Sentry", (8, 2))
    table.token("Spy", (7, 2), owner=alice.seat, hidden=True)
    assert (names(display), names(table.spectator)) == (["Bobbi", "Viktor"], ["Bobbi", "Sentry", "Viktor"])

    for token in (sentry, viktor):
        table.gm.do("ruling.edit", edit="harm", tokens=[token])
    assert [card["target"] for card in display.followed["log"]] == [viktor]
    assert display.followed["tokens"][viktor]["sheet"] is None
    assert display.refused("token.move", token=bobbi, to=[2, 3]).code == "forbidden"


def test_it_shows_the_shown_scene_through_the_holding_screen_and_has_no_chat():
    table = Tabletop(demo=True)
    display = table.television().connect()
    table.gm.do("table.control", holding=True, delay=60)
    table.gm.do("combat.act", action="pass")
    for text in ("Hello", "/me waves", "/r 1d6"):
        table.gm.do("chat.say", text=text)
    table.gm.do("scene.create", name="The lair")

    view = display.followed
    assert (view["table"]["holding"], view["table"]["delay"], view["scene"]["name"]) == (False, 0, "The board")
    assert view["log"][-1]["text"].endswith("passes")
    assert [display.denied(ask).code for ask in ("log", "fights", "rules")] == ["forbidden"] * 3


def test_a_held_camera_belongs_to_the_scene_that_it_was_held_on():
    table = Tabletop()
    assert "Make its link first" in table.gm.refused("display.set", camera="board").message
    display, corners = table.television(), [[1, 2], [9, 7.5]]
    table.gm.do("display.set", camera=corners)
    assert display.view["display"] == table.gm.view["display"] == {"camera": corners, "invite": False}
    assert table.spectator.view["display"] is None
    assert table.gm.refused("display.set", camera=corners[::-1]).code == "invalid"

    lair = table.gm.do("scene.create", name="The lair")
    assert table.gm.refused("display.set", camera=corners).code == "illegal"
    table.gm.do("scene.show", scene=lair)
    assert display.view["display"]["camera"] == "action"


def test_it_knows_the_player_link_only_while_it_is_told_to_invite():
    table = Tabletop()
    alice, display = table.seat("Alice"), table.television()
    assert (known_links(display), known_links(alice)) == ([], [alice.seat])
    table.gm.do("display.set", invite=True)
    assert known_links(display) == ["player"]
    table.gm.do("link.replace", link="player")
    assert known_links(display) == []


def test_its_link_is_replaced_with_the_others_when_a_co_gm_is_removed():
    table = Tabletop()
    dana = table.seat("Dana", "gm")
    table.television()
    copied = table.keys["display"]
    table.gm.do("seat.remove", seat=dana.seat, replace_links=True)
    assert table.keys["display"] != copied


def test_its_recap_has_what_the_party_saw_even_of_a_fight_behind_the_holding_screen():
    table = Tabletop()
    alice, display = table.seat("Alice"), table.television()
    table.gm.do("wall.create", segments=[{"a": [5, 0], "b": [5, 20]}])
    table.gm.do("scene.edit", sight="party")
    table.gm.do("table.control", spectators_see="board", npc_defence="never", holding=True)
    bobbi, viktor = table.token("Bobbi", (2, 2), owner=alice.seat), table.token("Viktor", (3, 2))
    table.token("Sentry", (8, 2))
    table.token("Lurker", (2, 3), hidden=True)
    table.gm.do("combat.start")
    table.gm.do("combat.act", action="punch", token=bobbi, target=viktor, ruling=True)
    table.gm.do("combat.end")

    recap = display.ask("recap")
    attacks = {each["last_seen"]["name"]: each["attacks"] for each in recap["fighters"]}
    assert attacks == {"Bobbi": 1, "Viktor": 0}
    assert recap == alice.ask("recap") | {"fighters": recap["fighters"]}
    assert display.denied("replay", fight=recap["fight"]).code == "forbidden"


def test_a_gms_replay_does_not_take_the_displays_camera():
    table = Tabletop(demo=True)
    table.television()
    table.gm.do("display.set", camera="board")
    table.gm.do("combat.end")
    table.gm.do("combat.start")
    latest = table.gm.ask("fights")["fights"][0]["fight"]
    assert table.gm.ask("replay", fight=latest)["start"]["display"] is None
