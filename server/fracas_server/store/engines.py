"""How to reach a SQLite file or a PostgreSQL database. Nothing here looks at what is in one."""

import os
import re
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any
from urllib.parse import quote

from sqlalchemy import URL, Connection, Engine, create_engine, event, make_url
from sqlalchemy.exc import ArgumentError, SQLAlchemyError, StatementError

from fracas_schema.values import Refusal

PATIENCE = 10
"""The seconds that a statement waits for a lock, or for a connection."""

_DISK_FULL = "53100"

_UNREADABLE = (
    "The database URL cannot be read. Write postgresql://user:password@host/name, with %40 for an @ in the password."
)

# macOS reaches the disk only with `fullfsync`.
_SQLITE_SETTINGS = ("synchronous = FULL", "fullfsync = ON", "foreign_keys = ON", f"journal_size_limit = {32 << 20}")

# Without these, a connection to a machine that has vanished hangs for hours. A URL may give its own.
_LIBPQ_DEFAULTS = {
    "connect_timeout": str(PATIENCE),
    "keepalives_idle": "10",
    "keepalives_interval": "5",
    "keepalives_count": "4",
    "tcp_user_timeout": "30000",
    "application_name": "fracas",
}

# A node that freezes in a transaction must not hold up the others for long. A commit must wait for the disk.
_POSTGRESQL_SESSION = f"""
SET lock_timeout = '{PATIENCE}s';
SET idle_in_transaction_session_timeout = '60s';
SET default_transaction_isolation = 'read committed';
SELECT set_config('synchronous_commit', 'on', false) WHERE current_setting('synchronous_commit') = 'off'
"""


def url_of(where: str) -> URL:
    """`where` is a path or a URL. Raises an `invalid` Refusal that does not repeat it, since it may hold a password."""
    if "://" not in where:
        if re.search(r"^postgres(ql)?(\+\w+)?:|\b(password|dbname)=", where):
            raise Refusal("invalid", _UNREADABLE)
        return _file_url(where)
    try:
        url = make_url(where)
    except (ArgumentError, ValueError):
        raise Refusal("invalid", _UNREADABLE) from None
    if url.get_backend_name() in ("postgres", "postgresql"):
        if "@" in f"{url.host}{url.database}" or any("@" in name for name in url.query):
            raise Refusal("invalid", _UNREADABLE)
        return url.set(drivername="postgresql+psycopg", query={**_LIBPQ_DEFAULTS, **url.query})
    if url.get_backend_name() != "sqlite":
        raise Refusal("invalid", f"Fracas stores its tables in SQLite or PostgreSQL, not in {url.get_backend_name()}.")
    return _file_url(url.database or "")


def file_of(url: URL) -> Path | None:
    return Path(url.database or "") if url.get_backend_name() == "sqlite" else None


def shown(url: URL) -> str:
    """The database's name for a message, without a password."""
    if file := file_of(url):
        return str(file)
    return URL.create("postgresql", url.username, None, url.host, url.port, url.database).render_as_string()


def engine_for(url: URL) -> Engine:
    """Connects only when it is first used."""
    if file := file_of(url):
        return sqlite_engine(file)
    try:
        engine = create_engine(
            url,
            connect_args={"client_encoding": "utf8"},
            pool_size=8,
            max_overflow=12,
            pool_pre_ping=True,
            hide_parameters=True,
        )
    except ImportError:
        raise Refusal("unavailable", "PostgreSQL needs its driver: install Fracas with the extra `postgres`") from None

    @event.listens_for(engine, "connect")
    def configure(connection: Any, _: Any) -> None:
        connection.execute(_POSTGRESQL_SESSION)
        connection.commit()

    return engine


