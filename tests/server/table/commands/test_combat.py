import pytest

from tests.server.table.duel import CHEST, HIT, MISS, Duel, actions, blows, sheet
from tests.server.table.tabletop import RULE_SETS, Tabletop


def knock_out(table, token):
    table.gm.do("ruling.edit", edit="condition", tokens=[token], options={"condition": "unconscious"})


@pytest.mark.parametrize("rules", RULE_SETS)
def test_a_demo_has_begun_with_its_fighters_in_reach_and_nothing_to_undo(rules):
    table = Tabletop(rules, demo=True)
    view = table.gm.view
    assert len(view["combat"]["order"]) >= 2
    assert {offer["do"]["action"] for offer in view["offers"]} - {"move", "pass"}
    assert table.gm.refused("ruling.undo").code == "illegal"


def test_a_combat_needs_two_sides_and_there_is_one_at_a_time():
    table = Duel(start=False)
    assert "two sides" in table.gm.refused("combat.start", sides={table.viktor: "Party"}).message
    assert table.gm.view["tokens"][table.viktor]["side"] == "Foes"
    table.gm.do("combat.start")
    assert table.gm.refused("combat.start").code == "illegal"


def test_a_combat_starts_with_the_tokens_sides_and_surprise_given():
    table = Duel(start=False)
    olga = table.token("Olga", (7, 5), sheet=sheet(14))
    table.gm.do("combat.start", tokens=[table.viktor, olga], sides={olga: "Rebels"}, surprised=[table.viktor])
    tokens = table.bob.view["tokens"]
    assert table.order == [olga, table.viktor]
    assert tokens[olga]["side"] == "Rebels"
    assert [condition["id"] for condition in tokens[table.viktor]["conditions"]] == ["surprised"]


def test_offers_go_to_whoever_may_act_and_to_the_gm():
    table = Duel()
    offered = [offer["do"]["action"] for offer in table.alice.view["offers"]]
    assert {"punch", "kick", "headbutt", "grapple"} <= set(offered)
    assert not {"pass", "delay", "yield"} & set(offered)
    assert table.gm.view["offers"] == table.alice.view["offers"]
    for viewer in (table.bob, table.spectator):
        assert (viewer.view["offers"], viewer.view["combat"]["turn"]) == ([], None)


def test_at_most_one_move_is_offered_toward_each_foe():
    table = Duel()
    table.gm.do("token.move", token=table.viktor, to=[20, 5])
    table.enlist("Olga", (5, 18), 8)
    assert [offer["do"]["action"] for offer in table.alice.view["offers"]] == ["move", "move"]


def test_pass_is_offered_only_when_nothing_else_is():
    table = Duel(viktor={"hidden": True})
    (offer,) = table.alice.view["offers"]
    assert offer["do"]["action"] == "pass"
    table.alice.do(**offer["do"])
    assert table.current == table.viktor


def test_a_second_click_on_an_offer_is_stale():
    table = Duel()
    table.gm.do("ruling.initiative", token=table.viktor, value=1)
    offer = table.alice.view["offers"][0]
    table.script(MISS)
    table.alice.do(**offer["do"])
    assert table.current == table.bobbi
    assert table.alice.refused(**offer["do"]).code == "stale"


def test_a_second_click_is_stale_also_when_the_first_opened_a_prompt():
    table = Duel()
    offer = table.alice.view["offers"][0]
    table.script(HIT)
    table.alice.do(**offer["do"])
    assert table.alice.refused(**offer["do"]).code == "stale"


def test_a_player_acts_only_for_their_own_token_and_on_its_turn():
    table = Duel()
    assert table.bob.refused("combat.act", action="pass").code == "forbidden"
    assert table.bob.refused("combat.act", action="pass", token=table.bobbi).code == "forbidden"
    table.punch(MISS)
    refusal = table.alice.refused("combat.act", action="punch", token=table.bobbi, target=table.viktor)
    assert (refusal.code, refusal.message) == ("illegal", "It is not Bobbi’s turn.")


