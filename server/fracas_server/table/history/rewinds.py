"""Redo, rewinds and bookmarks, and the going back that undo shares with them."""

from collections.abc import Collection
from typing import NamedTuple

from msgspec.structs import replace

from fracas_schema.commands import BookmarkCreate, BookmarkDelete, RulingRedo, RulingRewind
from fracas_schema.documents import ONLY, Bookmark, History
from fracas_schema.values import Refusal
from fracas_server.table.exchanges import RuleFault, arm_timer
from fracas_server.table.guards import require_no_draft
from fracas_server.table.history.correction import published
from fracas_server.table.history.dependence import hands_over, play_among
from fracas_server.table.history.rewriting import Rewriting
from fracas_server.table.history.timeline import Act, acts_since, footing, parting, standing, travel
from fracas_server.table.transaction import Past, Transaction

MOST_BOOKMARKS = 200


class Journey(NamedTuple):
    """Where going back has led. The acts are oldest first."""

    top: int
    latest: Act | None
    undone: list[Act]
    returns: list[Act]
    stays: list[Act]


def redo(transaction: Transaction, do: RulingRedo) -> None:
    history = transaction.state.history
    if not history.redo:
        raise Refusal("illegal", "There is nothing to redo.")
    top, rest, undone = history.redo[-1], history.redo[:-1], history.undone[:-1]
    travel(transaction, top, keeps_owners=False)
    settle_the_table(transaction, quiet=history.quiet)
    past = transaction.past
    label = undone[-1] if undone else undo_label(past, next(standing(past, rest[-1]), None)) if rest else ""
    latest = undo_label(past, next(standing(past, top), None))
    transaction.put(replace(history, top=top, label=latest, redo=rest, redo_label=label, undone=undone))
    transaction.kind, transaction.label = "rewind", "Redo"


def rewind(transaction: Transaction, do: RulingRewind) -> None:
    journey = go_back(transaction, do)
    if journey.top == transaction.state.history.top or not (journey.undone or journey.returns):
        raise Refusal("illegal", "The table is already at that point.")
    arrive(transaction, journey, "Rewind", transaction.state.history.label)


def go_back(transaction: Transaction, do: RulingRewind) -> Journey:
    """Change the documents and cards as a rewind does, but not yet the undo stack."""
    past, top = transaction.past, transaction.state.history.top
    if [do.entry, do.card, do.bookmark].count(None) != 2:
        raise Refusal("invalid", "A rewind names exactly one of an entry, a card and a bookmark.")
    if do.bookmark is not None:
        goal = _bookmark(transaction, do.bookmark).top
        since = 1 + next((act.seq for act in standing(past, goal)), 0)
        spared = _preparation(transaction, acts_since(past, top, since)) if do.spare else []
        return go_to(transaction, goal, spared=[] if all(hands_over(act.entry) for act in spared) else spared)
    if do.card is not None:
        acts = published(past, top, do.card)[1]
    else:
        if not 1 <= (do.entry or 0) <= transaction.state.seq or (found := past.entry(do.entry or 0)).kind != "play":
            raise Refusal("not-found", "There is no such point in the history.")
        first = past.entry(found.first) if found.first else found
        acts = acts_since(past, top, first.seq)
        if not acts or acts[0].seq != first.seq:
            return go_to(transaction, footing(first), keeps_owners=not hands_over(found))
    keeps_owners = not hands_over(acts[0].entry)
    if do.card is not None or do.spare:
        spared = [act for act in _preparation(transaction, acts) if act.first != acts[0].seq]
    else:
        spared = [act for act in acts if keeps_owners and hands_over(act.entry)]
    if all(hands_over(act.entry) for act in spared) and (before := top_before(past, top, acts[0].seq)) is not None:
        return go_to(transaction, before, keeps_owners=keeps_owners)
    rewriting = Rewriting(transaction, top, acts[0].seq, acts)
    return _spare(rewriting, acts, {act.seq for act in spared})


