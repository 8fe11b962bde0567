"""A rule set's charts: validated data, over which a table lays its house rules."""

import tomllib
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from importlib.resources import files
from itertools import pairwise
from typing import Any, ClassVar, Generic, TypeVar, dataclass_transform

import msgspec
from msgspec import Struct

from fracas_schema.answers import Article
from fracas_schema.cards import Ref
from fracas_schema.validation import parse, quoted, suggestion
from fracas_schema.values import Data, Origin, Refusal


@dataclass_transform(frozen_default=True)
class Row(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True, dict=True):
    """The base of a chart's row type. Its other fields are the columns; bound them, since the GM can edit them."""

    id: str
    origin: Origin
    ref: ClassVar[Ref]
    """Its place in the reference, for a card to cite. `Charts` gives one to each of its rows."""


class BandRow(Row, frozen=True, kw_only=True):
    """A row that covers the numbers from `low` to `high`. None is an open end."""

    low: int | None = None
    high: int | None = None


R = TypeVar("R", bound=Row)


@dataclass(frozen=True, eq=False)
class Chart(Generic[R]):
    """Declares a chart, whose title and rows stand under its id in the rule set's reference."""

    id: str
    row: type[R]
    span: tuple[int | None, int | None] | None = None
    """For band rows: the numbers that they must cover, in order, with no gap or overlap."""
    check: Callable[[Sequence[R]], None] | None = None
    """Raises ValueError, naming the row, if the rows do not make sense together."""
    added: bool = False
    """It came after the rule set's `version`, and nothing played before reads it. Stored exchanges then still run."""

    def ref(self, row: R | None = None) -> Ref:
        return Ref(self.id, row.id if row else None)


class ChartText(Struct, frozen=True, forbid_unknown_fields=True):
    section: str
    title: str
    rows: tuple[Data, ...]
    note: str = ""


class Reference(Struct, frozen=True, forbid_unknown_fields=True):
    """A rule set's data: `[charts.ID]` tables and `[[articles]]`."""

    charts: dict[str, ChartText] = {}
    articles: tuple[Article, ...] = ()


def read_reference(toml: str) -> Reference:
    return msgspec.convert(tomllib.loads(toml), Reference)


def package_reference(package: str, *names: str) -> Reference:
    """The reference that is spread over some TOML files of a package."""
    return read_reference("\n".join(files(package).joinpath(name).read_text("utf-8") for name in names))


class Charts:
    """The rows in force at one table. An edited row has the origin `house`."""

    def __init__(self, charts: Sequence[Chart[Any]], reference: Reference, house: Mapping[str, Sequence[Data]]) -> None:
        known = [chart.id for chart in charts]
        for chart_id in house:
            if chart_id not in known:
                raise Refusal("invalid", f"There is no chart {quoted(chart_id)}.{suggestion(chart_id, known)}")
        self._rows: dict[str, tuple[Any, ...]] = {}
        self.house: dict[str, tuple[Data, ...]] = {}
        """By chart, the rows that really differ from the rule set's."""
        for chart in charts:
            self._lay(chart, reference.charts[chart.id], house.get(chart.id, ()))

    def __getitem__(self, chart: Chart[R]) -> tuple[R, ...]:
        return self._rows[chart.id]

    def by_id(self, chart: Chart[R]) -> dict[str, R]:
        return {row.id: row for row in self[chart]}

    def _lay(self, chart: Chart[Any], text: ChartText, edits: Sequence[Data]) -> None:
        rows = {data["id"]: msgspec.convert(data, chart.row) for data in text.rows}
        printed = dict(rows)
        for edit in edits:
            row_id = edit.get("id")
            if not isinstance(row_id, str):
                raise Refusal("invalid", f"Each row for the chart “{text.title}” needs its “id”, as text.")
            if row_id not in rows:
                hint = suggestion(row_id, rows)
                raise Refusal("invalid", f"The chart “{text.title}” has no row {quoted(row_id)}.{hint}")
            whole = msgspec.to_builtins(rows[row_id]) | edit | {"origin": printed[row_id].origin}
            row = parse(whole, chart.row, f"row “{row_id}” of “{text.title}”")
            rows[row_id] = row if row == printed[row_id] else msgspec.structs.replace(row, origin="house")
        self._rows[chart.id] = tuple(rows.values())
        for row in rows.values():
            vars(row)["ref"] = chart.ref(row)
        if edited := tuple(msgspec.to_builtins(row) for row in rows.values() if row != printed[row.id]):
            self.house[chart.id] = edited
        try:
            if chart.span:
                check_bands(self._rows[chart.id], *chart.span)
            if chart.check:
                chart.check(self._rows[chart.id])
        except ValueError as error:
            raise Refusal("invalid", f"In the chart “{text.title}”, {error}.") from None


def check_bands(rows: Sequence[BandRow], low: int | None, high: int | None) -> None:
    """Raises ValueError, naming the rows, unless they cover `low` to `high` in order and exactly once."""
    for row in rows:
        if row.low is not None and row.high is not None and row.low > row.high:
            raise ValueError(f"row “{row.id}” ends at {row.high}, before it starts at {row.low}")
    for row, edge, wanted, verb in ((rows[0], rows[0].low, low, "start"), (rows[-1], rows[-1].high, high, "end")):
        if edge != wanted:
            where = "be open there" if wanted is None else f"{verb} at {wanted}"
            raise ValueError(f"row “{row.id}” must {where}, since the chart {verb}s with it")
    for lower, upper in pairwise(rows):
        if lower.high is None or upper.low is None or upper.low <= lower.high:
            raise ValueError(f"rows “{lower.id}” and “{upper.id}” overlap")
        if upper.low > lower.high + 1:
            missed = f"{lower.high + 1}" if upper.low == lower.high + 2 else f"{lower.high + 1} to {upper.low - 1}"
            raise ValueError(f"there is a gap between rows “{lower.id}” and “{upper.id}”: none covers {missed}")


BR = TypeVar("BR", bound=BandRow)


def row_for(rows: Sequence[BR], number: int) -> BR:
    """The band row that covers a number, or the nearer end."""
    for row in rows:
        if row.high is None or number <= row.high:
            return row
    return rows[-1]
