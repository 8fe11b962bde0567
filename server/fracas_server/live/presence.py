"""Who is at a table, here and on other nodes, and the notices that pass between them."""

import asyncio
import time
from collections.abc import Iterator

from fracas_schema.documents import Seat
from fracas_schema.messages import CLOSE_BAD_KEY, CLOSE_REOPEN, Pinged, Presence
from fracas_schema.values import Point, Refusal
from fracas_schema.views import View
from fracas_server.live.client import DEAD_LINK, Client
from fracas_server.live.feed import Feed, Log
from fracas_server.live.net.pacing import Allowance
from fracas_server.live.peers import Attending, Pointed
from fracas_server.live.pulse import watch_pulse
from fracas_server.live.services import Services
from fracas_server.table.state import TableState
from fracas_server.table.visibility.audience import SPECTATORS, Audience, audience_of, looking
from fracas_server.views.view import on_hold

# A crowd is always coming and going, and each announcement is a write to all of it.
_SHORTEST_DELAY, _DELAY_A_SPECTATOR = 0.25, 0.0005
_NOBODY = Presence(seats=(), spectators=0)
_REMINDERS_BEFORE_EXPIRY = 3


class PresenceTracker:
    def __init__(self, services: Services, state: TableState) -> None:
        self.feeds: dict[Audience, Feed] = {}
        self.state = state
        self._services = services
        self._announcement: asyncio.TimerHandle | None = None
        self._here = _NOBODY
        self._told_at = 0.0
        self._elsewhere: dict[str, tuple[Presence, float]] = {}
        self._pings: dict[str, Allowance] = {}
        self._changed = asyncio.Event()
        self._pulses: dict[Client, asyncio.Task[None]] = {}

    @property
    def clients(self) -> Iterator[Client]:
        return (client for feed in self.feeds.values() for client in feed.clients)

    def join(self, client: Client, feed: Feed, log: Log) -> View:
        self.feeds[feed.audience] = feed
        self._services.metrics.clients.labels(feed.audience.role).inc()
        self._announce_soon()
        if feed.audience.seat and not client.looking_on:
            self._pulses[client] = self._services.start(watch_pulse(client, self._services.limits, self._announce_soon))
        return feed.join(client, log)

    def leave(self, client: Client) -> None:
        if pulse := self._pulses.pop(client, None):
            pulse.cancel()
        feed = self.feeds.get(client.audience)
        if feed and client in feed.clients:
            feed.leave(client)
            self._services.metrics.clients.labels(feed.audience.role).dec()
            if not feed.clients:
                del self.feeds[client.audience]
            self._announce_soon()

    async def next_state(self) -> None:
        """Wait until the table changes or closes."""
        self._changed.clear()
        await self._changed.wait()

    def dismiss_all(self, code: int, reason: str) -> None:
        self._changed.set()
        for client in list(self.clients):
            client.dismiss(code, reason)
            self.leave(client)
        if self._announcement:
            self._announcement.cancel()
            self._announce()

    def follow(self, state: TableState, revoked: set[str]) -> None:
        """Close the sockets of replaced links and removed seats, and of seats that are merged or change role."""
        was, self.state = self.state, state
        self._changed.set()
        if was.controls.holding != state.controls.holding:
            self._announce_soon()
        if not revoked and was.all(Seat) is state.all(Seat):
            return
        changed = revoked | {seat for seat in was.all(Seat) if audience_of(state, seat) != audience_of(was, seat)}
        for client in list(self.clients) if changed else ():
            if client.link in revoked:
                client.refuse(None, Refusal("forbidden", DEAD_LINK))
                client.dismiss(CLOSE_BAD_KEY, "This link no longer works")
            elif client.link in changed or client.audience.seat in changed:
                client.dismiss(CLOSE_REOPEN, "Your seat has changed")
            if client.dismissed:
                self.leave(client)
        for seat in changed:
            self._pings.pop(seat, None)

    def ping(self, seat_id: str, at: Point) -> None:
        """Pings beyond the seat's rate are dropped, as are a GM's on a scene that the others cannot see."""
        audience = audience_of(self.state, seat_id)
        if audience is None or not looking(self.state, audience).shown:
            return
        if self._pings.setdefault(seat_id, Allowance(self._services.limits.pings)).allows_one():
            ping = Pinged(seat=seat_id, at=at)
            self.show(ping)
            self._services.peers.tell(Pointed(self.state.id, ping))

    def show(self, ping: Pinged) -> None:
        for audience, feed in self.feeds.items():
            behind = audience == SPECTATORS and self.state.controls.delay
            if looking(self.state, audience).shown and not (behind or on_hold(self.state, audience)):
                feed.notify(ping)

    def hear(self, node: str, presence: Presence) -> None:
        known, _ = self._elsewhere.get(node, (None, 0.0))
        self._elsewhere[node] = presence, time.monotonic()
        if known in (None, _NOBODY) and presence != _NOBODY:
            # That node may have only just opened the table.
            self._tell_peers()
        if presence != known:
            self._announce_soon()

    def tick(self) -> None:
        """Remind the other nodes of who is here, and forget a node that has gone quiet."""
        now, lasts = time.monotonic(), self._services.limits.presence_seconds
        if self._here != _NOBODY and now - self._told_at >= lasts / _REMINDERS_BEFORE_EXPIRY:
            self._tell_peers()
        for node in [node for node, (_, heard) in self._elsewhere.items() if now - heard > lasts]:
            del self._elsewhere[node]
            self._announce_soon()

    def _tell_peers(self) -> None:
        self._told_at = time.monotonic()
        self._services.peers.tell(Attending(self.state.id, self._here))

    def _announce_soon(self) -> None:
        if self._announcement is None:
            crowd = len(self.feeds[SPECTATORS].clients) if SPECTATORS in self.feeds else 0
            delay = _SHORTEST_DELAY + crowd * _DELAY_A_SPECTATOR
            self._announcement = asyncio.get_running_loop().call_later(delay, self._announce)

    def _announce(self) -> None:
        self._announcement = None
        people = (client for client in self.clients if not client.audience.display)
        seats = [client.audience.seat for client in people if not (client.looking_on or client.silent)]
        here = Presence(seats=tuple(sorted(set(filter(None, seats)))), spectators=seats.count(None))
        if here != self._here:
            self._here = here
            self._tell_peers()
        everywhere = [here, *(presence for presence, _ in self._elsewhere.values())]
        present = tuple(sorted({seat for each in everywhere for seat in each.seats} & self.state.all(Seat).keys()))
        spectators = sum(each.spectators for each in everywhere)
        for audience, feed in self.feeds.items():
            feed.notify(Presence(seats=() if on_hold(self.state, audience) else present, spectators=spectators))
