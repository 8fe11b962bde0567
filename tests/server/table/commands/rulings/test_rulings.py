"""Rulings on what is already published, and direct edits."""

import pytest

from tests.server.table.duel import ABDOMEN, HIT, MISS, Duel, actions, blows, sheet, step
from tests.server.table.tabletop import RULE_SETS, Tabletop


def reopen(table, card, label, **change):
    table.gm.do("ruling.change", card=card["id"], question=step(card, label)["question"], **change)


def test_a_published_card_stands_until_its_change_is_accepted():
    table = Duel()
    table.land(3)
    reopen(table, actions(table.gm)[0], "Damage", faces=[6], reason="Cocked die")
    assert (table.draft["amends"], table.draft["undoes"]) == (True, [])
    assert blows(actions(table.alice)[0]) == [("chest", 3)]
    table.accept()
    (card,) = actions(table.alice)
    assert (blows(card), card["rulings"][0]["reason"]) == ([("chest", 6)], "Cocked die")
    straight = Duel()
    straight.land(6)
    assert table.gm.view["tokens"] == straight.gm.view["tokens"]


def test_a_discarded_change_leaves_no_trace():
    table = Duel()
    table.land(3)
    before = table.gm.snapshot()
    reopen(table, actions(table.gm)[0], "Damage", faces=[6])
    table.gm.do("ruling.discard", draft=table.draft["id"])
    assert table.gm.snapshot() == before


def test_a_draft_that_was_never_published_cannot_be_discarded():
    table = Duel(review=True)
    table.punch(MISS)
    assert table.gm.refused("ruling.discard", draft=table.draft["id"]).code == "illegal"


def test_changing_an_older_card_shows_and_then_rewinds_the_later_play():
    table = Duel()
    table.land(3)
    table.gm.do("combat.act", action="pass")
    table.gm.do("token.move", token=table.viktor, to=[9, 9])
    table.alice.do("chat.say", text="Wait!")
    reopen(table, actions(table.gm)[0], "Location", faces=[ABDOMEN])
    assert len(table.draft["undoes"]) == 2
    assert "Move Viktor" in table.draft["undoes"]
    table.accept()
    assert [blows(card) for card in actions(table.bob)] == [[("abdomen", 3)]]
    assert table.bob.view["tokens"][table.viktor]["at"] == [6, 5]
    assert "Wait!" in [card["text"] for card in table.bob.log]


def test_a_changed_card_can_be_changed_again_and_each_ruling_undone():
    table = Duel()
    table.land(3)
    for damage in (4, 5):
        reopen(table, actions(table.gm)[0], "Damage", faces=[damage])
        table.accept()
    for damage in (5, 4, 3):
        assert [blows(card) for card in actions(table.bob)] == [[("chest", damage)]]
        table.gm.do("ruling.undo")
    assert actions(table.bob) == []


def test_the_card_of_an_open_exchange_can_be_changed():
    table = Duel()
    table.punch(HIT)
    reopen(table, actions(table.gm)[0], "Attack", faces=[MISS])
    table.accept()
    assert (table.state.prompt, table.current) == (None, table.viktor)
    assert [card["tone"] for card in actions(table.bob)] == ["miss"]


def test_a_ruling_on_the_last_blow_takes_up_the_combat_again():
    table = Duel(viktor={"sheet": sheet(10, str=1, con=2)})
    table.land(4)
    reopen(table, actions(table.gm)[0], "Attack", pick="Failure")
    table.accept()
    assert table.current == table.viktor
    assert [fight["over"] for fight in table.bob.ask("fights")["fights"]] == [False]


def test_a_veto_of_a_published_card_rewinds_to_before_it():
    table = Duel()
    table.land(3)
    table.gm.do("combat.act", action="pass")
    table.gm.do("ruling.veto", card=actions(table.gm)[0]["id"], reason="Out of ammunition")
    assert (table.current, table.wounds(table.viktor), actions(table.bob)) == (table.bobbi, [], [])
    assert table.bob.card["rulings"][0]["reason"] == "Out of ammunition"
    table.gm.do("ruling.undo")
    assert len(actions(table.bob)) == 2


def test_no_ruling_on_a_published_card_is_secret():
    table = Duel()
    table.land(3)
    (card,) = actions(table.gm)
    change = {"card": card["id"], "question": step(card, "Damage")["question"], "reroll": True}
    assert table.gm.refused("ruling.change", secret=True, **change).code == "illegal"
    assert table.gm.refused("ruling.veto", card=card["id"], secret=True).code == "illegal"