def top_before(past: Past, top: int, seq: int) -> int | None:
    """A top under which stands just the play before an act, if there is one."""
    foot = next((act for act in standing(past, top) if act.seq < seq), None)
    if foot is None:
        return 0
    return foot.top if next(standing(past, foot.top)).seq == foot.seq else None


def go_to(transaction: Transaction, goal: int, *, keeps_owners: bool = True, spared: Collection[Act] = ()) -> Journey:
    """To another top, and then on with some acts that are later than all of its own."""
    past, top = transaction.past, transaction.state.history.top
    since = parting(past, top, goal)
    here, there = acts_since(past, top, since), acts_since(past, goal, since)
    common = {(act.home, act.seq) for act in here} & {(act.home, act.seq) for act in there}
    undone, returns = ([act for act in acts if (act.home, act.seq) not in common] for acts in (here, there))
    travel(transaction, goal, keeps_owners=keeps_owners and not spared)
    if not spared:
        stays = [act for act in undone if keeps_owners and hands_over(act.entry)]
        undone = [act for act in undone if act not in stays]
        return Journey(goal, next(standing(past, goal), None), undone, returns, stays)
    kept = {act.seq for act in spared}
    journey = _spare(Rewriting(transaction, goal, min(kept), []), list(spared), kept)
    stayed = {act.seq for act in journey.stays}
    return journey._replace(undone=[act for act in undone if act.seq not in stayed], returns=returns)


def arrive(transaction: Transaction, journey: Journey, label: str, undone: str | None, *, quiet: bool = False) -> None:
    """`undone` is what redo would bring back. With None there is no redo."""
    was = transaction.state.history
    settle_the_table(transaction, quiet=quiet)
    history = History(id=ONLY, top=journey.top, label=undo_label(transaction.past, journey.latest))
    if undone is not None:
        history = replace(
            history,
            redo=(*was.redo, was.top),
            redo_label=undone,
            undone=(*was.undone, undone),
            quiet=quiet and (was.quiet or not was.redo),
        )
    transaction.put(history)
    transaction.kind, transaction.label = "rewind", label


def settle_the_table(transaction: Transaction, *, quiet: bool) -> None:
    """A change of play drops the draft and gives a prompt its time anew. A `quiet` one must not disturb either."""
    before, after = transaction.opening.live, transaction.state.live
    if not quiet:
        transaction.remove(after.draft)
        arm_timer(transaction)
        return
    if after.prompt and before.prompt:
        transaction.put(replace(after.prompt, deadline=before.prompt.deadline))
    if (draft := after.draft) and (
        draft.replaces is not None or (before.inputs, before.settings) != (after.inputs, after.settings)
    ):
        if not transaction.audience.is_gm:
            raise Refusal("busy", "An exchange is under way. Wait until it ends.")
        require_no_draft(after)


def undo_label(past: Past, latest: Act | None) -> str:
    if latest is None:
        return ""
    return past.entry(latest.seq).label if latest.entry.corrects else latest.entry.label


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
    transaction.remove(_bookmark(transaction, do.bookmark))
    transaction.label = "Delete a bookmark"


def _bookmark(transaction: Transaction, bookmark_id: str) -> Bookmark:
    bookmark = transaction.state.get(Bookmark, bookmark_id)
    if bookmark is None:
        raise Refusal("not-found", "There is no such bookmark.")
    return bookmark


def _preparation(transaction: Transaction, acts: list[Act]) -> list[Act]:
    play = play_among(transaction.state, acts)
    return [act for act in acts if act.seq not in play]


def _spare(rewriting: Rewriting, acts: list[Act], spared: Collection[int]) -> Journey:
    """Preparation that rests on something which is undone goes with it."""
    undone, stays = [], []
    for act in acts:
        rewriting.reach(act)
        try:
            if act.seq in spared:
                rewriting.prepare(act)
                stays.append(act)
                continue
        except RuleFault:
            raise
        except Refusal:
            pass
        undone.append(act)
    rewriting.finish()
    latest = rewriting.new[-1] if rewriting.new else rewriting.foot
    return Journey(rewriting.transaction.seq, latest, undone, [], stays)
