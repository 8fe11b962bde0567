"""A token as one audience sees it."""

from fracas_schema.documents import Token
from fracas_schema.status import Condition, Hold, Status
from fracas_schema.views import OrdersView, SheetView, TokenView
from fracas_server.table.state import TableState
from fracas_server.table.visibility.audience import Audience, controls, knows_sheet, name_for, sees, spoken
from fracas_server.table.visibility.holds import held_unseen

# The least health for each word, and the level that others are shown in place of an NPC's true one.
_HEALTH = ((1.0, "Unhurt", 1.0), (0.75, "Bruised", 0.85), (0.5, "Hurt", 0.6), (0.25, "Badly hurt", 0.35))
_LAST_LEGS = ("Barely standing", 0.12)
_HELD_UNSEEN = Condition("held-unseen", "Held by someone unseen", "hold", "")


def token_view(state: TableState, audience: Audience, token: Token) -> TokenView:
    fighter, status = state.fighter(token), state.statuses[token.id]
    known, yours = knows_sheet(audience, fighter), controls(audience, fighter)
    word, level = health_in_words(status)
    return TokenView(
        name=name_for(audience, fighter),
        at=token.at,
        size=token.size,
        portrait=fighter.portrait,
        elevation=token.elevation,
        side=fighter.side,
        owner=fighter.owner,
        npc=fighter.owner is None,
        yours=yours,
        hidden=token.hidden,
        health=round(status.health, 3) if known else level,
        health_word=word,
        out=status.out,
        posture=status.posture,
        conditions=tuple(
            Condition(
                each.id, spoken(state, audience, each.label), each.icon, spoken(state, audience, each.detail) * known
            )
            for each in status.conditions
        )
        + ((_HELD_UNSEEN,) if yours and held_unseen(state, audience, token) else ()),
        holds=tuple(
            Hold(hold.on, spoken(state, audience, hold.label), hold.firm)
            for hold in status.holds
            if hold.on in state.tokens and sees(state, audience, state.tokens[hold.on])
        ),
        sheet=_sheet(state, token, status) if known else None,
        orders=_orders(state, audience, token) if yours else None,
        alias=fighter.alias if audience.is_gm else None,
        notes=fighter.notes if audience.is_gm else None,
    )


def health_in_words(status: Status) -> tuple[str, float]:
    if status.out:
        return status.out, 0.0
    return next(((word, level) for least, word, level in _HEALTH if status.health >= least), _LAST_LEGS)


def _sheet(state: TableState, token: Token, status: Status) -> SheetView:
    values = state.fighter(token).sheet
    return SheetView(values=values, health=status.health_detail, wounds=status.wounds, figures=status.figures)


def _orders(state: TableState, audience: Audience, token: Token) -> OrdersView:
    orders = state.orders(token)
    return OrdersView(
        defend=state.defends(token),
        inherited=orders.defend is None,
        physical=orders.physical and state.controls.physical_dice,
        autoplay="off" if not state.autoplays(token) else "turn" if orders.once else "fight",
        turn_shown=orders.turn_shown and audience.is_gm,
    )
