"""The text of one roster cell as the value of a field, and back."""

import re
import unicodedata
from typing import Any

from fracas_schema.validation import either, nearest, quoted
from fracas_schema.values import JsonSchema
from fracas_server.importers.sheet_fields import options, squeezed

_NOTHING = {"none", "null", "nil", "n/a", "na", "no", "-", "–", "—"}
_FLAGS = {
    **dict.fromkeys(("true", "yes", "y", "1", "1.0", "x", "on", "✓", "✔", "wahr", "vrai", "verdadero"), True),
    **dict.fromkeys(("false", "no", "n", "0", "0.0", "off", "falsch", "faux", "falso"), False),
}
_NUMBER = re.compile(r"([+-]?[0-9]{1,15})(?:[.,]([0-9]{0,17}))?(e[+-]?[0-9]{1,2})? ?%?", re.IGNORECASE)
_GROUPS = re.compile(r"(?<=[0-9])[ '’](?=[0-9]{3}\b)")
_CONTROL = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f]")
# What makes a spreadsheet run a cell as a formula, in its full-width forms too.
_FORMULA_STARTS = tuple("=+-@\uff1d\uff0b\uff0d\uff20")
# How a CSV file tells Excel that 18/01 is not a date.
_AS_TEXT = re.compile(r'="([^"]*)"')
_INVISIBLE = "\u200b\ufeff\u2060"


class BadCell(Exception):
    """The message says what is wrong with the value, but not where it stands."""


def guarded(text: str) -> str:
    """Text for a cell. An apostrophe goes before what a spreadsheet would run, or what reading would trim."""
    return f"'{text}" if _needs_guard(text) else text


def unguarded(cell: str) -> str:
    if cell.startswith("'") and _needs_guard(cell[1:]):
        return cell[1:]
    text = _trimmed(cell)
    return found[1] if (found := _AS_TEXT.fullmatch(text)) else text


def is_filler(text: str, schema: JsonSchema) -> bool:
    """What people put in a cell that does not apply, such as the damage of no weapon. Some fields have a real "Nil"."""
    meant = {"no", "nil"} if "Nil" in schema.get("description", "") else {"no"}
    return text.strip().lower() in _NOTHING - meant


def takes_none(schema: JsonSchema) -> bool:
    return any(each.get("type") == "null" or None in each.get("enum", ()) for each in options(schema))


def read_value(text: str, schema: JsonSchema) -> Any:
    """A value of the first kind that the field takes and the text can be. Raises BadCell."""
    kinds = options(schema)
    types = {each.get("type") for each in kinds}
    choices = {str(value): value for each in kinds for value in each.get("enum", ()) if value is not None}
    titles = {title: choices[value] for each in kinds for value, title in each.get("labels", {}).items()}
    for same in (str, squeezed):
        for written, value in (titles | choices).items():
            if same(written) == same(text) != "":
                return value
    if takes_none(schema) and "string" not in types and text.strip().lower() in _NOTHING:
        return None
    if "boolean" in types and (flag := _FLAGS.get(text.strip().lower())) is not None:
        return flag
    if numeric := [each for each in kinds if each.get("type") in ("integer", "number")]:
        # The apostrophe is how a spreadsheet is told to keep a cell as text.
        text = text.removeprefix("'")
        if (number := _number(text)) is not None:
            return _in_range(number, numeric[0])
    for kind in kinds:
        if kind.get("type") == "string" and "enum" not in kind:
            return _text(text, kind)
    if choices:
        likely = nearest(text, titles or choices) or nearest(text, choices | titles, 0 if len(choices) > 12 else 0.6)
        hint = f"The nearest is {either(likely)}" if likely else f"Use one of: {', '.join(titles or choices)}"
        raise BadCell(f"{quoted(text)} is not one of the choices. {hint}.")
    if numeric:
        raise BadCell(f"{quoted(text)} is not a number. Use {_range(numeric[0])}, or leave the cell empty.")
    raise BadCell(f"{quoted(text)} is neither yes nor no." if "boolean" in types else f"{quoted(text)} cannot be read.")


def _trimmed(text: str) -> str:
    return text.strip().strip(_INVISIBLE).strip()


def _needs_guard(text: str) -> bool:
    bare = text.lstrip("'")
    return bare.startswith(_FORMULA_STARTS) or bare != _trimmed(bare)


def _number(text: str) -> float | None:
    plain = re.sub("[−–]", "-", unicodedata.normalize("NFKC", text).strip())
    found = _NUMBER.fullmatch(_GROUPS.sub("", plain))
    if not found:
        return None
    whole, fraction, exponent = found[1], found[2] or "", found[3] or ""
    if len(fraction) == 3 and 0 < abs(int(whole)) < 1000 and not exponent:
        readings = f"{int(whole + fraction)} or {float(f'{whole}.{fraction}'):g}"
        raise BadCell(f"{quoted(text)} could be {readings}. Write the one that you mean.")
    # A spreadsheet's sum can come out as 7.999999999999999.
    return round(float(f"{whole}.{fraction}0{exponent}"), 9)


def _in_range(number: float, schema: JsonSchema) -> int | float:
    valid = min(max(number, schema.get("minimum", number)), schema.get("maximum", number))
    if schema["type"] == "integer":
        valid = round(valid)
    if valid != number:
        raise BadCell(f"{number:g} is not {_range(schema)}. The nearest is {valid:g}.")
    return int(number) if number.is_integer() else number


def _range(schema: JsonSchema) -> str:
    bounds = [f" {word} {schema[key]:g}" for word, key in (("from", "minimum"), ("to", "maximum")) if key in schema]
    return ("a whole number" if schema["type"] == "integer" else "a number") + "".join(bounds)


def _text(text: str, schema: JsonSchema) -> str:
    if not schema.get("lines"):
        text = re.sub(r" ?[\t\r\n]+ ?", " ", text)
    if _CONTROL.search(text):
        raise BadCell(f"{quoted(_CONTROL.sub('?', text))} holds a control character.")
    if len(text) > schema.get("maxLength", len(text)):
        raise BadCell(f"{quoted(text)} is longer than {schema['maxLength']:,} characters.")
    return text
