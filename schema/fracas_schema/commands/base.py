"""What all commands have in common."""

from typing import Annotated

from msgspec import Meta, Struct

from fracas_schema.values import Id

Ids = Annotated[tuple[Id, ...], Meta(max_length=500)]
Faces = Annotated[tuple[int, ...], Meta(max_length=100)]


class Do(Struct, frozen=True, kw_only=True, tag_field="type", forbid_unknown_fields=True, omit_defaults=True):
    """The base of all commands."""
