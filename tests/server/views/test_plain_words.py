"""What a person reads on a card or in a refusal is whole, and in their words."""

import pytest

from tests.rules.d100.arena import SWORDSMAN
from tests.server.table.tabletop import Tabletop


def test_a_d100_damage_step_gives_its_total_to_those_who_know_every_term():
    table, steps = Tabletop("d100", demo=True), []
    table.gm.do("token.edit", token=table.id_of("Isaura"), owner=table.seat("Alice").seat)
    while offers := table.gm.view["offers"]:
        table.gm.do(**offers[0]["do"])
    for viewer in (table.gm, table.spectator):
        steps.append([step for card in viewer.log for step in card["steps"] if step["label"] == "Isaura: Damage"])
    whole = [step for step in steps[0] if "Protection" not in [mod["label"] for mod in step["mods"]]]
    assert whole and steps[1]
    for step in whole:
        assert step["comes_to"] == step["faces"][0] + sum(mod["value"] for mod in step["mods"])
    assert {(step["partial"], step["comes_to"]) for step in steps[1]} == {(True, None)}


def test_a_glance_comes_to_half_of_the_die_and_the_rating_less_the_armour():
    table, die, rating, armour = Tabletop("d100"), 19, 8, 2
    table.gm.do("table.control", open_rolls=True)
    attacker = table.token("Ada", (5, 5), sheet=SWORDSMAN, side="Party")
    target = table.token("Bo", (6, 5), sheet={"armour": {"arms": armour}})
    table.gm.do("combat.start")
    table.gm.do("ruling.turn", token=attacker)
    table.script(*{"strike": 70, "dodge": 50, "location": 3, "part": 1, "damage": die}.values())
    table.gm.do("combat.act", action="strike", target=target)
    table.gm.do(**next(offer["do"] for offer in table.gm.view["offers"] if offer["label"] == "Dodge"))
    (damage,) = [step for card in table.spectator.log for step in card["steps"] if step["label"] == "Ada: Damage"]
    assert (damage["comes_to"], damage["result"]) == ((die + rating) // 2 - armour, "Stun")
    assert "comes to 11;" in table.spectator.ask("log-export")["text"]


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"name": " "}, "“name” must be one line of text, and not blank."),
        ({"size": "big"}, "“size” must be a whole number, not text."),
        ({"sheet": {"str": "x"}}, "Check the sheet: “str” must be 1 to 25, or 18/01 to 18/00, not “x”."),
        ({"sheet": {"hp": "x"}}, "Check the sheet: “hp” must be a whole number, not text."),
        (
            {"sheet": {"weapons": [{"name": "Club", "damage": "zz"}]}},
            "Check the sheet: at “weapons[0]”, in “damage”, “zz” is not dice; write them like 1D6 or 2D4+1.",
        ),
    ],
)
def test_a_refusal_does_not_quote_the_wire(fields, message):
    assert Tabletop("adnd").gm.refused("token.create", **{"name": "Ada", "at": [1, 1]} | fields).message == message
