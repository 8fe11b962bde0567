"""One table's charts and settings, in a form that is quick to play from."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import get_args

from msgspec import Struct
from msgspec.structs import replace

from fracas_rules import kit
from fracas_rules.adnd.attacks import ATTACKS
from fracas_rules.adnd.charts import AdndCharts, HitRow, ResultRow, StrengthRow
from fracas_rules.adnd.hit_dice import read_hit_dice
from fracas_rules.adnd.results import Result, read_row
from fracas_rules.adnd.settings import Settings
from fracas_rules.adnd.sheet import Save, Sheet
from fracas_rules.adnd.state import State
from fracas_rules.adnd.weapons import Weapon, halves
from fracas_rules.kit import Band, BodyPart, Dice, Mod, Origin, Ref, Scale, derived, row_for

D6, D10, D20, D100 = Dice(1, 6), Dice(1, 10), Dice(1, 20), Dice(1, 100)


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
    def __init__(self, rows: Sequence[ResultRow]) -> None:
        self.ref, self.rows = replace(rows[0].ref, row=None), tuple(map(_read, rows))
        self.scale = Scale(Band(row.number, row, row.label, row.origin, row.ref) for row in self.rows)

    def worth_calling(self, *, free: bool) -> list[ChartRow]:
        """The rows to offer for a called shot: one of each that are alike, and none that only invites a counter."""
        allowed = [row for row in self.rows if free or not row.call_when_free]
        distinct: dict[object, ChartRow] = {}
        for row in allowed:
            if not (isinstance(row.result, Result) and row.result.countered):
                distinct.setdefault((row.name, row.result), row)
        return list(distinct.values()) or allowed


class Build(Struct, frozen=True):
    """What the charts make of one sheet."""

    to_hit: tuple[Mod, ...]
    """THAC0 counts against the roll, so that an attack hits when the d20 and all its modifiers reach 0."""
    strength: int
    """18/xx counts as 18."""
    strength_row: StrengthRow
    damage: tuple[Mod, ...]
    strength_bonus: int
    dexterity_bonus: int
    to_shoot: tuple[Mod, ...]
    """As `to_hit`, with Dexterity in the place of Strength."""
    attacks: tuple[int, int]
    """In two rounds of melee, without a specialised weapon and with one."""
    saves: dict[str, tuple[Mod, Ref]]
    """Each figure counts against the roll, as THAC0 does."""

    @property
    def thac0(self) -> int:
        return -self.to_hit[0].value


def _read(row: ResultRow) -> ChartRow:
    first, *more = spans = read_row(row.result)
    result = (
        Scale(Band(span.high, span.result, kit.capitalised(span.words)) for span in spans) if more else first.result
    )
    label = ", ".join(filter(None, (f"Row {row.id}", row.name, None if more else first.words)))
    call_when_free = isinstance(row, HitRow) and row.call_when_free
    return ChartRow(int(row.id), row.name, label, row.part, call_when_free, result, row.origin, row.ref)


class Book(AdndCharts):
    settings: Settings

    def __init__(self, settings: Settings, charts: kit.Charts) -> None:
        super().__init__(settings, charts)
        self.hits = {attack: ResultChart(self.results[attack, "hits"]) for attack in ATTACKS}
        self.counters = {attack: ResultChart(self.results[attack, "counters"]) for attack in ATTACKS}
        self.modifiers = {row.id: Mod(row.name, row.value, row.origin) for row in self.circumstances}
        self.modifiers |= {row.id: Mod(row.name, row.value, row.origin) for row in self.weapon_modifiers.values()}

    def per_point(self, label: str, number: str, points: int, about: str | None = None) -> Mod:
        """A figure of the numbers chart, so many times over."""
        return Mod(label, self.numbers[number].value * points, self.numbers[number].origin, about)

    def ranges(self, weapon: Weapon) -> tuple[int, ...]:
        usual = self.usual_ranges[weapon.kind]
        return weapon.ranges or (usual.short, usual.medium, usual.long)

    @derived
    def build(self, sheet: Sheet) -> Build:
        if isinstance(sheet.strength, str):
            strength, row = 18, row_for(self.exceptional_strength, int(sheet.strength[3:]) or 100)
        else:
            strength, row = sheet.strength, row_for(self.strength, sheet.strength)
        # A monster saves as a warrior.
        levels = sheet.levels() if sheet.hit_dice is None else {"warrior": read_hit_dice(sheet.hit_dice).level}
        thac0, dexterity = self._thac0(sheet, levels), row_for(self.dexterity, sheet.dex)
        rates = row_for(self.attack_rates, levels.get("warrior", 1))
        warrior = "warrior" in levels and sheet.hit_dice is None
        return Build(
            to_hit=(thac0, Mod("Strength", row.hit, row.origin)) if row.hit else (thac0,),
            to_shoot=(thac0, Mod("Dexterity", dexterity.bonus, dexterity.origin)) if dexterity.bonus else (thac0,),
            attacks=(halves(rates.plain), halves(rates.specialised)) if warrior else (2, 2),
            saves={save: self._save(sheet, levels, save) for save in get_args(Save)},
            strength=strength,
            strength_row=row,
            damage=(Mod("Strength", row.damage, row.origin),) if row.damage else (),
            strength_bonus=max(0, row.damage),
            dexterity_bonus=dexterity.bonus,
        )

    def _thac0(self, sheet: Sheet, levels: dict[str, int]) -> Mod:
        """A multi-class takes the best."""
        if sheet.thac0 is not None:
            return Mod("THAC0", -sheet.thac0, "base")
        if sheet.hit_dice is not None:
            row = row_for(self.monster_thac0, levels["warrior"])
            return Mod("THAC0", -row.thac0, row.origin)
        classes = (each for each in self.thac0 if each.id in levels)
        best, origin = min((c.first - c.points * ((levels[c.id] - 1) // c.levels), c.origin) for c in classes)
        return Mod("THAC0", -best, origin)

    def _save(self, sheet: Sheet, levels: dict[str, int], save: str) -> tuple[Mod, Ref]:
        """A multi-class takes the best."""
        label = f"Save against {save}"
        if (written := getattr(sheet.saves, save, None)) is not None:
            return Mod(label, -written, "base"), Ref("saving-throws")
        row = min((row_for(self.saves[group], n) for group, n in levels.items()), key=lambda row: getattr(row, save))
        return Mod(label, -getattr(row, save), row.origin), row.ref


Fight = kit.Fight[Sheet, State, Book]
