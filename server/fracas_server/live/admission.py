"""Lets clients into a room, many for each turn of its lock, so that a crowd's arrival does not hold up play."""

import asyncio
import hashlib
from collections import deque
from functools import partial
from typing import NamedTuple

from fracas_schema.documents import Claim
from fracas_schema.messages import Hello, Welcome
from fracas_schema.values import Refusal
from fracas_server.live.claims import TURNED_AWAY, Claims
from fracas_server.live.client import DEAD_LINK, Client
from fracas_server.live.feed import Feed
from fracas_server.live.heavy import PLAY
from fracas_server.live.net.rota import ROW
from fracas_server.live.room import Room
from fracas_server.live.services import Services
from fracas_server.store.reads import Link
from fracas_server.store.writer import UnknownOutcome
from fracas_server.table.commands import seats
from fracas_server.table.seats.merging import heirs
from fracas_server.table.transaction import Transaction
from fracas_server.table.visibility.audience import (
    PLAYER_LINK,
    SPECTATOR_LINK,
    SPECTATORS,
    THE_TABLE,
    Audience,
    audience_of,
)
from fracas_server.table.weight import is_small
from fracas_server.views.view import view as first_view


class Crowded(Refusal):
    """The key is good, and may be tried again."""


class _Arrival(NamedTuple):
    client: Client
    link: Link
    hello: Hello
    claim: str | None
    welcomed: asyncio.Future[None]


class Admission:
    def __init__(self, services: Services, room: Room) -> None:
        self.room = room
        self._services = services
        self._admitting = False
        self._waiting: deque[_Arrival] = deque()
        self._claims = Claims(services, room)

    @property
    def busy(self) -> bool:
        """Whether anyone is on their way in."""
        return self._admitting or self._claims.waiting > 0

    async def enter(self, client: Client, link: Link, hello: Hello) -> None:
        """Welcome a client. Raises a Refusal if its key opens nothing, and UnknownOutcome if the room has closed."""
        reclaims = hello.reclaim and link.link == PLAYER_LINK and hello.view_as is None
        claim = await self._claims.wait(client, hello) if reclaims else None
        arrival = _Arrival(client, link, hello, claim, asyncio.get_running_loop().create_future())
        if link.link == SPECTATOR_LINK:
            self._waiting.append(arrival)
        else:
            self._waiting.appendleft(arrival)
        if not self._admitting:
            self._admitting = True
            self._services.start(self._admit_waiting())
        await arrival.welcomed

    async def _admit_waiting(self) -> None:
        while self._waiting:
            async with self.room.lock:
                party = [self._waiting.popleft() for _ in range(min(ROW, len(self._waiting)))]
                try:
                    await self._admit(party)
                except Exception as failure:
                    for arrival in party:
                        if not arrival.welcomed.done():
                            arrival.welcomed.set_exception(failure)
        self._admitting = False

    async def _admit(self, party: list[_Arrival]) -> None:
        await self.room.catch_up()
        keys, seq = {}, None
        for client, link, hello, claim, welcomed in party:
            # Keys are read again after catching up: from here on, the entry that replaces one will find its client.
            if seq != self.room.state.seq:
                keys, seq = await self._keys(), self.room.state.seq
            try:
                _require_key(keys, link)
                if claim:
                    link = self._claimed(claim, keys)
                elif link.link == PLAYER_LINK and hello.view_as is None:
                    link = await self._take_seat(link, hello)
                if link.link != SPECTATOR_LINK and (heir := heirs(self.room.state).get(link.link)):
                    link = Link(link.table, heir, (await self._keys())[heir])
                await self._welcome(client, link, hello)
            except Refusal as refusal:
                if not welcomed.done():
                    welcomed.set_exception(refusal)
            else:
                if not welcomed.done():
                    welcomed.set_result(None)

    async def _keys(self) -> dict[str, str]:
        return await self._services.read(self._services.catalogue.keys, self.room.state.id)

    def _claimed(self, claim_id: str, keys: dict[str, str]) -> Link:
        claim = self.room.state.get(Claim, claim_id)
        if claim is None or not claim.admitted:
            raise Refusal("forbidden", TURNED_AWAY)
        return Link(self.room.state.id, claim.seat, keys[claim.seat])

    async def _welcome(self, client: Client, link: Link, hello: Hello) -> None:
        room, limits, audience = self.room, self._services.limits, self._audience(link, hello)
        known = room.presence.feeds.get(audience)
        if known and audience != SPECTATORS and len(known.clients) >= limits.sockets_a_seat:
            raise Crowded("limit", f"A seat can be open in {limits.sockets_a_seat} places at once. Close one first.")
        if audience == SPECTATORS and not known:
            await room.airing.begin(room.state)
        cards = known.log if known and known.log is not None else await room.latest_cards(audience)
        if not known and not is_small(room.state):
            # What is worked out for this view is kept for the feed's own.
            await self._services.heavy.run(
                room.state.id, partial(first_view, room.seen_by(audience)[0], audience), PLAY
            )
        if room.closed:
            raise UnknownOutcome
        client.link, client.key, client.audience = link.link, link.key, audience
        client.looking_on, client.wants_presence = hello.view_as is not None, hello.presence
        if link.link != SPECTATOR_LINK:
            client.connection.most_unread = limits.seat_unread
        state, _ = room.seen_by(audience)
        feed = room.presence.feeds.get(audience) or Feed(audience, state, self._services.connections, room.fail)
        view, now = room.presence.join(client, feed, cards), self._services.chance("welcome").now
        client.send(Welcome(role=audience.role, seat=audience.seat, key=link.key, now=now, view=view))

    def _audience(self, link: Link, hello: Hello) -> Audience:
        own = audience_of(self.room.state, link.link)
        if hello.view_as is not None and not (own and own.is_gm):
            raise Refusal("forbidden", "Only a GM can view the table as someone else.")
        if own is None:
            raise Refusal("forbidden", DEAD_LINK)
        audience = own if hello.view_as is None else audience_of(self.room.state, hello.view_as, own.seat)
        if audience is None:
            raise Refusal("not-found", "There is no such seat to view the table as.")
        return audience

    async def _take_seat(self, invited: Link, hello: Hello) -> Link:
        room, services = self.room, self._services
        joined_with = hashlib.sha256(hello.join.encode()).hexdigest() if hello.join else None
        while not room.closed:
            if joined_with and (link := await services.read(services.catalogue.joined, room.state.id, joined_with)):
                if not await room.catch_up():
                    return link
            elif link := await self._new_seat(hello.name or "Player", joined_with):
                return link
            _require_key(await self._keys(), invited)
        raise UnknownOutcome

    async def _new_seat(self, name: str, joined_with: str | None) -> Link | None:
        """None if another node wrote first."""
        room = self.room
        transaction = Transaction(room.state, THE_TABLE, self._services.chance(f"join {joined_with}"), room.archive())
        seats.take_seat(transaction, name, "player", joined_with)
        handled = transaction.finish(f"join {transaction.created}")
        if not await room.commit(handled):
            return None
        return Link(room.state.id, handled.keys[0].link, handled.keys[0].key or "")


def _require_key(keys: dict[str, str], link: Link) -> None:
    if keys.get(link.link) != link.key:
        raise Refusal("forbidden", DEAD_LINK)
