"""Ways to look at a fight that cost nothing for the fighters who are not asked about."""

from collections.abc import Mapping, Sequence
from typing import Any, Protocol

from fracas_rules.board.grid import footprint
from fracas_rules.engine.fight import Fight
from fracas_rules.engine.fighter import AnyFighter
from fracas_rules.engine.refereed import Standstill
from fracas_rules.engine.rules import Rules
from fracas_schema.exchanges import Grid, Inputs, Tracker
from fracas_schema.values import Cell


class Tableau(Standstill):
    """A standstill of fighters who have been read already, and whom it shares with others. None of them may move."""

    def __init__(self, rules: Rules, inputs: Inputs, fighters: dict[str, AnyFighter]) -> None:
        Fight.__init__(self, rules, inputs, fighters)
        self.has_morale = False
        self._occupants: Mapping[Cell, Sequence[AnyFighter]] | None = None

    def sharing(self, fighter: AnyFighter) -> Sequence[AnyFighter]:
        if self._occupants is None:
            self._occupants = occupants(self.board.grid, self.fighters)
        cells = footprint(self.board.grid, fighter.at, fighter.size)
        return [other for cell in cells for other in self._occupants.get(cell, ()) if other is not fighter]


class Surroundings(Protocol):
    """Where a glance gets what a rule asks for."""

    @property
    def rules(self) -> Rules: ...

    @property
    def grid(self) -> Grid: ...

    @property
    def fighters(self) -> dict[str, AnyFighter]: ...

    @property
    def tracker(self) -> Tracker: ...

    @property
    def reading(self) -> Standstill: ...

    def standing_at(self, cell: Cell) -> Sequence[AnyFighter]: ...


class Glance(Standstill):
    """A standstill that fetches each of its parts when a rule first asks, so that its maker learns what was needed."""

    def __init__(self, surroundings: Surroundings) -> None:
        self._surroundings = surroundings
        self.rules = rules = surroundings.rules
        self.book, self._out = rules.book, rules.out

    def __getattr__(self, name: str) -> Any:
        around = self._surroundings
        return getattr(around if name in ("fighters", "tracker") else around.reading, name)

    def sharing(self, fighter: AnyFighter) -> Sequence[AnyFighter]:
        around = self._surroundings
        cells = footprint(around.grid, fighter.at, fighter.size)
        return [other for cell in cells for other in around.standing_at(cell) if other.id != fighter.id]


def occupants(grid: Grid, fighters: Mapping[str, AnyFighter]) -> dict[Cell, tuple[AnyFighter, ...]]:
    found: dict[Cell, tuple[AnyFighter, ...]] = {}
    for fighter in fighters.values():
        for cell in footprint(grid, fighter.at, fighter.size):
            found[cell] = (*found[cell], fighter) if cell in found else (fighter,)
    return found
