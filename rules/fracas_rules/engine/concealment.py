"""What hinders an attack besides distance: poor light, smoke, cover, and the ground underfoot."""

from collections.abc import Collection

from msgspec import Struct

from fracas_rules.engine.bodies import BROKEN, CARRIED
from fracas_rules.engine.fight import AnyFight
from fracas_rules.engine.fighter import AnyFighter
from fracas_schema.values import Cell, ZoneKind


class Hindered(Struct, frozen=True):
    level: int
    cause: str
    """A sentence for the card: "Bo is behind the truck"."""
    briefly: str = ""
    """For a button: "past the truck"."""

    def __bool__(self) -> bool:
        return self.level > 0


_CLEAR = Hindered(0, "")


def zone_level(fight: AnyFight, fighter: AnyFighter, kind: ZoneKind) -> int:
    """The level of poor light, cover or bad footing where a fighter stands, painted or left by a power."""
    level = round(fight.board.zone(fighter, kind)) if fight.board.terrain.patches else 0
    return max(level, left_on(fight, fight.board.footprint(fighter), kind)) if fight.tracker.grounds else level


def poor_light(fight: AnyFight, attacker: AnyFighter, target: AnyFighter, ruled: int | None = None) -> Hindered:
    """The worse of the light on the target and any smoke that the attacker looks through, or else the GM's level."""
    if ruled is not None:
        return Hindered(ruled, f"{target} is in poor light, by the GM")
    if not (fight.tracker.grounds or fight.board.terrain.patches):
        return _CLEAR
    level, board = zone_level(fight, target, "light"), fight.board
    if fight.tracker.grounds:
        crossed = (*board.footprint(attacker), *board.line(attacker, target), *board.footprint(target))
        if (smoke := left_on(fight, crossed, "smoke")) > level:
            return Hindered(smoke, f"{target} is veiled by smoke, level {smoke}", "through smoke")
    return Hindered(level, f"{target} is in poor light, level {level}", "in poor light") if level > 0 else _CLEAR


def cover(fight: AnyFight, attacker: AnyFighter, target: AnyFighter, ruled: int | None = None) -> Hindered:
    """The best of the cover that the target stands in, and of the objects in the line. A broken one gives half."""
    if ruled is not None:
        return Hindered(ruled, f"{target} is in cover, by the GM")
    level = zone_level(fight, target, "cover")
    best = Hindered(level, f"{target} is in cover, level {level}", "in cover") if level > 0 else _CLEAR
    line: set[Cell] | None = None
    for thing in fight.fighters.values():
        if thing.prop and thing is not target and not (thing.hidden or thing.unseen or CARRIED in thing.conditions):
            level = thing.prop.cover // 2 if BROKEN in thing.conditions else thing.prop.cover
            line = set(fight.board.line(attacker, target)) if line is None else line
            if level > best.level and not line.isdisjoint(fight.board.footprint(thing)):
                own = fight.board.steps(attacker, thing) <= 1 < fight.board.steps(target, thing)
                past = f"{attacker} is shooting past {thing}, which counts as cover"
                cause = past if own else f"{target} has cover behind {thing}"
                best = Hindered(level, f"{cause}, level {level}", f"past {thing}")
    return best


def left_on(fight: AnyFight, cells: Collection[Cell], kind: str) -> int:
    """The highest value of this kind that powers have left on any of some cells."""
    grounds = (each for each in fight.tracker.grounds if each.kind == kind and not set(cells).isdisjoint(each.cells))
    return max((ground.value for ground in grounds), default=0)
