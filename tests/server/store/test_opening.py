"""Opening, refusing, upgrading, backing up and restoring a whole database."""

import json
import multiprocessing
import shutil
import sqlite3
import stat
from contextlib import closing
from pathlib import Path

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import event

from fracas_schema import sql
from fracas_schema.sql.migrate import migrate, revision_of, revisions
from fracas_schema.values import Refusal
from fracas_server.store import database
from fracas_server.store.backups import back_up
from fracas_server.store.database import open_database
from fracas_server.store.engines import engine_for, url_of, writing
from fracas_server.store.reads import Catalogue
from tests.server.cli.running import fracas
from tests.server.postgres import free_port
from tests.server.store.campaign import Resumed, Saved, contents, play_campaign, take_offer

PAGE = 4096


def test_the_migrations_make_the_tables_that_the_code_describes(engine):
    with engine.connect() as connection:
        context = MigrationContext.configure(connection)
        assert compare_metadata(context, sql.metadata) == []


@pytest.mark.parametrize("name", ["fracas.db", "new folder/50% ?#é.db"])
def test_a_new_file_is_made_where_it_was_asked_for_and_only_its_owner_reads_it(tmp_path, name):
    open_database(tmp_path / name).dispose()
    assert [path for path in tmp_path.rglob("*") if path.is_file()] == [tmp_path / name]
    assert stat.S_IMODE((tmp_path / name).stat().st_mode) == 0o600


@pytest.fixture(scope="module")
def sound(tmp_path_factory):
    path = tmp_path_factory.mktemp("sound") / "fracas.db"
    engine = open_database(path)
    play_campaign(Saved(engine, demo=True))
    engine.dispose()
    return path


def run(path, script):
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript(script)


def anew(script):
    return lambda path: (path.unlink(), run(path, script))


def cut(length):
    return lambda path: path.write_bytes(path.read_bytes()[:length])


def wipe_a_late_page(path):
    data = path.read_bytes()
    path.write_bytes(data[: -3 * PAGE] + bytes(PAGE) + data[-2 * PAGE :])


def change_a_key_in_its_index(path):
    with closing(sqlite3.connect(path)) as connection:
        (key,) = connection.execute("SELECT key FROM keys").fetchone()
    before, _, after = path.read_bytes().rpartition(key.encode())
    path.write_bytes(before + key[::-1].encode() + after)


def crash_during(script, companion):
    """Leaves the files as a program would that was killed after running the script."""

    def crash(path):
        with closing(sqlite3.connect(path, isolation_level=None)) as connection:
            connection.executescript(script)
            left = {file: file.read_bytes() for file in (path, Path(f"{path}{companion}"))}
        for file, data in left.items():
            file.write_bytes(data)

    return crash


NEWER = "UPDATE alembic_version SET version_num = '9999'"
NOTES = "CREATE TABLE notes (text); INSERT INTO notes VALUES (zeroblob(99999));"
HALF_DONE = "PRAGMA cache_size = 1; BEGIN; UPDATE notes SET text = randomblob(99999)"
ALEMBIC = "CREATE TABLE alembic_version (version_num); INSERT INTO alembic_version VALUES ('0001');"

FAULTS = {
    "text": (lambda path: path.write_text("Dear diary,\n" * 500), "not a database"),
    "one byte": (cut(1), "damaged"),
    "cut in half": (cut(10 * PAGE), "damaged"),
    "cut by a few bytes": (cut(-10), "damaged"),
    "a late page wiped": (wipe_a_late_page, "damaged"),
    "an index that disagrees": (change_a_key_in_its_index, "damaged"),
    "a lost SQL table": (lambda path: run(path, "DROP TABLE cards"), "lacks the SQL table “cards”"),
    "only its log left": (lambda path: (crash_during(NEWER, "-wal")(path), cut(0)(path)), "fracas.db-wal is there"),
    "another program's": (anew(NOTES), "another program's"),
    "another program's, with our revision": (anew(NOTES + ALEMBIC), "another program's"),
    "another program's, in mid-write": (
        lambda path: (anew(NOTES)(path), crash_during(HALF_DONE, "-journal")(path)),
        "another program's",
    ),
    "newer": (lambda path: run(path, NEWER), "newer release"),
    "newer, after a crash": (crash_during(NEWER, "-wal"), "newer release"),
}


