"""Plain HTTP: the client's files, pictures, exports, health and metrics, and who may open a socket."""

import gzip
import hashlib
import os
import re
from collections.abc import Awaitable, Callable, Collection, Mapping
from dataclasses import dataclass
from functools import lru_cache
from http import HTTPStatus
from pathlib import Path
from typing import NamedTuple, Protocol
from urllib.parse import quote

from prometheus_client import CONTENT_TYPE_LATEST, generate_latest
from websockets.asyncio.server import ServerConnection
from websockets.datastructures import Headers
from websockets.http11 import Request, Response

from fracas_schema.values import Refusal
from fracas_server.live.net import art
from fracas_server.live.net.connection import Connection, Connections
from fracas_server.live.net.origins import trusts

_FILES = {
    "/": ("index.html", "text/html; charset=utf-8"),
    "/app.js": ("app.js", "text/javascript; charset=utf-8"),
    "/app.css": ("app.css", "text/css; charset=utf-8"),
    "/icon.svg": ("icon.svg", "image/svg+xml"),
    "/icon-192.png": ("icon-192.png", "image/png"),
    "/icon-512.png": ("icon-512.png", "image/png"),
    "/manifest.webmanifest": ("manifest.webmanifest", "application/manifest+json"),
}
_PART = re.compile(r"/(parts/[\w-]{1,80}\.js)", re.ASCII)
"""Code that the page fetches when it needs it. The name holds a hash of the contents."""
_FOR_EVER = {"Cache-Control": "public, max-age=31536000, immutable"}
_SAFETY = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data: blob:; connect-src 'self'; "
        "manifest-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'self'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
    "Cache-Control": "no-cache",
}
_NOT_BUILT = "The client has not been built. Start Fracas with ./run."
_USERS_CONTENT = {"Content-Security-Policy": "default-src 'none'; sandbox"}


@dataclass(frozen=True, eq=False)
class Content:
    media_type: str
    data: bytes
    filename: str | None = None


class ContentSource(Protocol):
    async def picture(self, picture_id: str) -> Content | None: ...

    async def export(self, ticket: str) -> Content | None: ...


class _Page(NamedTuple):
    status: HTTPStatus
    headers: Mapping[str, str]
    body: bytes = b""
    source: object = None
    """Held while the body is sent, so that others who ask for it meanwhile share it."""


