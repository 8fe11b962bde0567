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
from functools import partial
from pathlib import Path
from ssl import SSLContext
from typing import Annotated
from urllib.parse import urlsplit

import typer
from sqlalchemy import Engine

from fracas_schema.commands import TableCreate
from fracas_schema.values import Refusal
from fracas_server.cli import loops
from fracas_server.cli.greeting import Greeter
from fracas_server.cli.logs import LogFormat, LogLevel, start_logging
from fracas_server.cli.options import DEFAULT_PORT, Database
from fracas_server.cli.tables import create_table, database, link
from fracas_server.live.net.limits import LIMITS
from fracas_server.live.net.tls import tls_context
from fracas_server.live.server import serving, tune_process
from fracas_server.live.share import cloudflared
from fracas_server.live.share.addresses import addresses
from fracas_server.live.share.sharing import Sharing
from fracas_server.store.database import default_database
from fracas_server.store.engines import cause_of, file_of, shown, url_of
from fracas_server.store.reads import Catalogue
from fracas_server.store.rotation import Rotation

log = logging.getLogger(__name__)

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
    share: Annotated[
        bool,
        typer.Option("--share", envvar="FRACAS_SHARE", help="Let friends in from the internet, through cloudflared."),
    ] = False,
    cert: Annotated[
        Path | None, typer.Option(envvar="FRACAS_CERT", readable=False, help="Serve HTTPS with this PEM certificate.")
    ] = None,
    key: Annotated[
        Path | None, typer.Option(envvar="FRACAS_KEY", readable=False, help="The certificate's private key.")
    ] = None,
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
    no_backups: Annotated[
        bool, typer.Option("--no-backups", envvar="FRACAS_NO_BACKUPS", help="Take no automatic backups.")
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
    postgresql = file_of(location) is None
    limits = replace(LIMITS, connections=loops.most_connections(max_connections, postgresql=postgresql))

    first = _FIRST_DEMO if demo else _FIRST_SHOWCASE if showcase else None

    async def run(engine: Engine, tls: SSLContext | None) -> None:
        tune_process()
        stop, greeter = _stop_on_signal(), Greeter(engine, with_links=not no_links)
        # Called apart from the tunnel, which a terminal that has gone must not bring down.
        sharing = Sharing(url, lambda now: asyncio.get_running_loop().call_soon(greeter.tell_of, now))
        backups = Rotation(engine, wanted=not no_backups)
        async with serving(
            engine,
            host,
            port,
            origins=origins,
            limits=limits,
            metrics=metrics,
            tls=tls,
            sharing=sharing,
            backups=backups,
        ) as bound:
            reached_at = [url] if url else addresses(host, bound, secure=tls is not None)
            catalogue = Catalogue(engine)
            first_key, new = catalogue.host_key(), not catalogue.listings()
            if first and new:
                # The host's own tab is also told the way to the host page.
                first_key = f"{create_table(engine, first).keys['gm']}&host={first_key}"
            greeter.greet(reached_at, backups, sharing=share)
            log.info("Serving", extra={"host": host, "port": bound, "database": shown(location)})
            await sharing.switch(share)
            if not no_browser and _has_a_screen():
                threading.Thread(target=webbrowser.open, args=(link(reached_at[0], first_key),), daemon=True).start()
            backing_up = asyncio.create_task(backups.keep_up(at_once=not new))
            await stop.wait()
            log.info("Stopping")
            backing_up.cancel()

    try:
        if key and not cert:
            raise Refusal("invalid", "--key needs --cert, the certificate that it belongs to.")
        secure = tls_context(cert, key) if cert else None
        if share:
            cloudflared.find()
        asyncio.run(_require_free(host, port))
        with (
            database(db) as engine,
            suppress(KeyboardInterrupt),
            asyncio.Runner(loop_factory=partial(loops.new_loop, postgresql=postgresql)) as runner,
        ):
            runner.run(run(engine, secure))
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


def _has_a_screen() -> bool:
    """With none, `webbrowser` would take over the terminal with a text browser."""
    return sys.platform != "linux" or any(os.environ.get(name) for name in ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER"))
