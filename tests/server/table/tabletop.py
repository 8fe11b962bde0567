"""A table with no sockets and no database: the real commands, views and queries, on seeded dice and a fixed clock.

table = Tabletop("t2k")
alice = table.seat("Alice")
bobbi = table.token("Bobbi", (3, 3), owner=alice.seat)
alice.do("token.move", token=bobbi, to=[4, 3])
assert table.spectator.view["tokens"][bobbi]["at"] == [4, 3]
"""

import hashlib
import itertools
from collections import Counter, deque

import msgpack
from msgspec.structs import replace

from fracas_schema.commands import TableCreate
from fracas_schema.documents import PlayDocument, Proposal
from fracas_schema.messages import Done, Refused, Update
from fracas_schema.stored import DOCUMENTS, FORMAT_VERSION
from fracas_schema.values import Refusal
from fracas_server.importers.files import File
from fracas_server.live.net.frames import decode, encode
from fracas_server.queries.answers import answer
from fracas_server.queries.log import log_page
from fracas_server.store.writes import CARDS_AN_ENTRY
from fracas_server.table import schedule
from fracas_server.table.chance import Chance
from fracas_server.table.commands import claims
from fracas_server.table.founding import found
from fracas_server.table.handle import handle
from fracas_server.table.history.leaps import leap_of
from fracas_server.table.library import Shelved, words_of
from fracas_server.table.state import TableState
from fracas_server.table.transaction import Transaction
from fracas_server.table.visibility.audience import DISPLAY_LINK, GM_SEAT, SPECTATOR_LINK, THE_TABLE, audience_of
from fracas_server.views.updates import looks_back, update
from fracas_server.views.view import on_hold, view, whole_view
from tests.server.sockets import apply_update

NOON = 1_700_049_600_000
"""2023-11-15, 12:00 UTC."""

RULE_SETS = ("t2k", "adnd", "d100")


class SeededChance(Chance):
    """Each draw depends on the seed, its purpose and how often that has been drawn, and on no other draw."""

    def __init__(self, seed, now=NOON, script=None):
        self.now, self._seed, self._script, self._drawn = now, seed, script, Counter()

    def die(self, purpose, sides):
        if not self._script:
            return int(self._draw("die", purpose), 16) % sides + 1
        face = self._script.popleft()
        assert 1 <= face <= sides, f"The scripted {face} is not a face of the D{sides} for {purpose}"
        return face

    def new_id(self, purpose):
        return self._draw("id", purpose)[:16]

    def new_key(self, purpose):
        return self._draw("key", purpose)[:32]

    def _draw(self, *name):
        self._drawn[name] += 1
        return hashlib.blake2s(repr((self._seed, name, self._drawn[name])).encode()).hexdigest()


class MemoryLibrary:
    """One table's own entries. Sharing takes a database."""

    def __init__(self):
        self.entries, self.pictures = {}, {}

    def own(self):
        return [Shelved(key, each.kind, each.name, each) for key, each in self.entries.items() if each]

    def count(self):
        return len(self.own())

    def is_shared(self):
        return False

    def get(self, rules, entry_id):
        return next((each for each in self.own() if each.id == entry_id), None)

    def search(self, rules, kind, words, most):
        found = (each for each in self.own() if all(word in words_of(each.entry) for word in words))
        return sorted((each for each in found if kind in (None, each.kind)), key=lambda each: each.name)[:most]

    def picture(self, picture_id):
        return self.pictures[picture_id].data


