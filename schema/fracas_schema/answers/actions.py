"""What a fighter can do, with its odds, and where they can go."""

from fracas_schema.commands import CombatAct
from fracas_schema.values import Aim, AreaShape, Cell, JsonSchema
from fracas_schema.views import ModView, Shape


class Share(Shape, frozen=True, kw_only=True):
    """One bar of a chart."""

    label: str
    share: float


class RollPreview(Shape, frozen=True, kw_only=True):
    """Why the chance is what it is: one of the rolls that decide it."""

    question: str
    """The key under which `combat.act` takes the GM's `modifiers` for this roll."""
    label: str
    dice: str
    mods: tuple[ModView, ...]
    needs: str | None


class OddsView(Shape, frozen=True, kw_only=True):
    chance: float
    """That an action works or an attack lands; for a defence, that the attack does not."""
    against: str | None
    """The target's best defence, which `chance` allows for."""
    undefended: float | None
    """The chance if the target does not use it."""
    unknown: bool
    """The viewer may not know the other fighter's sheet: an average one stands in, and makes no defence."""
    rolls: tuple[RollPreview, ...]
    location: tuple[Share, ...]
    """Like `damage` and `effects`, given that the attack lands."""
    damage: tuple[Share, ...]
    effects: tuple[Share, ...]


class AreaView(Shape, frozen=True, kw_only=True):
    """An area as it is aimed, as far as the viewer knows the ground and can see who is on it."""

    shape: AreaShape
    range: int
    """In cells."""
    cells: tuple[Cell, ...]
    caught: tuple[str, ...]
    endangered: tuple[str, ...]
    """Those of them who are on the user's side, if it does harm."""
    aimable: bool
    """Nothing stands in its way but, perhaps, where it is aimed."""


class ActionView(Shape, frozen=True, kw_only=True):
    action: str
    label: str
    icon: str
    group: str
    """Actions of a group stand together. `move`, `pass`, `delay` and `yield` are in "turn"."""
    summary: str
    needs_target: bool
    needs_cell: bool
    """The user picks a cell for `do.to`. `do` already holds a sensible one if there is one."""
    why_not: str | None
    relevant: bool
    """False for an action that belongs to another situation (escaping when not held), which can be folded away."""
    options: JsonSchema | None
    do: CombatAct
    odds: OddsView | None
    aim: Aim
    variant: str | None
    """Where an action has a button for each weapon or power, its name."""
    weapon: str | None
    supply: str | None
    """The ammunition or the uses that are left: "12 of 15"."""
    promise: str
    """What it is likely to do, in a few words: "about 5 damage, 17% stunned". May be empty."""
    area: AreaView | None
    endangered: tuple[str, ...]
    """The friends whom a shot may hit by mischance. An area has its own."""


class ActionsAnswer(Shape, frozen=True, kw_only=True):
    actions: tuple[ActionView, ...]


class PromptOddsAnswer(Shape, frozen=True, kw_only=True):
    choices: dict[str, OddsView]


class ReachAnswer(Shape, frozen=True, kw_only=True):
    cells: tuple[Cell, ...]


class PathAnswer(Shape, frozen=True, kw_only=True):
    cells: tuple[Cell, ...]
    """From where the token stands to the cell. Empty if there is no way."""
    costs: tuple[int, ...]
    """What it has cost to reach each of them, in cells."""
    allowance: int | None
    """What the token may move now, in cells. Null outside a combat."""
    label: str
    """In words: "8 m of 30 m"."""
    why_not: str | None
