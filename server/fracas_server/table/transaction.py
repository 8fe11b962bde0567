"""All that one command changes, gathered in memory until it is finished as an entry."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any, Literal, Protocol, cast

from msgspec import Struct
from msgspec.structs import replace

from fracas_schema.cards import Card, CardKind
from fracas_schema.commands import Do
from fracas_schema.documents import ONLY, AnyDocument, Document, History, PlayDocument, Seat
from fracas_schema.exchanges import Exchange
from fracas_schema.journal import Change, Entry, Rewrite, Trail
from fracas_schema.library import LibraryEntry
from fracas_schema.pictures import Picture
from fracas_schema.values import Refusal
from fracas_server.importers.files import NO_FILES, File
from fracas_server.table.chance import Chance
from fracas_server.table.library import Library
from fracas_server.table.shelves import DocumentKey
from fracas_server.table.state import TableState
from fracas_server.table.visibility.audience import THE_TABLE, Audience, spoken
from fracas_server.table.visibility.sight import new_memories


class Past(Protocol):
    """A table's journal and log, for the commands that look back."""

    def entry(self, seq: int) -> Entry: ...

    def live_card(self, card_id: str) -> Card | None: ...

    def library(self) -> Library: ...


class KeyChange(Struct, frozen=True):
    """A link's new key, or None to remove it. Keys are stored beside an entry, never in it."""

    link: str
    key: str | None
    joined_with: str | None = None


class Handled(Struct, frozen=True):
    """What a command comes to. Nobody may hear of it until it is committed."""

    entry: Entry
    state: TableState
    keys: tuple[KeyChange, ...]
    pictures: tuple[Picture, ...]
    library: dict[str, LibraryEntry | None] = {}
    """By id, the entries of the table's library to write, or with None to remove."""


class Transaction:
    """`state` always shows the changes so far. If the command is refused, the whole object is thrown away."""

    def __init__(
        self, state: TableState, audience: Audience, chance: Chance, past: Past, files: Mapping[str, File] = NO_FILES
    ) -> None:
        self.opening = self.state = state
        self.audience = audience
        self.chance = chance
        self.past = past
        self.files = files
        """The sender's uploads."""
        self.seq = state.seq + 1
        self.label = ""
        self.kind: Literal["play", "aside", "rewind"] = "aside"
        self.created: str | None = None
        self.first: int | None = None
        self.base: int | None = None
        self.exchange: Exchange | None = None
        self.ran_rules = False
        self.rewrite: Rewrite | None = None
        self.undone: str | None = None
        self.told_from = (self.seq, 0)
        """The place in the log of the first new card."""
        self.perform: Callable[[TableState, Audience, Do, Chance], Transaction] | None = None
        """Carries out another command, for those that run later play again."""
        self.revoked: list[str] = []
        self.keys: list[KeyChange] = []
        self.pictures: list[Picture] = []
        self.library: dict[str, LibraryEntry | None] = {}
        self.trails: list[Trail] = []
        self._touched: dict[DocumentKey, None] = {}
        self._old_cards: dict[str, Card | None] = {}
        self._new_cards: dict[str, Card | None] = {}

    def put(self, *documents: Document) -> None:
        self.replace({(type(document), document.id): document for document in documents})

    def remove(self, *documents: Document | None) -> None:
        self.replace({(type(document), document.id): None for document in documents if document})

    def replace(self, documents: dict[DocumentKey, Document | None]) -> None:
        changed = {key: document for key, document in documents.items() if self.state.get(*key) != document}
        if changed:
            self._touched.update(dict.fromkeys(changed))
            self.state = self.state.with_documents(changed, self.seq)

    @property
    def has_played(self) -> bool:
        """Whether anything that undo puts back has been changed yet."""
        return any(issubclass(kind, PlayDocument) for kind, _ in self._touched)

    def play(self, label: str) -> None:
        """Put the entry on the undo stack. The label may mention fighters."""
        self.kind, self.label = "play", spoken(self.state, THE_TABLE, label)

    def post(self, card: Card) -> Card:
        """Returns the card as the log will hold it."""
        old = self._old_cards.setdefault(card.id, None)
        if card.told is None:
            entry, place = self.told_from
            card = replace(card, told=old.told if old else (entry, place + len(self._new_cards)))
        self._new_cards[card.id] = card
        return card

    def retract(self, card: Card) -> None:
        """Take back a card of the log. Posting one of the same id then replaces it."""
        self._old_cards.setdefault(card.id, card)
        self._new_cards[card.id] = None

    def announce(self, kind: CardKind, text: str, **fields: Any) -> str:
        """Post a card that no rule told, and return its id."""
        card_id = self.chance.new_id(f"{kind} card")
        self.post(
            Card(id=card_id, at=self.chance.now, kind=kind, text=text, off_air=self.state.controls.holding, **fields)
        )
        return card_id

    def give_key(self, link: str, joined_with: str | None = None) -> None:
        self.keys.append(KeyChange(link, self.chance.new_key(link), joined_with))

    @property
    def speaker(self) -> str:
        seat = self.state.get(Seat, self.audience.seat or "")
        return seat.name if seat else "The table"

    def require_room(self, kind: type[Document], most: int, what: str) -> None:
        if self.state.count(kind) >= most:
            raise Refusal("limit", f"A table holds at most {most} {what}. Remove one first.")

    def finish(self, command: str) -> Handled:
        old = self.opening.history
        old_cards, new_cards = self._old_cards, self._new_cards
        changed_cards = [card_id for card_id, card in new_cards.items() if card != old_cards[card_id]]
        if self.kind == "play" and not (self.has_played or changed_cards or self.rewrite):
            self.kind = "aside"
        self.state = self.state.live
        if self.kind == "play" and not self.rewrite:
            self.put(*new_memories(self.state))
        if self.kind == "play":
            self.put(History(id=ONLY, top=self.seq, label=self.label))
        pairs = [(self.opening.get(*key), self.state.get(*key)) for key in self._touched]
        entry = Entry(
            seq=self.seq,
            at=self.chance.now,
            command=command,
            seat=self.audience.seat,
            label=self.label,
            kind=self.kind,
            changes=tuple(
                Change(cast("AnyDocument | None", before), cast("AnyDocument | None", after))
                for before, after in pairs
                if before != after
            ),
            cards=_as_told(new_cards[card_id] for card_id in changed_cards),
            retracted=_as_told(old_cards[card_id] for card_id in changed_cards),
            trails=tuple(self.trails),
            below=old.top if self.kind == "play" or self.rewrite else 0,
            first=self.first,
            base=self.base,
            exchange=self.exchange,
            created=self.created,
            revoked=tuple(self.revoked),
            rewrite=self.rewrite,
            undone=self.undone,
        )
        return Handled(
            entry, self.state.with_documents({}, self.seq), tuple(self.keys), tuple(self.pictures), self.library
        )


def _as_told(cards: Iterable[Card | None]) -> tuple[Card, ...]:
    return tuple(sorted((card for card in cards if card), key=lambda card: card.told or (0, 0)))
