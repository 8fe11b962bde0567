import pytest

from tests.server.table.duel import HIT, MISS, Duel, actions, blows, step
from tests.server.table.rights import COMMANDS, HOST
from tests.server.table.tabletop import Tabletop

# An answer is undone with its whole exchange.
TESTED_APART = {
    *(name for name, (who, _) in COMMANDS.items() if who == HOST),
    "ruling.undo",
    "ruling.redo",
    "ruling.rewind",
    "seat.undo",
    "prompt.answer",
    "prompt.back",
}


def walker(*columns):
    """A table whose one token has been moved to each column in turn, and a way to read its column."""
    table = Tabletop()
    token = table.token("Bobbi", (0, 0))
    for column in columns:
        table.gm.do("token.move", token=token, to=[column, 0])
    return table, token, lambda: table.spectator.view["tokens"][token]["at"][0]


def test_undo_and_redo_walk_a_stack():
    table, _, column = walker(1, 2, 3)
    seen = []
    for command in ("undo", "undo", "redo", "undo", "undo", "redo", "redo", "redo"):
        table.gm.do(f"ruling.{command}")
        seen.append(column())
    assert seen == [2, 1, 2, 1, 0, 1, 2, 3]
    assert table.gm.refused("ruling.redo").code == "illegal"


def test_undo_takes_a_whole_exchange_and_its_cards():
    table = Duel()
    table.land(3)
    assert "punches" in table.gm.view["gm"]["undo"]
    table.gm.do("ruling.undo")
    view = table.gm.view
    assert (view["prompt"], table.current, table.wounds(table.viktor), actions(table.bob)) == (
        None,
        table.bobbi,
        [],
        [],
    )
    assert "punches" in view["gm"]["redo"]
    table.gm.do("ruling.redo")
    assert [blows(card) for card in actions(table.bob)] == [[("chest", 3)]]


def test_undo_closes_an_open_prompt_and_redo_opens_it_again():
    table = Duel(prompt_seconds=30)
    table.punch(HIT)
    table.gm.do("ruling.undo")
    assert not table.tick(600)
    table.gm.do("ruling.redo")
    assert table.gm.view["waiting"]["deadline"] == table.now + 30_000


def test_an_action_taken_again_rolls_fresh_dice():
    table = Duel()
    table.punch(MISS)
    table.gm.do("ruling.undo")
    table.punch(HIT)
    assert [step(card, "Attack")["faces"] for card in actions(table.alice)] == [[HIT]]


def test_redo_lasts_through_chat_but_not_through_new_play():
    table, token, _ = walker(1, 2)
    table.gm.do("ruling.undo")
    table.gm.do("chat.say", text="Hm")
    table.gm.do("token.move", token=token, to=[1, 0])
    assert table.gm.view["gm"]["redo"] == "Move Bobbi", "A move to where it stands is no play"
    table.gm.do("token.move", token=token, to=[5, 0])
    assert table.gm.refused("ruling.redo").code == "illegal"


def test_seats_links_chat_and_controls_are_never_undone():
    table, _, column = walker(1)
    alice = table.seat("Alice")
    alice.do("chat.say", text="Hello")
    table.gm.do("table.control", name="Renamed")
    table.gm.do("ruling.undo")
    assert (column(), alice.card["text"], alice.view["table"]["name"]) == (0, "Hello", "Renamed")


def test_history_is_never_erased():
    table, _, _ = walker(1, 2)
    journal = list(table.archive.entries)
    table.gm.do("ruling.undo")
    assert table.archive.entries[:-1] == journal


def test_a_rewind_undoes_what_its_preview_listed_and_one_redo_takes_it_back():
    table, _, column = walker(1, 2, 3)
    moments = table.gm.ask("history")["moments"]
    assert [moment["label"] for moment in moments] == ["Move Bobbi"] * 3 + ["Create Bobbi"]
    assert table.gm.ask("rewind", entry=moments[1]["entry"])["moments"] == moments[:2]
    table.gm.do("ruling.rewind", entry=moments[1]["entry"])
    assert column() == 1
    table.gm.do("ruling.redo")
    assert column() == 3


