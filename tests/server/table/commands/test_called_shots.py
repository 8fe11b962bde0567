"""A free attack's called shot, which is the one prompt that leads straight to another."""

import pytest

from tests.server.table.duel import HIT, Duel, actions, step
from tests.server.table.tabletop import Tabletop

TO_HIT, ROW, FREE_HIGH_PUNCH = 20, 6, 2


def offered_a_free_attack():
    table = Tabletop("adnd")
    table.alice, table.bob = table.seat("Alice"), table.seat("Bob")
    table.bobbi = table.token("Bobbi", (3, 3), owner=table.alice.seat, side="Party", sheet={"proficient": True})
    table.viktor = table.token("Viktor", (4, 3), sheet={"hp": 99})
    table.gm.do("combat.start")
    table.gm.do("ruling.turn", token=table.bobbi)
    table.script(TO_HIT, ROW, FREE_HIGH_PUNCH)
    table.alice.do("combat.act", action="high-punch", target=table.viktor)
    return table


def answer(table, choice):
    table.alice.do("prompt.answer", prompt=table.state.prompt.ticket, choice=choice)
    return table.alice.view["prompt"]


def calling_a_shot():
    table = offered_a_free_attack()
    answer(table, "called-shot")
    return table


def test_each_row_that_can_be_called_has_odds_four_twentieths_below_a_plain_blow():
    table = offered_a_free_attack()
    plain = table.gm.ask("prompt-odds", prompt=table.state.prompt.ticket)["choices"]["high-punch"]["chance"]
    prompt = answer(table, "called-shot")
    rows = table.gm.ask("prompt-odds", prompt=prompt["id"])["choices"]
    assert [row["chance"] for row in rows.values()] == [pytest.approx(plain - 4 / 20)] * len(prompt["choices"])
    assert all(row["unknown"] for row in table.alice.ask("prompt-odds", prompt=prompt["id"])["choices"].values())


def test_the_way_back_asks_the_first_question_again_with_the_dice_as_they_fell():
    table = offered_a_free_attack()
    first, log = table.alice.view["prompt"], table.gm.log
    assert (first["back"], answer(table, "called-shot")["back"]) == (False, True)
    table.alice.do("prompt.back", prompt=table.state.prompt.ticket)
    assert (table.alice.view["prompt"]["text"], table.gm.log) == (first["text"], log)
    assert table.alice.refused("prompt.back", prompt=table.state.prompt.ticket).code == "illegal"

    table.script(1)
    assert answer(table, "high-punch") is None
    told = [card["text"] for card in actions(table.gm)]
    card = actions(table.gm)[0]
    table.gm.do("ruling.change", card=card["id"], question=step(card, "Attack")["question"], faces=[19], keep=True)
    table.gm.do("ruling.accept", draft=table.state.draft.ticket)
    assert [card["text"] for card in actions(table.gm)] == told
    table.gm.do("ruling.undo")
    table.gm.do("ruling.undo")
    assert (actions(table.gm), table.state.prompt) == ([], None)


def test_there_is_no_way_back_from_a_defence():
    table = Duel()
    table.punch_back(HIT)
    assert table.alice.refused("prompt.back", prompt=table.state.prompt.ticket).code == "illegal"
