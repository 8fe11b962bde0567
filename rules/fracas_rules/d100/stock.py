"""What a GM can start from, which is in `stock.toml`, and the two fighters of the demo."""

from fracas_rules.kit import DemoFighter, package_stock

STOCK = package_stock("fracas_rules.d100")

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
        "armour": {"head": 4, "torso": 6, "arms": 4, "legs": 4},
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
        "armour": {"head": 5, "torso": 6, "arms": 3, "legs": 3},
    },
)
DEMO = (_DUELLIST, _RAIDER)
