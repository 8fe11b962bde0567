"""What `fracas serve` prints: where the server is, and what becomes of the tunnel."""

import logging

from sqlalchemy import Engine

from fracas_schema.answers import AddressAnswer
from fracas_server.cli.tables import describe, describe_host
from fracas_server.live.share.sharing import is_loopback
from fracas_server.store.reads import Catalogue
from fracas_server.store.rotation import Rotation

log = logging.getLogger(__name__)

_TABLES_PRINTED = 3


class Greeter:
    def __init__(self, engine: Engine, *, with_links: bool) -> None:
        self._catalogue, self._with_links = Catalogue(engine), with_links
        self._shared_at: str | None = None

    def greet(self, reached_at: list[str], backups: Rotation, *, sharing: bool) -> None:
        address, *others = reached_at
        lines = [f"Fracas is running at {address} (stop it with Ctrl+C)"]
        if others:
            lines.append(f"On this machine's other networks it is at {', '.join(others)}")
        if backups.automatic:
            lines.append(f"It keeps automatic backups in {backups.folder}")
        paragraphs = ["\n".join(lines)]
        if self._with_links:
            paragraphs.append(describe_host(self._catalogue.host_key(), address))
        paragraphs += self._links(address)
        if sharing:
            paragraphs.append("Opening a tunnel. The links for your friends will follow.")
        elif is_loopback(address):
            paragraphs.append(
                "This address works on this computer only. To let friends in, add --share for the internet, "
                "or --host 0.0.0.0 for your own network."
            )
        _say(*paragraphs)

    def tell_of(self, now: AddressAnswer) -> None:
        if now.tunnel == "down":
            log.warning("The tunnel is down, and Fracas will keep trying. %s", now.problem)
        elif now.tunnel == "off":
            self._shared_at = None
            _say("\nThe tunnel is closed.")
        elif now.tunnel == "up" and now.public == self._shared_at:
            _say("\nThe tunnel is up again, at the same address.")
        elif now.tunnel == "up" and now.public:
            moved = "The address has changed, so send out the links again. " if self._shared_at else ""
            self._shared_at = now.public
            heading = f"\n{moved}Fracas is shared at {now.public} (it may take some seconds to be reachable)"
            _say(heading, *self._links(now.public, f" --url {now.public}"))

    def _links(self, address: str, flag: str = "") -> list[str]:
        tables = self._catalogue.listings()
        shown = [table for table in tables if self._with_links and not table.archived][:_TABLES_PRINTED]
        paragraphs = [describe(table, address) for table in shown]
        if not self._with_links or len(tables) > len(shown):
            paragraphs.append(f"`fracas links{flag}` prints every link.")
        return paragraphs


def _say(*paragraphs: str) -> None:
    print("\n\n".join(paragraphs), flush=True)
