"""Log pages, replay, the holding screen and the Markdown export."""

import html
import re

import pytest
from markdown_it import MarkdownIt

from tests.server.sockets import apply_update
from tests.server.table.duel import CHEST, HIT, MISS, Duel, actions, blows, sent
from tests.server.table.tabletop import Tabletop


def texts(cards):
    return [card["text"] for card in cards]


def test_the_log_comes_in_full_pages_of_50_whatever_secrets_lie_between():
    table = Tabletop()
    for number in range(101):
        table.gm.do("chat.say", text=str(number))
        table.gm.do("chat.say", text="/gmr 1d6")
    viewer, numbers = table.spectator, [str(number) for number in range(101)]
    assert texts(viewer.view["log"]) == numbers[51:]
    second = viewer.ask("log", before=viewer.log[0]["id"])
    third = viewer.ask("log", before=second["cards"][0]["id"])
    assert (texts(second["cards"]), second["more"]) == (numbers[1:51], True)
    assert (texts(third["cards"]), third["more"]) == (["0"], False)


def test_a_secret_card_is_no_place_to_page_from():
    table = Duel()
    table.gm.do("chat.say", text="/gmr 1d6")
    assert table.bob.denied("log", before=table.gm.card["id"]).args == table.bob.denied("log", before="none").args


def watch(viewer, fight=0):
    """Each view of a replay, and the last."""
    replay = viewer.ask("replay", fight=viewer.ask("fights")["fights"][fight]["fight"])
    view, places = replay["start"], []
    for frame in [{}, *replay["frames"]]:
        apply_update(view, frame)
        places.append({token["name"]: token["at"] for token in view["tokens"].values()})
    return places, view


def test_a_replay_runs_from_the_start_of_its_fight_to_the_end():
    table = Duel()
    table.land(3)
    table.gm.do("combat.end")
    ended = table.bob.view
    table.gm.do("token.move", token=table.viktor, to=[9, 9])
    table.gm.do("combat.start")
    _, last = watch(table.bob, fight=1)
    assert (last["tokens"], last["log"]) == (ended["tokens"], ended["log"])
    assert [fight["over"] for fight in table.bob.ask("fights")["fights"]] == [False, True]
    assert table.bob.denied("replay", fight="none").code == "not-found"


def test_a_replay_shows_each_viewer_only_what_they_could_see_then():
    table = Duel(viktor={"hidden": True})
    table.gm.do("token.move", token=table.viktor, to=[9, 9])
    table.gm.do("token.move", token=table.viktor, to=[6, 6])
    table.alice.do("chat.say", text="/w gm I am scared")
    table.gm.do("token.edit", token=table.viktor, hidden=False)
    for viewer, path in ((table.gm, [[6, 5], [9, 9], [6, 6]]), (table.alice, [[6, 6]]), (table.spectator, [[6, 6]])):
        places, last = watch(viewer)
        assert list(dict.fromkeys(tuple(p["Viktor"]) for p in places if "Viktor" in p)) == list(map(tuple, path))
        assert ("I am scared" in texts(last["log"])) == (viewer is not table.spectator)


def test_a_replay_leaves_out_what_was_undone_and_has_nothing_to_act_on():
    table = Duel()
    table.land(6)
    table.gm.do("ruling.undo")
    table.land(2)
    table.gm.do("ruling.undo")
    table.gm.do("ruling.redo")
    _, last = watch(table.gm)
    assert b"6 damage" not in table.gm.frames[-1]
    assert [blows(card) for card in last["log"] if card["blows"]] == [[("chest", 2)]]
    assert (last["offers"], last["gm"], last["combat"]["turn"]) == ([], None, None)


def test_the_holding_screen_shows_spectators_nothing_and_leaves_the_players_alone():
    table = Duel()
    spectator, before = table.spectator.connect(), table.alice.snapshot()
    table.gm.do("table.control", holding=True)
    view = spectator.followed
    assert (view["table"]["holding"], view["tokens"], view["log"], view["combat"]) == (True, {}, [], None)
    assert (view, table.alice.snapshot()) == (spectator.view, before)
    spectator.frames.clear()
    table.land(3)
    table.alice.do("chat.say", text="Off the record")
    table.gm.do("table.control", paused=True)
    assert spectator.frames == []
    assert spectator.ask("log")["cards"] == []
    for query in ("log-export", "fights", "rules"):
        assert spectator.denied(query).code == "forbidden"


