"""Which column of a file feeds which field: by its heading, or as the GM says."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from msgspec import Struct
from msgspec.structs import replace

from fracas_rules.interface import AnyRuleSet, form_schema
from fracas_schema.validation import either, quoted, suggestion
from fracas_schema.values import JsonSchema, Refusal
from fracas_server.importers.rosters.counts import NUMBER_HEADINGS
from fracas_server.importers.rows.cells import Rows
from fracas_server.importers.sheet_fields import (
    EXTRA,
    EXTRAS,
    GROUP_COLUMNS,
    OWN_COLUMNS,
    PRINTED,
    SHEET,
    Column,
    Path,
    find_columns,
    items,
    likely_headings,
    parts,
    squeezed,
)

AN_EXTRA = "extra"
"""The field to map a column to, if it is to be kept as an extra under its own heading."""

_LONGEST_LABEL = 120
_WEAPONS_OFFERED = 3
_MAY_BE_A_COUNT = (*NUMBER_HEADINGS, "app", "na", "noappearing", "numberappearing")
"""These may as well number the rows, or say how many a lair usually holds."""
_CURRENT, _FULL = re.compile(r"(.*)\.(?:value|total|base)"), re.compile(r"(.*)(?:\.max| \(max\))")


class Feed(Struct, frozen=True):
    heading: str
    """As in the file, but with a number after it if it stands there twice."""
    column: Column | None
    why_not: str = ""
    """Why it feeds nothing, though its heading suggests a field."""


def key_of(path: Path) -> str:
    """A field as commands and rule sets name it: `ac`, `weapons.2.damage`, `printed.damage`, `side`."""
    return ".".join(map(str, path[1:] if path[0] == SHEET else path))


def feeds(
    found: Rows, ruleset: AnyRuleSet, headings: Sequence[str], chosen: Mapping[str, str], counting: str | None
) -> list[Feed]:
    """`chosen` has a field for some headings, or "" to leave one out. `counting` is taken for the count."""
    labels = list(_distinct(headings))
    if found.unmapped:
        columns = [Column(("name",), OWN_COLUMNS["name"]), *[None] * (len(headings) - 1)]
    else:
        columns = find_columns(ruleset, headings)
    result = []
    takers: dict[Path, str] = {}
    for label, heading, column in zip(labels, headings, columns, strict=True):
        if label in chosen:
            result.append(Feed(label, _chosen(ruleset, label, chosen[label])))
        elif label == counting and column is None:
            result.append(Feed(label, Column(("count",), GROUP_COLUMNS["count"], weak=True)))
        elif column and _is_another_heading(heading, column):
            result.append(Feed(label, replace(column, weak=True)))
        else:
            result.append(Feed(label, column))
    for feed in sorted(result, key=lambda each: (each.heading not in chosen, bool(each.column and each.column.weak))):
        if feed.column and feed.column.path != ("notes",):
            takers.setdefault(feed.column.path, feed.heading)
    for place, feed in enumerate(result):
        taker = takers.get(feed.column.path, feed.heading) if feed.column else feed.heading
        if (
            feed.column
            and taker != feed.heading
            and feed.heading not in chosen
            and (feed.column.weak or taker in chosen)
        ):
            result[place] = Feed(feed.heading, None, f"{quoted(taker)} gives that field")
    return result


def with_hint(feed: Feed, ruleset: AnyRuleSet) -> str:
    """A column that is left out, with why, or with the heading that it may have been meant for."""
    likely = likely_headings(ruleset.sheet, feed.heading)
    if feed.heading == "#" or squeezed(feed.heading) in _MAY_BE_A_COUNT:
        return f"{quoted(feed.heading)} (if it says how many there are, map it to “Count”)"
    hint = feed.why_not or (likely and f"did you mean {either(likely)}?")
    return quoted(feed.heading) + (f" ({hint})" if hint else "")


def likely_fields(ruleset: AnyRuleSet, headings: Sequence[str]) -> dict[str, str]:
    """For another game's headings, the field whose name each ends in: `attributes.hp.max`. One for each field."""
    best: dict[Path, tuple[tuple[bool, int], str]] = {}
    for heading in headings:
        full = _FULL.fullmatch(heading)
        stem = found[1] if (found := full or _CURRENT.fullmatch(heading)) else heading
        (column,) = find_columns(ruleset, [stem.rpartition(".")[2]])
        if column and column.path[0] == SHEET and not (column.weak or parts(column.schema) or items(column.schema)):
            rank = (not full, stem.count("."))
            best[column.path] = min(best.get(column.path, (rank, heading)), (rank, heading), key=lambda each: each[0])
    return {heading: key_of(path) for path, (_, heading) in best.items()}


