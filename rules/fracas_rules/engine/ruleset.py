"""The one interface through which a rule set reaches the engine, the server and the browser."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Generic, Literal

from msgspec import Struct

from fracas_rules.engine.action import Action, DirectEdit, NoOptions
from fracas_rules.engine.charts import Chart, Charts, Reference
from fracas_rules.engine.checks import Check
from fracas_rules.engine.conditions import ConditionRule, HoldRule
from fracas_rules.engine.fight import Fight
from fracas_rules.engine.fight_state import B
from fracas_rules.engine.fighter import Fighter, S, T
from fracas_rules.engine.forms import in_words
from fracas_rules.engine.transcript import Transcript
from fracas_schema.answers import StockFighter
from fracas_schema.exchanges import Grid
from fracas_schema.status import Figure, Status
from fracas_schema.values import Cell, Data


class DemoFighter(Struct, frozen=True):
    name: str
    sheet: Data


class Outcome(Struct, frozen=True, gc=False):
    """One way in which an action can end for its target, as the facts that the rule reported."""

    landed: bool = False
    location: str | None = None
    damage: int | str | None = None
    effects: frozenset[str] = frozenset()


class Plan(Struct, frozen=True):
    """An action that a fighter means to take. With no target it is against the fighter itself."""

    action: str
    target: Fighter[Any, Any] | None = None
    to: Cell | None = None
    options: Struct | None = None


class RuleSet(ABC, Generic[S, T, B]):
    """Subclass this, and name an instance under the entry point group `fracas.rules`.

    Sheets, settings, situations and options are frozen msgspec structs that forbid unknown fields and give every
    field a default. Forms are drawn from them: use `Meta` for titles, descriptions and bounds, and `labelled` for
    choices.
    """

    id: str
    name: str
    summary: str
    version: int = 1
    """Raise it when a change to the code would make a stored exchange run differently."""

    sheet: type[S]
    printed: type[Struct] = NoOptions
    """The columns of an imported file that are no field of the sheet, and that `transcribe` reads."""
    state: type[T]
    """All that can happen to a fighter but conditions and holds, as a mutable struct of plain data.

    Its defaults are an unhurt fighter. No field may be called `engine`.
    """
    settings: type[Struct] = NoOptions
    added_settings: Sequence[str] = ()
    """Those that came after this `version`. Stored exchanges still run while these are at their defaults."""
    new_table: Data = {}
    """The settings in which a new table differs from the defaults, which stored tables and scenarios keep."""
    situation: type[Struct] = NoOptions
    """What the GM can set or overrule for one action, and what stands in for the board in a scenario."""

    reference: Reference
    charts: Sequence[Chart[Any]] = ()
    actions: Sequence[Action[S, T, B, Any]]
    edits: Sequence[DirectEdit[S, T, B, Any]] = ()
    """With `conditions`, an edit `condition` that sets and clears them is added, unless one is listed."""
    conditions: Sequence[ConditionRule] = ()
    """Where several give a reason for the same thing, the first gives it."""
    badge_order: Literal["listed", "imposed"] = "listed"
    holds: Sequence[HoldRule] = ()
    surprise: ConditionRule | None = None
    """What a fighter who enters a combat surprised is given."""
    defences: Sequence[str] = ()
    no_damage: int | str = 0
    """What odds count as the damage of an attack that lands with no blow."""
    damage_rows: Sequence[str] = ()
    """Where damage is a row of a chart and not points: the rows' ids, in the order in which odds list them."""

    labels: Mapping[str, str] = {}
    """By id, for the effects, locations and rows of a damage chart that are not called by their id in words."""
    worths: Mapping[str, float] = {}
    """In points of damage, what autoplay makes of each effect and of each row of a damage chart."""
    grid: Grid
    """A new table's board."""
    demo: tuple[DemoFighter, DemoFighter]
    """The first is meant for a player."""
    stock: Sequence[StockFighter] = ()
    stock_effects: Sequence[Data] = ()

    phases: tuple[int, ...] = (0,)
    """The parts of a round, in order. In each, every fighter who `acts_in` it has one turn."""
    round_name = "Round"
    low_goes_first = False
    """A low initiative is the better one, so what a condition adds to initiative is taken off it."""
    counts_cells = False
    """`stride` gives what is left of a turn's cells, and so adds `fighter.bonus("move")` itself."""

    # Reading

    @abstractmethod
    def open_book(self, settings: Any, charts: Charts) -> B:
        """All that the rules need of one table's settings and charts, in whatever form is quick to use."""

    def spell(self, sheet: Data) -> Data:
        """A user's sheet with other spellings put right, before it is validated. It may hold anything."""
        return sheet

    def transcribe(self, book: B, row: Transcript) -> None:
        """Read the cells of an imported row that are written as the game's books print them."""

    def spell_action(self, action: str) -> str:
        """An action's id, from another spelling of it."""
        return action

    def carry_over(self, fight: Fight[S, T, B], fighter: Fighter[S, T], stored: Data) -> None:
        """A state was stored with fields that `state` no longer has. Put back what they said, and tell nothing."""

    def out(self, book: B, fighter: Fighter[S, T]) -> str | None:
        """Why the fighter cannot fight on ("Unconscious"), if no condition says so. It is asked very often."""
        return None

    @abstractmethod
    def status(self, fight: Fight[S, T, B], fighter: Fighter[S, T]) -> Status:
        """The engine adds the declared conditions, before any that this gives, and the holds."""

    def figures(self, fight: Fight[S, T, B], fighter: Fighter[S, T]) -> Iterable[Figure]:
        """Numbers worked out for the sheet, which follow any in `status`. A simulation does not ask for these."""
        return ()

    def sheet_check(self, book: B, fighter: Fighter[S, T], about: str, number: int) -> Check:
        """How a number is rolled when it is tapped on the sheet.

        `about` is a field's path, such as `armour.head`, a figure's label, or empty for one of the extras.
        """
        return Check("1d20", "under", number)

    def label(self, id: str) -> str:
        """What people call an effect, a location or a row of a damage chart."""
        return self.labels.get(id) or in_words(id)

    def harm_label(self, target: Fighter[S, T], row: str) -> str:
        """What the board and the recap call a row of a damage chart that has befallen a fighter."""
        return self.label(row)

    def disguise(self, sheet: S) -> S:
        """What anyone can tell of a sheet by looking. It stands in for an NPC's in a player's odds."""
        return self.sheet()

    # The turn order

    @abstractmethod
    def roll_initiative(self, fight: Fight[S, T, B], fighter: Fighter[S, T]) -> int:
        """The die, rolled for everyone as a round starts, and for whoever joins."""

    def initiative(self, book: B, fighter: Fighter[S, T], roll: int) -> int:
        """The number shown in the turn order, which the GM can replace."""
        return roll

    def rank(self, fighter: Fighter[S, T], initiative: int, roll: int) -> tuple[int, ...]:
        """The highest goes first."""
        return (-initiative if self.low_goes_first else initiative,)

    def acts_in(self, initiative: int, phase: int) -> bool:
        return True

    def clock(self, round: int, phase: int) -> str:
        return f"{self.round_name} {round}"

    def enter(self, fight: Fight[S, T, B], fighter: Fighter[S, T], surprised: bool) -> None:
        """The fighter joins a combat."""

    def leave(self, fight: Fight[S, T, B], fighter: Fighter[S, T]) -> None:
        """The fighter leaves, or the combat ends. Clear all that lasts only for a fight; wounds stay.

        A fighter who can get up does. The engine has already ended their holds and conditions.
        """

    def start_phase(self, fight: Fight[S, T, B]) -> None:
        """A phase begins, and with the first of them a round."""

    def end_round(self, fight: Fight[S, T, B]) -> None:
        """Durations run down. What it says goes on the card that opens the next round."""

    def loses_turn(self, fight: Fight[S, T, B], fighter: Fighter[S, T]) -> str | None:
        """The fighter's turn has come. If they lose it, use up whatever makes them, and say so in a sentence."""
        return None

    def end_turn(self, fight: Fight[S, T, B], fighter: Fighter[S, T]) -> None:
        """The fighter's turn is over, whether used or lost. A delay does not end it."""

    def settle(self, fight: Fight[S, T, B]) -> None:
        """Runs after anything happens, the GM's edits included. End what can no longer hold.

        A fighter whom a state names may be far off, have yielded, be out or be gone from `fight.fighters`.
        """

    def attacks(self, fight: Fight[S, T, B], fighter: Fighter[S, T]) -> int:
        """How many attacks the fighter has in this turn, made or not. Pass the same to `fight.count_attack`."""
        return 1

    # Moving

    @abstractmethod
    def stride(self, fight: Fight[S, T, B], fighter: Fighter[S, T]) -> int | str:
        """How many cells the fighter may move now, at least 1, or why they cannot."""

    def moved(self, fight: Fight[S, T, B], fighter: Fighter[S, T], steps: int) -> None:
        """The fighter has moved, and the card says so. This ends their turn, unless it calls `fight.keep_turn()`."""

    # Scenarios and autoplay

    def stage(self, fight: Fight[S, T, B], attacker: Fighter[S, T], defender: Fighter[S, T], action: str) -> None:
        """For a scenario, set up `fight.situation` and what the action needs (a hold, a run-up). They are adjacent."""

    def tactic(self, fight: Fight[S, T, B], fighter: Fighter[S, T], foe: Fighter[S, T]) -> Plan | None:
        """What a sensible fighter does now rather than their best attack on `foe`: escape, get up, use a hold."""
        return None

    def worth(self, book: B, target: Fighter[S, T], outcome: Outcome) -> float:
        """How much a landed attack helps to win. Autoplay ranks attacks by its mean."""
        damage = outcome.damage if isinstance(outcome.damage, int) else self.worths.get(outcome.damage or "", 0)
        return float(damage + sum(self.worths.get(effect, 0) for effect in outcome.effects))


AnyRuleSet = RuleSet[Any, Any, Any]
