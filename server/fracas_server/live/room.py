"""An open table: its state in memory, and the one entry that may be in flight."""

import asyncio
import logging
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import partial

from fracas_schema.commands import Do
from fracas_schema.journal import Entry
from fracas_schema.messages import CLOSE_BAD_KEY, CLOSE_REOPEN, Done
from fracas_schema.values import Refusal
from fracas_server.breaks import with_breaks
from fracas_server.importers.files import File
from fracas_server.live.airing import Airing
from fracas_server.live.client import Client
from fracas_server.live.feed import Log
from fracas_server.live.heavy import PLAY
from fracas_server.live.presence import PresenceTracker
from fracas_server.live.services import Services
from fracas_server.queries.log import Archive, log_page
from fracas_server.store.reads import TableArchive
from fracas_server.store.writer import Conflict, UnknownOutcome, rows_of
from fracas_server.table import schedule
from fracas_server.table.handle import command_key, handle
from fracas_server.table.state import TableState
from fracas_server.table.transaction import Handled
from fracas_server.table.visibility.audience import DISPLAY_LINK, SPECTATORS, THE_TABLE, Audience, audience_of
from fracas_server.table.weight import is_heavy_to_show, is_large, is_quick
from fracas_server.views.updates import looks_back
from fracas_server.views.view import on_hold

log = logging.getLogger(__name__)

_NOT_SAVED = "The server could not save that, so nothing has changed."
_DELETED = "This table has been deleted."
_RETRY_DELAY = 5.0


