"""Correcting a published card, and keeping the play that came after it."""

import msgpack
import pytest
from msgspec.structs import replace

from fracas_server.live.net.frames import encode
from fracas_server.table.history import correction
from fracas_server.views.updates import update
from fracas_server.views.view import view
from tests.server.sockets import apply_update
from tests.server.table.duel import ABDOMEN, CHEST, HIT, MISS, actions, blows, sent, step
from tests.server.table.history.brawl import FRAIL, Brawl
from tests.server.table.rooms import Rooms


def texts(viewer):
    return [card["text"] for card in actions(viewer)]


def test_later_cards_keep_their_ids_and_places_and_are_not_sent_again():
    table = Brawl()
    first = table.hit(table.bobbi, table.yuri, 2)
    table.alice.do("chat.say", text="Ha!")
    table.swing(table.viktor, table.carl)
    table.swing(table.carl, table.viktor)
    log = table.bob.log
    table.reopen(first, "Location", ABDOMEN)
    assert (table.fates, table.bob.log) == (["same", "same"], log)
    table.accept()
    *kept, note = table.bob.log
    assert [card["id"] for card in kept] == [card["id"] for card in log]
    assert blows(actions(table.bob)[0]) == [("abdomen", 2)]
    assert note["lines"] == [f"Now: {actions(table.bob)[0]['text']}"]
    update = msgpack.unpackb(table.bob.frames[-1])
    assert [card["id"] for card in update["cards"]] == [first["id"], note["id"]]
    assert ["log"] not in [path for path, _ in update.get("set", ())]
    table.require_agreement()


def test_a_blow_by_someone_who_is_now_out_is_dropped_and_the_rest_is_kept():
    table = Brawl(viktor=FRAIL)
    first, second, *_ = table.a_round_of_misses()
    table.reopen(first, "Attack", HIT, then=(CHEST, 4))
    own, dropped, *rest = table.draft["outcomes"]
    assert own["why"][0].endswith("(by standing order).")
    assert (dropped["fate"], dropped["before"][0].startswith(second["text"])) == ("dropped", True)
    assert dropped["why"][0].startswith("Viktor is out by then")
    assert [each["fate"] for each in rest] == ["same", "same"]
    table.accept()
    assert [card["actor"] for card in actions(table.bob)] == [table.bobbi, table.carl, table.yuri]
    assert "Taken back: Viktor’s action (punch)" in table.spectator.card["lines"]
    table.require_agreement()


def test_like_blows_that_are_taken_back_share_a_line():
    table = Brawl(viktor=FRAIL)
    first, *_ = table.a_round_of_misses()
    table.a_round_of_misses()
    table.correct(first, "Attack", HIT, then=(CHEST, 4), keep=True)
    lines = table.spectator.card["lines"]
    assert [line for line in lines if "Viktor’s action" in line] == ["Taken back: Viktor’s action (punch), 2 times"]


def test_new_dice_are_fixed_once_the_gm_has_seen_them():
    table = Brawl()
    first, *_ = table.a_round_of_misses()
    table.reopen(first, "Attack", HIT, then=(ABDOMEN, 3))
    table.script(CHEST, 6)
    for keep in (False, True):
        table.gm.do("ruling.keep", draft=table.draft["id"], keep=keep)
    table.accept()
    assert blows(actions(table.bob)[0]) == [("abdomen", 3)]


def test_a_new_choice_is_made_by_default_if_play_follows_and_asked_if_none_does():
    table = Brawl()
    _, second, *_ = table.a_round_of_misses()
    table.reopen(second, "Attack", HIT)
    assert table.draft["outcomes"][0]["why"][0].startswith("A new choice. Carl: ")
    assert (table.draft["next"], "(by default)" in str(table.draft["cards"])) == (None, True)
    table.gm.do("ruling.keep", draft=table.draft["id"], keep=False)
    assert table.fates == ["dropped", "dropped"]
    table.accept()
    assert table.bob.view["prompt"]["token"] == table.carl


