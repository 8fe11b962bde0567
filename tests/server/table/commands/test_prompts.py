import pytest

from fracas_rules.engine import exchange
from fracas_server.table import schedule
from tests.server.table.duel import BLOCKED, CHEST, HIT, MISS, Duel, actions, blows, step
from tests.server.table.tabletop import NOON, RULE_SETS, Tabletop


def test_a_prompt_goes_to_the_defender_and_the_gm_and_everyone_sees_who_is_awaited():
    table = Duel()
    table.punch_back(HIT)
    prompt = table.alice.view["prompt"]
    assert [choice["id"] for choice in prompt["choices"]] == ["block", "none"]
    assert [offer["do"] for offer in table.alice.view["offers"]] == [choice["do"] for choice in prompt["choices"]]
    assert table.gm.view["prompt"] == prompt
    for viewer in (table.bob, table.spectator):
        assert (viewer.view["prompt"], viewer.view["offers"]) == (None, [])
        assert "Bobbi" in viewer.view["waiting"]["text"]
    assert [viewer.view["waiting"]["yours"] for viewer in (table.gm, table.alice, table.bob)] == [False, True, False]


def test_the_answer_finishes_the_card_that_the_attack_began():
    table = Duel()
    table.punch_back(HIT)
    pending = actions(table.bob)[-1]
    table.answer("block", BLOCKED, by=table.alice)
    (card,) = [card for card in table.bob.log if card["id"] == pending["id"]]
    assert (pending["tone"], card["tone"], card["blows"]) == ("pending", "stopped", [])


def test_a_prompt_is_answered_once_by_its_own_seat_with_one_of_its_choices():
    table = Duel()
    table.punch_back(HIT)
    ticket, alice = table.alice.view["prompt"]["id"], table.alice
    assert table.bob.refused("prompt.answer", prompt=ticket, choice="none").code == "forbidden"
    assert alice.refused("prompt.answer", prompt=ticket, choice="parry").code == "illegal"
    assert alice.refused("prompt.answer", prompt=ticket).code == "invalid"
    assert alice.refused("prompt.answer", prompt=ticket, faces=[1]).code == "invalid"
    alice.do("prompt.answer", prompt=ticket, choice="none")
    assert alice.refused("prompt.answer", prompt=ticket, choice="none").code == "stale"
    assert table.gm.refused("prompt.cancel", prompt=ticket).code == "stale"


def test_a_prompt_keeps_its_dice_over_a_restart():
    table = Duel()
    table.punch_back(HIT)
    before = table.alice.view
    table.restart()
    assert table.alice.view == before
    table.answer("none", CHEST, 2)
    assert step(actions(table.gm)[-1], "Attack")["faces"] == [HIT]


def test_a_cancelled_exchange_leaves_all_as_it_was_before_the_action():
    table = Duel()
    before = table.gm.view
    table.punch(HIT)
    table.gm.do("prompt.cancel", prompt=table.state.prompt.ticket, reason="Wrong target")
    after = table.gm.view
    assert (after["tokens"], after["combat"]["order"]) == (before["tokens"], before["combat"]["order"])
    assert (after["prompt"], actions(table.alice)) == (None, [])
    assert table.alice.card["rulings"][0]["reason"] == "Wrong target"


@pytest.mark.parametrize(("order", "faces", "tone"), [("always", [BLOCKED], "stopped"), ("never", [CHEST, 2], "hit")])
def test_a_standing_order_answers_in_place_of_a_prompt(order, faces, tone):
    table = Duel()
    table.alice.do("token.orders", token=table.bobbi, defend=order)
    table.punch_back(HIT, *faces)
    card = actions(table.alice)[1]
    assert (table.state.prompt, card["tone"]) == (None, tone)
    assert "standing order" in step(card, "Defence")["result"]


def test_a_standing_order_given_while_a_prompt_is_open_answers_it():
    table = Duel()
    table.punch_back(HIT)
    assert not table.tick()
    table.alice.do("token.orders", token=table.bobbi, defend="never")
    assert table.tick()
    assert actions(table.alice)[1]["tone"] == "hit"


def test_the_tables_order_answers_for_npcs_and_never_for_a_players_fighter():
    table = Duel(npc_defence="always")
    table.punch(HIT, MISS, CHEST, 2)
    assert "standing order" in step(actions(table.gm)[0], "Defence")["result"]
    table.gm.do("ruling.undo")
    table.punch_back(HIT)
    assert table.alice.view["prompt"]["token"] == table.bobbi


