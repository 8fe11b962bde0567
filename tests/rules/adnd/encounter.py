"""A party with an archer and two casters, against a troll and goblins who break."""

from fracas_rules.adnd import RULES

_STOCK = {each.name: each for each in (*RULES.stock, *RULES.stock_props)}


def _placed(stock, side, at, name=None):
    return {"name": name or stock, "side": side, "at": at, "size": _STOCK[stock].size, "sheet": _STOCK[stock].sheet}


FIGHTERS = [
    _placed("Sword master", "Party", (5, 9)),
    _placed("Priest", "Party", (4, 10)),
    _placed("Archer", "Party", (2, 8)),
    _placed("Wizard", "Party", (2, 11)),
    _placed("Troll", "Foes", (15, 9)),
    _placed("Goblin", "Foes", (15, 2), "Goblin 1"),
    _placed("Goblin", "Foes", (17, 3), "Goblin 2"),
    _placed("Goblin", "Foes", (15, 16), "Goblin 3"),
    _placed("Goblin", "Foes", (17, 17), "Goblin 4"),
    _placed("Goblin", "Foes", (19, 7), "Goblin 5"),
    _placed("Goblin", "Foes", (19, 12), "Goblin 6"),
    _placed("Goblin slinger", "Foes", (21, 2)),
    _placed("Boulder", "Foes", (11, 5)),
    _placed("Bush", "Foes", (12, 13)),
]
