"""A sheet's values in words, by the titles and labels of the rule set's form, and what differs between two sheets."""

from collections.abc import Iterator
from typing import Any

from fracas_rules.interface import Rules, form_schema, in_words
from fracas_schema.documents import Written
from fracas_schema.values import JsonSchema
from fracas_schema.views import SheetChange
from fracas_server.table.sheets.merging import by_name


def shape_of(field: JsonSchema) -> JsonSchema:
    """A field that may be null, as the one that it is otherwise."""
    kinds = [kind for kind in field.get("anyOf", ()) if kind.get("type") != "null"]
    return (kinds[0] if kinds else {}) | field


def fields_of(form: JsonSchema) -> dict[str, JsonSchema]:
    return {name: shape_of(field) for name, field in form.get("properties", {}).items()}


def said(field: JsonSchema, value: Any) -> str:
    """Empty for nothing."""
    if isinstance(value, bool):
        return "Yes" if value else "No"
    if isinstance(value, list):
        return ", ".join(said(shape_of(field.get("items", {})), item) for item in value)
    if isinstance(value, dict):
        inner = fields_of(field)
        parts = (
            (name, said(inner.get(name, {}), part))
            for name, part in value.items()
            if name != "icon" and (name == "name" or name not in inner or part != inner[name].get("default"))
        )
        return ", ".join(
            words if name == "name" else f"{_title(inner, name)} {words}" for name, words in parts if words
        )
    if isinstance(value, float):
        return f"{value:.15g}"
    return "" if value is None else str(field.get("labels", {}).get(str(value), value))


def changes(rules: Rules, old: Written, new: Written) -> tuple[SheetChange, ...]:
    found = [SheetChange(label="Name", old=old.name, new=new.name)] if old.name != new.name else []
    if old.portrait != new.portrait:
        was, now = "the old picture" * bool(old.portrait), "a new picture" * bool(new.portrait)
        found.append(SheetChange(label="Portrait", old=was, new=now))
    if old.icon != new.icon:
        found.append(SheetChange(label="Icon", old=in_words(old.icon or ""), new=in_words(new.icon or "")))
    return (*found, *_differences(form_schema(rules.ruleset.sheet), (), old.sheet, new.sheet))


def as_line(change: SheetChange) -> str:
    return f"{change.label}: {change.old or 'none'} → {change.new or 'none'}"


def _title(fields: dict[str, JsonSchema], name: str) -> str:
    return str(fields.get(name, {}).get("title") or in_words(name)).lower() if name in fields else name


def _differences(field: JsonSchema, labels: tuple[str, ...], old: Any, new: Any) -> Iterator[SheetChange]:
    if old == new:
        return
    label, inner = " · ".join(labels), fields_of(field)
    if field.get("control") == "extras" or (isinstance(old, dict) and isinstance(new, dict)):
        old, new = old or {}, new or {}
        for name in old | new:
            title = inner[name]["title"] if name in inner else name
            was, now = (each.get(name, inner.get(name, {}).get("default")) for each in (old, new))
            yield from _differences(inner.get(name, {}), (*labels, title), was, now)
    elif field.get("control") in ("weapons", "powers"):
        before, after = by_name(old or []), by_name(new or [])
        for key in before | after:
            own = labels if key not in before or key not in after else (*labels, key[0])
            yield from _differences(shape_of(field["items"]), own, before.get(key), after.get(key))
        was, now = ([key[0] for key in one if key in other] for one, other in ((before, after), (after, before)))
        if was != now:
            yield SheetChange(label=f"{label}, in order", old=", ".join(was), new=", ".join(now))
    elif (words := (said(field, old), said(field, new))) != ("", ""):
        yield SheetChange(label=label, old=words[0], new=words[1])
