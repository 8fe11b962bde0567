"""Every acknowledged command is saved exactly once, and nothing unsaved is shown, whatever fails."""

import asyncio
import itertools
import random
import subprocess
import threading

import pytest
from sqlalchemy import event
from websockets.exceptions import ConnectionClosed

from fracas_schema.commands import TableCreate
from fracas_server.cli.tables import create_table
from fracas_server.store.database import open_database
from tests.server.cli.running import fracas
from tests.server.sockets import Refused, ServerProcess
from tests.server.store.campaign import contents, tiny_picture
from tests.server.store.load import Party
from tests.server.table.tabletop import SeededChance


def parties_in(engine, rule_sets=("t2k", "adnd", "d100")):
    return [Party(create_table(engine, TableCreate(name="Load", rules=rules, demo=True))) for rules in rule_sets]


async def under_load(parties, port, commands):
    """Returns once each party has had so many more commands done, and leaves them playing."""
    await asyncio.gather(*(party.connect(port) for party in parties))
    goals = [len(party.acknowledged) + commands for party in parties]
    playing = asyncio.gather(*(party.play() for party in parties))
    async with asyncio.timeout(60):
        while any(len(party.acknowledged) < goal for party, goal in zip(parties, goals, strict=True)):
            assert not playing.done(), playing.result()
            await asyncio.sleep(0.002)
    return playing


async def test_a_server_that_is_killed_or_stopped_under_load_loses_nothing(engine, database_url):
    parties, pick, server = parties_in(engine), random.Random(6), ServerProcess(database_url)
    for ending in ("kill", "kill", "kill", "terminate"):
        # With a connection of ours open, SQLite would never have to recover.
        engine.dispose()
        async with server:
            playing = await under_load(parties, server.port, pick.randint(2, 12))
            await asyncio.sleep(pick.uniform(0, 0.05))
            getattr(server.process, ending)()
            code = await asyncio.wait_for(server.process.wait(), 30)
            await playing
        for party in parties:
            party.check(engine, settled=ending == "terminate")
    assert code == 0


async def test_a_backup_of_a_busy_server_holds_all_that_had_been_acknowledged(server, database_url, tmp_path):
    parties = parties_in(server.engine, ["t2k", "adnd"])
    playing = await under_load(parties, server.port, 3)
    before = [list(party.acknowledged) for party in parties]
    result = await asyncio.to_thread(fracas, "backup", tmp_path / "copy.db", "--db", database_url)
    await server.stop()
    await playing
    assert result.code == 0
    copy = open_database(tmp_path / "copy.db")
    for party, acknowledged in zip(parties, before, strict=True):
        party.check(server.engine)
        saved = [row[2] for row in sorted(contents(copy)["entries"]) if row[0] == party.table][1:]
        assert saved[: len(acknowledged)] == acknowledged
        party.acknowledged, party.in_flight, party.wires = saved, None, []
        party.check(copy)
    copy.dispose(), server.engine.dispose()


class Saboteur:
    """Fails one step of the writer's next transaction: a statement, the commit, or the news that it has committed."""

    def __init__(self, engine, monkeypatch):
        self.failed, self._countdown, self._error = None, -1, engine.dialect.loaded_dbapi.OperationalError
        commit = engine.dialect.do_commit

        def failing_commit(connection):
            self._step("before the commit")
            commit(connection)
            self._step("after the commit")

        event.listen(engine, "before_cursor_execute", lambda _, cursor, statement, *rest: self._step(statement))
        monkeypatch.setattr(engine.dialect, "do_commit", failing_commit)

    def fail_at(self, step):
        self.failed, self._countdown = None, step

    def _step(self, name):
        if threading.current_thread().name.startswith("fracas-writer"):
            self._countdown -= 1
            if self._countdown == -1:
                self.failed = name
                raise self._error("the disk has gone away")


