"""An update is the difference between two views, with the cards that the entries between them told or took back."""

from collections.abc import Iterable, Sequence
from itertools import compress
from operator import is_not
from typing import Any

from msgspec.structs import astuple

from fracas_schema.cards import Card
from fracas_schema.journal import Entry, Trail
from fracas_schema.messages import Update
from fracas_schema.views import CardView, Shape, View
from fracas_server.table import masks
from fracas_server.table.revisions import differences
from fracas_server.table.visibility.audience import Audience
from fracas_server.table.visibility.cards import card_view

Path = tuple[str, ...]
_CardChanges = tuple[tuple[CardView, ...], tuple[str, ...], tuple[str, ...]]
"""The cards to send, the ids to retract, and the ids of the cards that are new to their place in the log."""


PAGE = 50
"""The cards in a view's log, and in each page of older ones."""
_FEW = 12
_ABSENT = object()
_WITH_PARTS = (dict, Shape)


def looks_back(entry: Entry) -> bool:
    """Whether the entry may change the log elsewhere than at its end, so that `update` needs the latest page.

    An exchange replaces its card at each stretch. That card is still in the page, unless much has been said since.
    """
    told = {card.id: card.told for card in entry.cards}
    places = [card.told or (0, 0) for card in (*entry.cards, *entry.retracted)]
    if entry.rewrite or entry.kind == "rewind":
        return bool(places)
    lately = len(places) <= _FEW and all(entry.seq - seq <= _FEW for seq, _ in places)
    return bool(entry.retracted) and not (lately and all(card.id in told for card in entry.retracted))


def update(
    old: View, new: View, entries: Sequence[Entry], audience: Audience, page: Sequence[CardView] | None = None
) -> Update | None:
    """None if nothing changed that the audience may know of. `page` is the log's latest, after the entries."""
    changed: list[tuple[Path, Any]] = []
    gone: list[Path] = []
    if new is not old:
        _compare(old, new, (), changed, gone)
    cards, retract, added = ((), (), ()) if new.table.holding else _card_changes(entries, audience)
    if page is not None and not _would_follow(page, cards, retract, added):
        changed.append((("log",), tuple(page)))
        ids = {card.id for card in page}
        cards = tuple(card for card in cards if card.id in ids)
        retract = tuple(card_id for card_id in retract if card_id not in ids)
    if not (changed or gone or cards or retract):
        return None
    return Update(
        set=tuple(changed), unset=tuple(gone), cards=cards, retract=retract, trails=_trails(old, new, entries)
    )


def _compare(old: Any, new: Any, path: Path, changed: list[tuple[Path, Any]], gone: list[Path]) -> None:
    """Of two maps, or two shapes of one type. What has been kept is the same object in both, and is passed over."""
    parts: Iterable[tuple[str, Any, Any]]
    if isinstance(new, dict):
        keys, removed = differences(old, new)
        if removed:
            gone += [(*path, key) for key in removed]
        parts = [(key, old.get(key, _ABSENT), new[key]) for key in keys]
    else:
        before, after = astuple(old), astuple(new)
        parts = compress(zip(new.__struct_fields__, before, after), map(is_not, before, after))  # noqa: B905
    for key, was, now in parts:
        if isinstance(now, _WITH_PARTS) and (
            type(was) is type(now) or (isinstance(was, dict) and isinstance(now, dict))
        ):
            _compare(was, now, (*path, key), changed, gone)
        elif was != now:
            changed.append(((*path, key), now))


def _trails(old: View, new: View, entries: Iterable[Entry]) -> tuple[Trail, ...]:
    """The paths of the tokens that are in view now, without the parts that were out of sight."""
    trails = []
    for trail in [trail for entry in entries for trail in entry.trails if trail.token in new.tokens]:
        cells = trail.cells
        if new.scene and new.fog and not new.tokens[trail.token].yours:
            visible = [masks.runs_holding(new.scene.grid, fog.visible) for fog in (new.fog, old.fog) if fog]
            cells = tuple(cell for cell in cells if any(holds(cell) for holds in visible))
        if len(cells) > 1:
            trails.append(Trail(trail.token, cells))
    return tuple(trails)


def _card_changes(entries: Sequence[Entry], audience: Audience) -> _CardChanges:
    if len(entries) == 1 and len(entries[0].cards) == 1:
        (card,), replaced = entries[0].cards, entries[0].retracted
        if not replaced or (len(replaced) == 1 and (replaced[0].id, replaced[0].told) == (card.id, card.told)):
            return _one_card_changes(card_view(replaced[0], audience) if replaced else None, card_view(card, audience))
    had: dict[str, Card | None] = {}
    now: dict[str, Card] = {}
    for entry in entries:
        for card in entry.retracted:
            had.setdefault(card.id, card)
            now.pop(card.id, None)
        for card in entry.cards:
            had.setdefault(card.id, None)
            now[card.id] = card
    before = {card_id: view for card_id, card in had.items() if card and (view := card_view(card, audience))}
    in_order = sorted(now.values(), key=lambda card: card.told or (0, 0))
    after = {card.id: view for card in in_order if (view := card_view(card, audience))}
    moved = {i for i in before.keys() & after.keys() if _teller(had[i]) != _teller(now[i])}
    # Only the order of the cards that this audience reads may count, and not their numbers.
    stayed = [card_id for card_id in after if card_id in before and card_id not in moved]
    was = sorted(stayed, key=lambda card_id: getattr(had[card_id], "told", None) or (0, 0))
    if was != stayed:
        moved.update(stayed)
    cards = tuple(view for card_id, view in after.items() if card_id in moved or view != before.get(card_id))
    retract = tuple(card_id for card_id in before if card_id in moved or card_id not in after)
    return cards, retract, tuple(card_id for card_id in after if card_id in moved or card_id not in before)


def _one_card_changes(before: CardView | None, after: CardView | None) -> _CardChanges:
    """Most entries tell one card, or replace one where it stands."""
    if after is None:
        return (), (before.id,) if before else (), ()
    return () if after == before else (after,), (), () if before else (after.id,)


def _teller(card: Card | None) -> int:
    return card.told[0] if card and card.told else 0


def _would_follow(
    page: Sequence[CardView], cards: Sequence[CardView], retract: Sequence[str], added: Sequence[str]
) -> bool:
    """Whether a client that had the last page comes to this one by retracting, replacing in place and appending."""
    ids = [card.id for card in page]
    runs_short = len(retract) > len(added) and len(ids) + len(retract) - len(added) > PAGE
    at_the_end = ids[len(ids) - len(added) :] == list(added)
    return at_the_end and not runs_short and all(card.id in ids for card in cards)
