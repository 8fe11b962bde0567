"""Brings a database's tables up to date with Alembic."""

import threading
from functools import cache
from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import Connection, inspect

from fracas_schema.sql import metadata
from fracas_schema.values import Refusal

_IN_EVERY_REVISION = {"tables", "documents", "entries", "cards", "keys"}

# An extension, such as pg_stat_statements, puts its tables and views in a database that is otherwise empty.
_OF_EXTENSIONS = """
SELECT relname FROM pg_class JOIN pg_depend ON objid = pg_class.oid
WHERE classid = 'pg_class'::regclass AND deptype = 'e' AND pg_table_is_visible(pg_class.oid)
"""

# Alembic keeps the migration under way in module globals.
_ONE_AT_A_TIME = threading.Lock()


def _config() -> Config:
    config = Config()
    config.set_main_option("script_location", str(Path(__file__).with_name("migrations")).replace("%", "%%"))
    return config


@cache
def revisions() -> tuple[str, ...]:
    """The oldest first."""
    return tuple(script.revision for script in ScriptDirectory.from_config(_config()).walk_revisions())[::-1]


def revision_of(connection: Connection) -> str | None:
    """None if the database is empty. Writes nothing. Raises a Refusal if this release must not use it."""
    inspector = inspect(connection)
    names = {*inspector.get_table_names(), *inspector.get_view_names()} - {"alembic_version"}
    if connection.dialect.name == "postgresql":
        names -= set(connection.exec_driver_sql(_OF_EXTENSIONS).scalars())
    found = MigrationContext.configure(connection).get_current_heads()
    if not names and not found:
        return None
    if len(found) != 1 or not names & {"documents", "entries"}:
        raise Refusal("unavailable", "it holds another program's data")
    if found[0] not in revisions():
        raise Refusal("unavailable", "it was made by a newer release of Fracas, or by another program")
    if missing := set(metadata.tables if found[0] == revisions()[-1] else _IN_EVERY_REVISION) - names:
        raise Refusal("unavailable", f"it is damaged, or another program's: it lacks the SQL table “{min(missing)}”")
    return found[0]


def migrate(connection: Connection, revision: str = "head") -> None:
    """Runs inside the caller's transaction."""
    config = _config()
    config.attributes["connection"] = connection
    with _ONE_AT_A_TIME:
        command.upgrade(config, revision)
