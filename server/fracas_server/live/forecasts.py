"""Works out the chance of victory once for all who ask, in a child process, and for one table at a time."""

import asyncio
from dataclasses import dataclass, field
from weakref import WeakKeyDictionary

from fracas_schema.answers import ForecastAnswer
from fracas_schema.documents import Settings
from fracas_schema.exchanges import Inputs
from fracas_server.live.heavy import Line
from fracas_server.live.room import Room
from fracas_server.live.services import Services
from fracas_server.queries import forecast
from fracas_server.queries.simulator import simulate_briefly
from fracas_server.table.state import TableState
from fracas_server.table.visibility.audience import SPECTATORS, Audience

FIGHTS, SECONDS, SEED = 300, 3.0, 1
"""A forecast rests on so many fights, or on as many as are played in so long, but a fifth at the least."""

_LINE = Line("forecasts", 0.2)


@dataclass
class _Series:
    """The forecasts of one table. At most one is being worked out, and one more waits."""

    state: TableState
    """The latest that was asked about."""
    task: asyncio.Task[ForecastAnswer] | None = None
    waiting: bool = False
    turn: asyncio.Lock = field(default_factory=asyncio.Lock)
    question: tuple[Settings, Inputs] | None = None
    answer: ForecastAnswer = field(default_factory=lambda: forecast.NO_FORECAST)


class Forecasts:
    def __init__(self, services: Services) -> None:
        self._services = services
        self._child = asyncio.Lock()
        self._series: WeakKeyDictionary[Room, dict[bool, _Series]] = WeakKeyDictionary()

    async def of(self, room: Room, audience: Audience, state: TableState) -> ForecastAnswer:
        """For this state, or for a later one if play moves on while it waits its turn."""
        forecast.require_forecasts(state)
        # The spectators can be behind the GMs, and must not be answered from a state that they have yet to see.
        series = self._series.setdefault(room, {}).setdefault(audience == SPECTATORS, _Series(state))
        moved_on, series.state = series.state is not state, state
        if series.task is None or (moved_on and not series.waiting):
            series.waiting = True
            series.task = self._services.start(self._work_out(series))
        return await asyncio.shield(series.task)

    async def _work_out(self, series: _Series) -> ForecastAnswer:
        async with series.turn:
            series.waiting, state = False, series.state
            inputs = await self._services.heavy.run(state.id, lambda: forecast.public_inputs(state), _LINE)
            if inputs is None:
                return forecast.NO_FORECAST
            if series.question != (state.settings, inputs):
                async with self._child:
                    played = await simulate_briefly(state.settings, inputs, FIGHTS, SEED, SECONDS)
                series.question, series.answer = (state.settings, inputs), forecast.forecast_of(played)
            return series.answer
