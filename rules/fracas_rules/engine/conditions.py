"""Conditions and holds, as a rule set declares them. `upkeep.py` ends them, and `badges.py` shows them."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from typing import Any, Literal

from msgspec import Struct

from fracas_rules.engine.dice import Dice
from fracas_schema.values import Origin

Ending = Literal["lifted", "round", "lost-turns", "lost-turns-or-round", "turn-start", "turn-end"]
"""When a condition ends by itself.

`lifted`: it does not. `round`: at the end of a round, this one or a later one. `lost-turns`: once it has cost so many
turns. `lost-turns-or-round`: the same, or with the round if that ends first. `turn-start`: when the bearer next gets
to act. `turn-end`: when the bearer's turn is over, used or lost.
"""

RollKind = Literal["attack", "defence", "damage", "save", "initiative", "move"]
"""What a condition can add to. Plus is always good for the bearer."""

ROLLS: Mapping[RollKind, str] = {
    "attack": "to attacks",
    "defence": "to defences",
    "damage": "to damage",
    "save": "to saves",
    "initiative": "to initiative",
    "move": "to the cells of a move",
}

EVERY_ACTION = "actions"
"""In `forbids`: all but passing, delaying, yielding and what `allows` names."""


@dataclass(frozen=True, eq=False, slots=True)
class ConditionRule:
    """All that there is to one condition. List it in the rule set's `conditions`, and start it with `fight.impose`.

    From this the engine ends it, takes turns away, refuses actions, modifies rolls, shows it on the token, lets the GM
    set it, and writes its entry in the reference. Sentences here follow the bearer's name: "is stunned".
    """

    label: str
    icon: str
    origin: Origin = "house"
    _: KW_ONLY
    id: str = ""
    """What it is stored as. By default, the label in lower case with hyphens."""
    ends: Ending = "lifted"
    outlasts_combat: bool = False
    out: bool = False
    """The bearer cannot fight on, and the label says why. It outlasts a combat."""
    loses_turn: str = ""
    """If it costs the bearer their turns, the sentence for each."""
    spares_extra_turns: bool = False
    forbids: Mapping[str, str] = field(default_factory=dict)
    """The reason, by what is forbidden: an action's id or tag, `actions`, `move`, `defence`, or keeping a `hold`."""
    allows: Sequence[str] = ()
    folds: bool = False
    """The actions that it forbids are folded away, and not merely greyed."""
    modifiers: Mapping[RollKind, int] = field(default_factory=dict)
    helpless: bool = False
    """The bearer counts as out when the engine asks whether the combat is over."""
    damage_each_round: Dice | None = None
    ends_on_damage: bool = False
    wears_off: str = ""
    """The sentence for when it ends with a round, or because its source is gone."""
    on_start: Callable[[Any, Any], None] | None = None
    """Takes the fight and the bearer."""

    words: str = ""
    """What follows "is now", if the label will not do."""
    plural: str = ""
    """The label while more than one turn or round is left, with `{left}` for the number."""
    detail: str | Callable[[Any, Any], str] = ""
    """For those who may see the sheet. A function takes the fight and the bearer."""
    shown: bool | Callable[[Any], bool] = True
    """Whether it is on the token. A function takes the bearer."""
    secret: bool = False
    """Only a GM sees it, on the token, on a card or in odds."""
    typed: Struct | None = None
    """The effect that this was made from, if no rule set declares it."""

    def __post_init__(self) -> None:
        object.__setattr__(self, "id", self.id or _id_for(self.label))
        object.__setattr__(self, "outlasts_combat", self.outlasts_combat or self.out)

    @property
    def spoken(self) -> str:
        return self.words or self.label.lower()

    @property
    def counts_turns(self) -> bool:
        return self.ends in ("lost-turns", "lost-turns-or-round")


class Lasting(Struct, frozen=True, gc=False):
    """One fighter's case of a condition."""

    left: int = 0
    """The ends of a round, or the lost turns, that are still to pass."""
    source: str | None = None
    """The id of the fighter whom it is about. It ends when they are gone, or the bearer is out."""


@dataclass(frozen=True, eq=False, slots=True)
class HoldRule:
    """One kind of hold. List it in the rule set's `holds`, and start it with `fight.seize`.

    It ends by itself when either fighter is out, has yielded or leaves, or a condition forbids the holder a `hold`.
    """

    label: str
    _: KW_ONLY
    id: str = ""
    """By default, the label in lower case with hyphens."""
    firm: bool = False
    """Full control, as against a struggle."""
    held: ConditionRule | None = None
    """The condition that the held fighter is in for as long as it lasts. `holding` is the holder's."""
    holding: ConditionRule | None = None
    takes: str = ""
    """What the holder needs for it. It replaces their other hold that takes the same, or else that on this fighter."""
    lasts: Callable[[Any, Any, Any], bool] | None = None
    """Takes the fight, the holder and the held. By default a hold lasts while the two touch."""
    broken: str = ""
    """Told, with `{holder}` and `{held}`, when it cannot last. Any hold the other way then ends too."""
    slips: str = ""
    """If the holder must keep it up in each of their turns, the sentence for when they have not."""
    relabel: Callable[["Grip"], str] | None = None

    def __post_init__(self) -> None:
        object.__setattr__(self, "id", self.id or _id_for(self.label))


class Grip(Struct, frozen=True):
    """One fighter's hold on another. What `strength` measures is the rule set's business."""

    rule: HoldRule
    by: str
    on: str
    strength: int = 0
    location: str | None = None
    part: str | None = None
    kept: bool = False
    """The holder has kept it up in the turn that is under way."""


class Catalogue:
    """A rule set's conditions and holds. Where several conditions give a reason, the first listed gives it."""

    def __init__(self, conditions: Sequence[ConditionRule], holds: Sequence[HoldRule]) -> None:
        self.holds = {hold.id: hold for hold in holds}
        self.of_holds = {condition for hold in holds for condition in (hold.held, hold.holding) if condition}
        """These follow from the holds, and so are neither stored nor set by themselves."""
        unlisted = (each for hold in holds for each in (hold.holding, hold.held) if each and each not in conditions)
        self.conditions = {condition.id: condition for condition in (*conditions, *unlisted)}
        self.folds = any(condition.folds for condition in self.conditions.values())
        self._places = {condition: place for place, condition in enumerate(self.conditions.values())}

    def place(self, condition: ConditionRule) -> int:
        return self._places.get(condition, len(self._places))

    def out(self, conditions: Mapping[ConditionRule, Lasting]) -> str | None:
        """The label of the condition that puts a fighter out, if one does."""
        return next((condition.label for condition in self.in_order(conditions) if condition.out), None)

    def in_order(self, conditions: Mapping[ConditionRule, Lasting]) -> Sequence[ConditionRule]:
        return sorted(conditions, key=self.place) if len(conditions) > 1 else tuple(conditions)


def _id_for(label: str) -> str:
    return label.lower().replace(" ", "-")
