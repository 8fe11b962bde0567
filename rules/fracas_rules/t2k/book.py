"""The columns of each chart, with the bounds that a house rule must keep to, and the book that rules read them in."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Annotated, Literal

from msgspec import Meta

from fracas_rules import kit
from fracas_rules.kit import BandRow, BodyPart, DiceText, Name, Row, between, chart, chart_by_id, dice, titled
from fracas_rules.t2k.settings import Settings
from fracas_rules.t2k.sheet import Sheet
from fracas_rules.t2k.state import LOCATION_NAMES, NAMES, State

Difficulty = Literal["easy", "average", "difficult", "very-difficult"]
Limb = Literal["arm", "leg"]
Modifier = Annotated[int, between(-15, 15)]
Points = Annotated[int, between(0, 30)]
Factor = Annotated[int, between(1, 20)]

# Exact odds follow every total of a damage roll, and a sacrifice throw makes two.
_MOST_DAMAGE_PIPS, _MOST_EXTRA_PIPS = 40, 12


def _check_damage(notation: str | None, most_pips: int) -> None:
    if notation is not None and (rolled := dice(notation)).count * rolled.sides > most_pips:
        raise ValueError(f"“{notation}” is too many dice here: their faces may add up to {most_pips} at most")


class EditionRow(Row, kw_only=True):
    die: Annotated[int, between(2, 100, "Its number of sides")]
    adds_strength: Annotated[bool, titled("Adds STR")]
    outstanding_by: Annotated[int, between(1, 100, "How far under the target is outstanding")]
    naturals: bool
    scratches: bool


class DifficultyRow(Row, kw_only=True):
    times: Factor
    divided_by: Factor
    name_2_0: Annotated[Name, titled("Name in 2.0")]
    name_2_2: Annotated[Name, titled("Name in 2.2")]


class TaskRow(Row, kw_only=True):
    difficulty: Difficulty


class DistanceRow(Row, kw_only=True):
    metres: Annotated[float, between(0.1, 100)]


class StrikeRow(Row, kw_only=True):
    skill_modifier: Modifier
    strength_modifier: Annotated[Modifier, titled("STR modifier")]
    dice: DiceText | None = None
    recoil: bool

    def __post_init__(self) -> None:
        _check_damage(self.dice, _MOST_DAMAGE_PIPS)


class DamageRow(BandRow, kw_only=True):
    dice: DiceText

    def __post_init__(self) -> None:
        _check_damage(self.dice, _MOST_DAMAGE_PIPS)


class PositionRow(Row, kw_only=True, cache_hash=True):
    dice: DiceText | None = None
    either: Limb | None = None
    other_dice: DiceText | None = None
    other_either: Annotated[Limb | None, titled("Either, with the other dice")] = None
    other_needs_skill: Annotated[Points | None, titled("Skill for the other dice")] = None
    extra_damage: DiceText | None = None

    def __post_init__(self) -> None:
        for notation in (self.dice, self.other_dice):
            if notation is not None:
                dice(notation)
        _check_damage(self.extra_damage, _MOST_EXTRA_PIPS)


class StyleRow(Row, kw_only=True):
    punch: Modifier
    kick: Modifier
    headbutt: Modifier
    grapple: Modifier
    block: Modifier
    escape: Modifier
    diving_blow: Modifier
    throw: Modifier
    blocks_holds: bool = False
    unarmed_knife: Annotated[bool, titled("Knife at unarmed skill")] = False


class ArmourRow(Row, kw_only=True):
    covers: Annotated[tuple[BodyPart, ...], Meta(max_length=7)]
    soaks: Points = 0
    soaks_per_av: Annotated[Points, titled("Soaks for each AV")] = 0
    recoil: Points = 0
    recoil_every: Annotated[Factor | None, titled("1 recoil for every")] = None
    headbutt_dice: DiceText | None = None

    def __post_init__(self) -> None:
        _check_damage(self.headbutt_dice, _MOST_EXTRA_PIPS)


class CapacityRow(Row, kw_only=True):
    times_str: Annotated[Points, titled("× STR")]
    times_con: Annotated[Factor, titled("× CON")]


class WoundRow(BandRow, kw_only=True):
    initiative: Annotated[int, between(-5, 0)]
    halves_strength: Annotated[bool, titled("Halves STR")] = False
    disables_limb: bool = False
    on_the_head: Literal["unconscious", "dead"] | None = None
    elsewhere: Literal["unconscious", "dead"] | None = None


class RangeRow(Row, kw_only=True):
    times: Annotated[int, between(1, 100, title="× range")]
    aimed: Annotated[Difficulty, titled("An aimed shot")]
    unaimed: Annotated[Difficulty | None, titled("Any other shot")] = None
    burst_dice_lost: Points


class MissRow(Row, kw_only=True):
    lowest: Annotated[int, between(2, 101, title="Lowest roll that always misses")]


class BulletArmourRow(Row, kw_only=True):
    value: Points = 0
    for_each_av: Annotated[Points, titled("For each AV")] = 0


class HealingRow(Row, kw_only=True):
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


class Book(kit.ChartBook):
    settings: Settings
    editions = chart_by_id("editions", EditionRow)
    difficulties = chart("difficulties", DifficultyRow)
    tasks = chart_by_id("tasks", TaskRow)
    further_tasks = chart_by_id("further-tasks", TaskRow, added=True)
    distances = chart_by_id("distances", DistanceRow, check=_check_distances)
    strikes = chart_by_id("strikes", StrikeRow)
    base_damage = chart("base-damage", DamageRow, (None, None))
    locations = chart("locations", BandRow, (1, 10))
    positions = chart_by_id("positions", PositionRow)
    control_locations = chart("control-locations", BandRow, (1, 10))
    styles = chart_by_id("styles", StyleRow)
    armour = chart_by_id("armour", ArmourRow)
    capacities = chart_by_id("capacities", CapacityRow)
    wounds = chart("wounds", WoundRow, (1, None))
    healing = chart_by_id("healing", HealingRow, added=True)
    range_bands = chart("range-bands", RangeRow, check=_check_ranges, added=True)
    automatic_misses = chart_by_id("automatic-misses", MissRow, added=True)
    bullet_armour = chart_by_id("bullet-armour", BulletArmourRow, added=True)

    def __init__(self, settings: Settings, charts: kit.Charts) -> None:
        super().__init__(settings, charts)
        self.tasks |= self.further_tasks
        self.edition = self.editions[settings.edition]
        self.metres = {row.id: row.metres for row in self.distances.values()}
        self.wound_levels = self.wounds[0 if self.edition.scratches else 1 :]
        self.hit_scales = {body: kit.as_scale(self.locations, names) for body, names in NAMES.items()}
        self.crush_scales = {body: kit.as_scale(self.control_locations, names) for body, names in NAMES.items()}


Fight = kit.Fight[Sheet, State, Book]
Fighter = kit.Fighter[Sheet, State]


def spoken(fighter: Fighter, location: str) -> str:
    """A part of this fighter, as it reads in a sentence."""
    return (NAMES[fighter.body] or LOCATION_NAMES)[location].lower()
