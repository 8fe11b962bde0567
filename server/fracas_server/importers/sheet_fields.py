"""A rule set's sheet as a roster's columns, worked out from its JSON Schema."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache

from msgspec import Struct
from msgspec.structs import replace

from fracas_rules.interface import AnyRuleSet, form_schema
from fracas_schema.documents import MOST_TOKENS
from fracas_schema.validation import nearest
from fracas_schema.values import LARGEST_SIZE, LONGEST_NAME, JsonSchema
from fracas_server.breaks import with_breaks

Path = tuple[str | int, ...]
"""Field ids, and the numbers that a roster gives to the items of a list: `("weapons", 2, "damage")`."""

SHEET, EXTRAS, PRINTED = "sheet", "extras", "printed"
EXTRA: JsonSchema = {"anyOf": [{"type": "number"}, {"type": "string", "maxLength": 300, "lines": True}]}
OWN_COLUMNS: dict[str, JsonSchema] = {
    "name": {"title": "Name", "type": "string", "maxLength": LONGEST_NAME},
    "side": {"title": "Side", "type": "string", "maxLength": LONGEST_NAME},
    "alias": {"title": "Alias", "type": "string", "maxLength": LONGEST_NAME},
    "notes": {"title": "Notes", "type": "string", "maxLength": 4000, "lines": True},
    "hidden": {"title": "Hidden", "type": "boolean"},
}
"""What a roster says of a fighter besides the sheet."""

GROUP_COLUMNS: dict[str, JsonSchema] = {
    "count": {"title": "Count", "type": "integer", "minimum": 1, "maximum": MOST_TOKENS},
    "tokensize": {"title": "Token size", "type": "integer", "minimum": 1, "maximum": LARGEST_SIZE},
}
"""What a roster can say of a row, and a fighter does not keep."""

_OTHER_HEADINGS = {
    **dict.fromkeys(("fighter", "character", "npc", "fightername", "charactername", "npcname", "names"), "name"),
    **dict.fromkeys(("team", "faction"), "side"),
    **dict.fromkeys(("note", "gmnotes"), "notes"),
}
_WEAK_HEADINGS = {
    **dict.fromkeys(("monster", "creature", "monstername", "creaturename", "monsters", "creatures"), "name"),
    **dict.fromkeys(("qty", "quantity", "howmany"), "count"),
    **dict.fromkeys(("special", "specialattacks", "specialdefences", "specialabilities", "sa", "sd"), "notes"),
}
_BRITISH = {"armor": "armour", "defense": "defence"}
_BRACKETS = re.compile(r"(.*)[(\[](.*)[)\]]\W*")
_EXTRA = re.compile(r"(?:@|(?:sheet\.)?extras?[\s:.]+)(\S.*)", re.IGNORECASE)
_MAIN_FIGURE = re.compile(r"(.+)\.(value|base|normal|descending|walk|land|dice|number)", re.IGNORECASE)
"""In JSON, the one that stands for several: `ac.descending`, `movement.base`."""
_LONGEST_HEADING = 120


class Column(Struct, frozen=True):
    path: Path
    """It begins with SHEET or PRINTED, or is one of OWN_COLUMNS or GROUP_COLUMNS."""
    schema: JsonSchema
    weak: bool = False
    """The heading only suggests the field, as "AC (rear)" does, and so gives way to one that names it."""


@lru_cache(maxsize=4096)
def _spelling(word: str) -> str:
    """Of a word of a sheet's own, which is compared with every heading."""
    return squeezed(word)


def squeezed(text: str) -> str:
    """Text without what people vary: case, spaces, punctuation and American spelling."""
    return _in_british("".join(filter(str.isalnum, unicodedata.normalize("NFKC", text).casefold())))


def _in_british(text: str) -> str:
    for american, british in _BRITISH.items():
        text = text.replace(american, british)
    return text


def options(schema: JsonSchema) -> list[JsonSchema]:
    """The kinds of value that a field takes."""
    return [each for member in schema["anyOf"] for each in options(member)] if "anyOf" in schema else [schema]


def parts(schema: JsonSchema) -> dict[str, JsonSchema]:
    """The fields inside a field, if it has any. For one of several kinds, such as a weapon, those of every kind."""
    found: dict[str, JsonSchema] = {}
    for kind in options(schema):
        for name, field in kind.get("properties", {}).items():
            other = found.get(name, field)
            found[name] = field if other == field else {"title": other["title"], "anyOf": [other, field]}
    return found


def items(schema: JsonSchema) -> JsonSchema | None:
    """What a list holds, if the field is one."""
    held = (each.get("items") or next(iter(each.get("prefixItems", ())), None) for each in options(schema))
    return next(filter(None, held), None)


def is_name_heading(heading: str) -> bool:
    key = squeezed(heading[:_LONGEST_HEADING])
    return (_OTHER_HEADINGS | _WEAK_HEADINGS).get(key, key) == "name"


