"""The names of the icons that the page can draw."""

import json
import re
from pathlib import Path

_UI = Path(__file__).parents[2] / "client-js/src/ui"

ART = {name for lines in json.loads((_UI / "art.json").read_text("utf-8")).values() for name in " ".join(lines).split()}
"""Picked from game-icons.net."""

_WORDS = dict(re.findall(r"^  (\w+): (\w+|\"[\w-]+\"),$", (_UI / "Icon.tsx").read_text("utf-8"), re.MULTILINE))
ICONS = ART | _WORDS.keys()


def drawing_of(icon):
    """Two icons may be two words for one drawing."""
    assert icon in ICONS, f"The page cannot draw {icon}"
    return _WORDS.get(icon, icon).strip('"')
