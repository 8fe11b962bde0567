"""Ready-made NPCs, weapons, powers, effects and props."""

import tomllib
from importlib.resources import files

from fracas_rules.kit import Data, StockFighter

_STOCK = tomllib.loads(files("fracas_rules.t2k").joinpath("stock.toml").read_text("utf-8"))
WEAPONS: dict[str, Data] = {weapon["name"]: weapon for weapon in _STOCK["weapons"]}
POWERS: dict[str, Data] = {power["name"]: power for power in _STOCK["powers"]}
EFFECTS: tuple[Data, ...] = tuple(_STOCK["effects"])
PROPS = tuple(StockFighter(**prop) for prop in _STOCK["props"])


def _carrying(*names: str) -> Data:
    return {
        "weapons": [WEAPONS[name] for name in names if name not in POWERS],
        "powers": [POWERS[name] for name in names if name in POWERS],
    }


def _npc(name: str, summary: str, strength: int, agl: int, con: int, unarmed: int, **more: object) -> StockFighter:
    sheet: Data = {"str": strength, "agl": agl, "con": con, "unarmed": unarmed}
    return StockFighter(name=name, summary=summary, sheet=sheet | more)


STOCK = (
    _npc("Hungry refugee", "Untrained, slow and easily hurt.", 4, 5, 4, 2, initiative=1),
    _npc("Conscript", "A few weeks of drill, and a steel helmet.", 6, 6, 6, 4, initiative=2, helmet="steel"),
    _npc(
        "Marauder", "A street fighter in a padded jacket, who carries a knife.", 7, 6, 7, 5,
        armed=5, initiative=3, style="streetfighting", armour="padded", weapon="knife",
    ),
    _npc(
        "Fairground wrestler", "Big and hard to hurt, and best in a hold.", 11, 6, 11, 8,
        initiative=3, style="wrestling",
    ),
    _npc(
        "Veteran sergeant", "Quick, armoured and schooled in military sambo.", 9, 8, 9, 9,
        armed=6, initiative=5, style="sambo-military", helmet="steel", armour="soft",
    ),
    _npc(
        "Looter", "Brave only in a crowd, with a club and a revolver that is seldom fired.", 6, 6, 5, 4,
        armed=5, small_arms=2, initiative=2, morale=8, **_carrying("club", "revolver"),
    ),
    _npc(
        "Sentry", "A conscript with an assault rifle, who would rather be elsewhere.", 6, 6, 6, 4,
        armed=3, small_arms=4, initiative=2, helmet="steel", morale=10, **_carrying("assault rifle", "bayonet"),
    ),
    _npc(
        "Militia officer", "Leads from the front, with a submachine gun.", 7, 7, 7, 5,
        small_arms=5, thrown=4, initiative=3, armour="soft", morale=13, **_carrying("submachine gun", "pistol"),
    ),
    _npc(
        "Hunter", "Slow to fire, and deadly at any distance.", 7, 7, 8, 4,
        armed=4, small_arms=8, initiative=3, morale=12, **_carrying("hunting rifle", "hatchet"),
    ),
    _npc(
        "Medic", "Carries a trauma kit and a pistol.", 6, 7, 7, 4,
        small_arms=4, medical=8, initiative=3, helmet="kevlar", morale=13, **_carrying("pistol", "Trauma kit"),
    ),
    _npc(
        "Rifleman", "A regular in body armour, with an assault rifle and a grenade.", 8, 7, 8, 6,
        armed=5, small_arms=6, thrown=6, medical=3, initiative=3, helmet="kevlar", armour="kevlar", morale=14,
        **_carrying("assault rifle", "bayonet", "Fragmentation grenade"),
    ),
    _npc(
        "Scout", "Quick and quiet. Closes in with a knife, behind smoke.", 8, 10, 9, 8,
        armed=9, thrown=7, initiative=5, style="fairbairn", armour="kevlar", weapon="knife", morale=15,
        **_carrying("Smoke grenade"),
    ),
    _npc("Guard dog", "Fast, and it bites.", 5, 9, 5, 6, initiative=4, body="animal", morale=11, **_carrying("bite")),
    _npc(
        "Lynx", "A wild cat that claws when it is cornered.", 4, 12, 4, 7,
        initiative=5, body="animal", morale=7, **_carrying("claws", "bite"),
    ),
    _npc(
        "Commando", "Acts in every phase and seldom misses. A match for several.", 11, 11, 11, 12,
        armed=11, initiative=6, style="krav-maga", helmet="kevlar", armour="kevlar", weapon="knife",
    ),
)  # fmt: skip
