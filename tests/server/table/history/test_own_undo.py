"""`seat.undo`, rewinds that spare preparation, and the log's order after going back."""

import msgpack

from tests.server.table.duel import CHEST, HIT, MISS, Duel, actions
from tests.server.table.history.brawl import Brawl
from tests.server.table.rooms import Rooms


def undo(viewer):
    """What the viewer is told that it was."""
    viewer.do("seat.undo")
    return msgpack.unpackb(viewer.frames[-1])["undone"]


def draw(viewer):
    return viewer.do("drawing.create", shape="line", points=[[0, 0], [2, 2]])


def test_in_a_private_scene_it_takes_back_the_preparation_and_not_the_play():
    table = Duel()
    table.gm.do("scene.create", name="The cellar")
    drawing = draw(table.gm)
    table.gm.do("drawing.delete", drawings=[drawing])
    table.punch(MISS)
    assert table.gm.ask("undo")["label"] == undo(table.gm) == "GM erases a drawing"
    assert (list(table.gm.view["drawings"]), len(actions(table.bob))) == ([drawing], 1)
    assert table.gm.view["gm"]["redo"] == "GM erases a drawing"
    table.gm.do("ruling.redo")
    assert table.gm.view["drawings"] == {}


def test_on_the_shown_scene_a_gm_takes_back_the_last_play_and_nobodys_preparation():
    table = Brawl()
    dana = table.seat("Dana", "gm").connect()
    card = table.hit(table.bobbi, table.viktor, 2)
    dana.do("scene.create", name="The cellar")
    drawing = draw(table.alice)
    assert undo(table.gm) == card["text"]
    assert (actions(table.bob), table.wounds(table.viktor), list(table.bob.view["drawings"])) == ([], [], [drawing])
    assert dana.view["scene"]["name"] == "The cellar"
    table.require_agreement()


def test_undoing_preparation_disturbs_neither_a_draft_nor_a_timer_nor_autoplay():
    table = Duel(prompt_seconds=30)
    dana = table.seat("Dana", "gm")
    dana.do("scene.create", name="The cellar")
    for _ in range(3):
        draw(dana)
    table.punch(HIT)
    deadline = table.gm.view["waiting"]["deadline"]
    table.tick(10)
    undo(dana)
    assert table.gm.view["waiting"]["deadline"] == deadline
    table.gm.do("table.control", review=True)
    table.answer("none", CHEST, 1)
    undo(dana)
    table.accept()
    table.gm.do("combat.autoplay", tokens=[table.bobbi, table.viktor], span="fight")
    undo(dana)
    assert table.tick()


def test_the_refusal_names_what_depends_on_the_act():
    table = Duel()
    dana = table.seat("Dana", "gm")
    scene = dana.do("scene.create", name="The cellar")
    table.gm.do("scene.prepare", scene=scene)
    table.token("Rat", (1, 1))
    assert dana.refused("seat.undo").message.startswith("“Create Rat” depends on that")


def test_a_correction_is_taken_back_from_under_a_later_drawing():
    table = Brawl()
    early = draw(table.bob)
    first = table.hit(table.bobbi, table.yuri, 1)
    table.swing(table.viktor, table.carl)
    log = table.bob.log
    table.correct(first, "Damage", 3)
    undo(table.bob)
    late = draw(table.alice)
    assert undo(table.gm).startswith("Ruling: ")
    assert (table.bob.log, list(table.bob.view["drawings"])) == (log, [late]), f"{early} must not come back"


def test_a_player_takes_back_their_own_drawings_whatever_has_followed():
    table = Duel()
    first, second, bobs = draw(table.alice), draw(table.alice), draw(table.bob)
    table.gm.do("combat.act", action="pass")
    assert undo(table.alice) == "Your drawing"
    assert set(table.gm.view["drawings"]) == {first, bobs} != {second}
    undo(table.alice)
    assert "nothing to undo" in table.alice.refused("seat.undo").message
    assert table.current == table.viktor


