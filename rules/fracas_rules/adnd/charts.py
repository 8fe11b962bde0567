"""The shapes of the charts. Their rows are in `results.toml` and `base.toml`."""

from collections.abc import Sequence
from typing import Annotated

from msgspec import Meta

from fracas_rules import kit
from fracas_rules.adnd.attacks import ATTACKS
from fracas_rules.adnd.results import read_row
from fracas_rules.adnd.sheet import GROUPS
from fracas_rules.adnd.weapons import MOST_PIPS, halves
from fracas_rules.kit import BandRow, BodyPart, ChartBook, DiceText, Name, Row, between, chart, chart_by_id, titled

REFERENCE = kit.package_reference("fracas_rules.adnd", "articles.toml", "results.toml", "base.toml")

_NOTATION = (
    "One result, or one for each face of a second d6: “1 countered; 2-4 half; 5 1d4-2, free LK or HP; 6 KO 10%”. "
    "The article “Typing in a row” lists every word."
)
_Feet = Annotated[int, between(1, 10_000)]
_SaveFigure = Annotated[int, between(1, 30)]


class ResultRow(Row, kw_only=True):
    name: Name | None = None
    result: Annotated[str, Meta(max_length=400, description=_NOTATION)]
    part: Annotated[BodyPart | None, titled("Drawn on", "Where the damage shows on a sheet")] = None


class HitRow(ResultRow, kw_only=True):
    call_when_free: Annotated[bool, titled("Called only on a free attack")] = False


class StrengthRow(BandRow, kw_only=True):
    hit: Annotated[int, between(-20, 20)]
    damage: Annotated[int, between(-20, 50)]
    bend_bars: Annotated[int, between(0, 100, title="Bend bars %")]


class DexterityRow(BandRow, kw_only=True):
    bonus: Annotated[int, between(0, 20)]


class ClassRow(Row, kw_only=True):
    first: Annotated[int, between(1, 30, title="THAC0 at level 1")]
    points: Annotated[int, between(0, 10, title="Falls by")]
    levels: Annotated[int, between(1, 30, title="Every so many levels")]


class ModifierRow(Row, kw_only=True):
    name: Name
    value: Annotated[int, between(-20, 20, title="To hit")]


class NumberRow(Row, kw_only=True):
    name: Name
    value: Annotated[int, between(0, 100)]


class DiceRow(Row, kw_only=True):
    name: Name
    dice: DiceText

    def __post_init__(self) -> None:
        if self.rolled.count * self.rolled.sides > MOST_PIPS:
            raise ValueError(f"the dice may add up to {MOST_PIPS} at most")

    @property
    def rolled(self) -> kit.Dice:
        return kit.dice(self.dice)


class WeaponModifierRow(Row, kw_only=True):
    name: Name
    value: Annotated[int, between(-20, 20)]


class RangesRow(Row, kw_only=True):
    short: _Feet
    medium: _Feet
    long: _Feet

    def __post_init__(self) -> None:
        if not self.short <= self.medium <= self.long:
            raise ValueError("the ranges must go from short to long")


class RateRow(BandRow, kw_only=True):
    plain: Annotated[str, Meta(max_length=10, title="Attacks")]
    specialised: Annotated[str, Meta(max_length=10, title="With a specialised weapon")]

    def __post_init__(self) -> None:
        halves(self.plain, "plain")
        halves(self.specialised, "specialised")


class MonsterRow(BandRow, kw_only=True):
    thac0: Annotated[int, between(-20, 30, title="THAC0")]


class SavesRow(BandRow, kw_only=True):
    death: _SaveFigure
    wand: _SaveFigure
    petrification: _SaveFigure
    breath: _SaveFigure
    spell: _SaveFigure


def _check_recovery(rows: Sequence[DiceRow]) -> None:
    for row in rows:
        if row.id != "first-aid" and row.rolled.count:
            raise ValueError(f"row “{row.id}” must be a plain number")


def _check_results(rows: Sequence[ResultRow]) -> None:
    for row in rows:
        try:
            read_row(row.result)
        except ValueError as error:
            raise ValueError(f"row “{row.id}” cannot be read: {error}") from None


def _check_numbers(rows: Sequence[NumberRow]) -> None:
    values = {row.id: row.value for row in rows}
    for lower, upper in (("clinch-least", "clinch-most"), ("move", "run")):
        if values[lower] > values[upper]:
            raise ValueError(f"row “{lower}” must not be over row “{upper}”")


class AdndCharts(ChartBook):
    results = {
        (attack, side): chart(f"{attack.id}-{side}", row, check=_check_results)
        for attack in ATTACKS
        for side, row in (("hits", HitRow), ("counters", ResultRow))
    }
    dice = chart_by_id("dice", DiceRow)
    numbers = chart_by_id("numbers", NumberRow, check=_check_numbers)
    circumstances = chart("modifiers", ModifierRow)
    thac0 = chart("thac0", ClassRow)
    strength = chart("strength", StrengthRow, (1, 25))
    exceptional_strength = chart("exceptional-strength", StrengthRow, (1, 100))
    dexterity = chart("dexterity", DexterityRow, (1, 25))
    weapon_modifiers = chart_by_id("weapon-modifiers", WeaponModifierRow, added=True)
    cover = chart("cover", ModifierRow, added=True)
    usual_ranges = chart_by_id("usual-ranges", RangesRow, added=True)
    attack_rates = chart("attack-rates", RateRow, (1, None), added=True)
    monster_thac0 = chart("monster-thac0", MonsterRow, (0, None), added=True)
    saves = {each: chart(f"{each}-saves", SavesRow, (int(each != "warrior"), None), added=True) for each in GROUPS}
    recovery = chart_by_id("recovery", DiceRow, check=_check_recovery, added=True)
