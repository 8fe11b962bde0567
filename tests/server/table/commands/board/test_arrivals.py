"""The preview of a roster, what the GM chooses in it, and fighters whom the table already has."""

import pytest

from fracas_schema.documents import FighterDocument, Token
from tests.server.importers.samples import ars_actor, as_bytes, compendium, foundry, item, weapon
from tests.server.table.tabletop import RULE_SETS, Tabletop

ORCS = 'Orcs (8): AC 6; MV 9"; HD 1; hp 8, 7, 6, 5, 5, 4, 3, 2; #AT 1; D 1-8; SA a secret whistle'
LIST = "Monster,AC,HD,Dam,Vigour\nImp,2,2,1-4,7\nBlob,soft,3,2-8,9\nRat,7,1/2,1-3,1\n"


@pytest.fixture
def table():
    return Tabletop("adnd")


def bring(table, content, choices=None, **fields):
    return table.gm.do("import.apply", upload=table.gm.upload("f", as_bytes(content)), choices=choices or {}, **fields)


def look(table, content, **choices):
    return table.gm.ask("import", upload=table.gm.upload("f", as_bytes(content)), choices=choices)


def roster(table):
    return {each.name: each for each in table.state.all(FighterDocument).values()}


def facts(row):
    return {each["label"]: each["value"] for each in row["facts"] if each["given"]}


def hurt(table, name, points):
    table.gm.do("ruling.edit", tokens=[table.id_of(name)], edit="damage", options={"amount": points})


def test_eight_orcs_stand_on_the_board_with_their_printed_figures_and_only_the_gm_knows_them(table):
    alice = table.seat("Alice")
    before = table.played()
    bring(table, ORCS)
    tokens = sorted(table.gm.view["tokens"].values(), key=lambda token: token["name"])
    assert [token["sheet"]["values"]["hp"] for token in tokens] == [8, 7, 6, 5, 5, 4, 3, 2]
    assert {weapon["summary"] for token in tokens for weapon in token["sheet"]["weapons"]} == {"1D8 damage"}
    assert b"whistle" not in alice.snapshot() + table.spectator.snapshot()
    table.gm.do("ruling.undo")
    assert table.played() == before


def test_the_next_rooms_orcs_are_other_orcs(table):
    bring(table, ORCS)
    more = "Orcs (2): AC 6; HD 1; hp 1 each; D 1-8"
    assert look(table, more)["fighters"] == ["Orc 9", "Orc 10"]
    bring(table, more)
    assert [roster(table)[f"Orc {number}"].sheet["hp"] for number in (1, 9, 10)] == [8, 1, 1]


def test_the_preview_has_each_sheet_each_column_and_each_fault(table):
    seen = look(table, LIST)["roster"]
    assert {each["heading"]: each["field"] for each in seen["columns"]} == {
        **{"Monster": "name", "AC": "ac", "HD": "hit_dice", "Dam": "printed.damage", "Vigour": ""}
    }
    imp, blob, _ = seen["rows"]
    assert facts(imp) == {
        **{"THAC0": "19", "Armour class": "2", "Hit dice": "2", "Hit points": "9", "Weapons": "attack (1D4 damage)"},
        "Proficient": "no",
    }
    assert [cell["heading"] for cell in blob["cells"] if cell["fault"]] == ["AC"] and blob["names"] == []
    assert "Row 3" in table.gm.denied("import", upload="f").message


def test_a_bad_row_stops_the_import_until_it_is_mended_or_skipped(table):
    assert "Row 3" in table.gm.refused("import.apply", upload=table.gm.upload("f", LIST.encode()), choices={}).message
    assert look(table, LIST, skip_bad=True)["fighters"] == ["Imp", "Rat"]
    columns, mends = [{"heading": "Vigour", "field": "hp"}], [{"row": 1, "heading": "AC", "text": "8"}]
    bring(table, LIST, {"columns": columns, "mends": mends, "skip": [2]})
    assert {name: (each.sheet["ac"], each.sheet["hp"]) for name, each in roster(table).items()} == {
        "Imp": (2, 7),
        "Blob": (8, 9),
    }


def test_a_column_can_be_an_extra_a_note_the_name_or_nothing(table):
    fields = {"Who": "name", "Luck": "extra", "Motto": "notes", "HP": ""}
    columns = [{"heading": heading, "field": field} for heading, field in fields.items()]
    bring(table, "Who,Luck,Motto,HP\nAda,3,Onward,77\n", {"columns": columns})
    ada = roster(table)["Ada"]
    assert (ada.sheet["extras"], ada.notes, ada.sheet["hp"]) == ({"Luck": 3}, "Motto: Onward", 10)


def test_they_land_where_the_gm_says(table):
    bring(table, "Hulk: AC 5; HD 4; SZ L\nImp: AC 2; HD 2", at=(3, 4), side="neutral", hidden=True)
    hulk, imp = (table.state.tokens[table.id_of(name)] for name in ("Hulk", "Imp"))
    assert (hulk.at, hulk.size, imp.size, imp.hidden, roster(table)["Imp"].side) == ((3, 4), 2, 1, True, "Neutral")
    assert table.spectator.view["tokens"] == {}
    assert "off the board" in table.gm.refused("import.apply", upload="f", at=(99, 0)).message


