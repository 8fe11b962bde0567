"""What a card tells the board and the overlay of a blow, and what it keeps from whom."""

import pytest

from fracas_server.live.net.frames import encode
from fracas_server.table.schedule import paces_after
from tests.server.table.duel import BLOCKED, CHEST, HIT, MISS, Duel, actions, sheet, step
from tests.server.table.tabletop import Tabletop

GRENADE = {"name": "Grenade", "range": 30, "area": {"size": 2}, "damage": "1d6"}


def trials(card):
    return [each["trial"] for each in card["steps"] if each["trial"]]


def pair(rules, attacker, defender):
    table = Tabletop(rules)
    table.alice = table.seat("Alice")
    table.hero = table.token("Hero", (5, 5), owner=table.alice.seat, sheet=attacker)
    table.foe = table.token("Foe", (6, 5), sheet=defender)
    table.gm.do("table.control", npc_defence="never")
    table.gm.do("combat.start")
    return table


def test_a_roll_tells_its_range_and_chance_and_only_the_gm_reads_an_npcs():
    table = Duel()
    table.punch(HIT)
    table.answer("block", BLOCKED)
    attack = {"by": table.bobbi, "grade": "success", "least": None, "most": 8, "chance": 8 / 10, "late": False}
    block = {"by": table.viktor, "grade": "success", "least": None, "most": 4, "chance": 4 / 10, "late": False}
    assert trials(actions(table.gm)[0]) == [attack, block]
    for viewer in table.others:
        assert trials(card := actions(viewer)[0]) == [attack]
        assert card["move"] == {"label": "Punch", "manner": "strike", "weapon": None, "blast": None}


def test_a_miss_is_a_failure_and_neither_location_nor_damage_is_a_trial():
    table = Duel()
    table.punch(MISS)
    assert [trial["grade"] for trial in trials(actions(table.bob)[0])] == ["failure"]
    table = Duel()
    table.land(3)
    card = actions(table.bob)[0]
    assert (len(trials(card)), step(card, "Damage")["trial"]) == (1, None)
    blow = {"token": table.viktor, "location": "chest", "damage": 3, "part": None, "harmless": False, "critical": False}
    assert card["blows"] == [blow | {"words": ""}]


def test_a_save_against_being_stunned_comes_after_the_blow():
    table, head = Duel(), 1
    table.punch(HIT)
    table.answer("none", head, 3)
    assert [(each["by"], each["late"]) for each in trials(actions(table.gm)[0])] == [
        (table.bobbi, False),
        (table.viktor, True),
    ]


def test_a_secret_effect_changes_neither_the_range_nor_the_chance_that_others_are_told():
    table = Duel()
    curse = {"name": "Curse", "secret": True, "modifiers": {"attack": -2}}
    table.gm.do("ruling.edit", edit="effect", tokens=[table.bobbi], options=curse)
    table.punch(MISS)
    told = [(trial["most"], trial["chance"]) for who in (table.gm, table.alice) for trial in trials(actions(who)[0])]
    assert told == [(8 - 2, 6 / 10), (8, 8 / 10)]


def test_the_number_to_hit_would_give_an_armour_class_away_so_it_comes_only_with_open_rolls():
    told = []
    for open_rolls in (False, True):
        table = pair("adnd", {"class": "fighter", "level": 1, "str": 10}, {"ac": 5})
        table.gm.do("table.control", open_rolls=open_rolls)
        table.script(2)
        table.gm.do("combat.act", action="high-punch", token=table.hero, target=table.foe, ruling=True)
        told += [(each["grade"], each["least"], each["chance"]) for each in trials(actions(table.spectator)[0])]
    thac0, armour_class = 20, 5
    assert told == [("failure", None, None), ("failure", thac0 - armour_class, 6 / 20)]


HARD_TO_HIT = {
    "t2k": ("punch", 10, {"unarmed": 15, "agl": 1}, {"agl": 1}),
    "adnd": ("high-punch", 1, {"ac": -5}, {"ac": 10}),
    "d100": ("strike", 90, {"agility": 30, "brawling": 90}, {"agility": 30}),
}


