"""Reads the fields of other programs' JSON, which write a number as text and a missing value as null."""

import math
from collections.abc import Iterator
from typing import Any, NoReturn

from fracas_schema.validation import quoted
from fracas_schema.values import Refusal

_LARGEST_NUMBER = 1e9
_FLAGS = {"true": True, "1": True, "yes": True, "false": False, "0": False, "no": False}


class Node:
    """A value and where it stands in its file. Each reader raises an `invalid` Refusal that names that place."""

    def __init__(self, value: object, what: str, path: str = "") -> None:
        self.value = value
        self._what = what
        self._path = path

    def __getitem__(self, key: str) -> "Node":
        if self.value is not None and not isinstance(self.value, dict):
            self.refuse("must be an object")
        return Node((self.value or {}).get(key), self._what, f"{self._path}.{key}".removeprefix("."))

    def __iter__(self) -> Iterator["Node"]:
        if self.value is not None and not isinstance(self.value, list):
            self.refuse("must be a list")
        return (Node(item, self._what, f"{self._path}[{place}]") for place, item in enumerate(self.value or ()))

    def __bool__(self) -> bool:
        return self.value is not None and self.value != ""

    def dig(self, *keys: str) -> object:
        """The value under some keys, or None: for what the import can do without."""
        return dig(self.value, *keys)

    def count(self, key: str) -> int:
        found = self.dig(key)
        return len(found) if isinstance(found, list) else 0

    def number(self, default: float | None = None, *, least: float = -_LARGEST_NUMBER) -> float:
        if not self:
            return self.refuse("is missing") if default is None else default
        try:
            number = float(self.value) if isinstance(self.value, int | float | str) else math.nan
        except ValueError:
            number = math.nan
        if not abs(number) <= _LARGEST_NUMBER:
            self.refuse(f"must be a number of a sensible size, not {quoted(self.value)}")
        if number < least:
            self.refuse(f"must be at least {least:g}, not {number:g}")
        return number

    def flag(self, default: bool) -> bool:
        flag = _FLAGS.get(str(self.value).strip().lower()) if self else default
        return self.refuse(f"must be true or false, not {quoted(self.value)}") if flag is None else flag

    def text(self) -> str:
        if isinstance(self.value, dict | list):
            self.refuse("must be text")
        return "" if self.value is None else str(self.value)

    def refuse(self, cause: str) -> NoReturn:
        raise Refusal("invalid", f"Cannot read {self._what}: {quoted(self._path)} {cause}.")


def dig(value: object, *keys: str) -> Any:
    for key in keys:
        value = value.get(key) if isinstance(value, dict) else None
    return value
