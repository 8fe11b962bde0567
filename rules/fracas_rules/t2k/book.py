"""One table's settings and charts, laid out for quick use."""

from collections.abc import Mapping
from typing import Any

from fracas_rules import kit
from fracas_rules.kit import Band, BandRow, Chart, Charts, Scale, in_words
from fracas_rules.t2k import charts as chart
from fracas_rules.t2k.settings import Settings
from fracas_rules.t2k.sheet import Sheet
from fracas_rules.t2k.state import ANIMAL_NAMES, State


class Book:
    def __init__(self, settings: Settings, charts: Charts) -> None:
        self.settings = settings
        self.edition = charts.by_id(chart.EDITIONS)[settings.edition]
        self.difficulties = charts[chart.DIFFICULTIES]
        self.tasks = charts.by_id(chart.TASKS) | charts.by_id(chart.FURTHER_TASKS)
        self.task_refs = {row.id: each.ref(row) for each in (chart.TASKS, chart.FURTHER_TASKS) for row in charts[each]}
        self.distances = charts.by_id(chart.DISTANCES)
        self.metres = {row.id: row.metres for row in self.distances.values()}
        self.strikes = charts.by_id(chart.STRIKES)
        self.base_damage = charts[chart.BASE_DAMAGE]
        self.locations = _scale(charts, chart.HIT_LOCATIONS)
        self.positions = charts.by_id(chart.POSITIONS)
        self.control_locations = _scale(charts, chart.CONTROL_LOCATIONS)
        self.styles = charts.by_id(chart.STYLES)
        self.armour = charts.by_id(chart.ARMOUR)
        self.capacities = charts.by_id(chart.CAPACITIES)
        self.wound_levels = charts[chart.WOUNDS][0 if self.edition.scratches else 1 :]
        self.animal_locations = _scale(charts, chart.HIT_LOCATIONS, ANIMAL_NAMES)
        self.animal_control_locations = _scale(charts, chart.CONTROL_LOCATIONS, ANIMAL_NAMES)
        self.range_bands = charts[chart.RANGE_BANDS]
        self.always_misses = charts.by_id(chart.AUTOMATIC_MISSES)[settings.edition]
        self.bullet_armour = charts.by_id(chart.BULLET_ARMOUR)
        self.healing = charts.by_id(chart.HEALING)


def _scale(charts: Charts, bands: Chart[BandRow], names: Mapping[str, str] = {}) -> Scale[Any]:
    return Scale(
        Band(row.high, row.id, names.get(row.id) or in_words(row.id), row.origin, bands.ref(row))
        for row in charts[bands]
    )


Fight = kit.Fight[Sheet, State, Book]
Fighter = kit.Fighter[Sheet, State]
