"""Ready-made fighters, weapons, spells, effects and props. They are in `stock.toml`."""

import tomllib
from importlib.resources import files

import msgspec
from msgspec import Struct

from fracas_rules.kit import Data, StockFighter


class Stock(Struct, frozen=True, forbid_unknown_fields=True):
    weapons: tuple[Data, ...]
    effects: tuple[Data, ...]
    powers: tuple[Data, ...]
    fighters: tuple[StockFighter, ...]
    props: tuple[StockFighter, ...]


def _read() -> Stock:
    """A power may name one of the stock's effects, and a sheet its weapons and powers."""
    data = tomllib.loads(files("fracas_rules.adnd").joinpath("stock.toml").read_text("utf-8"))
    named = {kind: {item["name"]: item for item in data[kind]} for kind in ("weapons", "effects", "powers")}
    sheets = [fighter["sheet"] for fighter in data["fighters"]]
    for sheet in sheets:
        for kind in sheet.keys() & named.keys():
            sheet[kind] = [named[kind][item] if isinstance(item, str) else item for item in sheet[kind]]
    for power in (power for holder in (data, *sheets) for power in holder.get("powers", ())):
        if isinstance(power.get("effect"), str):
            power["effect"] = named["effects"][power["effect"]]
    return msgspec.convert(data, Stock)


STOCK = _read()