async def test_each_write_fails_in_turn(server, monkeypatch, caplog):
    keys, engine, failed = server.table(), server.engine, set()
    saboteur, wires = Saboteur(engine, monkeypatch), {}

    async def connect():
        wires.update({role: await server.join(keys[role]) for role in ("gm", "spectator")})
        picture = tiny_picture()
        chunk = {"upload": "map", "filename": "map.png", "size": len(picture), "offset": 0, "data": picture}
        await wires["gm"].reply({"type": "upload", "id": "u", **chunk})

    async def heard(wire):
        """All that the server sent since the last look, up to the end of a socket that it has closed."""
        with pytest.raises(ConnectionClosed):
            while True:
                await wire.receive()
        return wire.view

    async def fail_each_step(command_id, do):
        before, views = contents(engine), {role: repr(await wire.sync()) for role, wire in wires.items()}
        for step in itertools.count():
            saboteur.fail_at(step)
            with pytest.raises((Refused, ConnectionClosed)) as failure:
                await wires["gm"].do(id=command_id, **do)
            failed.add(" ".join(saboteur.failed.split()[:3]))
            if "commit" in saboteur.failed:
                assert {role: repr(await heard(wire)) for role, wire in wires.items()} == views
                await connect()
            else:
                assert failure.value.code == "unavailable"
                assert "nothing has changed" in failure.value.message
                assert ("the disk has gone away" in failure.value.message) == (engine.name == "sqlite")
            if saboteur.failed == "after the commit":
                break
            assert {role: repr(await wire.sync()) for role, wire in wires.items()} == views
            assert contents(engine) == before
        saved = contents(engine)
        assert [row[2] for row in saved["entries"] - before["entries"]] == [f"gm/{command_id}"]
        done = await wires["gm"].do(id=command_id, **do)
        assert contents(engine) == saved
        return done.get("created")

    await connect()
    seat = await fail_each_step("seat", {"type": "seat.create", "name": "Alice", "role": "player"})
    await fail_each_step("unseat", {"type": "seat.remove", "seat": seat})
    await fail_each_step("picture", {"type": "scene.picture", "upload": "map"})
    await fail_each_step("attack", wires["gm"].view["offers"][0]["do"])
    await fail_each_step("undo", {"type": "ruling.undo"})
    inserts = {f"INSERT INTO {name}" for name in ("entries", "documents", "cards", "pictures", "keys")}
    assert failed >= {*inserts, "DELETE FROM documents", "DELETE FROM keys", "before the commit", "after the commit"}
    assert "Could not save: the disk has gone away" in caplog.text


async def fill_up(party, words):
    with pytest.raises(Refused, match=f"unavailable: .*nothing has changed: .*{words}"):
        for _ in range(2000):
            await party.act()


async def stays_full(party, words):
    """The refused command is refused again, and the table can still be looked at."""
    with pytest.raises(Refused, match=words):
        await party.act()
    assert (await party.gm.ask("log"))["cards"]


async def recover(party, engine):
    party.check(engine, settled=True)
    for _ in range(4):
        await party.act()
    await party.leave()
    party.check(engine, settled=True)


CAP_ON_POSTGRESQL = """
CREATE FUNCTION cap() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
  IF pg_relation_size('entries') + pg_relation_size('cards') > 40000 THEN
    RAISE disk_full USING MESSAGE = 'could not extend file: No space left on device';
  END IF;
  RETURN NULL;
END $$;
CREATE TRIGGER cap AFTER INSERT ON cards EXECUTE FUNCTION cap()
"""


async def test_a_full_database_refuses_in_words_and_recovers_when_there_is_room(server, database_url, caplog):
    # With fresh dice and ids, a command that is sent again could come to a smaller entry, which still fits.
    await server.restart(chance=SeededChance)
    engine, (party,), pages = server.engine, parties_in(server.engine, ["t2k"]), 30
    if engine.name == "sqlite":
        event.listen(engine, "checkout", lambda raw, *_: raw.execute(f"PRAGMA max_page_count = {pages}").close())
    else:
        with engine.begin() as connection:
            connection.exec_driver_sql(CAP_ON_POSTGRESQL)
    await party.connect(server.port)
    await fill_up(party, "disk is full")
    await stays_full(party, "disk is full")
    assert caplog.text.count("Could not save") == 1
    pages = 10**6
    if engine.name == "postgresql":
        with engine.begin() as connection:
            connection.exec_driver_sql("DROP TRIGGER cap ON cards")
    await recover(party, engine)
    assert "Saving works again" in caplog.text


async def test_a_server_whose_files_cannot_grow_loses_nothing_and_recovers(sqlite):
    """Here it is the system that refuses, part of the way through a commit."""
    resource = pytest.importorskip("resource")
    if not hasattr(resource, "prlimit"):
        pytest.skip("Only Linux can limit another process.")
    (party,), server = parties_in(sqlite, ["adnd"]), ServerProcess(sqlite.url.database)
    sqlite.dispose()
    await server.start(stderr=subprocess.PIPE)
    try:
        usual = resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE)
        resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (300_001, usual[1]))
        await party.connect(server.port)
        await fill_up(party, "out of space")
        # The command gets new dice when it is sent again, so leave no room for a smaller entry either.
        resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (1, usual[1]))
        await stays_full(party, "out of space")
        resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, usual)
        await recover(party, sqlite)
    finally:
        await server.kill()
    assert b"ERROR Could not save" in await server.process.stderr.read()
    open_database(sqlite.url.database).dispose()
