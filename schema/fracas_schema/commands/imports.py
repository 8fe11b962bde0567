"""Bringing in a map or a file of fighters, with what the GM has changed in its preview."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from fracas_schema.commands.base import Do
from fracas_schema.values import Cell, Id, Name, Text

_Heading = Annotated[str, Meta(max_length=200)]


_RowNumber = Annotated[int, Meta(ge=0, le=10_000)]


class ColumnChoice(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    heading: _Heading
    field: _Heading
    """One of the preview's `fields`, or any heading that names a field. If empty, the column is left out."""


class Mend(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """Other text for one cell."""

    row: _RowNumber
    """Its place among the preview's `rows`, from 0."""
    heading: _Heading
    text: Text


class ImportChoices(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True, omit_defaults=True):
    """What the GM has changed in a preview."""

    part: Name | None = None
    """Which sheet of a workbook, or which scene of a compendium."""
    columns: Annotated[tuple[ColumnChoice, ...], Meta(max_length=1000)] = ()
    mends: Annotated[tuple[Mend, ...], Meta(max_length=2000)] = ()
    skip: Annotated[tuple[_RowNumber, ...], Meta(max_length=1000)] = ()
    skip_bad: bool = False
    """Skip each row that has a fault, which would otherwise stop the import."""
    existing: Literal["update", "add", "keep"] | None = None
    """What becomes of a fighter whose name the roster has. If null, stat blocks are added and all others updated."""


class ImportApply(Do, frozen=True, kw_only=True, tag="import.apply"):
    """Bring in an upload, as its preview said.

    A map or a bare picture makes a new scene, which the sender then looks at in private; `picture` is the upload of
    a picture that the map only names. A roster adds fighters, and with `place` puts them on the scene.
    """

    upload: Id
    picture: Id | None = None
    place: bool = True
    choices: ImportChoices | None = None
    """With none, every fighter is added, whatever their name."""
    at: Cell | None = None
    """Where they gather, if not in the middle."""
    side: Name | None = None
    """For those to whom the file gives none."""
    hidden: bool = False
