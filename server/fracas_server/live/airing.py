"""The spectators' delay: they are shown the table as it was a while ago, so that a stream tells the players nothing."""

import asyncio
from collections.abc import Callable, Sequence
from itertools import takewhile
from typing import NamedTuple

from msgspec.structs import replace

from fracas_schema.documents import ONLY, Controls
from fracas_schema.journal import Entry
from fracas_schema.values import Refusal
from fracas_server.live.heavy import PLAY
from fracas_server.live.presence import PresenceTracker
from fracas_server.live.services import Services
from fracas_server.queries.log import Archive, log_page
from fracas_server.store.earlier import EarlierArchive
from fracas_server.store.reads import TableArchive
from fracas_server.table.state import TableState
from fracas_server.table.visibility.audience import SPECTATORS
from fracas_server.table.weight import is_heavy_to_show
from fracas_server.views.updates import looks_back


class _Waiting(NamedTuple):
    entry: Entry
    since: float
    """On the event loop's clock, which is never set back."""


class _Behind(NamedTuple):
    """Replaced whole, since queries read it from other threads."""

    past: TableState
    waiting: tuple[_Waiting, ...]
    controls: Controls
    """The table's now. Its delay and holding screen do not wait."""

    @property
    def shown(self) -> TableState:
        then = self.past.controls
        mixed = replace(then, delay=self.controls.delay, holding=then.holding or self.controls.holding)
        return self.past if mixed == then else self.past.with_documents({(Controls, ONLY): mixed}, self.past.seq)


class Airing:
    """It keeps nothing while there is no delay or no spectator. But for `seen` and `close`, call it under `lock`."""

    def __init__(
        self, services: Services, presence: PresenceTracker, lock: asyncio.Lock, failed: Callable[[], None]
    ) -> None:
        self._services, self._presence, self._lock, self._failed = services, presence, lock, failed
        self._behind: _Behind | None = None
        self._held = False
        self._alarm: asyncio.TimerHandle | None = None

    def seen(self, live: TableState) -> tuple[TableState, Archive]:
        archive, behind = TableArchive(self._services.engine, live.id), self._behind
        if behind is None:
            if live.controls.delay:
                raise Refusal("unavailable", "The spectators’ view is not ready. Try again.")
            return live, archive
        return behind.shown, EarlierArchive(archive, behind.past.seq, (each.entry for each in behind.waiting))

    async def begin(self, live: TableState) -> None:
        """For the first spectator: go back through the journal, but not to before the delay was switched on."""
        self.close()
        if not live.controls.delay:
            return
        archive, now = TableArchive(self._services.engine, live.id), self._services.chance("").now

        def go_back() -> tuple[TableState, list[Entry]]:
            past, later = live, []
            for entry in archive.entries_back(live.seq):
                earlier = past.before(entry)
                if entry.seq == 1 or entry.at <= now - live.controls.delay * 1000 or not earlier.controls.delay:
                    break
                past = earlier
                later.append(entry)
            return past, later[::-1]

        past, later = await self._services.heavy.run(live.id, go_back, PLAY)
        self._behind = _Behind(past, self._stamped(later), live.controls)
        self._held = self._behind.shown.controls.holding
        self._set_alarm()

    def hold_back(self, was: TableState, live: TableState, entries: Sequence[Entry]) -> bool:
        """Whether the spectators are to hear of these entries from `air`, and not at once."""
        if SPECTATORS not in self._presence.feeds or not (self._behind or live.controls.delay):
            self.close()
            return False
        if self._behind is None:
            self._behind, self._held = _Behind(was, (), was.controls), was.controls.holding
        self._behind = _Behind(self._behind.past, (*self._behind.waiting, *self._stamped(entries)), live.controls)
        return True

    async def air(self, *, controls_changed: Entry | None = None) -> None:
        """Show what has waited long enough. An entry that changed the controls is the cue to show those at once."""
        if self._behind is None:
            return
        past, waiting, controls = self._behind
        ripe = asyncio.get_running_loop().time() - controls.delay
        due = [each.entry for each in takewhile(lambda each: each.since <= ripe, waiting)]
        for entry in due:
            past = past.after(entry)
        self._behind = _Behind(past, waiting[len(due) :], controls)
        cues = due or ([replace(controls_changed, cards=(), retracted=(), trails=())] if controls_changed else [])
        if cues:
            await self._show(past, cues)
        if controls.delay:
            self._set_alarm()
        else:
            self.close()

    def close(self) -> None:
        if self._alarm:
            self._alarm.cancel()
        self._behind = self._alarm = None

    async def _show(self, past: TableState, entries: Sequence[Entry]) -> None:
        shown, archive = self.seen(past)
        held = shown.controls.holding
        switched, self._held = held != self._held, held
        page = None
        if switched or (not held and any(map(looks_back, entries))):
            page = () if held else (await self._services.read(log_page, archive, SPECTATORS)).cards
        if (crowd := self._presence.feeds.get(SPECTATORS)) and is_heavy_to_show(shown, entries, 1):
            await self._services.heavy.run(shown.id, crowd.foresee(shown, entries, page), PLAY)
        if crowd := self._presence.feeds.get(SPECTATORS):
            crowd.advance(shown, entries, *((page, None) if switched else (None, page)))

    def _stamped(self, entries: Sequence[Entry]) -> tuple[_Waiting, ...]:
        now, clock = self._services.chance("").now, asyncio.get_running_loop().time()
        return tuple(_Waiting(entry, clock - max(now - entry.at, 0) / 1000) for entry in entries)

    def _set_alarm(self) -> None:
        if self._alarm:
            self._alarm.cancel()
        if self._behind and self._behind.waiting:
            due = self._behind.waiting[0].since + self._behind.controls.delay
            self._alarm = asyncio.get_running_loop().call_at(due, lambda: self._services.start(self._wake()))

    async def _wake(self) -> None:
        async with self._lock:
            try:
                await self.air()
            except Exception:
                self._failed()