def test_a_vetoed_action_becomes_a_pass_so_that_the_others_keep_their_turns():
    table = Brawl()
    first, *later = table.a_round_of_misses()
    table.gm.do("ruling.veto", card=first["id"], keep=True, preview=True, reason="She had left")
    assert (table.draft["vetoes"], table.fates) == (True, ["changed", "same", "same"])
    assert table.draft["outcomes"][0]["why"] == ["Bobbi has a turn before this with nothing played in it, and passes."]
    assert first["text"] in texts(table.bob)
    table.accept()
    assert texts(table.bob)[-3:] == [card["text"] for card in later]
    assert (first["text"] in texts(table.bob), table.current) == (False, table.bobbi)
    assert table.bob.card["rulings"][0]["reason"] == "She had left"
    table.require_agreement()


def test_the_order_stays_as_it_was_played_when_initiative_changes():
    table = Brawl()
    table.gm.do("ruling.initiative", token=table.carl, value=5)
    table.gm.do("ruling.initiative", token=table.yuri, value=7)
    faster = table.gm.card
    table.gm.do("ruling.initiative", token=table.carl, value=None)
    for actor, target in [(table.bobbi, table.viktor), (table.yuri, table.carl), (table.viktor, table.carl)]:
        table.swing(actor, target)
    played = texts(table.bob)
    table.gm.do("ruling.veto", card=faster["id"], keep=True, preview=True)
    assert table.draft["outcomes"][2]["why"] == ["Viktor would now go first, but the order stays as it was played."]
    table.accept()
    assert (texts(table.bob), table.current) == (played, table.carl)


def test_one_undo_takes_a_correction_back_and_redo_returns_it():
    table = Brawl(viktor=FRAIL)
    first, *_ = table.a_round_of_misses()
    before = table.played()
    table.correct(first, "Attack", HIT, then=(CHEST, 4))
    after = table.played()
    table.gm.do("ruling.undo")
    assert table.played() == before != after
    table.require_agreement()
    assert table.gm.ask("rulings")["undone"] == [card["id"] for card in table.gm.ask("rulings")["cards"]] != []
    table.gm.do("ruling.redo")
    assert (table.played(), table.gm.ask("rulings")["undone"]) == (after, [])
    table.require_agreement()


def test_play_that_was_run_again_can_be_corrected_and_rewound_to():
    table, straight = Brawl(), Brawl()
    first, second = table.hit(table.bobbi, table.yuri, 1), table.hit(table.viktor, table.bobbi, 1)
    table.hit(table.carl, table.yuri, 1)
    bookmark, marked = table.gm.do("bookmark.create", name="Before"), table.played()
    for card, damage in [(first, 2), (second, 3), (first, 3), (second, 2)]:
        table.correct(card, "Damage", damage)
    straight.hit(straight.bobbi, straight.yuri, 3)
    halfway = straight.gm.view["tokens"]
    straight.hit(straight.viktor, straight.bobbi, 2)
    straight.hit(straight.carl, straight.yuri, 1)
    assert table.gm.view["tokens"] == straight.gm.view["tokens"]
    notes = [line for card in table.bob.log if "corrects" in card["text"] for line in card["lines"]]
    assert notes == [f"Now: {text}" for text in texts(straight.bob)[:2]], "No note quotes what was overruled again"
    labels = [moment["label"].removeprefix("Ruling: ") for moment in table.gm.ask("history")["moments"]]
    assert labels == [moment["label"] for moment in straight.gm.ask("history")["moments"]]
    table.gm.do("ruling.rewind", card=second["id"])
    assert table.gm.view["tokens"] == halfway
    table.gm.do("ruling.rewind", bookmark=bookmark)
    assert table.played() == marked
    table.require_agreement()