@lru_cache(maxsize=4096)
def find_column(sheet: type, heading: str) -> Column | None:
    """The field that a heading names by id or by label: "STR", "Strength (1-15)", "Weapon 2 damage"."""
    if len(heading) > _LONGEST_HEADING:
        return None
    if (extra := _EXTRA.fullmatch(heading)) and EXTRAS in parts(form_schema(sheet)):
        return Column((SHEET, EXTRAS, extra[1]), EXTRA)
    bracketed = _BRACKETS.fullmatch(heading)
    for place, key in enumerate(map(squeezed, (heading, *(bracketed.groups() if bracketed else ())))):
        if column := _named(sheet, key):
            # "HD#" and "Lair%" are not "HD" and "Lair".
            return replace(column, weak=True) if place or heading.endswith(("#", "%")) else column
    key = squeezed(heading)
    if own := _WEAK_HEADINGS.get(key):
        return Column((own,), (OWN_COLUMNS | GROUP_COLUMNS)[own], weak=True)
    if (main := _MAIN_FIGURE.fullmatch(heading)) and (column := find_column(sheet, main[1])):
        return replace(column, weak=column.weak or main[2].lower() != "value")
    return _abbreviations(sheet).get(key)


@lru_cache(maxsize=4096)
def find_printed(printed: type, heading: str) -> Column | None:
    """Among the columns that a rule set reads besides its sheet's fields."""
    key = squeezed(heading.removeprefix(f"{PRINTED}.")) if len(heading) <= _LONGEST_HEADING else ""
    return _inside(form_schema(printed), key, (PRINTED,))


def find_columns(ruleset: AnyRuleSet, headings: Sequence[str]) -> list[Column | None]:
    """As `find_column`, but a part's bare name counts beside its whole: "Weapon", "Damage"."""
    sheet: type = ruleset.sheet
    columns = [find_column(sheet, heading[: _LONGEST_HEADING + 1]) for heading in with_breaks(headings)]
    for places in (range(len(headings)), reversed(range(len(headings)))):
        whole = None
        for place in places:
            if column := columns[place]:
                whole = _whole_of(sheet, column)
            elif whole and len(headings[place]) <= _LONGEST_HEADING and (key := squeezed(headings[place])):
                columns[place] = _inside(whole.schema, key, whole.path)
    printed = (find_printed(ruleset.printed, heading[: _LONGEST_HEADING + 1]) for heading in with_breaks(headings))
    # "Str%" only suggests the sheet's Strength, and is the name of something else.
    return [
        other if other and (not column or (column.weak and heading.endswith("%"))) else column
        for column, other, heading in zip(columns, printed, headings, strict=True)
    ]


def _named(sheet: type, key: str) -> Column | None:
    own = OWN_COLUMNS | GROUP_COLUMNS
    if key in OWN_COLUMNS:
        return Column((key,), own[key])
    for inside in dict.fromkeys((key, key.removeprefix(SHEET))):
        if column := _inside(form_schema(sheet), inside, (SHEET,)):
            return column
    key = _OTHER_HEADINGS.get(key, key)
    return Column((key,), own[key]) if key in own else None


def likely_headings(sheet: type, heading: str) -> list[str]:
    """What an unknown heading may have been meant for. An item of a list keeps the number that it was given."""
    heading = _in_british(heading[:_LONGEST_HEADING].lower().removeprefix(SHEET))
    number = re.search(r"[0-9]+", heading)
    known = []
    for field in (OWN_COLUMNS | parts(form_schema(sheet))).values():
        title, item = field["title"], items(field)
        known.append(title)
        if item:
            title = title.removesuffix("s") + (f" {number[0]}" if number else "")
        known += [f"{title} {part['title'].lower()}" for part in parts(item or field).values()]
    return nearest(heading, known, 0.75)


def _whole_of(sheet: type, column: Column) -> Column | None:
    """The field with parts, or the item of a list, that a column gives all or some of."""
    if column.path[0] != SHEET or len(column.path) < 2:
        return None
    field = parts(form_schema(sheet))[str(column.path[1])]
    if item := items(field):
        return Column((*column.path, 1)[:3], item) if parts(item) else None
    return Column(column.path[:2], field) if parts(field) else None


def _inside(schema: JsonSchema, key: str, path: Path) -> Column | None:
    """`key` is what is left of the heading."""
    if (item := items(schema)) and key:
        number = re.match(r"[0-9]{0,3}", key)
        assert number
        return _inside(item, key[number.end() :], (*path, int(number[0] or 1)))
    if not key:
        return Column(path, schema) if len(path) > 1 else None
    names = list(_names(schema))
    # Ids come first, and a whole heading before its parts: "Armour class" is not the class of an armour.
    for spelling, name, field in names:
        if key == spelling:
            return Column((*path, name), field)
    for spelling, name, field in names:
        if key.startswith(spelling) and (column := _inside(field, key.removeprefix(spelling), (*path, name))):
            return column
        if key.endswith(spelling) and (column := _inside(field, key.removesuffix(spelling), (*path, name))):
            return column
    return None


def _names(schema: JsonSchema) -> Iterator[tuple[str, str, JsonSchema]]:
    fields = parts(schema).items()
    yield from ((_spelling(name), name, field) for name, field in fields)
    for name, field in fields:
        for heading in (field["title"], *field.get("headings", ())):
            yield _spelling(heading), name, field
        if items(field):
            yield _spelling(field["title"]).removesuffix("s"), name, field


@cache
def _abbreviations(sheet: type) -> dict[str, Column | None]:
    """The first three or four letters of a number's label, where no other label begins so."""
    found: dict[str, Column | None] = {}
    for name, field in parts(form_schema(sheet)).items():
        is_number = any(each.get("type") in ("integer", "number") for each in options(field))
        for short in {squeezed(field["title"])[:length] for length in (3, 4)}:
            found[short] = Column((SHEET, name), field, weak=True) if is_number and short not in found else None
    return found
