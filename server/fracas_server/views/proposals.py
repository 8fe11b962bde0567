"""The characters and changes that wait for a GM."""

from fracas_schema.documents import FighterDocument, Proposal
from fracas_schema.views import ProposalView
from fracas_server.table.sheets import proposals
from fracas_server.table.sheets.merging import written
from fracas_server.table.sheets.wording import changes
from fracas_server.table.state import TableState
from fracas_server.table.visibility.audience import Audience


def proposal_views(state: TableState, audience: Audience) -> dict[str, ProposalView]:
    if not state.all(Proposal):
        return {}
    return {each.id: _view(state, each) for each in proposals.known_to(state, audience)}


def _view(state: TableState, proposal: Proposal) -> ProposalView:
    fighter, wanted = state.get(FighterDocument, proposal.fighter or ""), proposals.outcome(state, proposal)
    return ProposalView(
        seat=proposal.seat,
        at=proposal.at,
        name=wanted.name,
        portrait=wanted.portrait,
        icon=wanted.icon,
        sheet=wanted.sheet,
        fighter=proposal.fighter,
        token=next((token.id for token in state.tokens.values() if token.fighter == proposal.fighter), None),
        changes=changes(state.rules, written(fighter), wanted) if fighter else (),
        warnings=proposal.warnings,
        returned=proposal.returned,
    )
