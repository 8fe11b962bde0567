"""The furnished fight that a new table can start with."""

import pytest
from msgspec.structs import replace

from fracas_rules.interface import find_ruleset
from fracas_schema.commands import TableCreate
from fracas_schema.values import Refusal
from fracas_server.table import showcase
from fracas_server.table.founding import found
from tests.rules.art import ICONS
from tests.server.table.tabletop import RULE_SETS, SeededChance, Tabletop

MOST_STEPS = 120


def fighters(viewer):
    return {token: each for token, each in viewer.view["tokens"].items() if not each["prop"]}


def require_a_furnished_fight(table):
    view, everyone = table.gm.view, fighters(table.gm)
    assert {wall["kind"] for wall in view["walls"].values()} == {"wall", "door", "window"}
    assert (view["scene"]["sight"], bool(view["floors"])) == ("party", True)
    assert len(everyone) >= 6
    assert {place["token"] for place in view["combat"]["order"]} == everyone.keys()
    assert {each["icon"] for each in everyone.values()} <= ICONS
    assert len({each["icon"] for each in everyone.values()}) == len(everyone)

    (hidden,) = [token for token, each in everyone.items() if each["hidden"]]
    assert fighters(table.seat("Alice")).keys() == fighters(table.spectator).keys() == everyone.keys() - {hidden}
    assert everyone[view["combat"]["current"]]["side"] == "Party"
    assert any(offer["do"].get("target") for offer in view["offers"]), "The first to act has nobody to strike"


@pytest.mark.parametrize("rules", RULE_SETS)
def test_each_rule_set_opens_on_a_furnished_fight_that_plays_itself_to_an_end(rules):
    table = Tabletop(rules, showcase=True)
    require_a_furnished_fight(table)
    view = table.gm.view
    assert {each["prop"]["icon"] for each in view["tokens"].values() if each["prop"]} <= ICONS
    assert sum(bool(each["sheet"]["weapons"]) for each in fighters(table.gm).values()) >= 6
    assert (view["gm"]["undo"], view["gm"]["hints"]) == (None, ["blow", "ruling", "invite"])

    table.gm.do("combat.autoplay", tokens=list(fighters(table.gm)), span="fight")
    steps = next(step for step in range(MOST_STEPS) if not table.tick())
    assert steps > 10
    assert table.spectator.card["text"].startswith("The combat is over: victory for")
    assert not any(each["hidden"] for each in fighters(table.gm).values())


@pytest.mark.parametrize("rules", RULE_SETS)
def test_a_rule_set_with_no_showcase_of_its_own_gets_the_guardroom(rules, monkeypatch):
    monkeypatch.setattr(showcase, "FILE", "absent.toml")
    table = Tabletop(rules, showcase=True)
    assert table.gm.view["scene"]["name"] == "The old guardroom"
    require_a_furnished_fight(table)


def test_the_demo_stays_a_plain_duel_with_no_hints():
    view = Tabletop("t2k", demo=True).gm.view
    assert (len(view["tokens"]), view["walls"], view["floors"], view["gm"]["hints"]) == (2, {}, {}, [])


def test_a_table_cannot_start_with_both():
    with pytest.raises(Refusal, match="not both"):
        found("table", TableCreate(name="Both", rules="t2k", demo=True, showcase=True), SeededChance(0))


@pytest.mark.parametrize("fields", [{"stock": "Balrog"}, {"weapons": ("Balrog",)}])
def test_a_showcase_that_asks_for_what_is_not_in_stock_is_refused_by_name(fields, monkeypatch):
    usual = showcase.showcase_of(find_ruleset("adnd"))
    odd = replace(usual, props=(), fighters=(showcase.Fighter(name="Odd", at=(1, 1), **fields),))
    monkeypatch.setattr(showcase, "showcase_of", lambda ruleset: odd)
    with pytest.raises(Refusal, match="“Balrog”, which the rule set’s stock does not have"):
        Tabletop("adnd", showcase=True)


def test_no_ruling_reaches_back_into_the_making_of_the_table():
    table = next(each for seed in range(9) if (each := Tabletop("adnd", showcase=True, seed=seed)).gm.card["rulings"])
    before = table.gm.view
    for card in before["log"]:
        for ruling in ("ruling.veto", "ruling.rewind"):
            assert not table.gm.attempt(ruling, card=card["id"]), (ruling, card["text"])
    assert not table.gm.attempt("ruling.undo")
    assert table.gm.view == before

    table.gm.do("combat.end")
    (fight,) = table.spectator.ask("fights")["fights"]
    assert table.spectator.ask("replay", fight=fight["fight"])["start"]["floors"] == table.spectator.view["floors"]
