"""The shape of each chart in charts.toml, with the bounds that a house rule must keep to."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Annotated, Any, Literal

from msgspec import Meta

from fracas_rules.kit import BandRow, BodyPart, Chart, DiceText, Name, Row, dice

Difficulty = Literal["easy", "average", "difficult", "very-difficult"]
Limb = Literal["arm", "leg"]
Modifier = Annotated[int, Meta(ge=-15, le=15)]
Points = Annotated[int, Meta(ge=0, le=30)]
Factor = Annotated[int, Meta(ge=1, le=20)]

# Exact odds follow every total of a damage roll, and a sacrifice throw makes two.
_MOST_DAMAGE_PIPS, _MOST_EXTRA_PIPS = 40, 12


def _check_damage(notation: str | None, most_pips: int) -> None:
    if notation is not None and (rolled := dice(notation)).count * rolled.sides > most_pips:
        raise ValueError(f"“{notation}” is too many dice here: their faces may add up to {most_pips} at most")


class EditionRow(Row, frozen=True, kw_only=True):
    die: Annotated[int, Meta(ge=2, le=100, description="Its number of sides")]
    adds_strength: Annotated[bool, Meta(title="Adds STR")]
    outstanding_by: Annotated[int, Meta(ge=1, le=100, description="How far under the target is outstanding")]
    naturals: bool
    scratches: bool


class DifficultyRow(Row, frozen=True, kw_only=True):
    times: Factor
    divided_by: Factor
    name_2_0: Annotated[Name, Meta(title="Name in 2.0")]
    name_2_2: Annotated[Name, Meta(title="Name in 2.2")]


class TaskRow(Row, frozen=True, kw_only=True):
    difficulty: Difficulty


class DistanceRow(Row, frozen=True, kw_only=True):
    metres: Annotated[float, Meta(ge=0.1, le=100)]


class StrikeRow(Row, frozen=True, kw_only=True):
    skill_modifier: Modifier
    strength_modifier: Annotated[Modifier, Meta(title="STR modifier")]
    dice: DiceText | None = None
    recoil: bool

    def __post_init__(self) -> None:
        _check_damage(self.dice, _MOST_DAMAGE_PIPS)


class DamageRow(BandRow, frozen=True, kw_only=True):
    dice: DiceText

    def __post_init__(self) -> None:
        _check_damage(self.dice, _MOST_DAMAGE_PIPS)


class PositionRow(Row, frozen=True, kw_only=True, cache_hash=True):
    dice: DiceText | None = None
    either: Limb | None = None
    other_dice: DiceText | None = None
    other_either: Annotated[Limb | None, Meta(title="Either, with the other dice")] = None
    other_needs_skill: Annotated[Points | None, Meta(title="Skill for the other dice")] = None
    extra_damage: DiceText | None = None

    def __post_init__(self) -> None:
        for notation in (self.dice, self.other_dice):
            if notation is not None:
                dice(notation)
        _check_damage(self.extra_damage, _MOST_EXTRA_PIPS)


class StyleRow(Row, frozen=True, kw_only=True):
    punch: Modifier
    kick: Modifier
    headbutt: Modifier
    grapple: Modifier
    block: Modifier
    escape: Modifier
    diving_blow: Modifier
    throw: Modifier
    blocks_holds: bool = False
    unarmed_knife: Annotated[bool, Meta(title="Knife at unarmed skill")] = False


class ArmourRow(Row, frozen=True, kw_only=True):
    covers: Annotated[tuple[BodyPart, ...], Meta(max_length=7)]
    soaks: Points = 0
    soaks_per_av: Annotated[Points, Meta(title="Soaks for each AV")] = 0
    recoil: Points = 0
    recoil_every: Annotated[Factor | None, Meta(title="1 recoil for every")] = None
    headbutt_dice: DiceText | None = None

    def __post_init__(self) -> None:
        _check_damage(self.headbutt_dice, _MOST_EXTRA_PIPS)


class CapacityRow(Row, frozen=True, kw_only=True):
    times_str: Annotated[Points, Meta(title="× STR")]
    times_con: Annotated[Factor, Meta(title="× CON")]


class WoundRow(BandRow, frozen=True, kw_only=True):
    initiative: Annotated[int, Meta(ge=-5, le=0)]
    halves_strength: Annotated[bool, Meta(title="Halves STR")] = False
    disables_limb: bool = False
    on_the_head: Literal["unconscious", "dead"] | None = None
    elsewhere: Literal["unconscious", "dead"] | None = None


class RangeRow(Row, frozen=True, kw_only=True):
    times: Annotated[int, Meta(ge=1, le=100, title="× range")]
    aimed: Annotated[Difficulty, Meta(title="An aimed shot")]
    unaimed: Annotated[Difficulty | None, Meta(title="Any other shot")] = None
    burst_dice_lost: Points


class MissRow(Row, frozen=True, kw_only=True):
    lowest: Annotated[int, Meta(ge=2, le=101, title="Lowest roll that always misses")]


class BulletArmourRow(Row, frozen=True, kw_only=True):
    value: Points = 0
    for_each_av: Annotated[Points, Meta(title="For each AV")] = 0


class HealingRow(Row, frozen=True, kw_only=True):
    each_day: Points


def _check_ranges(rows: Sequence[RangeRow]) -> None:
    for nearer, further in pairwise(rows):
        if nearer.times >= further.times:
            raise ValueError(f"row “{nearer.id}” must end before row “{further.id}”")


def _check_distances(rows: Sequence[DistanceRow]) -> None:
    metres = {row.id: row.metres for row in rows}
    for ascending in (("walk", "trot", "run"), ("shortest-run-up", "longest-run-up"), ("higher", "much-higher")):
        for shorter, longer in pairwise(ascending):
            if metres[shorter] > metres[longer]:
                raise ValueError(f"row “{shorter}” must not be more than row “{longer}”")


EDITIONS = Chart("editions", EditionRow)
DIFFICULTIES = Chart("difficulties", DifficultyRow)
TASKS = Chart("tasks", TaskRow)
DISTANCES = Chart("distances", DistanceRow, check=_check_distances)
STRIKES = Chart("strikes", StrikeRow)
BASE_DAMAGE = Chart("base-damage", DamageRow, span=(None, None))
HIT_LOCATIONS = Chart("locations", BandRow, span=(1, 10))
POSITIONS = Chart("positions", PositionRow)
CONTROL_LOCATIONS = Chart("control-locations", BandRow, span=(1, 10))
STYLES = Chart("styles", StyleRow)
ARMOUR = Chart("armour", ArmourRow)
CAPACITIES = Chart("capacities", CapacityRow)
WOUNDS = Chart("wounds", WoundRow, span=(1, None))
FURTHER_TASKS = Chart("further-tasks", TaskRow, added=True)
RANGE_BANDS = Chart("range-bands", RangeRow, check=_check_ranges, added=True)
AUTOMATIC_MISSES = Chart("automatic-misses", MissRow, added=True)
BULLET_ARMOUR = Chart("bullet-armour", BulletArmourRow, added=True)
HEALING = Chart("healing", HealingRow, added=True)

CHARTS: tuple[Chart[Any], ...] = (
    EDITIONS,
    DIFFICULTIES,
    TASKS,
    FURTHER_TASKS,
    DISTANCES,
    STRIKES,
    BASE_DAMAGE,
    HIT_LOCATIONS,
    POSITIONS,
    CONTROL_LOCATIONS,
    STYLES,
    ARMOUR,
    CAPACITIES,
    WOUNDS,
    HEALING,
    RANGE_BANDS,
    AUTOMATIC_MISSES,
    BULLET_ARMOUR,
)
