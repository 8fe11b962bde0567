"""Decides when each query is answered, so that no number of them can starve play."""

import asyncio
import time
from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass, field
from functools import partial
from typing import Any
from weakref import WeakKeyDictionary

from msgspec import Raw, Struct, to_builtins
from msgspec.structs import replace

from fracas_schema import queries as q
from fracas_schema.answers import ReplayAnswer, Simulation
from fracas_schema.exchanges import Inputs
from fracas_schema.messages import Progress
from fracas_schema.values import Refusal
from fracas_server.breaks import with_breaks
from fracas_server.importers.files import File
from fracas_server.live.client import DEAD_LINK, Client
from fracas_server.live.forecasts import Forecasts
from fracas_server.live.heavy import Line
from fracas_server.live.hub import Hub
from fracas_server.live.net.frames import encode
from fracas_server.live.net.pacing import Allowance
from fracas_server.live.room import Room
from fracas_server.queries import answers
from fracas_server.queries.simulator import simulate_apart
from fracas_server.table.state import TableState
from fracas_server.table.visibility.audience import looking

AnswerFields = dict[str, Any]

_QUICK = (q.AskRules, q.AskReference, q.AskHouseRules, q.AskDescribe, q.AskFights, q.AskFighter)
"""A seat's are answered on the event loop. Every other query is heavy work."""
_LONG = (
    q.AskReplay,
    q.AskRecap,
    q.AskLogExport,
    q.AskImport,
    q.AskLosses,
    q.AskRoster,
    q.AskLibraryExport,
    q.AskLibraryFile,
    q.AskCharacterFile,
    q.AskRewind,
)
"""These read a whole fight, log or file, so they wait in lines of their own."""

_GMS, _PLAYERS, _CROWD = Line("GMs"), Line("players"), Line("spectators", 0.2)
_GMS_LONG, _PLAYERS_LONG, _CROWD_LONG = Line("GMs, long"), Line("players, long", 0.5), Line("spectators, long", 0.1)


@dataclass
class _Share:
    """One player's, over all their sockets."""

    time: Allowance
    turn: asyncio.Lock = field(default_factory=asyncio.Lock)


class QueryScheduler:
    def __init__(self, hub: Hub) -> None:
        self._hub = hub
        self._catalogue, self._heavy = hub.services.catalogue, hub.services.heavy
        self._forecasts = Forecasts(hub.services)
        self._shares: WeakKeyDictionary[Room, dict[str, _Share]] = WeakKeyDictionary()

    async def answer(self, room: Room, client: Client, ask: q.Ask, files: Mapping[str, File]) -> AnswerFields:
        """A seat is answered from the table as it is now, whatever its later commands do meanwhile."""
        audience, state = client.audience, room.state
        if isinstance(ask, q.AskLinks):
            keys = await self._keys(room, client) if audience.seat or audience.display else {}
            return _encoded(answers.links(room.state, audience, keys))
        answers.require_right(state, audience, ask)
        if isinstance(ask, q.AskForecast):
            chances = await self._forecasts.of(room, audience, state if audience.seat else room.seen_by(audience)[0])
            answers.require_right(room.state, audience, ask)
            return _encoded(chances)
        if isinstance(ask, q.AskExport):
            return _encoded(self._hub.downloads.offer_export(state, client.link, client.key))

        def work() -> AnswerFields:
            seen, archive = (state, room.archive()) if audience.seat else room.seen_by(audience)
            return _encoded(answers.answer(seen, archive, audience, ask, files))

        async def at_once() -> AnswerFields:
            return work()

        is_long = isinstance(ask, _LONG)
        if not audience.seat:
            line = _CROWD_LONG if is_long else _CROWD
            fields = await self._heavy.run(state.id, work, line, same=(room, audience, encode(ask)))
            # The holding screen may have gone up meanwhile.
            answers.require_right(room.state, audience, ask)
            return fields
        if is_long:
            return await self._heavy.run(state.id, work, _GMS_LONG if audience.is_gm else _PLAYERS_LONG)
        queued = partial(self._heavy.run, state.id, work, _GMS if audience.is_gm else _PLAYERS)
        job = at_once if isinstance(ask, _QUICK) else queued
        return await (job() if audience.is_gm else self._within_share(room, client, job))

    async def simulate(self, room: Room, client: Client, query_id: str, ask: q.AskSimulate) -> Simulation:
        state = looking(room.state, client.audience)
        settings, inputs = state.settings, await self._heavy.run(state.id, partial(_to_simulate, state), _GMS)

        def progress(done: int, total: int) -> None:
            client.send(Progress(id=query_id, done=done, total=total))

        rules, values, house = settings.rules, settings.values, settings.house
        return await simulate_apart(rules, values, house, inputs, ask.fights, ask.seed, progress)

    async def _within_share(
        self, room: Room, client: Client, job: Callable[[], Awaitable[AnswerFields]]
    ) -> AnswerFields:
        """A player has one query in the players' line at a time, and must not take all of its time."""
        shares = self._shares.setdefault(room, {})
        share = shares.setdefault(client.link, _Share(Allowance(self._hub.services.limits.player_query_seconds)))
        async with share.turn:
            if debt := share.time.spend(0):
                await asyncio.sleep(debt)
            began = time.monotonic()
            try:
                return await job()
            finally:
                share.time.spend(time.monotonic() - began)

    async def _keys(self, room: Room, client: Client) -> dict[str, str]:
        """Another node may have just replaced this link or demoted this GM, who must not learn the new keys."""
        keys = await self._hub.services.read(self._catalogue.keys, room.state.id)
        async with room.lock:
            await room.catch_up()
        if client.dismissed or keys.get(client.link) != client.key:
            raise Refusal("forbidden", DEAD_LINK)
        return keys


def _to_simulate(state: TableState) -> Inputs:
    if not state.combat and len({each.side for each in state.reading.fighters.values() if not each.prop}) < 2:
        raise Refusal("illegal", "There is no fight to simulate: this scene needs fighters on two sides.")
    return state.prompt.exchange.inputs if state.prompt else state.inputs


def _encoded(answer: Struct) -> AnswerFields:
    """Each field is encoded here, so that the event loop has only to copy it for all who asked."""
    if isinstance(answer, ReplayAnswer) and answer.frames:
        # In one step, a long replay would hold up every other thread.
        frames = [Raw(encode(frame)) for frame in with_breaks(answer.frames)]
        return _encoded(replace(answer, frames=())) | {"frames": Raw(encode(frames))}
    return {name: Raw(encode(value)) for name, value in to_builtins(answer).items()}
