"""Players propose characters and changes, and a GM answers."""

import pytest

from tests.server.importers import samples
from tests.server.table.duel import HIT, MISS, Duel, actions, sent, sheet
from tests.server.table.tabletop import RULE_SETS, Tabletop


def values(table, token):
    return table.gm.view["tokens"][token]["sheet"]["values"]


def waiting(viewer):
    (proposal,) = viewer.view["proposals"].values()
    return proposal


@pytest.mark.parametrize("rules", RULE_SETS)
def test_a_character_from_the_stock_is_admitted_with_one_command(rules):
    table = Tabletop(rules)
    ana = table.seat("Ana")
    stock = ana.ask("rules")["stock"][2]
    proposal = ana.do("character.propose", name=" Olga ", sheet=stock["sheet"])
    assert (table.gm.view["tokens"], waiting(table.gm)["name"]) == ({}, "Olga")
    table.restart()
    token = ana.view["tokens"] or table.gm.do("character.admit", proposal=proposal)
    olga = ana.view["tokens"][token]
    assert (olga["name"], olga["side"], olga["yours"]) == ("Olga", "Party", True)
    assert olga["sheet"]["values"] == table.state.rules.read_sheet(stock["sheet"])
    assert (ana.view["proposals"], ana.card["text"]) == ({}, "Olga is admitted, for Ana to play")
    assert table.gm.refused("character.admit", proposal=proposal).code == "not-found"


def test_nobody_else_hears_of_a_proposal_or_of_its_answer():
    table = Duel(start=False)
    bob, spectator = table.bob.connect(), table.spectator.connect()
    proposal = table.alice.do("character.propose", name="Zinaida")
    assert bob.denied("sheet", proposal=proposal).code == "not-found"
    table.gm.do("character.drop", proposal=proposal, reason="Too strong")
    table.alice.do("token.edit", token=table.bobbi, sheet=sheet(12, str=9))
    assert not any(word in sent(bob, spectator) for word in (b"Zinaida", b"Too strong", b"changes Bobbi"))


def test_a_newcomer_stands_beside_the_party_on_the_shown_scene_while_the_gm_prepares_another():
    table = Duel()
    proposal = table.bob.do("character.propose", name="Olga")
    table.gm.do("scene.create", name="The cellar")
    token = table.gm.do("character.admit", proposal=proposal)
    column, row = table.bob.view["tokens"][token]["at"]
    assert max(abs(column - 5), abs(row - 5)) == 1 and table.gm.view["tokens"] == {}
    table.bob.do("combat.join", token=token)


def test_undoing_an_admission_puts_the_character_back_in_the_queue():
    table = Duel(start=False)
    proposal = table.bob.do("character.propose", name="Olga")
    token = table.gm.do("character.admit", proposal=proposal)
    table.gm.do("ruling.undo")
    assert (token in table.bob.view["tokens"], list(table.bob.view["proposals"])) == (False, [proposal])
    table.gm.do("ruling.redo")
    assert (table.bob.view["tokens"][token]["yours"], table.bob.view["proposals"]) == (True, {})


@pytest.mark.parametrize("keep", [False, True])
def test_a_correction_leaves_an_admitted_character_and_a_waiting_one_alone(keep):
    table = Duel()
    table.punch(MISS)
    token = table.gm.do("character.admit", proposal=table.bob.do("character.propose", name="Olga"))
    table.alice.do("character.propose", name="Pavel")
    table.gm.do("ruling.veto", card=actions(table.gm)[0]["id"], keep=keep)
    assert (table.bob.view["tokens"][token]["yours"], waiting(table.gm)["name"]) == (True, "Pavel")
    assert table.gm.ask("replay", fight=table.state.combat.record)["start"]["proposals"] == {}


def test_what_is_sent_back_stays_with_its_player_to_change_and_send_again():
    table = Duel(start=False)
    face = table.bob.upload("face.png", samples.picture(64, 64))
    first = table.bob.do("character.propose", name="Olga", sheet={"str": 15}, portrait=face)
    table.gm.do("character.drop", proposal=first, reason="Too strong")
    assert (table.gm.view["proposals"], waiting(table.bob)["returned"]) == ({}, "Too strong")
    assert (table.bob.card["text"], table.bob.card["lines"]) == ("Olga is sent back to Bob", ["Too strong"])
    assert (table.bob.card["privacy"], table.bob.card["addressee"]) == ("whisper", "Bob")
    second = table.bob.do("character.propose", keep=True, sheet={"str": 9})
    assert table.gm.refused("character.admit", proposal=first).code == "not-found"
    olga = table.gm.do("character.admit", proposal=second)
    assert (values(table, olga)["str"], table.gm.view["tokens"][olga]["portrait"] in table.pictures) == (9, True)


def test_a_proposal_goes_with_its_seat():
    table = Duel(start=False)
    twin = table.seat("Bob’s phone")
    twin.do("character.propose", name="Olga")
    table.gm.do("seat.merge", seat=twin.seat, into=table.bob.seat)
    assert waiting(table.bob)["name"] == "Olga"
    table.gm.do("seat.remove", seat=table.bob.seat)
    assert table.gm.view["proposals"] == {}


