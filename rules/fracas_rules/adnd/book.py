"""One table's charts and settings, in a form that is quick to play from."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from msgspec import Struct

from fracas_rules import kit
from fracas_rules.adnd import charts as chart
from fracas_rules.adnd.attacks import ATTACKS
from fracas_rules.adnd.hit_dice import read_hit_dice
from fracas_rules.adnd.results import Result, read_row
from fracas_rules.adnd.settings import Settings
from fracas_rules.adnd.sheet import SAVES, Sheet
from fracas_rules.adnd.state import State
from fracas_rules.adnd.weapons import Weapon, halves
from fracas_rules.kit import (
    Band,
    BodyPart,
    Chart,
    Charts,
    Mod,
    Origin,
    Ref,
    Scale,
    capitalised,
    derived,
    dice,
    row_for,
)

D6, D10, D20, D100 = dice("1D6"), dice("1D10"), dice("1D20"), dice("1D100")
_FATAL = {"at-minus-ten": -10, "at-zero": 0}


@dataclass(frozen=True, eq=False, slots=True)
class ChartRow:
    """A row of a result chart, read."""

    number: int
    name: str | None
    label: str
    part: BodyPart | None
    call_when_free: bool
    result: Result | Scale[Result]
    """A scale if the row rolls a second d6."""
    origin: Origin
    ref: Ref


class ResultChart:
    def __init__(self, source: Chart[Any], rows: Sequence[chart.ResultRow]) -> None:
        self.ref = source.ref()
        self.rows = tuple(_read(row, source.ref(row)) for row in rows)
        self.scale = Scale(Band(row.number, row, row.label, row.origin, row.ref) for row in self.rows)

    def worth_calling(self, *, free: bool) -> list[ChartRow]:
        """The rows to offer for a called shot: one of each that are alike, and none that only invites a counter."""
        allowed = [row for row in self.rows if free or not row.call_when_free]
        distinct: dict[object, ChartRow] = {}
        for row in allowed:
            if not (isinstance(row.result, Result) and row.result.countered):
                distinct.setdefault((row.name, row.result), row)
        return list(distinct.values()) or allowed


def _read(row: chart.ResultRow, ref: Ref) -> ChartRow:
    spans = read_row(row.result)
    bands = [Band(span.high, span.result, capitalised(span.words)) for span in spans]
    label = ", ".join(filter(None, (f"Row {row.id}", row.name, spans[0].words if len(spans) == 1 else None)))
    result = spans[0].result if len(spans) == 1 else Scale(bands)
    call_when_free = isinstance(row, chart.HitRow) and row.call_when_free
    return ChartRow(int(row.id), row.name, label, row.part, call_when_free, result, row.origin, ref)


class Build(Struct, frozen=True):
    """What the charts make of one sheet."""

    thac0: int
    to_hit: tuple[Mod, ...]
    """THAC0 counts against the roll, so that an attack hits when the d20 and all its modifiers reach 0."""
    strength: int
    """18/xx counts as 18."""
    strength_row: chart.StrengthRow
    damage: Mod
    strength_bonus: int
    dexterity_bonus: int
    to_shoot: tuple[Mod, ...]
    """As `to_hit`, with Dexterity in the place of Strength."""
    attacks: tuple[int, int]
    """In two rounds of melee, without a specialised weapon and with one."""
    saves: dict[str, tuple[Mod, Ref]]
    """Each figure counts against the roll, as THAC0 does."""


class Book:
    def __init__(self, settings: Settings, charts: Charts) -> None:
        self.always_damage = settings.always_damage
        self.extra_attacks = settings.extra_attacks
        self.hit_helpless = settings.hit_helpless
        self.fatal = _FATAL.get(settings.death)
        """The hit points at which lasting damage kills, if any do."""
        self.hits = {a: ResultChart(chart.HITS[a], charts[chart.HITS[a]]) for a in ATTACKS}
        self.counters = {a: ResultChart(chart.COUNTERS[a], charts[chart.COUNTERS[a]]) for a in ATTACKS}
        self.modifiers = {
            row.id: Mod(row.name, row.value, row.origin)
            for rows in (charts[chart.MODIFIERS], charts[chart.WEAPON_MODIFIERS])
            for row in rows
        }
        self.cover = charts[chart.COVER]
        self.recovery = charts.by_id(chart.RECOVERY)
        self._usual_ranges = {row.id: (row.short, row.medium, row.long) for row in charts[chart.USUAL_RANGES]}
        self.dice = {row.id: (dice(row.dice), row.origin, chart.DICE.ref(row)) for row in charts[chart.DICE]}
        self.numbers = charts.by_id(chart.NUMBERS)
        self._charts = charts

    def per_point(self, label: str, number: str, points: int, about: str | None = None) -> Mod:
        """A figure of the numbers chart, so many times over."""
        return Mod(label, self.numbers[number].value * points, self.numbers[number].origin, about)

    def ranges(self, weapon: Weapon) -> tuple[int, ...]:
        return weapon.ranges or self._usual_ranges[weapon.kind]

    @derived
    def build(self, sheet: Sheet) -> Build:
        charts = self._charts
        if isinstance(sheet.strength, str):
            strength, row = 18, row_for(charts[chart.EXCEPTIONAL_STRENGTH], int(sheet.strength[3:]) or 100)
        else:
            strength, row = sheet.strength, row_for(charts[chart.STRENGTH], sheet.strength)
        # A monster saves as a warrior.
        levels = sheet.levels() if sheet.hit_dice is None else {"warrior": read_hit_dice(sheet.hit_dice).level}
        thac0, dexterity = self._thac0(sheet, levels), row_for(charts[chart.DEXTERITY], sheet.dex)
        rates = row_for(charts[chart.ATTACK_RATES], levels.get("warrior", 1))
        warrior = "warrior" in levels and sheet.hit_dice is None
        return Build(
            thac0=-thac0.value,
            to_hit=(thac0, Mod("Strength", row.hit, row.origin)) if row.hit else (thac0,),
            to_shoot=(thac0, Mod("Dexterity", dexterity.bonus, dexterity.origin)) if dexterity.bonus else (thac0,),
            attacks=(halves(rates.plain), halves(rates.specialised)) if warrior else (2, 2),
            saves={save: self._save(sheet, levels, save) for save in SAVES},
            strength=strength,
            strength_row=row,
            damage=Mod("Strength", row.damage, row.origin),
            strength_bonus=max(0, row.damage),
            dexterity_bonus=dexterity.bonus,
        )

    def _thac0(self, sheet: Sheet, levels: dict[str, int]) -> Mod:
        """A multi-class takes the best."""
        if sheet.thac0 is not None:
            return Mod("THAC0", -sheet.thac0, "base")
        if sheet.hit_dice is not None:
            row = row_for(self._charts[chart.MONSTER_THAC0], levels["warrior"])
            return Mod("THAC0", -row.thac0, row.origin)
        classes = (each for each in self._charts[chart.THAC0] if each.id in levels)
        best, origin = min((c.first - c.points * ((levels[c.id] - 1) // c.levels), c.origin) for c in classes)
        return Mod("THAC0", -best, origin)

    def _save(self, sheet: Sheet, levels: dict[str, int], save: str) -> tuple[Mod, Ref]:
        """A multi-class takes the best."""
        label = f"Save against {save}"
        if (written := getattr(sheet.saves, save, None)) is not None:
            return Mod(label, -written, "base"), Ref("saving-throws")
        rows = ((chart.SAVES[group], row_for(self._charts[chart.SAVES[group]], n)) for group, n in levels.items())
        source, row = min(rows, key=lambda each: getattr(each[1], save))
        return Mod(label, -getattr(row, save), row.origin), source.ref(row)


Fight = kit.Fight[Sheet, State, Book]