def test_a_player_takes_back_a_move_until_something_follows_it():
    table = Duel()
    table.alice.do("token.move", token=table.bobbi, to=[5, 4])
    assert undo(table.alice) == "Bobbi’s move"
    assert (table.bob.view["tokens"][table.bobbi]["at"], table.current) == ([5, 5], table.bobbi)
    table.alice.do("token.move", token=table.bobbi, to=[5, 4])
    table.gm.do("combat.act", action="pass")
    assert f"“{actions(table.alice)[-1]['text']}”" in table.alice.refused("seat.undo").message


def test_a_player_cannot_take_back_a_blow():
    table = Duel()
    table.punch(MISS)
    assert table.alice.refused("seat.undo").code == "forbidden"


def test_what_a_player_cannot_see_does_not_follow_their_move():
    table = Duel(start=False)
    spy = table.token("Spy", (9, 9), hidden=True)
    table.alice.do("token.move", token=table.bobbi, to=[2, 2])
    table.gm.do("token.move", token=spy, to=[8, 8])
    undo(table.alice)
    assert [table.gm.view["tokens"][token]["at"] for token in (table.bobbi, spy)] == [[5, 5], [8, 8]]


def test_a_move_that_revealed_something_stands():
    rooms = Rooms(sight="own")
    rooms.gm.do("door.set", wall=rooms.door, door="open")
    door = rooms.state.walls[rooms.door]
    rooms.alice.do("token.move", token=rooms.anna, to=[int(door.a[0]), int(min(door.a[1], door.b[1]))])
    assert "showed you something new" in rooms.alice.refused("seat.undo").message


def test_a_rewind_to_a_moment_or_a_bookmark_can_spare_preparation():
    table = Brawl()
    bookmark = table.gm.do("bookmark.create", name="The start")
    card = table.hit(table.bobbi, table.viktor, 2)
    entry = table.gm.ask("history")["moments"][0]["entry"]
    table.prepare()
    prepared = table.prepared()
    for point in ({"entry": entry}, {"bookmark": bookmark}):
        preview = table.gm.ask("rewind", spare=True, **point)
        assert ([each["label"] for each in preview["moments"]], len(preview["stays"])) == ([card["text"]], 7)
        table.gm.do("ruling.rewind", spare=True, **point)
        assert (table.prepared(), actions(table.bob)) == (prepared, [])
        table.gm.do("ruling.redo")
    table.gm.do("ruling.rewind", bookmark=bookmark)
    assert len(table.gm.view["gm"]["scenes"]) == 1


def test_the_preview_of_a_bookmark_ahead_lists_what_returns():
    table = Brawl()
    card = table.swing(table.bobbi, table.viktor)
    bookmark = table.gm.do("bookmark.create", name="Later")
    table.gm.do("ruling.undo")
    preview = table.gm.ask("rewind", bookmark=bookmark, spare=True)
    assert (preview["moments"], [each["label"] for each in preview["returns"]]) == ([], [card["text"]])


def test_cards_that_come_back_take_their_old_places_among_the_chat():
    table = Brawl()
    first = table.swing(table.bobbi, table.viktor)
    table.alice.do("chat.say", text="Missed")
    table.swing(table.viktor, table.carl)
    table.bob.do("chat.say", text="So did he")
    log = table.bob.log
    table.gm.do("ruling.rewind", card=first["id"])
    table.gm.do("ruling.redo")
    assert table.bob.log == table.bob.followed["log"] == log


def test_a_newcomers_log_follows_a_change_to_a_card_that_is_older_than_their_page():
    table = Brawl(npc_defence="ask")
    table.punch(HIT)
    bookmark = table.gm.do("bookmark.create", name="In the air")
    table.answer("none", CHEST, 1)
    for number in range(50):
        table.alice.do("chat.say", text=str(number))
    table.bob.connect()
    table.gm.do("ruling.rewind", bookmark=bookmark)
    table.require_agreement()
    table.bob.connect()
    table.answer("none", CHEST, 1)
    table.require_agreement()


def test_a_long_rewind_fills_the_log_with_older_cards():
    table = Brawl()
    table.alice.do("chat.say", text="Here we go")
    first = table.swing(table.bobbi, table.viktor)
    for _ in range(55):
        table.gm.do("combat.act", action="pass")
    table.bob.connect()
    table.gm.do("ruling.rewind", card=first["id"])
    assert table.bob.followed["log"][-1]["text"] == "Here we go"
