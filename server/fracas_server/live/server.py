"""Puts the parts together and listens."""

import asyncio
import gc
import logging
import sys
from collections.abc import AsyncIterator, Awaitable, Callable, Collection, Sequence
from contextlib import asynccontextmanager, suppress
from functools import partial
from ssl import SSLContext
from typing import Any, cast

from sqlalchemy import Engine
from websockets.asyncio.server import Server, ServerConnection, serve
from websockets.typing import Subprotocol

from fracas_schema.messages import SUBPROTOCOL
from fracas_schema.values import Refusal
from fracas_server.live.heavy import FULL_COLLECTION_AFTER
from fracas_server.live.hosting import Hosting
from fracas_server.live.hub import Hub
from fracas_server.live.net.connection import Connection, Connections
from fracas_server.live.net.http import HttpRoutes
from fracas_server.live.net.limits import LARGEST_FRAME, LIMITS, Limits
from fracas_server.live.queries import QueryScheduler
from fracas_server.live.services import Services
from fracas_server.live.session import Session
from fracas_server.live.share.addresses import addresses
from fracas_server.live.share.sharing import Sharing
from fracas_server.live.uploads import UploadBudgets
from fracas_server.store.engines import cause_of
from fracas_server.store.rotation import Rotation
from fracas_server.table.chance import Chance

AUTOPLAY_PACE = 0.9
_CLOSING_SECONDS = 2
_OTHER_FILES = 1024

_Handler = Callable[[ServerConnection], Awaitable[None]]

# websockets reports each page served and each connection that a browser opens and never uses.
_SOCKET_LOG = logging.getLogger("fracas_server.sockets")
_SOCKET_LOG.addFilter(lambda record: record.levelno >= logging.WARNING and "handshake" not in str(record.msg))


def tune_process() -> None:
    """Settings of the whole process, for one that does nothing but serve."""
    # A busy event loop would otherwise starve the thread that commits.
    sys.setswitchinterval(0.0002)
    # Nearly all garbage goes by its reference count, and a full collection walks every spectator's objects.
    gc.freeze()
    # Any collection stops all threads, so those in between look only at the objects that are new since the last.
    gc.set_threshold(10_000, 4 * FULL_COLLECTION_AFTER, 1)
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
    tls: SSLContext | None = None,
    sharing: Sharing | None = None,
    backups: Rotation | None = None,
) -> AsyncIterator[int]:
    """Serve until the block ends. Gives the port, which the system chooses if `port` is 0."""
    services = Services(engine, chance, pace, limits, sharing, backups)
    try:
        hub, connections = Hub(services), services.connections
        routes = partial(HttpRoutes, connections, hub.downloads, hub.healthy, origins)
        listen = partial(_listen, connections, _sessions(hub))
        server = await listen(routes(metrics=metrics), host, port, tls)

        @asynccontextmanager
        async def entrance() -> AsyncIterator[int]:
            """The tunnel needs plain HTTP on loopback, with no /metrics. If ours is not that, it gets its own port."""
            if host in ("127.0.0.1", "0.0.0.0") and not (tls or metrics):
                yield _port_of(server)
            else:
                side = await listen(routes(metrics=False), "127.0.0.1", 0, None)
                try:
                    yield _port_of(side)
                finally:
                    side.close()

        services.sharing.listening(addresses(host, _port_of(server), secure=tls is not None)[0], entrance)
        try:
            yield _port_of(server)
        finally:
            await hub.close()
            server.close()
            await services.sharing.close()
            # A download, or a client that is not reading, gets as long as a socket has to say goodbye.
            impatience = asyncio.get_running_loop().call_later(_CLOSING_SECONDS, connections.cut_all)
            with suppress(TimeoutError):
                await asyncio.wait_for(server.wait_closed(), 2 * _CLOSING_SECONDS)
            impatience.cancel()
    finally:
        await services.close()


def _port_of(server: Server) -> int:
    port: int = next(iter(server.sockets)).getsockname()[1]
    return port


def _sessions(hub: Hub) -> _Handler:
    connections, hosting = hub.services.connections, Hosting(hub)
    queries, budgets, metrics = QueryScheduler(hub), UploadBudgets(connections.limits), connections.metrics
    metrics.connections.set_function(lambda: len(connections.by_transport))
    metrics.uploads.set_function(lambda: budgets.held)
    return lambda connection: Session(hub, queries, budgets, hosting, cast(Connection, connection)).run()


async def _listen(
    connections: Connections, handler: _Handler, routes: HttpRoutes, host: str, port: int, tls: SSLContext | None
) -> Server:
    limits = connections.limits
    # The end of a download may still be on its way when TLS begins to shut down.
    secure = {"ssl": tls, "ssl_handshake_timeout": limits.request_seconds, "ssl_shutdown_timeout": limits.stall_seconds}
    options: dict[str, Any] = secure if tls else {}
    try:
        return await serve(
            handler,
            host,
            port,
            create_connection=cast(type[Connection], partial(Connection, connections)),
            process_request=routes.respond,
            select_subprotocol=_subprotocol,
            # Compression triples both the memory of a connection and the cost of a delivery.
            compression=None,
            max_size=LARGEST_FRAME,
            max_queue=4,
            # A connection keeps its own time, since this limit would cover a download too.
            open_timeout=None,
            ping_interval=30,
            ping_timeout=60,
            close_timeout=_CLOSING_SECONDS,
            server_header=None,
            logger=_SOCKET_LOG,
            backlog=1024,
            **options,
        )
    except OSError as error:
        raise Refusal("unavailable", f"Cannot listen on {host}, port {port}: {cause_of(error)}.") from None


def _subprotocol(connection: ServerConnection, offered: Sequence[Subprotocol]) -> Subprotocol | None:
    return Subprotocol(SUBPROTOCOL) if SUBPROTOCOL in offered else None
