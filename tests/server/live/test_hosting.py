"""What the host link does to whole tables."""

from pathlib import Path

import pytest
from sqlalchemy import update

from fracas_schema import sql
from fracas_schema.commands import TableCreate
from fracas_schema.messages import CLOSE_BAD_KEY
from fracas_schema.values import Refusal
from fracas_server.cli.tables import create_table, describe
from fracas_server.store.database import open_database
from fracas_server.store.reads import Catalogue, TableArchive
from fracas_server.store.writer import commit
from fracas_server.table.chance import Chance
from fracas_server.table.founding import relisted
from fracas_server.transfer import housekeeping
from fracas_server.transfer.exports import export_table, import_table
from tests.server.live.probes import get, said
from tests.server.sockets import Refused
from tests.server.store.campaign import contents, tiny_picture
from tests.server.store.conftest import database_url, engine, postgres, postgres_url

__all__ = ["database_url", "engine", "postgres", "postgres_url"]


async def listed(host):
    return {table["name"]: table for table in (await host.ask("tables"))["tables"]}


async def docks(served):
    """The host's socket, and the id and the GM of a table with a picture and a line of chat."""
    host, gm = await served.join(served.host_key), await served.join(served.table(name="Docks")["gm"])
    await gm.upload("map", tiny_picture())
    await gm.do("scene.picture", upload="map")
    await gm.do("chat.say", text="Evening")
    return host, (await listed(host))["Docks"]["table"], gm


async def test_a_new_name_reaches_the_table_and_outlasts_undo_a_resend_and_a_restart(served):
    host, table, gm = await docks(served)
    played = (await listed(host))["Docks"]["played"]
    await host.do("table.rename", id="first", table=table, name="Quay")
    await host.do("table.rename", table=table, name=" Pier ")
    await host.do("table.rename", id="first", table=table, name="Quay")
    await host.do("table.archive", table=table)
    assert (await listed(host))["Pier"]["played"] == played
    await gm.do("ruling.undo")
    assert (gm.view["table"]["name"], gm.view["scene"]["picture"]) == ("Pier", None)
    await served.restart()
    host = await served.join(served.host_key)
    pier = (await listed(host))["Pier"]
    assert (pier["archived"], said((await served.join(pier["keys"]["gm"])).view)) == (True, ["Evening"])
    await host.do("table.archive", table=table, archived=False)
    assert (await listed(host))["Pier"] == pier | {"archived": False}
    for command in ("table.archive", "table.copy"):
        with pytest.raises(Refused, match="no such table"):
            await host.do(command, table="none")


async def test_a_copy_has_the_history_and_its_own_links_and_a_resend_makes_no_second(served):
    host, table, gm = await docks(served)
    await host.do("table.archive", table=table)
    made = [(await host.do("table.copy", id=each, table=table))["created"] for each in ("a", "a", "b")]
    tables = await listed(host)
    assert (set(tables), made[0] == made[1]) == ({"Docks", "Docks (copy)", "Docks (copy 2)"}, True)
    copy = tables["Docks (copy)"]
    assert (copy["archived"], copy["imported"]) == (False, None)
    assert set(copy["keys"].values()).isdisjoint(tables["Docks"]["keys"].values())
    other = await served.join(copy["keys"]["gm"])
    assert (other.view["tokens"], other.view["log"]) == (gm.view["tokens"], gm.view["log"])
    await other.do("ruling.undo")
    assert (other.view["scene"]["picture"], bool((await gm.sync())["scene"]["picture"])) == (None, True)
    await host.do("table.rename", table=table, name="x" * 80)
    await host.do("table.copy", table=made[0], name="Chosen")
    await host.do("table.copy", table=table)
    assert {"Chosen", "x" * 73 + " (copy)"} <= set(await listed(host))


async def test_a_deleted_table_drops_its_people_and_comes_back_from_its_backup(served):
    host, table, gm = await docks(served)
    before, key = gm.view, (await listed(host))["Docks"]["keys"]["gm"]
    backup = Path((await host.do("table.delete", table=table))["created"])
    assert "deleted" in (await gm.next_of("refused"))["message"]
    assert await gm.closed() == CLOSE_BAD_KEY
    assert not any(table in row for rows in contents(served.engine).values() for row in rows)
    assert (await host.do("table.delete", table=table)).get("created") is None
    with pytest.raises(Refused, match="forbidden"):
        await served.join(key)

    await host.upload("file", backup.read_bytes())  # noqa: ASYNC240
    for _ in range(2):
        await host.do("table.import", upload="file")
    tables = await listed(host)
    assert {name for name, each in tables.items() if each["imported"]} == {"Docks", "Docks (imported)"}
    back = (await served.join(tables["Docks"]["keys"]["gm"])).view
    assert (back["tokens"], back["log"]) == (before["tokens"], before["log"])
    assert (await get(served.port, f"pictures/{back['scene']['picture']['id']}")).status == 200


async def test_a_file_that_is_no_whole_export_is_refused_with_the_cause(served):
    host, table, _ = await docks(served)
    files = {b"": "not an exported table", b"SQLite format 3\0": "fracas restore"}
    for data, cause in (files | {export_table(served.engine, table)[:-20]: "cut short"}).items():
        await host.upload("file", data)
        with pytest.raises(Refused, match=cause):
            await host.do("table.import", upload="file")
    with pytest.raises(Refused, match="no longer has that file"):
        await host.do("table.import", upload="another")
    assert list(await listed(host)) == ["Docks"]


@pytest.fixture
def pit(engine, tmp_path, monkeypatch):
    monkeypatch.setenv("FRACAS_BACKUPS", str(tmp_path / "backups"))
    return create_table(engine, TableCreate(name="Pit", rules="t2k", demo=True)).table


def test_deleting_a_table_leaves_its_imported_twin_whole(engine, pit):
    alone = contents(engine)
    twin = import_table(engine, export_table(engine, pit))
    described = {each.table: describe(each, "/") for each in Catalogue(engine).listings()}
    assert ("imported" in described[twin.table], "imported" in described[pit]) == (True, False)
    assert housekeeping.delete_table(engine, twin.table).suffix == ".fracas"
    assert contents(engine) == alone


def test_nothing_is_deleted_that_is_not_in_the_backup(engine, pit, tmp_path, monkeypatch):
    (tmp_path / "backups").touch()
    with pytest.raises(Refusal, match="could not be backed up"):
        housekeeping.delete_table(engine, pit)
    (tmp_path / "backups").unlink()

    def meanwhile(data):
        commit(engine, [relisted(TableArchive(engine, pit).state(), "late", Chance(), "Later", None)])

    monkeypatch.setattr(housekeeping, "describe_export", meanwhile)
    with pytest.raises(Refusal, match="someone played"):
        housekeeping.delete_table(engine, pit)
    assert [table.name for table in Catalogue(engine).listings()] == ["Later"]


def test_a_table_that_cannot_be_exported_is_deleted_after_a_backup_of_the_whole_database(engine, pit):
    with engine.begin() as connection:
        connection.execute(update(sql.entries).values(body=b"\xc1"))
    before = contents(engine)
    copy = open_database(housekeeping.delete_table(engine, pit))
    assert (contents(copy), Catalogue(engine).listings()) == (before, [])
    copy.dispose()
