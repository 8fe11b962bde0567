"""Undo, redo, rewind and bookmarks. Each appends an entry: history is never erased."""

from collections.abc import Iterator
from itertools import takewhile
from typing import NamedTuple

from msgspec.structs import replace

from fracas_schema.answers import Moment
from fracas_schema.cards import Card
from fracas_schema.commands import BookmarkCreate, BookmarkDelete, RulingRedo, RulingRewind, RulingUndo
from fracas_schema.documents import ONLY, Bookmark, Document, Explored, FighterDocument, History, PlayDocument, Prompt
from fracas_schema.journal import Change, Entry
from fracas_schema.values import Refusal
from fracas_server.table.exchanges import arm_timer
from fracas_server.table.state import DocumentKey, TableState, key_of
from fracas_server.table.transaction import Past, Transaction
from fracas_server.table.visibility.sight import new_memories

MOST_BOOKMARKS = 200
NO_EXCHANGE = "That card is not the result of an exchange. Use undo or a direct edit."


class Goal(NamedTuple):
    """A point to go back or forward to."""

    top: int
    """The play entry that is then the latest."""
    keeps_owners: bool = True
    """Going back must not take a latecomer's fighter from them, unless the handover is the very thing to undo."""


def stack(past: Past, top: int) -> Iterator[Entry]:
    """The play entries from `top` down, without those that a ruling has replaced. Only its undo brings them back."""
    while top:
        entry = past.entry(top)
        yield entry
        top = _footing(entry)


def moments(past: Past, top: int) -> Iterator[Moment]:
    """The play that stands, newest first: an entry at a time, or all of an exchange."""
    latest = None
    for entry in stack(past, top):
        latest = latest or entry
        if entry.seq <= (latest.first or latest.seq):
            yield Moment(entry=entry.seq, at=entry.at, label=latest.label)
            latest = None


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


def undone_by(past: Past, top: int, goal: Goal) -> list[Moment]:
    """What going there would take back, newest first."""
    back = {entry.seq for entry in route(past, top, goal.top)[0]}
    undone = list(takewhile(lambda entry: entry.seq in back, stack(past, top)))
    latest = {e.first or e.seq: e for e in reversed(undone) if not (goal.keeps_owners and _hands_over(e))}
    return [Moment(entry=first, at=entry.at, label=entry.label) for first, entry in reversed(latest.items())]


def travel(transaction: Transaction, goal: Goal) -> None:
    """Put the play documents and their cards as they were then."""
    back, forth = route(transaction.past, transaction.state.history.top, goal.top)
    documents: dict[DocumentKey, Document | None] = {}
    overruled = False
    for entry, forward in [*((entry, False) for entry in back), *((entry, True) for entry in forth)]:
        for change in entry.changes:
            key = key_of(change)
            old, new = (change.before, change.after) if forward else (change.after, change.before)
            # An entry may hold an owner from before a handover that outlasted a rewind.
            if (
                isinstance(old, FighterDocument)
                and isinstance(new, FighterDocument)
                and (goal.keeps_owners or old.owner == new.owner)
            ):
                now = documents.get(key, transaction.state.get(*key))
                if isinstance(now, FighterDocument) and now.owner != new.owner:
                    new, overruled = replace(new, owner=now.owner), True
            if isinstance(old or new, PlayDocument):
                documents[key] = new
        taken, given = (entry.retracted, entry.cards) if forward else (entry.cards, entry.retracted)
        for card in taken:
            transaction.retract(card)
        for card in given:
            transaction.post(card)
    transaction.replace(documents)
    if overruled:
        transaction.put(*new_memories(transaction.state))
    arm_timer(transaction)


