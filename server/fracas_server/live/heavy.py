"""Runs heavy work off the event loop, so that no table waits for another.

Each table has its own lines, and a line runs one job at a time. Jobs of different lines run side by side in threads.
At its breaks a job rests in proportion to the work of others, so that each table gets an equal part of one core, and
the event loop competes with about one thread however many there are.
"""

import asyncio
import gc
import threading
import time
from collections import Counter
from collections.abc import Callable, Hashable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from typing import Any, NamedTuple, TypeVar

from fracas_schema.values import Refusal
from fracas_server.breaks import at_a_break
from fracas_server.live.net.limits import Limits, Rate
from fracas_server.live.net.pacing import Allowance

T = TypeVar("T")

FULL_COLLECTION_AFTER = 900
"""So many lesser collections of garbage. A full one stops all threads, and for longest during heavy work."""

_SPELL = 0.01
"""The seconds of CPU between two rests."""


class Line(NamedTuple):
    name: str
    share: float = 1.0
    """Of the time, once its jobs have used 2 seconds of CPU."""


PLAY = Line("play")
"""For what is done under a room's lock. Nothing else may be ahead of it."""
FILES = Line("files")
"""Reading and writing whole files: uploads, exports and the like."""


class _Abandoned(BaseException):
    """Ends a job that nobody waits for. No handler of a job's own faults may catch it."""


@dataclass
class _Job:
    table: str
    work: Callable[[], Any]
    task: asyncio.Task[Any] = field(init=False)
    waiters: int = 0
    abandoned: threading.Event = field(default_factory=threading.Event)
    cpu: float = 0.0


@dataclass
class _Queue:
    time: Allowance
    turn: asyncio.Lock = field(default_factory=asyncio.Lock)
    waiting: dict[Hashable, _Job] = field(default_factory=dict)


class HeavyWork:
    def __init__(self, limits: Limits) -> None:
        self._most_waiting = limits.waiting_queries
        self._threads = ThreadPoolExecutor(limits.heavy_threads, "fracas-heavy")
        self._queues: dict[tuple[str, Line], _Queue] = {}
        self._running: Counter[str] = Counter()
        self._tasks: set[asyncio.Task[Any]] = set()

    async def run(self, table: str, work: Callable[[], T], line: Line = FILES, *, same: Hashable = None) -> T:
        """Call `work` in a thread when its turn comes. Work that belongs to no table goes under the table "".

        Those who wait in one line with the `same` mark share one run, but only until it begins, so nobody gets a result
        that is older than their asking. If all who wait are cancelled, the work stops at its next break.
        """
        queue = self._queues.get((table, line))
        if queue is None:
            queue = self._queues[table, line] = _Queue(Allowance(Rate(line.share, burst=2)))
        mark = object() if same is None else same
        if (job := queue.waiting.get(mark)) is None:
            if len(queue.waiting) >= self._most_waiting:
                raise Refusal("limit", "This table has too many such requests waiting. Try again in a moment.")
            job = queue.waiting[mark] = _Job(table, work)
            job.task = asyncio.create_task(self._in_turn(queue, mark, job))
            self._tasks.add(job.task)
            job.task.add_done_callback(self._tasks.discard)
        job.waiters += 1
        try:
            result: T = await asyncio.shield(job.task)
        finally:
            job.waiters -= 1
            if not job.waiters:
                job.abandoned.set()
                if queue.waiting.get(mark) is job:
                    del queue.waiting[mark]
                    job.task.cancel()
        return result

    def tidy(self) -> None:
        """Forget the lines that have no work and no debt, and collect garbage if that is due and no job is running."""
        if gc.get_count()[1] > FULL_COLLECTION_AFTER and not self._running:
            gc.collect()
        for key, queue in list(self._queues.items()):
            if not (queue.waiting or queue.turn.locked()) and queue.time.is_full:
                del self._queues[key]

    async def close(self) -> None:
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)
        await asyncio.to_thread(self._threads.shutdown, cancel_futures=True)

    async def _in_turn(self, queue: _Queue, mark: Hashable, job: _Job) -> Any:
        async with queue.turn:
            if debt := queue.time.spend(0):
                await asyncio.sleep(debt)
            del queue.waiting[mark]
            self._running[job.table] += 1
            try:
                return await asyncio.get_running_loop().run_in_executor(self._threads, self._work, job)
            except (Exception, _Abandoned):
                if job.waiters:
                    raise
            finally:
                job.abandoned.set()
                queue.time.spend(job.cpu)
                self._running[job.table] -= 1
                if not self._running[job.table]:
                    del self._running[job.table]

    def _work(self, job: _Job) -> Any:
        began = rested = time.thread_time()
        check_at = time.monotonic() + _SPELL

        def rest() -> None:
            nonlocal rested, check_at
            # The thread's own clock takes a system call to read, and cannot have run faster than this one.
            if time.monotonic() < check_at:
                return
            others = len(self._running) * self._running[job.table] - 1
            if job.abandoned.wait(max(0.0, min(time.thread_time() - rested, 5 * _SPELL) * others)):
                raise _Abandoned
            rested, check_at = time.thread_time(), time.monotonic() + _SPELL

        at_a_break.set(rest)
        try:
            return job.work()
        finally:
            job.cpu = time.thread_time() - began
