import asyncio
import json

import pytest
from typer.testing import CliRunner

from fracas_schema.commands import TableCreate
from fracas_schema.documents import FighterDocument, Scene, Seat
from fracas_schema.values import Refusal
from fracas_server.cli import app, import_command
from fracas_server.cli.tables import create_table, database
from fracas_server.importers.files import File
from fracas_server.store.reads import Catalogue, TableArchive
from fracas_server.transfer.exports import export_table
from tests.server.importers.samples import ars_actor, as_bytes, foundry, picture, room, wall, xlsx

GANG = "name,str\nZoë,8\n"


@pytest.fixture
def fracas(tmp_path):
    def run(content, *arguments):
        (tmp_path / "file").write_bytes(as_bytes(content))
        words = ["import", str(tmp_path / "file"), *map(str, arguments)]
        result = CliRunner().invoke(app, words, catch_exceptions=False)
        assert result.exit_code == 0, result.output
        return json.loads(result.stdout) if "--json" in arguments else result.stdout

    return run


@pytest.fixture
def engine(empty_database):
    with database(str(empty_database)) as engine:
        yield engine


@pytest.fixture
def table(engine):
    return create_table(engine, TableCreate(name="Docks", rules="t2k")).table


def test_a_dry_run_prints_the_map_and_touches_no_database(fracas, tmp_path):
    printed = fracas(room(), "--dry-run", "--json", "--table", "any", "--db", tmp_path / "none.db")
    assert printed["cells"] == [6, 4]
    assert [(each["from"], each["to"], each["door"]) for each in printed["walls"]] == [
        ([3, 0], [3, 1], False),
        ([3, 2], [3, 4], False),
        ([3, 1], [3, 2], True),
    ]
    assert not (tmp_path / "none.db").exists()


def test_walls_are_printed_from_the_pictures_corner(fracas):
    printed = fracas(foundry(background={"offsetX": 50}, walls=[wall()]), "--dry-run", "--json")
    assert (printed["cells"], printed["walls"][0]["from"], printed["corner"]) == ([10, 8], [0.5, 0], [0.5, 0])


def test_a_roster_needs_its_rules_or_a_table(fracas, table, empty_database):
    with pytest.raises(Refusal, match="--rules or --table"):
        fracas(GANG, "--dry-run")
    for source in (["--rules", "t2k"], ["--table", "docks", "--db", empty_database]):
        (fighter,) = fracas(GANG, "--dry-run", "--json", *source)["fighters"]
        assert (fighter["name"], fighter["sheet"]["str"], fighter["sheet"]["agl"]) == ("Zoë", 8, 6)
    with pytest.raises(Refusal, match="plays “t2k”"):
        fracas(GANG, "--rules", "adnd", "--table", table, "--db", empty_database)


def test_with_no_table_it_says_that_nothing_was_imported(fracas):
    printed = fracas(foundry())
    assert "Nothing was imported. Name a table with --table." in printed
    assert "“Great hall.webp”: give it with --picture" in printed


def test_a_map_waits_unseen_until_the_gm_shows_it(fracas, engine, table, empty_database, tmp_path):
    (tmp_path / "hall.png").write_bytes(picture(50, 40))
    printed = fracas(foundry(), "--table", table, "--picture", tmp_path / "hall.png", "--db", empty_database, "--json")
    state = TableArchive(engine, table).state()
    assert state.settings.scene != printed["scene"] and state.get(Seat, "gm").preparing is None
    assert Catalogue(engine).picture(state.get(Scene, printed["scene"]).picture.id)[0] == "image/webp"


def test_an_import_that_loses_a_race_is_tried_again(fracas, engine, table, empty_database, monkeypatch):
    commit = import_command.commit

    def after_a_rival(*arguments):
        monkeypatch.setattr(import_command, "commit", commit)
        import_command._add(engine, table, File("rival", b"name\nRival\n"), None)
        commit(*arguments)

    monkeypatch.setattr(import_command, "commit", after_a_rival)
    fracas(GANG, "--table", table, "--db", empty_database)
    assert sorted(each.name for each in TableArchive(engine, table).state().all(FighterDocument).values()) == [
        "Rival",
        "Zoë",
    ]


async def test_a_running_server_shows_the_new_fighters(fracas, served):
    gm = await served.join(served.table(demo=False)["gm"])
    await asyncio.to_thread(fracas, GANG, "--table", "Test table", "--db", served.db)
    await gm.do("chat.say", text="Who is there?")
    assert [token["name"] for token in gm.view["tokens"].values()] == ["Zoë"]


def test_an_exported_table_comes_in_as_a_new_one_with_its_pictures(fracas, engine, table, empty_database):
    fracas(room(), "--table", table, "--db", empty_database)
    data = export_table(engine, table)
    assert fracas(data, "--dry-run", "--json")["pictures"] == 1
    printed = fracas(data, "--db", empty_database, "--json")
    assert printed["table"] != table and set(printed["keys"]) == {"gm", "player", "spectator"}
    assert len(TableArchive(engine, printed["table"]).state().all(Scene)) == 2


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(Refusal, match=r"gone\.csv”: no such file"):
        CliRunner().invoke(app, ["import", str(tmp_path / "gone.csv")], catch_exceptions=False)


@pytest.mark.parametrize(
    ("content", "points"),
    [
        ("Imps (2): AC 6; HD 1; hp 5, 2; D 1-4", {"Imp 1": 5, "Imp 2": 2}),
        (xlsx({"Imps": [["Name", "HP"], ["Imp", 3]]}), {"Imp": 3}),
        (ars_actor(), {"Wren": 24}),
    ],
    ids=["stat blocks", "a workbook", "an actor"],
)
def test_every_kind_of_file_gives_a_name_and_a_sheet_for_each_creature(fracas, content, points):
    printed = fracas(content, "--rules", "adnd", "--dry-run", "--json")
    assert {each["name"]: each["sheet"]["hp"] for each in printed["fighters"]} == points


def test_stat_blocks_say_which_rules_they_are_for(fracas):
    assert "Imp 1, Imp 2" in fracas("Imps (2): AC 6; HD 1; hp 5, 2; D 1-4")


def test_options_choose_a_sheet_map_a_column_and_skip_a_bad_row(fracas):
    book = xlsx({"Old": [["Name"], ["Nobody"]], "New": [["Who", "Might"], ["Ada", 9], ["Bo", 99]]})
    options = "--rules", "t2k", "--json", "--sheet", "New", "--column", "Who=name", "--column", "Might=Strength"
    with pytest.raises(Refusal, match=r"(?s)Row 3, column “Might”.*--skip-bad"):
        fracas(book, *options)
    printed = fracas(book, *options, "--skip-bad")
    assert [(each["name"], each["sheet"]["str"]) for each in printed["fighters"]] == [("Ada", 9)]
    assert printed["columns"] == {"Who": "name", "Might": "str"} and "Row 3" in printed["leaves"][0]
    with pytest.raises(Refusal, match="no column “Mite”"):
        fracas(book, *options, "--column", "Mite=str")


def test_a_second_import_adds_unless_it_is_told_to_update(fracas, engine, table, empty_database):
    def strengths():
        return sorted(each.sheet["str"] for each in TableArchive(engine, table).state().all(FighterDocument).values())

    where = "--table", table, "--db", empty_database
    fracas(GANG, *where)
    fracas("name,str\nzoë,9\n", *where, "--update")
    assert strengths() == [9]
    assert "--update" in fracas(GANG, *where)
    assert strengths() == [8, 9]
