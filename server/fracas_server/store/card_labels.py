"""The label under which a card is filed: a short name for all who can read it.

It only narrows a search. `card_view` still decides what anyone is shown, so a label that is too wide is harmless.
One that is too narrow is not: a release that shows old cards to more people must empty their labels in a migration.
"""

import hashlib

from msgspec.structs import replace

from fracas_schema.cards import Card
from fracas_server.table.visibility.audience import SPECTATORS, Audience
from fracas_server.table.visibility.cards import card_view
from fracas_server.table.visibility.sight import THE_PARTY

EVERYONE = ""

_GMS, _PLAYERS, _SPECTATORS = "g", "p", "s"
_UNNAMED = "\0"


def label_of(card: Card) -> str:
    lists = [card.readers, *(member.seen_by for member in card.cast.values())]
    if card.revisions or (not card.off_air and lists.count(None) == len(lists)):
        return EVERYONE
    outline = replace(card, text="", lines=(), steps=(), rulings=())
    groups = {_GMS: Audience("gm", _UNNAMED), _PLAYERS: Audience("player", _UNNAMED), _SPECTATORS: SPECTATORS}
    words = {word for word, audience in groups.items() if card_view(outline, audience)}
    for seat in {seat for seats in lists for seat in seats or ()}:
        # A seat's role can change after the card is filed.
        if any(word not in words and card_view(outline, replace(groups[word], seat=seat)) for word in (_GMS, _PLAYERS)):
            words.add(_word_for(seat))
    label = " ".join(sorted(words)) or "nobody"
    # PostgreSQL cannot index a value of more than about 2,700 bytes.
    return label if len(label) <= 1000 else EVERYONE


def may_read(audience: Audience, label: str) -> bool:
    if audience.display:
        audience = Audience("player", THE_PARTY)
    group = {"gm": _GMS, "player": _PLAYERS, "spectator": _SPECTATORS}[audience.role]
    seats = (audience.seat or "", *audience.merged)
    return label == EVERYONE or not {group, *map(_word_for, seats)}.isdisjoint(label.split())


def _word_for(seat: str) -> str:
    return hashlib.blake2s(seat.encode(), digest_size=4).hexdigest()
