"""An update is the difference between two views, with the cards that the entries between them told or took back."""

from collections.abc import Iterable, Sequence
from typing import Any

from fracas_schema.cards import Card
from fracas_schema.journal import Entry, Trail
from fracas_schema.messages import Update
from fracas_schema.views import CardView, Shape, View
from fracas_server.table import masks
from fracas_server.table.visibility.audience import Audience
from fracas_server.table.visibility.cards import card_view

Path = tuple[str, ...]


def update(old: View, new: View, entries: Sequence[Entry], audience: Audience) -> Update | None:
    """None if nothing changed that the audience may know of."""
    changed: list[tuple[Path, Any]] = []
    gone: list[Path] = []
    _compare(old, new, (), changed, gone)
    cards, retract = ((), ()) if new.table.holding else _card_changes(entries, audience)
    if not (changed or gone or cards or retract):
        return None
    return Update(
        set=tuple(changed), unset=tuple(gone), cards=cards, retract=retract, trails=_trails(old, new, entries)
    )


def _compare(old: object, new: object, path: Path, changed: list[tuple[Path, Any]], gone: list[Path]) -> None:
    if old is new or old == new:
        return
    if isinstance(old, Shape) and type(old) is type(new):
        for name in old.__struct_fields__:
            _compare(getattr(old, name), getattr(new, name), (*path, name), changed, gone)
    elif isinstance(old, dict) and isinstance(new, dict):
        gone.extend((*path, key) for key in old if key not in new)
        for key, value in new.items():
            if key in old:
                _compare(old[key], value, (*path, key), changed, gone)
            else:
                changed.append(((*path, key), value))
    else:
        changed.append((path, new))


def _trails(old: View, new: View, entries: Iterable[Entry]) -> tuple[Trail, ...]:
    """The paths of the tokens that are in view now, without the parts that were out of sight."""
    trails = []
    for trail in (trail for entry in entries for trail in entry.trails if trail.token in new.tokens):
        cells = trail.cells
        if new.scene and new.fog and not new.tokens[trail.token].yours:
            visible = masks.from_runs(new.fog.visible) | (masks.from_runs(old.fog.visible) if old.fog else 0)
            cells = tuple(cell for cell in cells if masks.holds(new.scene.grid, visible, cell))
        if len(cells) > 1:
            trails.append(Trail(trail.token, cells))
    return tuple(trails)


def _card_changes(entries: Iterable[Entry], audience: Audience) -> tuple[tuple[CardView, ...], tuple[str, ...]]:
    """A card that went and came back is retracted and sent again, which moves it to the end, as in the stored log."""
    had: dict[str, Card | None] = {}
    now: dict[str, Card] = {}
    went: dict[str, None] = {}
    for entry in entries:
        told = {card.id: card for card in entry.cards}
        for card in entry.retracted:
            had.setdefault(card.id, card)
            if card.id not in told:
                now.pop(card.id, None)
                went[card.id] = None
        for card_id in told:
            had.setdefault(card_id, None)
        now |= told
    before = {card_id: view for card_id, card in had.items() if card and (view := card_view(card, audience))}
    after = {card_id: view for card_id, card in now.items() if (view := card_view(card, audience))}
    cards = tuple(view for card_id, view in after.items() if card_id in went or view != before.get(card_id))
    return cards, tuple(card_id for card_id in before if card_id in went or card_id not in after)
