"""Where a token can go, and by which way, over the ground that its player knows."""

from fracas_rules.interface import Standstill
from fracas_schema.answers import PathAnswer, ReachAnswer
from fracas_schema.values import Cell
from fracas_server.table.guards import require_combatant, require_on_board
from fracas_server.table.state import TableState
from fracas_server.table.visibility.acting import inputs_of
from fracas_server.table.visibility.audience import Audience, own_token, spoken

# How far past what a fighter may move the way is still drawn.
_LONGEST_SHOWN = 100


def reach(state: TableState, audience: Audience, token_id: str) -> ReachAnswer:
    require_combatant(state, own_token(state, audience, token_id))
    fight = Standstill(state.rules, inputs_of(state, token_id), state.models)
    mover = fight.fighters[token_id]
    stride = fight.stride(mover)
    return ReachAnswer(cells=() if isinstance(stride, str) else tuple(fight.board.within(mover, stride)))


def path(state: TableState, audience: Audience, token_id: str, to: Cell) -> PathAnswer:
    token = own_token(state, audience, token_id)
    require_on_board(state, to)
    fighting = state.in_combat(token)
    inputs = state.inputs if audience.is_gm and not fighting else inputs_of(state, token_id)
    fight = Standstill(state.rules, inputs, state.models)
    board, mover = fight.board, fight.fighters[token_id]
    stride = fight.stride(mover) if fighting else None
    allowance = 0 if isinstance(stride, str) else stride
    way = board.walk(mover, to) if allowance is None else board.way(mover, to, allowance + _LONGEST_SHOWN)
    if way is None:
        why_not = (fighting and board.no_room(mover, to)) or "there is no known way there"
        return PathAnswer(cells=(), costs=(), allowance=allowance, label="", why_not=why_not)
    costs = (0, *board.costs(mover, way))
    label, too_far = board.describe(costs[-1]), None
    if allowance is not None:
        label += f" of {board.describe(allowance)}"
        too_far = spoken(state, audience, stride) if isinstance(stride, str) else "too far"
    return PathAnswer(
        cells=(token.at, *way),
        costs=costs,
        allowance=allowance,
        label=label,
        why_not=too_far if allowance is not None and costs[-1] > allowance else None,
    )