@pytest.mark.parametrize(
    "privilege",
    [
        {"ruling": True},
        {"review": True},
        {"situation": {"surprised": True}},
        {"modifiers": {"x": [{"label": "Luck", "value": 9}]}},
    ],
)
def test_a_player_cannot_use_the_gms_fields_of_an_action(privilege):
    table = Duel()
    punch = {"type": "combat.act", "action": "punch", "target": table.viktor, **privilege}
    assert table.alice.refused(**punch).code == "forbidden"
    assert table.alice.denied("odds", do=punch).code == "forbidden"


def test_an_illegal_action_is_refused_with_its_cause():
    table = Duel()
    refused = table.alice.refused
    assert "Did you mean “punch”" in refused("combat.act", action="punsh", target=table.viktor).message
    assert "needs a target" in refused("combat.act", action="punch").message
    assert "power" in refused("combat.act", action="punch", target=table.viktor, options={"power": 9}).message
    assert refused("combat.act", action="punch", target=table.bobbi).code == "illegal"
    assert "not in the combat" in refused("combat.act", action="punch", target=table.token("Barman", (4, 5))).message
    table.gm.do("token.move", token=table.viktor, to=[7, 5])
    assert "out of reach: 4 m" in refused("combat.act", action="punch", target=table.viktor).message


def test_everyone_reads_the_same_sentence_for_a_blow():
    table = Duel()
    table.land(3)
    for viewer in table.viewers:
        (card,) = actions(viewer)
        assert card["text"] == "Bobbi punches Viktor in the chest: 3 damage"
        assert blows(card) == [("chest", 3)]


def test_a_knock_out_ends_the_combat_and_the_wounds_outlast_it():
    table = Duel(viktor={"sheet": sheet(10, str=1, con=2)})
    table.land(4)
    view = table.gm.view
    assert (view["combat"], view["offers"], view["waiting"]) == (None, [], None)
    assert view["tokens"][table.viktor]["out"]
    assert "Party" in table.spectator.card["text"]
    assert [wound["parts"] for wound in table.wounds(table.viktor)] == [["chest"]]


def test_removing_a_fighter_before_their_turn_leaves_the_turn_where_it_is():
    table = Duel()
    olga = table.enlist("Olga", (4, 5), 8)
    offer = table.alice.view["offers"][0]
    table.gm.do("token.delete", token=olga)
    assert table.current == table.bobbi
    assert table.alice.view["combat"]["turn"] == offer["do"]["turn"]


@pytest.mark.parametrize("command", ["token.delete", "combat.leave"])
def test_removing_a_fighter_on_their_turn_passes_it_to_the_next(command):
    table = Duel()
    olga = table.enlist("Olga", (4, 5), 8)
    table.punch(MISS)
    table.gm.do(command, token=table.viktor)
    assert (table.current, table.order) == (olga, [table.bobbi, olga])


def test_joining_or_a_new_initiative_starts_and_ends_no_turn():
    table = Duel()
    turn = table.alice.view["combat"]["turn"]
    olga = table.enlist("Olga", (4, 5), 15)
    assert table.order == [olga, table.bobbi, table.viktor]
    table.gm.do("ruling.initiative", token=table.bobbi, value=2)
    for viewer in table.viewers:
        combat = viewer.view["combat"]
        assert [place["token"] for place in combat["order"]] == [olga, table.viktor, table.bobbi]
        assert combat["current"] == table.bobbi
    assert table.alice.view["combat"]["turn"] == turn
    table.gm.do("ruling.initiative", token=table.bobbi, value=None)
    assert table.order == [olga, table.bobbi, table.viktor]


def test_the_first_in_the_order_is_skipped_if_out_when_a_round_starts():
    table = Duel()
    knock_out(table, table.enlist("Olga", (4, 5), 15))
    while table.gm.view["combat"]["round"] == 1:
        table.gm.do("combat.act", action="pass")
    assert table.current == table.bobbi


def test_a_stun_on_the_first_fighter_ends_with_the_round_and_not_a_turn_late():
    table = Duel()
    table.punch(MISS)
    table.gm.do("ruling.edit", edit="condition", tokens=[table.bobbi], options={"condition": "stunned"})
    while (combat := table.gm.view["combat"])["round"] == 1:
        assert combat["current"] == table.viktor
        table.gm.do("combat.act", action="pass")
    assert table.current == table.bobbi
    assert table.gm.view["tokens"][table.bobbi]["conditions"] == []


