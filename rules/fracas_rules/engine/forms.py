"""JSON Schema for the forms that the browser draws: sheets, options, settings and chart rows."""

from collections.abc import Iterable, Mapping
from functools import cache
from typing import Any, TypeVar, dataclass_transform, get_args

import msgspec
from msgspec import Meta, Struct

from fracas_schema.values import JsonSchema

V = TypeVar("V")

_OF_THE_FIELD = ("title", "description", "headings", "distance", "for")


@dataclass_transform(frozen_default=True)
class Form(Struct, frozen=True, forbid_unknown_fields=True, cache_hash=True):
    """The base of what a user fills in: a sheet, settings, a situation or options. Give every field a default."""


def between(least: float, most: float, description: str | None = None, *, title: str | None = None) -> Meta:
    """Annotates a number with its bounds."""
    return Meta(ge=least, le=most, title=title, description=description)


def titled(title: str, description: str | None = None) -> Meta:
    """Annotates a field whose title is not its id in words."""
    return Meta(title=title, description=description)


def only_for(*kinds: str) -> Meta:
    """Annotates a weapon's field that the form shows only while the weapon is of one of these kinds."""
    return Meta(extra_json_schema={"for": {"kind": list(kinds)}})


def labelled(title: str, labels: Mapping[str, str], description: str | None = None) -> Meta:
    """Annotates a field of choices. A choice with no label is shown as its id, in words."""
    return Meta(title=title, description=description, extra_json_schema={"labels": dict(labels)})


def in_order(choices: Any, title: str, description: str | None = None) -> Meta:
    """Annotates a field with the `Literal` of its choices, which the form then lists in that order, not by name."""
    return labelled(title, {choice: in_words(choice) for choice in get_args(choices)}, description)


def headed(*headings: str) -> Meta:
    """Annotates a sheet's field with the headings, besides its id and title, that people give it in a roster."""
    return Meta(extra_json_schema={"headings": list(headings)})


def drawn_as(control: str) -> Meta:
    """Annotates a field for which the browser has a control of its own: `icon`, `weapons`, `powers`, `effect`."""
    return Meta(extra_json_schema={"control": control})


DISTANCE = Meta(extra_json_schema={"distance": True})
"""Annotates a field that is in the rule set's `unit`, which a form shows beside its title."""


def overruled(ruling: V | None, actual: V) -> V:
    """What the GM has set in a field of the situation, or else how things stand."""
    return actual if ruling is None else ruling


def in_words(identifier: str) -> str:
    """`right-arm` as "Right arm"."""
    return identifier.replace("-", " ").replace("_", " ").capitalize()


def capitalised(words: str) -> str:
    """With a capital first, and the rest as written: "Old AK"."""
    return words[:1].upper() + words[1:]


def counted(number: int, noun: str) -> str:
    """A number with its noun: "1 round", "3 rounds"."""
    return f"{number} {noun}{'' if number == 1 else 's'}"


def listed(names: Iterable[object], last: str = "and") -> str:
    """One or more names as "a, b and c"."""
    *first, final = map(str, names)
    return f"{', '.join(first)} {last} {final}" if first else final


def form_schema(shape: type) -> JsonSchema:
    """The schema of a struct with no `$ref`, a title on each property, and a label for each choice."""
    return _form_schema(shape)


def with_choices(form: JsonSchema, choices: Mapping[str, Mapping[Any, str]]) -> JsonSchema:
    """A copy of a form in which the named fields list these choices. A field that is given none is left out."""
    fields = dict(form["properties"])
    for name, labels in choices.items():
        if labels:
            field = fields[name]
            unset = [None] if {"type": "null"} in field.get("anyOf", ()) else []
            kept = {key: field[key] for key in ("title", "description", "default") if key in field}
            named = {str(value): label for value, label in labels.items()}
            fields[name] = kept | {"enum": [*unset, *labels], "labels": named}
        else:
            del fields[name]
    return form | {"properties": fields}


def relabelled(form: JsonSchema, labels: Mapping[str, str]) -> JsonSchema:
    """A copy of a form in which these choices have other labels, in whichever field lists them."""
    changed = dict(form)
    if "labels" in form:
        changed["labels"] = {value: labels.get(value, label) for value, label in form["labels"].items()}
    if "anyOf" in form:
        changed["anyOf"] = [relabelled(member, labels) for member in form["anyOf"]]
    if "properties" in form:
        changed["properties"] = {name: relabelled(field, labels) for name, field in form["properties"].items()}
    return changed


@cache
def _form_schema(shape: type) -> JsonSchema:
    (root,), shapes = msgspec.json.schema_components([shape], ref_template="{name}")
    form = _inline(root, shapes, {})
    form.pop("description", None)
    return form


def _inline(schema: JsonSchema, shapes: dict[str, JsonSchema], labels: Mapping[str, str]) -> JsonSchema:
    result: dict[str, Any] = dict(schema)
    if "$ref" in result:
        named = shapes[result.pop("$ref")]
        result = {key: value for key, value in named.items() if key not in ("title", "description")} | result
    labels = result.pop("labels", labels)
    if "enum" in result:
        # msgspec sorts choices; the order of the labels is the one that the author meant.
        places = {value: place for place, value in enumerate(labels)}
        result["enum"] = sorted(result["enum"], key=lambda value: places.get(str(value), len(places)))
        result["labels"] = {str(v): labels.get(str(v), in_words(str(v))) for v in result["enum"] if v is not None}
    if "anyOf" in result:
        result["anyOf"] = [_inline(member, shapes, labels) for member in result["anyOf"]]
        # msgspec takes bounds only on the number itself, but what is said beside them is about the whole field.
        if (first := result["anyOf"][0]).get("type") in ("integer", "number"):
            result = {key: first.pop(key) for key in _OF_THE_FIELD if key in first} | result
    if isinstance(result.get("items"), dict):
        result["items"] = _inline(result["items"], shapes, labels)
    if "properties" in result:
        # A field marked `scenario_only` stands in for a board or earlier play, so a table has no use for it.
        fields = [(name, field) for name, field in result["properties"].items() if not field.get("scenario_only")]
        result["properties"] = {name: {"title": in_words(name)} | _inline(field, shapes, {}) for name, field in fields}
    return result
