"""Automatic backups."""

import asyncio
import os
import shutil
import time
from datetime import datetime, timedelta
from types import SimpleNamespace

from fracas_schema.commands import TableCreate
from fracas_server.cli.tables import create_table
from fracas_server.store import rotation
from fracas_server.store.database import open_database
from fracas_server.store.rotation import Rotation, surplus
from tests.server.sockets import ServerProcess, Wire
from tests.server.store.campaign import contents

HOUR = 3600


def play(engine):
    create_table(engine, TableCreate(name="Docks", rules="t2k"))


def pass_time(folder, seconds):
    for file in folder.rglob("*"):
        os.utime(file, (then := file.stat().st_mtime - seconds, then))


def kept(backups):
    return sorted(backups.folder.glob("*"), key=lambda file: file.stat().st_mtime)


def test_one_is_taken_after_a_change_but_no_more_than_one_an_hour(sqlite, tmp_path):
    backups = Rotation(sqlite)
    backups.look()
    assert kept(backups) == []
    play(sqlite)
    backups.look()
    pass_time(tmp_path, 2 * HOUR)
    backups.look()
    assert len(kept(backups)) == 1
    for _ in range(2):
        play(sqlite)
        backups.look()
    assert len(kept(backups)) == 2
    pass_time(tmp_path, HOUR)
    backups.look()
    copy = open_database(kept(backups)[-1])
    assert contents(copy) == contents(sqlite)
    copy.dispose()


def test_the_newest_three_stay_and_the_last_of_three_earlier_days():
    friday = datetime(2027, 1, 29, 19)
    evenings = [friday - timedelta(weeks=week) + timedelta(hours=hour) for week in range(5) for hour in (3, 2, 1, 0)]
    gone = surplus([(when.timestamp(), when) for when in evenings])
    stay = [f"{when:%d %H}h" for when in evenings if when not in gone]
    assert stay == ["29 22h", "29 21h", "29 20h", "22 22h", "15 22h", "08 22h"]


def test_only_its_own_backups_are_ever_deleted(sqlite, empty_database, tmp_path, monkeypatch):
    monkeypatch.setenv("FRACAS_BACKUPS", str(tmp_path / "kept [here]"))
    (tmp_path / "other").mkdir()
    namesake = open_database(shutil.copy(empty_database, tmp_path / "other"))
    play(namesake)
    Rotation(namesake).look()
    namesake.dispose()
    backups = Rotation(sqlite)
    (backups.folder / "fracas-20200101-000000.db").touch()
    others = set(kept(backups))
    (backups.folder / ".fracas-unfinished.part").touch()
    for _ in range(8):
        pass_time(tmp_path, 30 * HOUR)
        play(sqlite)
        backups.look()
    assert (len(others), others <= set(kept(backups)), len(kept(backups))) == (2, True, 2 + 3 + 3)


def test_a_clock_that_was_set_back_does_not_stop_them(sqlite, tmp_path):
    backups = Rotation(sqlite)
    play(sqlite)
    backups.look()
    pass_time(backups.folder, -1000 * HOUR)
    play(sqlite)
    backups.look()
    assert len(kept(backups)) == 2


def test_a_failure_is_logged_once_and_shown_until_one_succeeds(sqlite, monkeypatch, caplog):
    backups = Rotation(sqlite)
    play(sqlite)
    backups.folder.touch()
    backups.look()
    assert "Cannot make" in backups.view().problem
    backups.folder.unlink()
    with monkeypatch.context() as patch:
        patch.setattr(rotation.shutil, "disk_usage", lambda folder: SimpleNamespace(free=1 << 20))
        backups.look()
    assert ("too little room" in backups.view().problem, len(caplog.records), kept(backups)) == (True, 1, [])
    backups.look()
    assert (backups.view().problem, abs(backups.view().latest / 1000 - time.time()) < 60) == (None, True)


def test_postgresql_has_none(engine):
    assert Rotation(engine).automatic == (engine.name == "sqlite")


async def test_a_server_takes_one_when_it_starts_and_says_where(sqlite, empty_database, tmp_path):
    play(sqlite)
    async with ServerProcess(empty_database) as server:
        assert f"automatic backups in {tmp_path / 'backups'}" in server.greeting
        host = await Wire.join(server.port, server.greeting.split("#")[1].split()[0])
        async with asyncio.timeout(30):
            while not (await host.ask("tables"))["backups"]["latest"]:  # noqa: ASYNC110
                await asyncio.sleep(0.05)
        await host.close()
    assert len(list((tmp_path / "backups").glob("fracas-*-auto-*.db"))) == 1
