"""What the host link does: it looks after whole tables, and switches the tunnel."""

import asyncio
import hashlib
from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import partial

from fracas_rules.interface import find_ruleset, rule_set_ids
from fracas_schema import commands as c
from fracas_schema.answers import RuleSetListing, TablesAnswer
from fracas_schema.stored import is_database, is_export
from fracas_schema.validation import quoted
from fracas_schema.values import Refusal
from fracas_server.importers.files import File, uploaded
from fracas_server.live.hub import Hub
from fracas_server.store import libraries
from fracas_server.store.writer import Conflict
from fracas_server.table.founding import found, relisted
from fracas_server.transfer import housekeeping


class Hosting:
    def __init__(self, hub: Hub) -> None:
        self._hub, self._services, self._engine = hub, hub.services, hub.services.engine
        # Each holds a whole table in memory, and a resent command must find its first sending finished.
        self._one_at_a_time = asyncio.Lock()

    async def do(self, key: str, command_id: str, do: c.AnyHostDo, files: Mapping[str, File]) -> str | None:
        """Returns what it has created. Raises a Refusal."""
        # A new table's id follows from the command's, so a resent command makes no second table.
        new = hashlib.sha256(f"{key}/{command_id}".encode()).hexdigest()[:16]
        match do:
            case c.ServerShare():
                await self._services.sharing.switch(do.on)
            case c.LibraryShare():
                await self._services.heavy.run("", partial(libraries.share, self._engine, do.table, do.shared))
            case c.TableCreate():
                with suppress(Conflict):
                    await self._services.writer.commit(found(new, do, self._services.chance(command_id)))
                return new
            case c.TableRename():
                await self._relist(do.table, command_id, name=do.name)
            case c.TableArchive():
                await self._relist(do.table, command_id, archived=do.archived)
            case c.TableCopy():
                return await self._make(new, partial(housekeeping.copy_table, self._engine, do.table, new, do.name))
            case c.TableImport():
                return await self._make(
                    new, lambda: housekeeping.bring_in(self._engine, _export(files, do.upload), new, do.name)
                )
            case c.TableDelete():
                return await self._delete(do.table)
        return None

    async def tables(self) -> TablesAnswer:
        def read() -> TablesAnswer:
            rule_sets = map(find_ruleset, rule_set_ids())
            return TablesAnswer(
                tables=tuple(self._services.catalogue.listings()),
                rule_sets=tuple(RuleSetListing(rules=r.id, name=r.name, summary=r.summary) for r in rule_sets),
                libraries=libraries.listings(self._engine),
                backups=self._services.backups.view(),
            )

        return await asyncio.to_thread(read)

    async def _relist(
        self, table_id: str, command_id: str, name: str | None = None, archived: bool | None = None
    ) -> None:
        room = (await self._hub.admission(table_id)).room
        async with room.lock:
            await room.catch_up()
            while True:
                handled = relisted(room.state, command_id, self._services.chance(command_id), name, archived)
                resent = await self._services.read(room.archive().entry_of, handled.entry.command)
                if resent or await room.commit(handled):
                    return

    async def _make(self, table_id: str, job: Callable[[], None]) -> str:
        async with self._one_at_a_time:
            if not await self._services.read(self._services.catalogue.heads, [table_id]):
                await self._services.heavy.run("", job)
        return table_id

    async def _delete(self, table_id: str) -> str | None:
        async with self._one_at_a_time:
            room = self._hub.room(table_id)
            async with room.lock if room else asyncio.Lock():
                backup = await self._services.heavy.run("", partial(housekeeping.delete_table, self._engine, table_id))
                if room := self._hub.room(table_id):
                    room.close_as_deleted()
        return str(backup) if backup else None


def _export(files: Mapping[str, File], upload: str) -> bytes:
    file = uploaded(files, upload)
    if is_database(file.data):
        raise Refusal("invalid", f"{quoted(file.name)} is a backup of a whole database. Use `fracas restore`.")
    if not is_export(file.data):
        raise Refusal(
            "invalid",
            f"{quoted(file.name)} is not an exported table, whose name ends in .fracas. "
            "A map or a roster goes on a table that is open with its GM link.",
        )
    return file.data
