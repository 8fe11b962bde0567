"""The tunnel, with a stand-in for cloudflared."""

import asyncio
import re
import sys

import pytest

from fracas_schema.values import Refusal
from fracas_server.live.share import cloudflared
from fracas_server.live.share.sharing import Sharing
from tests.server.live.probes import get
from tests.server.sockets import PATIENCE, Refused, ServerProcess, fracas
from tests.server.tunnel import tunnel

__all__ = ["tunnel"]


async def becomes(wire, state):
    answer = await wire.ask("address")
    while answer["tunnel"] != state:
        answer = await wire.ask("address", after=answer["stamp"])
    return answer


async def printed(server, words):
    text = ""
    while words not in text:
        text += (await asyncio.wait_for(server.process.stdout.readline(), PATIENCE)).decode() or pytest.fail(text)
    return text


async def test_the_host_switches_it_on_a_player_comes_through_and_metrics_do_not(tunnel, served):
    await served.restart(metrics=True)
    keys, host = served.table(), await served.join(served.host_key)
    gm = await served.join(keys["gm"])
    before = await gm.ask("address")
    assert (before["public"], before["local"], before["tunnel"]) == (None, None, "off")

    await host.do("server.share", on=True)
    await host.do("server.share", on=True)
    assert (await becomes(gm, "up"))["public"] == await tunnel.address()
    player = await tunnel.socket()
    await player.send({"type": "hello", "key": keys["player"], "name": "Ana"})
    assert (await player.receive())["role"] == "player"
    assert [await tunnel.status_of(path) for path in ("/healthz", "/metrics", "/metrics?x")] == [200, 404, 404]
    assert (await get(served.port, "metrics")).status == 200
    with pytest.raises(Refused, match="forbidden"):
        await player.ask("address")

    await host.do("server.share", on=False)
    await tunnel.ended()
    assert ((await gm.ask("address"))["public"], tunnel.starts) == (None, 1)
    await player.closed()


async def test_a_gm_hears_of_each_loss_and_of_the_new_address_while_play_goes_on(tunnel, served):
    host, gm = await served.join(served.host_key), await served.join(served.table()["gm"])
    await host.do("server.share", on=True)
    first = await becomes(gm, "up")
    assert tunnel.arguments == ["tunnel", "--url", f"http://127.0.0.1:{served.port}"]

    await gm.send({"type": "query", "id": "wait", "ask": {"type": "address", "after": first["stamp"]}})
    await gm.do("chat.say", text="Not held up")
    tunnel.log("INF Retrying connection in up to 1s connIndex=0")
    lost = await gm.next_of("answer")
    assert (lost["id"], lost["tunnel"], lost["public"]) == ("wait", "down", None)
    tunnel.log("INF Registered tunnel connection connIndex=0")
    assert (await becomes(gm, "up"))["public"] == first["public"]

    tunnel.refusal = 'failed to request quick Tunnel: Post "https://api.trycloudflare.com/tunnel": no such host'
    await tunnel.die()
    down = await becomes(gm, "down")
    while "no such host" not in down["problem"]:
        down = await gm.ask("address", after=down["stamp"])
    assert (down["tunnel"], down["public"]) == ("down", None)
    tunnel.refusal = None
    assert (await becomes(gm, "up"))["public"] == await tunnel.address() != first["public"]

    await served.stop()
    await tunnel.ended()


async def test_a_tunnel_that_stays_cut_off_is_started_anew(tunnel, served, monkeypatch):
    host = await served.join(served.host_key)
    await host.do("server.share", on=True)
    first = await becomes(host, "up")
    monkeypatch.setattr(cloudflared, "PATIENCE", 0)
    tunnel.log("INF Retrying connection in up to 1m4s connIndex=0")
    await tunnel.ended()
    monkeypatch.setattr(cloudflared, "PATIENCE", PATIENCE)
    assert await tunnel.address() != first["public"]


async def test_it_stops_with_the_server_when_the_program_on_path_only_wraps_the_real_one(tunnel, empty_database):
    tunnel.wrap()
    async with ServerProcess(empty_database, "--share") as server:
        await tunnel.address()
        await server.kill()
        await tunnel.ended()


async def test_the_flag_prints_the_links_at_each_address_and_a_killed_server_leaves_no_tunnel(tunnel, empty_database):
    async with ServerProcess(empty_database, "--share", "--demo") as server:
        key = re.search(r"Players +\S+#(\w+)", server.greeting)[1]
        await printed(server, f"Players     {await tunnel.address()}#{key}")
        await tunnel.die()
        assert "address has changed" in await printed(server, f"Players     {await tunnel.address()}#{key}")
        await server.kill()
        await tunnel.ended()


async def test_with_no_cloudflared_one_line_says_how_to_install_it(served, tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path / "nothing"))
    result = await asyncio.to_thread(fracas, "serve", "--share", "--port", 0, "--db", tmp_path / "new.db")
    assert (result.returncode, result.stderr.count("\n"), (tmp_path / "new.db").exists()) == (1, 1, False)
    host = await served.join(served.host_key)
    with pytest.raises(Refused) as refused:
        await host.do("server.share", on=True)
    assert refused.value.message in result.stderr
    assert (await host.ask("address"))["tunnel"] == "off"


@pytest.mark.parametrize(
    ("system", "how"), [("win32", "winget install"), ("darwin", "brew install"), ("linux", ".deb")]
)
def test_the_advice_suits_the_system(system, how, monkeypatch):
    with monkeypatch.context() as patch, pytest.raises(Refusal, match=how):
        patch.setattr(cloudflared.shutil, "which", lambda name: None)
        patch.setattr(sys, "platform", system)
        cloudflared.find()


@pytest.mark.parametrize("host", ["127.0.0.1", "127.8.0.1", "localhost", "game.localhost", "[::1]", "0.0.0.0"])
def test_no_loopback_address_is_given_out(host):
    sharing = Sharing(f"http://{host}:8642")
    sharing.listening(f"http://{host}:8642/", None)
    assert (sharing.now.public, sharing.now.local) == (None, None)


def test_the_hosts_own_address_and_the_networks_are_given_out():
    sharing = Sharing("https://example.org/fracas")
    sharing.listening("http://192.168.1.20:8642/", None)
    assert (sharing.now.public, sharing.now.local) == ("https://example.org/fracas/", "http://192.168.1.20:8642/")
