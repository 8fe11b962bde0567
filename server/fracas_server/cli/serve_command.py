"""`fracas serve`."""

import asyncio
import errno
import logging
import os
import signal
import sys
import threading
import webbrowser
from contextlib import suppress
from dataclasses import replace
from typing import Annotated
from urllib.parse import urlsplit

import typer
from sqlalchemy import Engine

from fracas_schema.commands import TableCreate
from fracas_schema.values import Refusal
from fracas_server.cli.addresses import addresses
from fracas_server.cli.logs import LogFormat, LogLevel, start_logging
from fracas_server.cli.options import DEFAULT_PORT, Database
from fracas_server.cli.tables import create_table, database, describe, describe_host, link
from fracas_server.live.net.limits import LIMITS
from fracas_server.live.server import serving, tune_process
from fracas_server.store.database import default_database
from fracas_server.store.engines import cause_of, file_of, shown, url_of
from fracas_server.store.reads import Catalogue

log = logging.getLogger(__name__)

_TABLES_PRINTED = 3
_FIRST_DEMO = TableCreate(name="Demo fight", rules="t2k", demo=True)
_FIRST_SHOWCASE = TableCreate(name="Showcase", rules="t2k", showcase=True)


def serve(
    db: Database = None,
    host: Annotated[
        str, typer.Option(envvar="FRACAS_HOST", help="The address to listen on; 0.0.0.0 lets other devices in.")
    ] = "127.0.0.1",
    port: Annotated[
        int, typer.Option(envvar="FRACAS_PORT", min=0, max=65535, help="0 takes any free port.")
    ] = DEFAULT_PORT,
    url: Annotated[
        str | None, typer.Option(envvar="FRACAS_URL", help="The address that users reach, if there is a proxy.")
    ] = None,
    origin: Annotated[
        list[str] | None, typer.Option(envvar="FRACAS_ORIGINS", help="Another origin whose pages may connect.")
    ] = None,
    demo: Annotated[
        bool, typer.Option("--demo", envvar="FRACAS_DEMO", help="If there is no table yet, make a demo fight.")
    ] = False,
    showcase: Annotated[
        bool, typer.Option("--showcase", envvar="FRACAS_SHOWCASE", help="If there is no table yet, make a showcase.")
    ] = False,
    no_browser: Annotated[
        bool, typer.Option("--no-browser", envvar="FRACAS_NO_BROWSER", help="Do not open a browser.")
    ] = False,
    no_links: Annotated[
        bool, typer.Option("--no-links", envvar="FRACAS_NO_LINKS", help="Keep the links' keys out of the output.")
    ] = False,
    metrics: Annotated[
        bool, typer.Option("--metrics", envvar="FRACAS_METRICS", help="Serve Prometheus metrics at /metrics.")
    ] = False,
    max_connections: Annotated[
        int, typer.Option(envvar="FRACAS_MAX_CONNECTIONS", min=1, help="The most connections that this server takes.")
    ] = LIMITS.connections,
    log_format: Annotated[
        LogFormat, typer.Option(envvar="FRACAS_LOG_FORMAT", case_sensitive=False, help="How the log is written.")
    ] = LogFormat.TEXT,
    log_level: Annotated[
        LogLevel, typer.Option(envvar="FRACAS_LOG_LEVEL", case_sensitive=False, help="The least that is logged.")
    ] = LogLevel.WARNING,
) -> None:
    """Serve the tables, and print their links."""
    location = url_of(db or default_database())
    start_logging(log_format, log_level, [location.password or "", *location.normalized_query.get("password", ())])
    origins = [*(origin or ()), *([_origin_of(url)] if url else ())]
    if sys.platform == "win32" and file_of(location) is None:
        # psycopg cannot listen on Windows' usual event loop.
        asyncio.set_event_loop_policy(asyncio.WindowsSelectorEventLoopPolicy())
    limits = replace(LIMITS, connections=max_connections)

    first = _FIRST_DEMO if demo else _FIRST_SHOWCASE if showcase else None

    async def run(engine: Engine) -> None:
        tune_process()
        stop = _stop_on_signal()
        async with serving(engine, host, port, origins=origins, limits=limits, metrics=metrics) as bound:
            reached_at = [url] if url else addresses(host, bound)
            first_page = _greet(engine, reached_at, first=first, with_links=not no_links)
            log.info("Serving", extra={"host": host, "port": bound, "database": shown(location)})
            if not no_browser and _has_a_screen():
                threading.Thread(target=webbrowser.open, args=(first_page,), daemon=True).start()
            await stop.wait()
            log.info("Stopping")

    try:
        asyncio.run(_require_free(host, port))
        with database(db) as engine, suppress(KeyboardInterrupt):
            asyncio.run(run(engine))
    except Refusal as refusal:
        if log_format == LogFormat.TEXT:
            raise
        log.error("%s", refusal)
        raise typer.Exit(1) from None
    log.info("Stopped")


def _origin_of(url: str) -> str:
    with suppress(ValueError):
        parts = urlsplit(url)
        if parts.scheme in ("http", "https") and parts.hostname and not (parts.query or parts.fragment):
            # A browser leaves the usual port out of its Origin.
            return f"{parts.scheme}://{parts.netloc.removesuffix(':443' if parts.scheme == 'https' else ':80')}"
    raise Refusal("invalid", "--url must be a whole address, such as https://example.org/fracas/.")


async def _require_free(host: str, port: int) -> None:
    """Asked before the database is opened: an older server on this port must not have it upgraded under it."""
    try:
        probe = await asyncio.get_running_loop().create_server(asyncio.Protocol, host, port, start_serving=False)
    except (OSError, UnicodeError) as error:
        taken = isinstance(error, OSError) and error.errno == errno.EADDRINUSE
        cause = "it is already in use. Stop what is using it, or choose another with --port" if taken else ""
        raise Refusal("unavailable", f"Cannot listen on {host}, port {port}: {cause or cause_of(error)}.") from None
    probe.close()


def _stop_on_signal() -> asyncio.Event:
    """The first signal stops the server in good order. A second ends it at once, which loses nothing acknowledged."""
    stop, loop, signals = asyncio.Event(), asyncio.get_running_loop(), (signal.SIGINT, signal.SIGTERM)

    def stopping() -> None:
        stop.set()
        for each in signals:
            signal.signal(each, signal.SIG_DFL)

    for each in signals:
        with suppress(NotImplementedError):
            loop.add_signal_handler(each, stopping)
    return stop


def _greet(engine: Engine, reached_at: list[str], *, first: TableCreate | None, with_links: bool) -> str:
    """Print where the server is. Returns the link to open: a new `first` table's, or else the host's."""
    catalogue, (address, *others) = Catalogue(engine), reached_at
    key, tables = catalogue.host_key(), catalogue.listings()
    paragraphs = [f"Fracas is running at {address} (stop it with Ctrl+C)"]
    if others:
        paragraphs[0] += f"\nOn this machine's other networks it is at {', '.join(others)}"
    if with_links:
        paragraphs.append(describe_host(key, address))
    if first and not tables:
        tables = [create_table(engine, first)]
        key = tables[0].keys["gm"]
    if with_links:
        paragraphs += [describe(table, address) for table in tables[:_TABLES_PRINTED]]
    if not with_links or len(tables) > _TABLES_PRINTED:
        paragraphs.append("`fracas links` prints every link.")
    print("\n\n".join(paragraphs), flush=True)
    return link(address, key)


def _has_a_screen() -> bool:
    """With none, `webbrowser` would take over the terminal with a text browser."""
    return sys.platform != "linux" or any(os.environ.get(name) for name in ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER"))
