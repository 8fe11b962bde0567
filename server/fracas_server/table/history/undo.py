"""Takes back one act or one whole exchange, and leaves alone all that came after it and does not depend on it."""

from collections.abc import Iterator
from itertools import islice

from fracas_rules.interface import MOVE
from fracas_schema.commands import RulingUndo, SeatUndo
from fracas_schema.documents import Drawing, Explored, Token, Wall
from fracas_schema.exchanges import Intent
from fracas_schema.journal import Entry
from fracas_schema.values import Refusal
from fracas_server.table.exchanges import RuleFault, arm_timer
from fracas_server.table.guards import require_free
from fracas_server.table.history import carrying
from fracas_server.table.history.dependence import is_play, play_among, shown_before
from fracas_server.table.history.rewinds import Journey, arrive, go_to, top_before, undo_label
from fracas_server.table.history.rewriting import Rewriting
from fracas_server.table.history.timeline import Act, acts_since, parting, play_changes, standing, travel
from fracas_server.table.state import TableState
from fracas_server.table.transaction import Past, Transaction
from fracas_server.table.visibility.audience import Audience, looking, name_for, sees
from fracas_server.table.visibility.cards import card_views
from fracas_server.table.visibility.sight import pages_of, vision

MOST_SEARCHED = 1000
_THE_DRAFT = "The draft"


def undo(transaction: Transaction, do: RulingUndo) -> None:
    if _drop_draft(transaction):
        return
    latest = next(standing(transaction.past, transaction.state.history.top), None)
    if latest is None:
        raise Refusal("illegal", "There is nothing to undo.")
    arrive(transaction, _take_back(transaction, latest), "Undo", transaction.state.history.label)


def undo_own(transaction: Transaction, do: SeatUndo) -> None:
    audience = transaction.audience
    here = looking(transaction.state, audience)
    if audience.is_gm and here.shown and _drop_draft(transaction):
        transaction.undone = _THE_DRAFT
        return
    found = next(_own_acts(transaction.past, here, audience), None)
    if found is None:
        raise Refusal("illegal", "You have nothing to undo on this scene.")
    act, play = found
    if audience.is_gm:
        what = transaction.undone = undo_label(transaction.past, act)
        arrive(transaction, _take_back(transaction, act), "Undo", what, quiet=not play)
    else:
        require_free(transaction)
        transaction.undone = _players_own(transaction, act)
        arrive(transaction, _take_back(transaction, act), "Undo", None, quiet=True)


def next_undo(state: TableState, past: Past, gm: Audience) -> str | None:
    """What `undo_own` would take back."""
    here = looking(state, gm)
    if here.draft:
        return _THE_DRAFT
    return next((undo_label(past, act) for act, _ in _own_acts(past, here, gm)), None)


def _drop_draft(transaction: Transaction) -> bool:
    if draft := transaction.state.draft:
        transaction.remove(draft)
        arm_timer(transaction)
        transaction.label = "Drop the draft"
    return draft is not None


def _own_acts(past: Past, here: TableState, audience: Audience) -> Iterator[tuple[Act, bool]]:
    """Newest first, each with whether it is play. A GM on the shown scene answers for all play."""
    shown, seats = here.settings.scene, (audience.seat, *audience.merged)
    for act in islice(standing(past, here.history.top), MOST_SEARCHED):
        entry, after = act.entry, shown
        shown = shown_before(entry, after)
        play = is_play(entry, shown)
        scene = after if play or entry.sent is None else entry.sent.scene
        if play and audience.is_gm:
            if here.shown:
                yield act, play
        elif entry.seat in seats and scene == here.scene.id and not (entry.first and not audience.is_gm):
            yield act, play


def _take_back(transaction: Transaction, act: Act) -> Journey:
    """If an exchange has gone on since it was corrected, it goes back only to before that correction."""
    past, top = transaction.past, transaction.state.history.top
    acts = acts_since(past, top, act.first)
    for each in reversed(acts):
        if each.entry.corrects and each.seq <= act.seq:
            rewrite = past.entry(each.seq).rewrite
            if act.first in (each.seq, rewrite and rewrite.corrected):
                return _take_back_correction(transaction, each.seq, act)
    if all(each.first == act.first for each in acts) and (goal := top_before(past, top, act.first)) is not None:
        return go_to(transaction, goal, keeps_owners=False)
    return _without(Rewriting(transaction, top, act.first, acts), acts, {act.first})


def _take_back_correction(transaction: Transaction, seq: int, with_it: Act) -> Journey:
    past, top = transaction.past, transaction.state.history.top
    goal, since = past.entry(seq).below, min(seq, parting(past, top, seq))
    now = acts_since(past, top, since)
    later = [act for act in now if act.seq > seq and act.first != with_it.first]
    # What was prepared before the correction and has been undone since must not come back.
    gone = {act.seq for act in acts_since(past, seq, since)} - {act.seq for act in now}
    if not (later or gone):
        return go_to(transaction, goal, keeps_owners=False)
    travel(transaction, goal, keeps_owners=False)
    old = acts_since(past, goal, since)
    rewriting = Rewriting(transaction, goal, since, old)
    return _without(rewriting, old, gone - play_among(transaction.state, old), later)


