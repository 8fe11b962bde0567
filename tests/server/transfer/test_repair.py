"""Damage is noticed and named, and `fracas check` repairs what the history or a backup can vouch for."""

import json
import random
import shutil
from pathlib import Path

import pytest
from sqlalchemy import create_engine, delete, insert, select, update

from fracas_schema import sql
from fracas_schema.stored import DOCUMENTS, FORMAT_VERSION
from fracas_schema.values import Refusal
from fracas_server.store.backups import copy_database
from fracas_server.store.bodies import sealed
from fracas_server.store.database import open_database
from fracas_server.store.engines import engine_for, url_of, writing
from fracas_server.store.reads import Catalogue, TableArchive
from fracas_server.table.history.leaps import leap_of
from fracas_server.transfer.exports import export_table
from fracas_server.transfer.repair import repair, survey
from tests.server.cli.running import fracas
from tests.server.live.probes import get
from tests.server.store.campaign import Saved, contents, play_campaign, tiny_picture

RELEASED = Path(__file__).parents[2] / "fixtures" / "format-1" / "tables.sqlite"


@pytest.fixture(autouse=True)
def backups(tmp_path, monkeypatch):
    monkeypatch.setenv("FRACAS_BACKUPS", str(tmp_path / "backups"))
    return tmp_path / "backups"


def check(engine, *flags):
    return fracas("check", "--db", engine.url.render_as_string(hide_password=False), *flags)


def flip_a_bit(engine, table, pick, *where):
    """Returns the row as it was."""
    column = "data" if table is sql.pictures else "body"
    with engine.begin() as connection:
        row = pick.choice(connection.execute(select(table).where(*where).order_by(*table.primary_key)).all())
        body = bytearray(getattr(row, column))
        body[pick.randrange(len(body))] ^= 1 << pick.randrange(8)
        here = [each == getattr(row, each.name) for each in table.primary_key]
        connection.execute(update(table).where(*here).values({column: bytes(body)}))
    return row


def run(engine, statement):
    with engine.begin() as connection:
        connection.execute(statement)


def test_every_flipped_bit_is_named_as_damage_by_whatever_reads_it(sqlite):
    play_campaign(Saved(sqlite, demo=True))
    pick, archive = random.Random(1), lambda: TableArchive(sqlite, "table")
    readers = {
        sql.documents: lambda row: archive().state(),
        sql.cards: lambda row: list(archive().cards_back()),
        sql.entries: lambda row: archive().entry(row.seq) if row.seq % 2 else export_table(sqlite, "table"),
        sql.pictures: lambda row: Catalogue(sqlite).picture(row.id),
    }
    for table, read in list(readers.items()) * 10:
        row = flip_a_bit(sqlite, table, pick, *([table.c.live] if table is sql.cards else []))
        with pytest.raises(Refusal, match=r"damaged: .* does not match its checksum.*fracas check"):
            read(row)
        here = [each == getattr(row, each.name) for each in table.primary_key]
        run(sqlite, update(table).where(*here).values(row._asdict()))


def test_documents_and_cards_are_repaired_from_the_history_to_the_byte(engine, backups):
    play_campaign(table := Saved(engine, demo=True))
    whole, pick, documents = contents(engine), random.Random(2), sql.documents.c
    assert (check(engine).code, "all is sound" in check(engine).out, backups.exists()) == (0, True, False)
    flip_a_bit(engine, sql.documents, pick, documents.kind == "controls")
    flip_a_bit(engine, sql.cards, pick)
    run(engine, delete(sql.documents).where(documents.kind == "zone"))
    run(engine, update(sql.documents).where(documents.kind == "fog").values(checksum=1))
    run(engine, update(sql.documents).where(documents.kind == "combat").values(version=FORMAT_VERSION + 1))
    run(engine, insert(sql.documents).values(("table", "wall", "stray", *sealed(DOCUMENTS.encode(table.state.scene)))))
    hurt = contents(engine)

    looked = check(engine, "--dry-run", "--json")
    faults = sorted((each["part"].split()[1], each["fault"]) for each in json.loads(looked.out)["faults"])
    assert faults == [
        *((kind, "damaged") for kind in ("card", "combat", "controls", "fog")),
        ("wall", "at odds with the history"),
        ("zone", "missing"),
    ]
    assert (looked.code, contents(engine)) == (1, hurt)

    mended = check(engine)
    assert (
        "Test table (table table): the controls only was damaged, and has been repaired from the history" in mended.out
    )
    assert (mended.code, contents(engine), len(list(backups.iterdir()))) == (0, whole, 1)


