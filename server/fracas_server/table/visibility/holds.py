"""A fighter feels whoever is in a hold with them, even if their player cannot see who that is."""

from fracas_schema.documents import Token
from fracas_server.table.state import TableState
from fracas_server.table.visibility.audience import Audience, sees


def held_unseen(state: TableState, audience: Audience, token: Token) -> bool:
    holders = (state.tokens.get(grip.by) for grip in state.playing(token.id).held_by)
    return any(holder and not sees(state, audience, holder) for holder in holders)


def unseen_in_hold(
    state: TableState, audience: Audience, token: Token, action_id: str, chosen: str | None = None
) -> str | None:
    """Whom a way out of a hold is aimed at if it names no target. The audience must not be told the id.

    None if the action makes sense against the token that is `chosen`.
    """
    action = state.rules.actions.get(state.rules.ruleset.spell_action(action_id))
    if action is None or not action.ends_hold:
        return None
    fight = state.reading
    actor = fight.fighters[token.id]
    fitting = [f.id for f in fight.entangled(actor) if not (action.applies and action.applies(fight, actor, f))]
    unseen = (other for other in fitting if not sees(state, audience, state.tokens[other]))
    return None if chosen in fitting else next(unseen, None)
