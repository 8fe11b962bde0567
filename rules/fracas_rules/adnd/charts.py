"""The shapes of the charts. Their rows are in `results.toml` and `base.toml`."""

from collections.abc import Sequence
from typing import Annotated, Any

from msgspec import Meta

from fracas_rules.adnd.attacks import ATTACKS
from fracas_rules.adnd.results import read_row
from fracas_rules.adnd.sheet import GROUPS
from fracas_rules.adnd.weapons import halves
from fracas_rules.kit import BandRow, BodyPart, Chart, DiceText, Name, Row, dice, package_reference

REFERENCE = package_reference("fracas_rules.adnd", "articles.toml", "results.toml", "base.toml")

_NOTATION = (
    "One result, or one for each face of a second d6: “1 countered; 2-4 half; 5 1d4-2, free LK or HP; 6 KO 10%”. "
    "The article “Typing in a row” lists every word."
)
# Exact odds follow every total of these dice.
_MOST_PIPS = 100
_Feet = Annotated[int, Meta(ge=1, le=10_000)]
_SaveFigure = Annotated[int, Meta(ge=1, le=30)]


class ResultRow(Row, frozen=True, kw_only=True):
    name: Name | None = None
    result: Annotated[str, Meta(max_length=400, description=_NOTATION)]
    part: Annotated[BodyPart | None, Meta(title="Drawn on", description="Where the damage shows on a sheet")] = None


class HitRow(ResultRow, frozen=True, kw_only=True):
    call_when_free: Annotated[bool, Meta(title="Called only on a free attack")] = False


class StrengthRow(BandRow, frozen=True, kw_only=True):
    hit: Annotated[int, Meta(ge=-20, le=20)]
    damage: Annotated[int, Meta(ge=-20, le=50)]
    bend_bars: Annotated[int, Meta(ge=0, le=100, title="Bend bars %")]


class DexterityRow(BandRow, frozen=True, kw_only=True):
    bonus: Annotated[int, Meta(ge=0, le=20)]


class ClassRow(Row, frozen=True, kw_only=True):
    first: Annotated[int, Meta(ge=1, le=30, title="THAC0 at level 1")]
    points: Annotated[int, Meta(ge=0, le=10, title="Falls by")]
    levels: Annotated[int, Meta(ge=1, le=30, title="Every so many levels")]


class ModifierRow(Row, frozen=True, kw_only=True):
    name: Name
    value: Annotated[int, Meta(ge=-20, le=20, title="To hit")]


class NumberRow(Row, frozen=True, kw_only=True):
    name: Name
    value: Annotated[int, Meta(ge=0, le=100)]


class DiceRow(Row, frozen=True, kw_only=True):
    name: Name
    dice: DiceText

    def __post_init__(self) -> None:
        rolled = dice(self.dice)
        if rolled.count * rolled.sides > _MOST_PIPS:
            raise ValueError(f"the dice may add up to {_MOST_PIPS} at most")


class WeaponModifierRow(Row, frozen=True, kw_only=True):
    name: Name
    value: Annotated[int, Meta(ge=-20, le=20)]


class RangesRow(Row, frozen=True, kw_only=True):
    short: _Feet
    medium: _Feet
    long: _Feet

    def __post_init__(self) -> None:
        if not self.short <= self.medium <= self.long:
            raise ValueError("the ranges must go from short to long")


class RateRow(BandRow, frozen=True, kw_only=True):
    plain: Annotated[str, Meta(max_length=10, title="Attacks")]
    specialised: Annotated[str, Meta(max_length=10, title="With a specialised weapon")]

    def __post_init__(self) -> None:
        halves(self.plain, "plain")
        halves(self.specialised, "specialised")


class MonsterRow(BandRow, frozen=True, kw_only=True):
    thac0: Annotated[int, Meta(ge=-20, le=30, title="THAC0")]


class SavesRow(BandRow, frozen=True, kw_only=True):
    death: _SaveFigure
    wand: _SaveFigure
    petrification: _SaveFigure
    breath: _SaveFigure
    spell: _SaveFigure


def _check_recovery(rows: Sequence[DiceRow]) -> None:
    for row in rows:
        if row.id != "first-aid" and dice(row.dice).count:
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


HITS = {attack: Chart(f"{attack.id}-hits", HitRow, check=_check_results) for attack in ATTACKS}
COUNTERS = {attack: Chart(f"{attack.id}-counters", ResultRow, check=_check_results) for attack in ATTACKS}
STRENGTH = Chart("strength", StrengthRow, span=(1, 25))
EXCEPTIONAL_STRENGTH = Chart("exceptional-strength", StrengthRow, span=(1, 100))
DEXTERITY = Chart("dexterity", DexterityRow, span=(1, 25))
THAC0 = Chart("thac0", ClassRow)
MODIFIERS = Chart("modifiers", ModifierRow)
DICE = Chart("dice", DiceRow)
NUMBERS = Chart("numbers", NumberRow, check=_check_numbers)
WEAPON_MODIFIERS = Chart("weapon-modifiers", WeaponModifierRow, added=True)
COVER = Chart("cover", ModifierRow, added=True)
USUAL_RANGES = Chart("usual-ranges", RangesRow, added=True)
ATTACK_RATES = Chart("attack-rates", RateRow, span=(1, None), added=True)
MONSTER_THAC0 = Chart("monster-thac0", MonsterRow, span=(0, None), added=True)
SAVES = {
    group: Chart(f"{group}-saves", SavesRow, span=(0 if group == "warrior" else 1, None), added=True)
    for group in GROUPS
}
RECOVERY = Chart("recovery", DiceRow, check=_check_recovery, added=True)

CHARTS: tuple[Chart[Any], ...] = (
    *(chart for attack in ATTACKS for chart in (HITS[attack], COUNTERS[attack])),
    DICE,
    NUMBERS,
    MODIFIERS,
    THAC0,
    STRENGTH,
    EXCEPTIONAL_STRENGTH,
    DEXTERITY,
    WEAPON_MODIFIERS,
    COVER,
    USUAL_RANGES,
    ATTACK_RATES,
    MONSTER_THAC0,
    *SAVES.values(),
    RECOVERY,
)
