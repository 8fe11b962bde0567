"""A rule set for any fight: with weapons, powers, objects, animals, morale and rest."""

from abc import abstractmethod
from collections.abc import Callable, Sequence
from typing import Any

from msgspec import Struct

from fracas_rules.engine.conditions import ConditionRule
from fracas_rules.engine.fight import Fight
from fracas_rules.engine.fight_state import B
from fracas_rules.engine.fighter import Fighter, S, T
from fracas_rules.engine.gear import AnyArm, first_in_hand
from fracas_rules.engine.powers import Power
from fracas_rules.engine.ruleset import RuleSet
from fracas_rules.engine.stock import Stock
from fracas_schema.answers import StockFighter
from fracas_schema.values import BodyKind, Data, Origin


class FullRuleSet(RuleSet[S, T, B]):
    """Subclass this in place of `RuleSet`, and the engine plays all of those through the methods below.

    The sheet has the fields `weapons`, `powers`, `morale`, `body`, `prop` and `extras`, and the settings have `morale`.
    The engine adds the actions `power`, `draw`, `drop`, `pick-up`, `reload` and `first-aid`, and the edits `gear`,
    `morale` and `pass-time`, unless the rule set has one of that id. Rules never see `extras`.
    """

    weapon: type[Struct]
    power: type[Power]
    unit: str
    """What a sheet's distances are in: "m", "ft" or "cells"."""
    death: ConditionRule
    """No power or aid touches someone who is in this condition."""
    morale_origin: Origin = "house"
    rolls_hit_points = False
    """Whether `roll_hit_points` can do so for any sheet."""
    stock_weapons: Sequence[Data] = ()
    stock_powers: Sequence[Data] = ()
    stock_props: Sequence[StockFighter] = ()

    def __init_subclass__(cls, stock: Stock | None = None) -> None:
        """A `stock` among the class's arguments gives `demo`, `stock` and each `stock_` list."""
        super().__init_subclass__()
        if stock:
            cls.stock_weapons, cls.stock_powers, cls.stock_effects = stock.weapons, stock.powers, stock.effects
            cls.stock, cls.stock_props, cls.demo = stock.fighters, stock.props, stock.demo

    @abstractmethod
    def arm(self, book: B, weapon: Any) -> AnyArm:
        """One weapon, as the engine keeps track of it."""

    def arms(self, book: B, sheet: S) -> Sequence[AnyArm]:
        """All of a sheet's weapons. By default the first that would have to be drawn starts in hand."""
        return first_in_hand([self.arm(book, weapon) for weapon in sheet.weapons])  # type: ignore[attr-defined]

    def body(self, sheet: S) -> BodyKind:
        return sheet.body or ("object" if sheet.prop else "person")  # type: ignore[attr-defined]

    def roll_hit_points(self, sheet: S, die: Callable[[int], int]) -> S | None:
        """The sheet with hit points of its own, as one is placed. `die` takes the sides. None if it has no hit dice."""
        return None

    def plain_prop(self, sheet: S) -> Data:
        """The `prop` of an object whose sheet gives none."""
        return {}

    @abstractmethod
    def out_of_reach(self, fight: Fight[S, T, B], actor: Fighter[S, T], target: Fighter[S, T], /) -> str | None:
        """Why one cannot touch the other, height included."""

    @abstractmethod
    def power_roll(self, fight: Fight[S, T, B], user: Fighter[S, T], target: Fighter[S, T] | None, power: Any) -> bool:
        """The user's roll for a power that has one. An area has no target, but `fight.destination`."""

    @abstractmethod
    def power_save(self, fight: Fight[S, T, B], target: Fighter[S, T], power: Any) -> bool:
        """One target's save. It is not asked of an object."""

    def immune(self, sheet: S, power: Any) -> bool:
        """Whether the power does nothing to a fighter with this sheet."""
        return False

    @abstractmethod
    def harm(self, fight: Fight[S, T, B], victim: Fighter[S, T], damage: int, source: str | None) -> None:
        """What the direct edit `harm` does once its dice are rolled, the headline included. It may be to an object."""

    def linger(self, fight: Fight[S, T, B], victim: Fighter[S, T], damage: int, source: str | None) -> None:
        """As `harm`, for what a poison or a bleeding wound does as a round ends. No armour should stop that."""
        self.harm(fight, victim, damage, source)

    @abstractmethod
    def heal(self, fight: Fight[S, T, B], patient: Fighter[S, T], points: int) -> None:
        """What a power's `heal` does, the headline included."""

    @abstractmethod
    def first_aid(self, fight: Fight[S, T, B], medic: Fighter[S, T], patient: Fighter[S, T]) -> None:
        """The whole action, with `fight.lands()` if it works."""

    def why_not_first_aid(self, fight: Fight[S, T, B], medic: Fighter[S, T], patient: Fighter[S, T]) -> str | None:
        status = fight.status(patient, figures=False)
        return None if status.out or status.health < 1 else f"{patient} is unhurt"

    @abstractmethod
    def rest(self, fight: Fight[S, T, B], fighter: Fighter[S, T], days: int, in_bed: bool) -> None:
        """An hour or more has passed, completing so many days, perhaps none. Say what heals."""

    def flight(self, fight: Fight[S, T, B], fighter: Fighter[S, T]) -> int:
        """How many cells someone whose morale breaks runs at once. With none, they are cornered."""
        stride = fight.stride(fighter)
        return stride if isinstance(stride, int) else 0


AnyFullRuleSet = FullRuleSet[Any, Any, Any]
