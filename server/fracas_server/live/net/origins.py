"""Which pages may open a socket."""

from collections.abc import Collection
from urllib.parse import urlsplit

from websockets.datastructures import Headers

_USUAL_PORTS = {"http": 80, "https": 443}


def trusts(headers: Headers, others: Collection[str]) -> bool:
    """A program sends no Origin. A browser's must be one of `others`, or the host that it asked for."""
    # Each proxy in a chain may add a name to the list.
    asked_for = [
        host.strip().lower()
        for name in ("Host", "X-Forwarded-Host")
        for hosts in headers.get_all(name)
        for host in hosts.split(",")
    ]
    origins = [origin.lower() for origin in headers.get_all("Origin")]
    return all(origin in others or any(_is_at(origin, host) for host in asked_for) for origin in origins)


def _is_at(origin: str, host: str) -> bool:
    """A proxy may leave the port out of `host`, or write in the usual one, which a browser leaves out."""
    try:
        page, asked = urlsplit(origin), urlsplit(f"//{host}")
        same_port = asked.port in (None, page.port or _USUAL_PORTS.get(page.scheme))
    except ValueError:
        return False
    return same_port and page.hostname is not None and page.hostname == asked.hostname
