"""What was saved in format 2 opens whole, and play goes on. A failure is mended in the code, not in the files."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
import zstandard

from fracas_schema.documents import Bookmark, Explored
from fracas_schema.stored import FORMAT_VERSION
from fracas_server.store.database import open_database, restore
from fracas_server.store.reads import Catalogue, Link
from fracas_server.transfer.export_file import StoredEntry, unpack
from fracas_server.transfer.exports import describe_export, export_table, import_table
from fracas_server.transfer.repair import survey
from tests.server.store.campaign import Resumed, assert_house_rules, take_offer
from tests.server.store.second_format import facts, of_token
from tests.server.table.tabletop import RULE_SETS, Tabletop

FIXTURES = Path(__file__).parents[2] / "fixtures"
FOLDER = FIXTURES / "format-2"
EXPECTED = json.loads((FOLDER / "expected.json").read_text("utf-8"))
LIBRARY = ["Our effect", "Our power", "Our weapon", "Zoë’s twin"]


def library(gm):
    entries = gm.ask("library", stock=False)["entries"]
    assert [entry["problem"] for entry in entries] == [None] * len(entries)
    return {entry["name"]: entry for entry in entries}


def place_the_twin(gm):
    token = gm.do("library.place", entry=library(gm)["Zoë’s twin"]["id"])
    assert gm.view["tokens"][token]["portrait"]


def open_and_play_on(engine, table_id, rules):
    table, expected = Resumed(engine, table_id), EXPECTED[rules]
    gm, (ana, bo) = table.gm, map(table.viewer, expected["seats"])
    assert facts(table, [ana, bo]) == expected["facts"]
    assert_house_rules(gm, rules)
    assert ana.ask("sheet", token=expected["hero"])["notes"] == "Owes the ferryman"
    assert "The door is trapped" in [card["text"] for card in bo.log]
    assert sum(page.seat == ana.seat and bool(page.walls) for page in table.state.all(Explored).values()) > 1

    def reasons():
        return [ruling["reason"] for card in gm.log for ruling in card["rulings"]]

    gm.do("ruling.undo")
    assert "Cocked" not in reasons()
    gm.do("ruling.redo")
    assert "Cocked" in reasons()
    assert ana.ask("replay", fight=ana.ask("fights")["fights"][0]["fight"])["frames"]

    told = gm.log
    take_offer(gm)
    assert gm.log != told
    gm.do("ruling.rewind", bookmark=next(iter(table.state.all(Bookmark))))
    olga = gm.do("character.admit", proposal=next(iter(gm.view["proposals"])))
    assert (bo.view["tokens"][olga]["name"], bo.view["tokens"][olga]["yours"]) == ("Olga", True)
    return table


def test_every_format_has_its_samples():
    assert sorted(each.name for each in FIXTURES.glob("format-*")) == [f"format-{n + 1}" for n in range(FORMAT_VERSION)]


def test_the_database_opens_with_its_links_library_and_claim(tmp_path):
    with closing(sqlite3.connect(file := shutil.copy(FOLDER / "tables.sqlite", tmp_path))) as connection:
        assert any(
            body.startswith(zstandard.FRAME_HEADER) for (body,) in connection.execute("SELECT body FROM entries")
        )
    engine = open_database(file)
    assert survey(engine).findings == []
    for rules, expected in EXPECTED.items():
        for link, key in expected["keys"].items():
            assert Catalogue(engine).link(key) == Link(rules, link, key)
        gm = open_and_play_on(engine, rules, rules).gm
        assert (list(library(gm)), gm.ask("library")["shared"]) == (LIBRARY, True)
        place_the_twin(gm)
        gm.do("seat.admit", name="Ana")
    assert describe_export(export_table(engine, rules)).name == f"Showcase {rules}"
    engine.dispose()


def test_the_backup_is_restored_into_postgresql(postgres_url):
    restore(FOLDER / "tables.sqlite", postgres_url)
    engine = open_database(postgres_url)
    place_the_twin(open_and_play_on(engine, "t2k", "t2k").gm)
    engine.dispose()


@pytest.mark.parametrize("rules", RULE_SETS)
def test_an_export_is_imported(rules, sqlite):
    file = (FOLDER / f"{rules}.fracas").read_bytes()
    # It is by this that the first release knows to refuse it.
    assert {record.version for record in unpack(file) if isinstance(record, StoredEntry)} == {2}
    open_and_play_on(sqlite, import_table(sqlite, file).table, rules)


@pytest.mark.parametrize("rules", RULE_SETS)
def test_house_rules_a_library_and_a_character_are_imported(rules):
    gm = Tabletop(rules).gm

    def upload(name):
        return gm.upload(name, (FOLDER / f"{rules}-{name}.json").read_bytes())

    gm.do("rules.import", file=(FOLDER / f"{rules}-house-rules.json").read_bytes())
    assert_house_rules(gm, rules)
    gm.do("library.import", upload=upload("library"))
    assert sorted(library(gm)) == LIBRARY
    place_the_twin(gm)

    token = gm.do("character.propose", upload=upload("character"))
    came, was = gm.view["tokens"][token], EXPECTED[rules]["facts"]["tokens"]["Zoë"]
    assert (came["name"], came["icon"], bool(came["portrait"])) == ("Zoë", "swordwoman", True)
    assert (of_token(came)["health"], gm.ask("sheet", token=token)["notes"]) == (was["health"], "Owes the ferryman")
