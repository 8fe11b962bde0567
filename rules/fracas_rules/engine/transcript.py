"""One row of an imported file, on its way to becoming a sheet."""

from dataclasses import dataclass, field
from typing import Any

from fracas_schema.values import Data


@dataclass
class Transcript:
    """What a rule set's `transcribe` works on. It reads what only it can, and the importer reads the rest.

    A cell's key is its field: `ac`, `weapons.2.damage`, or `printed.damage` for a field of the rule set's `printed`.
    """

    cells: dict[str, str]
    """The text of each cell that is not empty. Take one out once it is read, or write it again in a plainer form."""
    headed: frozenset[str] = frozenset()
    """The keys for which the file has a column, even an empty one."""
    foreign: bool = False
    """The row is from a book or another program, and was not written for this sheet."""
    count: int | None = None
    """How many creatures it stands for, if it says."""
    name: str = ""

    values: dict[str, tuple[Any, str]] = field(default_factory=dict)
    """By key, as `give` leaves them."""
    each: list[Data] = field(default_factory=list)
    """If the creatures differ, the fields in which each does."""
    state: Data = field(default_factory=dict)
    """The fields of the rule set's `state` that are not those of an unhurt fighter."""
    size: int = 1
    """How many cells across its token is."""
    remarks: list[str] = field(default_factory=list)
    """A sentence for each value that was guessed, and for each that was passed over."""
    faults: dict[str, str] = field(default_factory=dict)
    """By key, why a cell cannot be read."""

    def give(self, key: str, value: Any, source: str) -> None:
        """Fill a field. If the sheet is then invalid, the cell `source` is blamed."""
        self.values[key] = value, source
