"""The protocol's and the architecture's pages, against the schema and a server."""

import asyncio
import os
import re
import subprocess
import sys
from pathlib import Path
from typing import get_args

from msgspec.structs import fields

from fracas_schema.commands import AnyDo
from fracas_schema.messages import ClientMessage, ServerMessage
from fracas_schema.queries import AnyAsk
from fracas_schema.values import Code
from fracas_schema.views import View
from tests.server.table.rights import COMMANDS, QUERIES
from tests.server.table.tabletop import Tabletop

DOCS = Path(__file__).parents[3] / "docs"
PROTOCOL = (DOCS / "protocol.md").read_text("utf-8")


def rows(heading):
    """The cells of every table whose first column has this heading."""
    tables = re.findall(rf"^\| {heading} \|.*\n.*\n((?:\|.*\n)+)", PROTOCOL, re.MULTILINE)
    return [[cell.strip(" `") for cell in row.split("|")[1:-1]] for table in tables for row in table.splitlines()]


def documented(heading):
    return {name: (who, set(listed.split())) for name, who, listed, _ in rows(heading)}


def declared(union, who):
    return {
        (tag := shape.__struct_config__.tag): (who(tag), {f.name + "?" * (not f.required) for f in fields(shape)})
        for shape in get_args(union)
    }


def example(page):
    return re.search(r"```python\n(.*?)```", page, re.DOTALL)[1]


def test_the_tables_give_every_command_and_query_with_its_fields_and_who_may_send_it():
    assert documented("Command") == declared(AnyDo, lambda name: COMMANDS[name][0])
    assert documented("Query") == declared(AnyAsk, lambda name: QUERIES[name][0])


def test_the_tables_give_every_message_refusal_and_part_of_a_view():
    messages = declared(ClientMessage, lambda _: "client") | declared(ServerMessage, lambda _: "server")
    assert documented("Message") == messages | {"answer": ("server", {"id"})}
    assert {code for code, _ in rows("Refusal")} == set(get_args(Code))
    assert {name for names, _ in rows("Field") for name in re.findall(r"\w+", names)} == set(View.__struct_fields__)


async def test_the_example_program_plays_a_fight_to_its_end(served):
    command = [sys.executable, "-c", example(PROTOCOL), f"ws://127.0.0.1:{served.port}/ws", served.table()["gm"]]
    environment = os.environ | {"no_proxy": "127.0.0.1", "PYTHONUTF8": "1"}
    run = await asyncio.to_thread(subprocess.run, command, capture_output=True, env=environment, timeout=60)
    assert (run.returncode, run.stderr) == (0, b"")
    assert b"The combat is over" in run.stdout.splitlines()[-1]


def test_the_example_of_a_test_passes():
    names = {"Tabletop": Tabletop}
    exec(example((DOCS / "architecture.md").read_text("utf-8")), names)
    assert names["alice"].card["privacy"] == "gm"
