"""Automatic backups of a SQLite database: one an hour while it changes, of which a few are kept."""

import asyncio
import glob
import hashlib
import logging
import os
import shutil
import time
from collections.abc import Sequence
from contextlib import suppress
from datetime import date
from itertools import groupby
from pathlib import Path

from sqlalchemy import Engine

from fracas_schema.answers import BackupsView
from fracas_schema.values import Refusal
from fracas_server.store.backups import back_up, backup_folder, new_backup_file
from fracas_server.store.engines import cause_of, file_of
from fracas_server.store.files import companions
from fracas_server.store.reads import Catalogue

log = logging.getLogger(__name__)

EVERY = 3600
"""In seconds."""
LATEST, DAYS = 3, 3
"""The newest few are kept, and the last one of each of a few days before those."""
_LOOK_EVERY = 60
_ABANDONED_AFTER = 24 * 3600
_ROOM_TO_PLAY = 64 << 20


class Rotation:
    def __init__(self, engine: Engine, *, wanted: bool = True) -> None:
        self._engine, self._file = engine, file_of(engine.url)
        self.folder = backup_folder(engine.url)
        self.automatic = wanted and self._file is not None
        self._problem: str | None = None
        # Two databases of one name may share the folder, and neither may delete the other's backups.
        self._note = f"-auto-{hashlib.sha256(os.fsencode(self._file or '')).hexdigest()[:6]}"

    async def keep_up(self, *, at_once: bool = True) -> None:
        await asyncio.sleep(0 if at_once else _LOOK_EVERY)
        while self.automatic:
            await asyncio.to_thread(self.look)
            await asyncio.sleep(_LOOK_EVERY)

    def look(self) -> None:
        """Takes a backup if one is due. A failure is logged when it begins, and is never raised."""
        try:
            if self._is_due():
                self._take()
            self._problem = None
        except (Refusal, OSError) as error:
            problem = error.message if isinstance(error, Refusal) else f"{self.folder}: {cause_of(error)}."
            if self._problem is None:
                log.error("The automatic backup failed. %s", problem)
            self._problem = problem

    def view(self) -> BackupsView:
        latest = None
        with suppress(OSError):
            latest = next((round(taken * 1000) for taken, _ in self._kept()), None)
        return BackupsView(folder=str(self.folder), automatic=self.automatic, latest=latest, problem=self._problem)

    def _kept(self) -> list[tuple[float, Path]]:
        """When each was taken, the newest first."""
        names = f"{glob.escape(self._file.stem if self._file else '')}-*{self._note}*.db"
        return sorted(((file.stat().st_mtime, file) for file in self.folder.glob(names)), reverse=True)

    def _parts(self) -> list[os.stat_result]:
        """Of the database and its log. Merely opening it makes an empty log."""
        assert self._file
        found = [file.stat() for file in (self._file, companions(self._file)[0]) if file.exists()]
        return [part for part in found if part.st_size]

    def _is_due(self) -> bool:
        now = time.time()
        # One from the future means that the clock has been set back.
        last = next((taken for taken, _ in self._kept() if taken <= now), 0.0)
        changed = any(part.st_mtime > last for part in self._parts())
        return changed and now - last >= EVERY and bool(Catalogue(self._engine).listings())

    def _take(self) -> None:
        began, file = time.time(), new_backup_file(self._engine.url, self._note)
        if shutil.disk_usage(self.folder).free < sum(part.st_size for part in self._parts()) + _ROOM_TO_PLAY:
            raise Refusal("unavailable", f"There is too little room for it in {self.folder}.")
        back_up(self._engine, file)
        os.utime(file, (began, began))
        for old in surplus([(taken, each) for taken, each in self._kept() if taken <= time.time()]):
            old.unlink()
        # What a server was writing when it was killed.
        for draft in self.folder.glob(".fracas-*.part*"):
            if began - draft.stat().st_mtime > _ABANDONED_AFTER:
                draft.unlink()
        log.info("Backed up", extra={"file": file})


def surplus(kept: Sequence[tuple[float, Path]]) -> list[Path]:
    """Those to delete, of backups that are listed newest first."""
    covered = {date.fromtimestamp(taken) for taken, _ in kept[:LATEST]}
    days = groupby(kept[LATEST:], lambda each: date.fromtimestamp(each[0]))
    earlier = [next(backups) for day, backups in days if day not in covered][:DAYS]
    return [file for taken, file in kept[LATEST:] if (taken, file) not in earlier]