def test_a_replay_shows_the_corrected_fight():
    table = Brawl(viktor=FRAIL)
    first, second, *_ = table.a_round_of_misses()
    table.correct(first, "Attack", HIT, then=(CHEST, 4))
    replay = table.spectator.ask("replay", fight=table.state.combat.record)
    assert second["text"] not in str(replay)
    for frame in replay["frames"]:
        apply_update(replay["start"], frame)
    view = table.spectator.view
    assert (replay["start"]["tokens"], replay["start"]["log"]) == (view["tokens"], view["log"])


@pytest.mark.parametrize("ruling", ["change", "change and keep", "veto", "veto and keep", "rewind"])
def test_preparation_is_left_alone(ruling):
    table = Brawl()
    first = table.hit(table.bobbi, table.viktor, 2)
    table.prepare()
    table.swing(table.carl, table.yuri)
    prepared, keep = table.prepared(), ruling.endswith("keep")
    if ruling.startswith("change"):
        table.correct(first, "Damage", 3, keep=keep)
    else:
        table.gm.do(f"ruling.{ruling.split()[0]}", card=first["id"], **{"keep": True} if keep else {})
    assert table.prepared() == prepared
    assert len(table.wounds(table.viktor)) == ruling.startswith("change")
    assert any(card["actor"] == table.carl for card in actions(table.gm)) == keep
    table.require_agreement()


def test_an_exchange_runs_again_under_the_rules_that_it_was_played_by():
    table = Brawl()
    first = table.hit(table.bobbi, table.yuri, 1)
    table.gm.do("rules.set", settings={"edition": "2.2"})
    table.swing(table.viktor, table.carl, 20)
    table.correct(first, "Damage", 2)
    assert [step(card, "Attack")["dice"] for card in actions(table.gm)] == ["1D10", "1D20"]
    assert table.gm.ask("rules")["values"]["edition"] == "2.2"


def test_an_open_prompt_stays_open_through_a_correction():
    table = Brawl()
    first = table.hit(table.bobbi, table.yuri, 1)
    table.script(HIT)
    table.gm.do("combat.act", action="punch", target=table.carl)
    prompt = table.bob.view["prompt"]
    table.correct(first, "Damage", 2)
    assert table.bob.view["prompt"] == prompt
    table.answer("none", CHEST, 3, by=table.bob)
    table.gm.do("ruling.undo")
    assert [blows(card) for card in actions(table.bob)] == [[("chest", 2)]]


def test_players_are_told_nothing_of_what_they_could_not_see():
    table = Brawl()
    spy = table.token("Spy", (9, 9), hidden=True)
    table.gm.do("ruling.edit", edit="harm", tokens=[spy], options={"damage": "1D6"}, reason="A trap")
    harm = table.gm.card
    table.a_round_of_misses()
    table.gm.do("ruling.change", card=harm["id"], question=harm["steps"][0]["question"], faces=[6], keep=True)
    table.gm.do("ruling.change", draft=table.draft["id"], question=harm["steps"][1]["question"], faces=[1])
    log = table.bob.log
    table.accept()
    assert (table.bob.log, table.gm.card["text"]) == (log, "The GM corrects earlier play")
    assert b"Spy" not in sent(*table.others)


@pytest.mark.parametrize("keep", [False, True])
def test_a_card_from_behind_the_holding_screen_stays_off_the_air(keep):
    table = Brawl(holding=True)
    first = table.hit(table.bobbi, table.yuri, 1)
    table.swing(table.viktor, table.carl)
    table.gm.do("table.control", holding=False)
    table.correct(first, "Damage", 2, keep=keep)
    table.gm.do("ruling.veto", card=actions(table.gm)[0]["id"], keep=keep)
    assert "Bobbi" not in str(table.spectator.log)


