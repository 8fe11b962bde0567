"""The nginx block of docs/servers.md, run as it is written but for its ports and its certificate."""

import asyncio
import re
import shutil
import socket
import ssl
import subprocess
import time
from contextlib import suppress
from http.client import HTTPSConnection
from pathlib import Path
from types import SimpleNamespace

import pytest
from playwright.async_api import expect
from websockets.asyncio.client import connect
from websockets.exceptions import InvalidStatus

from tests.browser.conftest import browser, chromium
from tests.browser.pages.room import Room
from tests.server.postgres import free_port, unavailable
from tests.server.sockets import Wire
from tests.server.store.campaign import tiny_picture
from tests.server.tunnel import make_certificate

__all__ = ["browser", "chromium"]

GUIDE = Path(__file__).parents[4] / "docs/servers.md"
TEMPORARY = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")


def configuration(folder, port, upstream):
    (block,) = re.findall(r"```nginx\n(.*?)```", GUIDE.read_text(), re.DOTALL)
    for written, ours in {
        "127.0.0.1:8642": f"127.0.0.1:{upstream}",
        "listen 443": f"listen 127.0.0.1:{port}",
        "/etc/letsencrypt/live/example.org": str(folder),
    }.items():
        assert written in block
        block = block.replace(written, ours)
    paths = "".join(f"{kind}_temp_path {folder}/{kind};\n" for kind in TEMPORARY)
    process = f"daemon off; master_process off; pid {folder}/pid; error_log stderr;"
    return f"{process}\nevents {{}}\nhttp {{\naccess_log {folder}/access.log;\n{paths}{block}}}"


@pytest.fixture
def proxy(served_with_metrics, tmp_path):
    nginx = shutil.which("nginx") or shutil.which("/usr/sbin/nginx")
    if not nginx:
        unavailable("nginx is not installed.")
    make_certificate(tmp_path)
    port = free_port()
    (tmp_path / "nginx.conf").write_text(configuration(tmp_path, port, served_with_metrics.port))
    with subprocess.Popen([nginx, "-p", tmp_path, "-c", tmp_path / "nginx.conf"]) as process:
        try:
            while not listening(port):
                assert process.poll() is None
                time.sleep(0.02)
            trust = ssl.create_default_context(cafile=tmp_path / "fullchain.pem")
            yield SimpleNamespace(port=port, origin=f"https://127.0.0.1:{port}", trust=trust)
        finally:
            process.terminate()


@pytest.fixture
async def served_with_metrics(served):
    await served.restart(metrics=True)
    return served


def listening(port):
    with suppress(OSError), socket.create_connection(("127.0.0.1", port)):
        return True
    return False


async def get(proxy, path):
    def fetch():
        connection = HTTPSConnection("127.0.0.1", proxy.port, context=proxy.trust, timeout=20)
        connection.request("GET", path)
        response = connection.getresponse()
        return SimpleNamespace(status=response.status, headers=response.headers, body=response.read())

    return await asyncio.to_thread(fetch)


async def open_socket(proxy, origin):
    address = f"wss://127.0.0.1:{proxy.port}/fracas/ws"
    return Wire(await connect(address, ssl=proxy.trust, origin=origin, subprotocols=["fracas.v1"], proxy=None))


async def gm_with_a_map(proxy, key):
    gm, picture = await open_socket(proxy, proxy.origin), tiny_picture()
    await gm.send({"type": "hello", "key": key})
    gm.view = (await gm.receive())["view"]
    chunk = {"upload": "map", "filename": "map.png", "size": len(picture), "offset": 0, "data": picture}
    await gm.reply({"type": "upload", "id": "u", **chunk})
    await gm.do("scene.picture", upload="map")
    return gm


async def test_the_page_pictures_downloads_and_the_socket_pass_through(served, proxy, tmp_path):
    key = served.table()["gm"]
    gm = await gm_with_a_map(proxy, key)
    page, bare = await get(proxy, "/fracas/"), await get(proxy, "/fracas")
    assert (page.status, b"app.js" in page.body) == (200, True)
    assert (bare.status, bare.headers["Location"]) == (301, f"{proxy.origin}/fracas/")
    picture = await get(proxy, f"/fracas/pictures/{gm.view['scene']['picture']['id']}")
    assert (picture.status, picture.headers["Content-Type"]) == (200, "image/webp")
    assert (await get(proxy, f"/fracas/{(await gm.ask('export'))['url']}")).body.startswith(b"\x89FRACAS")
    assert (await get(proxy, "/fracas/healthz")).status == 200
    assert (await get(proxy, "/fracas/metrics")).status == 403
    with pytest.raises(InvalidStatus, match="403"):
        await open_socket(proxy, "https://elsewhere.example")
    await gm.close()
    assert key not in (tmp_path / "access.log").read_text()


async def test_a_browser_plays_under_the_sub_path(served, proxy, browser):
    keys, room = served.table(), Room(browser)
    gm = await gm_with_a_map(proxy, keys["gm"])
    viewer = await room.open(f"{proxy.origin}/fracas#{keys['gm']}", ignore_https_errors=True)
    await expect(viewer.page.locator(".connection")).to_have_text("Live")
    await viewer.says("Through the proxy")
    assert (await gm.sync())["log"][-1]["text"] == "Through the proxy"
    picture = f"{proxy.origin}/fracas/pictures/{gm.view['scene']['picture']['id']}"
    fetched = "address => performance.getEntriesByName(address).map(each => each.responseStatus)"
    async with asyncio.timeout(20):
        while not (statuses := await viewer.page.evaluate(fetched, picture)):  # noqa: ASYNC110
            await asyncio.sleep(0.05)
    assert (statuses[0], room.errors()) == (200, [])
    await gm.close()
