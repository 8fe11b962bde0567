"""A fighter as the board shows them."""

from collections.abc import Iterator

from fracas_rules.kit import Status, Wound
from fracas_rules.t2k import wounds
from fracas_rules.t2k.book import Book, Fight, Fighter, spoken
from fracas_rules.t2k.state import LOCATIONS

_SEVERITY = {"scratch": 1, "slight": 2, "serious": 3, "critical": 4}
_LEAST_HEALTH_STILL_FIGHTING = 0.05


def status(fight: Fight, fighter: Fighter) -> Status:
    book, state = fight.book, fighter.state
    total, most = sum(state.wounds.values()), wounds.most_damage_borne(book, fighter)
    return Status(
        health=0.0 if fighter.out else max(_LEAST_HEALTH_STILL_FIGHTING, 1 - _nearness_to_out(book, fighter)),
        health_detail=f"{total} damage" if most is None else f"{total} damage; beaten above {most}",
        out=fighter.out,
        posture="prone" if state.prone else "standing",
        wounds=tuple(_wounds(book, fighter)),
    )


def _nearness_to_out(book: Book, fighter: Fighter) -> float:
    """From 0 to 1, by whichever of being beaten and a disabling wound is closest."""
    damage, most = fighter.state.wounds, wounds.most_damage_borne(book, fighter)
    shares = [0.0 if most is None else sum(damage.values()) / (most + 1)]
    for location, points in damage.items():
        for level in book.wound_levels:
            if level.on_the_head if location == "head" else level.elsewhere:
                borne = wounds.capacity(book, fighter.sheet, location) * ((level.low or 1) - 1) // 100
                shares.append(points / (borne + 1))
    return max(shares)


def _wounds(book: Book, fighter: Fighter) -> Iterator[Wound]:
    for location in LOCATIONS:
        if damage := fighter.state.wounds.get(location):
            level = wounds.wound_level(book, fighter.sheet, location, damage)
            kind = "Scratch" if level.id == "scratch" else f"{level.id.capitalize()} wound"
            useless = "; useless" if level.disables_limb and location.endswith(("arm", "leg")) else ""
            detail = f"{damage} damage, of capacity {wounds.capacity(book, fighter.sheet, location)}{useless}"
            yield Wound((location,), f"{kind}: {spoken(fighter, location)}", detail, _SEVERITY[level.id])
