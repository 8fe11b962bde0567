"""A file that a user has brought."""

from collections.abc import Mapping
from dataclasses import dataclass


@dataclass(frozen=True, eq=False)
class File:
    """A whole upload. It is hashed by identity, so that what a preview has read of it can be kept for the import."""

    name: str
    data: bytes


NO_FILES: Mapping[str, File] = {}
