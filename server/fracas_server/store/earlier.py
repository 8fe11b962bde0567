"""The log as it stood before the latest entries, for spectators who are kept behind the table."""

import heapq
from collections.abc import Iterable, Iterator
from itertools import islice

from fracas_schema.cards import Card
from fracas_schema.journal import Entry
from fracas_server.store.reads import TableArchive
from fracas_server.table.history.leaps import Leap
from fracas_server.table.library import Library
from fracas_server.table.visibility.audience import Audience

_AT_A_TIME = 64


class EarlierArchive:
    """An archive as it was at entry `seq`. `later` are the entries since then, as far as they are known."""

    def __init__(self, archive: TableArchive, seq: int, later: Iterable[Entry]) -> None:
        self._archive, self._head = archive, seq
        self._as_they_were: dict[str, Card | None] = {}
        self._take_back(later)

    def entry(self, seq: int) -> Entry:
        return self._archive.entry(seq)

    def entries_back(self, start: int) -> Iterator[Entry]:
        return self._archive.entries_back(start)

    def entries_through(self, end: int) -> Iterator[Entry]:
        return self._archive.entries_through(end)

    def leaps(self, after: int, through: int) -> list[Leap]:
        return self._archive.leaps(after, through)

    def library(self) -> Library:
        return self._archive.library()

    def live_card(self, card_id: str) -> Card | None:
        card = self._archive.live_card(card_id)
        self._catch_up()
        return self._as_they_were.get(card_id, card)

    def cards_back(
        self, before: str | None = None, *, ruled: bool = False, reader: Audience | None = None
    ) -> Iterator[Card]:
        anchor = self.live_card(before) if before else None
        moved = before in self._as_they_were
        untouched = self._untouched(self._archive.cards_back(None if moved else before, ruled=ruled, reader=reader))
        restored = sorted(filter(None, self._as_they_were.values()), key=_place, reverse=True)
        for card in heapq.merge(untouched, restored, key=_place, reverse=True):
            if anchor is None or _place(card) < _place(anchor) or not (moved or card.id in self._as_they_were):
                yield card

    def _untouched(self, cards: Iterator[Card]) -> Iterator[Card]:
        while batch := list(islice(cards, _AT_A_TIME)):
            self._catch_up()
            yield from (card for card in batch if card.id not in self._as_they_were)

    def _catch_up(self) -> None:
        """After each read of cards, since play goes on meanwhile and the store has only their latest form."""
        self._take_back(self._archive.entries_after(self._head))

    def _take_back(self, entries: Iterable[Entry]) -> None:
        for entry in entries:
            for card in entry.retracted:
                self._as_they_were.setdefault(card.id, card)
            for card in entry.cards:
                self._as_they_were.setdefault(card.id, None)
            self._head = entry.seq


def _place(card: Card) -> tuple[int, int]:
    return card.told or (0, 0)