def test_a_rewind_to_a_card_goes_to_just_before_it():
    table = Duel()
    table.punch(MISS)
    table.gm.do("combat.act", action="pass")
    table.land(3)
    table.gm.do("ruling.rewind", card=actions(table.gm)[1]["id"])
    assert (table.current, [card["tone"] for card in actions(table.bob)]) == (table.viktor, ["miss"])


def test_a_bookmark_can_be_reached_even_on_a_branch_that_was_undone():
    table, token, column = walker(1, 2)
    bookmark = table.gm.do("bookmark.create", name="At the door")
    table.gm.do("ruling.undo")
    table.gm.do("ruling.undo")
    table.gm.do("token.move", token=token, to=[7, 0])
    table.gm.do("ruling.rewind", bookmark=bookmark)
    assert column() == 2
    assert table.gm.view["gm"]["bookmarks"][bookmark]["name"] == "At the door"
    table.gm.do("bookmark.delete", bookmark=bookmark)
    assert table.gm.refused("ruling.rewind", bookmark=bookmark).code == "not-found"


def test_a_rewind_names_one_point_of_play():
    table, _, _ = walker(1)
    assert table.gm.refused("ruling.rewind").code == "invalid"
    assert table.gm.refused("ruling.rewind", entry=2, bookmark="x").code == "invalid"
    for entry in (-1, 0, 1, 99, 2**64 - 1):
        assert table.gm.refused("ruling.rewind", entry=entry).code == "not-found"


def test_the_history_comes_in_pages():
    table, _, _ = walker(*[1, 2] * 30)
    first = table.gm.ask("history")
    rest = table.gm.ask("history", before=first["moments"][-1]["entry"])
    assert (len(first["moments"]), first["more"], len(rest["moments"]), rest["more"]) == (50, True, 11, False)


def test_undoing_an_exchange_spares_a_token_that_was_made_while_it_was_open():
    """Or at least the GM is told: the one label on the undo button must not hide the loss of other work."""
    table = Duel()
    table.punch(HIT)
    barman = table.token("Barman", (1, 1))
    table.answer("none")
    label = table.gm.view["gm"]["undo"]
    table.gm.do("ruling.undo")
    assert barman in table.gm.view["tokens"] or "Barman" in label


def test_the_history_says_who_was_given_a_fighter():
    table = Duel()
    table.gm.do("token.edit", token=table.viktor, owner=table.bob.seat)
    assert table.gm.view["gm"]["undo"] == "Give Viktor to Bob"
    table.gm.do("token.edit", token=table.viktor, notes="Left-handed")
    assert table.gm.view["gm"]["undo"] == "Edit Viktor"


@pytest.mark.parametrize("ruling", ["change", "veto"])
def test_the_history_leaves_out_the_play_that_a_ruling_replaced(ruling):
    table = Duel()
    earlier, before = table.gm.ask("history")["moments"], table.played()
    table.punch(MISS)
    table.gm.do("combat.act", action="pass")
    card = actions(table.gm)[0]
    if ruling == "veto":
        table.gm.do("ruling.veto", card=card["id"])
    else:
        table.gm.do("ruling.change", card=card["id"], question=step(card, "Attack")["question"], faces=[9])
        table.accept()
    latest, *rest = table.gm.ask("history")["moments"]
    assert rest == earlier
    assert table.gm.ask("rewind", entry=earlier[0]["entry"])["moments"] == [latest, earlier[0]]
    table.gm.do("ruling.rewind", entry=latest["entry"])
    assert table.played() == before


def test_undoing_a_veto_brings_the_cards_back_in_their_order():
    table = Duel()
    for _ in range(3):
        table.gm.do("combat.act", action="pass")
    log = table.bob.log
    table.gm.do("ruling.veto", card=log[1]["id"])
    table.gm.do("ruling.undo")
    assert table.bob.log == log


@pytest.mark.parametrize("name", [name for name in COMMANDS if name not in TESTED_APART])
def test_every_command_is_either_undone_whole_or_changes_no_play(name):
    table = Duel()
    fields = COMMANDS[name][1](table)
    before = table.played()
    table.gm.do(name, **fields)
    entry, after = table.archive.entries[-1], table.played()
    if entry.kind == "play":
        table.gm.do("ruling.undo")
        assert table.played() == before != after
        table.gm.do("ruling.redo")
        assert table.played() == after
    else:
        assert after == before