def undo(transaction: Transaction, do: RulingUndo) -> None:
    state = transaction.state
    if state.draft:
        transaction.remove(state.draft)
        arm_timer(transaction)
        transaction.label = "Drop the draft"
        return
    moment = next(moments(transaction.past, state.history.top), None)
    if moment is None:
        raise Refusal("illegal", "There is nothing to undo.")
    goal = Goal(transaction.past.entry(moment.entry).below, keeps_owners=False)
    _go(transaction, goal, (*state.history.redo, state.history.top), "Undo")


def redo(transaction: Transaction, do: RulingRedo) -> None:
    tops = transaction.state.history.redo
    if not tops:
        raise Refusal("illegal", "There is nothing to redo.")
    _go(transaction, Goal(tops[-1], keeps_owners=False), tops[:-1], "Redo")


def rewind(transaction: Transaction, do: RulingRewind) -> None:
    history = transaction.state.history
    goal = rewind_goal(transaction.state, transaction.past, do.entry, do.card, do.bookmark)
    if goal.top == history.top:
        raise Refusal("illegal", "The table is already at that point.")
    _go(transaction, goal, (*history.redo, history.top), "Rewind")


def rewind_goal(state: TableState, past: Past, entry: int | None, card: str | None, bookmark: str | None) -> Goal:
    if [entry, card, bookmark].count(None) != 2:
        raise Refusal("invalid", "A rewind names exactly one of an entry, a card and a bookmark.")
    if bookmark is not None:
        return Goal(_bookmark(state, bookmark).top)
    if card is not None:
        return Goal(_footing(past.entry(exchange_card(past, card).entry or 0)))
    if entry is None or not 1 <= entry <= state.seq or (found := past.entry(entry)).kind != "play":
        raise Refusal("not-found", "There is no such point in the history.")
    return Goal(_footing(past.entry(found.first) if found.first else found), keeps_owners=not _hands_over(found))


def exchange_card(past: Past, card_id: str) -> Card:
    card = past.live_card(card_id)
    if card is None:
        raise Refusal("not-found", "There is no such card in the log.")
    if card.entry is None or past.entry(card.entry).base is None:
        raise Refusal("illegal", NO_EXCHANGE)
    return card


def create_bookmark(transaction: Transaction, do: BookmarkCreate) -> None:
    transaction.require_room(Bookmark, MOST_BOOKMARKS, "bookmarks")
    transaction.created = transaction.chance.new_id("bookmark")
    transaction.put(
        Bookmark(
            id=transaction.created, name=do.name.strip(), at=transaction.chance.now, top=transaction.state.history.top
        )
    )
    transaction.label = "Bookmark"


def delete_bookmark(transaction: Transaction, do: BookmarkDelete) -> None:
    transaction.remove(_bookmark(transaction.state, do.bookmark))
    transaction.label = "Delete a bookmark"


def _bookmark(state: TableState, bookmark_id: str) -> Bookmark:
    bookmark = state.get(Bookmark, bookmark_id)
    if bookmark is None:
        raise Refusal("not-found", "There is no such bookmark.")
    return bookmark


def _footing(entry: Entry) -> int:
    """The play entry whose state this one went on from."""
    return entry.below if entry.base is None else entry.base


def _hands_over(entry: Entry) -> bool:
    """Whether the entry changed who plays a fighter, and nothing else that was asked for."""
    asked = [change for change in entry.changes if not isinstance(change.after, Explored | Prompt | History)]
    match asked:
        case [Change(before=FighterDocument() as before, after=FighterDocument() as after)]:
            return replace(before, owner=after.owner) == after
    return False


def _go(transaction: Transaction, goal: Goal, redo: tuple[int, ...], label: str) -> None:
    transaction.remove(transaction.state.draft)
    travel(transaction, goal)
    undo_label, redo_label = (
        transaction.past.entry(top).label if top else "" for top in (goal.top, redo[-1] if redo else 0)
    )
    transaction.put(History(id=ONLY, top=goal.top, label=undo_label, redo=redo, redo_label=redo_label))
    transaction.kind, transaction.label = "rewind", label
