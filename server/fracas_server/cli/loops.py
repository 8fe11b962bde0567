"""The event loop that the server runs on. Each of Windows' two has a fault to work around."""

import asyncio
import socket
import sys
from collections.abc import Awaitable, Callable
from typing import Any

SELECTOR_CONNECTIONS = 480
"""On Windows, a selector loop fails when it is asked to watch over 512 sockets."""
_PAUSE = 0.05

Accept = Callable[[socket.socket], Awaitable[Any]]


def new_loop(*, postgresql: bool) -> asyncio.AbstractEventLoop:
    if sys.platform == "win32":
        if postgresql:
            # psycopg cannot listen on the other one.
            return asyncio.SelectorEventLoop()

        class Proactor(asyncio.IocpProactor):
            def accept(self, listener: socket.socket) -> asyncio.Future[Any]:
                return persistent(super().accept)(listener)

        return asyncio.ProactorEventLoop(Proactor())
    return asyncio.new_event_loop()


def most_connections(wanted: int, *, postgresql: bool) -> int:
    return min(wanted, SELECTOR_CONNECTIONS) if postgresql and sys.platform == "win32" else wanted


def persistent(accept: Accept) -> Callable[[socket.socket], asyncio.Task[Any]]:
    """A proactor loop closes its listening socket for good if one client gives up while it is being accepted.

    That is python/cpython#93821. So the loop is not told of a failure until the socket has been closed anyway.
    """

    async def next_client(listener: socket.socket) -> Any:
        while True:
            try:
                return await accept(listener)
            except OSError:
                if listener.fileno() == -1:
                    raise
                await asyncio.sleep(_PAUSE)

    return lambda listener: asyncio.create_task(next_client(listener))