def test_an_npcs_own_order_comes_before_the_tables_until_it_is_taken_away():
    table = Duel(npc_defence="never")
    table.gm.do("token.orders", token=table.viktor, defend="ask")
    table.punch(HIT)
    assert not table.tick()
    table.gm.do("token.orders", token=table.viktor, defend=None)
    orders = table.gm.view["tokens"][table.viktor]["orders"]
    assert (orders["defend"], orders["inherited"]) == ("never", True)
    assert table.tick()
    assert actions(table.alice)[0]["tone"] == "hit"


def test_standing_orders_are_shown_only_to_those_who_give_them():
    table = Duel()
    assert [viewer.view["tokens"][table.bobbi]["orders"] is not None for viewer in table.others] == [True, False, False]


def test_when_the_timer_runs_out_the_best_defence_is_used():
    table = Duel(prompt_seconds=30)
    table.punch_back(HIT)
    assert table.spectator.view["waiting"]["deadline"] == NOON + 30_000
    assert not table.tick(29.999)
    table.script(BLOCKED)
    assert table.tick(0.001)
    assert step(actions(table.alice)[1], "Defence")["result"] == "Block (by timer)"


def test_every_node_makes_the_same_id_for_a_timeout():
    table = Duel(prompt_seconds=30)
    table.punch_back(HIT)
    here = schedule.due_command(table.state)
    table.restart()
    assert schedule.due_command(table.state) == here


def test_a_pause_stops_the_timer_and_gives_the_time_back():
    table = Duel(prompt_seconds=30)
    table.punch_back(HIT)
    table.gm.do("table.control", paused=True)
    assert not table.tick(600)
    table.gm.do("table.control", paused=False)
    assert not table.tick(29)
    assert table.tick(1)


def test_a_timer_set_or_lifted_applies_to_the_open_prompt():
    table = Duel()
    table.punch_back(HIT)
    table.gm.do("table.control", prompt_seconds=5)
    assert table.alice.view["waiting"]["deadline"] == NOON + 5000
    table.gm.do("table.control", prompt_seconds=None)
    assert not table.tick(600)


@pytest.mark.parametrize("way", ["ruling.veto", "ruling.undo"])
def test_a_prompt_that_comes_back_from_review_has_its_full_time(way):
    table = Duel(prompt_seconds=30)
    table.punch_back(HIT)
    table.gm.do("table.control", review=True)
    table.answer("none", by=table.alice)
    assert not table.tick(600)
    table.gm.do(way, **({"draft": table.draft["id"]} if way == "ruling.veto" else {}))
    assert table.alice.view["waiting"]["deadline"] == table.now + 30_000


def test_physical_dice_need_the_gms_leave():
    table = Duel()
    assert table.alice.refused("token.orders", token=table.bobbi, physical=True).code == "forbidden"


def typing_dice():
    table = Duel(physical_dice=True)
    table.alice.do("token.orders", token=table.bobbi, physical=True)
    table.punch()
    return table, table.alice.view["prompt"]


def test_typed_dice_decide_the_roll_and_are_marked():
    table, prompt = typing_dice()
    assert (prompt["kind"], prompt["sides"]) == ("dice", [10])
    table.alice.do("prompt.answer", prompt=prompt["id"], faces=[MISS])
    attack = step(actions(table.spectator)[0], "Attack")
    assert (attack["faces"], attack["physical"], attack["result"]) == ([MISS], True, "Failure")


@pytest.mark.parametrize("faces", [[0], [11], [-1], [1, 1], []])
def test_typed_dice_must_be_faces_of_the_dice_asked_for(faces):
    table, prompt = typing_dice()
    refusal = table.alice.refused("prompt.answer", prompt=prompt["id"], faces=faces)
    assert refusal.code == "invalid"
    assert "1 to 10" in refusal.message


def test_a_prompt_for_dice_can_be_left_to_the_server():
    table, _ = typing_dice()
    table.script(MISS)
    table.alice.do(**table.alice.view["offers"][0]["do"])
    attack = step(actions(table.alice)[0], "Attack")
    assert (attack["faces"], attack["physical"]) == ([MISS], False)


def test_no_dice_can_be_typed_once_the_gm_has_withdrawn_the_leave():
    table, prompt = typing_dice()
    table.gm.do("table.control", physical_dice=False)
    assert table.alice.refused("prompt.answer", prompt=prompt["id"], faces=[1]).code == "forbidden"


