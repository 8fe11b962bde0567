"""Opening the database, and making, finding and describing its tables."""

import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime

from sqlalchemy import Engine

from fracas_schema.answers import TableListing
from fracas_schema.commands import TableCreate
from fracas_schema.validation import quoted, suggestion
from fracas_schema.values import Refusal
from fracas_server.cli.terminal import storable
from fracas_server.store.database import default_database, open_database
from fracas_server.store.reads import Catalogue
from fracas_server.store.writer import UnknownOutcome, commit
from fracas_server.table.chance import Chance
from fracas_server.table.founding import found


@contextmanager
def database(where: str | None, *, create: bool = True) -> Iterator[Engine]:
    engine = open_database(where or default_database(), create=create)
    try:
        yield engine
    finally:
        engine.dispose()


def create_table(engine: Engine, do: TableCreate) -> TableListing:
    chance = Chance()
    handled = found(chance.new_id("table"), do, chance)
    try:
        commit(engine, [handled])
    except UnknownOutcome as error:
        raise Refusal("unavailable", f"The table may not have been saved: {error}. See `fracas links`.") from None
    keys = {change.link: change.key or "" for change in handled.keys}
    return TableListing(
        table=handled.state.id, name=handled.state.controls.name, rules=do.rules, played=chance.now, keys=keys
    )


def find_table(engine: Engine, wanted: str) -> TableListing:
    """By its id, or by a name that no other table has. Letter case counts only where it tells two names apart."""
    tables, name = Catalogue(engine).listings(), storable(wanted).strip()
    found = (
        [table for table in tables if table.table == name]
        or [table for table in tables if table.name == name]
        or [table for table in tables if _folded(table.name) == _folded(name)]
    )
    if len(found) > 1:
        ids = ", ".join(table.table for table in found)
        raise Refusal("invalid", f"{len(found)} tables are named {quoted(name)}. Use one of their ids: {ids}.")
    if not found:
        hint = suggestion(name, {table.name for table in tables}) or " `fracas links` lists the tables."
        raise Refusal("not-found", f"There is no table {quoted(name)}.{hint}")
    return found[0]


def link(address: str, key: str) -> str:
    return f"{address.rstrip('/')}/#{key}"


def describe_host(key: str, address: str) -> str:
    return f"All tables (keep this link to yourself)\n  Host        {link(address, key)}"


def describe(table: TableListing, address: str) -> str:
    roles = {"gm": "GM", "player": "Players", "spectator": "Spectators"}
    rows = [f"  {title:<12}{link(address, table.keys[role])}" for role, title in roles.items()]
    imported = f", imported {datetime.fromtimestamp(table.imported / 1000):%Y-%m-%d %H:%M}" if table.imported else ""
    archived = ", archived" if table.archived else ""
    return "\n".join([f"{table.name} ({table.rules}, table {table.table}){imported}{archived}", *rows])


def _folded(name: str) -> str:
    return unicodedata.normalize("NFC", name).casefold()