class Room:
    """`state` changes only under `lock`, and only to what has been committed."""

    def __init__(self, services: Services, state: TableState) -> None:
        self.state = state
        self.closed = False
        self.lock = asyncio.Lock()
        self.presence = PresenceTracker(services, state)
        self.airing = Airing(services, self.presence, self.lock, self.fail)
        self._services = services
        self._head = state.seq
        self._following = False
        self._alarm: asyncio.TimerHandle | None = None
        self._timer = schedule.Timer()
        self._schedule()

    def archive(self) -> TableArchive:
        return TableArchive(self._services.engine, self.state.id)

    def seen_by(self, audience: Audience) -> tuple[TableState, Archive]:
        """The table as an audience may know it, which for spectators can be as it was a while ago."""
        return self.airing.seen(self.state) if audience == SPECTATORS else (self.state, self.archive())

    async def command(self, client: Client, command_id: str, do: Do, files: Mapping[str, File]) -> None:
        """Apply a command once: commit, send the updates, and then `done`. Raises a Refusal."""
        client.require_seat()
        early = await self._read_uploads(client.audience, command_id, do, files)
        async with self.lock:
            # The happy path reads nothing: the journal's two unique keys catch a repeat and a stale state alike.
            while not (client.dismissed or self.closed):
                try:
                    fresh = early if early and early.entry.seq == self.state.seq + 1 else None
                    handled = fresh or await self._handle(client.audience, command_id, do, files)
                    await self._save(handled)
                except (Refusal, Conflict) as failure:
                    first, missed = await self._services.read(self._look_up, command_key(client.audience, command_id))
                    await self._take_in(missed)
                    if first:
                        client.send(Done(id=command_id, created=first.created, undone=first.undone))
                        return
                    if not missed:
                        raise failure if isinstance(failure, Refusal) else Refusal("unavailable", _NOT_SAVED) from None
                else:
                    key = next((change.key for change in handled.keys if change.link == client.link), None)
                    done = Done(id=command_id, created=handled.entry.created, key=key, undone=handled.entry.undone)
                    await self.publish(handled.state, [handled.entry], partial(client.send, done))
                    return

    def hear_of(self, head: int) -> None:
        """The database is known to hold this entry, which another process may have written."""
        self._head = max(self._head, head)
        if head > self.state.seq and not self._following:
            self._following = True
            self._services.start(self._follow())

    def close(self, code: int = CLOSE_REOPEN, reason: str = "Connect again") -> None:
        self.closed = True
        self._schedule()
        self.airing.close()
        self.presence.dismiss_all(code, reason)

    def close_as_deleted(self) -> None:
        for client in self.presence.clients:
            client.refuse(None, Refusal("forbidden", _DELETED))
        self.close(CLOSE_BAD_KEY, _DELETED)

    def fail(self) -> None:
        """Call it while handling an exception that has left some client's view in doubt."""
        self._services.fault("Could not bring the clients of table %s up to date", self.state.id)
        self.close()

    async def commit(self, handled: Handled) -> bool:
        """Save and publish an entry that is no seat's command. Hold the lock.

        False if another node wrote first, so that it must be worked out again from the state as it now is.
        """
        try:
            await self._save(handled)
        except Conflict:
            if await self.catch_up():
                return False
            raise Refusal("unavailable", _NOT_SAVED) from None
        await self.publish(handled.state, [handled.entry])
        return True

    async def _save(self, handled: Handled) -> None:
        try:
            if is_large(handled.entry) or len(handled.library) > 1:
                rows = await self._services.heavy.run(self.state.id, partial(rows_of, handled), PLAY)
                await self._services.writer.commit(rows)
            else:
                await self._services.writer.commit(handled)
        except Conflict:
            self._services.metrics.conflicts.inc()
            raise
        except (Refusal, UnknownOutcome) as failure:
            self._services.metrics.unsaved.inc()
            if isinstance(failure, UnknownOutcome):
                # Memory can no longer be trusted. The clients come back, the table is read again, and they resend.
                self.close()
            raise

    async def catch_up(self) -> bool:
        """Take in what other processes have written, if anything. Hold the lock."""
        missed = await self._services.read(self.archive().entries_after, self.state.seq)
        await self._take_in(missed)
        return bool(missed)

    async def latest_cards(self, audience: Audience) -> Log:
        state, archive = self.seen_by(audience)
        return () if on_hold(state, audience) else (await self._services.read(log_page, archive, audience)).cards

    async def publish(self, state: TableState, entries: Sequence[Entry], ack: Callable[[], None] | None = None) -> None:
        """The seats hear first, then the sender gets its answer, and then the spectators. Hold the lock."""
        was, self.state, feeds = self.state, state, self.presence.feeds
        delayed = self.airing.hold_back(was, state, entries)
        revoked = {link for entry in entries for link in entry.revoked}
        try:
            pages = await self._latest_pages() if any(map(looks_back, entries)) else {}
            if is_heavy_to_show(state, entries, len(feeds)):
                await self._foresee(entries, pages, delayed)
            if ack is None:
                # A GM who is viewing as someone else may have lost their link in the first of several entries.
                self.presence.follow(state, revoked)
            for audience, feed in feeds.items():
                link = DISPLAY_LINK if audience.display else audience.seat
                if link and link not in revoked and audience_of(state, link, audience.onlooker) == audience:
                    feed.advance(state, entries, page=pages.get(audience))
            if ack:
                ack()
                self.presence.follow(state, revoked)
            if delayed:
                await self.airing.air(controls_changed=None if was.controls is state.controls else entries[-1])
            elif SPECTATORS in feeds:
                switched = was.controls.holding != state.controls.holding
                new_log = await self.latest_cards(SPECTATORS) if switched else None
                if crowd := feeds.get(SPECTATORS):
                    crowd.advance(state, entries, new_log, pages.get(SPECTATORS))
            watched = any(feed.wants_presence for feed in feeds.values())
            self._schedule(self._services.pace * schedule.paces_after(entries) if watched else 0.0)
        except Exception:
            self.fail()

    async def _foresee(self, entries: Sequence[Entry], pages: Mapping[Audience, Log], delayed: bool) -> None:
        state = self.state
        works = [
            feed.foresee(state, entries, pages.get(audience))
            for audience, feed in self.presence.feeds.items()
            if not (delayed and audience == SPECTATORS)
            and (not audience.seat or audience_of(state, audience.seat, audience.onlooker) == audience)
        ]
        await self._services.heavy.run(state.id, lambda: [work() for work in with_breaks(works)], PLAY)

    async def _latest_pages(self) -> dict[Audience, Log]:
        archive, audiences = self.archive(), [each for each in self.presence.feeds if not on_hold(self.state, each)]
        return await self._services.heavy.run(
            self.state.id, lambda: {each: log_page(archive, each).cards for each in audiences}, PLAY
        )

    async def _handle(self, audience: Audience, command_id: str, do: Do, files: Mapping[str, File]) -> Handled:
        job = self._job(audience, command_id, do, files)
        return job() if is_quick(self.state, do) else await self._services.heavy.run(self.state.id, job, PLAY)

    async def _read_uploads(
        self, audience: Audience, command_id: str, do: Do, files: Mapping[str, File]
    ) -> Handled | None:
        """Try the command while play goes on. If it must be handled again, what was read of its files is kept."""
        if getattr(do, "upload", None) in files:
            with suppress(Refusal):
                return await self._services.heavy.run(self.state.id, self._job(audience, command_id, do, files))
        return None

    def _job(self, audience: Audience, command_id: str, do: Do, files: Mapping[str, File]) -> Callable[[], Handled]:
        chance = self._services.chance(command_id)
        return partial(handle, self.state, audience, command_id, do, chance, self.archive(), files)

    def _handle_what_is_due(self) -> Handled:
        return self._job(THE_TABLE, *schedule.due_command(self.state), {})()

    def _look_up(self, command: str) -> tuple[Entry | None, list[Entry]]:
        """In this order, so that the sender of a repeat has that command's update before its `done`."""
        archive = self.archive()
        return archive.entry_of(command), archive.entries_after(self.state.seq)

    async def _take_in(self, entries: Sequence[Entry]) -> None:
        if entries:
            state = self.state
            for entry in entries:
                state = state.after(entry)
            await self.publish(state, entries)

    async def _follow(self) -> None:
        try:
            async with self.lock:
                while self._head > self.state.seq and not self.closed and await self.catch_up():
                    pass
        except Refusal as refusal:
            log.warning("Table %s is behind until the next poll: %s", self.state.id, refusal)
        except Exception:
            self.fail()
        finally:
            self._following = False

    def _schedule(self, not_before: float = 0.0) -> None:
        if self._alarm:
            self._alarm.cancel()
        self._alarm = None
        if not self.closed and (due := schedule.due_at(self.state)) is not None:
            now, loop = self._services.chance("").now, asyncio.get_running_loop()
            left = self._services.pace if due == schedule.AT_ONCE else self._timer.left(self.state, now, loop.time())
            self._alarm = loop.call_later(max(left, not_before), self._wake, self.state.seq)

    def _wake(self, seq: int) -> None:
        self._services.start(self._act_by_itself(seq))

    async def _act_by_itself(self, seq: int) -> None:
        async with self.lock:
            if self.closed or self.state.seq != seq:
                return
            # Publishing sets the alarm anew, so this one stands only if nothing comes of the attempt.
            self._schedule(_RETRY_DELAY)
            try:
                await self.commit(await self._services.heavy.run(self.state.id, self._handle_what_is_due, PLAY))
            except (Refusal, UnknownOutcome) as failure:
                log.warning("Table %s could not act by itself: %s", self.state.id, failure)
            except Exception:
                self._services.fault("Table %s could not act by itself", self.state.id)
