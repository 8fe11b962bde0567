"""What `@name` stands for in a typed roll: a number on a fighter's sheet, or among its extras."""

import math
import re
import unicodedata
from collections.abc import Iterator
from functools import cached_property

from fracas_schema.documents import FighterDocument
from fracas_schema.validation import quoted, suggestion
from fracas_server.table.guards import require_sheet_known
from fracas_server.table.state import TableState
from fracas_server.table.visibility.audience import Audience, find_token, looking

_WRITTEN_NUMBER = re.compile(r"[-+]?[0-9]{1,15}(\.[0-9]{1,15})?")


class SheetNumbers:
    """Reads the sheet of `token`, or else of the seat's one fighter. Neither is looked for until a name is used."""

    def __init__(self, state: TableState, audience: Audience, token: str | None, seat: str | None) -> None:
        self._state, self._audience, self._token, self._seat = state, audience, token, seat
        self._used: dict[str, float] = {}

    def __call__(self, name: str) -> float:
        fighter, found = self._fighter, self._values.get(_key(name), [])
        if not found:
            numbers = [key for key, values in self._values.items() if _number(values[0][1]) is not None]
            hint = suggestion(_key(name), [key for key in numbers if not key.startswith(("sheet_", "extras_"))])
            raise LookupError(f"{fighter.name} has no {quoted(name)} on the sheet.{hint}".removesuffix("."))
        (label, value), *others = found
        if rival := next((other for other, its in others if its != value), None):
            fix = "Rename one" if label.startswith("extras.") else f"Write @sheet.{name} or @extras.{name}"
            raise LookupError(f"That could mean {quoted(label)} or {quoted(rival)}. {fix}")
        if (number := _number(value)) is None:
            shown = "empty" if value is None else "not a number"
            parts = [key for key in self._values if key.startswith(f"{_key(name)}_")]
            hint = f". It has parts, such as @{parts[0]}" if parts and isinstance(value, dict | list) else ""
            raise LookupError(f"{fighter.name}’s {quoted(name)} is {shown}{hint}")
        self._used[name] = number
        return number

    @property
    def lines(self) -> tuple[str, ...]:
        """For the card. An NPC is not named, since the card's readers may not know of them."""
        whose = f" for {self._fighter.name}" if self._used and self._fighter.owner else ""
        return tuple(f"@{name} is {number}{whose}" for name, number in self._used.items())

    @cached_property
    def _fighter(self) -> FighterDocument:
        if self._token is not None:
            here = looking(self._state, self._audience)
            fighter = here.fighter(find_token(here, self._audience, self._token))
            require_sheet_known(here, self._audience, fighter)
            return fighter
        owned = fighters_of(self._state, self._seat)
        if len(owned) > 1:
            raise LookupError(f"That could be {owned[0].name}’s or {owned[1].name}’s: select a token to roll for")
        if not owned:
            raise LookupError("There is no fighter whose sheet to read: select a token to roll for")
        return owned[0]

    @cached_property
    def _values(self) -> dict[str, list[tuple[str, object]]]:
        """By the key of each name, all that goes by it."""
        sheet = self._fighter.sheet
        own = {name: value for name, value in sheet.items() if name != "extras"}
        found: dict[str, list[tuple[str, object]]] = {}
        for group, values in (("sheet", own), ("extras", sheet.get("extras") or {})):
            for path, value in _flattened(values):
                for name in (path, f"{group}.{path}"):
                    found.setdefault(_key(name), []).append((f"{group}.{path}", value))
        return found


def fighters_of(state: TableState, seat: str | None) -> list[FighterDocument]:
    owned = (fighter for fighter in state.all(FighterDocument).values() if seat and fighter.owner == seat)
    return sorted(owned, key=lambda fighter: fighter.name)


def _key(name: str) -> str:
    return "_".join(re.findall(r"[^\W_]+", unicodedata.normalize("NFKC", name).casefold()))


def _flattened(value: object) -> Iterator[tuple[str, object]]:
    parts = value.items() if isinstance(value, dict) else enumerate(value, 1) if isinstance(value, list) else ()
    for name, part in parts:
        yield str(name), part
        yield from ((f"{name}.{path}", inner) for path, inner in _flattened(part))


def _number(value: object) -> float | None:
    """A bonus is often written as text: "+3"."""
    if isinstance(value, str) and _WRITTEN_NUMBER.fullmatch(text := value.strip().replace("−", "-")):
        value = float(text)
    if isinstance(value, bool) or not isinstance(value, int | float) or not math.isfinite(value):
        return None
    return int(value) if value == int(value) else value
