"""A party with an archer and two casters, against a troll and goblins who break."""

from fracas_rules.adnd import RULES

_STOCK = {each.name: each for each in (*RULES.stock, *RULES.stock_props)}


def _placed(stock, side, at, name=None):
    return {"name": name or stock, "side": side, "at": at, "size": _STOCK[stock].size, "sheet": _STOCK[stock].sheet}


# The goblins spring an ambush from all round, so that no one spell catches them all.
FIGHTERS = [
    _placed("Town watchman", "Party", (9, 9), "Guard"),
    _placed("Priest", "Party", (8, 10)),
    _placed("Archer", "Party", (7, 8)),
    _placed("Wizard", "Party", (7, 11)),
    _placed("Troll", "Foes", (14, 9)),
    _placed("Goblin", "Foes", (9, 4), "Goblin 1"),
    _placed("Goblin", "Foes", (4, 4), "Goblin 2"),
    _placed("Goblin", "Foes", (2, 9), "Goblin 3"),
    _placed("Goblin", "Foes", (3, 14), "Goblin 4"),
    _placed("Goblin", "Foes", (9, 15), "Goblin 5"),
    _placed("Goblin", "Foes", (16, 12), "Goblin 6"),
    _placed("Goblin slinger", "Foes", (17, 3), "Slinger 1"),
    _placed("Goblin slinger", "Foes", (14, 17), "Slinger 2"),
    _placed("Boulder", "Foes", (12, 5)),
    _placed("Bush", "Foes", (12, 13)),
]
