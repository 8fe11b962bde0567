"""Ready-made NPCs, weapons, powers, effects and props, and the two fighters of the demo. Most are in stock.toml."""

import tomllib
from importlib.resources import files

import msgspec

from fracas_rules.kit import Data, DemoFighter, StockFighter


class Shelves(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    weapons: tuple[Data, ...]
    powers: tuple[Data, ...]
    effects: tuple[Data, ...]
    props: tuple[StockFighter, ...]
    fighters: tuple[StockFighter, ...]


SHELVES = msgspec.convert(tomllib.loads(files("fracas_rules.d100").joinpath("stock.toml").read_text("utf-8")), Shelves)


def _build(agility: int, perception: int, strength: int, hands: int) -> Data:
    senses = {"agility": agility, "perception": perception, "coordination": (agility + perception) // 2}
    return senses | {"strength": strength, "right_hand": hands, "left_hand": hands}


def _armour(head: int, torso: int, limbs: int) -> Data:
    return {"armour": {"head": head, "torso": torso, "arms": limbs, "legs": limbs}}


_CLUB = {"name": "club", "skill": 15, "damage": 2}
_SPEAR = {"name": "spear", "accuracy": 5, "skill": 30, "damage": 4}
_SWORD = {"name": "longsword", "accuracy": 10, "skill": 60, "damage": 6}
_PISTOL = {"name": "revolver", "kind": "ranged", "accuracy": 10, "skill": 45, "damage": 7, "ammunition": 6}
_CARBINE = {"name": "carbine", "kind": "automatic", "accuracy": 15, "skill": 65, "damage": 10, "effective": 40}

STOCK = (
    StockFighter(
        name="Street urchin", summary="Small, nimble and unarmed.", sheet=_build(18, 14, 7, 11) | {"size": "child"}
    ),
    StockFighter(
        name="Footpad",
        summary="A club, a little brawling, and no armour.",
        sheet=_build(14, 13, 17, 15) | {"brawling": 15, "weapons": [_CLUB]},
    ),
    StockFighter(
        name="Gate guard",
        summary="Spear, shield and leather.",
        sheet=_build(15, 16, 19, 17) | _armour(4, 4, 2) | {"weapons": [_SPEAR], "shield": {"defence": 20, "skill": 20}},
    ),
    StockFighter(
        name="Hired gun",
        summary="Six shots from a revolver, and no armour.",
        sheet=_build(20, 22, 15, 22) | {"brawling": 10, "weapons": [_PISTOL]},
    ),
    StockFighter(
        name="Knight",
        summary="A master of the longsword, in plate.",
        sheet=_build(20, 19, 25, 24)
        | _armour(9, 11, 8)
        | {"weapons": [_SWORD], "shield": {"defence": 25, "skill": 45}},
    ),
    StockFighter(
        name="Shock trooper",
        summary="Automatic fire and heavy armour. A match for several.",
        sheet=_build(27, 26, 24, 27)
        | _armour(11, 14, 9)
        | {"martial_arts": 35, "weapons": [_CARBINE | {"ammunition": 10}]},
    ),
    *SHELVES.fighters,
)

_DUELLIST = DemoFighter(
    "Isaura",
    {
        "agility": 26,
        "perception": 20,
        "strength": 14,
        "coordination": 20,
        "right_hand": 22,
        "weapons": [
            {"name": "sabre", "accuracy": 10, "skill": 56, "damage": 5},
            {"name": "knife", "kind": "thrown", "skill": 30, "damage": 2, "hand": "left", "effective": 4},
        ],
        **_armour(4, 6, 4),
    },
)
_RAIDER = DemoFighter(
    "Brannock",
    {
        "agility": 16,
        "perception": 16,
        "strength": 26,
        "right_hand": 20,
        "brawling": 15,
        "weapons": [{"name": "axe", "accuracy": 5, "skill": 38, "damage": 4}],
        "shield": {"defence": 22, "skill": 28},
        **_armour(5, 6, 3),
    },
)
DEMO = (_DUELLIST, _RAIDER)
