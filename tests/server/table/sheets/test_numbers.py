"""`@name` in a typed roll."""

import pytest

from fracas_rules import formula
from fracas_schema.documents import FighterDocument
from tests.server.table.duel import Duel, sent

EXTRAS = {"Stealth": 3, "Sleight of Hand": -2, "Lore": "+4", "Motto": "Never again", "Con": 2, "Rank": 1, "Rank 2": 9}


@pytest.fixture
def table():
    table = Duel(start=False)
    for token, extras in ((table.bobbi, EXTRAS), (table.viktor, {"Treachery": 77})):
        sheet = table.gm.view["tokens"][token]["sheet"]["values"]
        table.gm.do("token.edit", token=token, sheet=sheet | {"extras": extras})
    return table


def working(table, viewer, text, **fields):
    table.script(10)
    viewer.do("chat.say", text=text, **fields)
    return viewer.card["rolls"][0]["working"]


@pytest.mark.parametrize(
    ("name", "added"),
    [
        ("@stealth", "3"),
        ("@STEALTH", "3"),
        ("@sleight_of_hand", "-2"),
        ("@Sleight-of-Hand", "-2"),
        ("@lore", "4"),
        ("@agl", "12"),
        ("@extras.con", "2"),
        ("@sheet.con", "15"),
        ("@stealth-1", "3 - 1"),
        ("@stealth-@lore", "3 - 4"),
        ("@rank-2", "9"),
        ("@rank - 2", "1 - 2"),
    ],
)
def test_a_name_reads_the_speakers_one_fighter(table, name, added):
    assert working(table, table.alice, f"/r 1d20+{name}") == f"10 + {added}"


def test_the_card_says_what_was_read_and_a_line_of_chat_can_read_too(table):
    working(table, table.alice, "/r 1d20+@stealth")
    assert table.spectator.card["lines"] == ["@stealth is 3 for Bobbi"]
    working(table, table.alice, "Mail me@home: [[1d20 + @stealth]]")
    assert table.spectator.card["text"] == "Mail me@home: 13"


def test_a_name_reads_a_part_of_a_field():
    table = Duel(start=False)
    table.gm.do("token.edit", token=table.bobbi, sheet={"powers": [{"name": "Bolt", "damage": "1d6", "uses": 5}]})
    assert working(table, table.alice, "/r 1d20+@powers.1.uses") == "10 + 5"


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("@stelth", "Bobbi has no “stelth” on the sheet. Did you mean “stealth”?"),
        ("@motto", "Bobbi’s “motto” is not a number"),
        ("@style", "Bobbi’s “style” is empty"),
        ("@con", "Write @sheet.con or @extras.con"),
        ("@ 1", "Expected a name after @"),
    ],
)
def test_a_name_that_gives_no_one_number_is_refused(table, name, cause):
    assert cause in table.alice.refused("chat.say", text=f"/r 1d20+{name}").message


def test_with_no_fighter_or_several_a_token_must_be_named(table):
    for viewer in (table.bob, table.gm):
        assert "no fighter" in viewer.refused("chat.say", text="/r @str").message
    table.token("Rex", (1, 1), owner=table.alice.seat)
    assert "Bobbi’s or Rex’s" in table.alice.refused("chat.say", text="/r @str").message
    assert working(table, table.alice, "/r 1d20+@stealth", token=table.bobbi) == "10 + 3"
    assert working(table, table.bob, "/r 1d20+@stealth", token=table.bobbi) == "10 + 3"


def test_only_the_gm_reads_an_npcs_sheet_and_chooses_who_hears(table):
    known, unknown = (table.alice.refused("chat.say", text=f"/r @{n}", token=table.viktor) for n in ("treachery", "x"))
    assert (known.code, known.message) == ("forbidden", unknown.message)
    table.alice.do("chat.say", text="/r 1d6", token=table.viktor)
    table.gm.do("token.edit", token=table.viktor, hidden=True)
    assert table.alice.refused("chat.say", text="/r @str", token=table.viktor).code == "not-found"
    assert working(table, table.gm, "/gmr 1d20+@treachery", token=table.viktor) == "10 + 77"
    assert b"treachery" not in sent(table.bob, table.spectator)
    working(table, table.gm, "/r 1d20+@treachery", token=table.viktor)
    assert table.bob.card["lines"] == ["@treachery is 77"]


def test_a_requests_roll_reads_the_askers_sheet_whoever_makes_it(table):
    request = table.alice.do("request.make", text="I sneak past")
    assert "Did you mean" in table.gm.refused("request.answer", request=request, roll="1d20+@stelth").message
    table.gm.do("request.answer", request=request, roll="1d20+@stealth")
    table.script(10)
    table.gm.do("request.roll", request=request)
    assert table.alice.card["rolls"][0]["total"] == 10 + 3


def test_a_player_with_several_fighters_picks_one_for_a_request(table):
    table.token("Rex", (1, 1), owner=table.alice.seat)
    assert len(table.state.all(FighterDocument)) == 3
    request = table.alice.do("request.make", text="I sneak past")
    table.gm.do("request.answer", request=request, roll="1d20+@stealth")
    assert "select a token" in table.alice.refused("request.roll", request=request).message
    table.script(10)
    table.alice.do("request.roll", request=request, token=table.bobbi)
    assert table.alice.card["rolls"][0]["total"] == 10 + 3


def test_a_formula_takes_names_only_when_it_is_given_some():
    assert formula.roll("(@level)d6-@level", lambda sides: 4, names={"level": 2}.__getitem__).working == "8 - 2"
    with pytest.raises(formula.FormulaError, match="Expected a number, dice or a bracket"):
        formula.check("1d6+@level")
