"""Drives the system's Firefox by WebDriver BiDi. Playwright can drive only a build of its own."""

import asyncio
import itertools
import json
import os
import re
import shutil
import socket
import subprocess
from contextlib import asynccontextmanager

import pytest
from websockets.asyncio.client import connect

PATIENCE = 60
_FIND = """(selector, text) => new Promise(function look(found) {
    const element = [...document.querySelectorAll(selector)].find((each) => each.textContent.includes(text));
    element ? found(element) : setTimeout(look, 20, found);
})"""


class Tab:
    def __init__(self, wire):
        self.errors, self._wire, self._ids, self._context = [], wire, itertools.count(), None

    async def begin(self):
        await self.call("session.new", capabilities={})
        await self.call("session.subscribe", events=["log.entryAdded"])
        self._context = (await self.call("browsingContext.create", type="tab"))["context"]

    async def call(self, method, **params):
        await self._wire.send(json.dumps({"id": (sent := next(self._ids)), "method": method, "params": params}))
        async with asyncio.timeout(PATIENCE):
            while (message := json.loads(await self._wire.recv())).get("id") != sent:
                if message["params"]["level"] == "error":
                    self.errors.append(message["params"]["text"])
        assert message["type"] == "success", message
        return message["result"]

    async def open(self, address):
        await self.call("browsingContext.navigate", context=self._context, url=address, wait="complete")

    async def run(self, function, *words):
        """Calls a JavaScript function in the page, and gives BiDi's form of its result."""
        arguments = [{"type": "string", "value": word} for word in words]
        options = {"arguments": arguments, "target": {"context": self._context}, "awaitPromise": True}
        outcome = await self.call("script.callFunction", functionDeclaration=function, **options)
        assert outcome["type"] == "success", outcome
        return outcome["result"]

    async def find(self, selector, text=""):
        """Waits for such an element, with this text in it."""
        return await self.run(_FIND, selector, text)

    async def click(self, selector):
        origin = {"type": "element", "element": {"sharedId": (await self.find(selector))["sharedId"]}}
        press = [{"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp")]
        await self._perform("pointer", [{"type": "pointerMove", "x": 0, "y": 0, "origin": origin}, *press])

    async def type(self, text):
        """A new line is Enter."""
        keys = text.replace("\n", "\ue007")
        await self._perform("key", [{"type": kind, "value": key} for key in keys for kind in ("keyDown", "keyUp")])

    async def _perform(self, device, actions):
        sources = [{"type": device, "id": device, "actions": actions}]
        await self.call("input.performActions", context=self._context, actions=sources)


@asynccontextmanager
async def firefox(profile):
    """A tab of the program that FRACAS_FIREFOX names, or else of the first Firefox on PATH."""
    program = os.environ.get("FRACAS_FIREFOX") or shutil.which("firefox-esr") or shutil.which("firefox")
    if not program:
        pytest.skip("No Firefox is on PATH.")
    # Whatever Firefox would fetch for itself goes to a proxy that never answers. Loopback needs none.
    with socket.socket() as dead_end:
        dead_end.bind(("127.0.0.1", 0))
        settings = {"network.proxy.type": 1, "network.proxy.failover_direct": False, "network.trr.mode": 5}
        settings |= {"network.proxy.allow_bypass": False, "ui.prefersReducedMotion": 1, "fission.autostart": False}
        settings |= {"dom.ipc.processPrelaunch.enabled": False, "browser.newtabpage.enabled": False}
        for scheme in ("network.proxy.http", "network.proxy.ssl"):
            settings |= {scheme: "127.0.0.1", f"{scheme}_port": dead_end.getsockname()[1]}
        profile.mkdir()
        lines = (f"user_pref({json.dumps(name)}, {json.dumps(value)});\n" for name, value in settings.items())
        (profile / "user.js").write_text("".join(lines))
        arguments = ["--headless", "--no-remote", "--profile", str(profile), "--remote-debugging-port", "0"]
        pipes = {"stdout": subprocess.DEVNULL, "stderr": subprocess.PIPE, "env": os.environ | {"HOME": str(profile)}}
        process = await asyncio.create_subprocess_exec(program, *arguments, **pipes)
        try:
            async with asyncio.timeout(PATIENCE):
                await process.stderr.readuntil(b"WebDriver BiDi listening on ")
                address = re.match(r"\S+", (await process.stderr.readline()).decode())[0]
            async with connect(f"{address}/session", proxy=None, max_size=None, ping_interval=None) as wire:
                await (tab := Tab(wire)).begin()
                yield tab
        finally:
            if process.returncode is None:
                process.kill()
            await process.wait()
