"""For the GM: the play that stands, and what a rewind would do to it."""

from collections.abc import Sequence
from itertools import islice

from msgspec.structs import asdict

from fracas_schema.answers import HistoryAnswer, Moment, RewindAnswer
from fracas_schema.commands import RulingRewind
from fracas_schema.queries import AskRewind
from fracas_server.table.chance import Chance
from fracas_server.table.handle import opened
from fracas_server.table.history.rewinds import go_back
from fracas_server.table.history.timeline import Act, moments, standing
from fracas_server.table.state import TableState
from fracas_server.table.transaction import Past
from fracas_server.table.visibility.audience import Audience
from fracas_server.views.updates import PAGE


def moments_page(state: TableState, past: Past, before: int | None) -> HistoryAnswer:
    older = (each for each in moments(standing(past, state.history.top)) if before is None or each.entry < before)
    found = tuple(islice(older, PAGE + 1))
    return HistoryAnswer(moments=found[:PAGE], more=len(found) > PAGE)


def rewind_preview(state: TableState, past: Past, audience: Audience, ask: AskRewind) -> RewindAnswer:
    journey = go_back(opened(state, audience, Chance(), past), RulingRewind(**asdict(ask)))
    undone, returns, stays = map(_listed, (journey.undone, journey.returns, journey.stays))
    return RewindAnswer(moments=undone[:PAGE], more=len(undone) > PAGE, returns=returns[:PAGE], stays=stays[:PAGE])


def _listed(acts: Sequence[Act]) -> tuple[Moment, ...]:
    """An exchange is listed even if only its later stretches are among the acts."""
    latest = {act.first: act.entry for act in acts if act.entry.label}
    began = {act.first: act.entry.at for act in reversed(acts)}
    return tuple(Moment(entry=first, at=began[first], label=latest[first].label) for first in sorted(latest)[::-1])