def sqlite_engine(file: Path, access: str = "mode=rw") -> Engine:
    """`access` is the query of a SQLite URI. The file must exist, so a deleted database is not quietly begun again."""

    def connect() -> sqlite3.Connection:
        # Left to itself, the driver begins no transaction for a read or for DDL: hence no isolation level.
        connection = sqlite3.connect(
            f"file:{quote(os.fsencode(file), safe='')}?{access}",
            uri=True,
            timeout=PATIENCE,
            isolation_level=None,
            check_same_thread=False,
            cached_statements=256,
        )
        try:
            for setting in _SQLITE_SETTINGS:
                connection.execute(f"PRAGMA {setting}")
        except sqlite3.Error:
            connection.close()
            raise
        return connection

    url = URL.create("sqlite", database=str(file))
    engine = create_engine(url, creator=connect, pool_size=8, max_overflow=-1, pool_use_lifo=True, hide_parameters=True)

    @event.listens_for(engine, "begin")
    def begin(connection: Connection) -> None:
        # A writer takes the lock first: one that asks for it after reading fails at once if another has written.
        connection.exec_driver_sql("BEGIN IMMEDIATE" if connection.get_execution_options().get("writes") else "BEGIN")

    return engine


def writing(engine: Engine) -> Engine:
    """The engine for transactions that write."""
    return engine.execution_options(writes=True)


@contextmanager
def reading(engine: Engine, *, snapshot: bool = False) -> Iterator[Connection]:
    """With `snapshot`, every statement sees the database as the first did. Raises an `unavailable` Refusal."""
    try:
        with engine.connect() as connection:
            if snapshot and engine.name == "postgresql":
                connection.execution_options(isolation_level="REPEATABLE READ")
            yield connection
    except SQLAlchemyError as error:
        raise StoreFault("The server could not read its database", error) from None


@contextmanager
def changing(engine: Engine, otherwise: str) -> Iterator[Connection]:
    """A transaction that is no table's entry. If the database fails, it raises a Refusal that begins `otherwise`."""
    try:
        with writing(engine).begin() as connection:
            yield connection
    except SQLAlchemyError as error:
        raise StoreFault(otherwise, error) from None


def outside_transaction(engine: Engine, statement: str, *values: object) -> None:
    """For what SQLite will not do inside one."""
    raw = engine.raw_connection()
    try:
        raw.cursor().execute(statement, values).fetchall()
    finally:
        raw.close()


def driver_arguments(engine: Engine) -> dict[str, Any]:
    """What psycopg needs to make a connection of its own to the engine's database."""
    return {**engine.dialect.create_connect_args(engine.url)[1], "client_encoding": "utf8"}


def cause_of(error: BaseException) -> str:
    """The driver's own first line, without the statement and its values, which may hold keys."""
    inner = error.orig if isinstance(error, StatementError) and error.orig else error
    words = inner.strerror if isinstance(inner, OSError) and inner.strerror else str(inner)
    if getattr(inner, "sqlite_errorname", "") in ("SQLITE_IOERR_WRITE", "SQLITE_IOERR_SHMSIZE"):
        # Only a full disk is reported as one: a quota or a limit on the size of files is not.
        words += " (the database may be out of space)"
    return (words.splitlines() or [type(inner).__name__])[0].rstrip(".")


class StoreFault(Refusal):
    """The database failed. `message` is for clients, and `str` is for the host, with the driver's own words."""

    def __init__(self, what: str, cause: BaseException | str) -> None:
        super().__init__("unavailable", f"{what}: {cause if isinstance(cause, str) else _for_anyone(cause)}.")
        self.what, self.cause = what, cause if isinstance(cause, str) else cause_of(cause)

    def __str__(self) -> str:
        return f"{self.what}: {self.cause}."


def _for_anyone(error: BaseException) -> str:
    """SQLite's errors are fixed phrases. Others can name a host, a port, a user or a file."""
    inner = error.orig if isinstance(error, StatementError) and error.orig else error
    if isinstance(inner, sqlite3.Error):
        return cause_of(error)
    if getattr(inner, "sqlstate", None) == _DISK_FULL:
        return "the database’s disk is full"
    return "the database is not answering as it should, and the server’s log says why"


def _file_url(path: str) -> URL:
    if path in ("", ":memory:"):
        raise Refusal("invalid", "A SQLite database must be a file, so that nothing is lost.")
    try:
        return URL.create("sqlite", database=str(Path(path).expanduser().resolve()))
    except (OSError, RuntimeError, ValueError) as error:
        raise Refusal("invalid", f"The database's path cannot be followed: {cause_of(error)}.") from None
