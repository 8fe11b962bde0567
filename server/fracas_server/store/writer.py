"""One thread that commits whatever is queued, so that many tables share each wait for the disk."""

import asyncio
import logging
import queue
import sqlite3
import threading
from collections.abc import Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

from sqlalchemy import Engine, Executable
from sqlalchemy.exc import DBAPIError, IntegrityError

from fracas_server.store.engines import StoreFault, cause_of
from fracas_server.store.notices import announce
from fracas_server.store.writes import Rows, write
from fracas_server.table.transaction import Handled

log = logging.getLogger(__name__)

# After these, SQLite has certainly not committed. After any other failure of a COMMIT it may have.
_CERTAINLY_UNSAVED = ("SQLITE_FULL", "SQLITE_BUSY", "SQLITE_READONLY", "SQLITE_IOERR_WRITE")


class Conflict(Exception):
    """Another writer has taken this entry's `seq`, or the command has been applied before."""


class UnknownOutcome(Exception):
    """The commit failed in a way that may have saved the entry all the same."""


class Unsaved(StoreFault):
    """Nothing was saved. `everyones` is set if the cause is the database's, and not any one entry's."""

    def __init__(self, cause: BaseException | str, *, everyones: bool = False) -> None:
        super().__init__("The server could not save that, so nothing has changed", cause)
        self.everyones = everyones


_Job = tuple[Rows, asyncio.Future[None]]


def commit(engine: Engine, batch: Sequence[Handled]) -> None:
    """All or nothing, of at most one entry for each table. Raises Conflict, UnknownOutcome or Unsaved."""
    commit_rows(engine, _together(map(rows_of, batch)))


def rows_of(handled: Handled) -> Rows:
    """Raises Unsaved."""
    try:
        return Rows.of(handled)
    except Exception as error:
        log.exception("An entry of table %s could not be encoded", handled.state.id)
        raise Unsaved(error) from None


def _together(batch: Iterable[Rows]) -> Rows:
    together = Rows()
    # Two nodes that lock their tables in one order cannot deadlock.
    for rows in sorted(batch, key=lambda rows: rows.entries[0][0]):
        together.add(rows)
    return together


def commit_rows(engine: Engine, rows: Rows, also: Executable | None = None) -> None:
    begun = written = False
    try:
        with engine.connect() as connection, connection.execution_options(writes=True).begin():
            begun = True
            write(connection, rows)
            if also is not None:
                connection.execute(also)
            announce(connection, list({row[0]: row[1] for row in rows.entries}.items()))
            written = True
    except IntegrityError:
        raise Conflict from None
    except Exception as error:
        inner = error.orig if isinstance(error, DBAPIError) else error
        certain = isinstance(inner, sqlite3.Error) and getattr(inner, "sqlite_errorname", "") in _CERTAINLY_UNSAVED
        if written and not certain:
            raise UnknownOutcome(cause_of(error)) from None
        raise Unsaved(error, everyones=not begun) from None


class Writer:
    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        self._loop = asyncio.get_running_loop()
        self._jobs: queue.SimpleQueue[list[_Job] | None] = queue.SimpleQueue()
        self._gathered: list[_Job] = []
        self._closed = False
        self.trouble: str | None = None
        """Why the latest commit failed. None once one has succeeded."""
        self.commits = self.entries = 0
        """Since the start: the transactions committed, and the entries in them."""
        self._thread = threading.Thread(target=self._run, name="fracas-writer", daemon=True)
        self._thread.start()
        self._beside = ThreadPoolExecutor(2, "fracas-writer")

    async def commit(self, entry: Handled | Rows) -> None:
        """Returns once the entry is durable, and raises as `commit` does.

        Entries are encoded before they reach the thread that all tables share. Encode a large one as heavy work.
        """
        if self._closed:
            raise Unsaved("it is stopping")
        rows, saved = entry if isinstance(entry, Rows) else rows_of(entry), self._loop.create_future()
        if self._engine.name == "postgresql" and rows.are_many:
            # There the other tables need not wait for a long transaction.
            self._beside.submit(self._save, [(rows, saved)])
        else:
            if not self._gathered:
                # A transaction costs as much as five entries do, so all of one turn of the loop go in together.
                self._loop.call_soon(self._hand_over)
            self._gathered.append((rows, saved))
        await saved

    async def close(self) -> None:
        """Commits what is queued, and takes no more."""
        self._closed = True
        self._hand_over()
        self._jobs.put(None)
        await asyncio.to_thread(self._thread.join)
        await asyncio.to_thread(self._beside.shutdown)

    def _hand_over(self) -> None:
        self._jobs.put(self._gathered)
        self._gathered = []

    def _run(self) -> None:
        while True:
            waiting = [self._jobs.get()]
            while not self._jobs.empty():
                waiting.append(self._jobs.get())
            if jobs := [job for gathered in waiting for job in gathered or ()]:
                self._save(jobs)
            if None in waiting:
                return

    def _save(self, jobs: list[_Job]) -> None:
        failure: Exception | None = None
        try:
            commit_rows(self._engine, _together(rows for rows, _ in jobs))
        except (Conflict, Unsaved) as error:
            if len(jobs) > 1 and not (isinstance(error, Unsaved) and error.everyones):
                # One table's trouble must not fail the others.
                self._save(jobs[: len(jobs) // 2])
                self._save(jobs[len(jobs) // 2 :])
                return
            failure = error
        except UnknownOutcome as error:
            failure = error
        self._report(len(jobs), failure)
        with suppress(RuntimeError):  # The loop has closed, so nobody is waiting.
            self._loop.call_soon_threadsafe(_settle, jobs, failure)

    def _report(self, entries: int, failure: Exception | None) -> None:
        """A lasting trouble is logged when it begins and when it ends, not for every command that meets it."""
        if failure is None:
            self.commits, self.entries = self.commits + 1, self.entries + entries
            if self.trouble:
                log.warning("Saving works again")
            self.trouble = None
        elif not isinstance(failure, Conflict):
            cause = failure.cause if isinstance(failure, Unsaved) else str(failure)
            if cause != self.trouble:
                log.error("Could not save: %s", cause)
            self.trouble = cause


def _settle(jobs: list[_Job], failure: Exception | None) -> None:
    for _, saved in jobs:
        if saved.cancelled():
            continue
        if failure:
            saved.set_exception(failure)
        else:
            saved.set_result(None)