class HttpRoutes:
    def __init__(
        self,
        connections: Connections,
        downloads: ContentSource,
        healthy: Callable[[], Awaitable[bool]],
        origins: Collection[str],
        *,
        metrics: bool,
    ) -> None:
        """`origins` are the pages besides our own that may open a socket."""
        self._connections, self._downloads, self._healthy = connections, downloads, healthy
        self._shows_metrics = metrics
        self._origins = {origin.rstrip("/").lower() for origin in origins}
        self._folder = Path(os.environ.get("FRACAS_STATIC") or Path(__file__).parents[2] / "static")

    async def respond(self, connection: ServerConnection, request: Request) -> Response | None:
        """None lets the request go on to become a websocket."""
        assert isinstance(connection, Connection)
        try:
            page = await self._page(request)
        except Refusal as refusal:
            # The cause may name the database's host or path, and this reader has shown no key.
            cause = "The server could not read its database." if refusal.code == "unavailable" else refusal.message
            page = _plain(HTTPStatus.SERVICE_UNAVAILABLE, cause)
        if page is None:
            return None
        length = {} if page.status == HTTPStatus.NOT_MODIFIED else {"Content-Length": str(len(page.body))}
        headers = Headers({**_SAFETY, **page.headers, **length, "Connection": "close"})
        response = Response(page.status.value, page.status.phrase, headers)
        # Left to the library, a slow download would be cut off.
        await connection.deliver(response, b"" if request.method == "HEAD" else page.body)
        return response

    async def _page(self, request: Request) -> _Page | None:
        path = request.path.partition("?")[0]
        if request.method not in ("GET", "HEAD"):
            return _plain(HTTPStatus.METHOD_NOT_ALLOWED, "Only GET and HEAD are served.", Allow="GET, HEAD")
        if path == "/healthz":
            if await self._healthy():
                return _plain(HTTPStatus.OK, "ok")
            return _plain(HTTPStatus.SERVICE_UNAVAILABLE, "The database does not answer.")
        if path == "/metrics" and self._shows_metrics:
            figures = generate_latest(self._connections.metrics.registry)
            return _Page(HTTPStatus.OK, {"Content-Type": CONTENT_TYPE_LATEST}, figures)
        if self._connections.full:
            self._connections.metrics.dropped.labels("full").inc()
            return _plain(HTTPStatus.SERVICE_UNAVAILABLE, "The server has as many connections as it can take.")
        if path == "/ws":
            if trusts(request.headers, self._origins):
                return None
            return _plain(HTTPStatus.FORBIDDEN, "A page of another origin may not connect. See --origin.")
        if path.startswith("/pictures/"):
            return await self._picture(path.removeprefix("/pictures/"))
        if path.startswith("/exports/"):
            return await self._export(path.removeprefix("/exports/"), request)
        if path == "/art":
            return self._art(art.names_in(request.path), request.headers)
        if path in _FILES:
            return self._file(*_FILES[path], request.headers)
        if (part := _PART.fullmatch(path)) and (self._folder / part[1]).is_file():
            page = self._file(part[1], "text/javascript; charset=utf-8", request.headers)
            return page._replace(headers={**page.headers, **_FOR_EVER})
        return _plain(HTTPStatus.NOT_FOUND, "There is nothing here.")

    async def _picture(self, picture_id: str) -> _Page:
        if (picture := await self._downloads.picture(picture_id)) is None:
            return _plain(HTTPStatus.NOT_FOUND, "There is no such picture.")
        # Its id is a hash of its bytes.
        headers = {"Content-Type": picture.media_type} | _FOR_EVER
        return _Page(HTTPStatus.OK, headers | _USERS_CONTENT, picture.data, picture)

    async def _export(self, ticket: str, request: Request) -> _Page:
        if request.method != "GET":
            return _plain(HTTPStatus.METHOD_NOT_ALLOWED, "An export can only be fetched whole.", Allow="GET")
        if (export := await self._downloads.export(ticket)) is None:
            return _plain(HTTPStatus.NOT_FOUND, "This download has been used or has expired. Ask for it again.")
        headers = {
            "Content-Type": export.media_type,
            "Content-Disposition": f"attachment; filename*=UTF-8''{quote(export.filename or '')}",
            "Cache-Control": "no-store",
        }
        return _Page(HTTPStatus.OK, headers | _USERS_CONTENT, export.data)

    def _art(self, names: list[str], asked: Headers) -> _Page:
        if len(names) > art.MOST_ICONS:
            return _plain(HTTPStatus.BAD_REQUEST, f"Ask for at most {art.MOST_ICONS} icons at once.")
        try:
            body = art.outlines(self._folder / "art.json", names)
        except OSError:
            return _plain(HTTPStatus.SERVICE_UNAVAILABLE, _NOT_BUILT)
        headers = {"Content-Type": "application/json", "Cache-Control": "max-age=3600", "Vary": "Accept-Encoding"}
        if _takes_gzip(asked):
            return _Page(HTTPStatus.OK, headers | {"Content-Encoding": "gzip"}, gzip.compress(body, 3, mtime=0))
        return _Page(HTTPStatus.OK, headers, body)

    def _file(self, name: str, content_type: str, asked: Headers) -> _Page:
        try:
            body, packed, tag = _read(self._folder / name, (self._folder / name).stat().st_mtime_ns)
        except OSError:
            return _plain(HTTPStatus.SERVICE_UNAVAILABLE, _NOT_BUILT)
        headers = {"Content-Type": content_type, "ETag": tag, "Vary": "Accept-Encoding"}
        if tag in asked.get_all("If-None-Match"):
            return _Page(HTTPStatus.NOT_MODIFIED, headers)
        if _takes_gzip(asked):
            return _Page(HTTPStatus.OK, headers | {"Content-Encoding": "gzip"}, packed)
        return _Page(HTTPStatus.OK, headers, body)


@lru_cache(maxsize=512)
def _read(path: Path, modified: int) -> tuple[bytes, bytes, str]:
    body = path.read_bytes()
    return body, gzip.compress(body, mtime=0), f'W/"{hashlib.sha256(body).hexdigest()[:16]}"'


def _takes_gzip(asked: Headers) -> bool:
    return any("gzip" in accepted for accepted in asked.get_all("Accept-Encoding"))


def _plain(status: HTTPStatus, text: str, **headers: str) -> _Page:
    return _Page(status, {"Content-Type": "text/plain; charset=utf-8", **headers}, f"{text}\n".encode())
