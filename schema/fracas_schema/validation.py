"""Turns plain data into a typed shape, or into a refusal that a user can act on."""

import difflib
import re
from collections.abc import Iterable
from typing import Any, TypeVar

import msgspec
from msgspec import inspect

from fracas_schema.values import NAME_PATTERN, TEXT_PATTERN, Refusal

T = TypeVar("T")

_PLAIN_WORDS = (
    (re.escape(f"Expected `str` matching regex {NAME_PATTERN!r}"), "must be one line of text, and not blank"),
    (re.escape(f"Expected `str` matching regex {TEXT_PATTERN!r}"), "must not hold control characters"),
    (r"Expected `str` of length >= 1", "must not be empty"),
    (r"Expected `str` of length <= (\d+)", r"must be at most \1 characters long"),
    (r"Expected `(?:int|float)` >= (\S+)", r"must be at least \1"),
    (r"Expected `(?:int|float)` <= (\S+)", r"must be at most \1"),
    (r"Object missing required field `(.*)`", r"needs the field “\1”"),
    (r"Expected `(?:array|object)` of length >= (\d+)", r"must have at least \1 in it"),
    (r"Expected `(?:array|object)` of length <= (\d+)", r"must have at most \1 in it"),
    (r"Expected ", "expected "),
)
_TYPES = {
    "int": "a whole number",
    "float": "a number",
    "str": "text",
    "bool": "true or false",
    "array": "a list",
    "object": "a map",
}
_LONGEST_QUOTE = 60
_MOST_SUGGESTED = 3


def parse(data: object, shape: type[T], what: str) -> T:
    """Return `data` as a `shape`. Raises an `invalid` Refusal that names `what`, the field and the cause.

    For a command, whose sender knows best what they were doing, `what` is empty.
    """
    try:
        return msgspec.convert(data, shape)
    except msgspec.ValidationError as error:
        raise Refusal("invalid", _explain(str(error), shape, what)) from None


def quoted(text: object) -> str:
    """Users' text inside a message, cut to a length that fits one."""
    words = str(text)
    return f"“{words if len(words) <= _LONGEST_QUOTE else words[:_LONGEST_QUOTE] + '…'}”"


def nearest(given: str, known: Iterable[str], cutoff: float = 0.6) -> list[str]:
    """What `given` most likely stands for: the few names that it is a part of, or else the one spelt most like it."""
    words = _words(given[:_LONGEST_QUOTE])
    names = {name: _words(name) for name in known}
    holding = [name for name, its in names.items() if words and set(words) <= set(its)]
    if same := [name for name in holding if names[name] == words]:
        return same[:1]
    if 0 < len(holding) <= _MOST_SUGGESTED:
        return holding
    spellings = {"".join(names[name]): name for name in reversed(holding or names)}
    return [spellings[found] for found in difflib.get_close_matches("".join(words), spellings, 1, cutoff) if found]


def either(names: Iterable[str]) -> str:
    return " or ".join(f"“{name}”" for name in names)


def suggestion(given: str, known: Iterable[str]) -> str:
    """A sentence that offers the nearest of `known`, or all of them if they are few. May be empty."""
    names = list(known)
    if likely := nearest(given, names):
        return f" Did you mean {either(likely)}?"
    return f" Use one of: {', '.join(names)}." if 0 < len(names) <= 12 else ""


def _words(text: str) -> list[str]:
    return re.findall(r"[^\W_]+", text.casefold())


def _explain(error: str, shape: type, what: str) -> str:
    cause, found, place = error.rpartition(" - at `")
    cause, path = (cause, place.removesuffix("`").removeprefix("$").removeprefix(".")) if found else (error, "")
    opening = f"Check the {what}: " if what else ""
    subject = opening + (quoted(path) if path else "it" if what else "That message")
    if unknown := re.fullmatch(r"Object contains unknown field `(.*)`", cause, re.DOTALL):
        return f"{subject} has no field {quoted(unknown[1])}.{suggestion(unknown[1], _valid_at(shape, path))}"
    if wrong := re.fullmatch(r"Invalid (?:enum )?value '?(.*?)'?", cause, re.DOTALL):
        return f"{subject} cannot be {quoted(wrong[1])}.{suggestion(wrong[1], _valid_at(shape, path))}"
    plain = cause
    for pattern, words in _PLAIN_WORDS:
        plain = re.sub(pattern, words, plain)
    plain = re.sub("`(.*?)`", lambda found: " or ".join(_TYPES.get(t, t) for t in found[1].split(" | ")), plain)
    plain = f"{plain[:300].rstrip('.')}."
    plain = re.sub("^expected (.*), got ", r"must be \1, not ", plain) if path else plain
    if plain.startswith(("must", "needs")):
        return f"{subject} {plain}"
    return f"{opening}{'at' if what else 'At'} {quoted(path)}, {plain}" if path else opening + plain


def _valid_at(shape: type, path: str) -> list[str]:
    """The field names or the choices that `shape` takes at a path such as `weapons[0].kind`."""
    kinds = _members(inspect.type_info(shape))
    for step in re.findall(r"[^.\[\]]+", path):
        kinds = [member for kind in kinds for inner in _inside(kind, step) for member in _members(inner)]
    names: list[Any] = []
    for kind in kinds:
        if isinstance(kind, inspect.StructType):
            names += [field.encode_name for field in kind.fields]
        elif isinstance(kind, inspect.LiteralType):
            names += kind.values
        elif isinstance(kind, inspect.EnumType):
            names += [member.value for member in kind.cls]
    return [str(name) for name in names]


def _members(kind: inspect.Type) -> list[inspect.Type]:
    if isinstance(kind, inspect.Metadata):
        return _members(kind.type)
    if isinstance(kind, inspect.UnionType):
        return [member for inner in kind.types for member in _members(inner)]
    return [kind]


def _inside(kind: inspect.Type, step: str) -> list[inspect.Type]:
    if isinstance(kind, inspect.StructType):
        return [field.type for field in kind.fields if field.encode_name == step]
    return [kind.item_type] if isinstance(kind, inspect.CollectionType) else []
