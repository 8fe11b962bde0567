"""What all the tables of one server share."""

import asyncio
import logging
from collections.abc import Callable, Coroutine
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeVar

from sqlalchemy import Engine

from fracas_server.live.heavy import HeavyWork
from fracas_server.live.net.connection import Connections
from fracas_server.live.net.limits import Limits
from fracas_server.live.net.metrics import Metrics
from fracas_server.live.peers import Peers
from fracas_server.live.share.sharing import Sharing
from fracas_server.store.reads import Catalogue
from fracas_server.store.rotation import Rotation
from fracas_server.store.writer import Writer
from fracas_server.table.chance import Chance

log = logging.getLogger(__name__)

T = TypeVar("T")


class Services:
    def __init__(
        self,
        engine: Engine,
        chance: Callable[[str], Chance],
        pace: float,
        limits: Limits,
        sharing: Sharing | None = None,
        backups: Rotation | None = None,
    ) -> None:
        self.engine = engine
        self.chance = chance
        """Gives the chance for a command, by its id."""
        self.pace = pace
        """The seconds that autoplay waits before each action, so that people can follow it."""
        self.limits = limits
        self.catalogue = Catalogue(engine)
        self.writer = Writer(engine)
        self.heavy = HeavyWork(limits)
        self.metrics = Metrics()
        self.connections = Connections(limits, self.metrics)
        self.peers = Peers(engine)
        self.sharing = sharing or Sharing()
        self.backups = backups or Rotation(engine, wanted=False)
        self._readers = ThreadPoolExecutor(4, "fracas-reader")
        self._tasks: set[asyncio.Task[Any]] = set()

    async def read(self, job: Callable[..., T], *arguments: object) -> T:
        """For the short reads that play waits on. They have their own threads, so no query is ever ahead of them."""
        return await asyncio.get_running_loop().run_in_executor(self._readers, job, *arguments)

    def start(self, job: Coroutine[Any, Any, T]) -> asyncio.Task[T]:
        """Run something in the background, until it ends or the server does."""
        task = asyncio.create_task(job)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
        return task

    def fault(self, what: str, *arguments: object) -> None:
        """Record the exception that is being handled."""
        self.metrics.faults.inc()
        log.exception(what, *arguments)

    async def close(self) -> None:
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)
        await self.heavy.close()
        await self.writer.close()
        await asyncio.to_thread(self._readers.shutdown, cancel_futures=True)
