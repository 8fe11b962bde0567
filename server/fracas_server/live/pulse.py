"""Notices a seat whose device has dropped off the network, long before its socket is given up."""

import asyncio
from collections.abc import Callable
from contextlib import suppress

from websockets.exceptions import ConnectionClosed

from fracas_server.live.client import Client
from fracas_server.live.net.limits import Limits


async def watch_pulse(client: Client, limits: Limits, changed: Callable[[], None]) -> None:
    """The client is `silent` while a ping is overdue. It keeps its socket, since a slow link comes good again."""

    def mark(silent: bool) -> None:
        if client.silent != silent:
            client.silent = silent
            changed()

    with suppress(ConnectionClosed):
        while True:
            await asyncio.sleep(limits.pulse_seconds)
            overdue = asyncio.get_running_loop().call_later(limits.silent_seconds, mark, True)
            try:
                await (await client.connection.ping())
            finally:
                overdue.cancel()
            mark(False)
