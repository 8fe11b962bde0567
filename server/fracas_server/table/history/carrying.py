"""Makes an act's changes on a state other than the one that it was made on, a field at a time."""

from typing import Any

from msgspec.structs import replace

from fracas_schema import documents as d
from fracas_schema.journal import Change, Entry
from fracas_schema.values import Refusal
from fracas_server.table.history.timeline import play_changes, retell
from fracas_server.table.shelves import DocumentKey, key_of
from fracas_server.table.state import TableState
from fracas_server.table.transaction import Transaction

_ON_A_SCENE = (d.Token, d.Wall, d.Zone, d.Drawing, d.Explored)


def moved(state: TableState, entry: Entry, *, forward: bool) -> TableState:
    """The state after the act that comes next, or before the one that led to it."""
    documents = {}
    for change in play_changes(entry):
        old, new = (change.before, change.after) if forward else (change.after, change.before)
        # An entry may hold an owner from before a handover that outlasted a rewind.
        documents[key_of(change)] = _patched(state.get(*key_of(change)), old, new) if _is_fighter(change) else new
    return state.with_documents(documents, state.seq)


def fits(state: TableState, entry: Entry) -> bool:
    """Whether all that the act changed is as it found it."""
    return all(_as_found(state.get(*key_of(change)), change) for change in _carried(state, entry))


def carry(transaction: Transaction, entry: Entry) -> None:
    """If the act does not fit, what the rules did after it is left out. Raises a Refusal if it makes no sense."""
    state, whole = transaction.state, fits(transaction.state, entry)
    documents: dict[DocumentKey, d.Document | None] = {}
    for change in _carried(state, entry):
        now, new = state.get(*key_of(change)), change.after
        if not whole and isinstance(new or change.before, d.Combat | d.Prompt | d.CombatRecord | d.Explored):
            continue
        if now is None and change.before and new:
            raise Refusal("illegal", "What it changed is not there by then.")
        if not whole and isinstance(new, d.FighterDocument) and isinstance(change.before, d.FighterDocument):
            new = replace(new, state=change.before.state)
        documents[key_of(change)] = _patched(now, change.before, new)
    transaction.replace(documents)
    _require_sense(transaction, documents)
    retell(transaction, entry if whole else _own_words(entry), forward=True)
    transaction.trails += entry.trails if whole else ()
    transaction.kind = "play"


def _carried(state: TableState, entry: Entry) -> list[Change]:
    """Players' memories of a scene that is shown are worked out again, from where their tokens stand."""
    changes = play_changes(entry)
    shown = {state.settings.scene, *(c.after.scene for c in changes if isinstance(c.after, d.Settings))}
    return [c for c in changes if not (isinstance(each := c.after or c.before, d.Explored) and each.scene in shown)]


def _own_words(entry: Entry) -> Entry:
    return replace(
        entry, cards=tuple(card for card in entry.cards if not card.cast and card.tone == "plain"), retracted=()
    )


def _is_fighter(change: Change) -> bool:
    return isinstance(change.before, d.FighterDocument)


def _changed_fields(old: d.Document, new: d.Document) -> dict[str, Any]:
    return {name: getattr(new, name) for name in old.__struct_fields__ if getattr(old, name) != getattr(new, name)}


def _patched(now: d.Document | None, old: d.Document | None, new: d.Document | None) -> d.Document | None:
    return replace(now, **_changed_fields(old, new)) if now and old and new and now != old else new


def _as_found(now: d.Document | None, change: Change) -> bool:
    old, new = change.before, change.after
    if isinstance(now, d.Prompt) and isinstance(old, d.Prompt):
        return replace(now, deadline=old.deadline) == old
    if now and old and new:
        return all(getattr(now, name) == getattr(old, name) for name in _changed_fields(old, new))
    return now == old


def _require_sense(transaction: Transaction, documents: dict[DocumentKey, d.Document | None]) -> None:
    state = transaction.state
    if gone := {scene for (kind, scene), document in documents.items() if kind is d.Scene and document is None}:
        if state.settings.scene in gone:
            raise Refusal("illegal", "That scene is the one being shown by then.")
        left: list[Any] = [each for kind in _ON_A_SCENE for each in state.all(kind).values()]
        transaction.remove(*(each for each in left if each.scene in gone), *(state.get(d.Fog, each) for each in gone))
    scenes = [each.scene for each in documents.values() if isinstance(each, (*_ON_A_SCENE, d.Settings))]
    scenes += [each.id for each in documents.values() if isinstance(each, d.Fog)]
    if not state.all(d.Scene).keys() >= set(scenes):
        raise Refusal("illegal", "Its scene is not there by then.")
    if any(kind in (d.Token, d.FighterDocument, d.Combat) for kind, _ in documents):
        _require_fighters(transaction.state)


def _require_fighters(state: TableState) -> None:
    tokens = state.all(d.Token)
    if not all(state.get(d.FighterDocument, token.fighter) for token in tokens.values()):
        raise Refusal("illegal", "It would leave a token without its fighter.")
    if len({(token.scene, token.fighter) for token in tokens.values()}) < len(tokens):
        raise Refusal("illegal", "That fighter is already on the scene by then.")
    if state.combat and not state.combat.tracker.places.keys() <= tokens.keys():
        raise Refusal("illegal", "That fighter is in a combat by then.")
