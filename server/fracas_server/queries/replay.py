"""A past combat, rebuilt from the journal and shown to a viewer as they could see it then. No rule is run again."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import takewhile

from msgspec.structs import asdict, replace

from fracas_schema.answers import FightsAnswer, FightSummary, Frame, ReplayAnswer
from fracas_schema.cards import Card
from fracas_schema.documents import CombatRecord, FighterDocument, PlayDocument, Seat
from fracas_schema.journal import Entry
from fracas_schema.values import Refusal
from fracas_schema.views import View
from fracas_server.breaks import with_breaks
from fracas_server.queries.log import Archive
from fracas_server.table.history.leaps import earliest_top, state_at
from fracas_server.table.history.timeline import acts_since, play_changes
from fracas_server.table.library import Library
from fracas_server.table.seats.merging import as_if_merged
from fracas_server.table.state import TableState
from fracas_server.table.visibility.audience import Audience
from fracas_server.table.visibility.cards import card_views
from fracas_server.views.updates import update
from fracas_server.views.view import on_hold, view, whole_view


def fights(state: TableState, audience: Audience) -> FightsAnswer:
    records = sorted(state.all(CombatRecord).values(), key=lambda record: record.first, reverse=True)
    running = state.combat.tracker.round if state.combat else 0
    return FightsAnswer(
        fights=tuple(
            FightSummary(
                fight=record.id,
                at=record.at,
                over=record.last is not None,
                winner=record.winner if audience.is_gm or _saw_the_end(record, audience) else None,
                rounds=record.rounds or running,
            )
            for record in records
            if not (audience.on_air and record.off_air)
        )
    )


def find_fight(state: TableState, audience: Audience, fight: str | None) -> FightSummary:
    """With no id, the latest. Raises a Refusal."""
    summary = next((each for each in fights(state, audience).fights if fight in (None, each.fight)), None)
    if summary is None:
        raise Refusal("not-found", "There has been no such fight.")
    return summary


def replay(state: TableState, archive: Archive, audience: Audience, fight: str) -> ReplayAnswer:
    shown: View | None = None
    start, frames = None, []
    for entry, latest in as_watched(state, archive, audience, fight):
        if shown is None:
            start = whole_view(latest, card_views(entry.cards, audience))
        elif step := update(shown, latest, [entry], audience):
            frames.append(Frame(**asdict(step)))
        shown = latest
    if start is None:
        raise Refusal("not-found", "There is no such fight to replay.")
    return ReplayAnswer(start=start, frames=tuple(frames))


def as_watched(state: TableState, archive: Archive, audience: Audience, fight: str) -> Iterator[tuple[Entry, View]]:
    """Play that was undone is left out, and so is all that happened while the viewer was on the holding screen."""
    record, seat = state.get(CombatRecord, fight), state.get(Seat, audience.seat or "")
    for entry, then in with_breaks(_as_it_stands(state.apart(), archive, record) if record else ()):
        if not on_hold(then, audience):
            yield entry, _to_watch(as_if_merged(then, seat) if seat and seat.merged else then, audience)


class _Read:
    """A past whose latest entries have been read in bulk."""

    def __init__(self, archive: Archive, entries: Iterable[Entry]) -> None:
        self.entries = {entry.seq: entry for entry in entries}
        self._archive = archive

    def entry(self, seq: int) -> Entry:
        return self.entries.get(seq) or self._archive.entry(seq)

    def live_card(self, card_id: str) -> Card | None:
        return self._archive.live_card(card_id)

    def library(self) -> Library:
        return self._archive.library()


def _as_it_stands(state: TableState, archive: Archive, record: CombatRecord) -> Iterator[tuple[Entry, TableState]]:
    """The combat's asides and its play that has not been undone, each with the state that those alone lead to."""
    state = state_at(
        archive, state, earliest_top(archive, state.history.top, record.last) if record.last else state.seq
    )
    read = _Read(archive, takewhile(lambda entry: entry.seq >= record.first, archive.entries_back(state.seq)))
    acts = {act.seq: act.entry for act in acts_since(read, state.history.top, record.first)}
    kept, real = [], state
    for entry in with_breaks(read.entries.values()):
        # Only an act changes play. An aside may have reset the timer of a prompt that was later undone.
        aside = tuple(change for change in entry.changes if not isinstance(change.after or change.before, PlayDocument))
        act = acts.get(entry.seq)
        step = replace(act, changes=(*play_changes(act), *aside)) if act else replace(entry, changes=aside)
        if entry.seq <= (record.last or entry.seq):
            told = act is not None or entry.kind == "aside"
            kept.append((step if told else replace(step, cards=(), retracted=(), trails=()), real.all(FighterDocument)))
        state, real = state.before(step), real.before(entry)
    # Letting go of a long fight all at once would hold up every other thread.
    del read, acts
    while kept:
        step, fighters = kept.pop()
        state = _played_as_then(state.after(step), fighters)
        yield step, state


def _played_as_then(state: TableState, then: Mapping[str, FighterDocument]) -> TableState:
    """A handover outlasts the rewind of its entry, and decides who could see through that fighter's eyes."""
    handed = [each for each in state.all(FighterDocument).values() if then.get(each.id, each).owner != each.owner]
    return state.with_documents(
        {(FighterDocument, f.id): replace(f, owner=then[f.id].owner) for f in handed}, state.seq
    )


def _saw_the_end(record: CombatRecord, audience: Audience) -> bool:
    return not record.winner_unseen and not (audience.on_air and record.ended_off_air)


def _to_watch(state: TableState, audience: Audience) -> View:
    """The view with nothing left in it to act on."""
    seat = state.get(Seat, audience.seat or "")
    if seat and seat.preparing:
        state = state.with_documents({(Seat, seat.id): replace(seat, preparing=None)}, state.seq)
    seen = view(state, audience)
    return replace(
        seen,
        table=replace(seen.table, paused=False),
        combat=replace(seen.combat, turn=None) if seen.combat else None,
        waiting=replace(seen.waiting, yours=False, deadline=None) if seen.waiting else None,
        prompt=None,
        offers=(),
        requests={},
        proposals={},
        gm=None,
        display=None,
    )
