"""A gunfight round a truck, with a dog: the stock's police against its smugglers."""

from fracas_rules.d100 import RULES

_STOCK = {each.name: each for each in (*RULES.stock, *RULES.stock_props)}


def _placed(name, stock, side, at):
    return {"name": name, "side": side, "at": at, "size": _STOCK[stock].size, "sheet": _STOCK[stock].sheet}


FIGHTERS = [
    _placed("Sergeant Okoro", "Police officer", "Party", (5, 7)),
    _placed("Constable Lind", "Police officer", "Party", (5, 12)),
    _placed("Corporal Vance", "Soldier", "Party", (3, 10)),
    _placed("Rex", "Dog", "Party", (7, 13)),
    _placed("Gang boss", "Gang boss", "Foes", (15, 10)),
    _placed("Smuggler 1", "Smuggler", "Foes", (15, 5)),
    _placed("Smuggler 2", "Smuggler", "Foes", (14, 14)),
    _placed("Smuggler 3", "Smuggler", "Foes", (19, 8)),
    _placed("Hired gun", "Hired gun", "Foes", (19, 13)),
    _placed("Truck", "Truck", "Foes", (11, 9)),
    _placed("Crate", "Crate", "Foes", (6, 7)),
]
