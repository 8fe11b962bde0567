"""What earlier releases saved opens whole, and play goes on. A failure here is mended in the code, not in the files."""

import json
import shutil
from pathlib import Path

import pytest

from fracas_schema.documents import Bookmark
from fracas_schema.stored import FORMAT_VERSION
from fracas_server.store.database import open_database, restore
from fracas_server.store.reads import Catalogue, Link
from fracas_server.transfer.exports import describe_export, export_table, import_table
from tests.server.store.campaign import HOUSE_RULES, Resumed, facts, take_offer
from tests.server.table.tabletop import Tabletop

FIXTURES = Path(__file__).parents[2] / "fixtures"

pytestmark = pytest.mark.parametrize(
    "folder", [FIXTURES / f"format-{n}" for n in range(1, FORMAT_VERSION + 1)], ids=lambda folder: folder.name
)


def tables_of(folder):
    return json.loads((folder / "expected.json").read_text("utf-8"))


def assert_house_rules(gm, rules):
    settings, chart, row_id, change = HOUSE_RULES[rules]
    rows = next(each for each in gm.ask("reference")["charts"] if each["id"] == chart)["rows"]
    assert next(row for row in rows if row["id"] == row_id).items() >= change.items()
    assert gm.ask("rules")["values"].items() >= settings.items()


def open_and_play_on(engine, table_id, rules, expected):
    table = Resumed(engine, table_id)
    gm, player = table.gm, table.viewer(expected["seat"])
    assert facts(table, player) == expected["facts"]
    assert_house_rules(gm, rules)
    assert all(Catalogue(engine).picture(picture) for picture in expected["facts"]["pictures"])
    assert player.ask("replay", fight=player.ask("fights")["fights"][0]["fight"])["frames"]

    # If the rules have changed since, the open exchange is cancelled and not finished. Either way the fight goes on.
    told = gm.log
    if expected["ending"] == "draft":
        draft = gm.view["gm"]["draft"]["id"]
        same_rules = table.state.draft.exchange.fingerprint == table.state.rules.fingerprint
        gm.do("ruling.accept" if same_rules else "ruling.veto", draft=draft)
    else:
        assert gm.view["prompt"]
    gm.do("table.control", review=False, physical_dice=False)
    for _ in range(4):
        if gm.view["offers"]:
            take_offer(gm)
    assert gm.log != told

    gm.do("ruling.rewind", bookmark=next(iter(table.state.all(Bookmark))))
    assert gm.view["combat"] is None
    while gm.attempt("ruling.undo"):
        pass
    assert (table.state.scene.picture, table.state.settings.house) == (None, {})
    assert describe_export(export_table(engine, table_id)).entries == table.state.seq


def test_an_old_database_opens_with_its_links(folder, tmp_path):
    engine = open_database(shutil.copy(folder / "tables.sqlite", tmp_path))
    for rules, expected in tables_of(folder).items():
        for link, key in expected["keys"].items():
            assert Catalogue(engine).link(key) == Link(rules, link, key)
        open_and_play_on(engine, rules, rules, expected)
    engine.dispose()


def test_an_old_backup_is_restored_into_postgresql(folder, postgres_url):
    restore(folder / "tables.sqlite", postgres_url)
    engine = open_database(postgres_url)
    open_and_play_on(engine, "t2k", "t2k", tables_of(folder)["t2k"])
    engine.dispose()


def test_old_exports_are_imported(folder, sqlite):
    for rules, expected in tables_of(folder).items():
        made = import_table(sqlite, (folder / f"{rules}.fracas").read_bytes())
        open_and_play_on(sqlite, made.table, rules, expected)


def test_old_house_rules_files_are_imported(folder):
    for rules in tables_of(folder):
        gm = Tabletop(rules).gm
        gm.do("rules.import", file=(folder / f"{rules}-house-rules.json").read_bytes())
        assert_house_rules(gm, rules)
