"""The real `fracas` command. Each run is a process, so each test gets as much from one as it can."""

import asyncio
import http.client
import json
import os
import re
import socket
from fractions import Fraction

import pytest

from tests.server.sockets import ServerProcess, Wire, fracas, new_table

KICK = {
    "rules": "t2k",
    "action": "kick",
    "defence": "block",
    "attacker": {"str": 8, "unarmed": 8, "style": "kick-boxing"},
    "defender": {"unarmed": 6},
    "situation": {"position": "both-standing"},
}
OTHERS = [("adnd", "high-punch"), ("d100", "strike")]


def printed(*arguments):
    run = fracas(*arguments, "--json")
    assert (run.returncode, run.stderr) == (0, "")
    return json.loads(run.stdout)


def get(port, path):
    connection = http.client.HTTPConnection("127.0.0.1", port, timeout=20)
    try:
        connection.request("GET", path)
        response = connection.getresponse()
        return response.status, response.read()
    finally:
        connection.close()


async def test_a_table_made_while_serving_plays_on_after_a_kill_with_its_prompt_open(tmp_path):
    db = tmp_path / "new folder" / "tables.db"
    (tmp_path / "index.html").write_text("The client")
    server = ServerProcess(db)
    await server.start(env=os.environ | {"FRACAS_STATIC": str(tmp_path)})
    try:
        assert (get(server.port, "/"), get(server.port, "/healthz")[0]) == ((200, b"The client"), 200)
        made = await asyncio.to_thread(new_table, db)
        assert (list(made), sorted(made["keys"])) == (["table", "keys"], ["gm", "player", "spectator"])
        gm = await Wire.join(server.port, made["keys"]["gm"])
        alice = await Wire.join(server.port, made["keys"]["player"], name="Alice")
        bobbi, viktor = gm.token("Bobbi"), gm.token("Viktor")
        await gm.do("token.edit", token=bobbi, owner=alice.seat)
        await gm.do("ruling.turn", token=viktor)
        sure = {f"{viktor}:Attack:1": [{"label": "Sure", "value": 20}]}
        punch = {"type": "combat.act", "id": "p1", "action": "punch", "target": bobbi, "modifiers": sure}
        await gm.do(**punch)
        before, host_link = await alice.sync(), server.greeting

        await server.kill()
        await server.start()

        gm, alice = await Wire.join(server.port, made["keys"]["gm"]), await Wire.join(server.port, alice.welcome["key"])
        assert (await gm.do(**punch))["id"] == "p1"
        assert await alice.sync() == before
        await alice.do("prompt.answer", prompt=before["prompt"]["id"], choice="none")
        assert [card["tone"] for card in alice.view["log"] if card["kind"] == "action"] == ["hit"]

        links = await asyncio.to_thread(printed, "links", "--db", db)
        assert [(table["table"], table["keys"]) for table in links["tables"]] == [(made["table"], made["keys"])]
        assert f"{server.url}#{links['host']}" in host_link
        assert all(f"{server.url}#{key}" in server.greeting for key in made["keys"].values())
        await asyncio.gather(gm.close(), alice.close())
    finally:
        await server.kill()


async def test_no_links_keeps_every_key_out_of_the_output_and_a_signal_stops_the_server(served):
    keys = [*served.table().values(), served.host_key]
    await served.stop()
    async with ServerProcess(f"sqlite:///{served.db}", "--no-links") as server:
        wire = await Wire.join(server.port, keys[0])
        server.process.terminate()
        rest, _ = await server.process.communicate()
        await wire.close()
    assert server.process.returncode == 0
    assert not [key for key in keys if key in server.greeting + rest.decode()]


def test_odds_are_exact_fractions_and_a_list_gives_a_list(tmp_path):
    (file := tmp_path / "odds.json").write_text(json.dumps([KICK, *({"rules": r, "action": a} for r, a in OTHERS)]))
    kick, *others = printed("odds", file)
    # 9 in 10 to hit, and the block works on 3 in 10. The damage is 1D10.
    assert (kick["lands"], kick["damage"]["1"]) == ("63/100", "1/10")
    for odds in (kick, *others):
        assert list(odds) == ["lands", "location", "damage", "effects"]
        assert sum(map(Fraction, odds["damage"].values())) == 1


def test_a_simulation_counts_its_fights(tmp_path):
    (file := tmp_path / "duel.json").write_text(json.dumps({key: KICK[key] for key in ("rules", "attacker")}))
    result = printed("simulate", file, "--fights", 40, "--seed", 1)
    assert (result["fights"], sum(result["wins"].values())) == (40, 40)
    assert result["wins"]["attacker"] > result["wins"]["defender"] + result["wins"]["draw"]


def test_a_roll_is_totalled():
    assert printed("roll", "3d1+4")["total"] == 7


@pytest.mark.parametrize("mistake", ["rules", "database", "port", "scenario"])
def test_a_mistake_gets_one_clear_message_and_overwrites_nothing(tmp_path, empty_database, mistake):
    (notes := tmp_path / "notes.txt").write_text(text := "My campaign notes\n" * 100)
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        arguments, named = {
            "rules": (["new", "X", "--rules", "t2000", "--db", empty_database, "--json"], "t2k"),
            "database": (["serve", "--db", notes, "--port", 0, "--no-browser"], "notes.txt"),
            "port": (["serve", "--db", empty_database, "--port", port, "--no-browser"], str(port)),
            "scenario": (["odds", notes, "--json"], "notes.txt"),
        }[mistake]
        run = fracas(*arguments)
    assert (run.returncode, run.stdout, run.stderr.count("\n")) == (1, "", 1)
    assert named in run.stderr
    assert notes.read_text() == text


async def test_a_showcase_is_made_by_a_first_start_and_by_new(empty_database):
    async with ServerProcess(empty_database, "--showcase") as server:
        made = printed("new", "Inn", "--rules", "adnd", "--showcase", "--db", empty_database)
        first = re.search(r"GM +\S+#(\w+)", server.greeting)[1]
        wires = [await Wire.join(server.port, key) for key in (first, made["keys"]["gm"])]
        assert [wire.view["scene"]["name"] for wire in wires] == ["The toll bridge", "The Drowned Rat"]
        await asyncio.gather(*(wire.close() for wire in wires))
