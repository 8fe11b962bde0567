"""A weapon, a power or an effect in words: for the stock, and for a form's preview."""

from collections.abc import Iterable
from typing import Literal

from msgspec.structs import asdict, replace

from fracas_rules.interface import (
    WIDEST_AREA,
    Effect,
    Rules,
    area_cells,
    as_condition,
    creature_icon,
    describe_effect,
    plain,
    use_of,
)
from fracas_schema.answers import Description, StockFighter, StockItem, StockProp
from fracas_schema.exchanges import Terrain
from fracas_schema.validation import parse
from fracas_schema.values import Data, Refusal
from fracas_server.table.state import TableState
from fracas_server.views.tokens import prop_view

Kind = Literal["weapon", "power", "effect"]

_MIDDLE = (WIDEST_AREA + 2, WIDEST_AREA + 2)


def stock(rules: Rules, kind: Kind, items: Iterable[Data]) -> tuple[StockItem, ...]:
    described = ((data, *_in_words(rules, kind, data)) for data in items)
    return tuple(StockItem(name=data["name"], icon=icon, summary=text, data=data) for data, icon, text in described)


def stock_fighters(rules: Rules) -> tuple[StockFighter, ...]:
    return tuple(replace(each, icon=each.icon or creature_icon(each.name)) for each in rules.ruleset.stock)


def stock_props(rules: Rules) -> tuple[StockProp, ...]:
    seen = ((each, prop_view(rules.lone_fighter(each.sheet))) for each in rules.full.stock_props) if rules.full else ()
    return tuple(StockProp(**asdict(each), prop=prop) for each, prop in seen if prop)


def describe(state: TableState, kind: Kind | Literal["sheet"], data: Data) -> Description:
    try:
        if kind == "sheet":
            fighter = state.rules.lone_fighter(data)
            prop = plain(fighter.prop) if fighter.prop else None
            return Description(icon="", text="", problem=None, area=(), origin=None, body=fighter.body, prop=prop)
        icon, text = _in_words(state.rules, kind, data)
    except Refusal as refusal:
        return Description(icon="", text="", problem=refusal.message, area=(), origin=None)
    described, full = Description(icon=icon, text=text, problem=None, area=(), origin=None), state.rules.full
    if kind != "power" or full is None or not (use := use_of(full, parse(data, full.power, kind))).power.area:
        return described
    if (size := use.size(state.reading)) > WIDEST_AREA:
        return replace(described, problem=f"On this scene’s grid, its “area” is over the limit of {WIDEST_AREA} cells.")
    grid = replace(state.scene.grid, columns=2 * _MIDDLE[0], rows=2 * _MIDDLE[1])
    aim = _MIDDLE if use.shape == "burst" else (_MIDDLE[0] + 1, _MIDDLE[1])
    return replace(described, area=area_cells(grid, Terrain(), use.shape, size, _MIDDLE, aim), origin=_MIDDLE)


def _in_words(rules: Rules, kind: Kind, data: Data) -> tuple[str, str]:
    """The icon and the text. Raises a Refusal that names the field."""
    if kind == "effect":
        effect = parse(data, Effect, kind)
        return as_condition(effect).icon, describe_effect(effect)
    if kind == "weapon":
        arm = rules.read_arm(data)
        return arm.icon, f"{arm.summary[:1].upper()}{arm.summary[1:]}."
    if rules.full is None:
        raise Refusal("invalid", f"{rules.ruleset.name} has no powers.")
    action = use_of(rules.full, parse(data, rules.full.power, kind)).action
    return action.icon, action.summary
