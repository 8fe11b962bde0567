"""The columns of each chart. The rows are in charts.toml."""

from collections.abc import Sequence
from typing import Annotated, Literal, get_args

from msgspec import Meta

from fracas_rules.d100.sheet import Characteristic
from fracas_rules.kit import BandRow, ChartBook, DiceText, Row, between, chart, chart_by_id, dice, labelled, titled

Grade = Literal["fumble", "miss", "glance", "hit", "x2", "x4"]
Word = Literal[
    "glance", "hit", "x2", "x4", "parry", "riposte", "counter",
    "attacker-drops", "defender-drops", "attacker-breaks", "defender-breaks",
]  # fmt: skip
Part = Literal[
    "skull", "eye", "ear", "nose", "jaw", "neck", "shoulder", "chest", "abdomen", "hip", "groin",
    "upper-arm", "elbow", "lower-arm", "wrist", "hand", "thigh", "knee", "shin", "ankle", "foot",
]  # fmt: skip

GRADES: dict[Grade, str] = {grade: grade.capitalize().replace("X", "×") for grade in get_args(Grade)}
SUCCESSES: tuple[Grade, ...] = ("glance", "hit", "x2", "x4")
MOST_HITS = 20

Modifier = Annotated[int, between(-500, 500)]
Face = Annotated[int, between(0, 100)]
Words = Annotated[tuple[Annotated[Word, labelled("Result", {"x2": "×2", "x4": "×4"})], ...], Meta(max_length=4)]


class StrikeRow(BandRow, kw_only=True):
    x4: Annotated[Face, titled("×4 up to")]
    x2: Annotated[Face, titled("×2 up to")]
    fumble: Annotated[int, between(2, 101, title="Fumble from")]


class OpposedRow(Row, kw_only=True):
    fumble: Words
    miss: Words
    glance: Words
    hit: Words
    x2: Annotated[Words, titled("×2")]
    x4: Annotated[Words, titled("×4")]


class ModifierRow(Row, kw_only=True):
    modifier: Modifier


class SizeRow(Row, kw_only=True):
    strike: Modifier
    damage: Modifier


class LocationRow(BandRow, kw_only=True):
    maims: Annotated[Characteristic, titled("Maiming lowers")]


class PartsRow(Row, kw_only=True):
    one: Annotated[Part, titled("1")]
    two: Annotated[Part, titled("2")]
    three: Annotated[Part, titled("3")]
    four: Annotated[Part, titled("4")]
    five: Annotated[Part, titled("5")]
    six: Annotated[Part, titled("6")]
    vital: Annotated[tuple[Part, ...], Meta(max_length=6)] = ()

    @property
    def parts(self) -> tuple[Part, ...]:
        return self.one, self.two, self.three, self.four, self.five, self.six


class EffectRow(BandRow, kw_only=True):
    amount: Annotated[DiceText, titled("Rounds or points")] = "0"

    def __post_init__(self) -> None:
        dice(self.amount)


class DamageRow(EffectRow, kw_only=True):
    shock: Annotated[bool, titled("Shock roll")] = False


class AutofireRow(Row, kw_only=True):
    hits: DiceText

    def __post_init__(self) -> None:
        rolled = dice(self.hits)
        if rolled.total(rolled.count * rolled.sides) > MOST_HITS:
            raise ValueError(f"a burst can hit at most {MOST_HITS} times")


class PointsRow(Row, kw_only=True):
    points: Annotated[int, between(0, 9999)]


class StaminaRow(Row, kw_only=True):
    divisor: Annotated[int, between(1, 100, title="Stamina is divided by")]


class RecoveryRow(Row, kw_only=True):
    points: Annotated[int, between(1, 999, title="Points of healing")] | None = None
    days: Annotated[int, between(0, 3650, title="Days of rest")] | None = None


def _check_strikes(rows: Sequence[StrikeRow]) -> None:
    for row in rows:
        if not row.x4 <= row.x2 < row.fumble:
            raise ValueError(f"row “{row.id}” must run upwards from ×4 through ×2 to the fumble")


def _check_opposed(rows: Sequence[OpposedRow]) -> None:
    for row in rows:
        for grade, label in GRADES.items():
            if sum(word in SUCCESSES for word in getattr(row, grade)) > 1:
                raise ValueError(f"row “{row.id}” lands in more than one way under “{label}”")


class D100Charts(ChartBook):
    strikes = chart("strike", StrikeRow, (None, None), _check_strikes)
    opposed_rows = chart("opposed", OpposedRow, check=_check_opposed)
    modifiers = chart_by_id("modifiers", ModifierRow)
    sizes = chart_by_id("size", SizeRow)
    locations = chart_by_id("location", LocationRow, (1, 6))
    parts = chart_by_id("parts", PartsRow)
    damage = chart("damage", DamageRow, (None, None))
    shock = chart("shock", EffectRow, (1, 100))
    autofire = chart_by_id("autofire", AutofireRow)
    fatigue = chart_by_id("fatigue-points", PointsRow, added=True)
    fatigue_limit = chart("fatigue-limit", StaminaRow, added=True)
    breakage = chart_by_id("breakage", PointsRow, added=True)
    animal_shock = chart("animal-shock", EffectRow, (1, 100), added=True)
    recovery = chart_by_id("recovery", RecoveryRow, added=True)
