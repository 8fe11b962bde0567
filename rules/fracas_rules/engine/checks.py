"""How a number on a sheet is rolled when someone taps it, outside any action."""

from collections.abc import Callable
from typing import Literal

from msgspec import Struct


class Check(Struct, frozen=True):
    """The dice must come to `number` or `under`, or to it or `over`. With `plus` it is added to them."""

    dice: str
    way: Literal["under", "over", "plus"]
    number: int
    working: str = ""
    """Where `number` comes from, if it is not the one on the sheet: "3 × 15"."""
    reads: Callable[[int], str] | None = None
    """For `plus`: what a total means."""