@pytest.mark.parametrize(
    ("fields", "words"),
    [
        ({}, "needs a “name”"),
        ({"name": "Olga", "sheet": {"str": 99}}, "“str” must be at most 15"),
        ({"name": "Olga", "sheet": {"body": "object"}}, "no player can play"),
        ({"name": "Olga", "portrait": "gone"}, "Upload it again"),
    ],
)
def test_a_bad_proposal_is_refused_and_the_waiting_one_stands(fields, words):
    table = Duel(start=False)
    table.bob.do("character.propose", name="Pavel")
    assert words in table.bob.refused("character.propose", **fields).message
    assert waiting(table.gm)["name"] == "Pavel"


def test_a_players_change_makes_a_card_with_the_old_and_new_values():
    table = Duel(start=False)
    club, axe = {"name": "club"}, {"name": "axe"}
    before = sheet(12, weapons=[club, {"name": "knife", "kind": "knife"}], extras={"Gold": 12, "Debt": 3})
    table.gm.do("token.edit", token=table.bobbi, sheet=before)
    assert table.gm.log == []
    after = sheet(12, str=9, helmet="steel", weapons=[club | {"hit": 2}, axe], extras={"Gold": 40})
    table.alice.do("token.edit", token=table.bobbi, name="Roberta", sheet=after)
    assert (table.gm.card["text"], table.gm.card["privacy"]) == ("Alice changes Bobbi", "gm")
    assert table.gm.card["lines"] == [
        "Name: Bobbi → Roberta",
        "Strength: 8 → 9",
        "Helmet: none → Steel helmet",
        "Weapons · club · Hit: -1 → 2",
        "Weapons: knife, kind Knife → none",
        "Weapons: none → axe, damage 1D6, share of str 1, hit -2",
        "Extras · Gold: 12 → 40",
        "Extras · Debt: 3 → none",
    ]
    table.gm.do("ruling.undo")
    assert (values(table, table.bobbi)["str"], table.gm.log) == (8, [])


def test_a_save_that_changes_nothing_makes_no_card_and_a_portrait_makes_one():
    table = Duel(start=False)
    table.alice.do("token.edit", token=table.bobbi, name="Bobbi", sheet=sheet(12))
    table.alice.do("token.portrait", token=table.bobbi, upload=table.alice.upload("a.png", samples.picture(64, 64)))
    assert [card["lines"] for card in table.gm.log] == [["Portrait: none → a new picture"]]


def test_with_approval_changes_add_up_and_wait_and_the_gms_own_edit_stands():
    table = Duel(start=False, approve_changes=True)
    table.alice.do("token.edit", token=table.bobbi, sheet=sheet(12, str=9))
    table.alice.do("token.portrait", token=table.bobbi, upload=table.alice.upload("a.png", samples.picture(64, 64)))
    proposal = table.alice.do("token.edit", token=table.bobbi, name="Roberta")
    table.gm.do("token.edit", token=table.bobbi, sheet=sheet(3))
    assert (values(table, table.bobbi)["str"], table.bob.view["tokens"][table.bobbi]["portrait"]) == (8, None)
    assert [tuple(change.values()) for change in waiting(table.gm)["changes"]] == [
        ("Name", "Bobbi", "Roberta"),
        ("Portrait", "", "a new picture"),
        ("Strength", "8", "9"),
    ]
    table.gm.do("character.admit", proposal=proposal)
    bobbi = table.bob.view["tokens"][table.bobbi]
    assert (bobbi["name"], bobbi["portrait"] in table.pictures) == ("Roberta", True)
    assert (bobbi["sheet"]["values"]["str"], bobbi["sheet"]["values"]["agl"]) == (9, 3)
    assert table.alice.card["lines"][-1] == "Strength: 8 → 9"
    table.gm.do("ruling.undo")
    assert (table.bob.view["tokens"][table.bobbi]["portrait"], waiting(table.gm)["name"]) == (None, "Roberta")


def test_changing_back_withdraws_the_change():
    table = Duel(start=False, approve_changes=True)
    table.alice.do("token.edit", token=table.bobbi, name="Roberta")
    table.alice.do("token.edit", token=table.bobbi, name="Bobbi")
    assert table.gm.view["proposals"] == {}


def test_in_a_combat_a_player_asks_and_the_gm_approves_between_exchanges():
    table = Duel()
    proposal = table.alice.do("character.propose", token=table.bobbi, sheet=sheet(12, str=9))
    table.punch(HIT)
    assert table.gm.refused("character.admit", proposal=proposal).code == "busy"
    table.answer("none")
    table.gm.do("character.admit", proposal=proposal)
    assert values(table, table.bobbi)["str"] == 9
    assert table.bob.refused("character.propose", token=table.bobbi, name="Mine").code == "forbidden"


