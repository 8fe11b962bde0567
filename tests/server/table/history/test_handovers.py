"""Who plays a fighter, when the GM goes back in time."""

import pytest

from fracas_server.table import masks
from tests.server.sockets import apply_update
from tests.server.table.duel import MISS, Duel, actions, step
from tests.server.table.history.brawl import Brawl
from tests.server.table.rooms import Rooms, from_runs


def bob_comes_late():
    """Bobbi misses, and only then is Bob given Viktor. Returns the table and the card of the miss."""
    table = Duel()
    table.punch(MISS)
    table.gm.do("token.edit", token=table.viktor, owner=table.bob.seat)
    return table, actions(table.gm)[0]


def plays(viewer, token):
    return viewer.view["tokens"][token]["yours"]


@pytest.mark.parametrize("command", ["ruling.rewind", "ruling.veto"])
def test_going_back_to_a_card_leaves_a_latecomer_their_fighter(command):
    table, card = bob_comes_late()
    assert [moment["label"] for moment in table.gm.ask("rewind", card=card["id"])["moments"]] == [card["text"]]
    table.gm.do(command, card=card["id"])
    assert (actions(table.bob), plays(table.bob, table.viktor)) == ([], True)


def test_a_changed_die_has_the_latecomer_defend():
    table, card = bob_comes_late()
    table.gm.do("ruling.change", card=card["id"], question=step(card, "Attack")["question"], faces=[1])
    assert table.draft["undoes"] == []
    table.accept()
    assert table.bob.view["prompt"]["token"] == table.viktor


def test_undoing_older_play_does_not_bring_back_the_owner_of_that_time():
    table = Duel()
    table.gm.do("token.edit", token=table.viktor, notes="Left-handed")
    table.punch(MISS)
    table.gm.do("token.edit", token=table.viktor, owner=table.bob.seat)
    table.gm.do("ruling.rewind", card=actions(table.gm)[0]["id"])
    table.gm.do("ruling.undo")
    assert (table.gm.view["tokens"][table.viktor]["notes"], plays(table.bob, table.viktor)) == ("", True)


def test_undo_and_the_history_take_back_the_handover_itself():
    table, _ = bob_comes_late()
    table.gm.do("ruling.undo")
    assert not plays(table.bob, table.viktor)
    table.gm.do("ruling.redo")
    assert plays(table.bob, table.viktor)
    table.gm.do("ruling.rewind", entry=table.gm.ask("history")["moments"][0]["entry"])
    assert not plays(table.bob, table.viktor)


def test_a_rewind_to_older_play_or_a_bookmark_leaves_a_latecomer_their_fighter():
    table = Duel()
    bookmark = table.gm.do("bookmark.create", name="The start")
    table.punch(MISS)
    table.gm.do("token.edit", token=table.viktor, owner=table.bob.seat)
    for point in ({"entry": table.gm.ask("history")["moments"][1]["entry"]}, {"bookmark": bookmark}):
        table.gm.do("ruling.rewind", **point)
        assert (actions(table.bob), plays(table.bob, table.viktor)) == ([], True)
        table.gm.do("ruling.redo")


def test_the_latecomer_still_sees_the_walls_around_them():
    rooms = Rooms(sight="own")
    bob = rooms.seat("Bob")
    rooms.gm.do("combat.start")
    rooms.gm.do("combat.act", action="pass")
    rooms.gm.do("token.edit", token=rooms.viktor, owner=bob.seat)
    rooms.gm.do("ruling.rewind", card=actions(rooms.gm)[0]["id"])
    assert rooms.door in bob.view["walls"]


def test_a_replay_does_not_look_through_a_fighter_who_had_been_taken_away():
    rooms = Rooms(sight="own")
    rooms.gm.do("combat.start")
    rooms.gm.do("combat.act", action="pass")
    rooms.gm.do("token.edit", token=rooms.anna, owner=None)
    rooms.gm.do("ruling.rewind", card=actions(rooms.gm)[0]["id"])
    rooms.token("Lookout", (3, 5))
    replay = rooms.alice.ask("replay", fight=rooms.state.combat.record)
    for frame in replay["frames"]:
        apply_update(replay["start"], frame)
    assert replay["start"]["tokens"] == rooms.alice.view["tokens"] == {}


@pytest.mark.parametrize("heir", ["was there", "came later"])
def test_play_on_both_sides_of_a_merge_is_run_again_for_the_seat_that_played_it(heir):
    table = Brawl()
    first = table.hit(table.bobbi, table.yuri, 1)
    table.gm.do("combat.end")
    table.alice.do("token.move", token=table.bobbi, to=(4, 4))
    player = table.bob if heir == "was there" else table.seat("Phone")
    table.viewers.remove(table.alice)
    table.gm.do("seat.merge", seat=table.alice.seat, into=player.seat)
    player.do("token.move", token=table.bobbi, to=(5, 4))
    table.gm.do("combat.start")
    second = table.hit(table.bobbi, table.viktor, 1)
    had = {card["id"]: card["steps"] for card in player.log}

    table.reopen(first, "Damage", 2)
    assert table.draft["undoes"] == []
    table.accept()
    has = {card["id"]: card["steps"] for card in player.log}
    assert has[second["id"]] == had[second["id"]] != []
    assert len(has[first["id"]]) == len(had[first["id"]]) > 0
    assert (plays(player, table.bobbi), player.view["tokens"][table.bobbi]["at"]) == (True, [5, 4])