def test_what_happened_off_air_never_reaches_spectators():
    table = Duel()
    spectator = table.spectator.connect()
    table.gm.do("table.control", holding=True)
    table.alice.do("chat.say", text="Off the record")
    table.gm.do("token.edit", token=table.viktor, name="Off-air name")
    table.punch(MISS)
    table.gm.do("token.edit", token=table.viktor, name="Viktor")
    table.gm.do("table.control", holding=False)
    table.alice.do("chat.say", text="We are back")
    watch(spectator)
    spectator.ask("log-export")
    assert spectator.followed == spectator.view
    assert texts(spectator.log) == ["Combat begins", "We are back"]
    assert b"Off" not in sent(spectator)


def test_a_fight_that_was_all_off_air_is_not_listed_for_spectators():
    table = Duel(holding=True)
    table.gm.do("combat.end")
    table.gm.do("table.control", holding=False)
    (fight,) = table.alice.ask("fights")["fights"]
    assert table.spectator.ask("fights")["fights"] == []
    assert table.spectator.denied("replay", fight=fight["fight"]).code == "not-found"


def test_the_export_has_the_whole_log_and_a_recap_of_what_its_reader_may_know():
    table = Duel()
    table.token("Lurker", (1, 1), hidden=True)
    table.punch(HIT)
    table.answer("block", MISS, CHEST, 3)
    for number in range(60):
        table.bob.do("chat.say", text=f"Line {number}")
    assert actions(table.gm) == []
    gm, player = (viewer.ask("log-export") for viewer in (table.gm, table.alice))
    assert player["filename"] == "test-table-log.md"
    for text in (gm["text"], player["text"]):
        assert "12:00 Bobbi punches Viktor in the chest: 3 damage" in text
        assert "Line 59" in text
    for secret in (r"Lurker", r"Viktor: Block", r"\| Viktor \|.*[Cc]hest"):
        assert re.search(secret, gm["text"])
        assert not re.search(secret, player["text"])


def rendered(name):
    """The export's HTML, with the name in every place where a user's words can stand."""
    table = Tabletop(name=name)
    alice = table.seat(name)
    token = table.token(name, (1, 1), side=name, owner=alice.seat)
    table.gm.do("ruling.edit", edit="damage", tokens=[token], reason=name)
    for text in (name, f"/me {name}", f"/w gm {name}", "/r 1d1"):
        alice.do("chat.say", text=text)
    table.gm.do("request.answer", request=alice.do("request.make", text=name), text=name)
    file = table.gm.ask("log-export")
    assert re.fullmatch(r"[\w-]+\.md", file["filename"])
    return MarkdownIt("commonmark").enable(["table", "strikethrough"]).render(file["text"])


@pytest.mark.parametrize(
    "name",
    [
        "<img src=x onerror=alert(1)>",
        "[link](http://example.com) ![p](x)",
        "**bold** _it_ `code` ~~gone~~",
        "a | b \\| c \\",
        "# Heading #",
        "=SUM(A1) \"quoted\" 'too'",
        "- item",
        "> quote",
        "1. first",
        "3.",
        "---",
        "&amp; &lt;",
        "../../Żółć 🥊",
    ],
)
def test_a_name_stays_text_in_the_export(name):
    plain, page = rendered("Plain"), rendered(name)
    assert re.findall(r"<[^>]*>", page) == re.findall(r"<[^>]*>", plain)
    assert html.unescape(page).count(name) >= plain.count("Plain")


def test_play_that_a_viewer_could_not_see_makes_no_frame_of_their_replay():
    quiet, busy = Duel(review=True), Duel(review=True)
    for table in (quiet, busy):
        table.punch(MISS)
        table.bob.do("seat.edit", seat=table.bob.seat, name="Robert")
        if table is busy:
            table.gm.do("token.create", id="secret", name="Lurker", at=[1, 1], hidden=True)
        table.accept()
    assert watch(quiet.alice) == watch(busy.alice)


def test_a_card_that_was_begun_off_air_stays_off_air_when_it_is_finished():
    table = Duel()
    table.gm.do("table.control", holding=True)
    table.punch(HIT)
    table.gm.do("table.control", holding=False)
    table.answer("none")
    assert [card for card in table.spectator.log if card["kind"] == "action"] == []
