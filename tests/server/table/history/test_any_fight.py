"""Corrections to, and ahead of, exchanges with areas, several attacks and morale."""

import pytest

from tests.server.table.duel import actions
from tests.server.table.tabletop import Tabletop

WARRIOR = {"class": "warrior", "level": 13, "hp": 60}
BLAST = {"name": "Blast", "range": 100, "area": {"shape": "burst", "size": 10}, "damage": "1D6"}


def skirmish():
    """An AD&D warrior with two attacks and a blast, against four goblins of 4 hit points, far enough off to blast."""
    table = Tabletop("adnd")
    table.gm.do("table.control", npc_defence="never")
    table.hero = table.token("Hero", (2, 2), side="Party", sheet=WARRIOR | {"powers": [BLAST]})
    goblin = {"hp": 4, "level": 1, "morale": 12}
    table.goblins = [
        table.token(f"Goblin {n}", at, sheet=goblin) for n, at in enumerate([(3, 2), (2, 3), (9, 9), (9, 10)])
    ]
    table.gm.do("combat.start")
    table.gm.do("ruling.turn", token=table.hero)
    return table


def correct(table, card, question, faces, then=()):
    table.script(*then)
    table.gm.do("ruling.change", card=card["id"], question=question, faces=faces, keep=True)
    outcomes = table.gm.view["gm"]["draft"]["outcomes"]
    table.gm.do("ruling.accept", draft=table.state.draft.ticket)
    return outcomes


def test_a_corrected_area_strikes_its_rows_again_and_calls_for_morale():
    table = skirmish()
    table.script(1, 1)
    table.gm.do("combat.act", action="power", options={"power": "Blast"}, to=(9, 9))
    blast = actions(table.gm)[-1]
    table.gm.do("ruling.turn", token=table.goblins[2])
    table.gm.do("combat.act", action="pass")
    damage = next(each for each in blast["steps"] if each["dice"] == "1D6")
    outcomes = correct(table, blast, damage["question"], [6], then=[1] * 8)
    assert table.gm.view["tokens"][table.goblins[2]]["out"]
    assert [each["fate"] for each in outcomes][-2:] == ["dropped", "dropped"]
    assert actions(table.spectator)[0]["id"] == blast["id"]
    assert [len(card["rows"]) for card in table.spectator.log if card["icon"] == "morale"] != []


def test_a_corrected_morale_check_is_told_by_who_now_runs():
    table = skirmish()
    table.script(6, 1, 1, 1, 1)
    table.gm.do("combat.act", action="power", options={"power": "Blast"}, to=(9, 9))
    morale = next(card for card in table.gm.log if card["icon"] == "morale")
    check = next(each for each in morale["steps"] if each["dice"] == "2D10")
    correct(table, morale, check["question"], [10, 10])
    (line,) = table.spectator.log[-1]["lines"]
    assert line.startswith(
        f"Now: {morale['text']}. {morale['rows'][0]['text'].removesuffix(' stands firm')} loses heart"
    )


def test_the_second_attack_of_a_turn_stays_when_the_first_is_corrected():
    table = skirmish()
    for goblin in table.goblins[:2]:
        table.script(1)
        table.gm.do("combat.act", action="high-punch", token=table.hero, target=goblin)
    first, second = actions(table.gm)
    current = table.gm.view["combat"]["current"]
    outcomes = correct(table, first, next(each for each in first["steps"] if each["faces"])["question"], [19], [1] * 3)
    assert (outcomes[-1]["fate"], actions(table.gm)[1]) == ("same", second)
    assert (actions(table.gm)[0]["tone"], table.gm.view["combat"]["current"]) == ("hit", current)


def test_an_area_that_is_run_again_spares_one_who_was_placed_while_it_was_a_draft():
    table = skirmish()
    table.script(1)
    table.gm.do("combat.act", action="power", to=(9, 9), review=True)
    late = table.token("Latecomer", (10, 9), sheet={"hp": 4})
    table.gm.do("ruling.accept", draft=table.state.draft.ticket)
    blast = actions(table.gm)[-1]
    correct(table, blast, next(step["question"] for step in blast["steps"] if step["dice"] == "1D6"), [2])
    health = {token: each["health"] for token, each in table.gm.view["tokens"].items()}
    assert (health[table.goblins[2]], health[late]) == ((4 - 2) / 4, 1)


MEANWHILE = {
    "moved in": ((15, 9), {"type": "token.move", "to": (10, 9)}),
    "moved out": ((10, 9), {"type": "token.move", "to": (15, 9)}),
    "edited": ((10, 9), {"type": "token.edit", "sheet": {"hp": 1}}),
    "deleted": ((10, 9), {"type": "token.delete"}),
}


@pytest.mark.parametrize("happens", MEANWHILE)
def test_an_area_that_is_run_again_finds_a_bystander_as_its_draft_did(happens):
    table, (at, do) = skirmish(), MEANWHILE[happens]
    bystander = table.token("Bystander", at, sheet={"hp": 4})
    table.script(1)
    table.gm.do("combat.act", action="power", to=(9, 9), review=True)
    table.gm.do(**do, token=bystander)
    table.gm.do("ruling.accept", draft=table.state.draft.ticket)
    before, blast = table.played(), actions(table.gm)[-1]
    damage = next(step["question"] for step in blast["steps"] if step["dice"] == "1D6")
    correct(table, blast, damage, [1])
    assert table.played() == before
    correct(table, blast, damage, [2])
    assert len(actions(table.gm)[-1]["rows"]) == len(blast["rows"]) == 2 + (happens in ("moved out", "edited"))


def test_a_bystander_who_was_moved_during_a_draft_keeps_the_wounds_of_a_corrected_earlier_blast():
    table = skirmish()
    bystander = table.token("Bystander", (10, 9), sheet={"hp": 8})
    table.script(1)
    table.gm.do("combat.act", action="power", to=(9, 9))
    first = actions(table.gm)[-1]
    table.gm.do("ruling.turn", token=table.hero)
    table.script(1)
    table.gm.do("combat.act", action="power", to=(9, 9), review=True)
    table.gm.do("token.move", token=bystander, to=(15, 9))
    table.gm.do("ruling.accept", draft=table.state.draft.ticket)
    correct(table, first, next(step["question"] for step in first["steps"] if step["dice"] == "1D6"), [2])
    seen = table.gm.view["tokens"][bystander]
    assert (seen["health"], seen["at"]) == ((8 - 2 - 1) / 8, [15, 9])


def test_a_turn_that_a_correction_had_passed_stays_passed_when_the_gm_gives_that_fighter_another():
    table = skirmish()
    table.script(1)
    table.gm.do("combat.act", action="power", to=(9, 9))
    blast, given_another = actions(table.gm)[-1], table.state.tracker.current
    for _ in range(2):
        table.gm.do("combat.act", action="pass")
    table.gm.do("ruling.veto", card=actions(table.gm)[-2]["id"], keep=True)
    table.gm.do("ruling.turn", token=given_another)
    table.gm.do("combat.act", action="pass")
    before = table.played()
    correct(table, blast, next(step["question"] for step in blast["steps"] if step["dice"] == "1D6"), [1])
    assert table.played() == before
