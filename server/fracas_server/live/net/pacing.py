"""Ways to share one core fairly."""

import asyncio
import time
from collections.abc import Awaitable, Callable, Hashable
from typing import Any, TypeVar

from fracas_schema.values import Refusal
from fracas_server.live.net.limits import Rate

T = TypeVar("T")


class Allowance:
    """A token bucket that may go into debt."""

    __slots__ = ("_left", "_rate", "_then")

    def __init__(self, rate: Rate) -> None:
        self._rate, self._left, self._then = rate, rate.burst, time.monotonic()

    def spend(self, cost: float) -> float:
        """The seconds until the debt is paid, or 0."""
        rate, now = self._rate, time.monotonic()
        self._left = min(rate.burst, self._left + (now - self._then) * rate.per_second) - cost
        self._then = now
        return max(0.0, -self._left / rate.per_second)

    @property
    def is_full(self) -> bool:
        self.spend(0)
        return self._left >= self._rate.burst

    def allows_one(self) -> bool:
        """Spend one only if it is there."""
        if self.spend(1):
            self._left += 1
            return False
        return True


class Lane:
    """Runs jobs one at a time, for at most a share of the time. Those who wait for the same thing share one run.

    A run is shared only until it begins, so nobody gets an answer that is older than their question.
    """

    def __init__(self, share: float, most_waiting: int) -> None:
        self._time = Allowance(Rate(share, burst=2))
        self._most_waiting = most_waiting
        self._turn = asyncio.Lock()
        self._waiting: dict[Hashable, asyncio.Task[Any]] = {}

    async def run(self, what: Hashable, job: Callable[[], Awaitable[T]]) -> T:
        if what not in self._waiting:
            if len(self._waiting) >= self._most_waiting:
                raise Refusal("limit", "The server has too many such requests waiting. Try again in a moment.")
            self._waiting[what] = asyncio.create_task(self._in_turn(what, job))
        result: T = await asyncio.shield(self._waiting[what])
        return result

    async def _in_turn(self, what: Hashable, job: Callable[[], Awaitable[T]]) -> T:
        async with self._turn:
            await asyncio.sleep(self._time.spend(0))
            del self._waiting[what]
            began = time.monotonic()
            try:
                return await job()
            finally:
                self._time.spend(time.monotonic() - began)
