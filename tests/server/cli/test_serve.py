"""`fracas serve` as its operator meets it: starting, settings, logs and stopping."""

import asyncio
import json
import logging
import os
import re
import socket
import subprocess
import sys
import threading
import urllib.request
from pathlib import Path

import pytest
import typer.main
from ifaddr import IP, Adapter
from sqlalchemy import event
from websockets.exceptions import ConnectionClosed

from fracas_server.cli import app
from fracas_server.cli.logs import Lines, LogFormat
from fracas_server.live.net.metrics import Metrics
from fracas_server.live.share import addresses
from fracas_server.store.reads import Catalogue, TableArchive
from tests.server.postgres import free_port, shared_cluster
from tests.server.sockets import Refused, ServerProcess, Wire, fracas

GUIDE = (Path(__file__).parents[3] / "docs/servers.md").read_text()
KEY = "0123456789abcdef" * 2


def test_a_start_on_a_port_in_use_touches_nothing(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        result = fracas("serve", "--demo", "--port", port, "--db", tmp_path / "fracas.db")
    assert (result.returncode, result.stdout, result.stderr.count("\n")) == (1, "", 1)
    assert f"port {port}: it is already in use" in result.stderr
    assert list(tmp_path.iterdir()) == []


async def test_a_server_set_up_by_variables_logs_json_with_no_key_or_password():
    cluster, port = shared_cluster(), free_port()
    url = cluster.new_database()
    settings = {
        "FRACAS_DB": url.replace("fracas@", "fracas:hunter2@"),
        "FRACAS_PORT": str(port),
        "FRACAS_ORIGINS": "https://one.example https://two.example",
        "FRACAS_LOG_FORMAT": "json",
        "FRACAS_LOG_LEVEL": "debug",
    } | dict.fromkeys(("FRACAS_DEMO", "FRACAS_NO_LINKS", "FRACAS_NO_BROWSER", "FRACAS_METRICS"), "1")
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "env": os.environ | settings}
    server = await asyncio.create_subprocess_exec(sys.executable, "-m", "fracas_server", "serve", **pipes)
    try:
        greeting = await asyncio.wait_for(server.stdout.readline(), 60)
        keys = dict(cluster.run("SELECT link, key FROM keys", url))
        await (await Wire.open(port, origin="https://two.example")).close()
        direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        assert (
            b"fracas_connections" in (await asyncio.to_thread(direct.open, f"http://127.0.0.1:{port}/metrics")).read()
        )
        gm = await Wire.join(port, keys["gm"])
        cluster.run("ALTER TABLE keys ADD CHECK (link = 'nothing') NOT VALID", url)
        with pytest.raises(Refused):
            await gm.do("link.replace", link="player")
        cluster.run("ALTER TABLE cards RENAME TO gone", url)
        with pytest.raises(Refused):
            await gm.do("chat.say", text=keys["player"])
    finally:
        server.terminate()
        out, err = await asyncio.wait_for(server.communicate(), 30)
    assert (server.returncode, f"127.0.0.1:{port}/" in greeting.decode()) == (0, True)
    assert [secret for secret in (*keys.values(), "hunter2") if secret.encode() in greeting + out + err] == []
    lines = [json.loads(line) for line in err.splitlines()]
    assert all(line.keys() >= {"time", "level", "logger", "message"} for line in lines)
    assert (lines[0]["message"], lines[0]["port"], lines[0]["database"]) == ("Serving", port, url)
    assert any(line["level"] == "error" and "Could not save" in line["message"] for line in lines)
    assert lines[-1]["message"] == "Stopped"


@pytest.mark.parametrize("style", LogFormat)
def test_no_secret_survives_in_a_message_a_field_or_an_exception(style):
    secrets = f"#{KEY} postgresql://me:first@host/db host=x password=second, or th!rd"
    try:
        raise ValueError(secrets)
    except ValueError:
        fields = {"msg": "Met %s\nERROR forged \x1b[2J", "args": (secrets,), "exc_info": sys.exc_info()}
    text = Lines(style, ["th!rd"]).format(logging.makeLogRecord(fields | {"levelname": "ERROR", "table": secrets}))
    assert [word for word in (KEY, "first", "second", "th!rd", "\x1b", "\nERROR") if word in text] == []
    assert text.count("postgresql://me:[hidden]@host/db") == 3


