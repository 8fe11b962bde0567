"""`fracas new` and `fracas links`, which work whether or not a server is running on the database."""

import json
from typing import Annotated

import typer

from fracas_rules.interface import find_ruleset
from fracas_schema.commands import TableCreate
from fracas_schema.validation import parse
from fracas_server.cli.options import DEFAULT_ADDRESS, Address, AsJson, Database
from fracas_server.cli.tables import create_table, database, describe, describe_host
from fracas_server.cli.terminal import storable
from fracas_server.store.reads import Catalogue


def new(
    name: Annotated[str, typer.Argument(help="The table's name.")],
    rules: Annotated[str, typer.Option("--rules", help="The rule set's id, such as t2k.")],
    demo: Annotated[bool, typer.Option("--demo", help="With two fighters in reach, and the combat begun.")] = False,
    showcase: Annotated[
        bool, typer.Option("--showcase", help="With a furnished place, two bands of fighters and the combat begun.")
    ] = False,
    db: Database = None,
    url: Address = DEFAULT_ADDRESS,
    as_json: AsJson = False,
) -> None:
    """Create a table and print its links."""
    do = parse(
        {"name": storable(name), "rules": storable(rules), "demo": demo, "showcase": showcase}, TableCreate, "table"
    )
    find_ruleset(do.rules)
    with database(db) as engine:
        table = create_table(engine, do)
    print(json.dumps({"table": table.table, "keys": table.keys}) if as_json else describe(table, url))


def links(db: Database = None, url: Address = DEFAULT_ADDRESS, as_json: AsJson = False) -> None:
    """Print the host link and every table's links."""
    with database(db) as engine:
        catalogue = Catalogue(engine)
        host, tables = catalogue.host_key(), catalogue.listings()
    if as_json:
        listed = [{"table": each.table, "name": each.name, "rules": each.rules, "keys": each.keys} for each in tables]
        print(json.dumps({"host": host, "tables": listed}))
    else:
        print("\n\n".join([describe_host(host, url), *(describe(table, url) for table in tables)]))
