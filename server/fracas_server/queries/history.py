"""For the GM: the play that stands, and what a rewind would do to it."""

from collections.abc import Iterator, Sequence
from itertools import islice

from msgspec.structs import asdict

from fracas_schema.answers import HistoryAnswer, Moment, RewindAnswer
from fracas_schema.commands import RulingRewind
from fracas_schema.documents import Prompt
from fracas_schema.queries import AskRewind
from fracas_server.queries.log import Archive
from fracas_server.table.chance import Chance
from fracas_server.table.handle import opened
from fracas_server.table.history.leaps import earliest_top
from fracas_server.table.history.rewinds import go_back
from fracas_server.table.history.timeline import Act, moments, play_changes, standing
from fracas_server.table.state import TableState
from fracas_server.table.transaction import Past
from fracas_server.table.visibility.audience import Audience
from fracas_server.views.updates import PAGE


def moments_page(state: TableState, archive: Archive, before: int | None) -> HistoryAnswer:
    top = state.history.top
    acts = standing(archive, top) if before is None else _from_just_after(archive, top, before)
    older = (each for each in moments(acts) if before is None or each.entry < before)
    found = tuple(islice(older, PAGE + 1))
    return HistoryAnswer(moments=found[:PAGE], more=len(found) > PAGE)


def rewind_preview(state: TableState, past: Past, audience: Audience, ask: AskRewind) -> RewindAnswer:
    journey = go_back(opened(state, audience, Chance(), past), RulingRewind(**asdict(ask)))
    undone, returns, stays = map(_listed, (journey.undone, journey.returns, journey.stays))
    return RewindAnswer(moments=undone[:PAGE], more=len(undone) > PAGE, returns=returns[:PAGE], stays=stays[:PAGE])


def _from_just_after(archive: Archive, top: int, seq: int) -> Iterator[Act]:
    """An exchange has the label of its last stretch, so this begins late enough to have all of one that was open."""
    margin = 0
    while seq + margin < top:
        through = max(0, seq + margin)
        start = earliest_top(archive, top, through)
        latest = islice(standing(archive, start, through + 1), margin + PAGE + 1)
        prompts = (c for act in latest for c in play_changes(act.entry) if isinstance(c.after or c.before, Prompt))
        if next((change.after for change in prompts), None) is None:
            return standing(archive, start, through + 1)
        margin = 2 * margin + 1
    return standing(archive, top)


def _listed(acts: Sequence[Act]) -> tuple[Moment, ...]:
    """An exchange is listed even if only its later stretches are among the acts."""
    latest = {act.first: act.entry for act in acts if act.entry.label}
    began = {act.first: act.entry.at for act in reversed(acts)}
    return tuple(Moment(entry=first, at=began[first], label=latest[first].label) for first in sorted(latest)[::-1])