class MemoryArchive:
    """Keeps the log in the store's order: as it was told, with a card that is taken back at the place of its going."""

    def __init__(self):
        self.entries, self._cards, self._live, self._places = [], {}, set(), {}
        self.kept = MemoryLibrary()

    def append(self, entry):
        self.entries.append(entry)
        for place, card in enumerate(entry.retracted):
            self._cards[card.id], self._places[card.id] = card, (entry.seq, CARDS_AN_ENTRY // 2 + place)
            self._live.discard(card.id)
        for card in entry.cards:
            self._cards[card.id], self._places[card.id] = card, card.told
            self._live.add(card.id)

    def entry(self, seq):
        if not 1 <= seq <= len(self.entries):
            raise KeyError(seq)
        return self.entries[seq - 1]

    def library(self):
        return self.kept

    def live_card(self, card_id):
        return self._cards[card_id] if card_id in self._live else None

    def cards_back(self, before=None, *, ruled=False, reader=None):
        ids = sorted(self._cards, key=self._places.get)
        if before is not None:
            ids = ids[: ids.index(before)] if before in self._cards else []
        return (self._cards[i] for i in reversed(ids) if (self._cards[i].rulings if ruled else i in self._live))

    def entries_back(self, start):
        return reversed(self.entries[:start])

    def entries_through(self, end):
        return iter(self.entries[:end])

    def leaps(self, after, through):
        return list(filter(None, map(leap_of, reversed(self.entries[after:through]))))


class Viewer:
    """One link's client. What it takes and gives is plain data, as on the wire."""

    def __init__(self, table, link):
        self.table, self.link = table, link
        self.frames = []
        """The bytes of every answer and refusal that it was sent and, after `connect`, of every update."""
        self.followed = None
        """After `connect`: the view that it has built from updates."""
        self.files = {}
        self._ids = itertools.count()
        self._shown = None

    @property
    def audience(self):
        return audience_of(self.table.state, self.link)

    @property
    def seat(self):
        return self.audience.seat

    def snapshot(self):
        """The bytes of the view in a welcome."""
        return encode(whole_view(view(self.table.state, self.audience), self._page()))

    @property
    def view(self):
        return msgpack.unpackb(self.snapshot())

    @property
    def log(self):
        return msgpack.unpackb(encode(Update(cards=self._page()))).get("cards", [])

    @property
    def card(self):
        return self.log[-1]

    def connect(self):
        self.frames.append(self.snapshot())
        self.followed, self._shown = msgpack.unpackb(self.frames[-1]), view(self.table.state, self.audience)
        return self

    def upload(self, name, data):
        """Returns the id by which commands name the file."""
        self.files[name] = File(name, data)
        return name

    def do(self, type, id=None, **fields):
        """Send a command and return the id of what it created. Raises a Refusal. The id seeds its dice."""
        command_id, table = id or f"{self.link}-{next(self._ids)}", self.table
        try:
            do = decode(msgpack.packb({"type": "command", "id": command_id, "do": {"type": type, **fields}})).do
            chance = table.chance(command_id)
            handled = handle(table.state, self.audience, command_id, do, chance, table.archive, self.files)
        except Refusal as refusal:
            self.frames.append(encode(Refused(id=command_id, code=refusal.code, message=refusal.message)))
            raise
        table.commit(handled)
        self.frames.append(encode(Done(id=command_id, created=handled.entry.created, undone=handled.entry.undone)))
        return handled.entry.created

    def ask(self, type, **fields):
        """Raises a Refusal."""
        try:
            ask = decode(msgpack.packb({"type": "query", "id": "q", "ask": {"type": type, **fields}})).ask
            self.frames.append(encode(answer(self.table.state, self.table.archive, self.audience, ask, self.files)))
        except Refusal as refusal:
            self.frames.append(encode(Refused(id="q", code=refusal.code, message=refusal.message)))
            raise
        return msgpack.unpackb(self.frames[-1])

    def attempt(self, type, **fields):
        """Send a command, and return whether it was accepted."""
        try:
            self.do(type, **fields)
        except Refusal:
            return False
        return True

    def refused(self, type, **fields):
        """The Refusal that a command meets."""
        return _refusal(self.do, type, fields)

    def denied(self, type, **fields):
        """The Refusal that a query meets."""
        return _refusal(self.ask, type, fields)

    def hear(self, entry):
        if self._shown is None or self.audience is None:
            return
        old, self._shown = self._shown, view(self.table.state, self.audience)
        switched = old.table.holding != self._shown.table.holding
        page = self._page() if looks_back(entry) else None
        change = update(old, self._shown, () if switched else [entry], self.audience, page)
        if switched:
            change = replace(change, set=(*change.set, (("log",), self._page())))
        if change:
            self.frames.append(encode(change))
            apply_update(self.followed, msgpack.unpackb(self.frames[-1]))

    def _page(self):
        return () if on_hold(self.table.state, self.audience) else log_page(self.table.archive, self.audience).cards


def _refusal(send, type, fields):
    try:
        send(type, **fields)
    except Refusal as refusal:
        return refusal
    raise AssertionError(f"{type} {fields} was not refused")


class Tabletop:
    """Two of these with one seed, sent the same commands under the same ids, are the same to the byte."""

    def __init__(self, rules="t2k", *, demo=False, showcase=False, seed=0, name="Test table", table_id="table"):
        self.id, self.seed, self.now = table_id, seed, NOON
        self.archive, self.keys = MemoryArchive(), {}
        self.pictures = self.archive.kept.pictures
        self.gm, self.spectator = Viewer(self, GM_SEAT), Viewer(self, SPECTATOR_LINK)
        self.viewers = [self.gm, self.spectator]
        self.dice = deque()
        do = TableCreate(name=name, rules=rules, demo=demo, showcase=showcase)
        self.commit(found(table_id, do, self.chance("found")))

    def chance(self, command_id):
        return SeededChance((self.seed, command_id), self.now, self.dice)

    def commit(self, handled):
        self.state = handled.state
        self.archive.append(handled.entry)
        self.archive.kept.entries |= handled.library
        self.keys |= {change.link: change.key for change in handled.keys}
        self.pictures |= {picture.id: picture for picture in handled.pictures}
        for viewer in self.viewers:
            viewer.hear(handled.entry)

    def script(self, *faces):
        """The next dice to fall, in order. After them the seeded ones go on."""
        self.dice.clear()
        self.dice.extend(faces)

    def seat(self, name, role="player"):
        self.viewers.append(Viewer(self, self.gm.do("seat.create", name=name, role=role)))
        return self.viewers[-1]

    def television(self):
        """Makes the display's link, and gives its viewer."""
        self.gm.do("link.replace", link=DISPLAY_LINK)
        self.viewers.append(Viewer(self, DISPLAY_LINK))
        return self.viewers[-1]

    def claim(self, name, seconds=600):
        """Someone on the player link asks for a seat. Raises a Refusal."""
        transaction = Transaction(self.state, THE_TABLE, self.chance("claim"), self.archive)
        claims.make(transaction, f"{transaction.seq:x}", name, seconds)
        self.commit(transaction.finish(f"claim {transaction.seq}"))

    def token(self, name, at, **fields):
        return self.gm.do("token.create", name=name, at=at, **fields)

    def id_of(self, name):
        return next(token.id for token in self.state.tokens.values() if self.state.fighter(token).name == name)

    def tick(self, seconds=0):
        """Move the clock on, and take the one automatic step that is then due. Returns whether there was one."""
        self.now += round(seconds * 1000)
        due = schedule.due_at(self.state)
        if due is None or due > self.now:
            return False
        command_id, do = schedule.due_command(self.state)
        self.commit(handle(self.state, THE_TABLE, command_id, do, self.chance(command_id), self.archive))
        return True

    def restart(self):
        """Read the state back from its stored form, in which documents come in no particular order."""
        bodies = [DOCUMENTS.encode(document) for document in self.state.documents().values()]
        documents = (DOCUMENTS.decode(FORMAT_VERSION, body) for body in reversed(bodies))
        self.state = TableState.of(self.state.id, self.state.seq, documents)

    def played(self):
        """All that undo must put back: the play documents, and the cards that play has told, in order."""
        documents = {key: each for key, each in self.state.documents().items() if isinstance(each, PlayDocument)}
        # Undoing an admission brings its proposal back, but to make or drop one is not play.
        documents = {key: each for key, each in documents.items() if not isinstance(each, Proposal)}
        asides = {card.id for entry in self.archive.entries if entry.kind == "aside" for card in entry.cards}
        return documents, [card for card in self.archive.cards_back() if card.id not in asides]
