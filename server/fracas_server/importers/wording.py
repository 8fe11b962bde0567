"""Names and counts, as an import's documents and messages give them."""

import re
from collections.abc import Mapping

from fracas_schema.values import LONGEST_NAME
from fracas_server.counting import counted


def as_name(text: str, otherwise: str) -> str:
    """Any text, made fit for a scene's or a fighter's name."""
    return " ".join(re.sub(r"[\x00-\x1f\x7f]", " ", text).split())[:LONGEST_NAME].strip() or otherwise


def last_part(path: str) -> str:
    return re.split(r"[/\\]", path)[-1]


def name_from_file(filename: str, otherwise: str = "Map") -> str:
    return as_name(re.sub(r"\.\w{1,8}$", "", last_part(filename)).replace("_", " "), otherwise)


def phrases(counts: Mapping[tuple[str, str], int]) -> list[str]:
    """For each noun and remark that was counted at all: "3 lights: Fracas has no lighting"."""
    return [f"{counted(count, noun)}{remark}" for (noun, remark), count in counts.items() if count]
