"""A rule set's ready-made NPCs, weapons, powers, effects, props and demo, as a TOML file lists them."""

import tomllib
from importlib.resources import files

import msgspec
from msgspec import Struct

from fracas_rules.engine.ruleset import DemoFighter
from fracas_schema.answers import StockFighter
from fracas_schema.values import Data


class Stock(Struct, frozen=True, forbid_unknown_fields=True):
    weapons: tuple[Data, ...]
    effects: tuple[Data, ...]
    powers: tuple[Data, ...]
    fighters: tuple[StockFighter, ...]
    props: tuple[StockFighter, ...]
    demo: tuple[DemoFighter, DemoFighter]


def package_stock(package: str) -> Stock:
    """Reads a package's `stock.toml`. A sheet may give a stock weapon or power by its name, and a power an effect."""
    data = tomllib.loads(files(package).joinpath("stock.toml").read_text("utf-8"))
    named = {kind: {item["name"]: item for item in data[kind]} for kind in ("weapons", "effects", "powers")}
    sheets = [fighter["sheet"] for fighter in data["fighters"]]
    for sheet in sheets:
        for kind in sheet.keys() & named.keys():
            sheet[kind] = [named[kind][item] if isinstance(item, str) else item for item in sheet[kind]]
    for power in (power for holder in (data, *sheets) for power in holder.get("powers", ())):
        if isinstance(power.get("effect"), str):
            power["effect"] = named["effects"][power["effect"]]
    return msgspec.convert(data, Stock)
