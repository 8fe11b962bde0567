"""Decides when each query is answered, so that no number of them can starve play."""

import asyncio
import time
from collections.abc import Awaitable, Callable, Mapping
from contextlib import suppress
from functools import partial
from typing import Any
from weakref import WeakKeyDictionary

from msgspec import Struct, to_builtins

from fracas_rules.interface import find_ruleset, rule_set_ids
from fracas_schema import queries as q
from fracas_schema.answers import RuleSetListing, TablesAnswer
from fracas_schema.messages import Progress
from fracas_schema.values import Refusal
from fracas_server.importers.files import File
from fracas_server.live.client import DEAD_LINK, Client
from fracas_server.live.hub import Hub
from fracas_server.live.net.frames import encode
from fracas_server.live.net.pacing import Allowance, Lane
from fracas_server.live.room import Room
from fracas_server.queries import answers
from fracas_server.queries.simulator import simulate_apart
from fracas_server.table.visibility.audience import looking

AnswerFields = dict[str, Any]

_SLOW = (
    q.AskActions,
    q.AskPath,
    q.AskImport,
    q.AskRoster,
    q.AskLog,
    q.AskLogExport,
    q.AskHistory,
    q.AskRewind,
    q.AskRulings,
    q.AskReplay,
)
"""These read the database or take a while, so they are answered in a thread."""
_LONG = (q.AskReplay, q.AskLogExport)
"""These read a whole fight or a whole log."""


class QueryScheduler:
    def __init__(self, hub: Hub) -> None:
        self._hub = hub
        self._catalogue = hub.services.catalogue
        waiting = hub.services.limits.waiting_queries
        self._seats_long = Lane(0.5, waiting)
        self._crowd_long, self._crowd_short = Lane(0.1, waiting), Lane(0.2, waiting)
        self._shares: WeakKeyDictionary[Room, dict[str, Allowance]] = WeakKeyDictionary()

    async def answer(self, room: Room, client: Client, ask: q.Ask, files: Mapping[str, File]) -> AnswerFields:
        audience = client.audience
        if isinstance(ask, q.AskLinks):
            keys = await self._keys(room, client) if audience.seat else {}
            return _plain(answers.links(room.state, audience, keys))
        answers.require_right(room.state, audience, ask)
        if isinstance(ask, q.AskExport):
            return _plain(self._hub.downloads.offer_export(room.state, client.link, client.key))

        async def job() -> AnswerFields:
            answer = partial(answers.answer, room.state, room.archive(), audience, ask, files)
            return _plain(await asyncio.to_thread(answer) if isinstance(ask, _SLOW) else answer())

        is_long = isinstance(ask, _LONG)
        if audience.seat and not is_long:
            return await (job() if audience.is_gm else self._within_share(room, client, job))
        lane = self._seats_long if audience.seat else self._crowd_long if is_long else self._crowd_short
        return await lane.run((room, audience, encode(ask)), job)

    async def simulate(self, room: Room, client: Client, query_id: str, ask: q.AskSimulate) -> AnswerFields:
        state = looking(room.state, client.audience)
        if not state.combat and len({each.side for each in state.reading.fighters.values() if not each.prop}) < 2:
            raise Refusal("illegal", "There is no fight to simulate: this scene needs fighters on two sides.")
        settings, inputs = state.settings, state.prompt.exchange.inputs if state.prompt else state.inputs

        def progress(done: int, total: int) -> None:
            client.send(Progress(id=query_id, done=done, total=total))

        rules, values, house = settings.rules, settings.values, settings.house
        return _plain(await simulate_apart(rules, values, house, inputs, ask.fights, ask.seed, progress))

    async def tables(self) -> AnswerFields:
        listings = await asyncio.to_thread(self._catalogue.listings)
        rule_sets = [find_ruleset(ruleset_id) for ruleset_id in rule_set_ids()]
        named = tuple(RuleSetListing(rules=each.id, name=each.name, summary=each.summary) for each in rule_sets)
        return _plain(TablesAnswer(tables=tuple(listings), rule_sets=named))

    async def _within_share(
        self, room: Room, client: Client, job: Callable[[], Awaitable[AnswerFields]]
    ) -> AnswerFields:
        """Odds and paths can each take a while, and a player's sockets between them must not take all the time."""
        shares = self._shares.setdefault(room, {})
        share = shares.setdefault(client.link, Allowance(self._hub.services.limits.player_query_seconds))
        while wait := share.spend(0):
            with suppress(TimeoutError):
                await asyncio.wait_for(client.connection.wait_closed(), wait)
                raise Refusal("limit", "The socket closed while its query waited.")
        began = time.monotonic()
        try:
            return await job()
        finally:
            share.spend(time.monotonic() - began)

    async def _keys(self, room: Room, client: Client) -> dict[str, str]:
        """Another node may have just replaced this link or demoted this GM, who must not learn the new keys."""
        keys = await asyncio.to_thread(self._catalogue.keys, room.state.id)
        async with room.lock:
            await room.catch_up()
        if client.dismissed or keys.get(client.link) != client.key:
            raise Refusal("forbidden", DEAD_LINK)
        return keys


def _plain(answer: Struct) -> AnswerFields:
    plain: AnswerFields = to_builtins(answer)
    return plain
