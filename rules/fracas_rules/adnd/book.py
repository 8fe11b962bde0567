"""One table's charts and settings, in a form that is quick to play from."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated, Any

from msgspec import Meta, Struct

from fracas_rules import kit
from fracas_rules.adnd import charts as chart
from fracas_rules.adnd.attacks import ATTACKS
from fracas_rules.adnd.results import Result, read_row
from fracas_rules.adnd.sheet import Sheet
from fracas_rules.adnd.state import State
from fracas_rules.kit import Band, BodyPart, Chart, Charts, Mod, Origin, Ref, Scale, derived, dice, row_for

D6, D10, D20, D100 = dice("1D6"), dice("1D10"), dice("1D20"), dice("1D100")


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
    bands = [Band(span.high, span.result, span.words[0].upper() + span.words[1:]) for span in spans]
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


_HURTS = "A result that says nothing of damage, such as a free attack, also deals normal damage"


class Settings(Struct, frozen=True, forbid_unknown_fields=True):
    always_damage: Annotated[bool, Meta(title="Every result hurts", description=_HURTS)] = False


class Book:
    def __init__(self, settings: Settings, charts: Charts) -> None:
        self.always_damage = settings.always_damage
        self.hits = {a: ResultChart(chart.HITS[a], charts[chart.HITS[a]]) for a in ATTACKS}
        self.counters = {a: ResultChart(chart.COUNTERS[a], charts[chart.COUNTERS[a]]) for a in ATTACKS}
        self.modifiers = {row.id: Mod(row.name, row.value, row.origin) for row in charts[chart.MODIFIERS]}
        self.dice = {row.id: (dice(row.dice), row.origin, chart.DICE.ref(row)) for row in charts[chart.DICE]}
        self.numbers = charts.by_id(chart.NUMBERS)
        self._charts = charts

    def per_point(self, label: str, number: str, points: int, about: str | None = None) -> Mod:
        """A figure of the numbers chart, so many times over."""
        return Mod(label, self.numbers[number].value * points, self.numbers[number].origin, about)

    @derived
    def build(self, sheet: Sheet) -> Build:
        charts = self._charts
        if isinstance(sheet.strength, str):
            strength, row = 18, row_for(charts[chart.EXCEPTIONAL_STRENGTH], int(sheet.strength[3:]) or 100)
        else:
            strength, row = sheet.strength, row_for(charts[chart.STRENGTH], sheet.strength)
        progress = charts.by_id(chart.THAC0)[sheet.character_class]
        by_class = progress.first - progress.points * ((sheet.level - 1) // progress.levels)
        thac0 = by_class if sheet.thac0 is None else sheet.thac0
        to_hit = (
            Mod("THAC0", -thac0, progress.origin if sheet.thac0 is None else "base"),
            *([Mod("Strength", row.hit, row.origin)] if row.hit else []),
        )
        return Build(
            thac0=thac0,
            to_hit=to_hit,
            strength=strength,
            strength_row=row,
            damage=Mod("Strength", row.damage, row.origin),
            strength_bonus=max(0, row.damage),
            dexterity_bonus=row_for(charts[chart.DEXTERITY], sheet.dex).bonus,
        )


Fight = kit.Fight[Sheet, State, Book]
