"""Finds an icon for a creature or a weapon by the words of its name, which `icons.toml` lists."""

import re
import tomllib
from functools import cache, lru_cache
from importlib.resources import files

_WORD = re.compile(r"[^\W\d_]+")


def creature_icon(name: str) -> str | None:
    return _named("creatures", name)


def weapon_icon(name: str) -> str | None:
    """The icon for a weapon of this name, such as "rusty long sword". None if no word of it is known."""
    return _named("weapons", name)


@lru_cache(maxsize=4096)
def _named(kind: str, name: str) -> str | None:
    words = f" {' '.join(_WORD.findall(name.casefold()))} "
    return next((icon for phrase, icon in _phrases()[kind] if f" {phrase} " in words or f" {phrase}s " in words), None)


@cache
def _phrases() -> dict[str, list[tuple[str, str]]]:
    """For each kind, the phrases with their icons, in the order in which they are tried."""
    listed = tomllib.loads(files("fracas_rules.engine").joinpath("icons.toml").read_text("utf-8"))
    return {
        kind: sorted(
            ((" ".join(_WORD.findall(phrase)), icon) for icon, words in icons.items() for phrase in words.split(",")),
            key=lambda pair: -pair[0].count(" "),
        )
        for kind, icons in listed.items()
    }
