"""The proposals that still mean something, and what each would make of its fighter."""

from fracas_schema.documents import FighterDocument, Proposal, Seat, Written
from fracas_schema.values import Refusal
from fracas_server.table.sheets.merging import merged_writing, written
from fracas_server.table.state import TableState
from fracas_server.table.visibility.audience import Audience


def known_to(state: TableState, audience: Audience) -> list[Proposal]:
    """Oldest first. One whose seat is gone, or no longer plays its fighter, is known to nobody."""
    return sorted(
        (
            each
            for each in state.all(Proposal).values()
            if (each.seat == audience.seat or (audience.is_gm and each.returned is None)) and stands(state, each)
        ),
        key=lambda each: (each.at, each.id),
    )


def stands(state: TableState, proposal: Proposal) -> bool:
    fighter = state.get(FighterDocument, proposal.fighter or "")
    played = proposal.fighter is None or (fighter is not None and fighter.owner == proposal.seat)
    return played and state.get(Seat, proposal.seat) is not None


def find(state: TableState, audience: Audience, proposal_id: str) -> Proposal:
    found = next((each for each in known_to(state, audience) if each.id == proposal_id), None)
    if found is None:
        raise Refusal("not-found", "That proposal is no longer waiting. It may have been changed or answered.")
    return found


def outcome(state: TableState, proposal: Proposal) -> Written:
    """What a GM has changed in the meantime stays."""
    fighter = state.get(FighterDocument, proposal.fighter or "")
    if fighter is None or proposal.base is None:
        return proposal.wanted
    return merged_writing(proposal.base, proposal.wanted, written(fighter))
