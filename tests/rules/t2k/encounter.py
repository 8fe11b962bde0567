"""A checkpoint is stormed with a knife, rifles and a smoke grenade."""

from fracas_rules.t2k import RULES

_STOCK = {each.name: each for each in (*RULES.stock, *RULES.stock_props)}


def _placed(name, stock, side, at):
    return {"name": name, "side": side, "at": at, "size": _STOCK[stock].size, "sheet": _STOCK[stock].sheet}


FIGHTERS = [
    _placed("Kasia", "Scout", "Party", (5, 9)),
    _placed("Monk", "Rifleman", "Party", (1, 4)),
    _placed("Ortega", "Hunter", "Party", (1, 15)),
    _placed("Sentry 1", "Sentry", "Foes", (19, 6)),
    _placed("Sentry 2", "Sentry", "Foes", (19, 13)),
    _placed("Corporal", "Rifleman", "Foes", (22, 3)),
    _placed("Sentry 3", "Sentry", "Foes", (22, 16)),
    _placed("Officer", "Militia officer", "Foes", (21, 10)),
    _placed("Sandbags 1", "Sandbags", "Foes", (18, 6)),
    _placed("Sandbags 2", "Sandbags", "Foes", (18, 7)),
    _placed("Sandbags 3", "Sandbags", "Foes", (18, 12)),
    _placed("Sandbags 4", "Sandbags", "Foes", (18, 13)),
    _placed("Barrier", "Barrier", "Foes", (18, 10)),
]
