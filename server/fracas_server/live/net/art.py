"""The outlines of icons. A page asks for the few that it is about to draw, out of the hundreds that were bundled."""

from functools import lru_cache
from pathlib import Path
from urllib.parse import parse_qs, urlsplit

import msgspec

MOST_ICONS = 60
"""In one request."""


def names_in(address: str) -> list[str]:
    """From `/art?names=goblin-head,troll`."""
    return [name for names in parse_qs(urlsplit(address).query).get("names", ()) for name in names.split(",")]


def outlines(file: Path, names: list[str]) -> bytes:
    """A JSON object of SVG paths, without the names that are not known. Raises an OSError if there is no bundle."""
    known = _read(file, file.stat().st_mtime_ns)
    return msgspec.json.encode({name: known[name] for name in names if name in known})


@lru_cache(maxsize=1)
def _read(file: Path, modified: int) -> dict[str, str]:
    return msgspec.json.decode(file.read_bytes(), type=dict[str, str])
