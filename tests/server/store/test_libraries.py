"""The library on a real server and each kind of database: sharing, restarts, backups, damage and deletion."""

import json
from pathlib import Path

import pytest
from sqlalchemy import update

from fracas_schema import sql
from fracas_server.store.backups import back_up
from fracas_server.store.database import restore
from fracas_server.store.engines import writing
from fracas_server.transfer.exports import describe_export, export_table, import_table
from fracas_server.transfer.repair import survey
from tests.server.conftest import Served
from tests.server.importers import samples
from tests.server.sockets import Refused


async def kept(gm, **ask):
    return [
        (each["name"], each["source"], each["table"])
        for each in (await gm.ask("library", stock=False, **ask))["entries"]
    ]


async def host_of(server):
    """The host's socket, and the tables' ids by name."""
    host = await server.open()
    await host.send({"type": "hello", "key": server.host_key})
    await host.receive()
    return host, {each["name"]: each["table"] for each in (await host.ask("tables"))["tables"]}


async def keep_bobbi(gm):
    """She has a portrait. Returns her entry's id."""
    await gm.upload("face", samples.picture(64, 64))
    await gm.do("token.portrait", token=gm.token("Bobbi"), upload="face")
    fighter = next(key for key, each in gm.view["gm"]["roster"].items() if each["name"] == "Bobbi")
    return (await gm.do("library.save", id="keep", fighter=fighter, summary="100% grit"))["created"]


async def test_another_table_sees_a_library_only_while_the_host_shares_it(server):
    tables = [server.table(rules, name=name) for name, rules in (("Ours", "t2k"), ("Theirs", "t2k"), ("Elves", "adnd"))]
    ours, theirs, elves = [await server.join(keys["gm"]) for keys in tables]
    host, ids = await host_of(server)
    entry = await keep_bobbi(ours)
    await theirs.do("library.save", kind="effect", data={"name": "Zeal"})
    assert await kept(theirs, kind="fighter") == []
    with pytest.raises(Refused, match="no longer in the library"):
        await theirs.do("library.place", entry=entry)

    await host.do("library.share", table=ids["Ours"])
    assert {"table": ids["Ours"], "entries": 1, "shared": True} in (await host.ask("tables"))["libraries"]
    assert await kept(theirs) == [("Zeal", "own", None), ("Bobbi", "shared", "Ours")]
    assert (await kept(ours), await kept(elves)) == ([("Bobbi", "own", None)], [])
    assert [len(await kept(theirs, search=words)) for words in ("GRIT bob", "0%", "b%", "_", "person")] == [
        1,
        1,
        0,
        0,
        1,
    ]
    with pytest.raises(Refused, match="no longer in the library"):
        await elves.do("library.place", entry=entry)
    with pytest.raises(Refused, match="no such entry"):
        await theirs.do("library.delete", entries=[entry])
    await theirs.do("library.place", entry=entry, count=2)
    await theirs.do("library.save", entry=entry, name="Our Bobbi")

    await host.do("library.share", table=ids["Ours"], shared=False)
    assert await kept(theirs, kind="fighter") == [("Our Bobbi", "own", None)]

    backup = Path((await host.do("table.delete", table=ids["Ours"]))["created"])
    saved = json.loads(backup.with_name(f"{backup.stem}-library.json").read_text("utf-8"))
    assert [(each["name"], bool(each["portrait"])) for each in saved["entries"]] == [("Bobbi", True)]
    assert describe_export(export_table(server.engine, ids["Theirs"])).pictures == 1


async def test_a_table_is_exported_with_a_character_that_waits_and_a_players_notes(served):
    keys = served.table(name="Ours")
    gm, ana = await served.join(keys["gm"]), await served.join(keys["player"], name="Ana")
    await gm.do("character.notes", token=gm.token("Bobbi"), text="Owes Viktor")
    await ana.upload("face", samples.picture(64, 64))
    proposal = (await ana.do("character.propose", name="Olga", portrait="face"))["created"]
    copy = import_table(served.engine, export_table(served.engine, (await host_of(served))[1]["Ours"]))
    there = await served.join(copy.keys["gm"])
    assert (await there.ask("sheet", token=there.token("Bobbi")))["notes"] == "Owes Viktor"
    olga = (await there.do("character.admit", proposal=proposal))["created"]
    text = (await there.ask("character", token=olga))["text"]
    assert json.loads(text)["portrait"] and there.view["tokens"][olga]["owner"] == ana.seat


async def test_it_outlasts_a_resend_and_a_restore_and_one_damaged_entry_leaves_the_rest(server, tmp_path):
    keys = server.table(name="Ours")
    gm, (host, ids) = await server.join(keys["gm"]), await host_of(server)
    entry = await keep_bobbi(gm)
    await gm.do("library.save", entry=entry, summary="Changed")
    await gm.do("library.save", id="keep", kind="fighter", name="Resent")
    await gm.do("library.save", kind="weapon", data={"name": "axe"})
    await host.do("library.share", table=ids["Ours"])
    whole = await gm.ask("library-export")

    back_up(server.engine, tmp_path / "backup.db")
    restore(tmp_path / "backup.db", str(tmp_path / "restored.db"))
    restored = Served(tmp_path / "restored.db")
    await restored.start()
    try:
        again = await restored.join(keys["gm"])
        assert (await again.ask("library-export"))["text"] == whole["text"]
        assert [each.get("summary") for each in json.loads(whole["text"])["entries"]] == [None, "Changed"]
        assert (await again.ask("library"))["shared"]
    finally:
        await restored.stop()

    with writing(server.engine).begin() as connection:
        connection.execute(update(sql.library).where(sql.library.c.id == entry).values(body=b"\x80"))
    assert [finding.place["id"] for finding in survey(server.engine).findings] == [entry]
    assert [bool(each["problem"]) for each in (await gm.ask("library", stock=False))["entries"]] == [False, True]
    await gm.do("library.delete", entries=[entry])
    assert await kept(gm) == [("axe", "own", None)]


async def test_a_copy_of_a_table_has_a_library_of_its_own(server):
    gm = await server.join(server.table(name="Ours")["gm"])
    entry = await keep_bobbi(gm)
    host, ids = await host_of(server)
    await host.do("table.copy", table=ids["Ours"])
    await host.do("table.delete", table=ids["Ours"])
    (copy,) = (await host.ask("tables"))["tables"]
    other = await server.join(copy["keys"]["gm"])
    (bobbi,) = (await other.ask("library", stock=False))["entries"]
    assert (bobbi["name"], bobbi["id"] == entry) == ("Bobbi", False)
    await other.do("library.place", entry=bobbi["id"])
    assert sum(token["portrait"] is not None for token in other.view["tokens"].values()) == 2
