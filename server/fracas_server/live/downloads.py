"""What is fetched from the database over plain HTTP: pictures, and a table's export."""

import asyncio
import hmac
import re
import secrets
import time
from collections import deque
from functools import partial
from weakref import WeakValueDictionary

from fracas_schema.answers import Download
from fracas_schema.values import Refusal
from fracas_server.live.heavy import Line
from fracas_server.live.net.http import Content
from fracas_server.live.net.pacing import Lane
from fracas_server.live.peers import Fetched
from fracas_server.live.services import Services
from fracas_server.queries.filenames import filename
from fracas_server.store.bodies import Damaged
from fracas_server.store.reads import TableArchive
from fracas_server.table.state import TableState
from fracas_server.table.visibility.audience import audience_of
from fracas_server.transfer.exports import export_table

_PICTURE_ID = re.compile(r"[\w-]{1,128}", re.ASCII)
_TICKET = re.compile(
    r"(?P<terms>(?P<table>[\w-]+)\.(?P<seat>[\w-]+)\.(?P<until>\d{1,15})\.\w+)\.(?P<seal>\w+)", re.ASCII
)
_EXPORTS = Line("exports", 0.5)
_PICTURES_KEPT = 4
_EXPORT_ENDING = "table.fracas"


class Downloads:
    def __init__(self, services: Services) -> None:
        self._services = services
        self._picture_lane = Lane(0.5, services.limits.connections)
        # Each holds a connection to the database, and its whole file in memory.
        self._exporting = asyncio.Semaphore(services.limits.exports_at_once)
        self._turns: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
        # A crowd that fetches one map shares one copy of it.
        self._pictures: WeakValueDictionary[str, Content] = WeakValueDictionary()
        self._latest: deque[Content] = deque(maxlen=_PICTURES_KEPT)
        self._spent: dict[str, float] = {}

    async def picture(self, picture_id: str) -> Content | None:
        if not _PICTURE_ID.fullmatch(picture_id):
            return None
        return self._pictures.get(picture_id) or await self._picture_lane.run(
            picture_id, partial(self._read_picture, picture_id)
        )

    def offer_export(self, state: TableState, seat: str, key: str) -> Download:
        """The ticket is sealed with the GM's key, so any node can check it, and it dies with that link."""
        until = round((time.time() + self._services.limits.download_seconds) * 1000)
        terms = f"{state.id}.{seat}.{until}.{secrets.token_hex(8)}"
        return Download(
            filename=filename(state.controls.name, _EXPORT_ENDING), url=f"exports/{terms}.{_seal(key, terms)}"
        )

    async def export(self, ticket: str) -> Content | None:
        """None unless the ticket is good, unexpired and unused."""
        services, parts = self._services, _TICKET.fullmatch(ticket)
        if parts is None or int(parts["until"]) < time.time() * 1000:
            return None
        table, seat, terms = parts["table"], parts["seat"], parts["terms"]
        key = (await asyncio.to_thread(services.catalogue.keys, table)).get(seat)
        if key is None or not hmac.compare_digest(_seal(key, terms), parts["seal"]) or terms in self._spent:
            return None
        self.spend(terms)
        services.peers.tell(Fetched(terms))
        async with self._turns.setdefault(table, asyncio.Lock()), self._exporting:
            return await services.heavy.run(table, partial(self._read_export, table, seat), _EXPORTS)

    def spend(self, terms: str) -> None:
        now = time.monotonic()
        self._spent = {spent: until for spent, until in self._spent.items() if until > now}
        # Twice its life allows for another node's clock.
        self._spent[terms] = now + 2 * self._services.limits.download_seconds

    async def _read_picture(self, picture_id: str) -> Content | None:
        picture = self._pictures.get(picture_id)
        try:
            found = None if picture else await asyncio.to_thread(self._services.catalogue.picture, picture_id)
        except Damaged as damaged:
            raise Refusal("invalid", damaged.message) from None
        if found:
            picture = self._pictures[picture_id] = Content(*found)
            self._latest.append(picture)
        return picture

    def _read_export(self, table: str, seat: str) -> Content | None:
        state = TableArchive(self._services.engine, table).state()
        # A player knows their own key too, and could seal a ticket with it.
        if not ((audience := audience_of(state, seat)) and audience.is_gm):
            return None
        data = export_table(self._services.engine, table)
        return Content("application/octet-stream", data, filename(state.controls.name, _EXPORT_ENDING))


def _seal(key: str, terms: str) -> str:
    return hmac.new(key.encode(), terms.encode(), "sha256").hexdigest()[:32]
