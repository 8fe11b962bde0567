"""Reads text and JSON as people's editors save them."""

import json
import math
import re
from contextlib import suppress
from typing import Any

import chardet

from fracas_schema.validation import quoted
from fracas_schema.values import Refusal

DEEPEST_NESTING = 64

# A few accented names are too little to tell these from Windows-1252: with them, "Zoë" is read as Baltic "Zoė".
_OTHER_LATIN_PAGES = ("cp1250", "cp1254", "cp1257", "cp1258")
_SURROGATE = re.compile("[\ud800-\udfff]")
_SLIPS = (
    (re.compile(r",\s*[}\]]"), "JSON allows no comma after the last item"),
    (re.compile(r"[“”„\u2018\u2019']"), 'JSON needs straight double quotes (")'),
    (re.compile(r"//|/\*|#"), "JSON allows no comments"),
    (re.compile("```"), "take out the lines of backticks around it"),
    (re.compile(r"True|False|None"), "JSON spells these true, false and null"),
    (re.compile(r"\Z"), "it ends too soon"),
)


def decode_text(data: bytes, what: str) -> str:
    """The text of a file, with `\\n` for every line ending.

    `what` names the file inside a sentence: "the roster". Raises an `invalid` Refusal if it is not text.
    """
    encoding = chardet.detect(
        data,
        encoding_era=chardet.EncodingEra.MODERN_WEB,
        exclude_encodings=_OTHER_LATIN_PAGES,
        max_bytes=len(data) + 1,
        prefer_superset=True,
    )["encoding"]
    if encoding:
        with suppress(UnicodeDecodeError):
            # Some DOS tools still end a file with Ctrl-Z.
            return data.decode(encoding).lstrip("\ufeff").removesuffix("\x1a").replace("\r\n", "\n").replace("\r", "\n")
    raise Refusal("invalid", f"Cannot read {what}: it is not text. Save it as UTF-8.")


def read_json(data: bytes | str, what: str) -> object:
    """The value in a JSON file, all of which can be stored. Raises an `invalid` Refusal that gives the place."""
    text = decode_text(data, what) if isinstance(data, bytes) else data.lstrip("\ufeff")
    if not text.strip():
        raise Refusal("invalid", f"Cannot read {what}: it is empty.")
    try:
        value = json.loads(text, object_pairs_hook=_without_repeats, parse_int=_whole_number, parse_float=_number)
        _check(value, ())
    except json.JSONDecodeError as error:
        place = f"line {error.lineno}, column {error.colno}"
        raise Refusal("invalid", f"Cannot read {what} as JSON, at {place}: {_cause(error)}.") from None
    except RecursionError:
        raise Refusal("invalid", f"Cannot read {what}: it is nested more than {DEEPEST_NESTING} deep.") from None
    except ValueError as error:
        raise Refusal("invalid", f"Cannot read {what}: {error}.") from None
    return value


def _cause(error: json.JSONDecodeError) -> str:
    if error.msg.startswith("Unterminated string"):
        return "the text that starts there is never closed, so the file may be cut short"
    # Before Python 3.13, a trailing comma is reported at the bracket that follows it.
    before = error.doc[: error.pos].rstrip()
    starts = (len(before) - 1, error.pos) if before.endswith(",") else (error.pos,)
    for slip, cause in _SLIPS:
        if any(slip.match(error.doc, start) for start in starts):
            return cause
    return error.msg[0].lower() + error.msg[1:].removesuffix(" at").removesuffix(" starting")


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for key, value in pairs:
        if key in found and found[key] != value:
            raise ValueError(f"the key {quoted(_SURROGATE.sub('?', key))} is given twice, with different values")
        found[key] = value
    return found


def _whole_number(digits: str) -> int:
    if len(digits) > 20 or not -(2**63) <= int(digits) < 2**64:
        raise ValueError(f"the number {quoted(digits)} is too large")
    return int(digits)


def _number(digits: str) -> int | float:
    """In JSON 6.0 is 6, and spreadsheets and scripts write either."""
    number = float(digits)
    return int(number) if number.is_integer() and abs(number) < 2**53 else number


def _check(value: object, path: tuple[str | int, ...]) -> None:
    """Python's reader lets through some things that are not JSON, and that msgpack or UTF-8 cannot hold."""
    if isinstance(value, dict | list):
        if len(path) >= DEEPEST_NESTING:
            raise RecursionError
        for key, item in value.items() if isinstance(value, dict) else enumerate(value):
            _check(key, path)
            _check(item, (*path, key))
    elif isinstance(value, float) and not math.isfinite(value):
        raise ValueError(f"{_place(path)} is not a finite number")
    elif isinstance(value, str) and not value.isascii() and _SURROGATE.search(value):
        raise ValueError(f"{_place(path)} holds half of a Unicode character")


def _place(path: tuple[str | int, ...]) -> str:
    return quoted(".".join(map(str, path))) if path else "it"