def offered_fields(ruleset: AnyRuleSet) -> dict[str, str]:
    """The label of each field that a column is likely to be mapped to."""
    found = {key: field["title"] for key, field in (OWN_COLUMNS | GROUP_COLUMNS).items()}
    for name, field in parts(form_schema(ruleset.sheet)).items():
        if name == "weapons":
            for number in range(1, _WEAPONS_OFFERED + 1):
                found |= _with_parts(f"{name}.{number}", f"Weapon {number}", items(field) or {})
        elif name == EXTRAS:
            found[AN_EXTRA] = "An extra, under its heading"
        elif name not in ("powers", "prop"):
            found |= _with_parts(name, field["title"], field)
    printed = parts(form_schema(ruleset.printed)).items()
    return found | {f"{PRINTED}.{name}": field["title"] for name, field in printed if not parts(items(field) or {})}


def label_of(ruleset: AnyRuleSet, path: Path) -> str:
    """A field in words: "Weapon 2 damage"."""
    if path[:2] == (SHEET, EXTRAS) and len(path) > 2:
        return f"Extra: {path[2]}"
    if path[0] not in (SHEET, PRINTED):
        return str((OWN_COLUMNS | GROUP_COLUMNS)[str(path[0])]["title"])
    schema, words = form_schema(ruleset.sheet if path[0] == SHEET else ruleset.printed), ""
    for step in path[1:]:
        if isinstance(step, int):
            schema, words = items(schema) or {}, f"{words.removesuffix('s')} {step}"
        else:
            schema = parts(schema)[step]
            words = f"{words} {schema['title'].lower()}" if words else schema["title"]
    return words


def _with_parts(key: str, title: str, field: JsonSchema) -> dict[str, str]:
    inner = parts(field)
    whole = {key: title} if not inner or "name" in inner else {}
    return whole | {
        f"{key}.{name}": f"{title} {part['title'].lower()}" for name, part in inner.items() if name != "name"
    }


def _distinct(headings: Sequence[str]) -> Iterator[str]:
    seen: Counter[str] = Counter()
    for heading in (each[:_LONGEST_LABEL] for each in headings):
        seen[heading] += 1
        yield heading if seen[heading] == 1 else f"{heading} ({seen[heading]})"


def _chosen(ruleset: AnyRuleSet, heading: str, field: str) -> Column | None:
    if not field:
        return None
    if field == AN_EXTRA and EXTRAS in parts(form_schema(ruleset.sheet)):
        return Column((SHEET, EXTRAS, heading[-80:]), EXTRA)
    (column,) = find_columns(ruleset, [field])
    if column is None:
        hint = suggestion(field, offered_fields(ruleset).values())
        raise Refusal("invalid", f"The {ruleset.name} sheet has no field {quoted(field)}.{hint}")
    # In the notes, a column's text goes after its heading.
    return replace(column, weak=column.path == ("notes",))


def _is_another_heading(heading: str, column: Column) -> bool:
    """One that the sheet allows besides the field's own, as "Lvl" is."""
    return squeezed(heading) in map(squeezed, column.schema.get("headings", ()))
