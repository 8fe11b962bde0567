"""A fighter's sheet, to edit or to read."""

from typing import Literal

from fracas_schema.values import Data
from fracas_schema.views import Shape, TokenView


class FighterAnswer(Shape, frozen=True, kw_only=True):
    name: str
    sheet: Data
    owner: str | None
    side: str
    alias: str
    notes: str


class SheetPart(Shape, frozen=True, kw_only=True):
    """A run of a line's text."""

    text: str
    roll: str | None
    """For a number or dice, if the viewer plays the token: the id for `sheet.roll`."""
    how: str
    """That roll in words: "1d20, 14 or less"."""
    way: Literal["under", "over", "plus"] | None
    """Of a plain number, which `sheet.roll` can roll in another way."""


class SheetLine(Shape, frozen=True, kw_only=True):
    label: str
    parts: tuple[SheetPart, ...]


class SheetSection(Shape, frozen=True, kw_only=True):
    """A line of `weapons` or `powers` has the name of one in the token's `sheet` for its label."""

    kind: Literal["traits", "scores", "figures", "extras", "weapons", "powers"]
    title: str
    lines: tuple[SheetLine, ...]


class SheetAnswer(Shape, frozen=True, kw_only=True):
    token: TokenView
    """For a proposal or bare data, the token that it would have."""
    sections: tuple[SheetSection, ...]
    notes: str | None
    """Those that its player and the GMs share. Null for anyone else."""


class CharacterPreview(Shape, frozen=True, kw_only=True):
    name: str
    sheet: Data
    size: int
    health: str
    """Empty if the character is unhurt."""
    icon: str | None
    portrait: bytes | None
    warnings: tuple[str, ...]
