"""The same-bytes test of what a ruling has struck out, and of what was ruled on off the air."""

import pytest

from tests.server.table.duel import CHEST, HIT, MISS, Duel, actions, sheet, step
from tests.server.views.scenarios import require_no_difference, watch

KEEPS = pytest.mark.parametrize("keep", [{}, {"keep": True}], ids=["drop", "keep"])


def correct(table, card, label, face, keep):
    table.gm.do("ruling.change", card=card["id"], question=step(card, label)["question"], faces=[face], **keep)
    table.accept()


def first_action(table):
    return actions(table.gm)[0]


@KEEPS
@pytest.mark.parametrize("ended", [False, True])
def test_replay_after_a_veto_that_hid_a_foe_again(keep, ended):
    def scenario(marked):
        table = Duel()
        lurker = table.enlist("Volkov" if marked else "Ivan", (5, 4 + 2 * marked), 3, hidden=True)
        table.script(MISS)
        table.gm.do("combat.act", action="punch", token=lurker, target=table.bobbi, ruling=True)
        assert lurker in table.alice.view["tokens"]
        table.alice.do("combat.act", action="pass")
        if ended:
            table.gm.do("combat.end")
        table.gm.do("ruling.veto", card=first_action(table)["id"], **keep)
        assert lurker not in table.alice.view["tokens"]
        return watch(*table.others)

    require_no_difference(scenario)


@KEEPS
@pytest.mark.parametrize("then", ["nothing", "undo and redo", "correct again"])
def test_replay_after_a_die_was_overruled(keep, then):
    def scenario(marked):
        table = Duel()
        table.gm.do("token.orders", token=table.viktor, defend="never")
        table.punch(HIT, CHEST, 3 + marked)
        table.alice.do("chat.say", text="Ouch")
        table.gm.do("combat.act", action="pass")
        correct(table, first_action(table), "Damage", 1, keep)
        if then == "undo and redo":
            table.gm.do("ruling.undo")
            table.gm.do("ruling.redo")
        elif then == "correct again":
            correct(table, first_action(table), "Damage", 2, keep)
        return watch(*table.others)

    require_no_difference(scenario)


@KEEPS
@pytest.mark.parametrize("ruling", ["change", "veto"])
@pytest.mark.parametrize("prompted", [False, True])
def test_a_card_from_behind_the_holding_screen_that_is_ruled_on_afterwards(keep, ruling, prompted):
    def scenario(marked):
        table = Duel(holding=True)
        table.gm.do("token.orders", token=table.viktor, defend="ask" if prompted else "never")
        table.script(HIT if prompted else MISS)
        table.alice.do("combat.act", action="headbutt" if marked else "punch", target=table.viktor)
        if prompted:
            table.answer("block", 1)
        table.gm.do("table.control", holding=False)
        watchers, card, reason = watch(table.spectator), first_action(table), f"Reason {marked}"
        if ruling == "veto":
            table.gm.do("ruling.veto", card=card["id"], reason=reason, **keep)
        else:
            question = next(each["question"] for each in card["steps"] if each["dice"])
            table.gm.do("ruling.change", card=card["id"], question=question, faces=[9], reason=reason, **keep)
            table.accept()
        assert reason in str(table.alice.log)
        return watchers

    require_no_difference(scenario)


@KEEPS
def test_later_play_from_behind_the_holding_screen_stays_off_air_when_it_is_run_again(keep):
    def scenario(marked):
        table = Duel()
        table.punch(MISS)
        table.gm.do("table.control", holding=True)
        table.script(MISS)
        table.gm.do("combat.act", action="headbutt" if marked else "punch", target=table.bobbi)
        table.gm.do("table.control", holding=False)
        watchers = watch(table.spectator)
        table.gm.do("ruling.veto", card=first_action(table)["id"], **keep)
        return watchers

    require_no_difference(scenario)


@KEEPS
def test_a_fight_that_was_all_off_air_is_not_listed_after_its_last_blow_is_corrected(keep):
    table = Duel(holding=True, viktor={"sheet": sheet(10, str=1, con=1)})
    table.gm.do("token.orders", token=table.viktor, defend="never")
    table.punch(HIT, CHEST, 6)
    assert table.gm.view["combat"] is None
    table.gm.do("table.control", holding=False)
    correct(table, first_action(table), "Damage", 5, keep)
    assert (table.spectator.ask("fights")["fights"], table.spectator.log) == ([], [])


@KEEPS
def test_a_ruling_made_behind_the_holding_screen_on_a_card_that_was_on_air(keep):
    def scenario(marked):
        table = Duel()
        table.punch(MISS)
        table.script(MISS)
        table.gm.do("combat.act", action="punch", target=table.bobbi)
        watchers = watch(table.spectator)
        table.gm.do("table.control", holding=True)
        correct(table, actions(table.gm)[1], "Attack", 9, keep | {"reason": f"Reason {marked}"})
        table.gm.do("table.control", holding=False)
        assert f"Reason {marked}" in str(table.alice.log)
        correct(table, first_action(table), "Attack", 9, {"keep": True})
        return watchers

    require_no_difference(scenario)


@KEEPS
@pytest.mark.parametrize("ruling", ["change", "veto"])
def test_a_private_request_whose_power_is_ruled_on(keep, ruling):
    def scenario(marked):
        table = Duel()
        watchers = watch(table.bob, table.spectator)
        request = table.alice.do("request.make", text=f"Plan {marked}", private=True)
        table.script(3, CHEST)
        table.gm.do("request.answer", request=request, power={"name": "Lamp", "damage": "1D6"}, target=table.viktor)
        if ruling == "change":
            correct(table, first_action(table), "Damage", 1, keep)
            assert f"Plan {marked}" in str(table.alice.log)
        else:
            table.gm.do("ruling.veto", card=first_action(table)["id"], **keep)
            assert "The GM vetoes" in table.bob.card["text"]
        return watchers

    require_no_difference(scenario)
