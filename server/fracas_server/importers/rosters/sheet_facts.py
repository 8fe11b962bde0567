"""A sheet in words, for the preview of an import."""

from collections.abc import Collection, Iterator, Sequence
from typing import Any

from fracas_rules.interface import Rules, Standstill, form_schema, plain
from fracas_schema.answers import ImportFact
from fracas_schema.exchanges import Inputs, Piece, Terrain
from fracas_schema.values import Data, JsonSchema
from fracas_server.counting import some_of
from fracas_server.importers.sheet_fields import items, options, parts

_ARMS = ("weapon", "weapons")
_MOST_LISTED = 24


def facts(
    rules: Rules, sheets: Sequence[Data], given: Collection[str], was: Data | None, state: Data | None
) -> Iterator[ImportFact]:
    """Of the creatures of one row. `was` is the sheet that the first of them has now, if it is being updated."""
    if not sheets:
        return
    for name, field in parts(form_schema(rules.ruleset.sheet)).items():
        if name == "weapon" and rules.full:
            continue
        armed = name == "weapons" and rules.full is not None
        alike = all(sheet[name] == sheets[0][name] for sheet in sheets)
        each = [
            _arms(rules, sheet) if armed else _in_words(sheet[name], field)
            for sheet in (sheets[:1] if alike else sheets)
        ]
        before = was and (_arms(rules, was) if armed else _in_words(was.get(name), field))
        changed = was is not None and before != each[0]
        if any(each) or changed:
            yield ImportFact(
                label=field["title"],
                value=some_of(each, _MOST_LISTED) or "none",
                given=changed or any(key in given for key in (_ARMS if armed else (name,))),
                was=(before or "none") if changed else None,
            )
    if state is not None and state != plain(rules.ruleset.state()):
        piece = Piece(
            id="", side="", sheet=sheets[0], state={k: v for k, v in state.items() if k != "engine"}, at=(0, 0)
        )
        fight = Standstill(rules, Inputs(grid=rules.ruleset.grid, terrain=Terrain(), pieces=(piece,)))
        status = fight.status(fight.fighters[""], figures=False)
        if status.wounds:
            yield ImportFact(label="Hurt", value=status.health_detail, given=True, was=None)


def _arms(rules: Rules, sheet: Data) -> str:
    return "; ".join(f"{arm.name} ({arm.summary})" for arm in rules.lone_fighter(sheet).gear.own)


def _in_words(value: Any, schema: JsonSchema) -> str:
    if isinstance(value, dict):
        inner = parts(schema)
        if "name" in inner:
            return str(value["name"])
        told = ((inner.get(key, {"title": key}), each) for key, each in value.items())
        return ", ".join(f"{part['title']} {words}" for part, each in told if (words := _in_words(each, part)))
    if isinstance(value, list | tuple):
        return ", ".join(_in_words(each, items(schema) or {}) for each in value)
    if isinstance(value, bool):
        return "yes" if value else "no"
    labels = (each["labels"][str(value)] for each in options(schema) if str(value) in each.get("labels", ()))
    return "" if value is None else str(next(labels, value))
