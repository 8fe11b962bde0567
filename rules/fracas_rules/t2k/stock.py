"""Ready-made NPCs, weapons, powers, effects and props. They are in `stock.toml`."""

import tomllib
from importlib.resources import files

from fracas_rules.kit import Data, StockFighter

_STOCK = tomllib.loads(files("fracas_rules.t2k").joinpath("stock.toml").read_text("utf-8"))
WEAPONS: dict[str, Data] = {weapon["name"]: weapon for weapon in _STOCK["weapons"]}
POWERS: dict[str, Data] = {power["name"]: power for power in _STOCK["powers"]}
EFFECTS: tuple[Data, ...] = tuple(_STOCK["effects"])
PROPS = tuple(StockFighter(**prop) for prop in _STOCK["props"])


def _equipped(sheet: Data) -> Data:
    shelves = {"weapons": WEAPONS, "powers": POWERS}
    return sheet | {
        kind: [shelves[kind][item] if isinstance(item, str) else item for item in sheet[kind]]
        for kind in shelves
        if kind in sheet
    }


STOCK = tuple(StockFighter(**fighter | {"sheet": _equipped(fighter["sheet"])}) for fighter in _STOCK["fighters"])
