"""What the buttons of the action bar say about holds and animals."""

import pytest

from tests.server.table.tabletop import Tabletop


def buttons(rules, attacker, defender):
    """Those that are not folded away, by label. The fighters are from the stock."""
    table = Tabletop(rules)
    stock = {each["name"]: each["sheet"] for each in table.gm.ask("rules")["stock"]}
    actor = table.token(attacker, (5, 5), sheet=stock[attacker], side="Red")
    target = table.token(defender, (6, 5), sheet=stock[defender], side="Blue")
    table.gm.do("combat.start")
    table.gm.do("ruling.turn", token=actor)
    actions = table.gm.ask("actions", token=actor, target=target, buttons=True)["actions"]
    return {each["label"]: each for each in actions if each["relevant"]}


def test_a_grapple_and_a_strangle_promise_different_things():
    found = buttons("t2k", "Conscript", "Looter")
    assert (found["Grapple"]["promise"], found["Strangle"]["promise"]) == ("toward control", "toward a knock-out")


def test_a_dog_has_one_button_to_bite_with():
    found = buttons("d100", "Dog", "Footpad")
    assert [(label, each["action"]) for label, each in found.items() if each["action"] in ("strike", "bite")] == [
        ("Bite", "strike")
    ]


def test_a_horse_can_still_bite_as_well_as_kick():
    assert buttons("d100", "Horse", "Footpad")["Bite"]["action"] == "bite"


@pytest.mark.parametrize(("rules", "person", "dog"), [("d100", "Footpad", "Dog"), ("t2k", "Conscript", "Guard dog")])
def test_the_odds_and_the_form_for_a_blow_at_an_animal_name_its_forelegs(rules, person, dog):
    blow = next(iter(buttons(rules, person, dog).values()))
    assert "Left foreleg" in [share["label"] for share in blow["odds"]["location"]]
    assert "Left foreleg" in str(blow["options"]) and "Left arm" not in str(blow["options"])