def test_delay_goes_to_the_end_of_the_order_and_yield_gives_up_the_fight():
    table = Duel()
    table.alice.do("combat.act", action="delay")
    assert (table.current, table.order) == (table.viktor, [table.viktor, table.bobbi])
    table.gm.do("combat.act", action="yield")
    assert table.gm.view["combat"] is None
    assert table.gm.ask("fights")["fights"][0]["winner"] == "Party"


def test_a_player_joins_on_their_own_side_and_flees_on_their_own_turn():
    table = Duel()
    carl = table.token("Carl", (4, 5), owner=table.bob.seat, sheet=sheet(11))
    assert table.bob.refused("combat.join", token=carl, side="Foes").code == "forbidden"
    table.bob.do("combat.join", token=carl)
    assert table.bob.refused("combat.join", token=carl).code == "illegal"
    assert table.bob.refused("combat.leave", token=carl).code == "illegal"
    table.punch(MISS)
    table.bob.do("combat.leave", token=carl)
    assert table.order == [table.bobbi, table.viktor]


def test_a_controlled_fighter_cannot_flee():
    table = Duel()
    table.gm.do("ruling.edit", edit="hold", tokens=[table.bobbi], other=table.viktor)
    assert "cannot flee" in table.alice.refused("combat.leave", token=table.bobbi).message


def test_a_change_of_sides_that_leaves_one_ends_the_combat():
    table = Duel()
    table.gm.do("token.edit", token=table.viktor, side="Party")
    assert table.gm.view["combat"] is None


def test_a_change_of_owner_that_puts_a_fighter_out_moves_the_combat_on():
    table = Duel()
    table.gm.do("rules.set", settings={"beaten": "npcs"})
    table.enlist("Carl", (4, 5), 8, owner=table.bob.seat)
    table.gm.do("ruling.edit", edit="damage", tokens=[table.bobbi], options={"amount": 24})
    table.gm.do("token.edit", token=table.bobbi, owner=None)
    view = table.gm.view
    assert view["tokens"][view["combat"]["current"]]["out"] is None
    table.gm.do(**view["offers"][0]["do"])


def test_a_paused_table_stops_the_players_play_but_not_their_chat_or_the_gm():
    table = Duel(paused=True)
    assert (table.alice.view["table"]["paused"], table.alice.view["offers"]) == (True, [])
    assert table.alice.refused("combat.act", action="pass").code == "busy"
    assert table.alice.refused("token.move", token=table.bobbi, to=[4, 4]).code == "busy"
    table.alice.do("chat.say", text="Back in five")
    table.gm.do("combat.act", action="pass")
    table.script(HIT)
    table.gm.do("combat.act", action="punch", target=table.bobbi)
    assert table.alice.refused("prompt.answer", prompt=table.state.prompt.ticket, choice="none").code == "busy"
    table.gm.do("table.control", paused=False)
    table.answer("none", CHEST, 2, by=table.alice)
    assert blows(actions(table.alice)[-1]) == [("chest", 2)]


def test_range_on_hexes_is_counted_in_hex_steps():
    table = Tabletop("d100", demo=True)
    isaura, brannock = table.id_of("Isaura"), table.id_of("Brannock")
    table.gm.do("token.move", token=isaura, to=[4, 4])

    def why_not(cell):
        table.gm.do("token.move", token=brannock, to=cell)
        strike = {"type": "combat.act", "action": "strike", "token": isaura, "target": brannock}
        return table.gm.ask("odds", do=strike)["why_not"] or ""

    # Odd rows lie half a hex to the right, so of the two "diagonals" below an even row only the left one touches.
    assert "reach" not in why_not([3, 5])
    assert "2 m" in why_not([5, 5])


def test_reach_to_a_large_token_is_to_its_nearest_cell():
    table = Duel(viktor={"size": 3})
    table.gm.do("token.move", token=table.bobbi, to=[10, 7])
    assert "out of reach: 4 m" in table.alice.refused("combat.act", action="punch", target=table.viktor).message
    table.gm.do("token.move", token=table.bobbi, to=[9, 7])
    table.punch(MISS)
    assert table.current == table.viktor