def test_a_player_forgets_the_ground_that_a_vetoed_move_showed():
    rooms = Rooms(sight="own")
    rooms.gm.do("door.set", wall=rooms.door, door="open")
    rooms.gm.do("combat.start")
    rooms.gm.do("ruling.turn", token=rooms.anna)
    explored = rooms.alice.view["fog"]["explored"]
    door = rooms.state.walls[rooms.door]
    rooms.alice.do("token.move", token=rooms.anna, to=[int(door.a[0]), int(min(door.a[1], door.b[1]))])
    move = actions(rooms.gm)[-1]
    rooms.gm.do("token.edit", token=rooms.anna, notes="Bold")
    rooms.gm.do("combat.act", action="pass")
    assert rooms.alice.view["fog"]["explored"] != explored
    rooms.gm.do("ruling.veto", card=move["id"], keep=True)
    assert rooms.alice.view["fog"]["explored"] == explored


def test_play_that_an_older_release_stored_can_only_be_undone():
    table = Brawl()
    first, *_ = table.a_round_of_misses()
    table.archive.entries[:] = [replace(entry, sent=None) for entry in table.archive.entries]
    assert "older release" in table.gm.refused("ruling.veto", card=first["id"], keep=True).message
    table.reopen(first, "Attack", MISS - 1, keep=False)
    assert "older release" in table.draft["cannot_keep"]
    table.accept()
    assert len(actions(table.bob)) == 1


def test_keeping_goes_back_only_so_far(monkeypatch):
    monkeypatch.setattr(correction, "MOST_KEPT", 2)
    table = Brawl()
    first, second, *_ = table.a_round_of_misses()
    refusal = table.gm.refused("ruling.veto", card=first["id"], keep=True)
    assert (refusal.code, "At most 2 later commands" in refusal.message) == ("limit", True)
    table.gm.do("ruling.veto", card=second["id"], keep=True)


def test_play_that_was_rewound_out_of_a_correction_stays_undone():
    table = Brawl()
    first, second, *_ = table.a_round_of_misses()
    table.correct(first, "Attack", MISS - 1)
    table.gm.do("ruling.rewind", card=second["id"])
    history = table.gm.ask("history")
    table.swing(table.viktor, table.carl)
    table.gm.do("ruling.undo")
    assert table.gm.ask("history") == history


def test_a_card_moves_up_the_log_if_its_exchange_ends_sooner():
    table = Brawl(physical_dice=True)
    table.gm.do("token.orders", token=table.yuri, physical=True)
    for _ in range(23):
        table.gm.do("combat.act", action="pass")
    table.gm.do("combat.act", action="punch", target=table.carl)
    table.answer("roll", HIT)
    table.bob.do("chat.say", text="Let me think")
    table.answer("roll", CHEST)
    table.answer("roll", 1)
    table.correct(actions(table.gm)[-1], "Attack", MISS)
    assert [card["text"] for card in table.bob.log[-3:-1]] == ["Turn 2 begins", "Let me think"]
    table.require_agreement()


def test_what_was_decided_about_the_order_stands_in_the_next_correction():
    table = Brawl()
    earlier = table.hit(table.bobbi, table.yuri, 1)
    table.gm.do("ruling.turn", token=table.carl)
    given = table.gm.card
    table.swing(table.carl, table.yuri)
    last = table.swing(table.viktor, table.carl)
    table.gm.do("ruling.veto", card=given["id"], keep=True)
    table.gm.do("ruling.rewind", card=last["id"])
    table.reopen(earlier, "Damage", 2)
    assert [(each["fate"], each["why"]) for each in table.draft["outcomes"]] == [("same", [])]
    table.accept()
    assert table.current == table.viktor