@pytest.mark.parametrize("fault", FAULTS)
def test_a_file_that_cannot_be_trusted_is_refused_and_left_byte_for_byte(sound, tmp_path, fault):
    def files():
        # The -shm file is SQLite's scratch memory, and holds nothing of the database.
        return {file.name: file.read_bytes() for file in tmp_path.iterdir() if not file.name.endswith("-shm")}

    spoil, words = FAULTS[fault]
    spoil(path := Path(shutil.copy(sound, tmp_path)))
    before = files()
    for command in (["new", "A table", "--rules", "t2k"], ["backup", tmp_path / "copy.db"]):
        result = fracas(*command, "--db", path)
        assert (result.code, result.out, result.err.count("\n")) == (1, "", 1)
        assert result.err.startswith(f"fracas: Cannot open the database {path}: ")
        assert words in result.err
        assert files() == before


def test_a_newer_or_foreign_postgresql_database_is_refused_and_left_alone(postgres, postgres_url):
    postgres.run("CREATE TABLE notes (text text)", postgres_url)
    with pytest.raises(Refusal, match="another program's"):
        open_database(postgres_url)
    assert postgres.run("SELECT tablename FROM pg_tables WHERE schemaname = 'public'", postgres_url) == [("notes",)]
    postgres.run("DROP TABLE notes", postgres_url)
    open_database(postgres_url).dispose()
    postgres.run(NEWER, postgres_url)
    with pytest.raises(Refusal, match="newer release"):
        open_database(postgres_url)
    assert postgres.run("SELECT * FROM alembic_version", postgres_url) == [("9999",)]


@pytest.mark.parametrize(
    ("where", "words"),
    [
        ("postgresql://me:hunter2@127.0.0.1:{port}/fracas", "Connection refused"),
        ("postgresql://me@127.0.0.1:{port}/fracas?password=hunter2", "Connection refused"),
        ("postgresql://me:my@hunter2@127.0.0.1:{port}/fracas", "%40"),
        ("postgresql://me:hunter2@127.0.0.1:port/fracas", "cannot be read"),
        ("postgresql:/me:hunter2@127.0.0.1/fracas", "cannot be read"),
        ("host=127.0.0.1 password=hunter2", "cannot be read"),
        ("mysql://me:hunter2@127.0.0.1/fracas", "not in mysql"),
        (":memory:", "must be a file"),
        ("sqlite://", "must be a file"),
        ("{folder}", "a folder"),
    ],
)
def test_a_database_that_cannot_be_reached_is_explained_without_its_password(tmp_path, where, words):
    result = fracas("links", "--db", where.format(port=free_port(), folder=tmp_path))
    assert (result.code, result.err.count("\n")) == (1, 1)
    assert words in result.err
    assert "hunter2" not in result.err


def start(where, together, keys):
    together.wait(60)
    try:
        keys.put(Catalogue(open_database(where)).host_key())
    except Exception as error:
        keys.put(error)


def test_processes_that_start_at_once_on_a_new_database_all_succeed(database_url):
    context = multiprocessing.get_context("forkserver")
    context.set_forkserver_preload(["fracas_server.cli", "psycopg", "pytest", "tests.server.store.campaign"])
    together, keys = context.Barrier(4), context.Queue()
    processes = [context.Process(target=start, args=(database_url, together, keys)) for _ in range(4)]
    for process in processes:
        process.start()
    found = [keys.get(timeout=60) for _ in processes]
    for process in processes:
        process.join()
    engine = open_database(database_url)
    assert found == [Catalogue(engine).host_key()] * 4
    engine.dispose()


@pytest.fixture
def outdated(database_url, tmp_path, monkeypatch):
    """A database at the first revision, with a key in it."""
    monkeypatch.setenv("FRACAS_BACKUPS", str(tmp_path / "kept"))
    (tmp_path / "fracas.db").touch()
    engine = engine_for(url_of(database_url))
    with writing(engine).begin() as connection:
        migrate(connection, revisions()[0])
        connection.exec_driver_sql("INSERT INTO keys VALUES ('', 'host', 'the old key', NULL)")
    yield engine
    engine.dispose()