def test_the_dice_that_the_gm_types_for_an_npc_are_not_named_to_the_others():
    table = Duel(physical_dice=True)
    table.gm.do("token.orders", token=table.viktor, physical=True)
    table.alice.do("token.orders", token=table.bobbi, defend="never")
    table.punch_back()
    for face in (HIT, CHEST, 2):
        # The damage die would give away STR × skill.
        assert "1D6" not in str([(viewer.log, viewer.view["waiting"]) for viewer in table.others])
        table.gm.do("prompt.answer", prompt=table.state.prompt.ticket, faces=[face])
    assert blows(actions(table.bob)[-1]) == [("chest", 2)]


def test_a_change_of_settings_cancels_the_open_exchange():
    table = Duel()
    table.punch(HIT)
    table.gm.do("rules.set", settings={"edition": "2.2"})
    assert (table.gm.view["prompt"], table.current, actions(table.gm)) == (None, table.bobbi, [])
    assert any("cancelled" in card["text"] for card in table.alice.log)


def test_an_exchange_opened_under_another_release_of_the_rules_is_cancelled(monkeypatch):
    table = Duel()
    table.punch(HIT)
    monkeypatch.setattr(table.state.rules, "fingerprint", "a later release")
    table.answer("none")
    assert (table.state.prompt, table.current, table.wounds(table.viktor)) == (None, table.bobbi, [])
    assert "cancelled" in table.alice.card["text"]


def test_a_result_of_another_release_of_the_rules_takes_only_direct_edits(monkeypatch):
    table = Duel()
    table.land()
    (card,) = actions(table.gm)
    monkeypatch.setattr(table.state.rules, "fingerprint", "a later release")
    refusal = table.gm.refused("ruling.change", card=card["id"], question=step(card, "Damage")["question"], reroll=True)
    assert "direct edit" in refusal.message
    table.gm.do("ruling.edit", edit="heal", tokens=[table.viktor])
    assert table.wounds(table.viktor) == []


def break_the_rules(monkeypatch):
    monkeypatch.setattr(exchange, "play", lambda fight, cause: {}["Viktor’s secret"])


def test_a_rule_that_throws_refuses_the_action_and_is_logged(monkeypatch, caplog):
    table = Duel()
    break_the_rules(monkeypatch)
    refusal = table.alice.refused("combat.act", action="punch", target=table.viktor)
    assert refusal.code == "unavailable"
    assert "secret" not in refusal.message
    assert "KeyError" in caplog.text


def test_a_rule_that_throws_after_a_prompt_cancels_the_exchange_and_play_goes_on(monkeypatch):
    table = Duel()
    table.punch(HIT)
    with monkeypatch.context() as patch:
        break_the_rules(patch)
        table.answer("none")
    assert "cancelled" in table.alice.card["text"]
    table.land(2)
    assert blows(actions(table.alice)[0]) == [("chest", 2)]


@pytest.mark.parametrize("rules", RULE_SETS)
def test_autoplay_for_the_fight_finishes_it(rules):
    table = Tabletop(rules, demo=True)
    table.gm.do("combat.autoplay", tokens=list(table.state.tokens), span="fight")
    steps = 0
    while table.tick():
        assert (steps := steps + 1) < 1000
    assert table.gm.ask("fights")["fights"][0]["over"]


def test_autoplay_for_a_turn_ends_with_that_turn():
    table = Duel()
    table.alice.do("token.orders", token=table.bobbi, defend="never")
    table.gm.do("combat.autoplay", tokens=[table.viktor], span="turn")
    assert not table.tick()
    table.punch(MISS)
    assert table.tick()
    assert actions(table.gm)[1]["actor"] == table.viktor
    assert table.gm.view["tokens"][table.viktor]["orders"]["autoplay"] == "off"


def test_autoplay_ends_with_its_combat():
    table = Duel()
    table.gm.do("combat.autoplay", tokens=[table.bobbi], span="fight")
    table.gm.do("combat.end")
    table.gm.do("combat.start")
    assert not table.tick()


@pytest.mark.parametrize(
    "stop", [{"type": "table.control", "paused": True}, {"type": "ruling.undo"}, {"type": "combat.autoplay"}]
)
def test_the_gm_can_stop_autoplay(stop):
    table = Duel()
    both = [table.bobbi, table.viktor]
    table.gm.do("combat.autoplay", tokens=both, span="fight")
    assert table.tick()
    table.gm.do(**stop | ({"tokens": both, "span": "off"} if stop["type"] == "combat.autoplay" else {}))
    assert not table.tick(600)


def test_autoplay_waits_for_review():
    table = Duel(review=True)
    table.gm.do("combat.autoplay", tokens=[table.bobbi], span="fight")
    assert table.tick()
    assert table.draft
    assert not table.tick(600)
