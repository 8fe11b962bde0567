"""A rule set's book: one table's settings and charts, as attributes for its rules to read."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, cast

from fracas_rules.engine.charts import BR, Chart, Charts, R
from fracas_rules.engine.dice import Band, Scale
from fracas_rules.engine.forms import in_words

Span = tuple[int | None, int | None]


@dataclass(frozen=True, eq=False)
class _ChartById(Chart[Any]):
    pass


def chart(
    id: str,
    row: type[R],
    span: Span | None = None,
    check: Callable[[Sequence[R]], None] | None = None,
    *,
    added: bool = False,
) -> tuple[R, ...]:
    """Declares an attribute of a `ChartBook` that has a chart's rows in order. It takes what `Chart` takes."""
    return cast(Any, Chart(id, row, span, check, added))  # type: ignore[no-any-return]


def chart_by_id(
    id: str,
    row: type[R],
    span: Span | None = None,
    check: Callable[[Sequence[R]], None] | None = None,
    *,
    added: bool = False,
) -> dict[str, R]:
    """As `chart`, for rows that are looked up by their ids."""
    return cast(Any, _ChartById(id, row, span, check, added))  # type: ignore[no-any-return]


class ChartBook:
    """Subclass this, and declare each chart once, as `ranges = chart("ranges", RangeRow)`, or a dict of such.

    The subclass is then the rule set's `open_book`, and its `charts` are the rule set's.
    """

    charts: ClassVar[tuple[Chart[Any], ...]] = ()
    _declared: ClassVar[Mapping[str, Any]] = {}

    def __init_subclass__(cls) -> None:
        for name, value in list(vars(cls).items()):
            found = tuple(value.values()) if isinstance(value, dict) else (value,)
            if found and all(isinstance(each, Chart) for each in found):
                cls.charts, cls._declared = (*cls.charts, *found), {**cls._declared, name: value}
                delattr(cls, name)

    def __init__(self, settings: Any, charts: Charts) -> None:
        def rows(declared: Any) -> Any:
            if isinstance(declared, dict):
                return {key: rows(each) for key, each in declared.items()}
            return charts.by_id(declared) if isinstance(declared, _ChartById) else charts[declared]

        self.settings = settings
        for name, declared in self._declared.items():
            setattr(self, name, rows(declared))


def as_scale(rows: Sequence[BR], names: Mapping[str, str] = {}) -> Scale[BR]:
    """For `look_up`, which then gives the row. A row is called by its id in words, unless it is in `names`."""
    return Scale(Band(row.high, row, names.get(row.id) or in_words(row.id), row.origin, row.ref) for row in rows)