def _without(rewriting: Rewriting, acts: list[Act], gone: set[int], then: list[Act] | None = None) -> Journey:
    """Raises a Refusal that names the first act that cannot do without those that are `gone`."""
    audience = rewriting.transaction.audience
    # Preparation never depends on play, though the rules may have to tidy up after it again.
    prepared = any(act.first in gone and not is_play(act.entry, rewriting.was.settings.scene) for act in acts)
    for act in (*acts, *(then or ())):
        rewriting.reach(act)
        if act.first in gone:
            continue
        entry, state, was = act.entry, rewriting.state, rewriting.was
        try:
            if is_play(entry, was.settings.scene):
                if not carrying.fits(state, entry) or (entry.exchange and not _alike(state, was)):
                    raise Refusal("illegal", "")
                rewriting.carry(act)
            elif prepared and not carrying.fits(state, entry):
                raise Refusal("illegal", "")
            else:
                rewriting.prepare(act)
        except RuleFault:
            raise
        except Refusal:
            what = f"“{undo_label(rewriting.transaction.past, act)}”" if audience.is_gm else "Later play"
            raise Refusal("illegal", f"{what} depends on that, so it cannot be undone by itself.") from None
    rewriting.finish()
    return Journey(rewriting.transaction.seq, rewriting.new[-1] if rewriting.new else rewriting.foot, [], [], [])


def _alike(state: TableState, other: TableState) -> bool:
    """Whether the rules would find them the same."""
    return (state.inputs, state.rules.fingerprint) == (other.inputs, other.rules.fingerprint)


def _players_own(transaction: Transaction, act: Act) -> str:
    """What the act was. Raises a Refusal unless it is a drawing, or a move that nothing has come of."""
    state, audience, entry = transaction.state, transaction.audience, act.entry
    changes = [change for change in play_changes(entry) if not isinstance(change.after, Explored)]
    if changes and all(isinstance(change.after or change.before, Drawing) for change in changes):
        return "Your drawing" if changes[0].after else "Your erasing"
    cause = entry.exchange.cause if entry.exchange else None
    moved = next((c.after for c in changes if isinstance(c.before, Token) and isinstance(c.after, Token)), None)
    if moved is None or not (cause is None or (isinstance(cause, Intent) and cause.action == MOVE.id)):
        raise Refusal("forbidden", "You can undo only a drawing or a move. Ask the GM to undo anything else.")
    require_free(transaction, order=cause is not None)
    acts = acts_since(transaction.past, state.history.top, act.seq)
    after = state
    for later in reversed(acts[1:]):
        before = carrying.moved(after, later.entry, forward=False)
        if followed := _as_seen(later.entry, before, after, audience):
            raise Refusal("illegal", f"Something has followed that move: {followed}. Ask the GM to undo it.")
        after = before
    if entry.exchange and entry.exchange.answers:
        raise Refusal("illegal", "Dice were rolled or a choice was made after that move. Ask the GM to undo it.")
    if not _known(after, audience) <= _known(carrying.moved(after, entry, forward=False), audience):
        raise Refusal("illegal", "That move showed you something new. Ask the GM to undo it.")
    return f"{name_for(audience, after.fighter(moved))}’s move"


def _as_seen(entry: Entry, before: TableState, after: TableState, audience: Audience) -> str | None:
    """Words for an act of play, unless nothing of it reached this player."""
    if not is_play(entry, before.settings.scene):
        return None
    if cards := card_views(entry.cards, audience):
        return f"“{cards[0].text}”"
    for change in entry.changes:
        for state, token in ((before, change.before), (after, change.after)):
            if isinstance(token, Token) and token.id in state.tokens and sees(state, audience, token):
                return f"a change to {name_for(audience, state.fighter(token))}"
    doors = [change.after.id for change in entry.changes if isinstance(change.after, Wall)]
    return "a door" if doors and _doors(before, audience, doors) != _doors(after, audience, doors) else None


def _doors(state: TableState, audience: Audience, doors: list[str]) -> list[bool]:
    """Whether each stands open, for all that the player knows."""
    seen = vision(state, audience.viewer)
    if seen is None or state.scene.sight == "off":
        return [state.walls[door].door == "open" for door in doors]
    pages = pages_of(state, seen)
    return [any(page.walls.get(door) for page in pages) for door in doors]


def _known(state: TableState, audience: Audience) -> set[object]:
    """The tokens, cells and doorways that a player has in view or remembers."""
    known: set[object] = {token.id for token in state.tokens.values() if sees(state, audience, token)}
    if seen := vision(state, audience.viewer):
        known.update(cell for cell, bit in enumerate(reversed(f"{seen.explored:b}")) if bit == "1")
        known.update(wall for page in pages_of(state, seen) for wall in page.walls.items())
    return known
