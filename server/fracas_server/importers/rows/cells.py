"""Rows of cells under headings, as every reader of fighters gives them."""

from collections.abc import Sized

from msgspec import Struct

from fracas_schema.values import Refusal

MOST_ROWS = MOST_COLUMNS = 1000


class Row(Struct, frozen=True):
    place: str
    """As the user would look for it: "Row 3"."""
    cells: tuple[tuple[str, str | None], ...]
    """Each with its heading. None is JSON's null."""
    remarks: tuple[str, ...] = ()
    """What its reader had to guess or work out."""
    fault: str = ""
    """Why its cells cannot be trusted to be under the right headings."""


class Rows(Struct, frozen=True):
    format: str
    rows: tuple[Row, ...]
    part: str = "column"
    rules: str | None = None
    """The rule set that the file is for, if it is for one."""
    leaves: tuple[str, ...] = ()
    lone: bool = False
    """It has the shape of a great many files that are no roster, such as one JSON object with a name."""
    foreign: bool = False
    """It is from a book or another program."""
    crowd: bool = False
    """Its names are of kinds, so that its "Orc" is not the "Orc" who is at the table."""
    unmapped: bool = False
    """It is another game's, in which a heading need not mean what it does here. Only the name is taken unasked."""
    nameless: bool = False
    """No heading is one for names."""

    @property
    def regular(self) -> bool:
        """Most rows fill more than one cell and fit the headings, as lines of prose would not."""
        fitting = sum(not row.fault and sum(bool(text) for _, text in row.cells) > 1 for row in self.rows)
        return fitting > len(self.rows) * 2 / 3


def require_few(rows: Sized, what: str) -> None:
    if len(rows) > MOST_ROWS:
        raise Refusal("limit", f"Cannot import {what}: a roster lists at most {MOST_ROWS:,} fighters.")