@pytest.mark.parametrize("rules", HARD_TO_HIT)
def test_a_miss_is_the_same_bytes_whatever_the_foes_sheet_and_a_secret_curse_made_it_need(rules):
    action, face, *foes = HARD_TO_HIT[rules]
    sent, chances = [], []
    for foe, penalty in zip(foes, (-3, 0), strict=True):
        table = pair(rules, {}, foe)
        curse = {"name": "Curse", "secret": True, "modifiers": {"attack": penalty} if penalty else {}}
        table.gm.do("ruling.edit", edit="effect", tokens=[table.hero], options=curse)
        table.script(face)
        table.gm.do("combat.act", action=action, token=table.hero, target=table.foe, ruling=True)
        sent.append([encode(actions(viewer)) for viewer in (table.alice, table.spectator)])
        chances.append(trials(actions(table.gm)[0])[0]["chance"])
    assert sent[0] == sent[1]
    assert chances[0] < chances[1]


def test_a_multiplied_hit_is_critical_for_everyone():
    table = pair("d100", {"brawling": 60}, {})
    table.script(1)
    table.gm.do("combat.act", action="strike", token=table.hero, target=table.foe, ruling=True)
    card = actions(table.spectator)[0]
    assert "a ×4 hit" in card["text"]
    assert (trials(card)[0]["grade"], card["blows"][0]["critical"]) == ("critical", True)


def test_double_damage_that_no_sentence_tells_of_is_critical_only_to_those_who_see_the_dice():
    table = pair("adnd", {"hp": 90}, {"class": "fighter", "level": 5})
    table.gm.do("rules.chart", chart="high-punch-hits", rows=[{"id": "1", "result": "double"}])
    table.script(20, 1, 2)
    table.gm.do("combat.act", action="high-punch", token=table.foe, target=table.hero, ruling=True)
    assert [actions(who)[0]["blows"][0]["critical"] for who in (table.gm, table.alice)] == [True, False]


@pytest.mark.parametrize(
    ("covered", "hidden", "shown"), [(False, False, True), (True, False, False), (False, True, False)]
)
def test_where_an_area_fell_is_told_only_to_those_who_see_its_user_and_the_spot(covered, hidden, shown):
    table = Duel(start=False, viktor={"sheet": sheet(10, powers=[GRENADE | {"damage": None, "heal": "1d6"}])})
    if covered:
        table.gm.do("fog.paint", paint="cover", cells=[[4, 5]])
    table.gm.do("token.edit", token=table.viktor, hidden=hidden)
    table.gm.do("combat.act", action="power", token=table.viktor, to=[4, 5], ruling=True)
    blast = {"shape": "burst", "at": [4, 5], "size": 1}
    assert actions(table.gm)[0]["move"]["blast"] == blast
    for viewer in table.others:
        assert actions(viewer)[0]["move"]["blast"] == (blast if shown else None)


def test_the_last_card_names_the_winning_side_unless_nobody_can_see_it():
    for hidden, winner in ((False, "Foes"), (True, None)):
        table = Duel(viktor={"side": "Foes"})
        table.gm.do("token.edit", token=table.viktor, hidden=hidden)
        table.alice.do("combat.act", action="yield")
        assert (table.bob.card["tone"], table.bob.card["winner"]) == ("end", winner)


@pytest.mark.parametrize(
    ("sheet", "words"), [({}, "Lasting wound"), ({"body": "object"}, "Damaged")], ids=["person", "object"]
)
def test_a_row_of_a_damage_chart_comes_with_words_for_it(sheet, words):
    table = Tabletop("d100")
    struck = table.token("Struck", (5, 5), sheet=sheet)
    table.gm.do("ruling.edit", edit="damage", tokens=[struck], options={"result": "wound"})
    assert [(blow["damage"], blow["words"]) for blow in table.spectator.card["blows"]] == [("wound", words)]


def test_autoplay_waits_out_a_blow_but_not_a_question_or_a_word_of_chat():
    table = Duel()
    table.punch(HIT)
    table.answer("none", CHEST, 3)
    table.gm.do("chat.say", text="Ouch")
    assert [paces_after([entry]) for entry in table.archive.entries[-3:]] == [0, 2.5, 0]