def test_only_a_standing_result_of_an_exchange_can_be_vetoed():
    table = Duel()
    table.land(3)
    (undone,) = actions(table.gm)
    table.gm.do("ruling.undo")
    table.alice.do("chat.say", text="/r 1d6")
    assert table.gm.refused("ruling.veto", card=undone["id"]).code == "not-found"
    assert table.gm.refused("ruling.veto", card=table.gm.card["id"]).code == "illegal"
    assert table.gm.refused("ruling.veto").code == "invalid"


def test_acting_by_ruling_ignores_turn_and_reach_and_is_marked():
    table = Duel()
    table.gm.do("token.move", token=table.viktor, to=[9, 9])
    punch = {"action": "punch", "token": table.viktor, "target": table.bobbi}
    assert table.gm.refused("combat.act", **punch).code == "illegal"
    table.script(MISS)
    table.gm.do("combat.act", ruling=True, reason="A long arm", **punch)
    assert table.current == table.bobbi
    assert actions(table.alice)[0]["rulings"][0]["reason"] == "A long arm"


def test_the_gms_modifier_on_an_action_counts_and_is_named():
    table = Duel()
    do = {"type": "combat.act", "action": "punch", "target": table.viktor}
    question = table.gm.ask("odds", do=do)["odds"]["rolls"][0]["question"]
    table.punch(HIT, by=table.gm, modifiers={question: [{"label": "Smoke", "value": -4}]})
    attack = step(actions(table.alice)[0], "Attack")
    assert (attack["result"], attack["mods"][-1]["label"]) == ("Failure", "Smoke")


def test_harm_is_rolled_for_each_fighter_through_location_and_armour():
    table = Duel(start=False, viktor={"sheet": sheet(10, armour="soft")})
    table.script(5, 5, 5, 5)
    table.gm.do(
        "ruling.edit", edit="harm", tokens=[table.bobbi, table.viktor], options={"damage": "1D6"}, reason="Fall"
    )
    assert [blows(card) for card in table.bob.log] == [[("abdomen", 5)], [("abdomen", 3)]]
    assert [card["rulings"][0]["reason"] for card in table.bob.log] == ["Fall", "Fall"]


def test_wounds_last_between_fights_until_they_are_healed():
    table = Duel()
    table.land(5)
    table.gm.do("combat.end")
    table.gm.do("combat.start")
    table.gm.do("ruling.edit", edit="heal", tokens=[table.viktor], options={"amount": 2})
    assert "3" in table.wounds(table.viktor)[0]["detail"]
    table.gm.do("ruling.edit", edit="heal", tokens=[table.viktor])
    assert table.wounds(table.viktor) == []


@pytest.mark.parametrize("rules", RULE_SETS)
def test_every_direct_edit_works_with_its_defaults_and_is_marked(rules):
    table = Tabletop(rules, demo=True)
    first, second = table.state.tokens
    for edit in table.gm.ask("rules")["edits"]:
        told = len(table.spectator.log)
        other = {"other": second} if edit["other"] else {}
        if edit["edit"] in ("end-effect", "gear", "morale", "pass-time"):
            continue  # Each needs something that the demo lacks, and has tests of its own.
        options = {"name": "Blessed"} if edit["edit"] == "effect" else {}
        table.gm.do("ruling.edit", edit=edit["edit"], tokens=[first], options=options, reason="Because", **other)
        assert table.spectator.log[told]["rulings"][0]["reason"] == "Because", edit["edit"]
        table.gm.do("ruling.undo")


def test_a_bad_edit_is_refused_with_its_cause():
    table = Duel()
    refused, tokens = table.gm.refused, [table.bobbi]
    assert "heal" in refused("ruling.edit", edit="heel", tokens=tokens).message
    assert "token" in refused("ruling.edit", edit="heal", tokens=[]).message
    assert "Held by" in refused("ruling.edit", edit="hold", tokens=tokens).message
    assert "lots" in refused("ruling.edit", edit="harm", tokens=tokens, options={"damage": "lots"}).message


def test_giving_the_turn_away_costs_nobody_theirs():
    table = Duel()
    offer = table.alice.view["offers"][0]
    table.gm.do("ruling.turn", token=table.viktor)
    assert table.alice.refused(**offer["do"]).code == "stale"
    table.gm.do("combat.act", action="pass")
    assert (table.current, table.gm.view["combat"]["clock"]) == (table.bobbi, "Turn 1, phase 6")


def test_the_form_for_a_direct_edit_lists_the_tokens_own_weapons():
    table = Tabletop("d100")
    guard = table.token("Guard", (1, 1), sheet={"weapons": [{"name": "spear"}]})
    (gear,) = (edit for edit in table.gm.ask("edits", token=guard)["edits"] if edit["edit"] == "gear")
    assert gear["options"]["properties"]["weapon"]["enum"] == [None, "spear"]
