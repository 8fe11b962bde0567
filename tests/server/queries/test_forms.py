"""What the forms are told: the edits that suit a selection, and what is an object."""

import pytest

from tests.server.table.tabletop import RULE_SETS, Tabletop

CRATE = {"body": "object"}


def suited(table, token, *more):
    return {edit["edit"]: edit for edit in table.gm.ask("edits", token=token, more=more)["edits"]}


def test_an_edit_is_listed_for_those_whom_it_suits_with_the_choices_of_all():
    table = Tabletop("t2k")
    plain, crate = table.token("Bobbi", (1, 1), side="Party"), table.token("Crate", (5, 5), sheet=CRATE)
    guard = table.token("Guard", (2, 1), sheet={"morale": 10, "weapons": [{"name": "axe"}]})
    assert not {"end-effect", "gear", "morale"} & suited(table, plain).keys()
    assert not {"effect", "pass-time"} & suited(table, crate).keys()
    for token, name in ((plain, "Brave"), (guard, "Dazed")):
        table.gm.do("ruling.edit", edit="effect", tokens=[token], options={"name": name})
    edits = suited(table, plain, guard, crate)
    assert edits["end-effect"]["options"]["properties"]["name"]["enum"] == [None, "Brave", "Dazed"]
    assert (edits["gear"]["tokens"], edits["pass-time"]["tokens"]) == ([guard], [plain, guard])
    table.gm.do("combat.start")
    edits = suited(table, plain, guard)
    assert (edits["morale"]["tokens"], "pass-time" in edits) == ([guard], False)


def test_a_sheet_is_described_as_the_rules_read_it():
    gm = Tabletop("t2k").gm
    assert gm.ask("describe", kind="sheet", data={})["body"] == "person"
    crate = gm.ask("describe", kind="sheet", data={"prop": {"cover": 5}})
    assert (crate["body"], crate["prop"]["cover"]) == ("object", 5)
    assert "“str”" in gm.ask("describe", kind="sheet", data={"str": 99})["problem"]


def test_damage_each_round_is_described_as_it_was_typed():
    described = Tabletop("t2k").gm.ask("describe", kind="effect", data={"name": "Alight", "damage_each_round": "1d6"})
    assert described["text"].startswith("1D6 damage each round")


def test_an_object_is_marked_in_the_roster_and_does_not_travel_with_the_party():
    table = Tabletop("t2k")
    table.token("Bobbi", (1, 1), side="Party")
    table.token("Crate", (5, 5), sheet=CRATE, side="Party")
    roster = {each["name"]: (each["is_object"], each["travels"]) for each in table.gm.view["gm"]["roster"].values()}
    assert roster == {"Bobbi": (False, True), "Crate": (True, False)}


def test_an_extra_that_no_browser_could_read_is_refused():
    described = Tabletop("t2k").gm.ask("describe", kind="sheet", data={"extras": {"__proto__": 1}})
    assert "“extras”" in described["problem"]


@pytest.mark.parametrize("rules", RULE_SETS)
def test_harm_lists_the_places_that_a_body_has(rules):
    table = Tabletop(rules)
    person, dog = table.token("Bobbi", (1, 1)), table.token("Rex", (3, 1), sheet={"body": "animal"})
    crate = table.token("Crate", (5, 5), sheet=CRATE)

    def places(*tokens):
        return suited(table, *tokens)["harm"]["options"]["properties"].get("location", {}).get("labels", {})

    assert places(person)["left-arm"] == places(person, crate)["left-arm"] == "Left arm"
    assert (places(dog)["left-arm"], places(dog)["right-leg"]) == ("Left foreleg", "Right hind leg")
    assert places(crate) == {}