def test_importing_again_updates_the_sheet_and_keeps_the_wounds_the_player_and_the_powers(table):
    alice, power = table.seat("Alice"), {"name": "Spark", "damage": "1d4"}
    bring(table, ars_actor(weapon("Axe", "1d8"), hp=(19, 24)))
    token = table.id_of("Wren")
    table.gm.do("token.edit", token=token, owner=alice.seat, sheet=roster(table)["Wren"].sheet | {"powers": [power]})
    hurt(table, "Wren", 3)
    later = ars_actor(weapon("Pike", "1d6"), name="WREN", hp=(31, 31))
    (row,) = look(table, later)["roster"]["rows"]
    assert {each["label"]: each["was"] for each in row["facts"] if each["was"]} == {
        "Hit points": "24",
        "Weapons": "Axe (1D8 damage)",
    }
    bring(table, later)
    (seen,) = alice.view["tokens"].values()
    assert seen["sheet"]["health"].startswith(f"{31 - (24 - 19) - 3} of 31") and seen["owner"] == alice.seat
    assert [each["name"] for each in (*seen["sheet"]["weapons"], *seen["sheet"]["powers"])] == ["Pike", "Spark"]
    assert "has them all" in table.gm.refused("import.apply", upload="f", choices={}).message


@pytest.mark.parametrize(("existing", "points"), [("update", [2, 9]), ("keep", [2, 5]), ("add", [2, 5, 9])])
def test_the_gm_chooses_what_becomes_of_a_namesake(table, existing, points):
    bring(table, "Name,HP\nAda,5\n")
    bring(table, "Name,HP\nAda,9\nBo,2\n", {"existing": existing})
    assert sorted(table.state.fighter(token).sheet["hp"] for token in table.state.tokens.values()) == points


def test_with_no_choices_a_namesake_is_added(table):
    for _ in range(2):
        table.gm.do("import.apply", upload=table.gm.upload("f", b"Name\nAda\n"))
    assert [each.name for each in table.state.all(FighterDocument).values()] == ["Ada", "Ada"]


def test_one_who_comes_with_no_hit_points_left_is_out(table):
    bring(table, ars_actor(hp=(0, 24)))
    assert table.gm.view["tokens"][table.id_of("Wren")]["out"] == "Unconscious"


def test_an_update_outlasts_the_correction_of_an_earlier_card(table):
    bring(table, "Name,HP\nAda,20\n")
    hurt(table, "Ada", 3)
    card = table.gm.card["id"]
    bring(table, "Name,HP\nAda,30\nBo,5\n")
    table.gm.do("ruling.veto", card=card, keep=True)
    assert {each["name"]: each["sheet"]["health"] for each in table.gm.view["tokens"].values()} == {
        "Ada": "30 of 30 hit points",
        "Bo": "5 of 5 hit points",
    }


def test_a_scenes_tokens_use_the_rosters_fighters(table):
    bring(table, ars_actor(hp=(19, 24)))
    bring(table, "Name,HP\nOrc,6\n", place=False)
    names = ["wren", "Orc", "Orc", "Orc", "Mimic"]
    scene = foundry(tokens=[{"name": name, "x": 300 + 100 * place, "y": 300} for place, name in enumerate(names)])
    seen = look(table, scene)
    assert "2 fighters of the roster" in seen["brings"][-2] and "“Mimic”" in seen["warnings"][-1]
    bring(table, scene)
    assert {
        each["name"]: each["sheet"]["health"].partition(" hit")[0] for each in table.gm.view["tokens"].values()
    } == {**{"Wren": "19 of 24", "Orc": "6 of 6", "Orc 2": "6 of 6", "Orc 3": "6 of 6", "Mimic": "10 of 10"}}
    assert sum(token.fighter == roster(table)["Wren"].id for token in table.state.all(Token).values()) == 2


def test_another_games_fields_are_suggested_and_not_taken(table):
    actor = {"name": "Kit", "type": "npc", "system": {"hp": {"value": 9, "max": 31}, "gold": 3}}
    columns = look(table, actor)["roster"]["columns"]
    assert {each["heading"]: each["likely"] for each in columns if each["likely"] or each["field"] == "hp"} == {
        "hp.max": "hp"
    }


@pytest.mark.parametrize("rules", RULE_SETS)
def test_the_template_imports_as_it_is(rules):
    table = Tabletop(rules)
    seen = look(table, table.gm.ask("roster", template=True)["text"])
    assert (len(seen["fighters"]), seen["leaves"], seen["warnings"]) == (2, [], [])


def test_the_preview_of_a_compendium_opens_on_the_first_scene_that_can_be_read(table):
    broken, sound = foundry() | {"name": "Attic", "width": "wide"}, foundry() | {"name": "Cellar"}
    seen = look(table, compendium(broken, sound))
    assert (seen["part"], seen["parts"]) == ("Cellar", ["Attic", "Cellar"])
    assert seen["leaves"][0].startswith("“Attic” is passed over.")
    assert "width" in seen["leaves"][0]


def test_spells_that_come_in_again_join_the_powers_that_were_added_here(table):
    bring(table, ars_actor(item("Sleep", "spell")))
    sheet = roster(table)["Wren"].sheet
    powers = [{"name": "Spark", "damage": "1d4"}, *sheet["powers"]]
    table.gm.do("token.edit", token=table.id_of("Wren"), sheet=sheet | {"powers": powers})
    bring(table, ars_actor(item("Sleep", "spell"), item("Web", "spell")))
    assert [each["name"] for each in roster(table)["Wren"].sheet["powers"]] == ["Spark", "Sleep", "Web"]
