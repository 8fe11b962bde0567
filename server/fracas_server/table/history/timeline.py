"""The play that stands, as a sequence of acts, and the way from one top of the undo stack to another.

An act is a play entry. A correction puts other acts in the place of some, under the same numbers, and holds them in its
own entry. So a number always names one moment of the game, whatever has since been made of it.
"""

from collections.abc import Iterable, Iterator, Mapping
from itertools import takewhile
from typing import NamedTuple

from msgspec.structs import replace

from fracas_schema.answers import Moment
from fracas_schema.documents import Document, FighterDocument, PlayDocument, Prompt
from fracas_schema.journal import Change, Entry
from fracas_schema.values import FOES, PARTY, Refusal
from fracas_server.table.shelves import DocumentKey, key_of
from fracas_server.table.transaction import Past, Transaction
from fracas_server.table.visibility.sight import new_memories


class Act(NamedTuple):
    entry: Entry
    home: int
    """The entry of the journal that holds this version of it."""
    top: int
    """A top of the undo stack whose play is the same up to this act."""

    @property
    def seq(self) -> int:
        return self.entry.seq

    @property
    def first(self) -> int:
        """The same for all the stretches of an exchange."""
        return self.entry.first or self.entry.seq


def standing(past: Past, top: int, before: int | None = None) -> Iterator[Act]:
    """Newest first. An entry is read only when one of its acts is reached."""
    below = top + 1 if before is None else before
    while top:
        entry = past.entry(top)
        if entry.rewrite is None:
            if top < below:
                yield Act(_as_an_act(past, entry), top, top)
            since, base = top, footing(entry)
        else:
            places = [*((top, each.seq) for each in entry.rewrite.entries), *entry.rewrite.kept]
            yield from _held(past, top, sorted((p for p in places if p[1] < below), key=lambda place: -place[1]))
            since, base = entry.rewrite.since, entry.rewrite.base
        below, top = min(below, since), base


def acts_since(past: Past, top: int, seq: int) -> list[Act]:
    """Oldest first."""
    return list(takewhile(lambda act: act.seq >= seq, standing(past, top)))[::-1]


def moments(acts: Iterable[Act]) -> Iterator[Moment]:
    """An act at a time, or all of an exchange. Both are newest first."""
    labels: dict[int, str] = {}
    for act in acts:
        label = labels.setdefault(act.first, act.entry.label)
        if act.seq == act.first and label:
            yield Moment(entry=act.seq, at=act.entry.at, label=label)


def play_changes(entry: Entry) -> list[Change]:
    """Those that undo puts back. A prompt that only gets more time is not one."""
    return [
        change
        for change in entry.changes
        if isinstance(change.after or change.before, PlayDocument)
        and not (isinstance(was := change.before, Prompt) and was.ticket == getattr(change.after, "ticket", None))
    ]


def footing(entry: Entry) -> int:
    """The top whose state an entry without a rewrite went on from."""
    return entry.below if entry.base is None else entry.base


def route(past: Past, top: int, goal: int) -> tuple[list[Entry], list[Entry]]:
    """The entries to undo, newest first, and then those to redo, oldest first. The goal may be on an undone branch."""
    back, forth = [], []
    while top != goal:
        if top > goal:
            back.append(past.entry(top))
            top = back[-1].below
        else:
            forth.append(past.entry(goal))
            goal = forth[-1].below
    return back, forth[::-1]


def parting(past: Past, top: int, other: int) -> int:
    """A number below which the same acts stand under both tops."""
    entries = (entry for leg in route(past, top, other) for entry in leg)
    return min((e.rewrite.since if e.rewrite else footing(e) + 1 for e in entries), default=max(top, other) + 1)


def travel(transaction: Transaction, goal: int, *, keeps_owners: bool) -> None:
    """Put the play documents and their cards as they were under another top.

    Going back must not take a latecomer's fighter from them, unless the handover is the very thing to undo.
    """
    back, forth = route(transaction.past, transaction.state.history.top, goal)
    documents: dict[DocumentKey, Document | None] = {}
    overruled: dict[str, FighterDocument] = {}
    for entry, forward in [*((entry, False) for entry in back), *((entry, True) for entry in forth)]:
        for change in entry.changes:
            key = key_of(change)
            old, new = (change.before, change.after) if forward else (change.after, change.before)
            # An entry may hold an owner from before a handover that outlasted a rewind.
            if (
                isinstance(old, FighterDocument)
                and isinstance(new, FighterDocument)
                and (keeps_owners or old.owner == new.owner)
            ):
                now = documents.get(key, transaction.state.get(*key))
                if isinstance(now, FighterDocument) and now.owner != new.owner:
                    new = replace(new, owner=now.owner)
                    overruled.setdefault(now.id, now)
            if isinstance(old or new, PlayDocument):
                documents[key] = new
        retell(transaction, entry, forward=forward)
    transaction.replace(documents)
    if overruled:
        keep_in_the_party(transaction, overruled)
        transaction.put(*new_memories(transaction.state))


def keep_in_the_party(transaction: Transaction, present: Mapping[str, FighterDocument]) -> None:
    """Whoever left the Foes on being handed over does not go back to them, unless to a combat fought on their side."""
    state = transaction.state
    fighting = {token.fighter for token in state.tokens.values() if state.in_combat(token)}
    for now in present.values():
        fighter = state.get(FighterDocument, now.id)
        if fighter and now.owner and (fighter.side, now.side) == (FOES, PARTY) and fighter.id not in fighting:
            transaction.put(replace(fighter, side=PARTY))


def retell(transaction: Transaction, entry: Entry, *, forward: bool) -> None:
    """Do to the log what an entry did, or undo that."""
    taken, given = (entry.retracted, entry.cards) if forward else (entry.cards, entry.retracted)
    for card in taken:
        transaction.retract(card)
    for card in given:
        transaction.post(card)


def _held(past: Past, top: int, places: list[tuple[int, int]]) -> Iterator[Act]:
    held: dict[int, dict[int, Entry]] = {}
    for home, seq in places:
        if home not in held:
            entry = past.entry(home)
            held[home] = {e.seq: e for e in (entry.rewrite.entries if entry.rewrite else [_as_an_act(past, entry)])}
        if seq not in held[home]:
            raise Refusal("unavailable", f"This table's saved data is damaged: entry {home} lacks a part.")
        yield Act(held[home][seq], home, top)


def _as_an_act(past: Past, entry: Entry) -> Entry:
    """An older table's ruling went back and played on in one entry. Its act is only the playing on."""
    if footing(entry) == entry.below:
        return entry
    back, forth = route(past, entry.below, footing(entry))
    changes = {key_of(change): change for change in entry.changes}
    steps = [(c, c.after, c.before) for each in back for c in each.changes]
    steps += [(c, c.before, c.after) for each in forth for c in each.changes]
    for change, old, new in steps:
        key = key_of(change)
        changes[key] = Change(new, changes[key].after if key in changes else old)
    own = tuple(card for card in entry.cards if card.told is None or card.told[0] == entry.seq)
    played = tuple(change for change in changes.values() if change.before != change.after)
    return replace(entry, changes=played, cards=own, retracted=(), corrects=True)
