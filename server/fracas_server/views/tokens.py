"""A token as one audience sees it."""

from zlib import crc32

from msgspec.structs import replace

from fracas_rules.interface import CARRIED, AnyFighter, use_of, uses_left
from fracas_schema.documents import Notebook, Token
from fracas_schema.status import Condition, Hold, Status
from fracas_schema.views import OrdersView, PowerView, PropView, SheetView, TokenView, WeaponView
from fracas_server.table.keeping import kept, kept_each
from fracas_server.table.state import TableState
from fracas_server.table.visibility.audience import Audience, controls, knows_sheet, name_for, sees, spoken
from fracas_server.table.visibility.holds import held_unseen
from fracas_server.views.looks import icon_of

# The least health for each word, and the level that others are shown in place of an NPC's true one.
_HEALTH = ((1.0, "Unhurt", 1.0), (0.75, "Bruised", 0.85), (0.5, "Hurt", 0.6), (0.25, "Badly hurt", 0.35))
_LAST_LEGS = ("Barely standing", 0.12)
_HELD_UNSEEN = Condition("held-unseen", "Held by someone unseen", "hold", "")
_OF_AN_OBJECT = {
    "Unhurt": "Whole",
    "Bruised": "Scratched",
    "Hurt": "Damaged",
    "Badly hurt": "Badly damaged",
    "Barely standing": "Falling apart",
}


@kept
def _seen(state: TableState, audience: Audience) -> dict[str, Token]:
    return {token.id: token for token in state.tokens.values() if sees(state, audience, token)}


@kept_each(lambda state, audience: state.tokens if audience.is_gm else _seen(state, audience))
def token_views(state: TableState, token_id: str, token: Token, audience: Audience) -> TokenView:
    return token_view(state, audience, token)


def token_view(state: TableState, audience: Audience, token: Token) -> TokenView:
    fighter, status = state.fighter(token), state.status(token.id)
    known, yours = knows_sheet(state, audience, fighter), controls(audience, fighter)
    playing = state.playing(token.id)
    word, level = health_in_words(status, is_object=playing.prop is not None)
    return TokenView(
        name=name_for(audience, fighter),
        at=token.at,
        size=token.size,
        portrait=fighter.portrait,
        icon=icon_of(fighter) if playing.prop is None else None,
        elevation=token.elevation,
        side=fighter.side,
        colour=state.controls.side_colours.get(fighter.side),
        owner=fighter.owner,
        npc=fighter.owner is None,
        yours=yours,
        hidden=token.hidden,
        health=round(status.health, 3) if known else level,
        health_word=word,
        out=status.out,
        posture=status.posture,
        body=playing.body,
        prop=prop_view(playing),
        conditions=tuple(
            replace(
                each, label=spoken(state, audience, each.label), detail=spoken(state, audience, each.detail) * known
            )
            for each in status.conditions
            if audience.is_gm or not each.secret
        )
        + ((_HELD_UNSEEN,) if yours and held_unseen(state, audience, token) else ()),
        holds=tuple(
            Hold(hold.on, spoken(state, audience, hold.label), hold.firm)
            for hold in status.holds
            if hold.on in state.tokens and sees(state, audience, state.tokens[hold.on])
        ),
        sheet=_sheet(state, token, status, yours=yours) if known else None,
        orders=_orders(state, audience, token) if yours else None,
        alias=fighter.alias if audience.is_gm else None,
        notes=fighter.notes if audience.is_gm else None,
    )


def health_in_words(status: Status, *, is_object: bool = False) -> tuple[str, float]:
    if status.out:
        return status.out, 0.0
    word, level = next(((word, level) for least, word, level in _HEALTH if status.health >= least), _LAST_LEGS)
    return _OF_AN_OBJECT[word] if is_object else word, level


def prop_view(fighter: AnyFighter) -> PropView | None:
    prop = fighter.prop
    if prop is None:
        return None
    return PropView(
        icon=prop.icon or "crate",
        movement=prop.movement,
        cover=prop.cover,
        weapon=next((arm.name for arm in fighter.gear.arms), None),
        carried=CARRIED in fighter.conditions,
    )


def _sheet(state: TableState, token: Token, status: Status, *, yours: bool) -> SheetView:
    fighter, full = state.playing(token.id), state.rules.full
    gear, uses = fighter.gear, [use_of(full, power) for power in fighter.sheet.powers] if full else []
    notebook = state.get(Notebook, token.fighter) if yours else None
    return SheetView(
        values=state.fighter(token).sheet,
        health=status.health_detail,
        wounds=status.wounds,
        figures=status.figures,
        weapons=tuple(
            WeaponView(
                name=arm.name,
                icon=arm.icon,
                summary=arm.summary,
                state=gear.state(arm),
                natural=arm.ready == "natural",
                left=gear.left(arm),
                load=arm.load,
            )
            for arm in gear.arms
        ),
        powers=tuple(
            PowerView(
                name=use.power.name,
                icon=use.action.icon,
                summary=use.action.summary,
                left=uses_left(fighter, use.power),
                uses=use.power.uses,
            )
            for use in uses
        ),
        notes_mark=crc32(notebook.text.encode()) if notebook else 0,
    )


def _orders(state: TableState, audience: Audience, token: Token) -> OrdersView:
    orders = state.orders(token)
    return OrdersView(
        defend=state.defends(token),
        inherited=orders.defend is None,
        physical=orders.physical and state.controls.physical_dice,
        autoplay="off" if not state.autoplays(token) else "turn" if orders.once else "fight",
        turn_shown=orders.turn_shown and audience.is_gm,
    )
