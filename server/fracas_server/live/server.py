"""Puts the parts together and listens."""

import asyncio
import gc
import logging
import sys
from collections.abc import AsyncIterator, Callable, Collection, Sequence
from contextlib import asynccontextmanager, suppress
from functools import partial
from typing import cast

from sqlalchemy import Engine
from websockets.asyncio.server import Server, ServerConnection, serve
from websockets.typing import Subprotocol

from fracas_schema.messages import SUBPROTOCOL
from fracas_schema.values import Refusal
from fracas_server.live.hub import Hub
from fracas_server.live.net.connection import Connection
from fracas_server.live.net.http import HttpRoutes
from fracas_server.live.net.limits import LARGEST_FRAME, LIMITS, Limits
from fracas_server.live.queries import QueryScheduler
from fracas_server.live.services import Services
from fracas_server.live.session import Session
from fracas_server.live.uploads import UploadBudgets
from fracas_server.store.engines import cause_of
from fracas_server.table.chance import Chance

AUTOPLAY_PACE = 0.9
_CLOSING_SECONDS = 2
_OTHER_FILES = 1024

# websockets reports each page served and each connection that a browser opens and never uses.
_SOCKET_LOG = logging.getLogger("fracas_server.sockets")
_SOCKET_LOG.addFilter(lambda record: record.levelno >= logging.WARNING and "handshake" not in str(record.msg))


def tune_process() -> None:
    """Settings of the whole process, for one that does nothing but serve."""
    # A busy event loop would otherwise starve the thread that commits.
    sys.setswitchinterval(0.0002)
    # Nearly all garbage goes by its reference count, and a full collection walks every spectator's objects.
    gc.freeze()
    gc.set_threshold(20_000, 20, 20)
    if sys.platform != "win32":
        import resource

        # The usual soft limit is 1,024 files, and each connection is one.
        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = LIMITS.connections + _OTHER_FILES
        if 0 <= soft < wanted:
            with suppress(ValueError, OSError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (wanted if hard < 0 else min(wanted, hard), hard))


@asynccontextmanager
async def serving(
    engine: Engine,
    host: str,
    port: int,
    *,
    origins: Collection[str] = (),
    chance: Callable[[str], Chance] = lambda command_id: Chance(),
    pace: float = AUTOPLAY_PACE,
    limits: Limits = LIMITS,
    metrics: bool = False,
) -> AsyncIterator[int]:
    """Serve until the block ends. Gives the port, which the system chooses if `port` is 0."""
    services = Services(engine, chance, pace, limits)
    try:
        hub, connections = Hub(services), services.connections
        server = await _listen(
            hub, HttpRoutes(connections, hub.downloads, hub.healthy, origins, metrics=metrics), host, port
        )
        try:
            yield next(iter(server.sockets)).getsockname()[1]
        finally:
            await hub.close()
            server.close()
            # A download, or a client that is not reading, gets as long as a socket has to say goodbye.
            impatience = asyncio.get_running_loop().call_later(_CLOSING_SECONDS, connections.cut_all)
            with suppress(TimeoutError):
                await asyncio.wait_for(server.wait_closed(), 2 * _CLOSING_SECONDS)
            impatience.cancel()
    finally:
        await services.close()


async def _listen(hub: Hub, routes: HttpRoutes, host: str, port: int) -> Server:
    connections = hub.services.connections
    queries, budgets, metrics = QueryScheduler(hub), UploadBudgets(connections.limits), connections.metrics
    metrics.connections.set_function(lambda: len(connections.by_transport))
    metrics.uploads.set_function(lambda: budgets.held)
    try:
        return await serve(
            lambda connection: Session(hub, queries, budgets, cast(Connection, connection)).run(),
            host,
            port,
            create_connection=cast(type[Connection], partial(Connection, connections)),
            process_request=routes.respond,
            select_subprotocol=_subprotocol,
            # Compression triples both the memory of a connection and the cost of a delivery.
            compression=None,
            max_size=LARGEST_FRAME,
            max_queue=4,
            write_limit=0,
            # A connection keeps its own time, since this limit would cover a download too.
            open_timeout=None,
            ping_interval=30,
            ping_timeout=60,
            close_timeout=_CLOSING_SECONDS,
            server_header=None,
            logger=_SOCKET_LOG,
            backlog=1024,
        )
    except OSError as error:
        raise Refusal("unavailable", f"Cannot listen on {host}, port {port}: {cause_of(error)}.") from None


def _subprotocol(connection: ServerConnection, offered: Sequence[Subprotocol]) -> Subprotocol | None:
    return Subprotocol(SUBPROTOCOL) if SUBPROTOCOL in offered else None
