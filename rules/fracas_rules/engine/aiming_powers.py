"""How far a power carries, the cells that it covers, and whom it catches."""

from collections.abc import Sequence

from fracas_rules.board.areas import WIDEST_AREA
from fracas_rules.board.grid import METRES
from fracas_rules.engine.bodies import BROKEN, CARRIED
from fracas_rules.engine.fight import AnyFight
from fracas_rules.engine.fighter import AnyFighter
from fracas_rules.engine.full_ruleset import AnyFullRuleSet
from fracas_rules.engine.powers import Power
from fracas_schema.values import Cell


class PowerReach:
    """One power under one rule set, as it lies on the board."""

    def __init__(self, ruleset: AnyFullRuleSet, power: Power) -> None:
        self.ruleset, self.power = ruleset, power
        self.spreads = bool(power.area or power.ground)
        self.shape = power.area.shape if power.area else "burst"
        self.round_the_user = power.range == 0 and self.shape == "burst"
        self.peaceful = not (power.harmful or power.ground or power.damage or (power.effect and power.effect.harmful))
        """It can be used outside a combat."""

    def range(self, fight: AnyFight) -> int:
        """In cells."""
        if self.shape != "burst":
            return self.size(fight)
        return 1 if self.power.range is None else max(self.power.range > 0, self._cells(fight, self.power.range))

    def size(self, fight: AnyFight) -> int:
        area = self.power.area
        return 0 if area is None else max(area.shape != "burst", self._cells(fight, area.size))

    def cells(self, fight: AnyFight, user: AnyFighter, to: Cell) -> tuple[Cell, ...]:
        return fight.board.area(self.shape, min(WIDEST_AREA, self.size(fight)), user, to)

    def caught(self, fight: AnyFight, user: AnyFighter, to: Cell, cells: Sequence[Cell]) -> list[AnyFighter]:
        """Nearest the middle first, and the hidden too. It is as high as it is wide, about whoever is at the middle."""
        board, covered = fight.board, set(cells)
        inside = [each for each in fight.fighters.values() if not covered.isdisjoint(board.footprint(each))]
        middle = next((f for f in inside if not (f.hidden or f.unseen) and to in board.footprint(f)), user)
        height = (self.size(fight) + 1) * board.grid.scale
        found = (f for f in inside if abs(f.elevation - middle.elevation) <= height and self.touches(user, f))
        found = (each for each in found if not (each.prop and BROKEN in each.conditions))
        return sorted(found, key=lambda each: (board.steps_to(each, to), each.at[1], each.at[0]))

    def left_in(self, fight: AnyFight, cells: Sequence[Cell]) -> list[AnyFighter]:
        """Those who would stand in its ground, if that burns or is all that it does."""
        power, covered = self.power, set(cells)
        if power.ground is None or (power.ground.kind != "fire" and (power.damage or power.heal or power.effect)):
            return []
        fighters = (each for each in fight.fighters.values() if not each.prop)
        return [each for each in fighters if not covered.isdisjoint(fight.board.footprint(each))]

    def _cells(self, fight: AnyFight, length: float) -> int:
        metres = METRES.get(self.ruleset.unit)
        return int((length * metres / fight.board.cell_metres if metres else length) + 1e-9)

    def touches(self, user: AnyFighter, target: AnyFighter) -> bool:
        power = self.power
        if target.prop:
            return bool(power.damage) and power.affects == "all" and CARRIED not in target.conditions
        sides_fit = power.affects == "all" or (power.affects == "friends") == (target.side == user.side)
        touching = power.damage or power.heal or power.effect
        return bool(sides_fit and touching) and self.ruleset.death not in target.conditions

    def default_cell(self, fight: AnyFight, user: AnyFighter, target: AnyFighter) -> Cell | None:
        if self.round_the_user:
            return user.at
        if target is user:
            return user.at if self.shape == "burst" and self.peaceful else None
        return fight.board.nearest_cell(target, user.at)

    def out_of_range(self, fight: AnyFight, user: AnyFighter, target: AnyFighter) -> str | None:
        board, to = fight.board, fight.destination
        if not self.spreads:
            if self.power.range is None:
                return self.ruleset.out_of_reach(fight, user, target)
            steps = board.steps(user, target)
            if steps <= self.range(fight):
                return board.out_of_height(user, target, self.range(fight) * board.cell_metres)
        elif to is None or self.shape != "burst":
            return None
        elif not board.charted(to):
            return "that ground is unexplored"
        elif (steps := board.steps_to(user, to)) <= self.range(fight):
            return board.barrier(user, to, missile=True)
        return f"out of range: {board.describe(steps)}"