def test_what_a_damaged_entry_may_have_written_is_not_guessed_and_comes_back_with_a_backup(sqlite, tmp_path):
    table, pick = Saved(sqlite), random.Random(3)
    anna = table.token("Anna", (1, 1))
    table.gm.do("scene.picture", upload=table.gm.upload("map.png", tiny_picture()))
    table.gm.do("token.move", token=anna, to=[2, 2])
    fracas("backup", tmp_path / "friday.db", "--db", sqlite.url.database)
    moved = table.state.seq
    table.gm.do("chat.say", text="Later")
    whole = contents(sqlite)
    flip_a_bit(sqlite, sql.entries, pick, sql.entries.c.seq == moved)
    flip_a_bit(sqlite, sql.pictures, pick)
    for kind in ("token", "fighter"):
        flip_a_bit(sqlite, sql.documents, pick, sql.documents.c.kind == kind)

    result = check(sqlite)
    assert result.code == 1 and "1 repaired, 3 still damaged" in result.out
    assert f"entry {moved} of the history is damaged, and cannot be repaired" in result.out
    assert f"the token {anna} is damaged, and cannot be repaired" in result.out
    assert (check(sqlite, "--backup", tmp_path / "friday.db").code, contents(sqlite)) == (0, whole)


def test_a_repair_does_not_undo_play_since_the_damage_was_found(engine):
    table = Saved(engine)
    anna = table.token("Anna", (1, 1))
    flip_a_bit(engine, sql.documents, random.Random(4), sql.documents.c.kind == "token")
    found = survey(engine)
    table.gm.do("token.move", token=anna, to=[2, 2])
    repair(engine, found)
    assert table.stored.state().tokens[anna].at == (2, 2)


async def test_a_damaged_picture_is_not_served_until_it_is_sent_again(served):
    table = Saved(served.engine)
    table.gm.do("scene.picture", upload=table.gm.upload("map.png", tiny_picture()))
    whole = flip_a_bit(served.engine, sql.pictures, random.Random(5))
    page = await get(served.port, f"pictures/{whole.id}")
    assert (page.status, b"damaged" in page.body) == (503, True)
    table.gm.do("scene.picture", upload="map.png")
    assert (await get(served.port, f"pictures/{whole.id}")).body == whole.data


def test_a_released_database_keeps_every_body_and_gains_checksums_and_leaps(database_url, tmp_path):
    released = create_engine(f"sqlite:///{shutil.copy(RELEASED, tmp_path / 'released.db')}")
    (tmp_path / "fracas.db").touch()
    old = engine_for(url_of(database_url))
    with released.connect() as source, writing(old).begin() as target:
        copy_database(source, target)
        bodies = {
            table: set(source.execute(select(*table.primary_key, table.c.body)))
            for table in (sql.documents, sql.entries, sql.cards)
        }
    engine = open_database(database_url)
    with engine.connect() as connection:
        assert bodies == {table: set(connection.execute(select(*table.primary_key, table.c.body))) for table in bodies}
    found = survey(engine)
    assert (found.findings, len(found.heads)) == ([], 3)
    for table_id, head in found.heads.items():
        archive = TableArchive(engine, table_id)
        leaps = list(filter(None, map(leap_of, archive.entries_back(head))))
        assert archive.leaps(0, head) == leaps and len(leaps) >= 2
    for each in (released, old, engine):
        each.dispose()


def test_a_body_that_was_damaged_before_it_had_a_checksum_stops_no_upgrade_and_is_found(tmp_path):
    released = create_engine(f"sqlite:///{shutil.copy(RELEASED, tmp_path / 'old.db')}")
    with released.begin() as connection:
        table = connection.scalar(select(sql.tables.c.id))
        for spoil in (
            "UPDATE entries SET body = CAST(x'ff' AS TEXT) WHERE seq = 2",
            "UPDATE documents SET body = CAST(replace(body, 'Cellar', 'Collar') AS BLOB) WHERE kind = 'drawing'",
        ):
            connection.exec_driver_sql(f"{spoil} AND table_id = '{table}'")
    faults = json.loads(check(released, "--json").out)["faults"]
    assert [(each["fault"], each["repaired"]) for each in faults] == [
        ("at odds with the history", True),
        ("damaged", False),
    ]
    assert check(released, "--backup", shutil.copy(RELEASED, tmp_path / "friday.db")).code == 0
    assert all(leap.seq != 2 for leap in TableArchive(released, table).leaps(0, 3))
    released.dispose()
