"""Reaches old play without reading all that has happened since.

From one entry to the one before it, the undo stack only loses its top, except at a few entries where it leaps: undos,
rewinds and corrections. The store keeps an index of those.
"""

from collections.abc import Iterable, Iterator
from typing import NamedTuple, Protocol

from fracas_schema.documents import Document, History
from fracas_schema.journal import Entry
from fracas_server.table.history.timeline import footing
from fracas_server.table.shelves import DocumentKey, key_of
from fracas_server.table.state import TableState


class Leap(NamedTuple):
    seq: int
    to: int
    """The top whose play stands below this entry's own."""
    rewrites_from: int | None


class Journal(Protocol):
    def entries_back(self, start: int) -> Iterator[Entry]:
        """From `start` down to the first."""
        ...

    def entries_through(self, end: int) -> Iterator[Entry]:
        """From the first up to `end`."""
        ...

    def leaps(self, after: int, through: int) -> Iterable[Leap]:
        """Newest first."""
        ...


def leap_of(entry: Entry) -> Leap | None:
    if entry.rewrite:
        return Leap(entry.seq, entry.rewrite.base, entry.rewrite.since)
    if entry.kind == "rewind":
        return next((Leap(entry.seq, c.after.top, None) for c in entry.changes if isinstance(c.after, History)), None)
    return Leap(entry.seq, footing(entry), None) if entry.kind == "play" and footing(entry) != entry.below else None


def earliest_top(journal: Journal, top: int, seq: int) -> int:
    """A top as soon after entry `seq` as can be, under which the acts up to `seq` are the same as under `top`."""
    for leap in journal.leaps(seq, top):
        if leap.seq <= top:
            if leap.rewrites_from is not None and leap.rewrites_from <= seq:
                return leap.seq
            top = leap.to
    if top <= seq:
        return top
    # Only plain play lies between, so the top that stood at `seq` is still on the stack.
    afters = (change.after for entry in journal.entries_back(seq) for change in entry.changes)
    return next((each.top for each in afters if isinstance(each, History)), 0)


def state_at(journal: Journal, now: TableState, seq: int) -> TableState:
    """The table just after an entry, worked out from whichever end of the journal is nearer."""
    documents: dict[DocumentKey, Document | None] = {}
    if seq < now.seq - seq:
        for entry in journal.entries_through(seq):
            documents.update((key_of(change), change.after) for change in entry.changes)
        return TableState.of(now.id, seq, filter(None, documents.values()))
    for _, entry in zip(range(seq, now.seq), journal.entries_back(now.seq), strict=False):
        documents.update((key_of(change), change.before) for change in entry.changes)
    # Made anew, so that what is worked out for it does not take the place of what the present needs.
    return TableState.of(now.id, seq, filter(None, (now.documents() | documents).values()))
