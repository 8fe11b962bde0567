"""The columns of each chart. The rows are in charts.toml."""

from collections.abc import Sequence
from typing import Annotated, Any, Literal

from msgspec import Meta

from fracas_rules.d100.sheet import Characteristic
from fracas_rules.kit import BandRow, Chart, DiceText, Row, dice, labelled

Grade = Literal["fumble", "miss", "glance", "hit", "x2", "x4"]
Word = Literal[
    "glance",
    "hit",
    "x2",
    "x4",
    "parry",
    "riposte",
    "counter",
    "attacker-drops",
    "defender-drops",
    "attacker-breaks",
    "defender-breaks",
]
Part = Literal[
    "skull",
    "eye",
    "ear",
    "nose",
    "jaw",
    "neck",
    "shoulder",
    "chest",
    "abdomen",
    "hip",
    "groin",
    "upper-arm",
    "elbow",
    "lower-arm",
    "wrist",
    "hand",
    "thigh",
    "knee",
    "shin",
    "ankle",
    "foot",
]

GRADES: dict[Grade, str] = {
    "fumble": "Fumble",
    "miss": "Miss",
    "glance": "Glance",
    "hit": "Hit",
    "x2": "×2",
    "x4": "×4",
}
SUCCESSES: tuple[Grade, ...] = ("glance", "hit", "x2", "x4")
MOST_HITS = 20

Modifier = Annotated[int, Meta(ge=-500, le=500)]
Face = Annotated[int, Meta(ge=0, le=100)]
Words = Annotated[tuple[Annotated[Word, labelled("Result", {"x2": "×2", "x4": "×4"})], ...], Meta(max_length=4)]


class StrikeRow(BandRow, frozen=True, kw_only=True):
    x4: Annotated[Face, Meta(title="×4 up to")]
    x2: Annotated[Face, Meta(title="×2 up to")]
    fumble: Annotated[int, Meta(ge=2, le=101, title="Fumble from")]


class OpposedRow(Row, frozen=True, kw_only=True):
    fumble: Words
    miss: Words
    glance: Words
    hit: Words
    x2: Annotated[Words, Meta(title="×2")]
    x4: Annotated[Words, Meta(title="×4")]


class ModifierRow(Row, frozen=True, kw_only=True):
    modifier: Modifier


class SizeRow(Row, frozen=True, kw_only=True):
    strike: Modifier
    damage: Modifier


class LocationRow(BandRow, frozen=True, kw_only=True):
    maims: Annotated[Characteristic, Meta(title="Maiming lowers")]


class PartsRow(Row, frozen=True, kw_only=True):
    one: Annotated[Part, Meta(title="1")]
    two: Annotated[Part, Meta(title="2")]
    three: Annotated[Part, Meta(title="3")]
    four: Annotated[Part, Meta(title="4")]
    five: Annotated[Part, Meta(title="5")]
    six: Annotated[Part, Meta(title="6")]
    vital: Annotated[tuple[Part, ...], Meta(max_length=6)] = ()

    @property
    def parts(self) -> tuple[Part, ...]:
        return self.one, self.two, self.three, self.four, self.five, self.six


class EffectRow(BandRow, frozen=True, kw_only=True):
    amount: Annotated[DiceText, Meta(title="Rounds or points")] = "0"

    def __post_init__(self) -> None:
        dice(self.amount)


class DamageRow(EffectRow, frozen=True, kw_only=True):
    shock: Annotated[bool, Meta(title="Shock roll")] = False


class AutofireRow(Row, frozen=True, kw_only=True):
    hits: DiceText

    def __post_init__(self) -> None:
        rolled = dice(self.hits)
        if rolled.total(rolled.count * rolled.sides) > MOST_HITS:
            raise ValueError(f"a burst can hit at most {MOST_HITS} times")


class PointsRow(Row, frozen=True, kw_only=True):
    points: Annotated[int, Meta(ge=0, le=9999)]


class StaminaRow(Row, frozen=True, kw_only=True):
    divisor: Annotated[int, Meta(ge=1, le=100, title="Stamina is divided by")]


class RecoveryRow(Row, frozen=True, kw_only=True):
    points: Annotated[Annotated[int, Meta(ge=1, le=999)] | None, Meta(title="Points of healing")] = None
    days: Annotated[Annotated[int, Meta(ge=0, le=3650)] | None, Meta(title="Days of rest")] = None


def _check_strikes(rows: Sequence[StrikeRow]) -> None:
    for row in rows:
        if not row.x4 <= row.x2 < row.fumble:
            raise ValueError(f"row “{row.id}” must run upwards from ×4 through ×2 to the fumble")


def _check_opposed(rows: Sequence[OpposedRow]) -> None:
    for row in rows:
        for grade, label in GRADES.items():
            if sum(word in SUCCESSES for word in getattr(row, grade)) > 1:
                raise ValueError(f"row “{row.id}” lands in more than one way under “{label}”")


STRIKE = Chart("strike", StrikeRow, (None, None), _check_strikes)
OPPOSED = Chart("opposed", OpposedRow, check=_check_opposed)
MODIFIERS = Chart("modifiers", ModifierRow)
SIZES = Chart("size", SizeRow)
LOCATION = Chart("location", LocationRow, (1, 6))
PARTS = Chart("parts", PartsRow)
DAMAGE = Chart("damage", DamageRow, (None, None))
SHOCK = Chart("shock", EffectRow, (1, 100))
AUTOFIRE = Chart("autofire", AutofireRow)
FATIGUE = Chart("fatigue-points", PointsRow, added=True)
FATIGUE_LIMIT = Chart("fatigue-limit", StaminaRow, added=True)
BREAKAGE = Chart("breakage", PointsRow, added=True)
ANIMAL_SHOCK = Chart("animal-shock", EffectRow, (1, 100), added=True)
RECOVERY = Chart("recovery", RecoveryRow, added=True)
CHARTS: tuple[Chart[Any], ...] = (
    *(STRIKE, OPPOSED, MODIFIERS, SIZES, LOCATION, PARTS, DAMAGE, SHOCK, AUTOFIRE),
    *(FATIGUE, FATIGUE_LIMIT, BREAKAGE, ANIMAL_SHOCK, RECOVERY),
)