def test_a_change_lapses_when_its_fighter_is_handed_to_another():
    table = Duel(start=False, approve_changes=True)
    table.alice.do("token.edit", token=table.bobbi, name="Roberta")
    table.gm.do("token.edit", token=table.bobbi, owner=None)
    assert table.gm.view["proposals"] == table.alice.view["proposals"] == {}


@pytest.mark.parametrize("gm_first", [True, False])
def test_the_gms_edit_and_the_players_both_stand(gm_first):
    table = Duel(start=False)
    base = values(table, table.bobbi)
    saves = [
        (table.gm, base | {"con": 3, "weapons": [{"name": "axe"}], "extras": {"Curse": 1}}),
        (table.alice, base | {"str": 9, "weapons": [{"name": "club"}], "extras": {"Gold": 5}}),
    ]
    for viewer, edited in saves if gm_first else reversed(saves):
        viewer.do("token.edit", token=table.bobbi, sheet=edited, base=base)
    now = values(table, table.bobbi)
    assert (now["con"], now["str"], now["extras"]) == (3, 9, {"Curse": 1, "Gold": 5})
    assert sorted(weapon["name"] for weapon in now["weapons"]) == ["axe", "club"]


def test_notes_are_for_the_player_and_the_gm_and_outlast_undo_and_a_combat():
    table = Duel()
    table.punch(MISS)
    table.alice.do("character.notes", token=table.bobbi, text="Owes Viktor", base="")
    table.gm.do("ruling.undo")
    readers = (table.gm, *table.others)
    assert [each.ask("sheet", token=table.bobbi)["notes"] for each in readers] == ["Owes Viktor"] * 2 + [None] * 2
    assert table.gm.refused("character.notes", token=table.bobbi, text="Cursed", base="").code == "stale"


def test_new_notes_change_the_view_of_those_who_read_them_and_of_nobody_else():
    table = Duel()
    readers = (table.gm, *table.others)
    for text in ("Owes Viktor", "Paid Viktor"):
        before = [each.view["tokens"][table.bobbi] for each in readers]
        table.gm.do("character.notes", token=table.bobbi, text=text)
        changed = [each.view["tokens"][table.bobbi] != was for each, was in zip(readers, before, strict=True)]
        assert changed == [True, True, False, False]


def test_one_of_the_foes_who_is_handed_to_a_player_joins_the_party_and_stays_through_a_rewind():
    table = Duel(start=False)
    olga = table.token("Olga", (1, 1))
    bookmark = table.gm.do("bookmark.create", name="The start")
    table.gm.do("token.move", token=olga, to=[2, 2])
    table.gm.do("token.edit", token=olga, owner=table.bob.seat)
    assert (table.gm.view["tokens"][olga]["side"], table.gm.view["gm"]["undo"]) == ("Party", "Give Olga to Bob")
    table.gm.do("ruling.undo")
    assert table.gm.view["tokens"][olga]["side"] == "Foes"
    table.gm.do("ruling.redo")
    table.gm.do("ruling.rewind", bookmark=bookmark)
    assert [table.bob.view["tokens"][olga][field] for field in ("at", "side", "yours")] == [[1, 1], "Party", True]


@pytest.mark.parametrize("start", [False, True])
def test_the_last_foe_stays_one_so_that_two_players_can_duel(start):
    table = Duel(start=start)
    table.gm.do("token.edit", token=table.viktor, owner=table.bob.seat)
    assert table.gm.view["tokens"][table.viktor]["side"] == "Foes"


def test_a_side_that_is_given_stands_and_in_a_combat_a_foe_changes_sides():
    table = Duel()
    carl, yuri = table.enlist("Carl", (1, 1), 3), table.enlist("Yuri", (2, 1), 2)
    table.gm.do("token.edit", token=carl, owner=table.bob.seat, side="Foes")
    table.gm.do("token.edit", token=yuri, owner=table.bob.seat)
    assert [table.gm.view["tokens"][token]["side"] for token in (carl, yuri)] == ["Foes", "Party"]


def test_the_sheet_of_a_removed_seats_fighter_is_closed_until_it_is_handed_on():
    table = Duel()
    bob = table.bob.connect()
    table.gm.do("seat.remove", seat=table.alice.seat)
    assert bob.followed["tokens"][table.bobbi]["sheet"] is table.spectator.view["tokens"][table.bobbi]["sheet"] is None
    assert bob.denied("sheet", token=table.bobbi).code == "forbidden"
    table.punch(MISS, by=table.gm)
    assert not any(step["dice"] for step in actions(bob)[0]["steps"])
    table.gm.do("token.edit", token=table.bobbi, owner=bob.seat)
    assert table.spectator.view["tokens"][table.bobbi]["sheet"]["values"]["agl"] == 12


def test_during_a_prompt_only_a_foe_who_is_not_fighting_changes_sides():
    table = Duel()
    carl, olga = table.enlist("Carl", (1, 1), 3), table.token("Olga", (2, 1))
    table.punch(HIT)
    for token in (carl, olga):
        table.gm.do("token.edit", token=token, owner=table.bob.seat)
    assert [table.gm.view["tokens"][token]["side"] for token in (carl, olga)] == ["Foes", "Party"]