def revision(engine):
    with engine.connect() as connection:
        return revision_of(connection)


def test_a_backup_is_taken_before_an_upgrade_and_only_then(outdated, database_url, tmp_path, caplog):
    for _ in range(2):
        open_database(database_url).dispose()
    assert (revision(outdated), Catalogue(outdated).host_key()) == (revisions()[-1], "the old key")
    (file,) = (tmp_path / "kept").iterdir()
    assert str(file) in caplog.text
    backup = open_database(file, upgrade=False)
    assert (revision(backup), Catalogue(backup).host_key()) == (revisions()[0], "the old key")
    backup.dispose()


def test_there_is_no_upgrade_without_a_backup(outdated, database_url, tmp_path):
    (tmp_path / "kept").write_text("A file where the folder should be")
    with pytest.raises(Refusal, match=r"needs an upgrade.*FRACAS_BACKUPS"):
        open_database(database_url)
    assert fracas("backup", tmp_path / "by hand.db", "--db", database_url).code == 0
    assert revision(outdated) == revisions()[0]


def test_an_upgrade_that_fails_half_way_changes_nothing(outdated, database_url, monkeypatch):
    def migrate_and_fail(connection):
        migrate(connection)
        connection.exec_driver_sql("SELECT * FROM nothing_at_all")

    with monkeypatch.context() as patch, pytest.raises(Refusal, match="nothing_at_all"):
        patch.setattr(database, "migrate", migrate_and_fail)
        open_database(database_url)
    assert revision(outdated) == revisions()[0]
    open_database(database_url).dispose()


def test_a_backup_restores_everything_with_its_links_into_either_database(sound, database_url, tmp_path):
    assert json.loads(fracas("restore", sound, "--db", database_url, "--json").out) == {"tables": 1}
    assert "not empty" in fracas("restore", sound, "--db", database_url).err
    engines = [open_database(sound), open_database(database_url)]
    assert fracas("backup", tmp_path / "again.db", "--db", database_url).code == 0
    assert stat.S_IMODE((tmp_path / "again.db").stat().st_mode) == 0o600
    engines.append(open_database(tmp_path / "again.db"))
    assert contents(engines[0]) == contents(engines[1]) == contents(engines[2])
    take_offer(Resumed(engines[1], "table").gm)
    for engine in engines:
        engine.dispose()


def test_a_backup_of_postgresql_is_of_one_moment(postgres_url, tmp_path):
    engine = open_database(postgres_url)
    table, pending = Saved(engine), ["Meanwhile"]
    before = contents(engine)

    @event.listens_for(engine, "after_cursor_execute")
    def play_on(connection, cursor, statement, *_):
        if "FROM cards" in statement and pending:
            table.gm.do("chat.say", text=pending.pop())

    back_up(engine, tmp_path / "copy.db")
    copy = open_database(tmp_path / "copy.db")
    assert (contents(copy), pending) == (before, [])
    copy.dispose(), engine.dispose()


def test_a_backup_replaces_no_file_unless_forced_and_never_a_database_in_use(sqlite, sound, tmp_path, monkeypatch):
    monkeypatch.delenv("FRACAS_BACKUPS", raising=False)
    db, file = sqlite.url.database, tmp_path / "copy.db"
    Saved(sqlite)
    file.write_text("precious")
    assert "--force" in fracas("backup", file, "--db", db).err
    assert file.read_text() == "precious"
    assert fracas("backup", file, "--force", "--db", db).code == 0
    assert "the database itself" in fracas("backup", db, "--force", "--db", db).err
    assert "is open" in fracas("backup", db, "--force", "--db", sound).err
    dated = {json.loads(fracas("backup", "--db", db, "--json").out)["file"] for _ in range(2)}
    assert dated == set(map(str, (tmp_path / "backups").iterdir()))
    assert len(dated) == 2
