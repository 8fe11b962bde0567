"""What the first release saved opens whole, and play goes on. A failure is mended in the code, not in the files."""

import json
import shutil
from pathlib import Path

from fracas_schema.documents import Bookmark
from fracas_server.store.database import open_database, restore
from fracas_server.store.reads import Catalogue, Link
from fracas_server.transfer.exports import describe_export, export_table, import_table
from tests.server.store.campaign import Resumed, assert_house_rules, facts, take_offer
from tests.server.table.tabletop import Tabletop

FOLDER = Path(__file__).parents[2] / "fixtures" / "format-1"


def tables():
    return json.loads((FOLDER / "expected.json").read_text("utf-8"))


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


def test_an_old_database_opens_with_its_links(tmp_path):
    engine = open_database(shutil.copy(FOLDER / "tables.sqlite", tmp_path))
    for rules, expected in tables().items():
        for link, key in expected["keys"].items():
            assert Catalogue(engine).link(key) == Link(rules, link, key)
        open_and_play_on(engine, rules, rules, expected)
    engine.dispose()


def test_an_old_backup_is_restored_into_postgresql(postgres_url):
    restore(FOLDER / "tables.sqlite", postgres_url)
    engine = open_database(postgres_url)
    open_and_play_on(engine, "t2k", "t2k", tables()["t2k"])
    engine.dispose()


def test_old_exports_are_imported(sqlite):
    for rules, expected in tables().items():
        made = import_table(sqlite, (FOLDER / f"{rules}.fracas").read_bytes())
        open_and_play_on(sqlite, made.table, rules, expected)


def test_old_house_rules_files_are_imported():
    for rules in tables():
        gm = Tabletop(rules).gm
        gm.do("rules.import", file=(FOLDER / f"{rules}-house-rules.json").read_bytes())
        assert_house_rules(gm, rules)