@pytest.mark.parametrize("keep", [False, True])
def test_a_co_gm_prepares_in_private_while_a_correction_is_a_draft(keep):
    table = Brawl()
    dana = table.seat("Dana", "gm")
    table.reopen(table.hit(table.bobbi, table.viktor, 1), "Damage", 3, keep=keep)
    assert dana.refused("token.create", name="Rat", at=(1, 1)).code == "busy"
    dana.do("scene.create", name="The cellar")
    dana.do("token.move", token=dana.do("token.create", name="Rat", at=(1, 1)), to=(2, 2))
    dana.do("wall.create", segments=[{"a": [0, 0], "b": [3, 0]}])
    prepared = dana.view
    table.accept()
    assert [dana.view[part] for part in ("tokens", "walls")] == [prepared["tokens"], prepared["walls"]]
    assert blows(actions(table.alice)[-1]) == [("chest", 3)]


@pytest.mark.parametrize("keep", [False, True])
def test_an_end_that_comes_sooner_is_not_said_to_be_taken_back(keep):
    table = Brawl()
    table.gm.do("combat.end")
    table.gm.do("combat.start", tokens=[table.bobbi, table.viktor], bout={"ends": "first-blood"})
    miss = table.swing(table.bobbi, table.viktor)
    table.hit(table.viktor, table.bobbi, 3)
    table.correct(miss, "Attack", HIT, then=(CHEST, 4), keep=keep)
    lines = [line for card in table.alice.log for line in card["lines"]]
    assert [line for line in lines if line.startswith("Taken back")] == ["Taken back: Viktor’s action (punch)"]


@pytest.mark.parametrize("keep", [False, True])
def test_a_handover_that_outlasted_a_rewind_outlasts_a_correction(keep):
    table = Brawl()
    first = table.swing(table.bobbi, table.viktor)
    late = table.token("Latecomer", (1, 1), owner=table.alice.seat)
    second = table.swing(table.viktor, table.carl)
    table.gm.do("token.edit", token=late, owner=table.bob.seat)
    table.gm.do("ruling.rewind", card=second["id"])
    table.gm.do("ruling.veto", card=first["id"], keep=keep)
    for command in ("ruling.undo", "ruling.redo"):
        assert [each.view["tokens"][late]["yours"] for each in (table.alice, table.bob)] == [False, True]
        table.gm.do(command)
    table.require_agreement()


def test_cards_of_one_act_that_change_places_do_so_in_a_followed_log():
    table = Brawl()
    table.a_round_of_misses()
    entry, viewer = table.archive.entries[-1], table.alice
    one, other = (replace(entry.cards[0], id=name, told=(entry.seq, place)) for place, name in enumerate("ab"))
    swapped = replace(other, told=one.told), replace(one, told=other.told)
    shown, followed = view(table.state, viewer.audience), {"log": [{"id": "a"}, {"id": "b"}]}
    change = update(shown, shown, [replace(entry, retracted=(one, other), cards=swapped)], viewer.audience)
    apply_update(followed, msgpack.unpackb(encode(change)))
    assert [card["id"] for card in followed["log"]] == ["b", "a"]


def test_under_an_unchanged_headline_the_draft_gives_only_the_sentences_that_differ():
    table = Brawl(viktor=FRAIL)
    first = table.hit(table.bobbi, table.viktor, 1)
    table.gm.do("ruling.turn", token=table.carl)
    second = table.hit(table.carl, table.viktor, 2)
    table.reopen(first, "Damage", 2)
    changed = next(each for each in table.draft["outcomes"] if each["fate"] == "changed")
    assert changed["before"][0].startswith(second["text"])
    assert "Viktor is beaten" in changed["after"][0]
    assert not set(changed["before"][0].split(". ")[1:]) & set(changed["after"][0].split(". "))


def test_forgetting_the_ground_stays_in_the_history_when_a_correction_leaves_it_nothing_to_forget():
    table = Brawl()
    table.gm.do("scene.edit", sight="own", sight_range=2)
    table.gm.do("combat.act", action="move", to=(4, 5))
    table.gm.do("fog.forget")
    table.gm.do("ruling.veto", card=actions(table.gm)[-1]["id"], keep=True)
    assert "Forget the explored ground" in [each["label"] for each in table.gm.ask("history")["moments"]]
