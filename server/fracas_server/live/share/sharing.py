"""Where others can reach this server, which changes as the tunnel comes and goes."""

import asyncio
import secrets
from collections.abc import Callable
from contextlib import AbstractAsyncContextManager, suppress
from ipaddress import ip_address
from urllib.parse import urlsplit

from msgspec.structs import replace

from fracas_schema.answers import AddressAnswer, TunnelState
from fracas_schema.values import Refusal
from fracas_server.live.share import cloudflared

FIRST_RETRY, LONGEST_RETRY = 2.0, 300.0
_CUT_OFF = "cloudflared has lost its connection."

Entrance = Callable[[], AbstractAsyncContextManager[int]]
"""Gives a port on loopback that the whole internet may see."""


class Sharing:
    def __init__(self, url: str | None = None, on_change: Callable[[AddressAnswer], object] = lambda now: None) -> None:
        """`url` is the address that the host has said its users reach."""
        self._url = f"{url.rstrip('/')}/" if url and not is_loopback(url) else None
        self._on_change = on_change
        self.now = AddressAnswer(stamp=secrets.token_hex(8), public=self._url, local=None, tunnel="off", problem=None)
        self._entrance: Entrance | None = None
        self._keeper: asyncio.Task[None] | None = None
        self._changed = asyncio.Event()
        self._switching = asyncio.Lock()

    def listening(self, local: str, entrance: Entrance) -> None:
        self.now = replace(self.now, local=None if is_loopback(local) else local)
        self._entrance = entrance

    async def after(self, stamp: str | None) -> AddressAnswer:
        """Waits until there is something newer than the answer with this stamp."""
        if stamp == self.now.stamp:
            await self._changed.wait()
        return self.now

    async def switch(self, on: bool) -> None:
        """Returns before the tunnel is up, but after it has stopped. Raises a Refusal if there is no cloudflared."""
        async with self._switching:
            if on and self._keeper is None and self._entrance:
                self._keeper = asyncio.create_task(self._keep_open(cloudflared.find(), self._entrance))
                self._become("starting")
            elif self._keeper and not on:
                self._keeper.cancel()
                await asyncio.wait([self._keeper])
                self._keeper = None
                self._become("off")

    async def close(self) -> None:
        self._entrance, self._on_change = None, lambda now: None
        await self.switch(False)

    async def _keep_open(self, program: str, entrance: Entrance) -> None:
        delay, loop = FIRST_RETRY, asyncio.get_running_loop()
        while True:
            began = loop.time()
            try:
                async with entrance() as port:
                    cause = await cloudflared.run(program, port, self._hear)
            except Refusal as refusal:
                cause = refusal.message
            self._become("down", problem=cause)
            # Each start asks Cloudflare for a name, and it turns away those who ask often.
            delay = FIRST_RETRY if loop.time() - began > LONGEST_RETRY else delay
            await asyncio.sleep(delay)
            delay = min(delay * 2, LONGEST_RETRY)

    def _hear(self, address: str | None) -> None:
        if address:
            self._become("up", address)
        else:
            self._become("down", problem=_CUT_OFF)

    def _become(self, tunnel: TunnelState, address: str | None = None, problem: str | None = None) -> None:
        new = replace(self.now, tunnel=tunnel, public=address or self._url, problem=problem)
        if new != self.now:
            self.now = replace(new, stamp=secrets.token_hex(8))
            self._changed.set()
            self._changed = asyncio.Event()
            self._on_change(self.now)


def is_loopback(address: str) -> bool:
    host = urlsplit(address).hostname or ""
    with suppress(ValueError):
        return ip_address(host).is_loopback or ip_address(host).is_unspecified
    return host.rpartition(".")[2] == "localhost"
