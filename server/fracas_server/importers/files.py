"""A file that a user has brought."""

from collections.abc import Mapping
from dataclasses import dataclass

from fracas_schema.values import Refusal


@dataclass(frozen=True, eq=False)
class File:
    """A whole upload. It is hashed by identity, so that what a preview has read of it can be kept for the import."""

    name: str
    data: bytes


NO_FILES: Mapping[str, File] = {}


def uploaded(files: Mapping[str, File], upload: str) -> File:
    if upload not in files:
        raise Refusal("not-found", "The server no longer has that file, or not all of it. Upload it again.")
    return files[upload]