async def test_a_command_in_flight_at_a_shutdown_is_acknowledged_and_one_behind_it_is_never_applied(served):
    keys, engine, saving, gate = served.table(), served.engine, threading.Event(), threading.Event()
    first, second = [await Wire.join(served.port, keys["gm"]) for _ in range(2)]

    @event.listens_for(engine, "commit")
    def hold(connection):
        saving.set()
        gate.wait(20)

    begun = asyncio.create_task(first.do("chat.say", text="Begun"))
    await asyncio.to_thread(saving.wait, 20)
    stopping = asyncio.create_task(served.stop())
    await asyncio.sleep(0.05)
    late = asyncio.create_task(second.do("chat.say", text="Late"))
    await asyncio.sleep(0.05)
    gate.set()
    assert (await begun)["type"] == "done"
    with pytest.raises((ConnectionClosed, Refused)):
        await late
    await stopping
    archive = TableArchive(engine, Catalogue(engine).link(keys["gm"]).table)
    assert next(archive.cards_back()).text == "Begun"
    engine.dispose()


async def test_a_clean_stop_leaves_the_database_as_one_file(empty_database, tmp_path):
    async with ServerProcess(empty_database, "--demo") as server:
        gm = await Wire.join(server.port, re.search(r"GM +\S+#(\w+)", server.greeting)[1])
        await gm.do("chat.say", text="Good night")
        server.process.terminate()
        assert await asyncio.wait_for(server.process.wait(), 30) == 0
    await gm.socket.wait_closed()
    assert gm.socket.close_code == 1001
    assert list(tmp_path.iterdir()) == [empty_database]


def test_links_for_every_address_name_the_home_network_first(monkeypatch):
    adapters = {
        "lo": ["127.0.0.1", ("::1", 0, 0)],
        "docker0": ["172.17.0.1"],
        "tailscale0": ["100.64.0.7"],
        "eth0": ["169.254.3.4"],
        "wlan0": ["192.168.1.20", ("fe80::1", 0, 3), ("fd00::20", 0, 0)],
    }
    monkeypatch.setattr(
        addresses.ifaddr,
        "get_adapters",
        lambda: [Adapter(name, name, [IP(ip, 24, name) for ip in ips]) for name, ips in adapters.items()],
    )
    hosts = ["192.168.1.20", "100.64.0.7", "169.254.3.4", "172.17.0.1"]
    assert addresses.addresses("0.0.0.0", 80) == [f"http://{host}:80/" for host in hosts]
    assert addresses.addresses("::", 80) == ["http://[fd00::20]:80/"]
    assert addresses.addresses("::1", 80) == ["http://[::1]:80/"]
    adapters.clear()
    assert addresses.addresses("0.0.0.0", 80) == ["http://127.0.0.1:80/"]


def test_this_machines_adapters_can_be_read():
    assert all(re.fullmatch(r"http://[1-9]\d*(\.\d+){3}:80/", each) for each in addresses.addresses("0.0.0.0", 80))


def test_the_guide_lists_every_setting_with_its_variable_and_every_metric():
    options = {(each.opts[0], each.envvar) for each in typer.main.get_command(app).commands["serve"].params}
    assert set(re.findall(r"^\| `(--[\w-]+)` \| `(\w+)`", GUIDE, re.MULTILINE)) == options
    ours = [each for each in Metrics().registry.collect() if each.name.startswith("fracas_")]
    names = {each.name + "_total" * (each.type == "counter") for each in ours}
    assert set(re.findall(r"^\| `(fracas_\w+)`", GUIDE, re.MULTILINE)) == names
