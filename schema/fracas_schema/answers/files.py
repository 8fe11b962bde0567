"""Files to save, and what an upload would bring in."""

from typing import Literal

from fracas_schema.views import Shape


class FileAnswer(Shape, frozen=True, kw_only=True):
    filename: str
    text: str


class ImportColumn(Shape, frozen=True, kw_only=True):
    heading: str
    sample: str
    field: str
    """The one that it feeds, or "" for none."""
    likely: str
    """A field that it may be meant for, or ""."""


class ImportField(Shape, frozen=True, kw_only=True):
    field: str
    label: str


class ImportFact(Shape, frozen=True, kw_only=True):
    """One field of a sheet, in words."""

    label: str
    value: str
    given: bool
    """The file gives it. Otherwise it is the default, or what the fighter has now."""
    was: str | None
    """What an update changes it from."""


class ImportCell(Shape, frozen=True, kw_only=True):
    heading: str
    text: str
    fault: str | None


class ImportRow(Shape, frozen=True, kw_only=True):
    place: str
    """Where it is in the file: "Row 3"."""
    name: str
    names: tuple[str, ...]
    """Of the fighters that it stands for."""
    known: int
    """How many of those the roster has."""
    facts: tuple[ImportFact, ...]
    cells: tuple[ImportCell, ...]
    remarks: tuple[str, ...]
    """What was guessed, worked out or passed over."""
    faults: tuple[str, ...]
    skipped: bool


class RosterPreview(Shape, frozen=True, kw_only=True):
    columns: tuple[ImportColumn, ...]
    fields: tuple[ImportField, ...]
    """What a column can feed."""
    rows: tuple[ImportRow, ...]
    existing: Literal["update", "add", "keep"]
    """What will become of the fighters that the roster has."""
    unmapped: bool
    """Only the name is read until the columns are mapped."""


class ImportPreview(Shape, frozen=True, kw_only=True):
    kind: Literal["map", "picture", "roster"]
    name: str
    format: str
    """In words: "Universal VTT", "Foundry scene (v12)"."""
    brings: tuple[str, ...]
    """What will come in, a phrase for each: "197 walls"."""
    leaves: tuple[str, ...]
    """What is left out, and why."""
    warnings: tuple[str, ...]
    wants_picture: str | None
    """The name of the picture file that a map only points to, if none has been given."""
    fighters: tuple[str, ...]
    parts: tuple[str, ...] = ()
    """A workbook's sheets or a compendium's scenes, if there are several."""
    part: str | None = None
    roster: RosterPreview | None = None
    """Row by row, if the query had `choices`."""


class Download(Shape, frozen=True, kw_only=True):
    """A file to fetch over HTTP. The relative `url` works once, within a minute."""

    filename: str
    url: str