def test_a_fighter_who_was_handed_over_before_a_merge_is_played_by_the_heir_after_it():
    table = Brawl()
    first = table.hit(table.bobbi, table.yuri, 1)
    table.gm.do("token.edit", token=table.viktor, owner=table.alice.seat, side="Foes")
    table.viewers.remove(table.alice)
    table.gm.do("seat.merge", seat=table.alice.seat, into=table.bob.seat)
    table.hit(table.viktor, table.carl, 1)
    second = actions(table.bob)[-1]
    table.correct(first, "Damage", 2)
    assert (actions(table.bob)[-1], plays(table.bob, table.viktor)) == (second, True)


def test_a_correction_leaves_in_the_party_a_fighter_whose_handover_outlasted_a_rewind():
    table = Brawl()
    first = table.hit(table.bobbi, table.yuri, 1)
    table.gm.do("combat.end")
    hireling = table.token("Hireling", (1, 1))
    mark = table.gm.do("bookmark.create", name="At the inn")
    table.gm.do("token.move", token=hireling, to=(1, 2))
    table.gm.do("token.edit", token=hireling, owner=table.bob.seat)
    table.gm.do("ruling.rewind", bookmark=mark)
    table.bob.do("token.move", token=hireling, to=(2, 1))
    table.correct(first, "Damage", 2)
    seen = table.bob.view["tokens"][hireling]
    assert (seen["yours"], seen["side"], seen["at"]) == (True, "Party", [2, 1])


def test_play_from_before_a_handover_that_outlasted_a_rewind_is_run_again_for_the_seat_of_that_time():
    table = Brawl()
    first = table.hit(table.bobbi, table.yuri, 1)
    table.hit(table.viktor, table.carl, 1)
    mark = table.gm.do("bookmark.create", name="Before Bob took Viktor")
    table.gm.do("token.move", token=table.yuri, to=(9, 9))
    table.gm.do("token.edit", token=table.viktor, owner=table.bob.seat, side="Foes")
    table.gm.do("ruling.rewind", bookmark=mark)
    as_an_npcs = actions(table.alice)[-1]
    table.correct(first, "Damage", 2)
    assert (actions(table.alice)[-1], plays(table.bob, table.viktor)) == (as_an_npcs, True)


def test_a_fight_is_run_again_against_a_foe_who_has_joined_the_party_since():
    table = Brawl()
    first = table.hit(table.bobbi, table.yuri, 1)
    table.swing(table.viktor, table.carl)
    table.gm.do("combat.leave", token=table.yuri)
    table.gm.do("combat.end")
    mark = table.gm.do("bookmark.create", name="After the fight")
    table.gm.do("token.move", token=table.yuri, to=(9, 9))
    table.gm.do("token.edit", token=table.viktor, owner=table.bob.seat)
    table.gm.do("ruling.rewind", bookmark=mark)
    table.reopen(first, "Damage", 2)
    assert set(table.fates) == {"same"}
    table.accept()
    assert (plays(table.bob, table.viktor), table.bob.view["tokens"][table.viktor]["side"]) == (True, "Party")


def a_scout_is_handed_to_bob(how):
    """After a punch, and by no act that stands. Bob can see two cells round the scout. Gives the punch's card too."""
    table = Brawl()
    table.gm.do("scene.edit", sight="own", sight_range=2)
    table.scout = table.token("Scout", (15, 15), owner=table.alice.seat)
    first = table.hit(table.bobbi, table.yuri, 1)
    table.gm.do("combat.act", action="move", token=table.viktor, to=(8, 5))
    table.gm.do("combat.end")
    if how == "a merge":
        table.viewers.remove(table.alice)
        table.gm.do("seat.merge", seat=table.alice.seat, into=table.bob.seat)
    else:
        table.gm.do("token.move", token=table.carl, to=(4, 7))
        mark = table.gm.do("bookmark.create", name="At the inn")
        table.gm.do("token.move", token=table.scout, to=(15, 10))
        table.gm.do("token.edit", token=table.scout, owner=table.bob.seat)
        table.gm.do("ruling.rewind", bookmark=mark)
    return table, first


@pytest.mark.parametrize("moves_on", [False, True])
@pytest.mark.parametrize("how", ["a merge", "a rewind"])
def test_a_correction_that_changes_no_die_leaves_the_memory_of_a_seat_that_was_handed_a_fighter(how, moves_on):
    table, first = a_scout_is_handed_to_bob(how)
    if moves_on:
        table.gm.do("token.move", token=table.scout, to=(15, 2))
    before = table.played()
    table.correct(first, "Damage", 1)
    assert table.played() == before


def test_a_correction_that_moves_someone_leaves_the_ground_that_was_seen_on_a_handover():
    table, _ = a_scout_is_handed_to_bob("a rewind")
    table.gm.do("token.move", token=table.scout, to=(15, 2))
    table.gm.do("ruling.veto", card=actions(table.gm)[-1]["id"], keep=True)
    assert table.state.tokens[table.viktor].at != (8, 5)
    assert masks.holds(table.state.grid, from_runs(table.bob.view["fog"]["explored"]), (15, 15))
