"""Pages of the log. A page counts only the cards that its reader may see, so a secret leaves no gap."""

from collections.abc import Iterator
from itertools import islice
from typing import Protocol

from fracas_schema.answers import LogAnswer, RulingsAnswer
from fracas_schema.cards import Card
from fracas_schema.values import Refusal
from fracas_server.table.history.leaps import Journal
from fracas_server.table.transaction import Past
from fracas_server.table.visibility.audience import Audience
from fracas_server.table.visibility.cards import card_view
from fracas_server.views.updates import PAGE


class Archive(Past, Journal, Protocol):
    """The past, for the queries that read much of it."""

    def cards_back(
        self, before: str | None = None, *, ruled: bool = False, reader: Audience | None = None
    ) -> Iterator[Card]:
        """The live cards, newest first; or with `ruled`, all that ever had a ruling.

        It may skip those that `reader` cannot see.
        """
        ...


def log_page(archive: Archive, audience: Audience, before: str | None = None, *, ruled: bool = False) -> LogAnswer:
    if before is not None and not ruled:
        anchor = archive.live_card(before)
        if anchor is None or card_view(anchor, audience) is None:
            raise Refusal("not-found", "There is no such card in the log.")
    stored = archive.cards_back(before, ruled=ruled, reader=audience)
    readable = (view for card in stored if (view := card_view(card, audience)))
    cards = list(islice(readable, PAGE + 1))
    return LogAnswer(cards=tuple(reversed(cards[:PAGE])), more=len(cards) > PAGE)


def rulings_page(archive: Archive, audience: Audience, before: str | None) -> RulingsAnswer:
    page = log_page(archive, audience, before, ruled=True)
    undone = tuple(card.id for card in page.cards if archive.live_card(card.id) is None)
    return RulingsAnswer(cards=page.cards, more=page.more, undone=undone)
